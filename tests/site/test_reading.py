"""Every page can be read: on a phone, in both themes, by keyboard, and from a search."""

import re
from urllib.parse import unquote, urldefrag

import pytest
from playwright.sync_api import expect

from tools.site import NODE_MODULES, ROOT

PHONE, DESKTOP = 390, 1280
SOURCES = ["docs/*.md", "notebooks/*.ipynb", "data/*.md", "CHANGELOG.md"]
PAGES = sorted(
    path.relative_to(ROOT).with_suffix(".html").as_posix()
    for pattern in SOURCES
    for path in ROOT.glob(pattern)
)
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
BASE_RATES = "notebooks/09_base_rates.html"

LAYOUT_FAULTS = """async () => {
  for (const folded of document.querySelectorAll("article details")) folded.open = true;
  for (let frame = 0; frame < 4; frame++) {
    for (const transition of document.getAnimations()) transition.finish();
    await new Promise(requestAnimationFrame);
  }
  const faults = [], note = (fault, at) => faults.push(`${fault}: ${at.outerHTML.slice(0, 150)}`);
  const shown = (selector) =>
    [...document.querySelectorAll(`article :is(${selector})`)].filter((e) => e.checkVisibility());
  const inkOf = (cell) => {
    const range = new Range();
    range.selectNodeContents(cell);
    return range.getBoundingClientRect();
  };

  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const box of shown(":not(svg, svg *, textarea, input, select, .visually-hidden)")) {
    const clips = getComputedStyle(box).overflowX !== "visible";
    const cue = box.previousElementSibling;
    const hasCue = cue?.matches(".scroll-cue") && cue.checkVisibility() && box.tabIndex === 0;
    if (clips && box.scrollWidth > box.clientWidth + 1 && !hasCue) note("cut off with no cue", box);
    const { left, right } = box.getBoundingClientRect();
    const scrolls = box.parentNode.closest(".scrolls");
    if (!scrolls && (left < -1 || right > innerWidth + 1)) note("off the screen", box);
  }
  for (const cell of shown(":is(td, th) + :is(td, th)")) {
    const [before, own] = [inkOf(cell.previousElementSibling), inkOf(cell)];
    const sideBySide = before.width && own.width && own.top < before.bottom;
    if (sideBySide && own.left - before.right < 8) note("columns run together", cell);
  }
  for (const image of shown(".cell_output img[src^='data:image/png']")) {
    const label = 10 * 135 / 72 * image.width / image.naturalWidth;  // 10 points, at 135 dpi
    if (!(label >= 8)) note(`labels of ${label} px`, image);
    if (innerWidth > 1000 && image.width > image.parentNode.clientWidth) note("too wide", image);
    if (!image.parentNode.nextElementSibling?.matches(".enlarge")) note("does not enlarge", image);
  }
  return faults;
}"""


VIOLATIONS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap((rule) => rule.nodes).map((at) => `${at.html}: ${at.failureSummary}`);
}"""

# Coloured code is most of a lesson's elements. One token of each kind tells as much, far sooner.
THIN_OUT_TOKENS = """() => {
  const seen = new Set();
  for (const token of document.querySelectorAll(".highlight pre span")) {
    const kind = `${token.className} in ${token.closest(".highlight").parentNode.className}`;
    if (seen.has(kind)) token.replaceWith(...token.childNodes);
    if (token.textContent.trim().length > 1) seen.add(kind);
  }
  document.body.normalize();
}"""


def violations(page, only=WCAG_AA):
    if not page.evaluate("'axe' in window"):
        page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    return page.evaluate(VIOLATIONS, only)


def show_as(page, width, theme):
    page.set_viewport_size({"width": width, "height": 844})
    page.emulate_media(color_scheme=theme, reduced_motion="reduce")
    expect(page.locator("html")).to_have_attribute("data-theme", theme)


def search(page, query):
    """Each hit's link and summary, once all of them have come."""
    page.goto(f"search.html?q={query}")
    expect(page.locator(".search-summary")).to_contain_text("Search finished")
    hits = page.locator("ul.search > li:not(.kind-object)")
    expect(hits.filter(has_not=page.locator(".context"))).to_have_count(0)
    return [(hit.locator("a"), hit.locator(".context").inner_text()) for hit in hits.all()]


def test_every_page_is_legible_on_a_dark_phone_and_a_light_desktop(page):
    faults = {}
    for name in PAGES:  # in one tab, which loads the theme only once
        page.goto(name)
        page.evaluate(THIN_OUT_TOKENS)
        page.locator("article details").evaluate_all("(all) => all.forEach((d) => d.open = true)")
        show_as(page, PHONE, "dark")
        found = page.evaluate(LAYOUT_FAULTS) + violations(page)
        show_as(page, DESKTOP, "light")
        found += page.evaluate(LAYOUT_FAULTS) + violations(page, COLOUR_RULES)
        faults |= {name: found} if found else {}
    assert faults == {}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_menus_of_a_desktop_meet_wcag_aa(new_page, theme):
    page = new_page(DESKTOP, color_scheme=theme)
    page.goto("docs/lectures.html")
    assert violations(page) == []


