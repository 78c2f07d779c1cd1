"""Loose models lining up against a side, as they charge or are charged."""

import math
from collections.abc import Callable, Sequence

from drillbook.geometry.gaps import gap, within
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.poses import Pose
from drillbook.geometry.shapes import Base
from drillbook.kit.charges.contact import Face
from drillbook.kit.movement.blocks import clear_path
from drillbook.kit.movement.walks import Walk
from drillbook.model.pieces import Model, Unit
from drillbook.model.position import Position
from drillbook.referee.landing import landing


def form_line(
    position: Position,
    unit: Unit,
    face: Face,
    reach: float | None = None,
    share: tuple[float, float] = (-math.inf, math.inf),
    *,
    flying: bool = False,
) -> Unit | None:
    """A unit's models in a line against a side, within a `share` of it, with the rest behind.

    With a `reach`, only models that can walk straight there join the line. None if none can.
    Models that are `flying` get there over anything.
    """
    width = max(model.base.width for model in unit.models)
    depth = max(model.base.depth for model in unit.models)
    half = (face.width + width) / 2
    low, high = max(-half, share[0] + width / 2), min(half, share[1] - width / 2)
    nearest = min(unit.models, key=lambda model: round(gap(model, face.edge), 6))
    inside = max(0.0, face.width - width) / 2
    first = max(-inside, min(inside, face.offset(nearest.pose.at)))
    first = max(low, min(high, first if face.unit.ground[0].filled else 0.0))
    across = range(-unit.size, unit.size + 1)
    offsets = [first + n * width for n in sorted(across, key=abs)]
    offsets = [each for each in offsets if low - EPSILON <= each <= high + EPSILON]
    offsets.sort(
        key=lambda each: (round(abs(each - first), 6), abs(each - face.offset(unit.pose.at)))
    )

    def free(offset: float, rank: int) -> Pose | None:
        pose = face.pose.shifted(offset, (rank + 0.5) * depth).turned(180)
        ground = Base(width, depth).at(pose)
        return None if any(clear_path(position, unit, ground)) else pose

    def set_forward(model: Model, pose: Pose) -> Pose:
        """A smaller base stands further forward, so that it touches."""
        return pose.shifted(ahead=(depth - model.base.depth) / 2)

    def walks_to(model: Model, pose: Pose) -> bool:
        pose = set_forward(model, pose)
        if not within(model.placed(pose), face.unit, position.contact):
            return False
        if reach is None:
            return True
        walk = Walk(model, [pose.at])
        if walk.length > reach + EPSILON:
            return False
        breaches = () if flying else clear_path(position, unit, walk.swept)
        return all(b.obstacle is face.unit for b in breaches)

    line = _match_models_to_places(
        [pose for each in offsets if (pose := free(each, 0))], unit, walks_to
    )
    if not line:
        return None
    placed = [model.placed(set_forward(model, pose)) for model, pose in line.items()]
    rest = [model for model in unit.models if model not in line]
    files = [face.offset(pose.at) for pose in line.values()]
    for rank in range(1, unit.size + 1):
        if not rest:
            break
        for pose in filter(None, (free(offset, rank) for offset in files)):
            if rest:
                rest.sort(key=lambda model: -round(math.dist(model.pose.at, pose.at), 6))
                placed.append(rest.pop().placed(pose))
    end = unit.placed(placed[0].pose) if unit.ranked else unit.with_models(*placed)
    return None if any(landing(position, end)) else end


def _match_models_to_places(
    line: Sequence[Pose], unit: Unit, walks_to: Callable[[Model, Pose], bool]
) -> dict[Model, Pose]:
    """As many places as can be filled, by augmenting paths that try the nearest model first."""
    able = {
        pose: sorted(
            (model for model in unit.models if walks_to(model, pose)),
            key=lambda model: round(math.dist(model.pose.at, pose.at), 6),
        )
        for pose in line
    }
    taken: dict[Model, Pose] = {}

    def fill(pose: Pose, asked: set[str]) -> bool:
        for model in sorted(able[pose], key=lambda model: model in taken):
            if model.name not in asked:
                asked.add(model.name)
                if model not in taken or fill(taken[model], asked):
                    taken[model] = pose
                    return True
        return False

    for pose in line:
        fill(pose, set())
    return taken
