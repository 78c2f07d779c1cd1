import math
from itertools import permutations

import numpy as np
import pytest

from drillbook import kit, load
from drillbook.kit.movement.longest_walk import bottleneck
from tests.tables import block, game_of


@pytest.mark.parametrize("seed", range(40))
def test_the_bottleneck_is_the_least_over_every_assignment(seed):
    rng = np.random.default_rng(seed)
    size = 1 + seed % 6
    costs = rng.integers(1, 20, (size, size)).astype(float)
    costs[rng.random((size, size)) < 0.25] = math.inf
    least = min(costs[range(size), columns].max() for columns in permutations(range(size)))
    assert bottleneck(costs) == least
    assert bottleneck(costs, floor=12) == max(least, 12)


@pytest.mark.parametrize("seed", range(10))
def test_the_longest_walk_is_the_least_over_every_sharing_of_places(seed):
    rng = np.random.default_rng(seed)
    unit = {"name": "u", "side": "a", "at": [20, 20], "models": 6, "files": int(rng.integers(1, 7))}
    unit |= {"facing": rng.uniform(0, 360), "profile": {"mobility": 5, "charge": 5}}
    start = load({"system": "ninth-age", "units": [unit]}).unit("u")
    end = start.arranged(int(rng.integers(1, 7))).placed(kit.Pose(20, 21, rng.uniform(0, 360)))
    starts, ends = ([model.pose.at for model in each.models] for each in (start, end))
    least = min(max(map(math.dist, starts, order)) for order in permutations(ends))
    for limit in (0, least - 0.01, least + 0.5):
        assert kit.longest_walk(start, end, limit) == pytest.approx(max(least, limit))


def test_a_block_with_gaps_between_its_bases_walks_from_where_they_stand():
    """Three 1 in bases in a rank. With gaps of 1 in, each at an end stands 1 in further out."""
    close = game_of(block("a", (20, 20), models=3, files=3, base="1x1")).unit("a")
    spread = kit.spaced(close, 1)
    start = close.placed(close.pose._replace(x=spread.models[1].pose.x, y=spread.models[1].pose.y))
    assert kit.longest_walk(start, spread, 0) == pytest.approx(1)


def test_a_trooper_outside_the_ranks_walks_too():
    """The last of four in a file of 1 in bases steps 5 in to the side."""
    file = game_of(block("a", (20, 20), models=4, files=1, base="1x1")).unit("a")
    last = file.models[-1]
    apart = kit.out_of_the_ranks(file, last.name, last.pose.shifted(right=5))
    assert kit.longest_walk(file, apart, 0) == pytest.approx(5)