def test_the_report_takes_the_dark_themes_colours(new_page):
    page = new_page(color_scheme="dark")
    page.goto("notebooks/22_your_own_model.html")
    text = page.locator("article p").last.evaluate("(p) => getComputedStyle(p).color")
    expect(page.locator(".prlab-report td").first).to_have_css("color", text)
    sheet = page.locator(".text_html", has=page.locator(".prlab-report"))
    expect(sheet).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    for picture in sheet.locator("img").all():  # the curves, and the keys to their colours
        expect(picture).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(picture).to_have_css("padding", "0px")


def test_a_figure_enlarges_and_closes_by_keyboard(new_page):
    page = new_page(PHONE)
    page.goto(BASE_RATES)
    button = page.get_by_role("button", name="Enlarge: Precision against the base rate")
    button.press("Enter")
    enlarged = page.get_by_role("dialog").get_by_role("img")
    assert enlarged.bounding_box()["width"] >= 864  # the width in a notebook
    assert violations(page) == []
    page.keyboard.press("Escape")
    expect(enlarged).to_have_count(0)
    expect(button).to_be_focused()


def test_a_wide_table_scrolls_to_its_last_column_and_keeps_its_rows_names(new_page):
    page = new_page(320)
    page.goto("notebooks/01_ranking_walk.html")
    box = page.get_by_role("group", name="A wide table").first
    box.scroll_into_view_if_needed()
    expect(box.locator("xpath=preceding-sibling::*[1]")).to_contain_text("more of this table")
    box.evaluate("(box) => { box.scrollLeft = box.scrollWidth }")
    expect(box.locator("xpath=preceding-sibling::*[1]")).to_contain_text("Scroll back")
    expect(box.get_by_text("recall")).to_be_in_viewport(ratio=0.95)
    expect(box.locator("tbody th").first).to_be_in_viewport(ratio=0.95)


def test_the_contents_drawer_closes_and_shows_its_target(new_page):
    page = new_page(PHONE)
    page.goto(BASE_RATES)
    page.locator(".secondary-toggle").click()
    drawer = page.get_by_role("dialog")
    expect(drawer).to_be_visible()
    assert violations(page) == []
    drawer.get_by_role("link", name="Takeaways").click()
    expect(drawer).to_be_hidden()
    expect(page.locator("#takeaways h2")).to_be_in_viewport(ratio=1)
    expect(page.locator("#takeaways")).to_be_focused()


@pytest.mark.parametrize(
    ("query", "stem"),
    [("contents", "content"), ("probabilities", "probab"), ("Kyoto", "kyoto"), ("quiz", "quiz")],
)
def test_a_search_quotes_the_text_and_not_the_menus(page, query, stem):
    hits = search(page, query)
    assert hits
    for link, summary in hits:
        assert stem in f"{link.inner_text()} {summary}".lower()
        assert not re.search(
            r"\.pdf|System Settings|Light Dark|Show as slides|vertical-al", summary
        )


@pytest.mark.parametrize(
    ("query", "entry"),
    [("base rate", "base rate"), ("reciprocals", "harmonic mean"), ("11-point", "11-point ap")],
)
def test_a_glossary_hit_opens_at_its_entry(new_page, query, entry):
    page = new_page(PHONE)
    links = [link for link, _ in search(page, query) if link.inner_text().startswith("Glossary")]
    assert all("#" in link.get_attribute("href") for link in links)
    links[0].click()
    heading = page.locator("article h3").filter(has_text=re.compile(f"^{entry}#$"))
    expect(heading).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_search_results_and_the_words_that_they_mark_are_legible(new_page, theme):
    page = new_page(PHONE, color_scheme=theme, reduced_motion="reduce")
    search(page, "base rate")
    expect(page.locator(".context .highlighted").first).to_be_visible()
    assert violations(page) == []


def test_every_link_within_the_site_finds_its_place(site):
    pages = {(site / name).resolve(): (site / name).read_text(encoding="utf-8") for name in PAGES}
    places = {path: set(re.findall(r' id="([^"]+)"', text)) for path, text in pages.items()}
    lost = set()
    for path, text in pages.items():
        for link in re.findall(r'<a [^>]*href="([^":]*#[^"]+)"', text):
            file, place = urldefrag(unquote(link))
            if place not in places[(path.parent / file).resolve() if file else path]:
                lost.add(f"{path.name}: {link}")
    assert lost == set()
