"""Set prlab up in .venv, if that is not done yet, and run it. Needs only Python 3.11 or later.

  python run.py                  open the course
  python run.py test             run the tests; further arguments go to pytest
  python run.py report|assign|grade|start ...    the prlab command of that name

For maintainers:

  python run.py lint             ruff and mypy
  python run.py test-oldest      the tests, on the oldest libraries that prlab allows
  python run.py refresh [NN]     store new outputs in the lessons
  python run.py book             build the course as a website, in build/site; needs npm
  python run.py test-site        build the website and test it in a browser; needs npm
  python run.py benchmark [NAME] time prlab beside its peers
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# The website's download of the course comes without the teacher's tool.
PROJECT_FILES = [ROOT / "pyproject.toml", *ROOT.glob("teach/pyproject.toml")]
PYTEST = "pytest -n auto --dist loadscope --ignore tests/site"

# What each task installs, and the modules that it then runs in the checkout.
TASKS = {
    "test": ([".[test]", "./teach"], [PYTEST]),
    # nbval runs each lesson there; running it again and again with changes is left to "test".
    "test-oldest": ([".[test]", "./teach"], [f"{PYTEST} --ignore tests/notebooks"]),
    "lint": ([".[lint]", "./teach"], ["ruff check", "ruff format --check", "mypy"]),
    "refresh": (["."], ["tools.refresh"]),
    "book": ([".[book]"], ["sphinx --fresh-env --fail-on-warning --quiet -c docs . build/site"]),
    "test-site": ([".[book,test]"], ["pytest tests/site"]),
    "benchmark": ([".[benchmark,test]", "./teach"], ["benchmarks"]),
}
# What each of prlab's own commands installs.
COMMANDS = {"start": ["."], "report": ["."], "assign": [".", "./teach"], "grade": [".", "./teach"]}


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def oldest_allowed() -> "list[str]":
    """Each dependency at its floor: pandas>=2.2 gives pandas==2.2.*."""
    import tomllib  # here, so that an older Python gets as far as the message in main

    projects = [tomllib.loads(path.read_text("utf-8"))["project"] for path in PROJECT_FILES]
    needs = [need for project in projects for need in project["dependencies"]]
    return [need.replace(">=", "==") + ".*" for need in needs]


def install(environment: Path, projects: "list[str]", pins: "list[str]") -> None:
    """Install into a private environment, so that a locked system pip does not matter."""
    python = python_in(environment)
    recipe = b"".join(path.read_bytes() for path in PROJECT_FILES) + os.fsencode(ROOT)
    record = environment / f"installed-{hashlib.sha256(recipe).hexdigest()[:12]}"
    installed = record.read_text().split() if record.exists() and python.exists() else []
    if set(projects) <= set(installed):
        return
    message = f"Installing what is needed into {environment.name}."
    print(message, "The first time takes a few minutes.", flush=True)
    # Debian and Ubuntu leave ensurepip out of Python. Their own pip can fill the environment.
    has_ensurepip = find_spec("ensurepip") is not None
    if not has_ensurepip and not find_spec("pip"):
        sys.exit(
            "This Python comes without pip. On Debian or Ubuntu: sudo apt install python3-venv"
        )
    if not installed:
        builder = venv.EnvBuilder(with_pip=has_ensurepip, symlinks=os.name != "nt")
        builder.clear = not python.exists()
        builder.create(environment)
    if has_ensurepip:
        pip = [python, "-m", "pip"]
    else:
        pip = [sys.executable, "-m", "pip", "--python", python]
    options = ["--quiet", "--no-user", "--disable-pip-version-check"]
    # A learner imports a fraction of what is installed, and Python compiles that on first use.
    if projects == ["."] and not sys.dont_write_bytecode:
        options.append("--no-compile")
    editable = [f"--editable={project}" for project in projects]
    if subprocess.call([*pip, "install", *options, *editable, *pins], cwd=ROOT):
        sys.exit("The installation failed; pip's message is above. Run this again to retry.")
    if "./teach" in projects and installed:  # an isolated notebook cannot save what it compiles
        subprocess.call([python, "-m", "compileall", "-qq", "-j0", environment], cwd=ROOT)
    record.write_text(" ".join([*installed, ".", *projects]))


def install_for_the_browser() -> None:
    """Fetch what package.json lists, which the website serves itself."""
    npm = shutil.which("npm")
    if not npm:
        sys.exit(
            "Building the website needs npm, which comes with Node.js: https://nodejs.org\n"
            "The course itself does not: python run.py"
        )
    options = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    if subprocess.call([npm, "install", "--loglevel=error", *options], cwd=ROOT):
        sys.exit("The installation failed; npm's message is above. Run this again to retry.")


def run(environment: Path, module: "list[str]", folder: Path) -> int:
    python = python_in(environment)
    path = os.pathsep.join([str(python.parent), os.environ.get("PATH", "")])
    # Ctrl+C reaches the child too. Leave it to decide, and to shut down in its own time.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([python, "-m", *module], cwd=folder, env={**os.environ, "PATH": path})


def names_a_folder(arguments: "tuple[str, ...]") -> bool:
    """Whether any argument of ``start`` is neither an option nor an option's value."""
    pairs = zip(("", *arguments), arguments)  # noqa: B905
    return any(
        not each.startswith("-") and last not in ("--route", "--port") for last, each in pairs
    )


def main(task: str = "start", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"prlab needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    environment = ROOT / (".venv-oldest" if task == "test-oldest" else ".venv")
    if task in {*TASKS, "assign", "grade"} and not (ROOT / "teach").is_dir():
        sys.exit(f"This download holds only the course. For {task}, clone prlab's repository.")
    if task in COMMANDS:
        install(environment, COMMANDS[task], [])
        # The default working folder belongs in the checkout, wherever this is run from.
        is_default_start = task == "start" and not names_a_folder(arguments)
        folder = ROOT if is_default_start else Path.cwd()
        return run(environment, ["prlab", task, *arguments], folder)
    if task not in TASKS:
        print(__doc__)
        return 0 if task in ("-h", "--help") else 2
    if task == "book":
        install_for_the_browser()
    if task == "test-site" and (status := main("book")):
        return status
    projects, modules = TASKS[task]
    install(environment, projects, oldest_allowed() if task == "test-oldest" else [])
    statuses = [run(environment, [*module.split(), *arguments], ROOT) for module in modules]
    return max(abs(status) for status in statuses)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
