"""Decode a COCO file several times faster than ``json``, by skipping what AP does not need."""

from typing import Any, TypedDict

import msgspec


class Annotation(msgspec.Struct, gc=False):
    """A true box or a detection. Its values are checked later, like those from any other source."""

    bbox: tuple[float, float, float, float]
    image_id: Any
    category_id: Any
    score: Any = None
    iscrowd: Any = None
    difficult: Any = None


class Document(TypedDict, total=False):
    images: Any
    categories: Any
    annotations: list[Annotation]


def decode(content: bytes) -> Any:
    """A document or a list of annotations. Anything else, or not strict JSON, is a ValueError."""
    try:
        return msgspec.json.decode(content, type=Document | list[Annotation])
    except msgspec.DecodeError as error:
        raise ValueError(error) from None
