"""The two thresholds of a detector: confidence picks the boxes, and IoU judges them."""

import base64
import io
import struct
import zlib
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prlab.detection.areas import class_aps
from prlab.detection.coco import Scenes, read_scenes
from prlab.detection.matching import PROTOCOLS, with_room_for_all
from prlab.detection.outcomes import OUTCOMES, diagnose
from prlab.detection.pictures import check_picture
from prlab.explorers import svg
from prlab.explorers.frame import MOST_CASES, Explorer, Slider, page
from prlab.explorers.panels import FLAGGED, PASSED, pr_chart
from prlab.metrics.formatting import threshold_text
from prlab.metrics.inputs import Cases
from prlab.metrics.interpolation import staircase
from prlab.metrics.sweep import sweep
from prlab.plots.palette import CURVE, GUIDE, NEGATIVE, OUTCOME_COLOURS, POSITIVE

COCO = PROTOCOLS["coco"]
IOUS = (0.1, 0.2, 0.3, 0.4, *COCO.iou)
MOST_BOXES = 100  # of each sort, in one picture
WIDTH = 340


def explore_detection(
    truth: Any, detections: Any, *, pictures: Mapping[Any, ArrayLike] | None = None
) -> Explorer:
    """Slide the confidence and IoU thresholds; the boxes, the counts and the curve follow.

    The counts and the curve pool all images and classes; the mAP is the usual mean over classes.

    Parameters
    ----------
    truth, detections
        As in :func:`detection_ap`, with up to a million detections, matched as COCO does.
    pictures : dict, optional
        The pixels to draw under the boxes, by image id.

    Returns
    -------
    Explorer
        End a cell with it to show it.

    Examples
    --------
    >>> import prlab
    >>> cat = {"image_id": 1, "category_id": 1, "bbox": [0, 0, 10, 10]}
    >>> truth = {"images": [{"id": 1}], "categories": [{"id": 1}], "annotations": [cat]}
    >>> prlab.explore_detection(truth, [cat | {"score": 0.9}])
    Explorer: run this cell in JupyterLab to slide the confidence and IoU thresholds.
    """
    scenes = read_scenes(truth, detections)
    objects, scores = int((~scenes.is_crowd).sum()), scenes.scores
    if not objects or not 0 < len(scores) <= MOST_CASES:
        raise ValueError(
            f"The explorer needs objects, and from 1 to {MOST_CASES:,} detections; "
            f"there are {objects:,} objects and {len(scores):,} detections."
        )
    rules = with_room_for_all(scenes, COCO)
    outcomes, _ = diagnose(scenes, np.array(IOUS), rules)
    maps = np.nanmean(class_aps(scenes, np.array(IOUS), rules, rules.interpolation)[1], axis=0)
    curves = [_curve(row, scores, objects) for row in outcomes]
    backdrop = _backdrops(scenes, {} if pictures is None else pictures)
    chart = pr_chart(260)

    def draw(confidence: float, iou: float, image: int) -> str:
        level, is_kept = IOUS.index(iou), scores >= confidence
        tally = np.bincount(outcomes[level][is_kept], minlength=len(OUTCOMES))
        counts = dict(zip(OUTCOMES, tally.tolist(), strict=True))
        tp, kept = counts["true positive"], int(tally.sum()) - counts["ignored"]
        precision = f"{tp:,}/{kept:,} = {tp / kept:.3f}" if kept else "0/0, undefined"
        marker = chart.dot(tp / objects, tp / kept) if kept else ""
        return page(
            f"Precision = {precision}. Recall = {tp:,}/{objects:,} = {tp / objects:.3f}. "
            f"F1 = {2 * tp / (kept + objects):.3f}. "
            f"Over all confidences, mAP at IoU {iou:.2f} = {maps[level]:.3f}.",
            _image_panel(scenes, image - 1, *backdrop(image - 1), outcomes[level], is_kept),
            _counts_panel(counts, objects - tp, longest=max(objects, kept)),
            chart.panel("All classes pooled", chart.line(*curves[level], CURVE), marker),
        )

    stops = np.arange(101) / 100
    if scores.min() < 0 or scores.max() > 1:
        stops = np.unique(np.quantile(scores, stops, method="lower"))
    return Explorer(
        draw,
        "slide the confidence and IoU thresholds",
        confidence=Slider(
            "Confidence threshold", stops.tolist(), stops[len(stops) // 2], threshold_text
        ),
        iou=Slider("IoU threshold", IOUS, 0.5, "{:.2f}".format),
        image=Slider("Image", range(1, len(scenes.image_ids) + 1), 1),
    )


def _curve(outcomes: NDArray, scores: NDArray, objects: int) -> tuple[NDArray, NDArray]:
    """The step curve at one IoU threshold. Recall counts the objects that no box found, too."""
    is_hit = outcomes == OUTCOMES.index("true positive")
    if not is_hit.any():
        return np.empty(0), np.empty(0)
    is_counted = outcomes != OUTCOMES.index("ignored")
    counts = sweep(Cases(is_hit[is_counted], scores[is_counted], None))
    visible = svg.visible_points(counts.tp / objects, counts.precision)
    return staircase(counts.tp[visible] / objects, counts.precision[visible])


def _backdrops(scenes: Scenes, pictures: Mapping) -> Callable[[int], tuple[float, str]]:
    """For an image's number: the scale that fits it to the panel, and its SVG."""
    if not isinstance(pictures, Mapping) or not set(pictures) <= set(scenes.image_ids):
        raise ValueError("pictures must be a dictionary from the truth's image ids to pixels.")
    checked = {image_id: check_picture(picture) for image_id, picture in pictures.items()}

    @cache
    def backdrop(number: int) -> tuple[float, str]:
        pixels = checked.get(scenes.image_ids[number])
        if pixels is None:  # blank paper, big enough for the boxes
            both = [each.bbox[each.image == number] for each in (scenes.objects, scenes.detections)]
            boxes = np.vstack(both)
            width, height = (boxes[:, :2] + boxes[:, 2:]).max(0, initial=1)
        else:
            height, width = pixels.shape[:2]
        scale = min(WIDTH / width, (svg.HEIGHT - 48) / height)
        size = f'width="{scale * width:.1f}" height="{scale * height:.1f}"'
        if pixels is None:
            return (
                scale,
                f'<path d="M0 0h{scale * width:.1f}v{scale * height:.1f}H0z" fill="white"/>',
            )
        step = max(1, int(1 / scale))
        address = _address(pixels[::step, ::step])
        return scale, f'<image {size} preserveAspectRatio="none" href="{address}"/>'

    return backdrop


def _address(pixels: NDArray) -> str:
    if pixels.ndim == 2:
        return f"data:image/png;base64,{base64.b64encode(_grey_png(pixels)).decode()}"
    from matplotlib.image import imsave  # only a picture in colour needs it

    # The picture is sent again at every move, and as PNG a photograph would be ten times the size.
    file = io.BytesIO()
    imsave(file, pixels, format="jpeg")
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"


def _grey_png(pixels: NDArray) -> bytes:
    """The highest value black and the lowest white. By hand, for a browser has no matplotlib."""
    ink = np.nan_to_num(pixels.astype(float) - float(np.nanmin(pixels)))
    rows = np.pad(255 - 255 * ink / (ink.max() or 1), ((0, 0), (1, 0)))  # 0 starts each row
    header = struct.pack(">2I5B", *pixels.shape[::-1], 8, 0, 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(rows.astype(np.uint8).tobytes()), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def _image_panel(
    scenes: Scenes, number: int, scale: float, backdrop: str, outcomes: NDArray, is_kept: NDArray
) -> str:
    names, shapes, taken = list(scenes.class_names.values()), [], list[tuple[float, ...]]()
    objects = np.flatnonzero(scenes.objects.image == number)
    kept = np.flatnonzero(is_kept & (scenes.detections.image == number))
    for row in objects[:MOST_BOXES]:
        left, top, width, height = box = scale * scenes.objects.bbox[row]
        name = names[scenes.objects.category[row]]
        shapes += [
            _frame(box, GUIDE, "4 3"),
            _tag(left + width, top + height - 7, name, GUIDE, "end", taken),
        ]
    for row in kept[np.argsort(scenes.scores[kept])][-MOST_BOXES:]:  # the most confident on top
        left, top, *_ = box = scale * scenes.detections.bbox[row]
        outcome = OUTCOMES[outcomes[row]]
        colour = OUTCOME_COLOURS.get(outcome, NEGATIVE)
        words = names[scenes.detections.category[row]]
        words += " ✓" if outcome == "true positive" else f" {outcome}"
        shapes += [
            _frame(box, colour, "none"),
            _tag(left, max(top - 6, 6), words, colour, "start", taken),
        ]
    note = "Dashed: true objects. Solid: detections."
    if max(len(objects), len(kept)) > MOST_BOXES:
        note += f" {MOST_BOXES} of each at most."
    picture = f'<g transform="translate(0 26)">{backdrop}{"".join(shapes)}</g>'
    title = f"Image {number + 1:,} of {len(scenes.image_ids):,} (id {scenes.image_ids[number]})"
    return svg.panel(title, WIDTH, picture, svg.text(0, svg.HEIGHT - 10, note, "start"))


def _frame(box: NDArray, colour: str, dashes: str) -> str:
    outline = svg.rectangle(box[0], box[1], box[2], box[3], colour, opacity=0)
    return f'<g stroke="{colour}" stroke-width="1.6" stroke-dasharray="{dashes}">{outline}</g>'


def _tag(
    x: float, y: float, words: str, colour: str, anchor: str, taken: list[tuple[float, ...]]
) -> str:
    """Words with a white halo, legible on any picture, on the nearest line that is free."""
    width = 7 * len(words)
    left = x - width if anchor == "end" else x

    def is_free(line: float) -> bool:
        beside = (at for start, end, at in taken if left < end and start < left + width)
        return 0 < line < svg.HEIGHT - 48 and all(abs(line - at) >= 12 for at in beside)

    y = next(filter(is_free, (y + 12 * lines for lines in (0, 1, -1, 2, -2, 3, -3))), y)
    taken.append((left, left + width, y))
    halo = "stroke:white;stroke-width:3px;paint-order:stroke;font-size:11px;font-weight:bold"
    return svg.text(x, y, words, anchor, f"fill:{colour};{halo}")


def _counts_panel(counts: dict[str, int], missed: int, longest: int) -> str:
    bars = [("true positive", counts["true positive"], POSITIVE, FLAGGED)]
    bars += [("missed object", missed, POSITIVE, PASSED)]
    bars += [(kind, counts[kind], NEGATIVE, FLAGGED) for kind in OUTCOMES[2:]]
    shapes = []
    for line, (name, count, colour, opacity) in enumerate(bars):
        top, length = 36 + 31 * line, 80 * count / longest
        shapes += [
            svg.text(92, top + 11, name, "end"),
            svg.rectangle(98, top, length, 22, colour, opacity),
            svg.text(102 + length, top + 11, f"{count:,}", "start"),
        ]
    return svg.panel("All images", 224, *shapes)
