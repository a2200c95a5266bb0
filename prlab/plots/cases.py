"""Pictures of cases and their scores."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from prlab.metrics.columns import check_pairing
from prlab.metrics.formatting import shortest_threshold, threshold_text
from prlab.metrics.inputs import check_cases, check_count
from prlab.metrics.sweep import highest_first
from prlab.plots.palette import INK, NEGATIVE, POSITIVE
from prlab.plots.style import finish, panels


def plot_ranking(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    names: ArrayLike | None = None,
    pos_label: object = None,
    top: int = 15,
    xlabel: str = "Score",
    classes: tuple[str, str] = ("Positive", "Negative"),
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The ``top`` cases as a strip of bars, highest score first. Tied cases share a rank.

    Parameters
    ----------
    y_true, y_score, pos_label
        As in :func:`pr_curve`.
    names : array-like, optional
        What to call each case.
    top : int, default 15
    xlabel : str, default "Score"
    classes : pair of str
        What to call the positives and the negatives.
    title : str, optional
    ax : Axes, optional
        Where to draw. By default, on a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import prlab
    >>> ax = prlab.plot_ranking([0, 1, 1], [2, 9, 2], names=["a", "b", "c"])
    >>> [tick.get_text() for tick in ax.get_yticklabels()]
    ['1. b', '2. a', '2. c']
    """
    is_positive, scores, *_ = check_cases(y_true, y_score, pos_label=pos_label)
    if names is not None:
        check_pairing({"y_true": y_true, "y_score": y_score, "names": names})
    last_place = min(check_count(top, "top"), len(scores))
    near_top = np.flatnonzero(scores >= np.partition(scores, -last_place)[-last_place])
    order = near_top[highest_first(scores[near_top])[:last_place]]
    ticks = [f"{1 + np.count_nonzero(scores[order] > score)}." for score in scores[order]]
    if names is not None:
        ticks = [f"{rank} {name}" for rank, name in zip(ticks, np.array(names)[order], strict=True)]

    ax = ax or panels()
    for rows, name, look in (
        (is_positive[order], classes[0], {"color": POSITIVE}),
        (~is_positive[order], classes[1], {"color": to_rgba(NEGATIVE, 0.2), "ec": NEGATIVE}),
    ):
        if rows.any():
            ax.barh(np.flatnonzero(rows), scores[order][rows], height=0.7, label=name, **look)
    ax.set_yticks(range(len(order)), ticks, parse_math=False)
    ax.tick_params(axis="y", length=0)
    ax.locator_params(axis="x", nbins=4)
    ax.xaxis.set_major_formatter("{x:,.10g}")
    return finish(ax, title, xlabel=xlabel, ylabel="Rank", ylim=(len(order) - 0.4, -0.6))


def plot_scores(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    threshold: float | None = None,
    log: bool = False,
    classes: tuple[str, str] = ("Positive", "Negative"),
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A histogram of each class's scores, in counts. Infinite scores get a bar at either end.

    Parameters
    ----------
    y_true, y_score, pos_label
        As in :func:`pr_curve`.
    threshold : float, optional
        Mark it with a line.
    log : bool, default False
        Use a logarithmic scale, which keeps a rare class visible.
    classes : pair of str
        What to call the positives and the negatives.
    title : str, optional
    ax : Axes, optional
        Where to draw. By default, on a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import prlab
    >>> ax = prlab.plot_scores([1, 0, 1, 0], [4, 3, 2, 1], threshold=2.5)
    """
    is_positive, scores, *_ = check_cases(y_true, y_score, pos_label=pos_label)
    scores = scores.astype(float)
    finite = scores[np.isfinite(scores)]
    edges = np.histogram_bin_edges(finite, bins=40)
    ax = ax or panels()
    if len(finite) < len(scores):
        edges, scores = _with_infinite_bars(ax, edges, scores)
    for rows, name, colour, hatch in (
        (~is_positive, classes[1], NEGATIVE, None),
        (is_positive, classes[0], POSITIVE, "///"),
    ):
        look: dict[str, Any] = {"fc": to_rgba(colour, 0.3), "ec": colour, "lw": 1, "hatch": hatch}
        ax.stairs(np.histogram(scores[rows], edges)[0], edges, fill=True, label=name, **look)
    if threshold is not None:
        label = f"Threshold {threshold_text(shortest_threshold(threshold, scores))}"
        ax.axvline(threshold, color=INK, linewidth=1.5, label=label)
    if log:
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter("{x:,g}")
    return finish(ax, title, xlabel="Score", ylabel="Cases (log scale)" if log else "Cases")


def _with_infinite_bars(ax: Axes, edges: NDArray, scores: NDArray) -> tuple[NDArray, NDArray]:
    """Add a bar, set apart by a gap, at each end that has infinite scores, and move them there."""
    step = edges[1] - edges[0]
    ticks = MaxNLocator(5).tick_values(edges[0], edges[-1])
    labels = {tick: f"{tick + 0:g}" for tick in ticks if edges[0] <= tick <= edges[-1]}
    for infinity, end, name in ((-np.inf, edges[0], "−∞"), (np.inf, edges[-1], "∞")):
        if (scores == infinity).any():
            bar = end + np.sign(infinity) * step * np.array([3, 4])
            edges, scores = np.union1d(edges, bar), np.where(scores == infinity, bar.mean(), scores)
            labels[bar.mean()] = name
    ax.set_xticks(list(labels), list(labels.values()))
    return edges, scores
