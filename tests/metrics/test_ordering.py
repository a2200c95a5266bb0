"""order_by against np.lexsort."""

import numpy as np
import pytest

from prlab.metrics.ordering import order_by


@pytest.mark.parametrize("seed", range(40))
def test_any_keys_give_the_order_of_lexsort(seed):
    rng = np.random.default_rng(seed)
    rows = rng.choice([0, 1, 9, 400])
    kinds = [
        [False, True],
        [-3, 0, 2],
        [0, 2**31 - 1],  # three such keys do not fit one integer
        [0, 1, 2**31 - 2],
        [5, 2**62],
        [-np.inf, -0.0, 0.0, 0.5, np.inf],
        np.array([0, 2**64 - 1], dtype=np.uint64),
        np.array([0, 127], dtype=np.int8),
    ]
    keys = [rng.choice(kinds[kind], rows) for kind in rng.integers(len(kinds), size=seed % 8 + 1)]
    assert order_by(*keys).tolist() == np.lexsort(keys[::-1]).tolist()
