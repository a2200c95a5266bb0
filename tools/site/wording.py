"""What the lessons say about Jupyter, and what their pages say instead."""

import re

RUN_IT = '<a href="#run-it">run this lesson on your computer</a>'

# Patterns, in order. A test fails if one no longer matches, or if a page still speaks of cells.
REWORDINGS = {
    # In every lesson
    r"\*The text describes the original values\..*\*": "",
    r"Replace each `\.\.\.` and run the cell\.": "Replace each `...` and press **Check**.",
    r"Run each cell, and click": "Click",
    r"where the cell says so, and run the cell\.": "where the box says so, and press **Check**.",
    r"\b(The|This|The next) cell (?=[a-z]+s\b)": r"\1 code ",
    r"in the cell below": "in the code below",
    # The index
    r"Click a cell and press \*\*Shift\+Enter\*\* to run it\. ": "",
    r"\n*Run this cell to bring it up to date\.": "",
    r"A new folder holds the whole course.*": (
        'Choose your route under "Where you are", and the **Next** links will follow it.'
    ),
    # Lesson 00
    r"## Running this page\n\nThis page is a notebook.*\n\nThis first one loads": (
        "## Reading this page\n\nThis page shows Python code, with what it prints or draws below "
        "it. The sliders, the exercises and the quiz work right here, with nothing installed.\n\n"
        "The first piece of code loads"
    ),
    r"Some later cells end": "Some later pieces end",
    r"Then run the cell and drag": "Then drag",
    r"Change `my_threshold` and run the cell again\.": "Change `my_threshold`.",
    r"In each cell, (replace the three dots `\.\.\.` with your answer), and run it\. The last "
    r"line checks": r"In each box, \1, and press **Check**. The page checks",
    r"and the cell prints what it holds": "and what it holds is shown above the box",
    r"Stuck\? Add a cell with.*": (
        "Stuck? Press **Hint**, and press it again for the next one. **Solution** shows a worked "
        "answer."
    ),
    r"remembered in your course folder\. Run `prlab\.progress\(\)`.*": (
        "remembered in this browser. The [index](index.ipynb) shows them too."
    ),
    # Lesson 20
    r"Set `column` to": f"If you {RUN_IT}, set `column` to",
    # Lesson 22
    r"\*\*Put the file in the same folder as this notebook\*\*.*": (
        f"This page cannot read your file, so the code below reads ours. To use yours, {RUN_IT}, "
        "and change the five lines that have comments."
    ),
    # Lesson 23
    r"Run the cell, then set": "Set",
}
_TRY_IT = f"*This experiment changes the code below. To do it, {RUN_IT}.*"


def for_the_page(text: str, leads_to_code: bool) -> str:
    """A Markdown cell, reworded. Code that ``leads_to_code`` cannot be changed in the page."""
    for pattern, replacement in REWORDINGS.items():
        text = re.sub(pattern, replacement, text)
    if leads_to_code:
        text = re.sub(r"^#+ .*Try it.*", rf"\g<0>\n\n{_TRY_IT}", text, flags=re.M)
    return text
