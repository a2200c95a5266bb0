"""From data to pixels: the curves beside scikit-learn's displays, the matrix beside imshow."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from sklearn.metrics import PrecisionRecallDisplay, RocCurveDisplay

import prlab
from benchmarks.speed_ranking import Row, sample
from benchmarks.timing import best_seconds, duration, peak_bytes, print_table

PEERS = {
    prlab.plot_pr_curve: PrecisionRecallDisplay,
    prlab.plot_ap_area: PrecisionRecallDisplay,
    prlab.plot_roc_curve: RocCurveDisplay,
}


def render(plot: Callable[..., Axes], *arguments: object) -> None:
    figure = plot(*arguments).figure
    figure.canvas.draw()
    plt.close(figure)


def displayed(display: type, labels: np.ndarray, scores: np.ndarray) -> Axes:
    return display.from_predictions(labels, scores).ax_


def curves() -> Iterator[Row]:
    shapes = [(1000, 0.1), (10**6, 0.01), (10**6, 0.5)]
    for (plot, display), (rows, prevalence) in product(PEERS.items(), shapes):
        data = sample(rows, prevalence)
        ours, theirs = partial(render, plot, *data), partial(render, displayed, display, *data)
        seconds = best_seconds({"ours": ours, "theirs": theirs}, rounds=5)
        yield {
            "Call": f"`{plot.__name__}`",
            "Rows": f"{rows:,}",
            "π": prevalence,
            "prlab": duration(seconds["ours"]),
            "scikit-learn": f"{seconds['theirs'] / seconds['ours']:.1f}×",
            "Peak memory": f"{peak_bytes(ours) / 1e6:.0f} MB",
        }


def matrices() -> Iterator[Row]:
    for size in (3, 30, 100, 1000):
        counts = np.random.default_rng(0).poisson(0.2 + 50 * np.eye(size))
        names = [f"class {number}" for number in range(size)]
        ours = partial(render, prlab.plot_confusion, counts, names)
        theirs = partial(render, lambda counts: plt.imshow(counts).axes, counts)
        seconds = best_seconds({"ours": ours, "theirs": theirs}, rounds=5)
        ratio = f"{seconds['ours'] / seconds['theirs']:.1f}"
        yield {"Classes": f"{size:,}", "prlab": duration(seconds["ours"]), "Time ÷ imshow": ratio}


if __name__ == "__main__":
    plt.switch_backend("agg")
    prlab.use_style()  # the same size and layout for all
    print_table("Curves: times faster than scikit-learn's display", curves())
    print_table("plot_confusion", matrices())
