"""Seeded random missions with spearheads, reserves, tractors and softskins."""

from random import Random

import pytest

import drillbook
from drillbook import kit
from drillbook.authoring.random_orders import random_order

TANK = {"type": "tank", "tactical": 10, "terrain-dash": 12, "country-dash": 18, "cross": 4}
FOOT = {"type": "infantry", "tactical": 8, "terrain-dash": 8, "country-dash": 12}


def army(side):
    def unit(name, profile, base="1x2", **more):
        common = {"side": side, "models": 2, "base": base, "profile": profile}
        return {"name": f"{side}-{name}", **common, **more}

    attached = {"traits": ["unit-transport", "softskin"], "attached-to": f"{side}-rifles"}
    return [
        unit("scouts", TANK, traits=["spearhead", "tractor"]),
        unit("lorries", TANK | {"passengers": 1}, **attached),
        unit("rifles", FOOT, "2x1", mounted=f"{side}-lorries"),
        unit("riders", FOOT, "2x1", traits=["cavalry"]),
        unit("guns", FOOT | {"type": "gun", "tactical": 4}, "2x2"),
    ]


@pytest.mark.parametrize("seed", [0, 1, 9])
def test_a_random_mission_reaches_its_result_with_no_overlap(seed):
    zones = {"blue": {"at": [15, 4], "size": "30x8"}, "red": {"at": [15, 32], "size": "30x8"}}
    game = drillbook.load(
        {
            "system": "flames-of-war",
            "table": "30x36",
            "seed": seed,
            "options": {"reserves": "immediate"},
            "mission": {"turns": 3, "zones": zones},
            "terrain": [{"kind": "hedge", "at": [15, 12], "size": "20x1"}],
            "units": [*army("blue"), *army("red")],
        }
    )
    rng = Random(seed)
    for _ in range(1000):
        if not game.outcome and game.play(random_order(game.position, rng)).legal:
            position = game.position
            assert not [breach for unit in position.units for breach in kit.landing(position, unit)]
    assert game.outcome
