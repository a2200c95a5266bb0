"""COCO input as people really have it gives the clean result, or a message naming the record."""

import copy
import json
import os

import numpy as np
import pandas as pd
import pytest
from pycocotools.coco import COCO

import prlab
from prlab.detection import coco
from tests.detection.scenes import box, random_scenes, truth_of


@pytest.fixture
def scenes():
    truth, detections = random_scenes(3)
    return truth, detections, prlab.detection_ap(truth, detections).map


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_in_any_unicode_encoding(tmp_path, scenes, encoding):
    truth, detections, expected = scenes
    truth["categories"][0]["name"] = "żółw 亀"
    paths = tmp_path / "truth.json", tmp_path / "found.json"
    for path, content in zip(paths, (truth, detections), strict=True):
        path.write_text(json.dumps(content, ensure_ascii=False, indent=1), encoding=encoding)
    result = prlab.detection_ap(paths[0], str(paths[1]))
    assert result.map == expected
    assert "żółw 亀" in result.by_class.index


def test_pycocotools_objects(scenes):
    truth, detections, expected = scenes
    index = COCO()
    index.dataset = {"info": {}, **truth}
    index.createIndex()
    assert prlab.detection_ap(index, index.loadRes(detections)).map == expected


def test_numpy_values_and_text_ids(scenes):
    truth, detections, expected = scenes
    for image in truth["images"]:
        image["id"] = f"{image['id']:03}.jpg"
    for record in truth["annotations"] + detections:
        record["image_id"] = f"{record['image_id']:03}.jpg"
        record["category_id"] = np.int64(record["category_id"])
        record["bbox"] = np.array(record["bbox"], dtype=np.float32)
    assert prlab.detection_ap(truth, detections).map == expected


def test_inputs_are_left_as_they_were(scenes):
    before = copy.deepcopy(scenes)
    prlab.detection_ap(*scenes[:2])
    assert scenes == before


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (box(score=float("nan")), "'score' is nan"),
        (box(score="0.9"), "'score' is '0.9', but must be a number"),
        (box(score=None), "'score' is None"),
        (box(), "has no 'score'"),
        (box(image=7, score=1), r"'image_id' is 7, .* images: \[1\]"),
        (box(image="1", score=1), "'image_id' is '1'"),
        (box(image=[1], score=1), r"'image_id' is \[1\]"),
        (box(category=0, score=1), r"'category_id' is 0, .* categories: \[1\]"),
        (box([0, 0, -1, 5], score=1), r"\[0, 0, -1, 5\].* no negative size"),
        (box([0, 0, 5], score=1), "four finite numbers"),
        (box([0, 0, float("inf"), 5], score=1), "four finite numbers"),
        (box([0, 0, 10**400, 5], score=1), "four finite numbers"),
        (box("1234", score=1), "four finite numbers"),
        (box(None, score=1), "four finite numbers"),
        ([0, 0, 5, 5], "must be a dictionary"),
    ],
)
def test_bad_detection_is_named(tmp_path, record, message):
    detections = [box(score=1)] * 2100 + [record, record]
    (tmp_path / "detections").write_text(json.dumps(detections))
    for source in (detections, tmp_path / "detections"):
        with pytest.raises(ValueError, match=rf"detections\[2100\].*{message}"):
            prlab.detection_ap(truth_of(box()), source)


@pytest.mark.parametrize(
    ("key", "record", "message"),
    [
        ("annotations", box([0, 0, 5, -5], id=41), r"\(id 41\): 'bbox'"),
        ("annotations", box(image=2), "'image_id' is 2"),
        ("annotations", box(category=2), "'category_id' is 2"),
        ("annotations", box(iscrowd="0"), "'iscrowd' is '0', but must be 0 or 1"),
        ("images", {"id": 1}, "repeats the id 1"),
        ("images", {"id": 1.5}, "a whole number or text"),
        ("categories", {"name": "dog"}, "has no 'id'"),
        ("categories", "dog", "must be a dictionary"),
    ],
)
def test_bad_truth_is_named_with_its_file(tmp_path, key, record, message):
    truth, path = truth_of(box()), tmp_path / "val.json"
    truth[key].append(record)
    path.write_text(json.dumps(truth), encoding="utf-8")
    with pytest.raises(ValueError, match=rf"val.json\['{key}'\]\[1\].*{message}"):
        prlab.detection_ap(path, [])


