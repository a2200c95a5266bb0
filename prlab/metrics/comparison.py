"""Is one score better than another? A paired comparison of two APs on the same rows."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prlab.metrics import bootstrap
from prlab.metrics.areas import step_area
from prlab.metrics.distributions import normal_quantiles, t_margin, t_p_value
from prlab.metrics.influence import (
    cost_of_unseen_negatives,
    independent_cases,
    row_influence,
    variance_of,
)
from prlab.metrics.inputs import (
    Cases,
    Seed,
    check_draws,
    check_method,
    check_rivals,
    check_share,
    with_relative_weights,
)
from prlab.metrics.results import Comparison
from prlab.metrics.segments import (
    check_segments_are_independent,
    segment_aps,
    warn_of_empty_segments,
)
from prlab.metrics.sweep import is_undefined, share_ranked_above, sweep

_METHODS = {
    "adjusted": "adjusted paired t-test",
    "percentile": "paired percentile bootstrap",
    "permutation": "paired permutation test",
}


def compare_ap(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    confidence: float = 0.95,
    groups: ArrayLike | None = None,
    by: ArrayLike | None = None,
    method: str = "adjusted",
    n_resamples: int = 2000,
    rng: Seed = 0,
) -> Comparison:
    """The AP of ``score_a`` minus that of ``score_b``, and whether luck could explain it.

    The comparison is paired: a row that is hard for both scores adds little doubt.

    Parameters
    ----------
    y_true, pos_label
        As in :func:`pr_curve`.
    score_a, score_b : array-like
        Two scores of the same rows. They need not be on one scale.
    sample_weight, confidence, groups, by
        As in :func:`ap_interval`.
    method : {"adjusted", "percentile", "permutation"}
        The default is prlab's own formula. Its interval leaves out 0 exactly when ``p_value`` is
        below ``1 - confidence``. "percentile" is the classic paired bootstrap, which claims too
        many differences with few positives. "permutation" swaps the two ranks of random rows. It
        is exact if the scores are interchangeable, but can also reject scores of equal AP whose
        curves differ in shape. It has no interval: ``low`` and ``high`` are NaN.
    n_resamples, rng
        As in :func:`bootstrap_ap`. The default method does not use them.

    Returns
    -------
    Comparison
        With ``difference``, ``low``, ``high``, the two-sided ``p_value``, and ``method``.

    Examples
    --------
    >>> import prlab
    >>> prlab.compare_ap([1, 0, 1, 1, 0, 0], [9, 8, 7, 4, 3, 1], [5, 9, 2, 6, 7, 3])
    +0.361 [-0.494, +1.000], p = 0.289 (95%, adjusted paired t-test)
    """
    name = check_method(method, _METHODS)
    confidence = check_share(confidence, "confidence")
    draws = check_draws(n_resamples, rng)
    scores = {"score_a": score_a, "score_b": score_b}
    rivals = check_rivals(y_true, scores, pos_label, sample_weight, groups, by)
    a, b = map(with_relative_weights, rivals)
    check_segments_are_independent(a)
    if not a.is_positive.any():
        is_undefined(sweep(a), "average precision")
        return Comparison.undefined(confidence, name)

    if by is not None:
        warn_of_empty_segments(a)
        differences = segment_aps(a) - segment_aps(b)
        if method == "adjusted":
            return mean_comparison(Contender(a), Contender(b), differences, confidence)
        difference = float(differences.mean())
        draw_means = bootstrap.resample_mean if method == "percentile" else bootstrap.flip_signs
        drawn = draw_means(differences, *draws)
    elif method == "adjusted":
        return adjusted_comparison(Contender(a), Contender(b), confidence)
    else:
        ap_a, ap_b = (step_area(sweep(each, recall_steps_only=True)) for each in (a, b))
        difference = ap_a - ap_b
        draw = bootstrap.resample_difference if method == "percentile" else bootstrap.swap_ranks
        drawn = draw(a, b, *draws)

    if method == "permutation":
        p_value = bootstrap.share_reaching(np.abs(drawn), abs(difference))
        return Comparison(difference, math.nan, math.nan, p_value, confidence, name)
    rarer_side = min(bootstrap.share_reaching(drawn, 0), bootstrap.share_reaching(-drawn, 0))
    ends = bootstrap.percentiles(drawn, confidence)
    return Comparison(difference, *ends, min(2 * rarer_side, 1.0), confidence, name)


class Contender:
    """One score's side of a comparison. It is worked out once, however many rivals it meets."""

    def __init__(self, cases: Cases) -> None:
        self.cases = cases

    @cached_property
    def standing(self) -> tuple[float, NDArray[np.float64], float]:
        """Its AP, each row's influence on that, and the cost of unseen negatives."""
        counts = sweep(self.cases, recall_steps_only=True)
        unseen = cost_of_unseen_negatives(self.cases, counts)
        return step_area(counts), row_influence(self.cases, counts), unseen

    @cached_property
    def normal_ranks(self) -> NDArray[np.float64]:
        """The positives' ranks on the normal scale, where places near the top lie further apart."""
        positives = np.flatnonzero(self.cases.is_positive)
        return normal_quantiles(share_ranked_above(self.cases, positives))


