"""Ways into contact with one change of direction. The game ranks and judges them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np

from drillbook.geometry.collisions import first_meeting
from drillbook.geometry.gaps import gap, nearest_points
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.motions import Motion, Slide, Turn, pose_after
from drillbook.geometry.poses import Point, Pose, angle_between
from drillbook.geometry.shapes import Ground, Shape, box_round, merged, parts
from drillbook.kit.charges.contact import Face
from drillbook.model.forms import written
from drillbook.model.pieces import Piece, Unit
from drillbook.model.position import Position
from drillbook.words import listed

_DEGREES_APART = 5
_RUN_UPS = 8
_ROOM = 0.002
"""An approach that grazes an obstacle passes it by this much more, to survive being rounded."""


@dataclass(frozen=True)
class Approach:
    """Forward `before`, turn `degrees` clockwise, and forward `after`, to touch the target."""

    start: Unit
    target: Unit
    before: float
    degrees: float
    after: float
    pivots: bool
    point: Point
    """The first point touched: the middle of the contact, if it arrives flush."""

    @cached_property
    def motions(self) -> Sequence[Motion]:
        """The three motions, leaving out any that goes nowhere."""
        run_up = Slide.of(self.start.pose, self.before)
        turn = _turn(self.start, run_up.pose(self.start.pose), self.degrees, self.pivots)
        onward = Slide.of(self.start.pose.turned(self.degrees), self.after)
        sized = ((run_up, self.before), (turn, self.degrees), (onward, self.after))
        return [motion for motion, size in sized if abs(size) > 1e-9]

    @cached_property
    def end(self) -> Unit:
        """The charger as it touches, before any aligning."""
        return self.start.placed(pose_after(self.start.pose, self.motions))

    @property
    def length(self) -> float:
        """How far it goes, counting a wheel by its arc and a pivot as nothing."""
        arc = 0.0 if self.pivots else self.start.width * math.radians(abs(self.degrees))
        return self.before + arc + self.after

    @property
    def steps(self) -> list[str]:
        """It in the words of an order, with the kit's `FORWARD`, and `WHEEL` or `PIVOT`."""
        turn = f"{'pivot' if self.pivots else 'wheel'} {'left' if self.degrees < 0 else 'right'}"
        sized = (("forward", self.before), (turn, abs(self.degrees)), ("forward", self.after))
        steps = [f"{word} {written(size, 6)}" for word, size in sized if size >= 5e-7]
        return steps or ["forward 0"]


def approaches(
    unit: Unit,
    face: Face,
    *,
    pivots: bool = False,
    most: float = 90.0,
    longest: float = math.inf,
    avoid: Iterable[Ground] = (),
    clear: float = 0.0,
) -> list[Approach]:
    """Ways to touch a side of a unit, or any of a loose one, the shortest first.

    The turn is a wheel, or with `pivots` a pivot, of up to `most` degrees. The turns tried are a
    fan, those that arrive flush, those that bring a front corner to the edge of a model, and those
    that pass `clear` of a corner of something to `avoid`. Nothing is checked for being in the way.
    """
    target, apart = face.unit, gap(unit, face.unit)
    if apart == math.inf or apart > longest + (unit.width + unit.depth if pivots else EPSILON):
        return []
    if not most:
        ahead = _approaches(unit, target, [(0.0, 0.0)], pivots)
        return [a for a in ahead if a and a.length <= longest + EPSILON and _touches(a, face)]
    half = unit.width / 2
    edges = [face.pose.point(face.width * (n / face.places - 0.5)) for n in range(face.places + 1)]
    # Each aim is a point, and how far to the right of the charger's centre line it should pass.
    files = [unit.width * (n / unit.files - 0.5) for n in range(unit.files + 1)]
    aims = [(point, side) for point in edges for side in (-half, half)]
    aims += [(point, side) for point in (edges[0], edges[-1]) for side in files[1:-1]]
    aims += [(face.pose.at, 0.0), (nearest_points(unit, target)[1], 0.0)]
    aims += [
        (m.pose.at, side) for m in target.models if not target.ranked for side in (-half, 0, half)
    ]
    corners = [
        (point, sign * (half + shape.radius + clear + _ROOM))
        for ground in avoid
        for shape in parts(ground)
        for point in shape.points
        for sign in (-1, 1)
        if math.dist(point, unit.pose.at) < apart + face.width + unit.width + unit.depth
    ]
    square = angle_between(unit.pose.facing, face.pose.facing + 180)
    fan = [float(n) for n in range(-180, 181, _DEGREES_APART) if n]
    tries = [(0.0, 0.0)]
    tries += [(before, square) for before in _flush_run_ups(unit, square, aims, pivots)]
    for before in _run_ups(unit, target, [point for point, _ in corners], longest):
        there = unit.placed(unit.pose.shifted(ahead=before))
        aimed = [aim(there, *each, pivots=pivots) for each in (*aims, *corners)]
        tries += [(before, each) for each in (square, *fan, *aimed) if each]
    (straight,) = _meetings(unit, [unit.pose], target)
    room = min(longest, straight[0] if straight else math.inf)
    stop = cache(partial(_wheel_until_contact, unit, target, most))
    wanted: dict[tuple[float, float], Approach | None] = {}
    for before, degrees in tries:
        if -EPSILON <= before <= room + EPSILON and abs(degrees) <= most + EPSILON:
            run_up = max(before, 0.0)
            stopped = None if pivots or not degrees else stop(run_up, math.copysign(1, degrees))
            if stopped and abs(stopped.degrees) < abs(degrees):
                wanted.setdefault((run_up, stopped.degrees), stopped)
            elif run_up + (not pivots) * 2 * half * math.radians(abs(degrees)) <= longest + EPSILON:
                wanted.setdefault((run_up, degrees), None)
    found: dict[tuple[float, ...], Approach] = {}
    onwards = _approaches(unit, target, list(wanted), pivots)
    for stopped, onward in zip(wanted.values(), onwards, strict=True):
        if (way := stopped or onward) and way.length <= longest + EPSILON and _touches(way, face):
            found.setdefault((round(way.before, 5), round(way.degrees, 5)), way)
    return sorted(found.values(), key=lambda each: (round(each.length, 6), abs(each.degrees)))


