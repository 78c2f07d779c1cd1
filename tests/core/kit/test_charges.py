"""Blocks here are 4 wide and 2 deep, in two files of two."""

import math
import random

import pytest

from drillbook import kit
from tests.tables import block, game_of, rock


def pair(target_at=(50, 30), facing=180, *others, **more):
    game = game_of(block("a", (50, 20)), block("b", target_at, "red", facing), *others, **more)
    return game.position, game.unit("a"), game.unit("b")


@pytest.mark.parametrize(
    ("point", "side"),
    [((55, 24.01), "front"), ((55, 23.99), "right"), ((45, 16.01), "left"), ((45, 15.99), "rear")],
)
def test_zones_leave_the_corners_at_45_degrees(point, side):
    assert kit.Face.towards(pair()[1], point).side == side


@pytest.mark.parametrize(("y", "side"), [(24.1, "front"), (23.9, "right")])
def test_the_zone_that_holds_most_of_a_base(y, side):
    ground = kit.Base(2, 2).at(kit.Pose(55, y))
    assert kit.Face.holding_most(pair()[1], ground).side == side


@pytest.mark.parametrize(("offset", "count"), [(0, 2), (2, 2), (2.1, 1), (4, 1), (4.1, 0)])
def test_corners_count_as_contact(offset, count):
    _, a, b = pair()
    placing = kit.Face.of(b, "front").flush(a, offset)
    assert (placing.targets, placing.chargers) == (count, count)
    assert placing.unit.pose == pytest.approx((50 - offset, 28, 0))


def test_flush_places_stop_at_a_rock():
    position, a, b = pair(terrain=[rock("rock", (52, 28), "2x1")])
    places = kit.Face.of(b, "front").placings(position, a)
    assert max(each.unit.pose.x for each in places) == pytest.approx(49)


def test_a_gap_of_exactly_the_frontage_is_a_place_and_a_narrower_one_is_not():
    def places(width):
        rocks = [rock("l", (45, 28), "6x1"), rock("r", (48 + width + 3, 28), "6x1")]
        position, a, b = pair(terrain=rocks)
        return [each.unit.pose.x for each in kit.Face.of(b, "front").placings(position, a)]

    assert places(4)
    assert places(4) == pytest.approx([50] * len(places(4)))
    assert not places(3.99)


def test_the_shortest_approach_to_a_unit_dead_ahead_is_straight():
    _, a, b = pair()
    best = kit.approaches(a, kit.Face.of(b, "front"))[0]
    assert best.steps == ["forward 8"]
    assert best.point == pytest.approx((50, 29))


def test_a_wheel_aims_the_centre_line_at_a_point():
    _, a, _ = pair()
    assert kit.aim(a, (70, 23)) == pytest.approx(90)
    assert kit.aim(a, (30, 23)) == pytest.approx(-90)
    assert kit.aim(a, (60, 30), pivots=True) == pytest.approx(45)


@pytest.mark.parametrize("pivots", [False, True])
def test_every_approach_ends_touching_the_side_and_no_deeper(pivots):
    rng = random.Random(1)
    for _ in range(8):
        _, a, b = pair((rng.uniform(44, 56), rng.uniform(26, 32)), rng.uniform(0, 360))
        face = kit.Face.towards(b, a.pose.point(ahead=1))
        found = kit.approaches(a, face, pivots=pivots)
        assert found
        for each in found[::7]:
            assert kit.within(each.end.front, face.edge, 1e-4)
            assert not kit.overlaps(each.end.front, b, 1e-4)
            assert kit.within(face.closed(each.end, each.point).unit.front, face.edge, 1e-4)


def test_a_unit_stops_short_of_what_is_in_its_way():
    position, a, b = pair()
    run = kit.go_until_stopped(position, a, [kit.Slide(0, 20)], 1)
    assert (run.end.pose.y, run.met) == (pytest.approx(27), b)
    run = kit.go_until_stopped(position, a, [kit.Slide(0, -30)], 1)
    assert (run.end.pose.y, run.edge) == (pytest.approx(1), True)


def test_a_rear_that_swings_over_a_rock_backs_up_until_it_is_clear():
    position, a, _ = pair(terrain=[rock("rock", (47.7, 20.3), 0.2)])
    run = kit.go_until_stopped(position, a, [kit.turning(a, 15)], front_only=True)
    assert 0 < run.end.pose.facing < 15
    assert kit.gap(run.end, position.terrain[0]) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(("distance", "y"), [(7.9, 27.9), (8.1, 32), (12.5, 32.5)])
def test_flight_goes_on_until_clear(distance, y):
    position, a, _ = pair()
    assert kit.flee(position, a, 0, distance).end.pose.y == pytest.approx(y)


def test_flight_reaches_the_edge_on_touching_it():
    position, a, _ = pair()
    assert kit.nearest_edge(position, a) == 180
    assert kit.flee(position, a, 180, 19).edge
    assert not kit.flee(position, a, 180, 18.99).edge
    assert math.isclose(kit.flee(position, a, 180, 5).end.pose.facing, 180)
