"""The site as a learner uses it: sliders, quizzes, exercises and progress, at both widths."""

import json
import re
from statistics import NormalDist

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import prlab
from prlab.practice.catalogue import practice_items
from prlab.practice.lessons import notebook_paths, read_notebook
from prlab.practice.progress import progress_in
from prlab.practice.quiz import Question
from prlab.practice.records import SOLVED_FILE
from prlab.practice.routes import ROUTES
from tools.site import NODE_MODULES
from tools.site.browser.markdown import as_html
from tools.site.recording import record_explorer
from tools.site.wording import REWORDINGS

FRONT, INDEX = "docs/index.html", "notebooks/index.html"
FIRST = "notebooks/00_precision_and_recall.html"
WITH_EXPLORERS = [path for path in notebook_paths() if b"prlab.explore_" in path.read_bytes()]
both_widths = pytest.mark.parametrize("width", [390, 1280])


def control(page, slug):
    return page.locator(f"[data-slug='{slug}']")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def answer(exercise, code):
    exercise.get_by_role("textbox").fill(code)
    press(exercise, "Check")
    return exercise.get_by_role("status")


def python_requests(page):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    return lambda: [url for url in asked if "/_live/" in url or "worker.js" in url]


def pages_of(site):
    return {
        path.stem: BeautifulSoup(path.read_bytes(), "html.parser").article
        for path in site.glob("notebooks/*.html")
    }


@both_widths
def test_the_front_page_shows_a_picture_at_once_and_loads_python_for_a_move(new_page, width):
    page = new_page(width)
    asked = python_requests(page)
    page.goto(FRONT, wait_until="networkidle")
    picture = page.locator(".prlab-explorer")
    expect(picture).to_contain_text("Precision = 8/9 = 0.889. Recall = 8/13 = 0.615.")
    expect(page.get_by_role("slider")).to_be_in_viewport()
    assert asked() == []
    box = page.get_by_role("slider").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(0, box["y"], steps=20)
    expect(picture).to_contain_text("Precision = 13/30 = 0.433. Recall = 13/13 = 1.000.")
    assert asked()


@pytest.mark.parametrize("lesson", WITH_EXPLORERS, ids=lambda path: path.stem)
def test_every_slider_draws_what_it_does_in_the_notebook(new_page, lesson):
    page = new_page(390)
    page.goto(f"notebooks/{lesson.stem}.html")
    code = [cell.source for cell in read_notebook(lesson).cells if cell.cell_type == "code"]
    places = [place for place, source in enumerate(code) if "prlab.explore_" in source]
    for place, shown in zip(places, page.locator(".live-explorer").all(), strict=True):
        explorer, _ = record_explorer(code[: place + 1])
        for name, slider in explorer.sliders.items():
            handle = shown.get_by_role("slider", name=slider.label, exact=True)
            for key, stop in (("End", -1), ("Home", 0), ("ArrowRight", 1)):
                handle.press(key)
                wanted = BeautifulSoup(explorer.move(**{name: slider.values[stop]}), "html.parser")
                expect(shown.locator(".prlab-explorer")).to_have_text(wanted.text)
                expect(handle).to_have_attribute(
                    "aria-valuetext", slider.as_text(slider.values[stop])
                )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_an_explorer_agrees_with_the_normal_distribution(page):
    page.goto("notebooks/08_threshold_explorer.html")
    for _ in range(5):
        page.get_by_role("slider", name="Threshold").press("ArrowRight")
    recall, false_rate = (1 - NormalDist(mean).cdf(1.5) for mean in (2, 0))
    precision = 0.2 * recall / (0.2 * recall + 0.8 * false_rate)
    expected = f"Precision = {precision:.3f}. Recall = {recall:.3f}."
    expect(page.locator(".prlab-explorer")).to_contain_text(expected)


def test_every_question_carries_the_notebooks_reply_to_each_option(site):
    quizzes = {
        q["data-slug"]: q for page in pages_of(site).values() for q in page.select(".live-quiz")
    }
    questions = [question for question in practice_items(Question) if not question.retired]
    assert set(quizzes) == {question.slug for question in questions}
    for question in questions:
        buttons = quizzes[question.slug].select(".live-option")
        assert len(buttons) == len(question.options)
        for letter, button in zip("abcde", buttons, strict=False):
            assert button["data-reply"] == as_html(question.judge(letter)._repr_markdown_())
            assert (button["data-state"] == "right") == (letter == question.right)


