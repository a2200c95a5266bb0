"""Formgrader and the feedback page, in a real browser, on a submission full of active HTML."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from types import SimpleNamespace

import pytest
from nbformat import v4
from playwright.sync_api import sync_playwright

from prlab_teach.folder import Course
from tests.teach.support import answer, cell_named, export_zip, feedback, succeed

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")

RUN = "window.hacked=1"
ACTIVE = f"""<script>{RUN}</script> <img src=x onerror="{RUN}"> <svg onload="{RUN}"></svg>
<iframe srcdoc="<script>top.hacked=1</script>"></iframe> <style>body {{display: none}}</style>
[link](javascript:{RUN}) <a href="javascript:{RUN}">link</a> <form action="/spy"></form>
![](/spy.png) $\\href{{javascript:{RUN}}}{{x}}$ $\\text{{</math><img src=x onerror={RUN}>}}$
<a title="`"></a>`<img src=x onerror={RUN}>`"""
DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4"
DOT += "2mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
CODE = f"""from IPython import display as d
active = {ACTIVE!r}
for kind in (d.HTML, d.Markdown, d.Latex, d.Pretty):
    display(kind(active))
display(d.Javascript({RUN!r}), d.SVG('<svg onload="{RUN}"/>'))
display({{"image/png": '"><script>{RUN}</script>'}}, raw=True)
display(d.HTML("<table><tr><td>a harmless table</td></tr></table>"))
print(active)
seven = 7
raise ValueError(active)"""
DANGERS = """root => [...root.querySelectorAll('*')].filter(each =>
    ['SCRIPT', 'IFRAME', 'STYLE', 'FORM', 'svg'].includes(each.tagName) ||
    [...each.attributes].some(({name, value}) => name.startsWith('on') ||
        ['href', 'src'].includes(name) && !/^(#|data:image\\/png)/.test(value))
).map(each => each.outerHTML)"""


@pytest.fixture(scope="module")
def graded(small_course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("formgrader")
    course = shutil.copytree(small_course, folder / "course")
    (course / "roster.csv").write_text("id,name\nann,Zoë <i>Ng\n", encoding="utf-8")
    essay = f"**Signs** cancel: $(-x)^2 = x^2$. ![dot](attachment:dot.png)\n\n{ACTIVE}"
    notebook = answer(course, seven_answer=f'STUDENT_ID = "classmate"\n{CODE}', essay=essay)
    cell_named(notebook, "essay").attachments = {"dot.png": {"image/png": DOT}}
    notebook.cells += [v4.new_raw_cell(ACTIVE), v4.new_markdown_cell(ACTIVE)]
    succeed("grade", export_zip(folder / "in.zip", {"ann/own.ipynb": notebook}), "--course", course)
    return course


@pytest.fixture(scope="module")
def formgrader(graded):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = [f"--port={port}", "--ip=127.0.0.1", "--allow-root", "--IdentityProvider.token=t"]
    settings = {f"JUPYTER_{kind}_DIR": str(graded.parent / kind) for kind in ("CONFIG", "RUNTIME")}
    command = [sys.executable, "-m", "jupyter_server", *options]
    server = subprocess.Popen(command, cwd=graded, env=os.environ | settings)
    address = f"http://127.0.0.1:{port}"
    try:
        for _ in range(240):
            try:
                urllib.request.urlopen(f"{address}/api").close()
                break
            except OSError:
                time.sleep(0.25)
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
            # Formgrader asks other hosts for MathJax.
            page.route(
                lambda url: url.startswith("http") and address not in url, lambda r: r.abort()
            )
            page.goto(f"{address}/formgrader/manage_students?token=t")
            yield SimpleNamespace(page=page, address=f"{address}/formgrader")
    finally:
        server.terminate()
        server.wait()


def test_formgrader_shows_the_work_and_the_name_but_runs_nothing(graded, formgrader):
    with Course(graded).gradebook() as gradebook:
        submission = gradebook.find_submission_notebook("small", "small", "ann").id
    page = formgrader.page
    page.goto(f"{formgrader.address}/submissions/{submission}/")
    notebook = page.locator("#notebook-container").last
    assert notebook.evaluate(DANGERS) == [] and page.evaluate("window.hacked") is None
    assert notebook.locator("td", has_text="a harmless table").is_visible()
    assert notebook.locator("math msup").first.is_visible()
    assert notebook.get_by_alt_text("dot").evaluate("picture => picture.naturalWidth") == 1
    assert "iNg, Zoë" in page.content()


def test_the_autograde_button_runs_nothing_and_loses_nothing(graded, formgrader):
    path, page = graded / "autograded/ann/small/small.ipynb", formgrader.page
    before = path.read_bytes()
    token = next(each["value"] for each in page.context.cookies() if each["name"] == "_xsrf")
    button = f"{formgrader.address}/api/submission/small/ann/autograde"
    reply = page.request.post(button, headers={"X-CSRFToken": token}).json()
    assert not reply["success"] and "prlab grade" in reply["log"]
    assert path.read_bytes() == before


def test_the_feedback_page_is_safe_and_for_the_student_alone(graded, formgrader):
    page = formgrader.page
    page.goto((graded / "results/small/feedback/ann.html").as_uri())
    assert page.locator("body").evaluate(DANGERS) == []
    assert page.locator("h2", has_text="never negative").locator("math msup").is_visible()
    assert page.locator(".answer strong", has_text="Signs").is_visible()
    assert page.get_by_alt_text("dot").evaluate("picture => picture.naturalWidth") == 1
    text = feedback(graded, "ann")
    assert "graded on the data" not in text and "recognised by its cells" not in text
    assert "A model answer" not in text
