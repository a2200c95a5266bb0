"""Where the learner is on their route."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from prlab.practice.lessons import lesson_paths, main_cells, practice_call, skim_notebook, title_of
from prlab.practice.records import read_copies, read_solved, working_folder
from prlab.practice.routes import ROUTES, WHOLE_COURSE


@dataclass(frozen=True)
class LessonProgress:
    """The slugs of one lesson's exercises and quiz questions, as solved and still to do."""

    title: str
    file: str
    solved: list[str]
    unsolved: list[str]

    @property
    def tally(self) -> str:
        return f"{len(self.solved)} of {len(self.solved) + len(self.unsolved)}"


@dataclass(frozen=True, repr=False)
class Progress:
    """The lessons of a route, in its order."""

    route: str
    lessons: list[LessonProgress]

    @property
    def started(self) -> list[LessonProgress]:
        return [lesson for lesson in self.lessons if lesson.solved]

    @property
    def next(self) -> LessonProgress | None:
        """The first unfinished lesson from the furthest one reached, or else any left behind."""
        furthest = self.lessons.index(self.started[-1]) if self.started else 0
        onward = self.lessons[furthest:] + self.lessons[:furthest]
        return next((lesson for lesson in onward if lesson.unsolved), None)

    def _summary(self, next_lesson: str) -> str:
        finished = sum(not lesson.unsolved for lesson in self.lessons)
        if self.next is None:
            return f"You have finished all {finished} lessons of the {self.route} route."
        if not self.started:
            return f"You have not solved anything yet. Begin with {next_lesson}."
        count = f"{finished} of the {len(self.lessons)} lessons"
        text = f"You have finished {count} of the {self.route} route. Go on with {next_lesson}."
        earlier = self.lessons[: self.lessons.index(self.next)]
        if unfinished := [lesson.title[:2] for lesson in earlier if lesson.unsolved]:
            text += f" Unfinished before it: {', '.join(unfinished)}."
        return f"{text} A lesson is finished when its exercises and its quiz are all right."

    def __repr__(self) -> str:
        lines = [f"  {lesson.title}: {lesson.tally} solved" for lesson in self.started]
        return "\n".join([self._summary(self.next.title if self.next else ""), *lines])

    def _repr_markdown_(self) -> str:
        summary = self._summary(f"[{self.next.title}]({self.next.file})" if self.next else "")
        if not self.started:
            return summary
        rows = [
            f"| [{lesson.title}]({lesson.file}) | {lesson.tally}{'' if lesson.unsolved else ' ✓'} |"
            for lesson in self.started
        ]
        return "\n".join([summary, "", "| Lesson | Solved |", "|---|---|", *rows])


def progress() -> Progress:
    """What you have solved in your working folder, and which lesson comes next.

    A lesson is finished when all its exercises and quiz questions are right, optional ones aside.

    Returns
    -------
    Progress
        It shows itself. ``lessons`` has each one's ``solved`` and ``unsolved`` slugs.

    Examples
    --------
    >>> import prlab
    >>> prlab.progress()
    You have not solved anything yet. Begin with 00. Precision and recall.
    """
    return progress_in(working_folder())


def progress_in(folder: Path | None) -> Progress:
    route = read_copies(folder).route if folder else WHOLE_COURSE
    solved = read_solved(folder) | _saved_as_right(folder) if folder else set()
    paths, lessons = lesson_paths(), []
    for number in ROUTES[route]:
        if number in paths:
            notebook = skim_notebook(paths[number])
            slugs = [call["slug"] for call in map(practice_call, main_cells(notebook)) if call]
            done = [slug for slug in slugs if slug in solved]
            to_do = [slug for slug in slugs if slug not in solved]
            lessons.append(LessonProgress(title_of(notebook), paths[number].name, done, to_do))
    return Progress(route, lessons)


def _saved_as_right(folder: Path) -> set[str]:
    """Right answers in the saved notebooks, which count even if the log never saw them."""
    slugs = set()
    for path in folder.glob("*.ipynb"):
        # A damaged notebook is the learner's own affair, and must not hide the others.
        with contextlib.suppress(Exception):
            for cell in skim_notebook(path).cells:
                if (call := practice_call(cell)) and "✓ Right." in str(cell.outputs):
                    slugs.add(call["slug"])
    return slugs
