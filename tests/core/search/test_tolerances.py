"""Plans at the very edge of what the judge allows, where the search's own rounding matters."""

import pytest

import drillbook

FOOT = {"base": "20x20mm", "models": 18, "files": 5, "profile": {"move": 4}}
MONSTER = {"base": "50x75mm", "profile": {"move": 6, "type": "monster"}}


def game_of(system, unit, facing, *terrain):
    unit = {**unit, "name": "u", "side": "blue", "at": [40, 40], "facing": facing}
    keys = ("kind", "at", "size", "facing")
    terrain = [dict(zip(keys, each, strict=True)) for each in terrain]
    return drillbook.load({"system": system, "table": "80x80", "units": [unit], "terrain": terrain})


def test_a_block_in_slow_ground_is_not_sent_to_graze_its_way_out():
    game = game_of("warhammer-6", FOOT, 280, ("difficult", [40.02, 43.01], "1.9x1.3", 93))
    plan = game.plan("u", game.check("u move: forward 1.88").end.anchor.at)
    assert plan.spent <= 2 * 1.88 + 0.02


def test_a_place_that_takes_the_whole_move_to_pass_a_rock_has_a_plan():
    game = game_of("warhammer-6", MONSTER, 211, ("impassable", [33.22, 30.13], "2.3x0.9", 88))
    witness = game.check("u march: forward 9.06, pivot left 20, forward 2.94")
    assert witness.legal
    assert game.plan("u", witness.end.anchor.at)


@pytest.mark.parametrize("place", [(39.64, 37.21), (39.68, 37.39)])
def test_a_block_that_starts_just_inside_a_rock_may_still_pivot_past_its_corner(place):
    horse = {"models": 2, "files": 2, "profile": {"move": 9}}
    game = game_of("small-table", horse, 234, ("impassable", [41.74, 42.91], "1.5x4.0", 28))
    assert game.plan("u", place)
