"""How far each row pulls AP, and the variance that follows from it, with no resampling.

A row's influence is the rate at which AP changes as the row's weight grows. Independent rows pull
independently, so the variance of AP is the sum of their squared influences. Rows of one group pull
together: their influences are added up before squaring.
"""

import numpy as np
from numpy.typing import NDArray

from prlab.metrics.areas import step_area, step_areas
from prlab.metrics.inputs import Cases
from prlab.metrics.sweep import Counts, first_flagged_at, increments


def step_influence(counts: Counts) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The influence of one positive, and of one negative, first flagged at each recall step."""
    precision = counts.precision
    dilution = increments(counts.tp) / (counts.tp + counts.fp) / counts.positives
    # A row is flagged from its own step down, and moves the precision at each of those steps.
    negative = -(dilution * precision)[::-1].cumsum(axis=0)[::-1]
    positive = negative + dilution[::-1].cumsum(axis=0)[::-1]
    # A positive also brings its own precision into the mean.
    positive += (precision - step_areas(counts)) / counts.positives
    return positive, negative


def row_influence(cases: Cases, counts: Counts) -> NDArray[np.float64]:
    """The influence of each row, in the order given. Negatives below every positive have none."""
    positive, negative = (np.append(pull, 0.0) for pull in step_influence(counts))
    steps = first_flagged_at(counts, cases.scores)
    influence = np.where(cases.is_positive, positive[steps], negative[steps])
    influence *= cases.each_weight()
    return on_exact_grid(influence)


def on_exact_grid(pulls: NDArray[np.float64]) -> NDArray[np.float64]:
    """On this grid sums are exact, so the order of the rows cannot show in them."""
    return np.rint(pulls * 2.0**48) / 2.0**48


def variance_of(influence: NDArray[np.float64], groups: NDArray[np.intp] | None) -> float:
    """The sum of the squared influences of rows, or of whole groups."""
    pulls = np.sort(influence) if groups is None else np.bincount(groups, influence)
    return float(np.square(pulls, out=pulls).sum())


def ap_variance(cases: Cases, counts: Counts) -> float:
    """The variance of AP. For plain rows the counts are enough, which spares ordering the rows."""
    if cases.are_plain:
        return float(plain_variance(counts))
    return variance_of(row_influence(cases, counts), cases.groups)


def plain_variance(counts: Counts) -> NDArray[np.float64]:
    """The variance of the AP of each column of counts, if the rows are plain."""
    positive, negative = step_influence(counts)
    return (increments(counts.tp) * positive**2 + increments(counts.fp) * negative**2).sum(axis=0)


def independent_cases(cases: Cases, among: NDArray[np.bool_]) -> float:
    """How many independent rows of equal weight these are worth, if each group moves as one."""
    if cases.are_plain:
        return float(np.count_nonzero(among))
    weights = cases.each_weight().compress(among)
    sizes = weights if cases.groups is None else np.bincount(cases.groups.compress(among), weights)
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def typical_weights(cases: Cases) -> tuple[float, float]:
    """The weight of the row that stands for a random positive, and for a random negative."""
    if cases.weights is None:
        return 1.0, 1.0
    classes = map(cases.weights.compress, (cases.is_positive, ~cases.is_positive))
    # A class that is absent is taken to be like the rest.
    either = [weights if len(weights) else cases.weights for weights in classes]
    positive, negative = (float((weights**2).sum() / weights.sum()) for weights in either)
    return positive, negative


def cost_of_unseen_negatives(cases: Cases, counts: Counts) -> float:
    """What AP would lose to one more negative at the top, by as much as it outweighs a positive.

    When negatives were thinned, the few that outscore the positives are easily missed altogether,
    and the sample then looks too good. With equal weights this is 0.
    """
    positive, negative = typical_weights(cases)
    if negative <= positive:
        return 0.0
    return step_area(counts) - step_area(counts._replace(fp=counts.fp + (negative - positive)))
