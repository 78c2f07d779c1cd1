"""`verify` tries reach and plans on plugins whose terms are deliberately wrong."""

import json
from dataclasses import replace
from random import Random

import pytest

from drillbook import kit
from drillbook.authoring import check_system
from drillbook.authoring.reach_check import reach_misses
from drillbook.search.reach import find_reach
from tests.core.kit.declared_games import RULE, declared, table
from tests.core.kit.loose_games import SIX, move_with, scenario, system_with
from tests.core.search.fields import patch
from tests.core.search.test_rolls import Advance, Walk, field


def report_on(move, folder):
    path = folder / "wall.json"
    path.write_text(json.dumps(scenario([patch("impassable", 0, 21, 60, 21.2)])))
    return check_system(system_with(move), [path], games=0)


def test_terms_that_are_true_pass(tmp_path):
    report = report_on(move_with(SIX), tmp_path)
    assert (report.failures, report.notes) == ([], [])


@pytest.mark.parametrize("claims_exact", [True, False])
def test_a_judge_that_allows_more_than_its_terms_is_caught_with_the_order(claims_exact, tmp_path):
    through_walls = {"check": lambda *_: (), "terms_are_complete": lambda *_: claims_exact}
    report = report_on(move_with(SIX, **through_walls), tmp_path)
    if claims_exact:
        (failure,) = report.failures
        assert (failure.check, report.notes) == ("reach", [])
        assert failure.scenario["orders"][0] in failure.message
    else:
        assert report.failures == []
        assert "outside the reach" in report.notes[0]


@pytest.mark.parametrize("terms_are_true", [True, False])
def test_reach_is_also_tried_after_a_roll(terms_are_true):
    class Leap(Walk):
        """Its judge lets it go twice as far after a roll, unless its terms are true."""

        def terms_are_complete(self, position, unit):
            return True

        def allowance(self, move, walk):
            own = super().allowance(move, walk)
            leaps = move.unit.counter("advance") and len(walk.points) > 2 and not terms_are_true
            return replace(own, limit=2 * own.limit) if leaps else own

    position = field(Leap(), Advance()).position
    misses = list(reach_misses(position, "scout", Random(0), orders=40, plans=1))
    assert bool(misses) != terms_are_true
    assert all(each.exact and "after a roll for 'scout advance'" in each.message for each in misses)


@pytest.mark.parametrize(("judged_limit", "misses"), [(10, False), (1, True)])
def test_a_reach_with_no_breadth_is_tried_too(judged_limit, misses):
    def judge(self, position, order):
        yield from kit.BlockManoeuvre.judge(self, position, order)
        yield from RULE.at_most(sum(step.length for step in order.steps), judged_limit, "goes")

    position = table(declared(steps=(kit.FORWARD,))).position
    find_reach(position, "a")
    # The reach has been kept, so it knows nothing of the limit that the judge now has.
    type(position.system.manoeuvres[0]).judge = judge
    assert bool(list(reach_misses(position, "a", Random(0), orders=0))) == misses
