"""Units that move by the dice, and charge whatever they run into."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, states, troops
from drillbook_ninth_age.combat import pursuit


class _Run(pursuit.Pursuit):
    def finish(self, play: db.Play, run: kit.Run) -> None:
        """It neither pivots at the table's edge nor, without a charge, tests for terrain."""
        kit.Pursuit.finish(self, play, run)


class RandomMove(kit.ChargeStep):
    verb = "random-move"
    summary = "Face any way, and then roll for how far to go."
    argument = db.Form("[facing D]")

    def fits(self, unit: db.Unit) -> bool:
        return bool(troops.random_dice(unit))

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return states.cannot_move(unit)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        totals = kit.dice_totals(*troops.running_dice(unit))
        usual = self._run(position, order, likeliest := max(totals, key=totals.__getitem__))
        yield usual.run.trail
        yield db.Ghost(usual.run.end, unchecked=True)
        yield self.rule.remark(f"shown for a roll of {likeliest}")
        met = [(self._run(position, order, total).fresh_enemy, p) for total, p in totals.items()]
        if enemy := met[-1][0]:
            chance = kit.percent(float(sum(share for each, share in met if each)))
            yield self.rule.remark(f"it meets {enemy.name} {chance} of the time")

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        unit = play.unit(order.unit)
        rolled, kept = troops.running_dice(unit)
        total = sum(sorted(play.roll(self.rule, rolled, f"{unit.name} moves"))[-kept:])
        (run := self._run(play.position, order, total)).make(play)
        if run.fresh_enemy and states.ENGAGED in play.unit(unit.name).marks:
            declare = kit.DeclareCharge.of(play.position)
            charge = declare.charge(play.position, unit, run.fresh_enemy)
            charge.record(play, reaction="hold", moved=True)

    def due(self, position: db.Position) -> db.Decision | None:
        movers = [
            unit
            for unit in (position.units if position.phase in self.phases else ())
            if unit.side == position.side and unit.on_table and self.fits(unit)
            if not (position.has_used(unit) or any(self.bars(position, unit)))
        ]
        if not movers:
            return None
        choices = [f"{kit.written(unit.name)} {self.verb}" for unit in movers]
        prompt = f"{movers[0].name} moves at random, before the rest."
        return db.Decision(movers[0].name, prompt, choices, rule=self.rule)

    def _run(self, position: db.Position, order: db.Order, distance: int) -> _Run:
        unit = position.unit(order.unit)
        facing = order.argument.angle if order.argument else unit.pose.facing
        return _Run(rules.RANDOM_MOVEMENT, position, unit, facing, distance)
