"""A confusion matrix that stays readable, from two classes to thousands."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from prlab.plots.style import finish, panels

_FEW_CLASSES, _MOST_NAMED = 10, 40
_SMALLEST_TEXT = 5  # points
_MOST_CELLS = 200  # along one side; any more would be too small to see


def plot_confusion(
    matrix: ArrayLike,
    classes: Sequence[str],
    *,
    cell_names: Sequence[Sequence[str]] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A confusion matrix: a row for each true class, shaded by each cell's share of its row.

    With over 10 classes, zeros are left blank, and where the counts would not fit a colour bar
    takes their place. With over 40, it always does, and only some classes are named. With over
    200, each square stands for a block of cells, and shows the darkest.

    Parameters
    ----------
    matrix : array-like
        The counts, as from scikit-learn's ``confusion_matrix``.
    classes : list of str
        In the order of the rows.
    cell_names : list of list of str, optional
        A name to write above each count, such as "TP".
    title : str, optional
    ax : Axes, optional
        Where to draw. By default, on a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import prlab
    >>> ax = prlab.plot_confusion([[90, 5], [2, 3]], ["Normal", "Fraud"])
    """
    counts, size = np.asarray(matrix), len(classes)
    if counts.shape != (size, size):
        raise ValueError(f"A matrix of shape {counts.shape} does not fit {size} classes.")
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), np.finfo(float).tiny)
    are_few = size <= _FEW_CLASSES
    ax = ax or panels(height=3.2 if are_few else 5.6)
    text_size = None if are_few else _size_that_fits(ax, counts, lines=2 if cell_names else 1)
    if text_size is None or text_size >= _SMALLEST_TEXT:
        # The pale half of the colours keeps black text readable.
        ax.imshow(shares, cmap="Greens", vmin=0, vmax=2, aspect="auto")
        for (row, column), count in np.ndenumerate(counts):
            if count or are_few:
                name = f"{cell_names[row][column]}\n" if cell_names else ""
                text = f"{name}{count:,.10g}"
                ax.text(
                    column, row, text, ha="center", va="center", size=text_size, in_layout=are_few
                )
    else:
        _shade_with_a_scale(ax, shares)
    _name_classes(ax, list(classes))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return finish(ax, title, xlabel="Predicted", ylabel="Truth")


def _size_that_fits(ax: Axes, counts: NDArray, lines: int) -> float:
    """The size of text, in points, at which the longest count stays within its cell."""
    if len(counts) > _MOST_NAMED:
        return 0
    width, height = np.array(ax.bbox.size) * 72 / ax.figure.dpi / len(counts)
    whole = f"{counts.max():,.0f}"
    has_fractions = counts.dtype.kind == "f" and (counts % 1).any()
    letters = 12 if has_fractions else len(whole)
    return min(10, height / lines, width / (0.62 * letters))


def _shade_with_a_scale(ax: Axes, shares: NDArray) -> None:
    size, block = len(shares), math.ceil(len(shares) / _MOST_CELLS)
    starts = np.arange(0, size, block)
    darkest = np.maximum.reduceat(np.maximum.reduceat(shares, starts, axis=1), starts)
    end = len(starts) * block - 0.5
    image = ax.imshow(
        darkest,
        cmap="Greens",
        vmin=0,
        vmax=1,
        aspect="auto",
        interpolation="nearest",
        extent=(-0.5, end, end, -0.5),
    )
    ax.set(xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5))
    blocks = f" (the largest of {block} × {block} cells)" if block > 1 else ""
    ax.figure.colorbar(
        image, ax=ax, label=f"Share of the row{blocks}", ticks=[0, 0.5, 1], aspect=40
    )


def _name_classes(ax: Axes, classes: list[str]) -> None:
    named: Sequence[int] = range(len(classes))
    if len(classes) > _MOST_NAMED:
        round_places = MaxNLocator(5, integer=True, steps=[1, 2, 5]).tick_values(0, len(classes))
        named = [int(place) for place in round_places if place < len(classes)]
    names = [classes[place] for place in named]
    ax.set_xticks(named, names, parse_math=False)
    ax.set_yticks(named, names, parse_math=False)
    if len(classes) > _FEW_CLASSES:
        ax.tick_params(labelsize=8)
        ax.tick_params(axis="x", labelrotation=90)
