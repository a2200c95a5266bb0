"""Judging a plot by the points that it shows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_axes(answer: Any) -> bool:
    return hasattr(answer, "get_xlabel") and hasattr(answer, "lines")


def drawn_series(ax: Any) -> list[NDArray[np.float64]]:
    """The points of each line, each scatter and each set of bars."""
    series = [line.get_xydata() for line in ax.lines]
    series += [dots.get_offsets() for dots in ax.collections]
    for bars in ax.containers:
        tops = [
            (bar.get_center()[0], bar.get_height()) for bar in bars if hasattr(bar, "get_center")
        ]
        series.append(tops)
    return [np.asarray(points, dtype=float) for points in series if len(points)]


def shows(ax: Any, wanted: list[NDArray[np.float64]], tolerance: float) -> bool:
    """Whether each wanted series is drawn, in any order of points, give or take its two ends."""

    def is_same(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> bool:
        near = np.abs(ours[:, None] - theirs[None]).max(axis=2) <= tolerance
        return bool(near.any(axis=0).all() and np.count_nonzero(~near.any(axis=1)) <= 2)

    drawn = drawn_series(ax)
    # A loop may draw each dot on its own.
    if lone_dots := [points for points in drawn if len(points) == 1]:
        drawn.append(np.concatenate(lone_dots))
    return all(any(is_same(ours, theirs) for ours in drawn) for theirs in wanted)


def discard(ax: Any) -> None:
    """Close a figure that is empty or only for comparing, so that the notebook does not show it."""
    if hasattr(ax, "figure"):  # a chart on the course's site has none
        import matplotlib.pyplot as plt

        plt.close(ax.figure)
