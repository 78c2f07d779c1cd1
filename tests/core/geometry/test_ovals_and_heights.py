import math
from random import Random

import pytest
import shapely

from drillbook import kit, load
from drillbook.geometry.shapes import parse_base

OVAL = parse_base("2x4 oval", "in")


def test_an_oval_is_an_ellipse_to_a_thousandth():
    ground = OVAL.at(kit.Pose(0, 0, 90))
    assert ground.bounds == pytest.approx((-2, -1, 2, 1))
    for degrees in range(360):
        x, y = 2 * math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        assert kit.gap((x, y), ground) <= 0.001
        assert not kit.overlaps((x, y), ground)


def test_an_oval_is_neither_round_nor_its_rectangle():
    assert kit.Base(2, 4) != OVAL != kit.Base(2, 4)
    assert len({OVAL, kit.Base(2, 4), parse_base("OVAL 2 x 4", "in")}) == 2
    assert tuple(OVAL) == (2, 4, False)
    assert parse_base("3x3 oval", "in") == kit.Base(3, 3, round=True)


def rider(name, side, at):
    return {"name": name, "side": side, "at": at, "base": "2x4 oval", "profile": {"mv": 6, "ld": 2}}


def test_ovals_may_stand_where_rectangles_would_overlap_and_are_saved(tmp_path):
    # Like ellipses touch when the offset between them lies on one of twice their size.
    units = [rider("a", "blue", [10, 10]), rider("b", "blue", [14, 13.2])]
    game = load({"system": "warstrike", "units": units})
    assert not game.check("b move: m1 to 11.18 13.2").legal
    assert game.play("b move: m1 to 11.21 13.2").legal
    game.save(tmp_path / "save.yaml")
    again = load(tmp_path / "save.yaml")
    assert again.position == game.position
    assert again.unit("b").models[0].base.oval
    assert not again.warnings


def test_a_model_has_counters_of_its_own():
    game = load({"system": "warstrike", "units": [rider("a", "blue", [10, 10])]})
    model = game.unit("a").models[0].with_counter("wounds", 2).with_counter("wounds", 3)
    assert (model.counter("wounds"), model.marks) == (3, {"wounds=3"})
    assert model.with_counter("wounds", None).counter("wounds", 7) == 7


def test_a_place_is_ground():
    square = kit.Base(2, 2).at(kit.Pose(0, 0))
    assert kit.gap((4, 5), square) == kit.gap(square, kit.Pose(4, 5, 90)) == 5
    assert kit.covers(square, (1, 1))
    assert not kit.covers(square, (1, 1.001))


@pytest.mark.parametrize(("y", "share"), [(-3, 1), (0, 0.5), (1, 0.1955), (2, 0), (9, 0)])
def test_the_share_of_a_base_in_an_area(y, share):
    # A chord halfway out cuts off 1/3 - √3/4π of a circle, and so of an ellipse.
    south = kit.Base(20, 20).at(kit.Pose(0, -10))
    assert kit.share_covered(south, OVAL.at(kit.Pose(0, y))) == pytest.approx(share, abs=5e-4)


def test_half_is_exactly_half_at_any_facing():
    south = kit.Base(20, 20).at(kit.Pose(0, -10))
    assert {kit.share_covered(south, OVAL.at(kit.Pose(0, 0, f))) for f in range(0, 90, 7)} == {0.5}


WALL = kit.Shape.polygon([(-50, 4), (50, 4), (50, 5), (-50, 5)])


@pytest.mark.parametrize(
    ("eye", "top", "far", "seen"),
    [
        (3, 3, 6, True),
        (2, 2, 60, False),
        (4, 0, 9.9, False),
        (4, 0, 10.1, True),
        (0, 4, 7.9, True),
        (0, 4, 8.1, False),
        (1, 1, 3, True),
    ],
)
def test_a_wall_two_high_leaves_dead_ground(eye, top, far, seen):
    assert kit.sees_over((0, 0), eye, (0, far), top, [(WALL, 2)]) is seen


def test_sight_over_things_is_the_same_both_ways():
    rng, answers = Random(1), set()
    for _ in range(150):
        a, b, c = ((rng.uniform(0, 9), rng.uniform(0, 9)) for _ in range(3))
        high, low = rng.randint(0, 4), rng.randint(0, 4)
        block = [(kit.Base(3, 3).at(kit.Pose(*c, rng.uniform(0, 90))), rng.uniform(0, 4))]
        answers.add(seen := kit.sees_over(a, high, b, low, block))
        assert kit.sees_over(b, low, a, high, block) == seen
    assert answers == {True, False}


def test_a_sliding_oval_meets_another_at_its_tip_and_leaves_at_its_tail():
    other = OVAL.at(kit.Pose(0, 10, 90))
    assert kit.spans(OVAL.at(kit.Pose(0, 0)), kit.Slide(0, 20), other) == [
        pytest.approx((7 / 20, 13 / 20))
    ]


def test_an_oval_reaches_past_a_corner_that_its_rectangle_would_catch():
    crag = {"kind": "impassable", "at": [13, 14], "size": "2x2"}
    game = load({"system": "warstrike", "terrain": [crag], "units": [rider("a", "blue", [10, 10])]})
    # The crag's corner is then 0.65 right and 1.6 ahead, just outside the ellipse.
    assert game.plan("a", (11.35, 11.4), 0).spent == pytest.approx(math.hypot(1.35, 1.4))
    assert game.reach("a")[0].area.contains(shapely.Point(11.35, 11.4))
