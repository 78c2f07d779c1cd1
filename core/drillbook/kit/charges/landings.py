"""Where one charger can be set flush against its target, and by which path of any length.

Each place worth trying along the target's side is matched with the cheapest clear path whose front
touches a point that the charger still covers from that place. In go a charger and the table, which
may have other chargers on it by now, and out come its `Landing`s, the most models in contact first.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from drillbook.geometry.collisions import first_meeting
from drillbook.geometry.gaps import gap, overlaps, within
from drillbook.geometry.motions import Motion, Slide, sweep
from drillbook.geometry.shapes import Ground, Shape, box_round
from drillbook.kit.charges.approach import Approach, approaches, turning
from drillbook.kit.charges.contact import Face, Placing, kept_spans
from drillbook.kit.charges.paths import ChargePath, ChargePaths
from drillbook.kit.charges.unaligned import unaligned_placings
from drillbook.kit.movement.compulsory import Run
from drillbook.model.pieces import ENGAGED, OFF_TABLE, Piece, Unit
from drillbook.model.position import Position
from drillbook.referee.landing import on_the_table

_ROUNDING = 1e-4
"""Room for the figures of a written order, in keeping the first point touched in contact."""


class ChargerRules(Protocol):
    """What the search needs of a `RolledCharge`, which documents each of these."""

    def length(self, unit: Unit, motion: Motion) -> float: ...
    def flies(self, unit: Unit) -> bool: ...
    def crosses_impassable(self, unit: Unit) -> bool: ...
    def failed_move(self, position: Position, unit: Unit, face: Face) -> Run: ...


class Landing(NamedTuple):
    """A charge carried home."""

    path: ChargePath
    face: Face
    placing: Placing

    angle: float = 0.0
    """How far from flush the charger had to stand, before its target turned to meet it."""

    @property
    def contact(self) -> tuple[int, int]:
        """The target's models in contact, and the charger's."""
        return self.placing.targets, self.placing.chargers


def _least_askew(landing: Landing) -> tuple[float, int, int]:
    return round(landing.angle, 2), -landing.placing.targets, -landing.placing.chargers


def distance_ahead(unit: Unit, target: Unit) -> float | None:
    """How far ahead a unit's front meets the target, if it does."""
    far = math.dist(unit.pose.at, target.pose.at) + target.width + target.depth
    share = first_meeting(unit.front, Slide.of(unit.pose, far), target)
    return None if share is None else share * far


