"""Later exports, corrected rosters, and files that the teacher settles by hand."""

import openpyxl
import pytest

from prlab_teach import batch
from prlab_teach.folder import Course, opened
from prlab_teach.records import Records
from tests.teach.support import (
    answer,
    export_zip,
    feedback,
    grades,
    mark_by_hand,
    save,
    succeed,
)

TYPED = 'STUDENT_ID = "ann"\nseven = 0'
BRIGHTSPACE = "55-77 - Ann Lee - Jan {}, 2027 905 AM/small.ipynb"


@pytest.fixture
def course(course):
    (course / "roster.csv").write_text("id,name\nann,Ann Lee\nbob,Bob Ray\n", encoding="utf-8")
    return course


def take_in(course, path, day, force=False, **sources):
    export = export_zip(course.parent / f"{day}.zip", {path: answer(course, **sources)}, day)
    with opened(course) as each:
        batch.take_in(each, export, None, {}, force)
    return Records(course / "results/small").students["ann"]


@pytest.mark.parametrize(
    ("first", "second", "day", "sources", "why"),
    [
        ("ann/small.ipynb", "outsider.ipynb", 20, {"seven_answer": TYPED}, "more surely"),
        ("Ann Lee.ipynb", "outsider.ipynb", 20, {"seven_answer": TYPED}, "more surely"),
        ("ann/small.ipynb", BRIGHTSPACE.format(20), 20, {"essay": "?"}, "more surely"),
        ("ann/small.ipynb", "ann/small.ipynb", 2, {"essay": "?"}, "is older"),
        ("ann/small.ipynb", "ann/small.ipynb", 20, {"essay": "YOUR ANSWER HERE"}, "fewer answers"),
        ("leeann_47_8802_a.ipynb", "leeann_47_8801_a.ipynb", 20, {"essay": "?"}, "as older"),
        ("leeann_47_8802_a.ipynb", "leeann_48_8803_a.ipynb", 20, {"essay": "?"}, "another user"),
        (BRIGHTSPACE.format(10), BRIGHTSPACE.format(9), 20, {"essay": "?"}, "as older"),
    ],
)
def test_a_weaker_or_older_file_is_set_aside(course, first, second, day, sources, why):
    kept = take_in(course, first, 9).file
    record = take_in(course, second, day, **sources)
    assert record.file == kept and why in dict(record.problems)["set aside"]
    forced = take_in(course, second, day, force=True, **sources)
    assert (forced.file == kept) == (why == "more surely")


@pytest.mark.parametrize(
    ("first", "second", "day"),
    [
        ("ann/small.ipynb", "ann/small.ipynb", 20),
        ("stranger.ipynb", "Ann Lee/small.ipynb", 2),
        ("leeann_47_8802_a.ipynb", "leeann_47_8803_a.ipynb", 2),
        (BRIGHTSPACE.format(9), BRIGHTSPACE.format(10), 2),
    ],
)
def test_a_later_or_surer_file_is_taken(course, first, second, day):
    earlier = take_in(course, first, 9, seven_answer=TYPED).file
    record = take_in(course, second, day)
    assert record.file != earlier and record.path == second and not record.set_aside


def test_one_file_given_by_name_is_graded_though_it_was_seen_before(course):
    old = course.parent / "ann_small.ipynb"
    save(answer(course, seven_answer="seven = 8"), old)
    succeed("grade", old, "--course", course)
    export = export_zip(course.parent / "in.zip", {"ann/small.ipynb": answer(course)})
    succeed("grade", export, "--course", course, "--force")
    assert grades(course)["ann"]["test_score"] == "5"
    succeed("grade", old, "--course", course)
    succeed("grade", export, "--course", course)
    row = grades(course)["ann"]
    assert (row["status"], row["test_score"], row["file"]) == ("lower marks", "2", old.name)


def test_an_unmatched_row_goes_once_the_file_has_an_owner(course):
    notebook = answer(course)
    export = export_zip(course.parent / "in.zip", {"who.ipynb": notebook})
    succeed("grade", export, "--course", course)
    assert [row["status"] for row in grades(course).values()] == ["missing"] * 2 + ["unmatched"]
    (course.parent / "bob_small.ipynb").write_bytes(next(iter(batch.read_export(export))).content)
    for given in (course.parent / "bob_small.ipynb", export):
        succeed("grade", given, "--course", course)
        assert [row["status"] for row in grades(course).values()] == ["missing", "to mark"]


@pytest.mark.parametrize("with_export", [True, False])
def test_a_corrected_id_keeps_its_one_row_and_its_marks(course, with_export):
    export = export_zip(course.parent / "in.zip", {"Ann Lee/small.ipynb": answer(course)})
    succeed("grade", export, "--course", course)
    mark_by_hand(course, "essay", 4.5)
    (course / "roster.csv").write_text("id,name\ns1,Ann Lee\ns2,Bob Ray\n", encoding="utf-8")
    succeed("grade", *([export] if with_export else []), "--course", course)
    standing = {key: (row["status"], row["score"]) for key, row in grades(course).items()}
    assert standing == {"s1": ("graded", "9.5"), "s2": ("missing", "")}
    assert "Say why." in feedback(course, "s1")
    pages = (course / "results/small/feedback").iterdir()
    assert sorted(page.name for page in pages) == ["s1.html", "s2.html"]
    with Course(course).gradebook() as gradebook:
        names = {each.id: (each.first_name, each.last_name) for each in gradebook.students}
    assert names == {"s1": ("Ann", "Lee"), "s2": ("Bob", "Ray")}


