from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from drillbook.search import find_plan, find_reach, find_threats
from drillbook.search.nearest import nearest_legal
from drillbook.search.plan import plan_charge
from tests.core.search.fields import KITE, REGIMENT, SCOUT, Kites, field, foe, patch


def after(polls):
    asked = count()
    return lambda: next(asked) >= polls


@pytest.mark.parametrize(
    ("search", "args"),
    [
        (find_reach, ["u"]),
        (find_threats, ["u"]),
        (find_plan, ["u", (31, 25)]),
        (plan_charge, ["u", "foe"]),
        (nearest_legal, ["u advance: forward 5"]),
    ],
)
def test_a_cancelled_search_finds_nothing_and_spoils_nothing(search, args):
    position = field("ninth-age", REGIMENT, foe(12)).position
    assert not search(position, *args, cancelled=after(1))
    assert search(position, *args, cancelled=lambda: False)


@pytest.mark.parametrize(
    ("system", "mover"), [("small-table", {"models": 1}), ("warstrike", SCOUT), (Kites, KITE)]
)
def test_a_search_dropped_again_and_again_ends_as_one_never_dropped(system, mover):
    rock = patch("impassable", 31, 23, 33, 24)
    game, polls = field(system, mover, terrain=[rock]), 2
    while not (found := find_reach(game.position, "u", cancelled=after(polls))):
        polls *= 2
    assert polls > 2
    assert found == field(system, mover, terrain=[rock]).reach("u")


def test_threads_that_share_a_unit_get_the_answers_of_one_alone():
    mover = {"models": 2, "profile": {"move": 7}}
    places, game = [(30 + x, 25) for x in range(4)], field("small-table", mover)
    with ThreadPoolExecutor(len(places)) as pool:
        together = list(pool.map(lambda place: game.plan("u", place), places))
    assert all(together)
    assert together == [field("small-table", mover).plan("u", place) for place in places]
