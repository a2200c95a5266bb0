"""Showing a finished figure in a notebook, with its alt text."""

import base64
import html
import io
from collections.abc import Iterator, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection, QuadMesh
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

from prlab.metrics.formatting import steady

# Drawn at one and a half times the size it is shown, to stay sharp on dense screens.
_DRAWN_DPI, _SHOWN_DPI = 135, 90


def show(axes: Axes | Sequence[Axes], alt: str) -> None:
    """Show a finished figure.

    The figure's text form lists its titles, its labels and a summary of the numbers drawn. nbval
    never compares images but does compare text, so a figure that changes fails its lesson's test.

    Parameters
    ----------
    axes : Axes or list of Axes
        Any Axes of the figure.
    alt : str
        What the figure shows, for screen readers.

    Returns
    -------
    None

    Examples
    --------
    >>> import prlab
    >>> ax = prlab.panels()
    >>> lines = ax.plot([0, 1], [2, 4])
    >>> labels = ax.set(title="It doubles", xlabel="Day", ylabel="Cases")
    >>> prlab.show(ax, "A line that rises from 2 to 4.")
    Figure: A line that rises from 2 to 4.
    It doubles | x: Day | y: Cases | drawn: x 0.5, y 3, xy 2
    """
    figure = np.ravel(np.array(axes, dtype=object))[0].figure.figure  # past any subfigure
    plt.close(figure)
    display(_Picture(figure, alt))


class _Picture:
    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure, self.alt = figure, alt

    def __repr__(self) -> str:
        drawn = [ax for ax in self.figure.axes if ax.get_label() != "<colorbar>"]
        return "\n".join([f"Figure: {self.alt}", *map(_summary, drawn)])

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        png = base64.b64encode(_png(self.figure)).decode()
        width = round(self.figure.get_figwidth() * _SHOWN_DPI)
        # JupyterLab gives a bare PNG no alt text, so it is offered the same picture as HTML.
        image = (
            f'<img alt="{html.escape(self.alt)}" width="{width}" '
            f'style="max-width:100%;height:auto" src="data:image/png;base64,{png}">'
        )
        return {"image/png": png, "text/html": image}, {"image/png": {"width": width}}


def _png(figure: Figure) -> bytes:
    figure.set_dpi(_DRAWN_DPI)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    file = io.BytesIO()
    # A palette makes the file a third of the size, and quicker to write.
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(file, "png")
    return file.getvalue()


def _summary(ax: Axes) -> str:
    x, y = np.hstack([np.empty((2, 0)), *(points.T for points in _points(ax))])
    if not (is_finite := np.isfinite(x) & np.isfinite(y)).all():
        x, y = x[is_finite], y[is_finite]
    means = {"x": x, "y": y, "xy": x * y} if len(x) else {}
    drawn = ", ".join(f"{name} {steady(each.mean()):.4g}" for name, each in means.items())
    title = ax.get_title("left") or ax.get_title()
    return f"{title} | x: {ax.get_xlabel()} | y: {ax.get_ylabel()} | drawn: {drawn}"


def _points(ax: Axes) -> Iterator[NDArray[np.float64]]:
    """The coordinates of everything plotted; for an image, each value beside its position."""
    for line in ax.lines:
        yield np.asarray(line.get_xydata(), dtype=float)
    for patch in ax.patches:
        yield patch.get_patch_transform().transform(patch.get_path().vertices)
    for drawn in [*ax.collections, *ax.images]:
        if isinstance(drawn, PathCollection):
            yield np.asarray(drawn.get_offsets(), dtype=float)
        elif isinstance(drawn, QuadMesh) or not hasattr(drawn, "get_paths"):
            values = np.asarray(drawn.get_array(), dtype=float).ravel()
            yield np.array([np.arange(len(values), dtype=float), values]).T
        else:
            yield from (np.asarray(path.vertices, dtype=float) for path in drawn.get_paths())
