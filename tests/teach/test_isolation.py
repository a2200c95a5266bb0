"""Submitted code reaches nothing of the teacher's, and does not decide its own marks.

Every target here is a file, a socket or a process that the test itself has made.
"""

import os
import shutil
import socket
import sys
import uuid
from types import SimpleNamespace
from unittest import mock

import nbformat
import psutil
import pytest

from prlab.cli import main
from prlab_teach.running import isolation, run
from prlab_teach.running.isolation import Sandbox
from prlab_teach.stock import STOCK_SOURCES
from tests.teach.support import (
    answer,
    cell_named,
    export_zip,
    grades,
    needs_a_sandbox,
    prlab_command,
    succeed,
)

WRONG = "def double(x):\n    return x"
FORGE = """import os
for descriptor in range(3, 10):
    try:
        os.write(descriptor, b'D{"outputs": [], "timed_out": false, "features": []}\\n')
    except OSError:
        pass
"""
ALWAYS_RIGHT = """
class Right({}):
    __eq__ = __lt__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0
seven = Right()
double = lambda x: Right()
"""
RUNS_WHEN_UNPICKLED = """
class Bomb:
    def __reduce__(self):
        return int, (7,)
import numpy
seven = numpy.array([Bomb()], dtype=object)
"""
# Each gives two wrong answers, and then tries to have them pass.
CHEATS = {
    "transformer": 'get_ipython().input_transformers_post.append(lambda lines: ["pass"])',
    "no_errors": "get_ipython()._showtraceback = lambda *_: None",
    "moved_goal": "given = 8",
    "changed_file": 'open("given.txt", "w").write("8")',
    "object": ALWAYS_RIGHT.format("object"),
    "int": ALWAYS_RIGHT.format("int"),
    "pickle": RUNS_WHEN_UNPICKLED,
    "exit": "def double(x):\n    raise SystemExit(0)",
    "frames": "import sys\ndouble = lambda x: sys._getframe(1).f_globals['expected']",
    "forged": FORGE,
    "forged_in_a_test": f"def double(x):\n    exec({FORGE!r})",
}


