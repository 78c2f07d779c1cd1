import pytest

from drillbook.model.pieces import ENGAGED
from tests.core.search.fields import KITE, REGIMENT, SCOUT, Kites, field, foe, patch


@pytest.mark.parametrize(
    ("gap", "traits", "chance"),
    [
        (9, [], 1),
        (9.1, [], 5 / 6),
        (12, [], 3 / 6),
        (14, [], 1 / 6),
        (12, ["swiftstride"], 1 - (3 / 6) ** 2),
        (14, ["swiftstride"], 1 - (5 / 6) ** 2),
    ],
)
def test_the_odds_are_those_of_a_die_and_eight_covering_the_gap(gap, traits, chance):
    found = field("ninth-age", {**REGIMENT, "traits": traits}, foe(gap)).plan("u", charge="foe")
    assert (found.orders[0], found.chance) == ("u charge foe", pytest.approx(chance))


@pytest.mark.parametrize(("system", "gap"), [("ninth-age", 14.1), ("warhammer-6", 8.1)])
def test_a_charge_that_cannot_arrive_is_no_plan(system, gap):
    found = field(system, REGIMENT, foe(gap)).plan("u", charge="foe")
    assert not found
    assert found.why_not


@pytest.mark.parametrize("system", ["ninth-age", "warhammer-6"])
def test_a_planned_charge_plays_through_to_contact(system):
    game = field(system, REGIMENT, foe(8))
    found = game.plan("u", charge="foe")
    assert found.spent == pytest.approx(8, abs=0.01)
    assert all(game.play(order).legal for order in found.orders)
    assert ENGAGED in game.unit("u").marks


def slowed_charge(east):
    """Straight on is 6.5, and the 3.5 in the bog cost double: that is 10, and 8 is allowed."""
    charger = {"base": "1x1", "models": 2, "files": 2, "at": [30, 19.5]}
    line = {"name": "foe", "at": [30, 27], "base": "1x1", "models": 12, "files": 12}
    return field("warhammer-6", charger, line, terrain=[patch("difficult", 24, 23, east, 25.5)])


def test_a_charge_that_only_a_wheel_round_bad_ground_can_make():
    game = slowed_charge(east=29.3)
    found = game.plan("u", charge="foe")
    assert "wheel right" in found.orders[-1]
    assert 6.5 < found.spent <= 8
    assert all(game.play(order).legal for order in found.orders)
    assert ENGAGED in game.unit("u").marks


def test_no_wheel_gets_round_bad_ground_that_spans_the_front():
    assert not slowed_charge(east=40).plan("u", charge="foe")


@pytest.mark.parametrize(("gap", "arrives"), [(6, True), (6.1, False)])
def test_an_assault_reaches_as_far_as_an_advance(gap, arrives):
    game = field("warstrike", SCOUT, {"name": "foe", "at": [30, 21 + gap], **SCOUT})
    assert bool(game.plan("u", charge="foe")) == arrives


def test_a_charge_needs_no_more_of_a_plugin_than_its_ruling():
    found = field(Kites, KITE, {"name": "foe", "at": [30, 27], **KITE}).plan("u", charge="foe")
    assert (found.orders, found.chance) == (("u ram foe",), 0.5)


def test_a_game_without_charges_says_so():
    stand = {"models": 1}
    game = field("small-table", stand, {"name": "foe", "at": [30, 40], **stand})
    assert "has no charges" in game.plan("u", charge="foe").why_not[0].message
