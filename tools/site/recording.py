"""Pickling the explorers and the exercises for the browser, which has no pandas or SciPy.

The lessons and the model solutions are run here, and only arrays and plain values travel.
"""

import ast
import contextlib
import copy
import dataclasses
import gzip
import io
import pickle
import re
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any
from unittest import mock

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import prlab
from prlab.explorers.frame import Explorer
from prlab.practice import drawings
from prlab.practice.exercise import Exercise
from prlab.practice.given import Given
from tools.site.browser.attempt import LIBRARIES, Task
from tools.site.browser.chart import PageChart
from tools.site.browser.exercise import PageExercise, Recorded

matplotlib.use("agg")


def pickled(subject: object) -> bytes:
    return gzip.compress(pickle.dumps(subject, protocol=4), mtime=0)


def without_tables(value: Any) -> Any:
    """The value, with each Series as an array and each DataFrame as a dictionary of arrays."""
    if isinstance(value, pd.DataFrame):
        table = value if value.index.dtype.kind == "i" else value.reset_index()
        return {name: without_tables(column) for name, column in table.items()}
    if isinstance(value, pd.Series | pd.Index):
        values = value.tolist()
        return np.array(values) if all(type(each) is str for each in values) else np.array(value)
    if isinstance(value, dict):
        return {key: without_tables(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(without_tables, value))
    return value


def has_tables(exercise: Exercise) -> bool:
    return bool(exercise.data) and b"pandas" in pickle.dumps(vars(exercise.given()))


@dataclasses.dataclass
class Call:
    """A call that is made when it is unpickled. An explorer itself holds closures, which do not."""

    function: Callable[[], Any]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, ()


def record_explorer(cells: Iterable[str]) -> tuple[Explorer, Call]:
    """Run code that ends in ``prlab.explore_...(...)``. Gives the explorer, and its recipe."""
    tree, names = ast.parse("\n".join(cells)), {}
    last = tree.body.pop().value
    with contextlib.redirect_stdout(io.StringIO()), mock.patch.object(prlab, "show"):
        exec(compile(tree, "<lesson>", "exec"), names)
    plt.close("all")
    unmade = ast.Call(ast.Name("_partial", ast.Load()), [last.func, *last.args], last.keywords)
    call = eval(ast.unparse(unmade), names | {"_partial": partial})
    portable = partial(call.func, *without_tables(call.args), **without_tables(call.keywords))
    return call(), Call(portable)


def record_exercise(exercise: Exercise, answer_name: str, lesson_code: Iterable[str]) -> Task:
    def record(attempt: Callable[..., Any]) -> Recorded:
        if exercise.kind == "function":
            return Recorded(attempt.__name__, exercise.results_of(attempt))
        answer = exercise.answer_of(attempt)
        portable = _chart_of(answer) if exercise.kind == "plot" else without_tables(answer)
        return Recorded(attempt.__name__, portable)

    fields = {field.name: getattr(exercise, field.name) for field in dataclasses.fields(exercise)}
    fields.update(
        solve=record(exercise.solve),
        mistakes={record(mistake): said for mistake, said in exercise.mistakes.items()},
        also_right=[record(other) for other in exercise.also_right],
        data=exercise.data and partial(dict, _data_of(exercise)),
        cases=without_tables(exercise.cases),
    )
    statements = ast.parse("\n".join(lesson_code)).body
    reusable = ast.FunctionDef | ast.Import | ast.ImportFrom
    definitions = [ast.unparse(each) for each in statements if isinstance(each, reusable)]
    return Task(PageExercise(**fields), answer_name, definitions, _names_in(statements))


def libraries_needed(exercise: Exercise) -> list[str]:
    """What the model solution needs and the page lacks. With none, it can be coded in the page."""
    code = exercise.solution_code().replace("pd.", "pandas.")
    used = set(re.findall(r"\b(pandas|scipy|sklearn|prlab\.evaluate)\b", code))
    if not used:
        data = (Given(**_data_of(exercise)),) if exercise.data else ()
        arguments = copy.deepcopy(exercise.cases[0]) if exercise.cases else data
        with mock.patch.object(prlab, "panels", PageChart):
            sys.setprofile(lambda at, *_: used.add(at.f_globals.get("__name__", "").split(".")[0]))
            try:
                exercise.solve(*arguments)
            except (AttributeError, LookupError, TypeError, ValueError):  # it wanted real tables
                used.add("pandas")
            finally:
                sys.setprofile(None)
    lacking = LIBRARIES | {"prlab.evaluate": "the report of prlab.evaluate"}
    return [name for module, name in lacking.items() if module in used]


def _data_of(exercise: Exercise) -> dict[str, Any]:
    """What can travel of ``given``. An object of scikit-learn's, such as a splitter, cannot."""
    data = without_tables(vars(exercise.given()))
    return {name: part for name, part in data.items() if "sklearn" not in type(part).__module__}


def _chart_of(ax: Any) -> PageChart:
    chart = PageChart()
    for points in drawings.drawn_series(ax):
        chart.plot(*points.T)
    drawings.discard(ax)
    return chart


def _names_in(statements: list[ast.stmt]) -> set[str]:
    outside_functions = (each for each in statements if not isinstance(each, ast.FunctionDef))
    nodes = [node for statement in outside_functions for node in ast.walk(statement)]
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {n.asname or n.name for n in nodes if isinstance(n, ast.alias)}
