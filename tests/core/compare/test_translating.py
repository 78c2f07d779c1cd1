import pytest

import drillbook
from drillbook.compare.rulesets import find_rulesets
from drillbook.compare.solving import look, solve
from drillbook.compare.study import Situation
from drillbook.compare.translating import translated
from tests.tables import BUILT_IN


def regiment(name, at, side="blue", mobility=5, **more):
    profile = {"mobility": mobility, "charge": 4}
    unit = {"name": name, "side": side, "at": at, "base": "1x1in", "models": 12, "files": 6}
    return {**unit, "profile": profile, **more}


def battle(**more):
    terrain = [
        {"name": "oaks", "kind": "forest", "at": [40, 30], "size": 6},
        {"name": "knoll", "kind": "hill", "at": [60, 10], "size": "6x4"},
    ]
    units = [
        regiment("pikes", [20, 10], traits=["musician"]),
        regiment("riders", [50, 40], "red", mobility=9, facing=180),
    ]
    return drillbook.load({"system": "ninth-age", "terrain": terrain, "units": units, **more})


def carried(system, unit="pikes", **more):
    return translated(battle(**more), unit, find_rulesets([system])[0])


def test_a_position_keeps_its_true_size_in_a_game_of_centimetres():
    stage = carried("small-table")
    pikes = stage.position.unit("pikes")
    assert pikes.pose.at == pytest.approx((20 * 2.54, 10 * 2.54))
    assert (pikes.width, pikes.depth) == pytest.approx((6 * 2.54, 2 * 2.54))
    assert stage.position.size == pytest.approx((72 * 2.54, 48 * 2.54))


def test_what_did_not_translate_is_told():
    stage = carried("warstrike")
    notes = "\n".join(stage.notes)
    assert [piece.kind for piece in stage.position.terrain] == ["wood"]
    for told in ("no hill in this game: knoll", "forest is played as wood", "musician", "loose"):
        assert told in notes


def test_a_unit_becomes_the_troops_that_it_is_most_like():
    position = carried("small-table").position
    assert [position.unit(name).profile.move for name in ("pikes", "riders")] == [4, 9]


def test_its_own_game_takes_it_as_it_is():
    stage = carried("ninth-age")
    assert (stage.position.unit("pikes").profile.mobility, list(stage.notes)) == (5, [])


def test_a_unit_that_cannot_move_now_is_shown_in_its_next_turn():
    assert carried("ninth-age", "riders").position.side == "red"
    stage = carried("ninth-age", orders=["pikes advance: forward 1"])
    assert (stage.position.turn, stage.position.unit("pikes").pose.y) == (2, 11)
    assert "next turn" in stage.notes[0]


def test_a_place_on_the_table_is_the_same_place_in_each_game():
    situation = Situation.of_game(battle(), "riders", (50, 34))
    for system, scale in (("ninth-age", 1), ("small-table", 2.54)):
        result = solve(situation.drill, find_rulesets([system])[0], situation.setting)
        end = result.open().unit("riders").pose.at
        assert end == pytest.approx((50 * scale, 34 * scale), abs=0.02)


@pytest.mark.parametrize("source", BUILT_IN)
def test_every_games_first_steps_can_be_set_out_in_every_other(source):
    game = drillbook.load(f"{source}/first-steps")
    name = game.position.units[0].name
    for contender in find_rulesets(BUILT_IN):
        assert translated(game, name, contender).position.unit(name).on_table


def test_reach_is_that_of_the_other_games_troops():
    outlook = look(Situation.of_game(battle(), "pikes").setting, find_rulesets(["warstrike"])[0])
    assert max(outlook.furthest.values()) == pytest.approx(2 * 6, abs=0.1)
