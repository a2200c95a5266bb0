"""The lines that pass between the grader and its two processes. ``peer`` explains them."""

import json
from typing import Any

ORDER, DONE, QUESTION, ANSWER = b"O", b"D", b"Q", b"A"
MAX_LINE_BYTES = 200 * 10**6


def line(kind: bytes, body: Any) -> bytes:
    return kind + json.dumps(body).encode() + b"\n"
