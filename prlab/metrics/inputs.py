"""The one door: whatever a caller passes is checked here, and travels on as ``Cases``."""

from collections.abc import Collection, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prlab.metrics.columns import (
    as_column,
    as_numbers,
    check_pairing,
    is_from_pandas,
    is_missing,
    number_values,
)
from prlab.metrics.formatting import listed
from prlab.metrics.warning import warn

# In quotes, since loading np.random would hold up the site's explorers.
Seed: TypeAlias = "int | np.random.Generator | None"

_MOST_RESAMPLES = 10**7


class Cases(NamedTuple):
    """Checked rows. Scores keep their own type, and weights are floats above 0.

    ``groups`` numbers the rows that are related, and ``segments`` those that are ranked together.
    """

    is_positive: NDArray[np.bool_]
    scores: NDArray[Any]
    weights: NDArray[np.float64] | None = None
    groups: NDArray[np.intp] | None = None
    segments: NDArray[np.intp] | None = None
    segment_names: list[Any] | None = None

    @property
    def are_plain(self) -> bool:
        """Whether the rows are independent, and count equally."""
        return self.groups is None and self.weights is None

    def take(self, rows: NDArray[Any]) -> "Cases":
        """Only these rows."""
        if rows.dtype.kind == "b":
            rows = np.flatnonzero(rows)  # positions pick several times faster than a mask
        columns: list[Any] = [None if column is None else column[rows] for column in self[:-1]]
        return Cases._make([*columns, self.segment_names])

    def each_weight(self) -> NDArray[np.float64]:
        """The weights, or 1 for each row if there are none."""
        return np.broadcast_to(1.0, len(self.scores)) if self.weights is None else self.weights


def check_cases(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    by: ArrayLike | None = None,
) -> Cases:
    """Check the labels, the scores and what goes with them, or say what to change."""
    return check_rivals(y_true, {"y_score": y_score}, pos_label, sample_weight, groups, by)[0]


def check_rivals(
    y_true: ArrayLike,
    scores: Mapping[str, ArrayLike],
    pos_label: object,
    sample_weight: ArrayLike | None,
    groups: ArrayLike | None,
    by: ArrayLike | None,
) -> list[Cases]:
    """The cases of each of several scores of the same rows. What they share is checked once."""
    others = {"sample_weight": sample_weight, "groups": groups, "by": by}
    given = {**scores, **{name: other for name, other in others.items() if other is not None}}
    columns = {
        name: as_column(column, name)
        for name, column in given.items()
        # pandas numbers its own groups, and turning their text into an array would be slow.
        if not (name in ("groups", "by") and is_from_pandas(column))
    }
    is_positive = check_labels(y_true, pos_label)
    check_pairing({"y_true": y_true, **given})

    weights = None if sample_weight is None else _check_weights(columns["sample_weight"])
    group_numbers = None if groups is None else _check_groups(groups)
    segments, names = (None, None) if by is None else number_values(by, "by")
    rivals = [
        Cases(
            is_positive, _check_scores(columns[name], name), weights, group_numbers, segments, names
        )
        for name in scores
    ]
    if weights is None or weights.all():
        return rivals
    return [cases.take(weights > 0) for cases in rivals]


def check_labels(y_true: ArrayLike, pos_label: object = None) -> NDArray[np.bool_]:
    """Which rows are positive. Only 0/1, -1/1 and booleans may leave ``pos_label`` unsaid."""
    labels = as_column(y_true, "y_true")
    is_several = isinstance(pos_label, Collection) and not isinstance(pos_label, str | bytes)
    if pos_label is not None and (is_several or is_missing(pos_label)):
        raise ValueError(f"pos_label must be one label, not {pos_label!r}.")
    # Good labels are settled by two comparisons. Anything else is listed, to say what is wrong.
    one_is_positive = pos_label is None or pos_label == 1
    if one_is_positive and labels.dtype.kind == "b":
        return labels
    if one_is_positive and labels.dtype.kind in "iuf":
        is_positive = labels == 1
        others = len(labels) - np.count_nonzero(is_positive)
        if any(np.count_nonzero(labels == negative) == others for negative in (0, -1)):
            return is_positive
    comparable_kinds = "U" if isinstance(pos_label, str) else "biuf"
    if pos_label is not None and labels.dtype.kind in comparable_kinds:
        is_positive = labels == pos_label
        is_first_other = labels == labels[is_positive.argmin()]
        if is_positive.any() and (is_positive | is_first_other).all():
            return is_positive

    numbers, found = number_values(labels if isinstance(y_true, list) else y_true, "y_true")
    if len(found) <= 2:
        if one_is_positive and (set(found) <= {0, 1} or set(found) <= {-1, 1}):
            return np.array([label == 1 for label in found])[numbers]
        if pos_label in found:
            return numbers == found.index(pos_label)
    first_rows = np.sort(np.unique(numbers, return_index=True)[1])
    shown = listed(found[number] for number in numbers[first_rows[:7]])
    if len(found) > 2:
        raise ValueError(
            f"y_true must hold two labels but holds {len(found)}: {shown}. The third first "
            f"appears in row {first_rows[2]}. If these are scores, the arguments are "
            "swapped: labels come first. For several classes use ap_by_class."
        )
    if pos_label is None:
        raise ValueError(
            f"y_true holds {shown}. Say which label is positive with pos_label=. "
            "(If these are scores, the arguments are swapped: labels come first.)"
        )
    raise ValueError(f"pos_label={pos_label!r} is not among the labels: {shown}.")


