"""The sweep: lower the threshold from the top score down, and count what is flagged.

Every ranking metric in prlab is a few lines of arithmetic on these counts.

The textbook way is to put the rows in order and walk down them. Sorting bare values is several
times faster than finding the order of rows, so we sort all the scores, and the positives' scores,
and look thresholds up in each. In a sorted array of n values, if the first that reaches a threshold
is at position i, then n - i values reach it. Tied scores enter together without any extra work.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from prlab.metrics.inputs import Cases
from prlab.metrics.warning import warn


class Counts(NamedTuple):
    """True and false positives at each threshold, highest threshold first.

    Counts are int64, or float64 sums of weights. ``positives`` and ``negatives`` are the totals.
    Several segments can stand side by side: each then has a column, and its own totals.
    """

    thresholds: NDArray[Any]
    tp: NDArray[Any]
    fp: NDArray[Any]
    positives: Any
    negatives: Any

    def take(self, steps: Any) -> "Counts":
        """Only these thresholds."""
        return self._replace(
            thresholds=self.thresholds[steps], tp=self.tp[steps], fp=self.fp[steps]
        )

    @property
    def precision(self) -> NDArray[np.float64]:
        return self.tp / (self.tp + self.fp)

    @property
    def recall(self) -> NDArray[np.float64]:
        return self.tp / (self.positives or np.nan)

    @property
    def prevalence(self) -> float:
        return self.positives / (self.positives + self.negatives)


def sweep(cases: Cases, *, recall_steps_only: bool = False) -> Counts:
    """Count at every distinct score, or only at those that some positive has.

    Recall rises only at a positive's score. AP needs no other threshold, and when positives are
    rare that leaves very few.
    """
    if cases.weights is not None:
        return _weighted_sweep(cases, cases.weights, recall_steps_only)
    positive_scores = cases.scores.compress(cases.is_positive)
    positive_scores.sort()
    rows, positives = len(cases.scores), len(positive_scores)

    if recall_steps_only:
        first = run_starts(positive_scores)
        thresholds = positive_scores[first]
        tp = positives - first
        fp = rows - _count_below(cases.scores, thresholds) - tp
    else:
        scores = np.sort(cases.scores)
        first = run_starts(scores)
        thresholds = scores[first]
        tp = _count_reaching(positive_scores, thresholds)
        fp = rows - first
        fp -= tp
    return Counts(thresholds[::-1], tp[::-1], fp[::-1], positives, rows - positives)


def first_flagged_at(counts: Counts, scores: NDArray[Any]) -> NDArray[np.intp]:
    """For each score, the number of the first threshold that flags it; past the last if none."""
    # Looking values up is several times faster when they come in order.
    order = scores.argsort()
    steps = np.empty(len(scores), dtype=np.intp)
    steps[order] = counts.thresholds[::-1].searchsorted(scores[order], side="right")
    return np.subtract(len(counts.thresholds), steps, out=steps)


def share_ranked_above(cases: Cases, rows: Any) -> NDArray[np.float64]:
    """For each of these rows, the share of all cases that score higher; a tie counts half."""
    scores = cases.scores[rows]
    order = scores.argsort()  # looking values up is several times faster when they come in order
    ordered = np.sort(cases.scores)
    below, reached = (ordered.searchsorted(scores[order], side) for side in ("left", "right"))
    total = len(ordered)
    if cases.weights is not None:
        weight_below = np.append(0, cases.weights[cases.scores.argsort()].cumsum())
        below, reached, total = weight_below[below], weight_below[reached], weight_below[-1]
    above = np.empty(len(scores))
    above[order] = 1 - (below + reached) / (2 * total)
    return above


def highest_first(scores: NDArray[Any]) -> NDArray[np.intp]:
    """The rows in ranked order."""
    # Sorting the reversed rows, then reversing, leaves tied cases in the order they came in.
    return len(scores) - 1 - scores[::-1].argsort(kind="stable")[::-1]


def run_starts(ordered: NDArray[Any]) -> NDArray[np.intp]:
    """The position at which each distinct value first appears in a sorted array."""
    is_new = np.empty(len(ordered), dtype=bool)
    is_new[:1] = True
    is_new[1:] = ordered[1:] != ordered[:-1]
    return is_new.nonzero()[0]


def increments(running_total: NDArray[Any]) -> NDArray[Any]:
    """What each threshold adds to a running total."""
    added = running_total.copy(order="K")
    added[1:] -= running_total[:-1]
    return added


def is_undefined(counts: Counts, metric: str, *, needs_negatives: bool = False) -> bool:
    """Whether a class that the metric needs is absent. If so, warn: the caller returns NaN."""
    if counts.positives and (counts.negatives or not needs_negatives):
        return False
    absent = "negatives" if counts.positives else "positives"
    warn(f"There are no {absent}, so {metric} is undefined (NaN).")
    return True


def _count_reaching(ordered: NDArray[Any], thresholds: NDArray[Any]) -> NDArray[np.intp]:
    """How many values reach each threshold. Both are sorted, and every value is a threshold."""
    # Look the shorter of the two up in the longer.
    if len(thresholds) < len(ordered):
        return len(ordered) - ordered.searchsorted(thresholds)
    at_each = np.bincount(thresholds.searchsorted(ordered), minlength=len(thresholds))
    return at_each[::-1].cumsum()[::-1]


def _count_below(scores: NDArray[Any], thresholds: NDArray[Any]) -> NDArray[np.intp]:
    # Counts add up, so a few thresholds can be looked up in one cache-sized block at a time.
    size = max(2**16, 100 * len(thresholds))
    below = np.sort(scores[:size]).searchsorted(thresholds)
    for start in range(size, len(scores), size):
        below += np.sort(scores[start : start + size]).searchsorted(thresholds)
    return below


def _weighted_sweep(cases: Cases, weights: NDArray[np.float64], recall_steps_only: bool) -> Counts:
    # Each weight must travel with its score, so here we do walk down the rows in order.
    order = cases.scores.argsort()[::-1]
    scores, weights, is_positive = cases.scores[order], weights[order], cases.is_positive[order]
    tp, fp = (weights * is_positive).cumsum(), (weights * ~is_positive).cumsum()
    last = np.append(run_starts(scores)[1:], len(scores)) - 1
    if recall_steps_only:
        last = last.compress(increments(tp[last]) > 0)
    return Counts(scores[last], tp[last], fp[last], float(tp[-1]), float(fp[-1]))
