"""Values as JSON. Reading one back builds only the types named here, and runs no sender's code."""

import base64
import collections
import datetime
import hashlib
import io
import json
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PurePath
from typing import Any

import numpy as np

Convert = Callable[[Any], Any]

# A subclass crosses as the first of these that it is, and so leaves its own ``==`` behind.
_MAPPINGS = [collections.Counter, collections.OrderedDict, dict]
_COLLECTIONS = [list, tuple, set, frozenset, collections.deque]
_MOMENTS: list[Any] = [datetime.datetime, datetime.date, datetime.time]
_WRITTEN_AS_TEXT = [Fraction, Decimal, complex]
# One of these that occurs twice arrives as one, as the rows of [[0] * 2] * 2 are.
_CHANGEABLE = {"list", "dict", "set", "array", "objects", "DataFrame", "Series"}
_PANDAS_SCALARS = {
    "Timestamp": lambda value: [value.to_datetime64(), value.tz and str(value.tz)],
    "Timedelta": lambda value: [value.to_timedelta64()],
    "Period": lambda value: [str(value), value.freqstr],
    "Interval": lambda value: [value.left, value.right, value.closed],
}


class NotPlain(TypeError):
    """The value is an object with behaviour of its own, such as a function or a model."""


def _refuse(value: Any) -> Any:
    raise NotPlain(f"a {type(value).__name__} is not plain data")


def encode(value: Any, other: Convert = _refuse) -> Any:
    """The JSON form of a value. ``other`` gives that of any part which is not plain data."""
    seen: dict[int, tuple[int, Any]] = {}  # holding each value keeps its id from being reused

    def form_of(value: Any) -> Any:
        kind = type(value)
        if (
            value is None
            or kind in (bool, float, str)
            or (kind is int and value.bit_length() < 999)
        ):
            return value
        if id(value) in seen:
            return {"same": seen[id(value)][0]}
        if (parts := _take_apart(value)) is None:
            return {"object": other(value)}
        form = [parts[0], *map(form_of, parts[1:])]
        if form[0] in _CHANGEABLE:
            seen[id(value)] = len(seen), value
        return form

    return form_of(value)


def decode(form: Any, other: Convert = _refuse) -> Any:
    seen: list[Any] = []

    def value_of(form: Any) -> Any:
        if isinstance(form, dict):
            return seen[form["same"]] if "same" in form else other(form["object"])
        if not isinstance(form, list):
            return form
        value = _BUILDERS[form[0]](*map(value_of, form[1:]))
        if form[0] in _CHANGEABLE:
            seen.append(value)
        return value

    return value_of(form)


def digest(value: Any) -> str:
    """The same for the same data, in either process."""
    return hashlib.sha256(json.dumps(encode(value)).encode()).hexdigest()


def _take_apart(value: Any) -> list[Any] | None:
    """The name of a builder, then what it builds the value from."""

    def is_a(*kinds: Any) -> bool:
        return issubclass(type(value), kinds)  # isinstance would believe a borrowed __class__

    if type(value).__module__.startswith("pandas") and (parts := _take_pandas_apart(value)):
        return parts
    if is_a(np.ndarray) and hasattr(value, "mask"):
        return ["masked", np.asarray(value), value.mask]
    if is_a(np.ndarray, np.generic):
        array = np.asarray(value)
        if array.dtype.hasobject:
            return ["objects", array.shape, *array.ravel()]
        file = io.BytesIO()
        np.save(file, array, allow_pickle=False)
        return ["array" if is_a(np.ndarray) else "scalar", file.getvalue()]
    if is_a(tuple) and hasattr(value, "_fields"):
        return ["namedtuple", type(value).__name__, list(value._fields), *value]
    for kinds, parts_of in (
        ([collections.defaultdict], lambda: [value.default_factory, *value.items()]),
        (_MAPPINGS, lambda: value.items()),
        (_COLLECTIONS, lambda: value),
        (_MOMENTS, lambda: [value.isoformat()]),
        (_WRITTEN_AS_TEXT, lambda: [str(value)]),
        ([range, slice], lambda: [value.start, value.stop, value.step]),
        ([datetime.timedelta], lambda: [value.days, value.seconds, value.microseconds]),
        ([bytes], lambda: [base64.b64encode(value).decode()]),
        ([int], lambda: [hex(value)]),
        ([float], lambda: [float(value)]),
        ([str], lambda: [str.__str__(value)]),
        ([type({}.keys()), type({}.items())], lambda: value),
        ([PurePath, np.dtype], lambda: [str(value)]),
        ([type(...)], lambda: []),
    ):
        for kind in kinds:
            if is_a(kind):
                return [kind.__name__, *parts_of()]
    return None


