"""Moving and marching, for regiments, fast cavalry and single models."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, leadership, rules, terrain, traits, troops, turn
from drillbook_warhammer_6 import special_rules as special
from drillbook_warhammer_6.movement import ground


def _turn(unit: db.Unit, step: db.Step) -> kit.Turn:
    return kit.Turn(unit.pose.at, 180 if step.has("about") else 90 * step.sign)


TURN = db.Form("turn left|right|about", _turn)
RANKS = db.Form("ranks COUNT")


def is_steered(unit: db.Unit) -> bool:
    """Whether it is on the table, to go where its player likes."""
    return unit.on_table and not troops.random_dice(unit)


def move_left(position: db.Position, unit: db.Unit) -> float:
    """Its Move, less any share spent waiting for a character to join it."""
    return troops.move(unit) * float(position.notes.get("waited", {}).get(unit.name, 1.0))


def by_a_spell(position: db.Position) -> db.Allowance | None:
    """What takes the place of a unit's own allowance, while a move by magic is being judged."""
    distance = position.notes.get("spell")
    return None if distance is None else special.MAGICAL_MOVES.allows(distance, "the spell's")


def steps_not_in(move: db.Manoeuvre, order: db.Order) -> Iterator[db.Breach]:
    """For an order that stands for several moves: the steps that this unit's does not have."""
    for step in order.steps:
        if step.form not in move.steps:
            rule = move.forbidden.get(step.form, kit.WRONG_MOVE)
            yield rule.breach(f"{str(step)!r} cannot be part of this {order.verb}")