def adjusted_comparison(a: Contender, b: Contender, confidence: float) -> Comparison:
    """The default comparison of two scores of the same rows."""
    (ap_a, influence_a, unseen_a), (ap_b, influence_b, unseen_b) = a.standing, b.standing
    positives, unlikeness = independent_cases(a.cases, a.cases.is_positive), _unlikeness(a, b)
    hidden = _hidden_spread(positives, unlikeness, mean_ap=(ap_a + ap_b) / 2)
    return _t_test(
        difference=ap_a - ap_b,
        variance=variance_of(influence_a - influence_b, a.cases.groups) + hidden**2,
        allowance=_small_sample_step(positives, unlikeness) + unlikeness * max(unseen_a, unseen_b),
        cases=positives,
        confidence=confidence,
    )


def mean_comparison(
    a: Contender, b: Contender, differences: NDArray[np.float64], confidence: float
) -> Comparison:
    """The default comparison of two means of APs, from the difference on each query."""
    queries = len(differences)
    # Imagine one more query, on which only one of the scores fails. It moves the mean and adds to
    # its variance, which may otherwise be 0 when both do well on every query that was tried.
    shift = _unlikeness(a, b) / (queries + 1) if queries > 1 else 2.0
    return _t_test(
        difference=float(differences.mean()),
        variance=float(differences.var()) / max(queries - 1, 1) + shift**2,
        allowance=shift,
        cases=queries,
        confidence=confidence,
    )


def _small_sample_step(positives: float, unlikeness: float) -> float:
    """How far cases that the sample missed could move the difference."""
    # A positive holds 1 / (P + 1) of AP. A negative at the top costs every positive a little, and
    # so is worth more of them as P grows. The form, the 0.3 and the 3 were set by simulation.
    unseen_positives = min(0.3 * unlikeness * math.sqrt(positives), 3)
    return unseen_positives / (positives + 1)


def _hidden_spread(positives: float, unlikeness: float, mean_ap: float) -> float:
    """Near AP 1 a sample holds too few mistakes to show how much the difference varies."""
    # These numbers too were set by simulation. Below an AP of 0.8 the result is next to nothing.
    unseen_positives = min(min(5 * unlikeness, 1) * math.sqrt(positives) / 8, 3)
    return mean_ap**8 * unseen_positives / (positives + 1)


def _unlikeness(a: Contender, b: Contender) -> float:
    """From 0, if two scores rank the positives alike, to 1, if they are as good as unrelated."""
    weights = a.cases.each_weight().compress(a.cases.is_positive)
    mean_square = np.sort(weights * (a.normal_ranks - b.normal_ranks) ** 2).sum() / weights.sum()
    return min(math.sqrt(mean_square), 1.0)


def _t_test(
    difference: float, variance: float, allowance: float, cases: float, confidence: float
) -> Comparison:
    """A t-test in which only what exceeds the allowance counts as evidence."""
    error, df = math.sqrt(variance), max(cases - 1, 1)
    margin = allowance + t_margin(confidence, df) * error
    low, high = max(difference - margin, -1.0), min(difference + margin, 1.0)
    excess = abs(difference) - allowance
    p_value = t_p_value(max(excess, 0) / error, df) if error else float(excess <= 0)
    return Comparison(difference, low, high, p_value, confidence, _METHODS["adjusted"])
