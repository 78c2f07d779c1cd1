"""Reach and plans that join a move to Blitz or Follow Me. A tank goes 10, or dashes 12 or 18."""

import math
import random

import pytest
import shapely

from tests.plugins.flames_of_war.teams import box, game_of, infantry, play, tanks

FIELD = box("crops", 0, 0, 100, 100)


def furthest(game):
    """For each reach, how far it goes from (50, 50), and its chance."""
    start = shapely.Point(50, 50)
    return {
        each.move: (
            pytest.approx(shapely.hausdorff_distance(start, each.area), abs=0.1),
            each.chance,
        )
        for each in game.reach("t")
    }


def played_out(game, plan):
    for order in plan.orders:
        assert game.play(order, dice=[6] * len(game.check(order).odds)).legal
    return game.unit("t").anchor.at


def test_follow_me_takes_a_tank_16_through_crops_at_even_odds():
    reach = furthest(game_of(tanks("t", a=(50, 50)), terrain=[FIELD]))
    assert reach["move"] == (12, 1)
    assert reach["move then follow-me"] == (16, 0.5)
    assert reach["blitz then move"] == (14, 0.5)


def test_a_blitz_that_adds_nothing_to_a_dash_is_left_out():
    game = game_of(tanks("t", a=(50, 50), profile={"motivation": 3}))
    assert furthest(game) == {"move": (18, 1), "blitz": (4, 1), "move then follow-me": (22, 2 / 3)}


@pytest.mark.parametrize(("y", "orders"), [(62, 1), (62.1, 2), (66, 2), (66.1, 0)])
def test_a_plan_takes_an_extra_move_only_if_it_must(y, orders):
    game = game_of(tanks("t", a=(50, 50), b=(53, 50), c=(47, 48)), terrain=[FIELD])
    plan = game.plan("t", (50, y))
    assert len(plan.orders) == orders
    if orders:
        assert (plan.chance, plan.spent) == pytest.approx((1 / orders, y - 50), abs=0.02)
        assert played_out(game, plan) == pytest.approx((50, y), abs=0.01)


@pytest.mark.parametrize(("skill", "verbs"), [(3, ["blitz", "move"]), (5, ["move", "follow-me"])])
def test_the_likelier_test_is_taken(skill, verbs):
    game = game_of(tanks("t", a=(50, 50), profile={"skill": skill}), terrain=[FIELD])
    plan = game.plan("t", (50, 63))
    assert [order.split()[1].strip(":") for order in plan.orders] == verbs
    assert plan.chance == pytest.approx(max(7 - skill, 3) / 6)


def test_a_unit_has_one_order_and_none_that_its_game_leaves_out():
    game = game_of(tanks("t", a=(50, 50)), terrain=[FIELD], options={"follow-me": False})
    assert "move then follow-me" not in furthest(game)
    assert not game.plan("t", (50, 64.1))
    game = game_of(tanks("t", a=(50, 50)), terrain=[FIELD])
    play(game, "t cross-here")
    assert list(furthest(game)) == ["move"]


def test_an_extra_move_does_not_jump_a_thin_wall():
    wall = box("impassable", 0, 61, 100, 61.1)
    for each in game_of(tanks("t", a=(50, 50)), terrain=[FIELD, wall]).reach("t"):
        assert each.area.bounds[3] < 61


@pytest.mark.parametrize("seed", range(3))
def test_places_in_the_reach_of_two_moves_have_plans_that_end_there(seed):
    rng = random.Random(seed)

    def somewhere(distance):
        angle = rng.uniform(0, math.tau)
        return 50 + distance * math.sin(angle), 50 + distance * math.cos(angle)

    corners = [somewhere(rng.uniform(7, 13)) for _ in range(3)]
    rocks = [box("building", x, y, x + 2, y + 2, f"b{n}") for n, (x, y) in enumerate(corners)]
    enemy = infantry("e", side="red", x=somewhere(20))
    game = game_of(tanks("t", a=(50, 50)), enemy, terrain=[FIELD, *rocks])
    (pair,) = (each for each in game.reach("t") if each.move == "move then follow-me")
    for _ in range(5):
        place = pair.area.buffer(-0.1).boundary.interpolate(rng.random(), normalized=True).coords[0]
        plan = game.plan("t", place)
        assert played_out(game, plan) == pytest.approx(place, abs=0.01)
        for _ in plan.orders:
            game.undo()


def test_teams_in_close_order_at_awkward_places_have_extra_moves_too():
    x = 50 + 1 / 3
    game = game_of(tanks("t", a=(x, x), b=(x + 1, x), c=(x - 1, x)))
    assert "move then follow-me" in furthest(game)


def test_follow_me_sets_out_only_from_where_a_dash_has_room_to_turn_beside_a_wood():
    game = game_of(tanks("t", a=(50, 50)), terrain=[box("wood", 46, 63, 54, 75)])
    (pair,) = (each for each in game.reach("t") if each.move == "move then follow-me")
    outline = pair.area.buffer(-0.1).boundary & shapely.box(47, 60, 53, 76)
    for share in (0.1, 0.3, 0.5, 0.7, 0.9):
        assert game.plan("t", outline.interpolate(share, normalized=True).coords[0])
