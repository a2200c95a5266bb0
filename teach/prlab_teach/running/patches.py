"""Noticing what a test replaces in a library, to forbid a function or to fake input()."""

import contextlib
import re
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

_IMPORTED = r"^\s*(?:from|import) ([\w.]+)"
_PATCHED = r"""patch\(\s*["']([\w.]+)\.\w+["']"""


class Patches:
    """Remembers the attributes that a test's source names, of the modules that it can mean."""

    def __init__(self, source: str, names: dict[str, Any]) -> None:
        for module in re.findall(_IMPORTED, source, re.MULTILINE) + re.findall(_PATCHED, source):
            with contextlib.suppress(Exception):  # the test itself will say what is wrong
                import_module(module)
        words = set(re.findall(r"\b[^\W_]\w*", source))
        modules = [names[word] for word in words & names.keys()]
        modules += [each for name, each in [*sys.modules.items()] if {*name.split(".")} <= words]
        self._originals = [
            (module, word, vars(module)[word])
            for module in modules
            if issubclass(type(module), ModuleType)
            for word in words & vars(module).keys()
        ]

    def undo(self) -> None:
        for module, word, original in self._originals:
            setattr(module, word, original)

    def now(self) -> dict[tuple[str, str], Any]:
        return {
            (module.__name__, word): vars(module).get(word)
            for module, word, original in self._originals
            if vars(module).get(word) is not original
        }
