"""Writing an assignment's results: the grades, each student's feedback, and the summary."""

from collections import defaultdict

from prlab.files.saving import write_whole
from prlab.practice.variants import id_key
from prlab_teach.assignment import Assignment
from prlab_teach.feedback import feedback_page
from prlab_teach.records import Records
from prlab_teach.results import Result
from prlab_teach.sheets import Worksheet, recognise
from prlab_teach.spreadsheets import Row, as_csv
from prlab_teach.summary import summary_page


def late_students(records: Records) -> set[str]:
    """Those whom the platform calls late, or whose date is after the teacher's ``--due``."""
    due, layout = records.options.get("due"), recognise(records.sheet)
    numbers = layout.late if isinstance(layout, Worksheet) else set()

    def is_late(folder: str) -> bool:
        label = records.students[folder].label
        if due and label.date:
            return label.date > due
        return label.is_late or label.user in numbers

    return set(filter(is_late, records.students))


def write_reports(
    assignment: Assignment, results: list[Result], late: set[str], same_as: dict[str, str]
) -> None:
    header = ["id", "name", "status", "score", "max_score", "test_score", *assignment.points]
    rows: list[Row] = [[*header, "details", "late", "handed_in", "file", "same_as"]]
    for result in results:
        if result.folder:
            page = feedback_page(assignment, result)
            write_whole(assignment.results / "feedback" / f"{result.folder}.html", page)
        scores = {mark.question: mark.score for mark in result.marks}
        rows.append(
            [
                *(result.id, result.name, result.status),
                *(result.score, assignment.out_of, result.test_score),
                *(scores.get(key) for key in assignment.points),
                result.details,
                "late" if result.folder in late else "",
                *(result.record.label.date, result.record.path, same_as.get(result.folder, "")),
            ]
        )
    write_whole(assignment.results / "summary.html", summary_page(assignment, results, same_as))
    write_whole(assignment.results / "grades.csv", as_csv(rows))


def course_sheet(everything: dict[Assignment, list[Result]]) -> str:
    """A row for each student, and a column for each assignment's final marks."""
    scores: dict[str, dict[str, float | None]] = defaultdict(dict)
    students: dict[str, list[str]] = {}
    for assignment, results in everything.items():
        for result in results:
            if result.folder:
                key = id_key(result.folder)
                scores[key][assignment.name] = result.score if result.is_final else None
                students[key] = [result.id, result.name or students.get(key, ["", ""])[1]]
    titles = [f"{each.name} (of {each.out_of:g})" for each in everything]
    rows: list[Row] = [["id", "name", *titles, "total"]]
    for key, student in students.items():
        each = [scores[key].get(assignment.name) for assignment in everything]
        rows.append([*student, *each, None if None in each else sum(filter(None, each))])
    return as_csv(rows)
