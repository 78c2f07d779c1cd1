"""The line that a fleeing unit takes.

In come a unit, the way that it wants to run and the distance rolled. Routes are tried against three
aims: meet no enemy or impassable terrain, keep 4 in from enemies, and go round friends. Each veers
to one side, either all the way or for a part of it, after which it bends back. Out comes the route
that gains most among those that meet every aim or, failing that, give up the last aims first.
"""

from itertools import product

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import terrain, traits, troops, turn

_KEEP_FROM_ENEMIES = 4
_LEEWAY_FOR_A_FRIEND = 45


def _gain(veer: float, share: float = 1.0) -> float:
    """How much of its distance a route goes the way that is wanted."""
    return 1 - share * (1 - kit.Pose(0, 0, veer).point(ahead=1)[1])


_ROUTES = sorted(
    [*product(range(0, 91, 5), [1.0]), *product((30, 45, 60, 90), (0.25, 0.5, 0.75))],
    key=lambda each: -_gain(*each),
)
"""Each is the degrees that it veers, and for what share of the distance."""


def turned_to_flee(unit: db.Unit, heading: float) -> db.Unit:
    """A unit facing a heading, with its hindmost part no further on than it was."""
    pose = kit.Pose(*unit.pose.at, heading % 360)
    turned = unit.placed(pose)
    gained = _hindmost(turned, pose) - _hindmost(unit, pose)
    return turned.placed(pose.shifted(ahead=-gained))


def _hindmost(unit: db.Unit, pose: kit.Pose) -> float:
    return min(pose.local(point)[1] - s.radius for s in unit.ground for point in s.points)


def route(
    position: db.Position, unit: db.Unit, wanted: float, distance: float, leeway: float
) -> tuple[db.Unit, list[kit.Slide]]:
    """The unit turned to run, and its one or two stretches.

    To keep 4 in from enemies it gives up only as much ground as veering by `leeway` degrees would.
    """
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
    buildings = [b for b in terrain.walled_buildings(position) if not kit.overlaps(unit, b)]
    solid = [shape for thing in (*enemies, *walls, *buildings) for shape in thing.ground]
    berths = [
        (each, min(_KEEP_FROM_ENEMIES, kit.gap(unit, each)) - position.contact) for each in enemies
    ]

    def stretches(veer: float, share: float) -> tuple[db.Unit, list[kit.Slide]]:
        start = turned_to_flee(unit, wanted + veer if share == 1 else wanted)
        aside = kit.Slide.of(kit.Pose(0, 0, wanted + veer), share * distance)
        onwards = [kit.Slide.of(start.pose, (1 - share) * distance)] if share < 1 else []
        return start, [aside, *onwards]

    def aims_missed(veer: float, share: float) -> tuple[int, float]:
        """How many aims a route gives up, and then the less room it ends with the worse."""
        end, slides = stretches(veer, share)
        path, middle = list[kit.Shape](), [unit.pose.at]
        for slide in slides:
            path += kit.sweep(end.front, slide)
            end = end.placed(slide.pose(end.pose))
            middle.append(end.pose.at)
        cramped = -round(kit.gap(end, solid), 6) if solid else 0.0
        if solid and kit.overlaps(path, solid, position.contact):
            return 3, cramped
        if any(
            berth > 0 and kit.within([*path, *end.ground], each, berth) for each, berth in berths
        ):
            return 2, cramped
        # A mob flows round a friend that only its flank would brush.
        mob = [kit.Shape.line(middle), *end.ground]
        return int(any(kit.overlaps(mob, each, position.contact) for each in friends)), cramped

    best, fewest = (0.0, 1.0), 3
    for veer, share in _ROUTES:
        if not fewest or _gain(veer, share) < _gain((_LEEWAY_FOR_A_FRIEND, leeway, 90)[fewest - 1]):
            break
        (missed, _), side = min((aims_missed(each, share), each) for each in {veer, -veer})
        if missed < fewest:
            best, fewest = (side, share), missed
    return stretches(*best)
