"""Resampling AP. A resample only changes how often each row counts, so none is sorted again."""

import os
from collections.abc import Callable
from concurrent import futures
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from prlab.metrics.inputs import Cases, Seed, check_cases, check_draws, with_relative_weights
from prlab.metrics.sweep import Counts, increments, is_undefined, share_ranked_above, sweep

Floats = NDArray[np.float64]

# Resamples are made a block at a time: about this many numbers, few enough to stay in the cache.
_BLOCK = 2**14
# From this many rows on, drawing by gaps is done in parts, which several cores can share.
_MANY_ROWS, _PARTS, _MOST_THREADS = 50_000, 32, 8


def bootstrap_ap(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    n_resamples: int = 2000,
    groups: ArrayLike | None = None,
    rng: Seed = 0,
) -> Floats:
    """The AP of each of many resamples of the rows, drawn with replacement.

    A resample without positives has no AP, and is drawn again.

    Parameters
    ----------
    y_true, y_score, pos_label
        As in :func:`pr_curve`.
    sample_weight : array-like, optional
        Sampling weights. Every row is as likely to be drawn, and brings its weight along.
    n_resamples : int, default 2000
        At most ten million.
    groups : array-like, optional
        Marks rows that belong together. Whole groups are then drawn.
    rng : int or Generator, default 0
        The seed of the random draws.

    Returns
    -------
    ndarray
        One AP for each resample.

    Examples
    --------
    >>> import prlab
    >>> resampled = prlab.bootstrap_ap([1, 0, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.4, 0.3, 0.1])
    >>> len(resampled), round(float(resampled.mean()), 1)
    (2000, 0.8)
    """
    cases = check_cases(
        y_true, y_score, pos_label=pos_label, sample_weight=sample_weight, groups=groups
    )
    cases = with_relative_weights(cases)
    n_resamples, generator = check_draws(n_resamples, rng)
    counts = sweep(cases, recall_steps_only=True)
    if is_undefined(counts, "average precision"):
        return np.full(n_resamples, np.nan)
    return resample(cases, counts, n_resamples, generator)


def percentiles(resampled: Floats, confidence: float) -> tuple[float, float]:
    """The ends of the middle ``confidence`` share of the resampled values."""
    low, high = np.quantile(resampled, [(1 - confidence) / 2, (1 + confidence) / 2])
    return float(low), float(high)


def share_reaching(drawn: Floats, observed: float) -> float:
    """A p-value. What was observed counts as one of the draws, so it is never 0."""
    # An equal AP, summed in another order, may differ in its last digits.
    return (int(np.count_nonzero(drawn >= observed - 1e-13)) + 1) / (len(drawn) + 1)


