"""A winner widening its front."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, terrain
from drillbook_warhammer_6.combat import rules
from drillbook_warhammer_6.movement import ground, reform

MOST_ON_A_SIDE = 2


class ExpandFrontage(kit.CombatReform):
    summary = "After winning a round, widen the front by up to 2 files on each side."
    steps = (reform.FILES,)
    forbidden = {reform.FACING: rules.EXPAND_FRONTAGE}

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from super().bars(position, unit)
        yield from terrain.astride(position, unit)
        combat = kit.Combat.of(position, unit)
        if unit.name in (combat.losers or ()) or combat.margin == 0:
            yield self.rule.breach(f"{unit.name} did not win the round")
        elif unit.ranks == 1:
            yield self.rule.breach(f"{unit.name} has no rear rank to bring forward")

    def reformed(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit, step = position.unit(order.unit), order.step(reform.FILES)
        if step is None or not unit.files < step.count <= unit.size:
            message = f"{unit.name} must end wider than {unit.files}, and has {unit.size} models"
            yield self.rule.breach(message, fatal=True)
            return
        extra, half_a_base = step.count - unit.files, unit.width / unit.files / 2
        yield from self.rule.at_most(extra, 2 * MOST_ON_A_SIDE, "adds", suffix=" files")
        wider = formation.with_characters_in_front(unit.arranged(step.count, keep="front"))
        enemies = kit.Combat.opponents(position, unit)

        def widened(on_the_left: int) -> db.Unit:
            return wider.placed(wider.pose.shifted((extra - 2 * on_the_left) * half_a_base))

        def merit(on_the_left: int) -> tuple[bool, int, int]:
            end = widened(on_the_left)
            fits = ground.has_room(position, unit, end)
            fighting = sum(kit.within(m, e, position.contact) for m in end.models for e in enemies)
            return fits, fighting, -abs(extra - 2 * on_the_left)

        shares = range(max(0, extra - MOST_ON_A_SIDE), min(extra, MOST_ON_A_SIDE) + 1)
        yield db.Ghost(end := widened(max(shares, key=merit, default=extra // 2)))
        yield from ground.through_walls(position, unit, end)
