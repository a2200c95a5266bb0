"""The return trip: a grades file and a feedback zip, as Canvas or Moodle imports them.

Only final marks go in. A blank in Canvas's sheet would erase a grade, so the others are left out.
"""

import html
import io
import zipfile

from prlab.files.header import name_key
from prlab.files.saving import write_whole
from prlab_teach.assignment import Assignment
from prlab_teach.feedback import feedback_notebook, feedback_page
from prlab_teach.pages import number
from prlab_teach.records import Records
from prlab_teach.results import Result
from prlab_teach.sheets import CanvasSheet, Worksheet, recognise
from prlab_teach.spreadsheets import Row, as_csv

Files = dict[str, str | bytes]
_OUR_COMMENT = "Marks by question: "


def write_upload(assignment: Assignment, records: Records, results: list[Result]) -> list[str]:
    """Write what there is to upload, and return what to tell the teacher."""
    final = [result for result in results if result.is_final]
    layout, platforms = recognise(records.sheet), {each.record.label.platform for each in results}
    upload: _Upload
    if isinstance(layout, CanvasSheet) or "Canvas" in platforms:
        upload = _Canvas(assignment, records, final)
    elif layout or "Moodle" in platforms:
        upload = _Moodle(assignment, records, final)
    else:
        return []
    rows, files = (upload.grades(), upload.feedback()) if final else ([], {})
    lines = []
    for name, content, place in (
        ("grades.csv", as_csv(rows, for_excel=False) if rows[1:] else "", upload.grades_page),
        ("feedback.zip", _zipped(files) if files else b"", upload.feedback_page),
    ):
        path = assignment.results / "upload" / name
        if content:
            write_whole(path, content)
            lines.append(f"In {upload.platform}, go to {place}, and give it {path}")
        else:
            path.unlink(missing_ok=True)  # an old one must not be uploaded by mistake
    if not final:
        return [f"The files for {upload.platform} are written once a student's marks are complete."]
    if left_out := sum(bool(result.folder) for result in results) - len(final):
        upload.notes.append(f"Students left out of the upload, with no final mark: {left_out}.")
    return lines + upload.notes


class _Upload:
    platform = grades_page = feedback_page = ""

    def __init__(self, assignment: Assignment, records: Records, final: list[Result]) -> None:
        self.assignment, self.records, self.final = assignment, records, final
        self.sheet, self.layout = records.sheet, recognise(records.sheet)
        self.notes: list[str] = []

    def grades(self) -> list[Row]:
        raise NotImplementedError

    def feedback(self) -> Files:
        raise NotImplementedError

    def marked_rows(
        self, numbers: list[str], maximum: float | None
    ) -> list[tuple[list[str], Result, float]]:
        """Each student's own row of the platform's sheet, with their mark on its scale."""
        out_of, scale = self.assignment.out_of, 1.0
        # Moodle's default maximum is 100, where 18 of 20 points would read as 18%.
        if maximum and out_of and maximum != out_of:
            scale = maximum / out_of
            self.notes.append(
                f"Marks out of {out_of:g} were scaled to the platform's maximum, {maximum:g}."
            )
        rows = {each: row for each, row in zip(numbers, self.sheet[1:], strict=True) if each}
        if unlisted := [result.id for result in self.final if result.record.number not in rows]:
            self.notes.append(f"Not on the platform's sheet, so left out: {', '.join(unlisted)}.")
        return [
            (rows[result.record.number], result, round((result.score or 0) * scale, 2))
            for result in self.final
            if result.record.number in rows
        ]


