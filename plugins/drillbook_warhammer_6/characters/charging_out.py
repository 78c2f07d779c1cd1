"""A character who charges out of his unit."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, rules, turn
from drillbook_warhammer_6.characters import joining, who_may_join
from drillbook_warhammer_6.charges import declaring
from drillbook_warhammer_6.movement import ground


class ChargeOut(joining.WithCharacter):
    verb = "charge-out"
    summary = "Declare a character's own charge, out of a unit that declares none."
    phases = (turn.DECLARE,)
    argument = db.Form("MODEL at UNIT")

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from who_may_join.why_no_one_joins_or_leaves(position, unit)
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
        yield from ground.through_walls(position, unit, lone)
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
