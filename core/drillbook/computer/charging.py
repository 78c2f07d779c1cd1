"""A unit's charges: those that name their target, and those that are made model by model."""

from collections.abc import Iterable, Iterator, Sequence

from drillbook.computer.drafts import open_to
from drillbook.geometry.gaps import gap
from drillbook.kit.charges.charge_move import ChargeMove
from drillbook.kit.charges.declaring import DeclareCharge
from drillbook.kit.charges.rally import Rally
from drillbook.kit.charges.record import Charge
from drillbook.model.forms import Order
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.rules import Breach
from drillbook.model.ruling import Ruling
from drillbook.orders.stand_in import FLANK_BONUS, side_bonus
from drillbook.orders.wordings import Wording, wordings
from drillbook.referee import playing
from drillbook.search.charge_plan import declarations

_ORDINARY_NERVE = 7
_BASES_FOR_A_CHARGER = 1.5


def follows_the_moves(manoeuvre: Manoeuvre) -> bool:
    """Whether it sends models into an enemy one by one, which is taken to end the side's moves."""
    return bool(_ways_into_contact(manoeuvre))


def may_still_charge(position: Position, unit: Unit) -> bool:
    """Whether some charge is open to a unit, now or later in this turn."""
    return any(m.charges or follows_the_moves(m) for m in open_to(position, unit, later=True))


def has_room_to_join(position: Position, unit: Unit, target: Unit) -> bool:
    """Whether those that are charging a target already are likely to leave a unit a way in."""
    hit, others = side_bonus(target, unit.pose.at), Charge.waiting(position, at=target)
    if target.size == 1:
        return not others
    abreast = sum(side_bonus(target, position.unit(c.charger).pose.at) == hit for c in others)
    length = target.depth if hit == FLANK_BONUS else target.width
    return not abreast or (abreast + 1) * _BASES_FOR_A_CHARGER * unit.models[0].base.width <= length


def nerve_of(position: Position, unit: Unit) -> int:
    """What a unit must roll on two dice to rally, which is taken to hold for all its tests."""
    try:
        rally = Rally.of(position)
    except LookupError:
        return _ORDINARY_NERVE
    return rally.nerve(position, unit)


def legal_charges(
    position: Position, unit: Unit, kinds: Sequence[Manoeuvre], targets: Iterable[Unit]
) -> Iterator[tuple[Unit, Ruling]]:
    """Each of some targets that a unit can charge with any hope, and the ruling on that."""
    for target in targets:
        for kind in (each for each in kinds if not _is_hopeless(position, unit, each, target)):
            for order in _charge_orders(unit, kind, target):
                ruling = playing.check(position, order, odds=False)
                if ruling.legal and (isinstance(kind, DeclareCharge) or ruling.chance):
                    yield target, ruling
                    break


def _is_hopeless(position: Position, unit: Unit, kind: Manoeuvre, target: Unit) -> bool:
    """A ruling on a charge that must fail says by how much, which is slow to find."""
    if not isinstance(kind, DeclareCharge):
        return False
    if any(isinstance(each, Breach) for each in kind.objections(position, unit, target)):
        return True
    return not ChargeMove.of(position).chance(position, kind.charge(position, unit, target))


def _ways_into_contact(manoeuvre: Manoeuvre) -> list[Wording]:
    ways = (each for form in manoeuvre.steps for each in wordings(form))
    return [each for each in ways if each.blanks == ("MODEL", "UNIT")]


def _charge_orders(unit: Unit, kind: Manoeuvre, target: Unit) -> Iterator[Order]:
    yield from (named := list(declarations(unit.name, kind, target.name)))
    for wording in [] if named else _ways_into_contact(kind)[:1]:
        nearest = min(unit.models, key=lambda model: gap(model, target))
        follow = (wordings(form)[0].step() for form in kind.steps if form.usage == "rest follow")
        yield Order(unit.name, kind.verb, None, (wording.step(nearest.name, target.name), *follow))
