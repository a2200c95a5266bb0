"""Separated text, parsed by pandas into rows that know their line numbers."""

import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, TextIO

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype

from prlab.files.header import Header, position
from prlab.files.numerals import EXACT_FLOATS, decimal_mark, evident_mark, parse_numbers
from prlab.files.progress_bar import progress_bar

_SAMPLE_ROWS = 2000
_CELLS_AT_ONCE = 10**6
_AS_WRITTEN: dict[str, Any] = {
    "header": None,
    "index_col": False,
    "low_memory": False,
    "na_filter": False,
    "skip_blank_lines": False,
    "skipinitialspace": True,
    **EXACT_FLOATS,
}
_NEEDS_QUOTES = (
    "A value that holds the separator, such as a decimal comma in a comma-separated file, "
    "needs quotation marks."
)


def read_rows(
    text: TextIO,
    lines: int,
    header: Header,
    columns: Sequence[str],
    numbers: Sequence[str] | None,
    decimal: str | None,
) -> pd.DataFrame:
    """The rows below the header that are not blank, indexed by the line on which each starts."""
    top = list(islice(_from_line(text, header.line), _SAMPLE_ROWS))
    # A spare column catches rows that are too long: pandas would cut some of them in silence.
    width = max(line.count(header.sep) for line in top) + 2
    layout = {"sep": header.sep, "names": range(width), **_AS_WRITTEN}
    with _explaining_faults(text, header.line):
        sample = pd.read_csv(text, dtype=object, nrows=_SAMPLE_ROWS, **layout)
    names, first_line = _column_names(sample, header, top[0])
    sample = sample.iloc[1:] if header.has_names else sample

    wanted = [position(name, names) for name in [*columns, *numbers]] if numbers else None
    numeric = {position(name, names) for name in numbers or ()}
    kept = list(dict.fromkeys(wanted or range(len(names))))
    if header.sep == "," and decimal is None:
        _refuse_split_decimals(sample, numeric, names)
    decimal = decimal or evident_mark(sample[sorted(numeric)])
    # If the sample does not show the decimal mark, numbers stay text until all have been seen.
    texts = [place for place in kept if place not in numeric or decimal is None]

    parts = []
    spare = range(len(names), width)
    layout |= {"dtype": dict.fromkeys([*texts, *spare], object), "decimal": decimal or "."}
    with _explaining_faults(text, first_line), progress_bar("Reading", lines, lines) as progress:
        chunks = pd.read_csv(text, chunksize=max(1000, _CELLS_AT_ONCE // width), **layout)
        for chunk in _numbered(chunks, text, first_line):
            progress.update(len(chunk))
            part = _filled_rows(chunk, len(names))[kept].copy()
            for place in kept:
                column = part[place].rename(names[place])
                is_text = place in texts
                part[place] = (
                    tidy_column(column) if is_text else parse_numbers(column, str(decimal))
                )
            if len(part):
                parts.append(part.set_axis([names[place] for place in kept], axis="columns"))
    if not parts:
        raise ValueError(f"there are no rows below the header on line {header.line}.")
    rows = pd.concat(parts)
    if numeric and decimal is None:
        scores = [names[place] for place in sorted(numeric)]
        decimal = decimal_mark(rows[scores], header.sep)
        for name in scores:
            rows[name] = parse_numbers(rows[name], decimal)
    return rows


def tidy_column(column: pd.Series) -> pd.Series:
    """A column as text without outer spaces, with each distinct value stored once."""
    codes, texts = pd.factorize(column)
    tidy = [
        sys.intern(unicodedata.normalize("NFC", str(text).replace("\0", "").strip()))
        for text in texts.tolist()
    ]
    # The code of a missing value is -1, which picks the empty text at the end.
    return pd.Series(pd.Series([*tidy, ""]).array.take(codes), column.index, name=column.name)


def _from_line(text: TextIO, line: int) -> TextIO:
    text.seek(0)
    for _ in range(line - 1):
        text.readline()
    return text


def _column_names(sample: pd.DataFrame, header: Header, first_line: str) -> tuple[list[str], int]:
    """The names of the columns, and the line on which the first row starts."""
    names = tidy_column(sample.iloc[0]).tolist()
    while not names[-1]:
        names.pop()
    # Separators at the end of the line stand for columns without a name.
    names += [""] * (len(first_line.rstrip("\n")) - len(first_line.rstrip(f"{header.sep}\n")))
    if not header.has_names:
        return [str(number + 1) for number in range(len(names))], header.line
    # R's write.table starts each row with its name, and gives that column no heading. After
    # commas, one field too many is as likely to be half of a decimal number.
    rows = sample.iloc[1:].loc[lambda rows: rows[0] != ""]
    has_row_names = len(rows) and rows[0].is_unique and (rows[len(names)] != "").all()
    if has_row_names and header.sep != ",":
        names.insert(0, "")
    return names, header.line + 1 + "".join(sample.iloc[0]).count("\n")


def _refuse_split_decimals(sample: pd.DataFrame, numeric: set[int], names: list[str]) -> None:
    """Unquoted, the probability 0,46 falls into two columns, and every score reads as 0."""
    for place in numeric:
        pairs = (sample[place] + "," + sample[place + 1]).loc[lambda pair: pair != ","]
        if pairs.str.fullmatch(r"0,\d*|1,0*").all() and pairs.str.match(r"0,0*[1-9]").any():
            raise ValueError(
                f"column {names[place]!r} and the next look like one number with a decimal comma, "
                f"as in {pairs.iloc[0]}. {_NEEDS_QUOTES} If they are two, pass --decimal ."
            )


def _numbered(chunks: Iterator[pd.DataFrame], text: TextIO, line: int) -> Iterator[pd.DataFrame]:
    """Index each chunk by line, allowing for quoted cells that span several."""
    closings = {}  # by the line on which such a cell ends: where its row starts, and how it ends
    for chunk in chunks:
        breaks = np.zeros(len(chunk), dtype=np.int64)
        spanning = []
        for _, column in chunk.select_dtypes(exclude=["number", "bool"]).items():
            cells = (column if is_string_dtype(column) else column.astype(str)).tolist()
            if "\n" in "".join(cells):
                in_cell = np.array([cell.count("\n") for cell in cells])
                breaks += in_cell
                spanning += [(row, breaks[row], cells[row]) for row in np.flatnonzero(in_cell)]
        starts = line + np.arange(len(chunk)) + breaks.cumsum() - breaks
        for row, lines_down, cell in spanning:
            closing = cell.rpartition("\n")[2].replace('"', '""') + '"'
            closings[starts[row] + lines_down] = starts[row], closing
        line += len(chunk) + int(breaks.sum())
        yield chunk.set_axis(pd.Index(starts, name="line"))
    # Two stray quotation marks make pandas join every row between them into one cell.
    for number, written in enumerate(islice(_from_line(text, 1), max(closings, default=0)), 1):
        if number in closings and not written.startswith(closings[number][1]):
            raise _left_open(closings[number][0])


def _filled_rows(chunk: pd.DataFrame, width: int) -> pd.DataFrame:
    """The rows that are not blank. None may hold anything beyond the header's ``width``."""

    def is_filled(column: pd.Series) -> np.ndarray:
        if column.dtype.kind in "iufb":
            return np.ones(len(column), dtype=bool)
        codes, texts = pd.factorize(column)
        return np.array([bool(str(text).strip()) for text in texts.tolist()], dtype=bool)[codes]

    for place in chunk.columns[width:]:
        if len(too_long := chunk.index[is_filled(chunk[place])]):
            problem = f"line {too_long[0]} has more fields than the header's {width}."
            raise ValueError(f"{problem} {_NEEDS_QUOTES}")
    if any(dtype.kind in "iufb" for dtype in chunk.dtypes.iloc[:width]):
        return chunk  # a blank row would have made every column text
    blank = chunk
    for place in chunk.columns[:width]:
        blank = blank[~is_filled(blank[place])]
    return chunk.drop(blank.index) if len(blank) else chunk


@contextmanager
def _explaining_faults(text: TextIO, first_line: int) -> Iterator[None]:
    """Go to a line, and say in plain words why pandas cannot parse what follows it."""
    _from_line(text, first_line)
    try:
        yield
    except pd.errors.ParserError as error:
        opened = None
        for number, line in enumerate(_from_line(text, first_line), start=first_line):
            if line.count('"') % 2:
                opened = None if opened else number
        if opened:
            raise _left_open(opened) from None
        raise ValueError(
            f"a row has more fields than the header. {_NEEDS_QUOTES} "
            f"pandas, which counts line {first_line} as its line 1, says: {error}"
        ) from None


def _left_open(line: int) -> ValueError:
    return ValueError(f"line {line} opens a quotation mark and leaves it open.")
