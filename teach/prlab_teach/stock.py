"""Starting a course with the stock assignments."""

import json
import time
from pathlib import Path

from prlab.files.saving import write_whole
from prlab_teach.answer_key import answer_key
from prlab_teach.folder import CONFIG, GUARDS, Course

STOCK_SOURCES = sorted(Path(__file__).with_name("assignments").glob("*/*.ipynb"))
_SETTINGS = """\
from pathlib import Path

c = get_config()
c.CourseDirectory.course_id = "prlab"
c.CourseDirectory.root = str(Path(__file__).resolve().parent)

# prlab grade writes its own feedback. This keeps hidden tests out of Formgrader's too.
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearOutput",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
"""
_IGNORE_ALL = """\
# This folder holds solutions and students' work, so git leaves all of it alone.
# To keep your sources in a private repository, delete this file: prlab then writes a narrower one.
*
"""


def create_course(root: Path) -> list[str]:
    """Add to a course whatever it lacks, and lose nothing. Return what there is to report."""
    root = root.expanduser()
    root.mkdir(parents=True, exist_ok=True)
    if not any(root.iterdir()):
        write_whole(root / ".gitignore", _IGNORE_ALL)
    for name, make in {CONFIG: lambda: _SETTINGS + GUARDS, "answer_key.md": answer_key}.items():
        if not (root / name).exists() or not (root / name).stat().st_size:
            write_whole(root / name, make())
    course = Course(root)
    added, news = 0, []
    for stock in STOCK_SOURCES:
        source = course.path("source", stock.parent.name) / stock.name
        if source.exists() and _is_cut_off(source.read_bytes()):
            kept = root / "cleared" / f"{stock.stem}-cut-off-{time.strftime('%Y%m%d-%H%M%S')}.txt"
            kept.parent.mkdir(exist_ok=True)
            source.rename(kept)
            news.append(f"{stock.name} was cut off or damaged. What was left of it is now {kept}.")
        if not any(source.parent.glob("*.ipynb")):
            write_whole(source, stock.read_bytes())
            added += 1
    return [*news, f"Added {added} assignments to {root}."]


def _is_cut_off(content: bytes) -> bool:
    try:
        json.loads(content)
    except ValueError:
        return content.lstrip()[:1] in (b"", b"{")
    return False
