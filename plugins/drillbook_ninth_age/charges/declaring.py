"""Declaring a charge, and redirecting it when its target flees."""

from collections.abc import Iterator
from dataclasses import replace

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import deployment, leadership, panic, rules, sight, states, troops
from drillbook_ninth_age.characters import charging_out
from drillbook_ninth_age.characters.rules import CHARGE_OUT
from drillbook_ninth_age.movement import pivots


def _waiting(position: db.Position) -> list[kit.Charge]:
    return kit.RolledCharge.of(position).waiting(position)


def _targets(position: db.Position, unit: db.Unit) -> list[db.Unit]:
    """The enemies in range and in sight, the nearest first. There may not be room to charge."""

    def look() -> list[db.Unit]:
        near = position.enemies_within(unit, kit.RolledCharge.of(position).longest(unit), of=unit)
        seen = [enemy for enemy in near if sight.in_sight(position, unit, enemy)]
        return sorted(seen, key=lambda enemy: round(kit.gap(unit, enemy), 6))

    return position.cached(("targets", unit.name), look)


def cannot_charge(position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
    """Why a unit that is free to move may not charge."""
    if pivots.just_pivoted(position, unit):
        yield rules.POST_COMBAT_PIVOT.breach(f"{unit.name} has just pivoted after a combat")
    if troops.all_have(unit, "emplacement"):
        yield rules.EMPLACEMENT.breach(f"{unit.name} is an Emplacement, and cannot charge")
    yield from states.moves_at_random(unit)
    yield from deployment.too_soon_to_charge(position, unit)


def _terrifies(position: db.Position, unit: db.Unit, target: db.Unit) -> bool:
    immune = troops.any_has(target, "terror") or not panic.must_test(position, target)
    return troops.any_has(unit, "terror") and not immune


def _declare(step: kit.DeclareCharge, play: db.Play, order: db.Order, **more: bool) -> None:
    """Record a new charge, and test for any Terror that it causes."""
    unit, target = play.unit(order.unit), play.unit(order.target)
    step.charge(play.position, unit, target).record(play, last=True, **more)
    if _terrifies(play.position, unit, target) and not panic.take_test(play, target):
        play.use(target, states.TERRIFIED)
        if not any(kit.Flee.of(play.position).forbids(play.position, play.unit(target.name))):
            play.report(panic.TERROR, f"{target.name} must flee from {unit.name}")
            play.order(f"{kit.written(target.name)} flee")


class Declare(kit.DeclareCharge):
    summary = "Declare a charge at an enemy in sight. It moves in the next phase."
    uses: str | None = "move"

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from states.cannot_move(unit)
        yield from cannot_charge(position, unit)
        if position.has_used(unit, states.CHARGE_OUT):
            yield CHARGE_OUT.breach(f"a character has charged out of {unit.name}")
        if position.phase == states.CHARGE and not _targets(position, unit):
            yield self.rule.breach(f"{unit.name} has no enemy in sight and in range")

    def view(self, unit: db.Unit) -> tuple[kit.Ground, float]:
        return (unit, 180) if troops.all_have(unit, "emplacement") else super().view(unit)

    def sees(self, position: db.Position, unit: db.Unit, target: db.Unit) -> bool:
        return sight.in_sight(position, unit, target)

    def objections(
        self, position: db.Position, unit: db.Unit, target: db.Unit
    ) -> Iterator[db.Finding]:
        moves, position = kit.RolledCharge.of(position), charging_out.in_their_places(position)
        gap = moves.distance(position, unit, target)
        what = f"no roll reaches {target.name}: the gap is"
        too_far = list(self.rule.at_most(gap, moves.longest(unit), what, obstacle=target))
        yield from too_far
        if not sight.in_arc(unit, target):
            off = kit.degrees_off(unit.front, target, unit.pose.facing)
            what = f"{target.name} is off the front of {unit.name} by"
            yield from self.rule.at_most(off, sight.ARC, what, suffix="°", obstacle=target)
        elif not too_far and not sight.in_sight(position, unit, target):
            message = f"no model in the front rank of {unit.name} can see {target.name}"
            yield self.rule.breach(message, obstacle=target)
            yield from sight.screen(position, unit, target)
        if too_far:
            yield moves.odds(position, unit, target)

    def prospects(self, position: db.Position, charge: kit.Charge) -> Iterator[db.Finding]:
        unit, target = position.unit(charge.charger), position.unit(charge.target)
        moves = kit.RolledCharge.of(position)
        key = ("room", unit.name, target.name)
        found = position.cached(key, lambda: moves.prospects(position, unit, target))
        if isinstance(found, kit.Face):
            message = f"{unit.name} has no room to snake and align on {found.name}"
            things = kit.obstructions(position, unit, found)[:3]
            message += f", because of {' and '.join(each.name for each in things)}" * bool(things)
            yield self.rule.breach(message, obstacle=things[0] if things else target)
            return
        yield moves.odds(position, unit, target)
        yield from found
        if _terrifies(position, unit, target):
            yield panic.TERROR.remark(f"{target.name} must test for panic, and flees if it fails")

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        """The chance to react to an earlier charge, or to redirect, passes with the next."""
        self.end_phase(play)
        _declare(self, play, order)

    def end_phase(self, play: db.Play) -> None:
        for each in kit.Charge.declared(play.position):
            if each.may_redirect or not each.reaction:
                each.record(play, reaction=each.reaction or "hold", may_redirect=False)

    def threat(self, position: db.Position, unit: db.Unit) -> list[tuple[float, kit.Ground]]:
        """The ground in sight and in range of each roll. Whether there is room depends on who."""
        held = states.ENGAGED in unit.marks or states.is_fleeing(unit)
        if held or any(cannot_charge(position, unit)):
            return []
        moves, front = kit.RolledCharge.of(position), unit.pose.shifted(ahead=unit.depth / 2)
        lengths = [score + moves.bonus(unit) for score in range(1, 7)]
        area = kit.arc(front, unit.width, sight.ARC, lengths[-1])
        near = position.units_within(area, 0, but=unit)
        tall = [other for other in near if other.profile.height >= max(1, unit.profile.height)]
        blockers: list[db.Piece] = [each for each in tall if not position.are_enemies(unit, each)]
        blockers += sight.opaque_terrain(position, area, *sight.front_rank(unit))
        views = kit.in_view(front, unit.width, sight.ARC, lengths, blockers)
        return [
            (moves.chance_of_gap(unit, n), view) for n, view in zip(lengths, views, strict=True)
        ]


class Redirect(kit.Redirect, Declare):
    summary = "After its target flees, test Discipline to charge another unit instead."
    uses = "redirect"
    forcible = True

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from (refused := list(super().bars(position, unit)))
        if not refused and not self._open(position, unit):
            yield self.rule.breach(f"{unit.name} has no other enemy to charge")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        if any((c.charger, c.target) == (order.unit, order.target) for c in _waiting(position)):
            yield self.rule.breach(f"{order.unit} is charging {order.target} already")
        else:
            yield from leadership.explain(position, self._test(position, position.unit(order.unit)))
            yield from super().judge(position, order)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        if not self._test(play.position, play.unit(order.unit)).roll(play):
            play.report(self.rule, f"{order.unit} fails to redirect")
            return
        play.report(self.rule, f"{order.unit} now charges {order.target}")
        for each in kit.Charge.declared(play.position):
            each.record(play, reaction=each.reaction or "hold")
        _declare(self, play, order, redirected=True)

    def due(self, position: db.Position) -> db.Decision | None:
        for name in (each.charger for each in _waiting(position) if each.may_redirect):
            unit = position.unit(name)
            if not position.has_used(unit, "redirect") and (choices := self._open(position, unit)):
                prompt = f"The target of {name} has fled: it may try to redirect."
                return db.Decision(name, prompt, choices, optional=True)
        return None

    def _test(self, position: db.Position, unit: db.Unit) -> kit.NerveTest:
        test = leadership.command_test(self.rule, position, unit, "redirect")
        return replace(test, automatic=False) if troops.all_have(unit, "mindless") else test

    def _open(self, position: db.Position, unit: db.Unit) -> list[str]:
        """The redirections that a unit could make."""
        if all(each.charger != unit.name for each in _waiting(position)):
            return []
        names = (kit.written(enemy.name) for enemy in _targets(position, unit))
        orders = (f"{kit.written(unit.name)} redirect {name}" for name in names)
        return [order for order in orders if position.trial(order).legal]
