"""The layouts of the grade sheets that Canvas and Moodle give out, and take back."""

import re
from collections.abc import Sequence

from prlab.files.header import name_key

Sheet = Sequence[Sequence[str]]  # the header, then the rows
_POINTS = re.compile(r"\d+([.,]\d+)?")


def canvas_student_columns(sheet: Sheet) -> int:
    """How many columns describe the student, up to "Section"; 0 if this is not Canvas's sheet."""
    header = list(map(name_key, sheet[0])) if sheet else []
    is_canvas = header[:2] == ["student", "id"] or header[:3] == ["lastname", "firstname", "id"]
    return header.index("section") + 1 if is_canvas and "section" in header else 0


def canvas_numbers(sheet: Sheet) -> list[str]:
    if not canvas_student_columns(sheet):
        return []
    column = list(map(name_key, sheet[0])).index("id")
    return [row[column].removesuffix(".0") for row in sheet[1:]]


def canvas_assignments(sheet: Sheet) -> dict[str, float | None]:
    """Each assignment's heading, such as "Week 1 (991)", and its points if they are given."""
    points = next((row for row in sheet if row[0] == "Points Possible"), [""] * len(sheet[0]))
    columns = list(zip(sheet[0], points, strict=True))[canvas_student_columns(sheet) :]
    return {title: as_points(most) for title, most in columns if re.search(r"\(\d+\)$", title)}


def worksheet_numbers(sheet: Sheet) -> list[str]:
    """Moodle's grading worksheet starts each row with "Participant 90210", in any language."""
    found = [re.fullmatch(r"(\D{2,}?) ?(\d+)", row[0]) for row in sheet[1:]]
    words = {match and match[1] for match in found}
    if len(words) != 1 or None in words or not worksheet_maximum_column(sheet):
        return []
    return [match[2] for match in found if match]


def worksheet_maximum_column(sheet: Sheet) -> int:
    """The headings are translated, so "Maximum Grade" is known as the last constant number.

    Before it comes the grade; after it, whether that can be changed, and two dates.
    """
    columns = [set(column) for column in zip(*sheet[1:], strict=True)]
    constant = [len(values) == 1 and bool(as_points(min(values))) for values in columns]
    return max((place for place in range(3, len(columns) - 3) if constant[place]), default=0)


def as_points(text: str) -> float | None:
    return float(text.replace(",", ".")) if _POINTS.fullmatch(text) else None


def late_in_worksheet(sheet: Sheet) -> set[str]:
    """The numbers of those whose status says "2 hours late". Only an English status is read."""
    numbers = worksheet_numbers(sheet) if sheet else []
    end = worksheet_maximum_column(sheet)
    statuses = [" ".join(row[2:end]) for row in sheet[1:] if numbers]
    is_late = re.compile(r"\d \w+ late\b").search
    return {number for number, status in zip(numbers, statuses, strict=True) if is_late(status)}
