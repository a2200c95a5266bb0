"""One class in which nearly everybody does something wrong, graded once."""

import copy
import os
import shutil
import zipfile
from types import SimpleNamespace
from unittest import mock

import nbformat
import pytest
from nbformat import v4
from nbgrader.converters import GenerateFeedback

from prlab_teach.folder import Course
from tests.teach.support import DOUBLE, SECRET, answer, cell_named, feedback, grades, succeed

# Each of these ends by itself, in case the limit that should stop it does not.
LOOP = "import time\nfor _ in range(900):\n    print('x' * 300_000)\n    time.sleep(0.05)"
DEAF = "import signal, time\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\ntime.sleep(60)"
HOG = "import time\nhog = b'x' * 600_000_000\ntime.sleep(5)\ndel hog\nseven = 7"
CRASH = "import os\nos._exit(1)"
NOISY = "from tqdm import tqdm\ndouble = lambda x: sum(x for _ in tqdm(range(2)))"
SURROUNDINGS = """import os, pathlib
assert "TEACHERS_TOKEN" not in os.environ
assert pathlib.Path.cwd().parent.name == "curious"
assert os.listdir() == ["given.txt"] and not os.path.exists("../../../gradebook.db")
open("given.txt", "w").write("changed")
seven = 7"""
NAMES = {"right": "山田 太郎", "wrong": "=1+1", "warned": "<b>Zoë</b>", "absent": "Łucja Żak"}


def submissions(course):
    duplicated = answer(course)
    duplicated.cells.insert(1, copy.deepcopy(duplicated.cells[1]))
    duplicated.cells[1].id = "copy"
    duplicated.cells[1].source = "def double(x):\n    raise NotImplementedError()"
    deleted = answer(course, seven_answer="seven = 8")
    deleted.cells[1] = v4.new_code_cell(DOUBLE)  # the answer, typed into a cell of its own
    for key in ["setup", "seven"]:
        deleted.cells.remove(cell_named(deleted, key))
    edited = answer(course, seven_answer="seven = 8", seven="pass")
    cell_named(edited, "seven").metadata.tags = ["skip-execution"]
    cell_named(edited, "double").metadata.nbgrader.points = 99
    notebooks = {
        "right": answer(course, essay="Because."),
        "wrong": answer(course, double_answer="def double(x):\n    return x * x"),
        "unsigned": answer(course, double_answer="def double(x):\n    return 2 * abs(x)"),
        "echo": answer(
            course, double_answer="def double(x):\n    assert x == 2, f'Hint: {x}'\n    return 4"
        ),
        "warned": answer(
            course, double_answer="import warnings\ndouble = lambda x: warnings.warn('!') or 2 * x"
        ),
        "noisy": answer(course, double_answer=NOISY),
        "curious": answer(course, seven_answer=SURROUNDINGS),
        "loop": answer(course, double_answer=LOOP),
        "deaf": answer(course, seven_answer=DEAF),
        "hog": answer(course, seven_answer=HOG),
        "crash": answer(course, seven_answer=CRASH),
        "duplicated": duplicated,
        "deleted": deleted,
        "edited": edited,
        "twice": answer(course),
        "lesson": v4.new_notebook(cells=[v4.new_code_cell("1 + 1")]),
        "blank": nbformat.read(course / "release/small/small.ipynb", as_version=4),
    }
    files = {f"{student}/small.ipynb": nbformat.writes(nb) for student, nb in notebooks.items()}
    return files | {
        "twice/small (1).ipynb": files["blank/small.ipynb"],
        "renamed/Untitled.ipynb.txt": files["right/small.ipynb"],
        "pdf/small.ipynb": "%PDF-1.7",
        "../escape/small.ipynb": files["right/small.ipynb"],
        "/nowhere.ipynb": files["right/small.ipynb"],
        "stranger/small.ipynb": files["right/small.ipynb"],
        "__MACOSX/right/._small.ipynb": "",
    }


EXPECTED = {  # status, and the marks for the two tests
    "right": ("to mark", "2", "3"),
    "wrong": ("to mark", "0", "3"),
    "unsigned": ("to mark", "0", "3"),
    "echo": ("to mark", "0", "3"),
    "warned": ("to mark", "2", "3"),
    "noisy": ("to mark", "2", "3"),
    "curious": ("to mark", "2", "3"),
    "loop": ("timed out", "", "3"),
    "deaf": ("timed out", "2", ""),
    "hog": ("out of memory", "2", ""),
    "crash": ("crashed kernel", "2", ""),
    "duplicated": ("duplicated cell", "2", "3"),
    "deleted": ("deleted cell", "2", "0"),
    "edited": ("edited tests", "2", "0"),
    "twice": ("several files", "2", "3"),
    "renamed": ("renamed file", "2", "3"),
    "blank": ("blank", "0", "0"),
    "lesson": ("wrong notebook", "", ""),
    "pdf": ("not a notebook", "", ""),
    "escape": ("unsafe path", "", ""),
    "absent": ("missing", "", ""),
}


