"""What the student's process and the examiner share: orders, questions and borrowed objects.

A message is a line: one letter for its kind, then JSON. The grader sends an ORDER and waits until
it is DONE. Meanwhile the two processes take turns at a QUESTION and its ANSWER, which the grader
passes on. Data is copied. Any other object stays where it is, and the other side gets a ``Remote``.
"""

import builtins
import contextlib
import json
import operator
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from prlab_teach.running.messages import ANSWER, DONE, ORDER, QUESTION, line
from prlab_teach.running.plain import decode, encode
from prlab_teach.running.shell import Shell

_SIGNS = "add sub mul truediv floordiv mod pow matmul and or xor"
_COMPARISONS = "eq ne lt le gt ge"
OPERATORS = {name: getattr(operator, f"__{name}__") for name in f"{_SIGNS} {_COMPARISONS}".split()}


class Peer:
    """One of the two processes. Its orders are the methods whose names start with ``do_``."""

    def __init__(self) -> None:
        # The messages get streams of their own, out of the way of print() and input().
        self._reader, self._writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self.home = Path.cwd()
        self.shell: Any = Shell.instance()
        self.names: dict[str, Any] = self.shell.user_ns
        self.lent: dict[int, Any] = {}
        self.borrowed: dict[int, Remote] = {}
        self.questions: dict[str, Callable[..., Any]] = {"call": operator.call}

    def work(self) -> None:
        while True:
            order = self._await(ORDER)
            self._send(DONE, getattr(self, f"do_{order.pop('do')}")(**order))

    def do_begin(self, student: str, assignment: str) -> None:
        """Move into a new folder that holds the assignment's data files."""
        os.chdir(self.home)
        shutil.rmtree(self.home / "work", ignore_errors=True)
        self.folder = shutil.copytree(self.home / "data", self.home / "work" / student / assignment)
        os.chdir(self.folder)
        os.environ["PRLAB_STUDENT"] = student  # prlab.variant reads this

    def ask(self, question: str, *arguments: Any, **keywords: Any) -> Any:
        """Have the other side do something, as if it were done here."""
        values = [*arguments, *keywords.values()]
        forms = [encode(value, self.lend) for value in values]
        self._send(
            QUESTION, {"ask": question, "with": forms, "keywords": [*keywords]} | self.news()
        )
        reply = self._await(ANSWER)
        self.hear(reply)
        is_up_to_date = not reply.get("changed") or self.shows_changes()
        if reply.get("changed") and is_up_to_date:
            for place, form in reply["changed"]:
                _change_in_place(values[place], self.decode(form))
        if "error" in reply:
            error = _as_exception(*reply["error"], may_stop=question == "next")
            error.add_note(str(reply.get("where", "")))
            raise error
        return (
            values[reply["is"][0]] if reply["is"] and is_up_to_date else self.decode(reply["value"])
        )

    def answer(self, message: dict[str, Any]) -> dict[str, Any]:
        try:
            values = [self.decode(form) for form in message["with"]]
            count = len(values) - len(message["keywords"])
            keywords = dict(zip(message["keywords"], values[count:], strict=True))
            watched = values if message["ask"] == "call" else []
            before = [encode(value, self.lend) for value in watched]
            result = self.questions[message["ask"]](*values[:count], **keywords)
            after = [encode(value, self.lend) for value in watched]
            changed = [(place, form) for place, form in enumerate(after) if form != before[place]]
            same = [place for place, value in enumerate(watched) if value is result]
            return {"value": encode(result, self.lend), "changed": changed, "is": same}
        except BaseException as error:
            return self.about(error)

    def about(self, error: BaseException) -> dict[str, Any]:
        return {"error": [[kind.__name__ for kind in type(error).__mro__], str(error)]}

    def decode(self, form: Any) -> Any:
        return decode(form, self.borrow)

    def news(self) -> dict[str, Any]:
        """What else goes with a question."""
        return {}

    def hear(self, reply: dict[str, Any]) -> None:
        """Take in what else came with an answer."""

    def lend(self, value: Any) -> dict[str, Any]:
        if type(value) is Remote:
            return {"yours": value._number}
        self.lent[id(value)] = value
        kinds = [[kind.__module__, kind.__name__] for kind in type(value).__mro__]
        return {"mine": id(value), "kinds": kinds}

    def borrow(self, form: dict[str, Any]) -> Any:
        if "yours" in form:
            return self.lent[form["yours"]]
        if form["mine"] not in self.borrowed:
            self.borrowed[form["mine"]] = Remote(self, form["mine"], form["kinds"])
        return self.borrowed[form["mine"]]

    def may_use(self, feature: str) -> bool:
        """Whether a borrowed object may answer for itself, through this method or operator."""
        return True

    def shows_changes(self) -> bool:
        """Whether the other side's changes to a call's arguments are made here too."""
        return True

    def _send(self, kind: bytes, body: Any) -> None:
        self._writer.write(line(kind, body))
        self._writer.flush()

    def _await(self, kind: bytes) -> Any:
        while (message := self._reader.readline()).startswith(QUESTION):
            self._send(ANSWER, self.answer(json.loads(message[1:])))
        if not message.startswith(kind):
            os._exit(0)  # the grader has gone
        return json.loads(message[1:])