@both_widths
def test_a_quiz_a_hint_and_a_solution_need_no_python(new_page, width):
    page = new_page(width)
    asked = python_requests(page)
    page.goto(FIRST)
    quiz = control(page, "perfect-recall")
    quiz.get_by_role("button", name="a. Every").click()
    expect(quiz.get_by_role("status")).to_have_text(
        "✗ Not yet right. That would be a precision of 1."
    )
    press(quiz, "Hint")
    expect(quiz.get_by_role("status")).to_contain_text("Hint 1 of 1.")
    expect(quiz).not_to_contain_text("Solved")
    quiz.get_by_role("button", name="b. It").press("Enter")
    expect(quiz.get_by_role("status")).to_contain_text(re.compile("Right.*a is wrong.*c is", re.S))
    exercise = control(page, "spam-filter-precision")
    for shown in ("Hint 1 of 2", "Hint 2 of 2"):
        expect(exercise).not_to_contain_text(shown)
        press(exercise, "Hint")
        expect(exercise).to_contain_text(shown)
    press(exercise, "Solution")
    expect(exercise).to_contain_text("answer = given.spam_in_junk / given.messages_in_junk")
    page.reload()
    expect(quiz).to_contain_text("✓ Solved")
    assert asked() == []


@both_widths
def test_an_exercise_is_diagnosed_solved_by_keyboard_and_kept(new_page, width):
    page = new_page(width)
    page.goto(FIRST)
    exercise, function = control(page, "spam-filter-precision"), control(page, "write-f1")
    expect(answer(exercise, "answer = given.spam_in_junk / 200")).to_contain_text("That is recall")
    markup = "<img src=x>"
    reply = answer(exercise, f"print({markup!r})\nanswer = {markup!r}")
    expect(reply).to_contain_text(re.compile(f"{markup}.*you gave '{markup}'", re.S))
    function.get_by_role("textbox").fill("")
    # Enter indents.
    page.keyboard.type("def f1_of(y, flags):\ntp, fp, fn, _ = count_outcomes(y, flags)\n")
    page.keyboard.type("return 2 * tp / (2 * tp + fp + fn)")
    page.keyboard.press("Shift+Enter")
    expect(function.get_by_role("status")).to_contain_text("Right. It passes all 5 cases.")
    page.keyboard.press("Tab")
    expect(function.get_by_role("button", name="Check")).to_be_focused()
    page.reload()
    expect(function.get_by_role("textbox")).to_have_value(re.compile(r"\n    return 2 \* tp"))
    expect(function).to_contain_text("✓ Solved")
    expect(exercise).not_to_contain_text("✓ Solved")
    page.on("dialog", lambda dialog: dialog.accept())
    press(exercise, "Reset")
    page.reload()
    expect(exercise.get_by_role("textbox")).to_have_value("answer = ...")


def test_an_endless_loop_leaves_the_page_alive_and_is_stopped(page):
    page.clock.install()
    page.goto(FIRST)
    exercise = control(page, "spam-filter-precision")
    reply = answer(exercise, "while True: print('more')")
    expect(reply).to_have_text("Running…")
    page.get_by_role("slider").first.press("Home")
    expect(page.locator(".prlab-explorer").first).to_contain_text("flags 30 of the 30")
    press(exercise, "Stop")
    expect(reply).to_have_text("Stopped.")
    expect(answer(exercise, "while True: pass")).to_have_text("Running…")
    page.clock.fast_forward(30_000)
    expect(reply).to_contain_text("Is there a loop that never ends?")
    expect(answer(exercise, "answer = 0.95")).to_contain_text("✓ Right.")


def test_a_failed_download_is_reported_and_tried_again(page):
    page.goto(FRONT)
    page.context.route("**/packages.zip", lambda route: route.abort())
    page.get_by_role("slider").press("Home")
    expect(page.locator(".live-explorer")).to_contain_text("Check your connection")
    page.context.unroute("**/packages.zip")
    page.get_by_role("slider").press("End")
    expect(page.locator(".prlab-explorer")).to_contain_text("flags 0 of the 30")
    expect(page.locator(".prlab-explorer > p")).to_be_visible()


