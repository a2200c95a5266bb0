"""Twelve exports, laid out as the platforms write them. None came from a live platform."""

import shutil
from pathlib import Path

import pytest

from prlab_teach import batch
from prlab_teach.folder import opened
from prlab_teach.rebuilding import answered
from prlab_teach.records import Records
from prlab_teach.reports import late_students
from prlab_teach.submissions import received_cells
from tests.teach.support import succeed

EXPORTS = Path(__file__).with_name("exports")
CLASSES = {  # each student, and a piece of the path of the file that counts
    "blackboard": {"1001": "_j_smith_", "1002": None, "1003": "_zng_"},
    "brightspace_id_and_name": {"N0111111": "Zoe Ng", "N0222222": "An Li"},
    "brightspace_resubmitted": {"N0111111": "Jan 10", "N0222222": "1130 PM"},
    "canvas": {"s001": "_4711_", "s002": "_4712_", "s003": None},
    "canvas_no_sis": {"s001": "_4711_", "s002": "_4712_"},
    "classroom": {"zng@x.edu": "Zoe Ng"},
    "manaba": {"23745140": "@a2340sw", "23745141": "@a2341hs"},
    "moodle4": {"s001": "_90210_", "s003": "_90211_"},
    "moodle_ja": {"24A001": "山田 太郎"},
    "moodle_pl": {"123456": "Łukasz Żak"},
    "moodle_worksheet": {"ali@x.edu": "_90211_", "ali2@x.edu": "_90212_", "zng@x.edu": "_90210_"},
    "zip_cp932": {"24A001": "山田 太郎"},
}


@pytest.fixture(scope="module")
def handed_out(small_course, tmp_path_factory):
    course = shutil.copytree(small_course, tmp_path_factory.mktemp("platforms") / "course")
    succeed("assign", "1_ranking", "--course", course)
    return course


def take_in(handed_out, folder, name, **options):
    root = shutil.copytree(handed_out, folder / "course")
    for roster in (EXPORTS / name).glob("roster.*"):
        shutil.copy(roster, root)
    with opened(root) as course:
        export = next((EXPORTS / name).glob("*.zip"))
        assignment, _ = batch.take_in(course, export, None, options, force=False)
    return assignment, Records(assignment.results)


@pytest.mark.parametrize("name", CLASSES)
def test_each_student_gets_their_own_solved_file(handed_out, tmp_path, name):
    assignment, records = take_in(handed_out, tmp_path, name)
    assert list(records.students) == list(CLASSES[name])
    for student, piece in CLASSES[name].items():
        record = records.students[student]
        assert piece in record.path if piece else not record.file
        if piece:
            assert answered(received_cells(assignment.results, record.file), assignment) == 8
            assert {status for status, _ in record.problems} <= {"several files", "other id"}
    strays = [stray[1] for each in records.strays.values() for stray in each]
    text_entry = "The name lian_4713_text.html fits nobody in the class."
    assert strays == ([text_entry] if name == "canvas_no_sis" else [])


@pytest.mark.parametrize(
    ("name", "options", "late"),
    [
        ("canvas", {}, {"s001"}),
        ("brightspace_resubmitted", {}, set()),
        ("brightspace_resubmitted", {"due": "2027-01-09 23:59:59"}, {"N0111111"}),
        ("blackboard", {"due": "2027-01-09 09:59:59"}, {"1001", "1003"}),
    ],
)
def test_who_is_late(handed_out, tmp_path, name, options, late):
    assert late_students(take_in(handed_out, tmp_path, name, **options)[1]) == late


def test_a_student_who_typed_their_login_is_graded_on_its_data(handed_out, tmp_path):
    record = take_in(handed_out, tmp_path, "classroom")[1].students["zng@x.edu"]
    assert (record.variant, record.problems) == ("zng", [])
