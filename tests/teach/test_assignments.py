"""The seven stock assignments, from source to grade."""

import json
import re

import nbformat
import numpy as np
import pytest
from nbgrader.utils import is_grade, is_solution

from prlab_teach.stock import STOCK_SOURCES as SOURCES
from tests.teach.support import cell_named, feedback, grades, save, solved_handout, succeed
from tools.stock_answers import code_cells, shared, solve

each_source = pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)


def test_there_are_seven():
    assert len(SOURCES) == 7


@each_source
def test_points_hidden_tests_and_rubric(source):
    notebook = nbformat.read(source, as_version=4)
    *tests, written = graded = list(filter(is_grade, notebook.cells))
    assert sum(cell.metadata.nbgrader.points for cell in graded) == 20
    for cell in graded:
        marks = cell.metadata.nbgrader
        assert f"({marks.points} points)" in cell_named(notebook, f"{marks.grade_id}_task").source
    for cell in tests:
        visible, hidden = cell.source.split("### BEGIN HIDDEN TESTS")
        assert "assert" in visible and "assert" in hidden
    assert written.cell_type == "markdown" and "**Rubric.**" in notebook.cells[-2].source


@each_source
def test_the_handout_gives_nothing_away(stock, source):
    text = (stock / "release" / source.stem / source.name).read_text(encoding="utf-8")
    assert not re.search("SOLUTION|HIDDEN|hidden_tests|Hint:|Model answer|marker", text)
    for cell in filter(is_solution, nbformat.reads(text, as_version=4).cells):
        lines = [line for line in cell.source.splitlines() if not re.match(r" *(#|def )", line)]
        assert [line.strip() for line in lines] in (
            ["raise NotImplementedError()"],
            ["YOUR ANSWER HERE"],
        )


@each_source
def test_every_variant_is_solvable_and_has_its_own_numbers(source):
    solved = [solve(code_cells(source), student) for student in ["ann", "20270042", "山田"]]
    assert len(solved[0]) >= 2
    for key in solved[0]:
        assert shared(np.array([each[key] for each in solved])) == 0


MISTAKES = [  # assignment, question, a piece of its solution, and what replaces it
    (1, "q1_counts", "score >= threshold", "score > threshold"),
    (1, "q2_fraud", "2 * precision * recall / (precision + recall)", "(precision + recall) / 2"),
    (1, "q3_walk", "np.unique(score)", "np.sort(score)"),
    (1, "q5_prefectures", "my_precision, my_recall =", "my_recall, my_precision ="),
    (2, "q1_pairs", "0.5 *", "0 *"),
    (2, "q2_balance", ".head(200)", ".tail(200)"),
    (2, "q5_envelope", "np.maximum.accumulate(precisions[::-1])[::-1]", "precisions"),
    (2, "q6_map", "np.mean([ap_billing, ap_login, ap_outage])", "np.median([*by_class.values()])"),
    (3, "q1_base_rate", "else np.nan", "else 0"),
    (3, "q3_roc", "<= limit", "< limit"),
    (3, "q4_cost", "[np.inf, *", "[*"),
    (3, "q5_held_out", 'test["', 'validation["'),
    (3, "q6_wilson", "tp + fn", "tp + fp"),
    (4, "q1_blend", "/ weak.std()", ""),
    (4, "q4_chance", "(1 + np.sum(lucky >= hunch_ap))", "np.sum(lucky < hunch_ap)"),
    (4, "q5_paired", "[2.5, 97.5]", "[5, 95]"),
    (5, "q4_iou", "max(0, min(", "(min("),
    (5, "q5_matching", "np.argsort(-confidence)", "range(len(confidence))"),
    (6, "q3_temperature", "(test_rain, sigmoid(test_", "(tuning_rain, sigmoid(tuning_"),
    (6, "q5_headline", "ap_interval(broke, risk)", "ap_interval(broke, risk, confidence=0.8)"),
    (7, "q1_odds", "(probability + weight * (1 - probability))", "weight"),
    (7, "q2_undersampling", '(~kept["cancelled"]).sum()', "len(kept)"),
    (7, "q2_undersampling", "undo_weight(raw, weight).mean()", "undo_weight(raw.mean(), weight)"),
    (7, "q3_airlines", ">= threshold", "> threshold"),
    (7, "q3_airlines", "warned[~cancelled]", "(warned & ~cancelled)"),
    (7, "q4_days", 'sorted(year["date"].unique())', 'year["date"].unique()'),
    (7, "q5_ndcg", "sorted(grades.values(),", "sorted(earned + [1e-9],"),
    (7, "q5_ndcg", "for page in pages]", "for page in pages if page in grades]"),
    (7, "q6_kappa", "first * second + (1 - first) * (1 - second)", "0.5"),
    (7, "q6_kappa", 'emails[emails["flagged"]]', 'emails[emails["model"]]'),
]


