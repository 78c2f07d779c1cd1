"""Reach and plans against the judge, on seeded tables. `SEEDS=20` tries more, for every troop."""

import os
from functools import cache
from random import Random

import pytest

from drillbook.authoring.reach_check import reach_misses
from tests.core.search import scenes
from tests.tables import BUILT_IN

SEEDS = int(os.environ.get("SEEDS", "0"))
USUAL = [
    *((name, "fast", seed) for name in BUILT_IN for seed in (0, 1)),
    ("small-table", "foot", 3),  # It moves sideways along a diagonal.
    ("warhammer-6", "vehicle", 3),  # It starts on a wall.
    ("warhammer-6", "loose", 0),
    ("ninth-age", "fast", 7),  # It must turn to reform beside the table's edge.
]
MORE = [
    (name, troop, n) for name in BUILT_IN for troop in scenes.troops_of(name) for n in range(SEEDS)
]


def each_of(tables):
    cases = [pytest.param(table, id="-".join(map(str, table))) for table in sorted(set(tables))]
    return pytest.mark.parametrize("table", cases)


@cache
def tried(table):
    game = scenes.crowded(*table)
    return game, list(reach_misses(game.position, "u", Random(table[2]), orders=20, plans=2))


@each_of([*USUAL, *MORE])
def test_a_reach_that_claims_to_be_exact_misses_nothing(table):
    assert [miss.message for miss in tried(table)[1] if miss.exact] == []


@each_of(USUAL)
def test_an_approximate_reach_misses_nothing_on_the_usual_tables(table):
    game, misses = tried(table)
    assert game.reach("u")
    assert [miss.message for miss in misses] == []


@each_of([*USUAL, *MORE])
def test_every_plan_replays_as_legal_and_ends_where_it_says(table):
    game, rng = tried(table)[0], Random(table[2])
    unit = game.unit("u")
    for facing in (None, rng.uniform(0, 360)):
        far = rng.uniform(0, 2) * game.position.system.basic_move(unit)
        place = unit.anchor.turned(rng.uniform(-90, 90)).point(ahead=far)
        found = game.plan("u", place, facing)
        assert found or found.why_not
        assert list(scenes.unsound(game, found, place, facing)) == []
