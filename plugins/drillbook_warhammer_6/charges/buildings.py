"""Charging troops who hold a building."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, terrain, troops
from drillbook_warhammer_6.charges import aligning
from drillbook_warhammer_6.movement import buildings, ground
from drillbook_warhammer_6.special_rules import BUILDINGS, ENTERING_BUILDINGS


def objections(position: db.Position, unit: db.Unit, target: db.Unit) -> Iterator[db.Breach]:
    own = terrain.building_held_by(position, unit, partly=True)
    theirs = terrain.building_held_by(position, target)
    if own and own != theirs:
        yield ENTERING_BUILDINGS.breach(f"{unit.name} must leave {own.name} before it charges")
    elif theirs and not troops.fits_a_door(unit):
        yield BUILDINGS.breach(f"only man-sized troops on foot can charge into {theirs.name}")


class WaysIntoBuilding(aligning.Ways):
    """Skirmishers make for each door and window, and go on to the defenders if it is unguarded."""

    def __init__(
        self, position: db.Position, charge: kit.Charge, distance: float, building: db.Terrain
    ) -> None:
        loose = formation.out_of_ranks(position.unit(charge.charger))
        super().__init__(position.with_units(loose), charge, distance)
        self.building = building

    @cached_property
    def best(self) -> kit.WayIn | None:
        """A door may be in range when those behind it are not."""
        return self.search(best=True)

    @cached_property
    def cheapest(self) -> kit.WayIn | None:
        return self.search(best=False)

    def search(self, *, best: bool) -> kit.WayIn | None:
        """The best is one that gets inside, and otherwise the shortest."""
        ways = [way for way in self._ways() if way and way.cost <= self.distance + kit.EPSILON]
        return min(ways, key=lambda way: (best and self.halts(way), way.cost), default=None)

    def halts(self, way: kit.WayIn) -> bool:
        """Whether a charge ends outside, at a guarded opening."""
        return not kit.overlaps(way.end, self.building, self.position.contact)

    def _ways(self) -> Iterator[kit.WayIn | None]:
        position, unit, target = self.position, self.unit, self.target
        ways_in = buildings.openings(self.building)
        for model in (each for each in unit.models if kit.within(each.pose.at, self.building, 0)):
            for opening in ways_in[:1]:
                yield self._to_the_defenders(model, opening, 0.0)
        for opening in ways_in:
            if not kit.within(unit, opening, self.distance) or not (
                walk := opening.way_to(position, unit)
            ):
                continue
            length, queue = buildings.length_of(walk), list(opening.places(unit, inside=False))
            if not any(buildings.free_places(position, unit, queue[: buildings.ABREAST])):
                continue
            if opening.guards(target):
                end = buildings.set_down(unit, buildings.free_places(position, unit, queue))
                yield kit.WayIn(end, target, buildings.ABREAST, cost=length) if end else None
            else:
                first = min(unit.models, key=lambda model: not model.role)
                inside = first.placed(opening.pose.turned(180).shifted(ahead=first.base.depth / 2))
                yield self._to_the_defenders(inside, opening, length + first.base.depth)

    def _to_the_defenders(
        self, model: db.Model, opening: buildings.Opening, gone: float
    ) -> kit.WayIn | None:
        """One model goes straight on into contact, and the rest follow as far as they can."""
        position, unit, target = self.position, self.unit, self.target
        model = min(unit.models, key=lambda each: not each.role).placed(model.pose)
        slide = ground.straight_to(kit.alone(model, unit), target)
        first = model.placed(slide.pose(model.pose))
        if not kit.covers(self.building, kit.sweep(model.base.at(model.pose), slide)):
            return None
        floor = sorted(opening.places(unit, inside=True), key=lambda at: kit.gap(at.at, first))
        near = (at for at in floor if gone + math.dist(model.pose.at, at.at) <= self.distance)
        rest = chain((pose.turned(180) for pose in near), opening.places(unit, inside=False))
        free = buildings.free_places(position, unit, rest, first)
        end = buildings.set_down(unit, chain([first.pose], free))
        if not end or any(kit.landing(position, end)):
            return None
        fighting = sum(kit.within(each, target, position.contact) for each in end.models)
        return kit.WayIn(end, target, fighting, cost=gone + slide.length(model.pose.at))
