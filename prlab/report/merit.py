"""How well a score serves the user's goal, and whether it serves it better than another."""

import math

import numpy as np

from prlab.metrics.distributions import t_p_value
from prlab.metrics.goals import Goal
from prlab.metrics.influence import independent_cases
from prlab.metrics.inputs import Cases
from prlab.metrics.thresholds import UnreachableFloor, best_point
from prlab.report.holdout import deal, outcome_weights

_PARTS = 10
_ENOUGH_ALONE = 2000  # positives, with which a part can be judged alone, for a ninth of the work


def merit_name(goal: Goal) -> str:
    if goal.name == "beta":
        return f"F{goal.value:g}"
    return {"costs": "cost per case", "min_recall": "precision"}.get(goal.name, "recall")


def merit_of(goal: Goal, tn: float, fp: float, fn: float, tp: float) -> float:
    """What the goal wants more of. Less cost is more merit."""
    if goal.name == "costs":
        return -(goal.value["fp"] * fp + goal.value["fn"] * fn) / (tn + fp + fn + tp)
    if not tp:
        return 0.0
    if goal.name == "beta":
        return tp / (tp + (fp + goal.value**2 * fn) / (1 + goal.value**2))
    return tp / (tp + fp) if goal.name == "min_recall" else tp / (tp + fn)


def merit(cases: Cases, goal: Goal, in_use: float | None) -> float:
    """A score's merit at the threshold in use, or else at its best one for these rows.

    The threshold that half of the rows chose will not do here: its luck would pass for skill.
    """
    if in_use is not None:
        return merit_of(goal, *outcome_weights(cases, in_use))
    try:
        point = best_point(cases, goal)
    except UnreachableFloor:
        return 0.0
    return merit_of(goal, point.tn, point.fp, point.fn, point.tp)


def lead_p_value(whole_lead: float, goal: Goal, *rivals: tuple[Cases, float | None]) -> float:
    """A paired test of two scores' merits, from how the lead varies between tenths of the rows."""
    (first, _), (second, _) = rivals
    rows, positives = len(first.scores), np.count_nonzero(first.is_positive)
    if goal.name == "top" and goal.value >= 1:
        goal = Goal("top", min(goal.value, rows - 0.5) / rows)  # so that it shrinks with the rows

    def lead(is_kept: np.ndarray) -> float:
        kept = np.flatnonzero(is_kept)
        ours, theirs = (merit(cases.take(kept), goal, in_use) for cases, in_use in rivals)
        return ours - theirs

    parts = deal(first, np.random.default_rng(0), also_by=second.scores) % _PARTS
    filled = np.flatnonzero(np.bincount(parts.compress(first.is_positive)))
    if len(filled) < 2:
        return 1.0
    if independent_cases(first, first.is_positive) / _PARTS >= _ENOUGH_ALONE:
        leads = [lead(parts == part) for part in range(_PARTS)]
        # The luck in a best threshold shrinks more slowly than that in a mean.
        variance = np.var(leads, ddof=1) / _PARTS ** (2 / 3)
    else:
        leads = [lead(parts != part) for part in np.unique(parts)]
        variance = np.var(leads) * (len(leads) - 1)
    # A lead that rests on a few rows is in doubt, however evenly they fell among the parts.
    one_row = (max(goal.value.values()) / rows) if goal.name == "costs" else 1 / positives
    error = math.sqrt(variance + one_row**2)
    return t_p_value(whole_lead / error, len(filled) - 1)
