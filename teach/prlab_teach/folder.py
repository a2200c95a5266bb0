"""A teacher's course folder: an ordinary nbgrader course, with ``results/`` added."""

import contextlib
import logging
import sys
from collections.abc import Iterator
from pathlib import Path

import nbgrader.api
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import URL
from sqlalchemy.exc import OperationalError
from traitlets.config import PyFileConfigLoader

from prlab.files.saving import write_whole

CONFIG = "nbgrader_config.py"
GUARDS = """
# Added by prlab. Formgrader's Autograde button would run students' code without isolation, and
# its Generate button would hand out the pictures of a model answer.
c.Autograde.exporter_class = "prlab_teach.formgrader.RefuseToAutograde"
c.GenerateAssignment.preprocessors.append("prlab_teach.formgrader.ClearPrivateExtras")
"""
STUDENTS_DATA = """\
# Students' work, names and marks do not belong in git.
/autograded/
/cleared/
/feedback/
/results/
/submitted/
/gradebook.db*
/roster.*
/.prlab*
*.zip
"""

# nbgrader logs a traceback for each mishap; prlab turns them into statuses and messages.
QUIET = logging.getLogger("prlab.nbgrader")
QUIET.addHandler(logging.NullHandler())
QUIET.propagate = False

# nbgrader would ask the alembic command, which is not on PATH unless the environment is activated.
nbgrader.api.get_alembic_version = lambda: ScriptDirectory(ALEMBIC_DIR).get_current_head()


class Course:
    """The settings, folders and gradebook of one nbgrader course."""

    def __init__(self, root: Path) -> None:
        self.root = root.expanduser().resolve()
        if not (self.root / CONFIG).is_file():
            raise ValueError(
                f"{self.root} is not a course: it has no {CONFIG}. Name yours with --course DIR, "
                "or make one with `prlab assign --init DIR`."
            )
        try:
            self.config = PyFileConfigLoader(CONFIG, str(self.root)).load_config()
        except Exception as error:  # the file is Python, so it can raise anything
            raise ValueError(f"{CONFIG} cannot be read: {error!r}") from None
        self.config.CourseDirectory.root = str(self.root)
        database = URL.create("sqlite", database=str(self.root / "gradebook.db"))
        self.config.CourseDirectory.setdefault("db_url", str(database))  # with any % escaped
        self.directory = CourseDirectory(config=self.config)

    def path(self, step: str, assignment: str, student: str = ".") -> Path:
        """Where nbgrader keeps a step: source, release, submitted, autograded or feedback."""
        name = getattr(self.directory, f"{step}_directory")
        return Path(self.directory.format_path(name, student, assignment))

    def results(self, assignment: str = ".") -> Path:
        return self.root / "results" / assignment

    def names(self, step: str) -> list[str]:
        """The assignments that have a source, or a release."""
        return sorted({file.parent.name for file in self.path(step, ".").glob("[!.]*/*.ipynb")})

    def gradebook(self) -> nbgrader.api.Gradebook:
        return nbgrader.api.Gradebook(self.directory.db_url, self.directory.course_id)


@contextlib.contextmanager
def opened(root: Path) -> Iterator[Course]:
    """The course, for one command at a time. The system frees the lock if a command is killed."""
    root = Course(root).root
    lock = FileLock(root / ".prlab.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Another prlab command is at work in this course. Waiting for it.", file=sys.stderr)
        lock.acquire()
    try:
        _add_guards(root)
        yield Course(root)
    except OperationalError as error:
        raise OSError(f"the gradebook cannot be used: {error.orig}.") from None
    finally:
        lock.release()


def _add_guards(root: Path) -> None:
    if b"prlab_teach.formgrader" not in (settings := (root / CONFIG).read_bytes()):
        write_whole(root / CONFIG, settings + b"\n" + GUARDS.encode())
    if not (root / ".gitignore").exists():
        write_whole(root / ".gitignore", STUDENTS_DATA)
