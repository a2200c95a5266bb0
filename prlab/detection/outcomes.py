"""Say what became of each detection, and why a false one is false."""

from typing import TYPE_CHECKING, Any

import numpy as np

from prlab.detection import matching
from prlab.detection.coco import Scenes, read_scenes

if TYPE_CHECKING:
    import pandas as pd

BACKGROUND_IOU = 0.1  # a box that overlaps no object this much is taken to be aimed at none
OUTCOMES = ("true positive", "ignored", "background", "wrong class", "poor overlap", "duplicate")


def match_detections(
    truth: Any, detections: Any, *, iou: float = 0.5, protocol: str = "coco"
) -> "pd.DataFrame":
    """Say what became of each detection, at one IoU threshold.

    Parameters
    ----------
    truth, detections, protocol
        As in :func:`detection_ap`.
    iou : float, default 0.5

    Returns
    -------
    DataFrame
        One row for each detection, in the order given. Its ``outcome`` is "true positive",
        "ignored", or one of four kinds of false positive, named after the object that the box
        overlaps most (column ``iou``): "background" below IoU 0.1; otherwise "wrong class";
        otherwise "poor overlap" below the threshold; otherwise "duplicate".

    Examples
    --------
    >>> import prlab
    >>> cat = {"image_id": 1, "category_id": 1, "bbox": [0, 0, 10, 10]}
    >>> truth = {"images": [{"id": 1}], "categories": [{"id": 1}], "annotations": [cat]}
    >>> twice = [cat | {"score": 0.6}, cat | {"score": 0.9}]
    >>> prlab.match_detections(truth, twice)["outcome"].tolist()
    ['duplicate', 'true positive']
    """
    rules, threshold = matching.protocol_named(protocol), matching.check_iou(iou)
    scenes = read_scenes(truth, detections)
    rules = matching.with_room_for_all(scenes, rules)
    image, category, _ = scenes.detections
    outcomes, nearest_iou = diagnose(scenes, np.array([threshold]), rules)
    import pandas as pd  # here, so that the explorer needs NumPy alone

    return pd.DataFrame(
        {
            "image_id": pd.Index(scenes.image_ids)[image],
            "class": pd.Index(list(scenes.class_names.values()))[category],
            "score": scenes.scores,
            "iou": nearest_iou,
            "outcome": pd.Index(OUTCOMES)[outcomes[0]],
        }
    )


def diagnose(
    scenes: Scenes, thresholds: np.ndarray, protocol: matching.Protocol
) -> tuple[np.ndarray, np.ndarray]:
    """Positions in OUTCOMES, a row for each threshold; and each detection's best IoU."""
    outcomes = matching.match(scenes, matching.rank(scenes, protocol), thresholds, protocol)
    iou, is_right_class = nearest_objects(scenes, protocol)
    too_far = iou < thresholds[:, None]
    conditions = [  # in the order of OUTCOMES: the first that holds decides
        outcomes == matching.TRUE_POSITIVE,
        outcomes == matching.IGNORED,
        too_far & (iou < BACKGROUND_IOU),
        ~is_right_class,
        too_far,
        ~too_far,
    ]
    return np.select(conditions, list(np.arange(len(OUTCOMES), dtype=np.int8))), iou


def nearest_objects(scenes: Scenes, protocol: matching.Protocol) -> tuple[np.ndarray, np.ndarray]:
    """Each detection's best IoU with an object of any class, and whether that class is its own."""
    objects, detections = scenes.objects, scenes.detections
    best = np.zeros(len(scenes.scores))
    is_right_class = np.zeros(len(scenes.scores), dtype=bool)
    queue = np.argsort(detections.image)
    images = detections.image[queue]
    for place, target in matching.pairs_by_turn(images, matching.places(images), objects.image):
        detection = queue[place]
        iou = matching.overlap(scenes, detection, target, protocol) * ~scenes.is_crowd[target]
        np.maximum.at(best, detection, iou)
        is_own = detections.category[detection] == objects.category[target]
        is_right_class[detection[is_own & (iou == best[detection])]] = True
    return best, is_right_class
