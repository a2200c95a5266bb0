"""Whose file is this? The platform's label decides, since the student cannot choose it."""

import re
from collections import defaultdict
from enum import IntEnum
from pathlib import PurePosixPath
from typing import NamedTuple

from prlab.practice.variants import id_key, words
from prlab_teach.platforms import Label, read_labels
from prlab_teach.roster import Student

# Unicode does not take these for accented letters, but platforms and keyboards do.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("łøđðħıŧ", "loddhit", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)


class Strength(IntEnum):
    """How a file was matched to its student. A weaker match never displaces a stronger one."""

    TYPED_ID = 1
    NAME = 2
    ID = 3


class Match(NamedTuple):
    students: set[Student]  # none, one, or several namesakes
    strength: Strength = Strength.NAME


def name_key(name: str) -> str:
    return "".join(words(name)).translate(_PLAIN_LETTERS)


class Owners:
    """Finds students by the platform's number, an id, an email address, or a name in any order."""

    def __init__(self, students: list[Student], titles: list[str], labels: list[Label]) -> None:
        self.titles = titles
        self.by_id = {id_key(student.id): student for student in students}
        self.by_number = {each.number: each for each in students if each.number}
        # Moodle numbers the students afresh for each assignment, so these may be another one's.
        self.knows_numbers = any(label.user in self.by_number for label in labels) or any(
            label.platform == "Canvas" for label in labels if self.by_number
        )
        self.by_spelling: dict[str, set[Student]] = defaultdict(set)
        self.by_alias: dict[str, set[Student]] = defaultdict(set)
        self.by_name: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            known = [student.id, *student.aliases]
            for alias in [*known, *(text.partition("@")[0] for text in known)]:
                self.by_spelling[alias.casefold()].add(student)
                self.by_alias[id_key(alias)].add(student)
            name = words(student.name)
            for first in range(len(name)):
                self.by_name[name_key("".join(name[first:] + name[:first]))].add(student)
        self.by_alias.pop("", None)

    def of(self, path: str, label: Label) -> Match:
        if not label.platform:
            matches = (self._longest(words(part)[:40]) for part in plain_labels(path, self.titles))
            return next((match for match in matches if match.students), Match(set()))
        if self.knows_numbers and label.user:
            student = self.by_number.get(label.user)
            return Match({student} if student else set(), Strength.ID)
        named = self.by_name.get(name_key(label.name), set())
        for text in [*label.ids, *([label.user] if label.platform == "Canvas" else [])]:
            if found := self.by_spelling.get(text.casefold()) or self.by_alias.get(id_key(text)):
                return Match(set(found & named or found), Strength.ID)
        return Match(set(named or self.by_alias.get(id_key(label.name), set())))

    def _longest(self, label: list[str]) -> Match:
        """Whoever fits most of the text. Among equals, an id goes before a name."""
        spans = [(start, end) for end in range(len(label) + 1) for start in range(end)]
        texts = ["".join(label[start:end]) for start, end in spans]
        # "week 1" does not mean the student whose id is 1.
        texts = [text for text in texts if len(text) > 2 or text == "".join(label)]
        lengths: dict[Student, int] = defaultdict(int)
        by_id = set()
        for text in texts:
            by_id |= (with_id := self.by_alias.get(id_key(text), set()))
            for student in with_id | self.by_name.get(name_key(text), set()):
                lengths[student] += len(text)
        best = {student for student in lengths if lengths[student] == max(lengths.values())}
        return Match(best & by_id, Strength.ID) if best & by_id else Match(best)


def plain_labels(path: str, titles: list[str]) -> list[str]:
    """A path's folders and file name, outermost first, without the assignment's own name."""
    labels = []
    for part in PurePosixPath(path).parts:
        part = re.sub(r"(?i)(\.ipynb.*|\.(zip|pdf|html|py|txt|docx))$", "", part)
        for title in titles:
            part = part.replace(title, "")
        labels.append(re.sub(r"\(\d+\)$", "", part).strip(" _-."))
    return [label for label in labels if id_key(label)]


def students_without_roster(paths: list[str], titles: list[str]) -> list[Student]:
    """The class, when every file is named by its student's id or lies in a folder that is."""
    labels = []
    for path, label in read_labels(paths).items():
        if label.platform not in ("", "Blackboard"):
            raise ValueError(
                f"{label.platform} does not put the students' own ids in its file names, so this "
                "export needs a roster. Save roster.csv in the course, or pass --roster FILE."
            )
        labels.append(list(label.ids[-1:]) or plain_labels(path, titles))
    # A folder around the whole export is no student.
    while _share_their_first_folder(labels):
        labels = [label[1:] for label in labels]
    ids = {id_key(label[0]): label[0] for label in labels if label}
    return [Student(text) for text in ids.values() if len(text.encode()) <= 100]


def _share_their_first_folder(labels: list[list[str]]) -> bool:
    first_parts = {tuple(label[:1]) for label in labels}
    whole_labels = {tuple(label) for label in labels}
    return len(first_parts) == 1 and len(whole_labels) > 1
