"""An exercise: one definition gives the checker, the diagnoses, the hints and the solution."""

import ast
import copy
import inspect
import sys
import textwrap
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from prlab.practice import drawings
from prlab.practice.answers import is_blank, matches, plain, shown
from prlab.practice.feedback import Feedback, Hinted, show
from prlab.practice.given import Given
from prlab.practice.records import note_solved
from prlab.practice.spellings import readings

_MAIN_NUMBERS = ("map", "estimate", "difference")  # of detection_ap, intervals and comparisons


@dataclass(kw_only=True, repr=False)
class Exercise(Hinted):
    """A task whose wording is in its lesson, and whose data and solution are here.

    Parameters
    ----------
    slug : str
        A name that is unique and permanent, since learners' saved notebooks hold it.
    kind : {"calculation", "function", "judgement", "flaw", "plot"}
        What is asked for: a value; a function; a choice with the number behind it; the flaw in a
        report, with the corrected number; or the Axes of a plot, which is judged by its points.
    solve : callable
        The model solution, which ends in one ``return``. If there is ``data``, it takes the
        argument ``given``. In a function exercise it is the answer itself.
    explanation : str
        What a learner who is right is told.
    hints : list of str
        The gentlest first.
    mistakes : dict
        Wrong versions of ``solve``, each with what a tutor would say about it.
    data : callable, optional
        Returns a dictionary of the exercise's data, which the learner gets from ``given()``.
    cases : list of tuple, optional
        For a function exercise, the arguments on which the answer is tried.
    choices : list of str, optional
        Every option of a choice. "Camera C" is then understood as "C".
    also_right : list of callable, optional
        Versions of ``solve`` that give another answer, which is as good.
    shares : bool, default True
        Whether a number from 0 to 1 in the answer is a share, which may be given as a percentage.
    by_hand : bool, default False
        For a function: whether it may not call scikit-learn, SciPy or prlab's metrics.
    tolerance : float, default 0.001
        How far a right number may be from the solution's.
    retired : bool, default False
        No lesson sets it any more, but learners' saved notebooks still do.

    Examples
    --------
    >>> import prlab
    >>> smoke_alarm = prlab.Exercise(
    ...     slug="smoke-alarm-recall",
    ...     kind="calculation",
    ...     data=lambda: {"fires": 24, "fires_heard": 18, "alarms": 60},
    ...     solve=lambda given: given.fires_heard / given.fires,
    ...     explanation="Recall looks only at the real fires.",
    ...     hints=["Which cases does recall concern?"],
    ...     mistakes={lambda given: given.fires_heard / given.alarms: "That is precision."},
    ... )
    >>> smoke_alarm.given().fires
    24
    >>> smoke_alarm.check(0.3)
    ✗ Not yet right. That is precision...
    """

    slug: str
    kind: Literal["calculation", "function", "judgement", "flaw", "plot"]
    solve: Callable[..., Any]
    explanation: str
    hints: Sequence[str]
    mistakes: Mapping[Callable[..., Any], str]
    data: Callable[[], Mapping[str, Any]] | None = None
    cases: Sequence[tuple[Any, ...]] = ()
    choices: Sequence[str] = ()
    also_right: Sequence[Callable[..., Any]] = ()
    shares: bool = True
    by_hand: bool = False
    tolerance: float = 0.001
    retired: bool = False

    _AGAIN = "run the cell again"

    def given(self) -> Given:
        """A fresh copy of the exercise's data, which the learner is free to change."""
        if self.data is None:
            raise ValueError(f"{self.slug!r} has no data of its own: all is in its wording.")
        return Given(**copy.deepcopy(self._made_data))

    @cached_property
    def _made_data(self) -> Mapping[str, Any]:
        return self.data() if self.data else {}

    def answer_of(self, attempt: Callable[..., Any]) -> Any:
        """What a learner would hand in, who worked as ``solve`` or one of the mistakes does."""
        if self.kind == "function":
            return attempt
        with warnings.catch_warnings(action="ignore"):
            return attempt(self.given()) if self.data else attempt()

    def results_of(self, function: Callable[..., Any]) -> list[Any]:
        """What a function returns or raises on each of the cases."""
        return [_outcome(function, case) for case in self.cases]

    def check(self, answer: Any) -> None:
        """Say whether the answer is not tried, wrong or right, and why."""
        verdict = self.judge(answer)
        if verdict.state == "right":
            note_solved(self.slug)
        show(verdict)

    def solution(self) -> None:
        """Show the model solution."""
        show(Feedback(self.worked_solution()))

    def worked_solution(self) -> str:
        """The solution's code and its explanation, as Markdown."""
        return f"```python\n{self.solution_code()}\n```\n\n{self.explanation}"

    def solution_code(self) -> str:
        """Code to paste into the lesson: the function itself, or lines that set ``answer``."""
        source = inspect.getsource(self.solve).rstrip()
        if self.kind == "function":
            return source
        lines = source.splitlines()
        body = next(n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef)).body
        last = body[-1].lineno - 1
        lines[last] = lines[last].replace("return ", "answer = ", 1)
        signature_end = next(number for number, line in enumerate(lines) if line.endswith(":"))
        code = textwrap.dedent("\n".join(lines[signature_end + 1 :]))
        return f'given = prlab.exercise("{self.slug}").given()\n{code}' if self.data else code

    def judge(self, answer: Any) -> Feedback:
        """The verdict that ``check`` shows."""
        if is_blank(answer):
            return self._not_tried()
        if self.kind == "function":
            return self._judge_function(answer)
        if self.kind == "plot":
            return self._judge_plot(answer)
        return self._judge_value(answer)

    def __repr__(self) -> str:
        return f'Exercise "{self.slug}": call .check(answer), .hint() or .solution().'

    def _judge_value(self, answer: Any) -> Feedback:
        wanted = self.answer_of(self.solve)
        right = [wanted, *map(self.answer_of, self.also_right)]
        understood = list(readings(answer, wanted, self.choices, self.shares))
        for reading in understood:
            if any(self._agree(reading, each) for each in right):
                return Feedback(self.explanation, "right")
            for mistake, diagnosis in self.mistakes.items():
                if self._agree(reading, self.answer_of(mistake)):
                    return self._wrong(diagnosis)
        return self._wrong(_general_advice(understood[0], wanted, self.choices, self.tolerance))

    def _judge_plot(self, ax: Any) -> Feedback:
        if not drawings.is_axes(ax):
            return self._wrong("Pass the chart that you drew on, as made by `prlab.panels()`.")
        if not drawings.drawn_series(ax):
            drawings.discard(ax)
            return Feedback(
                f"Add your drawing code and {self._AGAIN}. {self._offer('hint')}", "not tried"
            )

        def is_like(attempt: Callable[..., Any]) -> bool:
            other = self.answer_of(attempt)
            drawings.discard(other)
            return drawings.shows(ax, drawings.drawn_series(other), self.tolerance)

        if any(map(is_like, [self.solve, *self.also_right])):
            if ax.get_xlabel() and ax.get_ylabel():
                return Feedback(self.explanation, "right")
            return self._wrong("The points are right. Now name both axes, with `ax.set(...)`.")
        diagnoses = (said for mistake, said in self.mistakes.items() if is_like(mistake))
        return self._wrong(next(diagnoses, "The points drawn are not the ones asked for."))

    def _judge_function(self, function: Any) -> Feedback:
        if not callable(function):
            return self._wrong("Pass the function itself, by name and without calling it.")
        results = self.results_of(function)
        if all(map(is_blank, results)):
            return self._not_tried()
        if self.by_hand and (library := _library_called(function, self.cases[0])):
            return self._wrong(
                f"This hands the work to {library}. That is the thing to do in real life, but "
                "here the point is to write it yourself."
            )
        passed = self._agreement(results, self.solve)
        if all(passed) or any(all(self._agreement(results, other)) for other in self.also_right):
            return Feedback(f"It passes all {len(passed)} cases. {self.explanation}", "right")

        failed = passed.index(False)
        call = f"{self.solve.__name__}({', '.join(map(shown, self.cases[failed]))})"
        wanted = self.results_of(self.solve)[failed]
        report = f"`{call}` should give `{shown(wanted)}`, but {_describe(results[failed])}."
        diagnosis = self._likeliest_mistake(results, failed)
        return self._wrong(f"{diagnosis}\n\n{report}" if diagnosis else report)

    def _likeliest_mistake(self, results: list[Any], failed: int) -> str | None:
        """Of the known mistakes that fail this case in the same way, the most alike overall."""
        likeness: dict[str, int] = {}
        for mistake, diagnosis in self.mistakes.items():
            agrees = self._agreement(results, mistake)
            if agrees[failed] and sum(agrees) > len(agrees) / 2:
                likeness[diagnosis] = max(sum(agrees), likeness.get(diagnosis, 0))
        return max(likeness, key=lambda diagnosis: likeness[diagnosis], default=None)

    def _agreement(self, results: list[Any], other: Callable[..., Any]) -> list[bool]:
        pairs = zip(results, self.results_of(other), strict=True)
        return [self._agree(*pair) for pair in pairs]

    def _agree(self, given: Any, wanted: Any) -> bool:
        if isinstance(wanted, Exception):
            return type(given) is type(wanted)
        return matches(given, wanted, self.tolerance)

    def _not_tried(self) -> Feedback:
        message = f"Replace each `...` and {self._AGAIN}. {self._offer('hint')}"
        return Feedback(message, "not tried")

    def _wrong(self, message: str) -> Feedback:
        return Feedback(f"{message}\n\n{self._offer('hint')}", "wrong")

    def _after_the_hints(self) -> str:
        return self._offer("solution")

    def _offer(self, method: str) -> str:
        return f'For a {method}, run `prlab.exercise("{self.slug}").{method}()`.'


