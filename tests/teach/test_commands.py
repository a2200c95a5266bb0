import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from tests.teach.support import (
    add_small_assignment,
    answer,
    cell_named,
    editing,
    grades,
    prlab_command,
    save,
    succeed,
)


def test_init_replaces_nothing(course):
    mine = [course / "source/1_ranking/1_ranking.ipynb", course / "nbgrader_config.py"]
    for path in mine:
        path.write_text("# edited", encoding="utf-8")
    assert "Added 0" in succeed("assign", "--init", course)
    assert {path.read_text(encoding="utf-8") for path in mine} == {"# edited"}
    assert "accuracy" in (course / "answer_key.md").read_text(encoding="utf-8")


def test_a_mistake_in_a_source_is_named_and_the_old_handout_stays(course):
    source, handout = course / "source/small/small.ipynb", course / "release/small/small.ipynb"
    before = handout.read_bytes()
    notebook = nbformat.read(source, as_version=4)
    cell_named(notebook, "seven_answer").source = "### BEGIN SOLUTION\nseven = 7"
    nbformat.write(notebook, source)
    status, printed = prlab_command("assign", "small", "--course", course)
    assert status == 2 and "no end solution statement" in printed
    assert handout.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["assign", "--course", ".."], "is not a course"),
        (["assign", "smal"], "no assignment 'smal'. The course has: 1_ranking"),
        (["grade"], "nothing has been graded yet"),
        (["grade", "nowhere"], "there is no file or folder"),
        (["grade", "."], "holds the course itself"),
        (["grade", "answer_key.md"], "no folder, notebook or zip"),
        (["grade", "source/2_areas"], "cannot tell which assignment"),
        (["grade", "../in", "--roster", "absent.csv"], "absent.csv"),
    ],
)
def test_a_wrong_command_gets_one_message(course, monkeypatch, arguments, message):
    save(answer(course), course.parent / "in/ann.ipynb")
    monkeypatch.chdir(course)
    status, printed = prlab_command(*arguments)
    assert status == 2 and message in printed


def test_a_source_that_a_full_disk_cut_off_is_restored(course):
    source = course / "source/1_ranking/1_ranking.ipynb"
    whole = source.read_bytes()
    source.write_bytes(whole[:4096])
    assert "assign --init" in prlab_command("assign", "1_ranking", "--course", course)[1]
    assert "was cut off" in succeed("assign", "--init", course)
    assert source.read_bytes() == whole
    assert [kept.read_bytes() for kept in (course / "cleared").iterdir()] == [whole[:4096]]


def test_nothing_of_a_model_answer_is_handed_out(course):
    folder = course / "source/small"
    for name in ("question.png", "my answer.png", "small.ipynb.bak", ".ipynb_checkpoints/a.txt"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("x", encoding="utf-8")
    with editing(course) as source:
        source.metadata.widgets = {"state": "TU9ERUw="}
        task, essay = cell_named(source, "essay_task"), cell_named(source, "essay")
        task.source += "\n![](attachment:a%20b.png) ![](question.png)"
        task.attachments = {"a b.png": {"image/png": "UVVFU1RJT04="}}
        essay.source += "\n![](attachment:a.png) ![](my%20answer.png)"
        essay.attachments = {"a.png": {"image/png": "TU9ERUw="}}
    succeed("assign", "small", "--course", course)
    release = course / "release/small"
    assert {path.name for path in release.iterdir()} == {"small.ipynb", "given.txt", "question.png"}
    handout = (release / "small.ipynb").read_text(encoding="utf-8")
    assert "UVVFU1RJT04=" in handout and "TU9ERUw=" not in handout


@pytest.mark.parametrize("name", ["Stats [2027]", "統計 (a+b) {x} 100%", "a%20b #1"])
def test_any_folder_name_will_do_without_an_activated_environment(tmp_path, name):
    course = tmp_path / name
    succeed("assign", "--init", course)
    add_small_assignment(course)
    command = [sys.executable, "-m", "prlab", "assign", "small"]
    subprocess.run(command, cwd=course, env=os.environ | {"PATH": os.defpath}, check=True)
    assert {path.name for path in (course / "release/small").iterdir()} == {
        "small.ipynb",
        "given.txt",
    }
    save(answer(course), tmp_path / "in/ann.ipynb")
    succeed("grade", tmp_path / "in", "--course", course)
    assert grades(course)["ann"]["test_score"] == "5" and (course / "gradebook.db").exists()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_leaves_the_class_alone(course):
    def seen_by_git():
        listing = ["git", "ls-files", "--others", "--exclude-standard", course.name]
        found = subprocess.check_output(listing, cwd=course.parent, text=True).split()
        return {path.split("/")[1] for path in found}

    subprocess.run(["git", "init", "--quiet", course.parent], check=True)
    (course / "roster.csv").write_text("id\nann\n", encoding="utf-8")
    assert seen_by_git() == set()
    (course / ".gitignore").unlink()
    save(answer(course), course.parent / "in/ann.ipynb")
    succeed("grade", course.parent / "in", "--course", course)
    assert seen_by_git() == {
        ".gitignore",
        "answer_key.md",
        "nbgrader_config.py",
        "release",
        "source",
    }
