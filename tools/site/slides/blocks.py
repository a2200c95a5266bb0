"""A lesson as a run of blocks: its headings, what a slide can show, and the prose between."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, Literal

import mistune
from bs4 import BeautifulSoup, Tag
from latex2mathml.converter import convert
from nbformat import NotebookNode

import prlab
from prlab.practice.lessons import practice_call
from prlab.practice.quiz import lettered
from tools.site.recording import record_explorer
from tools.site.slides.figures import rows_of
from tools.site.slides.frames import frames_of
from tools.site.wording import for_the_page

Spoken = Literal["prose", "check"]
Shown = Literal["text", "printed", "figure", "caption", "explorer", "predict", "answer", "quiz"]
Kind = Literal["heading"] | Spoken | Shown
LETTERS_A_LINE = 70
LONGEST_LIST = 450  # letters; a longer list is prose to be spoken, not read off a wall
LONGEST_PRINTOUT = 13  # lines
WIDEST_COLUMNS = 77  # letters; longer printed lines fit only in the narrower letters of the text


@dataclass(frozen=True)
class Block:
    """``content`` is HTML, except for an explorer and a quiz. ``lines`` is about its height."""

    kind: Kind
    content: Any
    lines: int = 0


_markdown = mistune.create_markdown(escape=False, plugins=["table", "math"])
_markdown.renderer.register("block_math", lambda _, latex: convert(latex, display="block"))
_markdown.renderer.register("inline_math", lambda _, latex: convert(latex))


def blocks_of(notebook: NotebookNode) -> Iterator[Block]:
    code = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            if "next" not in cell.metadata.get("tags", []):
                yield from _from_markdown(for_the_page(cell.source, leads_to_code=False))
        elif call := practice_call(cell):
            if call["kind"] == "quiz":
                yield _quiz(call["slug"])
        else:
            code.append(cell.source)
            shown = [block for output in cell.outputs for block in _from_output(output, code)]
            yield from _with_caption(shown)


def _with_caption(blocks: list[Block]) -> list[Block]:
    """A line or two that a cell prints along with a figure or a table share its slide."""
    match [block for block in blocks if block.kind != "check"]:
        case [Block("printed") as short, Block("text") as table] if short.lines <= 3:
            both = Block("text", short.content + table.content, short.lines + table.lines)
            return [both, *(block for block in blocks if block.kind == "check")]
        case [Block("printed") as short, Block("figure") as figure] if short.lines <= 2:
            rest = [block for block in blocks if block not in (short, figure)]
            return [figure, replace(short, kind="caption"), *rest]
    return blocks


def _as_html(markdown: str) -> str:
    # The lessons write a displayed formula on one line, and Mistune wants it on three.
    return str(_markdown(re.sub(r"^\$\$(.+)\$\$$", r"$$\n\1\n$$", markdown, flags=re.M)))


def _elements(markup: str) -> list[Tag]:
    """The outermost elements. A deck travels alone, so it keeps no link to the other pages."""
    soup = BeautifulSoup(markup, "html.parser")
    for link in soup.select("a:not([href^='https://'])"):
        if link["href"].startswith("glossary") and link.strong:
            link.strong.name = "dfn"
        link.unwrap()
    return soup.find_all(recursive=False)


def _text(element: Tag, kind: Kind = "text") -> Block:
    parts = element.select("li, p") or [element]
    lines = sum(ceil(len(part.text) / LETTERS_A_LINE) for part in parts)
    return Block(kind, str(element), lines)


def _table(table: Tag) -> Block:
    for styled in [table, *table.select("[style]")]:
        del styled["style"], styled["border"]
    rows = table.select("tr")
    return Block("text", str(table), 1 + sum(ceil(len(row.text) / LETTERS_A_LINE) for row in rows))


def _printed(text: str) -> Block:
    lines = text.splitlines()
    letters = max(map(len, lines))
    look = 'class="long"' if letters > WIDEST_COLUMNS else f'style="--letters: {letters}"'
    kind: Kind = "printed" if len(lines) <= LONGEST_PRINTOUT else "prose"
    return Block(kind, f"<pre {look}>{html.escape(text)}</pre>", len(lines))


def _from_markdown(markdown: str) -> Iterator[Block]:
    elements = _elements(_as_html(markdown))
    # A whole sentence in bold is a rule to remember, unless it is one of a run of short labels.
    has_labels = any(len(bold.text.split()) < 4 for each in elements for bold in _in_bold(each))
    for element in elements:
        yield from _from_text(element)
        for bold in [] if has_labels else _in_bold(element):
            yield Block("text", f'<p class="rule">{bold.decode_contents()}</p>', 2)


def _in_bold(element: Tag) -> list[Tag]:
    bolds = element.find_all("strong", recursive=False)
    return [bold for bold in bolds if re.fullmatch(r"[A-Z].*\.", bold.text)]


def _from_text(element: Tag) -> Iterator[Block]:
    match element.name:
        case "h1" | "h2" | "h3":
            yield Block("heading", element)
        case "blockquote" if element.text.strip().startswith("Predict."):
            element.strong.decompose()
            element.name = "div"
            yield _text(element, "predict")
        case "details":
            element.summary.decompose()
            element.name = "div"
            yield _text(element, "answer")
        case "math":
            yield Block("text", str(element), 3)
        case "table":
            yield _table(element)
        case "pre":
            yield _printed(element.text.rstrip())
        case "blockquote":
            yield _text(element)
        case "ul" | "ol" if len(element.text) <= LONGEST_LIST:
            yield _text(element)
        case _:
            yield Block("prose", str(element))


def _from_output(output: NotebookNode, code: list[str]) -> Iterator[Block]:
    forms = output.get("data", {})
    if "text" in output:
        lines = output.text.rstrip().splitlines()
        if results := "\n".join(line for line in lines if not line.startswith("✓")).strip("\n"):
            yield _printed(results)
        yield from (Block("check", f"<p>{html.escape(one)}</p>") for one in lines if one[:1] == "✓")
    elif forms["text/plain"].startswith("Explorer: "):
        yield Block("explorer", frames_of(record_explorer(code)[0]))
    elif "text/html" in forms:
        soup = BeautifulSoup(forms["text/html"], "html.parser")
        report = soup.select_one(".prlab-report")
        for part in report.find_all(recursive=False) if report else [soup]:
            yield from _from_html_output(part)


def _from_html_output(part: Tag) -> Iterator[Block]:
    """A figure, a table, or one part of a report."""
    if table := (part if part.name == "table" else part.table):
        yield _table(table)
    elif images := part.select("img"):
        for sources in zip(*(rows_of(image["src"]) for image in images), strict=True):
            for image, source in zip(images, sources, strict=True):
                image.attrs = {"alt": image["alt"], "src": source}
            yield Block("figure", "".join(map(str, images)))
    elif "decision" in part.get("class", []):
        yield _text(part)
    else:
        yield Block("prose", f"<p>{html.escape(part.text)}</p>")


def _quiz(slug: str) -> Block:
    question = prlab.quiz(slug)
    options = [
        {"text": _as_html(text), "why": _as_html(why), "is_right": letter == question.right}
        for letter, (text, why) in lettered(question.options.items()).items()
    ]
    hints = [_as_html(f"**Hint.** {hint}") for hint in question.hints]
    return Block("quiz", {"text": _as_html(question.text), "options": options, "hints": hints})
