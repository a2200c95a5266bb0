"""AP by query, and MAP with its interval, beside a pandas groupby and pytrec_eval.

pytrec_eval gets its dictionaries ready-made, and neither peer works out an interval.
"""

from functools import partial

import numpy as np
import pandas as pd
import pytrec_eval
from sklearn.metrics import average_precision_score

import prlab
from benchmarks.speed_ranking import Row
from benchmarks.timing import best_seconds, duration, print_table

SHAPES = [(100, 20), (10_000, 20), (10_000, 100)]  # queries, and their mean number of results


def search_results(queries: int, results: int) -> pd.DataFrame:
    """Queries of uneven length, named by text. Each has a relevant result, and no tied scores."""
    rng = np.random.default_rng(queries + results)
    query = np.arange(queries).repeat(rng.integers(2, 2 * results - 1, queries))
    relevant = (rng.random(len(query)) < 0.1) | (np.diff(query, prepend=-1) > 0)
    # pytrec_eval keeps scores as 32-bit floats, which hold these whole numbers exactly.
    score = rng.normal(1.5 * relevant).argsort().argsort().astype(float)
    return pd.DataFrame({"query": [f"q{n}" for n in query], "relevant": relevant, "score": score})


def with_groupby(table: pd.DataFrame) -> pd.Series:
    return table.groupby("query")[["relevant", "score"]].apply(
        lambda rows: average_precision_score(rows["relevant"], rows["score"])
    )


def with_pytrec_eval(judgements: dict, run: dict) -> dict:
    return pytrec_eval.RelevanceEvaluator(judgements, {"map"}).evaluate(run)


def race(queries: int, results: int) -> list[Row]:
    table = search_results(queries, results)
    judgements, run = {}, {}
    for document, query, is_relevant, score in table.itertuples():
        run.setdefault(query, {})[str(document)] = score
        if is_relevant:
            judgements.setdefault(query, {})[str(document)] = 1

    columns = table["relevant"], table["score"]
    by_group = partial(prlab.ap_by_group, *columns, table["query"])
    mean = partial(prlab.ap_interval, *columns, by=table["query"])
    peers = {
        "pandas and scikit-learn": partial(with_groupby, table),
        "pytrec_eval": partial(with_pytrec_eval, judgements, run),
    }
    aps, theirs = by_group()["ap"], with_pytrec_eval(judgements, run)
    np.testing.assert_allclose(aps, with_groupby(table))
    np.testing.assert_allclose(aps, [theirs[query]["map"] for query in aps.index])
    np.testing.assert_allclose(mean().estimate, aps.mean())

    ours = {"`ap_by_group`": by_group, "`ap_interval(by=)`": mean}
    seconds = best_seconds(ours | peers, rounds=2)
    return [
        {
            "Call": call,
            "Queries": f"{queries:,}",
            "Results each": results,
            "prlab": duration(seconds[call]),
            **{name: f"{seconds[name] / seconds[call]:,.1f}×" for name in peers},
        }
        for call in ours
    ]


if __name__ == "__main__":
    rows = (row for shape in SHAPES for row in race(*shape))
    print_table("AP by query: times faster than each peer", rows)
