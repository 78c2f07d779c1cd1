"""Reach and plans against the judge, on seeded tables. `SEEDS=20` tries more, for every troop."""

import os
from random import Random

import pytest

from tests.core.search import scenes
from tests.tables import BUILT_IN

SEEDS = int(os.environ.get("SEEDS", "0"))
TABLES = [
    (name, troop, seed)
    for name in BUILT_IN
    for troop in (scenes.troops_of(name) if SEEDS else ["fast"])
    for seed in (range(SEEDS) if SEEDS else [2])
]
AWKWARD = [
    ("small-table", "foot", 3),  # It moves sideways along a diagonal.
    ("warhammer-6", "vehicle", 3),  # It starts on a wall.
    ("ninth-age", "fast", 7),  # It must turn to reform beside the table's edge.
]


@pytest.fixture(
    scope="module", params=sorted({*TABLES, *AWKWARD}), ids=lambda table: "-".join(map(str, table))
)
def game(request):
    return scenes.crowded(*request.param)


def test_no_random_legal_order_ends_a_quarter_inch_outside_the_reach(game):
    rng = Random(1)
    ends = [*scenes.legal_ends(game, rng, 25), *scenes.aimless_ends(game, rng, 30)]
    assert ends or SEEDS
    assert list(scenes.outside_the_reach(game, ends)) == []


def test_every_point_well_inside_the_reach_has_a_legal_order(game):
    assert game.reach("u") or SEEDS
    assert list(scenes.unplanned(game, Random(1), 4)) == []


def test_every_plan_replays_as_legal_and_ends_where_it_says(game):
    rng, unit = Random(1), game.unit("u")
    for facing in (None, rng.uniform(0, 360)):
        far = rng.uniform(0, 2) * game.position.system.basic_move(unit)
        place = unit.anchor.turned(rng.uniform(-90, 90)).point(ahead=far)
        found = game.plan("u", place, facing)
        assert found or found.why_not
        assert list(scenes.unsound(game, found, place, facing)) == []
