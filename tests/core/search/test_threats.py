import pytest
import shapely

from drillbook.search.threats import find_threats
from tests.core.search.fields import KITE, REGIMENT, SCOUT, Kites, field, foe, patch


def chance_at(game, x, y):
    found = find_threats(game.position, "u")
    return max((each.chance for each in found if shapely.contains_xy(each.area, x, y)), default=0)


def test_ground_is_shaded_by_the_roll_that_reaches_it():
    game = field("ninth-age", REGIMENT, foe(18))  # Its front is on y = 40.
    chances = [chance_at(game, 30, 40 - gap) for gap in (8.9, 9.1, 11.5, 13.9, 14.1)]
    assert chances == pytest.approx([1, 5 / 6, 3 / 6, 1 / 6, 0])


def test_ground_outside_the_front_arc_is_safe():
    game = field("ninth-age", REGIMENT, foe(18))
    assert [chance_at(game, x, 37) for x in (32.5 + 2.9, 32.5 + 3.1)] == [1, 0]


def test_a_fixed_charge_is_halved_by_difficult_ground():
    game = field("warhammer-6", REGIMENT, foe(18), terrain=[patch("difficult", 0, 30, 60, 36)])
    assert [chance_at(game, 30, 40 - gap) for gap in (5.9, 6.2)] == [1, 0]


def test_the_unit_about_to_move_shelters_nothing():
    game = field("warhammer-6", REGIMENT, foe(2))
    assert chance_at(game, 30, 24 - 7.9) == 1


def test_an_assault_threatens_all_round():
    game = field("warstrike", SCOUT, {"name": "foe", "at": [30, 40], **SCOUT})
    assert [chance_at(game, 30, 40.5 + gap) for gap in (5.9, 6.1)] == [1, 0]


@pytest.mark.parametrize(("gap", "chance"), [(3.6, 1), (4.4, 0.5), (7.6, 0.5), (8.4, 0)])
def test_a_plugin_that_gives_no_threat_has_it_found_by_trial(gap, chance, kites):
    assert chance_at(kites, 30, 39.5 - gap) == chance


@pytest.fixture(scope="module")
def kites():
    return field(Kites, KITE, {"name": "foe", "at": [30, 40], **KITE})


def test_an_enemy_that_cannot_charge_at_all_is_no_threat():
    assert find_threats(field("ninth-age", REGIMENT, foe(18, marks=["shaken"])).position, "u") == []
