"""The rules that a trait or a mission's option brings in."""

import pytest

import drillbook
from tests.plugins.flames_of_war.teams import (
    at,
    box,
    broken,
    carriers,
    game_of,
    infantry,
    play,
    tanks,
    team,
)
from tests.plugins.flames_of_war.test_deployment import mission, troop


def having(*traits):
    return {"traits": list(traits)}


@pytest.mark.parametrize(
    ("kind", "trait", "ground", "order", "without", "with_it"),
    [
        (infantry, "hunters", "wood", "dash to 20 22", ["dash-speed"], []),
        (infantry, "hunters", "crops", "dash to 20 22", ["dash-speed"], ["dash-speed"]),
        (tanks, "amphibious", "river", "dash to 20 22", ["impassable"], []),
        (tanks, "amphibious", "cliff", "to 20 18", ["impassable"], ["impassable"]),
        (infantry, "cavalry", "building", "to 20 13", [], ["impassable"]),
    ],
)
def test_a_trait_changes_one_kind_of_terrain(kind, trait, ground, order, without, with_it):
    for traits, breaches in ((), without), ((trait,), with_it):
        unit = kind("u", one=(20, 10), more=having(*traits))
        game = game_of(unit, terrain=[box(ground, 10, 12, 30, 14)])
        assert broken(game, f"u move: one {order}") == breaches


@pytest.mark.parametrize(
    ("trait", "ground", "faces"),
    [("hedge-cutter", "hedge", 5), ("hedge-cutter", "wall", 4), ("amphibious", "river", 4)],
)
def test_the_cross_test_that_a_trait_leaves(trait, ground, faces):
    unit = tanks("u", one=(20, 10), more=having(trait))
    game = game_of(unit, terrain=[box(ground, 10, 12, 30, 13)])
    assert game.check("u move: one to 20 18").chance == pytest.approx(faces / 6)


def climbers(y, die):
    unit = infantry("u", one=(20, y), more=having("mountaineers"), profile={"skill": 3})
    return game_of(unit, terrain=[box("cliff", 10, 12, 30, 13)], dice=[die])


@pytest.mark.parametrize(("die", "y"), [(3, 18.5), (2, 11.5)])
def test_mountaineers_climb_from_beside_a_cliff_at_terrain_dash_on_a_skill_test(die, y):
    assert broken(climbers(10.49, die), "u move: one dash to 20 18") == ["special-terrain"]
    game = climbers(10.5, die)
    assert broken(game, "u move: one to 20 18") == ["special-terrain"]
    assert broken(game, "u move: one dash to 20 18.51") == ["dash-speed"]
    play(game, "u move: one dash to 20 18.5")
    assert team(game, "one").pose.at == at(20, y)


@pytest.mark.parametrize(("x", "breaches"), [(40.5, ["impassable"]), (39.5, [])])
def test_a_tank_is_not_set_down_in_a_building(x, breaches):
    terrain = [box("building", 40, 0, 44, 6)]
    game = mission(troop("a"), terrain=terrain, options={"reserves": "immediate"}, dice=[5])
    assert broken(game, f"a deploy {x} 2") == breaches
    play(game, "a reserve")
    assert broken(game, f"a arrive {x} 2") == breaches


def pair(*dice, traits=(), x=23, **more):
    unit = tanks("t", one=(20, 10), two=(x, 10), more=having(*traits))
    return game_of(unit, tanks("o", other=(60, 10)), dice=list(dice), **more)


@pytest.mark.parametrize(("die", "y"), [(4, 6), (3, 10)])
def test_shoot_and_scoot_is_4_on_a_skill_test_and_ends_the_movement_step(die, y):
    game = pair(die)
    assert broken(game, "t shoot-and-scoot: one to 20 5.99") == ["shoot-and-scoot"]
    play(game, "t shoot-and-scoot: one to 20 6, rest follow")
    assert team(game, "two").pose.at == at(23, y)
    assert broken(game, "o move: other to 60 12") == ["charge-into-contact"]
    assert broken(game, "o shoot-and-scoot: other to 60 12") == []
    assert "no-assault" in game.unit("t").marks


@pytest.mark.parametrize(
    ("mover", "scooter", "legal"),
    [("two", "one", True), ("two", "two", False), ("one", "two", False)],
)
def test_only_teams_that_stood_still_with_their_leader_scoot(mover, scooter, legal):
    game, x = pair(), {"one": 20, "two": 23}
    play(game, f"t move: {mover} to {x[mover]} 11")
    assert game.check(f"t shoot-and-scoot: {scooter} to {x[scooter]} 8").legal == legal


@pytest.mark.parametrize(
    ("x", "on", "legal"), [(27, True, True), (27.01, True, False), (23, False, False)]
)
def test_a_scoot_needs_command_and_its_option(x, on, legal):
    game = pair(x=x, options={"shoot-and-scoot": on})
    assert game.check("t shoot-and-scoot: two to 25 8").legal == legal


@pytest.mark.parametrize(
    ("traits", "die", "scoots", "crosses"),
    [
        ((), 4, False, False),
        (("stormtroopers",), 4, True, True),
        (("stormtroopers",), 3, False, False),
        (("seek-strike-and-destroy",), 4, True, False),
        (("seek-strike-and-destroy",), 3, False, False),
    ],
)
def test_a_second_order_after_a_blitz(traits, die, scoots, crosses):
    game = pair(die, traits=traits)
    play(game, "t blitz: one to 20 14")
    assert game.check("t shoot-and-scoot: one to 20 12").legal == scoots
    assert game.check("t cross-here").legal == crosses
    assert not game.check("t blitz: one to 20 12").legal


