"""Measuring one score: its areas, whether it beats chance, and its segments."""

import numpy as np
from numpy.typing import NDArray

from prlab.metrics.areas import roc_area
from prlab.metrics.chance import shuffle_test
from prlab.metrics.inputs import Cases
from prlab.metrics.results import Interval
from prlab.metrics.sweep import Counts, sweep
from prlab.metrics.uncertainty import adjusted_interval, mean_interval, segment_table
from prlab.report.charts import drawn_points
from prlab.report.holdout import segment_shares
from prlab.report.summary import CONFIDENCE, LEVEL, Curve, Score, Segment, Share, Threshold

_SHUFFLES, _MOST_SHUFFLED = 2000, 1000


def can_be_shuffled(cases: Cases) -> bool:
    """Shuffling would pretend that all rows are alike, and is slow with many positives."""
    return cases.are_plain and int(np.count_nonzero(cases.is_positive)) <= _MOST_SHUFFLED


def score_of(
    cases: Cases,
    rule: Threshold | None,
    held_out: NDArray[np.bool_] | None,
    chance: float,
    rng: np.random.Generator,
) -> tuple[Score, Curve]:
    def ap_and_skill(cases: Cases) -> tuple[Interval, bool]:
        interval = adjusted_interval(cases, sweep(cases, recall_steps_only=True), CONFIDENCE)
        if can_be_shuffled(cases):
            return interval, shuffle_test(sweep(cases), _SHUFFLES, rng).p_value <= LEVEL
        return interval, interval.low > chance

    counts = sweep(cases)
    area, distinct = roc_area(counts), len(counts.thresholds)
    curve = Curve(drawn_points(counts), _point_of(rule, counts))
    del counts  # three arrays as long as the data, and the interval needs the room

    (interval, beats_chance), reversed_ap = ap_and_skill(cases), None
    # Positives at both ends give a low ROC-AUC too, but then the score works as it stands.
    if area < 0.5 and not beats_chance:
        # ~ turns integers and booleans round without overflow.
        turned = ~cases.scores if cases.scores.dtype.kind in "biu" else -cases.scores
        other, works_turned = ap_and_skill(cases._replace(scores=turned))
        reversed_ap = other.estimate if works_turned else None

    segments, mean_ap = [], None
    if cases.segments is not None:
        segments = _segments(cases, rule, held_out)
        mean = mean_interval(aps_of(segments), CONFIDENCE)
        mean_ap = Share(mean.estimate, mean.low, mean.high)
    score = Score(
        ap=interval.estimate,
        low=interval.low,
        high=interval.high,
        method=interval.method,
        roc_auc=area,
        distinct_values=distinct,
        beats_chance=beats_chance,
        reversed_ap=reversed_ap,
        threshold=rule,
        mean_ap=mean_ap,
        segments=segments,
    )
    return score, curve


def _point_of(rule: Threshold | None, counts: Counts) -> tuple[float, float, float] | None:
    reached = 0 if rule is None else np.count_nonzero(counts.thresholds >= rule.value)
    if not reached:
        return None
    tp, fp = counts.tp[reached - 1], counts.fp[reached - 1]
    return tp / counts.positives, tp / (tp + fp), fp / counts.negatives


def _segments(
    cases: Cases, rule: Threshold | None, held_out: NDArray[np.bool_] | None
) -> list[Segment]:
    names = [str(name) for name in cases.segment_names or []]
    table = {key: column.tolist() for key, column in segment_table(cases, CONFIDENCE).items()}
    aps = map(Share, table["ap"], table["low"], table["high"])
    measuring = cases if held_out is None else cases.take(held_out)
    precisions, recalls = (
        [None] * len(names) if rule is None else segment_shares(measuring, rule.value, name)
        for name in ("precision", "recall")
    )
    sizes = table["positives"], table["prevalence"]
    return list(map(Segment, names, *sizes, aps, precisions, recalls))


def aps_of(segments: list[Segment]) -> NDArray[np.float64]:
    """The AP of each segment that has a positive."""
    return np.array([segment.ap.estimate for segment in segments if segment.positives])
