"""Decide which detection finds which object.

Matching is greedy: within one image and class, the most confident detection chooses first. That
is a loop, but separate images and classes never compete. So all their first detections choose in
one array operation, then all their second ones, and so on. No object meets two detections in the
same turn, so memory stays proportional to the number of boxes however crowded an image is.
"""

from collections.abc import Iterator
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from prlab.detection.coco import Boxes, Scenes
from prlab.metrics.ordering import order_by

TRUE_POSITIVE, FALSE_POSITIVE, IGNORED = 1, 0, -1


class Protocol(NamedTuple):
    """The rules on which benchmarks differ."""

    name: str
    iou: tuple[float, ...]
    interpolation: str
    max_detections: float  # for each image and class
    added_pixel: int  # VOC counts both end pixels: a box from 3 to 5 is 3 pixels wide


PROTOCOLS = {
    "coco": Protocol("coco", tuple(np.linspace(0.5, 0.95, 10)), "101-point", 100, added_pixel=0),
    "voc": Protocol("voc", (0.5,), "all-point", np.inf, added_pixel=1),
}


def protocol_named(name: str) -> Protocol:
    if str(name).lower() not in PROTOCOLS:
        raise ValueError(f"protocol must be 'coco' or 'voc', not {name!r}.")
    return PROTOCOLS[name.lower()]


def with_room_for_all(scenes: Scenes, protocol: Protocol) -> Protocol:
    """The protocol without its cap on detections, if even a perfect detector would exceed it."""
    groups = image_and_class(scenes, scenes.objects)[~uncounted(scenes, protocol)]
    most_objects = np.unique(groups, return_counts=True)[1].max(initial=0)
    is_too_tight = most_objects > protocol.max_detections
    return protocol._replace(max_detections=np.inf) if is_too_tight else protocol


def image_and_class(scenes: Scenes, boxes: Boxes) -> np.ndarray:
    """One number for each pair of an image and a class. Only boxes that share it can match."""
    return boxes.category * len(scenes.image_ids) + boxes.image


def check_iou(value: Any) -> float:
    if not isinstance(value, Real) or not 0 < float(value) <= 1:
        raise ValueError(f"iou must be above 0 and at most 1, such as 0.5; not {value!r}.")
    return float(value)


def overlap(
    scenes: Scenes, detection: np.ndarray, target: np.ndarray, protocol: Protocol
) -> np.ndarray:
    """The IoU of each pair of boxes; against a crowd, the share of the detection inside it."""
    x, y, width, height = scenes.detections.bbox.take(detection, axis=0).T
    true_x, true_y, true_width, true_height = scenes.objects.bbox.take(target, axis=0).T
    added_pixel = protocol.added_pixel
    across = np.minimum(x + width, true_x + true_width) - np.maximum(x, true_x) + added_pixel
    down = np.minimum(y + height, true_y + true_height) - np.maximum(y, true_y) + added_pixel
    shared = np.maximum(across, 0) * np.maximum(down, 0)
    area = (width + added_pixel) * (height + added_pixel)
    true_area = (true_width + added_pixel) * (true_height + added_pixel)
    union = np.where(scenes.is_crowd[target], area, area + true_area - shared)
    return np.divide(shared, union, out=np.zeros_like(shared), where=shared > 0)


def rank(scenes: Scenes, protocol: Protocol) -> np.ndarray:
    """The detections class by class, most confident first, with ties in the protocol's order."""
    image, category, _ = scenes.detections
    tie_breaks = [image] if protocol.name == "coco" else []
    return order_by(category, -scenes.scores, *tie_breaks)


def places(groups: np.ndarray) -> np.ndarray:
    """Number the entries of each sorted group from 0: [4, 4, 4, 7, 7] gives [0, 1, 2, 0, 1]."""
    position = np.arange(len(groups))
    is_first = np.diff(groups, prepend=-1) != 0
    return position - np.maximum.accumulate(position * is_first)


def pairs_by_turn(
    detection_groups: np.ndarray, turns: np.ndarray, object_groups: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Turn by turn, every pair of a detection whose turn it is and an object of its group."""
    objects = order_by(object_groups)
    first = np.searchsorted(object_groups[objects], detection_groups, side="left")
    count = np.searchsorted(object_groups[objects], detection_groups, side="right") - first
    waiting = np.flatnonzero(count)
    waiting = waiting[order_by(turns[waiting])]
    for choosers in np.split(waiting, np.flatnonzero(np.diff(turns[waiting])) + 1):
        counts = count[choosers]
        pairs_before = counts.cumsum() - counts
        in_line = np.arange(counts.sum()) + np.repeat(first[choosers] - pairs_before, counts)
        yield np.repeat(choosers, counts), objects[in_line]


def uncounted(scenes: Scenes, protocol: Protocol) -> np.ndarray:
    """The objects that nobody has to find, and that nobody is blamed for finding."""
    return scenes.is_crowd | scenes.is_difficult if protocol.name == "voc" else scenes.is_crowd


def match(
    scenes: Scenes, ranking: np.ndarray, thresholds: np.ndarray, protocol: Protocol
) -> np.ndarray:
    """Each detection's outcome: a row for each IoU threshold, a column for each detection."""
    object_groups = image_and_class(scenes, scenes.objects)
    groups = image_and_class(scenes, scenes.detections)
    queue = ranking[order_by(groups[ranking])]
    turns = places(groups[queue])
    in_time = turns < protocol.max_detections
    outcomes = np.full((len(thresholds), len(queue)), FALSE_POSITIVE, dtype=np.int8)
    outcomes[:, queue[~in_time]] = IGNORED
    queue, turns = queue[in_time], turns[in_time]

    thresholds = np.minimum(thresholds, 1 - 1e-10)  # rounding can leave equal boxes just below 1
    is_uncounted = uncounted(scenes, protocol)
    is_taken = np.zeros((len(thresholds), len(object_groups)), dtype=bool)
    for place, target in pairs_by_turn(groups[queue], turns, object_groups):
        iou = overlap(scenes, queue[place], target, protocol)

        # Each detection's wishes, best first: objects before crowds, then by IoU.
        # Of two objects with the same IoU, COCO takes the later and VOC the earlier.
        wishes = np.flatnonzero(iou >= thresholds.min())
        wishes = wishes[::-1] if protocol.name == "coco" else wishes
        wishes = wishes[order_by(place[wishes], scenes.is_crowd[target[wishes]], -iou[wishes])]
        if protocol.name == "voc":  # no second choice when the best object is taken
            wishes = wishes[(places(place[wishes]) == 0) | scenes.is_crowd[target[wishes]]]
        detection, target, iou = queue[place[wishes]], target[wishes], iou[wishes]

        # At each threshold, grant each detection its first wish that is close enough and free.
        level, wish = np.nonzero((iou >= thresholds[:, None]) & ~is_taken.take(target, axis=1))
        granted = places(level * len(groups) + detection[wish]) == 0
        level, detection, target = level[granted], detection[wish[granted]], target[wish[granted]]
        outcomes[level, detection] = np.where(is_uncounted[target], IGNORED, TRUE_POSITIVE)
        is_taken[level, target] = ~is_uncounted[target]
    return outcomes
