"""``prlab report`` on large files: time beside a plain script, peak memory and size of the page.

    python -m benchmarks.report_scale [--ten-million]

Both are timed as whole processes, start-up included. Peak memory needs Linux or macOS.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import best_seconds, duration, print_table

PLAIN_SCRIPT = """
import json, sys
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score
rows = pd.read_csv(sys.argv[1], **json.loads(sys.argv[2]))
print(json.dumps({
    name: [metric(rows["label"], rows[name]) for metric in (average_precision_score, roc_auc_score)]
    for name in sys.argv[3:]
}))
"""
# The peak of this small process's only child is the report's own.
PEAK_BYTES = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit)
"""


def write_file(path: Path, rows: int, prevalence: float, **form: str) -> None:
    rng = np.random.default_rng(0)
    labels = (rng.random(rows) < prevalence).astype(int)
    table = pd.DataFrame({"customer": rng.integers(rows // 10, size=rows), "label": labels})
    for name, gap in (("model", 2.0), ("rival", 1.9)):
        table[name] = 1 / (1 + np.exp(2 - rng.normal(gap * labels)))
    table.to_csv(path, index=False, **form)


def report_command(path: Path, scores: list[str], options: list[str]) -> list[str]:
    chosen = [word for name in scores for word in ("--score", name)]
    command = [sys.executable, "-m", "prlab", "report", str(path), "--label", "label"]
    return [*command, *chosen, *options]


def output(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def race(path: Path, scores: list[str], options: list[str], form: dict[str, str]) -> dict[str, str]:
    ours = report_command(path, scores, options)
    plain = [sys.executable, "-c", PLAIN_SCRIPT, str(path), json.dumps(form), *scores]
    reported = json.loads(output([*ours, "--json"]))["scores"]
    for name, expected in json.loads(output(plain)).items():
        np.testing.assert_allclose([reported[name]["ap"], reported[name]["roc_auc"]], expected)
    best = best_seconds({"ours": lambda: output(ours), "plain": lambda: output(plain)})
    return {
        "prlab report": duration(best["ours"]),
        "Plain script": duration(best["plain"]),
        "Ratio": f"{best['ours'] / best['plain']:.2f}",
    }


def million_rows(folder: Path) -> Iterator[dict[str, object]]:
    path = folder / "million.csv"
    for prevalence in (0.0001, 0.01, 0.5):
        write_file(path, 10**6, prevalence)
        yield {"Work": "Default", "π": prevalence, **race(path, ["model"], [], {})}
    for work, scores, options in [
        ("With --html", ["model"], ["--html", str(folder / "report.html")]),
        ("Two scores", ["model", "rival"], []),
        ("With --group", ["model"], ["--group", "customer"]),
        ("With --by", ["model"], ["--by", "customer"]),
    ]:
        yield {"Work": work, "π": prevalence, **race(path, scores, options, {})}
    form = {"sep": ";", "decimal": ","}
    write_file(path, 10**6, prevalence, **form)
    yield {"Work": "Decimal commas", "π": prevalence, **race(path, ["model"], [], form)}


def ten_million_rows(folder: Path) -> Iterator[dict[str, object]]:
    path, page = folder / "ten_million.csv", folder / "report.html"
    for prevalence in (0.01, 0.5):
        write_file(path, 10**7, prevalence)
        for work, scores, options in [
            ("Default", ["model"], []),
            ("Two scores, --group", ["model", "rival"], ["--group", "customer"]),
        ]:
            command = report_command(path, scores, [*options, "--html", str(page)])
            start = time.perf_counter()
            peak = int(output([sys.executable, "-c", PEAK_BYTES, *command]))
            yield {
                "Work": work,
                "π": prevalence,
                "Time": duration(time.perf_counter() - start),
                "Peak memory": f"{peak / 1e9:.2f} GB",
                "HTML": f"{page.stat().st_size / 1e3:.0f} kB",
            }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ten-million", action="store_true", help="measure memory instead")
    with tempfile.TemporaryDirectory() as scratch:
        if parser.parse_args().ten_million:
            print_table("Ten million rows", ten_million_rows(Path(scratch)))
        else:
            print_table("A million rows", million_rows(Path(scratch)))
