"""Grading again loses nothing."""

import json
import subprocess
import sys
from unittest import mock

import nbformat
import pytest

from prlab_teach import marking
from prlab_teach.running.runner import Runner
from tests.teach.support import (
    HAS_A_SANDBOX,
    add_assignment,
    answer,
    cell_named,
    editing,
    export_zip,
    feedback,
    graded_cell,
    grades,
    mark_by_hand,
    prlab_command,
    save,
    succeed,
    waiting_in_formgrader,
)


def hand_in(course, folder, student="ann", **sources):
    save(answer(course, **sources), course.parent / folder / f"{student}_small.ipynb")
    return course.parent / folder


def grade(course, *arguments):
    """Grade, and return the number of notebooks that were run."""
    with mock.patch.object(Runner, "run", autospec=True, side_effect=Runner.run) as run:
        succeed("grade", *arguments, "--course", course)
    return sum(not call.kwargs.get("is_rehearsal") for call in run.call_args_list)


def standing(course):
    return grades(course)["ann"]["status"], grades(course)["ann"]["score"]


def test_manual_marks_survive_everything(course):
    first = hand_in(course, "first", seven_answer="seven = 8")
    assert grade(course, first) == 1
    assert standing(course) == ("to mark", "")

    mark_by_hand(course, "essay", 4.5)
    assert grade(course) == grade(course, first) == 0
    assert standing(course) == ("graded", "6.5")
    assert "Say why." in feedback(course, "ann")
    assert grade(course, first, "--force") == 1
    assert standing(course) == ("graded", "6.5")

    grade(course, hand_in(course, "someone else", "bob"))
    assert standing(course) == ("graded", "6.5")

    grade(course, hand_in(course, "crash", seven_answer="import os\nos._exit(1)"))
    assert standing(course) == ("crashed kernel; earlier marks", "6.5")

    grade(course, hand_in(course, "second"))
    assert standing(course) == ("check marks", "9.5")
    assert grade(course, first) == 0
    assert standing(course) == ("check marks", "9.5")
    mark_by_hand(course, "essay", 4)

    (first / "ann_small.ipynb").write_text("spoilt", encoding="utf-8")
    grade(course, first, "--assignment", "small")
    assert standing(course) == ("not a notebook; earlier marks", "9")


def test_a_crashed_submission_can_be_finished_by_hand(course):
    grade(course, hand_in(course, "in", seven_answer="import os\nos._exit(1)"))
    mark_by_hand(course, "essay", 5)
    grade(course)
    assert standing(course) == ("crashed kernel", "")
    mark_by_hand(course, "seven", 1)
    grade(course)
    assert standing(course) == ("crashed kernel", "8")


def test_a_mended_test_regrades_the_class(course):
    grade(course, hand_in(course, "in", seven_answer="seven = 8"))
    source = course / "source/small/small.ipynb"
    notebook = nbformat.read(source, as_version=4)
    cell_named(notebook, "seven").source = "assert seven >= given"
    nbformat.write(notebook, source)
    assert grade(course) == 1
    assert (grades(course)["ann"]["status"], grades(course)["ann"]["seven"]) == ("to mark", "3")


def test_an_interrupted_batch_carries_on(course):
    hand_in(course, "in", "ann")
    export = hand_in(course, "in", "bob")
    store = marking._store

    def interrupt_at_bob(assignment, student, *rest):
        if student == "bob":
            raise KeyboardInterrupt
        store(assignment, student, *rest)

    with mock.patch.object(marking, "_store", interrupt_at_bob):
        assert prlab_command("grade", export, "--course", course, "--jobs", 1)[0] == 130
    assert grade(course, export) == 1
    assert [row["test_score"] for row in grades(course).values()] == ["5", "5"]


def test_a_lost_notebook_is_graded_again(course):
    grade(course, hand_in(course, "in"))
    (course / "autograded/ann/small/small.ipynb").unlink()
    assert grade(course) == 1
    assert standing(course) == ("to mark", "")


def test_a_fault_in_grading_one_file_is_a_status(course):
    with mock.patch.object(marking, "rebuild", side_effect=RuntimeError("no luck")):
        succeed("grade", hand_in(course, "in"), "--course", course)
    assert standing(course) == ("failed", "")


def test_a_failed_set_up_is_no_zero(course):
    (course / "source/small/given.txt").unlink()
    grade(course, hand_in(course, "in"))
    row = grades(course)["ann"]
    assert (row["status"], row["double"], row["seven"]) == ("set-up failed", "2", "")


