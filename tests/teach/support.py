"""A teacher's own small assignment, and ways to answer it well and badly."""

import contextlib
import csv
import io
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbformat import v4
from nbgrader.utils import is_solution

from prlab.cli import main
from prlab_teach.folder import Course

SECRET = "31337"  # appears only in hidden tests
DOUBLE = "def double(x):\n    return 2 * x"
QUESTION = "## Why is $x^2$ never negative?"
RIGHT = {"double_answer": DOUBLE, "seven_answer": "seven = 7", "essay": "Because it is so."}


def _has_a_sandbox():
    """Asked of the system and not of prlab, so that a fault in prlab's own use of it fails."""
    trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    has_bubblewrap = shutil.which("bwrap") and not subprocess.call(trial, stderr=subprocess.DEVNULL)
    return sys.platform == "darwin" or bool(has_bubblewrap)


HAS_A_SANDBOX = _has_a_sandbox()
needs_a_sandbox = pytest.mark.skipif(not HAS_A_SANDBOX, reason="bubblewrap does not work here")


def prlab_command(*arguments):
    """The exit status, and all that was printed."""
    if arguments[0] == "grade" and not HAS_A_SANDBOX:
        arguments += ("--no-isolation",)  # the submissions are these tests' own
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        status = main([str(argument) for argument in arguments])
    return status, printed.getvalue()


def succeed(*arguments):
    status, printed = prlab_command(*arguments)
    assert status == 0, printed
    return printed


def graded_cell(key, source, *, points=None, solution=False, new=v4.new_code_cell):
    marks = {"grade_id": key, "grade": bool(points), "solution": solution, "locked": not solution}
    marks |= {"schema_version": 3} | ({"points": points} if points else {})
    return new(source, metadata={"nbgrader": marks})


def add_small_assignment(course):
    """It imports nothing, so that a class of them is graded in seconds."""
    hidden = f'assert double({SECRET}) == 62674, "Hint: try large numbers."\n'
    hidden += f'assert double(-{SECRET}) == -62674, "double(-{SECRET}) is wrong"'
    visible = 'assert double(2) == 4, "Twice 2 is 4."'
    cells = [
        graded_cell("setup", 'given = int(open("given.txt").read())'),
        graded_cell("double_answer", DOUBLE, solution=True),
        graded_cell(
            "double", f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS", points=2
        ),
        graded_cell("seven_answer", "seven = given", solution=True),
        graded_cell("seven", "assert seven == given", points=3),
        graded_cell("essay", "A model answer.", points=5, solution=True, new=v4.new_markdown_cell),
    ]
    cells.insert(-1, graded_cell("essay_task", QUESTION, new=v4.new_markdown_cell))
    add_assignment(course, "small", cells)
    (course / "source/small/given.txt").write_text("7", encoding="utf-8")


def add_assignment(course, name, cells):
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    save(notebook, course / "source" / name / f"{name}.ipynb")


@contextlib.contextmanager
def editing(course, name="small"):
    path = course / "source" / name / f"{name}.ipynb"
    notebook = nbformat.read(path, as_version=4)
    yield notebook
    nbformat.write(notebook, path)


def cell_named(notebook, key):
    return next(c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == key)


def answer(course, **sources):
    """The small handout with right answers, except where ``sources`` gives others."""
    notebook = nbformat.read(course / "release/small/small.ipynb", as_version=4)
    for key, source in (RIGHT | sources).items():
        cell_named(notebook, key).source = source
    return notebook


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def grades(course, assignment="small"):
    path = course / "results" / assignment / "grades.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["id"] or row["details"]: row for row in csv.DictReader(file)}


def feedback(course, student, assignment="small"):
    path = course / "results" / assignment / "feedback" / f"{student}.html"
    return path.read_text(encoding="utf-8")


def export_zip(path, files, day=9):
    """A zip of notebooks or texts, all dated on that day."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, file in files.items():
            entry = zipfile.ZipInfo(name, (2027, 1, day, 12, 0, 0))
            archive.writestr(
                entry, file if isinstance(file, str | bytes) else nbformat.writes(file)
            )
    return path


def mark_by_hand(course, question, score, student="ann", comment="Say why."):
    with Course(course).gradebook() as gradebook:
        mark = gradebook.find_grade(question, "small", "small", student)
        mark.manual_score, mark.needs_manual_grade = score, False  # as Formgrader does
        gradebook.find_comment("essay", "small", "small", student).manual_comment = comment
        gradebook.db.commit()


def waiting_in_formgrader(course, student="ann"):
    with Course(course).gradebook() as gradebook:
        marks = gradebook.find_submission_notebook("small", "small", student).grades
        return [mark.name for mark in marks if mark.needs_manual_grade]


def solved_handout(course, source, **sources):
    handout = nbformat.read(course / "release" / source.stem / source.name, as_version=4)
    original = nbformat.read(source, as_version=4)
    for cell, model in zip(handout.cells, original.cells, strict=True):
        if is_solution(cell):
            cell.source = sources.get(cell.metadata.nbgrader.grade_id, model.source)
    return handout