def screening(viewer: Ground, target: Ground, things: Iterable[Piece]) -> list[Piece]:
    """The things that stand between a viewer and a target, those that cover most ground first."""
    between = merged([*parts(viewer), *parts(target)]).convex_hull
    sized = [(merged(thing.ground).intersection(between).area, thing) for thing in things]
    return [thing for area, thing in sorted(sized, key=lambda e: -round(e[0], 6)) if area > EPSILON]


def obstructions(position: Position, unit: Unit, face: Face) -> list[Piece]:
    """The units and impassable terrain between a charger and a side, or where it would stand.

    They are for naming in a refusal, once no way in has been found. The largest come first.
    """
    there = face.flush(unit, 0).unit
    around = box_round([*unit.ground, *there.ground])
    things: list[Piece] = [*position.units_within(around, 0, but=unit)]
    things += position.terrain_within(around, 0, "impassable")
    return screening(unit, there, [each for each in things if each.name != face.unit.name])


def because_of(things: Sequence[Piece]) -> str:
    """The end of a refusal that names what is in the way, if anything is."""
    return f", because of {listed([each.name for each in things], most=3)}" if things else ""


def aim(unit: Unit, point: Point, right: float = 0.0, *, pivots: bool = False) -> float | None:
    """The wheel or pivot, clockwise, that puts a point ahead, so far right of the centre line.

    None if the point is too near for any wheel to do it.
    """
    x, y = unit.pose.local(point)
    for sign in (0,) if pivots else (1, -1):
        dx, dy = x - sign * unit.width / 2, y - abs(sign) * unit.depth / 2
        offset, distance = right - sign * unit.width / 2, math.hypot(dx, dy)
        if abs(offset) <= distance > 0:
            turn = math.atan2(dx, dy) - math.asin(offset / distance)
            degrees = angle_between(0, math.degrees(turn))
            if degrees * sign >= -1e-9:
                return degrees
    return None


def turning(unit: Unit, degrees: float, *, pivots: bool = False) -> Turn:
    """The motion of a wheel on a front corner, or of a pivot, by so many degrees clockwise."""
    return _turn(unit, unit.pose, degrees, pivots)


def touch_point(unit: Unit, target: Unit) -> Point:
    """Where a charger's front touches, or is about to: the middle of the contact if it is flush."""
    (meeting,) = _meetings(unit, [unit.pose.shifted(ahead=-unit.depth / 100)], target)
    if meeting and meeting[0] <= unit.depth / 50:
        return meeting[1]
    return nearest_points(unit, target)[1]


def _turn(unit: Unit, pose: Pose, degrees: float, pivots: bool) -> Turn:
    if pivots:
        return Turn(pose.at, degrees)
    return Turn.of(pose, degrees, unit.depth / 2, math.copysign(unit.width / 2, degrees))


def _run_ups(unit: Unit, target: Unit, corners: list[Point], longest: float) -> list[float]:
    """Distances to go before turning: even steps towards the target, and level with each corner."""

    def level(point: Point) -> float:
        return unit.pose.local(point)[1] - unit.depth / 2

    furthest = min(longest, max(0.0, *map(level, target.corners)))
    even = [furthest * n / _RUN_UPS for n in range(_RUN_UPS)]
    past = sorted({round(level(point), 6) for point in corners})
    return list(dict.fromkeys([*even, *[each for each in past if 0 < each < furthest][:_RUN_UPS]]))


def _flush_run_ups(
    unit: Unit, degrees: float, aims: list[tuple[Point, float]], pivots: bool
) -> Iterator[float]:
    """The run-ups after which the turn that arrives flush also meets an aim."""
    drift = math.sin(math.radians(degrees))
    if abs(drift) > 1e-6:
        turned = _turn(unit, unit.pose, degrees, pivots).pose(unit.pose)
        yield from ((right - turned.local(point)[0]) / drift for point, right in aims)


