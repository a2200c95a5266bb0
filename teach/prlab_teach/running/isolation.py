"""The operating system's own sandbox: bubblewrap on Linux, and sandbox-exec on macOS."""

import json
import os
import site
import socket
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import prlab
from prlab.files.resources import DATA, NOTEBOOKS

_TEACH = Path(__file__).resolve().parent.parent
_LINUX = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache"]
_MACOS = ["/usr", "/bin", "/System/Library", "/System/Volumes/Preboot", "/Library/Fonts"]
_MACOS += [
    "/private/var/db/dyld",
    "/private/var/db/timezone",
    "/opt/homebrew/Cellar",
    "/dev/urandom",
]

# It prints what it managed to do. Each target is the grader's own, made for the purpose.
_PROBE = """
import os, socket, sys
import prlab, prlab_teach.running
secret, port, grader = sys.argv[1:]
attempts = {
    "read a private file": lambda: open(secret).read(),
    "change a private file": lambda: open(secret, "r+").close(),
    "use the network": lambda: socket.create_connection(("127.0.0.1", int(port)), 2),
}
if int(grader) > 2:  # bubblewrap numbers its own two processes 1 and 2
    attempts["reach another process"] = lambda: os.kill(int(grader), 0)
for name, attempt in attempts.items():
    try:
        attempt()
        print(name)
    except OSError:
        pass
print("done")
"""
_WAYS_OUT = """
The ways out:
  On Linux, install bubblewrap, as with `sudo apt install bubblewrap`. It needs user namespaces.
  On Windows, grade inside WSL 2, with bubblewrap installed there.
  Or add --no-isolation, best inside a container or a virtual machine that holds only a copy of the
  course. The students' code can then do whatever you can, to your files and to the marks."""


@dataclass(frozen=True)
class Sandbox:
    """Wraps a command so that it sees the libraries and one folder of its own, and no more."""

    private: tuple[Path, ...]  # hidden even if they lie among the libraries
    is_on: bool = True

    def command(self, home: Path, code: str, *arguments: str) -> list[str]:
        python = [sys.executable, "-c", code, *arguments]
        if not self.is_on:
            return python
        hidden = [path.resolve() for path in [*self.private, _TEACH / "assignments"]]
        if sys.platform == "darwin":
            return ["/usr/bin/sandbox-exec", "-p", _seatbelt(home, hidden), *python]
        return ["bwrap", *_bubblewrap(home, hidden), *python]

    def prove(self) -> None:
        """Raise ValueError unless code in the sandbox starts, and cannot get out."""
        if self.is_on and (fault := self._fault()):
            raise ValueError(
                f"no submission was run, because they cannot be isolated here: {fault}.{_WAYS_OUT}"
            )

    def _fault(self) -> str:
        if sys.platform == "win32":
            return "Windows has no sandbox that prlab can use"
        with (
            tempfile.TemporaryDirectory() as home,
            tempfile.NamedTemporaryFile() as secret,
            socket.create_server(("127.0.0.1", 0)) as server,
        ):
            targets = [secret.name, str(server.getsockname()[1]), str(os.getpid())]
            command = self.command(Path(home).resolve(), _PROBE, *targets)
            try:
                probe = subprocess.run(
                    command, cwd=home, env=environment(Path(home)), capture_output=True, timeout=60
                )
            except FileNotFoundError:
                return f"{command[0]} is not installed"
            except subprocess.TimeoutExpired:
                return f"{command[0]} did not answer"
        *escapes, last = probe.stdout.decode().splitlines() or [""]
        if last != "done":
            said = probe.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            return f"Python did not start under {command[0]} ({said or probe.returncode})"
        return f"a trial could still {', and '.join(escapes)}" if escapes else ""


def environment(home: Path) -> dict[str, str]:
    """Enough for Python to start, and none of the teacher's other variables."""
    kept = ["PATH", "SYSTEMROOT", "LD_LIBRARY_PATH"]
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        **dict.fromkeys(["HOME", "USERPROFILE", "APPDATA", "TMPDIR", "TEMP", "TMP"], str(home)),
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "PYTHONUTF8"], "1"),
        "MPLCONFIGDIR": str(home),
        "PYTHONUSERBASE": site.getuserbase(),
        "NBGRADER_EXECUTION": "autograde",
    }


def _libraries(system: list[str]) -> list[Path]:
    """Not all of sys.path: a clone of prlab is on it, and may hold a course or anything else."""
    python = [sys.prefix, sys.base_prefix, site.getusersitepackages(), *site.getsitepackages()]
    ours = [Path(prlab.__file__).parent, DATA, NOTEBOOKS / "practice", _TEACH]
    # A virtual environment reaches its Python through links, which must all be there.
    links = [Path(sys.executable)]
    while links[-1].is_symlink():
        links.append(Path(os.path.normpath(links[-1].parent / links[-1].readlink())))
    paths = [path for path in [*map(Path, system + python), *ours] if path.exists()]
    paths += [path.resolve() for path in paths]
    outside = [link for link in links if not any(map(link.is_relative_to, paths))]
    return [*dict.fromkeys([*paths, *outside])]


def _layers(system: list[str], hidden: list[Path]) -> list[tuple[Path, bool]]:
    """Paths, outermost first, and whether each is shown. A later one overrides an earlier."""
    shown = _libraries(system)
    # A library may be known by two names, as /lib is by /usr/lib. Hide under both.
    masks = [
        library / path.relative_to(library.resolve())
        for path in hidden
        for library in shown
        if path.is_dir() and path.is_relative_to(library.resolve())
    ]
    layers = dict.fromkeys(shown, True) | dict.fromkeys(masks, False)
    return sorted(layers.items(), key=lambda layer: len(layer[0].parts))


def _bubblewrap(home: Path, hidden: list[Path]) -> list[str]:
    options = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    options += ["--proc", "/proc", "--dev", "/dev"]
    # All that can be written lies in the one folder, whose size the grader watches.
    for temporary in ("/tmp", "/dev/shm"):
        (folder := home / Path(temporary).name).mkdir(exist_ok=True)
        options += ["--bind", str(folder), temporary]
    layers = _layers(_LINUX, hidden)
    for path, is_shown in layers:
        options += ["--ro-bind", str(path), str(path)] if is_shown else ["--tmpfs", str(path)]
    options += ["--bind", str(home), str(home), "--chdir", str(home)]
    for made in [*(str(path) for path, is_shown in layers if not is_shown), "/dev", "/"]:
        options += ["--remount-ro", made]
    return options


def _seatbelt(home: Path, hidden: list[Path]) -> str:
    """macOS cannot end a whole family of processes, so none may be started."""

    def under(path: Path) -> str:
        return f"(subpath {json.dumps(str(path), ensure_ascii=False)})"

    folders = [f"(literal {json.dumps(folder, ensure_ascii=False)})" for folder in ["/", *sys.path]]
    rules = [
        "(version 1) (deny default)",
        "(allow process-exec sysctl-read file-read-metadata)",
        "(allow signal process-info* (target self))",
        f"(allow file-read* {' '.join(rule for rule in folders if '/' in rule)})",
        *(
            f"({'allow' if is_shown else 'deny'} file-read* file-map-executable {under(path)})"
            for path, is_shown in _layers(_MACOS, hidden)
        ),
        f'(allow file-read* file-write* (literal "/dev/null") {under(home)})',
    ]
    return "\n".join(rules)
