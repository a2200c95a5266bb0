"""From labels and scores to a report that can be defended."""

import copy
import math
import warnings
from collections.abc import Callable, Iterable, Mapping
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prlab.files.progress_bar import progress_bar
from prlab.metrics.chance import chance_level
from prlab.metrics.columns import named_columns
from prlab.metrics.comparison import Contender, adjusted_comparison, mean_comparison
from prlab.metrics.formatting import listed, quoted
from prlab.metrics.goals import Costs, check_goal
from prlab.metrics.inputs import Cases, Seed, check_draws, check_rivals, with_relative_weights
from prlab.metrics.results import Comparison
from prlab.metrics.warning import PrlabWarning
from prlab.report.decision import decide
from prlab.report.holdout import held_out_threshold, hold_out, unchosen_threshold
from prlab.report.report import Report
from prlab.report.scoring import aps_of, can_be_shuffled, score_of
from prlab.report.summary import CONFIDENCE, Pair, Summary, are_few

MAX_SCORES = 12  # every pair is compared, and twelve scores make 66 pairs


def evaluate(
    y_true: ArrayLike,
    scores: Any,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    by: ArrayLike | None = None,
    beta: float | None = None,
    min_precision: float | None = None,
    min_recall: float | None = None,
    costs: Costs | None = None,
    top: float | None = None,
    threshold: float | Mapping[str, float] | None = None,
    rng: Seed = 0,
) -> Report:
    """Judge one score or several: which to use, at what threshold, and how sure that is.

    A threshold is chosen on half of the rows and measured on the other half. A floor is promised
    only if it should hold on new cases.

    Parameters
    ----------
    y_true, pos_label
        As in :func:`pr_curve`.
    scores : array-like, dict or table
        One column of scores, or up to 12 by name.
    sample_weight, groups
        As in :func:`ap_interval`. A group is never split between the halves.
    by : array-like, optional
        Each row's segment or query. Adds the AP of each, and their mean.
    beta, min_precision, min_recall, costs, top : optional
        The goal, as in :func:`choose_threshold`.
    threshold : float or dict, optional
        A threshold already in use, or one for each score by name. It is measured, not chosen.
    rng : int or Generator, default 0
        The seed of the deal into halves.

    Returns
    -------
    Report
        With the ``decision``, the ``scores``, their ``comparisons``, and ``findings`` on what the
        data does not support. Show it in a notebook, ``print`` it, ``save("report.html")`` or take
        it ``to_dict()``.

    Examples
    --------
    >>> import prlab
    >>> table = prlab.load_prefectures(2023)
    >>> report = prlab.evaluate(table["population"] > 5e6, table["mean_temperature"])
    >>> round(report.scores["mean_temperature"].ap, 3), round(report.chance_ap, 3)
    (0.33, 0.252)
    >>> report.decision.text
    'No score can be recommended: none is shown to beat chance.'
    """
    _, generator = check_draws(1, rng)
    goal = check_goal(
        beta=beta, min_precision=min_precision, min_recall=min_recall, costs=costs, top=top
    )
    rivals = _check_scores(y_true, scores, pos_label, sample_weight, groups, by)
    in_use = _check_thresholds(threshold, list(rivals))
    facts = _facts(next(iter(rivals.values())))
    has_enough = not are_few(facts["positives"], facts["groups_with_positives"])

    results, curves, held_out = {}, {}, {}
    sides = {name: Contender(cases) for name, cases in rivals.items()}
    steps = len(rivals) + math.comb(len(rivals), 2)
    with progress_bar("Measuring", steps, facts["rows"]) as progress:
        for name, cases in rivals.items():
            # Each score starts from the same draws, whichever scores came before it.
            draws, rule = copy.deepcopy(generator), None
            if in_use or goal.name == "top":
                rule = unchosen_threshold(cases, goal, in_use.get(name))
            elif has_enough:
                held_out[name] = hold_out(cases, draws)
                rule = held_out_threshold(cases, held_out[name], goal)
            results[name], curves[name] = score_of(
                cases, rule, held_out.get(name), facts["chance_ap"], copy.deepcopy(generator)
            )
            progress.update()

        def compare(a: str, b: str) -> Comparison:
            progress.update()
            return adjusted_comparison(sides[a], sides[b], CONFIDENCE)

        comparisons = _compare_pairs(rivals, compare)
    generator.random()  # so that a caller's own generator gives another deal next time

    aps = {name: aps_of(score.segments) for name, score in results.items() if score.segments}
    mean_ap_comparisons = _compare_pairs(
        aps, lambda a, b: mean_comparison(sides[a], sides[b], aps[a] - aps[b], CONFIDENCE)
    )
    sides.clear()  # each holds an array as long as the data, and the decision needs the room
    summary = Summary(
        **facts,
        scores=results,
        comparisons=comparisons,
        mean_ap_comparisons=mean_ap_comparisons,
        goal={goal.name: goal.value},
        thresholds_given=bool(in_use),
        source=_source(y_true, pos_label),
        held_out_by_score={name: _as_given(half, sample_weight) for name, half in held_out.items()},
        curves=curves,
    )
    return Report(**vars(summary), decision=decide(summary, rivals))


