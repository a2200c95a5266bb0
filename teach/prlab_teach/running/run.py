"""One run of one notebook: leading the two processes through its cells, within limits."""

import contextlib
import json
import threading
import time
from dataclasses import dataclass
from typing import Any

import psutil
from nbformat import NotebookNode
from nbgrader.utils import is_solution

from prlab_teach.assignment import grade_id, is_test
from prlab_teach.records import Problem
from prlab_teach.running.messages import ANSWER, DONE, ORDER, QUESTION, line
from prlab_teach.running.outputs import checked_outputs
from prlab_teach.running.process import Ended, Process
from prlab_teach.running.script import Script, Step

CELLS_OF_TIME = 10  # a notebook may run for as long as this many cells may
SECONDS_TO_START = 120
SECONDS_TO_STOP = 5  # for a cell that has been interrupted
MAX_PROCESSES = 100
MAX_DISK_BYTES = 10**9
MAX_OUTPUT_BYTES = 2 * 10**7


@dataclass(frozen=True)
class Limits:
    seconds: int  # for one cell
    megabytes: int


class Run:
    """Fills in a notebook's outputs, and notes what stopped the student's code."""

    def __init__(
        self,
        notebook: NotebookNode,
        script: Script,
        limits: Limits,
        cancelled: threading.Event,
        *,
        is_rehearsal: bool = False,
    ) -> None:
        self.cells, self.script, self.is_rehearsal = notebook.cells, script, is_rehearsal
        self.limits, self.cancelled = limits, cancelled
        self.problems: list[Problem] = []
        self.stopped_at: int | None = None  # the first cell that was cut short
        self.finished = 0  # the number of cells that have run
        self.killed = False
        self._answered: list[str] = []  # in a rehearsal, names set since the examiner last ran
        self._room = MAX_OUTPUT_BYTES
        self._end = self._deadline = time.monotonic() + SECONDS_TO_START

    def grade(self, student: Process, examiner: Process, who: dict[str, str]) -> None:
        self.student, self.examiner = student, examiner
        done = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[done], daemon=True)
        watcher.start()
        is_broken_off = False
        try:
            self._order(examiner, "begin", **who)
            self._order(student, "begin", **who)
            self._end = time.monotonic() + CELLS_OF_TIME * self.limits.seconds
            for place, cell in enumerate(self.cells):
                if cell.cell_type == "code" and cell.source.strip():
                    self._run_cell(cell, place)
                self.finished = place + 1
        except Ended:
            if not self.killed:
                self._stop("crashed kernel", "ended the Python process")
            is_broken_off = True
        finally:
            done.set()
            watcher.join()
        if is_broken_off or self.killed:
            examiner.close()  # it may be waiting for an answer

    def _run_cell(self, cell: NotebookNode, place: int) -> None:
        steps = [] if is_solution(cell) else self.script.steps.get(grade_id(cell), [])
        reports = [self._examine(step) for step in steps]
        if not steps:
            watch = self.is_rehearsal and is_solution(cell)
            report = self._timed(self.student, "answer", source=cell.source, watch=watch)
            self._answered += report["changed"] if watch else []
        else:
            step = steps[-1]
            names = {"teachers": [*{*step.mentioned} - {*(step.needs or [])}], "read": step.read}
            # A test is not run there, but the names that it uses are put back.
            source = "" if is_test(cell) else cell.source
            report = self._timed(self.student, "given", source=source, **names)
            if is_test(cell):
                report = reports[-1]
            else:
                self._timed(self.examiner, "agree")
        self._keep(cell, report)
        errors = [output.ename for output in cell.outputs if output.output_type == "error"]
        if any(each["timed_out"] for each in [*reports, report]):
            self._stop("timed out", f"ran for over {self.limits.seconds} s")
        elif "MemoryError" in errors:
            self._stop("out of memory", "asked for more memory than there is")
        elif errors and steps and not any(map(is_test, self.cells[: place + 1])):
            self._stop("set-up failed", "raised an error")

    def _examine(self, step: Step) -> dict[str, Any]:
        needs = step.needs
        if needs is None:  # this is the rehearsal, or the rehearsal did not get this far
            answered = []
            if step.role != "unlocked":
                answered, self._answered = [*{*self._answered} - self.script.imported], []
            needs = self._order(self.examiner, "needs", mentioned=step.mentioned, answered=answered)
        report = self._timed(
            self.examiner,
            "run",
            source=step.source,
            role=step.role,
            needs=needs,
            visible=step.visible,
            read_by_answers=self.script.read_by_answers,
            allowed=None if self.is_rehearsal else step.allowed,
        )
        if self.is_rehearsal:
            has_failed = any(output["output_type"] == "error" for output in report["outputs"])
            step.needs, step.allowed = (
                needs if has_failed else report["supplied"],
                report["features"],
            )
        return report

    def _keep(self, cell: NotebookNode, report: dict[str, Any]) -> None:
        cell.outputs = checked_outputs(report["outputs"])
        self._room -= len(json.dumps(cell.outputs))
        if self._room < 0 and not is_test(cell):
            cell.outputs = []

    def _timed(self, process: Process, order: str, **details: Any) -> dict[str, Any]:
        self._deadline = time.monotonic() + self.limits.seconds + SECONDS_TO_STOP
        report = self._order(process, order, seconds=self.limits.seconds, **details)
        if not isinstance(report, dict) or not {"outputs", "timed_out"} <= report.keys():
            raise Ended
        return report

    def _order(self, process: Process, order: str, **details: Any) -> Any:
        """Give an order, and pass questions and answers between the two until it is done."""
        speaker, message, open_questions = process, line(ORDER, {"do": order, **details}), 0
        while True:
            message = speaker.exchange(message)
            if message.startswith(QUESTION):
                open_questions += 1
            elif message.startswith(ANSWER) and open_questions:
                open_questions -= 1
            elif message.startswith(DONE) and not open_questions:
                with contextlib.suppress(ValueError, RecursionError):
                    return json.loads(message[1:])
                raise Ended
            else:
                raise Ended
            speaker = self.examiner if speaker is self.student else self.student

    def _stop(self, status: str, what: str) -> None:
        place = min(self.finished, len(self.cells) - 1)
        self.stopped_at = place if self.stopped_at is None else self.stopped_at
        self.problems.append((status, f"Cell {grade_id(self.cells[place]) or place + 1} {what}."))

    def _watch(self, done: threading.Event) -> None:
        """Kill both processes, and all that they started, once one is over a limit."""
        while not done.wait(0.1):
            excess = self._excess()
            if excess or self.cancelled.is_set():
                self._stop(*excess or ("failed", "was running when grading was interrupted"))
                self.killed = True
                self.student.kill()
                self.examiner.kill()
                return

    def _excess(self) -> Problem | None:
        for process in (self.student, self.examiner):
            family, used = process.family(), 0
            for member in family:
                with contextlib.suppress(psutil.Error):
                    used += member.memory_info().rss
            if used > self.limits.megabytes * 10**6:
                return "out of memory", f"used over {self.limits.megabytes} MB"
            if len(family) > MAX_PROCESSES:
                return "out of memory", f"started over {MAX_PROCESSES} processes"
        if self.student.bytes_on_disk() > MAX_DISK_BYTES:
            return "out of memory", f"wrote over {MAX_DISK_BYTES / 1e9:g} GB of files"
        if time.monotonic() > self._deadline:
            return "timed out", "could not be interrupted"
        if time.monotonic() > self._end:
            allowed = CELLS_OF_TIME * self.limits.seconds
            return "timed out", f"was running when the notebook's {allowed} s were up"
        return None
