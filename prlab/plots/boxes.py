"""Boxes drawn on a picture."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import hypot
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike

from prlab.detection.pictures import check_picture
from prlab.detection.records import BBOX, SCORE, Records
from prlab.plots.palette import GUIDE, NEGATIVE, OUTCOME_COLOURS
from prlab.plots.style import panels

# The moves that a label may make, in points, shortest first.
_SHIFTS = np.array(sorted(product(range(-80, 81, 8), repeat=2), key=lambda move: hypot(*move)))


def plot_boxes(
    picture: ArrayLike,
    objects: Sequence[Mapping[str, Any]] = (),
    detections: Sequence[Mapping[str, Any]] = (),
    *,
    outcomes: Iterable[str] | None = None,
    class_names: Mapping[Any, str] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """One picture, with dashed boxes round its true objects and solid ones for the detections.

    Parameters
    ----------
    picture : array-like
        Its pixels. In a grey picture, high values are dark ink.
    objects, detections : list of dict
        COCO records: a ``bbox`` of left, top, width and height in pixels and, to be written beside
        it, any ``category_id`` and ``score``.
    outcomes : list of str, optional
        One for each detection, as from :func:`match_detections`.
    class_names : dict, optional
        The name of each ``category_id``.
    title : str, optional
    ax : Axes, optional
        Where to draw. By default, on a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import prlab
    >>> cat = {"bbox": [0, 0, 2, 1], "category_id": 7}
    >>> ax = prlab.plot_boxes([[1, 1], [0, 0]], [cat], class_names={7: "cat"})
    >>> ax.texts[0].get_text()
    'cat'
    """
    pixels = check_picture(picture)
    [true_boxes] = Records(objects, "objects").columns(BBOX)
    [detected_boxes] = Records(detections, "detections").columns(BBOX)
    if any("score" in record for record in detections):
        Records(detections, "detections").columns(SCORE)
    verdicts = [None] * len(detections) if outcomes is None else list(outcomes)
    if len(verdicts) != len(detections):
        raise ValueError(f"There are {len(detections)} detections but {len(verdicts)} outcomes.")

    ax = ax or panels()
    # COCO counts from the corner of the first pixel; matplotlib would count from its centre.
    ax.imshow(pixels, cmap="gray_r", extent=(0, pixels.shape[1], pixels.shape[0], 0))
    ax.set(title=title, xlabel="x (pixels)", ylabel="y (pixels)")

    def name(record: Mapping) -> str:
        category = record.get("category_id", "")
        score = f" ({record['score']:.2f})" if "score" in record else ""
        return f"{(class_names or {}).get(category, category)}{score}"

    labels = []  # each with the corner of its box that it should stay near
    for (x, y, width, height), record in zip(true_boxes, objects, strict=True):
        ax.add_patch(Rectangle((x, y), width, height, fill=False, ec=GUIDE, lw=1.5, ls="--"))
        labels.append(_Label(name(record), GUIDE, x + width, y + height, "right", "bottom"))
    for box, record, verdict in zip(detected_boxes, detections, verdicts, strict=True):
        (x, y, width, height), colour = box, OUTCOME_COLOURS.get(verdict, NEGATIVE)
        ax.add_patch(Rectangle((x, y), width, height, fill=False, ec=colour, lw=1.8))
        if verdict in (None, "true positive"):
            words = name(record) + (" ✓" if verdict else "")
            labels.append(_Label(words, colour, x, y, "left", "bottom"))
        else:
            labels.append(
                _Label(f"{name(record)}\n{verdict}", colour, x, y + height, "left", "top")
            )
    if any(map(name, detections)) or outcomes is not None:
        ax.set_ylim(1.14 * len(pixels), -0.08 * len(pixels))  # room for words at the edges
    _write_apart(ax, [label for label in labels if label.words.strip()])
    return ax


class _Label(NamedTuple):
    words: str
    colour: str
    x: float
    y: float
    ha: str
    va: str


def _write_apart(ax: Axes, labels: list[_Label]) -> None:
    """Write each label at its corner, or at the nearest free place with a line to the corner."""
    ax.apply_aspect()
    frame, points = ax.get_window_extent().padded(4), 72 / ax.figure.dpi
    taken: list[Bbox] = []
    for label in labels:
        text = ax.annotate(
            label.words.strip(),
            (label.x, label.y),
            xytext=(0, 0),
            textcoords="offset points",
            ha=label.ha,
            va=label.va,
            color="white",
            size=8,
            bbox={"facecolor": label.colour, "edgecolor": "none", "pad": 1},
            arrowprops={"arrowstyle": "-", "color": label.colour, "shrinkA": 0, "shrinkB": 0},
            annotation_clip=False,
            parse_math=False,
            in_layout=False,
        )
        text.get_window_extent()  # settles where the annotation is
        home = Text.get_window_extent(text).padded(2)
        places = (home.translated(*shift) for shift in _SHIFTS / points)
        inside = (box for box in places if frame.count_contains(box.get_points()) == 2)
        place = next((box for box in inside if not box.count_overlaps(taken)), home)
        text.xyann = tuple((place.p0 - home.p0) * points)
        taken.append(place)
