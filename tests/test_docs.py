"""The README and the API reference keep up with the course and the package."""

import re

import prlab
from prlab.files.resources import NOTEBOOKS
from prlab.practice.lessons import notebook_paths

ROOT = NOTEBOOKS.parent


def test_every_public_name_is_in_the_reference_with_an_example():
    reference = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r":: prlab\.(\w+)", reference)) == sorted(prlab.__all__)
    functions = set(prlab.__all__) - {"PrlabWarning"}
    assert {name for name in functions if ">>>" not in getattr(prlab, name).__doc__} == set()


def test_the_readme_lists_every_lesson_and_its_links_resolve():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    targets = {ROOT / target for target in re.findall(r"\]\((?!https://)([^)#]+)", readme)}
    assert targets >= set(notebook_paths())
    assert {target for target in targets if not target.exists()} == set()


def test_each_figure_in_the_readme_is_on_the_page_that_it_links_to():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    section = readme.partition("## Figures and limits")[2].partition("\n## ")[0]
    claims = [each for each in section.split("\n- ") if re.search(r"\d[%×]", each)]
    assert len(claims) >= 3
    for claim in claims:
        page = (ROOT / re.search(r"\]\(([^)#]+)", claim)[1]).read_text(encoding="utf-8")
        figures = set(re.findall(r"[\d.]+[%×]", claim)) - {"95%"}
        assert figures <= set(re.findall(r"[\d.]+[%×]", page)), claim
