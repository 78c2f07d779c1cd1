"""The reform: the unit is lifted, and its models walk to a new formation."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, rules, states, terrain, troops
from drillbook_ninth_age.movement import spacing, sweeping
from drillbook_ninth_age.movement.last_move import LastMove


def _shift(unit: db.Unit, step: db.Step) -> kit.Slide:
    ((x, y),) = step.points
    return kit.Slide(x - unit.pose.x, y - unit.pose.y)


def _face(unit: db.Unit, step: db.Step) -> kit.Turn:
    return kit.Turn(unit.pose.at, kit.angle_between(unit.pose.facing, step.angle))


TO = db.Form("to X Y", _shift, once=True)
FACING = db.Form("facing D", _face, most=360, once=True)
FILES = db.Form("files COUNT", once=True)


class ReformMove:
    """A reform, with what its models may meet as they walk."""

    def __init__(self, move: kit.BlockMove) -> None:
        position, unit = move.position, move.unit
        self.unit, self.end = unit, move.end
        self.distance = math.dist(unit.pose.at, move.end.pose.at)
        self.limit = 2 * float(unit.profile.mobility)
        self.flying = troops.all_have(unit, "fly")
        area = [*(shape.grown(self.limit) for shape in unit.ground), *self.end.ground]
        self.near = spacing.Surroundings(position, unit, area)

    def walk(self, *also_avoiding: kit.Shape) -> float:
        """How far the model that goes furthest must walk."""
        avoiding = [] if self.flying else [*self.near.walls(), *also_avoiding]
        return kit.longest_walk(self.unit, self.end, self.limit, avoiding)

    @property
    def hazards(self) -> list[terrain.Hazard]:
        """Beyond its Mobility a reform counts as a march."""
        if self.distance <= self.unit.profile.mobility + kit.EPSILON:
            return []
        ends = [*self.unit.ground, *self.end.ground]
        hazards, avoided = [], list[kit.Shape]()
        for piece in terrain.dangerous_to(self.unit, self.near.terrain):
            if kit.within(ends, piece, 0) or math.isinf(self.walk(*avoided, *piece.ground)):
                hazards.append(terrain.Hazard(piece))
            else:
                avoided += piece.ground
        return hazards


class Reform(kit.BlockManoeuvre):
    verb = "reform"
    summary = "Face any way and change the files, shifting up to half of Mobility."
    phases = (states.MOVEMENT,)
    steps = (TO, FACING, FILES)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from states.cannot_move(unit)
        yield from states.moves_at_random(unit)

    def allowance(self, position: db.Position, unit: db.Unit) -> db.Allowance:
        mobility = unit.profile.mobility
        if not troops.all_have(unit, "light-troops"):
            return rules.REFORM.allows(mobility / 2, "the reform's")
        if any(leadership.masterless(position, unit)):
            return rules.UNDEAD.allows(mobility, "the limit with no commander in range of")
        for enemy in position.enemies_within(unit, 3, of=unit):
            if troops.any_has(enemy, "musician") and not states.is_fleeing(enemy):
                return rules.REFORM.allows(mobility, "the limit near an enemy musician of")
        return rules.REFORM.allows(2 * mobility, "the reform's")

    def terms(self, position: db.Position, unit: db.Unit) -> Iterator[kit.Term]:
        limit = 2 * unit.profile.mobility
        yield kit.StepTerms(self.steps, cost=0, sweeps="nothing")
        yield kit.StepTerms(TO, cost="travel")
        yield kit.StepTerms(FILES, check=_new_formation)
        yield from spacing.ending(unit)
        yield kit.EndLimit(
            rules.REFORM,
            limit,
            "models",
            what="however the models change places, one walks",
            going_round=spacing.in_the_way(unit),
            by=spacing.PASSING,
        )

    def leg(self, unit: db.Unit, step: db.Step) -> kit.Leg:
        leg = super().leg(unit, step)
        if step.form is FILES and 1 <= step.count <= unit.size:
            return replace(leg, end=unit.arranged(step.count))
        return leg

    def itemised(self, move: kit.BlockMove, costs: Sequence[db.Cost]) -> Iterator[db.Cost]:
        (x, y), end = move.unit.pose.at, move.end.pose
        trail = db.Trail((x, y), [kit.Slide(end.x - x, end.y - y)])
        yield db.Cost("centre", sum(cost.amount for cost in costs), trail)

    def remarks(self, move: kit.BlockMove) -> Iterator[db.Remark | db.Ghost]:
        if troops.all_have(move.unit, "emplacement"):
            yield db.Ghost(move.end.marked(states.NO_SHOOTING))
        targets = sweeping.in_a_reform(move, self.allowance(move.position, move.unit).limit)
        yield from sweeping.remarks(rules.SWEEP_ON_REFORM, move.unit, targets)
        reform = ReformMove(move)
        if (hazards := reform.hazards) and not any(reform.near.standing(move.end)):
            yield from terrain.warnings(move.unit, hazards) if math.isfinite(reform.walk()) else ()

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        reform = ReformMove(move := self.trace(play.position, order))
        shift = self.allowance(play.position, move.unit).limit
        passed = tuple(sweeping.in_a_reform(move, shift))
        LastMove(move.unit, passed=passed, shift=shift).record(play)
        play.update(*ruling.ghosts)
        for remark in ruling.remarks:
            if remark.rule is rules.SWEEP_ON_REFORM:
                play.report(remark.rule, remark.message)
        terrain.roll_dangerous_terrain(play, reform.unit, reform.hazards)


def _new_formation(leg: kit.Leg) -> Iterator[db.Breach]:
    unit, end = leg.start, leg.end
    if not 1 <= leg.step.count <= unit.size:
        yield rules.REFORM.breach(f"give from 1 to {unit.size} files", fatal=True)
        return
    what, files = "for the widest base in it, it has", " file" + "s" * (leg.step.count > 1)
    yield from rules.MATCHING_BASE.at_least(leg.step.count, end.files, what, suffix=files)
    change, most = abs(end.files - unit.files), 4 if troops.any_has(unit, "musician") else 2
    yield from rules.REFORM.at_most(change, most, "changes by", suffix=" files")
    if change:
        yield from leadership.too_deep(rules.REFORM, end)
