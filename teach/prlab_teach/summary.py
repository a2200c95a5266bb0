"""The class summary: which questions went wrong, and who needs a look."""

import base64
import io
from collections import Counter
from dataclasses import dataclass

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from prlab_teach.assignment import Assignment
from prlab_teach.pages import COLOURS, PAGES
from prlab_teach.results import Mark, Result


@dataclass(frozen=True)
class Question:
    name: str
    marks: list[Mark]

    @property
    def outcomes(self) -> Counter[str]:
        return Counter(map(_outcome, self.marks))

    @property
    def lost(self) -> int:
        return self.outcomes["some marks"] + self.outcomes["no marks"]

    @property
    def causes(self) -> list[tuple[str, int]]:
        lost = (mark for mark in self.marks if _outcome(mark) in ("some marks", "no marks"))
        return Counter(mark.verdict for mark in lost).most_common(3)


def _outcome(mark: Mark) -> str:
    if mark.score is None:
        return "not marked yet"
    if mark.score >= mark.points:
        return "full marks"
    return "some marks" if mark.score else "no marks"


def summary_page(assignment: Assignment, results: list[Result], same_as: dict[str, str]) -> str:
    marks = [mark for result in results for mark in result.marks]
    questions = [
        Question(key, [mark for mark in marks if mark.question == key]) for key in assignment.points
    ]
    picture = io.BytesIO()
    figure = plot_questions(questions)
    figure.savefig(picture, format="png", dpi=150)
    return PAGES.get_template("summary.html").render(
        title=assignment.name,
        out_of=assignment.out_of,
        results=results,
        same_as=same_as,
        questions=questions,
        finding=figure.get_suptitle(),
        picture=base64.b64encode(picture.getvalue()).decode(),
    )


def plot_questions(questions: list[Question]) -> Figure:
    """One bar a question, split by how the students did."""
    figure = Figure(figsize=(7.5, 1.6 + 0.35 * len(questions)), layout="constrained")
    ax = figure.subplots()
    left = [0] * len(questions)
    for outcome, colour in COLOURS.items():
        counts = [question.outcomes[outcome] for question in questions]
        names = [question.name for question in questions]
        bars = ax.barh(names, counts, left=left, color=colour, label=outcome)
        ink = "white" if outcome in ("no marks", "full marks") else "black"
        ax.bar_label(bars, [str(count or "") for count in counts], label_type="center", color=ink)
        left = [start + count for start, count in zip(left, counts, strict=True)]
    ax.invert_yaxis()
    ax.set(xlabel="students", ylabel="question", xlim=(0, max([1, *left])))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    worst = max(questions, key=lambda question: question.lost, default=None)
    figure.suptitle(
        f"{worst.name} went wrong most often: for {worst.lost} of {len(worst.marks)} students"
        if worst and worst.lost
        else "No marks have been lost so far"
    )
    return figure
