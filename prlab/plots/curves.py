"""PR curves, ROC curves and the area that AP measures."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from prlab.metrics.formatting import shortest_threshold, threshold_text
from prlab.metrics.inputs import check_cases
from prlab.metrics.interpolation import outline
from prlab.metrics.sweep import Counts, sweep
from prlab.plots.palette import CURVE, GUIDE, INK
from prlab.plots.style import finish, panels

_UNIT_SQUARE = {"xlim": (-0.02, 1.02), "ylim": (0, 1.04)}
_PR_AXES = {"xlabel": "Recall", "ylabel": "Precision", **_UNIT_SQUARE}
_MOST_DOTS = 60
_MOST_POINTS = 100_000  # that are all drawn
_UNSEEN_GROWTH = 0.001  # of a count; it moves a point by less than a pixel


def plot_pr_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    label: str | None = None,
    threshold: float | None = None,
    baseline: bool = True,
    iso_f1: bool = False,
    title: str | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The PR curve as steps, so that the area under it is AP. Call again with ``ax`` to add one.

    With over 100,000 distinct scores, this and the other curves skip points that lie within 0.1%
    of a drawn one. :func:`pr_curve` has them all.

    Parameters
    ----------
    y_true, y_score, pos_label, sample_weight
        As in :func:`pr_curve`.
    label : str, optional
        The curve's name in the legend.
    threshold : float, optional
        Ring the point that this threshold gives.
    baseline : bool, default True
        Draw the precision of flagging everything.
    iso_f1 : bool, default False
        Add lines of equal F1.
    title : str, optional
    ax : Axes, optional
        Where to draw. By default, on a new figure.
    **style
        matplotlib's keywords for the line, such as ``color`` or ``linestyle``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import prlab
    >>> prlab.plot_pr_curve([1, 0, 1, 0], [4, 3, 2, 1], threshold=2).get_xlabel()
    'Recall'
    """
    counts = _counts(y_true, y_score, pos_label, sample_weight)
    ax = ax or panels()
    drawn = _visible(counts)
    recall, precision = drawn.recall, drawn.precision
    style = _styled(style, drawstyle="steps-pre")
    (line,) = ax.plot(
        np.append(0, recall), np.append(precision[0], precision), label=label, **style
    )
    if len(recall) <= _MOST_DOTS:
        ax.plot(
            recall, precision, "o", markersize=3.5, color=line.get_color(), alpha=line.get_alpha()
        )
    if baseline:
        prevalence = counts.prevalence
        name = f"Flag everything: π = {prevalence:.3g}"
        if name not in ax.get_legend_handles_labels()[1]:
            ax.axhline(prevalence, color=GUIDE, linestyle="--", linewidth=1, label=name)
    if iso_f1:
        _draw_iso_f1(ax)
    if threshold is not None:
        point, name = _point_at(counts, threshold)
        _ring(ax, point.recall, point.precision, name)
    return finish(ax, title, **_PR_AXES)


