"""Keeping the records and the gradebook in step with the roster."""

import re

from prlab.practice.variants import id_key
from prlab_teach.assignment import Assignment
from prlab_teach.corrections import follow_corrections, is_new_edition
from prlab_teach.records import Record, Records
from prlab_teach.roster import Roster, Student
from prlab_teach.sheets import Worksheet, recognise


def enrol(
    assignment: Assignment,
    roster: Roster,
    digests: dict[Student, set[str]],
    *,
    only_known: bool = False,
) -> dict[Student, str]:
    """Give each student one record, and return its key. ``digests`` are their files just now.

    With ``only_known``, ids and names are corrected, but nobody joins or leaves.
    """
    course = assignment.course
    follow_corrections(course, roster, digests)
    records = Records(assignment.results)
    keys = {id_key(key): key for key in records.students}
    folders = {each: keys.get(id_key(each.id), each.folder) for each in roster.students}
    if only_known:
        folders = {each: folder for each, folder in folders.items() if folder in records.students}
    elif roster.file:
        _see_leavers_off(assignment, records, roster, set(folders.values()))
    for student, folder in folders.items():
        record = records.students.setdefault(folder, Record(student.id))
        if roster.file:
            if student.id != record.id.lstrip("0"):  # a spreadsheet drops leading zeros
                record.id = student.id
            record.name = student.name or record.name
            record.aliases, record.roster = list(student.aliases), roster.file
    records.save()
    with course.gradebook() as gradebook:
        known = {each.id: each for each in gradebook.students}
        for student, folder in folders.items():
            if student.name:
                entry = known.get(folder) or gradebook.add_student(folder)
                entry.first_name, entry.last_name = _name_parts(student)
        gradebook.db.commit()
    return folders


def _name_parts(student: Student) -> tuple[str, str]:
    """Formgrader shows a name only if it has both parts, and does not escape them."""
    name, last = (re.sub('[<>&"]', "", text) for text in (student.name, student.last_name))
    if not last:
        last = name.rpartition(" ")[2] if re.search("[A-Za-z]", name) else name.partition(" ")[0]
    before, _, after = name.partition(last) if name.startswith(last) else name.rpartition(last)
    return (before + after).strip(", ") or f"({student.folder})", last


def _see_leavers_off(
    assignment: Assignment, records: Records, roster: Roster, staying: set[str]
) -> None:
    """Whoever has left the class with nothing handed in loses their row. Another section stays."""
    is_edition = is_new_edition(records, roster)
    for folder in records.students.keys() - staying:
        if (record := records.students[folder]).roster not in ("", roster.file):
            continue
        if not is_edition:
            record.roster = "another section's"
        elif not record.file:
            del records.students[folder]
            (assignment.results / "feedback" / f"{folder}.html").unlink(missing_ok=True)


def keep_sheet(records: Records, roster: Roster) -> None:
    """Keep the platform's sheet for the upload, and other sections' rows from earlier ones."""
    new, old = recognise(roster.sheet), recognise(records.sheet)
    if not new:
        return
    known = {record.label.user for record in records.students.values()}
    if old and isinstance(new, Worksheet) and not {*known, *old.numbers} & {*new.numbers} - {""}:
        return  # Moodle numbers the students afresh, so this is another assignment's
    numbers = {id_key(student.id): student.number for student in roster.students}
    for folder, record in records.students.items():
        record.number = numbers.get(id_key(folder), record.number)
    others = {record.number for record in records.students.values()} - {"", *new.numbers}
    sheet = [list(row) for row in roster.sheet]
    for number, row in zip(old.numbers if old else [], records.sheet[1:], strict=False):
        if number in others:
            cells = dict(zip(records.sheet[0], row, strict=True))
            sheet.append([cells.get(heading, "") for heading in sheet[0]])
    records.sheet = sheet
