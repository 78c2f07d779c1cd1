"""Reach and plans against the judge, in random declared games. `SEEDS=500` tries more.

The mover starts as play leaves it and random tables do not: touching something, or at a gap.
"""

import os
from random import Random

import pytest

import drillbook
from drillbook import kit
from drillbook.authoring.reach_check import reach_misses
from tests.core.kit.declared_games import RULE, declared
from tests.core.kit.loose_games import SIX, move_with, system_with

SEEDS = range(int(os.environ.get("SEEDS", "8")))
TURNS = (kit.WHEEL, kit.PIVOT)
BASES = ("1in", "1x1in", "1x2in", "1x2in oval")
GAPS = (-0.007, 0, 0.5, 1, 1.5)
TERMS = (
    kit.KeepClear(RULE, "enemies", by=1),
    kit.KeepClear(RULE, "enemies", by=1, when="ending"),
    kit.KeepClear(RULE, "units", by=0.5, strictly=True),
    kit.KeepClear(RULE, "wood"),
    kit.PassThrough("friends"),
    kit.PassThrough(("units", "impassable")),
    kit.TerrainCost("wood", times=2),
    kit.TerrainCost("wood", times=0.5),
    kit.TerrainCost("wood", toll=1),
)
LOOSE_TERMS = (kit.Footprint(front=True), kit.IntoContact(lifts=RULE))
BLOCK_TERMS = (
    kit.FlatCost(1),
    kit.StepLimit(RULE, TURNS, times=1),
    kit.StepTerms(kit.FORWARD, sweeps="front"),
    kit.EndLimit(RULE, 4, "corners"),
)
STEPS = (
    *((each,) for each in (kit.FORWARD, kit.SIDEWAYS, kit.BACK, kit.WHEEL)),
    *((kit.FORWARD, each) for each in TURNS),
)


def random_system(rng, *, loose):
    terms = rng.sample([*TERMS, *(LOOSE_TERMS if loose else BLOCK_TERMS)], rng.randint(0, 3))
    if loose:
        return system_with(move_with(SIX, *terms))
    return declared(*terms, steps=rng.choice(STEPS), limit=rng.choice((3, 5)))


def random_game(rng, system):
    """The mover at 30 30, with one thing at a chosen gap from it and another anywhere near."""
    mover = {"name": "u", "side": "blue", "at": [30, 30], "facing": rng.choice((0, 37))}
    data = {"system": system.id, "table": "60x60", "terrain": [], "units": [mover]}
    mover["base"] = rng.choice(BASES)
    for n, gap in enumerate((rng.choice(GAPS), rng.uniform(0, 3))):
        what = rng.choice(("blue", "red", "red", "wood", "impassable"))
        thing = {"name": f"t{n}", "facing": rng.choice((mover["facing"], rng.uniform(0, 90)))}
        if what in ("blue", "red"):
            data["units"].append(thing := thing | {"side": what, "base": rng.choice(BASES)})
        else:
            data["terrain"].append(thing := thing | {"kind": what, "size": "2x1.5"})
        way = kit.Pose(30, 30, mover["facing"] + 180 * n + rng.choice((0, 90, rng.uniform(0, 90))))
        thing["at"] = list(way.point(ahead=9))
        position = drillbook.load(data, system=system).position
        piece = next(each for each in (*position.units, *position.terrain) if each.name == f"t{n}")
        slide = kit.Slide.of(way, 9)
        share = kit.first_meeting(position.unit("u"), slide, piece, max(gap, 0))
        thing["at"] = list(way.point(ahead=9 * (1 - share) + min(gap, 0)))
    try:
        return drillbook.load(data, system=system)
    except drillbook.InputError:  # The two things have been put on each other.
        return random_game(rng, system)


@pytest.mark.parametrize("loose", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_unit_that_can_move_has_a_reach_which_is_right_or_says_so(seed, loose):
    rng = Random(seed)
    game = random_game(rng, random_system(rng, loose=loose))
    misses = reach_misses(game.position, "u", rng, orders=30, plans=3)
    assert [miss.message for miss in misses if miss.exact or not game.reach("u")] == []
