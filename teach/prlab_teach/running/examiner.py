"""The process that runs the teacher's cells and decides the marks. No student's code runs here.

Before each cell it fetches the student's values for the names that the student has to supply. All
other names, such as the function that compares two numbers, are its own.
"""

import builtins
import contextlib
import random
import re
import sys
import time
import types
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from prlab_teach.running.patches import Patches
from prlab_teach.running.peer import Peer, Remote
from prlab_teach.running.plain import NotPlain, digest, encode
from prlab_teach.running.shell import MAX_OUTPUT_CHARACTERS

# Files that a student's code writes are copied here for the tests, if no reader would run them.
_DATA_FILES = (".csv", ".tsv", ".txt", ".json", ".md", ".png", ".jpg", ".svg", ".xlsx")
_NEVER_LENT = (types.FrameType, types.CodeType, types.TracebackType, types.GeneratorType)
_ABSENT = object()
_CHANGES = "changing an argument"


class Examiner(Peer):
    """One examiner serves many students in turn, so that the libraries are imported once."""

    def __init__(self) -> None:
        super().__init__()
        self.shell.display_formatter.active_types = ["text/plain"]
        self.shell.display_formatter.mimebundle_formatter.enabled = False  # or figures are drawn
        self.questions["getattr"] = self._public_attribute
        self.seeds: dict[str, Any] = {}
        self.hides_changes = False
        self.patches = Patches("", {})
        self.earlier_patches: list[Patches] = []
        for label, module in {"random": random, "numpy": np.random}.items():
            module.seed = self._passing_on(label, module.seed)  # type: ignore[attr-defined]
        # nbgrader fails a test that writes to stderr, and a warning is no failure.
        warnings.showwarning = lambda message, *_: print(f"Warning: {message}")

    def do_begin(self, student: str, assignment: str) -> None:
        while self.earlier_patches:  # a test that failed may not have put things back
            self.earlier_patches.pop().undo()
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(self.home)):
                del sys.modules[name]  # the teacher's own module starts afresh for each student
        super().do_begin(student, assignment)
        self.shell.reset(new_session=False)
        self.shell.room = MAX_OUTPUT_CHARACTERS
        self.lent.clear()
        self.borrowed.clear()
        self.students: set[str] = set()  # names whose values come from the student
        self.common: dict[str, Any] = {}  # what both processes have made from the same cell
        self.shared: dict[str, Any] = {}  # names to keep up to date in the student's process
        self.students_files: set[str] = set()

    def do_needs(self, mentioned: list[str], answered: list[str]) -> list[str]:
        """Which names are for the student to supply, once the model answers have set these."""
        unknown = set(mentioned) - self.names.keys() - vars(builtins).keys()
        self.students |= {*answered, *unknown}
        return sorted(self.students & set(mentioned))

    def do_run(
        self,
        source: str,
        seconds: float,
        role: str,
        needs: list[str],
        visible: list[str],
        read_by_answers: list[str],
        allowed: list[str] | None,
    ) -> dict[str, Any]:
        """Run a cell whose ``role`` is "test", "locked" or "unlocked".

        ``visible`` are the names in the handout's form of the cell. ``allowed`` are the methods and
        operators that the student's objects may answer for themselves; None allows any.
        """
        self.deadline, self.timed_out = time.monotonic() + seconds, False
        self.allowed, self.features = allowed, set[str]()
        values = self.ask("values", needs)
        for name in needs:
            self.names.pop(name, None)
        self.names.update({name: values[name] for name in needs if name in values})
        before = dict(self.names)
        if role == "test":  # a test may change a global that the answer reads, but shows no other
            watched = [*read_by_answers, *vars(builtins).keys() & {*re.findall(r"\w+", source)}]
            self.shared = {name: before.get(name, _ABSENT) for name in watched}
            self.patches = Patches(source, self.names)
            self.earlier_patches.append(self.patches)
        outputs = self._outputs_of(source)
        self.patches = Patches("", {})
        bound = {name: new for name, new in self.names.items() if new is not before.get(name)}
        self.students -= bound.keys()
        shown = {name: bound[name] for name in visible if name in bound}
        if role == "test":  # later answers may use what the visible part has set or imported
            self._share(shown)
        elif role == "locked":
            self.common |= shown
            self.digests = _digests(shown)
        else:  # the student was free to change the data in such a cell
            self.students |= _digests(shown).keys()
        self.seeds = {}
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        used = {"features": sorted(self.features), "supplied": [*before.keys() & needs]}
        return {"outputs": outputs, "timed_out": self.timed_out, **used}

    def _outputs_of(self, source: str) -> list[dict[str, Any]]:
        """An answer that changes its arguments must pass with the changes, and without them.

        With them, since a test may forbid them. Without, or it could choose its own test data.
        """
        self.hides_changes = False
        outputs: list[dict[str, Any]] = self.shell.outputs_of(source)
        has_passed = all(output["output_type"] != "error" for output in outputs)
        if has_passed and _CHANGES in self.features and not self.may_use(_CHANGES):
            self.hides_changes = True
            return list(self.shell.outputs_of(source))
        return outputs

    def shows_changes(self) -> bool:
        self.features.add(_CHANGES)
        return not self.hides_changes

    def do_agree(self, seconds: float) -> dict[str, Any]:
        """After both have run a cell, give the student our data where theirs came out otherwise."""
        self.deadline = time.monotonic() + seconds
        if self.digests:
            self._share(self.digests.keys() & set(self.ask("differing", self.digests)))
        return {"outputs": [], "timed_out": self.timed_out}

    def _share(self, names: Iterable[str]) -> None:
        self.shared |= dict.fromkeys(names, _ABSENT)
        self.ask("values", [])  # the news goes with any question
        self.shared = {}

    def news(self) -> dict[str, Any]:
        now = {name: self.names.get(name, _ABSENT) for name in self.shared}
        changed = {name: value for name, value in now.items() if value is not self.shared[name]}
        self.shared, seeds, self.seeds = now, self.seeds, {}
        deleted, bound = [name for name in changed if changed[name] is _ABSENT], {}
        for name in changed.keys() - deleted:
            with contextlib.suppress(NotPlain):
                bound[name] = encode(changed[name], self.lend)
        return {
            "seconds": max(self.deadline - time.monotonic(), 1),
            "bound": bound,
            "deleted": deleted,
            "seeds": seeds,
            "patches": [
                [*place, encode(new, self.lend)] for place, new in self.patches.now().items()
            ],
        }

    def hear(self, reply: dict[str, Any]) -> None:
        self.timed_out |= bool(reply["timed_out"])
        if reply["printed"]:
            print(reply["printed"], end="")  # stderr too: a progress bar is no failure
        for name, content in self.decode(reply["files"]).items():
            path = self.folder / Path(name).name
            if path.suffix in _DATA_FILES and (name in self.students_files or not path.exists()):
                self.students_files.add(path.name)
                path.write_bytes(content)

    def may_use(self, feature: str) -> bool:
        self.features.add(feature)
        return self.allowed is None or feature in self.allowed

    def lend(self, value: Any) -> dict[str, Any]:
        if type(value) is Remote:
            return super().lend(value)
        if isinstance(value, types.ModuleType):
            return {"module": value.__name__}
        if isinstance(value, _NEVER_LENT):
            raise NotPlain(f"a {type(value).__name__} cannot be handed to a student's code")
        module, name = getattr(value, "__module__", None), getattr(value, "__name__", "")
        if module != "__main__" and getattr(sys.modules.get(str(module)), str(name), None) is value:
            return {"module": module, "name": name}
        called = next((key for key, each in self.common.items() if each is value), None)
        return super().lend(value) | {"called": called}

    def _public_attribute(self, value: Any, name: Any) -> Any:
        """A student's code may use what a test hands it, but not look behind it."""
        if type(name) is not str or name.startswith("_") or id(value) not in self.lent:
            raise AttributeError(name)
        return getattr(value, name)

    def _passing_on(self, label: str, seed: Callable[..., None]) -> Callable[..., None]:
        """A test may seed a global generator, and then call a function that draws from it."""

        def seed_both(*arguments: Any, **keywords: Any) -> None:
            seed(*arguments, **keywords)
            with contextlib.suppress(StopIteration, TypeError, ValueError):
                self.seeds[label] = int(next(iter([*arguments, *keywords.values()])))

        return seed_both


def _digests(values: dict[str, Any]) -> dict[str, str]:
    digests = {}
    for name, value in values.items():
        with contextlib.suppress(NotPlain, RecursionError):
            digests[name] = digest(value)
    return digests


def main() -> None:
    Examiner().work()
