"""The ranking walk: each step down the list adds one point to the precision-recall curve."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prlab.explorers import svg
from prlab.explorers.frame import Explorer, Slider, check_explorable, page
from prlab.explorers.panels import (
    FLAGGED,
    PASSED,
    chance_line,
    confusion_panel,
    cut_text,
    pr_chart,
    score_text,
)
from prlab.metrics.columns import check_pairing
from prlab.metrics.inputs import Cases
from prlab.metrics.interpolation import staircase
from prlab.metrics.sweep import highest_first, sweep
from prlab.plots.palette import CURVE, NEGATIVE, POSITIVE

ROWS_SHOWN = 12
LONGEST_NAME = 18


def explore_ranking(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    names: ArrayLike | None = None,
    pos_label: object = None,
) -> Explorer:
    """Walk down a ranking with a slider; the list, the counts and the curve move together.

    One step lowers the threshold to the next distinct score, so tied cases enter together.

    Parameters
    ----------
    y_true, y_score, pos_label
        As in :func:`pr_curve`. Up to a million cases.
    names : array-like, optional
        What to call each case in the list.

    Returns
    -------
    Explorer
        End a cell with it to show it.

    Examples
    --------
    >>> import prlab
    >>> prlab.explore_ranking([1, 0, 1], [0.9, 0.8, 0.7], names=["Ada", "Bo", "Cy"])
    Explorer: run this cell in JupyterLab to walk down the ranking with a slider.
    """
    cases = check_explorable(y_true, y_score, pos_label)
    labels = None
    if names is not None:
        labels = np.asarray(names, dtype=object)
        if labels.ndim != 1:
            raise ValueError("names must be a list, array or Series, with one name for each case.")
        check_pairing({"y_true": y_true, "y_score": y_score, "names": names})
    order = highest_first(cases.scores)
    counts = sweep(cases)
    recall, precision = counts.recall, counts.precision
    visible = svg.visible_points(recall, precision)
    chart = pr_chart()
    backdrop = chance_line(chart, counts.prevalence)
    backdrop += chart.line(*staircase(recall[visible], precision[visible]), opacity=0.2)

    def draw(step: int) -> str:
        here = step - 1
        tp, fp = int(counts.tp[here]), int(counts.fp[here])
        walked = np.append(visible[visible < here], here)
        dotted = range(here if len(recall) <= 100 else 0)
        return page(
            f"A threshold of {cut_text(counts.thresholds, here)} flags the top {tp + fp:,}. "
            f"Precision = {tp:,}/{tp + fp:,} = {precision[here]:.3f}. "
            f"Recall = {tp:,}/{counts.positives:,} = {recall[here]:.3f}.",
            _list_panel(cases, labels, order, flagged=tp + fp),
            confusion_panel("The counts", tp, fp, counts.positives - tp, counts.negatives - fp),
            chart.panel(
                "The curve so far",
                backdrop,
                chart.line(*staircase(recall[walked], precision[walked]), CURVE),
                *(chart.dot(recall[point], precision[point], CURVE, 2) for point in dotted),
                chart.dot(recall[here], precision[here]),
            ),
        )

    step = Slider("Steps down the ranking", range(1, len(recall) + 1), 1)
    return Explorer(draw, "walk down the ranking with a slider", step=step)


def _list_panel(cases: Cases, names: NDArray | None, order: NDArray, flagged: int) -> str:
    """The rows around the cut, best first."""
    first = max(0, min(flagged - ROWS_SHOWN + 2, len(order) - ROWS_SHOWN))
    shapes = []
    for line, row in enumerate(order[first : first + ROWS_SHOWN]):
        rank, top, is_positive = first + line + 1, 30 + 18 * line, cases.is_positive[row]
        colour = POSITIVE if is_positive else NEGATIVE
        name = f"row {row:,}" if names is None else str(names[row])
        if len(name) > LONGEST_NAME:
            name = name[: LONGEST_NAME - 1] + "…"
        shapes += [
            svg.rectangle(4, top, 332, 17, colour, FLAGGED if rank <= flagged else PASSED),
            svg.text(56, top + 9, f"{rank:,}", "end"),
            # The inner frame cuts off wide letters before they reach the score.
            f'<svg width="212">{svg.text(66, top + 9, name, "start")}</svg>',
            svg.text(270, top + 9, score_text(cases.scores[row]), "end"),
            svg.text(280, top + 9, "positive" if is_positive else "negative", "start"),
        ]
    shapes.append(svg.rectangle(0, 28.5 + 18 * (flagged - first), 340, 2, svg.INK))
    return svg.panel("The ranking: flagged above the line", 340, *shapes)