def test_files_that_nbgrader_collected_are_left_alone(course):
    collected = course / "submitted/ann/small/small.ipynb"
    save(answer(course, seven_answer="seven = 8"), collected)
    before = collected.read_bytes()
    grade(course, hand_in(course, "in"))
    assert collected.read_bytes() == before


def test_records_of_another_format_are_refused(course):
    (course / "results/small").mkdir(parents=True)
    (course / "results/small/records.json").write_text(json.dumps({"format": 99}), encoding="utf-8")
    status, printed = prlab_command("grade", hand_in(course, "in"), "--course", course)
    assert status == 2 and "newer prlab" in printed


def test_running_again_leaves_marked_work_marked(course):
    export = hand_in(course, "in")
    grade(course, export)
    assert waiting_in_formgrader(course) == ["essay"]
    mark_by_hand(course, "essay", 4)
    mark_by_hand(course, "seven", 1)
    assert grade(course, export, "--force") == 1
    assert waiting_in_formgrader(course) == [] and standing(course) == ("graded", "7")


@pytest.mark.parametrize(("points", "score"), [(4, ""), (10, "9.5")])
def test_a_mark_by_hand_is_queried_when_its_points_change(course, points, score):
    grade(course, hand_in(course, "in"))
    mark_by_hand(course, "essay", 4.5)
    with editing(course) as source:
        cell_named(source, "essay").metadata.nbgrader.points = points
    grade(course)
    assert standing(course) == ("check marks", score) and waiting_in_formgrader(course) == ["essay"]
    assert "9.5" not in (course / "results/all_grades.csv").read_text(encoding="utf-8")
    mark_by_hand(course, "essay", 4)
    grade(course)
    assert standing(course) == ("graded", "9")


def test_overlapping_runs_lose_nothing(course):
    options = ["--course", course, *([] if HAS_A_SANDBOX else ["--no-isolation"])]
    exports = [hand_in(course, student, student) for student in ("ann", "bob")]
    runs = [
        subprocess.Popen([sys.executable, "-m", "prlab", "grade", each, *options])
        for each in exports
    ]
    assert [run.wait() for run in runs] == [0, 0]
    assert {key: row["test_score"] for key, row in grades(course).items()} == {
        "ann": "5",
        "bob": "5",
    }


def test_a_trial_is_cleared_and_kept(course):
    export = hand_in(course, "in")
    grade(course, export)
    mark_by_hand(course, "essay", 4)
    with editing(course) as source:
        source.cells.append(graded_cell("extra", "assert seven", points=1))
    status, printed = prlab_command("assign", "small", "--course", course)
    assert status == 2 and "prlab grade --clear small" in printed

    succeed("grade", "--clear", "small", "--course", course)
    (kept,) = (course / "cleared").iterdir()
    assert grades(kept)["ann"]["test_score"] == "5" and (kept / "gradebook.db").exists()
    assert (kept / "autograded/ann/small/small.ipynb").exists()
    succeed("assign", "small", "--course", course)
    assert grade(course, export) == 1
    assert (grades(course)["ann"]["test_score"], grades(course)["ann"]["essay"]) == ("6", "")


def test_one_sheet_holds_all_assignments(course):
    add_assignment(course, "tiny", [graded_cell("one", "assert 1", points=1)])
    succeed("assign", "tiny", "--course", course)
    handout = (course / "release/tiny/tiny.ipynb").read_bytes()
    grade(course, hand_in(course, "in"))
    mark_by_hand(course, "essay", 4.5)
    files = {"ann_tiny.ipynb": handout, "bob_tiny.ipynb": handout}
    grade(course, export_zip(course.parent / "tiny.zip", files))
    assert (course / "results/all_grades.csv").read_text(encoding="utf-8-sig").splitlines() == [
        '"id","name","small (of 10)","tiny (of 1)","total"',
        '"ann","",9.5,1,10.5',
        '"bob","","",1,""',
    ]


def test_a_mended_model_answer_settles_a_doubtful_test(course):
    for model, expected in {
        "seven = 0": ("doubtful test", ""),
        "seven = 7": ("to mark", "0"),
    }.items():
        with editing(course) as source:
            cell_named(source, "seven_answer").source = model
        grade(course, hand_in(course, "in", seven_answer="seven = 8"))
        assert (grades(course)["ann"]["status"], grades(course)["ann"]["seven"]) == expected