class Remote:
    """Stands in for a function, a model or any other object that lives in the other process."""

    __slots__ = ("_kinds", "_number", "_peer")

    def __init__(self, peer: Peer, number: int, kinds: list[list[str]]) -> None:
        self._peer, self._number, self._kinds = peer, number, kinds

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":  # so that isinstance(model, LogisticRegression) works
            return _first_known_class(self._kinds)
        # Libraries look for special names, and __array_interface__ could point into our memory.
        if name.startswith("_") and name not in ("__doc__", "__name__"):
            return object.__getattribute__(self, name)
        value = self._peer.ask("getattr", self, name)
        if type(value) is Remote and not self._peer.may_use(name):
            raise AttributeError(f"the test expects plain data here, so it does not use .{name}")
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        if name in Remote.__slots__:
            object.__setattr__(self, name, value)
        else:
            self._peer.ask("setattr", self, name, value)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._peer.ask("call", self, *arguments, **keywords)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        array = self._peer.ask("array", self)
        return array if dtype is None else array.astype(dtype)

    def __instancecheck__(self, value: Any) -> bool:
        return type(value) is Remote and bool(self._peer.ask("isinstance", value, self))

    def __hash__(self) -> int:
        return hash(self._number)


def _forwarded(name: str) -> Callable[..., Any]:
    return lambda self, *arguments: self._peer.ask(name, self, *arguments)


def _operator(name: str, *, reflected: bool = False) -> Callable[..., Any]:
    def apply(self: Remote, other: Any) -> Any:
        step = -1 if reflected else 1
        if self._peer.may_use(name):
            return self._peer.ask(name, *[self, other][::step])
        # The other operand may be the right answer, so the working is done here.
        with contextlib.suppress(TypeError, ValueError):
            return OPERATORS[name](*[self.__array__(float)[()], other][::step])
        return NotImplemented

    return apply


CONVERSIONS = {name: getattr(builtins, name) for name in ["len", "iter", "next", "repr", "abs"]}
CONVERSIONS |= {kind.__name__: kind for kind in [str, bool, int, float]}
CONVERSIONS |= {name: getattr(operator, name) for name in ["getitem", "setitem", "neg", "index"]}
for _name in CONVERSIONS:
    setattr(Remote, f"__{_name}__", _forwarded(_name))
for _name in OPERATORS:
    setattr(Remote, f"__{_name}__", _operator(_name))
for _name in _SIGNS.split():
    setattr(Remote, f"__r{_name}__", _operator(_name, reflected=True))


def _first_known_class(kinds: list[list[str]]) -> type:
    """Only what is imported already: the other side does not get to choose an import."""
    for module, name in kinds:
        kind = getattr(sys.modules.get(module), "__dict__", {}).get(name)
        if type(kind) is not Remote and isinstance(kind, type):
            return kind
    return Remote


def _as_exception(kinds: list[str], text: str, *, may_stop: bool) -> Exception:
    """The nearest built-in error. A stray StopIteration would end a test's loop early."""
    for name in kinds:
        kind = getattr(builtins, name, None)
        is_error = isinstance(kind, type) and issubclass(kind, Exception)
        if is_error and (may_stop or not name.startswith("Stop")):
            with contextlib.suppress(TypeError):  # a few take more than a message
                return kind(text)  # type: ignore[misc]
    return RuntimeError(f"{kinds[0]}: {text}")


def _change_in_place(ours: Any, theirs: Any) -> None:
    """A function that changes its argument, on purpose or not, is seen to do so."""
    if type(ours) is not type(theirs):
        return
    if isinstance(ours, dict | set):
        ours.clear()
        ours.update(theirs)
    elif hasattr(ours, "_update_inplace"):  # a pandas table or column
        ours._update_inplace(theirs)
    elif isinstance(ours, list) or (hasattr(ours, "flags") and ours.flags.writeable):
        ours[:] = theirs
