"""From a fresh clone to the end of the first lesson: packages, megabytes and seconds.

It clones the last commit and installs it with run.py, so it needs git and the package index.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import duration, print_table
from run import ROOT, python_in

FIRST_LESSON = "prlab-course/00_precision_and_recall.ipynb"


def seconds_of(command: list[str | Path], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def measure(source: Path, clone: Path) -> dict[str, object]:
    environment = clone / ".venv"
    install = seconds_of(["git", "clone", source, clone], source)
    install += seconds_of([sys.executable, "run.py", "start", "--no-launch"], clone)
    jupyter = python_in(environment).with_name("jupyter-execute")
    lesson = seconds_of([jupyter, FIRST_LESSON], clone)
    files = [path for path in environment.rglob("*") if path.is_file() and not path.is_symlink()]
    return {
        "Packages": len(list(environment.glob("**/site-packages/*.dist-info"))),
        "Size of .venv": f"{sum(path.stat().st_size for path in files) / 1e6:.0f} MB",
        "Clone and install": duration(install),
        "First Run All of lesson 00": duration(lesson),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table("From a clone to the first lesson", [measure(ROOT, Path(scratch, "clone"))])
