"""Deploying, Scouts, Vanguards and Ambush. Blue's zone ends at y 12, and red's starts at y 36."""

import pytest

from tests.plugins.ninth_age.field import blue, broken, field, patch, red

ZONES = {"blue": {"at": [30, 6], "size": "60x12"}, "red": {"at": [30, 48], "size": "60x24"}}


def mission(*pieces, **more):
    waiting = ({k: v for k, v in each.items() if k != "at"} for each in (*pieces, red()))
    return field(*waiting, mission={"turns": 6, "zones": ZONES}, **more)


@pytest.mark.parametrize(("x", "rules"), [(36, {"deploy"}), (36.01, set())])
def test_a_side_may_go_on_deploying_more_than_an_inch_apart(x, rules):
    game = mission(blue(), blue("bows"), orders=["spears deploy 30 6"])
    assert broken(game, f"bows deploy {x} 6") == rules
    assert game.check("orcs deploy 30 50").legal


@pytest.mark.parametrize(
    ("traits", "y", "rules"),
    [([], 10.01, {"deploy"}), (["scout"], 22, set()), (["scout"], 22.01, {"scout"})],
)
def test_scouts_stay_12_from_the_enemy_zone(traits, y, rules):
    assert broken(mission(blue(traits=traits)), f"spears deploy 30 {y}") == rules


def test_a_scout_cannot_charge_in_the_first_player_turn_only():
    game = mission(blue(traits=["scout"]), orders=["spears deploy 30 22", "orcs deploy 30 38"])
    assert broken(game, "spears charge orcs") == {"first-turn-charge"}
    game.play("end"), game.play("end")
    assert game.check("spears charge orcs").legal


def test_a_character_deploys_inside_a_unit_and_an_attached_one_must():
    hero = blue("hero", models=1, traits=["character", "attached"])
    game = mission(hero, blue(), orders=["spears deploy 30 8"])
    assert broken(game, "hero deploy 10 6") == {"who-may-join"}
    assert game.play("hero deploy").legal
    assert game.unit("spears").size == 21


@pytest.mark.parametrize(
    ("more", "red_y", "length", "rules"),
    [
        ({"mobility": 8}, 50, 12, set()),
        ({"mobility": 8}, 50, 12.01, {"vanguard"}),
        ({"vanguard": 3}, 50, 6.01, {"snake-distance", "final-position"}),
        ({"traits": ["vanguard", "scout"]}, 38, 5.99, set()),
        ({"traits": ["vanguard", "scout"]}, 38, 6, {"vanguard"}),
    ],
)
def test_the_limits_of_a_vanguard_move(more, red_y, length, rules):
    y = 22 if "traits" in more else 6
    orders = [f"spears deploy 30 {y}", f"orcs deploy 30 {red_y}"]
    game = mission(blue(**{"traits": ["vanguard"]} | more), orders=orders)
    assert broken(game, f"spears vanguard march: forward {length}") == rules


def test_the_game_starts_after_the_defenders_vanguard():
    game = mission(
        blue(), orders=["spears deploy 30 6", "orcs take-advantage", "orcs deploy 30 50"]
    )
    assert broken(game, "orcs vanguard advance: forward 3.01") == {"snake-distance"}
    assert game.play("orcs vanguard march: forward 6").legal
    game.play("next")
    assert game.position.turn == 1
    assert "no-shooting" not in game.unit("orcs").marks


def in_ambush(die, *terrain, turns=1, **more):
    orders = ["spears reserve", "orcs deploy 30 50", *["end"] * 2 * turns]
    return mission(blue(traits=["ambush"], **more), *terrain, orders=orders, dice=[die] * turns)


@pytest.mark.parametrize(
    ("die", "turns", "arrives"), [(3, 0, False), (2, 1, False), (3, 1, True), (1, 4, True)]
)
def test_an_ambush_arrives_on_a_three_from_turn_two_and_surely_in_turn_five(die, turns, arrives):
    game = in_ambush(die, turns=turns)
    ruling = game.play("spears ambush 2 30 facing 90")
    assert (ruling.legal, game.unit("spears").on_table) == (arrives, arrives)


@pytest.mark.parametrize(("x", "rules"), [(3.45, set()), (3.46, {"ambush"})])
def test_three_corners_must_be_within_6_of_the_point(x, rules):
    # Its front corners are 2.5 to each side, so they may be 5.454 from the edge.
    assert broken(in_ambush(3), f"spears ambush {x} 30 facing 90") == rules


def test_nothing_may_stand_between_an_ambush_and_its_point():
    game = in_ambush(3, patch(0.2, 29, 0.4, 31), models=5)
    assert broken(game, "spears ambush 4 30 facing 90") == {"ambush"}
