"""Handouts: sources without their solutions and hidden tests."""

import fnmatch
import logging
import os
import tempfile
from logging.handlers import BufferingHandler
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory

from prlab.files.saving import write_whole
from prlab_teach.folder import Course

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


class _Generate(GenerateAssignment):
    """nbgrader takes the course's path for a pattern, and so finds nothing in "Stats [2027]"."""

    def init_notebooks(self) -> None:
        folder = self._format_source(self.coursedir.assignment_id, ".")
        names = [file.name for file in Path(folder).glob("*.ipynb")]
        self.assignments = {folder: [f"{folder}{os.sep}{name}" for name in names]}


def make_handout(course: Course, name: str) -> Path:
    """Run nbgrader's generate_assignment, and return the folder to hand out."""
    if name not in course.names("source"):
        raise ValueError(
            f"there is no assignment {name!r}. The course has: {', '.join(course.names('source'))}."
        )
    errors = BufferingHandler(capacity=1000)
    log = logging.Logger("generate_assignment", logging.ERROR)
    log.addHandler(errors)
    source, release = course.path("source", name), course.path("release", name)
    # nbgrader deletes the old handout first, so a mistake in the source would leave none.
    with tempfile.TemporaryDirectory() as scratch:
        directory = CourseDirectory(
            config=course.config, assignment_id=name, release_directory=scratch
        )
        try:
            _Generate(directory, config=course.config, log=log).start()
        except NbGraderException:
            raise ValueError(_refusal(name, errors)) from None
        made = Path(directory.format_path(scratch, ".", name))
        files = {release / file.name: file for file in made.glob("*.ipynb")}
        files |= {release / f.relative_to(source): f for f in data_files(course, name, made)}
        for target, file in files.items():
            write_whole(target, file.read_bytes())
    for old in set(filter(Path.is_file, release.rglob("*"))) - set(files):
        old.unlink()
    return release


def _refusal(name: str, errors: BufferingHandler) -> str:
    messages = [record.getMessage().strip() for record in errors.buffer]
    cause = next((text for text in messages if text.startswith("Traceback")), messages[-1])
    advice = ""
    if "there are submissions associated" in cause:
        advice = f". If those were a trial, put them aside with `prlab grade --clear {name}`."
    elif "NotJSONError" in cause:
        advice = " If a stock source was cut off, `prlab assign --init .` restores it."
    return f"nbgrader refused {name}: {cause.splitlines()[-1]}{advice}"


def data_files(course: Course, name: str, handouts: Path) -> list[Path]:
    """The files beside a source that students get: no backups, and no model answer's pictures."""
    source = course.path("source", name)
    ignored = [*course.directory.ignore, "*.ipynb*", ".*.partial"]
    files = [
        file
        for file in sorted(filter(Path.is_file, source.rglob("*")))
        if not any(fnmatch.filter(file.relative_to(source).parts, pattern) for pattern in ignored)
    ]
    if pictures := [file for file in files if file.suffix.lower() in _PICTURES]:
        private, public = _text(source, "markdown"), _text(handouts, "markdown", "code")
        secret = {file for file in pictures if file.name in private and file.name not in public}
        files = [file for file in files if file not in secret]
    return files


def _text(folder: Path, *kinds: str) -> str:
    notebooks = [nbformat.read(path, as_version=4) for path in folder.glob("*.ipynb")]
    cells = [cell for notebook in notebooks for cell in notebook.cells if cell.cell_type in kinds]
    return "\n".join(cell.source + unquote(cell.source) for cell in cells)


def is_stale(course: Course, name: str) -> bool:
    """Whether a source has been saved since its handout was made."""
    handouts = course.path("release", name)
    return any(
        not (handouts / source.name).exists()
        or source.stat().st_mtime > (handouts / source.name).stat().st_mtime
        for source in course.path("source", name).glob("*.ipynb")
    )
