"""Notebooks whose answers, taken as a whole, are someone else's. No mark depends on this."""

import builtins
import keyword
import re
from collections import Counter, defaultdict

import nbformat

from prlab_teach.assignment import Assignment, answers_in, grade_id
from prlab_teach.recognition import places
from prlab_teach.records import Records
from prlab_teach.stock import STOCK_SOURCES
from prlab_teach.submissions import received_cells

SHARE = 0.8  # of a notebook's answers, by length
FEWEST_TOKENS = 150  # two honest students may well write the same few lines
MOST_NAMED = 3
_TOKEN = re.compile(r"""#.*|"{3}[\s\S]*?"{3}|"[^"\n]*"|'[^'\n]*'|\.?\w+|\S""")
_PYTHON = {*keyword.kwlist, *vars(builtins)}
_PUBLIC, _MODEL = "the public solutions", "your model answers"

Answers = dict[str, tuple[str, ...]]  # the tokens of each question's code


def same_as(assignment: Assignment, records: Records) -> dict[str, str]:
    """For each student whose code is almost wholly another's, whose it is."""
    models = {_MODEL: _answers(assignment, assignment.model_answers)}
    for stock in STOCK_SOURCES:
        if stock.stem == assignment.notebook or stock.stem == assignment.name:
            public = _answers(assignment, answers_in(nbformat.read(stock, as_version=4)))
            models = {_PUBLIC: public} | models
    students = {
        folder: _answers(assignment, _handed_in(assignment, record.file))
        for folder, record in records.students.items()
        if record.file
    }
    writers = defaultdict(list)
    for folder, answers in students.items():
        for answer in answers.items():
            writers[answer].append(folder)
    found = {}
    for folder, answers in students.items():
        enough = max(FEWEST_TOKENS, SHARE * sum(map(len, answers.values())))
        for title, model in models.items():
            if sum(len(code) for key, code in answers.items() if model.get(key) == code) >= enough:
                found[folder] = title
                break
        else:
            shared: Counter[str] = Counter()
            for answer in answers.items():
                shared.update(dict.fromkeys(writers[answer], len(answer[1])))
            ids = [records.students[k].id for k, n in shared.items() if n >= enough and k != folder]
            more = f" and {len(ids) - MOST_NAMED} more" if len(ids) > MOST_NAMED else ""
            found |= {folder: ", ".join(ids[:MOST_NAMED]) + more} if ids else {}
    return found


def _handed_in(assignment: Assignment, file: str) -> dict[str, str]:
    cells = received_cells(assignment.results, file)
    found = places(cells, assignment).items()
    return {key: "\n".join(cells[place].source for place in each) for key, each in found}


def _answers(assignment: Assignment, sources: dict[str, str]) -> Answers:
    answers = {}
    for key in answers_in(assignment.handout).keys() & sources.keys() - {"student_id"}:
        blank = assignment.cells[key]
        if blank.cell_type == "code" and (code := _tokens(sources[key])) != _tokens(blank.source):
            answers[grade_id(blank)] = code
    return answers


def _tokens(code: str) -> tuple[str, ...]:
    """Without comments and layout, and with variables numbered, since a copier changes those."""
    numbers: dict[str, str] = {}
    return tuple(
        numbers.setdefault(token, f"${len(numbers)}")
        if token.isidentifier() and token not in _PYTHON
        else token.replace("'", '"')
        for token in _TOKEN.findall(code[:100_000])
        if not token.startswith(("#", '"""'))
    )
