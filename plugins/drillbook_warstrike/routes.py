"""What a moving model must keep clear of, and how to find a route round it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from drillbook import Breach, Model, Position, Rule, Terrain, Unit, kit
from drillbook_warstrike import rules, terrain

KEEP_AWAY = 2.0
NO_DOUBLE = 12.0

_DETOUR_MARGIN = 8


@dataclass(frozen=True)
class NearbyObstacles:
    """The terrain and the other units that are near enough to hinder a unit's move."""

    position: Position
    unit: Unit
    gaps: Mapping[Rule, float]
    """The gap that each rule makes it keep from the enemy."""
    terrain: Sequence[Terrain]
    others: Sequence[Unit]

    def breaches(self, walk: kit.Walk, ground: kit.Ground, verb: str) -> Iterator[Breach]:
        """What is wrong with some of the ground that a walk covers."""
        model, what = walk.model, f"{walk.model.name} {verb}"
        for piece in self.terrain:
            if piece.kind == "impassable":
                yield from kit.IMPASSABLE.keep_clear(ground, [piece], what=what, start=model)
            elif kit.overlaps(ground, piece, self.position.contact) and not terrain.on_road(
                self.position, walk
            ):
                message = f"{model.name} is in {piece.name} at the double, and it is difficult"
                yield rules.TERRAIN.breach(message, None, 0.0, piece)
        for other in self.others:
            yield from rules.OVERLAP.keep_clear(ground, [other], what=what, start=model)
            for rule, gap in (
                self.gaps.items() if self.position.are_enemies(self.unit, other) else ()
            ):
                if kit.within(ground, other, gap):
                    yield from _too_near_breaches(rule, ground, other, model, verb)

    @property
    def obstacles(self) -> list[tuple[kit.Ground, float]]:
        """Each thing in the way, with the gap to keep from it."""
        things: list[tuple[kit.Ground, float]] = [(piece, 0.0) for piece in self.terrain]
        enemy = max(self.gaps.values(), default=0.0)
        hostile = self.position.are_enemies
        return things + [(u, enemy if hostile(self.unit, u) else 0.0) for u in self.others]


def _too_near_breaches(
    rule: Rule, ground: kit.Ground, enemy: Unit, model: Model, verb: str
) -> Iterator[Breach]:
    """The worst breach against a unit. Starting near one of its models excuses no other."""
    named = (
        each.changed(name=f"{each.name} of {enemy.name}" if enemy.size > 1 else enemy.name)
        for each in enemy.models
    )
    if rule is rules.KEEP_AWAY:
        what = f"{model.name} {'comes' if verb == 'goes' else verb}"
        found = rule.keep_clear(ground, named, KEEP_AWAY, what=what, start=model)
    else:
        what = f"{model.name} doubles"
        found = rule.keep_clear(ground, named, NO_DOUBLE, what=what, strictly=True)
    if worst := min(found, key=lambda breach: breach.measured or 0.0, default=None):
        yield replace(worst, obstacle=enemy)


@dataclass(frozen=True)
class Router:
    """Finds the routes open to a unit's models in an advance, a double or an assault."""

    position: Position
    unit: Unit
    doubling: bool = False
    assault: bool = False

    def near(self, ground: kit.Ground) -> NearbyObstacles:
        position, unit = self.position, self.unit
        gaps = {
            rule: gap
            for rule, gap, applies in (
                (rules.DOUBLE_NEAR_ENEMY, NO_DOUBLE, self.doubling),
                (rules.KEEP_AWAY, KEEP_AWAY, not self.assault),
            )
            if applies and rule.id not in position.system.waives
        }
        pieces = position.terrain_within(ground, 0, "impassable", *terrain.SLOW * self.doubling)
        others = [
            other
            for other in position.units_within(ground, max(gaps.values(), default=0), but=unit)
            if position.are_enemies(unit, other) or kit.within(ground, other, 0)
        ]
        return NearbyObstacles(position, unit, gaps, pieces, others)

    def room(
        self, model: Model, reach: float, *, avoiding: kit.Ground = (), on: kit.Ground = ()
    ) -> kit.Room:
        """The free space round a model, wide enough for a detour to anywhere within `reach`."""
        centre = self.unit.anchor
        # Rounded up, so that the unit's models share the work.
        steps = math.ceil((math.dist(centre.at, model.pose.at) + reach) / _DETOUR_MARGIN) + 1
        reach = steps * _DETOUR_MARGIN
        around = kit.Shape.circle(centre.at, 1.5 * reach + model.base.width + model.base.depth)
        key = ("obstacles", self.unit.name, self.doubling, self.assault, around)
        obstacles = self.position.cached(key, lambda: self.near(around).obstacles)
        return kit.Room(self.position, model, [*obstacles, (avoiding, 0.0)], centre, reach, on=on)

    def detour(self, walk: kit.Walk) -> kit.Walk | None:
        """Some legal route to where a walk ends, however long."""
        model, end = walk.model, walk.points[-1]
        for reach in (walk.length, math.hypot(*self.position.size)):
            if stops := self.room(model, reach).route(end):
                return kit.Walk(model, stops, walk.speed, walk.facing)
        return None
