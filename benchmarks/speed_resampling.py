"""The bootstrap, comparisons and the permutation test, beside scikit-learn loops and rapidstats.

Times are per resample. The peers make fewer resamples than prlab, or this would take an hour.
"""

from functools import partial

import numpy as np
import rapidstats
from sklearn.metrics import average_precision_score

import prlab
from benchmarks.speed_ranking import sample
from benchmarks.timing import best_seconds, duration, peak_bytes, print_table

SHAPES = [(47, 0.2), (10**5, 0.01), (10**5, 0.5)]
OUR_RESAMPLES, PEER_RESAMPLES = 2000, 40


def bootstrap_loop(labels, *scores):
    rng, values = np.random.default_rng(0), []
    while len(values) < PEER_RESAMPLES:
        rows = rng.integers(len(labels), size=len(labels))
        if labels[rows].any():
            values.append([average_precision_score(labels[rows], each[rows]) for each in scores])
    return np.array(values)


def shuffle_loop(labels, scores):
    rng = np.random.default_rng(0)
    return [average_precision_score(rng.permutation(labels), scores) for _ in range(PEER_RESAMPLES)]


def assert_alike(ours, theirs):
    """The draws differ, so the means can agree only to within their sampling error."""
    error = np.std(ours) / np.sqrt(PEER_RESAMPLES)
    np.testing.assert_allclose(np.mean(ours), np.mean(theirs), atol=4 * error, rtol=0)


def race(call, labels, ours, peers):
    seconds = best_seconds({"prlab": ours, **peers}, rounds=2)
    ours_each = seconds.pop("prlab") / OUR_RESAMPLES
    ratios = {name: f"{time / PEER_RESAMPLES / ours_each:,.0f}×" for name, time in seconds.items()}
    return {
        "Call": call,
        "Rows": f"{len(labels):,}",
        "π": f"{labels.mean():.2f}",
        "prlab, 2,000 resamples": duration(ours_each * OUR_RESAMPLES),
        "scikit-learn loop": ratios["loop"],
        "rapidstats": ratios.get("rapidstats", ""),
    }


def resampling_rows(rows, prevalence):
    labels, a = sample(rows, prevalence)
    b = np.random.default_rng(0).normal(a)

    ours, loop = partial(prlab.bootstrap_ap, labels, a), partial(bootstrap_loop, labels, a)
    assert_alike(ours(), loop())
    rapid = rapidstats.Bootstrap(iterations=PEER_RESAMPLES, method="percentile", seed=0)
    peers = {"loop": loop, "rapidstats": partial(rapid.average_precision, labels == 1, a)}
    yield race("`bootstrap_ap`", labels, ours, peers)

    loop = partial(bootstrap_loop, labels, a, b)
    middle = np.median(loop() @ [1, -1])
    for method in ("adjusted", "percentile"):
        ours = partial(prlab.compare_ap, labels, a, b, method=method)
        found = ours()
        assert found.low < middle < found.high
        yield race(f"`compare_ap`, {method}", labels, ours, {"loop": loop})

    ours = partial(prlab.permutation_test_ap, labels, a, n_resamples=OUR_RESAMPLES)
    loop = partial(shuffle_loop, labels, a)
    assert_alike(ours().null_distribution, loop())
    yield race("`permutation_test_ap`", labels, ours, {"loop": loop})


def scale_rows(rows, prevalence):
    labels, a = sample(rows, prevalence)
    b, groups = np.random.default_rng(0).normal(a), np.arange(rows) // 10
    calls = {
        "`ap_interval`": partial(prlab.ap_interval, labels, a),
        "`ap_interval`, groups": partial(prlab.ap_interval, labels, a, groups=groups),
        "`compare_ap`": partial(prlab.compare_ap, labels, a, b),
    }
    seconds = best_seconds({**calls, "peer": partial(average_precision_score, labels, a)}, rounds=2)
    for name, call in calls.items():
        yield {
            "Call": name,
            "Rows": f"{rows:,}",
            "π": prevalence,
            "Time": duration(seconds[name]),
            "Time ÷ one scikit-learn AP": f"{seconds[name] / seconds['peer']:.2f}",
            "Peak memory": f"{peak_bytes(call) / 1e6:,.0f} MB",
        }


if __name__ == "__main__":
    print_table(
        "Resampling: times faster than each peer",
        (row for shape in SHAPES for row in resampling_rows(*shape)),
    )
    large = [(10**6, 0.01), (10**6, 0.5), (10**7, 0.5)]
    print_table(
        "Default intervals at scale", (row for shape in large for row in scale_rows(*shape))
    )
