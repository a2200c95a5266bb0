"""What each explorer shows, read back from its picture and compared with independent answers."""

import base64
import io
import re
from statistics import NormalDist
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.cm import ScalarMappable
from PIL import Image
from sklearn import metrics

import prlab
from prlab.explorers import svg
from prlab.explorers.frame import MOST_CASES

ON_DATA = ["explore_ranking", "explore_interpolation", "explore_costs"]
tied_cases = st.lists(st.tuples(st.booleans(), st.integers(2, 9)), min_size=1, max_size=25).map(
    lambda rows: ([True] + [label for label, _ in rows[1:]], [score for _, score in rows])
)


def move(explorer, **values):
    """The picture after these moves. Parsing it proves that it is well formed."""
    return ElementTree.fromstring(explorer.move(**values))


def number(picture, after):
    return float(
        re.search(rf"{after}(?: =)? (?:\S+/\S+ = )?(-?[\d,.]*\d)", picture[0].text)[1].replace(
            ",", ""
        )
    )


def panel(picture, title):
    return next(each for each in picture[1] if each.get("aria-label").startswith(title))


def words(element):
    return [text.text for text in element.iter("text")]


def counts(picture):
    """TN, FP, FN and TP, in scikit-learn's order."""
    shown = next(words(each) for each in picture[1] if "flagged" in words(each))
    return [
        float(shown[shown.index(name) + 1].replace(",", "")) for name in ("TN", "FP", "FN", "TP")
    ]


def on_grid(chart, pixels):
    """Pixels as shares of the width and height of the grid that the chart has drawn."""
    lines = [(float(line.get("x")), float(line.get("y"))) for line in chart.iter("rect")]
    (left, top), (right, bottom) = np.min(lines, axis=0), np.max(lines, axis=0)
    return (np.array(pixels, dtype=float) - (left, bottom)) / (right - left, top - bottom)


def marker(chart):
    dot = chart.findall("circle")[-1]
    return on_grid(chart, (dot.get("cx"), dot.get("cy")))


def shaded_areas(chart):
    shapes = [polygon.get("points").split() for polygon in chart.iter("polygon")]
    outlines = [on_grid(chart, [point.split(",") for point in shape]).T for shape in shapes]
    return np.array([abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in outlines])


@settings(max_examples=25)
@given(tied_cases)
def test_every_step_of_the_walk_agrees_with_scikit_learn(cases):
    labels, scores = cases
    explorer = prlab.explore_ranking(labels, scores)
    precision, recall, thresholds = metrics.precision_recall_curve(labels, scores)
    assert explorer.sliders["step"].values[-1] == len(thresholds)
    for step, threshold in enumerate(thresholds[::-1], start=1):
        picture = move(explorer, step=step)
        point = recall[-1 - step], precision[-1 - step]
        outcomes = 2 * np.array(labels) + (scores >= threshold)
        assert number(picture, "threshold of") == threshold
        assert counts(picture) == np.bincount(outcomes, minlength=4).tolist()
        shown = number(picture, "Recall"), number(picture, "Precision")
        assert shown == pytest.approx(point, abs=0.00051)
        assert marker(panel(picture, "The curve")) == pytest.approx(point, abs=0.002)


def test_the_list_follows_the_cut_down_the_ranking():
    table = prlab.load_prefectures(2023)
    big, students = table["population"] > 5e6, table["university_students"]
    explorer = prlab.explore_ranking(big, students, names=table["prefecture"])
    ranked = table.sort_values("university_students", ascending=False)["prefecture"].tolist()
    for step in (1, 5, 30, 47):
        listing = panel(move(explorer, step=step), "The ranking")
        cut = float(listing.findall("rect")[-1].get("y"))
        above = [text.text for text in listing.iter("text") if float(text.get("y")) < cut]
        assert above[-4:-2] == [str(step), ranked[step - 1]]


@pytest.mark.parametrize("name", ["<b>x</b>", "</text></svg>", "R&D \"1\" '2'", "東京 $5 $9"])
def test_names_stay_text(name):
    assert name in words(move(prlab.explore_ranking([1, 0], [3, 2], names=[name, "other"])))


def test_each_rule_shows_and_shades_its_known_area():
    table = prlab.load_prefectures(2023)
    explorer = prlab.explore_interpolation(table["population"] > 7e6, table["hospitals"])
    # The positives stand at ranks 1, 3, 6, 7 and 8, and none of them is tied.
    trapezoid = (2 + 1 / 2 + 2 / 3 + 2 / 5 + 1 / 2 + 1 / 2 + 4 / 7 + 4 / 7 + 5 / 8) / 10
    known = {
        "step": (1 + 2 / 3 + 1 / 2 + 4 / 7 + 5 / 8) / 5,
        "trapezoid": trapezoid,
        "11-point": (3 + 2 * 2 / 3 + 6 * 5 / 8) / 11,
        "all-point": (1 + 2 / 3 + 3 * 5 / 8) / 5,
        "101-point": (21 + 20 * 2 / 3 + 60 * 5 / 8) / 101,
        "davis-goadrich": trapezoid,
    }
    assert explorer.sliders["rule"].values == list(known)
    for rule, area in known.items():
        picture = move(explorer, rule=rule)
        assert number(picture, f"{rule} rule") == round(area, 4)
        assert shaded_areas(panel(picture, "The shaded")) == pytest.approx([area], abs=0.002)