class Charger:
    """A unit and its target. It may be asked again as other chargers move, so it keeps its work."""

    def __init__(self, rules: ChargerRules, position: Position, unit: Unit, face: Face) -> None:
        self.rules, self.unit, self.face, self._position = rules, unit, face, position
        self.target = target = face.unit
        self.just_short = 1.5 * position.contact
        self.area = box_round([*unit.ground, *target.ground]).grown(unit.width + unit.depth)
        self._room: dict[object, list[Placing]] = {}
        self._sieved: dict[object, NDArray[np.bool_]] = {}
        self._stopped: dict[tuple[ChargePath, object], bool] = {}

    def landings(self, position: Position) -> Iterator[Landing]:
        """Every place worth aligning at that some path can get to, the best first."""
        things = self.obstacles(position)
        unseen = self._paths(things)
        seen: list[tuple[float, float, ChargePath]] = []

        def paths() -> Iterator[tuple[float, float, ChargePath]]:
            yield from seen
            for path in unseen:
                seen.append((*self._allowed(path, self.face), path))
                yield seen[-1]

        for placing in self._own_placings(position, things):
            for low, high, path in paths():
                if low <= placing.offset <= high and self.is_clear(path, things):
                    yield Landing(path, self.face, placing)
                    break

    def landings_after(self, position: Position, path: ChargePath, face: Face) -> list[Landing]:
        """The same for one path, whether or not its way is clear."""
        low, high = self._allowed(path, face)
        placings = self._placings(position, face, self.obstacles(position), low, high)
        return [Landing(path, face, placing) for placing in placings]

    def unaligned(self, position: Position) -> Landing | None:
        """The least askew that it can stand after any clear path, with most models in contact."""
        things, found = self.obstacles(position), []
        tried: set[float] = set()
        for path in self._paths(things):
            touch = path.touch(self.face, position.contact) or ()
            points = {round(offset, 1) for offset in touch}
            if points - tried and self.is_clear(path, things):
                tried |= points
                found += self.unaligned_after(position, path, self.face)[:1]
        return min(found, key=_least_askew, default=None)

    def unaligned_after(self, position: Position, path: ChargePath, face: Face) -> list[Landing]:
        """The places askew after one path, the best first."""
        landings = [
            Landing(path, *each)
            for offset in dict.fromkeys(path.touch(face, position.contact) or ())
            for each in unaligned_placings(position, path.end, face, offset)
        ]
        return sorted(landings, key=_least_askew)

    def round_the_corner(self, position: Position) -> "Charger | None":
        """The charge at the nearer of the next two sides, for one that cannot reach its own.

        The target must be the first thing straight ahead, and the way not barred by friends who
        are fighting on that side.
        """
        ahead = [shape for path in self._straight for shape in path.swept]
        if not ahead or any(overlaps(ahead, each, _ROUNDING) for each in self.obstacles(position)):
            return None
        beside = position.units_within(self.face.edge, position.contact, but=self.unit)
        fighting = [
            each.marked(OFF_TABLE)
            for each in beside
            if self._is_friend(each) and ENGAGED in each.marks
        ]
        if fighting:
            cleared = position.with_units(*fighting)
            afresh = Charger(self.rules, cleared, self.unit, self.face)
            if next(afresh.landings(cleared), None) or afresh.unaligned(cleared):
                return None
        middle = Shape.circle(self.unit.pose.point(ahead=self.unit.depth / 2))
        faces = Face.around(self.target)
        faces = faces[2:] if self.face.side in ("front", "rear") else faces[:2]
        face = min(faces, key=lambda f: (round(gap(self.unit, f.edge), 6), gap(middle, f.edge)))
        return Charger(self.rules, self._position, self.unit, face)

    def most_in_contact(self, position: Position) -> tuple[int, int]:
        """The best `contact` that there is room for, whether or not any path gets there."""
        placings = self._own_placings(position, self.obstacles(position))
        return max(((each.targets, each.chargers) for each in placings), default=(0, 0))

    def obstacles(self, position: Position) -> list[Piece]:
        units = position.units_within(self.area, 0, but=self.unit)
        others = [other for other in units if other.name != self.target.name]
        return [*others, *position.terrain_within(self.area, 0, "impassable")]

    def on_the_ground(self, path: ChargePath) -> Ground:
        """What must be clear. A flyer needs room only for its front, as it arrives."""
        return path.end.front if self.rules.flies(self.unit) else path.swept

    def is_clear(self, path: ChargePath, things: Sequence[Piece]) -> bool:
        for thing in things:
            key = path, _place_of(thing)
            if key not in self._stopped:
                self._stopped[key] = self.bumps(self.on_the_ground(path), thing)
            if self._stopped[key]:
                return False
        return not any(on_the_table(self._position, path.swept))

    def bumps(self, ground: Ground, thing: Piece) -> bool:
        """A charger may brush a friend, but not another enemy or impassable terrain."""
        contact = self._position.contact
        if not within(ground, thing, contact):
            return False
        if not hasattr(thing, "side") and self.rules.crosses_impassable(self.unit):
            return False
        if self._is_friend(thing) or within(self.unit, thing, contact):
            return overlaps(ground, thing, _ROUNDING)
        return True

    def _is_friend(self, thing: Piece) -> bool:
        side = getattr(thing, "side", None)
        return side is not None and not self._position.system.hostile(self.unit.side, side)

    def _allowed(self, path: ChargePath, face: Face) -> tuple[float, float]:
        """The offsets at which an aligned charger still covers a point that it touched."""
        low, high = path.touch(face, self._position.contact) or (math.inf, -math.inf)
        return low - self.unit.width / 2 - _ROUNDING, high + self.unit.width / 2 + _ROUNDING

    def _own_placings(self, position: Position, things: Sequence[Piece]) -> list[Placing]:
        if (key := tuple(map(_place_of, things))) not in self._room:
            self._room[key] = self._placings(position, self.face, things)
        return self._room[key]

    def _placings(
        self,
        position: Position,
        face: Face,
        things: Sequence[Piece],
        low: float = -math.inf,
        high: float = math.inf,
    ) -> list[Placing]:
        unit = self.unit
        reach = (face.width + unit.width) / 2
        # With one in every frontage, whatever point is touched leaves some place to try.
        spaces = math.ceil(2 * reach / unit.width)
        near = [face.offset(unit.pose.at), *(reach * (2 * n / spaces - 1) for n in range(spaces))]
        first, along = face.flush(unit, -reach).unit, Slide.of(face.pose, right=2 * reach)
        strip = sweep(first, along)
        untouchable = [
            thing
            for thing in things
            if not self._is_friend(thing) and within(strip, thing, self.just_short)
        ]
        for thing in untouchable:
            for span in kept_spans(
                tuple(first.ground), along, tuple(thing.ground), self.just_short
            ):
                near += [reach * (2 * share - 1) for share in span]
        placings = [
            placing
            for placing in face.placings(position, unit, low, high, near)
            if not any(within(placing.unit, thing, position.contact) for thing in untouchable)
        ]
        return sorted(placings, key=lambda p: (-p.targets, -p.chargers, self.shift(p)))

    def shift(self, placing: Placing) -> float:
        return round(math.dist(self.unit.pose.at, placing.unit.pose.at), 9)

    def _paths(self, things: Sequence[Piece]) -> Iterator[ChargePath]:
        """Straight on, and then those with a wheel that are not plainly blocked by some things."""
        yield from self._straight
        wheeling, flies = self._wheeling, self.rules.flies(self.unit)
        unblocked = wheeling.may_miss(())
        for thing in () if flies else things:
            if hasattr(thing, "side") or not self.rules.crosses_impassable(self.unit):
                if (key := _place_of(thing)) not in self._sieved:
                    self._sieved[key] = wheeling.may_miss(thing.ground)
                unblocked &= self._sieved[key]
        yield from wheeling.among(unblocked)

    @cached_property
    def _straight(self) -> list[ChargePath]:
        unit, target = self.unit, self.target
        if (length := distance_ahead(unit, target)) is None:
            return []
        approach = Approach(unit, target, 0.0, 0.0, length, False, self.face.pose.at)
        return [ChargePath(unit, [Slide.of(unit.pose, length)], approach)]

    @cached_property
    def _wheeling(self) -> ChargePaths:
        """The shortest first."""
        unit, avoid = self.unit, self.obstacles(self._position)
        wheel = cache(lambda degrees: self.rules.length(unit, turning(unit, degrees)))
        found = approaches(unit, self.face, avoid=avoid, clear=self.just_short)
        found.sort(key=lambda each: round(each.before + wheel(each.degrees) + each.after, 6))
        return ChargePaths(unit, found)


def _place_of(thing: Piece) -> object:
    return thing.name, getattr(thing, "pose", None)


def charger_on(rules: ChargerRules, position: Position, unit: Unit, face: Face) -> Charger:
    """A charger that keeps its work until something on the table changes.

    Each declaration, reaction and roll makes a new position, and asks again about every charge.
    """
    kept = _chargers(id(position.units), id(position.terrain), id(position.system), position.size)
    if (key := (id(rules), id(unit), id(face.unit), face.side)) not in kept:
        kept[key] = Charger(rules, position, unit, face)
    return kept[key]


@lru_cache(maxsize=4)
def _chargers(*table: object) -> dict[object, Charger]:
    """Each holds on to whatever has an id in its key, so that no id can be used again."""
    return {}
