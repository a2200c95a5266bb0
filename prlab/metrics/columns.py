"""From a list, array, Series or table of any library to NumPy, with nothing changed on the way.

Rows in messages are positions, counted from 0.
"""

from collections.abc import Mapping
from decimal import Decimal
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_LARGEST_EXACT_INTEGER = 2**53
_NOT_MISSING = "Fill it in or drop the row."


def as_array(values: Any, name: str) -> NDArray[Any]:
    """An array that holds exactly what the caller passed."""
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.array(None), values.data)
    if not isinstance(values, list | tuple) or not values:
        return np.asarray(values)
    if isinstance(values[0], str):
        return np.array(values, dtype=object)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length.") from None
    # NumPy makes a mixed list all text or all floats, which hides gaps and rounds huge integers.
    rounded = array.dtype.kind == "f" and np.abs(array).max(initial=0) >= _LARGEST_EXACT_INTEGER
    return np.array(values, dtype=object) if rounded or array.dtype.kind == "U" else array


def as_column(values: ArrayLike, name: str) -> NDArray[Any]:
    """An array of one value a row."""
    array = as_array(values, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 2 and array.shape[1] == 2 and "score" in name:
        raise ValueError(
            f"{name} has two columns, like the output of predict_proba. Pass the positive class's "
            f"column: {name}[:, 1] if the positive class is model.classes_[1], else {name}[:, 0]."
        )
    if array.ndim != 1:
        got = f"shape {array.shape}" if array.ndim else f"type {type(values).__name__}"
        raise ValueError(f"{name} must be a list, array or Series, one value a row; it has {got}.")
    if not len(array):
        raise ValueError(f"{name} is empty: there are no rows.")
    return array


def as_numbers(column: NDArray[Any], name: str) -> NDArray[Any]:
    """A column of numbers with no gaps, in a type that holds each of them exactly."""
    kind = column.dtype.kind
    # A minimum is NaN when any value is, and needs no second array.
    if kind in "biu" or (kind == "f" and not np.isnan(column.min())):
        return column
    if kind == "O" and set(map(type, column)) <= {float, np.float64}:
        return as_numbers(column.astype(float), name)
    for row, value in enumerate(column):
        if is_missing(value):
            raise ValueError(f"{name} is missing a value (NaN) in row {row}. {_NOT_MISSING}")
        if not isinstance(value, Real | Decimal | np.bool_):
            raise ValueError(
                f"{name} must hold numbers, but row {row} holds {str(value)!r}, of type "
                f"{type(value).__name__}. Convert it, or check whether the arguments are swapped."
            )
    as_floats = column.astype(float)
    return as_floats if (as_floats == column).all() else column


def is_missing(value: Any) -> bool:
    """Whether a value is None, NaN, NaT or pandas' NA. The last three do not equal themselves."""
    is_itself = value == value
    return value is None or not (is_itself is True or is_itself is np.True_)


def is_from_pandas(values: Any) -> bool:
    """Whether this is one column of pandas, with at least one row."""
    return hasattr(values, "factorize") and len(values) > 0


def number_values(values: Any, name: str) -> tuple[NDArray[np.intp], list[Any]]:
    """Each row's place among the distinct values, and those values.

    They are in sorted order, so that the order of the rows cannot matter.
    """
    if is_from_pandas(values):
        # pandas finds the distinct values several times faster. Only those are then put in order.
        codes, distinct = values.factorize()
        if codes.min() < 0:
            raise _gap(name, int(codes.argmin()))
        numbers, found = number_values(np.asarray(distinct), name)
        return numbers[codes], found
    column = as_column(values, name)
    if column.dtype.kind in "OU":
        values = column.tolist()
        unique = set(values)
        texts = [value for value in unique if isinstance(value, str)]
        others = unique.difference(texts)
        if any(map(is_missing, others)):
            raise _gap(name, next(row for row, value in enumerate(values) if is_missing(value)))
        found = sorted(others) + sorted(texts)
        number_of = {value: number for number, value in enumerate(found)}
        return np.fromiter(map(number_of.__getitem__, values), np.intp, len(values)), found
    if (gaps := column != column).any():
        raise _gap(name, int(gaps.argmax()))
    if column.dtype.kind == "i" and column.min() >= 0 and column.max() <= len(column):
        is_present = np.bincount(column.astype(np.intp, copy=False)) > 0  # quicker than sorting
        return (is_present.cumsum() - 1)[column], np.flatnonzero(is_present).tolist()
    distinct, numbers = np.unique(column, return_inverse=True)
    return numbers, list(distinct) if column.dtype.kind in "mM" else distinct.tolist()


def named_columns(table: Any) -> dict[Any, Any] | None:
    """The columns of a table by name, whichever library made it. None if it is no table."""
    if isinstance(table, Mapping):
        return dict(table)
    if not hasattr(table, "columns"):
        return None
    import narwhals  # here, so that arrays need NumPy alone

    frame = narwhals.from_native(table, eager_only=True)
    return {name: frame.get_column(name).to_native() for name in frame.columns}


def check_pairing(columns: Mapping[str, Any]) -> None:
    """Rows pair up by position. Refuse when lengths or pandas indexes say that they do not."""
    given = [(name, column) for name, column in columns.items() if column is not None]
    for (first, ours), (second, theirs) in combinations(given, 2):
        if len(ours) != len(theirs):
            raise ValueError(
                f"Lengths differ: {first} has {len(ours)} rows and {second} has {len(theirs)}, so "
                f"row {min(len(ours), len(theirs))} is the first without a partner."
            )
        if _is_reordered(getattr(ours, "index", None), getattr(theirs, "index", None)):
            raise ValueError(
                f"{first} and {second} have the same index labels in a different order. If the "
                f"rows already match by position, pass {second}.to_numpy(). If the index says "
                f"which rows belong together, pass {second}.reindex({first}.index)."
            )


def _is_reordered(ours: Any, theirs: Any) -> bool:
    if not (hasattr(ours, "equals") and hasattr(theirs, "equals")) or ours.equals(theirs):
        return False
    return bool(ours.isin(theirs).all() and theirs.isin(ours).all())


def _gap(name: str, row: int) -> ValueError:
    return ValueError(f"{name} is missing a value in row {row}. {_NOT_MISSING}")