@pytest.mark.parametrize(
    ("truth", "detections", "message"),
    [
        ([box(score=1)], truth_of(box()), "Truth comes first"),
        ({"images": [], "annotations": []}, [], "truth has no 'categories'"),
        (truth_of(box()) | {"images": None}, [], r"truth\['images'\] must be a list"),
        (truth_of(box()), truth_of(box()), r"\[0\] has no 'score'"),
        (truth_of(box()), pd.DataFrame([box(score=1)]), "list of dictionaries, not a DataFrame"),
    ],
)
def test_wrong_shape_of_input(truth, detections, message):
    with pytest.raises(ValueError, match=message):
        prlab.detection_ap(truth, detections)


@pytest.mark.parametrize(
    "content",
    [b"", b'[{"image_id": 1', b"{}\n{}", '["ż"]'.encode("cp1250"), b"[" * 200_000],
    ids=["empty", "cut short", "one record a line", "cp1250", "endless nesting"],
)
def test_file_that_is_not_json(tmp_path, content):
    (tmp_path / "found.json").write_bytes(content)
    with pytest.raises(ValueError, match=r"found\.json is not JSON"):
        prlab.detection_ap(truth_of(box()), tmp_path / "found.json")


def test_file_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(coco, "LARGEST_FILE", 3)
    (tmp_path / "found.json").write_bytes(b"[  ]")
    with pytest.raises(ValueError, match=r"found\.json is larger than the limit"):
        prlab.detection_ap(truth_of(box()), tmp_path / "found.json")


@pytest.mark.parametrize("infinite", [False, True], ids=["strict JSON", "Python's JSON"])
@pytest.mark.parametrize("wrapped", [False, True], ids=["list", "document"])
def test_a_file_gives_what_its_parsed_json_does(tmp_path, scenes, wrapped, infinite):
    truth, detections, _ = scenes
    for number, record in enumerate(truth["annotations"]):
        record |= {"segmentation": [[1, 2.5, 3, 4]], "difficult": number % 3 == 0}
    detections[0]["score"] = float("inf") if infinite else 2
    paths = tmp_path / "truth.json", tmp_path / "found.json"
    paths[0].write_text(json.dumps(truth))
    paths[1].write_text(json.dumps({"annotations": detections} if wrapped else detections))
    pd.testing.assert_frame_equal(
        prlab.match_detections(*paths, protocol="voc"),
        prlab.match_detections(truth, detections, protocol="voc"),
    )


def test_plain_files_need_no_second_reading(tmp_path, scenes, monkeypatch):
    truth, detections, expected = scenes
    paths = tmp_path / "truth.json", tmp_path / "found.json"
    for path, content in zip(paths, (truth, detections), strict=True):
        path.write_text(json.dumps(content))
    monkeypatch.setattr(coco.json, "loads", None)
    assert prlab.detection_ap(*paths).map == expected


@pytest.mark.skipif(os.name == "nt", reason="no path names a pipe there")
def test_a_pipe_is_read_once():
    truth = {"images": [{"id": 1}], "categories": [{"id": 7}]}
    found = {"image_id": 1, "category_id": 7, "bbox": [10, 20, 30, 40], "score": 0.9}
    reading, writing = os.pipe()
    with os.fdopen(writing, "w", encoding="utf-8-sig") as pipe:
        json.dump([found], pipe)
    with os.fdopen(reading):
        assert prlab.detection_ap(truth | {"annotations": [found]}, f"/dev/fd/{reading}").map == 1
