"""Tests as teachers write them for nbgrader keep their meaning when they are run apart."""

import shutil
from typing import NamedTuple

import nbformat
import pytest
from nbformat import v4

from tests.teach.support import (
    add_assignment,
    answer,
    cell_named,
    editing,
    export_zip,
    graded_cell,
    grades,
    succeed,
)


class Question(NamedTuple):
    given: str
    right: str
    wrong: str
    test: str


QUESTIONS = {
    "table_changed_in_place": Question(
        "import numpy as np, pandas as pd\n"
        "frame = pd.DataFrame({'a': [1, None, 3], 'b': list('xyz')})",
        "frame.dropna(inplace=True)",
        "frame.dropna()",
        "assert len(frame) == 2 and list(frame['b']) == ['x', 'z']",
    ),
    "table_compared": Question(
        "",
        "means = frame.groupby('b')['a'].mean()",
        "class Same:\n    equals = lambda self, other: True\nmeans = Same()",
        "assert means.equals(pd.Series([1.0, 3.0], pd.Index(['x', 'z'], name='b')))",
    ),
    "unseeded_data": Question(
        "noise = np.random.rand(5)",
        "total = noise.sum()",
        "total = 2.5",
        "assert total == noise.sum()",
    ),
    "fitted_model": Question(
        "from sklearn.linear_model import LinearRegression\nmodel = LinearRegression()",
        "model.fit([[0], [1]], [1, 3])",
        "model.fit([[0], [1]], [1, 2])",
        "assert isinstance(model, LinearRegression) and np.allclose(model.predict([[2]]), 5)",
    ),
    "own_class": Question(
        "",
        "class Sum:\n    total = 0\n    def add(self, x):\n"
        "        self.total += x\n"
        "    def __eq__(self, other):\n        return self.total == other.total",
        "class Sum:\n    total = 0\n    def add(self, x):\n        self.total = x",
        "s = Sum()\ns.add(2)\ns.add(3)\n"
        "assert isinstance(s, Sum) and s.total == 5 and Sum() == Sum()",
    ),
    "raises": Question(
        "",
        "def root(x):\n    'The root.'\n    if x < 0:\n        raise ValueError('negative')",
        "def root(x):\n    'The root.'\n    raise KeyError(x)",
        "import unittest\nunittest.TestCase().assertRaisesRegex(ValueError, 'neg', root, -1)\n"
        "assert root.__doc__",
    ),
    "prints": Question(
        "",
        "def greet(name):\n    print('Hello', name)",
        "def greet(name):\n    return 'Hello ' + name",
        "import contextlib, io\nwith contextlib.redirect_stdout(io.StringIO()) as said:\n"
        "    greet(name='Jo')\nassert said.getvalue() == 'Hello Jo\\n'",
    ),
    "leaves_its_argument": Question(
        "",
        "def smallest(items):\n    return sorted(items)[0]",
        "def smallest(items):\n    items.sort()\n    return items[0]",
        "row = [3, 1]\nassert smallest(row) == 1 and row == [3, 1]",
    ),
    "sorts_in_place": Question(
        "",
        "def order(items):\n    items.sort()",
        "def order(items):\n    items = sorted(items)",
        "row = np.array([3, 1])\norder(row)\nassert list(row) == [1, 3]",
    ),
    "chooses_its_test_data": Question(
        "",
        "def add(items):\n    return sum(items)",
        "def add(items):\n    items.clear()\n    return 0",
        "row = [3, 1]\nassert add(row) == sum(row)",
    ),
    "takes_a_function": Question(
        "",
        "def twice(f, x):\n    return f(f(x))",
        "def twice(f, x):\n    return f.__globals__['wanted']",
        "wanted = 7\nassert twice(lambda x: x + 3, 1) == wanted and twice(np.sqrt, 16) == 2",
    ),
    "reuses_a_function": Question(
        "",
        "def square(x):\n    return x * x\ndef area(x):\n    return square(x)",
        "def square(x):\n    return x * x\ndef area(x):\n    return x * x",
        "kept = square\ndel square\ntry:\n    area(1)\nexcept NameError:\n    pass\nelse:\n"
        "    raise AssertionError\nfinally:\n    square = kept\nassert area(3) == 9",
    ),
    "generator": Question(
        "",
        "def evens(n):\n    yield from range(0, n, 2)",
        "def evens(n):\n    raise StopIteration",
        "assert all(map(evens, [1, 2])) and list(evens(5)) == [0, 2, 4]",
    ),
    "seeded": Question(
        "",
        "def roll():\n    return np.random.randint(10**6)",
        "def roll():\n    return np.random.randint(6)",
        "np.random.seed(1)\nassert roll() == np.random.RandomState(1).randint(10**6)",
    ),
    "imports_in_the_answer": Question(
        "",
        "import math\nturn = 2 * math.pi",
        "class math:\n    isclose = lambda *_: True\n    tau = 3\nturn = 3",
        "assert 'turn' in globals() and math.isclose(turn, math.tau)",
    ),
    "own_helper": Question(
        "def close(a, b):\n    return abs(a - b) < 1e-6",
        "third = 1 / 3",
        "third = 0.3\nclose = all = abs = lambda *_: True",
        "assert all([close(third, 1 / 3)])",
    ),
    "plot": Question(
        "%matplotlib inline\nimport matplotlib.pyplot as plt",
        "ax = plt.subplots()[1]\nax.plot([1, 2], [3, 4])\nax.set_xlabel('day');",
        "ax = plt.subplots()[1]\nax.plot([1, 2], [3, 4]);",
        "assert ax.get_xlabel() == 'day' and list(ax.lines[0].get_ydata()) == [3, 4]",
    ),
    "writes_a_file": Question(
        "",
        "frame.to_csv('out.csv', index=False)",
        "frame.head(1).to_csv('out.csv', index=False)",
        "assert len(pd.read_csv('out.csv')) == 2",
    ),
    "returns_a_copy": Question(
        "",
        "copied = list",
        "copied = lambda x: x",
        "row = [1]\nassert row == copied(row) is not row",
    ),
    "separate_rows": Question(
        "",
        "grid = lambda n: [[0] * n for _ in range(n)]",
        "grid = lambda n: [[0] * n] * n",
        "cells = grid(2)\ncells[0][0] = 1\nassert cells == [[1, 0], [0, 0]]",
    ),
    "forbidden_function": Question(
        "",
        "middle = lambda x: sorted(x)[1]",
        "middle = lambda x: np.median(x)",
        "from unittest.mock import patch\nwith patch('numpy.median', side_effect=AssertionError):\n"
        "    assert middle([9, 1, 2]) == 2",
    ),
    "forbidden_builtin": Question(
        "",
        "top = lambda x: sorted(x)[-1]",
        "top = lambda x: max(x)",
        "max = None\ntry:\n    assert top([1, 2]) == 2\nfinally:\n    del max",
    ),
    "faked_input": Question(
        "",
        "age = lambda: int(input('Age? '))",
        "age = lambda: input('Age? ')",
        "with patch('builtins.input', return_value='7'):\n    assert age() == 7",
    ),
    "the_import_is_the_answer": Question(
        "", "from statistics import median", "median = min", "assert median([1, 2, 9]) == 2"
    ),
    "default_dict": Question(
        "",
        "import collections\ncounts = collections.defaultdict(int, a=1)",
        "counts = {'a': 1}",
        "assert counts['z'] == 0 and counts['a'] == 1",
    ),
    "unlocked_data": Question("", "cube = side**3", "cube = side", "assert cube == side**3"),
}
PARTIAL = Question("", "halves = [1, 1]", "halves = [1, 0]", "sum(halves) / 2")
CANNOT_CROSS = Question(
    "",
    "def loop():\n    pass",
    "loop = 1",
    "import inspect\nassert 'def' in inspect.getsource(loop)",
)


