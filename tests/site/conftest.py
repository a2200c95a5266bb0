"""The built site, served under a sub-path, in a real browser. PRLAB_SITE names another build."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.lab import CHROMIUM
from tools.site.serving import SITE, served

pytest.importorskip("sphinx", reason="The site's tests run with: python run.py test-site")

PATIENCE = 60_000  # milliseconds; only a broken run waits this long


@pytest.fixture(scope="package")
def site():
    """The folder of the built site."""
    if not (SITE / "docs" / "index.html").exists():
        pytest.skip("The site is not built; python run.py test-site builds and tests it")
    return SITE


@pytest.fixture(scope="package")
def address(site):
    with served(site) as address:
        yield address


@pytest.fixture(scope="package")
def browser(site):
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE / 2)
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def new_page(browser, address):
    """Makes a page with nothing stored: new_page(390, color_scheme="dark").goto("docs/index.html").

    The test fails if a page throws, asks for a missing file, or asks anything of another host.
    """
    contexts, faults = [], []

    def note_request(request):
        if request.url.startswith("http") and not request.url.startswith(address):
            faults.append(f"asked for {request.url}")

    def note_response(response):
        if response.status == 404:
            faults.append(f"missing {response.url}")

    def make(width=1280, **options):
        viewport = {"width": width, "height": 844}
        context = browser.new_context(base_url=address, viewport=viewport, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("request", note_request)
        context.on("response", note_response)
        context.on("weberror", lambda thrown: faults.append(str(thrown.error)))
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
