"""A student's notebook, read with suspicion."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MAX_CELLS = 2000
_KINDS = ("code", "markdown", "raw")
_TYPED_ID = re.compile(r"""^STUDENT_ID *= *["']?([^"'#\n]*)""", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    """The little that is kept of a submitted cell: no outputs, tags or points."""

    kind: str
    source: str
    id: str
    grade_id: str
    checksum: str
    attachments: Any


def read_cells(content: bytes) -> list[Cell] | None:
    """The cells of a notebook, or None if the content is not one."""
    try:
        cells = []
        for cell in json.loads(content)["cells"]:
            marks = (cell.get("metadata") or {}).get("nbgrader") or {}
            source = "".join(cell["source"]).encode(errors="replace").decode()
            kind = cell["cell_type"] if cell["cell_type"] in _KINDS else "raw"
            names = cell.get("id", ""), marks.get("grade_id", ""), marks.get("checksum", "")
            cell_id, key, checksum = map(str, names)
            cells.append(Cell(kind, source, cell_id, key, checksum, cell.get("attachments")))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return cells if len(cells) <= MAX_CELLS else None


def received(results: Path, file_digest: str) -> Path:
    """Every file that was chosen for grading is kept as it came, under its digest."""
    return results / "received" / f"{file_digest}.ipynb"


def received_cells(results: Path, file_digest: str) -> list[Cell]:
    path = received(results, file_digest)
    return read_cells(path.read_bytes()) or [] if path.exists() else []


def typed_id(cells: list[Cell]) -> str:
    """The id that the student typed, or "" if there is none."""
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    typed: list[str] = _TYPED_ID.findall(code)
    return typed[-1].strip()[:100] if typed else ""
