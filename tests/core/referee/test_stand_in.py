"""The stand-in for a round of combat."""

import pytest

import drillbook
from tests.tables import block, broken, game_of


def fight(ours=10, theirs=10, facing=180, **more):
    """Single files of 1 in squares, as long as they are strong. Blue charges red from the south."""
    width = {0: theirs, 180: theirs, 90: 1}[facing]
    units = [
        block("us", [30, 20 - ours / 2], models=ours, files=1, base="1x1", move=4),
        block("them", [30, 20 + width / 2], "red", facing, theirs, 1, "1x1", 4),
    ]
    units[0]["at"][1] -= 1
    return charged(drillbook.load({"system": "warhammer-6", "units": units, **more}))


def charged(game):
    for order in ("us charge them", "them hold", "us charge-move"):
        assert game.play(order).legal
    return game


def sums(game):
    return [remark.message for remark in game.check("stand-in").remarks]


@pytest.mark.parametrize(
    ("facing", "bonus"), [(180, ""), (90, " + 1 for the flank"), (0, " + 2 for the rear")]
)
def test_the_side_hit_adds_to_the_charge(facing, bonus):
    assert sums(fight(facing=facing))[0] == f"us: D6 + 1 for the charge{bonus}"


@pytest.mark.parametrize(
    ("facing", "x", "bonus"), [(180, 33.8, ""), (90, 32.3, " + 1 for the flank")]
)
def test_the_side_hit_is_the_one_touched_however_far_a_unit_overhangs_it(facing, x, bonus):
    """Each is 4 wide and 1 deep, and they share 0.2 in of their edges."""
    y = 20.5 if facing == 180 else 22
    game = game_of(
        block("a", [30, 19.5], models=4, files=4, base="1x1"),
        block("b", [x, y], "red", facing, 4, 4, "1x1"),
    )
    assert sums(game) == [f"a: D6 + 1 for the charge{bonus}", "b: D6"]


def test_a_unit_that_only_stands_in_contact_has_no_charge_where_the_game_records_them():
    units = [block("us", [30, 19], move=4), block("them", [30, 21], "red", 180, move=4)]
    assert sums(drillbook.load({"system": "warhammer-6", "units": units})) == ["us: D6", "them: D6"]


def test_a_unit_that_has_just_fought_has_the_charge_against_a_new_enemy():
    game = game_of(
        block("a", [50, 50]), block("b", [50, 52], "red", 180), block("c", [50, 70], "red", 180)
    )
    for order in ("end", "stand-in", "b lose 4", "end", "a put 50 68"):
        assert game.play(order, dice=[3, 2] if order == "stand-in" else []).legal
    assert sums(game) == ["a: D6 + 1 for the charge", "c: D6"]


@pytest.mark.parametrize(
    ("theirs", "bonus"),
    [(9, ""), (10, " + 1 for numbers"), (15, " + 1 for numbers"), (16, " + 2 for numbers")],
)
def test_numbers_count_from_a_quarter_more_and_from_double(theirs, bonus):
    assert sums(fight(8, theirs))[1] == f"them: D6{bonus}"


def test_the_loser_loses_a_tenth_for_each_point_and_takes_the_games_own_test():
    game = fight()
    # 5 + 1 against 3. Leadership 7, less 3, holds on a 4.
    game.play("stand-in", dice=[5, 3, 2, 2])
    assert (game.unit("us").size, game.unit("them").size) == (10, 7)
    assert "fleeing" not in game.unit("them").marks
    assert (game.pending.choices, game.pending.optional) == (["us lap-round"], True)
    game = fight()
    game.play("stand-in", dice=[5, 3, 2, 3])
    assert "fleeing" in game.unit("them").marks


def test_it_says_that_it_is_our_own_and_is_undone_in_one_step():
    game = fight()
    before = game.position
    events = game.play("stand-in", dice=[1, 4, 1, 1]).events
    assert events[0].rule.origin == "house"
    assert "blue loses by 2, by Drillbook's stand-in" in events[2].message
    game.undo()
    assert game.position == before


def test_a_combat_has_one_round_a_turn_and_the_charge_counts_only_in_the_first():
    game = game_of(block("a", [50, 50]), block("b", [50, 52], "red", 180))
    assert game.play("stand-in b", dice=[3, 4]).legal
    assert (game.unit("a").size, game.unit("b").size) == (4, 4)
    assert broken(game.play("stand-in")) == ["stand-in"]
    game.play("end")
    assert sums(game) == ["a: D6", "b: D6"]


def test_it_is_refused_with_no_combat():
    game = game_of(block("a", [50, 50]), block("b", [50, 52.1], "red", 180))
    assert broken(game.play("force stand-in")) == ["stand-in"]
