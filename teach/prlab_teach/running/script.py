"""The teacher's code, in the order in which the examiner runs it.

Which names are the student's to supply cannot be read off a source: a model answer may set a name,
or change a table in place. So the model answers are run first, as a rehearsal, and each step keeps
what it learnt. A student can then supply those names and no others.
"""

import ast
import contextlib
import re
import symtable
from collections.abc import Iterator
from dataclasses import dataclass, field

from IPython.core.inputtransformer2 import TransformerManager
from nbgrader.utils import is_solution

from prlab_teach.assignment import Assignment, grade_id, is_test


@dataclass
class Step:
    role: str  # "test", "locked", or "unlocked": code that the student may have changed
    source: str
    visible: list[str]  # the names in the handout's form of it
    mentioned: list[str]  # the names in it and in the steps before, whose functions it may call
    read: list[str]  # the global names that the handout's form of it reads
    needs: list[str] | None = None  # the names that the student supplies
    allowed: list[str] = field(default_factory=list)  # see Examiner.may_use


class Script:
    def __init__(self, assignment: Assignment) -> None:
        self.steps: dict[str, list[Step]] = {}  # by the locked cell with which they end
        self.read_by_answers: list[str] = []
        self.imported: set[str] = set()  # by the model answers
        self.unproven: set[str] = set()  # the tests that the model answers do not pass
        waiting, mentioned = [], set[str]()

        def step(role: str, source: str, visible: str) -> Step:
            mentioned.update(names_in(source))
            read = [*_globals_read(_as_python(visible))]
            return Step(role, source, names_in(visible), sorted(mentioned), read)

        models = {key: _as_python(code) for key, code in assignment.model_answers.items()}
        used = {name for code in models.values() for name in _globals_read(code)}
        for cell in assignment.handout.cells:
            key = grade_id(cell)
            if cell.cell_type != "code":
                continue
            if is_solution(cell):
                # A test may lean on the answer's imports. It gets the real modules.
                model = models.get(key, "")
                self.read_by_answers += _globals_read(model, in_functions=True)
                if imports := "\n".join(_imports(model, used)):
                    self.imported |= set(symtable.symtable(imports, "", "exec").get_identifiers())
                    waiting.append(step("unlocked", imports, ""))
            elif key:
                role = "test" if is_test(cell) else "locked"
                self.steps[key] = [*waiting, step(role, assignment.full_sources[key], cell.source)]
                waiting = []
            else:
                waiting.append(step("unlocked", cell.source, cell.source))


def names_in(source: str) -> list[str]:
    """Words in strings too, for a test that looks in globals(). IPython's own start with "_"."""
    return sorted(set(re.findall(r"(?<!\w)(?!_+\b|__\w+__\b|\d)\w+", source)))


def _as_python(source: str) -> str:
    with contextlib.suppress(SyntaxError):
        symtable.symtable(code := TransformerManager().transform_cell(source), "answer", "exec")
        return code
    return ""


def _imports(code: str, used: set[str]) -> Iterator[str]:
    """What is imported from a module and never used is no tool, but the answer itself."""
    for statement in ast.parse(code).body:
        if isinstance(statement, ast.ImportFrom):
            names = statement.names
            statement.names = [each for each in names if (each.asname or each.name) in {*used, "*"}]
        if isinstance(statement, ast.Import | ast.ImportFrom) and statement.names:
            yield ast.unparse(statement)


def _globals_read(code: str, *, in_functions: bool = False) -> Iterator[str]:
    module = symtable.symtable(code, "cell", "exec")
    scopes = list(module.get_children()) if in_functions else [module]
    for scope in scopes:
        scopes += scope.get_children()
        symbols = scope.get_symbols()
        yield from (
            each.get_name() for each in symbols if each.is_global() and each.is_referenced()
        )