def plot_roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    label: str | None = None,
    threshold: float | None = None,
    title: str | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The ROC curve, with the diagonal that guessing follows. Call again with ``ax`` to add one.

    Parameters
    ----------
    y_true, y_score, pos_label, sample_weight
        As in :func:`pr_curve`.
    label : str, optional
        The curve's name in the legend.
    threshold : float, optional
        Ring the point that this threshold gives.
    title : str, optional
    ax : Axes, optional
        Where to draw. By default, on a new figure.
    **style
        matplotlib's keywords for the line, such as ``color`` or ``linestyle``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import prlab
    >>> prlab.plot_roc_curve([1, 0, 1, 0], [4, 3, 2, 1]).get_xlabel()
    'False positive rate'
    """
    counts = _counts(y_true, y_score, pos_label, sample_weight)
    if not counts.negatives:
        raise ValueError("There are no negatives, so there is no ROC curve to draw.")
    ax = ax or panels()
    drawn = _visible(counts)
    ax.plot(
        np.append(0, drawn.fp / drawn.negatives), np.append(0, drawn.recall), label=label, **style
    )
    if "Guessing" not in ax.get_legend_handles_labels()[1]:
        ax.plot([0, 1], [0, 1], color=GUIDE, linestyle="--", linewidth=1, label="Guessing")
    if threshold is not None:
        point, name = _point_at(counts, threshold)
        _ring(ax, point.fp / point.negatives, point.recall, name)
    return finish(ax, title, xlabel="False positive rate", ylabel="Recall", **_UNIT_SQUARE)


def plot_ap_area(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    interpolation: str = "step",
    title: str | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The measured points of the PR curve, over the area that an interpolation calls AP.

    The 11-point and 101-point rules are means of heights, so each height is a bar of equal width.

    Parameters
    ----------
    y_true, y_score, pos_label
        As in :func:`pr_curve`.
    interpolation : str, default "step"
        As in :func:`average_precision`.
    title : str, optional
    ax : Axes, optional
        Where to draw. By default, on a new figure.
    **style
        matplotlib's keywords for the line, such as ``color`` or ``linestyle``.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import prlab
    >>> ax = prlab.plot_ap_area([1, 0, 1, 0], [4, 3, 2, 1], interpolation="all-point")
    """
    counts = _visible(_counts(y_true, y_score, pos_label, None))
    recall, precision = outline(counts, interpolation)
    ax = ax or panels()
    style = _styled(style, color=CURVE)
    ax.fill_between(recall, precision, color=style["color"], alpha=0.3, linewidth=0)
    edges = np.unique(recall)
    if len(edges) <= _MOST_DOTS:
        ax.vlines(edges, 0, 1, color="white", linewidth=1)
    ax.plot(recall, precision, **style)
    ax.plot(counts.recall, counts.precision, "o", markersize=3.5, color=INK)
    return finish(ax, title, **_PR_AXES)


def _styled(style: dict[str, Any], **defaults: Any) -> dict[str, Any]:
    """The caller's keywords over ours, whether they are spelt ``c`` or ``color``."""
    return defaults | normalize_kwargs(style, Line2D)


def _counts(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: object, sample_weight: ArrayLike | None
) -> Counts:
    counts = sweep(check_cases(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight))
    if not counts.positives:
        raise ValueError("There are no positives, so there is no curve to draw.")
    return counts


def _visible(counts: Counts) -> Counts:
    """Of very many thresholds, those at each visible growth of TP or FP, and before each leap.

    The growth is relative, so the top of the ranking stays whole for a closer look or a log scale.
    """
    if len(counts.tp) <= _MOST_POINTS:
        return counts
    is_kept = np.zeros(len(counts.tp), dtype=bool)
    is_kept[[0, -1]] = True
    for running, total in ((counts.tp, counts.positives), (counts.fp, counts.negatives)):
        if total:
            running = np.ascontiguousarray(running, dtype=float)
            first = running[running.searchsorted(0, "right")]
            levels = total / np.exp(np.arange(0, np.log(total / first), _UNSEEN_GROWTH))
            reached = running.searchsorted(np.append(levels, first))
            is_leap = running[reached] > running[reached - 1] * (1 + _UNSEEN_GROWTH)
            is_kept[reached] = is_kept[reached[is_leap] - 1] = True
    return counts.take(np.flatnonzero(is_kept))


def _point_at(counts: Counts, threshold: float) -> tuple[Counts, str]:
    """The counts that a threshold gives, and its name in the legend."""
    reached = np.count_nonzero(counts.thresholds >= threshold)
    if not reached:
        raise ValueError(f"No score reaches the threshold {threshold}, so it is not on the curve.")
    shown = threshold_text(shortest_threshold(threshold, counts.thresholds))
    return counts.take([reached - 1]), f"Score ≥ {shown}"


def _ring(ax: Axes, x: np.ndarray, y: np.ndarray, name: str) -> None:
    ax.plot(x, y, "o", ms=11, fillstyle="none", c=INK, clip_on=False, label=name)


def _draw_iso_f1(ax: Axes) -> None:
    for f1 in (0.2, 0.4, 0.6, 0.8):
        recall = np.linspace(f1 / (2 - f1), 1, 100)
        precision = f1 * recall / (2 * recall - f1)
        ax.plot(recall, precision, color=GUIDE, linestyle=":", linewidth=0.8)
        ax.text(0.99, precision[-1] + 0.025, f"F1 = {f1}", color=GUIDE, size=8, ha="right")
