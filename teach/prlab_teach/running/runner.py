"""Running one assignment's notebooks, from any number of threads."""

import contextlib
import copy
import threading

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from prlab_teach.assignment import Assignment, grade_id, is_test
from prlab_teach.running.isolation import Sandbox
from prlab_teach.running.process import Process
from prlab_teach.running.run import Limits, Run
from prlab_teach.running.script import Script
from prlab_teach.scores import test_score


class Runner:
    """Each notebook gets a new process. There is an examiner for each that runs at once."""

    def __init__(self, assignment: Assignment, limits: Limits, sandbox: Sandbox) -> None:
        self.assignment, self.limits, self.sandbox = assignment, limits, sandbox
        self.script = Script(assignment)
        self.cancelled = threading.Event()
        self._examiners: list[Process] = []  # those that are free

    def rehearse(self, jobs: int) -> None:
        """Grade the model answers, to learn what a student has to supply and which tests work."""
        self._examiners = [self._start("examiner") for _ in range(jobs)]
        notebook = copy.deepcopy(self.assignment.handout)
        for cell in filter(is_solution, notebook.cells):
            cell.source = self.assignment.model_answers.get(grade_id(cell), cell.source)
        run = self.run(notebook, "teacher", is_rehearsal=True)
        self.script.unproven = {
            grade_id(cell)
            for place, cell in enumerate(notebook.cells)
            if is_test(cell) and (place >= run.finished or not test_score(cell))
            if cell.metadata.nbgrader.points
        }

    def run(self, notebook: NotebookNode, student: str, *, is_rehearsal: bool = False) -> Run:
        run = Run(notebook, self.script, self.limits, self.cancelled, is_rehearsal=is_rehearsal)
        examiner = self._examiners.pop()
        try:
            if not examiner.is_alive:
                examiner.close()
                examiner = self._start("examiner")
            with contextlib.closing(self._start("student")) as process:
                run.grade(
                    process, examiner, {"student": student, "assignment": self.assignment.name}
                )
        except BaseException:
            examiner.close()  # it may be in the middle of a test
            raise
        finally:
            self._examiners.append(examiner)
        return run

    def close(self) -> None:
        for examiner in self._examiners:
            examiner.close()

    def _start(self, role: str) -> Process:
        source = self.assignment.source
        files = {file.relative_to(source): file for file in self.assignment.data_files}
        return Process(role, self.sandbox, files)
