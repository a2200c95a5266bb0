"""What every explorer shares: sliders above a picture that follows them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from html import escape
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from prlab.metrics.inputs import Cases, check_cases

MOST_CASES = 1_000_000


class Slider(NamedTuple):
    """A slider stops at each of its values, however unevenly they are spaced."""

    label: str
    values: Sequence[Any]
    start: Any
    as_text: Callable[[Any], str] = str


class Explorer:
    """The HTML of ``draw(**values of the sliders)``. In a notebook it is redrawn at every move.

    ``invitation`` ends the sentence that readers without a kernel see instead.
    """

    def __init__(self, draw: Callable[..., str], invitation: str, **sliders: Slider) -> None:
        self.draw, self.invitation, self.sliders = draw, invitation, sliders
        self.values = {name: slider.start for name, slider in sliders.items()}

    def move(self, **values: Any) -> str:
        """Set some of the sliders, and give the picture."""
        self.values |= values
        return self.draw(**self.values)

    def controls(self) -> dict[str, list[Any]]:
        """What widget.js needs to make the sliders."""
        sliders = self.sliders
        return {
            "sliders": [{"label": one.label, "stops": len(one.values)} for one in sliders.values()],
            "positions": [sliders[name].values.index(now) for name, now in self.values.items()],
        }

    def view(self, positions: Sequence[int]) -> dict[str, Any]:
        """What widget.js shows when the sliders are at these stops."""
        places = zip(self.sliders.items(), positions, strict=True)
        values = {name: slider.values[position] for (name, slider), position in places}
        readings = [self.sliders[name].as_text(value) for name, value in values.items()]
        return {"readings": readings, "picture": self.move(**values)}

    @cached_property
    def widget(self) -> Any:
        from prlab.explorers.widget import ExplorerWidget  # drawing alone needs no Jupyter

        return ExplorerWidget(self)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        forms, _ = self.widget._repr_mimebundle_(**options)
        return {**forms, "text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"Explorer: run this cell in JupyterLab to {self.invitation}."


def page(summary: str, *panels: str) -> str:
    """A sentence above a row of SVG panels, which wraps in a narrow window."""
    return (
        '<div class="prlab-explorer">'
        f'<p style="margin:6px 0;line-height:1.4;min-height:2.8em">{escape(summary)}</p>'
        f'<div style="display:flex;flex-wrap:wrap;align-items:flex-start">{"".join(panels)}</div>'
        "</div>"
    )


def check_explorable(y_true: ArrayLike, y_score: ArrayLike, pos_label: object) -> Cases:
    """The checked cases, if they have a curve and are few enough for the picture to keep up."""
    cases = check_cases(y_true, y_score, pos_label=pos_label)
    if len(cases.scores) > MOST_CASES:
        raise ValueError(
            f"An explorer takes at most {MOST_CASES:,} cases, and these are "
            f"{len(cases.scores):,}. Pass a random sample, or draw them all with plot_pr_curve."
        )
    if not cases.is_positive.any():
        raise ValueError("y_true has no positives, so there is no curve to explore.")
    return cases
