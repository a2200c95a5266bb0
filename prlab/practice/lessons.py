"""Reading the lessons that prlab ships."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from prlab.files.resources import NOTEBOOKS

_PRACTICE_CALL = re.compile(r'prlab\.(?P<kind>exercise|quiz)\("(?P<slug>[^"]+)"\)\.(?:check|ask)\(')


def notebook_paths() -> list[Path]:
    """The numbered lessons, then the glossary and the index."""
    return sorted(NOTEBOOKS.glob("*.ipynb"))


def lesson_paths() -> dict[str, Path]:
    """The lessons by number, such as "02"."""
    return {path.name[:2]: path for path in notebook_paths() if path.name[:2].isdigit()}


def read_notebook(path: Path) -> Any:
    import nbformat  # here, since its import takes a second that skim_notebook does not need

    # Checking against the schema would take ten times as long as the reading.
    return nbformat.v4.reads(path.read_text(encoding="utf-8"))


def skim_notebook(path: Path) -> Any:
    """Only the cells, to be read and not written back."""
    cells = json.loads(path.read_bytes())["cells"]
    return SimpleNamespace(
        cells=[SimpleNamespace(**cell | {"source": "".join(cell["source"])}) for cell in cells]
    )


def title_of(notebook: Any) -> str:
    return str(notebook.cells[0].source.partition("\n")[0].removeprefix("# "))


def main_cells(notebook: Any) -> Iterator[Any]:
    """The cells that are not under a heading with the word "optional"."""
    optional_level = None
    for cell in notebook.cells:
        is_text = cell.cell_type == "markdown"
        for marks, heading in re.findall(r"^(#+) (.*)", cell.source, re.M) if is_text else []:
            if optional_level is None or len(marks) <= optional_level:
                optional_level = len(marks) if "optional" in heading.lower() else None
        if optional_level is None:
            yield cell


def practice_call(cell: Any) -> re.Match[str] | None:
    """The ``kind`` and ``slug`` of the exercise or quiz question that a cell checks, if any."""
    return _PRACTICE_CALL.search(cell.source) if cell.cell_type == "code" else None
