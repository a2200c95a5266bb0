"""A student's notebook, rebuilt so that each of the handout's cells is in it exactly once."""

import copy

from nbformat import NotebookNode, from_dict, v4
from nbgrader.utils import is_grade, is_solution

from prlab_teach.assignment import Assignment, grade_id, is_marked_by_hand
from prlab_teach.recognition import places
from prlab_teach.records import Problem
from prlab_teach.submissions import Cell

_NEW_CELL = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}
_DELETED = "# This cell was deleted. Look for the answer in the cells around it."
_SENTENCES = {
    "duplicated cell": "There are several copies of {}; all were kept, in order.",
    "deleted cell": "Missing, and put back: {}.",
    "edited tests": "Changed by the student, and restored: {}.",
    "answer elsewhere": "The cell for {} is empty, but the answer may be in another one.",
}


def answered(cells: list[Cell], assignment: Assignment) -> int:
    """The number of answer cells that differ from the handout's."""
    return sum(
        any(cells[place].source.strip() != assignment.cells[key].source.strip() for place in found)
        for key, found in places(cells, assignment).items()
        if is_solution(assignment.cells[key])
    )


def has_additions(cells: list[Cell], assignment: Assignment) -> bool:
    return any(cell.metadata.get("prlab_added") for cell in rebuild(cells, assignment)[0].cells)


def rebuild(cells: list[Cell], assignment: Assignment) -> tuple[NotebookNode, list[Problem]]:
    """The student's cells in their order, and what had to be mended."""
    handed_out = {" ".join(cell.source.split()) for cell in assignment.handout.cells} | {""}
    slots = [[_as_ordinary_cell(cell, handed_out)] for cell in cells]
    faults: dict[str, list[str]] = {status: [] for status in _SENTENCES}
    waiting: list[NotebookNode] = []
    for key, found in places(cells, assignment).items():
        new = copy.deepcopy(assignment.cells[key])
        if not found:
            if is_solution(new):
                new.source = _DELETED  # the blank would undo an answer given in another cell
            if is_solution(new) or new.cell_type == "code":
                faults["deleted cell"].append(key)
            waiting.append(new)
            continue
        if len(found) > 1:
            faults["duplicated cell"].append(key)  # the copies still run, as ordinary cells
        typed_into: list[NotebookNode] = []
        if is_solution(new):
            place = next((p for p in found if cells[p].source != new.source), found[0])
            new.source = cells[place].source
            if new.cell_type == "markdown" and "attachments" in slots[place][0]:
                new.attachments = slots[place][0].attachments
        else:
            place = found[-1]
            same_edition = cells[place].checksum in ("", new.metadata.nbgrader.get("checksum"))
            if same_edition and slots[place][0].metadata.get("prlab_added"):
                if new.cell_type == "code":
                    faults["edited tests"].append(key)
                else:
                    typed_into = slots[place]  # an answer may have been typed under its question
        slots[place], waiting = [*waiting, new, *typed_into], []
    notebook = v4.new_notebook(metadata=copy.deepcopy(assignment.handout.metadata))
    notebook.cells = [cell for slot in [*slots, waiting] for cell in slot]
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        is_blank = (
            is_marked_by_hand(cell) and cell.source == assignment.cells[grade_id(cell)].source
        )
        if is_blank and stray_answers(notebook, number, anywhere=True):
            faults["answer elsewhere"].append(grade_id(cell))
            cell.metadata.prlab_elsewhere = True
    return notebook, [
        (status, _SENTENCES[status].format(", ".join(keys)))
        for status, keys in faults.items()
        if keys
    ]


def stray_answers(notebook: NotebookNode, place: int, anywhere: bool = False) -> list[NotebookNode]:
    """Added cells between a question's neighbours; with ``anywhere``, added prose elsewhere too."""
    graded = [number for number, cell in enumerate(notebook.cells) if is_grade(cell)]
    start = max((number for number in graded if number < place), default=-1)
    end = min((number for number in graded if number > place), default=len(notebook.cells))
    return [
        cell
        for number, cell in enumerate(notebook.cells)
        if cell.metadata.get("prlab_added")
        if start < number < end or (anywhere and cell.cell_type != "code")
    ]


def _as_ordinary_cell(cell: Cell, handed_out: set[str]) -> NotebookNode:
    new = _NEW_CELL[cell.kind](cell.source)
    if cell.kind == "markdown" and isinstance(cell.attachments, dict):
        new.attachments = from_dict(cell.attachments)
    if " ".join(cell.source.split()) not in handed_out:
        new.metadata.prlab_added = True
    return new
