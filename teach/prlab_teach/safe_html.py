"""Students' Markdown and HTML, made fit to open in a teacher's or a student's browser."""

import contextlib
import html
import re
from typing import Any
from urllib.parse import unquote

import mistune
import nh3
from latex2mathml.converter import convert
from markupsafe import Markup
from nbformat import NotebookNode
from nbgrader.utils import is_locked

MAX_CHARACTERS = 100_000  # of Markdown in one cell; pictures do not count
_PICTURES = ("image/png", "image/jpeg", "image/gif")
_MATHML = "math mi mn mo mrow mfrac msqrt mroot msub msup msubsup mover munder munderover mtext"
_MATHML += " mspace mstyle mpadded mphantom mtable mtr mtd"
_MATH_ATTRIBUTES = {"display", "mathvariant", "stretchy", "accent", "linethickness", "width"}
_PICTURE_DATA = re.compile(r"data:image/(png|jpeg|gif);base64,[A-Za-z0-9+/=\s]*")


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, text: str, display: str = "inline") -> str:
        with contextlib.suppress(Exception):  # what is not LaTeX is shown as it was typed
            return str(convert(text, display=display))
        return f"<code>{html.escape(text)}</code>"

    def block_math(self, text: str) -> str:
        return self.inline_math(text, "block")


_MARKDOWN = mistune.create_markdown(
    renderer=_Renderer(escape=False, allow_harmful_protocols=True),  # nh3 decides what stays
    plugins=["math", "table", "strikethrough"],
)


def clean(markup: str, attachments: Any = None) -> str:
    """Text, tables, formulas, links and embedded pictures. Nothing in it runs or is fetched."""

    def value_of(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            with contextlib.suppress(LookupError, TypeError, StopIteration):
                forms = attachments[unquote(value).removeprefix("attachment:")]
                kind = next(kind for kind in _PICTURES if kind in forms)
                value = f"data:{kind};base64,{''.join(forms[kind])}"
            return value if _PICTURE_DATA.fullmatch(value) else None
        return None if attribute == "href" and not re.match("https?://", value) else value

    return nh3.clean(
        markup,
        tags=nh3.ALLOWED_TAGS | set(_MATHML.split()),
        attributes=nh3.ALLOWED_ATTRIBUTES | dict.fromkeys(_MATHML.split(), _MATH_ATTRIBUTES),
        url_schemes={"http", "https", "data", "attachment"},
        attribute_filter=value_of,
    )


def rendered(markdown: str, attachments: Any = None) -> Markup:
    markup = f"<pre>{html.escape(markdown)}</pre>"
    if len(markdown) <= MAX_CHARACTERS:
        with contextlib.suppress(RecursionError):
            markup = str(_MARKDOWN(markdown))
    return Markup(clean(markup, attachments))


def disarm(notebook: NotebookNode) -> None:
    """Formgrader puts cells and outputs into its page as they are, so they are cleaned first."""
    for cell in notebook.cells:
        if cell.cell_type != "code" and not is_locked(cell):
            cell.metadata.prlab_typed = cell.source
            text = (
                cell.source if cell.cell_type == "markdown" else f"<pre>{html.escape(cell.source)}"
            )
            cell.cell_type, cell.source = (
                "markdown",
                _sealed(rendered(text, cell.get("attachments"))),
            )
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data, output.metadata = _disarmed(output.data), {}
    notebook.metadata.pop("widgets", None)
    notebook.metadata.prlab_disarmed = True


def as_typed(cell: NotebookNode) -> str:
    return str(cell.metadata.get("prlab_typed", cell.source))


def _disarmed(forms: dict[str, str]) -> dict[str, str]:
    kept = {"text/plain": forms.get("text/plain", "")}
    if "text/html" in forms:
        return kept | {"text/html": _sealed(clean(forms["text/html"]))}
    if "text/markdown" in forms:
        return kept | {"text/html": _sealed(rendered(forms["text/markdown"]))}
    for kind in forms.keys() & _PICTURES:
        if _PICTURE_DATA.fullmatch(f"data:{kind};base64,{forms[kind]}"):
            kept[kind] = forms[kind]
    return kept


def _sealed(markup: str) -> str:
    """One line of HTML, in which neither Markdown nor MathJax finds anything more to do."""
    one_line = re.sub(r"[\n\r$\\`]", lambda found: f"&#{ord(found[0])};", str(markup))
    return f'<div class="tex2jax_ignore mathjax_ignore">{one_line}</div>'