def _outcome(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """What the call returns or raises. It gets its own copy of the arguments, to sort or spoil."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return function(*copy.deepcopy(arguments))
        except Exception as error:
            return error


def _library_called(function: Callable[..., Any], arguments: tuple[Any, ...]) -> str | None:
    """Which library's ready-made metrics a function uses, if any."""
    libraries = {"sklearn": "scikit-learn", "scipy": "SciPy", "prlab.metrics": "prlab"}
    modules, profiler = set(), sys.getprofile()
    sys.setprofile(lambda frame, *_: modules.add(frame.f_globals.get("__name__") or ""))
    try:
        _outcome(function, arguments)
    finally:
        sys.setprofile(profiler)
    used = (libraries[name] for name in libraries if any(m.startswith(name) for m in modules))
    return next(used, None)


def _fields_of(result: Any) -> Any:
    return getattr(result, "__dataclass_fields__", ())


def _describe(outcome: Any) -> str:
    if isinstance(outcome, Exception):
        return f"yours raised `{type(outcome).__name__}: {str(outcome).replace('`', '')}`"
    if outcome is None:
        return "yours gave nothing back. It needs a `return`"
    return f"yours gave `{shown(outcome)}`"


def _general_advice(answer: Any, wanted: Any, choices: Sequence[str], tolerance: float) -> str:
    """What can be said about a wrong value that matches no known mistake."""
    for part in answer if isinstance(answer, list) else [answer]:
        if number := next((name for name in _MAIN_NUMBERS if name in _fields_of(part)), None):
            return f"That holds a whole result. Take one number from it, as with `.{number}`."
    given, wanted = plain(answer), plain(wanted)
    if isinstance(wanted, float) and not isinstance(given, float):
        return f"The answer is one number, but you gave `{shown(answer)}`."
    if matches(given, wanted, 6 * tolerance):
        return "That is close. If you rounded, keep more decimal places."
    if isinstance(wanted, list):
        if not isinstance(given, list) or len(given) != len(wanted):
            return f"The answer has {len(wanted)} items, but you gave `{shown(answer)}`."
        wrong = [
            item
            for item, right in zip(given, wanted, strict=True)
            if not matches(item, right, tolerance)
        ]
        if isinstance(wanted[0], str) and choices and given[0] not in choices:
            return f"`{shown(given[0])}` is not one of the options: {', '.join(choices)}."
        if isinstance(wanted[0], str) and not matches(given[0], wanted[0], tolerance):
            return f"`{shown(given[0])}` is not the right choice. Work out each option's numbers."
        opening = "Partly right, but look" if len(wrong) < len(wanted) else "Look"
        return f"{opening} again at {' and '.join(f'`{shown(item)}`' for item in wrong)}."
    return f"`{shown(answer)}` is not the answer."
