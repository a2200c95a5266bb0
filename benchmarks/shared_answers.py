"""How often would one student's numbers pass another's tests?

Runs the solutions and all the tests of each stock assignment for many ids, so it also shows
that no variant is unsolvable.
"""

import argparse
from collections.abc import Iterator

import matplotlib.pyplot as plt
import numpy as np

from benchmarks.timing import print_table
from prlab_teach.stock import STOCK_SOURCES
from tools.stock_answers import code_cells, shared, solve


def rows(students: int) -> Iterator[dict[str, object]]:
    for source in STOCK_SOURCES:
        cells = code_cells(source)
        solved = [solve(cells, f"s{2027000 + number}") for number in range(students)]
        for key in solved[0]:
            answers = np.array([each[key] for each in solved])
            yield {
                "Assignment": source.stem,
                "Question": key,
                "Numbers asked for": answers.shape[1],
                "Pairs that share them all": f"{shared(answers):.3%}",
            }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    students = parser.parse_args().students
    plt.switch_backend("agg")
    pairs = students * (students - 1) // 2
    print_table(f"{students} students, {pairs:,} pairs", rows(students))


if __name__ == "__main__":
    main()
