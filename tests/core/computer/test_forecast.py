"""The forecast's playouts agree with arithmetic where the game is simple enough for it."""

import pytest

import drillbook
from drillbook.computer import make_player
from drillbook.computer.forecast import Forecast
from tests.tables import block


def forecast_of(*units, **more):
    scenario = {"system": "warhammer-6", "table": [72, 48], "units": list(units), **more}
    position = drillbook.load(scenario).position
    return Forecast(position, "blue", make_player("computer").atlas(position), {}, seed=1)


def regiment(name, at, side="blue", facing=0, models=20):
    return block(name, at, side, facing, models, files=5, base="1x1", move=4)


@pytest.mark.parametrize(("away", "arrives"), [(6, True), (17, False)])
def test_a_unit_takes_an_objective_only_if_it_can_get_there_in_time(away, arrives):
    # It marches 8 and is 4 deep, so its front reaches a radius of 5 from 15 away, and no further.
    objectives = [{"name": "mill", "at": [10, 5 + away], "radius": 5}]
    units = regiment("us", [10, 5]), regiment("them", [68, 44], "red", 180)
    forecast = forecast_of(*units, mission={"turns": 1, "objectives": objectives})
    _, moving = forecast.gains([{"us": {"may_move": False, "at": 60 + 5j}}, {}])
    assert moving > 0.5 if arrives else moving == 0


def test_a_charge_is_worth_more_in_the_flank_and_less_against_numbers():
    def gain(facing, models):
        units = regiment("us", [36, 20]), regiment("them", [36, 29], "red", facing, models)
        forecast = forecast_of(*units, mission={"turns": 1})
        apart = {"us": {"may_charge": False, "may_move": False, "at": 5 + 5j}}
        return forecast.gains([apart, {"us": {"target": forecast.rows["them"]}}])[1]

    # The leads are 2, 1 and -1.
    assert gain(90, 20) > gain(180, 20) > 0 > gain(180, 40)


def result_of(*units, change=None):
    """The mean result of playouts with no objectives, where 0.5 is no loss to either side."""
    forecast = forecast_of(*units, mission={"turns": 1})
    gone = {unit.name: {"models": 0} for unit in forecast.units}
    return 0.5 + forecast.gains([gone, change or {}])[1]


LOSING_FIGHT = regiment("few", [36, 20], models=5), regiment("many", [36, 22.5], "red", 180)


def test_a_friend_near_a_losing_fight_may_panic():
    def with_friend_at(x):
        stays = {"friend": {"may_move": False, "may_charge": False}}
        return result_of(*LOSING_FIGHT, regiment("friend", [x, 12], facing=180), change=stays)

    # The loser breaks about 4 times in 5, and 5 in 12 friends then flee: a third of one unit.
    assert with_friend_at(10) - with_friend_at(38) > 0.05


def test_a_unit_with_more_nerve_is_likelier_to_hold():
    def with_leadership(leadership):
        few = LOSING_FIGHT[0] | {"profile": {"move": 4, "ld": leadership}}
        return result_of(few, LOSING_FIGHT[1])

    assert with_leadership(10) > with_leadership(7) > with_leadership(4)


def test_a_charge_that_has_been_made_keeps_its_bonus():
    game = drillbook.load(
        {
            "system": "warhammer-6",
            "units": [regiment("us", [36, 20]), regiment("them", [36, 28], "red", 180)],
            "orders": ["us charge them", "them hold", "us charge-move"],
        }
    )
    atlas = make_player("computer").atlas(game.position)
    assert Forecast(game.position, "blue", atlas, {}, seed=1).start.charging.tolist() == [[1], [0]]


def test_it_learns_that_an_enemy_stops_a_march_only_at_close_quarters():
    # In Small Table an enemy within 8 cm stops a march, and that is little more than 3 in.
    troops = drillbook.installed("small-table").troops["fast"]
    units = [
        {**troops, "name": side, "side": side, "at": [45, y]} for side, y in (("a", 5), ("b", 55))
    ]
    position = drillbook.load({"system": "small-table", "units": units}).position
    abilities = make_player("computer").abilities(position, position.unit("a"))
    assert (abilities.pace, abilities.pace_near_enemies) == pytest.approx((18, 9), abs=0.02)