def _check_scores(y_true: ArrayLike, scores: Any, *others: Any) -> dict[str, Cases]:
    columns = named_columns(scores)
    if columns is None:
        name = getattr(scores, "name", None)
        columns = {"score" if name in (None, "") else name: scores}
    if not 1 <= len(columns) <= MAX_SCORES:
        raise ValueError(f"Give from 1 to {MAX_SCORES} scores, not {len(columns)}.")
    in_messages = {f"scores[{quoted(str(name))}]": column for name, column in columns.items()}
    if len(in_messages) < len(columns):
        raise ValueError("Two scores have the same name. Give each its own.")
    # What the metrics would warn about, the report says once, among its findings.
    with warnings.catch_warnings(action="ignore", category=PrlabWarning):
        rivals = check_rivals(y_true, in_messages, *others)
    is_positive = rivals[0].is_positive
    if is_positive.all() or not is_positive.any():
        absent = "negatives" if is_positive.all() else "positives"
        raise ValueError(f"There are no {absent}. Judging a score takes rows of both classes.")
    weights = with_relative_weights(rivals[0]).weights
    pairs = zip(columns, rivals, strict=True)
    return {str(name): cases._replace(weights=weights) for name, cases in pairs}


def _check_thresholds(threshold: Any, names: list[str]) -> dict[str, float]:
    if threshold is None:
        return {}
    given = threshold if isinstance(threshold, Mapping) else dict.fromkeys(names, threshold)
    given = {str(name): value for name, value in given.items()}
    if set(given) != set(names):
        raise ValueError(f"Give one threshold, or one for each of {listed(names, MAX_SCORES)}.")
    for value in given.values():
        if not isinstance(value, Real) or math.isnan(value):
            raise ValueError(f"A threshold must be a number, not {value!r}.")
    return {name: np.asarray(value).item() for name, value in given.items()}


def _facts(cases: Cases) -> dict[str, Any]:
    """What the report says of the rows themselves."""
    is_positive, groups = cases.is_positive, cases.groups
    rows, positives = len(is_positive), int(np.count_nonzero(is_positive))
    prevalence = float(np.average(is_positive, weights=cases.weights))
    return {
        "rows": rows,
        "positives": positives,
        "prevalence": prevalence,
        "weighted": cases.weights is not None,
        "groups": None if groups is None else _distinct(groups),
        "groups_with_positives": None if groups is None else _distinct(groups[is_positive]),
        # A random ranking gains a little over π, by an amount that the number of rows sets.
        "chance_ap": chance_level(rows, positives) + (prevalence - positives / rows),
        "chance_test": "permutation" if can_be_shuffled(cases) else "interval",
    }


def _distinct(numbers: NDArray[np.intp]) -> int:
    return int(np.count_nonzero(np.bincount(numbers)))


def _compare_pairs(names: Iterable[str], compare: Callable[[str, str], Comparison]) -> list[Pair]:
    compared = {(a, b): compare(a, b) for a, b in combinations(names, 2)}
    adjusted = holm([each.p_value for each in compared.values()])
    return [
        Pair(a, b, each.difference, each.low, each.high, each.p_value, p_value, each.method)
        for ((a, b), each), p_value in zip(compared.items(), adjusted, strict=True)
    ]


def holm(p_values: list[float]) -> list[float]:
    """Holm's adjustment, which holds the chance of any false claim among them to the level."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    scaled = np.array(p_values)[order] * np.arange(len(order), 0, -1)
    adjusted[order] = np.minimum(np.maximum.accumulate(scaled), 1)
    return adjusted.tolist()


def _as_given(marks: NDArray[np.bool_], sample_weight: ArrayLike | None) -> NDArray[np.bool_]:
    """Marks on the checked rows, spread over the caller's, of which some may have had weight 0."""
    if sample_weight is None:
        return marks
    spread = np.ravel(sample_weight) > 0
    spread[spread] = marks
    return spread


def _source(y_true: Any, pos_label: object) -> dict[str, Any]:
    """Where the labels came from, if ``read_predictions`` read them and they are still the same."""
    if pos_label is not None:
        return {"pos_label": str(pos_label)}
    source = dict(getattr(y_true, "attrs", {}).get("prlab", {}))
    counts = source.pop("counts", None)
    return source if counts and counts == [len(y_true), np.count_nonzero(y_true)] else {}
