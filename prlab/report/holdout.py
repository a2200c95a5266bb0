"""Choosing a threshold on half of the rows, and measuring it on the other half."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from prlab.metrics.formatting import shortest_threshold
from prlab.metrics.goals import Goal, budget
from prlab.metrics.inputs import Cases
from prlab.metrics.ordering import order_by, ranks_of
from prlab.metrics.segments import each_segment, segment_positives, segment_sizes
from prlab.metrics.shares import share_and_worth, wilson_interval
from prlab.metrics.thresholds import UnreachableFloor, best_point
from prlab.report.summary import CONFIDENCE, Share, Threshold

OUTCOMES = ("tn", "fp", "fn", "tp")


def hold_out(cases: Cases, rng: np.random.Generator) -> NDArray[np.bool_]:
    """A random half of the rows, or of the groups, with about half of the positives."""
    return deal(cases, rng) % 2 == 0


def deal(
    cases: Cases, rng: np.random.Generator, also_by: NDArray | None = None
) -> NDArray[np.intp]:
    """Each row's turn, when rows or groups are lined up by their positives to be dealt out."""
    units = cases.groups
    if units is None:
        # Rows are numbered by what they hold for this score alone. So neither sorting the file
        # another way nor adding a rival changes the deal.
        units = ranks_of(cases.scores)
        if units.max() < len(units) - 1:  # some scores are tied
            keys = [units, cases.is_positive, cases.weights, cases.segments, also_by]
            units[order_by(*(key for key in keys if key is not None))] = np.arange(len(units))
    positives = np.bincount(units.compress(cases.is_positive), minlength=units.max() + 1)
    shuffled = rng.permutation(len(positives))
    turns = np.empty(len(positives), dtype=np.intp)
    turns[shuffled[order_by(positives.max() - positives[shuffled])]] = np.arange(len(turns))
    return turns[units]


def held_out_threshold(cases: Cases, held_out: NDArray[np.bool_], goal: Goal) -> Threshold | None:
    """Let one half choose a threshold, and count on the other. None if no threshold will do."""
    choosing, measuring = cases.take(~held_out), cases.take(held_out)

    def try_out(confidence: float | None) -> Threshold | None:
        try:
            chosen = best_point(choosing, goal, confidence)
        except UnreachableFloor:
            return None
        return measure(measuring, shortest_threshold(chosen.threshold, cases.scores))

    plain = try_out(None)
    if plain is None or not goal.floor_on:
        return plain
    # A threshold that just meets a floor keeps it only half the time. It stands if the held-out
    # rows bear it out (a risk of 2.5%). Otherwise it gives way to one with a margin (5%), or with
    # a wider one (0.1%), that at least meets the floor on those rows.
    if getattr(plain, goal.floor_on).low >= goal.value:
        return replace(plain, meets_goal=True)
    for careful in map(try_out, (CONFIDENCE, 0.999)):
        if careful and getattr(careful, goal.floor_on).estimate >= goal.value:
            return replace(careful, meets_goal=True)
    return replace(plain, meets_goal=False)


def unchosen_threshold(cases: Cases, goal: Goal, value: float | None) -> Threshold:
    """A threshold in use, or one that fills a budget. No label chose it, so all rows measure it."""
    if value is None:
        value = shortest_threshold(best_point(cases, goal).threshold, cases.scores)
    threshold = measure(cases, value)
    if goal.floor_on:
        return replace(threshold, meets_goal=getattr(threshold, goal.floor_on).low >= goal.value)
    if goal.name == "top":
        flagged = float(cases.each_weight()[cases.scores >= value].sum())
        return replace(threshold, meets_goal=flagged <= budget(goal.value, cases) * (1 + 1e-9))
    return threshold


def measure(cases: Cases, value: float) -> Threshold:
    """What flagging ``score >= value`` does on these cases."""
    counts = outcome_weights(cases._replace(weights=None), value)
    weights = counts if cases.weights is None else outcome_weights(cases, value)
    tn, fp, fn, tp = counts.tolist()
    per_case = dict(zip(OUTCOMES, (weights / weights.sum()).tolist(), strict=True))
    precision, recall = (share(cases, value, name) for name in ("precision", "recall"))
    return Threshold(value, tp, fp, fn, tn, precision, recall, per_case)


def outcome_weights(cases: Cases, threshold: float) -> NDArray:
    """The weight of TN, FP, FN and TP, or without weights their counts."""
    outcomes = 2 * cases.is_positive.astype(np.int8) + (cases.scores >= threshold)
    return np.bincount(outcomes, cases.weights, minlength=4)


def share(cases: Cases, threshold: float, name: str) -> Share:
    """The "precision" or the "recall", with Wilson's interval for what its rows are worth."""
    return _with_interval(*share_and_worth(cases, cases.scores >= threshold, name))


def segment_shares(cases: Cases, threshold: float, name: str) -> list[Share]:
    """The "precision" or the "recall" within each segment."""
    if not cases.are_plain:
        return [share(part, threshold, name) for part in each_segment(cases)]
    flagged = cases.take(cases.scores >= threshold)
    among = flagged if name == "precision" else cases.take(cases.is_positive)
    hits, totals = segment_positives(flagged).tolist(), segment_sizes(among).tolist()
    # Small segments repeat the same few fractions.
    of_counts = cache(lambda hit, total: _with_interval(hit / (total or 1), total))
    return list(map(of_counts, hits, totals))


def _with_interval(estimate: float, worth: float) -> Share:
    if not worth:
        return Share(math.nan, math.nan, math.nan)
    interval = wilson_interval(estimate * worth, worth, CONFIDENCE)
    return Share(estimate, interval.low, interval.high)
