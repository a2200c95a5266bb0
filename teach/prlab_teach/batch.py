"""Grading from start to finish: read the export, collect, mark, report."""

import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from prlab.files.saving import write_whole
from prlab_teach.assignment import Assignment
from prlab_teach.collecting import collect
from prlab_teach.enrolment import enrol, keep_sheet
from prlab_teach.exports import Upload, read_export
from prlab_teach.folder import Course
from prlab_teach.handouts import is_stale, make_handout
from prlab_teach.likeness import same_as
from prlab_teach.marking import mark_all
from prlab_teach.matching import File
from prlab_teach.owners import students_without_roster
from prlab_teach.platforms import read_labels
from prlab_teach.recognition import Handouts
from prlab_teach.records import Records
from prlab_teach.reports import course_sheet, late_students, write_reports
from prlab_teach.results import Result, read_results
from prlab_teach.roster import MANABA_LIST, Roster, find_roster, read_roster
from prlab_teach.running.runner import Runner
from prlab_teach.submissions import read_cells
from prlab_teach.upload import write_upload

ROSTER_OPTIONS = ("id_column", "name_column", "encoding", "sep")


@dataclass(frozen=True)
class Outcome:
    results: list[Result]
    late: set[str]
    same_as: dict[str, str]
    about_the_upload: list[str]


def load(course: Course, name: str) -> Assignment:
    # A teacher who has mended a test expects the mended test to be used.
    if name not in course.names("release") or is_stale(course, name):
        make_handout(course, name)
    return Assignment(course, name)


def collected(course: Course) -> list[str]:
    """The assignments for which files have been taken in."""
    return [name for name in course.names("release") if Records(course.results(name)).students]


def take_in(
    course: Course, export: Path, name: str | None, options: dict[str, str], force: bool
) -> tuple[Assignment, str]:
    """Collect the files of an export. Return their assignment, and what the roster was."""
    export = export.expanduser().resolve()
    if course.root.is_relative_to(export):
        raise ValueError(f"{export} holds the course itself. Name the folder of submissions.")
    uploads = read_export(export)
    if name:
        load(course, name)
    handouts, labels = _handouts(course), read_labels([upload.path for upload in uploads])
    notebooks = [read_cells(upload.content) for upload in uploads]
    files = [
        File(upload, labels[upload.path], cells, handouts.answered_by(cells, preferring=name))
        for upload, cells in zip(uploads, notebooks, strict=True)
    ]
    assignment = load(course, name or _commonest(files, handouts))
    roster = _roster(assignment, options, uploads) or _without_roster(assignment, uploads)
    collect(export, files, roster, assignment, force)
    _remember(assignment, options, roster)
    return assignment, roster.description


def refresh(assignment: Assignment, options: dict[str, str]) -> None:
    """With no new export, take in a corrected roster and any new options."""
    remembered = Records(assignment.results).options.get("roster", "")
    roster = None
    if "roster" in options or Path(remembered).is_file():
        roster = _roster(assignment, {"roster": remembered} | options, [])
    if roster:
        enrol(assignment, roster, {}, only_known="roster" not in options)
    _remember(assignment, options, roster)


def grade(runner: Runner, jobs: int, retry: bool, force: bool) -> Outcome:
    """Bring an assignment's marks and reports up to date."""
    assignment = runner.assignment
    records = Records(assignment.results)
    mark_all(runner, records, jobs, retry, force)
    results = read_results(assignment, records)
    late, alike = late_students(records), same_as(assignment, records)
    write_reports(assignment, results, late, alike)
    return Outcome(results, late, alike, write_upload(assignment, records, results))


def write_course_sheet(course: Course, known: dict[str, list[Result]]) -> Path:
    everything = {}
    for name in collected(course):
        each = Assignment(course, name)
        everything[each] = known.get(name) or read_results(each, Records(each.results))
    write_whole(path := course.results("all_grades.csv"), course_sheet(everything))
    return path


def _handouts(course: Course) -> Handouts:
    names = course.names("release")
    single = [name for name in names if len([*course.path("release", name).glob("*.ipynb")]) == 1]
    if not single:
        raise ValueError("the course has no handout of one notebook yet. Run `prlab assign`.")
    return Handouts(Assignment(course, name) for name in single)


def _commonest(files: list[File], handouts: Handouts) -> str:
    votes = Counter(name for file in files for name in file.answers)
    leaders = [name for name, count in votes.items() if count == max(votes.values())]
    if len(leaders) != 1:
        raise ValueError(
            "cannot tell which assignment these files answer. "
            f"Pass --assignment with one of: {', '.join(leaders or handouts.assignments)}."
        )
    return leaders[0]


def _roster(
    assignment: Assignment, options: dict[str, str], uploads: list[Upload]
) -> Roster | None:
    root, remembered = assignment.course.root, Records(assignment.results).options
    path = Path(options["roster"]) if "roster" in options else find_roster(root)
    if not path and Path(remembered.get("roster", "")).is_file():
        path = Path(remembered["roster"])

    def read(path: Path) -> Roster:
        # The encoding has a memory of its own, which notices when the file is saved in another.
        earlier = remembered if remembered.get("roster") == str(path.resolve()) else {}
        chosen = {key: earlier[key] for key in {*ROSTER_OPTIONS} - {"encoding"} if key in earlier}
        chosen |= {key: options[key] for key in ROSTER_OPTIONS if key in options}
        return read_roster(path, memory=root / ".prlab-roster.json", **chosen)

    if path:
        return read(path)
    for upload in uploads:
        if upload.path == MANABA_LIST:
            with tempfile.TemporaryDirectory() as scratch:
                write_whole(Path(scratch, MANABA_LIST), upload.content)
                return replace(read(Path(scratch, MANABA_LIST)), file=MANABA_LIST)
    return None


def _without_roster(assignment: Assignment, uploads: list[Upload]) -> Roster:
    paths = [upload.path for upload in uploads if not upload.problem]
    students = students_without_roster(paths, [assignment.notebook, assignment.name])
    about = "There is no roster, so ids come from file names and absences go unnoticed."
    return Roster(students, about)


def _remember(assignment: Assignment, options: dict[str, str], roster: Roster | None) -> None:
    records = Records(assignment.results)
    if roster and roster.file:
        if records.options.get("roster") != roster.file:
            records.options = {k: v for k, v in records.options.items() if k not in ROSTER_OPTIONS}
        options = options | {"roster": roster.file}
        keep_sheet(records, roster)
    records.options |= options
    records.save()
