"""Sampling weights, segments and means over queries."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score

import prlab
from tools.worlds import World, draw_labels

RNG = np.random.default_rng(0)
Y = np.tile([True, True, False, False, False, False], 30)
A = RNG.normal(1.5 * Y).round(1)
B = RNG.normal(A, 1.5)
WEIGHTS = RNG.uniform(0.2, 5, len(Y))
QUERY = np.arange(30).repeat(6)


def query_aps(scores):
    return np.array([average_precision_score(Y[q == QUERY], scores[q == QUERY]) for q in range(30)])


@pytest.mark.parametrize("method", ["adjusted", "percentile"])
def test_only_the_ratios_of_weights_count(method):
    def results(weights):
        one = prlab.ap_interval(Y, A, sample_weight=weights, method=method)
        two = prlab.compare_ap(Y, A, B, sample_weight=weights, method=method)
        return one.estimate, one.low, one.high, two.low, two.high, two.p_value

    assert results(WEIGHTS)[0] == pytest.approx(
        average_precision_score(Y, A, sample_weight=WEIGHTS)
    )
    assert results(1e-6 * WEIGHTS) == pytest.approx(results(WEIGHTS))
    assert results(np.full(len(Y), 1000)) == results(None)


def test_a_weighted_resample_brings_each_rows_weight_along():
    drawn = np.random.default_rng(5).integers(len(Y), size=(3, len(Y)))
    expected = [average_precision_score(Y[r], A[r], sample_weight=WEIGHTS[r]) for r in drawn]
    found = prlab.bootstrap_ap(Y, A, sample_weight=WEIGHTS, n_resamples=3, rng=5)
    assert found == pytest.approx(expected)


def test_the_interval_covers_when_negatives_were_thinned():
    rng, world, covered = np.random.default_rng(0), World("normal", 0.02, 0.5), []
    for _ in range(300):
        y = draw_labels(rng, 200, 0.5)
        scores = world.scores(rng.standard_normal(200), y)
        found = prlab.ap_interval(y, scores, sample_weight=np.where(y, 1, 49))
        covered.append(found.low <= world.true_ap <= found.high)
    assert np.mean(covered) >= 0.9


def test_each_group_gets_its_own_ap_and_interval():
    order = np.random.default_rng(1).permutation(len(Y))
    table = prlab.ap_by_group(Y[order], A[order], pd.Series(QUERY[order], name="query"))
    assert table.index.name == "query"
    assert table.columns.tolist() == ["positives", "prevalence", "ap", "low", "high"]
    assert table["ap"].tolist() == pytest.approx(query_aps(A))
    alone = prlab.ap_interval(Y[QUERY == 7], A[QUERY == 7])
    assert table.loc[7].tolist() == pytest.approx([2, 1 / 3, alone.estimate, alone.low, alone.high])


def test_a_query_without_positives_is_named_and_left_out():
    labels = Y & (QUERY != 3)
    with pytest.warns(prlab.PrlabWarning, match=r"1 of the 30 groups have no positives \(3\)"):
        table, found = prlab.ap_by_group(labels, A, QUERY), prlab.ap_interval(labels, A, by=QUERY)
    assert found.estimate == pytest.approx(np.delete(query_aps(A), 3).mean())
    assert table["ap"].mean() == pytest.approx(found.estimate)


def test_queries_are_the_independent_cases():
    differences = query_aps(A) - query_aps(B)
    found = prlab.compare_ap(Y, A, B, by=QUERY)
    classic = stats.ttest_1samp(differences, 0).confidence_interval()
    assert found.difference == pytest.approx(differences.mean())
    assert classic.low - 0.06 < found.low < classic.low < classic.high < found.high

    options = {"by": QUERY, "n_resamples": 20_000}
    flipped = stats.permutation_test(
        (differences,), np.mean, permutation_type="samples", random_state=0
    )
    p_value = prlab.compare_ap(Y, A, B, method="permutation", **options).p_value
    assert p_value == pytest.approx(flipped.pvalue, abs=0.01)
    resampled = stats.bootstrap(
        (query_aps(A),), np.mean, method="percentile", random_state=0
    ).confidence_interval
    interval = prlab.ap_interval(Y, A, method="percentile", **options)
    assert (interval.low, interval.high) == pytest.approx(tuple(resampled), abs=0.01)


def test_one_query_or_queries_in_groups_are_refused():
    with pytest.raises(ValueError, match="Only one group"):
        prlab.compare_ap(Y, A, B, by=QUERY * 0, method="percentile")
    with pytest.raises(ValueError, match="not both"):
        prlab.ap_interval(Y, A, by=QUERY, groups=QUERY // 2)


@pytest.mark.filterwarnings("ignore::prlab.PrlabWarning")
@pytest.mark.parametrize("extra", [None, "sample_weight", "groups"])
@pytest.mark.parametrize(("rows", "queries"), [(600, 70), (6000, 3)])
def test_uneven_tied_queries_get_what_each_would_alone(rows, queries, extra):
    rng = np.random.default_rng(rows)
    query = 3 * np.minimum(rng.geometric(2 / queries, rows), queries)
    labels = rng.random(rows) < 0.3
    scores = np.where(rng.random(rows) < 0.02, np.inf, rng.normal(labels).round(1))
    given = {extra: 1 + np.arange(rows) % 97} if extra else {}
    table = prlab.ap_by_group(labels, scores, query, **given)
    assert table.index.tolist() == sorted(set(query))
    for name, row in table.iterrows():
        own = query == name
        if own.sum() > 1:
            options = {key: column[own] for key, column in given.items()}
            alone = prlab.ap_interval(labels[own], scores[own], **options)
            expected = [labels[own].sum(), alone.estimate, alone.low, alone.high]
            assert row.drop("prevalence").tolist() == pytest.approx(expected, nan_ok=True)
    if extra != "groups":
        mean = prlab.ap_interval(labels, scores, by=query, **given)
        assert mean.estimate == pytest.approx(table["ap"].mean())


def test_an_unseen_negative_of_enormous_weight_takes_the_lower_end_to_zero():
    interval = prlab.ap_interval([1, 1, 0, 0], [4, 3, 2, 1], sample_weight=[1, 1, 1e18, 1e18])
    assert (interval.low, interval.high) == (0, 1)
