"""The layouts of the grade sheets that Canvas and Moodle give out, and take back."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from prlab.files.header import name_key

Sheet = Sequence[Sequence[str]]  # the header, then the rows
_CANVAS_HEADINGS = ["Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"]
_CANVAS_HEADINGS += ["Integration ID", "Root Account", "Section"]
_PARTICIPANT = re.compile(r"(\D{3,} |[^\x00-\x7f]{2,} ?)(\d+)")  # and not an id such as "ab123"
_COMMENT_HEADINGS = ("feedbackcomments", "フィードバックコメント", "komentarzzwrotny")


@dataclass(frozen=True)
class CanvasSheet:
    numbers: list[str]  # of each row's student; empty for the other rows
    student_columns: dict[str, int]  # spelt and ordered as the importer wants them
    assignments: dict[str, float | None]  # each heading, such as "Week 1 (991)", and its points


@dataclass(frozen=True)
class Worksheet:
    """Moodle's grading worksheet."""

    numbers: list[str]
    late: set[str]  # numbers; only an English status is read
    maximum: float | None
    grade_column: int
    comment_column: int | None


def recognise(sheet: Sheet) -> CanvasSheet | Worksheet | None:
    return _canvas(sheet) or _worksheet(sheet) if len(sheet) > 1 else None


def _canvas(sheet: Sheet) -> CanvasSheet | None:
    header = list(map(name_key, sheet[0]))
    columns = {h: header.index(name_key(h)) for h in _CANVAS_HEADINGS if name_key(h) in header}
    points = next((row for row in sheet if "Points Possible" in row), [""] * len(header))
    titles = [place for place, key in enumerate(header) if re.search(r"\(\d+\)$", key)]
    # A teacher's own list may have the headings Student, ID and Section too.
    is_canvas = titles or any(points) or columns.keys() & {"SIS User ID", "SIS Login ID"}
    if not is_canvas or not {"ID", "Section"} <= columns.keys():
        return None
    numbers = [row[columns["ID"]].removesuffix(".0") for row in sheet[1:]]
    return CanvasSheet(numbers, columns, {sheet[0][p]: _as_points(points[p]) for p in titles})


def _worksheet(sheet: Sheet) -> Worksheet | None:
    """Its headings are translated. If they are not English, the columns are known by their order.

    The first reads "Participant 90210". The maximum is the last constant number, with the grade
    before it. After it come whether that can be changed, two dates, and perhaps the comments.
    """
    header = {name_key(heading): place for place, heading in enumerate(sheet[0])}
    found = [_PARTICIPANT.fullmatch(row[header.get("identifier", 0)]) for row in sheet[1:]]
    word, _ = Counter(match and match[1] for match in found).most_common(1)[0]
    numbers = [match[2] if match and match[1] == word else "" for match in found]
    rows = {number: row for number, row in zip(numbers, sheet[1:], strict=True) if number}
    values = [set(map(_as_points, column)) for column in zip(*rows.values(), strict=True)]
    constant = [p for p in range(3, len(values) - 3) if len(values[p]) == 1 and all(values[p])]
    maximum = header.get("maximumgrade", max(constant, default=None))
    if not rows or maximum is None:
        return None
    comments = next((header[key] for key in _COMMENT_HEADINGS if key in header), None)
    if comments is None and any(not row[-1] for row in rows.values()):  # a date is never empty
        comments = len(sheet[0]) - 1
    late = {number for number, row in rows.items() if any(map(_says_late, row[:maximum]))}
    most = max(filter(None, values[maximum]), default=None)
    return Worksheet(numbers, late, most, header.get("grade", maximum - 1), comments)


def _says_late(cell: str) -> bool:
    return bool(re.search(r"\d \w+ late\b", cell))


def _as_points(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None
