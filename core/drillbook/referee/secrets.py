"""Orders that are written down unseen, and carried out when the rules reveal them."""

from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.words import quote

_NOTE = "secret order"


def secret_order(unit: Unit) -> str | None:
    """The order that a unit holds, if it has one that has not been revealed."""
    order: str | None = unit.notes.get(_NOTE)
    return order


def with_secret_order(unit: Unit, order: str | None) -> Unit:
    return unit.noted(**{_NOTE: order})


def without_secrets(position: Position) -> Position:
    """The position as the players know it."""
    holding = filter(secret_order, position.units)
    return position.with_units(*(with_secret_order(unit, None) for unit in holding))


def sealed(ruling: Ruling, verb: str) -> Ruling:
    """What the log may show of a secret order. Only `explicit`, which saves need, tells more."""
    return Ruling(
        order=f"{quote(ruling.unit)} {verb} (secret)",
        explicit=ruling.explicit,
        legal=True,
        forced=ruling.forced,
        secret=True,
        unit=ruling.unit,
        measure=ruling.measure,
        events=ruling.events,
    )
