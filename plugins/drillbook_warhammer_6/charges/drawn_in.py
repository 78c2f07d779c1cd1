"""A second enemy that a charge would touch, which has a reaction of its own."""

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import troops, turn
from drillbook_warhammer_6.charges import aligning

REACTION = "reaction to being drawn in"


def find(play: db.Play, order: db.Order, before: db.Position) -> None:
    """Note whom each charge would touch, once its target stands, and again if it must share."""
    position = play.position
    for charge in kit.Charge.waiting(position):
        unit, target = position.unit(charge.charger), position.unit(charge.target)
        rivals = sum(each.target == target.name for each in kit.Charge.declared(position))
        measured = f"way in to {target.name}, as one of {rivals}"
        if _stands(position, charge) and not position.has_used(unit, measured):
            play.use(unit, measured)
            near = position.enemies_within(target, unit.width, of=unit)
            way = aligning.ways_in(position, charge).best if near[1:] else None
            touched = position.enemies_within(way.end, position.contact, of=unit) if way else []
            found = {unit.name: tuple(each.name for each in touched)}
            play.note(touches=play.position.notes.get("touches", {}) | found)


def unanswered(position: db.Position) -> dict[str, kit.Charge]:
    """Each such unit that has still to react, with the charge as if it were declared at it."""
    waiting, touches = kit.Charge.waiting(position), position.notes.get("touches", {})
    return {
        other.name: kit.DeclareCharge.of(position).charge(
            position, position.unit(charge.charger), other
        )
        for charge in waiting
        for other in map(position.unit, touches.get(charge.charger, ()))
        if all(each.target != other.name for each in waiting) and _stands(position, charge)
        if turn.is_free(other)
        and troops.is_manned(other)
        and not position.has_used(other, REACTION)
    }


def charges_at(position: db.Position, unit: db.Unit) -> list[kit.Charge]:
    """The charges that a unit reacts to: those declared at it, or else one that draws it in."""
    drawn = unanswered(position).get(unit.name)
    return [drawn] if drawn else kit.Charge.waiting(position, at=unit)


def _stands(position: db.Position, charge: kit.Charge) -> bool:
    return turn.ENGAGED in position.unit(charge.target).marks or charge.reaction not in ("", "flee")
