"""A deck of slides for each lesson, made from its notebook: one file that needs nothing else."""

import zipfile
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from prlab.plots import palette
from prlab.practice.lessons import lesson_paths, read_notebook, title_of
from tools.site import NODE_MODULES
from tools.site.markup import templates_in
from tools.site.slides.blocks import blocks_of
from tools.site.slides.deck import slides_of

FOLDER, ARCHIVE = "slides", "prlab-slides.zip"
PLACE = "<!-- every deck -->"  # where a page wants the list of decks

_templates = templates_in(Path(__file__).parent)
_templates.globals["reveal"] = lambda name: (NODE_MODULES / "reveal.js" / name).read_text("utf-8")


def deck_of(lesson: Path) -> str:
    notebook = read_notebook(lesson)
    slides = slides_of(blocks_of(notebook))
    template = _templates.get_template("deck.html")
    return template.render(title=title_of(notebook), slides=slides, palette=palette)


def write_decks(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    folder = Path(app.outdir, FOLDER)
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / ARCHIVE, "w", zipfile.ZIP_DEFLATED) as archive:
        for lesson in lesson_paths().values():
            deck = folder / f"{lesson.stem}.html"
            deck.write_text(deck_of(lesson), encoding="utf-8")
            archive.write(deck, f"{Path(ARCHIVE).stem}/{deck.name}")


def add_links(app: Sphinx, page: str, _: str, context: dict[str, Any], tree: Any) -> None:
    if tree is None:
        return
    links = _templates.get_template("links.html").module
    folder = "../" * page.count("/") + FOLDER
    names = [lesson.stem for lesson in lesson_paths().values()]
    body = context["body"].replace(PLACE, links.to_all(folder, names, ARCHIVE))
    if (name := page.removeprefix("notebooks/")) in names:
        body = body.replace("</h1>", "</h1>" + str(links.to_one(folder, name)), 1)
    context["body"] = body


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", add_links)
    app.connect("build-finished", write_decks)
