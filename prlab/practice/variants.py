"""Each student's own data for an assignment, derived from their id."""

import functools
import hashlib
import os
import re
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from prlab.files.datasets import load_prefectures
from prlab.metrics.areas import average_precision

# Each goes with population, and none so closely that the ranking is always perfect.
INDICATORS = ["childcare_waitlist", "foreign_guest_nights", "hospitals", "land_price"]
INDICATORS += ["mean_temperature", "university_students"]
SAMPLE_SIZE = 36


def words(text: str) -> list[str]:
    """The runs of letters and digits in a name or an id, without case or accents."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return re.findall(r"[^\W_]+", "".join(c for c in letters if unicodedata.category(c)[0] != "M"))


def id_key(student_id: str) -> str:
    """An id without what typing or a spreadsheet changes: case, punctuation, leading zeros."""
    key = "".join(words(student_id))
    return key.lstrip("0") or key[:1]


@dataclass(frozen=True)
class Variant:
    """One student's task: find the prefectures above ``cutoff`` people from ``indicator``."""

    student_id: str
    year: int
    indicator: str
    cutoff: int
    threshold: float
    codes: tuple[str, ...] = field(repr=False)
    seed: int = field(repr=False)

    def cases(self, year: int | None = None) -> pd.DataFrame:
        """A new table of this student's prefectures, with ``positive`` and ``score`` columns."""
        table = load_prefectures()
        table = table[(table["year"] == (year or self.year)) & table["code"].isin(self.codes)]
        return table.reset_index(drop=True).assign(
            positive=lambda rows: rows["population"] > self.cutoff,
            score=lambda rows: rows[self.indicator],
        )

    @staticmethod
    def close(yours: ArrayLike, right: ArrayLike) -> bool:
        """Whether two numbers, or two lists of numbers, agree to within 0.0001."""
        ours, theirs = np.asarray(yours, dtype=float), np.asarray(right, dtype=float)
        return ours.shape == theirs.shape and np.allclose(ours, theirs, 0, 1e-4, equal_nan=True)

    def random(self, purpose: str) -> np.random.RandomState:
        """A new generator, which repeats for the same student and purpose."""
        return _generator(f"{self.seed}/{purpose}")

    def simulate(
        self, purpose: str, rows: int, prevalence: float, separation: float
    ) -> pd.DataFrame:
        """Shuffled cases. Negatives score N(0, 1) and positives N(separation, 1)."""
        random = self.random(purpose)
        positive = random.permutation(rows) < round(rows * prevalence)
        return pd.DataFrame({"positive": positive, "score": random.normal(separation * positive)})


def variant(assignment: str, student_id: str | int | None) -> Variant:
    """One student's year, indicator, cut-off, threshold and sample of prefectures.

    Parameters
    ----------
    assignment : str
        The assignment's name.
    student_id : str or int
        While the notebook is graded, the id is that of the submission, whatever is passed.

    Returns
    -------
    Variant
        Its ``cases()`` gives the sample, ``simulate(purpose, rows, prevalence, separation)`` gives
        larger made-up data, and ``random(purpose)`` a generator seeded for this student. ``close``
        compares two answers.

    Examples
    --------
    >>> import prlab
    >>> mine = prlab.variant("1_ranking", "s1234567")
    >>> len(mine.cases())
    36
    >>> mine.year == prlab.variant("1_ranking", " S1234567 ").year
    True
    """
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        student_id = os.environ.get("PRLAB_STUDENT") or _submitter()
    student_id = "" if student_id is None else str(student_id).strip()
    if not id_key(student_id):
        raise ValueError('Set your student id first, as in STUDENT_ID = "s1234567", and run again.')
    random = _generator(f"{assignment}/{id_key(student_id)}")
    codes = sorted(set(load_prefectures()["code"]))
    while True:
        drawn = Variant(
            student_id,
            year=int(random.randint(2012, 2024)),
            indicator=str(random.choice(INDICATORS)),
            cutoff=int(random.randint(14, 29)) * 100_000,
            threshold=0.0,
            codes=tuple(random.choice(codes, SAMPLE_SIZE, replace=False).tolist()),
            seed=int(random.randint(2**31 - 1)),
        )
        drawn = replace(drawn, threshold=float(random.choice(drawn.cases()["score"])))
        if _exposes_mistakes(drawn):
            return drawn


def _exposes_mistakes(drawn: Variant) -> bool:
    """Whether the usual mistakes give other numbers than the right method does."""

    def ap(year: int) -> float:
        table = drawn.cases(year)
        return average_precision(table["positive"], table["score"])

    cases = drawn.cases()
    outcomes = 2 * (cases["score"] >= drawn.threshold) + cases["positive"]
    tn, fn, fp, tp = np.bincount(outcomes, minlength=4)
    return bool(
        min(tn, fn, fp, tp) > 0
        and fp != fn  # or precision would equal recall
        and 7 <= tp + fn <= 17
        and cases["positive"].mean() + 0.1 < ap(drawn.year) < 0.97
        and abs(ap(2012) - ap(2023)) > 0.005
    )


def _generator(text: str) -> np.random.RandomState:
    # Student and teacher may have different NumPy releases. Only RandomState's draws are frozen.
    digest = hashlib.sha256(text.encode()).digest()
    return np.random.RandomState(np.frombuffer(digest, dtype="<u4"))


@functools.cache  # the student's code may change the working folder later
def _submitter() -> str:
    """nbgrader runs a submission in the folder STUDENT/ASSIGNMENT."""
    return Path.cwd().parent.name
