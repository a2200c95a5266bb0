"""The bootstrap and the permutation test, against every possible draw and against plain loops."""

import tracemalloc
from itertools import combinations, product

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score

import prlab
from tests.metrics.rankings import LABELS, SCORES


def assert_same_distribution(drawn, equally_likely):
    values, times = np.unique(np.round(equally_likely, 9), return_counts=True)
    seen = [np.count_nonzero(drawn.round(9) == value) for value in values]
    assert sum(seen) == len(drawn)
    assert stats.chisquare(seen, times / times.sum() * len(drawn)).pvalue > 0.001


@pytest.mark.parametrize(
    ("labels", "scores", "groups"),
    [
        ([0, 1, 0, 1], [5, 4, 3, 2], None),
        ([1, 0, 1, 0], [5, 3, 3, 2], None),
        ([1, 0, 0, 1, 0, 1, 0], [9, 8, 7, 7, 5, 4, 2], [0, 0, 1, 2, 2, 2, 1]),
    ],
)
def test_the_bootstrap_matches_every_possible_resample(labels, scores, groups):
    units = np.array(groups or range(len(labels)))
    size = units.max() + 1
    weights = [
        np.bincount(draw, minlength=size)[units] for draw in product(range(size), repeat=size)
    ]
    exact = [
        average_precision_score(labels, scores, sample_weight=w) for w in weights if w @ labels
    ]
    drawn = prlab.bootstrap_ap(labels, scores, groups=groups, n_resamples=20_000)
    assert_same_distribution(drawn, exact)


@pytest.mark.parametrize("decimals", [0, 6])
def test_with_rare_positives_the_bootstrap_matches_a_loop(decimals):
    rng = np.random.default_rng(0)
    labels = np.arange(400) < 6
    scores = rng.normal(2 * labels).round(decimals)
    draws = [rows for rows in rng.integers(400, size=(3000, 400)) if labels[rows].any()]
    looped = [prlab.average_precision(labels[rows], scores[rows]) for rows in draws]
    drawn = prlab.bootstrap_ap(labels, scores, n_resamples=10_000)
    assert stats.ks_2samp(drawn.round(9), np.round(looped, 9)).pvalue > 0.001


def test_a_resample_without_positives_is_drawn_again():
    assert prlab.bootstrap_ap([1, 0, 0, 0], [5, 4, 3, 2]).tolist() == [1] * 2000


@pytest.mark.parametrize(
    "draw",
    [
        prlab.bootstrap_ap,
        lambda *rows, **options: prlab.permutation_test_ap(*rows, **options).null_distribution,
    ],
)
class TestRandomDraws:
    def test_repeat_by_default_in_any_row_order(self, draw):
        first = draw(LABELS, SCORES, n_resamples=50).tolist()
        assert first == draw(LABELS[::-1], SCORES[::-1], n_resamples=50).tolist()
        assert first == draw(LABELS, SCORES, n_resamples=50, rng=np.random.default_rng(0)).tolist()
        assert first != draw(LABELS, SCORES, n_resamples=50, rng=1).tolist()

    def test_need_no_more_memory_for_more_resamples(self, draw):
        def peak(n_resamples):
            tracemalloc.start()
            draw(np.arange(2000) % 2, np.arange(2000), n_resamples=n_resamples)
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            return most

        assert peak(1000) < 1.2 * peak(100)

    def test_are_nan_without_positives(self, draw):
        with pytest.warns(prlab.PrlabWarning, match="no positives"):
            assert np.isnan(draw([0] * 6, SCORES)).all()


def every_shuffle(scores, positives):
    rows = range(len(scores))
    chosen = combinations(rows, positives)
    return np.array([average_precision_score(np.isin(rows, each), scores) for each in chosen])


@pytest.mark.parametrize("scores", [SCORES, [5, 5, 4, 3, 3, 3], [2] * 5 + [3]])
def test_the_permutation_test_matches_every_possible_shuffle(scores):
    exact, found = every_shuffle(scores, 3), prlab.permutation_test_ap(LABELS, scores)
    assert_same_distribution(found.null_distribution, exact)
    as_good = exact >= average_precision_score(LABELS, scores) - 1e-9
    assert found.p_value == pytest.approx(as_good.mean(), abs=0.015)


def test_the_p_value_runs_from_one_draw_to_all():
    labels = np.arange(100) >= 70
    assert prlab.permutation_test_ap(labels, np.arange(100), n_resamples=99).p_value == 0.01
    assert prlab.permutation_test_ap(labels, np.full(100, 0.5), n_resamples=99).p_value == 1


@pytest.mark.parametrize(("rows", "positives"), [(2, 1), (6, 1), (7, 3), (3, 3)])
def test_chance_is_the_mean_over_all_rankings(rows, positives):
    exact = every_shuffle(np.arange(rows), positives).mean()
    assert prlab.chance_ap(np.arange(rows) < positives) == pytest.approx(exact)


def test_chance_needs_a_positive():
    assert prlab.chance_ap(["ill"], pos_label="ill") == 1
    with pytest.warns(prlab.PrlabWarning, match="no positives"):
        assert np.isnan(prlab.chance_ap([0, 0]))


def test_small_data_keeps_its_seeded_draws():
    drawn = prlab.bootstrap_ap(LABELS, SCORES, n_resamples=3)
    assert drawn.round(4).tolist() == [0.7333, 0.9167, 0.8333]


def test_large_data_gives_the_same_draws_on_any_number_of_cores(monkeypatch):
    rng = np.random.default_rng(0)
    labels = rng.random(50_000) < 0.01
    scores = rng.normal(1.5 * labels)

    def on(cores):
        monkeypatch.setattr("os.cpu_count", lambda: cores)
        return prlab.bootstrap_ap(labels, scores, n_resamples=150).tolist()

    drawn = on(3)
    monkeypatch.setattr("threading.Thread.start", None)  # one core must need no thread
    assert on(1) == drawn
    assert len(set(drawn)) == 150
    formula = prlab.ap_interval(labels, scores)
    assert np.mean(drawn) == pytest.approx(formula.estimate, abs=np.std(drawn) / 2)
    assert np.std(drawn) == pytest.approx((formula.high - formula.low) / 3.92, rel=0.2)
