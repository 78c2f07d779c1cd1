"""Reforming: a new facing and frontage on the same centre."""

from collections.abc import Collection, Iterator, Sequence

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, rules, terrain, traits, troops, turn
from drillbook_warhammer_6 import special_rules as special
from drillbook_warhammer_6.movement import ground, regiments

FACING, FILES = db.Form("facing D", once=True), db.Form("files COUNT", once=True)


class Reform(kit.BlockManoeuvre):
    verb = "reform"
    summary = "Spend the whole move taking a new facing and frontage on the same centre."
    phases = (turn.REMAINING,)
    steps = (FACING, FILES)
    marks: Collection[str] = (turn.NO_SHOOTING,)

    def fits(self, unit: db.Unit) -> bool:
        return troops.has_ranks(unit) and traits.FAST_CAVALRY not in unit.traits

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)
        yield from terrain.astride(position, unit)
        if regiments.move_left(position, unit) < troops.move(unit):
            yield rules.CHARACTERS.breach(f"{unit.name} spent part of its move being joined")

    def allowance(self, position: db.Position, unit: db.Unit) -> db.Allowance:
        return rules.REFORM.allows(troops.move(unit))

    def terms(self, position: db.Position, unit: db.Unit) -> Iterator[kit.Term]:
        yield kit.FlatCost(troops.move(unit))
        yield kit.StepTerms(self.steps, cost=0, sweeps="nothing")
        yield kit.StepTerms(FILES, check=possible_files)
        yield kit.KeepClear(rules.ONE_INCH, "enemies", by=1, only=troops.is_manned)
        yield kit.KeepClear(
            special.BUILDINGS,
            "building",
            when="ending",
            excused=unit.ranked,
            only=terrain.is_walled,
        )
        yield kit.EndLimit(rules.REFORM, 2 * troops.move(unit), "models")

    def leg(self, unit: db.Unit, step: db.Step) -> kit.Leg:
        return reformed(unit, step)

    def itemised(self, move: kit.BlockMove, costs: Sequence[db.Cost]) -> Sequence[db.Cost]:
        return ()


class CloseRanks(Reform):
    summary = "Spend the whole move forming ranks again, after snaking or making for a building."

    def fits(self, unit: db.Unit) -> bool:
        return troops.has_broken_ranks(unit) and not _is_fast_file(unit)


class MustReform(db.Manoeuvre):
    """It says why a regiment that has broken ranks has no ordinary move."""

    summary = "A regiment that has broken ranks must reform first."
    phases = (turn.REMAINING,)
    steps = regiments.FastMove.steps
    rare = True

    def __init__(self, verb: str) -> None:
        self.verb = verb

    def fits(self, unit: db.Unit) -> bool:
        return troops.has_broken_ranks(unit) and turn.INDOORS not in unit.marks

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if troops.PATH in unit.notes:
            yield rules.SNAKING.breach(f"{unit.name} is bent: give snake or reform", fatal=True)
        else:
            message = f"{unit.name} has broken ranks, and must reform"
            yield special.ENTERING_BUILDINGS.breach(message, fatal=True)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        return iter(())


def _is_fast_file(unit: db.Unit) -> bool:
    return troops.PATH in unit.notes and traits.FAST_CAVALRY in unit.traits


class FastReform(Reform):
    summary = "Fast cavalry reform before moving, for nothing if no model goes past Move."
    uses = None
    relocates = False
    marks = ()

    def fits(self, unit: db.Unit) -> bool:
        return (troops.has_ranks(unit) and traits.FAST_CAVALRY in unit.traits) or _is_fast_file(
            unit
        )

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)
        if position.has_used(unit):
            yield rules.REFORM.breach(
                f"{unit.name} has had its move, and reforms only before or in it"
            )

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        findings = list(judge_new_formation(position, unit, order))
        start = regiments.before_reforming(position, unit)
        limit = regiments.move_left(position, unit)
        ends = [each.unit for each in findings if isinstance(each, db.Ghost)]
        if ends and kit.longest_walk(start, ends[0], limit) > limit + kit.EPSILON:
            yield rules.REFORM.remark("a model goes beyond its Move, so this takes the whole move")
            yield from super().bars(position, unit)
            yield from super().judge(position, order)
        else:
            yield from findings

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        unit = play.unit(order.unit)
        play.note(reformed={unit.name: unit, **play.position.notes.get("reformed", {})})
        play.update(*ruling.ghosts)
        if ruling.spent:
            play.use(unit)


def reformed(unit: db.Unit, step: db.Step) -> kit.Leg:
    end = formation.in_ranks(unit)
    if step.form is FACING:
        end = end.placed(kit.Pose(*end.pose.at, step.angle))
    elif end.ranked and 1 <= step.count <= end.size:
        end = formation.with_characters_in_front(end.arranged(step.count))
    return kit.Leg(step, unit, end, ())


def possible_files(leg: kit.Leg) -> Iterator[db.Breach]:
    unit = leg.end
    if not (unit.ranked and 1 <= leg.step.count <= unit.size):
        forms = f"from 1 to {unit.size}" if unit.ranked else "no"
        yield rules.REFORM.breach(f"{unit.name} can form {forms} files", fatal=True)


def judge_new_formation(
    position: db.Position, unit: db.Unit, order: db.Order
) -> Iterator[db.Finding]:
    """The findings on the `facing` and `files` of an order that is not itself a reform."""
    end = unit
    for step in filter(None, map(order.step, (FACING, FILES))):
        leg = reformed(end, step)
        if step.form is FILES and (refusals := list(possible_files(leg))):
            yield from refusals
            return
        end = leg.end
    yield db.Ghost(end)
    if order.steps:
        limit = 2 * troops.move(unit)
        yield from rules.REFORM.at_most(kit.longest_walk(unit, end, limit), limit, "a model goes")
        yield from (
            terrain.astride(position, unit)
            if end.ranked and not troops.is_single_model(end)
            else ()
        )
        yield from ground.too_near(position, unit, end)
        yield from ground.through_walls(position, unit, end)
