"""The batched sweeps against the judge's own, one at a time, on seeded shapes."""

import math
from random import Random

import numpy as np
import pytest

from drillbook.geometry.batched import Boxes, ConvexPieces, Turns
from drillbook.geometry.collisions import first_meeting, spans
from drillbook.geometry.gaps import within
from drillbook.geometry.motions import Slide, Turn
from drillbook.geometry.poses import Pose
from drillbook.geometry.shapes import Base, Shape

OBSTACLES = {
    "box": Base(3, 1).at(Pose(0, 0, 25)),
    "disc": Shape.circle((0, 0), 1.5),
    "line": Shape.line([(-2, 0), (0, 1), (2, -1)], 0.2),
    "hook": Shape.polygon([(-2, -1), (2, -1), (2, 2), (1, 2), (1, 0), (-2, 0)]),
    "hexagon": Shape.polygon([Pose(0, 0, 60 * n).point(ahead=2) for n in range(6)]),
}


def clear_poses(obstacle, gap):
    rng = Random(1)
    poses = (Pose(rng.uniform(-6, 6), rng.uniform(-6, 6), rng.uniform(0, 360)) for _ in range(70))
    poses = [pose for pose in poses if not within(Base(4, 2).at(pose), obstacle, gap)]
    rows = [(pose.x, pose.y, math.radians(pose.facing), 2, 1) for pose in poses]
    return poses, Boxes(*np.array(rows, np.float32).T)


def earliest(count, rows, values):
    found = np.full(count, np.inf)
    np.minimum.at(found, rows, values)
    return found


@pytest.mark.parametrize("gap", [0, 0.5])
@pytest.mark.parametrize("name", OBSTACLES)
def test_a_slide_enters_and_leaves_where_the_judge_says(name, gap):
    poses, boxes = clear_poses(obstacle := OBSTACLES[name], gap)
    found = ConvexPieces([(obstacle, gap, 0)], (0, 0)).overlaps_ahead(boxes, boxes.x * 0 + 20)
    met = [spans(Base(4, 2).at(at), Slide.of(at, 20), obstacle, gap) for at in poses]
    assert any(met)
    enters = [20 * each[0][0] if each else math.inf for each in met]
    leaves = [-20 * each[-1][1] if each else math.inf for each in met]
    assert earliest(len(poses), found.box, found.enters) == pytest.approx(enters, abs=1e-3)
    assert earliest(len(poses), found.box, -found.leaves) == pytest.approx(leaves, abs=1e-3)


@pytest.mark.parametrize(("gap", "spin", "degrees"), [(0, 1, 170), (0.5, -1, 170), (0.5, 1, 50)])
@pytest.mark.parametrize("name", OBSTACLES)
def test_a_wheel_first_touches_where_the_judge_says(name, gap, spin, degrees):
    poses, boxes = clear_poses(obstacle := OBSTACLES[name], gap)
    wheels, most = [Turn.of(at, spin * degrees, 1, spin * 2) for at in poses], math.radians(degrees)
    turns = Turns(*np.array([(*wheel.centre, spin, most) for wheel in wheels]).T)
    box, _, angle = ConvexPieces([(obstacle, gap, 0)], (0, 0)).first_contacts(boxes, turns)
    pairs = zip(poses, wheels, strict=True)
    shares = [first_meeting(Base(4, 2).at(at), wheel, obstacle, gap) for at, wheel in pairs]
    assert any(shares)
    expected = [1 if share is None else share for share in shares]
    assert np.minimum(earliest(len(poses), box, angle) / most, 1) == pytest.approx(
        expected, abs=2e-3
    )
