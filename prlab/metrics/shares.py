"""A share such as precision or recall, and how far it can be trusted."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prlab.metrics.distributions import normal_margin
from prlab.metrics.influence import independent_cases, typical_weights, variance_of
from prlab.metrics.inputs import Cases, check_share
from prlab.metrics.results import Interval
from prlab.metrics.warning import warn


def wilson_interval(successes: float, n: float, confidence: float = 0.95) -> Interval:
    """A share with its Wilson interval.

    Parameters
    ----------
    successes, n : number
        For precision, TP and TP + FP. For recall, TP and TP + FN.
    confidence : float, default 0.95

    Returns
    -------
    Interval
        With ``estimate``, ``low``, ``high`` and ``method``.

    Examples
    --------
    >>> import prlab
    >>> prlab.wilson_interval(8, 10)
    0.800 [0.490, 0.943] (95%, Wilson)
    """
    confidence = check_share(confidence, "confidence")
    if not (isinstance(successes, Real) and isinstance(n, Real) and 0 <= successes <= n < math.inf):
        raise ValueError(f"successes must be a number from 0 to n, not {successes!r} of {n!r}.")
    if n == 0:
        warn("A share of no cases is undefined (NaN).")
        return Interval.undefined(confidence, "Wilson")
    share, z = float(successes / n), normal_margin(confidence)
    low = float(wilson_end(share, n, -z)) if share > 0 else 0.0
    high = float(wilson_end(share, n, z)) if share < 1 else 1.0
    return Interval(share, low, high, confidence, "Wilson")


def wilson_end(share: Any, n: Any, z: float) -> Any:
    """One end of Wilson's interval, for numbers or arrays: the lower for a negative ``z``."""
    return (n * share + z**2 / 2 + z * np.sqrt(n * share * (1 - share) + z**2 / 4)) / (n + z**2)


def share_and_worth(cases: Cases, flagged: NDArray[np.bool_], measure: str) -> tuple[float, float]:
    """The "precision" or "recall" of some flags, and the number of plain rows that it is worth.

    Related or unequally weighted rows say less than as many plain ones. They are worth the number
    of plain rows whose share would vary as much as this one does. With no rows, that is 0.
    """
    is_precision = measure == "precision"
    among = flagged if is_precision else cases.is_positive
    if not among.any():
        return math.nan, 0.0
    rows = np.flatnonzero(among)
    hits, weights = (cases.is_positive & flagged)[rows], cases.each_weight()[rows]
    is_mixed = hits.any() and not hits.all()
    share = float(weights @ hits / weights.sum()) if is_mixed else float(hits[0])
    if cases.are_plain:
        return share, float(len(hits))
    # The worst case is that the rows of a group all agree.
    worth = independent_cases(cases, among)
    if is_mixed:
        groups = None if cases.groups is None else cases.groups[rows]
        variance = variance_of(weights * (hits - share) / weights.sum(), groups)
        # One imagined group of that kind joins the real ones: a few can look alike by luck.
        worth = min(len(hits), 1 / (variance / (share * (1 - share)) + 1 / worth**2))
    if is_precision:
        worth = min(worth, most_worth_of_precision(cases, share, weights.sum()))
    return share, float(worth)


def most_worth_of_precision(cases: Cases, precision: Any, flagged_weight: Any) -> Any:
    """Heavy negatives make a precision doubtful even where, by luck, none of them is flagged."""
    positive, negative = typical_weights(cases)
    return flagged_weight / (precision * negative + (1 - precision) * positive)