def _take_pandas_apart(value: Any) -> list[Any] | None:
    pd = sys.modules["pandas"]
    if value is pd.NA or value is pd.NaT:
        return ["missing", value is pd.NA]
    if isinstance(value, pd.DataFrame):
        return ["DataFrame", value.index, value.columns, *(each for _, each in value.items())]
    if isinstance(value, pd.MultiIndex):
        return ["MultiIndex", list(value.names), *map(value.get_level_values, range(value.nlevels))]
    if isinstance(value, pd.RangeIndex):
        return ["Index", range(value.start, value.stop, value.step), value.name]
    if isinstance(value, pd.Series | pd.Index):
        values = value.to_numpy() if isinstance(value.dtype, np.dtype) else value.array
        if isinstance(value, pd.Index):
            return ["Index", values, value.name]
        return ["Series", values, value.index, value.name]
    if isinstance(value, pd.Categorical):
        return ["Categorical", value.codes, value.categories, value.ordered]
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return ["ExtensionArray", str(value.dtype), *value.tolist()]
    if isinstance(value, pd.api.extensions.ExtensionDtype):
        return ["ExtensionDtype", str(value)]
    name = type(value).__name__
    return [name, *_PANDAS_SCALARS[name](value)] if name in _PANDAS_SCALARS else None


def _pandas() -> Any:
    import pandas  # here, so that an assignment without tables does not wait for it

    return pandas


def _array(content: bytes) -> Any:
    return np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)


def _named_tuple(name: str, fields: list[str], *items: Any) -> Any:
    return collections.namedtuple(name, fields, rename=True)(*items)  # pandas makes fields like _2


def _table(index: Any, columns: Any, *series: Any) -> Any:
    unlabelled = {place: each.reset_index(drop=True) for place, each in enumerate(series)}
    table = _pandas().DataFrame(unlabelled, index=range(len(index)))
    return table.set_axis(index).set_axis(columns, axis="columns")


def _timestamp(moment: np.datetime64, zone: str | None) -> Any:
    stamp = _pandas().Timestamp(moment)
    return stamp.tz_localize("UTC").tz_convert(zone) if zone else stamp


def _from_items(kind: Any) -> Callable[..., Any]:
    return lambda *items: kind(dict(items) if kind in _MAPPINGS else items)


_BUILDERS: dict[str, Callable[..., Any]] = {
    **{kind.__name__: _from_items(kind) for kind in [*_MAPPINGS, *_COLLECTIONS]},
    **{kind.__name__: kind.fromisoformat for kind in _MOMENTS},
    **{kind.__name__: kind for kind in [*_WRITTEN_AS_TEXT, range, slice, float, str]},
    "timedelta": datetime.timedelta,
    "bytes": base64.b64decode,
    "int": lambda digits: int(digits, 16),
    "dict_keys": lambda *keys: dict.fromkeys(keys).keys(),
    "dict_items": lambda *items: dict(items).items(),
    "defaultdict": lambda factory, *items: collections.defaultdict(factory, items),
    "masked": lambda values, mask: np.ma.masked_array(values, mask),
    "PurePath": Path,
    "ellipsis": lambda: ...,
    "namedtuple": _named_tuple,
    "dtype": np.dtype,
    "array": _array,
    "scalar": lambda content: _array(content)[()],
    "objects": lambda shape, *items: np.fromiter(items, object, len(items)).reshape(shape),
    "missing": lambda is_na: _pandas().NA if is_na else _pandas().NaT,
    "DataFrame": _table,
    "Series": lambda values, index, name: _pandas().Series(values, index, values.dtype, name),
    "Index": lambda values, name: _pandas().Index(
        values, getattr(values, "dtype", None), name=name
    ),
    "MultiIndex": lambda names, *levels: _pandas().MultiIndex.from_arrays(levels, names=names),
    "Categorical": lambda *parts: _pandas().Categorical.from_codes(*parts),
    "ExtensionArray": lambda dtype, *items: _pandas().array(list(items), dtype),
    "ExtensionDtype": lambda name: _pandas().api.types.pandas_dtype(name),
    "Timestamp": _timestamp,
    "Timedelta": lambda length: _pandas().Timedelta(length),
    "Period": lambda text, step: _pandas().Period(text, step),
    "Interval": lambda *parts: _pandas().Interval(*parts),
}
