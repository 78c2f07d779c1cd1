"""Advances and marches, which are chains of snakes."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, rules, states, terrain, troops
from drillbook_ninth_age.movement import spacing, sweeping
from drillbook_ninth_age.movement.last_move import LastMove


def _from_the_front(leg: kit.Leg, cost: db.Cost) -> db.Cost:
    """A snake is drawn as the ground that the front crosses. A pivot crosses none."""
    if leg.form is kit.PIVOT:
        return db.Cost(cost.label, cost.amount)
    middle = leg.start.pose.point(ahead=leg.start.depth / 2)
    return db.Cost(cost.label, cost.amount, db.Trail(middle, leg.motions, leg.start.front))


def _wheel_working(wheel: kit.Leg) -> db.Remark:
    width, angle, cost = map(kit.show, (wheel.start.width, wheel.step.angle, wheel.headway))
    return rules.WHEEL_COST.remark(f"the wheel costs frontage {width} × sin {angle}° = {cost}")


class SnakingMove:
    """An advance or a march, with what lies near it."""

    def __init__(self, move: kit.BlockMove) -> None:
        self.move, self.unit = move, move.unit
        self.flying = troops.all_have(move.unit, "fly")
        self.pivots = move.legs_of(kit.PIVOT)
        legs = move.legs_of(kit.FORWARD, kit.WHEEL)
        self.runs = [(leg.start, motion) for leg in legs for motion in leg.motions]
        self.wheels = [leg for leg in legs if leg.form is kit.WHEEL and leg.step.angle]
        self.front = [shape for leg in legs for shape in leg.front_swept]
        self.places = [leg.end for leg in move.legs[:-1]]
        whole = [self.unit, move.end, *(self.places if self.pivots or self.wheels[1:] else ())]
        area = kit.box_round([*self.front, *(shape for unit in whole for shape in unit.ground)])
        self.near = spacing.Surroundings(move.position, move.unit, area)
        self.dangers = terrain.dangerous_to(self.unit, self.near.terrain)
        self.pauses = [] if self.flying else list(self._pauses())

    @property
    def path(self) -> terrain.Path:
        stops = [self.unit, *(pivot.end for pivot in self.pivots), *self.pauses, self.move.end]
        return terrain.Path(stops, self.runs)

    @property
    def hazards(self) -> list[terrain.Hazard]:
        path = terrain.Path([self.unit, self.move.end]) if self.flying else self.path
        return terrain.hazards_on(path, self.dangers)

    def sweeps(self) -> dict[str, str]:
        """The enemies that it may sweep, and with which of its files."""
        unit, position = self.unit, self.move.position
        return {
            other.name: f", with {terrain.named_files(files)} from the left"
            for other in (self.near.units if troops.any_has(unit, "sweeping-attack") else ())
            if position.are_enemies(unit, other) and states.ENGAGED not in other.marks
            if (files := self.path.files_within(other, spacing.STANDING))
        }

    def _pauses(self) -> Iterator[db.Unit]:
        """Where one snake ends and the next begins: the best place between each two wheels."""
        for first, second in pairwise(self.wheels):
            start, end = first.end.pose, second.start.pose
            straight = kit.Slide(end.x - start.x, end.y - start.y)
            limits = [(thing, self.near.passing_gap(thing)) for thing in self.near.obstacles]
            moments = {0.0, 1.0}
            for thing, passing_gap in (*limits, *((piece, 0.0) for piece in self.dangers)):
                moments.update(*kit.spans(first.end, straight, thing, passing_gap))
            shares = [0.0, 1.0, *((a + b) / 2 for a, b in pairwise(sorted(moments)))]
            places = [first.end.placed(straight.part(share).pose(start)) for share in shares]
            yield min(places, key=self._drawbacks)

    def _drawbacks(self, place: db.Unit) -> tuple[bool, int]:
        touched = [piece for piece in self.dangers if kit.within(place, piece, 0)]
        anyway = [*self.front, *self.unit.ground, *self.move.end.ground]
        crowded = any(self.near.passing(place, ""))
        return crowded, sum(not kit.within(anyway, piece, 0) for piece in touched)


class SnakingManoeuvre(kit.BlockManoeuvre):
    phases = (states.MOVEMENT,)

    risks_terrain = False

    @abstractmethod
    def allowance(self, position: db.Position, unit: db.Unit) -> db.Allowance: ...

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from states.cannot_move(unit)
        yield from states.moves_at_random(unit)

    def terms(self, position: db.Position, unit: db.Unit) -> Iterator[kit.Term]:
        yield kit.StepTerms(kit.FORWARD, cost="travel", sweeps="front")
        yield kit.StepTerms(kit.WHEEL, cost="headway", sweeps="front")
        yield kit.StepTerms(kit.PIVOT, cost=0, sweeps="nothing")
        if kit.PIVOT in self.steps:
            yield kit.StepLimit(rules.MARCH_NO_PIVOT, kit.PIVOT, first="only")
        if math.hypot(unit.width, unit.depth) > 2 * unit.profile.mobility:
            yield kit.StepTerms(
                kit.PIVOT, check=lambda leg: spacing.pivot_limit(leg.start, leg.end)
            )
        yield kit.StepLimit(rules.SNAKE_WHEEL, kit.WHEEL, degrees=90)
        yield kit.StepLimit(rules.HEADING, kit.WHEEL, heading=90)
        yield kit.KeepClear(kit.TABLE_EDGE, "edge", when="passing", what="its front goes")
        if passed := [each for each in spacing.OBSTACLES if each not in spacing.in_the_way(unit)]:
            yield kit.PassThrough(tuple(passed))
        for rule, things, gap in (
            (rules.SPACING_DURING, spacing.OBSTACLES, spacing.PASSING),
            (kit.OVERLAP, "units", 0),
            (kit.IMPASSABLE, "impassable", 0),
        ):
            clear = kit.KeepClear(rule, things, gap, when="passing", what="its front comes")
            yield replace(clear, when="after", steps=(kit.PIVOT,), what="after its pivot it is")
            yield clear
        yield kit.KeepClear(
            rules.SNAKE_FRONT_ONLY,
            spacing.OBSTACLES,
            spacing.PASSING,
            when="between",
            steps=(kit.WHEEL,),
            what="between two snakes the whole unit is",
        )
        yield from spacing.ending(unit)

    def itemised(self, move: kit.BlockMove, costs: Sequence[db.Cost]) -> Iterator[db.Cost]:
        return map(_from_the_front, move.legs, costs)

    def remarks(self, move: kit.BlockMove) -> Iterator[db.Remark | db.Ghost]:
        position, unit = move.position, move.unit
        if troops.all_have(unit, "emplacement"):
            yield db.Ghost(move.end.marked(states.NO_SHOOTING))
        if troops.all_have(unit, "ghost-step"):
            for piece in position.terrain_within(move.front_swept, 0, "impassable"):
                yield rules.GHOST_STEP.remark(f"it passes through {piece.name}")
        if wheels := move.legs_of(kit.WHEEL):
            spent = sum(leg.headway if leg.form is kit.WHEEL else leg.travel for leg in move.legs)
            if spent > self.allowance(position, unit).limit + kit.EPSILON:
                yield from map(_wheel_working, wheels)
        dangers = self.risks_terrain and position.cached(
            ("dangers", unit.name), lambda: terrain.dangerous_to(unit, position.terrain)
        )
        sweeps = troops.any_has(unit, "sweeping-attack")
        if not (dangers or sweeps or troops.all_have(unit, "fly")):
            return
        snaking = SnakingMove(move)
        if snaking.flying:
            yield from flown_over(snaking.front, [*snaking.near.units, *snaking.near.terrain])
        if dangers:
            yield from terrain.warnings(unit, snaking.hazards)
        yield from sweeping.remarks(rules.SWEEPING_ATTACK, unit, snaking.sweeps())

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        snaking = SnakingMove(self.trace(play.position, order))
        play.update(*ruling.ghosts)
        far = self.risks_terrain or bool(snaking.pivots)
        LastMove(snaking.unit, 2 if far else 1, tuple(snaking.sweeps())).record(play)
        for remark in ruling.remarks:
            if remark.rule is rules.SWEEPING_ATTACK:
                play.report(remark.rule, remark.message)
        if self.risks_terrain:
            terrain.roll_dangerous_terrain(play, snaking.unit, snaking.hazards)


def flown_over(ground: kit.Ground, things: Sequence[db.Piece]) -> Iterator[db.Remark]:
    if names := [thing.name for thing in things if kit.overlaps(ground, thing)]:
        yield rules.FLY.remark(f"flies over {', '.join(names)}")


class Advance(SnakingManoeuvre):
    verb = "advance"
    summary = "Pivot for free, then go forward and wheel up to Mobility."
    steps = (kit.FORWARD, kit.WHEEL, kit.PIVOT)

    def allowance(self, position: db.Position, unit: db.Unit) -> db.Allowance:
        return rules.SNAKE_DISTANCE.allows(unit.profile.mobility, "the advance's")


class March(SnakingManoeuvre):
    verb = "march"
    summary = "Go forward and wheel up to twice Mobility, with no pivot and no shooting."
    steps = (kit.FORWARD, kit.WHEEL)
    forbidden = {kit.PIVOT: rules.MARCH_NO_PIVOT}
    risks_terrain = True

    def __init__(self, *, and_shoot: bool = False) -> None:
        """There are two marches: one for units with March and Shoot, and one for the rest."""
        self.and_shoot = and_shoot
        self.marks = () if and_shoot else (states.NO_SHOOTING,)

    def fits(self, unit: db.Unit) -> bool:
        return troops.all_have(unit, "march-and-shoot") == self.and_shoot

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from super().bars(position, unit)
        if troops.all_have(unit, "emplacement"):
            yield rules.EMPLACEMENT.breach(f"{unit.name} is an Emplacement, and cannot march")
        yield from leadership.masterless(position, unit)

    def allowance(self, position: db.Position, unit: db.Unit) -> db.Allowance:
        return rules.SNAKE_DISTANCE.allows(2 * unit.profile.mobility, "the march's")
