"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

Row = Sequence[str | float | None]


def as_csv(rows: Iterable[Row], *, for_excel: bool = True) -> str:
    """Excel needs a mark before UTF-8, and quotes to keep text apart. Importers need neither."""
    text = io.StringIO()
    text.write("\ufeff" if for_excel else "")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC if for_excel else csv.QUOTE_MINIMAL)
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: str | float | None) -> str | float | None:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, str):
        is_formula = value != "-" and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if is_formula else value
    if value is None:
        return None
    return int(value) if value == int(value) else round(value, 6)
