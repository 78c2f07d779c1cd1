import math

import pytest
import shapely

from tests.core.search.fields import KITE, REGIMENT, SCOUT, Kites, field, foe, patch


def areas(game, name="u"):
    return {each.move: each.area for each in game.reach(name)}


def north(area):
    """How far up the mover's own line an area goes."""
    return area.intersection(shapely.LineString([(30, 0), (30, 60)])).bounds[3]


def test_a_free_pivot_makes_a_disc_and_a_march_goes_only_forwards():
    found = areas(field("ninth-age", REGIMENT))
    assert found["advance"].area == pytest.approx(math.pi * 4**2, rel=0.02)
    assert found["reform"].area == pytest.approx(math.pi * 2**2, rel=0.02)
    assert found["march"].bounds[1::2] == pytest.approx((20, 28), abs=0.05)


def test_an_outline_never_passes_the_allowance():
    corners = shapely.get_coordinates(areas(field("warstrike", SCOUT))["move"])
    assert [math.dist(each, (30, 20)) for each in corners] == pytest.approx(
        [12] * len(corners), abs=0.001
    )


def test_a_block_stops_an_inch_short_of_a_cliff():
    game = field("ninth-age", REGIMENT, terrain=[patch("impassable", 0, 27, 60, 28)])
    assert north(areas(game)["march"]) == pytest.approx(27 - 1 - 2, abs=0.05)


def test_difficult_ground_halves_what_is_left_of_a_move_and_stops_a_march():
    game = field("warhammer-6", REGIMENT, terrain=[patch("difficult", 0, 23, 60, 40)])
    found = areas(game)
    assert north(found["move"]) == pytest.approx(20 + 1 + 3 / 2, abs=0.1)
    assert north(found["march"]) == pytest.approx(21, abs=0.05)


def test_a_move_that_the_ground_underfoot_forbids_is_left_out():
    game = field("warhammer-6", REGIMENT, terrain=[patch("difficult", 20, 15, 40, 19)])
    assert set(areas(game)) == {"move", "reform"}


@pytest.mark.parametrize(("gap", "marches"), [(8, False), (8.1, True)])
def test_a_blocked_march_is_left_out(gap, marches):
    assert ("march" in areas(field("warhammer-6", REGIMENT, foe(gap)))) == marches


def test_a_leader_keeps_two_inches_from_the_enemy_or_ends_in_contact():
    area = areas(field("warstrike", SCOUT, {"name": "foe", "at": [30, 26], **SCOUT}))["move"]
    ends = {22.95: True, 23.05: False, 24.95: False, 25: True, 25.05: False}
    assert {y: area.contains(shapely.Point(30, y)) for y in ends} == ends


@pytest.mark.parametrize(("width", "passes"), [(1.1, True), (0.95, False)])
def test_a_base_passes_only_a_gap_that_it_fits_with_a_tenth_to_spare(width, passes):
    walls = [
        patch("impassable", 0, 22, 30.5, 23),
        patch("impassable", 30.5 + width, 22, 60, 23),
    ]
    area = areas(field("warstrike", SCOUT, terrain=walls))["move"]
    assert area.contains(shapely.Point(30, 24.5)) == passes


def test_a_unit_that_has_moved_has_none_and_an_enemy_has_that_of_its_turn():
    game = field("ninth-age", REGIMENT, foe(20))
    game.play("u advance: forward 1")
    assert not game.reach("u")
    assert areas(game, "foe")["march"].bounds[1] == pytest.approx(44 - 8, abs=0.05)


def test_templates_reach_only_their_ends():
    area = areas(field(Kites, KITE, terrain=[patch("impassable", 29, 28, 31, 29)]))["fly"]
    ends = {(30, 26): True, (32, 25): True, (34, 20): True, (30, 23): False, (30, 29): False}
    assert {end: area.contains(shapely.Point(end)) for end in ends} == ends
    assert area.area < 0.1
