"""What a test cell's outputs are worth, by nbgrader's rules."""

from nbformat import NotebookNode
from nbgrader.utils import determine_grade


def test_score(cell: NotebookNode) -> float | None:
    """None if the cell's last value, which nbgrader takes for partial credit, is too high."""
    try:
        return float(determine_grade(cell)[0])
    except ValueError:
        return None
