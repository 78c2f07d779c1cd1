"""Skirmishers, and monsters with handlers: moving model by model."""

from collections.abc import Iterator, Sequence

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, terrain, troops, turn
from drillbook_warhammer_6 import special_rules as special
from drillbook_warhammer_6.movement import ground, regiments

ALL_FORWARD = db.Form("forward N", once=True)
SPACING = kit.Coherency(rules.SKIRMISH_SPACING, 1, "group", if_moved=True)


def steps_for_every_model(unit: db.Unit, slide: kit.Slide) -> list[str]:
    """The steps that take each model of a unit the same way."""
    return [
        f"{kit.written(model.name)} to {kit.written(slide.point(model.pose.at), 7)}"
        for model in unit.models
    ]


class Skirmish(kit.LooseManoeuvre):
    verb = "move"
    summary = "Each model up to twice Move, in any direction. Past Move, they cannot shoot."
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
        """The code below is only about the shorthand `forward`."""
        return True

    def complete(self, position: db.Position, order: db.Order) -> str | None:
        if len(order.steps) > 1 or not (step := order.step(ALL_FORWARD)):
            return super().complete(position, order)
        unit = position.unit(order.unit)
        return order.with_steps(steps_for_every_model(unit, kit.Slide.of(unit.pose, step.length)))

    def check(self, move: kit.LooseMove) -> Iterator[db.Finding]:
        if move.order.step(ALL_FORWARD):
            yield kit.WRONG_MOVE.breach("'forward' moves every model: give it alone", fatal=True)
        yield from super().check(move)

    def remarks(self, move: kit.LooseMove) -> Iterator[db.Ghost]:
        furthest = max((walk.length for walk in move.walks), default=0)
        ran = troops.skirmishes(move.unit) and furthest > troops.move(move.unit) + kit.EPSILON
        if self.verb == "march" or ran:
            yield db.Ghost(move.end.marked(turn.NO_SHOOTING))


class SkirmishMarch(Skirmish):
    verb = "march"
    summary = "Each model up to twice Move, however near the enemy. They cannot shoot."
    rule = rules.MOVE_DISTANCE
    relocates = False


class HandledMove(Skirmish):
    summary = "A monster and its handlers each go up to their own Move, and keep together."
    times = 1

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

    def terms_are_complete(self, position: db.Position, unit: db.Unit) -> bool:
        return True


class HandledMarch(HandledMove):
    verb = "march"
    summary = "Each goes up to twice its Move, on open ground and with no enemy within 8 in."
    times = 2

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return regiments.March().bars(position, unit)
