"""From a platform's download to its upload.

The importers below are written from the rules in Canvas's lib/gradebook_importer.rb and
Assignment#infer_comment_context_from_filename, and in Moodle's importgradeslib.php and
importziplib.php.
"""

import csv
import io
import re
import zipfile

import nbformat
import pytest

from tests.teach.support import (
    QUESTION,
    SECRET,
    answer,
    export_zip,
    grades,
    mark_by_hand,
    save,
    succeed,
)

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (990),Week 1 (991),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Ng, Zoë",4711,ann,zng,A,4,,
"=Li, An",4712,bob,ali,A,3,,
"Li, An",4713,cy,ali2,A,2,6.5,
"Student, Test",9999,,8d1f0c2b7a9e4d6f8d1f0c2b7a9e4d6f8d1f0c2b,A,,,
"""
WORKSHEET_HEADINGS = {
    "Participant ": "Identifier,Full name,Email address,Status,Grade,Maximum Grade,"
    "Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments",
    "参加者": "識別子,フルネーム,メールアドレス,ステータス,評点,"
    "最大評点,評点変更可,提出日時,評定日時,所見",
}


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8"))))


def canvas_imports_grades(path, students, assignments):
    """The grades that would be set. Any new student or assignment is a failure."""
    header, *rows = rows_of(path)
    assert len(header) > 3 and "Student" in header[0] and "ID" in header[1]
    width = (
        5 if header[2:4] == ["SIS User ID", "SIS Login ID"] else 3 + (header[2] == "SIS Login ID")
    )
    assert "Section" in header[width - 1]
    columns = [re.fullmatch(r".*\((\d+)\)", title)[1] for title in header[width:]]
    assert set(columns) <= assignments and {row[1] for row in rows} <= students
    return {
        (row[1], key): float(mark)
        for row in rows
        for key, mark in zip(columns, row[width:], strict=True)
    }


def canvas_imports_files(path, attachments):
    files = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            user, attachment = [part for part in name.split("_") if part.isdigit()][:2]
            assert attachments[user] == attachment and not name.split("_")[-1].startswith("link")
            files[user] = archive.read(name)
    return files


def moodle_imports_files(path):
    files = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            folder, file = name.split("/")
            _, participant, *plugin = folder.split("_", 4)
            assert plugin[:2] == ["assignsubmission", "file"] and not file.startswith((".", "~"))
            files[int(participant)] = archive.read(name).decode()
    return files


def test_canvas(course):
    (course / "roster.csv").write_text(CANVAS, encoding="utf-8-sig")
    zipped = export_zip(course.parent / "own.zip", {"small.ipynb": answer(course, seven_answer="")})
    files = {
        "ngzoë_LATE_4711_880042_small.ipynb": answer(course),
        "lian_4712_880043_own.zip": zipped.read_bytes(),
        "lian_4713_880044_small.ipynb": answer(course),
        "studenttest_9999_880045_small.ipynb": answer(course),
        "ngzoe_5555_880046_small.ipynb": answer(course, seven_answer='STUDENT_ID = "ann"'),
    }
    upload = course / "results/small/upload"
    said = succeed("grade", export_zip(course.parent / "in.zip", files), "--course", course)
    assert "once a student's marks are complete" in said and not list(upload.glob("*"))
    rows = grades(course)
    assert [row["status"] for row in rows.values()] == ["to mark"] * 3 + ["unmatched"]
    assert (rows["ann"]["late"], rows["ann"]["file"]) == ("late", next(iter(files)))

    mark_by_hand(course, "essay", 4.5)
    mark_by_hand(course, "essay", 0, "bob")
    said = succeed("grade", "--course", course)
    assert "--column TITLE" in said and not (upload / "grades.csv").exists()
    said = succeed("grade", "--course", course, "--column", "week 1")
    assert f"Grades > Import, and give it {upload / 'grades.csv'}" in said
    assert f"Re-Upload Submissions, and give it {upload / 'feedback.zip'}" in said

    succeed("grade", "--course", course)  # the column is remembered
    marks = canvas_imports_grades(upload / "grades.csv", {"4711", "4712", "4713"}, {"990", "991"})
    assert marks == {("4711", "991"): 9.5, ("4712", "991"): 2}
    assert rows_of(upload / "grades.csv")[2][0] == "'=Li, An"
    returned = canvas_imports_files(upload / "feedback.zip", {"4711": "880042", "4712": "880043"})
    notebook = nbformat.reads(returned["4711"].decode(), as_version=4)
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells)
    assert all(each in text for each in ("9.5 of 10", QUESTION, "Say why.")) and SECRET not in text
    assert zipfile.ZipFile(io.BytesIO(returned["4712"])).namelist() == ["small.ipynb"]


@pytest.mark.parametrize(("earlier_grade", "is_written"), [("", True), ("7", False)])
def test_canvas_only_column_is_taken_unless_it_holds_grades(course, earlier_grade, is_written):
    roster = f"Student,ID,SIS Login ID,Section,W1 (991)\nAnn,4711,ann,A,{earlier_grade}\n"
    (course / "roster.csv").write_text(roster, encoding="utf-8")
    blank = (course / "release/small/small.ipynb").read_bytes()
    export = export_zip(course.parent / "in.zip", {"ann_4711_880042_small.ipynb": blank})
    succeed("grade", export, "--course", course)
    assert (course / "results/small/upload/grades.csv").exists() == is_written


def moodle_export(course):
    files = {
        "An Li_90211_assignsubmission_file/small.ipynb": answer(course),
        "An Li_90212_assignsubmission_file_small.ipynb": answer(course, seven_answer=""),
        "Zoë Ng_90210_assignsubmission_file_/small.ipynb": answer(course),
    }
    return export_zip(course.parent / "in.zip", files)


@pytest.mark.parametrize("participant", WORKSHEET_HEADINGS, ids=["English", "translated"])
def test_moodle_worksheet(course, participant):
    sheet = f"""{WORKSHEET_HEADINGS[participant]}
{participant}90211,An Li,a@x.example,Submitted for grading - 2 hours late,,100.00,Yes,-,-,
{participant}90212,An Li,b@x.example,Submitted for grading,,100.00,Yes,-,-,See me.
{participant}90210,Zoë Ng,z@x.example,Submitted for grading,55.00,100.00,Yes,-,-,
"""
    (course / "roster.csv").write_text(sheet, encoding="utf-8-sig")
    succeed("grade", moodle_export(course), "--course", course)
    mark_by_hand(course, "essay", 4.5, "a@x.example")
    mark_by_hand(course, "essay", 1, "b@x.example")
    # By now the roster is next week's worksheet, with other numbers.
    (course / "roster.csv").write_text(sheet.replace("902", "913"), encoding="utf-8")
    said = succeed("grade", "--course", course)
    assert "Upload grading worksheet" in said and "scaled to the platform's maximum, 100" in said
    assert [row["late"] for row in grades(course).values()] == ["late", "", ""]

    header, *rows = rows_of(course / "results/small/upload/grades.csv")
    assert header == WORKSHEET_HEADINGS[participant].split(",")
    assert {int(row[0][len(participant) :]): (float(row[4]), row[8], row[9]) for row in rows} == {
        90211: (95, "-", "Marks by question: double 2 of 2, seven 3 of 3, essay 4.5 of 5."),
        90212: (30, "-", "See me."),
    }
    pages = moodle_imports_files(course / "results/small/upload/feedback.zip")
    assert "9.5 of 10" in pages[90211] and "3 of 10" in pages[90212] and len(pages) == 2

    save(answer(course), course.parent / "z@x.example_small.ipynb")
    succeed("grade", course.parent / "z@x.example_small.ipynb", "--course", course)
    assert grades(course)["a@x.example"]["late"] == "late"
    (course / "roster.csv").write_text(sheet.replace("100.00", "20.00"), encoding="utf-8")
    succeed("grade", "--course", course)
    assert [row[4] for row in rows_of(course / "results/small/upload/grades.csv")[1:]] == [
        "19",
        "6",
    ]


@pytest.mark.parametrize(
    "roster",
    [
        "First name,Last name,ID number,Email address\nZoë,Ng,ann,z@x.example\n",
        "Identifier,Full name,ID number,Email address,Grade,Maximum Grade,Can change,Sent,Graded\n"
        "Participant 7,Zoë Ng,ann,z@x.example,,10.00,Yes,-,-\n",
    ],
    ids=["gradebook", "the worksheet of another assignment"],
)
def test_moodle_gradebook(course, roster):
    (course / "roster.csv").write_text(roster, encoding="utf-8")
    succeed("grade", moodle_export(course), "--course", course)
    mark_by_hand(course, "essay", 4.5)
    assert "Grades > Import > CSV file" in succeed("grade", "--course", course)
    rows = rows_of(course / "results/small/upload/grades.csv")
    assert rows == [["Email address", "small"], ["z@x.example", "9.5"]]
    assert list(moodle_imports_files(course / "results/small/upload/feedback.zip")) == [90210]


def test_two_canvas_sections_go_up_together(course):
    blank = (course / "release/small/small.ipynb").read_bytes()
    for name, user in {"ann": 4711, "bob": 4712}.items():
        roster = f"Student,ID,SIS Login ID,Section,small (991)\n{name},{user},{name},{name},\n"
        (course / f"{name}.csv").write_text(roster, encoding="utf-8")
        export = export_zip(course.parent / "in.zip", {f"{name}_{user}_8{user}_small.ipynb": blank})
        succeed("grade", export, "--course", course, "--roster", course / f"{name}.csv")
    succeed("grade", "--course", course)
    marks = canvas_imports_grades(
        course / "results/small/upload/grades.csv", {"4711", "4712"}, {"991"}
    )
    assert marks == {("4711", "991"): 0, ("4712", "991"): 0}
