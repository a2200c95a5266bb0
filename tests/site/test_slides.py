"""Every lesson's deck, opened as a lone file with no network; and the plan for the lectures."""

import base64
import io
import re
import shutil
import zipfile

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

import prlab
from prlab.practice.lessons import lesson_paths, practice_call, read_notebook
from prlab.practice.routes import ROUTES
from tests.notebooks.reading import cells, every_lesson, is_figure, outputs, text_of
from tests.site.test_reading import violations
from tools.site import ROOT
from tools.site.slides.figures import PNG, rows_of

# Text that is under 18 points or leaves its slide, and pictures that are drawn too small.
FAULTS = """() => Reveal.getSlides().flatMap((slide, index) => {
  Reveal.slide(index);
  const sheet = slide.querySelector(".sheet"), body = slide.querySelector(".body"), faults = [];
  for (const box of [sheet, body]) {
    if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) {
      faults.push("overflows");
    }
  }
  for (const text of body.querySelectorAll("p, li, td, th, pre, math")) {
    if (parseFloat(getComputedStyle(text).fontSize) < 24) faults.push(`small: ${text.textContent}`);
  }
  for (const image of body.querySelectorAll(".figure img[src^='data:image/png']")) {
    const scale = Math.min(image.width / image.naturalWidth, image.height / image.naturalHeight);
    const label = scale * 10 * 135 / 72;  // 10 points, drawn at 135 dots an inch
    if (!(label >= 13)) faults.push(`labels of ${label} px`);
  }
  return faults.map((fault) => `slide ${index + 1}: ${fault}`);
})"""


def letters(text):
    """What is left of a text in Markdown or on a slide, without its links, formulas and marks."""
    return re.sub(r"\]\(.*?\)|\$.*?\$|[\W_]", "", text)


def words_of(element):
    return letters("".join(s for s in element.strings if not s.find_parent("math")))


def slides_in(site, path):
    deck = (site / "slides" / f"{path.stem}.html").read_text(encoding="utf-8")
    return BeautifulSoup(deck, "html.parser").select("section")


def prose_of(path):
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


@pytest.fixture
def open_deck(new_page, site, tmp_path):
    page = new_page(offline=True)

    def open_alone(number):
        copy = shutil.copy(site / "slides" / f"{lesson_paths()[number].stem}.html", tmp_path)
        page.goto((tmp_path / copy).as_uri())
        page.wait_for_selector(".reveal.ready")
        return page

    return open_alone


@every_lesson
def test_a_deck_has_its_lessons_question_figures_and_takeaways(site, path):
    slides, prose = slides_in(site, path), prose_of(path)
    assert words_of(slides[0].select_one(".body")) == letters(prose.split("\n\n")[1])

    drawn = [text_of(output).splitlines()[0] for output in outputs(path) if is_figure(output)]
    shown = {f"Figure: {image['alt']}" for slide in slides for image in slide.select(".figure img")}
    assert set(drawn) <= shown
    explorers = [output for output in outputs(path) if text_of(output).startswith("Explorer: ")]
    assert len(explorers) == sum(bool(slide.select(".stage svg")) for slide in slides)

    points = re.findall(r"^\d\. (.*)", prose.split("## Takeaways")[1].split("\n## ")[0], re.M)
    (takeaways,) = [slide for slide in slides if slide["data-kind"] == "takeaways"]
    assert [words_of(point) for point in takeaways.select(".body li")] == list(map(letters, points))


@every_lesson
def test_the_prose_is_in_the_deck_in_its_order(site, path):
    teaching = re.split(r"^## (?:Try it|Exercises)", prose_of(path), flags=re.M)[0]
    paragraphs = [
        each
        for each in teaching.split("\n## ", 1)[1].split("\n\n")[1:]
        if each[:1].isalpha() and not re.search(r"\bcells?\b|notebook", each)  # those are reworded
    ]
    texts = [words_of(slide) for slide in slides_in(site, path)]
    assert len(paragraphs) > 5
    for paragraph in paragraphs:
        while texts and letters(paragraph) not in texts[0]:
            texts.pop(0)
        assert texts, paragraph


@every_lesson
def test_an_answer_comes_only_after_its_question(site, path):
    slides, prose = slides_in(site, path), prose_of(path)
    shown = [words_of(slide.select_one(".sheet")) for slide in slides]

    def first_with(text):
        return next(index for index, words in enumerate(shown) if letters(text) in words)

    questions = re.findall(r"\*\*Predict\.\*\* (.*?\?)", prose)
    answers = re.findall(r"</summary>\n\n(.*)", prose)
    assert questions
    for question, answer in zip(questions, answers, strict=True):
        assert first_with(question) < first_with(answer)
        assert not slides[first_with(question)].select(".body :is(pre, table, img, svg)")

    calls = filter(None, map(practice_call, read_notebook(path).cells))
    quiz = [prlab.quiz(call["slug"]) for call in calls if call["kind"] == "quiz"]
    assert quiz
    for question in quiz:
        asked = first_with(question.text)
        options = slides[asked].select(".options li")
        assert list(map(words_of, options)) == list(map(letters, question.options))
        assert not any(option.attrs for option in options)
        option, why = list(question.options.items())["abcde".index(question.right)]
        (right,) = slides[asked + 1].select(".right")
        assert words_of(right) == letters(f"Right {option} {why}")


