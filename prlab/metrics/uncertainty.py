"""Confidence intervals for AP."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prlab.metrics.areas import step_area, step_areas
from prlab.metrics.bootstrap import percentiles, resample, resample_mean
from prlab.metrics.distributions import normal_margin
from prlab.metrics.influence import (
    ap_variance,
    cost_of_unseen_negatives,
    independent_cases,
    plain_variance,
)
from prlab.metrics.inputs import (
    Cases,
    Seed,
    check_cases,
    check_draws,
    check_method,
    check_share,
    with_relative_weights,
)
from prlab.metrics.results import Interval
from prlab.metrics.segments import (
    check_segments_are_independent,
    segment_aps,
    segment_counts,
    segment_positives,
    swept_one_by_one,
    warn_of_empty_segments,
)
from prlab.metrics.sweep import Counts, is_undefined, sweep

if TYPE_CHECKING:
    import pandas as pd

_METHODS = {"adjusted": "adjusted logit", "percentile": "percentile bootstrap"}


class _Evidence(NamedTuple):
    """What the default interval is made from: numbers, or arrays with one for each segment."""

    ap: Any
    variance: Any
    positives: Any  # how many independent ones they are worth
    unseen_cost: Any = 0.0


def ap_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    confidence: float = 0.95,
    groups: ArrayLike | None = None,
    by: ArrayLike | None = None,
    method: str = "adjusted",
    n_resamples: int = 2000,
    rng: Seed = 0,
) -> Interval:
    """AP with a confidence interval.

    Parameters
    ----------
    y_true, y_score, pos_label
        As in :func:`pr_curve`.
    sample_weight : array-like, optional
        Sampling weights: if one negative in ten was kept, each has the weight 10. They add no
        certainty, and scaling all of them changes nothing.
    confidence : float, default 0.95
    groups : array-like, optional
        Marks rows that belong together, such as the visits of one patient. Whole groups, not rows,
        then count as the independent cases.
    by : array-like, optional
        Marks rows that are ranked apart, such as the results of one query. The estimate is then
        the mean of their APs (MAP), and the queries are the independent cases.
    method : {"adjusted", "percentile"}
        The default is prlab's own formula, which is quick and allows for one more positive than
        was seen. The other is the classic bootstrap, which is too narrow with few positives.
    n_resamples, rng
        As in :func:`bootstrap_ap`. Only the bootstrap uses them.

    Returns
    -------
    Interval
        With ``estimate``, ``low``, ``high`` and ``method``.

    Examples
    --------
    >>> import prlab
    >>> prlab.ap_interval([1, 0, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.4, 0.3, 0.1])
    0.806 [0.140, 0.992] (95%, adjusted logit)
    """
    name = check_method(method, _METHODS)
    confidence = check_share(confidence, "confidence")
    n_resamples, generator = check_draws(n_resamples, rng)
    cases = check_cases(
        y_true, y_score, pos_label=pos_label, sample_weight=sample_weight, groups=groups, by=by
    )
    cases = with_relative_weights(cases)
    check_segments_are_independent(cases)
    if not cases.is_positive.any():
        is_undefined(sweep(cases), "average precision")
        return Interval.undefined(confidence, name)

    if by is not None:
        warn_of_empty_segments(cases)
        aps = segment_aps(cases)
        if method == "adjusted":
            return mean_interval(aps, confidence)
        estimate, resampled = float(aps.mean()), resample_mean(aps, n_resamples, generator)
    else:
        counts = sweep(cases, recall_steps_only=True)
        if method == "adjusted":
            return adjusted_interval(cases, counts, confidence)
        estimate, resampled = step_area(counts), resample(cases, counts, n_resamples, generator)
    return Interval(estimate, *percentiles(resampled, confidence), confidence, name)


def ap_by_group(
    y_true: ArrayLike,
    y_score: ArrayLike,
    by: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    confidence: float = 0.95,
    groups: ArrayLike | None = None,
) -> "pd.DataFrame":
    """AP and its interval within each segment, or for each query.

    Parameters
    ----------
    y_true, y_score, pos_label
        As in :func:`pr_curve`.
    by : array-like
        Each row's segment or query.
    sample_weight, confidence, groups
        As in :func:`ap_interval`.

    Returns
    -------
    DataFrame
        A row for each value of ``by``, in sorted order, with ``positives``, ``prevalence``, ``ap``,
        ``low`` and ``high``. One without positives gets NaN and a warning, so
        ``table["ap"].mean()``, the MAP, leaves it out.

    Examples
    --------
    >>> import prlab
    >>> prlab.ap_by_group([1, 0, 0, 1], [4, 3, 8, 7], ["a", "a", "b", "b"])["ap"].to_dict()
    {'a': 1.0, 'b': 0.5}
    """
    import pandas as pd

    if by is None:
        raise ValueError("by must give each row's segment or query.")
    cases = check_cases(
        y_true, y_score, pos_label=pos_label, sample_weight=sample_weight, groups=groups, by=by
    )
    warn_of_empty_segments(cases)
    columns = segment_table(with_relative_weights(cases), check_share(confidence, "confidence"))
    index = pd.Index(cases.segment_names or [], name=getattr(by, "name", None) or "group")
    return pd.DataFrame(columns, index=index)


def segment_table(cases: Cases, confidence: float) -> dict[str, NDArray[Any]]:
    """The columns of ``ap_by_group``."""
    positives = segment_positives(cases)
    prevalence, evidence = np.zeros(len(positives)), np.full((4, len(positives)), np.nan)
    for numbers, counts, found in _evidence_by_segment(cases):
        prevalence[numbers], evidence[:, numbers] = counts.prevalence, np.broadcast_arrays(*found)
    ap, low, high = _adjusted_ends(_Evidence(*evidence), confidence)
    return {"positives": positives, "prevalence": prevalence, "ap": ap, "low": low, "high": high}


def adjusted_interval(cases: Cases, counts: Counts, confidence: float) -> Interval:
    """The default interval, from the counts at the recall steps."""
    return _as_interval(_evidence(cases, counts), confidence)


def mean_interval(aps: NDArray[np.float64], confidence: float) -> Interval:
    """The default interval for a mean of APs. It imagines one more query, not one more positive."""
    return _as_interval(_Evidence(aps.mean(), aps.var() / len(aps), len(aps)), confidence)


def _evidence(cases: Cases, counts: Counts) -> _Evidence:
    return _Evidence(
        step_areas(counts),
        ap_variance(cases, counts),
        independent_cases(cases, cases.is_positive),
        cost_of_unseen_negatives(cases, counts),
    )


def _evidence_by_segment(cases: Cases) -> Iterator[tuple[Any, Counts, _Evidence]]:
    if cases.are_plain:  # the counts then say it all, for many segments at once
        for numbers, counts in segment_counts(cases):
            ap, variance = step_areas(counts), plain_variance(counts)
            yield numbers, counts, _Evidence(ap, variance, counts.positives)
    else:
        for number, part, counts in swept_one_by_one(cases):
            yield number, counts, _evidence(part, counts)


def _as_interval(evidence: _Evidence, confidence: float) -> Interval:
    ap, low, high = map(float, _adjusted_ends(evidence, confidence))
    return Interval(ap, low, high, confidence, _METHODS["adjusted"])


def _adjusted_ends(evidence: _Evidence, confidence: float) -> tuple[Any, Any, Any]:
    """AP, and the lower and the upper end of the default interval."""

    def end(ap: Any, imagined_precision: int, z: float) -> Any:
        shift = (imagined_precision - ap) / (evidence.positives + 1)
        centre, error = ap + shift, np.sqrt(evidence.variance + shift**2)
        # On the logit scale, no margin can pass 0 or 1.
        logit = np.log(centre / (1 - centre)) + z * error / (centre * (1 - centre))
        return np.where(
            (centre > 0) & (centre < 1), (1 + np.tanh(logit / 2)) / 2, np.clip(centre, 0, 1)
        )

    # A small sample can miss a whole kind of positive, and its own spread shows no trace of that.
    # So imagine one more, with precision 0 for the lower end and precision 1 for the upper.
    ap, z = evidence.ap, normal_margin(confidence)
    with np.errstate(divide="ignore", invalid="ignore"):  # 0 and 1 have no logit
        return ap, end(ap - evidence.unseen_cost, 0, -z), end(ap, 1, z)
