"""The unit is three 4x2 stands abreast, with Move 4, at 30 20 and facing north."""

import pytest

from drillbook import InputError
from tests.tables import block, broken, game_of, rock


def table(*others, move=4, models=3, files=3, **more):
    unit = block("u", (30, 20), models=models, files=files, base="4x2", move=move)
    return game_of(unit, *others, **more)


def stand(at, side="red"):
    return block("other", at, side, models=1, base="4x2")


@pytest.mark.parametrize(
    ("move", "within", "beyond", "rule"),
    [
        (4, "move: forward 4", "move: forward 4.01", "move-distance"),
        (4, "march: forward 8", "march: forward 8.01", "move-distance"),
        (5, "move: pivot left 1, forward 2", "move: pivot left 1, forward 2.01", "move-distance"),
        (
            4,
            "march: forward 4, pivot left 90, forward 2",
            "march: forward 6.01, pivot left 9",
            "move-distance",
        ),
        (4, "move: pivot right 90", "move: pivot right 90.01", "pivot"),
        (4, "march: pivot right 9", "march: pivot right 9, pivot right 9", "pivot"),
        (4, "rotate left 180", "rotate left 180.01", "rotate"),
        (4, "sideways left 2", "sideways left 2.01", "half-move"),
        (5, "sideways right 3", "sideways right 3.01", "half-move"),
        (9, "back 5", "back 5.01", "half-move"),
        (4, "formation: right 1, behind 1", "formation: right 2", "formation-centred"),
        (4, "formation: behind 2", "formation: behind 3", "formation"),
        (4, "formation: files 3", "formation: files 4", "formation"),
    ],
)
def test_each_limit_from_both_sides(move, within, beyond, rule):
    game = table(move=move)
    assert broken(game.check(f"u {within}")) == []
    assert broken(game.check(f"u {beyond}")) == [rule]


@pytest.mark.parametrize(
    ("order", "moved"),
    [
        ("stand", False),
        ("rotate left 5", False),
        ("formation: files 1", False),
        ("back 1", True),
        ("move: pivot left 5", True),
    ],
)
def test_rotating_and_changing_formation_are_standing_still(order, moved):
    game = table()
    game.play(f"u {order}")
    assert ("moved" in game.unit("u").marks) == moved


@pytest.mark.parametrize(
    ("order", "places"),
    [
        ("files 1", {(30, 20), (30, 18), (30, 16)}),
        ("files 2", {(30, 20), (34, 20), (30, 18)}),
        ("left 1, behind 1", {(30, 20), (26, 20), (30, 18)}),
    ],
)
def test_the_command_stand_stays_as_the_formation_changes(order, places):
    unit = table().check(f"u formation: {order}").end
    assert unit.leader.pose.at == (30, 20)
    assert {model.pose.at for model in unit.models} == places


def test_of_four_stands_the_command_is_the_left_of_the_middle_two():
    assert table(models=4, files=4).unit("u").leader.pose.at == (28, 20)


def test_a_unit_has_at_most_four_stands():
    with pytest.raises(InputError, match="one to four stands"):
        table(models=5)


@pytest.mark.parametrize(
    ("y", "reach", "blocked"), [(10, 8, True), (9.99, 8, False), (9.99, 9, True)]
)
def test_an_enemy_within_range_stops_a_march(y, reach, blocked):
    game = table(stand((30, y)), options={"march-block": reach})
    assert broken(game.check("u march: forward 1")) == ["march-block"] * blocked


def test_a_second_pivot_is_an_option():
    assert table(options={"pivots": 2}).check("u move: pivot left 9, pivot left 9").legal


@pytest.mark.parametrize(("x", "clear"), [(36.59, True), (36.54, False)])
def test_a_turning_corner_sweeps_its_arc(x, clear):
    # The corners are the root of 37, or 6.083, from the centre.
    game = table(terrain=[rock("post", (x, 20), 1)])
    assert game.check("u rotate right 20").legal == clear


@pytest.mark.parametrize(
    ("side", "distance", "legal"),
    [("blue", 3, True), ("blue", 3.1, False), ("red", 2.9, True), ("red", 3, False)],
)
def test_a_friend_may_be_touched_but_not_an_enemy(side, distance, legal):
    ruling = table(stand((30, 25), side)).check(f"u move: forward {distance}")
    assert broken(ruling) == ["overlap"] * (not legal)


def test_the_empty_corner_of_a_formation_is_not_part_of_it():
    # Three stands two abreast leave the rear right place, round 32 19, empty.
    game = table(files=2, terrain=[rock("post", (32, 18.5), 1)])
    assert game.check("u move: forward 1").legal
    assert broken(game.check("u back 1.1")) == ["impassable"]


@pytest.mark.parametrize(
    ("option", "spent", "rules"), [("open", 2, []), ("slow", 3, []), ("impassable", 2, ["rough"])]
)
def test_rough_ground_does_what_the_option_says(option, spent, rules):
    scrub = {"kind": "rough", "at": (30, 24), "size": "20x4"}
    ruling = table(terrain=[scrub], options={"rough": option}).check("u move: forward 2")
    assert (ruling.spent, broken(ruling)) == (pytest.approx(spent), rules)


@pytest.mark.parametrize(
    ("order", "rules"),
    [
        ("stand", []),
        ("back 0.03", []),
        ("back 0.02", ["overlap"]),
        ("sideways left 2", ["overlap"]),
        ("formation: files 1", ["overlap"]),
    ],
)
def test_a_unit_that_starts_touching_an_enemy_stands_or_moves_off(order, rules):
    # Contact is a gap of up to 0.01 in, which is 0.0254 cm.
    assert broken(table(stand((30, 22))).check(f"u {order}")) == rules


@pytest.mark.parametrize("step", ["back 1", "sideways left 1"])
def test_a_half_move_is_no_step_of_a_move(step):
    assert broken(table().check(f"u move: forward 1, {step}")) == ["half-move"]


def test_an_edge_that_is_only_touched_adds_nothing_to_an_overlap():
    # The front left corner rises from 1 to cos 10° + 6 sin 10°, which is 2.03.
    (breach,) = (
        table(block("f", (30, 22), models=3, files=3, base="4x2"))
        .check("u rotate right 10")
        .breaches
    )
    assert breach.measured == pytest.approx(-1.03, abs=0.03)
