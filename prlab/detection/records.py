"""From a list of COCO records to arrays, or to a message that names a record that is wrong."""

import reprlib
from array import array
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

BLOCK = 1024  # records converted at once: few enough to stay in the cache from field to field


class Field(NamedTuple):
    """`convert` gets the field of many records, None where it is absent."""

    key: str
    convert: Callable[[list], np.ndarray]
    expected: str


@dataclass
class Records:
    """One list of a COCO file, and what to call it in a message."""

    records: Sequence[Any]
    name: str

    def __post_init__(self) -> None:
        if not isinstance(self.records, list | tuple):
            kind = type(self.records).__name__
            raise ValueError(f"{self.name} must be a list of dictionaries, not a {kind}.")

    @classmethod
    def under(cls, key: str, document: Mapping[str, Any], name: str) -> "Records":
        if key not in document:
            raise ValueError(f"{name} has no {key!r}; its keys are {reprlib.repr(list(document))}.")
        return cls(document[key], f"{name}[{key!r}]")

    def number_ids(self) -> dict[Hashable, int]:
        """Each id's place in ascending order, which is the order in which COCO visits images."""
        seen: set[Hashable] = set()
        for position, identifier in enumerate(self.columns(ID)[0]):
            if identifier in seen:
                raise ValueError(f"{self.name}[{position}] repeats the id {identifier!r}.")
            seen.add(identifier)
        ascending = sorted(seen, key=lambda identifier: (isinstance(identifier, str), identifier))
        return {identifier: number for number, identifier in enumerate(ascending)}

    def columns(self, *fields: Field) -> list[np.ndarray]:
        """An array for each field, with an entry for every record."""
        blocks = [[field.convert([]) for field in fields]]
        for start in range(0, len(self.records), BLOCK):
            block = self.records[start : start + BLOCK]
            blocks.append([self.read(field, block, start) for field in fields])
        return [np.concatenate(column) for column in zip(*blocks, strict=True)]

    def read(self, field: Field, block: Sequence[Any], start: int) -> np.ndarray:
        """One field of some records. If any is wrong, they are tried one by one to find it."""
        try:
            return field.convert(values_of(block, field.key))
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
            if len(block) == 1:
                raise ValueError(self.fault(start, field.key, field.expected)) from None
        return np.concatenate([self.read(field, [one], at) for at, one in enumerate(block, start)])

    def fault(self, position: int, key: str, expected: str) -> str:
        record, place = self.records[position], f"{self.name}[{position}]"
        if not isinstance(record, Mapping):
            return f"{place} must be a dictionary, not {reprlib.repr(record)}."
        if key != "id" and "id" in record:
            place += f" (id {reprlib.repr(record['id'])})"
        if key not in record:
            return f"{place} has no {key!r}."
        return f"{place}: {key!r} is {reprlib.repr(record[key])}, but must be {expected}."


def values_of(records: Sequence[Any], key: str) -> list:
    """One field of dictionaries, or of the quick decoder's structs."""
    if hasattr(records[0], "__struct_fields__"):
        return list(map(attrgetter(key), records))
    return [record.get(key) for record in records]


# Each converter raises if any value is unfit; Records.read then finds which and says so.


def to_floats(values: list) -> np.ndarray:
    return np.asarray(array("d", values))  # NumPy alone would take text and None for numbers


def to_ids(values: list) -> np.ndarray:
    if not all(isinstance(value, str) or value == int(value) for value in values):
        raise ValueError
    return np.array(values, dtype=object)


def to_flags(values: list) -> np.ndarray:
    if not set(values) <= {0, 1, None}:
        raise ValueError
    return np.array(values, dtype=bool)


def to_scores(values: list) -> np.ndarray:
    scores = to_floats(values)
    if np.isnan(scores).any():
        raise ValueError
    return scores


def to_boxes(values: list) -> np.ndarray:
    if not set(map(len, values)) <= {4}:
        raise ValueError
    boxes = to_floats(list(chain.from_iterable(values))).reshape(-1, 4)
    if not np.isfinite(boxes).all() or (boxes[:, 2:] < 0).any():
        raise ValueError
    return boxes


def place_among(key: str, numbers: Mapping[Hashable, int], what: str) -> Field:
    """A field that must hold one of these ids, and is read as that id's number."""
    return Field(
        key,
        lambda ids: np.fromiter(map(numbers.__getitem__, ids), np.int64, len(ids)),
        f"the id of one of the truth's {what}: {reprlib.repr(list(numbers))}",
    )


ID = Field("id", to_ids, "a whole number or text")
BBOX = Field(
    "bbox", to_boxes, "four finite numbers [left, top, width, height], with no negative size"
)
SCORE = Field("score", to_scores, "a number")
IS_CROWD, IS_DIFFICULT = (Field(key, to_flags, "0 or 1") for key in ("iscrowd", "difficult"))
