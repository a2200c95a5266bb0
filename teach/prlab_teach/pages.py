"""The templates of the pages that grading writes."""

import jinja2

from prlab.plots import palette
from prlab_teach.safe_html import as_typed, rendered

COLOURS = {
    "no marks": palette.POSITIVE,
    "some marks": palette.CAUTION,
    "full marks": palette.NEGATIVE,
    "not marked yet": "lightgrey",
}


def number(value: float | None) -> str:
    return "–" if value is None else f"{value:g}"


PAGES = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)
PAGES.filters |= {"number": number, "rendered": rendered, "as_typed": as_typed}
PAGES.globals["colours"] = COLOURS
