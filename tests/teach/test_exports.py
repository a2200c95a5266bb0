"""Reading a platform's export, and finding whose each file is."""

import io
import zipfile

import nbformat
import pytest

from prlab_teach import exports
from prlab_teach.assignment import Assignment
from prlab_teach.exports import Upload, read_export
from prlab_teach.folder import Course
from prlab_teach.matching import File, sort_by_student
from prlab_teach.owners import Owners, students_without_roster
from prlab_teach.platforms import read_labels
from prlab_teach.rebuilding import rebuild
from prlab_teach.roster import Roster, Student
from prlab_teach.submissions import read_cells
from tests.teach.support import DOUBLE, answer, cell_named

CLASS = [
    Student("s001", "Zoë Ng", ("4711", "zng@school.example")),
    Student("s0011", "山田 太郎"),
    Student("s003", "Li, An", ("4713",)),
    Student("s004", "An Li", ("4714",)),
    Student("1", "Solo"),
    Student("s006", "Łukasz Sørensen", ("j_smith",)),
    Student("s007", "Al Smith", ("smith", "jsmith")),
]


@pytest.mark.parametrize(
    ("path", "ids"),
    [
        ("s001/1_ranking/1_ranking.ipynb", "s001"),
        ("week 1/S0011_1_ranking.ipynb", "s0011"),
        ("1_ranking-s001 (1).ipynb", "s001"),
        ("1/1_ranking.ipynb", "1"),
        ("1_ranking.ipynb", ""),
        ("s001/s003.ipynb", "s001"),
        ("山田太郎.ipynb", "s0011"),
        ("Lukasz_Sorensen.ipynb", "s006"),
        ("sorensenlukasz_4799_880042_a.ipynb", "s006"),
        ("Week_1_j_smith_attempt_2027-01-09-10-00-00_a.ipynb", "s006"),
        ("Week_1_smith_attempt_2027-01-09-10-00-00_a.ipynb", "s007"),
        ("Zoe\u0308 Ng_90210_assignsubmission_file_/s003.ipynb", "s001"),
        ("太郎 山田_90211_assignsubmission_file_1_ranking.ipynb", "s0011"),
        ("An Li_90212_assignsubmission_file/a.ipynb", "s003 s004"),
        ("Mary Zoë Ng_90213_assignsubmission_file/s001.ipynb", ""),
        ("ngzoe_LATE_4711_880042_s003.ipynb", "s001"),
        ("ngzoe_4711_880042_x_s003_attempt_2027-01-01.ipynb", "s001"),
        ("lian_4714_880043_1_ranking-1.ipynb", "s004"),
        ("Week 1_zng_attempt_2027-01-09-10-00-00_s003.ipynb", "s001"),
        ("5501-7702 - Zoë Ng - Jan 9, 2027 1001 AM/s003.ipynb", "s001"),
    ],
)
def test_whose_file(path, ids):
    label = read_labels([path])[path]
    found = Owners(CLASS, ["1_ranking"], [label]).of(path, label).students
    assert sorted(student.id for student in found) == ids.split()


@pytest.mark.parametrize(
    ("paths", "ids"),
    [
        (["all/ann/small.ipynb", "all/bob/x.ipynb"], "ann bob"),
        (["ann_small.ipynb", "ann_small (1).ipynb", "bob.ipynb"], "ann bob"),
    ],
)
def test_without_a_roster_the_names_are_the_ids(paths, ids):
    assert [student.id for student in students_without_roster(paths, ["small"])] == ids.split()


def test_moodle_needs_a_roster():
    with pytest.raises(ValueError, match="needs a roster"):
        students_without_roster(["An Li_1_assignsubmission_file/small.ipynb"], ["small"])


def test_a_typed_id_helps_but_cannot_displace_a_named_file(small_course):
    def file(path, typed):
        notebook = answer(small_course, seven_answer=f'STUDENT_ID = "{typed}"')
        return File(
            Upload(path),
            read_labels([path])[path],
            read_cells(nbformat.writes(notebook).encode()),
            ["small"],
        )

    files = [file("s001.ipynb", ""), file("a.ipynb", "s001"), file("b.ipynb", "s0011")]
    files.append(file("An Li_1_assignsubmission_file/small.ipynb", "s004"))
    owned, strays = sort_by_student(files, Roster(CLASS, ""), ["small"])
    assert {student.id: [f.upload for f in found] for student, found in owned.items()} == {
        "s001": [files[0].upload],
        "s0011": [files[2].upload],
        "s004": [files[3].upload],
    }
    assert [stray[0] for stray in strays] == ["unmatched"]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_odd_entries_of_a_zip(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "MAX_FILE_BYTES", 1000)
    files = {
        "ann.zip": zipped({"work/a.ipynb": "{}", "data": "x" * 2000}),
        "bob.zip": "cut short",
        "big": "x" * 1001,
    }
    files |= {
        "C:/x": "",
        "a/../../x": "",
        "cy.zip": zipped({"1.ipynb": "x" * 600, "2.ipynb": "x" * 600}),
    }
    (tmp_path / "export.zip").write_bytes(zipped(files))
    found = {
        u.path: u.problem[0] if u.problem else u.content
        for u in read_export(tmp_path / "export.zip")
    }
    assert found == {
        "ann.zip/work/a.ipynb": b"{}",
        "bob.zip": b"cut short",
        "big": "too large",
        "C:/x": "unsafe path",
        "a/../../x": "unsafe path",
        "cy.zip": "too large",
    }


def test_an_export_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "MAX_FILES", 2)
    (tmp_path / "export.zip").write_bytes(zipped(dict.fromkeys("abc", "")))
    with pytest.raises(ValueError, match="over the limit"):
        read_export(tmp_path / "export.zip")


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\xfe\x00", b"[]", b'{"cells": 3}', b'{"cells": [{}]}', b"[" * 10**5],
    ids=lambda content: repr(content[:20]),
)
def test_what_is_no_notebook(content):
    assert read_cells(content) is None


def test_a_notebook_without_metadata_is_rebuilt_from_its_cell_ids(small_course):
    notebook = answer(small_course)
    for cell in notebook.cells:
        cell.metadata = {}
    cells = read_cells(nbformat.writes(notebook).encode("utf-8-sig"))
    rebuilt, problems = rebuild(cells, Assignment(Course(small_course), "small"))
    assert cell_named(rebuilt, "double_answer").source == DOUBLE and not problems
