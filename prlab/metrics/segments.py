"""Rows that are ranked apart, such as those of one query, and the AP of each such segment."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prlab.metrics.areas import step_areas
from prlab.metrics.formatting import listed
from prlab.metrics.inputs import Cases
from prlab.metrics.ordering import order_by
from prlab.metrics.sweep import Counts, sweep
from prlab.metrics.warning import warn

# From this many rows on, sorting each segment alone saves more than the loop over them costs.
_LARGE_SEGMENT = 1000


def each_segment(cases: Cases) -> Iterator[Cases]:
    """The cases of each segment, in the order of ``segment_names``."""
    assert cases.segments is not None
    order, ends = order_by(cases.segments), segment_sizes(cases).cumsum()
    unsegmented = cases._replace(segments=None, segment_names=None)
    return (unsegmented.take(rows) for rows in np.split(order, ends[:-1]))


def segment_sizes(cases: Cases) -> NDArray[np.intp]:
    """How many rows each segment has."""
    assert cases.segments is not None and cases.segment_names is not None
    return np.bincount(cases.segments, minlength=len(cases.segment_names))


def segment_positives(cases: Cases) -> NDArray[np.intp]:
    """How many positives each segment has."""
    return segment_sizes(cases.take(cases.is_positive))


def segment_counts(cases: Cases) -> Iterator[tuple[Any, Counts]]:
    """The numbers of some segments and their counts at the recall steps, until all have come.

    Segments without a positive have no steps, and are left out.
    """
    assert cases.segment_names is not None
    if cases.weights is None and len(cases.scores) < _LARGE_SEGMENT * len(cases.segment_names):
        return _side_by_side(cases)
    return ((number, counts) for number, _, counts in swept_one_by_one(cases))


def swept_one_by_one(cases: Cases) -> Iterator[tuple[int, Cases, Counts]]:
    """Each segment that has a positive: its number, cases and counts at the recall steps."""
    for number, part in enumerate(each_segment(cases)):
        if part.is_positive.any():
            yield number, part, sweep(part, recall_steps_only=True)


def _side_by_side(cases: Cases) -> Iterator[tuple[NDArray[np.intp], Counts]]:
    """One sweep for all segments. Those with equally many steps then share one array."""
    assert cases.segments is not None
    # New scores, which rank the whole first segment above the whole second, and so on.
    distinct, ranks = np.unique(cases.scores, return_inverse=True)
    in_line = ranks - cases.segments.astype(np.int64) * len(distinct)
    counts = sweep(Cases(cases.is_positive, in_line), recall_steps_only=True)
    segment_of_step, rank_of_step = np.divmod(counts.thresholds, len(distinct))
    thresholds = distinct[rank_of_step]

    positives = segment_positives(cases)
    negatives = segment_sizes(cases) - positives
    earlier_tp, earlier_fp = positives.cumsum() - positives, negatives.cumsum() - negatives
    lengths = np.bincount(-segment_of_step.astype(np.intp), minlength=len(positives))
    starts = lengths.cumsum() - lengths
    for length in np.unique(lengths[lengths > 0]):
        numbers = np.flatnonzero(lengths == length)
        steps = np.add.outer(starts[numbers], np.arange(length)).T
        tp, fp = counts.tp[steps] - earlier_tp[numbers], counts.fp[steps] - earlier_fp[numbers]
        yield numbers, Counts(thresholds[steps], tp, fp, positives[numbers], negatives[numbers])


def segment_aps(cases: Cases) -> NDArray[np.float64]:
    """The AP of each segment that has a positive."""
    aps = np.full(len(cases.segment_names or []), np.nan)
    for numbers, counts in segment_counts(cases):
        aps[numbers] = step_areas(counts)
    return aps[~np.isnan(aps)]


def warn_of_empty_segments(cases: Cases) -> None:
    assert cases.segment_names is not None
    positives = segment_positives(cases)
    if empty := [cases.segment_names[number] for number in np.flatnonzero(positives == 0)]:
        warn(
            f"{len(empty):,} of the {len(positives):,} groups have no positives ({listed(empty)}): "
            "their AP is NaN, and left out of the mean."
        )


def check_segments_are_independent(cases: Cases) -> None:
    if cases.segments is None:
        return
    if np.count_nonzero(segment_positives(cases)) == 1:
        raise ValueError("Only one group of by has positives, and a mean needs more. Leave by out.")
    if cases.groups is not None:
        raise ValueError(
            "Give by or groups, not both: by already makes each of its groups one independent case."
        )
