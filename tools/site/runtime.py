"""Python for the browser: Pyodide, NumPy and prlab, served by the site itself.

A browser keeps no bytecode between pages, so every module is compiled here, by Pyodide's Python.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx

from tools.site import NODE_MODULES, ROOT

FOLDER = "_live/python"
PYODIDE = NODE_MODULES / "pyodide"
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
# The wheel must fit the Pyodide of package.json: see "info" in its pyodide-lock.json.
NUMPY, PYTHON, PLATFORM = "2.6.0", "3.14", "pyemscripten_2026_0_wasm32"
_UNUSED_IN_NUMPY = re.compile(r"/(tests|f2py|include|_examples|_pyinstaller)/|\.(pyi|pxd|a)$")
_NOTICE = """Pyodide is under the Mozilla Public License 2.0; its source is at
https://github.com/pyodide/pyodide. It holds CPython, under the Python Software Foundation License.
The licences of NumPy, Mistune and prlab are in packages.zip.
"""


def numpy_wheel() -> Path:
    folder = ROOT / "build" / "wheels"
    pattern = f"numpy-{NUMPY}-*-{PLATFORM}.whl"
    if not any(folder.glob(pattern)):
        target = ["--platform", PLATFORM, "--python-version", PYTHON, "--only-binary", ":all:"]
        options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--dest", folder]
        pip = [sys.executable, "-m", "pip", "download"]
        subprocess.run([*pip, *target, *options, f"numpy=={NUMPY}"], check=True)
    return next(folder.glob(pattern))


def package_files() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(numpy_wheel()) as wheel:
        for name in wheel.namelist():
            if not _UNUSED_IN_NUMPY.search(name):
                yield name, wheel.read(name)
    for file in distribution("mistune").files or []:
        if file.suffix == ".py" or "LICENSE" in file.name:
            yield file.as_posix(), file.read_binary()
    patterns = ["prlab/**/*.py", "prlab/*.pyi", "tools/__init__.py", "tools/site/browser/*.py"]
    for path in sorted(path for pattern in [*patterns, "LICENSE"] for path in ROOT.glob(pattern)):
        yield path.relative_to(ROOT).as_posix(), path.read_bytes()


def write_runtime(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    target = Path(app.outdir, FOLDER)
    target.mkdir(parents=True, exist_ok=True)
    for name in PYODIDE_FILES:
        shutil.copyfile(PYODIDE / name, target / name)
    (target / "NOTICE.txt").write_text(_NOTICE, encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        sources = Path(folder, "packages.zip")
        with zipfile.ZipFile(sources, "w") as archive:
            for name, content in package_files():
                archive.writestr(name, content)
        compiler = ["node", Path(__file__).with_name("compile.mjs")]
        subprocess.run([*compiler, target, sources, PYODIDE / "python_stdlib.zip"], check=True)


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_runtime)
