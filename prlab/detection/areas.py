"""Average precision for boxes, under the COCO and PASCAL VOC protocols."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from prlab.detection import matching
from prlab.detection.coco import Scenes, read_scenes
from prlab.detection.matching import IGNORED, TRUE_POSITIVE, Protocol, check_iou, protocol_named
from prlab.metrics.formatting import listed
from prlab.metrics.inputs import check_count
from prlab.metrics.interpolation import envelope, envelope_on_grid
from prlab.metrics.warning import warn

if TYPE_CHECKING:
    import pandas as pd

# In these floats a recall of 3/10 falls short of the grid's 0.3. Published figures depend on that.
RECALL_GRIDS = {"101-point": np.linspace(0, 1, 101), "11-point": np.linspace(0, 1, 11)}
INTERPOLATIONS = (*RECALL_GRIDS, "all-point", "step")


@dataclass(frozen=True, eq=False)
class DetectionAP:
    """Means over the classes that have objects, and the rules that produced them."""

    map: float
    ap50: float
    ap75: float
    protocol: str
    iou: tuple[float, ...]
    interpolation: str
    max_detections: int | None  # for each image and class; None is no limit
    by_class: "pd.DataFrame" = field(repr=False)


def detection_ap(
    truth: Any,
    detections: Any,
    *,
    protocol: str = "coco",
    iou: float | Iterable[float] | None = None,
    interpolation: str | None = None,
    max_detections: int | None = None,
) -> DetectionAP:
    """Score a detector's boxes.

    Unlike in the rest of prlab, tied scores enter one by one, in the protocol's order, so that
    published figures are met to the digit.

    Parameters
    ----------
    truth, detections
        In the COCO format: paths, parsed JSON or pycocotools objects.
    protocol : {"coco", "voc"}
        Sets the rules of matching and the defaults below.
    iou : float or list of float, optional
        By default 0.5 to 0.95 for COCO, and 0.5 for VOC.
    interpolation : str, optional
        "101-point" (COCO), "all-point" (VOC), "11-point" or "step".
    max_detections : int, optional
        How many of the best detections count in each image and class. By default all do for VOC.
        For COCO 100 do, unless an image holds more objects of one class than that; then all do.

    Returns
    -------
    DetectionAP
        ``map`` is the mean over the classes and over ``iou``. ``ap50`` and ``ap75`` are always at
        IoU 0.5 and 0.75, and ``by_class`` is a table. It also states the rules that were used,
        ``max_detections`` among them.

    Examples
    --------
    >>> import prlab
    >>> cat = {"image_id": 1, "category_id": 1, "bbox": [0, 0, 10, 10]}
    >>> truth = {"images": [{"id": 1}], "categories": [{"id": 1}], "annotations": [cat]}
    >>> result = prlab.detection_ap(truth, [cat | {"bbox": [0, 0, 10, 7.2], "score": 0.9}])
    >>> result.ap50, result.ap75, result.map
    (1.0, 0.0, 0.5)
    """
    rules = protocol_named(protocol)
    interpolation = rules.interpolation if interpolation is None else interpolation
    if interpolation not in INTERPOLATIONS:
        choices = ", ".join(INTERPOLATIONS)
        raise ValueError(f"interpolation must be one of {choices}; not {interpolation!r}.")
    asked = tuple(map(check_iou, np.ravel(np.array(rules.iou if iou is None else iou, object))))
    if not asked:
        raise ValueError("iou is empty: give at least one threshold.")
    thresholds, column = np.unique([0.5, 0.75, *asked], return_inverse=True)

    scenes = read_scenes(truth, detections)
    if max_detections is None:
        rules = matching.with_room_for_all(scenes, rules)
    else:
        rules = rules._replace(max_detections=check_count(max_detections, "max_detections"))
    positives, aps = class_aps(scenes, thresholds, rules, interpolation)
    import pandas as pd  # here, so that the explorer needs NumPy alone

    by_class = pd.DataFrame(
        {
            "category_id": list(scenes.class_names),
            "positives": positives,
            "ap": aps[:, column[2:]].mean(axis=1),
            "ap50": aps[:, column[0]],
            "ap75": aps[:, column[1]],
        },
        index=pd.Index(list(scenes.class_names.values()), name="class"),
    )
    if absent := list(by_class.index[positives == 0]):
        warn(f"No objects of class {listed(absent, 20)}: AP is NaN, and left out of the mean.")
    elif by_class.empty:
        warn("The truth has no categories, so mAP is undefined (NaN).")
    mean_ap, ap50, ap75 = (float(by_class[name].mean()) for name in ("ap", "ap50", "ap75"))
    cap = None if rules.max_detections == np.inf else int(rules.max_detections)
    return DetectionAP(mean_ap, ap50, ap75, rules.name, asked, interpolation, cap, by_class)


def class_aps(
    scenes: Scenes, thresholds: np.ndarray, protocol: Protocol, interpolation: str
) -> tuple[np.ndarray, np.ndarray]:
    """The objects to find in each class, and AP with a row a class and a column a threshold."""
    classes = len(scenes.class_names)
    counted = ~matching.uncounted(scenes, protocol)
    positives = np.bincount(scenes.objects.category[counted], minlength=classes)
    ranking = matching.rank(scenes, protocol)
    outcomes = matching.match(scenes, ranking, thresholds, protocol).take(ranking, axis=1)
    ends = np.bincount(scenes.detections.category, minlength=classes).cumsum()
    by_class = np.split(outcomes, ends, axis=1)
    aps = np.full((classes, len(thresholds)), np.nan)
    for number in np.flatnonzero(positives):
        aps[number] = [ranked_ap(row, positives[number], interpolation) for row in by_class[number]]
    return positives, aps


def ranked_ap(outcomes: np.ndarray, positives: int, interpolation: str) -> float:
    """AP of one class at one IoU threshold, from its outcomes in order of confidence."""
    ranks_of_hits = np.flatnonzero(outcomes[outcomes != IGNORED] == TRUE_POSITIVE) + 1
    found = np.arange(len(ranks_of_hits)) + 1
    precision = found / ranks_of_hits
    if interpolation in RECALL_GRIDS:
        return envelope_on_grid(found / positives, precision, RECALL_GRIDS[interpolation]).mean()
    heights = precision if interpolation == "step" else envelope(precision)
    return heights.sum() / positives
