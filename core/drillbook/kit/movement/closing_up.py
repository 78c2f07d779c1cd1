"""Drawing a unit's models together until they are in coherency, by repeated projection.

In go the models where they would like to end, and how far each can get from where it starts. Each
round pulls together every pair that must be neighbours, which for one group are the links of a
minimum spanning tree, parts any that overlap, and brings each model back into its range. Out come
their places, once a round finds nothing to mend. It knows nothing of obstacles.
"""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from drillbook.geometry.gaps import gap, overlaps
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.visibility_graph import Floats, norm
from drillbook.kit.movement.loose_terms import Coherency
from drillbook.model.pieces import Model

_ROUNDS = 40
_SLACK = 0.05
"""The share of the coherency distance by which a pull goes further than it must, to settle soon."""

_ROUNDING = 0.001


def closed_up(
    models: Sequence[Model], ranges: Mapping[str, tuple[Point, float]], term: Coherency
) -> dict[str, Point] | None:
    """Places for the models that have a start and a limit in `ranges`, or None if none are found.

    The other models stay where they are.
    """
    ends, slack = list(models), _SLACK * term.within
    radii = np.array([math.hypot(*model.base[:2]) / 2 for model in models])

    def draw_together(one: int, other: int, by: float) -> None:
        free = [pair for pair in ((one, other), (other, one)) if ends[pair[0]].name in ranges]
        for n, partner in free:
            place = ends[n].pose.towards(ends[partner].pose.at).point(ahead=by / len(free))
            start, limit = ranges[ends[n].name]
            if math.dist(start, place) > limit - _ROUNDING:
                place = Pose(*start).towards(place).point(ahead=max(0.0, limit - _ROUNDING))
            ends[n] = ends[n].placed(Pose(*place, ends[n].pose.facing))

    for _ in range(_ROUNDS):
        places, settled = np.array([model.pose.at for model in ends]), True
        apart = norm(places[:, None] - places) - radii[:, None] - radii
        np.fill_diagonal(apart, math.inf)
        for one, other in _links(apart, term):
            if (excess := gap(ends[one], ends[other]) - term.within) > -_ROUNDING:
                settled = False
                draw_together(one, other, excess + slack)
        for one, other in np.argwhere(np.triu(apart < 0)).tolist():
            if overlaps(ends[one], ends[other]):
                settled = False
                draw_together(one, other, -min(ends[one].base[:2]) / 4)
        if settled:
            return {model.name: model.pose.at for model in ends if model.name in ranges}
    return None


def _links(apart: Floats, term: Coherency) -> Iterator[tuple[int, int]]:
    """The pairs to keep near: each model and its nearest, and for a group Prim's spanning tree."""
    count = len(apart)
    for one, nearest in enumerate(np.argsort(apart, axis=1, kind="stable").tolist()):
        yield from ((one, other) for other in nearest[: min(term.neighbours, count - 1)])
    joined = np.arange(count) == 0
    for _ in range(count - 1 if term.of == "group" else 0):
        across = np.where(joined[:, None] & ~joined, apart, math.inf)
        one, other = divmod(int(across.argmin()), count)
        joined[other] = True
        yield one, other