def in_blocks(draw: Callable[[int], NDArray[Any]], total: int, width: int) -> Floats:
    """Call ``draw(size)`` until it has given ``total`` values that are not NaN."""
    values, filled = np.empty(total), 0
    while filled < total:
        with np.errstate(invalid="ignore"):
            block = draw(min(_BLOCK // width + 1, total - filled))
        block = block[~np.isnan(block)]
        values[filled : filled + len(block)] = block
        filled += len(block)
    return values


def _in_parts(
    draw: Callable[[Generator, int], Floats], total: int, width: int, rng: Generator
) -> Floats:
    """``in_blocks`` on several cores. Each part has its own seed, so their number cannot matter."""

    def part(seed: int, size: int) -> Floats:
        return in_blocks(partial(draw, np.random.default_rng(seed)), size, width)

    seeds = rng.integers(2**63, size=_PARTS).tolist()
    sizes = np.diff(np.linspace(0, total, _PARTS + 1, dtype=int)).tolist()
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    if threads == 1:  # as in a browser, which cannot start a thread
        return np.concatenate(list(map(part, seeds, sizes)))
    with futures.ThreadPoolExecutor(threads) as pool:
        return np.concatenate(list(pool.map(part, seeds, sizes)))


def resample(cases: Cases, counts: Counts, total: int, rng: Generator) -> Floats:
    """The APs of ``total`` resamples of the rows, or of the groups."""
    rows = len(cases.scores)
    if not cases.are_plain:
        units, size = _units(cases)
        areas = _areas_by_unit(cases, units)
        return in_blocks(lambda block: areas(_times_drawn(size, block, rng)), total, rows)

    # Line the rows up: the positives from the top score down, then the negatives likewise. All that
    # AP needs to know of a resample is how many draws fall before each threshold's place in line.
    steps = len(counts.tp)
    places = np.concatenate([counts.tp, counts.positives + counts.fp])
    gaps, last_rows = np.diff(places, prepend=0, append=rows) / rows, places - 1

    def areas_of(before: NDArray[Any]) -> Floats:
        tp, flagged = before[:, :steps], before[:, steps:]
        flagged -= tp[:, -1:]
        flagged += tp
        return _areas(tp, flagged)

    def by_row(block: int) -> Floats:
        return areas_of(_running_totals(_times_drawn(rows, block, rng)).take(last_rows, axis=1))

    def by_gap(rng: Generator, block: int) -> Floats:
        return areas_of(rng.multinomial(rows, gaps, block)[:, :-1].cumsum(axis=1))

    # Drawing one count for a whole gap between places costs as much as drawing a dozen rows.
    if rows <= 12 * len(places):
        return in_blocks(by_row, total, rows)  # threads would lose their gain in fetching memory
    if rows < _MANY_ROWS:
        return in_blocks(partial(by_gap, rng), total, len(places))
    return _in_parts(by_gap, total, len(places), rng)


def resample_difference(a: Cases, b: Cases, total: int, rng: Generator) -> Floats:
    """The first score's AP minus the second's, both on the same resample, ``total`` times."""
    units, size = _units(a)
    first, second = _areas_by_unit(a, units), _areas_by_unit(b, units)

    def draw(block: int) -> Floats:
        times = _times_drawn(size, block, rng)
        return first(times) - second(times)

    return in_blocks(draw, total, len(units))


def swap_ranks(a: Cases, b: Cases, total: int, rng: Generator) -> Floats:
    """The difference in AP, after the scores trade their ranks of a random half of the units."""
    units, size = _units(a)
    # Both ranks of every row stand in one list, and a draw picks one of the two for each score.
    ranks = np.concatenate([-share_ranked_above(cases, slice(None)) for cases in (a, b)])
    both = a.take(np.tile(np.arange(len(units)), 2))._replace(scores=ranks)
    areas = _areas_by_unit(both, np.concatenate([units, units + size]))

    def draw(block: int) -> Floats:
        kept = rng.integers(2, size=(block, size))
        picked = np.hstack([kept, 1 - kept])
        return areas(picked) - areas(1 - picked)

    return in_blocks(draw, total, len(ranks))


def resample_mean(values: Floats, total: int, rng: Generator) -> Floats:
    """The means of ``total`` resamples of the values."""
    size = len(values)
    return in_blocks(lambda block: _times_drawn(size, block, rng) @ values / size, total, size)


def flip_signs(values: Floats, total: int, rng: Generator) -> Floats:
    """The mean of the values under random signs, ``total`` times."""
    size = len(values)
    return in_blocks(lambda block: rng.choice([-1, 1], (block, size)) @ values / size, total, size)


def _units(cases: Cases) -> tuple[NDArray[np.intp], int]:
    """What is drawn as one, a group or a row: each row's number for it, and how many there are."""
    if cases.groups is None:
        return np.arange(len(cases.scores)), len(cases.scores)
    # Rows of weight 0 are gone, and may have taken whole groups with them.
    present, units = np.unique(cases.groups, return_inverse=True)
    return units, len(present)


def _times_drawn(size: int, block: int, rng: Generator) -> NDArray[np.int32]:
    """How often each of ``size`` things comes up in as many draws; one resample a line."""
    drawn = rng.integers(size, size=(block, size))
    drawn += size * np.arange(block)[:, None]
    times = np.zeros(drawn.size, dtype=np.int32)  # np.bincount would fetch twice the memory
    np.add.at(times, drawn.ravel(), np.int32(1))
    return times.reshape(block, size)


def _running_totals(lines: NDArray[Any]) -> NDArray[Any]:
    """The totals along each line, written over it: fetching new memory costs more than adding."""
    return lines.cumsum(axis=1, dtype=lines.dtype, out=lines)


def _areas_by_unit(cases: Cases, units: NDArray[np.intp]) -> Callable[[NDArray[Any]], Floats]:
    """A function from the times that each unit counts to AP."""
    steps = sweep(cases._replace(weights=None), recall_steps_only=True)
    last_flagged, last_found = steps.tp + steps.fp - 1, steps.tp - 1
    ranked = cases.scores.argsort()[::-1][: last_flagged[-1] + 1]
    ranked_positives = ranked.compress(cases.is_positive[ranked])

    def running_total(rows: NDArray[np.intp], ends: NDArray[np.intp]) -> Callable[..., Any]:
        units_in_order = units[rows]
        weights = None if cases.weights is None else cases.weights[rows]

        def totals(times: NDArray[Any]) -> NDArray[Any]:
            counted = times.take(units_in_order, axis=1)
            counted = counted if weights is None else counted * weights
            return _running_totals(counted).take(ends, axis=1)

        return totals

    tp, flagged = running_total(ranked_positives, last_found), running_total(ranked, last_flagged)
    return lambda times: _areas(tp(times), flagged(times))


def _areas(tp: NDArray[Any], flagged: NDArray[Any]) -> Floats:
    """The AP of each line of running counts."""
    # In a resample, the top thresholds may flag nothing; they add no recall either.
    areas = tp / np.maximum(flagged, 1e-300)
    areas *= increments(tp.T).T
    return areas.sum(axis=1) / tp[:, -1]
