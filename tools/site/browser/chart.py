"""The little of a matplotlib Axes that the plotting exercises use, drawn as an explorer is."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prlab.explorers import svg
from prlab.explorers.panels import round_ticks
from prlab.plots.palette import CURVE

_COSMETIC = {"grid", "legend", "set_xlim", "set_ylim", "set_xticks", "set_yticks"}


class Series(NamedTuple):
    points: NDArray[np.float64]
    has_line: bool
    has_dots: bool

    def get_xydata(self) -> NDArray[np.float64]:
        return self.points


class PageChart:
    """What ``prlab.panels()`` gives in the page."""

    collections = containers = ()

    def __init__(self) -> None:
        self.lines: list[Series] = []
        self.labels = {"xlabel": "", "ylabel": "", "title": ""}

    def plot(self, x: ArrayLike, y: ArrayLike, style: str = "-", **options: Any) -> None:
        has_dots = bool(set(style) & set("o.sx+^*")) or "marker" in options
        has_line = "-" in style or ":" in style or not set(style) & set("o.sx+^*")
        self.lines.append(Series(_points(x, y), has_line, has_dots))

    def scatter(self, x: ArrayLike, y: ArrayLike, *_: Any, **__: Any) -> None:
        self.plot(x, y, "o")

    def set(self, **settings: Any) -> None:
        self.labels |= {name: str(settings[name]) for name in self.labels if name in settings}

    def __getattr__(self, name: str) -> Any:
        action, _, label = name.partition("_")
        if action == "get" and label in self.labels:
            return lambda: self.labels[label]
        if action == "set" and label in self.labels:
            return lambda text, **_: self.set(**{label: text})
        if name in _COSMETIC:
            return lambda *_, **__: None
        raise AttributeError(
            f"In this page a chart has plot, scatter and set. {name} needs the notebook."
        )

    def picture(self) -> str:
        """The chart as SVG, or nothing if it has no point to draw."""
        drawn = [each.points[np.isfinite(each.points).all(axis=1)] for each in self.lines]
        if not any(map(len, drawn)):
            return ""
        across, up = (
            {tick: f"{tick:g}" for tick in round_ticks(values.min(), values.max())}
            for values in np.vstack(drawn).T
        )
        chart = svg.Chart(self.labels["xlabel"], self.labels["ylabel"], across, up, 360, 60)
        shapes = []
        for series, points in zip(self.lines, drawn, strict=True):
            if series.has_line:
                shapes.append(chart.line(points[:, 0], points[:, 1], CURVE))
            if series.has_dots:
                shapes += [chart.dot(x, y, CURVE, 3) for x, y in points]
        return chart.panel(self.labels["title"] or "Your chart", *shapes)


def _points(x: ArrayLike, y: ArrayLike) -> NDArray[np.float64]:
    across, up = (np.asarray(values, dtype=float).ravel() for values in (x, y))
    if len(across) != len(up):
        raise ValueError(f"There are {len(across)} values to go across, but {len(up)} to go up.")
    return np.column_stack([across, up])
