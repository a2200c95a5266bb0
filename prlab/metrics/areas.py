"""The PR curve, average precision and ROC-AUC."""

import math
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prlab.metrics.inputs import check_cases, check_count
from prlab.metrics.interpolation import check_interpolation, outline
from prlab.metrics.sweep import Counts, increments, is_undefined, sweep

if TYPE_CHECKING:
    import pandas as pd


def pr_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
) -> "pd.DataFrame":
    """The PR curve: one row per distinct score, highest first, with no invented end point.

    Parameters
    ----------
    y_true : array-like
        Each case's true label. There are two labels.
    y_score : array-like
        Each case's score: the higher, the likelier a positive.
    pos_label : optional
        The label of a positive. Needed unless the labels are 0/1, -1/1 or booleans.
    sample_weight : array-like, optional
        How many cases each row stands for. A row of weight 0 is left out.

    Returns
    -------
    DataFrame
        With ``threshold``, ``tp``, ``fp``, ``precision`` and ``recall``. Each row says what happens
        when every case with ``score >= threshold`` is flagged.

    Examples
    --------
    >>> import prlab
    >>> prlab.pr_curve([1, 0, 1, 0], [9, 7, 7, 2]).round(2)
       threshold  tp  fp  precision  recall
    0          9   1   0       1.00     0.5
    1          7   2   1       0.67     1.0
    2          2   2   2       0.50     1.0
    """
    import pandas as pd

    counts = sweep(check_cases(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight))
    is_undefined(counts, "recall")
    columns = {
        "threshold": counts.thresholds,
        "tp": counts.tp,
        "fp": counts.fp,
        "precision": counts.precision,
        "recall": counts.recall,
    }
    return pd.DataFrame(columns, copy=False)


def average_precision(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    interpolation: str = "step",
    n_positives: float | None = None,
) -> float:
    """Average precision: the mean, over the positives, of the precision at each one's score.

    Parameters
    ----------
    y_true, y_score, pos_label, sample_weight
        As in :func:`pr_curve`.
    interpolation : str, default "step"
        "step" (as in scikit-learn), "trapezoid" (from an added point at recall 0, precision 1),
        "11-point", "all-point", "101-point" or "davis-goadrich".
    n_positives : number, optional
        The number of all positives, when some were never ranked, as in search. With
        ``sample_weight`` it is their total weight.

    Returns
    -------
    float
        NaN, with a warning, if there are no positives.

    Examples
    --------
    >>> import prlab
    >>> round(prlab.average_precision([1, 0, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.4, 0.3, 0.1]), 4)
    0.8056
    >>> round(prlab.average_precision([1, 0, 1], [3, 2, 1], n_positives=4), 4)
    0.4167
    """
    # A slope starts at the point before a recall step, so it needs every threshold.
    has_slopes = check_interpolation(interpolation) in ("trapezoid", "davis-goadrich")
    cases = check_cases(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight)
    counts = sweep(cases, recall_steps_only=not has_slopes)
    if n_positives is not None:
        counts = counts._replace(positives=_all_positives(n_positives, counts))
    if is_undefined(counts, "average precision"):
        return math.nan
    if interpolation == "step":
        return step_area(counts)
    recall, precision = outline(counts, interpolation)
    return min(float(np.trapezoid(precision, recall)), 1.0)


def roc_auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of positive-negative pairs in which the positive scores higher; a tie counts half.

    Parameters
    ----------
    y_true, y_score, pos_label, sample_weight
        As in :func:`pr_curve`.

    Returns
    -------
    float
        NaN, with a warning, if either class is absent.

    Examples
    --------
    >>> import prlab
    >>> round(prlab.roc_auc([1, 0, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.4, 0.3, 0.1]), 4)
    0.7778
    """
    counts = sweep(check_cases(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight))
    return math.nan if is_undefined(counts, "ROC-AUC", needs_negatives=True) else roc_area(counts)


def step_area(counts: Counts) -> float:
    """AP: each threshold's precision, weighted by the recall that it adds."""
    return float(step_areas(counts))


def step_areas(counts: Counts) -> NDArray[np.float64]:
    """The AP of each column of counts."""
    areas = counts.precision
    areas *= increments(counts.tp)
    return np.minimum(areas.sum(axis=0) / counts.positives, 1.0)


def roc_area(counts: Counts) -> float:
    """ROC-AUC, from counts at every distinct score."""
    # A negative is beaten by the positives above it, and by half of those tied with it.
    positives_ahead = counts.tp - increments(counts.tp) / 2
    right_pairs = (increments(counts.fp) * positives_ahead).sum()
    return min(float(right_pairs / counts.positives / counts.negatives), 1.0)


def _all_positives(n_positives: float, counts: Counts) -> float:
    if counts.tp.dtype.kind != "f":
        return check_count(n_positives, "n_positives", at_least=int(counts.positives))
    # A sum of weights may overshoot the caller's own total in its last digits.
    if not isinstance(n_positives, Real) or not counts.positives * (1 - 1e-9) <= n_positives:
        raise ValueError(
            f"n_positives must be at least the positives' total weight, {counts.positives:g}, "
            f"not {n_positives!r}."
        )
    return max(float(n_positives), counts.positives)
