"""The kit's melee with no game's rules over it. A line is 4 wide and 1 deep."""

import pytest

from drillbook import kit
from tests.core.kit.test_charge_procedure import FLIGHT, Plain, line
from tests.tables import game_of


class Melee(kit.Melee):
    def break_test(self, position, unit, margin):
        return kit.NerveTest(FLIGHT, unit, 7 - margin, "hold")


class Fighting(Plain):
    manoeuvres = (*Plain.manoeuvres, *kit.melee_steps(Melee(FLIGHT, "rally")))


def fighting(*others, **more):
    return game_of(line("a", 50, 50), line("e", 50, 51, "red"), *others, system=Fighting, **more)


@pytest.mark.parametrize(
    ("extra", "reroll", "passes"),
    [
        (0, False, 21 / 36),
        (0, True, 1 - (15 / 36) ** 2),
        (-1, False, 174 / 216),
        (1, False, 69 / 216),
    ],
)
def test_the_odds_of_seven_or_less(extra, reroll, passes):
    test = kit.NerveTest(FLIGHT, fighting().unit("a"), 8, "hold", extra, reroll).modified(-1)
    assert test.odds.chance == pytest.approx(passes)


def test_the_odds_of_catching_are_those_of_a_tie_or_better():
    game = fighting(orders=["e break"])
    assert game.pending.choices == ["a pursue", "a restrain"]
    assert game.check("a pursue").chance == pytest.approx((1296 + 146) / 2 / 1296)
    assert not game.check("end").legal


def test_a_pursuer_aligns_with_a_fresh_enemy():
    fresh = line("g", 50, 56, "red", facing=195)
    game = fighting(fresh, dice=[1, 1, 3, 3], orders=["e break", "a pursue"])
    assert game.unit("a").pose.facing == pytest.approx(15)
    assert game.unit("a").marks == game.unit("g").marks == {"engaged"}


def test_the_melee_first_plays_the_rally_that_is_owed():
    mob = line("mob", 20, 20, marks=["fleeing"])
    game = fighting(mob, dice=[1, 1, 2, 2], orders=["e beaten 1"])
    assert (game.unit("mob").marks, game.unit("e").marks) == (set(), {"engaged"})


def test_a_break_is_settled_if_the_last_unit_to_answer_dies():
    game = fighting(line("b", 20, 20), dice=[3, 4], orders=["e break", "a lose 4"])
    assert (game.pending, game.unit("e").marks) == (None, {"fleeing"})


def test_the_combats_to_be_fought_are_the_groups_of_linked_units():
    others = line("b", 54, 50), line("c", 20, 20), line("f", 20, 21, "red"), line("d", 80, 80)
    combats = kit.Combat.waiting(fighting(*others).position)
    assert [each.units for each in combats] == [("a", "e", "b"), ("c", "f")]
