"""One sandboxed Python process, with a scratch folder, as the grader sees it."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import matplotlib
import psutil

from prlab_teach.running.isolation import Sandbox, environment
from prlab_teach.running.messages import MAX_LINE_BYTES

_BACKENDS = {"student": "module://matplotlib_inline.backend_inline", "examiner": "agg"}


class Ended(Exception):
    """The process died, was killed, or spoke out of turn."""


class Process:
    def __init__(self, role: str, sandbox: Sandbox, data_files: dict[Path, Path]) -> None:
        """``data_files`` gives the file to copy for each relative path."""
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.home = Path(self._scratch.name).resolve()
        # Without its list of fonts, matplotlib spends seconds on making a new one.
        for fonts in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):
            shutil.copy(fonts, self.home)
        (self.home / "data").mkdir()
        for name, file in data_files.items():
            (self.home / "data" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, self.home / "data" / name)
        self._data_bytes = sum(file.stat().st_size for file in data_files.values())
        self._popen = subprocess.Popen(
            sandbox.command(self.home, f"from prlab_teach.running.{role} import main; main()"),
            cwd=self.home,
            env=environment(self.home) | {"MPLBACKEND": _BACKENDS[role]},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C is for the grader, which then ends this
        )
        self._family = {psutil.Process(self._popen.pid)}

    def exchange(self, message: bytes) -> bytes:
        """Send a line, and wait for one."""
        assert self._popen.stdin and self._popen.stdout
        try:
            self._popen.stdin.write(message)
            self._popen.stdin.flush()
        except OSError:
            raise Ended from None
        if not (reply := self._popen.stdout.readline(MAX_LINE_BYTES)).endswith(b"\n"):
            raise Ended
        return reply

    @property
    def is_alive(self) -> bool:
        return self._popen.poll() is None

    def family(self) -> list[psutil.Process]:
        """The process and all that it has started, orphans included."""
        with contextlib.suppress(psutil.Error):
            self._family.update(psutil.Process(self._popen.pid).children(recursive=True))
        self._family = {process for process in self._family if process.is_running()}
        return list(self._family)

    def bytes_on_disk(self) -> int:
        """Each file counts as a block at least, so that very many small ones count too."""
        used = -2 * self._data_bytes  # the data files, and the working copy of them
        for folder, _, names in os.walk(self.home):
            for name in [".", *names]:
                with contextlib.suppress(OSError):
                    used += max(Path(folder, name).lstat().st_size, 4096)
        return used

    def kill(self) -> None:
        for process in self.family() if self.is_alive else list(self._family):
            with contextlib.suppress(psutil.Error):
                process.kill()

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(OSError), self._popen:
            pass  # leaving the block closes the pipes, and waits
        self._scratch.cleanup()
