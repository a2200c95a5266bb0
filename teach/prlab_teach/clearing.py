"""Putting a trial grading aside, so that its assignment's cells can be changed again."""

import shutil
import time
from pathlib import Path

from sqlalchemy import make_url

from prlab_teach.folder import Course


def clear(course: Course, name: str) -> Path:
    """Nothing is deleted: the files and a copy of the gradebook go to the folder returned."""
    if name not in course.names("release"):
        raise ValueError(f"there is no handout {name!r}. There are: {course.names('release')}.")
    with course.gradebook() as gradebook:
        students = [each.student.id for each in gradebook.assignment_submissions(name)]
    if not students and not course.results(name).exists():
        raise ValueError(f"{name} has not been graded, so there is nothing to clear.")
    kept = course.root / "cleared" / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}"
    kept.mkdir(parents=True)
    if (database := Path(make_url(course.directory.db_url).database or "")).is_file():
        shutil.copy(database, kept)
    folders = [course.results(name)]
    for step in ("submitted", "autograded", "feedback"):
        everyone = course.path(step, ".").glob("*")
        folders += [course.path(step, name, student.name) for student in everyone]
    for folder in filter(Path.exists, folders):
        target = kept / folder.relative_to(course.root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(folder, target)
    with course.gradebook() as gradebook:
        for student in students:
            gradebook.remove_submission(name, student)
            if not gradebook.find_student(student).submissions:
                gradebook.remove_student(student)
    return kept
