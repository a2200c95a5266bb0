"""What makes the pages legible: on a phone, in the dark, by keyboard, and from a search."""

from sphinx.application import Sphinx


def add_search_script(app: Sphinx, page: str, *_: object) -> None:
    if page == "search":
        app.add_js_file("reading_search.js", loading_method="defer")


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_js_file("reading.js", type="module")
    app.connect("html-page-context", add_search_script)
    return {"parallel_read_safe": True}
