"""A charge that is measured along its path, and so arrives or fails with no roll."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from drillbook.geometry.collisions import first_meeting
from drillbook.geometry.gaps import gap, overlaps, within
from drillbook.geometry.lengths import EPSILON, convert, margin, show
from drillbook.geometry.motions import Motion, Slide, sweep
from drillbook.geometry.poses import angle_between
from drillbook.kit.charges.approach import aim, because_of, obstructions, touch_point, turning
from drillbook.kit.charges.charge_move import ChargeMove
from drillbook.kit.charges.contact import Face
from drillbook.kit.charges.paths import legs_of
from drillbook.kit.charges.record import FAILED_CHARGE, FLEEING, Charge, with_charge
from drillbook.kit.charges.way_finder import WayFinder, WayIn
from drillbook.kit.movement.compulsory import Run
from drillbook.kit.movement.legs import FORWARD, PIVOT, WHEEL, stages
from drillbook.model.findings import Cost, Finding, Ghost, Trail
from drillbook.model.forms import Form, Order, written
from drillbook.model.pieces import DESTROYED, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Breach, Remark
from drillbook.model.ruling import Ruling
from drillbook.referee.landing import landing
from drillbook.words import quote

_DEAREST_GROUND = 4
_WORTH_MEASURING = 6
"""Inches out of range beyond which a charge is told only its gap. Finding its way is slow."""


class MeasuredCharge(ChargeMove):
    """A block's charge with one wheel, which must bring as many models into contact as it can.

    With no steps the referee finds the way. One that cannot arrive goes half of its `distance`, and
    one that reaches a fleeing unit destroys it. It `cites` rules on the `side` hit, room to
    `align`, a `share` of the side, a `pivot`, a `catch` and a `failure`.
    """

    summary = "Move a declared charge. With no steps, the best way is found for you."
    steps: Sequence[Form] = (FORWARD, WHEEL)

    finder: type[WayFinder] = WayFinder
    """The game's own kind of `WayFinder`."""

    def distance(self, position: Position, unit: Unit) -> float:
        """How far a unit may charge: by default, twice the system's `basic_move`."""
        return 2 * (position.system.basic_move(unit) or 0.0)

    def ways(self, position: Position, charge: Charge) -> WayFinder:
        """A charge's ways in, which are worked out once for each position."""
        return position.cached(("ways", charge), lambda: self.ways_within(position, charge, 0))

    def ways_within(self, position: Position, charge: Charge, more: float) -> WayFinder:
        """A charge's ways in, if it could go so much `more` than it can."""
        distance = self.distance(position, position.unit(charge.charger))
        return self.finder(position, charge, distance + more)

    def measure(self, position: Position, charge: Charge) -> tuple[float | None, float]:
        def cheapest() -> WayIn | None:
            apart, way = gap(ways.unit, ways.target), ways.cheapest
            # The second look is for bad ground, which may cost several times its length.
            for more in (max(apart, ways.distance), _DEAREST_GROUND * apart):
                way = way or self.ways_within(position, charge, more).cheapest
            return way

        position = self._after_earlier_charges(position, charge)
        ways = self.ways(position, charge)
        way = position.cached(("cheapest way", charge), cheapest) if ways.target.ground else None
        return way.cost if way else None, ways.distance

    def chance(self, position: Position, charge: Charge) -> float:
        ways = self.ways(self._after_earlier_charges(position, charge), charge)
        return float(ways.target.on_table and ways.reaches)

    def warnings(self, position: Position, charge: Charge) -> Iterable[Remark]:
        if not self.chance(position, charge):
            ways = self.ways(self._after_earlier_charges(position, charge), charge)
            gone = f"an earlier charge destroys {charge.target}"
            why = self._shortfall(ways) if ways.target.on_table else gone
            yield self.rule_for("failure").remark(f"{why}, so it would fail")

    def _after_earlier_charges(self, position: Position, charge: Charge) -> Position:
        """The table on which a charge is made, if nobody flees. Others may end in its way."""
        if not self.in_order:
            return position

        def moved(before: Position, other: Charge) -> Position:
            ghosts = before.trial(f"{quote(other.charger)} {self.verb}").ghosts
            return with_charge(before.with_units(*ghosts), replace(other, moved=True))

        earlier = [*takewhile(lambda each: each.charger != charge.charger, self.waiting(position))]
        if any(each.target == charge.target for each in earlier):
            # They must know of it, to leave it a share of the side.
            position = position.cached(("with", charge), partial(with_charge, position, charge))
        for other in earlier:
            position = position.cached(("moved", other), partial(moved, position, other))
        return position

    def arrival(self, ways: WayFinder, way: WayIn) -> Iterable[Finding]:
        """The findings on a charge that arrives. Any other enemy that it touches is engaged too."""
        position, name = ways.position, ways.unit.name
        if FLEEING in way.target.marks:
            yield from (Ghost(way.target.marked(DESTROYED)), Ghost(way.end))
            yield self.rule_for("catch").remark(
                f"{name} catches {way.target.name}, which is destroyed"
            )
            return
        yield from map(Ghost, engaged := way.engaged(position))
        face = Face.of(ways.target, ways.charge.side)
        hit = face.name if ways.target_has_sides else way.target.name
        models = sum(within(model, way.target, position.contact) for model in way.end.models)
        yield self.rule.remark(f"{name} hits {hit}, with {models} in contact")
        yield from (
            self.rule.remark(f"{each.name} is drawn into the combat") for each in engaged[2:]
        )

    def failed_move(self, ways: WayFinder) -> Run:
        """Half of the distance: straight on if the target is ahead, or else turning to face it."""
        unit, target, move = ways.unit, ways.target, ways.distance / 2
        motions: list[Motion] = [Slide.of(unit.pose, move)]
        lane = sweep(unit.front, Slide.of(unit.pose, sum(ways.position.size)))
        if target.size and not unit.ranked:
            motions = [Slide.of(unit.pose.towards(target.pose.at), move)]
        elif target.size and not overlaps(lane, target):
            degrees = aim(unit, target.pose.at, pivots=ways.pivots) or 0.0
            motions = [turning(unit, degrees, pivots=ways.pivots)] if degrees else []
            motions.append(Slide.of(unit.pose.turned(degrees), move))
        return ways.advance(unit, motions, move)

    def failure(self, ways: WayFinder, run: Run) -> Iterable[Finding]:
        """The findings on a charge that fails, and makes this move instead."""
        rule, target = self.rule_for("failure"), ways.target
        yield Cost("failed charge", ways.cost(ways.unit, run.motions), run.trail)
        yield rule.allows(ways.distance / 2, "a failed charge's")
        yield Ghost(run.end.marked(FAILED_CHARGE))
        if target.on_table:
            why = f"cannot reach {target.name}: {self._shortfall(ways)}, so the charge fails"
        else:
            why = f"finds {target.name} gone, and the charge fails"
        yield rule.remark(f"{ways.unit.name} {why}")

    def steered(self, ways: WayFinder, arrives: bool) -> Iterable[Finding]:
        """Any more findings on steps that are written out, given whether they get there."""
        return ()

    def complete(self, position: Position, order: Order) -> str | None:
        """With no steps, the best charge. Otherwise the last stretch is made to end in contact."""
        ways = self._ways_of(position, order)
        if not order.steps:
            return order.with_steps(ways.best.steps) if ways.best and ways.best.steps else None
        last, contact = legs_of(ways.unit, order.steps)[-1], position.contact
        touches = within(last.end, ways.target, contact)
        if not ways.unit.ranked or (touches and not overlaps(last.swept, ways.target, contact)):
            return None
        ahead = last.form is FORWARD
        start, length = (last.start, last.step.length) if ahead else (last.end, sum(position.size))
        if (share := first_meeting(start.front, Slide.of(start.pose, length), ways.target)) is None:
            return None
        kept = order.steps[:-1] if ahead else order.steps
        return order.with_steps([*kept, f"forward {written(share * length, 6)}"])

    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        ways = self._ways_of(position, order)
        yield self.rule.allows(ways.distance, "the charge's")
        if order.steps:
            yield from self._written(ways, order)
        elif (way := ways.best) is None:
            yield from self.failure(ways, self.failed_move(ways))
        else:
            if FLEEING not in way.target.marks:
                yield Cost("nearest model", way.cost)
                for model in ways.unit.models:
                    (x, y), (to_x, to_y) = model.pose.at, way.end.model(model.name).pose.at
                    yield Trail((x, y), [Slide(to_x - x, to_y - y)], model)
            yield from self.arrival(ways, way)

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        self._ways_of(play.position, order).charge.record(play, moved=True)
        play.update(*ruling.ghosts)
        for remark in ruling.remarks:
            play.report(remark.rule, remark.message)

    def _shortfall(self, ways: WayFinder) -> str:
        """By how much a charge that cannot arrive falls short, and what is in its way."""
        position, apart, allowed = ways.position, gap(ways.unit, ways.target), ways.distance
        too_far = f"it is {position.show(apart)} away, at least {margin(apart, allowed)} too far"
        if apart > allowed + convert(_WORTH_MEASURING, "in", position.measure):
            return too_far
        needed, allowed = self.measure(position, ways.charge)
        things = obstructions(position, ways.unit, Face.of(ways.target, ways.charge.side))
        if needed is not None and needed > allowed:
            short = f"it needs {position.show(needed)}, and is {margin(needed, allowed)} short"
            return f"{short}, with {things[0].name} to pass" if things else short
        if apart > allowed + EPSILON:
            return too_far
        return f"it has no way in{because_of(things) or ' with one change of direction'}"

    def _ways_of(self, position: Position, order: Order) -> WayFinder:
        charge = Charge.by(position, position.unit(order.unit))
        assert charge is not None, "`bars` refuses a unit that has no charge"
        return self.ways(position, charge)

    def _written(self, ways: WayFinder, order: Order) -> Iterable[Finding]:
        """The findings on steps that are written out, by the player or by the referee."""
        position, unit, best, legs = (
            ways.position,
            ways.unit,
            ways.best,
            legs_of(ways.unit, order.steps),
        )
        end, motions = legs[-1].end, [motion for leg in legs for motion in leg.motions]
        for leg in legs:
            price = sum(ways.price(leg.start, motion) for motion in leg.motions)
            yield Cost(leg.step.words[0], price, Trail(leg.start.pose.at, leg.motions, leg.start))
        if (cost := ways.cost(unit, motions)) and (toll := ways.toll(unit)):
            yield Cost("obstacle", toll)
        yield Ghost(end)
        yield from self._one_turn(ways, [leg.form for leg in legs])
        yield from ways.in_the_way([s for at in stages(unit, motions) for s in ways.covered(*at)])
        apart, gain = gap(end, ways.target), ways.pivot_gain(cost)
        if apart <= position.contact < gain:
            cost += gain
            yield Cost("pivot", gain)
        yield from self.steered(ways, apart <= position.contact and cost <= ways.distance + EPSILON)
        if apart > position.contact:
            if best is None:
                why = f"{ways.target.name} cannot be reached: {self._shortfall(ways)}"
                yield self.rule_for("failure").breach(
                    f"{why}. Give {self.verb} with no steps, to fail", apart, 0.0
                )
            else:
                why = f"ends {position.show(apart)} short of {ways.target.name}: {self.hint(best)}"
                yield self.rule.breach(why, apart, 0.0)
            return
        if best and list(map(str, order.steps)) == list(best.steps):
            yield from self.arrival(ways, best)
        else:
            yield from self._players_own(ways, end, cost)

    def hint(self, way: WayIn) -> str:
        """The end of a refusal: the way that the referee would have taken."""
        rounded = (step.rsplit(" ", 1) for step in way.steps)
        steps = ", ".join(f"{words} {show(float(size))}" for words, size in rounded)
        return f"{self.verb} alone gives {steps}"

    def _one_turn(self, ways: WayFinder, forms: list[Form]) -> Iterable[Breach]:
        wheels, pivots = forms.count(WHEEL), forms.count(PIVOT)
        if ways.pivots:
            rule = self.rule_for("pivot")
            yield from rule.at_most(wheels + pivots, 1, "changes direction", suffix=" times")
            if wheels:
                yield rule.breach("a single model pivots in a charge, and does not wheel")
        else:
            yield from self.rule.at_most(wheels, 1, "wheels", suffix=" times")
            if pivots:
                yield self.rule.breach("ranked troops wheel in a charge, and do not pivot")

    def _players_own(self, ways: WayFinder, touched: Unit, cost: float) -> Iterable[Finding]:
        """The findings on a way into contact that is not the referee's."""
        position, target, best = ways.position, ways.target, ways.best
        face, point = Face.of(target, ways.charge.side), touch_point(touched, target)
        askew = abs(angle_between(touched.pose.facing, face.pose.facing + 180))
        elsewhere = abs(face.pose.local(point)[1]) > 2 * position.contact or askew > 90.001
        if elsewhere and ways.target_has_sides and target.ground[0].filled:
            yield self.rule_for("side").breach(f"must hit {face.name}")
            face = Face.towards(target, touched.pose.at)
        if (way := ways.align(touched, face, point)) is None:
            flush = face.closed(touched, point).unit
            things = [each.obstacle for each in landing(position, flush) if each.obstacle]
            why = f"has no room to align with {target.name} there{because_of(things)}"
            yield self.rule_for("align").breach(why, obstacle=next(iter(things), None))
            yield from map(Ghost, WayIn(touched, target).engaged(position))
            return
        if best and way.trespass > best.trespass + position.contact:
            why = f"takes {position.show(way.trespass)} of another charger's share"
            yield self.rule_for("share").breach(
                f"{why}: {self.hint(best)}", way.trespass, best.trespass
            )
        elif best and way.models < best.models:
            why = f"brings {way.models} into contact, and could bring {best.models}"
            why += f", which is {best.models - way.models} more"
            yield self.rule.breach(f"{why}: {self.hint(best)}", way.models, best.models)
        hit = self.ways(position, replace(ways.charge, side=face.side))
        yield from self.arrival(hit, replace(way, cost=cost))
