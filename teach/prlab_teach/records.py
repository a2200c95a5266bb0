"""What happened to each submission. The marks themselves are in nbgrader's gradebook."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from prlab.files.saving import write_whole
from prlab_teach.platforms import Label

FORMAT = 2  # format 1 lacks some fields, and is read with their defaults
Problem = tuple[str, str]  # a status, and a sentence that explains it
EARLIER_MARKS = ("earlier marks", "The marks from an earlier grading were kept.")


@dataclass
class Record:
    id: str
    name: str = ""
    aliases: list[str] = field(default_factory=list)
    number: str = ""  # the platform's own, as in the stored sheet
    roster: str = ""  # the file that last listed this student
    variant: str = ""  # the id whose data the answers are for, if it is not this one
    file: str = ""  # the digest of the file to grade
    path: str = ""  # its name in the export
    label: Label = field(default_factory=Label)
    saved: float = 0  # its time in the export
    strength: int = 0  # of its match; 0 if that is not known
    seen: list[str] = field(default_factory=list)  # every file that was ever chosen
    file_problems: list[Problem] = field(default_factory=list)
    set_aside: list[Problem] = field(default_factory=list)  # files that did not displace this one
    tried: str = ""  # the file and the tests of the last run
    run_problems: list[Problem] = field(default_factory=list)
    marked: str = ""  # the file that the marks in the gradebook belong to
    complete: bool = False  # whether every test of that file got a mark
    notes: list[Problem] = field(default_factory=list)

    @property
    def problems(self) -> list[Problem]:
        return self.run_problems + self.file_problems + self.set_aside + self.notes


class Records:
    """The records of one assignment, by the students' folder names."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "records.json"
        stored = self._read() if self.path.exists() else {"students": {}, "strays": {}}
        self.students = {key: _record(value) for key, value in stored["students"].items()}
        # Files of no known student, by export: a status, a sentence, and the file's digest.
        self.strays: dict[str, list[list[str]]] = stored["strays"]
        self.points: dict[str, float] = stored.get("points", {})  # as they were when last graded
        self.model: str = stored.get("model", "")  # the digest of the model answers, likewise
        self.options: dict[str, str] = stored.get("options", {})  # that the teacher need not repeat
        self.sheet: list[list[str]] = stored.get("sheet", [])  # the roster, if a platform made it

    def _read(self) -> Any:
        try:
            stored = json.loads(self.path.read_bytes())
        except ValueError as error:
            raise ValueError(f"{self.path} is damaged: {error}") from None
        if stored.get("format") not in (1, FORMAT):
            raise ValueError(f"{self.path} is from a newer prlab. Upgrade to read it.")
        return stored

    def save(self) -> None:
        students = {key: asdict(record) for key, record in self.students.items()}
        stored = {"format": FORMAT, "students": students}
        stored |= {
            key: getattr(self, key) for key in ("strays", "points", "model", "options", "sheet")
        }
        write_whole(self.path, json.dumps(stored, indent=1))


def _record(stored: dict[str, Any]) -> Record:
    label = stored.pop("label", {})
    label["ids"] = tuple(label.get("ids", ()))
    return Record(**stored, label=Label(**label))
