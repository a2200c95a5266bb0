"""What one student gets back: a page, or for Canvas a notebook."""

import html

from nbformat import NotebookNode, v4

from prlab_teach.assignment import Assignment
from prlab_teach.pages import PAGES, number
from prlab_teach.results import Result
from prlab_teach.safe_html import as_typed

# Every other status is for the teacher: it may name a classmate, voice a doubt, or quote a test.
_FOR_THE_STUDENT = {"timed out", "out of memory", "crashed kernel", "blank"}
_FOR_THE_STUDENT |= {"not a notebook", "wrong notebook", "too large", "missing"}


def _notes(result: Result) -> list[str]:
    return [sentence for status, sentence in result.problems if status in _FOR_THE_STUDENT]


def feedback_page(assignment: Assignment, result: Result) -> str:
    about = {"title": assignment.name, "out_of": assignment.out_of, "notes": _notes(result)}
    return PAGES.get_template("feedback.html").render(result=result, **about)


def feedback_notebook(assignment: Assignment, result: Result) -> str:
    """Canvas gives a returned file the name of the student's own, so it has to be a notebook."""
    total = f"**{number(result.score)} of {number(assignment.out_of)} points.**"
    opening = [f"# Feedback on {assignment.name}", total, *map(html.escape, _notes(result))]
    cells = [v4.new_markdown_cell("\n\n".join(opening))]
    for mark in result.marks:
        verdict = f"**{number(mark.score)} of {number(mark.points)} points.** {mark.verdict}"
        comment = f"\n\n**Your teacher writes:** {mark.comment}" if mark.comment else ""
        cells += map(_without_outputs, [*mark.task, *mark.answers])
        cells.append(v4.new_markdown_cell(f"{verdict}{comment}\n\n---"))
    for place, cell in enumerate(cells):
        cell.id = f"cell-{place}"
    notebook = v4.new_notebook(cells=cells)
    if kernel := assignment.handout.metadata.get("kernelspec"):
        notebook.metadata.kernelspec = kernel
    return str(v4.writes(notebook))


def _without_outputs(cell: NotebookNode) -> NotebookNode:
    if cell.cell_type == "code":
        return v4.new_code_cell(cell.source)
    new = v4.new_markdown_cell(as_typed(cell))
    if cell.get("attachments"):
        new.attachments = cell.attachments
    return new
