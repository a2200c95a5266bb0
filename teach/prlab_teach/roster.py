"""The class list."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from prlab.files.header import name_key
from prlab.files.tables import Table, naming
from prlab.practice.variants import id_key
from prlab_teach.roster_encoding import read_confirmed
from prlab_teach.sheets import Sheet, recognise

# A student's id comes from the first of these columns that is filled in. The others are aliases.
_IDS = ["student id", "student number", "student no", "id number", "sis user id", "org defined id"]
_IDS += [
    "学籍番号",
    "学生番号",
    "IDナンバー",
    "nr albumu",
    "numer albumu",
    "nr indeksu",
    "numer id",
]
_IDS += ["sis login id", "id", "user id", "ユーザID", "username", "login"]
_EMAILS = ["email", "email address", "メールアドレス", "adres e-mail"]
_FULL_NAMES = ["name", "full name", "student name", "student", "氏名", "名前", "imię i nazwisko"]
_FULL_NAMES += ["フルネーム", "pełna nazwa"]
_FIRST_NAMES = ["first name", "given name", "imię", "名"]
_LAST_NAMES = ["last name", "family name", "surname", "nazwisko", "姓"]
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_ENDINGS = (".csv", ".xlsx", ".tsv", ".xls", ".txt")
# Rows that Canvas and Google Classroom put among the students.
_NO_STUDENTS = ("", "Points Possible", "Points", "Date", "Class average")
MANABA_LIST = "reportlist.xlsx"


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()
    number: str = ""  # Canvas's or Moodle's own, as in the names of its files
    last_name: str = ""  # if the roster says which part of the name that is

    @property
    def folder(self) -> str:
        """The id as nbgrader knows it: a folder name on any system, with the same variant."""
        name = re.sub(r"[^\w.@-]+", "-", self.id).strip(".-")
        return f"_{name}" if _DEVICES.match(name) else name


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    description: str
    file: str = ""
    sheet: Sheet = ()  # all of it, if it is one that Canvas or Moodle takes back
    test_students: tuple[str, ...] = ()  # their numbers


def find_roster(folder: Path) -> Path | None:
    files = {file.name.lower(): file for file in folder.iterdir()}
    names = [*(f"roster{ending}" for ending in _ENDINGS), MANABA_LIST]
    return next((files[name] for name in names if name in files), None)


def read_roster(
    path: Path,
    *,
    memory: Path,
    id_column: str | None = None,
    name_column: str | None = None,
    encoding: str | None = None,
    sep: str | None = None,
) -> Roster:
    """Read the ids, names and other identifiers of a class.

    ``memory`` is the file in which the teacher's word on a doubtful encoding is kept.
    """
    chosen = [name for name in (id_column, name_column) if name]
    headings = [*chosen, *_IDS, *_EMAILS, *_FULL_NAMES, *_FIRST_NAMES, *_LAST_NAMES]
    table = read_confirmed(path, memory, encoding, columns=headings, sep=sep)
    sheet = [list(table.cells.columns), *table.cells.to_numpy().tolist()]
    layout = recognise(sheet)
    numbers = layout.numbers if layout else [""] * len(table.cells)
    with naming(path):
        aliases = _present(table, _IDS + _EMAILS)
        ids = [table.find(id_column)] if id_column else aliases
        if not ids:
            listed = ", ".join(map(repr, table.cells.columns))
            raise ValueError(
                f"no column holds ids. Head one 'id', or name it with --id-column. Read as "
                f"{table.read_as}, the columns are: {listed}."
            )
        names = [table.find(name_column)] if name_column else _name_columns(table)
        cells = _tidied(table, [*ids, *aliases]).assign(_number=numbers)
        is_test_student = _is_test_student(table)
        cells, test_students = cells[~is_test_student], cells["_number"][is_test_student]
        last_names = [column for column in _present(table, _LAST_NAMES) if column in names]
        students = _students(
            cells[_is_enrolled(table)[cells.index]], ids, names, aliases, last_names
        )
    named_by = f"names from {' and '.join(map(repr, names))}" if names else "no --name-column"
    filled = next(column for column in ids if any(cells[column]))
    about = f"{len(students)} students, ids from {filled!r}, {named_by}"
    description = f"{path.name}, read as {table.read_as}: {about}."
    return Roster(
        students, description, str(path.resolve()), sheet if layout else (), tuple(test_students)
    )


def _present(table: Table, headings: list[str]) -> list[str]:
    """Those of the headings that the table has, as it spells them."""
    header = {name_key(column).rstrip(".:"): column for column in table.cells.columns}
    return [table.find(header[key]) for key in map(name_key, headings) if key in header]


def _name_columns(table: Table) -> list[str]:
    parts = _present(table, _FIRST_NAMES)[:1] + _present(table, _LAST_NAMES)[:1]
    if len(parts) < 2:
        return _present(table, _FULL_NAMES)[:1] + parts
    return parts[::-1] if name_key(parts[0]) == "名" else parts


def _tidied(table: Table, id_columns: list[str]) -> pd.DataFrame:
    cells = table.cells.copy()
    for column in set(id_columns):
        # One empty cell makes pandas write a whole column of ids as 1001.0, 1002.0, ...
        if cells[column].str.fullmatch(r"(\d+\.0)?").all():
            cells[column] = cells[column].str.removesuffix(".0")
        if cells[column].str.fullmatch("(#.*)?").all():  # Brightspace
            cells[column] = cells[column].str.removeprefix("#")
    return cells


def _is_test_student(table: Table) -> "pd.Series[bool]":
    """Canvas's Student View. Its name is translated, but its login is always a long random one."""
    for login in _present(table, ["sis login id"]):
        is_random = table.cells[login].str.fullmatch("[0-9a-f]{40}")
        return is_random & (table.cells[_present(table, ["sis user id"])] == "").all(axis=1)
    is_canvas = bool(_present(table, ["section"]))
    return (table.cells.iloc[:, 0] == "Student, Test") & is_canvas


def _is_enrolled(table: Table) -> "pd.Series[bool]":
    """manaba lists the teachers too."""
    return (table.cells[_present(table, ["ロール"])] == "履修生").all(axis=1)


def _students(
    cells: pd.DataFrame, ids: list[str], names: list[str], aliases: list[str], last: list[str]
) -> list[Student]:
    students: dict[str, Student] = {}
    for line, row in cells.iterrows():
        student_id = next((row[column] for column in ids if row[column]), "")
        name = " ".join(" ".join(row[column] for column in names).split())
        if not student_id and name in _NO_STUDENTS:
            continue
        key = id_key(student_id)
        if not key or len(student_id.encode()) > 100:
            raise ValueError(f"line {line} has no usable id: {student_id[:120]!r}.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student_id):
            raise ValueError(
                f"line {line}: a spreadsheet has rounded the id to {student_id}. "
                "Format the column as text, and enter the ids again."
            )
        if key in students:
            raise ValueError(f"line {line} repeats the id {students[key].id!r}.")
        known_as = tuple(row[column] for column in aliases if row[column])
        last_name = row[last[0]] if last else name.partition(", ")[0] if ", " in name else ""
        students[key] = Student(student_id, name, known_as, row["_number"], last_name)
    if not students:
        raise ValueError("it lists no students.")
    return list(students.values())
