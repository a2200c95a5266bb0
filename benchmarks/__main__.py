"""Run benchmarks by name, each in a process of its own. With no name, run those of speed."""

import argparse
import os
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

SCRIPTS = [
    path.stem
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
    if '__name__ == "__main__"' in path.read_text(encoding="utf-8")
]
LIBRARIES = """numpy pandas matplotlib scikit-learn rapidstats polars-ds pycocotools hotcoco
    pytrec-eval-terrier nbgrader"""


def main() -> int:
    parser = argparse.ArgumentParser(prog="run.py benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(SCRIPTS))
    names = parser.parse_args().names or [name for name in SCRIPTS if name.startswith("speed_")]
    if unknown := set(names) - set(SCRIPTS):
        parser.error(f"no benchmark is called {unknown.pop()}; choose from {', '.join(SCRIPTS)}")
    print(f"{platform.system()}, {platform.machine()}, {os.cpu_count()} cores")
    print(f"Python {platform.python_version()}", end="")
    print(*(f", {name} {version(name)}" for name in LIBRARIES.split()), sep="", flush=True)
    return max(abs(subprocess.call([sys.executable, "-m", f"benchmarks.{name}"])) for name in names)


raise SystemExit(main())