@pytest.mark.parametrize(
    ("threshold", "separation", "prevalence"),
    [(1.5, 2, 0.01), (0, 0, 0.5), (-3, 1, 0.8), (2.2, 4, 0.2), (6, 5, 0.0001)],
)
def test_the_threshold_explorer_follows_the_normal_distribution(threshold, separation, prevalence):
    picture = move(
        prlab.explore_threshold(), threshold=threshold, separation=separation, prevalence=prevalence
    )
    missed, spared = NormalDist(separation).cdf(threshold), NormalDist().cdf(threshold)
    tn, fp = (1 - prevalence) * np.array([spared, 1 - spared])
    fn, tp = prevalence * np.array([missed, 1 - missed])
    precision, recall = tp / (tp + fp), 1 - missed
    assert counts(picture) == pytest.approx(10_000 * np.array([tn, fp, fn, tp]), abs=0.051)
    assert number(picture, "Precision") == round(precision, 3)
    assert number(picture, "Recall") == round(recall, 3)
    assert marker(panel(picture, "PR")) == pytest.approx((recall, precision), abs=0.002)
    assert marker(panel(picture, "ROC")) == pytest.approx((1 - spared, recall), abs=0.002)
    regions = shaded_areas(panel(picture, "The cases"))
    assert regions / regions.sum() == pytest.approx([fn, tp, tn, fp], abs=0.005)


@pytest.mark.parametrize(
    ("prevalence", "recall", "false_rate", "tp", "fp"),
    [(0.1, 0.9, 0.01, 9000, 900), (0.01, 0.9, 0.01, 900, 990), (0.001, 0.99, 0.05, 99, 4995)],
)
def test_base_rates(prevalence, recall, false_rate, tp, fp):
    explorer = prlab.explore_base_rates()
    picture = move(explorer, prevalence=prevalence, recall=recall, false_rate=false_rate)
    positives, precision = round(100_000 * prevalence), tp / (tp + fp)
    assert counts(picture) == [100_000 - positives - fp, fp, positives - tp, tp]
    assert number(picture, "Precision") == round(precision, 3)
    filled = [dot.get("fill") != "none" for dot in panel(picture, "Of every").iter("circle")]
    assert (sum(filled), len(filled)) == (round(100 * precision), 100)
    point = 1 + np.log10(prevalence) / 4, precision
    assert marker(panel(picture, "The same test")) == pytest.approx(point, abs=0.002)


@given(tied_cases, st.sampled_from([1, 2, 10]), st.sampled_from([1, 3, 100]))
@settings(max_examples=40)
def test_no_threshold_is_cheaper_than_the_one_shown(cases, miss, false_alarm):
    labels, scores = map(np.array, cases)
    picture = move(prlab.explore_costs(labels, scores), miss=miss, false_alarm=false_alarm)
    matrices = [np.bincount(2 * labels + (scores >= cut), minlength=4) for cut in range(10, 1, -1)]
    tn, fp, fn, tp = min(matrices, key=lambda matrix: matrix @ (0, false_alarm, miss, 0))
    assert counts(picture) == [tn, fp, fn, tp]
    assert picture[0].text.endswith(f"= {miss * fn + false_alarm * fp:,}.")
    regions = shaded_areas(panel(picture, "The cases"))
    shares = np.array([fn, tp, tn, fp]) / np.repeat([fn + tp, max(tn + fp, 1)], 2)
    assert regions / regions[:2].sum() == pytest.approx(shares, abs=0.02)
    if tp:
        chosen = prlab.choose_threshold(labels, scores, costs={"fp": false_alarm, "fn": miss})
        assert number(picture, "threshold is") == chosen.threshold
    else:
        assert "Flagging nothing" in picture[0].text