def test_a_namesake_in_another_section_takes_nobodys_marks(course):
    kept = take_in(course, "ann/small.ipynb", 9).file
    other = course.parent / "section_b.csv"
    other.write_text("id,name\nann2,Ann Lee\n", encoding="utf-8")
    export = export_zip(course.parent / "b.zip", {"ann2/small.ipynb": answer(course, essay="?")})
    with opened(course) as each:
        batch.take_in(each, export, None, {"roster": str(other)}, False)
    records = Records(course / "results/small").students
    assert list(records) == ["ann", "bob", "ann2"] and records["ann"].file == kept


def test_a_namesake_who_takes_a_leavers_place_takes_no_marks(course):
    for student in ("ann", "ann2"):
        roster = f"id,name,email\n{student},Ann Lee,{student}@x.example\n"
        (course / "roster.csv").write_text(roster, encoding="utf-8")
        record = take_in(course, "ann/small.ipynb", 9)
    assert record.file and not Records(course / "results/small").students["ann2"].file


def test_a_workbook_is_found_as_the_roster(course):
    (course / "roster.csv").unlink()
    workbook = openpyxl.Workbook()
    for row in (["Student ID", "Name"], ["ann", "Ann Lee"]):
        workbook.active.append(row)
    workbook.save(course / "Roster.xlsx")
    assert take_in(course, "Lee Ann.ipynb", 9).name == "Ann Lee"


@pytest.mark.parametrize("emails", [("a@x.example", "b@x.example"), ("", "")])
def test_two_ids_that_were_the_wrong_way_round_keep_their_people(course, emails):
    def write_roster(first, second):
        rows = f"{first},Ann Lee,{emails[0]}\n{second},Bob Ray,{emails[1]}"
        (course / "roster.csv").write_text(f"id,name,email\n{rows}\n", encoding="utf-8")

    write_roster("s1", "s2")
    files = {"Ann Lee.ipynb": answer(course), "Bob Ray.ipynb": answer(course, seven_answer="")}
    succeed("grade", export_zip(course.parent / "in.zip", files), "--course", course)
    mark_by_hand(course, "essay", 5, "s1")
    write_roster("s2", "s1")
    assert "Ann Lee as s2, not s1" in succeed("grade", "--course", course)
    rows = {key: (r["name"], r["test_score"], r["essay"]) for key, r in grades(course).items()}
    assert rows == {"s2": ("Ann Lee", "5", "5"), "s1": ("Bob Ray", "2", "")}


def test_another_section_saved_over_the_roster_takes_and_drops_nobody(course):
    kept = take_in(course, "ann/small.ipynb", 9).file
    roster = "id,name\nann2,Ann Lee\ncy,Cy\ndee,Dee\ned,Ed\n"
    (course / "roster.csv").write_text(roster, encoding="utf-8")
    for day in (10, 11):
        assert take_in(course, "cy/small.ipynb", day, essay="?").file == kept
    records = Records(course / "results/small").students
    assert list(records) == ["ann", "bob", "ann2", "cy", "dee", "ed"] and not records["ann2"].file


def test_a_file_given_by_hand_yields_to_the_students_next_upload(course):
    save(answer(course, essay="A trial."), course.parent / "ann_small.ipynb")
    with opened(course) as each:
        batch.take_in(each, course.parent / "ann_small.ipynb", None, {}, False)
    assert take_in(course, BRIGHTSPACE.format(9), 9, force=True).path == BRIGHTSPACE.format(9)


def test_leading_zeros_that_a_spreadsheet_dropped_stay(course):
    for student in ("0071", "71"):
        (course / "roster.csv").write_text(f"id\nann\n{student}\n", encoding="utf-8")
        take_in(course, "ann/small.ipynb", 9)
    assert Records(course / "results/small").students["0071"].id == "0071"


def test_a_student_may_go_back_to_an_earlier_version(course):
    first = take_in(course, "ann/small.ipynb", 9).file
    second = take_in(course, "ann/small.ipynb", 10, essay="On second thoughts.").file
    assert take_in(course, "ann/small.ipynb", 9).file == second != first
    assert take_in(course, "ann/small.ipynb", 11).file == first


def test_a_known_file_given_alone_under_no_name_is_not_passed_over_in_silence(course):
    take_in(course, "ann/small.ipynb", 9, seven_answer=TYPED)
    (course.parent / "small.ipynb").write_bytes(
        batch.read_export(course.parent / "9.zip")[0].content
    )
    take_in(course, "ann/small.ipynb", 10)
    with opened(course) as each:
        batch.take_in(each, course.parent / "small.ipynb", None, {}, False)
    assert (
        "under the student's id"
        in Records(course / "results/small").students["ann"].set_aside[0][1]
    )
