import math

import pytest

import drillbook
from drillbook.referee import playing
from drillbook.search.plan import find_plan
from tests.core.search.fields import KITE, REGIMENT, SCOUT, Kites, field, foe, patch

TANK = {
    "base": "1x2",
    "models": 1,
    "profile": {"type": "tank", "tactical": 10, "cross": "3+"}
    | {"terrain-dash": 12, "country-dash": 18, "road-dash": 20},
}


def why(found):
    return {breach.rule.id for breach in found.why_not}


@pytest.mark.parametrize(("y", "order"), [(24, "advance: forward 4"), (28, "march: forward 8")])
def test_the_first_move_that_can_afford_it_is_used(y, order):
    found = field("ninth-age", REGIMENT).plan("u", (30, y))
    assert (found.orders, found.spent, found.chance) == ((f"u {order}",), pytest.approx(y - 20), 1)


def test_a_place_too_far_gets_the_reason_and_the_nearest():
    found = field("ninth-age", REGIMENT).plan("u", (30, 28.1))
    assert not found
    assert "snake-distance" in why(found)
    assert found.nearest.orders == ("u march: forward 8",)


@pytest.mark.parametrize(("system", "cost"), [("ninth-age", 5), ("warhammer-6", 5 * math.pi / 2)])
def test_a_right_angle_wheel_costs_what_its_game_says(system, cost):
    # About the corner at 32.5 22, the centre swings from 2.5 left and 2 back to 2 left and 2.5 on.
    found = field(system, REGIMENT).plan("u", (30.5, 24.5), 90)
    assert (found.orders, found.spent) == (("u march: wheel right 90",), pytest.approx(cost))


def test_difficult_ground_is_paid_for():
    wood = patch("difficult", 0, 23, 60, 40)
    game = field("warhammer-6", REGIMENT, terrain=[wood])
    assert game.plan("u", (30, 22.5)).spent == pytest.approx(1 + 2 * 1.5)
    assert not game.plan("u", (30, 22.6))


def test_a_leader_goes_round_a_pillar_by_the_taut_string():
    pillar = {"name": "pillar", "kind": "impassable", "at": [30, 23], "size": 3}
    found = field("warstrike", SCOUT, terrain=[pillar]).plan("u", (30, 26))
    taut = 2 * math.sqrt(3**2 - 2**2) + 2 * (math.pi - 2 * math.acos(2 / 3))
    assert taut <= found.spent <= taut + 0.05
    assert "double" in found.orders[0]


def test_followers_keep_their_places_beside_the_leader():
    game = field("warstrike", {**SCOUT, "models": 5})
    before = game.unit("u")
    x, y = before.leader.pose.at
    game.play(*game.plan("u", (x + 3, y + 4)).orders)
    for was, now in zip(before.models, game.unit("u").models, strict=True):
        assert now.pose.at == pytest.approx((was.pose.x + 3, was.pose.y + 4), abs=0.01)


@pytest.mark.parametrize(("walls", "chance"), [(0, 1), (1, 4 / 6), (2, 4 / 6 * 4 / 6)])
def test_each_crossing_multiplies_the_odds(walls, chance):
    terrain = [patch("wall", 0, y, 60, y + 0.2) for y in (22, 26)[:walls]]
    found = field("flames-of-war", TANK, terrain=terrain).plan("u", (30, 29))
    assert (found.spent, found.chance) == (pytest.approx(9), pytest.approx(chance))


@pytest.mark.parametrize(
    ("system", "mover", "half"), [("ninth-age", REGIMENT, 4), ("warstrike", SCOUT, 2)]
)
def test_a_walled_in_unit_is_answered_without_trying_every_order(system, mover, half, monkeypatch):
    west, south, east, north = 30 - half, 20 - half, 30 + half, 20 + half
    walls = [
        patch("impassable", west - 1, south - 1, west, north + 1),
        patch("impassable", east, south - 1, east + 1, north + 1),
        patch("impassable", west, south - 1, east, south),
        patch("impassable", west, north, east, north + 0.1),
    ]
    game, asked, check = field(system, mover, terrain=walls), [], playing.check
    monkeypatch.setattr(playing, "check", lambda *args: asked.append(args) or check(*args))
    found = game.plan("u", (30, 27.5))
    assert not found
    assert "impassable" in why(found)
    assert game.check(*found.nearest.orders).legal
    assert 0 < len(asked) < 200


def test_a_unit_that_has_moved_is_told_so():
    game = field("ninth-age", REGIMENT, foe(20))
    game.play("u advance: forward 1")
    found = game.plan("u", (30, 22))
    assert (why(found), found.nearest) == ({"one-move"}, None)
    assert why(game.plan("foe", (30, 42))) == {"turn-order"}


def test_only_the_verbs_asked_for_are_tried():
    found = find_plan(field("ninth-age", REGIMENT).position, "u", (30, 22), verbs=["march"])
    assert found.orders == ("u march: forward 2",)


def test_a_place_off_a_cursor_is_written_to_two_decimals():
    (order,) = field("warstrike", SCOUT).plan("u", (31.23456, 22.34567)).orders
    assert order.endswith("to 31.23 22.35")


@pytest.mark.parametrize("place", [(math.nan, 1), (1, math.inf), (1, 2, 3)])
def test_a_place_that_is_none_is_bad_input(place):
    with pytest.raises(drillbook.InputError, match="X Y"):
        field("ninth-age", REGIMENT).plan("u", place)


def test_templates_are_strung_together():
    found = field(Kites, KITE).plan("u", (32, 25), 90)
    assert (found.orders, found.spent) == (("u fly: straight, bank right",), 2)


def test_a_place_between_the_ends_of_templates_says_so():
    found = field(Kites, KITE).plan("u", (30, 26.5))
    assert "steps are fixed" in found.why_not[0].message
    assert found.nearest.orders == ("u fly: straight, straight",)


def test_a_place_beyond_all_templates_blames_the_allowance():
    (breach,) = field(Kites, KITE).plan("u", (30, 40)).why_not
    assert (breach.rule.id, breach.measured, breach.limit) == ("fuel", 20, pytest.approx(9))
