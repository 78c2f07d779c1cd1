"""Drills in games unlike the built-in ones: with secret templates, and with points on a grid."""

import pytest

from drillbook import Grid, TurnOrder
from drillbook.compare import reach_over_turns
from drillbook.compare.drills import read_drills
from drillbook.compare.rulesets import Ruleset
from drillbook.compare.solving import solve
from drillbook.compare.translate_position import translate_position
from tests.tables import game_of, starter_module

Dogfight = starter_module("dogfight").Mine
Hexes = starter_module("hex").Mine
Groups = starter_module("group").Mine


class RevealedAsTheTurnEnds(Dogfight):
    def end_phase(self, play):
        for unit in play.position.units if play.position.phase == "actions" else ():
            play.reveal(unit)


class Drawn(Groups):
    turn_order = TurnOrder("draw")


def played(system, enemy=None, **aim):
    drill = {"id": "mine", "aim": aim} | ({"enemy": {"at": enemy}} if enemy else {})
    return solve(read_drills({"drills": [drill]})[0], Ruleset("mine", system))


def test_the_troops_win_every_draw_and_the_drill_replays():
    """Two moves of 4 in fall short of 11.5, and urging both would be less likely than not."""
    result = played(Drawn, enemy=["20in", "20in"], to=[0, "11.5in"])
    assert (result.outcome, result.turns, result.distance) == ("done", 3, pytest.approx(11.5))
    assert result.open().unit("troops").pose == result.run.unit.pose


class SlowestFirst(Dogfight):
    turn_order = TurnOrder("initiative", lambda unit: -unit.profile.speed)


def test_fast_troops_wait_each_turn_for_an_enemy_that_goes_before_them():
    drill = {"id": "mine", "troops": "fast", "enemy": {"at": ["20in", "20in"]}}
    (drill,) = read_drills({"drills": [drill | {"aim": {"to": [0, "12in"]}}]})
    result = solve(drill, Ruleset("mine", SlowestFirst))
    assert (result.outcome, result.turns, result.distance) == ("done", 2, 12)
    assert result.open().unit("troops").pose == result.run.unit.pose


def test_a_unit_that_waits_for_a_friend_to_go_has_its_reach_and_can_be_drilled():
    planes = [
        {"name": name, "side": "blue", "at": [x, 5], "profile": {"speed": speed}}
        for name, x, speed in (("slow", 10, 4), ("fast", 30, 6))
    ]
    game = game_of(*planes, system=SlowestFirst)
    assert not game.check("fast dial: straight").legal
    assert game.reach("fast")[0].area.bounds[3] == pytest.approx(5 + 6, abs=0.1)
    position = translate_position(game, "fast", Ruleset(SlowestFirst.id, SlowestFirst)).position
    assert (position.turn, position.trial("fast dial: straight").legal) == (1, True)


def test_the_roll_that_opens_the_first_turn_goes_well_too():
    assert played(Groups, furthest="ahead").setup.position.resources("blue")["pips"] == 6


@pytest.mark.parametrize("system", [Dogfight, RevealedAsTheTurnEnds])
def test_three_secret_templates_of_4_in_take_three_turns_to_go_12(system):
    result = played(system, to=[0, "12in"])
    assert (result.outcome, result.turns, result.distance) == ("done", 3, 12)
    assert [move.before.turn for move in result.moves] == [1, 2, 3]
    assert result.open().unit("troops").pose == result.run.unit.pose


def test_a_reach_over_two_turns_flies_two_secret_templates():
    setup = played(Dogfight, furthest="ahead").setup
    (reach,) = reach_over_turns(setup.position, "troops", 2)
    assert reach.area.bounds[3] - setup.position.unit("troops").pose.y == pytest.approx(8, abs=0.1)


@pytest.mark.parametrize("size", [1, 1.25])
def test_facing_about_on_hexes_costs_three_of_five_points_whatever_their_size(size):
    result = played(type("Sized", (Hexes,), {"grid": Grid("hex", size)}), facing=180)
    assert (result.distance, result.share) == pytest.approx((3 * size, 3 / 5))
    assert result.note == f"costs 3 points, each counted as {size} in"
