"""From an export to one file a student, with a record of whatever was odd about it."""

import re
from dataclasses import replace
from pathlib import Path

from prlab.files.saving import write_whole
from prlab.practice.variants import id_key
from prlab_teach.assignment import Assignment, digest
from prlab_teach.enrolment import enrol
from prlab_teach.matching import File, sort_by_student
from prlab_teach.owners import Strength
from prlab_teach.rebuilding import answered, has_additions
from prlab_teach.records import EARLIER_MARKS, Problem, Record, Records
from prlab_teach.roster import Roster, Student
from prlab_teach.submissions import received, received_cells, typed_id

_BY_TYPED_ID = ("matched by typed id", "The file's name does not say whose it is.")
_HOW_TO_CHOOSE = "To use it, save it under the student's id, and grade that file alone."


def collect(
    export: Path, files: list[File], roster: Roster, assignment: Assignment, force: bool
) -> None:
    """Keep each student's file, and note it in the records. Absent students keep what they had."""
    owned, strays = sort_by_student(files, roster, [assignment.notebook, assignment.name])
    digests = {student: {file.digest for file in theirs} for student, theirs in owned.items()}
    folders = enrol(assignment, roster, digests)
    records = Records(assignment.results)
    for student, theirs in owned.items():
        record = records.students[folders[student]]
        file, problems = _choose(theirs, record, assignment)
        if file is None:
            record.set_aside = [*problems, EARLIER_MARKS] if record.marked else problems
            continue
        # A notebook that the teacher gives alone, under a student's name, is the teacher's choice.
        is_alone = export.suffix.lower() == ".ipynb"
        is_chosen = is_alone and file.strength > Strength.TYPED_ID
        if record.file not in ("", file.digest) and not is_chosen:
            if not (force or is_alone) and _is_given_again(file, record):
                continue
            if why := _objection(file, record, assignment, force):
                record.set_aside = [
                    ("set aside", f"{file.upload.path} was not taken, as {why}. {_HOW_TO_CHOOSE}")
                ]
                continue
        if is_chosen and not file.label.platform:  # the student's next upload may replace it
            file = replace(file, strength=Strength(max(record.strength, Strength.NAME)))
        _take(file, problems, record)
        write_whole(received(assignment.results, record.file), file.upload.content)
        # Formgrader counts the files in submitted/. One that prlab did not put there stays.
        counted = assignment.file("submitted", folders[student])
        ours = not counted.exists() or digest(counted.read_bytes()) in record.seen
        if ours and not counted.is_relative_to(export):
            write_whole(counted, file.upload.content)
    _note_strays(records, str(export), strays, [file for each in owned.values() for file in each])
    records.save()


def _choose(
    files: list[File], record: Record, assignment: Assignment
) -> tuple[File | None, list[Problem]]:
    """The one file to grade, if any will do."""
    usable = [file for file in files if assignment.name in file.answers]
    problems = []
    for file in files:
        path = file.upload.path
        if file.upload.problem:
            problems.append(file.upload.problem)
        elif file.cells is None and (not usable or path.lower().endswith(".ipynb")):
            problems.append(("not a notebook", f"{path} is not a Jupyter notebook."))
        elif not usable:
            problems.append(("wrong notebook", f"{path} is not the handout of {assignment.name}."))
    if not usable:
        return None, problems

    def merit(file: File) -> tuple[int, str, int, int, float, str]:
        answers, number = answered(file.cells or [], assignment), int(file.label.attachment or 0)
        return file.strength, file.label.date, answers, number, file.upload.saved, file.upload.path

    best = max(usable, key=merit)
    cells, path = best.cells or [], best.upload.path
    if others := [file for file in usable if file.upload.content != best.upload.content]:
        which = "the latest" if best.label.date else "the latest with the most answers"
        which = "matched more surely" if best.strength > max(f.strength for f in others) else which
        listed = ", ".join(file.upload.path for file in others)
        problems.append(("several files", f"Took {path}, {which}, over {listed}."))
    # Canvas adds "-1" to a second upload, and browsers " (1)" to a second download.
    name = path.rpartition("/")[2]
    if not re.search(rf"{re.escape(assignment.notebook)}(-\d+| ?\(\d+\))*\.ipynb$", name):
        problems.append(("renamed file", f"{name} was recognised by its cells."))
    if not answered(cells, assignment) and not has_additions(cells, assignment):
        problems.append(("blank", "Every answer cell is as it was handed out."))
    whose = _variant(best, record) or record.id
    if (typed := typed_id(cells)) and id_key(typed) != id_key(whose):
        reason = f"The notebook gives the id {typed}; it was graded on the data of {whose}."
        problems.append(("other id", reason))
    if best.strength == Strength.TYPED_ID:
        problems.append(_BY_TYPED_ID)
    return best, problems


