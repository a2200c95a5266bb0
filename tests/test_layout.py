"""The shape of the project: which way imports run, what needs only NumPy, and what is shipped."""

import ast
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# A folder may import from its own line and from those below it.
LAYERS = [
    {"prlab_teach"},
    {"cli"},
    {"report", "practice"},
    {"plots", "explorers", "files"},
    {"detection"},
    {"metrics"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}


def imported_by(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                yield node.module
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("name", sorted(set(DEPTH) - {"prlab_teach"}))
def test_imports_run_one_way(name):
    used = {
        each.removeprefix("prlab.").split(".")[0] for each in imported_by(ROOT / "prlab" / name)
    }
    assert used
    assert {other for other in used & set(DEPTH) if DEPTH[other] < DEPTH[name]} == set()


@pytest.mark.parametrize(("one", "other"), [("tests", "benchmarks"), ("benchmarks", "tests")])
def test_tests_and_benchmarks_share_only_tools(one, other):
    assert [module for module in imported_by(ROOT / one) if module.startswith(other)] == []


def test_the_metrics_and_the_explorers_run_with_numpy_alone():
    code = """
import importlib, pkgutil, sys

class OnlyNumPy:
    def find_spec(self, name, *_):
        if name.split(".")[0] not in {"numpy", "prlab", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyNumPy())
import prlab, prlab.metrics

for module in pkgutil.iter_modules(prlab.metrics.__path__):
    importlib.import_module(f"prlab.metrics.{module.name}")
y, a, b = list("ynyynn"), [9, 8, 7, 4, 3, 2], [5, 9, 2, 6, 7, 3]
prlab.compare_ap(y, a, b, pos_label="y", groups=list("ppqqrr"))
prlab.choose_threshold(y, a, pos_label="y")
for explore in ("cases", "costs", "interpolation", "ranking"):
    getattr(prlab, f"explore_{explore}")(y, a, pos_label="y").move()
prlab.explore_threshold().move(), prlab.explore_base_rates().move()
cat = {"image_id": 1, "category_id": 1, "bbox": [0, 0, 2, 2]}
truth = {"images": [{"id": 1}], "categories": [{"id": 1}], "annotations": [cat]}
prlab.explore_detection(truth, [cat | {"score": 0.9}], pictures={1: [[0, 1], [1, 0]]}).move()
print(round(prlab.ap_interval(y, a, pos_label="y").estimate, 4))
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ran.stdout.strip(), ran.stderr) == ("0.8056", "")


def wheel_of(project, folder):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(command, cwd=project, check=True, capture_output=True)
    return zipfile.ZipFile(next(folder.glob("*.whl")))


def test_a_students_wheel_runs_the_course_and_holds_no_grader(tmp_path):
    with wheel_of(ROOT, tmp_path) as wheel:
        wheel.extractall(tmp_path / "site")
        assert [name for name in wheel.namelist() if b"BEGIN SOLUTION" in wheel.read(name)] == []
        assert [name for name in wheel.namelist() if "prlab_teach" in name] == []
    code = """
import prlab, prlab.cli
prlab.cli.main(["start", "../mine", "--no-launch"])
prlab.load_flights(), prlab.load_photos(), prlab.explore_threshold().widget
print(prlab.__file__, prlab.exercise("spam-filter-precision").judge(0.95).state)
"""
    ran = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path / "site", capture_output=True, text=True
    )
    assert ran.stdout.endswith(f"{tmp_path / 'site/prlab/__init__.py'} right\n"), ran.stderr
    assert (tmp_path / "mine/glossary.ipynb").exists()


def test_the_teachers_wheel_holds_the_assignments_and_their_pages(tmp_path):
    with wheel_of(ROOT / "teach", tmp_path) as wheel:
        names = set(wheel.namelist())
    assert "prlab_teach/assignments/1_ranking/1_ranking.ipynb" in names
    assert "prlab_teach/templates/feedback.html" in names


def test_the_data_stays_small():
    assert sum(path.stat().st_size for path in (ROOT / "data").rglob("*")) < 10**7
