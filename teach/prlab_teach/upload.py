"""The return trip: a grades file and a feedback zip, as Canvas or Moodle imports them.

Only final marks go in. A blank in Canvas's sheet would erase a grade, so the others are left out.
"""

import html
import io
import zipfile
from dataclasses import dataclass, field

from prlab.files.header import name_key
from prlab.files.saving import write_whole
from prlab_teach import sheets
from prlab_teach.assignment import Assignment
from prlab_teach.feedback import feedback_notebook, feedback_page
from prlab_teach.pages import number
from prlab_teach.records import Records
from prlab_teach.results import Result
from prlab_teach.spreadsheets import Row, as_csv

_OUR_COMMENT = "Marks by question: "
_COMMENT_HEADINGS = ("feedbackcomments", "フィードバックコメント", "komentarzzwrotny")
_WHERE = {
    "Canvas": {
        "grades.csv": "Grades > Import",
        "feedback.zip": "the assignment's page > Re-Upload Submissions",
    },
    "Moodle": {
        "grades.csv": "the assignment's submissions > Upload grading worksheet",
        "feedback.zip": "the assignment's submissions > Upload multiple feedback files in a zip",
    },
}


@dataclass
class _Parcel:
    rows: list[Row] = field(default_factory=list)
    files: dict[str, str | bytes] = field(default_factory=dict)
    where: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def write_upload(assignment: Assignment, records: Records, results: list[Result]) -> list[str]:
    """Write what there is to upload, and return what to tell the teacher."""
    final = [result for result in results if result.is_final]
    platforms = {result.record.label.platform for result in results}
    if sheets.canvas_student_columns(records.sheet) or "Canvas" in platforms:
        platform, parcel = "Canvas", _for_canvas(assignment, records, final)
    elif sheets.worksheet_numbers(records.sheet) or "Moodle" in platforms:
        platform, parcel = "Moodle", _for_moodle(assignment, records, final)
    else:
        return []
    contents = {
        "grades.csv": as_csv(parcel.rows, for_excel=False) if parcel.rows[1:] else None,
        "feedback.zip": _zipped(parcel.files) if parcel.files else None,
    }
    lines, where = [], _WHERE[platform] | parcel.where
    for name, content in contents.items():
        path = assignment.results / "upload" / name
        if content is None:
            path.unlink(missing_ok=True)  # an old one must not be uploaded by mistake
        else:
            write_whole(path, content)
            lines.append(f"In {platform}, go to {where[name]}, and give it {path}")
    if not final:
        return [
            f"The files to upload to {platform} are written once a student's marks are complete."
        ]
    if left_out := sum(bool(result.folder) for result in results) - len(final):
        parcel.notes.append(
            f"Students without a final mark are left out of the upload: {left_out}."
        )
    return lines + parcel.notes


def _for_canvas(assignment: Assignment, records: Records, final: list[Result]) -> _Parcel:
    parcel, sheet = _Parcel(), records.sheet
    for result in final:
        if (label := result.record.label).attachment:
            name = f"{assignment.notebook}.ipynb"
            notebook = feedback_notebook(assignment, result)
            was_zip = ".zip/" in result.record.path.lower()
            late = "LATE_" if label.is_late else ""
            path = f"{label.name or 'student'}_{late}{label.user}_{label.attachment}_feedback"
            parcel.files[path + (".zip" if was_zip else ".ipynb")] = (
                _zipped({name: notebook}) if was_zip else notebook
            )
    if not (width := sheets.canvas_student_columns(sheet)):
        parcel.notes.append("For a grades file, use Canvas's Grades > Export as the roster.")
    elif column := _canvas_column(assignment, records, parcel):
        scale = _scale(assignment, sheets.canvas_assignments(sheet)[column], parcel)
        parcel.rows = [[*sheet[0][:width], column]]
        for row, result in _rows_of(final, sheet, sheets.canvas_numbers(sheet), parcel):
            parcel.rows.append([*row[:width], round((result.score or 0) * scale, 2)])
    return parcel


