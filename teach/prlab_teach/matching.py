"""Sorting an export's files by student."""

from collections import defaultdict
from dataclasses import dataclass, replace

from prlab.practice.variants import id_key
from prlab_teach.assignment import digest
from prlab_teach.exports import Upload
from prlab_teach.owners import Owners, Strength
from prlab_teach.platforms import Label
from prlab_teach.roster import MANABA_LIST, Roster, Student
from prlab_teach.submissions import Cell, typed_id

_OF_THE_PLATFORM = ("index.html", MANABA_LIST)


@dataclass(frozen=True)
class File:
    upload: Upload
    label: Label
    cells: list[Cell] | None  # None if it is no notebook
    answers: list[str]  # the assignments that it fits best
    strength: Strength = Strength.NAME

    @property
    def digest(self) -> str:
        return digest(self.upload.content)


def sort_by_student(
    files: list[File], roster: Roster, titles: list[str]
) -> tuple[dict[Student, list[File]], list[list[str]]]:
    """Each student's files, and for each file of nobody a status, a sentence and its digest."""
    files = [
        file
        for file in files
        if file.label.user not in roster.test_students
        if file.label.platform or file.upload.path.rpartition("/")[2] not in _OF_THE_PLATFORM
    ]
    owners = Owners(roster.students, titles, [file.label for file in files])
    matches = [owners.of(file.upload.path, file.label) for file in files]
    # If two of the platform's users go by one student's name, the name settles nothing.
    users = defaultdict(set)
    for file, match in zip(files, matches, strict=True):
        if match.strength < Strength.ID and file.label.user:
            users[frozenset(match.students)].add(file.label.user)
    sure = [len(m.students) == 1 and len(users[frozenset(m.students)]) < 2 for m in matches]
    certain = {min(m.students, key=id) for m, is_sure in zip(matches, sure, strict=True) if is_sure}
    owned, strays = defaultdict(list), []
    for file, (students, strength), is_sure in zip(files, matches, sure, strict=True):
        typed = owners.by_id.get(id_key(typed_id(file.cells or [])))
        is_outsider = strength == Strength.ID and not students
        may_be_theirs = typed in students or not (students or is_outsider or typed in certain)
        if is_sure:
            owned[next(iter(students))].append(replace(file, strength=strength))
        elif typed and may_be_theirs:
            owned[typed].append(replace(file, strength=Strength.TYPED_ID))
        else:
            strays.append([*(file.upload.problem or _unmatched(file, students)), file.digest])
    return owned, strays


def _unmatched(file: File, students: set[Student]) -> tuple[str, str]:
    fits = " and ".join(sorted(student.id for student in students)) or "nobody in the class"
    sentence = f"The name {file.upload.path} fits {fits}"
    if len(students) == 1:
        sentence += ", but so does that of another user of the platform"
    elif file.upload.encoding:
        sentence += (
            f". The zip does not state its encoding, and was read as {file.upload.encoding}: "
            "unpack it yourself, and grade the folder"
        )
    return "unmatched", f"{sentence}."