def wants_its_general(position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
    """Why the undead cannot march."""
    if traits.UNDEAD in unit.traits and not troops.is_character(unit):
        began, was = turn.table_at_start(position), turn.unit_at_start(position, unit)
        gaps = [kit.gap(was, each) for _, each in leadership.commanders(began, was, traits.GENERAL)]
        if not gaps:
            yield special.UNDEAD.breach(f"{unit.name} has no General, and cannot march")
        else:
            what = "its gap from the General as the turn began was"
            yield from special.UNDEAD.at_most(min(gaps), leadership.COMMAND_RANGE, what)


def why_no_march(
    position: db.Position, unit: db.Unit, start: kit.Ground, rule: db.Rule = rules.MARCH_BLOCK
) -> Iterator[db.Breach]:
    """What stops a unit from marching, given its place as the turn began."""
    if unit.profile.type == "chariot":
        yield rules.TERRAIN.breach("a chariot never marches")
    elif unit.profile.type == "war-machine":
        yield rules.MOVE_DISTANCE.breach("a war machine never marches")
    yield from wants_its_general(position, unit)
    if not troops.skirmishes(unit):
        near = turn.table_at_start(position).enemies_within(start, 8, of=unit)
        enemies = filter(troops.is_manned, near)
        yield from rule.keep_clear(start, enemies, 8, what="began the turn", strictly=True)


def top_speed(position: db.Position, lone: db.Unit, path: kit.Ground) -> float:
    """How far a single model may go over some ground: twice its Move if on foot or it may march."""
    barred = any(why_no_march(position, lone, turn.unit_at_start(position, lone)))
    marches = not (barred or terrain.under(position, path, *terrain.ROUGH))
    return troops.move(lone) * (2 if troops.skirmishes(lone) or marches else 1)


def before_reforming(position: db.Position, unit: db.Unit) -> db.Unit:
    """Fast cavalry as they stood before any free reform this turn. Models measure from there."""
    was: db.Unit = position.notes.get("reformed", {}).get(unit.name, unit)
    return (
        was if was.size == unit.size else unit.arranged(min(was.files, unit.size)).placed(was.pose)
    )


def _cost_of_ranks(leg: kit.Leg) -> float:
    return abs(leg.end.ranks - leg.start.ranks) * troops.move(leg.start) / 2


def _keeping_ranks(position: db.Position, unit: db.Unit) -> Iterator[kit.Term]:
    """The manoeuvres that a regiment cannot make across an obstacle, or into difficult ground."""
    rule, what = rules.ASTRIDE_OBSTACLE, "manoeuvres while it is"
    steps = (kit.WHEEL, kit.PIVOT, TURN, RANKS)
    after = kit.KeepClear(rule, "obstacle", steps=steps, when="after", excused=False, what=what)
    yield after
    if walls := terrain.under(position, unit, "obstacle"):
        # Nor may the manoeuvre itself be what takes it off one.
        yield replace(after, when="passing", whole=True, only=walls.__contains__)
        if traits.FAST_CAVALRY not in unit.traits:
            yield kit.StepTerms(RANKS, check=lambda leg: terrain.astride(position, unit))
    yield kit.KeepClear(
        rules.RANKS_INTO_TERRAIN, terrain.DIFFICULT, steps=(RANKS,), when="after", what="spreads"
    )


class Move(kit.BlockManoeuvre):
    verb = "move"
    summary = "Up to Move. A turn costs a quarter of it, and a rank more or fewer a half."
    phases = (turn.REMAINING,)
    steps: Sequence[db.Form] = (kit.FORWARD, kit.WHEEL, TURN, RANKS)
    forbidden = {kit.PIVOT: rules.TURN}
    free: Sequence[db.Form] = ()
    """The steps that cost nothing."""

    def fits(self, unit: db.Unit) -> bool:
        return is_steered(unit) and self.suits(unit)

    def suits(self, unit: db.Unit) -> bool:
        return troops.has_ranks(unit) and traits.FAST_CAVALRY not in unit.traits

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)

    def allowance(self, position: db.Position, unit: db.Unit) -> db.Allowance:
        return by_a_spell(position) or rules.MOVE_DISTANCE.allows(move_left(position, unit))

    def leg(self, unit: db.Unit, step: db.Step) -> kit.Leg:
        leg = super().leg(unit, step)
        if troops.is_single_model(unit) or step.form in (kit.FORWARD, kit.WHEEL):
            return leg
        end = leg.end
        if step.form is RANKS and 1 <= step.count != unit.ranks:
            files = math.ceil(formation.size_in_places(unit) / step.count)
            end = unit.arranged(files, keep="front")
        elif step.form is TURN and not step.has("about"):
            end = end.arranged(max(1, round(unit.depth / (unit.width / unit.files) + kit.EPSILON)))
        # The models shuffle where they stand, so nothing is swept.
        return replace(leg, end=formation.with_characters_in_front(end), motions=())

    def terms(self, position: db.Position, unit: db.Unit) -> Iterator[kit.Term]:
        swings = position.options.rear_swing
        yield kit.StepTerms(kit.FORWARD, cost="travel")
        yield kit.StepTerms(kit.WHEEL, cost=position.options.wheel)
        yield kit.StepTerms(kit.PIVOT, cost=0)
        yield kit.StepTerms(TURN, cost=troops.move(unit) / 4)
        yield kit.StepTerms(RANKS, cost=_cost_of_ranks, check=self._ranks)
        yield kit.StepTerms(self.free, cost=0)
        if swings and not troops.is_single_model(unit):
            yield kit.StepTerms((kit.FORWARD, kit.WHEEL), sweeps="front")
        if troops.skirmishes(unit):
            yield kit.StepTerms((kit.PIVOT, TURN), sweeps="nothing")
        yield from ground.passing_terms(unit)
        if not troops.ignores_terrain(unit):
            yield from () if troops.is_single_model(unit) else _keeping_ranks(position, unit)
            yield from ground.terrain_costs(unit)
        if unit.profile.type == "chariot":
            yield kit.KeepClear(rules.TERRAIN, terrain.ROUGH, what="the chariot goes")
        # A single model's free turn may swing within the inch, as the rear of a wheel may.
        spins = self.free if swings and troops.is_single_model(unit) else ()
        steps = tuple(form for form in (*self.steps, *self.forbidden) if form not in spins)
        yield kit.KeepClear(rules.ONE_INCH, "enemies", by=1, steps=steps, only=troops.is_manned)

    def remarks(self, move: kit.BlockMove) -> Iterator[db.Remark | db.Ghost]:
        position, unit = move.position, move.unit
        if traits.ETHEREAL in unit.traits:
            for piece in terrain.under(position, move.swept, "impassable", *terrain.ROUGH):
                yield special.ETHEREAL.remark(f"{unit.name} drifts through {piece.name}")
        for leg in move.legs_of(kit.WHEEL):
            way = position.show(getattr(leg, position.options.wheel))
            yield rules.WHEEL_COST.remark(f"the outer corner's {position.options.wheel} is {way}")

    def _ranks(self, leg: kit.Leg) -> Iterator[db.Breach]:
        wanted, size = leg.step.count, leg.start.size
        if leg.end.ranks != wanted:
            yield rules.RANKS.breach(f"no frontage puts {size} models in {wanted} ranks")
        elif RANKS not in self.free:
            change = abs(wanted - leg.start.ranks)
            yield from rules.RANKS.at_most(change, 2, "changes by", suffix=" ranks")


