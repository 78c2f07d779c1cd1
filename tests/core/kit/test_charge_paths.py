"""The sieve that spares a charger from testing most of its paths exactly."""

from random import Random

import pytest

from drillbook import kit
from drillbook.kit.charges.paths import ChargePaths
from tests.plugins.ninth_age.field import blue, field, red


@pytest.mark.parametrize("seed", range(4))
def test_the_sieve_drops_most_blocked_paths_and_never_a_clear_one(seed):
    random = Random(seed)
    unit, target = field(blue(facing=random.uniform(-30, 30)), red()).position.units
    paths = ChargePaths(unit, kit.approaches(unit, kit.Face.of(target, "front"))[::3])
    rock = kit.Base(1, 1, round=seed % 2).at(kit.Pose(random.uniform(27, 33), 17, 30))
    every = list(paths.among(paths.may_miss([])))
    blocked = {path for path in every if kit.overlaps(path.swept, rock)}
    dropped = set(paths.among(~paths.may_miss([rock])))
    assert dropped <= blocked
    assert len(dropped) > 0.9 * len(blocked)
