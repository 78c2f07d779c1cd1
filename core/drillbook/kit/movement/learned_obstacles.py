"""What refusals teach about the things that a model must keep clear of."""

from collections.abc import Sequence

from drillbook.geometry.gaps import gap, overlaps
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.shapes import Shape
from drillbook.model.pieces import Model
from drillbook.model.rules import Breach

Walls = dict[tuple[Shape, ...], float]
"""Ground that a model has been refused for coming near, and the gap to keep from it."""


def learn(walls: Walls, breaches: Sequence[Breach]) -> bool:
    """Note what a refusal says to keep clear of, and by how much. False if that is nothing new."""
    before = dict(walls)
    for breach in breaches:
        limit = breach.limit or 0.0
        if breach.obstacle and (breach.measured or 0.0) <= limit + EPSILON:
            ground = tuple(breach.obstacle.ground)
            walls[ground] = max(limit, walls.get(ground, 0.0))
    return walls != before


def pinned(model: Model, breach: Breach) -> bool:
    """Whether a model already breaks a rule where it stands, so that no walk would do."""
    if breach.obstacle is None or breach.limit is None or (breach.measured or 0) > breach.limit:
        return False
    if breach.limit:
        return gap(model, breach.obstacle) <= breach.limit
    return overlaps(model, breach.obstacle, model.base.width / 50)


def crosses(ground: Sequence[Shape], start: Model, walls: Walls, contact: float) -> bool:
    """Whether some ground is too near a wall, and nearer than a model starts."""
    return any(
        gap(ground, wall, by) < min(by, gap(start, wall, by)) - EPSILON
        if by
        else overlaps(ground, wall, contact)
        for wall, by in walls.items()
    )
