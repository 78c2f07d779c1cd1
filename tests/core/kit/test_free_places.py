"""The quick searches for a free place, each against the plain geometry that it stands for."""

from random import Random

import numpy as np
import pytest
import shapely

import drillbook
from drillbook.geometry.free_places import SAMPLE, FreePlaces
from drillbook.geometry.gaps import overlaps
from drillbook.geometry.poses import Pose
from drillbook.geometry.shapes import Shape
from drillbook.kit.movement.occupied_places import OccupiedPlaces

AREA = shapely.box(0, 0, 8, 8)


def height(points):
    return points[:, 1]


def test_the_best_place_between_two_discs_is_where_their_edges_cross():
    places = FreePlaces(AREA, Shape.outline, height)
    (best,) = places.best([Shape.circle((0, 0), 5), Shape.circle((8, 0), 5)], leeway=0)
    assert best == pytest.approx([4, 3], abs=0.002)


@pytest.mark.parametrize("seed", range(5))
def test_the_best_place_is_as_if_the_shapes_were_cut_out_whatever_was_asked_before(seed):
    rng, places = Random(seed), FreePlaces(AREA, Shape.outline, height)
    discs = [Shape.circle((rng.uniform(0, 8), rng.uniform(0, 3)), 1.5) for _ in range(16)]
    for _ in range(8):
        chosen = rng.sample(discs, 12)
        left = AREA.difference(shapely.union_all([disc.outline() for disc in chosen]))
        best = places.best(chosen, leeway=0)
        assert height(best) == pytest.approx(left.bounds[1], abs=SAMPLE / 100)
        assert shapely.dwithin(left, shapely.points(best), 1e-9).all()


@pytest.mark.parametrize("base", ["25mm", "50x32mm", "25x70mm oval"])
def test_a_place_is_surely_taken_only_if_a_base_there_would_overlap(base):
    rng = Random(base)
    models = [{"at": [10 + 4 * n, 10], "facing": rng.uniform(0, 360)} for n in range(4)]
    unit = {"name": "u", "side": "a", "base": base, "profile": {"mv": 6, "ld": 7}, "models": models}
    position = drillbook.load({"system": "warstrike", "table": "48x48", "units": [unit]}).position
    mover, *others = position.unit("u").models
    occupied = OccupiedPlaces([mover, *others], position.contact)
    poses = [Pose(rng.uniform(9, 23), rng.uniform(8, 12), rng.uniform(0, 360)) for _ in range(300)]
    taken = occupied.surely_taken(mover, np.array(poses)[:, :2], np.array(poses)[:, 2])
    ground = [shape for other in others for shape in other.ground]
    truly = np.array([overlaps(mover.placed(pose), ground, position.contact) for pose in poses])
    assert [occupied.is_in_the_way(mover.placed(pose)) for pose in poses] == truly.tolist()
    crowded = np.array([occupied.is_crowded(mover, pose.at, pose.facing) for pose in poses])
    assert crowded.tolist() == taken.tolist()
    assert not (taken & ~truly).any()
    assert taken.sum() > 0.6 * truly.sum() > 0
