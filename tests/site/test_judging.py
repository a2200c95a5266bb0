"""Every exercise, judged by Python in the browser, against the verdicts that a notebook gives."""

import inspect
import json
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from bs4 import BeautifulSoup

import prlab
from prlab.practice.answers import plain
from prlab.practice.catalogue import practice_items
from prlab.practice.drawings import drawn_series
from prlab.practice.exercise import Exercise
from tools.site.browser.markdown import as_html

EXERCISES = [exercise for exercise in practice_items(Exercise) if not exercise.retired]
every_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda each: each.slug)
# The few functions that call a library which the page lacks, as they would be written there.
WITH_NUMPY = """
def recall_within(is_positive, scores, limit):
    within = [scores >= cut for cut in scores if (scores >= cut)[~is_positive].mean() <= limit]
    return max((flagged[is_positive].mean() for flagged in within), default=0)

def _limit_on_alarms(is_positive, scores, limit):
    within = [scores >= cut for cut in scores if (~is_positive)[scores >= cut].mean() <= limit]
    return max((flagged[is_positive].mean() for flagged in within), default=0)

def with_temperature(probabilities, temperature):
    return 1 / (1 + ((1 - probabilities) / probabilities) ** (1 / temperature))

def _weighted_by_class_size(labels, scores, classes):
    columns = zip((labels == name for name in classes), scores.T)
    return sum(truth.mean() * prlab.average_precision(truth, column) for truth, column in columns)
"""
ONLY_WITH_SCIKIT_LEARN = "_points_dropped"  # a misuse of its roc_curve, which the page cannot make


@pytest.fixture(scope="module")
def boxes(site):
    pages = (BeautifulSoup(path.read_bytes(), "html.parser") for path in site.glob("notebooks/*"))
    return {box["data-slug"]: box for page in pages for box in page.select(".live-exercise")}


@pytest.fixture(scope="module")
def attempt(browser, address):
    """Runs code as the Check button does. One page serves for all, so Python starts only once."""
    page = browser.new_page()
    page.goto(f"{address}docs/index.html")
    script = "([slug, code]) => live.judge.call(slug, 'attempt', code)"
    yield lambda exercise, code: page.evaluate(script, [exercise.slug, code])
    page.close()
    plt.close("all")


def in_the_notebook(exercise, version):
    """The state and the words of CPython's verdict, but for the way to ask for a hint."""
    verdict = exercise.judge(exercise.answer_of(version))
    words = re.sub("For a hint, run .*", "For a hint, press Hint.", verdict._repr_markdown_())
    return verdict.state, as_html(words)


def in_the_page(reply):
    return reply["state"], reply.get("verdict") or reply["error"]


def typed(exercise, version):
    """What a learner would put in the box, who worked as this solution or mistake does."""
    answer = exercise.answer_of(version)
    if exercise.kind == "plot":
        lines = [f"answer.plot(*{points.T.tolist()})" for points in drawn_series(answer)]
        plt.close(answer.figure)
        return "\n".join(["answer = prlab.panels()", *lines, "answer.set(xlabel='x', ylabel='y')"])
    if exercise.kind != "function":
        return f"from math import inf, nan\nanswer = {plain(answer)!r}"
    # A mistake leans on the rest of its file, so that is typed too, less the imports that fail.
    source = Path(inspect.getfile(exercise.solve)).read_text(encoding="utf-8")
    source = re.sub(r"^(import|from) (pandas|matplotlib|sklearn|scipy).*", "", source, flags=re.M)
    source = source.replace("\nPRACTICE = [", f"{WITH_NUMPY}\nPRACTICE = [")
    versions = [exercise.solve, *exercise.also_right, *exercise.mistakes]
    return f"""
practice = {{}}
exec({source!r}, practice)
this = next(each for each in practice["PRACTICE"] if each.slug == {exercise.slug!r})
versions = [this.solve, *this.also_right, *this.mistakes]
{exercise.solve.__name__} = versions[{versions.index(version)}]
"""


