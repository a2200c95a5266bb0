"""A quiz question, an exercise and an explorer as HTML, with what Python will need beside it."""

import copy
import re
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode

from prlab.practice.exercise import Exercise
from prlab.practice.feedback import Hinted
from prlab.practice.quiz import Question, lettered
from tools.site import recording
from tools.site.browser.markdown import as_html
from tools.site.markup import render

FOLDER = "_live/recordings"


def quiz(question: Question) -> str:
    options = [
        {
            "text": _inline(f"**{letter}.** {text}"),
            "state": (verdict := question.judge(letter)).state,
            "reply": as_html(verdict._repr_markdown_()),
        }
        for letter, text in lettered(question.options).items()
    ]
    text = as_html(question.text)
    return render("quiz", slug=question.slug, text=text, options=options, hints=_hints(question))


def exercise(item: Exercise, cell: NotebookNode, lesson_code: Sequence[str], site: Path) -> str:
    *lines, check = cell.source.splitlines()
    answer_name = re.search(r"\.check\((\w+)\)", check)[1]
    _save(recording.record_exercise(item, answer_name, lesson_code), item.slug, site)
    # The page sets `given` itself, and shows above the box what the notebook prints of it.
    starter = "\n".join(line for line in lines if not line.startswith(("given = ", "print(")))
    return render(
        "exercise",
        slug=item.slug,
        kind=item.kind,
        data="".join(output.text for output in cell.outputs if "text" in output).rstrip(),
        starter=starter.strip() + ("\n" if item.kind == "plot" else ""),
        needs=" and ".join(recording.libraries_needed(item)),
        has_tables=recording.has_tables(item),
        hints=_hints(item),
        solution=as_html(item.worked_solution()),
    )


def explorer(name: str, code: Sequence[str], site: Path) -> str:
    made, call = recording.record_explorer(code)
    _save(call, name, site)
    controls = made.controls()
    return render("explorer", name=name, controls=controls, view=made.view(controls["positions"]))


def _hints(item: Hinted) -> list[str]:
    """What each press of the button shows."""
    unseen = copy.copy(item)
    return [str(as_html(unseen.next_hints())) for _ in item.hints]


def _inline(markdown: str) -> str:
    return str(as_html(markdown)).strip().removeprefix("<p>").removesuffix("</p>")


def _save(subject: object, name: str, site: Path) -> None:
    (site / FOLDER).mkdir(parents=True, exist_ok=True)
    (site / FOLDER / f"{name}.bin").write_bytes(recording.pickled(subject))
