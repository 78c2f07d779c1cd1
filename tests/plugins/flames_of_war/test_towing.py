import pytest

import drillbook
from tests.plugins.flames_of_war.teams import (
    at,
    broken,
    carriers,
    game_of,
    guns,
    infantry,
    play,
    tanks,
    team,
)

TRACTOR = {"traits": ["tractor"]}


def battery(truck, **more):
    crew = infantry("i", men=(10, 14))
    return game_of(truck, guns("g", gun=(13, 10), spare=(7, 10)), crew, **more)


def test_a_gun_goes_with_its_tractor_and_dismounts_from_behind_it():
    game = battery(tanks("t", truck=(10, 10), more=TRACTOR))
    play(game, "g move: gun mount truck", "end", "t move: truck to 20 10", "end")
    assert (team(game, "gun").pose.at, team(game, "gun").ground) == (at(20, 10), ())
    # Half of each length puts it at (18, 10), and its Tactical speed is 2.
    assert broken(game, "g move: gun dismount to 15.99 10") == ["tactical"]
    play(game, "g move: gun dismount to 16 10")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("g move: gun mount truck", "g continue: spare mount truck"),
        ("g move: gun mount truck", "i move: men mount truck"),
        ("i move: men mount truck", "g move: gun mount truck"),
    ],
)
def test_a_tractor_takes_its_infantry_or_one_gun(first, second):
    game = battery(carriers("t", truck=(10, 10), more=TRACTOR))
    play(game, first)
    assert broken(game, second) == ["tractor"]


def test_a_tractor_with_no_seats_takes_no_infantry():
    game = battery(tanks("t", truck=(10, 10), more=TRACTOR))
    assert broken(game, "i move: men mount truck") == ["transport"]


@pytest.mark.parametrize(("house", "breaches"), [(True, []), (False, ["tractor"])])
def test_a_transport_that_is_no_tractor_tows_only_by_the_house_rule(house, breaches):
    game = battery(carriers("t", truck=(10, 10)), options={"any-transport-tows": house})
    assert broken(game, "g move: gun mount truck") == breaches
    assert ("house rule" in str(game.check("g move: gun mount truck"))) == house


def test_guns_may_start_on_tow_one_to_a_tractor():
    battery = guns("g", gun=(30, 10), spare=(34, 10), more={"mounted": "t"})
    game = game_of(tanks("t", one=(10, 10), two=(14, 10), more=TRACTOR), battery)
    assert [each.pose.at for each in game.unit("g").models] == [at(10, 10), at(14, 10)]
    with pytest.raises(drillbook.InputError, match="room for 1 of its 2"):
        game_of(tanks("t", one=(10, 10), more=TRACTOR), battery)