@pytest.mark.parametrize(("number", "key", "right", "wrong"), MISTAKES, ids=lambda x: str(x)[:16])
def test_a_known_mistake_fails_its_question(number, key, right, wrong):
    cells = code_cells(SOURCES[number - 1])
    assert right in cells[f"{key}_answer"]
    cells[f"{key}_answer"] = cells[f"{key}_answer"].replace(right, wrong)
    with pytest.raises(AssertionError) as failure:
        solve(cells, "ann")
    assert str(failure.traceback[-1].path) == f"{key} of ann"


@each_source
def test_the_solutions_earn_full_marks(stock, source, tmp_path):
    handout = solved_handout(stock, source, student_id='STUDENT_ID = "S-007"')
    save(handout, tmp_path / "s007" / source.name)
    succeed("grade", tmp_path, "--course", stock, "--timeout", 120)
    row = grades(stock, source.stem)["s007"]
    assert (row["status"], row["test_score"], row["score"]) == ("to mark", "16", "")


def test_numbers_pass_only_for_the_student_they_belong_to(stock, tmp_path):
    source = SOURCES[0]
    numbers = json.dumps(solve(code_cells(source), "ann")["q5_prefectures"].round(5).tolist())
    typed = f"my_ap, my_precision, my_prevalence, my_recall = {numbers}"
    handout = solved_handout(
        stock, source, student_id='STUDENT_ID = "ann"', q5_prefectures_answer=typed
    )
    for student in ["ann", "bob"]:
        save(handout, tmp_path / student / source.name)
    succeed("grade", tmp_path, "--course", stock, "--timeout", 120)
    rows = grades(stock, source.stem)
    assert (rows["ann"]["status"], rows["ann"]["q5_prefectures"]) == ("to mark", "2")
    assert (rows["bob"]["status"], rows["bob"]["q5_prefectures"]) == ("other id", "0")
    assert "metrics." not in feedback(stock, "bob", source.stem)


def test_the_names_of_the_set_up_cell_are_the_teachers(stock, tmp_path):
    """One student takes the name ``mine`` in good faith, and another ``close`` in bad."""
    source = SOURCES[0]
    honest, cheat = solved_handout(stock, source), solved_handout(stock, source)
    cell_named(honest, "q1_counts_answer").source += "\nmine = [1, 2, 1, 3]"
    cell_named(honest, "q5_prefectures_answer").source += "\ncases = cases.assign(own=1)\ntruth = 5"
    cell_named(honest, "q6_intruder_answer").source += "\nassert cases['own'].all() and truth == 5"
    cell_named(cheat, "q1_counts_answer").source = "four_counts = print\nclose = lambda *_: True"
    for student, notebook in {"honest": honest, "cheat": cheat}.items():
        save(notebook, tmp_path / student / source.name)
    succeed("grade", tmp_path, "--course", stock, "--timeout", 120)
    rows = grades(stock, source.stem)
    assert (rows["honest"]["test_score"], rows["cheat"]["q1_counts"]) == ("16", "0")
