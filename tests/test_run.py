"""run.py: what it installs, where, and what it then runs. pip itself is stood in for."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import run


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """Each command that run.py starts, as (words, folder), in a clone with only its recipes."""
    clone, started = tmp_path / "clone", []
    (clone / "teach").mkdir(parents=True)
    recipes = [shutil.copy(each, clone / each.relative_to(run.ROOT)) for each in run.PROJECT_FILES]

    def create(_builder, environment):
        run.python_in(environment).parent.mkdir(parents=True, exist_ok=True)
        run.python_in(environment).touch()

    def call(command, cwd, env=None):
        started.append(([str(word) for word in command[2:]], cwd))
        return 0

    monkeypatch.setattr(run, "ROOT", clone)
    monkeypatch.setattr(run, "PROJECT_FILES", recipes)
    monkeypatch.setattr(run, "find_spec", lambda name: name)
    monkeypatch.setattr("venv.EnvBuilder.create", create)
    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    return started


def installs(calls):
    return [
        [w.partition("=")[2] for w in words if "editable" in w]
        for words, _ in calls
        if words[0] == "pip"
    ]


def test_it_installs_once_and_again_only_for_more_or_after_a_change(calls):
    for task in ("start", "report", "grade", "assign", "start"):
        assert run.main(task) == 0
    assert installs(calls) == [["."], [".", "./teach"]]
    with run.PROJECT_FILES[1].open("a") as recipe:
        recipe.write("\n")
    run.main("start")
    assert len(installs(calls)) == 3


def test_a_failed_install_stops_and_is_tried_again(calls, monkeypatch):
    with monkeypatch.context() as broken, pytest.raises(SystemExit, match="installation failed"):
        broken.setattr(subprocess, "call", lambda *_, **__: 1)
        run.main("start")
    run.main("start")
    assert installs(calls) == [["."]]


@pytest.mark.parametrize(
    ("line", "in_clone"),
    [
        ("start", True),
        ("start --route one-day --port 8899 --no-browser", True),
        ("start mine --route one-day", False),
        ("report scores.csv", False),
    ],
)
def test_paths_mean_what_they_do_where_they_were_typed(calls, line, in_clone):
    run.main(*line.split())
    assert calls[-1] == (["prlab", *line.split()], run.ROOT if in_clone else Path.cwd())


def test_the_oldest_libraries_get_an_environment_of_their_own(calls):
    run.main("test-oldest", "-k", "ties")
    (pip, _), (pytest_call, _) = calls
    assert {"numpy==2.0.*", "pandas==2.2.*", "scikit-learn==1.6.*", "openpyxl==3.1.5.*"} <= set(pip)
    assert pytest_call[-2:] == ["-k", "ties"]
    assert [path.name for path in run.ROOT.glob(".venv*")] == [".venv-oldest"]


def test_any_failing_step_fails_the_task(calls, monkeypatch):
    run.main("lint")
    statuses = iter([0, -9, 0])
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: next(statuses))
    assert run.main("lint") == 9


def test_a_python_without_pip_is_told_what_to_install(calls, monkeypatch):
    monkeypatch.setattr(run, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="python3-venv"):
        run.main("start")


@pytest.mark.parametrize(("task", "status"), [("--help", 0), ("tset", 2)])
def test_it_runs_on_the_standard_library_alone(task, status):
    ran = subprocess.run([sys.executable, "-S", run.__file__, task], capture_output=True, text=True)
    assert (ran.returncode, "python run.py test" in ran.stdout) == (status, True)


def test_only_the_website_needs_npm_and_it_says_so(calls, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert run.main("start") == run.main("test") == 0
    for task in ("book", "test-site"):
        with pytest.raises(SystemExit, match="needs npm"):
            run.main(task)


def test_the_site_is_built_before_it_is_tested(calls, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name)
    run.main("test-site", "-k", "quiz")
    assert [words[0] for words, _ in calls if words[0] in ("sphinx", "pytest")] == [
        "sphinx",
        "pytest",
    ]
    assert calls[-1][0] == ["pytest", "tests/site", "-k", "quiz"]


def test_the_sites_download_opens_the_course_and_says_what_it_lacks(calls, monkeypatch):
    shutil.rmtree(run.ROOT / "teach")
    monkeypatch.setattr(run, "PROJECT_FILES", run.PROJECT_FILES[:1])
    assert run.main("start") == 0
    for task in ("test", "grade"):
        with pytest.raises(SystemExit, match=f"For {task}, clone"):
            run.main(task)


def test_a_learners_install_leaves_compiling_until_the_grader_needs_it(calls, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    run.main("start"), run.main("grade")
    steps = [(words[0], "--no-compile" in words) for words, _ in calls if words[0] != "prlab"]
    assert steps == [("pip", True), ("pip", False), ("compileall", False)]
