"""Copied code is pointed out to the teacher, and to nobody else."""

import re
import shutil

from prlab_teach import batch
from prlab_teach.folder import opened
from prlab_teach.likeness import same_as
from prlab_teach.records import Records
from prlab_teach.stock import STOCK_SOURCES
from tests.teach.support import answer, cell_named, export_zip, solved_handout

SOURCE = STOCK_SOURCES[0]


def rewritten(stock, change):
    notebook = solved_handout(stock, SOURCE)
    for cell in notebook.cells:
        if cell.cell_type == "code" and cell.metadata.nbgrader.solution:
            cell.source = change(cell.source)
    return notebook


def alike(root, files):
    with opened(root) as course:
        export = export_zip(root.parent / "in.zip", {f"{k}/a.ipynb": v for k, v in files.items()})
        assignment, _ = batch.take_in(course, export, None, {}, False)
    return same_as(assignment, Records(assignment.results))


def test_whole_notebooks_are_flagged_and_single_answers_are_not(stock, tmp_path):
    course = shutil.copytree(stock, tmp_path / "course", ignore=shutil.ignore_patterns("results"))
    own = rewritten(stock, lambda code: f"{code}\nprint(1)")
    cell_named(own, "q4_ap_answer").source = cell_named(
        rewritten(stock, str), "q4_ap_answer"
    ).source
    files = {
        "public": rewritten(stock, str),
        "disguised": rewritten(
            stock,
            lambda code: (
                re.sub(r"\btp\b", "hits_", code).replace("###", "# mine").replace('"', "'")
            ),
        ),
        "own": own,
        "pair1": rewritten(stock, lambda code: f"{code}\nprint(2)"),
        "pair2": rewritten(stock, lambda code: f"{code}\n\nprint( 2 )  # checked"),
        "blank1": (stock / "release" / SOURCE.stem / SOURCE.name).read_bytes(),
        "blank2": (stock / "release" / SOURCE.stem / SOURCE.name).read_bytes(),
    }
    public = dict.fromkeys(["public", "disguised"], "the public solutions")
    assert alike(course, files) == public | {"pair1": "pair2", "pair2": "pair1"}


def test_a_few_lines_in_common_are_no_sign(course):
    assert alike(course, {"ann": answer(course), "bob": answer(course)}) == {}
