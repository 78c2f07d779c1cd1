"""A character who charges out of his unit, or hides in it from a challenge."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, rules, troops, turn
from drillbook_warhammer_6.characters import company, joining
from drillbook_warhammer_6.charges import declaring


class ChargeOut(joining.WithCharacter):
    verb = "charge-out"
    summary = "Declare a character's own charge, out of a unit that declares none."
    phases = (turn.DECLARE,)
    argument = db.Form("MODEL at UNIT")

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from company.why_no_one_joins_or_leaves(position, unit)
        yield from declaring.too_late(position, unit)

    def judge_for(
        self, position: db.Position, unit: db.Unit, model: db.Model, step: db.Step
    ) -> Iterator[db.Finding]:
        if unit.ranked and formation.places(unit)[model.name][1]:
            yield rules.CHARGE_OUT.breach(f"{model.name} is not in the front rank", fatal=True)
            return
        lone = joining.as_own_unit(position, unit, model)
        if unit.ranked:
            lone = lone.placed(lone.pose.shifted(ahead=(model.base.depth + lone.depth) / 2))
            lone = lone.noted(stepped_out=lone.depth)
        rest = formation.put_in_order(unit.without(model.name).changed(started=unit.started - 1))
        yield from (db.Ghost(lone), db.Ghost(rest))
        yield rules.CHARGE_OUT.remark(f"{lone.name} leaves {unit.name} to charge")
        declared = position.with_units(lone, rest).trial(_charge(lone, step))
        yield from declared.breaches
        yield from declared.odds
        yield from declared.remarks

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        assert order.argument is not None
        lone, rest = ruling.ghosts
        play.update(lone, rest)
        play.use(rest, "charge")
        play.order("force " * ruling.forced + _charge(lone, order.argument))
        joining.after_losses(play, order.unit)


def _charge(lone: db.Unit, step: db.Step) -> str:
    return f"{kit.written(lone.name)} charge {kit.written(step.unit)}"


class RefuseChallenge(joining.WithCharacter):
    verb = "refuse-challenge"
    summary = "Send a character who refuses a challenge to the rear, until the combat ends."
    phases = ()
    argument = db.Form("MODEL")
    any_side = True

    def fits(self, unit: db.Unit) -> bool:
        return unit.ranked and turn.ENGAGED in unit.marks and super().fits(unit)

    def judge_for(
        self, position: db.Position, unit: db.Unit, model: db.Model, step: db.Step
    ) -> Iterator[db.Finding]:
        rule, where = rules.REFUSE_CHALLENGE, formation.places(unit)
        safe = [
            each
            for each in unit.models
            if each.role != troops.CHARACTER or each.name == model.name
            if where[each.name][1] and not position.enemies_within(each, position.contact, of=unit)
        ]
        if not safe:
            yield rule.breach(f"{model.name} has nowhere to hide, and must fight", fatal=True)
            return
        hidden = unit.with_models(model.marked(formation.HIDING))
        yield db.Ghost(formation.swapped(hidden, model.name, safe[-1].name))
        yield rule.remark(f"{model.name} goes to rank {where[safe[-1].name][1] + 1}")


def after_order(play: db.Play, order: db.Order, before: db.Position) -> None:
    """A character who hid comes back to the front once his unit's combat is over."""
    for unit in play.position.units:
        if "led" in unit.notes and turn.ENGAGED not in unit.marks and unit.on_table:
            hiding = [
                m.unmarked(formation.HIDING) for m in unit.models if formation.HIDING in m.marks
            ]
            if hiding:
                play.update(formation.put_in_order(unit.with_models(*hiding)))
