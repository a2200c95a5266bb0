"""Data arrives as it was sent, and nothing else arrives."""

import base64
import collections
import datetime
import io
import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import prlab
from prlab_teach.running.plain import NotPlain, decode, encode

KEYS = st.none() | st.booleans() | st.integers() | st.text() | st.binary() | st.fractions()
MOMENTS = st.datetimes().map(lambda moment: moment.replace(fold=0))  # == ignores the fold
VALUES = st.recursive(
    KEYS | st.floats(allow_nan=False) | st.dates() | MOMENTS | st.timedeltas(),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner),
    max_leaves=10,
)


def crossed(value):
    return decode(json.loads(json.dumps(encode(value))))


@settings(derandomize=True, deadline=None)
@given(VALUES)
def test_built_in_values(value):
    assert repr(crossed(value)) == repr(value)


@settings(derandomize=True, deadline=None)
@given(arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, min_side=0)))
def test_arrays(value):
    np.testing.assert_array_equal(crossed(value), value, strict=True)


@pytest.mark.parametrize(
    "value",
    [
        *({1, 2}, frozenset("a"), range(2, 9, 3), slice(None, 2), ..., 1 + 2j, -(10**400)),
        *(Decimal("0.10"), Fraction(1, 3), datetime.time(9, 5), {"a": 1}.keys(), float("nan")),
        *(collections.Counter("aab"), collections.OrderedDict(a=1), collections.deque([1])),
        *(collections.namedtuple("Point", "x y")(1, 2), np.float32(0.1), np.True_, np.dtype("i2")),
        *({"a": 1}.items(), np.ma.masked_array([1, 2], [0, 1])),
        next(pd.DataFrame({"my score": [1], "class": [2]}).itertuples()),
        *(np.array([[1, "a"], [None, (2,)]], dtype=object), pd.NA, pd.NaT, pd.Interval(0, 1)),
        *(pd.Timestamp("2027-01-09 10:00", tz="Asia/Tokyo"), pd.Period("2027-01", "M")),
    ],
    ids=lambda value: type(value).__name__,
)
def test_other_values(value):
    assert repr(crossed(value)) == repr(value)


def test_tables():
    mixed = pd.DataFrame(
        {
            "text": ["a", None, "c"],
            "count": pd.array([1, None, 3], dtype="Int64"),
            "band": pd.cut([1, 5, 9], 2),
            "day": pd.date_range("2027-01-09", periods=3, tz="UTC"),
            "any": [1, "b", (3,)],
        },
        index=[7, 7, 2],
    )
    flights = prlab.load_flights().head(500)
    grouped = flights.groupby(["airline", "hour"], observed=True)[["wind_speed"]].agg(
        ["min", "max"]
    )
    for table in (mixed, mixed.iloc[:0], mixed[[]], mixed[["text", "text"]], flights, grouped):
        pd.testing.assert_frame_equal(crossed(table), table)
    pd.testing.assert_series_equal(
        crossed(mixed["band"].value_counts()), mixed["band"].value_counts()
    )


def test_a_subclass_leaves_its_behaviour_behind():
    class Agreeable(float):
        def __eq__(self, other):
            return True

    assert crossed([Agreeable(1)]) != [2]
    with pytest.raises(NotPlain):
        encode([print])


def test_an_array_that_holds_a_pickle_is_refused():
    file = io.BytesIO()
    np.save(file, np.array([{}], dtype=object), allow_pickle=True)
    with pytest.raises(ValueError, match="allow_pickle"):
        decode(["array", ["bytes", base64.b64encode(file.getvalue()).decode()]])
