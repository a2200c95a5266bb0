"""A class of 30, graded by ``prlab grade`` and by plain ``nbgrader autograde``."""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbgrader.utils import is_solution

from benchmarks.timing import duration, print_table
from prlab_teach.folder import Course

NAME = "1_ranking"


def run(course: Path, *command: str) -> float:
    # One thread for each kernel, as prlab sets it, so that both do the same work.
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    start = time.perf_counter()
    call = [sys.executable, "-m", *command]
    subprocess.run(call, cwd=course, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def write_class(course: Path, export: Path, students: int) -> None:
    """Handouts with the solutions filled in, each with about one answer in five left out."""
    source = nbformat.read(course / "source" / NAME / f"{NAME}.ipynb", as_version=4)
    for number in range(students):
        notebook = nbformat.read(course / "release" / NAME / f"{NAME}.ipynb", as_version=4)
        for place, (cell, solved) in enumerate(zip(notebook.cells, source.cells, strict=True)):
            if cell.id == "student_id":
                cell.source = f'STUDENT_ID = "s{number:03}"'
            elif is_solution(cell) and (number + place) % 5:
                cell.source = solved.source
        folder = export / f"s{number:03}" / NAME
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / f"{NAME}.ipynb")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    students = parser.parse_args().students
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        plain, export = root / "plain", root / "export"
        run(root, "prlab", "assign", "--init", str(plain))
        run(plain, "prlab", "assign", NAME)
        write_class(plain, export, students)
        options = {"prlab grade": [], "prlab grade --jobs 1": ["--jobs", "1"]}
        courses = {name: shutil.copytree(plain, root / f"course{len(name)}") for name in options}
        shutil.copytree(export, plain / "submitted")

        unguarded = "--Autograde.exporter_class=nbconvert.NotebookExporter"
        seconds = {"nbgrader autograde": run(plain, "nbgrader", "autograde", NAME, unguarded)}
        with Course(plain).gradebook() as gradebook:
            expected = {s.student.id: s.score for s in gradebook.assignment_submissions(NAME)}
        for name, course in courses.items():
            seconds[name] = run(course, "prlab", "grade", str(export), *options[name])
            with (course / "results" / NAME / "grades.csv").open(encoding="utf-8-sig") as file:
                scores = {row["id"]: float(row["test_score"]) for row in csv.DictReader(file)}
            if scores != expected:
                raise SystemExit(f"{name} and nbgrader disagree: {scores} against {expected}")
        seconds["prlab grade, again with nothing new"] = run(course, "prlab", "grade", str(export))
    rows = (
        {
            "Command": f"`{name}`",
            "Time": duration(taken),
            "Speed against nbgrader": f"{seconds['nbgrader autograde'] / taken:.1f}×",
        }
        for name, taken in seconds.items()
    )
    print_table(f"{students} students, {os.cpu_count()} cores; all marks agree", rows)


if __name__ == "__main__":
    main()
