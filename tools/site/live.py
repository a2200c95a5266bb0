"""Make the lessons live: their quizzes, exercises, explorers and progress become controls."""

import json
import re
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import prlab
from prlab.files.resources import NOTEBOOKS
from prlab.practice.lessons import lesson_paths, practice_call, read_notebook
from prlab.practice.progress import progress_in
from prlab.practice.routes import ROUTES, WHOLE_COURSE
from tools.site import ROOT, controls, download
from tools.site.markup import in_markdown, render
from tools.site.wording import for_the_page

SCRIPTS = ["course", "store", "python", "progress", "quiz", "exercise", "explorer"]
_EXPLORER = re.compile(r"^prlab\.explore_\w+\(", re.M)
_ROUTE_HOURS = re.compile(r"^\| `([\w-]+)` \| (\S+) \|", re.M)


def make_live(app: Sphinx, page: str, source: list[str]) -> None:
    """Rewrite a notebook as Sphinx reads it. The file, which readers download, stays as it is."""
    if not page.startswith("notebooks/"):
        return
    notebook, cells, code = nbformat.v4.reads(source[0]), [], []
    for cell, following in zip(notebook.cells, [*notebook.cells[1:], None], strict=True):
        if cell.cell_type == "markdown":
            leads_to_code = bool(following) and not _EXPLORER.search(following.source)
            cell.source = for_the_page(cell.source, leads_to_code)
            if "next" in cell.metadata.get("tags", []):
                cell.source = f"```{{container}} live-next\n{cell.source}\n```"
        elif html := _control_for(cell, code, Path(page).name, Path(app.outdir)):
            cell = nbformat.v4.new_markdown_cell(in_markdown(html), id=cell.id)
        else:
            code.append(cell.source)
            if cells and "**Predict" in cells[-1].source:
                cell.metadata.tags = [*cell.metadata.get("tags", []), "predicted"]
        cells.append(cell)
    opening, heading, rest = cells[0].source.partition("\n## ")
    cells[0].source = f"{opening}\n\n{in_markdown(download.PLACE)}\n{heading}{rest}"
    source[0] = json.dumps(notebook | {"cells": cells})


def fold_predicted_results(_: Sphinx, doctree: nodes.document) -> None:
    """In a notebook the reader predicts before running the cell. A page must hold it back."""
    opening = '<details class="live-result"><summary>Predict first, then show the result</summary>'
    for cell in doctree.findall(nodes.container):
        if "tag_predicted" in cell["classes"]:
            cell.insert(1, nodes.raw("", opening, format="html"))
            cell.append(nodes.raw("", "</details>", format="html"))


def _control_for(cell: NotebookNode, code: list[str], lesson: str, site: Path) -> str | None:
    """The HTML that takes the place of a code cell, if any does. ``code`` is what ran before."""
    if call := practice_call(cell):
        if call["kind"] == "quiz":
            return controls.quiz(prlab.quiz(call["slug"]))
        return controls.exercise(prlab.exercise(call["slug"]), cell, code, site)
    if _EXPLORER.search(cell.source):
        return controls.explorer(f"{lesson}-{cell.execution_count}", [*code, cell.source], site)
    if cell.source.endswith("prlab.progress()"):
        return render("progress", routes=ROUTES)
    return None


class ExplorerDirective(SphinxDirective):
    """An explorer in a Markdown page: its name, then code that ends in the call that makes it."""

    required_arguments, has_content = 1, True
    site: Path

    def run(self) -> list[nodes.Node]:
        html = controls.explorer(self.arguments[0], list(self.content), self.site)
        return [nodes.raw("", html, format="html")]


class RoutesDirective(SphinxDirective):
    """A card for each route. Each line of the content is a route's name, a colon and its aim."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        index = "\n".join(cell.source for cell in read_notebook(NOTEBOOKS / "index.ipynb").cells)
        hours = dict(_ROUTE_HOURS.findall(index))
        aims = dict(line.split(": ", 1) for line in self.content)
        first = {name: lesson_paths()[numbers[0]].stem for name, numbers in ROUTES.items()}
        html = render("routes", routes=ROUTES, hours=hours, aims=aims, first=first)
        return [nodes.raw("", html, format="html")]


def course() -> dict[str, Any]:
    """The routes, and what must be solved to finish each lesson."""
    lessons = {
        each.file[:2]: {"title": each.title, "page": Path(each.file).stem, "slugs": each.unsolved}
        for each in progress_in(None).lessons
    }
    return {"routes": ROUTES, "wholeCourse": WHOLE_COURSE, "lessons": lessons}


def write_scripts(app: Sphinx) -> None:
    """The two scripts that are not in docs/static/live: the course, and Jupyter's own sliders."""
    folder = Path(app.outdir, "_static/live")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "course.js").write_text(f"const live = {{ course: {json.dumps(course())} }};\n")
    (folder / "sliders.js").write_bytes((ROOT / "prlab/explorers/widget.js").read_bytes())


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write_scripts)
    app.connect("source-read", make_live)
    app.connect("doctree-read", fold_predicted_results)
    ExplorerDirective.site = Path(app.outdir)
    app.add_directive("explorer", ExplorerDirective)
    app.add_directive("routes", RoutesDirective)
    app.add_css_file("live/live.css")
    for name in SCRIPTS:
        app.add_js_file(f"live/{name}.js", loading_method="defer")
