"""Skirmishers, and monsters with handlers: moving model by model."""

from collections.abc import Iterable, Iterator, Sequence

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, terrain, troops, turn
from drillbook_warhammer_6 import special_rules as special
from drillbook_warhammer_6.movement import ground, regiments

ALL_FORWARD = db.Form("forward N", once=True)
SPACING = kit.Coherency(rules.SKIRMISH_SPACING, 1, "group", if_moved=True)


class Skirmish(kit.LooseManoeuvre):
    verb = "move"
    summary = "Skirmishers go up to twice Move, in any direction. Past Move, they cannot shoot."
    phases = (turn.REMAINING,)
    steps: Sequence[db.Form] = (ALL_FORWARD,)
    rule = rules.SKIRMISHERS

    def fits(self, unit: db.Unit) -> bool:
        return regiments.is_steered(unit) and self.suits(unit)

    def suits(self, unit: db.Unit) -> bool:
        return unit.profile.type == "skirmishers" and turn.INDOORS not in unit.marks

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)

    def distance(self, position: db.Position, unit: db.Unit, model: db.Model) -> db.Allowance:
        held_back = next(regiments.wants_its_general(position, unit), None)
        rule, times = (held_back.rule, 1) if held_back else (self.rule, 2)
        return rule.allows(times * regiments.move_left(position, unit), "the skirmishers'")

    def terms(
        self, position: db.Position, unit: db.Unit, model: db.Model, speed: str
    ) -> Iterator[kit.Term]:
        yield kit.Speed(regiments.by_a_spell(position) or self.distance(position, unit, model))
        yield kit.KeepClear(rules.ONE_INCH, "enemies", by=1, only=troops.is_manned)
        yield from ground.passing_terms(unit)
        yield SPACING

    def terms_are_complete(self, position: db.Position, unit: db.Unit) -> bool:
        """The code below is only about the shorthand that moves every model, such as `forward`."""
        return True

    def all_go(self, unit: db.Unit, step: db.Step) -> kit.Slide:
        """Where that shorthand takes every model."""
        return kit.Slide.of(unit.pose, step.length)

    def complete(self, position: db.Position, order: db.Order) -> str | None:
        if len(order.steps) > 1 or not (step := order.step(self.steps[1])):
            return super().complete(position, order)
        unit = position.unit(order.unit)
        slide = self.all_go(unit, step)
        facing = f" facing {kit.written(step.angle)}" if step.has("facing") else ""
        return order.with_steps(
            f"{kit.written(model.name)} to {kit.written(slide.point(model.pose.at), 7)}{facing}"
            for model in unit.models
        )

    def check(self, move: kit.LooseMove) -> Iterator[db.Finding]:
        if step := move.order.step(self.steps[1]):
            message = f"{step.words[0]!r} moves every model: give it alone"
            yield kit.WRONG_MOVE.breach(message, fatal=True)
        yield from super().check(move)

    def remarks(self, move: kit.LooseMove) -> Iterable[db.Remark | db.Odds | db.Ghost]:
        furthest = max((walk.length for walk in move.walks), default=0)
        ran = troops.skirmishes(move.unit) and furthest > troops.move(move.unit) + kit.EPSILON
        if self.verb == "march" or ran:
            yield db.Ghost(move.end.marked(turn.NO_SHOOTING))


class SkirmishMarch(Skirmish):
    verb = "march"
    summary = "Skirmishers go up to twice Move, however near the enemy. They cannot shoot."
    rule = rules.MOVE_DISTANCE
    relocates = False


class HandledMove(Skirmish):
    summary = "A monster and its handlers each go up to their own Move, and keep together."
    times = 1
    terms_are_complete = Skirmish.terms_are_complete

    def suits(self, unit: db.Unit) -> bool:
        return bool(unit.profile.type == troops.HANDLED)

    def distance(self, position: db.Position, unit: db.Unit, model: db.Model) -> db.Allowance:
        own = troops.move(kit.alone(model, unit))
        return special.MONSTER_AND_HANDLERS.allows(self.times * own, f"{model.name}'s")

    def terms(
        self, position: db.Position, unit: db.Unit, model: db.Model, speed: str
    ) -> Iterator[kit.Term]:
        yield from super().terms(position, unit, model, speed)
        yield from ground.terrain_costs(kit.alone(model, unit))
        if self.verb == "march":
            yield kit.KeepClear(rules.MOVE_DISTANCE, terrain.ROUGH, excused=False, what="marches")


class HandledMarch(HandledMove):
    verb = "march"
    summary = "A monster and its handlers march, on open ground and with no enemy within 8 in."
    times = 2

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return regiments.March().bars(position, unit)