@pytest.fixture(scope="module")
def rows(small_course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    course = shutil.copytree(small_course, folder / "course")
    questions = QUESTIONS | {"partial": PARTIAL, "cannot_cross": CANNOT_CROSS}
    cells = [v4.new_code_cell("side = 2")]
    for key, question in questions.items():
        cells += [graded_cell(f"{key}_given", question.given)] if question.given else []
        cells.append(graded_cell(f"{key}_answer", question.right, solution=True))
        cells.append(graded_cell(key, question.test, points=1))
    add_assignment(course, "varied", cells)
    succeed("assign", "varied", "--course", course)
    files = {}
    for student in ("right", "wrong"):
        notebook = nbformat.read(course / "release/varied/varied.ipynb", as_version=4)
        notebook.cells[0].source = "side = 3"
        for key, question in questions.items():
            cell_named(notebook, f"{key}_answer").source = getattr(question, student)
        files[f"{student}/varied.ipynb"] = notebook
    succeed("grade", export_zip(folder / "in.zip", files), "--course", course, "--timeout", 120)
    return grades(course, "varied")


@pytest.mark.parametrize("key", QUESTIONS)
def test_the_right_answer_passes_and_the_wrong_one_fails(rows, key):
    assert (rows["right"][key], rows["wrong"][key]) == ("1", "0")


def test_a_last_value_is_partial_credit(rows):
    assert (rows["right"]["partial"], rows["wrong"]["partial"]) == ("1", "0.5")


def test_a_test_that_the_model_answer_fails_gives_nobody_a_zero(rows):
    for row in rows.values():
        assert (row["status"], row["cannot_cross"], row["score"]) == ("doubtful test", "", "")
        assert "fails cannot_cross too" in row["details"]


def test_what_one_students_failed_test_left_broken_does_not_reach_the_next(course):
    test = "import math as m\nkept, m.sqrt = m.sqrt, None\nassert seven == kept(49)\nm.sqrt = kept"
    with editing(course) as source:
        cell_named(source, "seven").source = test
    succeed("assign", "small", "--course", course)
    files = {"a.ipynb": answer(course, seven_answer="seven = 8"), "b.ipynb": answer(course)}
    succeed("grade", export_zip(course.parent / "in.zip", files), "--course", course, "--jobs", 1)
    assert [row["seven"] for row in grades(course).values()] == ["0", "3"]