@pytest.fixture(scope="module")
def batch(small_course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("batch")
    course = shutil.copytree(small_course, folder / "course")
    lines = ["Student ID;Name", *(f"{key};{NAMES.get(key, '')}" for key in EXPECTED)]
    (course / "roster.csv").write_text("\r\n".join(lines), encoding="utf-16")
    export = folder / "export.zip"
    with zipfile.ZipFile(export, "w") as archive:
        for path, text in submissions(course).items():
            archive.writestr(path, text)
    before = export.read_bytes()
    with mock.patch.dict(os.environ, TEACHERS_TOKEN="private"):
        limits = ["--timeout", 8, "--memory", 400, "--jobs", 3]
        printed = succeed("grade", export, "--course", course, *limits)
    rows = grades(course)
    return SimpleNamespace(course=course, export=export, before=before, printed=printed, rows=rows)


@pytest.mark.parametrize("student", EXPECTED)
def test_status_and_marks(batch, student):
    row = batch.rows[student]
    assert (row["status"], row["double"], row["seven"]) == EXPECTED[student], row["details"]


def test_only_the_blank_handout_scores_zero(batch):
    assert {key: row["score"] for key, row in batch.rows.items() if row["score"]} == {"blank": "0"}
    for student, (_, *marks) in EXPECTED.items():
        assert (batch.rows[student]["test_score"] == "") == ("" in marks)


def test_files_of_nobody_are_listed(batch):
    strays = sorted(row["status"] for row in batch.rows.values() if not row["id"])
    assert strays == ["unmatched", "unsafe path"]
    assert "stranger/small.ipynb" in batch.printed


def test_progress_and_problems_are_shown(batch):
    assert "17/17" in batch.printed
    assert "crash: crashed kernel. Cell seven_answer ended the Python process." in batch.printed


def test_nothing_outside_is_touched(batch):
    assert batch.export.read_bytes() == batch.before
    assert {path.name for path in batch.export.parent.iterdir()} == {"course", "export.zip"}
    assert not list(batch.course.rglob("escape"))
    assert (batch.course / "source/small/given.txt").read_text(encoding="utf-8") == "7"
    with zipfile.ZipFile(batch.export) as archive:
        original = archive.read("edited/small.ipynb")
    assert (batch.course / "submitted/edited/small/small.ipynb").read_bytes() == original


def test_a_flood_of_output_is_cut(batch):
    assert (batch.course / "autograded/loop/small/small.ipynb").stat().st_size < 11 * 10**6


def test_feedback_hints_but_shows_no_hidden_test(batch):
    assert "Hint: try large numbers." in feedback(batch.course, "wrong")
    assert "A test did not pass." in feedback(batch.course, "unsigned")
    assert "Not graded." in feedback(batch.course, "pdf")
    for student in EXPECTED:
        assert SECRET not in feedback(batch.course, student)
    # The student's own assertion did catch the hidden input, so there was something to leak.
    stored = nbformat.read(batch.course / "autograded/echo/small/small.ipynb", as_version=4)
    assert cell_named(stored, "double").outputs[-1].evalue == f"Hint: {SECRET}"


def test_formgraders_own_feedback_shows_no_hidden_test_either(batch):
    course = Course(batch.course)
    course.directory.assignment_id, course.directory.student_id = "small", "wrong"
    GenerateFeedback(course.directory, config=course.config).start()
    page = (batch.course / "feedback/wrong/small/small.html").read_text(encoding="utf-8")
    assert "Twice 2 is 4." in page and SECRET not in page


def test_names_and_answers_stay_text(batch):
    names = {key: batch.rows[key]["name"] for key in NAMES}
    assert names == NAMES | {"wrong": "'=1+1"}
    summary = (batch.course / "results/small/summary.html").read_text(encoding="utf-8")
    for page in summary, feedback(batch.course, "warned"):
        assert "&lt;b&gt;Zoë&lt;/b&gt;" in page and "<b>" not in page


def test_the_summary_names_the_question_that_went_wrong(batch):
    summary = (batch.course / "results/small/summary.html").read_text(encoding="utf-8")
    assert "double went wrong most often: for 4 of 17 students" in summary
    assert "data:image/png;base64," in summary