def test_stormtroopers_have_no_third_order():
    game = pair(4, traits=["stormtroopers"])
    play(game, "t cross-here", "t blitz: one to 20 14", "t move: one to 20 15")
    assert broken(game, "t follow-me: one to 20 16") == ["second-order"]


def test_riders_go_on_foot_only_as_the_movement_step_starts():
    assert not pair().check("t go-on-foot").legal
    game = pair(traits=["dismount"])
    play(game, "o move: other to 60 12")
    assert broken(game, "t go-on-foot") == ["dismount"]
    play(game, "end", "t go-on-foot")
    assert broken(game, "t move: one to 20 18") == []
    assert broken(game, "t move: one to 20 18.01") == ["tactical"]


@pytest.mark.parametrize(
    ("riders", "hull", "speed", "y", "legal"),
    [
        (["tank-escort"], [], "", 26, True),
        (["tank-escort"], [], "", 26.02, False),
        ([], [], "", 26, False),
        ([], ["close-assault"], "", 26, True),
        ([], ["close-assault"], "dash", 26, False),
    ],
)
def test_some_passengers_charge_4_from_the_hull(riders, hull, speed, y, legal):
    """The hull's front ends at 21, and the rider's centre stops 1 short of the enemy's."""
    game = game_of(
        carriers("c", hull=(20, 10), more=having(*hull)),
        infantry("i", rider=(30, 10), more=having(*riders) | {"mounted": "c"}),
        infantry("e", side="red", foe=(20, y)),
    )
    play(game, f"force c move: hull {speed} to 20 20")
    assert game.play("i charge e").legal == legal
    assert ("engaged" in game.unit("i").marks) == bool(game.unit("i").ground) == legal


def scattered(die, side="blue", *more):
    options = {"reserves": "immediate", "scattered-reserves": True}
    here = troop("here", at=[70, 30]), troop("there", "red", at=[30, 30])
    game = mission(*here, troop("a", side), *more, options=options, dice=[5, die])
    kept = [f"{name} reserve" for name in ("a", *(each["name"] for each in more))]
    play(game, *kept, *["end"] * (side == "red"))
    return game


@pytest.mark.parametrize(
    ("die", "side", "near", "far"),
    [
        (2, "blue", "16.5 1", "16.51 1"),
        (1, "blue", "0.5 17", "0.5 17.01"),
        (3, "blue", "50 2", "50 2.01"),
        (4, "blue", "1 2", "1 9"),
        (5, "blue", "83.5 1", "83.49 1"),
        (1, "red", "83.5 59", "83.49 59"),
        (4, "red", "50 58", "50 2"),
    ],
)
def test_a_die_picks_where_scattered_reserves_arrive(die, side, near, far):
    game = scattered(die, side)
    assert "scattered-reserves" in broken(game, f"a arrive {near}")
    assert game.unit("a") in game.to_move
    play(game, "a scatter")
    assert not game.check("a scatter").legal
    assert broken(game, f"a arrive {far}") == ["scattered-reserves"]
    play(game, f"a arrive {near}")


def test_scattering_spends_the_arrival_and_brings_the_attachment_to_the_same_place():
    game = scattered(1, "blue", troop("trucks", **{"attached-to": "a"}), troop("b"))
    play(game, "a scatter")
    assert broken(game, "b scatter") == ["reserves"]
    assert broken(game, "trucks arrive 50 1") == ["scattered-reserves"]
    play(game, "trucks arrive 5 1", "a arrive 9 1")


@pytest.mark.parametrize(("side", "legal"), [("blue", True), ("red", False)])
def test_a_mission_may_favour_one_side(side, legal):
    options = {"reserves": "immediate", "reserves-for": side, "spearheads-for": side}
    game = mission(
        troop("s", traits=["spearhead"]), troop("b"), options=options | {"ambush-for": side}
    )
    assert game.check("s reserve").legal == game.check("s lie-in-ambush").legal == legal
    play(game, "s deploy 50 9")
    assert (
        game.check("s spearhead: m1 to 50 12").legal == game.check("b deploy 55 12").legal == legal
    )


def test_an_option_that_names_no_side_is_reported():
    with pytest.raises(drillbook.InputError, match="ambush-for must be blue or red, not 'bleu'"):
        mission(troop("a"), options={"ambush-for": "bleu"})


def ambush(*traits, enemy=(95, 58), **more):
    units = troop("a", traits=list(traits)), troop("b"), troop("e", "red", at=list(enemy))
    game = mission(*units, options={"ambush-for": "blue"}, **more)
    play(game, "a lie-in-ambush")
    return game


def test_one_unit_lies_in_ambush_besides_snipers_and_comes_before_any_other_order():
    assert broken(ambush("sniper"), "b lie-in-ambush") == []
    game = ambush()
    assert broken(game, "b lie-in-ambush") == ["ambush"]
    play(game, "b deploy 10 5", "b move: m1 to 10 9")
    assert broken(game, "a ambush 50 5") == ["ambush"]
    play(game, "end", "end", "a ambush 50 5", "a move: m1 to 50 15")


@pytest.mark.parametrize(
    ("traits", "enemy", "hedge", "limit"),
    [
        ((), (95, 58), False, 9.01),
        (("sniper",), (95, 58), False, 49.01),
        ((), (50, 24), False, 6),
        ((), (50, 14), True, 8),
        (("large-gun",), (50, 24), True, 6),
    ],
)
def test_where_an_ambush_may_be_set_down(traits, enemy, hedge, limit):
    game = ambush(*traits, enemy=enemy, terrain=[box("hedge", 30, 11, 70, 12)] * hedge)
    play(game, "b deploy 10 5")
    assert broken(game, f"a ambush 50 {limit - 0.01}") == []
    assert broken(game, f"a ambush 50 {limit}") == ["ambush"]
