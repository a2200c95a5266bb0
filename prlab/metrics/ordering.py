"""Putting rows in order by several keys. ``np.lexsort`` gives the same, several times slower."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def ranks_of(values: NDArray[Any]) -> NDArray[np.intp]:
    """Each value's place among the distinct values, from 0 for the lowest."""
    return np.unique(values, return_inverse=True)[1]


def order_by(*keys: NDArray[Any]) -> NDArray[np.intp]:
    """The rows in order of the first key, then of the second, and so on, then as they came."""
    # Bare integers sort fastest. So a row's keys, and last its position, become the digits of one.
    rows = len(keys[0])
    packed, room = np.zeros(rows, dtype=np.int64), 1
    for key in (*keys, np.arange(rows)):
        digits = key if _are_digits(key) else ranks_of(key)
        base = int(digits.max(initial=0)) + 1
        if room * base >= 2**63:
            packed, room = ranks_of(packed).astype(np.int64), rows
        packed *= base
        packed += digits
        room *= base
    packed.sort()
    return (packed - packed // base * base).astype(np.intp, copy=False)  # quicker than %


def _are_digits(key: NDArray[Any]) -> bool:
    """Whether a key is small whole numbers from 0 up, which need no ranking."""
    return key.dtype.kind in "bi" and key.min(initial=0) >= 0 and int(key.max(initial=0)) < 2**31
