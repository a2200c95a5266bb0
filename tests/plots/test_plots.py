"""Figures are tested on the data that they draw."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib import font_manager
from scipy import ndimage
from sklearn import metrics

import prlab
from prlab.metrics.interpolation import RULES
from prlab.plots import curves

LABELS = np.array([1, 0, 1, 1, 0, 0, 1, 0, 0])
SCORES = np.array([9, 8, 7, 7, 7, 4, 3, 3, 2])


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def line_called(ax, start):
    (line,) = [line for line in ax.lines if line.get_label().startswith(start)]
    return line


def test_the_pr_curve_encloses_ap_and_marks_its_baseline_and_threshold():
    ax = prlab.panels()
    assert prlab.plot_pr_curve(LABELS, SCORES, label="ours", threshold=5, ax=ax) is ax
    recall, precision = line_called(ax, "ours").get_path().vertices.T
    assert np.trapezoid(precision, recall) == pytest.approx(
        metrics.average_precision_score(LABELS, SCORES)
    )
    assert line_called(ax, "Flag everything").get_ydata() == pytest.approx([4 / 9] * 2)
    assert line_called(ax, "Score ≥ 5").get_xydata().tolist() == [[3 / 4, 3 / 5]]


def test_iso_f1_lines_keep_their_f1():
    lines = prlab.plot_pr_curve(LABELS, SCORES, iso_f1=True).lines[-4:]
    for f1, line in zip((0.2, 0.4, 0.6, 0.8), lines, strict=True):
        assert 2 / (1 / line.get_xydata()).sum(axis=1) == pytest.approx(f1)


def test_the_roc_curve_is_scikit_learns():
    drawn = line_called(prlab.plot_roc_curve(LABELS, SCORES, label="ours"), "ours").get_xydata()
    np.testing.assert_allclose(
        drawn.T, metrics.roc_curve(LABELS, SCORES, drop_intermediate=False)[:2]
    )


@pytest.mark.parametrize("rule", RULES)
def test_the_shaded_area_is_the_ap(rule):
    shading = prlab.plot_ap_area(LABELS, SCORES, interpolation=rule).collections[0]
    x, y = shading.get_paths()[0].vertices.T
    shoelace = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    assert shoelace == pytest.approx(prlab.average_precision(LABELS, SCORES, interpolation=rule))


def test_the_strip_ranks_names_scores_and_classes_together():
    ax = prlab.plot_ranking(LABELS[::-1], SCORES[::-1], names=list("ihgfedcba"), top=6)
    ticks = [tick.get_text() for tick in ax.get_yticklabels()]
    assert ticks == ["1. a", "2. b", "3. e", "3. d", "3. c", "6. f"]
    bars = {
        bars.get_label(): [(round(bar.get_center()[1]), bar.get_width()) for bar in bars]
        for bars in ax.containers
    }
    assert bars == {"Positive": [(0, 9), (3, 7), (4, 7)], "Negative": [(1, 8), (2, 7), (5, 4)]}


def test_histograms_hold_every_case():
    patches = prlab.plot_scores(LABELS, SCORES).patches
    totals = {patch.get_label(): patch.get_data().values.sum() for patch in patches}
    assert totals == {"Positive": 4, "Negative": 5}
    ax = prlab.plot_distribution(SCORES, marks={"ends": (3, 8)})
    assert ax.patches[0].get_data().values.sum() == 9
    assert [line.get_xdata()[0] for line in ax.lines] == [3, 8]


def test_confusion_puts_the_truth_in_rows():
    ax = prlab.plot_confusion([[1200, 5], [2, 3]], ["no", "yes"])
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert cells == {(0, 0): "1,200", (1, 0): "5", (0, 1): "2", (1, 1): "3"}


def test_intervals_run_from_low_to_high():
    ax = prlab.plot_intervals({"a": (0.5, 0.2, 0.9)})
    assert ax.collections[0].get_segments()[0].tolist() == [[0.2, 0], [0.9, 0]]
    assert ax.lines[0].get_xydata().tolist() == [[0.5, 0]]


@pytest.mark.parametrize("method", ["plot", "scatter", "bar", "fill_between", "imshow"])
def test_the_text_that_nbval_compares_follows_the_data(method, capsys):
    for values in ([1, 2, 4], [1, 2, 4], [1, 4, 2]):
        ax = prlab.panels()
        getattr(ax, method)(*([[values]] if method == "imshow" else [[0, 1, 2], values]))
        prlab.show(ax, "alt")
    first, same, changed = capsys.readouterr().out.split("Figure")[1:]
    assert first == same != changed


def test_intervals_are_drawn_from_results():
    labels, a, b = [1, 0, 1, 1, 0, 0], [9, 8, 7, 4, 3, 2], [5, 9, 2, 6, 7, 3]
    one, two = prlab.ap_interval(labels, a), prlab.compare_ap(labels, a, b)
    ax = prlab.plot_intervals({"one": one, "two": two, "typed": (0.5, 0.4, 0.6)})
    ends = [line[:, 0].tolist() for line in ax.collections[0].get_segments()]
    assert ends == [[one.low, one.high], [two.low, two.high], [0.4, 0.6]]
    assert ax.lines[0].get_xdata().tolist() == [one.estimate, two.difference, 0.5]
    assert prlab.plot_intervals({"two": two}).get_xlabel() == "Difference in AP"


@pytest.mark.parametrize("name", ["plot_pr_curve", "plot_roc_curve", "plot_ap_area"])
def test_curves_take_matplotlibs_keywords(name):
    line = getattr(prlab, name)([1, 0, 1], [4, 3, 2], c="red", ls=":", linewidth=5).lines[0]
    assert (line.get_color(), line.get_linestyle(), line.get_linewidth()) == ("red", ":", 5)


def test_infinite_scores_get_bars_of_their_own():
    ax = prlab.plot_scores([1, 1, 0, 0, 0], [np.inf, 3, 2, -np.inf, -np.inf])
    negatives, positives = (patch.get_data().values for patch in ax.patches)
    assert (negatives.sum(), negatives[0], positives.sum(), positives[-1]) == (3, 2, 2, 1)
    assert {"−∞", "∞"} <= {tick.get_text() for tick in ax.get_xticklabels()}


@pytest.mark.filterwarnings("error:Glyph")
def test_japanese_labels_draw_quietly_where_a_font_is_installed(caplog):
    if not any("Gothic" in name or "CJK" in name for name in font_manager.get_font_names()):
        pytest.skip("no Japanese font is installed")
    ax = prlab.plot_confusion([[1, 2], [3, 4]], ["陰性", "陽性"])
    ax.set_title("混同行列", weight="bold", size=17.5)
    ax.figure.canvas.draw()
    assert caplog.messages == []


def pixels_of(ax):
    ax.figure.set_dpi(135)
    ax.figure.canvas.draw()
    return np.asarray(ax.figure.canvas.buffer_rgba())[..., :3].astype(int)


def on_log_scale(ax):
    ax.set(xlim=(1e-6, 1), xscale="log")
    return ax


def stray_pixels(ours, theirs):
    """How many pixels are clearly lighter or darker than all their neighbours in the other."""
    darkest = ndimage.minimum_filter(theirs, (3, 3, 1))
    lightest = ndimage.maximum_filter(theirs, (3, 3, 1))
    return np.count_nonzero((ours < darkest - 64) | (ours > lightest + 64))


@pytest.mark.parametrize("prevalence", [0.001, 0.4])
@pytest.mark.parametrize(
    "plot",
    [
        lambda y, s, _: prlab.plot_pr_curve(y, s, threshold=2.5),
        lambda y, s, w: prlab.plot_pr_curve(y, s, sample_weight=w),
        lambda y, s, _: prlab.plot_roc_curve(y, s, threshold=2.5),
        lambda y, s, _: on_log_scale(prlab.plot_roc_curve(y, s)),
        lambda y, s, _: prlab.plot_ap_area(y, s),
        lambda y, s, _: prlab.plot_ap_area(y, s, interpolation="davis-goadrich"),
    ],
    ids=["pr", "weighted", "roc", "log scale", "area", "davis-goadrich"],
)
def test_a_thinned_curve_looks_like_the_whole_one(plot, prevalence, monkeypatch):
    rng = np.random.default_rng(0)
    labels = rng.random(150_000) < prevalence
    scores = rng.normal(2.5 * labels)
    scores[(scores > 1.5) & (scores < 2)] = 1.7  # one large tie
    data = labels, scores, rng.lognormal(0, 2, len(labels))
    thinned = plot(*data)
    monkeypatch.setattr(curves, "_MOST_POINTS", np.inf)
    whole = plot(*data)
    assert len(thinned.lines[0].get_xdata()) < len(whole.lines[0].get_xdata()) / 2
    pictures = pixels_of(thinned), pixels_of(whole)
    assert stray_pixels(*pictures) == stray_pixels(*pictures[::-1]) == 0


def test_thirty_classes_keep_their_names_and_counts_that_fit():
    counts = 150 * np.eye(30, dtype=int) + np.eye(30, k=1, dtype=int) * 120
    ax = prlab.plot_confusion(counts, [f"class {number}" for number in range(30)])
    ax.figure.canvas.draw()
    assert sorted(text.get_text() for text in ax.texts) == ["120"] * 29 + ["150"] * 30
    for texts in (ax.texts, ax.get_xticklabels(), ax.get_yticklabels()):
        boxes = [text.get_window_extent() for text in texts]
        assert len(boxes) >= 30
        assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes)


@pytest.mark.parametrize("size", [100, 1001])
def test_among_many_classes_one_confused_pair_still_shows(size):
    counts = np.eye(size, dtype=int)
    counts[size - 1, 31] = 99
    ax = prlab.plot_confusion(counts, [f"c{number}" for number in range(size)])
    picture = pixels_of(ax)

    def red_at(column, row):
        across, up = ax.transData.transform((column, row)).astype(int)
        return picture[len(picture) - up - 2 : len(picture) - up + 1, across, 0].min()

    assert red_at(32 if size > 200 else 31, size - 1) < 50 < 230 < red_at(50, size - 1)
    assert [tick.get_text() for tick in ax.get_xticklabels()] == [f"c{n}" for n in ax.get_xticks()]
    assert len(ax.texts) == 0
