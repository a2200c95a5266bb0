"""The HTML that the site adds to the lessons, from the files in templates/."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined


def templates_in(folder: Path) -> Environment:
    return Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


_templates = templates_in(Path(__file__).with_name("templates"))


def render(template: str, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(values)


def in_markdown(html: str) -> str:
    return f"`````{{raw}} html\n{html}\n`````"
