"""The site's explorers and exercises in Chromium: ``python -m benchmarks.speed_site``.

A move is timed from the arrow key going down until the frame with the new picture has been drawn.
The first has an empty cache, and no head start: it includes fetching and starting Python.
The targets are 3 s for the first move and 33 ms for the others.
"""

import time

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.speed_explorers import MOVES, STOPWATCH, summarise
from benchmarks.timing import duration, print_table
from tools.lab import CHROMIUM
from tools.site.serving import SITE, served

VISITS = 3


def move(box, key):
    box.evaluate(STOPWATCH)
    box.get_by_role("slider").first.press(key)
    return box.page.evaluate("window.lap")


def explorers(browser, address):
    for path in [SITE / "docs/index.html", *sorted(SITE.glob("notebooks/*.html"))]:
        if b"live-explorer" not in path.read_bytes():
            continue
        name, firsts, moves = path.relative_to(SITE).as_posix(), [], []
        for _ in range(VISITS):
            with browser.new_page() as page:
                page.goto(address + name, wait_until="networkidle")
                box = page.locator(".live-explorer").last
                box.scroll_into_view_if_needed()
                firsts.append(move(box, "ArrowRight"))
                for key in ["ArrowLeft", "ArrowRight"] * (MOVES // 2):
                    page.wait_for_timeout(30)
                    moves.append(move(box, key))
        first = {"First move": duration(np.median(firsts)), "Slowest first": duration(max(firsts))}
        yield {"Page": name, **first, **summarise(moves)}


def exercise(browser, address):
    with browser.new_page() as page:
        page.goto(f"{address}notebooks/00_precision_and_recall.html", wait_until="networkidle")
        box, seconds = page.locator(".live-exercise").first, {}
        for name, code, state in (("First", "0.5", "wrong"), ("Second", "0.95", "right")):
            start = time.perf_counter()
            box.get_by_role("textbox").fill(code)
            box.get_by_role("textbox").press("Shift+Enter")
            box.locator(f"[data-state={state}]").wait_for()
            seconds[f"{name} check"] = duration(time.perf_counter() - start)
    yield seconds


if __name__ == "__main__":
    if CHROMIUM and (SITE / "docs/index.html").exists():
        with served() as address, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM)
            print_table("The site's explorers", explorers(browser, address))
            print_table("An exercise, from typing to verdict", exercise(browser, address))
    else:
        print("\nThe site was not timed: that needs Chromium, and python run.py book.")