def _wheel_until_contact(
    unit: Unit, target: Unit, most: float, before: float, sign: float
) -> Approach | None:
    """The wheel after a run-up that itself ends on the target. No wheel that way goes further."""
    pose = unit.pose.shifted(ahead=before)
    turn = _turn(unit, pose, sign * most, pivots=False)
    near = _in_sweep(turn.centre, unit.width, target)
    if not near or (share := first_meeting(unit.placed(pose).front, turn, target)) is None:
        return None
    point = touch_point(unit.placed(turn.part(share).pose(pose)), target)
    return Approach(unit, target, before, sign * most * share, 0.0, False, point)


def _approaches(
    unit: Unit, target: Unit, tries: Sequence[tuple[float, float]], pivots: bool
) -> list[Approach | None]:
    """For each run-up and turn, the way that goes straight on from there, if it ever touches."""
    starts = {before: unit.pose.shifted(ahead=before) for before in {each for each, _ in tries}}
    poses = [_turn(unit, starts[n], degrees, pivots).pose(starts[n]) for n, degrees in tries]
    return [
        met and Approach(unit, target, before, degrees, met[0], pivots, met[1])
        for (before, degrees), met in zip(tries, _meetings(unit, poses, target), strict=True)
    ]


def _in_sweep(corner: Point, frontage: float, target: Unit) -> bool:
    """Whether a wheel on a corner could reach the rectangle round the target."""
    if not target.ranked:
        return gap(Shape.circle(corner), target, frontage) < frontage
    right, ahead = map(abs, target.pose.local(corner))
    return math.hypot(max(0, right - target.width / 2), max(0, ahead - target.depth / 2)) < frontage


def _touches(approach: Approach, face: Face) -> bool:
    """Whether it touches this side, from in front of it."""
    if not face.unit.ranked or not face.unit.ground[0].filled:
        return True
    inwards = angle_between(approach.start.pose.facing + approach.degrees, face.pose.facing + 180)
    return abs(face.pose.local(approach.point)[1]) < 1e-4 and abs(inwards) < 90 + EPSILON


def _meetings(unit: Unit, poses: Sequence[Pose], target: Unit) -> list[tuple[float, Point] | None]:
    """How far a unit goes ahead from each pose before it touches the target, and where it does.

    There may be thousands, so each is a row of an array, with a column for each corner of a base.
    """
    if unit.ground and not unit.ground[0].filled and unit.ranked:
        return [_round_base_meeting(unit.placed(pose), target) for pose in poses]
    bases = target.ground if target.ranked else [s for m in target.models for s in m.ground]
    edges = [(*a, *b, s.radius) for s in bases for a, b in s.edges or [(s.points[0],) * 2]]
    if not (poses and edges):
        return [None] * len(poses)
    x, y, facing = np.array(list(zip(*poses, strict=True)))[..., None]
    sin, cos = np.sin(np.radians(facing)), np.cos(np.radians(facing))
    half = unit.width / 2 + EPSILON
    x, y = x + unit.depth / 2 * sin, y + unit.depth / 2 * cos
    *ends, radius = np.array(edges).T
    (ax, ay), (bx, by) = (
        ((east - x) * cos - (north - y) * sin, (east - x) * sin + (north - y) * cos)
        for east, north in (ends[:2], ends[2:])
    )
    # The front first touches a corner or a round base, or one of its own ends touches an edge.
    rights = [np.clip(ax, -half, half), np.full_like(ax, -half), np.full_like(ax, half)]
    beside = np.abs(ax - rights[0])
    with np.errstate(all="ignore"):
        aheads = [np.where(beside <= radius, ay - np.sqrt(radius**2 - beside**2), np.inf)]
        aheads += [
            np.where((ax - end) * (bx - end) < 0, ay + (by - ay) * (end - ax) / (bx - ax), np.inf)
            for end in (-half, half)
        ]
    right, ahead = np.hstack(rights), np.hstack(aheads)
    nearest = ahead.min(axis=1, keepdims=True)
    level = ahead <= nearest + 1e-5
    middle = (np.where(level, right, half).min(1) + np.where(level, right, -half).max(1)) / 2
    rows = np.hstack([nearest, middle[:, None], x, y, sin, cos]).tolist()
    return [
        (max(far, 0.0), (x + aside * cos + far * sin, y - aside * sin + far * cos))
        if -EPSILON <= far < math.inf
        else None
        for far, aside, x, y, sin, cos in rows
    ]


def _round_base_meeting(unit: Unit, target: Unit) -> tuple[float, Point] | None:
    length = math.dist(unit.pose.at, target.pose.at) + target.width + target.depth
    if (share := first_meeting(unit, Slide.of(unit.pose, length), target)) is None:
        return None
    end = unit.placed(unit.pose.shifted(ahead=share * length))
    return share * length, nearest_points(end, target)[1]
