"""The line that a fleeing unit takes.

In come a unit, the way that it wants to run and the distance rolled. Straight lines are tried, ever
further to either side, against three aims: meet no enemy or impassable terrain, keep 4 in from
enemies, and go round friends. Out comes the straightest heading that meets them all or, failing
that, gives up the last aims first.
"""

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import traits, troops, turn

_KEEP_FROM_ENEMIES = 4
_VEER_STEP, _WIDEST_VEER = 5, 90


def turned_to_flee(unit: db.Unit, heading: float) -> db.Unit:
    """A unit facing a heading, with its hindmost part no further on than it was."""
    pose = kit.Pose(*unit.pose.at, heading % 360)
    turned = unit.placed(pose)
    gained = _hindmost(turned, pose) - _hindmost(unit, pose)
    return turned.placed(pose.shifted(ahead=-gained))


def _hindmost(unit: db.Unit, pose: kit.Pose) -> float:
    return min(pose.local(point)[1] - s.radius for s in unit.ground for point in s.points)


def heading(
    position: db.Position, unit: db.Unit, wanted: float, distance: float, leeway: float
) -> float:
    """`leeway` is how many degrees it will veer for the lesser aims."""
    reach = distance + unit.width + unit.depth
    near = position.units_within(unit, reach + _KEEP_FROM_ENEMIES, but=unit)
    near = [each for each in near if not kit.overlaps(unit, each, position.contact)]
    enemies = [
        each
        for each in near
        if position.are_enemies(unit, each) and turn.FLEEING not in each.marks
        if troops.is_manned(each)
    ]
    friends = [each for each in near if not position.are_enemies(unit, each)]
    walls = (
        [] if traits.ETHEREAL in unit.traits else position.terrain_within(unit, reach, "impassable")
    )
    solid = [shape for thing in (*enemies, *walls) for shape in thing.ground]
    berths = [
        (each, min(_KEEP_FROM_ENEMIES, kit.gap(unit, each)) - position.contact) for each in enemies
    ]

    def aims_missed(facing: float) -> tuple[int, float]:
        """How many aims a heading gives up, and then the less room it ends with the worse."""
        start = turned_to_flee(unit, facing)
        slide = kit.Slide.of(start.pose, distance)
        end, path = start.placed(slide.pose(start.pose)), kit.sweep(start.front, slide)
        cramped = -round(kit.gap(end, solid), 6) if solid else 0.0
        # A mob flows round a friend that only its flank would brush.
        middle = [kit.Shape.line([unit.pose.at, end.pose.at]), *end.ground]
        if solid and kit.overlaps(path, solid, position.contact):
            return 3, cramped
        if any(
            berth > 0 and kit.within([*path, *end.ground], each, berth) for each, berth in berths
        ):
            return 2, cramped
        return int(any(kit.overlaps(middle, each, position.contact) for each in friends)), cramped

    best, fewest = wanted, 3
    for veer in range(0, _WIDEST_VEER + 1, _VEER_STEP):
        if not fewest or (veer > leeway and fewest < 3):
            break
        (missed, _), facing = min(
            (aims_missed(each), each) for each in {wanted + veer, wanted - veer}
        )
        if missed < fewest:
            best, fewest = facing, missed
    return best
