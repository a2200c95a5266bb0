"""Read boxes in the COCO format into arrays."""

import json
import os
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from prlab.detection.records import BBOX, IS_CROWD, IS_DIFFICULT, SCORE, Records, place_among

LARGEST_FILE = 2 * 10**9  # bytes


class Boxes(NamedTuple):
    """Boxes in file order. Images and classes are numbered from 0, in the order of their ids."""

    image: np.ndarray
    category: np.ndarray
    bbox: np.ndarray  # one row a box: left, top, width, height


class Scenes(NamedTuple):
    """The true objects and the detections of a set of images."""

    image_ids: list[Hashable]
    class_names: dict[Hashable, str]  # by category id
    objects: Boxes
    is_crowd: np.ndarray
    is_difficult: np.ndarray
    detections: Boxes
    scores: np.ndarray


def read_scenes(truth: Any, detections: Any) -> Scenes:
    """Check both arguments, each a path, parsed JSON or a pycocotools object."""
    paths = [Path(source).expanduser() for source in (truth, detections) if is_path(source)]
    if paths and all(map(Path.is_file, paths)):  # a pipe could not be read a second time
        from prlab.detection.decoding import decode  # here, so that parsed JSON needs NumPy alone

        # What the quick decoder refuses is read again in full: it may be UTF-16, or else a
        # message will need the record as it was written.
        with suppress(ValueError):
            return scenes_of(truth, detections, decode)
    return scenes_of(truth, detections, json.loads)


def scenes_of(truth: Any, detections: Any, parse: Callable[[bytes], Any]) -> Scenes:
    truth, truth_name = load(truth, "truth", parse)
    if not isinstance(truth, Mapping):
        raise ValueError(
            f"{truth_name} must be a COCO dictionary with 'images', 'categories' and "
            f"'annotations', not a {type(truth).__name__}. Truth comes first, detections second."
        )
    images, categories, annotations = (
        Records.under(key, truth, truth_name) for key in ("images", "categories", "annotations")
    )
    image_numbers, class_numbers = images.number_ids(), categories.number_ids()
    names = {record["id"]: str(record.get("name", record["id"])) for record in categories.records}

    detections, name = load(detections, "detections", parse)
    if isinstance(detections, Mapping):
        results = Records.under("annotations", detections, name)
    else:
        results = Records(detections, name)
    box = (
        place_among("image_id", image_numbers, "images"),
        place_among("category_id", class_numbers, "categories"),
        BBOX,
    )
    *true_boxes, is_crowd, is_difficult = annotations.columns(*box, IS_CROWD, IS_DIFFICULT)
    *detected_boxes, scores = results.columns(*box, SCORE)
    scenes = Scenes(
        image_ids=list(image_numbers),
        class_names={category_id: names[category_id] for category_id in class_numbers},
        objects=Boxes(*true_boxes),
        is_crowd=is_crowd,
        is_difficult=is_difficult,
        detections=Boxes(*detected_boxes),
        scores=scores,
    )
    check_units({"the truth": scenes.objects.bbox, "the detections": scenes.detections.bbox})
    return scenes


def check_units(boxes: Mapping[str, np.ndarray]) -> None:
    """Boxes in shares of the image overlap no box in pixels, and would score 0 without a word."""
    for (name, ours), (other, theirs) in permutations(boxes.items()):
        # A detector's box may reach a little past the edge.
        are_shares = ours.max(initial=0) <= 1.05 and (ours % 1).any()
        if are_shares and len(theirs) and np.median(theirs[:, 2:]) > 2:
            raise ValueError(
                f"Every box of {name} lies within 0 to 1, while those of {other} are in pixels. "
                "Multiply by each image's width and height, to give [left, top, width, height]. "
                "(YOLO's files also give the centre of a box, not its corner.)"
            )


def is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def load(source: Any, name: str, parse: Callable[[bytes], Any]) -> tuple[Any, str]:
    """The parsed JSON, and what to call it in a message."""
    if not is_path(source):
        return getattr(source, "dataset", source), name
    path = Path(source).expanduser()
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError(f"{path.name} is larger than the limit of {LARGEST_FILE / 1e9:g} GB.")
    try:
        return parse(path.read_bytes()), path.name
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path.name} is not JSON in UTF-8 or UTF-16: {error}") from None
