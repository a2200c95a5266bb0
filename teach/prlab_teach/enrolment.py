"""Keeping the records and the gradebook in step with the roster, whose ids may be corrected."""

import re
import shutil

from prlab.metrics.formatting import printable
from prlab.practice.variants import id_key
from prlab_teach.assignment import Assignment
from prlab_teach.folder import Course
from prlab_teach.owners import name_key
from prlab_teach.records import Record, Records
from prlab_teach.roster import Roster, Student
from prlab_teach.submissions import read_cells, typed_id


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
    _follow_corrections(course, roster, digests)
    records = Records(assignment.results)
    keys = {id_key(key): key for key in records.students}
    folders = {each: keys.get(id_key(each.id), each.folder) for each in roster.students}
    if only_known:
        folders = {each: folder for each, folder in folders.items() if folder in records.students}
    for student, folder in folders.items():
        record = records.students.setdefault(folder, Record(student.id))
        if roster.file:
            record.id, record.name = student.id, student.name or record.name
            record.aliases, record.roster = list(student.aliases), roster.file
            record.number = record.number if only_known else student.number
    # Whoever has left this roster with nothing handed in loses their row.
    for folder in set() if only_known else records.students.keys() - folders.values():
        record = records.students[folder]
        if roster.file and record.roster in ("", roster.file) and not record.file:
            del records.students[folder]
            (assignment.results / "feedback" / f"{folder}.html").unlink(missing_ok=True)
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


def _follow_corrections(course: Course, roster: Roster, digests: dict[Student, set[str]]) -> None:
    listed = {id_key(student.id) for student in roster.students}
    everything = {name: Records(course.results(name)) for name in course.names("release")}
    corrections: dict[str, Student] = {}
    for records in everything.values() if roster.file else []:
        with_files = {id_key(key) for key, record in records.students.items() if record.file}
        free = [student for student in roster.students if id_key(student.id) not in with_files]
        for folder, record in records.students.items():
            if id_key(folder) not in listed:
                known = {id_key(key) for key in records.students}
                same = [
                    student
                    for student in free
                    if _is_same(record, student, digests.get(student, set()), roster)
                    if id_key(student.id) not in known or set(record.aliases) & set(student.aliases)
                ]
                corrections |= {folder: same[0]} if len(same) == 1 else {}
    for folder, student in corrections.items():
        print(
            printable(
                f"The roster now gives {student.name or folder} the id {student.id}, not {folder}."
            )
        )
    for name, records in everything.items():
        for folder in corrections.keys() & records.students.keys():
            _rename(course, name, records, folder, corrections[folder])


def _is_same(record: Record, student: Student, digests: set[str], roster: Roster) -> bool:
    """Whether a record whose id has left the roster is this newcomer's."""
    ours = set(map(id_key, [record.id, *record.aliases]))
    if ours & set(map(id_key, student.aliases)):
        return True
    if len(ours) > 1 and len(student.aliases) > 1:
        return False  # even their email addresses differ
    has_same_file = bool(digests & set(record.seen))
    if not (record.name and student.name):
        return has_same_file
    # Namesakes in two sections have two rosters, and two files.
    is_same_list = record.roster in ("", roster.file)
    return name_key(record.name) == name_key(student.name) and (has_same_file or is_same_list)


def _rename(course: Course, name: str, records: Records, old: str, student: Student) -> None:
    """Marks, comments and files move. Answers are run again, unless they were for the old id."""
    new = student.folder
    if records.students.get(new, Record(new)).file:
        return
    with course.gradebook() as gradebook:
        for submission in gradebook.assignment_submissions(name):
            if submission.student.id == old:
                submission.student = gradebook.update_or_create_student(new)
        gradebook.db.commit()
        for entry in gradebook.students:
            if entry.id == old and not entry.submissions:
                gradebook.remove_student(old)
    for step in ("submitted", "autograded", "feedback"):
        before, after = course.path(step, name, old), course.path(step, name, new)
        if before.exists() and not after.exists():
            after.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(before, after)
    (course.results(name) / "feedback" / f"{old}.html").unlink(missing_ok=True)
    record = records.students[old]
    records.students.pop(new, None)
    records.students = {new if key == old else key: each for key, each in records.students.items()}
    kept = course.results(name) / "received" / f"{record.file}.ipynb"
    typed = typed_id(read_cells(kept.read_bytes()) or []) if kept.exists() else ""
    if id_key(typed) == id_key(record.variant or old):
        record.variant = record.variant or old
    else:
        record.variant, record.tried = "", ""
    if id_key(typed) == id_key(student.id):
        record.file_problems = [each for each in record.file_problems if each[0] != "other id"]
    record.id = student.id
    records.save()
