"""The report as its user holds it: shown, printed, saved or turned into JSON."""

import math
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

from prlab.files.saving import write_whole
from prlab.report.findings import findings
from prlab.report.page import render_page
from prlab.report.summary import Decision, Finding, Summary
from prlab.report.text import render_text

FORMAT_VERSION = 1
_NOT_IN_JSON = ("held_out_by_score", "curves")


@dataclass(frozen=True, repr=False, eq=False)
class Report(Summary):
    """What ``evaluate`` returns. It shows itself in a notebook, and prints as a short summary."""

    decision: Decision

    @property
    def findings(self) -> list[Finding]:
        """What the data does not support, in plain words."""
        return findings(self)

    def to_dict(self) -> dict[str, Any]:
        """The report in the types of JSON. An undefined or infinite number is None."""
        names = ["decision", *(field.name for field in fields(self)), "findings"]
        values = {name: getattr(self, name) for name in names if name not in _NOT_IN_JSON}
        return {"format_version": FORMAT_VERSION, **_as_json(values)}

    def save(self, path: str | Path) -> None:
        """Write the report as one self-contained HTML file."""
        write_whole(check_destination(path), render_page(self, self.decision, whole=True))

    def __repr__(self) -> str:
        return render_text(self, self.decision)

    def _repr_html_(self) -> str:
        return render_page(self, self.decision, whole=False)


def check_destination(path: str | Path) -> Path:
    """Refuse to write a page into a missing folder, or as or over something that is not a page."""
    path = Path(path).expanduser()
    if not path.parent.is_dir():
        raise ValueError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Name a file, such as report.html.")
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(14).lower()
        if start and start != b"<!doctype html":
            raise ValueError(f"{path} exists and is not an HTML page. Choose another name.")
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(
            f"The report is an HTML page, so name it {path.stem}.html, not {path.name}. For a PDF, "
            "print that page from a browser. For JSON, use --json or to_dict()."
        )
    return path


def _as_json(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    return _as_json(vars(value)) if is_dataclass(value) else value
