"""What grading needs to know about one assignment."""

import hashlib
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution, is_task

from prlab_teach.folder import Course
from prlab_teach.handouts import data_files


class Assignment:
    """A handout of one notebook, and the tests that the gradebook holds for it."""

    def __init__(self, course: Course, name: str) -> None:
        self.course, self.name = course, name
        handouts = list(course.path("release", name).glob("*.ipynb"))
        if len(handouts) != 1:
            raise ValueError(
                f"{name} has {len(handouts)} notebooks, and prlab grades assignments of one. "
                "Give each notebook a folder of its own in source/, and run `prlab assign`."
            )
        self.notebook = handouts[0].stem
        self.handout = nbformat.read(handouts[0], as_version=4)
        self.cells = {grade_id(cell): cell for cell in self.handout.cells if grade_id(cell)}
        self.points = {
            key: float(cell.metadata.nbgrader.points)
            for key, cell in self.cells.items()
            if is_grade(cell) or is_task(cell)
        }
        self.source = course.path("source", name)
        self.data_files = data_files(course, name, course.path("release", name))
        self.results = course.results(name)
        with course.gradebook() as gradebook:
            try:
                cells = gradebook.find_notebook(self.notebook, name).source_cells
            except ValueError:
                raise ValueError(f"{name} is not in the gradebook. Run `prlab assign`.") from None
            self.full_sources = {cell.name: cell.source for cell in cells}

    @property
    def out_of(self) -> float:
        return sum(self.points.values())

    @cached_property
    def model_answers(self) -> dict[str, str]:
        source = self.source / f"{self.notebook}.ipynb"
        return answers_in(nbformat.read(source, as_version=4)) if source.exists() else {}

    def fingerprint(self) -> str:
        """Changes when a test, its points or a data file does."""
        code = [self.full_sources[key] for key, cell in self.cells.items() if "outputs" in cell]
        files = [digest(file.read_bytes()) for file in self.data_files]
        return digest(repr((code, self.points, files)).encode())

    def file(self, step: str, student: str) -> Path:
        """A student's notebook at one of nbgrader's steps."""
        return self.course.path(step, self.name, student) / f"{self.notebook}.ipynb"


def grade_id(cell: NotebookNode) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def is_test(cell: NotebookNode) -> bool:
    return bool(is_grade(cell) and not is_solution(cell))


def is_marked_by_hand(cell: NotebookNode) -> bool:
    return bool(is_grade(cell) and is_solution(cell))


def answers_in(notebook: NotebookNode) -> dict[str, str]:
    return {grade_id(cell): cell.source for cell in notebook.cells if is_solution(cell)}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
