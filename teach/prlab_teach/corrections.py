"""When the roster gives a student another id, their work, marks and comments follow."""

import shutil

from prlab.metrics.formatting import printable
from prlab.practice.variants import id_key
from prlab_teach.folder import Course
from prlab_teach.owners import Owners, name_key
from prlab_teach.records import Record, Records
from prlab_teach.roster import Roster, Student
from prlab_teach.submissions import received_cells, typed_id


def follow_corrections(course: Course, roster: Roster, digests: dict[Student, set[str]]) -> None:
    """``digests`` are those of each student's files in the export at hand."""
    news = set()
    for name in course.names("release") if roster.file else []:
        records = Records(course.results(name))
        moves = _swapped(records, roster, name) | _replaced(records, roster, digests)
        # No move may land on work that stays where it is, or on another move.
        while blocked := [old for old in moves if _is_blocked(old, moves, records)]:
            moves = {old: student for old, student in moves.items() if old not in blocked}
        news |= {
            f"The roster now has {s.name or old} as {s.id}, not {old}." for old, s in moves.items()
        }
        # In two steps, since two students may have changed places.
        for old in moves:
            _move(course, name, records, old, f"{old}~")
        for old, student in moves.items():
            _move(course, name, records, f"{old}~", student.folder)
            _change_id(course, name, records.students[student.folder], student)
            records.save()
    for line in sorted(news):
        print(printable(line))


def is_new_edition(records: Records, roster: Roster) -> bool:
    """Whether the roster lists mostly the same people as its file did before."""
    ids = {id_key(student.id) for student in roster.students}
    names = {name_key(student.name) for student in roster.students} - {""}
    before = [each for each in records.students.values() if each.roster in ("", roster.file)]
    return 2 * sum(id_key(r.id) in ids or name_key(r.name) in names for r in before) > len(before)


def _swapped(records: Records, roster: Roster, title: str) -> dict[str, Student]:
    """Records whose id is now someone else's, and whose file is plainly the first person's."""
    labels = [record.label for record in records.students.values()]
    owners = Owners(roster.students, [title], labels)
    moves: dict[str, Student] = {}
    for folder, record in records.students.items():
        holder = owners.by_id.get(id_key(folder))
        if holder and record.file and not _is_same_person(record, holder, by_name=True):
            students, _ = owners.of(record.path, record.label)
            same = [each for each in students if _is_same_person(record, each, by_name=True)]
            moves |= {folder: same[0]} if len(same) == 1 else {}
    return moves


def _replaced(
    records: Records, roster: Roster, digests: dict[Student, set[str]]
) -> dict[str, Student]:
    """Records whose id has left the roster, and who are plainly one of its newcomers."""
    listed = {id_key(student.id) for student in roster.students}
    known = set(map(id_key, records.students))
    is_edition = is_new_edition(records, roster)
    moves: dict[str, Student] = {}
    for folder, record in records.students.items():
        if id_key(folder) in listed:
            continue
        # Namesakes in two sections have two rosters, and two files.
        was_on_this_list = is_edition and record.roster in ("", roster.file)
        same = []
        for student in roster.students:
            has_the_file = bool(digests.get(student, set()) & set(record.seen))
            is_newcomer = was_on_this_list and id_key(student.id) not in known
            is_nameless = not (record.name and student.name)
            if _is_same_person(record, student, by_name=has_the_file or is_newcomer) or (
                has_the_file and is_nameless
            ):
                same.append(student)
        moves |= {folder: same[0]} if len(same) == 1 else {}
    return moves


def _is_same_person(record: Record, student: Student, by_name: bool) -> bool:
    """By anything but the id itself, which is what may have been wrong."""
    ours, theirs = set(map(id_key, record.aliases)), set(map(id_key, student.aliases))
    if id_key(record.id) != id_key(student.id) and id_key(record.id) in theirs:
        return True  # another column of the roster is now taken for the id
    if (ours := ours - {id_key(record.id)}) and theirs - {id_key(student.id)}:
        return bool(ours & theirs)
    if ours & theirs:
        return True
    return by_name and bool(record.name) and name_key(record.name) == name_key(student.name)


def _is_blocked(old: str, moves: dict[str, Student], records: Records) -> bool:
    new = moves[old].folder
    is_taken = new not in moves and new in records.students and records.students[new].file
    return bool(is_taken) or list(moves.values()).count(moves[old]) > 1


def _move(course: Course, name: str, records: Records, old: str, new: str) -> None:
    with course.gradebook() as gradebook:
        for submission in gradebook.assignment_submissions(name):
            if submission.student.id == old:
                submission.student = gradebook.update_or_create_student(new)
        gradebook.db.commit()
        if any(entry.id == old and not entry.submissions for entry in gradebook.students):
            gradebook.remove_student(old)
    records.students.pop(new, None)
    records.students = {new if key == old else key: each for key, each in records.students.items()}
    records.save()
    for step in ("submitted", "autograded", "feedback"):
        before, after = course.path(step, name, old), course.path(step, name, new)
        if before.exists() and not after.exists():
            after.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(before, after)
            if not any(before.parent.iterdir()):
                before.parent.rmdir()
    (course.results(name) / "feedback" / f"{old}.html").unlink(missing_ok=True)


def _change_id(course: Course, name: str, record: Record, student: Student) -> None:
    """The answers are run again on the new id's data, unless the student had typed the old one."""
    typed = id_key(typed_id(received_cells(course.results(name), record.file)))
    if typed == id_key(record.variant or record.id):
        record.variant = record.variant or Student(record.id).folder
    else:
        record.variant, record.tried = "", ""
    if typed == id_key(student.id):
        record.file_problems = [each for each in record.file_problems if each[0] != "other id"]
    record.id, record.name, record.aliases = student.id, student.name, list(student.aliases)
