"""Places at the very edge of what the judge allows, or that few orders lead to."""

import pytest
import shapely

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


def test_a_tank_is_not_shown_in_a_wedge_that_it_can_only_nose_into():
    speeds = {"tactical": 10, "terrain-dash": 12, "country-dash": 18, "road-dash": 20}
    tank = {"base": "30x60mm", "models": 1, "profile": {"type": "tank", **speeds}}
    rocks = [([36.93, 37.35], "2.4x3.0", 139), ([35.82, 41.95], "4.5x0.9", 109)]
    game = game_of("flames-of-war", tank, 320, *(("impassable", *each) for each in rocks))
    for place, fits in (((35, 39.13), False), ((34.6, 39.1), True)):
        assert bool(game.plan("u", place)) == fits
        assert game.reach("u")[0].area.contains(shapely.Point(place)) == fits


@pytest.mark.parametrize(
    "steps",
    [
        "turn about, wheel left 9.3, turn left, wheel left 22.9",
        "wheel right 7.5, wheel left 5.7, turn about, forward 0.45, turn left",
        "wheel right 7.7, turn right, forward 0.73, turn left",
        "turn right, forward 0.63, turn about, wheel left 2.8, forward 0.56",
    ],
)
def test_a_facing_that_takes_two_turns_and_a_wheel_has_a_plan_as_cheap(steps):
    game = game_of("warhammer-6", FOOT, 0)
    witness = game.check(f"u move: {steps}")
    plan = game.plan("u", witness.end.anchor.at, witness.end.anchor.facing)
    assert witness.legal
    assert plan
    assert plan.spent <= witness.spent + 0.1


def test_the_narrow_end_of_a_crack_in_the_reach_is_not_shaded():
    horse = {"models": 2, "files": 2, "profile": {"move": 9}}
    game = game_of("small-table", horse, 350, ("impassable", [34.92, 44.64], "3.6x1.7", 96))
    outline = game.reach("u")[0].area.buffer(-0.1).boundary
    tip = shapely.shortest_line(outline, shapely.Point(39.62, 42.7)).coords[0]
    assert game.plan("u", tip)
