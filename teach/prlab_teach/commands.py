"""``prlab assign`` and ``prlab grade``."""

import argparse
import os
import sys
from datetime import datetime
from pathlib import Path
from typing import Any


def add_commands(subparsers: Any) -> None:
    summary = "for teachers: start a course, and make the handouts"
    assign = subparsers.add_parser("assign", help=summary, description=summary)
    assign.set_defaults(run=run_assign)
    option = assign.add_argument
    option("names", nargs="*", metavar="ASSIGNMENT", help="default: all of them")
    option("--init", type=Path, metavar="DIR", help="copy the stock assignments into DIR")

    summary = "for teachers: grade a folder or zip of submissions"
    grade = subparsers.add_parser("grade", help=summary, description=summary)
    grade.set_defaults(run=run_grade)
    option = grade.add_argument
    about = "a folder, zip or notebook; leave it out to bring the reports up to date"
    option("export", nargs="?", type=Path, metavar="SUBMISSIONS", help=about)
    option("--assignment", metavar="NAME", help="default: recognised from the notebooks")
    option("--force", action="store_true", help="run unchanged files again; manual marks stay")
    about = 'as in "2027-01-09 23:59", for platforms that give dates but do not say who is late'
    option("--due", type=moment, metavar="DATE", help=about)
    option("--column", metavar="TITLE", help="the assignment's title in Canvas, if prlab asks")
    about = "put a trial grading aside, so that you can add and remove cells again"
    option("--clear", metavar="ASSIGNMENT", help=about)
    option = grade.add_argument_group("the roster").add_argument
    option("--roster", type=Path, metavar="FILE", help="default: roster.csv or roster.xlsx")
    option("--id-column", metavar="NAME", help="the ids that students type in the notebook")
    option("--name-column", metavar="NAME", help="the students' names")
    option("--encoding", help="such as cp932 or cp1250; asked for once, unless UTF-8")
    option("--sep", help="the separator; default: detected")
    option = grade.add_argument_group("limits").add_argument
    option("--timeout", type=positive, default=30, metavar="SECONDS", help="a cell; default: 30")
    option("--memory", type=positive, default=2000, metavar="MB", help="a notebook; default: 2000")
    about = "notebooks run at once; default: %(default)s"
    option("--jobs", type=positive, default=min(os.cpu_count() or 1, 4), metavar="N", help=about)
    about = "let the students' code do whatever you can; for use inside a container"
    option("--no-isolation", action="store_true", help=about)

    for parser in (assign, grade):
        about = "the course folder; default: the current one"
        parser.add_argument("--course", type=Path, default=Path(), metavar="DIR", help=about)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be 1 or more, not {text}")
    return int(text)


def moment(text: str) -> str:
    """A day alone lasts until midnight."""
    try:
        due = datetime.fromisoformat(text if ":" in text else f"{text} 23:59")
    except ValueError:
        raise argparse.ArgumentTypeError(f'must be like "2027-01-09 23:59", not {text}') from None
    return f"{due:%Y-%m-%d %H:%M}:59"


def _skip_a_slow_import() -> None:
    """jsonschema spends a third of the start-up on an optional grammar that no notebook needs."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def run_assign(arguments: argparse.Namespace) -> int:
    _skip_a_slow_import()
    from prlab_teach.folder import opened
    from prlab_teach.handouts import make_handout
    from prlab_teach.stock import create_course

    if arguments.init:
        print(*create_course(arguments.init), sep="\n")
        print("Edit them in source/ if you wish, then run `prlab assign` in that folder.")
        return 0
    with opened(arguments.course) as course:
        names = arguments.names or course.names("source")
        if not names:
            raise ValueError("the course has no assignments. Add some with `prlab assign --init .`")
        for name in names:
            for file in sorted(make_handout(course, name).iterdir()):
                print(f"Hand out {file}")
    return 0


def run_grade(arguments: argparse.Namespace) -> int:
    _skip_a_slow_import()
    from prlab_teach import batch
    from prlab_teach.clearing import clear
    from prlab_teach.folder import opened

    with opened(arguments.course) as course:
        if arguments.clear and arguments.export:
            raise ValueError("--clear takes no submissions. Clear first, and then grade.")
        if arguments.clear:
            kept = clear(course, arguments.clear)
            batch.write_course_sheet(course, {})
            print(f"{arguments.clear} is ungraded again. Its files and marks are kept in {kept}")
        else:
            _grade(course, arguments)
    return 0


def _grade(course: Any, arguments: argparse.Namespace) -> None:
    from prlab_teach import batch
    from prlab_teach.running.isolation import Sandbox
    from prlab_teach.running.run import Limits
    from prlab_teach.running.runner import Runner

    export, name, force = arguments.export, arguments.assignment, arguments.force
    given = {
        key: getattr(arguments, key) for key in (*batch.ROSTER_OPTIONS, "roster", "due", "column")
    }
    options = {key: str(value) for key, value in given.items() if value}
    if export:
        assignment, about_the_roster = batch.take_in(course, export, name, options, force)
        assignments = [assignment]
        print(about_the_roster)
    else:
        names = [each for each in batch.collected(course) if name in (None, each)]
        if not names and (graded := batch.collected(course)):
            raise ValueError(f"{name} has not been graded. These have: {', '.join(graded)}.")
        if not names:
            raise ValueError("nothing has been graded yet. Name a folder or zip of submissions.")
        if len(names) > 1 and options.keys() & {"roster", "due", "column"}:
            raise ValueError(f"which assignment? Add --assignment with one of: {', '.join(names)}.")
        assignments = [batch.load(course, each) for each in names]
        for assignment in assignments:
            batch.refresh(assignment, options)
    sandbox = Sandbox((course.root, *filter(None, [export])), is_on=not arguments.no_isolation)
    results = {}
    for assignment in assignments:
        runner = Runner(assignment, Limits(arguments.timeout, arguments.memory), sandbox)
        outcome = batch.grade(runner, arguments.jobs, retry=export is not None, force=force)
        results[assignment.name] = outcome.results
        _print_outcome(assignment, outcome)
    print(f"The marks of all assignments are in {batch.write_course_sheet(course, results)}")


def _print_outcome(assignment: Any, outcome: Any) -> None:
    from prlab.metrics.formatting import printable

    results = outcome.results
    for result in results:
        if result.problems:
            print(printable(f"  {result.id or '?'}: {result.status}. {result.details}"))
    done = sum(result.is_final for result in results)
    waiting = sum(bool(result.marks) for result in results) - done
    ungraded = sum(bool(result.folder) for result in results) - done - waiting
    print(f"{assignment.name}: {done} graded, {waiting} to mark by hand, {ungraded} ungraded.")
    if outcome.late:
        print(f"Handed in late: {len(outcome.late)}. No points were taken off.")
    if outcome.same_as:
        count = len(outcome.same_as)
        print(f"Code that matches the solutions or a classmate's: {count}. See the summary.")
    print(f"grades.csv, summary.html and feedback/ are in {assignment.results}")
    if waiting:
        print("Mark in Formgrader (`jupyter lab` in the course), then run `prlab grade` again.")
    for line in outcome.about_the_upload:
        print(printable(line))