def check_count(value: Any, name: str, *, at_least: int = 1) -> int:
    """A whole number no smaller than ``at_least``."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < at_least:
        raise ValueError(f"{name} must be a whole number, {at_least} or more, not {value!r}.")
    return int(value)


def check_share(value: Any, name: str, *, ends: bool = False) -> float:
    """A number between 0 and 1; ``ends`` admits 0 and 1 themselves."""
    if not isinstance(value, Real) or not (0 < float(value) < 1 or (ends and value in (0, 1))):
        between = "from 0 to 1" if ends else "above 0 and below 1"
        raise ValueError(f"{name} must be a number {between}, not {value!r}.")
    return float(value)


def check_method(method: str, names: Mapping[str, str]) -> str:
    """The readable name of a method."""
    if not isinstance(method, str) or method not in names:
        raise ValueError(f"method must be one of {listed(names)}, not {method!r}.")
    return names[method]


def check_draws(n_resamples: int, rng: Seed) -> tuple[int, np.random.Generator]:
    """The number of random draws to make, and the generator to make them with."""
    if check_count(n_resamples, "n_resamples") > _MOST_RESAMPLES:
        raise ValueError(f"n_resamples can be at most {_MOST_RESAMPLES:,}, not {n_resamples:,}.")
    try:
        return int(n_resamples), np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(
            f"rng must be a whole number, 0 or more, or a NumPy Generator, not {rng!r}."
        ) from None


def with_relative_weights(cases: Cases) -> Cases:
    """The cases with weights of mean 1, or none if all are equal: only their ratios count."""
    weights = cases.weights
    if weights is None or weights.min() == weights.max():
        return cases._replace(weights=None)
    return cases._replace(weights=weights / weights.mean())


def _check_scores(column: NDArray[Any], name: str) -> NDArray[Any]:
    scores = as_numbers(column, name)
    if _are_hard_predictions(scores):
        warn(
            "The scores look like hard yes/no predictions, so the curve has only two points. Pass "
            "predict_proba(X)[:, 1] or decision_function(X) to judge the whole ranking."
        )
    return scores


def _check_weights(column: NDArray[Any]) -> NDArray[np.float64]:
    weights = as_numbers(column, "sample_weight").astype(float, copy=False)
    if weights.min() < 0 or weights.max() == np.inf:
        row = np.argmax((weights < 0) | np.isinf(weights))
        raise ValueError(
            f"sample_weight cannot be negative or infinite, but row {row} holds {weights[row]}."
        )
    if not weights.any():
        raise ValueError("Every sample_weight is 0, so no rows are left.")
    return weights


def _check_groups(groups: ArrayLike) -> NDArray[np.intp]:
    numbers, names = number_values(groups, "groups")
    if len(names) == 1:
        raise ValueError(
            "Every row is in the same group, and one group cannot show how groups differ. "
            "If the rows are independent, leave the groups out."
        )
    return numbers


def _are_hard_predictions(scores: NDArray[Any]) -> bool:
    # A glance at the first rows settles it for real scores, without a pass over them all.
    if not set(scores[:32].tolist()) <= {-1, 0, 1}:
        return False
    ones = int(np.count_nonzero(scores == 1))
    return 0 < ones < len(scores) and any(
        ones + np.count_nonzero(scores == no) == len(scores) for no in (0, -1)
    )
