"""Shortening a drafted move that goes too far, and learning how far a unit can go."""

import pytest

import drillbook
from drillbook.computer.abilities import Abilities
from drillbook.computer.drafts import Draft
from drillbook.computer.vetting import legal_moves
from drillbook.orders.parser import parse
from tests.tables import block, game_of


@pytest.mark.parametrize(("first", "spent"), [(19.9, [19.99]), (19.996, [])])
def test_its_last_step_is_cut_back_but_never_to_less_than_nothing(first, spent):
    position = game_of(block("foot", [50, 10])).position
    unit = position.unit("foot")

    def write(length):
        return parse(position, f"foot march: forward {first}, forward {length:.3f}")

    draft = Draft(write, 0.5, unit.pose.at, unit.pose.shifted(ahead=first + 0.5), ("march",))
    assert [each.spent for each in legal_moves(position, unit, [draft])] == pytest.approx(spent)


def test_in_slow_ground_it_is_cut_back_no_further_than_it_must_be():
    # Wholly in a marsh, each inch costs two. So a move of 4 goes 2.
    marsh = {"name": "marsh", "kind": "difficult", "at": [36, 24], "size": "30x30"}
    units = [block("foot", [36, 24], models=20, files=5, base="1x1", move=4)]
    position = drillbook.load(
        {"system": "warhammer-6", "units": units, "terrain": [marsh]}
    ).position
    unit = position.unit("foot")

    def write(length):
        return parse(position, f"foot move: forward {length:.3f}")

    draft = Draft(write, 4, unit.pose.at, unit.pose.shifted(ahead=4), ("move",))
    (ruling,) = legal_moves(position, unit, [draft])
    assert ruling.end.pose.y == pytest.approx(26, abs=0.02)


@pytest.mark.parametrize(
    ("system", "near", "about"),
    # Warhammer stops a march near an enemy, and takes a quarter of a move to turn about.
    [("warhammer-6", 4, 3), ("ninth-age", 8, 4)],
)
def test_it_learns_how_far_foot_go_near_an_enemy_and_to_their_rear(system, near, about):
    foot = drillbook.installed(system).troops["foot"]
    units = [
        {**foot, "name": side, "side": side, "at": [36, y]} for side, y in (("a", 9), ("b", 40))
    ]
    position = drillbook.load({"system": system, "units": units}).position
    learnt = Abilities(position, position.unit("a"))
    paces = learnt.pace, learnt.pace_near_enemies, learnt.pace_turning_about
    assert paces == pytest.approx((8, near, about), abs=0.05)
