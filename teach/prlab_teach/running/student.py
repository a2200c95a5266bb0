"""The process that runs a student's code. Nothing that it says is trusted."""

import contextlib
import hashlib
import os
import pickle
import random
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from prlab_teach.running.messages import MAX_LINE_BYTES
from prlab_teach.running.peer import CONVERSIONS, OPERATORS, Peer
from prlab_teach.running.plain import NotPlain, digest, encode

MAX_FILE_BYTES = 10**9


class Student(Peer):
    def __init__(self) -> None:
        super().__init__()
        self.given: dict[str, Any] = {}  # what the teacher's cells left under each name
        self.files: dict[str, int] = {}
        self.is_timing = self.timed_out = False
        self.watched: list[Any] = []  # kept alive, so that no new object gets an old one's id
        self.patches: list[Any] = []
        self.questions["call"] = self.call
        self.questions |= CONVERSIONS | OPERATORS
        self.questions |= {each.__name__: each for each in (getattr, setattr, isinstance)}
        self.questions |= {"array": _as_array, "values": self.values, "differing": self.differing}

    def do_begin(self, student: str, assignment: str) -> None:
        super().do_begin(student, assignment)
        self._new_files()

    def do_answer(self, source: str, seconds: float, watch: bool) -> dict[str, Any]:
        """Run one of the student's cells. With ``watch``, also say which names it changed."""
        before = self._fingerprints() if watch else {}
        with self._time_limit(seconds):
            outputs = self.shell.outputs_of(source)
        after = self._fingerprints() if watch else {}
        changed = [name for name in after if after[name] != before.get(name)]
        return {"outputs": outputs, "timed_out": self.timed_out, "changed": changed}

    def do_given(
        self, source: str, seconds: float, teachers: list[str], read: list[str]
    ) -> dict[str, Any]:
        """Run one of the teacher's cells, with the teacher's own values under the teacher's names.

        Afterwards the student has theirs again, unless the cell ``read`` one that is of another
        kind. A student who made ``mine`` a number had only forgotten that the name was taken.
        """
        lent = {name: self.given[name] for name in teachers if name in self.given}
        own = {name: self.names.get(name, lent[name]) for name in lent}
        self.names.update(lent)
        before = dict(self.names)
        report = self.do_answer(source, seconds, watch=False)
        self.given |= {key: new for key, new in self.names.items() if new is not before.get(key)}
        for name, value in lent.items():
            was_taken = name in read and type(own[name]) is not type(value)
            if self.names.get(name) is value and not was_taken:
                self.names[name] = own[name]
        return report

    def call(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        """Call an answer, with what the test has replaced in any library replaced here too."""
        with contextlib.ExitStack() as stack:
            for module, name, form in self.patches:
                stack.enter_context(_replaced(import_module(module), name, self.decode(form)))
            return function(*arguments, **keywords)

    def values(self, names: list[str]) -> dict[str, Any]:
        found = {}
        for name in self.names.keys() & names:
            # One value that cannot be sent, such as a list within itself, must not cost the rest.
            with contextlib.suppress(Exception):
                encode(self.names[name], self.lend)
                found[name] = self.names[name]
        return found

    def differing(self, digests: dict[str, str]) -> list[str]:
        def is_same(name: str) -> bool:
            with contextlib.suppress(KeyError, NotPlain):
                return digest(self.names[name]) == digests[name]
            return False

        return [name for name in digests if not is_same(name)]

    def answer(self, message: dict[str, Any]) -> dict[str, Any]:
        with self.shell.listening() as outputs, self._time_limit(message["seconds"]):
            self._take_news(message)
            reply = super().answer(message)
        printed = "".join(output.get("text", "") for output in outputs)
        return reply | {"printed": printed, "timed_out": self.timed_out, "files": self._new_files()}

    def about(self, error: BaseException) -> dict[str, Any]:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        lines = [f"  {frame.name}, line {frame.lineno}: {frame.line}" for frame in frames[-5:]]
        return super().about(error) | {"where": "\n".join(lines)}

    def borrow(self, form: dict[str, Any]) -> Any:
        if "module" in form:
            module = import_module(form["module"])
            return getattr(module, form["name"]) if "name" in form else module
        if form.get("called") in self.given:
            return self.given[form["called"]]
        return super().borrow(form)

    def _take_news(self, message: dict[str, Any]) -> None:
        """Do here what the test has done since the last question."""
        self.patches = message["patches"]
        for name in message["deleted"]:
            self.names.pop(name, None)
        for name, form in message["bound"].items():
            self.names[name] = self.decode(form)
            self.given.pop(name, None)
        for generator, seed in message["seeds"].items():
            (np.random if generator == "numpy" else random).seed(seed)

    def _new_files(self) -> Any:
        before = self.files
        found = [(path, path.stat()) for path in self.folder.iterdir() if path.is_file()]
        small = [(path, about) for path, about in found if about.st_size < MAX_LINE_BYTES // 10]
        self.files = {path.name: about.st_mtime_ns + about.st_size for path, about in small}
        new = [name for name in self.files if self.files[name] != before.get(name)]
        return encode({name: Path(self.folder, name).read_bytes() for name in new})

    def _fingerprints(self) -> dict[str, Any]:
        """Each name's object, and its state. The pickle is only hashed, and never sent or read."""
        prints: dict[str, Any] = {}
        self.watched += self.names.values()
        for name, value in self.names.items():
            prints[name] = id(value)
            with contextlib.suppress(Exception):
                prints[name] = id(value), hashlib.sha256(pickle.dumps(value)).digest()
        return prints

    @contextlib.contextmanager
    def _time_limit(self, seconds: float) -> Iterator[None]:
        """Interrupt slow code, so that later cells get their turn. The grader has the last word."""
        if self.is_timing:
            yield
            return
        self.is_timing, self.timed_out = True, False
        timer = threading.Timer(seconds, self._interrupt)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            self.is_timing = False

    def _interrupt(self) -> None:
        self.timed_out = True
        if sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        else:
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


@contextlib.contextmanager
def _replaced(module: Any, name: str, value: Any) -> Iterator[None]:
    original = getattr(module, name)
    setattr(module, name, value)
    try:
        yield
    finally:
        setattr(module, name, original)


def _as_array(value: Any) -> Any:
    array = np.asarray(value)
    return array.astype(float) if array.dtype.hasobject else array


def main() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
    if os.name == "posix":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    Student().work()