def test_a_quiz_works_from_a_file_and_with_storage_full(page, site):
    page.goto((site / FIRST).as_uri())
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    quiz = control(page, "perfect-recall")
    quiz.get_by_role("button", name="b. It").click()
    expect(quiz).to_contain_text("✓ Solved")
    expect(page.locator(".live-explorer").first).to_contain_text("cannot run Python")


def test_next_follows_the_route_that_was_chosen(page):
    page.goto(FRONT)
    page.get_by_role("link", name="90 minutes").click()
    for number in ROUTES["90-minutes"][1:]:
        page.locator(".live-next").get_by_role("link", name=f"{number}. ").click()
    expect(page.locator(".live-next")).to_contain_text("the end of the 90-minutes route")
    page.goto(INDEX)
    page.get_by_label("Your route").select_option("one-day")
    page.goto("notebooks/11_choosing_a_threshold.html")
    expect(page.locator(".live-next")).to_contain_text("one-day route: 05.")


def test_progress_is_counted_as_in_a_working_folder_and_can_be_forgotten(page, tmp_path):
    lessons = progress_in(None).lessons
    solved = [*lessons[0].unsolved, lessons[1].unsolved[0], *lessons[3].unsolved]
    (tmp_path / SOLVED_FILE).write_text("\n".join(json.dumps({"solved": s}) for s in solved))
    wanted = progress_in(tmp_path)
    page.goto(INDEX)
    other_tab = page.context.new_page()
    other_tab.goto(FRONT)
    other_tab.evaluate("slugs => slugs.forEach(live.noteSolved)", solved)
    expect(other_tab.locator("[data-route='90-minutes']")).to_contain_text("Go on with 01.")
    summary = page.locator(".live-summary")
    expect(summary).to_contain_text(repr(wanted).partition(" Unfinished")[0])
    expect(summary.locator("li")).to_contain_text([each.tally for each in wanted.started])
    expect(page.locator(".live-finished")).to_contain_text(["00.", "03."])
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Forget my answers")
    page.reload()
    expect(summary).to_contain_text("You have not solved anything yet.")


def test_no_page_gives_an_instruction_for_jupyter(site):
    jupyter = r"\bcell\b|[Cc]ode cells|Shift\+Enter|Run All|Jupyter|toolbar|\.hint\(|progress\(\)"
    for name, page in pages_of(site).items():
        page.select_one(".live-run").decompose()
        assert re.findall(f".{{0,30}}(?:{jupyter}|Not tried yet)", page.text) == [], name


def test_every_rewording_still_finds_its_sentence():
    cells = [cell.source for path in notebook_paths() for cell in read_notebook(path).cells]
    assert [old for old in REWORDINGS if not any(re.search(old, cell) for cell in cells)] == []


@pytest.mark.parametrize(("width", "theme"), [(390, "dark"), (1280, "light")])
def test_the_controls_in_use_meet_wcag_aa_and_fit(new_page, width, theme):
    page = new_page(width, color_scheme=theme)

    def check():
        page.locator("#run-it summary").click()
        page.add_script_tag(path=NODE_MODULES / "axe-core/axe.min.js")
        rules = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
        faults = page.evaluate("tags => axe.run('.live, .live-next', {runOnly: tags})", rules)
        assert [(v["id"], v["nodes"][0]["html"]) for v in faults["violations"]] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.goto("notebooks/14_precision_at_k.html")
    value, plot, function = page.locator(".live-exercise").all()
    expect(answer(value, "print('x' * 200)\n1 / 0")).to_contain_text("ZeroDivisionError")
    solution = prlab.exercise("recall-by-budget").solution_code()
    expect(answer(plot, solution).get_by_role("group")).to_contain_text("Recall@k")
    press(function, "Hint")
    press(function, "Solution")
    page.locator(".live-quiz").first.locator("[data-state=right]").click()
    page.locator(".live-quiz").last.locator("[data-state=wrong]").first.click()
    check()
    for other in (FRONT, INDEX):
        page.goto(other)
        check()


def test_a_result_is_held_back_until_the_reader_has_predicted_it(page):
    page.goto(FIRST)
    accuracy = page.locator(".cell_output td", has_text="0.932").first
    expect(accuracy).to_be_hidden()
    page.get_by_text("Predict first, then show the result").click()
    expect(accuracy).to_be_visible()
