"""Running what a learner typed, as the exercise's cell in the notebook would."""

import ast
import contextlib
import io
import sys
import traceback
from dataclasses import dataclass
from typing import Any

import numpy as np

import prlab
from tools.site.browser.chart import PageChart
from tools.site.browser.exercise import PageExercise
from tools.site.browser.markdown import as_html

LIBRARIES = {
    "pandas": "pandas",
    "scipy": "SciPy",
    "sklearn": "scikit-learn",
    "matplotlib": "matplotlib",
}
MOST_PRINTED = 10_000  # characters
_TYPED = "<your code>"


@dataclass
class Task:
    """An exercise in its lesson."""

    exercise: PageExercise
    answer_name: str  # the variable or function that is checked
    definitions: list[str]  # the lesson's imports and functions
    lesson_names: set[str]  # all that the lesson names, its variables too

    def attempt(self, code: str) -> dict[str, str]:
        """What the code printed, and either its error or the verdict and any chart."""
        printed = _Printed()
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            try:
                reply = self._judge(self._run(code))
            except _NoAnswer:
                advice = f"Your code ran, but must define `{self.answer_name}`, which gets checked."
                reply = {"state": "not tried", "verdict": str(as_html(advice)), "chart": ""}
            except BaseException as error:  # exit() is one more mistake to report
                reply = {"state": "error", "error": self._explain(error)}
        return {**reply, "printed": printed.getvalue()}

    def _run(self, code: str) -> Any:
        names = self._fresh_names()
        tree = ast.parse(code, _TYPED)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, _TYPED, "exec"), names)
        value = eval(compile(ast.Expression(last.value), _TYPED, "eval"), names) if last else None
        if self.answer_name in names:
            if value is not None and value is not names[self.answer_name]:
                print(repr(value))
            return names[self.answer_name]
        if value is not None:  # a value typed by itself
            return value
        raise _NoAnswer

    def _fresh_names(self) -> dict[str, Any]:
        if _NotebookOnly not in sys.meta_path:
            sys.meta_path.append(_NotebookOnly)
        vars(prlab).update(exercise=self._find, panels=lambda **_: PageChart())
        names = {"__name__": "__main__", "np": np, "prlab": prlab}
        for definition in self.definitions:
            with contextlib.suppress(ImportError, NameError):  # _explain tells whoever needs it
                exec(definition, names)
        names.pop(self.answer_name, None)
        return names | ({"given": self.exercise.given()} if self.exercise.data else {})

    def _find(self, slug: str) -> PageExercise:
        if slug != self.exercise.slug:
            raise ValueError(f"This box is for {self.exercise.slug!r}, not {slug!r}.")
        return self.exercise

    def _judge(self, answer: Any) -> dict[str, str]:
        verdict = self.exercise.judge(answer)
        markdown = verdict._repr_markdown_()
        return {
            "state": str(verdict.state),
            "verdict": str(as_html(f"{markdown}\n\n{self._on_lesson_names(markdown)}")),
            "chart": answer.picture() if isinstance(answer, PageChart) else "",
        }

    def _explain(self, error: BaseException) -> str:
        frames = list(traceback.walk_tb(error.__traceback__))
        lines = [line for frame, line in frames if frame.f_code.co_filename == _TYPED]
        message = str(error)
        if isinstance(error, SyntaxError):
            lines, message = [error.lineno], error.msg
        text = f"{type(error).__name__}: {message}"[:MOST_PRINTED]
        place = f"Line {lines[-1]}. " if lines else ""
        called = [frame for frame, _ in frames if frame.f_code.co_filename != _TYPED][2:]
        if isinstance(error, ImportError | NameError) and called:
            # The learner never typed the missing name, so name what they did type.
            name = called[0].f_code.co_name
            name = f"prlab.{called[0].f_locals['name']}" if name == "__getattr__" else name
            if name.replace(".", "").isidentifier() and name != "find_spec":
                return (
                    f"{place}{name} needs a library that this page does not have. "
                    "Use the notebook, or work the answer out with NumPy."
                )
        return f"{place}{text}\n{self._on_lesson_names(text)}".strip()

    def _on_lesson_names(self, message: str) -> str:
        return " ".join(
            f"The lesson's {name} exists only in the notebook."
            for name in sorted(self.lesson_names)
            if f"name '{name}' is not defined" in message
        )


class _NoAnswer(Exception):
    pass


class _NotebookOnly:
    """The last import hook. Pyodide's own advice is to install the library, which cannot work."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if "." not in name and name not in sys.stdlib_module_names:
            raise ModuleNotFoundError(
                f"{LIBRARIES.get(name, name)} is not in this page, which has only Python, NumPy "
                "and prlab's metrics. For more, you need the notebook."
            )


class _Printed(io.StringIO):
    """Keeps only the beginning, so that a loop that prints cannot fill the memory."""

    def write(self, text: str) -> int:
        if (room := MOST_PRINTED - self.tell()) >= 0:
            super().write(text if len(text) <= room else f"{text[:room]}\n… and more")
        return len(text)
