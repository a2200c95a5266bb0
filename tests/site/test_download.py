"""The ways to run a page: what the site offers for download, and the commands that it gives."""

import os
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from prlab.practice.lessons import notebook_paths
from tools.site import ROOT
from tools.site.download import WHEEL, instructions

LESSON = "notebooks/02_ap_by_hand"
ADDRESS_VARIABLES = ("PRLAB_REPOSITORY", "GITHUB_SERVER_URL", "GITHUB_REPOSITORY")


def test_every_page_says_how_to_run_it_with_files_that_exist(site):
    pages = [
        path for folder in ("docs", "data", "notebooks") for path in site.glob(f"{folder}/*.html")
    ]
    assert len(pages) > len(notebook_paths())
    for path in pages:
        html = path.read_text(encoding="utf-8")
        (box,) = re.findall(r'<details[^>]* id="run-it".*?</details>', html, re.S)
        files = [path.parent / link for link in re.findall(r'href="([^"]+)" download', box)]
        assert len(files) == (3 if path.parent.name == "notebooks" else 2)
        assert all(file.is_file() for file in files)
        text = re.sub("<[^>]+>", "", html)
        assert (
            re.findall(r"""(?:pip|pipx|conda) install (?:-\S+ )*["']?prlab(?![-\w])""", text) == []
        )


@pytest.mark.parametrize("name", ["prlab.zip", WHEEL])
def test_a_download_has_every_lesson_but_no_solution_and_no_folder_of_the_builders(site, name):
    with zipfile.ZipFile(site / "download" / name) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    notebooks = {Path(name).name for name in files if name.endswith(".ipynb")}
    assert notebooks == {path.name for path in notebook_paths()}
    for secret in (b"BEGIN SOLUTION", b"BEGIN HIDDEN", b"file:///", os.fsencode(ROOT)):
        assert [name for name, content in files.items() if secret in content] == []


def test_the_wheels_commands_lead_to_a_lesson_that_runs(page, tmp_path):
    page.goto(f"{LESSON}.html")
    page.get_by_role("link", name="run this lesson on your computer").click()
    expect(page.locator("#run-it pre").first).to_be_in_viewport()
    for link in ("the wheel", "this notebook"):
        with page.expect_download() as started:
            page.get_by_role("link", name=link).click()
        started.value.save_as(tmp_path / started.value.suggested_filename)
    install, start = page.locator("[data-commands=wheel]").inner_text().splitlines()
    # The libraries are borrowed from the tests' environment; prlab itself comes from the wheel.
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    for command in (
        f"{install} --no-deps --no-index --target installed",
        f"{start} --no-launch",
        "python -c 'import prlab; assert \"installed\" in prlab.__file__'",
        f"python -m jupyter execute {Path(LESSON).name}.ipynb",
    ):
        words = [sys.executable, *shlex.split(command)[1:]]
        ran = subprocess.run(words, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
    assert (tmp_path / "prlab-course" / f"{Path(LESSON).name}.ipynb").exists()


def test_the_zips_commands_reach_run_py(site, tmp_path):
    box = BeautifulSoup(instructions(LESSON, ""), "html.parser")
    unpack, start = box.select_one("[data-commands=zip]").text.splitlines()
    (tmp_path / "prlab.zip").write_bytes((site / "download/prlab.zip").read_bytes())
    for command in (unpack, f"{start} --help"):
        words = [sys.executable, *shlex.split(command)[1:]]
        ran = subprocess.run(words, cwd=tmp_path, check=True, capture_output=True, text=True)
    assert "open the course" in ran.stdout


@pytest.fixture
def links_given(monkeypatch):
    def links(**variables):
        for name in ADDRESS_VARIABLES:
            monkeypatch.setenv(name, variables.get(name, ""))
        box = BeautifulSoup(instructions(LESSON, "../"), "html.parser")
        return {link.text: link["href"] for link in box("a")}, box.text

    return links


@pytest.mark.parametrize(
    "variables",
    [
        {"PRLAB_REPOSITORY": "https://github.com/OWNER/course.git"},
        {"GITHUB_SERVER_URL": "https://github.com", "GITHUB_REPOSITORY": "OWNER/course"},
    ],
)
def test_a_known_repository_adds_itself_and_colab(links_given, variables):
    links, text = links_given(**variables)
    assert links["The repository"] == "https://github.com/OWNER/course"
    assert links["open it in Colab"] == (
        f"https://colab.research.google.com/github/OWNER/course/blob/main/{LESSON}.ipynb"
    )
    assert "%pip install git+https://github.com/OWNER/course\n" in text


def test_no_address_is_guessed_and_none_with_a_password_is_published(links_given):
    assert not re.search("Colab|repository", links_given()[1])
    links, text = links_given(PRLAB_REPOSITORY="https://git.example.org/group/course")
    assert "The repository" in links and "Colab" not in text
    with pytest.raises(ValueError, match="no user name or password"):
        links_given(PRLAB_REPOSITORY="https://me:word@git.example.org/course")