def test_every_exercise_has_a_box_and_two_thirds_can_be_coded_in_it(boxes):
    assert set(boxes) == {exercise.slug for exercise in EXERCISES}
    for box in boxes.values():
        assert box.textarea and bool(box["data-needs"]) == ("needs the notebook" in box.text)
    assert sum(not box["data-needs"] for box in boxes.values()) >= 2 / 3 * len(boxes)


@every_exercise
def test_the_solution_is_right_in_the_page_unless_it_says_it_needs_the_notebook(
    exercise, boxes, attempt
):
    box = boxes[exercise.slug]
    shown = BeautifulSoup(box.select_one("[data-solution]")["data-solution"], "html.parser")
    assert shown.pre.text.strip() == exercise.solution_code()
    reply = attempt(exercise, shown.pre.text)
    if box["data-needs"]:
        assert reply["state"] != "right"
    else:
        assert in_the_page(reply) == in_the_notebook(exercise, exercise.solve)


@every_exercise
def test_each_known_answer_gets_the_notebooks_verdict(exercise, attempt):
    for version in [exercise.solve, *exercise.also_right, *exercise.mistakes]:
        reply = attempt(exercise, typed(exercise, version))
        if version.__name__ == ONLY_WITH_SCIKIT_LEARN:
            assert "scikit-learn is not in this page" in reply["verdict"]
        else:
            assert in_the_page(reply) == in_the_notebook(exercise, version)


@every_exercise
def test_an_untouched_box_is_not_tried_and_has_the_notebooks_hints(exercise, boxes, attempt):
    box = boxes[exercise.slug]
    state, words = in_the_page(attempt(exercise, box.textarea.text))
    assert (state, "press <strong>Check</strong> again" in words) == ("not tried", True)
    presses = json.loads(box.select_one("[data-hints]")["data-hints"])
    for number, (shown, hint) in enumerate(zip(presses, exercise.hints, strict=True), 1):
        assert shown.endswith(as_html(f"**Hint {number} of {len(presses)}.** {hint}"))


@pytest.mark.parametrize(
    ("slug", "code", "expected"),
    [
        ("spam-filter-precision", "152 / 160", "Right."),
        ("spam-filter-precision", "answer = '95%'", "Right."),
        ("spam-filter-precision", "answer = 1\ngiven.spam", "'printed': '200"),
        ("spam-filter-precision", "print(0.95)", "ran, but must define <code>answer"),
        (
            "draw-the-exclamation-curve",
            "prlab.pr_curve([1, 0], [2, 1])",
            "pr_curve needs a library",
        ),
        ("spam-filter-precision", "prlab.evaluate", "prlab.evaluate needs a library"),
        ("spam-filter-precision", "x = 1\nanswer = (", "Line 2. SyntaxError"),
        ("spam-filter-precision", "x = 1\nanswer = 1 / 0", "Line 2. ZeroDivisionError"),
        ("spam-filter-precision", "raise SystemExit", "Line 1. SystemExit"),
        ("spam-filter-precision", "answer = input()", "Line 1. "),
        ("spam-filter-precision", "def f(): f()\nf()", "RecursionError"),
        ("spam-filter-precision", "import pandas", "pandas is not in this page"),
        ("spam-filter-precision", "answer = emails", "emails exists only in the notebook"),
        ("spam-filter-precision", "for n in range(10**5): print(n)\n1", "… and more"),
        ("inspection-camera", "'C', measure(given.is_faulty, given.alarms['C'])['precision']", "✓"),
        ("write-f1", "def f1_of(truth, flags): return pd.Series(truth)", "pd exists only in"),
        ("write-ap-with-ties", "FUNCTION = prlab.average_precision", "hands the work to prlab"),
        ("recall-by-budget", "answer = prlab.panels()\nanswer.plot([1], [2, 3])", "1 values to"),
        ("recall-by-budget", "answer = prlab.panels()\nanswer.hist([1])", "hist needs the note"),
        ("recall-by-budget", "answer = prlab.panels()\nanswer.scatter([1], [2])", "<circle"),
    ],
)
def test_what_learners_type_gets_a_useful_reply(attempt, slug, code, expected):
    exercise = prlab.exercise(slug)
    assert expected in str(attempt(exercise, code.replace("FUNCTION", exercise.solve.__name__)))
