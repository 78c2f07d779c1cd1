"""The rules as they were when saves had format 1, by which such a save is played as it opens.

Only what changes a table is undone here. A rule that needs a newer trait or order cannot come up.
"""

import drillbook as db
from drillbook_ninth_age import leadership, panic, rules
from drillbook_ninth_age.charges import charge_move
from drillbook_ninth_age.combat import orders as combat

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
    changes: dict[str, object] = {"waives": (*system.waives, *(rule.id for rule in _WAIVED))}
    changes |= {"manoeuvres": _without_the_melee(system)}
    old: type[db.System] = type("Format1", (type(system),), changes)
    return old(system.options)


def _without_the_melee(system: db.System) -> tuple[db.Manoeuvre, ...]:
    """Losses moved nothing else, and a fleeing unit was destroyed as soon as it was caught."""
    return tuple(
        charge_move.ChargeMove(each.rule, *each.phases) if type(each) is combat.ChargeMove else each
        for each in system.manoeuvres
        if each not in combat.ORDERS
    )