def test_every_slide_fits_is_legible_and_prints_on_one_page(open_deck):
    for number in lesson_paths():
        page = open_deck(number)
        page.emulate_media(media="screen")
        assert page.evaluate(FAULTS) == [], number
        page.emulate_media(media="print")  # which lays out every slide at once
        assert violations(page) == [], number
        pages = pages_in(page.pdf(prefer_css_page_size=True))
        assert pages == page.locator("section").count(), number


def test_the_notes_print_only_when_asked_for(open_deck):
    page = open_deck("09")
    note = page.locator("aside.notes", has_text="A blood test looks for a disease")
    page.evaluate("window.print = () => { window.printed = true }; null")
    page.get_by_role("button", name="Print with notes").click()
    assert page.evaluate("printed")
    page.emulate_media(media="print")
    expect(note).to_be_visible()
    assert pages_in(page.pdf(prefer_css_page_size=True)) == page.locator("section").count()
    expect(note).to_be_hidden()


def test_the_speaker_sees_the_notes_of_the_slide_on_show(open_deck):
    page = open_deck("09")
    for key in ("g", "3", "Enter"):
        page.keyboard.press(key, delay=100)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes")
    mirrored = opened.value.frame_locator("#current-slide iframe").locator(".present .number")
    expect(mirrored).to_have_text("3")
    expect(notes).to_contain_text("A blood test looks for a disease")
    page.keyboard.press("ArrowRight")
    expect(mirrored).to_have_text("4")
    expect(notes).to_contain_text("The second waiting room")


def test_a_slider_moves_its_picture_and_sends_the_others_back(open_deck):
    page = open_deck("09")
    page.evaluate("Reveal.slide(Reveal.getSlides().findIndex((s) => s.querySelector('.stage')))")
    slide = page.locator("section.present")
    prevalence, recall = slide.get_by_role("slider").all()[:2]
    prevalence.press("Home")
    expect(slide).not_to_contain_text("Prevalence π: 10%")
    recall.press("End")
    expect(slide).to_contain_text("Prevalence π: 10%")
    # All 10,000 who are ill, and 1% of the other 90,000.
    expect(slide.locator(".stage")).to_contain_text("Precision = 10,000/10,900")


def test_a_tall_figure_is_cut_only_where_it_is_blank():
    def heights(*bars):
        image, file = Image.new("L", (100, 1000), "white"), io.BytesIO()
        for top, low in bars:
            image.paste("black", (40, top, 60, low))
        image.save(file, "png")
        rows = rows_of(PNG + base64.b64encode(file.getvalue()).decode())
        return [Image.open(io.BytesIO(base64.b64decode(row[len(PNG) :]))).height for row in rows]

    assert heights((10, 440), (450, 500), (540, 990)) == [520, 480]
    assert heights((10, 990)) == [1000]


@every_lesson
def test_a_lesson_links_to_its_deck(site, path):
    lesson = (site / "notebooks" / f"{path.stem}.html").read_text(encoding="utf-8")
    assert f'<a href="../slides/{path.stem}.html">Show as slides' in lesson
    assert f'<a href="../slides/{path.stem}.html" download>' in lesson


def test_a_lecturer_downloads_all_the_decks(page, site):
    page.goto("docs/lectures.html")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        for path in lesson_paths().values():
            deck = (site / "slides" / f"{path.stem}.html").read_bytes()
            assert archive.read(f"prlab-slides/{path.stem}.html") == deck


def test_the_plan_follows_the_route_and_adds_up_the_assignments_points():
    plan = (ROOT / "docs" / "lectures.md").read_text(encoding="utf-8")
    assert tuple(re.findall(r"\[(\d\d)\]\(\.\./notebooks/\1_", plan)) == ROUTES["three-weeks"]
    rows = re.findall(r"^\| `(\d_\w+)` \| (.*), after week \d \| (\d+) \|", plan, re.M)
    assert len(rows) == 6
    for name, questions, points in rows:
        spans = re.findall(r"(\d)(?: to (\d))?", questions.replace("All", "1 to 7"))
        numbers = {n for low, high in spans for n in range(int(low), int(high or low) + 1)}
        source = prose_of(ROOT / "teach/prlab_teach/assignments" / name / f"{name}.ipynb")
        worth = re.findall(r"## Question (\d)\. .*\((\d) points\)", source)
        assert sum(int(each) for number, each in worth if int(number) in numbers) == int(points)
