"""The reach of a move to a place is right, or says that it may not be."""

import math
from random import Random

import pytest
import shapely

from drillbook import Form, kit
from drillbook.authoring.reach_check import reach_misses
from tests.core.kit.loose_games import AWAY, FAR, NEAR, SIX, game_with, move_with
from tests.core.search.fields import patch

WOOD, CLIFF = patch("wood", 0, 22, 60, 40), patch("impassable", 0, 22, 31, 23)


def reach_of(game):
    (reach,) = game.reach("u")
    return reach


def north(reach):
    return reach.area.intersection(shapely.LineString([(30, 0), (30, 60)])).bounds[3]


def no_further_east(self, move):
    yield from AWAY.at_most(move.end.anchor.x, 32, "ends at")


def test_a_unit_in_coherency_goes_as_far_as_its_leader_could_alone():
    move = move_with(SIX, kit.Coherency(NEAR, 2, "group"))
    reach = reach_of(game_with(move, rest=[(32, 20), (34, 20)]))
    assert (reach.area.area, reach.exact) == (pytest.approx(36 * math.pi, abs=0.05), True)


def test_a_split_unit_goes_as_far_as_it_can_close_up_but_is_not_sure():
    game = game_with(move_with(SIX, kit.Coherency(NEAR, 2, "group")), rest=[(34, 20)])
    reach = reach_of(game)
    # The other model goes 6 too, and their centres may end 3 apart: 34 - 6 - 3.
    west = reach.area.intersection(shapely.LineString([(0, 20), (60, 20)])).bounds[0]
    assert (west, reach.exact) == (pytest.approx(25, abs=0.15), False)
    assert (bool(game.plan("u", (25.1, 20))), bool(game.plan("u", (24.9, 20)))) == (True, False)


def test_a_unit_that_declares_nothing_goes_its_whole_way_but_is_not_sure():
    class Move(kit.LooseManoeuvre):
        verb = "move"

        def allowance(self, move, walk):
            return FAR.allows(6)

        def check(self, move):
            yield from NEAR.at_most(kit.gap(*move.end.models), 2, "the gap is")

    reach = reach_of(game_with(Move(), rest=[(32, 20)]))
    assert (reach.area.area, reach.exact) == (pytest.approx(36 * math.pi, abs=0.05), False)


def test_coherency_beside_an_obstacle_is_approximate():
    move = move_with(SIX, kit.Coherency(NEAR, 2, "group"))
    assert not reach_of(game_with(move, [CLIFF], rest=[(32, 20)])).exact


def test_the_ground_behind_a_wall_is_reached_round_its_end():
    game = game_with(move_with(SIX), [CLIFF])
    # A tangent to the first corner, half a base round it, and then due north.
    tangent = math.sqrt(5 - 0.25)
    turn = math.atan2(1, 2) + math.asin(0.5 / math.sqrt(5))
    left = 6 - tangent - 0.5 * turn
    assert game.plan("u", (31.5, 22 + left - 0.02)).spent == pytest.approx(5.98, abs=0.02)
    assert not game.plan("u", (31.5, 22 + left + 0.02))
    reach = reach_of(game)
    assert (reach.exact, north(reach) > 23.5, reach.area.covers(shapely.Point(27, 24))) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("terms", "furthest", "exact"),
    [
        ([kit.KeepClear(AWAY, "wood")], 21.5, True),
        ([kit.KeepClear(AWAY, "wood", 1, when="ending")], 20.5, True),
        ([kit.Speed(FAR.allows(3), through="wood")], 23, True),
        ([kit.TerrainCost("wood", times=2)], 21.5 + 4.5 / 2, False),
    ],
)
def test_terrain_stops_or_slows_it(terms, furthest, exact):
    reach = reach_of(game_with(move_with(SIX, *terms), [WOOD]))
    assert (north(reach), reach.exact) == (
        pytest.approx(furthest, abs=0.02 if exact else 0.2),
        exact,
    )


def test_a_road_is_faster_only_along_itself():
    move = move_with(SIX, kit.Speed(FAR.allows(9), along="road"))
    reach = reach_of(game_with(move, [patch("road", 29, 0, 31, 60)]))
    assert reach.area.bounds == pytest.approx((24, 11, 36, 29), abs=0.02)
    assert (reach.exact, reach.area.covers(shapely.Point(31.2, 27))) == (True, False)


def test_what_it_passes_through_leaves_a_hole():
    reach = reach_of(game_with(move_with(SIX, kit.PassThrough("enemies")), foe=(30, 23)))
    assert (reach.area.area, reach.exact) == (pytest.approx(35 * math.pi, abs=0.15), True)


def test_a_waived_rule_does_not_bind():
    game = game_with(move_with(SIX, kit.KeepClear(AWAY, "wood")), [WOOD], waives=("away",))
    assert (north(reach_of(game)), reach_of(game).exact) == (pytest.approx(26, abs=0.01), True)


@pytest.mark.parametrize("house", [False, True])
def test_code_that_forbids_more_is_sampled_and_marked_approximate(house):
    def house_rules(self, position, order, ruling):
        return AWAY.at_most(ruling.end.anchor.x, 32, "ends at")

    if house:
        game = game_with(move_with(SIX), house_rules=house_rules)
    else:
        game = game_with(move_with(SIX, check=no_further_east))
    reach = reach_of(game)
    assert not reach.exact
    assert reach.area.bounds == pytest.approx((24, 14, 32, 26), abs=0.2)


@pytest.mark.parametrize("floors", [False, True])
def test_a_step_that_might_change_floors_makes_it_approximate(floors):
    move = move_with(SIX, steps=(Form("MODEL climb"),))
    game = game_with(move, **({"stands_at": lambda *_: 0.0} if floors else {}))
    assert reach_of(game).exact != floors


def test_a_subclass_does_not_inherit_its_parents_word_for_its_own_code():
    parent = move_with(SIX, check=lambda *_: (), terms_are_complete=lambda *_: True)
    child = type("Child", (type(parent),), {"check": lambda *_: ()})()
    assert [reach_of(game_with(each)).exact for each in (parent, child)] == [True, False]


def test_an_oblong_that_turns_edges_up_to_a_wall_and_is_approximate():
    move = move_with(SIX, kit.Footprint(front=True), faces_travel=True)
    game = game_with(move, [patch("impassable", 0, 22, 60, 23)], base="1x2in")
    assert game.plan("u", (33, 21.3))
    assert not game.plan("u", (33, 21.6))
    assert not reach_of(game).exact


@pytest.mark.parametrize("base", ["1in", "1x2in"])
@pytest.mark.parametrize("seed", range(4))
def test_among_rocks_it_misses_no_random_legal_order(seed, base):
    rng = Random(seed)
    places = (
        kit.Pose(30, 20, rng.uniform(0, 360)).point(ahead=rng.uniform(3, 6)) for _ in range(6)
    )
    rocks = [
        {
            "kind": "impassable",
            "at": list(at),
            "size": rng.choice(["2x1", 1.5]),
            "facing": rng.randrange(90),
        }
        for at in places
    ]
    game = game_with(move_with(SIX), rocks, base=base)
    assert list(reach_misses(game.position, "u", rng, orders=30, plans=6)) == []
