"""What worker.js calls. A recording is an explorer or an exercise, as the build pickled it."""

import gzip
import json
import pickle
from typing import Any

_subjects: dict[str, Any] = {}


def load(name: str, recording: Any) -> None:
    _subjects[name] = pickle.loads(gzip.decompress(recording.to_bytes()))


def call(name: str, method: str, argument: str) -> str:
    return json.dumps(getattr(_subjects[name], method)(json.loads(argument)))
