"""Time detection_ap beside pycocotools and hotcoco: python -m benchmarks.speed_detection

The peers are set to do only what prlab does: all object sizes together, 100 detections. Their
default report, with three more size ranges and two more detection limits, takes them longer.
"""

import contextlib
import io
import json
import tempfile
from functools import partial
from pathlib import Path

import hotcoco
import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

import prlab
from benchmarks.timing import best_seconds, duration, peak_bytes, print_table

# images, classes, objects an image, detections an image
SHAPES = {
    "50 images, 20 detections each": (50, 10, 7, 20),
    "5,000 images, 10 detections each": (5000, 80, 7, 10),
    "5,000 images, 100 detections each": (5000, 80, 7, 100),
    "200 crowded images, 300 objects each": (200, 1, 300, 100),
}


def make_scenes(images: int, classes: int, objects: int, detections: int) -> tuple[dict, list]:
    """Random boxes, 1% of them crowds; detections are shaken copies, a third in a random class."""
    rng = np.random.default_rng(0)
    corners = rng.uniform(0, 500, (images * objects, 2))
    boxes = np.hstack([corners, rng.uniform(10, 150, corners.shape)]).round(2)
    category = np.minimum(rng.geometric(0.06, len(boxes)), classes)  # a few classes are common
    is_crowd = rng.random(len(boxes)) < 0.01

    source = np.arange(images).repeat(detections) * objects
    source += rng.integers(objects, size=len(source))
    shake = rng.uniform(0, 0.3, len(source))
    shifts = rng.normal(size=(len(source), 4)) * shake[:, None] * np.tile(boxes[source, 2:], 2)
    guesses = np.abs(boxes[source] + shifts).round(2)
    is_confused = rng.random(len(source)) < 1 / 3
    guessed = np.where(is_confused, rng.integers(classes, size=len(source)) + 1, category[source])
    scores = (rng.random(len(source)) * (1 - shake) / (1 + is_confused)).round(3)

    def record(origin: int, category_id: int, box: np.ndarray) -> dict:
        image_id = int(origin) // objects + 1
        return {"image_id": image_id, "category_id": int(category_id), "bbox": box.tolist()}

    truth = {
        "info": {},
        "images": [{"id": n + 1, "width": 800, "height": 800} for n in range(images)],
        "categories": [{"id": n + 1, "name": f"class {n + 1}"} for n in range(classes)],
        "annotations": [
            record(n, category[n], box)
            | {"id": n + 1, "area": float(box[2] * box[3]), "iscrowd": int(is_crowd[n])}
            for n, box in enumerate(boxes)
        ],
    }
    rows = zip(source, guessed, guesses, scores.tolist(), strict=True)
    return truth, [record(*row) | {"score": score} for *row, score in rows]


def with_prlab(truth, detections) -> float:
    return prlab.detection_ap(truth, detections).map


def with_pycocotools(truth, detections) -> float:
    with contextlib.redirect_stdout(io.StringIO()):
        index = COCO(truth if isinstance(truth, str) else None)
        if not isinstance(truth, str):
            index.dataset = truth
            index.createIndex()
        run = COCOeval(index, index.loadRes(detections), "bbox")
        run.params.areaRng, run.params.maxDets = run.params.areaRng[:1], [100]
        return mean_precision(run)


def with_hotcoco(truth, detections) -> float:
    index = hotcoco.COCO(truth)
    run = hotcoco.COCOeval(index, index.load_res(detections), "bbox")
    run.params.areaRng, run.params.maxDets = run.params.areaRng[:1], [100]
    return mean_precision(run)


def mean_precision(run) -> float:
    run.evaluate()
    run.accumulate()
    precision = np.asarray(run.eval["precision"])
    assert precision.shape[-2:] == (1, 1), "the peer did more work than prlab"
    return float(precision[precision > -1].mean())


def measure(shape: str, source: str, make_inputs) -> dict[str, object]:
    answers = {}

    def contend(name, evaluate, inputs) -> None:
        answers[name] = evaluate(*inputs)

    # Each gets inputs of its own, because pycocotools writes into the records it is given.
    tools = {"prlab": with_prlab, "pycocotools": with_pycocotools, "hotcoco": with_hotcoco}

    def race(peer: str, rounds: int) -> dict[str, float]:
        calls = {
            name: partial(contend, name, tools[name], make_inputs()) for name in ("prlab", peer)
        }
        return best_seconds(calls, rounds=rounds)

    # pycocotools takes long and is far behind. The close race gets the rounds.
    slow, seconds = race("pycocotools", rounds=1), race("hotcoco", rounds=7)
    if np.ptp(list(answers.values())) > 1e-9:
        raise SystemExit(f"The answers differ on {shape}: {answers}")

    peak = peak_bytes(partial(with_prlab, *make_inputs()))
    return {
        "Scenes": shape,
        "From": source,
        "prlab": duration(seconds["prlab"]),
        "pycocotools": f"{slow['pycocotools'] / slow['prlab']:.0f}×",
        "hotcoco": f"{seconds['hotcoco'] / seconds['prlab']:.2f}×",
        "prlab's peak memory": f"{peak / 1e6:.3g} MB",
    }


def rows(folder: Path):
    paths = [folder / "truth.json", folder / "detections.json"]
    for shape, sizes in SHAPES.items():
        for path, content in zip(paths, make_scenes(*sizes), strict=True):
            path.write_text(json.dumps(content), encoding="utf-8")
        yield measure(shape, "objects", lambda: [json.loads(path.read_bytes()) for path in paths])
        yield measure(shape, "files", lambda: [str(path) for path in paths])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table("detection_ap, COCO protocol (answers agree to 1e-9)", rows(Path(scratch)))
