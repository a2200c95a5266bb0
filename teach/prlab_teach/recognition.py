"""Finding the handout's cells in a submitted notebook, and telling which handout it is."""

import re
from collections.abc import Iterable
from functools import lru_cache

from nbgrader.utils import is_solution

from prlab_teach.assignment import Assignment, grade_id
from prlab_teach.submissions import Cell

RESEMBLANCE = 0.4  # of a handout's own cells, this share must be in a notebook
_SET_UP = ("student_id", "setup")  # teachers copy these into assignments of their own


def places(cells: list[Cell], assignment: Assignment) -> dict[str, list[int]]:
    """Where each of the handout's cells is: by its metadata, its id, its text or its position."""
    by_id = {cell.get("id"): key for key, cell in assignment.cells.items()}
    found: dict[str, list[int]] = {key: [] for key in assignment.cells}
    for place, cell in enumerate(cells):
        if (key := cell.grade_id or by_id.get(cell.id)) in found:
            found[key].append(place)
    # An editor that drops the marks drops them all. Elsewhere, a missing cell was deleted.
    if not any(cell.grade_id for cell in cells) and not all(found.values()):
        _find_by_text(cells, assignment, found)
    return found


def _find_by_text(cells: list[Cell], assignment: Assignment, found: dict[str, list[int]]) -> None:
    unlocked = {_words(cell.source) for cell in assignment.handout.cells if not grade_id(cell)}
    taken = {place for each in found.values() for place in each}
    free = [
        p for p, cell in enumerate(cells) if _words(cell.source) not in unlocked | {frozenset()}
    ]
    keys = list(assignment.cells)

    def between_its_neighbours(key: str) -> list[int]:
        position = keys.index(key)
        start = next((found[k][0] for k in reversed(keys[:position]) if found[k]), -1)
        end = next((found[k][0] for k in keys[position + 1 :] if found[k]), len(cells))
        return [place for place in free if start < place < end]

    # First the fixed cells, the surest first. Each answer then lies between two of them.
    for least in (1, 0.6, 0):
        for key, wanted in assignment.cells.items():
            if found[key] or is_solution(wanted) != (least == 0):
                continue
            likeness = {
                place: _likeness(cells[place].source, wanted.source)
                for place in (free if least == 1 else between_its_neighbours(key))
                if place not in taken and cells[place].kind == wanted.cell_type
            }
            if likeness and max(likeness.values()) >= least:
                found[key] = [max(likeness, key=likeness.__getitem__)]
                taken.update(found[key])


class Handouts:
    """The course's assignments, each with the fixed cells that set it apart from the others."""

    def __init__(self, assignments: Iterable[Assignment]) -> None:
        self.assignments = {each.name: each for each in assignments}
        self.own_cells = {name: self._own_cells(name) for name in self.assignments}

    def _own_cells(self, name: str) -> list[str]:
        others = [each for each in self.assignments.values() if each.name != name]
        common = {_words(cell.source) for each in others for cell in each.handout.cells}
        cells = self.assignments[name].cells
        keys = [key for key in cells if key not in _SET_UP] or list(cells)
        fixed = [key for key in keys if not is_solution(cells[key]) and _words(cells[key].source)]
        return [key for key in fixed if _words(cells[key].source) not in common] or fixed or keys

    def resemblance(self, cells: list[Cell], name: str) -> float:
        """How much of what sets a handout apart is in a notebook, from 0 to 1."""
        assignment, keys = self.assignments[name], self.own_cells[name]
        found = places(cells, assignment)

        def share(key: str) -> float:
            wanted = assignment.cells[key]
            if is_solution(wanted):  # there is no fixed text to go by
                return float(any(cells[p].grade_id or cells[p].id == wanted.id for p in found[key]))
            checksum = wanted.metadata.nbgrader.get("checksum")
            candidates = [cells[place] for place in found[key]]
            if any(cell.checksum == checksum for cell in candidates):
                return 1
            # The mark alone is worth little, since two assignments may both have a "q1".
            return max(
                (0.4 + 0.6 * _likeness(c.source, wanted.source) for c in candidates), default=0
            )

        return sum(map(share, keys)) / max(len(keys), 1)

    def answered_by(self, cells: list[Cell] | None, preferring: str | None = None) -> list[str]:
        """The assignment that a notebook answers: none, one, or several that it fits equally."""
        shares = {name: self.resemblance(cells or [], name) for name in self.assignments}
        best = max(RESEMBLANCE, *shares.values())
        if preferring and shares.get(preferring, 0) >= max(RESEMBLANCE, best - 0.1):
            return [preferring]
        return [name for name, share in shares.items() if share == best]


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text[:100_000]))


def _likeness(one: str, other: str) -> float:
    ours, theirs = _words(one), _words(other)
    return len(ours & theirs) / len(ours | theirs) if ours | theirs else 1
