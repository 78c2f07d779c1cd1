"""Each term, on both sides of its limit. The block is 4x2 at (30, 30), so its front is at y=31."""

import math

import pytest

from drillbook import PluginError, kit
from tests.core.kit.declared_games import RULE, declared, other, piece, table
from tests.tables import broken


def refusals(game, *orders):
    return [broken(game.check(f"a move: {steps}")) for steps in orders]


def test_with_no_terms_the_whole_block_keeps_off_units_rocks_and_the_edge():
    game = table(declared(limit=40), piece("impassable", 30, 36), other("blue", 30, 40))
    assert refusals(game, "forward 4", "forward 4.1") == [[], ["impassable"]]
    assert refusals(game, "forward 30") == [["table-edge", "impassable", "overlap"]]


@pytest.mark.parametrize(("side", "beyond"), [("red", ["rule"]), ("blue", [])])
def test_a_gap_is_kept_only_from_those_named(side, beyond):
    game = table(declared(kit.KeepClear(RULE, "enemies", by=1)), other(side, 30, 36))
    assert refusals(game, "forward 3", "forward 3.1") == [[], beyond]


def test_a_strict_gap_may_not_be_met():
    game = table(declared(kit.KeepClear(RULE, "units", 1, strictly=True)), other("red", 30, 36))
    assert refusals(game, "forward 2.99", "forward 3") == [[], ["rule"]]


@pytest.mark.parametrize(
    ("when", "beside", "past"),
    [("moving", ["rule"], ["rule"]), ("ending", ["rule"], []), ("after", ["rule"], [])],
)
def test_a_gap_binds_on_the_way_or_only_at_rest(when, beside, past):
    game = table(declared(kit.KeepClear(RULE, "enemies", 1, when=when)), other("red", 34.5, 35))
    assert refusals(game, "forward 5", "forward 9") == [beside, past]


@pytest.mark.parametrize(("excused", "leaving"), [(True, []), (False, ["rule"])])
def test_a_block_that_starts_too_near_may_leave_if_it_is_excused(excused, leaving):
    term = kit.KeepClear(RULE, "enemies", 1, excused=excused)
    assert refusals(table(declared(term), other("red", 34.5, 30)), "forward 5") == [leaving]


def test_an_eased_gap_is_lost_by_going_away_and_coming_back():
    term = kit.KeepClear(RULE, "units", 1, when="ending", excused=False, eased_to=0.5)
    system = declared(term, kit.StepTerms(kit.PIVOT, cost=0))
    game = table(system, other("red", 34.75, 30))
    assert refusals(game, "forward 1", "forward 4, pivot left 180, forward 3") == [[], ["rule"]]


def test_what_is_passed_through_still_cannot_be_ended_on():
    game = table(declared(kit.PassThrough("friends")), other("blue", 30, 34), other("red", 30, 40))
    assert refusals(game, "forward 4", "forward 7") == [["overlap"], []]
    assert broken(game.check("a move: forward 9")) == ["overlap"]


def test_a_block_crosses_on_a_bridge_that_is_as_wide_as_it_is():
    river = piece("impassable", 30, 35, "40x2")
    for width, refused in ((4.1, []), (3.9, ["impassable"])):
        game = table(declared(), river, piece("bridge", 30, 35, f"{width}x3"))
        assert refusals(game, "forward 9") == [refused]


def test_the_dearest_terrain_sets_the_rate_and_each_piece_takes_its_toll():
    costs = (kit.TerrainCost("wood", times=2), kit.TerrainCost("bog", times=4, toll=1))
    game = table(declared(*costs), piece("wood", 30, 34, "9x4"), piece("bog", 30, 35, "9x2"))
    # The front meets the wood after 1, and the bog after 3.
    assert game.check("a move: forward 4").spent == pytest.approx(1 + 2 * 2 + 4 + 1)


@pytest.mark.parametrize(
    ("bog", "form", "words", "furthest"),
    [
        (piece("bog", 33.1, 29, "0.2x3"), kit.SIDEWAYS, "side right", (32, 30)),
        (piece("bog", 30, 27.9, "9x0.2"), kit.BACK, "back", (30, 28)),
    ],
)
def test_a_toll_is_paid_for_what_a_flank_or_the_rear_comes_to(bog, form, words, furthest):
    # Each is 1 away, so a move of 3 goes 2.
    game = table(declared(kit.TerrainCost("bog", toll=1), steps=(form,), limit=3), bog)
    assert [game.check(f"a move: {words} {n}").spent for n in (1, 2)] == pytest.approx([1, 3])
    _, south, east, _ = game.reach("a")[0].area.bounds
    assert (east, south) == pytest.approx(furthest, abs=0.1)


@pytest.mark.parametrize(
    ("cost", "spent"),
    [("arc", 2 * math.pi), ("chord", 4 * 2**0.5), ("headway", 4), (3, 3), (lambda leg: 7, 7)],
)
def test_a_step_costs_a_measure_or_a_price(cost, spent):
    game = table(declared(kit.StepTerms(kit.WHEEL, cost=cost)))
    assert game.check("a move: wheel right 90").spent == pytest.approx(spent)


@pytest.mark.parametrize(
    ("sweeps", "half_way", "about"),
    [("whole", 1, 1), ("front", 1, 1), ("end", 1, 0), ("nothing", 0, 0)],
)
def test_a_step_sweeps_what_it_declares(sweeps, half_way, about):
    system = declared(kit.StepTerms(kit.PIVOT, cost=0, sweeps=sweeps))
    game = table(system, piece("impassable", 30, 32.5))
    found = refusals(game, "pivot left 90, pivot left 90", "pivot left 180")
    assert [len(each) for each in found] == [half_way, about]


@pytest.mark.parametrize(
    ("limit", "legal", "illegal"),
    [
        ({"times": 1}, "forward 1, wheel left 5", "wheel left 5, wheel left 5"),
        ({"degrees": 45}, "wheel left 45, wheel left 45", "wheel left 46"),
        ({"heading": 45}, "wheel left 45, wheel right 90", "wheel left 30, wheel left 16"),
        ({"first": "only"}, "wheel left 5, forward 1", "forward 1, wheel left 5"),
        ({"first": "exempt", "times": 0}, "wheel left 5", "forward 1, wheel left 5"),
    ],
)
def test_steps_are_limited(limit, legal, illegal):
    game = table(declared(kit.StepLimit(RULE, kit.WHEEL, **limit)))
    assert refusals(game, legal, illegal) == [[], ["rule"]]


@pytest.mark.parametrize(("of", "most"), [("corners", 5), ("models", 5)])
def test_the_end_is_limited(of, most):
    game = table(declared(kit.EndLimit(RULE, 5, of)), base="4x0.001")
    assert refusals(game, f"forward {most}", f"forward {most + 0.1}") == [[], ["rule"]]


def test_something_that_is_not_a_term_is_named():
    with pytest.raises(PluginError, match="gave a str, which is not a term"):
        table(declared("friends")).check("a move: forward 1")
