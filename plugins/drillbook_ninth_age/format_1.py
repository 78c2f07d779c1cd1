"""The rules as they were when saves had format 1, by which such a save is played as it opens.

Only what changes a table is undone here. A rule that needs a newer trait or order cannot come up.
"""

from collections.abc import Iterable

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, panic, rules, states
from drillbook_ninth_age.charges import charge_move, reactions
from drillbook_ninth_age.combat import orders as combat
from drillbook_ninth_age.movement import pivots

_WAIVED = (
    leadership.COMMANDING_PRESENCE,
    panic.FLED_THROUGH,
    rules.BLOCKED_PATH,
    rules.OPAQUE_BY_MODEL,
    rules.TERRAIN_TESTS_IN_TURN,
    rules.UNALIGNED_CHARGE,
)


def as_it_was(system: db.System) -> db.System:
    """The game, or a variant of it, playing the old way."""
    # Losses moved nothing else, so the orders of the melee are left out.
    orders = tuple(_old_order(each) for each in system.manoeuvres if each not in combat.ORDERS)
    changes = {"waives": (*system.waives, *(rule.id for rule in _WAIVED)), "manoeuvres": orders}
    old: type[db.System] = type("Format1", (type(system),), changes)
    return old(system.options)


def _old_order(order: db.Manoeuvre) -> db.Manoeuvre:
    old: dict[type, type[kit.ChargeStep]] = {reactions.Hold: _Hold, reactions.Flee: _Flee}
    old[charge_move.ChargeMove] = _ChargeMove
    if isinstance(order, kit.ChargeStep) and type(order) in old:
        return old[type(order)](order.rule, *order.phases)
    return order


class _ChargeMove(charge_move.ChargeMove):
    def after_chasing(self, play: db.Play, result: kit.ChargeResult) -> None:
        """Once all its chargers have moved, a fleeing unit that any touches is destroyed."""
        target, contact = play.unit(result.face.unit.name), play.position.contact
        if any(each.target == target.name for each in self.waiting(play.position)):
            return
        if catchers := play.position.enemies_within(target, contact, of=target):
            play.update(target.unmarked(states.ENGAGED).marked(states.DESTROYED))
            play.report(rules.FLEE, f"{target.name} is caught as it flees, and is destroyed")
            free = [u for u in catchers if not play.position.enemies_within(u, contact, of=u)]
            play.update(*(unit.unmarked(states.ENGAGED) for unit in free))
            pivots.set_free(play, free)


class _Hold(reactions.Hold):
    """A charge that a fleeing unit was forced to declare could still be reacted to."""

    def bars(self, position: db.Position, unit: db.Unit) -> Iterable[db.Breach]:
        return super().bars(_with_chargers_standing(position), unit)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        chargers = [play.unit(each.charger) for each in kit.Charge.declared(play.position)]
        play.position = _with_chargers_standing(play.position)
        super().resolve(play, order, ruling)
        play.update(*(each for each in chargers if each.name != order.unit))


class _Flee(_Hold, reactions.Flee):
    pass


def _with_chargers_standing(position: db.Position) -> db.Position:
    """The kit passes over chargers marked fleeing. Shaken means the same to the game's rules."""
    chargers = (position.unit(each.charger) for each in kit.Charge.declared(position))
    fleeing = (each for each in chargers if states.FLEEING in each.marks)
    return position.with_units(*(u.unmarked(states.FLEEING).marked(states.SHAKEN) for u in fleeing))
