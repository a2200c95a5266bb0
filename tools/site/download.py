"""A way to run every page: the course as a zip and as a wheel, and the commands for each."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from sphinx.application import Sphinx

from tools.site import ROOT
from tools.site.markup import render

PLACE = "<!-- run it -->"  # where a page wants its instructions; by default, at its end
FOLDER, NAME = "download", "prlab"
CONTENTS = ["LICENSE", "README.md", "run.py", "data", "notebooks", "prlab"]
_PROJECT = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
WHEEL = f"prlab-{tomllib.loads(_PROJECT)['project']['version']}-py3-none-any.whl"


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    target = Path(app.outdir, FOLDER)
    shutil.rmtree(target, ignore_errors=True)  # an earlier version's wheel
    with tempfile.TemporaryDirectory() as folder:
        course = Path(folder, NAME)
        _copy_course(course)
        shutil.make_archive(str(target / NAME), "zip", folder, NAME)
        build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", target]
        built = subprocess.run(build, cwd=course, capture_output=True, text=True)
    if built.returncode:
        raise RuntimeError(f"The wheel could not be built:\n{built.stderr}")


def _copy_course(course: Path) -> None:
    """What a learner needs. The teacher's tool stays behind, with the assignments' solutions."""
    course.mkdir()
    for name in CONTENTS:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, course / name, ignore=shutil.ignore_patterns(".*", "__py*")
            )
        else:
            shutil.copy(ROOT / name, course)
    # That extra points into the checkout, and would put the builder's folder into the wheel.
    project = re.sub(r"^teach = .*\n", "", _PROJECT, flags=re.M)
    (course / "pyproject.toml").write_text(project, encoding="utf-8")


def repository() -> str:
    """The repository's address, from PRLAB_REPOSITORY or else from GitHub Actions; or nothing."""
    on_github = [os.environ.get(name) for name in ("GITHUB_SERVER_URL", "GITHUB_REPOSITORY")]
    address = os.environ.get("PRLAB_REPOSITORY") or ("/".join(on_github) if all(on_github) else "")
    if address and not re.fullmatch(r"https://[\w.:-]+(/[\w.~-]+)+/?", address):
        raise ValueError(
            "PRLAB_REPOSITORY must be a public address, such as https://github.com/OWNER/prlab, "
            "with no user name or password in it."
        )
    return address.removesuffix("/").removesuffix(".git")


def instructions(page: str, root: str) -> str:
    """How to run a page. ``root`` leads from it to the top of the site."""
    address = repository()
    notebook = f"{page}.ipynb" if page.startswith("notebooks/") else ""
    parts = urlsplit(address)
    colab = f"https://colab.research.google.com/github{parts.path}/blob/main/{notebook}"
    return render(
        "run",
        root=root,
        wheel=WHEEL,
        notebook=Path(notebook).name,
        is_lesson=Path(page).name[:2].isdigit(),
        repository=address,
        colab=colab if parts.hostname == "github.com" and notebook else "",
    )


def add_instructions(app: Sphinx, page: str, _: str, context: dict[str, Any], tree: Any) -> None:
    if tree is not None:
        body = context["body"] if PLACE in context["body"] else context["body"] + PLACE
        context["body"] = body.replace(PLACE, instructions(page, "../" * page.count("/")))


def setup(app: Sphinx) -> None:
    repository()  # a wrong address stops the build before its work
    app.connect("html-page-context", add_instructions)
    app.connect("build-finished", write_downloads)
