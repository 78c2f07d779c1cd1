import math
from itertools import permutations

import numpy as np
import pytest

from drillbook.kit.movement.longest_walk import bottleneck


@pytest.mark.parametrize("seed", range(40))
def test_the_bottleneck_is_the_least_over_every_assignment(seed):
    rng = np.random.default_rng(seed)
    size = 1 + seed % 6
    costs = rng.integers(1, 20, (size, size)).astype(float)
    costs[rng.random((size, size)) < 0.25] = math.inf
    least = min(costs[range(size), columns].max() for columns in permutations(range(size)))
    assert bottleneck(costs) == least
    assert bottleneck(costs, floor=12) == max(least, 12)