def _canvas_column(assignment: Assignment, records: Records, parcel: _Parcel) -> str:
    """The heading of this assignment in Canvas. A wrong guess would overwrite another's grades."""
    course, columns = assignment.course, list(sheets.canvas_assignments(records.sheet))
    others = [name for name in course.names("release") if name != assignment.name]
    taken = {Records(course.results(name)).options.get("column") for name in others}
    wanted = records.options.get("column")
    key = name_key(wanted or assignment.name)
    fitting = [each for each in columns if key in map(name_key, [each, each.rpartition("(")[0]])]
    if not fitting and not wanted and len(columns) == 1 and columns[0] not in taken:
        place, numbers = records.sheet[0].index(columns[0]), sheets.canvas_numbers(records.sheet)
        has_grades = any(row[place] for row, n in zip(records.sheet[1:], numbers, strict=True) if n)
        fitting = [] if has_grades else columns
    if len(fitting) == 1:
        records.options["column"] = fitting[0]
        records.save()
        parcel.notes.append(f"The grades go into Canvas's column {fitting[0]!r}.")
        return fitting[0]
    parcel.notes.append(
        f"No grades file was written for Canvas. Say which column is {assignment.name}'s, with "
        f"`prlab grade --assignment {assignment.name} --column TITLE`. The roster has: "
        f"{', '.join(map(repr, columns)) or 'none'}. If it is not there, export the roster again."
    )
    return ""


def _for_moodle(assignment: Assignment, records: Records, final: list[Result]) -> _Parcel:
    parcel, sheet = _Parcel(), records.sheet
    numbers = sheets.worksheet_numbers(sheet)
    users = {record.label.user for record in records.students.values()} - {""}
    if numbers and users and users.isdisjoint(numbers):
        parcel.notes.append("The roster is the grading worksheet of another Moodle assignment.")
        numbers = []
    numbered = {result.folder: result.record.label.user for result in final}
    if numbers:
        _fill_worksheet(assignment, sheet, _rows_of(final, sheet, numbers, parcel), parcel)
    else:
        emails = [next((a for a in each.record.aliases if "@" in a), "") for each in final]
        parcel.rows = [["Email address" if all(emails) else "ID number", assignment.name]]
        ids = emails if all(emails) else [result.id for result in final]
        parcel.rows += [[each, result.score] for each, result in zip(ids, final, strict=True)]
        parcel.where["grades.csv"] = "Grades > Import > CSV file"
        parcel.notes.append(
            f"There, map the first column to the user's {parcel.rows[0][0]}, and the second to the "
            f"assignment. The marks are out of {assignment.out_of:g}: make that its maximum."
        )
    for result in final:
        if user := numbered[result.folder]:
            name = result.record.label.name.replace("_", " ")
            path = f"{name}_{user}_assignsubmission_file_/feedback.html"
            parcel.files[path] = feedback_page(assignment, result)
    return parcel


def _fill_worksheet(
    assignment: Assignment,
    sheet: list[list[str]],
    rows: list[tuple[list[str], Result]],
    parcel: _Parcel,
) -> None:
    maximum = sheets.worksheet_maximum_column(sheet)
    scale = _scale(assignment, sheets.as_points(sheet[1][maximum]), parcel)
    # Without feedback comments the last column is a date, which Moodle never leaves empty.
    has_comments = name_key(sheet[0][-1]) in _COMMENT_HEADINGS or any(not row[-1] for row in sheet)
    parcel.rows = [sheet[0]]
    for row, result in rows:
        filled: list[str | float] = list(row)
        filled[maximum - 1] = round((result.score or 0) * scale, 2)
        if has_comments and (not row[-1] or _OUR_COMMENT in row[-1]):  # the teacher's own stays
            marks = [f"{m.question} {number(m.score)} of {number(m.points)}" for m in result.marks]
            filled[-1] = html.escape(f"{_OUR_COMMENT}{', '.join(marks)}.")
        parcel.rows.append(filled)


def _rows_of(
    final: list[Result], sheet: list[list[str]], numbers: list[str], parcel: _Parcel
) -> list[tuple[list[str], Result]]:
    """Each student's own row of the platform's sheet."""
    by_number = dict(zip(numbers, sheet[1:], strict=True))
    by_number.pop("", None)
    if unlisted := [result.id for result in final if result.record.number not in by_number]:
        parcel.notes.append(f"Not on the platform's sheet, so left out: {', '.join(unlisted)}.")
    return [(by_number[r.record.number], r) for r in final if r.record.number in by_number]


def _scale(assignment: Assignment, maximum: float | None, parcel: _Parcel) -> float:
    """Moodle's default maximum is 100, where 18 of 20 points would read as 18%."""
    if not maximum or not assignment.out_of or maximum == assignment.out_of:
        return 1
    parcel.notes.append(
        f"Marks out of {assignment.out_of:g} were scaled to the platform's maximum, {maximum:g}."
    )
    return maximum / assignment.out_of


def _zipped(files: dict[str, str | bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()