def _variant(file: File, record: Record) -> str:
    """A student who typed another of their own ids, such as a login, worked on that one's data."""
    if file.digest == record.file:
        return record.variant
    typed = typed_id(file.cells or [])
    own = {id_key(text) for alias in record.aliases for text in (alias, alias.partition("@")[0])}
    return Student(typed).folder if id_key(typed) in own - {"", id_key(record.id)} else ""


def _order(file: File, record: Record) -> int:
    """1 if the platform says that the file came after the record's, -1 if before, or else 0."""
    new, old = file.label, record.label
    if new.date and old.date:
        return (new.date > old.date) - (new.date < old.date)
    if new.attachment and old.attachment:
        difference = int(new.attachment) - int(old.attachment)
        return (difference > 0) - (difference < 0)
    return 0


def _is_given_again(file: File, record: Record) -> bool:
    """Whether this is an old export's file, and not a student's return to an earlier version."""
    is_sent_anew = file.upload.path == record.path and file.upload.saved > record.saved > 0
    return file.digest in record.seen and _order(file, record) <= 0 and not is_sent_anew


def _objection(file: File, record: Record, assignment: Assignment, force: bool) -> str:
    """Why a file must not replace the one that a student has, if there is a reason."""
    was_typed = any(status == _BY_TYPED_ID[0] for status, _ in record.file_problems)
    strength = record.strength or (Strength.TYPED_ID if was_typed else Strength.NAME)
    is_other_user = len({file.label.user, record.label.user} - {""}) == 2
    if file.strength < strength:
        return "the earlier file was matched to this student more surely"
    if force or (strength == Strength.TYPED_ID and file.strength > strength):
        return ""
    if file.strength < Strength.ID and is_other_user:
        return "the platform has it from another user than the earlier file"
    if file.strength == Strength.TYPED_ID and file.upload.path != record.path:
        return "only a typed id says whose it is, and the student has a file already"
    if order := _order(file, record):
        return "" if order > 0 else "the platform has it as older than the earlier file"
    if file.upload.saved < record.saved:
        return "it is older than the earlier file"
    earlier = received_cells(assignment.results, record.file)
    if answered(file.cells or [], assignment) < answered(earlier, assignment):
        return "it has fewer answers than the earlier file"
    return ""


def _take(file: File, problems: list[Problem], record: Record) -> None:
    is_same = file.digest == record.file
    if is_same and file.strength < record.strength:
        return
    if not is_same:
        record.variant, record.saved = _variant(file, record), file.upload.saved
    # A file of the teacher's own goes back to the platform in place of the student's.
    if file.label.platform and not (is_same and _order(file, record) < 0):
        record.label = file.label
    record.file, record.path, record.strength = file.digest, file.upload.path, file.strength
    record.file_problems, record.set_aside = problems, []
    record.seen = sorted({*record.seen, record.file})


def _note_strays(records: Records, export: str, strays: list[list[str]], owned: list[File]) -> None:
    """A file stops being nobody's once it, or a copy of it, has been given to a student."""
    digests, paths = {file.digest for file in owned}, {file.upload.path for file in owned}

    def is_settled(stray: list[str]) -> bool:
        _, sentence, *file = stray  # format 1 has no digest
        return (
            bool(digests & {*file})
            or sentence.removeprefix("The name ").rpartition(" fits ")[0] in paths
        )

    records.strays = {
        source: [stray for stray in earlier if not is_settled(stray)]
        for source, earlier in records.strays.items()
    }
    settled_before = {
        each for record in records.students.values() for each in record.seen
    } - digests
    records.strays[export] = [stray for stray in strays if stray[2] not in settled_before]
