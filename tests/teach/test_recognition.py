"""Finding the answers in a notebook that has been through other hands."""

import copy

import nbformat
import pytest
from nbformat import v4

from prlab_teach.assignment import Assignment, answers_in
from prlab_teach.folder import Course
from prlab_teach.rebuilding import rebuild
from prlab_teach.recognition import Handouts
from prlab_teach.stock import STOCK_SOURCES
from prlab_teach.submissions import read_cells
from tests.teach.support import (
    QUESTION,
    add_assignment,
    answer,
    cell_named,
    export_zip,
    feedback,
    graded_cell,
    grades,
    solved_handout,
    succeed,
    waiting_in_formgrader,
)


def stripped(notebook):
    """As another editor saves it: new ids, no metadata, Windows line ends, and two more cells."""
    cells = [
        v4.new_markdown_cell("# My homework"),
        *copy.deepcopy(notebook.cells),
        v4.new_code_cell(),
    ]
    for place, cell in enumerate(cells):
        cell.update(metadata={}, id=f"new{place}", source=cell.source.replace("\n", "\r\n"))
    return v4.new_notebook(cells=cells)


def cells_of(notebook):
    return read_cells(nbformat.writes(notebook).encode())


def handouts_of(root):
    course = Course(root)
    return Handouts(Assignment(course, name) for name in course.names("release"))


@pytest.mark.parametrize("source", STOCK_SOURCES, ids=lambda path: path.stem)
def test_a_stripped_notebook_is_known_by_its_text(stock, source):
    solved, handouts = solved_handout(stock, source), handouts_of(stock)
    cells = cells_of(stripped(solved))
    assert handouts.answered_by(cells) == handouts.answered_by(cells_of(solved)) == [source.stem]
    rebuilt, problems = rebuild(cells, handouts.assignments[source.stem])
    found = {key: text.replace("\r", "") for key, text in answers_in(rebuilt).items()}
    assert (found, problems) == (answers_in(solved), [])


def test_shared_set_up_cells_and_shared_names_make_no_resemblance(course):
    source = nbformat.read(STOCK_SOURCES[0], as_version=4)
    set_up = [cell_named(source, key) for key in ("student_id", "setup")]
    for name, test in {"short": "assert seven == 7", "brief": "assert len(words) > 3"}.items():
        own = [
            graded_cell("q1_answer", "seven = 7", solution=True),
            graded_cell("q1", test, points=1),
        ]
        add_assignment(course, name, [*set_up, *own])
    succeed("assign", "short", "--course", course)
    other = cells_of(source)
    assert handouts_of(course).answered_by(other, preferring="short") == []

    succeed("assign", "brief", "1_ranking", "--course", course)
    brief = cells_of(nbformat.read(course / "release/brief/brief.ipynb", as_version=4))
    assert handouts_of(course).answered_by(other, preferring="short") == ["1_ranking"]
    assert handouts_of(course).answered_by(brief, preferring="short") == ["brief"]


def test_a_written_answer_in_the_wrong_place_waits_to_be_marked(course):
    notebooks = {
        name: answer(course, essay="YOUR ANSWER HERE")
        for name in ("below", "comment", "in_the_question", "on_top", "unanswered")
    }
    notebooks["below"].cells.append(v4.new_markdown_cell("Signs cancel."))
    notebooks["comment"].cells.append(v4.new_code_cell("# Signs cancel."))
    cell_named(notebooks["in_the_question"], "essay_task").source = f"{QUESTION}\n\nSigns cancel."
    notebooks["on_top"].cells.insert(0, v4.new_markdown_cell("Signs cancel."))
    notebooks["unanswered"].cells.insert(0, v4.new_code_cell("1 + 1"))
    notebooks["stripped"] = stripped(answer(course))
    files = {f"{name}/small.ipynb": notebook for name, notebook in notebooks.items()}
    succeed("grade", export_zip(course.parent / "in.zip", files), "--course", course)
    rows = grades(course)
    assert (rows["unanswered"]["status"], rows["unanswered"]["score"]) == ("graded", "5")
    assert (rows["stripped"]["status"], rows["stripped"]["test_score"]) == ("to mark", "5")
    for name in ("below", "comment", "in_the_question", "on_top"):
        assert (rows[name]["status"], rows[name]["score"]) == ("answer elsewhere", "")
        assert waiting_in_formgrader(course, name) == ["essay"]
        graded = course / "autograded" / name / "small/small.ipynb"
        assert "Signs cancel." in graded.read_text(encoding="utf-8")
    assert "Signs cancel." in feedback(course, "below")
