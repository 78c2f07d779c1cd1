"""A charge in one order: it is declared, moved and aligned at once, and nobody reacts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import get_args

from drillbook.geometry.collisions import first_meeting
from drillbook.geometry.gaps import gap, overlaps
from drillbook.geometry.motions import Slide
from drillbook.geometry.shapes import Ground
from drillbook.kit.charges.approach import because_of, obstructions
from drillbook.kit.charges.contact import Face, Side
from drillbook.kit.charges.direct_ways import ways_into_contact
from drillbook.kit.charges.sight import ChargeSight
from drillbook.kit.movement.blocks import BlockManoeuvre, terms_of
from drillbook.kit.movement.legs import FORWARD, PIVOT, BlockMove
from drillbook.model.findings import Finding, Ghost
from drillbook.model.forms import Form, Order, written
from drillbook.model.pieces import Terrain, Unit
from drillbook.model.position import Position
from drillbook.model.rules import Allowance, Breach, Rule

_LEAST_CONTACT = 4
"""A front shares at least so many times `contact` with a side: corner to corner is not enough."""

_PLACES = 100
"""How many places are tried on each side of the middle, if the charge's terms forbid that."""


class DirectCharge(ChargeSight, BlockManoeuvre):
    """`UNIT charge UNIT`, at an enemy in sight and range, ending flush against it.

    It is a block move, so its `terms` say how it may turn and what it must keep clear of. To share
    the terms of your other moves, list it first: `class Charge(kit.DirectCharge, Move)`. With no
    steps the referee finds a short way in. A charge that cannot arrive is refused, under `rule`
    unless it `cites` another on its `range`, on `sight` or on room to `align`. Steps that a player
    writes also answer to each term's own rule, and to `overlap` if they run into the target.
    """

    verb = "charge"
    summary = "Charge an enemy in sight and in range, and align. The way is found for you."
    argument = Form("UNIT")
    steps: Sequence[Form] = (FORWARD, PIVOT)
    """`FORWARD`, and `PIVOT` or `WHEEL`."""

    steps_optional, charges, relocates = True, True, False

    cites: Mapping[str, Rule] = MappingProxyType({})
    """Its rules on particular matters, where those are not its `rule`."""

    side_marks: Sequence[str] = ("charged-front", "charged-rear", "charged-left", "charged-right")
    """The marks for a hit on the front, rear, left and right, if they are in `turn_marks`."""

    def distance(self, position: Position, unit: Unit) -> float:
        """Its range, straight from what it looks from: by default, twice the `basic_move`."""
        return 2 * (position.system.basic_move(unit) or 0.0)

    def allowance(self, position: Position, unit: Unit) -> Allowance | None:
        """The most that its path may cost. By default the path is not measured."""
        return None

    def face(self, position: Position, unit: Unit, target: Unit) -> Face:
        """The side that it ends against: by default, the one before the middle of its front."""
        return Face.towards(target, unit.pose.point(ahead=unit.depth / 2))

    def arrival(
        self, position: Position, end: Unit, face: Face, crossed: Sequence[Terrain]
    ) -> Iterable[Finding]:
        """The findings on a charge that arrives: by default, `Ghost(end)`.

        `end` is flush with the `face`, unless the target is loose. It is set down as near to the
        middle as there is room and its terms let it end, whatever lies between. `crossed` is the
        terrain that it went through on the ground, or ends in.
        """
        yield Ghost(end)

    def complete(self, position: Position, order: Order) -> str | None:
        """With no steps, a short way in. A last pivot or wheel is carried on into contact."""
        unit, target = position.unit(order.unit), position.unit(order.target)
        if order.steps:
            return self._carried_on(position, order, target)
        if any(self._objections(position, unit, target)):
            return None
        steps = self._way_in(position, order)
        return None if isinstance(steps, Breach) else order.with_steps(steps)

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        unit, target = position.unit(order.unit), position.unit(order.target)
        yield from (objections := list(self._objections(position, unit, target)))
        if order.steps and not any(each.fatal for each in objections):
            yield from super().judge(position, order)
        elif not objections and isinstance(why_not := self._way_in(position, order), Breach):
            yield why_not

    def check(self, move: BlockMove) -> Iterator[Finding]:
        yield from super().check(move)
        position, target = move.position, move.position.unit(move.order.target)
        face = self.face(position, move.unit, target)
        if (short := gap(_leading(move.end), target)) > position.contact:
            why = f"its front ends {position.show(short)} short of {target.name}"
            yield self.rule.breach(why, short, 0.0, target)
        elif isinstance(end := self._aligned(position, move.end, face), Breach):
            yield end
        else:
            terms = terms_of(self, position, move.unit)
            legs = (leg for leg in move.legs if leg.travel and terms.sweeps(leg.form) != "nothing")
            ground = [*end.ground, *(shape for leg in legs for shape in leg.swept)]
            crossed = [
                each for each in position.terrain_within(ground, 0) if overlaps(ground, each)
            ]
            side = dict(zip(get_args(Side), self.side_marks, strict=False)).get(face.side, "")
            marks = [side] if side in position.system.turn_marks else []
            yield from self.arrival(position, end.marked(*self.marks, *marks), face, crossed)

    def threat(self, position: Position, unit: Unit) -> Iterable[tuple[float, Ground]]:
        """The ground in range where the tallest enemy would be seen, whatever is in its path."""
        yield 1.0, self._ground_in_sight(position, unit, self.distance(position, unit))

    def _objections(self, position: Position, unit: Unit, target: Unit) -> Iterator[Breach]:
        in_range, in_sight = (self.cites.get(matter, self.rule) for matter in ("range", "sight"))
        if not (target.on_table and position.are_enemies(unit, target)):
            why = "is not an enemy" if target.on_table else "is not on the table"
            yield in_range.breach(f"{target.name} {why}", fatal=True)
            return
        apart, reach = gap(self.view(unit)[0], target), self.distance(position, unit)
        found = [
            *in_range.at_most(apart, reach, f"the range to {target.name} is", obstacle=target),
            *position.cached(
                ("unseen", self.verb, unit.name, target.name),
                lambda: list(self._unseen(in_sight, position, unit, target)),
            ),
        ]
        yield from (each for each in found if each.rule.id not in position.system.waives)

    def _aligned(self, position: Position, charger: Unit, face: Face) -> Unit | Breach:
        if not face.unit.ranked:
            return charger
        reach = (face.width + charger.width) / 2 - _LEAST_CONTACT * position.contact
        terms = terms_of(self, position, charger)

        def middle_first(*near: float) -> list[Unit]:
            places = face.placings(position, charger, -reach, reach, near)
            return [each.unit for each in sorted(places, key=lambda each: abs(each.offset))]

        for middle in middle_first(0)[:1]:
            if (refused := next(terms.breaches_at_rest(middle), None)) is None:
                return middle
            others = middle_first(*(reach * n / _PLACES for n in range(-_PLACES, _PLACES)))
            why = f"has no room against {face.name}: in the middle, {refused.message}"
            allowed = (each for each in others if not any(terms.breaches_at_rest(each)))
            return next(allowed, replace(refused, message=why, fatal=True))
        things = obstructions(position, face.flush(charger, 0).unit, face)
        why = f"has no room against {face.name}{because_of(things) or ', at the edge of the table'}"
        rule = self.cites.get("align", self.rule)
        return rule.breach(why, obstacle=next(iter(things), None), fatal=True)

    def _carried_on(self, position: Position, order: Order, target: Unit) -> str | None:
        end, length = self.trace(position, order).end, sum(position.size)
        if order.steps[-1].form is FORWARD or gap(_leading(end), target) <= position.contact:
            return None
        if share := first_meeting(_leading(end), Slide.of(end.pose, length), target):
            return order.with_steps([*order.steps, f"forward {written(share * length, 6)}"])
        return None

    def _way_in(self, position: Position, order: Order) -> Sequence[str] | Breach:
        """The steps of the first legal way, or else what is wrong with the first that was tried."""
        unit, target = position.unit(order.unit), position.unit(order.target)

        def search() -> Sequence[str] | Breach:
            room = self._aligned(position, unit, self.face(position, unit, target))
            if isinstance(room, Breach):
                return room
            first, terms = None, terms_of(self, position, unit)
            unmeasured = self.allowance(position, unit) is None
            for steps in ways_into_contact(terms, self.steps, target, straight_first=unmeasured):
                ruling = position.trial(order.with_steps(steps))
                if ruling.legal:
                    return steps
                first = first or ruling.breaches[0]
            why = f"finds no way into contact with {target.name}"
            if first is None:
                return self.rule.breach(f"{why} that its turns allow", obstacle=target, fatal=True)
            why += f", and the most direct is refused: {first.message}"
            return replace(first, rule=self.rule, message=why, fatal=True)

        return position.cached(("way in", self.verb, unit.name, target.name), search)


def _leading(unit: Unit) -> Ground:
    """What must touch the target: a block's front edge, or any of a round base."""
    return unit.front if unit.ground[0].filled else unit