class March(Move):
    verb = "march"
    summary = "Up to twice Move, with wheels only, on open ground and with no enemy within 8 in."
    steps: Sequence[db.Form] = (kit.FORWARD, kit.WHEEL)
    forbidden = {TURN: rules.MOVE_DISTANCE, RANKS: rules.MOVE_DISTANCE, kit.PIVOT: rules.TURN}
    marks: Collection[str] = (turn.NO_SHOOTING,)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)
        yield from why_no_march(position, unit, turn.unit_at_start(position, unit))

    def allowance(self, position: db.Position, unit: db.Unit) -> db.Allowance:
        return rules.MOVE_DISTANCE.allows(2 * move_left(position, unit), "the march's")

    def terms(self, position: db.Position, unit: db.Unit) -> Iterator[kit.Term]:
        yield from super().terms(position, unit)
        if not troops.ignores_terrain(unit):
            rule = rules.MOVE_DISTANCE
            yield kit.KeepClear(rule, terrain.ROUGH, whole=True, excused=False, what="marches")


class FastMove(Move):
    summary = "Fast cavalry go up to Move, reforming for nothing if no model goes further."
    steps: Sequence[db.Form] = (kit.FORWARD, kit.WHEEL, kit.PIVOT, TURN, RANKS)
    forbidden = {}
    free = (kit.PIVOT, TURN, RANKS)

    def suits(self, unit: db.Unit) -> bool:
        return troops.has_ranks(unit) and traits.FAST_CAVALRY in unit.traits

    def terms(self, position: db.Position, unit: db.Unit) -> Iterator[kit.Term]:
        yield from super().terms(position, unit)
        start, limit = before_reforming(position, unit), self.allowance(position, unit).limit
        steps = tuple(self.free) if start is unit else ()
        yield kit.EndLimit(rules.REFORM, limit, "models", steps=steps, start=start)


class FastMarch(FastMove, March):
    summary = "Fast cavalry go up to twice Move, reforming for nothing if no model goes further."
    marks = ()

    def remarks(self, move: kit.BlockMove) -> Iterator[db.Remark | db.Ghost]:
        yield from super().remarks(move)
        for model in troops.characters(move.unit):
            if model.profile.range and traits.FAST_CAVALRY not in model.marks:
                yield rules.FAST_CAVALRY_SHOOTS.remark(f"{model.name} cannot shoot, but they may")


class SingleMove(Move):
    summary = "One model goes up to Move, or a character on foot twice that. Pivots are free."
    steps: Sequence[db.Form] = (kit.FORWARD, kit.PIVOT, kit.WHEEL, TURN)
    forbidden = {}
    free = (kit.PIVOT, TURN)

    def suits(self, unit: db.Unit) -> bool:
        return troops.is_single_model(unit)

    def allowance(self, position: db.Position, unit: db.Unit) -> db.Allowance:
        if troops.skirmishes(unit) and self.verb == "move" and not by_a_spell(position):
            return rules.SKIRMISHERS.allows(2 * troops.move(unit), "a lone character's")
        return super().allowance(position, unit)

    def remarks(self, move: kit.BlockMove) -> Iterator[db.Remark | db.Ghost]:
        yield from super().remarks(move)
        costs = (self.cost(move.position, leg) for leg in move.legs)
        if troops.skirmishes(move.unit) and sum(costs) > troops.move(move.unit) + kit.EPSILON:
            yield db.Ghost(move.end.marked(turn.NO_SHOOTING))


class SingleMarch(SingleMove, March):
    summary = "One model goes twice Move, pivoting freely, in the open with no enemy within 8 in."