class _Canvas(_Upload):
    platform = "Canvas"
    grades_page = "Grades > Import"
    feedback_page = "the assignment's page > Re-Upload Submissions"

    def grades(self) -> list[Row]:
        if not isinstance(layout := self.layout, CanvasSheet):
            self.notes.append("For a grades file, use Canvas's Grades > Export as the roster.")
            return []
        if not (column := self._column(layout)):
            return []
        rows: list[Row] = [[*layout.student_columns, column]]
        for row, _, mark in self.marked_rows(layout.numbers, layout.assignments[column]):
            rows.append([*(row[place] for place in layout.student_columns.values()), mark])
        return rows

    def _column(self, layout: CanvasSheet) -> str:
        """This assignment's heading in Canvas. A wrong guess would overwrite another's grades."""
        course, name, columns = self.assignment.course, self.assignment.name, [*layout.assignments]
        others = set(course.names("release")) - {name}
        taken = {Records(course.results(other)).options.get("column") for other in others}
        wanted = self.records.options.get("column")
        key = name_key(wanted or name)
        fitting = [c for c in columns if key in (name_key(c), name_key(c).rpartition("(")[0])]
        if not fitting and not wanted and len(columns) == 1 and columns[0] not in taken:
            place, rows = self.sheet[0].index(columns[0]), self.sheet[1:]
            grades = [row[place] for row, each in zip(rows, layout.numbers, strict=True) if each]
            fitting = [] if any(grades) else columns
        if len(fitting) == 1:
            self.records.options["column"] = fitting[0]
            self.records.save()
            self.notes.append(f"The grades go into Canvas's column {fitting[0]!r}.")
            return fitting[0]
        self.notes.append(
            f"No grades file was written for Canvas. Say which column is {name}'s, with "
            f"`prlab grade --assignment {name} --column TITLE`. The roster has: "
            f"{', '.join(map(repr, columns)) or 'none'}. If it is not there, export the roster "
            "again, and add --roster FILE."
        )
        return ""

    def feedback(self) -> Files:
        files: Files = {}
        for result in self.final:
            if (label := result.record.label).attachment:
                notebook = feedback_notebook(self.assignment, result)
                name = f"{label.name or 'student'}_{label.user}_{label.attachment}_feedback"
                if ".zip/" in result.record.path.lower():  # it takes the name of the student's file
                    files[f"{name}.zip"] = _zipped({f"{self.assignment.notebook}.ipynb": notebook})
                else:
                    files[f"{name}.ipynb"] = notebook
        return files


class _Moodle(_Upload):
    platform = "Moodle"
    grades_page = "the assignment's submissions > Upload grading worksheet"
    feedback_page = "the assignment's submissions > Upload multiple feedback files in a zip"

    def grades(self) -> list[Row]:
        users = {record.label.user for record in self.records.students.values()} - {""}
        if isinstance(self.layout, Worksheet):
            if not users or users & set(self.layout.numbers):
                return self._worksheet(self.layout)
            self.notes.append("The roster is the grading worksheet of another Moodle assignment.")
        emails = [next((a for a in each.record.aliases if "@" in a), "") for each in self.final]
        heading = "Email address" if all(emails) else "ID number"
        ids = emails if all(emails) else [result.id for result in self.final]
        self.grades_page = "Grades > Import > CSV file"
        self.notes.append(
            f"In the import, map the first column to the user's {heading}, and the second to the "
            f"assignment. The marks are out of {self.assignment.out_of:g}: make that its maximum."
        )
        marks = zip(ids, (result.score for result in self.final), strict=True)
        return [[heading, self.assignment.name], *marks]

    def _worksheet(self, layout: Worksheet) -> list[Row]:
        rows: list[Row] = [self.sheet[0]]
        for row, result, mark in self.marked_rows(layout.numbers, layout.maximum):
            filled: list[str | float] = list(row)
            filled[layout.grade_column] = mark
            place = layout.comment_column
            if place and (not row[place] or _OUR_COMMENT in row[place]):  # the teacher's own stays
                each = [
                    f"{m.question} {number(m.score)} of {number(m.points)}" for m in result.marks
                ]
                filled[place] = html.escape(f"{_OUR_COMMENT}{', '.join(each)}.")
            rows.append(filled)
        return rows

    def feedback(self) -> Files:
        files: Files = {}
        for result in self.final:
            if (label := result.record.label).platform == self.platform:
                folder = f"{label.name.replace('_', ' ')}_{label.user}_assignsubmission_file_"
                files[f"{folder}/feedback.html"] = feedback_page(self.assignment, result)
        return files


def _zipped(files: Files) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()
