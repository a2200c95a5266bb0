"""What a learning platform says about a file, in the part of its path that no student chooses."""

import contextlib
import os
import re
from dataclasses import dataclass, replace

import pandas as pd

_DATE = r"(?:\w+ \d+,|\d+ \w+,?) \d{4}"
_PATTERNS = {
    "Moodle": r"(?P<name>[^/]+?)_(?P<user>\d+)_assignsubmission_",
    "Blackboard": r"(?P<ids>[^/]+?)_attempt_(?P<date>\d{4}(?:-\d\d){2})(?P<time>(?:-\d\d){3})?",
    "Brightspace": rf"(?:^|/)(?P<user>\d+)-\d+ - (?P<name>[^/]+?) ?- (?P<date>{_DATE})"
    r"(?: (?P<time>\d{3,4}(?: [AP]M)?))?",
    "Canvas": r"(?:^|/)(?P<name>[^/_\d]*)_(?P<late>(?i:late)_)?(?P<user>\d+)_"
    r"(?:(?P<attachment>\d{4,})_|(?:text|link)\.html$)",
}


@dataclass(frozen=True)
class Label:
    platform: str = ""
    user: str = ""  # the platform's own number for the student
    ids: tuple[str, ...] = ()  # what may be a user name or a student number, the likeliest first
    name: str = ""
    attachment: str = ""  # Canvas's number for the file, which rises with time
    date: str = ""  # when it was handed in, as 2027-01-09 10:00:00
    is_late: bool = False


def read_labels(paths: list[str]) -> dict[str, Label]:
    labels = {path: _read_label(path) for path in paths}
    # Blackboard writes TITLE_USER, and both may hold underscores. What all files share is at least
    # the title, so the user name is the rest, or has some of the shared words in front.
    texts = {label.ids[0] for label in labels.values() if label.platform == "Blackboard"}
    shared = max(os.path.commonprefix(list(texts)).count("_"), 1)  # noqa: RUF071
    for path, label in labels.items():
        if label.platform == "Blackboard":
            words = label.ids[0].split("_")
            starts = range(1, shared + 1)
            labels[path] = replace(label, ids=tuple("_".join(words[start:]) for start in starts))
    return labels


def _read_label(path: str) -> Label:
    found = [(re.search(pattern, path), name) for name, pattern in _PATTERNS.items()]
    # Students name the end of the path, so the label that ends first is the platform's.
    matches = [(match.end(), name, match.groupdict("")) for match, name in found if match]
    if not matches:
        return Label()
    _, platform, parts = min(matches)
    *ids, name = parts["name"].split(" - ") if "name" in parts else [parts["ids"], ""]
    date = _moment(parts["date"], parts["time"]) if "date" in parts else ""
    user, attachment, late = (parts.get(key, "") for key in ("user", "attachment", "late"))
    return Label(platform, user, tuple(ids), name, attachment, date, bool(late))


def _moment(date: str, time: str) -> str:
    """Paths cannot hold a colon, so the time is "905 AM" or "-10-00-00"."""
    time = re.sub(r"^(\d\d?)(\d\d)\b", r"\1:\2", time).strip("-").replace("-", ":")
    with contextlib.suppress(ValueError, OverflowError):  # a month in another language
        return str(pd.Timestamp(f"{date} {time}"))
    return ""
