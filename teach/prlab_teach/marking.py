"""Run the submissions that need it, several at a time, and store their marks."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Grade, SubmittedNotebook
from nbgrader.preprocessors import LimitOutput
from nbgrader.utils import is_locked
from tqdm import tqdm

from prlab.files.saving import write_whole
from prlab_teach.assignment import Assignment, digest, grade_id, is_marked_by_hand, is_test
from prlab_teach.rebuilding import rebuild
from prlab_teach.records import EARLIER_MARKS, Problem, Record, Records
from prlab_teach.running.run import Run
from prlab_teach.running.runner import Runner
from prlab_teach.safe_html import disarm
from prlab_teach.scores import test_score
from prlab_teach.submissions import read_cells, received

Outcome = tuple[NotebookNode, list[Problem], Run]


def mark_all(runner: Runner, records: Records, jobs: int, retry: bool, force: bool) -> None:
    """Grade what is new or changed; with ``retry``, also what was stopped last time."""
    assignment = runner.assignment
    tests = assignment.fingerprint()
    _query_changed_points(assignment, records)
    if records.model != (model := digest(repr(assignment.model_answers).encode())):
        records.model = model
        for record in records.students.values():
            record.tried = "" if "doubtful test" in dict(record.notes) else record.tried
    records.save()
    with assignment.course.gradebook() as gradebook:
        stored = {each.student.id for each in gradebook.assignment_submissions(assignment.name)}

    def is_due(student: str, record: Record) -> bool:
        if force or record.tried != record.file + tests:
            return True
        if record.run_problems:
            return retry
        return student not in stored or not assignment.file("autograded", student).exists()

    def execute(student: str) -> Outcome:
        record = records.students[student]
        content = received(assignment.results, record.file).read_bytes()
        notebook, repairs = rebuild(read_cells(content) or [], assignment)
        return notebook, repairs, runner.run(notebook, record.variant or student)

    due = [key for key, record in records.students.items() if record.file and is_due(key, record)]
    if not due:
        return
    runner.sandbox.prove()
    # The processes do the work, so threads are enough. Only this thread writes to the gradebook.
    pool = ThreadPoolExecutor(jobs)
    try:
        runner.rehearse(min(jobs, len(due)))
        running = {pool.submit(execute, student): student for student in due}
        for future in tqdm(as_completed(running), f"Grading {assignment.name}", len(due)):
            student = running.pop(future)
            record = records.students[student]
            try:
                _store(assignment, student, record, *future.result())
            except Exception as error:  # whatever one submission does, the others go on
                record.run_problems = [("failed", f"It could not be graded: {error!r:.300}")]
            if record.run_problems and record.marked not in ("", record.file):
                record.run_problems.append(EARLIER_MARKS)
            record.tried = record.file + tests
            records.save()
    finally:
        runner.cancelled.set()
        pool.shutdown(cancel_futures=True)
        runner.close()


def _query_changed_points(assignment: Assignment, records: Records) -> None:
    """A mark of 4 by hand means something else once the question is worth 3 points, or 8."""
    before, records.points = records.points, assignment.points
    changed = {key for key, most in assignment.points.items() if before.get(key, most) != most}
    if not changed:
        return
    with assignment.course.gradebook() as gradebook:
        for submission in gradebook.notebook_submissions(assignment.notebook, assignment.name):
            if not (record := records.students.get(submission.student.id)):
                continue
            for grade in submission.grades:
                if grade.name in changed and grade.manual_score:
                    grade.needs_manual_grade = True
                    when = f"when it was worth {before[grade.name]:g}"
                    record.notes.append(("check marks", f"{grade.name} was marked by hand {when}."))
        gradebook.db.commit()


def _store(
    assignment: Assignment,
    student: str,
    record: Record,
    notebook: NotebookNode,
    notes: list[Problem],
    run: Run,
) -> None:
    record.run_problems = list(run.problems)
    if run.problems and record.complete:
        record.run_problems.append(EARLIER_MARKS)
        return
    scores = _scores(assignment, notebook, run)
    is_new_file = record.marked != record.file
    unproven = [key for key in scores if key in run.script.unproven and scores[key] is None]
    if unproven and not run.problems:
        sentence = f"Your own model answer fails {', '.join(unproven)} too, so no 0 was given."
        notes.append(("doubtful test", sentence))
    for cell in filter(is_locked, notebook.cells):
        cell.source = assignment.full_sources[grade_id(cell)]  # the marker sees the hidden tests
    LimitOutput().preprocess(notebook, {})
    disarm(notebook)
    # If this cannot be written, as on a full disk, the gradebook is still as it was.
    write_whole(assignment.file("autograded", student), nbformat.v4.writes(notebook))
    # With autoflush, SQLAlchemy warns about the way nbgrader adds a submission.
    with assignment.course.gradebook() as gradebook, gradebook.db.no_autoflush:
        gradebook.update_or_create_student(student)
        submission = gradebook.update_or_create_submission(assignment.name, student).notebooks[0]
        if is_new_file:
            notes += _what_a_new_file_changes(submission, scores)
        for grade in submission.grades:
            _set_score(grade, scores.get(grade.name), is_new_file, was_stopped=bool(run.problems))
        gradebook.db.commit()
    if not is_new_file:
        notes += [note for note in record.notes if note[0] in ("check marks", "lower marks")]
    record.marked, record.complete, record.notes = record.file, not run.problems, notes


def _scores(assignment: Assignment, notebook: NotebookNode, run: Run) -> dict[str, float | None]:
    """Each question's automatic mark, or None where a person must give one."""
    scores: dict[str, float | None] = {}
    for place, cell in enumerate(notebook.cells):
        key = grade_id(cell)
        if is_marked_by_hand(cell):
            is_blank = cell.source == assignment.cells[key].source and not cell.get("attachments")
            scores[key] = 0 if is_blank and not cell.metadata.get("prlab_elsewhere") else None
        elif is_test(cell):
            score = test_score(cell) if place < run.finished else None
            # After a stop, a test that did not pass may not have had its chance.
            is_after_a_stop = run.stopped_at is not None and place >= run.stopped_at
            is_doubtful = is_after_a_stop or key in run.script.unproven
            scores[key] = None if is_doubtful and not score else score
    return scores


def _set_score(grade: Grade, score: float | None, is_new_file: bool, was_stopped: bool) -> None:
    if score is not None or is_new_file or not was_stopped:
        grade.auto_score = score
    if grade.manual_score is None:
        grade.needs_manual_grade = grade.auto_score is None
    elif is_new_file:
        grade.needs_manual_grade = True


def _what_a_new_file_changes(
    submission: SubmittedNotebook, scores: dict[str, float | None]
) -> list[Problem]:
    notes = []
    if by_hand := [grade.name for grade in submission.grades if grade.manual_score is not None]:
        notes.append(("check marks", f"Marked by hand for an earlier file: {', '.join(by_hand)}."))
    pairs = [(grade.auto_score, scores.get(grade.name)) for grade in submission.grades]
    known = [(old, new) for old, new in pairs if old is not None and new is not None]
    before, now = sum(old for old, _ in known), sum(new for _, new in known)
    if now < before:
        notes.append(
            ("lower marks", f"The tests gave an earlier file {before:g}, and this {now:g}.")
        )
    return notes
