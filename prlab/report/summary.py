"""What a report holds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prlab.metrics.goals import Goal

# With fewer, each half of the rows has under ten positives to choose or to test a threshold.
FEW_POSITIVES = 20
CONFIDENCE, LEVEL = 0.95, 0.05


@dataclass(frozen=True)
class Share:
    """A proportion with its 95% interval; all NaN for 0 out of 0."""

    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class Threshold:
    """A threshold, and what flagging ``score >= value`` does on rows that did not choose it.

    The four counts are of rows. ``per_case`` has the same four as shares, with any weights.
    """

    value: float
    tp: int
    fp: int
    fn: int
    tn: int
    precision: Share
    recall: Share
    per_case: dict[str, float]
    meets_goal: bool | None = None  # None for a goal that has no pass mark, such as the best F1


@dataclass(frozen=True)
class Segment:
    """The rows with one value of ``by``. Precision and recall are at the score's threshold."""

    name: str
    positives: int
    prevalence: float
    ap: Share
    precision: Share | None
    recall: Share | None


@dataclass(frozen=True)
class Score:
    """One column of scores. ``low`` and ``high`` bound the 95% interval of ``ap``."""

    ap: float
    low: float
    high: float
    method: str
    roc_auc: float
    distinct_values: int
    beats_chance: bool
    reversed_ap: float | None  # given only if the score beats chance when turned round
    threshold: Threshold | None
    mean_ap: Share | None  # over the segments
    segments: list[Segment]


@dataclass(frozen=True)
class Pair:
    """The AP of ``a`` less that of ``b``. ``adjusted_p_value`` allows for the number of pairs."""

    a: str
    b: str
    difference: float
    low: float
    high: float
    p_value: float
    adjusted_p_value: float
    method: str

    @property
    def winner(self) -> str | None:
        if not self.adjusted_p_value <= LEVEL:
            return None
        return self.a if self.difference > 0 else self.b


@dataclass(frozen=True)
class Decision:
    """Which score to use and at what threshold, or None where the rows cannot say; and why."""

    score: str | None
    threshold: float | None
    text: str


@dataclass(frozen=True)
class Finding:
    """Something that the data does not support. ``scores`` names the columns concerned."""

    kind: str
    scores: list[str]
    text: str


@dataclass(frozen=True)
class Curve:
    """Recall, precision and false positive rate on all rows: along the curve, and as chosen."""

    points: NDArray[np.float64]
    chosen: tuple[float, float, float] | None


@dataclass(frozen=True, repr=False, eq=False)
class Summary:
    """Everything measured."""

    rows: int
    positives: int
    prevalence: float
    weighted: bool
    groups: int | None
    groups_with_positives: int | None
    chance_ap: float
    chance_test: str
    scores: dict[str, Score]
    comparisons: list[Pair]
    mean_ap_comparisons: list[Pair]
    goal: dict[str, Any]
    thresholds_given: bool
    source: dict[str, Any]
    held_out_by_score: dict[str, NDArray[np.bool_]]
    curves: dict[str, Curve]

    @property
    def held_out(self) -> NDArray[np.bool_] | None:
        """The rows that measured the first score's threshold, if some were held out."""
        return next(iter(self.held_out_by_score.values()), None)

    @property
    def aim(self) -> Goal:
        return Goal(*next(iter(self.goal.items())))

    @property
    def has_few_positives(self) -> bool:
        return are_few(self.positives, self.groups_with_positives)


def are_few(positives: float, groups_with_positives: int | None) -> bool:
    """Positives of one group are not separate evidence, so with groups it is those that count."""
    return (groups_with_positives or positives) < FEW_POSITIVES
