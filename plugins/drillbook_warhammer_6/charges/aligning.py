"""How a charge is measured, what share of the enemy's side it gets, and how it lines up there."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import terrain, troops, turn
from drillbook_warhammer_6.movement import ground


def has_sides(target: db.Unit) -> bool:
    return target.ranked and not troops.skirmishes(target) and turn.FLEEING not in target.marks


def is_outflanked(target: db.Unit, side: str) -> bool:
    """Whether a side counts as a flank or rear. A machine's crew face an attack from any side."""
    sided = has_sides(target) and target.profile.type != "war-machine"
    return (sided or troops.follows_one_model(target)) and side != "front"


def ways_in(position: db.Position, charge: kit.Charge) -> kit.WayFinder:
    return kit.MeasuredCharge.of(position).ways(position, charge)


class Ways(kit.WayFinder):
    flies = False

    def __init__(self, position: db.Position, charge: kit.Charge, distance: float) -> None:
        self.whole_table = position
        super().__init__(
            ground.without_abandoned_machines(position, charge.target), charge, distance
        )

    @property
    def pivots(self) -> bool:
        return troops.is_single_model(self.unit)

    @property
    def target_has_sides(self) -> bool:
        return has_sides(self.target)

    def length(self, unit: db.Unit, motion: kit.Motion) -> float:
        return ground.length(self.position, unit, motion)

    def price(self, unit: db.Unit, motion: kit.Motion) -> float:
        return ground.price(self.position, unit, motion)

    def toll(self, unit: db.Unit) -> float:
        return ground.obstacle_toll(self.position, unit)

    def cost(self, unit: db.Unit, motions: Sequence[kit.Motion]) -> float:
        barred = any(any(self.astride(*stage)) for stage in kit.stages(unit, motions))
        return math.inf if barred else super().cost(unit, motions)

    def astride(self, unit: db.Unit, motion: kit.Motion) -> Iterator[db.Breach]:
        """Why a regiment cannot make a wheel: an obstacle divides it as that starts or ends."""
        if isinstance(motion, kit.Turn) and motion.degrees and not self.pivots:
            for each in (unit, unit.placed(motion.pose(unit.pose))):
                yield from terrain.astride(self.position, each)

    def covered(self, unit: db.Unit, motion: kit.Motion) -> Sequence[kit.Shape]:
        return ground.covered(self.position, unit, motion)

    def in_the_way(self, swept: kit.Ground) -> Iterator[db.Breach]:
        return ground.in_the_way(self.position, self.unit, swept)

    def terrain_to_avoid(self) -> Sequence[str]:
        walled = ["building"] if terrain.walled_buildings(self.position) else []
        return ("impassable", *(walled if troops.ignores_terrain(self.unit) else terrain.ROUGH))

    def advance(self, unit: db.Unit, motions: Sequence[kit.Motion], budget: float) -> kit.Run:
        if motions and any(self.astride(unit, motions[0])):
            motions = [kit.Slide.of(unit.pose, budget)]
        return ground.advance(self.whole_table, unit, motions, budget)

    def fits(self, unit: db.Unit, other: db.Unit) -> bool:
        closed = ground.closed_terrain(self.position, unit, unit)
        stuck = any(kit.overlaps(unit, piece, self.position.contact) for piece in closed)
        return not stuck and not any(kit.landing(self.whole_table, unit, [unit, other]))

    @cached_property
    def share(self) -> tuple[float, float]:
        """Those that can reach one side divide its longest free stretch evenly, as they stand."""
        charge, position = self.charge, self.position
        rivals = [each for each in kit.Charge.declared(position) if self._is_rival(each)]
        if not rivals or not self.target_has_sides:
            return super().share
        face, names = kit.Face.of(self.target, charge.side), {each.charger for each in rivals}
        crowd = [each for each in face.crowded_by(position, self.unit) if each.name not in names]
        free = face.free_stretches(crowd, 0.1)
        low, high = max(free, key=lambda span: span[1] - span[0], default=(0.0, 0.0))
        place = sorted([*rivals, charge], key=lambda c: (c.offset, c.charger)).index(charge)
        width = (high - low) / (len(rivals) + 1)
        return (
            low + place * width if place else -math.inf,
            low + (place + 1) * width if place < len(rivals) else math.inf,
        )

    def _is_rival(self, other: kit.Charge) -> bool:
        position, own = self.position, self.charge
        if (other.target, other.side) != (own.target, own.side) or other.charger == own.charger:
            return False
        if other in kit.Charge.waiting(position):
            return ways_in(position, other).reaches
        return kit.within(position.unit(other.charger), self.target, position.contact)

    def align(
        self, touched: db.Unit, face: kit.Face, point: kit.Point, share: bool = True
    ) -> kit.WayIn | None:
        """Skirmishers line up to meet it. With no room to align, the target is turned instead."""
        position, target = self.position, self.target
        way = super().align(touched, face, point, share)
        if way and not self.target_has_sides and not target.marks & {turn.ENGAGED, turn.FLEEING}:
            formed = kit.form_line(
                position.with_units(touched), target, kit.Face.of(touched, "front")
            )
            return replace(way, target=self._if_out_of_walls(formed))
        square = self.target_has_sides and touched.ground[0].filled and target.ground[0].filled
        if way or not square or not position.options.turn_target or turn.ENGAGED in target.marks:
            return way
        placing = face.closed(touched, point)
        swing = kit.Turn(point, kit.angle_between(placing.unit.pose.facing, touched.pose.facing))
        turned = target.placed(swing.pose(target.pose))
        if self.fits(touched, turned) and self.fits(turned, touched):
            return replace(
                self.flush(placing, share), end=touched, target=turned, turns_target=True
            )
        return None

    def search(self, *, best: bool) -> kit.WayIn | None:
        """Skirmishers each go straight to a place in the line."""
        position, unit, target = self.position, self.unit, self.target
        if unit.ranked:
            return super().search(best=best)
        if turn.FLEEING in target.marks:
            return self._skirmishers_chase()
        face = kit.Face.of(target, self.charge.side)
        if not self.target_has_sides:
            met = min(target.models, key=lambda model: round(kit.gap(model, unit), 6))
            face = replace(kit.Face.holding_most(kit.alone(met, target), unit), unit=target)
        share = self.share if best else super().share
        monster = troops.as_it_faces(unit)
        slide = ground.straight_to(monster, target) if monster is not unit else kit.Slide(0, 0)
        slowed = self.cost(monster, [slide]) - self.length(monster, slide)
        end = kit.form_line(position, unit, face, self.distance - slowed, share, flying=self.flies)
        if not end or not self.fits(end, target):
            return None
        line = [model for model in end.models if kit.within(model, target, position.contact)]
        walks = [kit.Walk(unit.model(model.name), [model.pose.at]) for model in line]
        if not self.flies:
            walks = [w for w in walks if not any(ground.through_walls(position, unit, w.swept))]
        if not walks:
            return None
        if not target.ranked and turn.ENGAGED not in target.marks:
            ends = [face.offset(at) for model in line for at in model.base.corners(model.pose)]
            middle = face.pose.shifted((min(ends) + max(ends)) / 2).turned(180)
            front = kit.Face(end, "front", middle, max(ends) - min(ends), len(line))
            target = self._if_out_of_walls(kit.form_line(position.with_units(end), target, front))
        return kit.WayIn(end, target, len(line), cost=min(walk.length for walk in walks) + slowed)

    def _if_out_of_walls(self, formed: db.Unit | None) -> db.Unit:
        """The target as it has lined up, or as it was if it has no room for that."""
        fits = formed and not any(ground.through_walls(self.position, self.target, formed))
        return formed if formed and fits else self.target

    def _skirmishers_chase(self) -> kit.WayIn | None:
        """They catch a fleeing unit if any one of them has a straight run to it."""
        unit, target = self.unit, self.target
        for model in sorted(unit.models, key=lambda model: round(kit.gap(model, target), 6)):
            slide = ground.straight_to(kit.alone(model, unit), target)
            length = slide.length(model.pose.at)
            blocked = any(self.in_the_way(kit.sweep(model, slide)))
            if length <= self.distance + kit.EPSILON and not blocked:
                return kit.WayIn(unit, target, cost=length, motions=[slide])
        return None


class WaysOverAnyGround(Ways):
    """A charge that pays nothing for terrain, as a pursuer's does."""

    def price(self, unit: db.Unit, motion: kit.Motion) -> float:
        return self.length(unit, motion)

    def cost(self, unit: db.Unit, motions: Sequence[kit.Motion]) -> float:
        return sum(self.length(*stage) for stage in kit.stages(unit, motions))

    def toll(self, unit: db.Unit) -> float:
        return 0.0
