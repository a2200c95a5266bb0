"""Each student's marks as they stand, from the gradebook and the records."""

import builtins
from dataclasses import dataclass, field

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Grade, SubmittedNotebook
from nbgrader.utils import is_solution, is_task

from prlab.files.saving import write_whole
from prlab_teach.assignment import Assignment, grade_id, is_marked_by_hand, is_test
from prlab_teach.rebuilding import stray_answers
from prlab_teach.records import Problem, Record, Records
from prlab_teach.safe_html import disarm

_UNTIL_MARKED = ("check marks", "answer elsewhere", "doubtful test")


@dataclass(frozen=True)
class Mark:
    question: str
    points: float
    score: float | None  # None until it has been marked
    is_test: bool
    task: list[NotebookNode]  # the handout's text that sets the question
    answers: list[NotebookNode]
    verdict: str
    comment: str


@dataclass(frozen=True)
class Result:
    folder: str  # empty for a file of nobody
    record: Record
    problems: list[Problem]
    marks: list[Mark] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def is_final(self) -> bool:
        return self.score is not None and "check marks" not in dict(self.problems)

    @property
    def score(self) -> float | None:
        return _total(self.marks)

    @property
    def test_score(self) -> float | None:
        return _total([mark for mark in self.marks if mark.is_test])

    @property
    def status(self) -> str:
        words = "; ".join(dict.fromkeys(status for status, _ in self.problems))
        return words or ("to mark" if self.score is None else "graded")

    @property
    def details(self) -> str:
        return " ".join(dict.fromkeys(sentence for _, sentence in self.problems))


def _total(marks: list[Mark]) -> float | None:
    scores = [mark.score for mark in marks if mark.score is not None]
    return sum(scores) if scores and len(scores) == len(marks) else None


def read_results(assignment: Assignment, records: Records) -> list[Result]:
    """A result for each student, then one for each file that belongs to nobody."""
    results = []
    with assignment.course.gradebook() as gradebook:
        submissions = gradebook.notebook_submissions(assignment.notebook, assignment.name)
        by_student = {submission.student.id: submission for submission in submissions}
        for folder, record in records.students.items():
            problems, marks = record.problems, []
            if folder in by_student and assignment.file("autograded", folder).exists():
                submission = by_student[folder]
                marks = _marks(assignment, _graded_notebook(assignment, folder), submission)
                if not any(grade.needs_manual_grade for grade in submission.grades):
                    problems = [problem for problem in problems if problem[0] not in _UNTIL_MARKED]
                problems += [
                    (
                        "check marks",
                        f"{each.name} has {_given(each):g} of {each.max_score:g} points.",
                    )
                    for each in submission.grades
                    if _is_too_high(each)
                ]
            elif not problems and record.file:
                problems = [("not run", "The file is collected, but has not been run yet.")]
            elif not problems:
                problems = [("missing", "No file was found.")]
            results.append(Result(folder, record, problems, marks))
    strays = {(stray[0], stray[1]) for each in records.strays.values() for stray in each}
    return results + [Result("", Record(""), [problem]) for problem in sorted(strays)]


def _graded_notebook(assignment: Assignment, student: str) -> NotebookNode:
    path = assignment.file("autograded", student)
    notebook = nbformat.v4.reads(path.read_text(encoding="utf-8"))
    if not notebook.metadata.get("prlab_disarmed"):  # the first release stored it as it ran
        disarm(notebook)
        write_whole(path, nbformat.v4.writes(notebook))
    return notebook


def _given(grade: Grade) -> float | None:
    """The mark without extra credit, which Formgrader keeps in a box of its own."""
    score = grade.auto_score if grade.manual_score is None else grade.manual_score
    return None if score is None else float(score)


def _is_too_high(grade: Grade) -> bool:
    return bool((_given(grade) or 0) > grade.max_score)


def _marks(
    assignment: Assignment, notebook: NotebookNode, submission: SubmittedNotebook
) -> list[Mark]:
    grades = {grade.name: grade for grade in submission.grades}
    comments = {comment.name: comment.manual_comment for comment in submission.comments}
    places = {grade_id(cell): place for place, cell in enumerate(notebook.cells)}
    marks: list[Mark] = []
    task: list[NotebookNode] = []
    answers: list[NotebookNode] = []
    # A question's text and its answers belong to the next cell that carries points.
    for handed_out in assignment.handout.cells:
        key = grade_id(handed_out)
        cell = notebook.cells[places[key]] if key and key in places else handed_out
        if key == "student_id":
            task = []  # what comes before it is the introduction
        if cell.cell_type == "markdown" and not is_solution(cell):
            task.append(handed_out)
        if (is_solution(cell) or is_task(cell)) and (key != "student_id" or comments.get(key)):
            answers.append(cell)
        if key not in grades:
            continue
        grade = grades[key]
        score = None if _given(grade) is None or _is_too_high(grade) else grade.score
        if score is None:
            verdict = "Not marked yet."
        elif grade.manual_score is not None:
            verdict = "Marked by your teacher."
        elif not is_test(cell):
            verdict = "Not answered."
        else:
            verdict = _verdict(assignment, cell, answers, score >= grade.max_score)
        comment = "\n\n".join(filter(None, (comments.get(grade_id(each)) for each in answers)))
        shown = list(filter(is_solution, answers))
        if is_marked_by_hand(cell) and key in places:
            shown += stray_answers(notebook, places[key])
        marks.append(
            Mark(key, grade.max_score, score, is_test(cell), task, shown, verdict, comment)
        )
        task, answers = [], []
    return marks


def _verdict(
    assignment: Assignment, test: NotebookNode, answers: list[NotebookNode], passed: bool
) -> str:
    """Why a test failed, in the teacher's words or Python's.

    Submitted code sees the inputs of a hidden test, so no text that it made is repeated.
    """
    if passed:
        return "Passed."
    outputs = [output for cell in [*answers, test] for output in cell.get("outputs", [])]
    errors = [output for output in outputs if output.output_type == "error"]
    if not errors:
        return "A test did not pass."
    kind, message, key = errors[0].ename, errors[0].evalue.strip(), grade_id(test)
    if kind == "NotImplementedError":
        if not any(kind in answer.source for answer in answers):
            return "It uses the code of an earlier question, which was not answered."
        return "Not answered, or the line that raises NotImplementedError was left in."
    if kind != "AssertionError":
        return f"The code raised {kind if hasattr(builtins, kind) else 'an error'}."
    quoted = f'"{message}"', f"'{message}'"
    if message and any(text in assignment.cells[key].source for text in quoted):
        return f"A visible test failed. {message}"
    if message.startswith("Hint:") and any(text in assignment.full_sources[key] for text in quoted):
        return f"A hidden test failed. {message}"
    return "A test did not pass."
