"""Drills in games unlike the built-in ones: with secret templates, and with points on a grid."""

import pytest

from drillbook import Grid
from drillbook.compare import reach_over_turns
from drillbook.compare.drills import read_drills
from drillbook.compare.rulesets import Ruleset
from drillbook.compare.solving import solve
from tests.tables import starter_module

Dogfight = starter_module("dogfight").Mine
Hexes = starter_module("hex").Mine


class RevealedAsTheTurnEnds(Dogfight):
    def end_phase(self, play):
        for unit in play.position.units if play.position.phase == "actions" else ():
            play.reveal(unit)


def played(system, **aim):
    return solve(read_drills({"drills": [{"id": "mine", "aim": aim}]})[0], Ruleset("mine", system))


@pytest.mark.parametrize("system", [Dogfight, RevealedAsTheTurnEnds])
def test_three_secret_templates_of_4_in_take_three_turns_to_go_12(system):
    result = played(system, to=[0, "12in"])
    assert (result.outcome, result.turns, result.distance) == ("done", 3, 12)
    assert [move.before.turn for move in result.moves] == [1, 2, 3]
    assert result.open().unit("troops").pose == result.run.unit.pose


def test_a_reach_over_two_turns_flies_two_secret_templates():
    setup = played(Dogfight, furthest="ahead").setup
    (reach,) = reach_over_turns(setup.position, "troops", 2)
    assert reach.area.bounds[3] - setup.position.unit("troops").pose.y == pytest.approx(8, abs=0.1)


@pytest.mark.parametrize("size", [1, 1.25])
def test_facing_about_on_hexes_costs_three_of_five_points_whatever_their_size(size):
    result = played(type("Sized", (Hexes,), {"grid": Grid("hex", size)}), facing=180)
    assert (result.distance, result.share) == pytest.approx((3 * size, 3 / 5))
    assert result.note == f"costs 3 points, each counted as {size} in"
