"""Advances and marches, which are chains of snakes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, states, terrain
from drillbook_ninth_age.movement import spacing


def cost_of(leg: kit.Leg) -> db.Cost:
    """A straight costs its length, a wheel its outer corner's headway, and a pivot nothing."""
    if leg.form is kit.PIVOT:
        return db.Cost("pivot", 0.0)
    trail = db.Trail(leg.start.pose.point(ahead=leg.start.depth / 2), leg.motions, leg.start.front)
    if leg.form is kit.WHEEL:
        return db.Cost("wheel", leg.headway, trail)
    return db.Cost("forward", leg.step.length, trail)


def _wheel_working(wheel: kit.Leg) -> db.Remark:
    width, angle, cost = map(kit.show, (wheel.start.width, wheel.step.angle, wheel.headway))
    return rules.WHEEL_COST.remark(f"the wheel costs frontage {width} × sin {angle}° = {cost}")


class SnakingMove:
    """An advance or a march, with what lies near it."""

    def __init__(self, move: kit.BlockMove) -> None:
        self.move, self.unit = move, move.unit
        self.flying = "fly" in move.unit.traits
        self.pivots = move.legs_of(kit.PIVOT)
        self.legs = move.legs_of(kit.FORWARD, kit.WHEEL)
        self.wheels = [leg for leg in self.legs if leg.form is kit.WHEEL and leg.step.angle]
        self.front = [
            shape for leg in self.legs for shape in kit.sweep(leg.start.front, leg.motions[0])
        ]
        self.places = [leg.end for leg in move.legs[:-1]]
        whole = [self.unit, move.end, *(self.places if self.pivots or self.wheels[1:] else ())]
        area = kit.box_round([*self.front, *(shape for unit in whole for shape in unit.ground)])
        self.near = spacing.Surroundings(move.position, move.unit, area)
        self.dangers = terrain.dangerous_to(self.unit, self.near.terrain)
        self.pauses = [] if self.flying else list(self._pauses())

    @property
    def path(self) -> terrain.Path:
        stops = [self.unit, *(pivot.end for pivot in self.pivots), *self.pauses, self.move.end]
        return terrain.Path(stops, terrain.runs_of(self.legs))

    @property
    def hazards(self) -> list[terrain.Hazard]:
        if not self.dangers:
            return []
        path = terrain.Path([self.unit, self.move.end]) if self.flying else self.path
        return terrain.hazards_on(path, self.dangers)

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

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return states.cannot_move(unit)

    def cost(self, position: db.Position, leg: kit.Leg) -> float:
        return cost_of(leg).amount

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        move = self.trace(position, order)
        yield from (costs := [cost_of(leg) for leg in move.legs])
        if allowance := self.allowance(position, move.unit):
            yield allowance
            if sum(cost.amount for cost in costs) > allowance.limit + kit.EPSILON:
                yield from map(_wheel_working, move.legs_of(kit.WHEEL))
        # Spacing is stricter than the referee's own check on a ghost, and makes it when needed.
        yield db.Ghost(move.end.marked(*self.marks), unchecked=True)
        yield from self.check(move)

    def check(self, move: kit.BlockMove) -> Iterator[db.Finding]:
        snaking = SnakingMove(move)
        yield from self._turns(snaking)
        yield from self._spacing(snaking)
        yield from spacing.final_position(move.unit, move.end)
        if self.risks_terrain:
            yield from terrain.warnings(move.unit, snaking.hazards)
        if "sweeping-attack" in move.unit.traits:
            yield from self._sweeps(snaking)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        snaking = SnakingMove(self.trace(play.position, order))
        play.update(*ruling.ghosts)
        for remark in ruling.remarks:
            if remark.rule is rules.SWEEPING_ATTACK:
                play.report(remark.rule, remark.message)
        if self.risks_terrain:
            terrain.roll_dangerous_terrain(play, snaking.unit, snaking.hazards)

    def _turns(self, snaking: SnakingMove) -> Iterator[db.Finding]:
        for pivot in snaking.pivots:
            if pivot is not snaking.move.legs[0] and kit.PIVOT in self.steps:
                yield rules.MARCH_NO_PIVOT.breach("an advance pivots only once, as its first step")
            yield from spacing.pivot_limit(pivot.start, pivot.end)
        heading = furthest = 0.0
        for wheel in snaking.wheels:
            yield from rules.SNAKE_WHEEL.at_most(wheel.step.angle, 90, "wheels", suffix="°")
            heading += wheel.step.sign * wheel.step.angle
            furthest = max(furthest, abs(heading))
        yield from rules.HEADING.at_most(furthest, 90, "turns from its heading by", suffix="°")

    def _spacing(self, snaking: SnakingMove) -> Iterator[db.Finding]:
        near, move = snaking.near, snaking.move
        yield from kit.on_the_table(move.position, snaking.front, "its front goes")
        if snaking.flying:
            yield from flown_over(snaking.front, [*near.units, *near.terrain])
        else:
            for pivot in snaking.pivots:
                yield from near.passing(pivot.end, "after its pivot it is")
            yield from near.passing(snaking.front, "its front comes")
            for pause in snaking.pauses:
                for breach in near.passing(pause, "between two snakes the whole unit is"):
                    if breach.rule is rules.SPACING_DURING:
                        yield rules.SNAKE_FRONT_ONLY.breach(
                            breach.message, breach.measured, breach.limit, breach.obstacle
                        )
        yield from near.standing(move.end, snaking.places)

    def _sweeps(self, snaking: SnakingMove) -> Iterator[db.Remark]:
        unit, path = snaking.unit, snaking.path
        for other in snaking.near.units:
            free = (
                snaking.move.position.are_enemies(unit, other) and states.ENGAGED not in other.marks
            )
            if free and (files := path.files_within(other, spacing.STANDING)):
                yield rules.SWEEPING_ATTACK.remark(
                    f"{unit.name} may sweep {other.name},"
                    f" with {terrain.named_files(files)} from the left"
                )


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
    marks = (states.NO_SHOOTING,)
    risks_terrain = True

    def allowance(self, position: db.Position, unit: db.Unit) -> db.Allowance:
        return rules.SNAKE_DISTANCE.allows(2 * unit.profile.mobility, "the march's")