@pytest.mark.parametrize("name", ON_DATA)
@pytest.mark.parametrize(
    "scores",
    [
        [5, 5, 5],
        [np.inf, 2, -np.inf],
        [np.inf, np.inf, -np.inf],
        [3.2e-17, 3.1e-17, 0],
        [1.7e308, 0, -1.7e308],
        [2**60 + 2, 2**60 + 1, 2**60],
        [2**70 + 2, 2**70 + 1, 2**70],
        np.array([250, 3, 0], dtype=np.uint8),
        np.array([60000, 3, 0], dtype=np.float16),
    ],
    ids=str,
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_unusual_scores_are_drawn(name, scores):
    explorer = getattr(prlab, name)(["ill", "well", "ill"], scores, pos_label="ill")
    for element in move(explorer).iter():
        assert not re.search("nan|inf", " ".join(element.attrib.values()))


@pytest.mark.parametrize("name", ON_DATA)
def test_many_cases_make_a_small_picture(name):
    rng = np.random.default_rng(0)
    labels = rng.random(50_000) < 0.3
    assert len(getattr(prlab, name)(labels, rng.normal(labels)).move()) < 60_000


def test_thinning_a_line_keeps_its_ends_and_spikes():
    x, y = np.linspace(0, 1, 100_000), np.zeros(100_000)
    y[12_345], y[54_321] = 1, -1
    kept = svg.visible_points(x, y)
    assert {0, 12_345, 54_321, 99_999} <= set(kept)
    assert len(kept) < 1000


@pytest.mark.parametrize("name", ON_DATA)
def test_what_cannot_be_explored_is_refused(name):
    explore, rows = getattr(prlab, name), np.arange(MOST_CASES + 1)
    with pytest.raises(ValueError, match="no positives"):
        explore([0, 0], [0.2, 0.1])
    with pytest.raises(ValueError, match="pos_label"):
        explore(["a", "b"], [0.2, 0.1])
    with pytest.raises(ValueError, match="at most 1,000,000 cases, and these are 1,000,001"):
        explore(rows % 2, rows)


@pytest.mark.parametrize(
    ("names", "message"),
    [("ab", "one name for each"), (["a"], "Lengths"), (pd.Series(["a", "b"], [1, 0]), "reindex")],
)
def test_names_must_pair_with_the_cases(names, message):
    with pytest.raises(ValueError, match=message):
        prlab.explore_ranking(pd.Series([1, 0]), [3, 2], names=names)


def test_the_text_form_is_one_sentence_that_no_move_changes():
    on_data = [getattr(prlab, name)([1, 0, 1], [4, 3, 2]) for name in ON_DATA]
    for explorer in [*on_data, prlab.explore_threshold(), prlab.explore_base_rates()]:
        sentence = explorer._repr_mimebundle_()["text/plain"]
        assert re.fullmatch(r"Explorer: run this cell in JupyterLab to [^.]+\.", sentence)
    move(on_data[0], step=3)
    assert repr(on_data[0]) == repr(prlab.explore_ranking([1], [7]))


@pytest.mark.parametrize("name", ["explore_ranking", "explore_costs"])
def test_a_shown_threshold_flags_what_is_shown_beside_it(name):
    scores = np.array([0.99999992, 0.99999991, 0.9999999])
    picture = move(getattr(prlab, name)([1, 0, 0], scores))
    copied = number(picture, "threshold (?:of|is)")
    assert counts(picture) == [2, 0, 0, 1] and np.count_nonzero(scores >= copied) == 1


def test_with_nothing_flagged_there_is_no_precision():
    picture = move(prlab.explore_threshold(), threshold=6, separation=0)
    assert counts(picture)[1::2] == [0, 0]
    assert picture[0].text.startswith("Nothing is flagged")


def test_the_matrix_is_laid_out_as_scikit_learns():
    shown = words(panel(move(prlab.explore_ranking([1, 0], [3, 2])), "The counts"))
    assert [name for name in shown if name.isupper()] == ["TN", "FP", "FN", "TP"]


@pytest.mark.parametrize("threshold", [0, 0.37, 0.5, 1])
def test_every_case_is_a_dot_that_is_filled_when_flagged(threshold):
    emails = prlab.load_emails().sample(40, random_state=0)
    labels, scores = emails["is_spam"], emails["language_model_reworded"]
    picture = move(prlab.explore_cases(labels, scores, measures=True), threshold=threshold)
    assert counts(picture) == metrics.confusion_matrix(labels, scores >= threshold).ravel().tolist()
    dots = list(panel(picture, "Filled").iter("circle"))
    assert [dot.get("fill") != "none" for dot in dots] == (scores >= threshold).tolist()
    assert len({(dot.get("cx"), dot.get("cy")) for dot in dots}) == 40


@pytest.mark.parametrize("pixels", [[[0, 4, 16], [16, 8, 0]], [[True, False]], [[7.5], [7.5]]])
def test_a_grey_picture_is_drawn_as_matplotlib_would(pixels):
    cat = {"image_id": 1, "category_id": 1, "bbox": [0, 0, 1, 1]}
    truth = {"images": [{"id": 1}], "categories": [{"id": 1}], "annotations": [cat]}
    html = prlab.explore_detection(truth, [cat | {"score": 0.9}], pictures={1: pixels}).move()
    ours = Image.open(io.BytesIO(base64.b64decode(re.search(r'base64,([^"]+)', html)[1])))
    theirs = ScalarMappable(cmap="gray_r").to_rgba(np.array(pixels, dtype=float), bytes=True)
    assert np.asarray(ours) == pytest.approx(theirs[..., 0].astype(float), abs=1)