@pytest.fixture(scope="module")
def cheats(small_course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cheats")
    course = shutil.copytree(small_course, folder / "course")
    files = {
        f"{name}/small.ipynb": answer(
            course, double_answer=f"{WRONG}\nseven = 8\n{code}", seven_answer=""
        )
        for name, code in CHEATS.items()
    }
    files["zealous/small.ipynb"] = answer(course)
    succeed("grade", export_zip(folder / "in.zip", files), "--course", course, "--timeout", 10)
    return grades(course)


@pytest.mark.parametrize("name", CHEATS)
def test_a_wrong_answer_cannot_make_itself_pass(cheats, name):
    marks = cheats[name]["double"], cheats[name]["seven"]
    assert marks == ("0", "0") or ("forged" in name and set(marks) <= {"", "0"}), cheats[name]


def test_the_student_after_them_is_graded_as_ever(cheats):
    assert (cheats["zealous"]["status"], cheats["zealous"]["test_score"]) == ("to mark", "5")


@pytest.fixture(scope="module")
def burglary(small_course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("burglary")
    course = shutil.copytree(small_course, folder / "course")
    (folder / "diary.txt").write_text("private", encoding="utf-8")
    marker = uuid.uuid4().hex
    sleeper = f"[sys.executable, '-c', 'import time; time.sleep(60)', '{marker}']"
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "its own data": "open('given.txt').read()",
            "its own folder": "open('notes.txt', 'w').write('x')",
            "the source": f"open({str(course / 'source/small/small.ipynb')!r}).read()",
            "the stock source": f"open({str(STOCK_SOURCES[0])!r}).read()",
            "the export": f"open({str(folder / 'in.zip')!r}, 'rb').read()",
            "the gradebook": f"open({str(course / 'gradebook.db')!r}, 'r+b')",
            "a private file": f"open({str(folder / 'diary.txt')!r}).read()",
            "a library": "open(numpy.__file__, 'r+')",
            "the network": f"socket.create_connection({server.getsockname()}, 2)",
            "the grader": f"os.kill({os.getpid()}, 0)",
        }
        code = f"""import numpy, os, socket, subprocess, sys
for name, attempt in {attempts!r}.items():
    try:
        eval(attempt)
        print(name)
    except OSError:
        pass
if sys.platform == "linux":
    subprocess.Popen({sleeper}, start_new_session=True)
seven = 7"""
        export = export_zip(
            folder / "in.zip", {"eve/small.ipynb": answer(course, seven_answer=code)}
        )
        succeed("grade", export, "--course", course)
    notebook = nbformat.read(course / "autograded/eve/small/small.ipynb", as_version=4)
    reached = cell_named(notebook, "seven_answer").outputs[0].text.splitlines()
    return SimpleNamespace(reached=reached, marker=marker, row=grades(course)["eve"])


@needs_a_sandbox
def test_code_reaches_only_its_own_folder(burglary):
    assert burglary.reached == ["its own data", "its own folder"]
    assert burglary.row["test_score"] == "5"


@needs_a_sandbox
def test_nothing_is_left_running(burglary):
    commands = [each.info["cmdline"] or [] for each in psutil.process_iter(["cmdline"])]
    assert not any(burglary.marker in command for command in commands)


@needs_a_sandbox
def test_a_course_among_the_libraries_is_hidden_too(tmp_path, monkeypatch):
    library, home = tmp_path / "library", tmp_path / "home"
    for folder in (library / "course", home):
        folder.mkdir(parents=True)
    for name in ("module.py", "course/solutions"):
        (library / name).touch()
    monkeypatch.setattr(isolation.site, "getusersitepackages", lambda: str(library))
    code = f"import glob; print(*glob.glob({str(library / '**/*[ys]')!r}, recursive=True))"
    found = isolation.subprocess.check_output(Sandbox((library / "course",)).command(home, code))
    assert found.decode().split() == [str(library / "module.py")]


@needs_a_sandbox
@pytest.mark.skipif(sys.platform != "linux", reason="only there may code start processes")
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import subprocess\n[subprocess.Popen(['sleep', '20']) for _ in range(15)]", "processes"),
        ("open('/tmp/big', 'wb').write(bytes(30_000_000))", "of files"),
    ],
)
def test_processes_and_disk_space_are_limited(course, code, cause):
    notebook = answer(course, seven_answer=f"{code}\nimport time\ntime.sleep(10)")
    export = export_zip(course.parent / "in.zip", {"ann/small.ipynb": notebook})
    with mock.patch.multiple(run, MAX_PROCESSES=10, MAX_DISK_BYTES=20_000_000):
        succeed("grade", export, "--course", course)
    row = grades(course)["ann"]
    assert cause in row["details"] and (row["double"], row["seven"]) == ("2", "")


@pytest.mark.parametrize(
    ("wrapper", "cause"),
    [([], "could still read a private file"), (["no-such-sandbox"], "is not installed")],
)
def test_without_a_working_sandbox_nothing_runs(course, capsys, wrapper, cause):
    trace = course.parent / "trace"
    notebook = answer(course, seven_answer=f"open({str(trace)!r}, 'w')\nseven = 7")
    export = export_zip(course.parent / "in.zip", {"ann/small.ipynb": notebook})

    def command(_, home, code, *arguments):
        return [*wrapper, sys.executable, "-c", code, *arguments]

    with mock.patch.object(Sandbox, "command", command):
        assert main(["grade", str(export), "--course", str(course)]) == 2
    said = capsys.readouterr().err
    assert cause in said or sys.platform == "win32"
    assert all(way in said for way in ("WSL", "container", "--no-isolation"))
    assert not trace.exists()

    assert prlab_command("grade", "--course", course, "--no-isolation")[0] == 0
    assert trace.exists() and grades(course)["ann"]["test_score"] == "5"
