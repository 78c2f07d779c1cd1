"""A charge that succeeds if a roll covers the gap, however long its path then is."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from drillbook.geometry.gaps import gap, within
from drillbook.geometry.lengths import EPSILON, digits_apart, margin, show
from drillbook.geometry.motions import Motion, Turn
from drillbook.kit.charges.approach import because_of, obstructions
from drillbook.kit.charges.charge_move import ChargeMove
from drillbook.kit.charges.combined import Attempt, Outcome, best_order, merit, successes
from drillbook.kit.charges.contact import Face, Placing
from drillbook.kit.charges.landings import Charger, charger_on, distance_ahead
from drillbook.kit.charges.paths import ChargePath, legs_of
from drillbook.kit.charges.record import Charge
from drillbook.kit.movement.compulsory import Run
from drillbook.kit.movement.legs import FORWARD, WHEEL, stages
from drillbook.model.findings import Cost, Finding, Trail
from drillbook.model.forms import Form, Order, written
from drillbook.model.odds import dice_totals, sum_of_kept
from drillbook.model.pieces import Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rulebook import IMPASSABLE, OVERLAP
from drillbook.model.rules import Breach, Odds
from drillbook.model.ruling import Ruling
from drillbook.referee.landing import on_the_table

_AS_SQUARE = 0.1
"""Two unaligned charges whose angles differ by fewer degrees than this are as good."""


@dataclass(frozen=True, slots=True)
class ChargeResult:
    """A charger's `run` at a `face` of its target, and its `placing` there if it got in.

    A target that turns to meet an unaligned charge is in the `face`, as it ends.
    """

    run: Run
    face: Face
    placing: Placing | None


class RolledCharge(ChargeMove):
    """A block's charge with one wheel, to the side before which the middle of its front stands.

    It must bring most of the target's models into contact, and then most of its own. Units that
    charge one target all roll first, and move in the order that gets most of them in. It
    `cites` rules on its `range`, the number of `wheels`, their `angle`, a clear `path`, the `side`
    hit and how to `align`. If it cites a rule on being `unaligned`, a lone charger that cannot
    stand flush stays askew, and its target turns to meet it. If it cites one on being `blocked`,
    a lone charger that cannot reach its side of a target straight ahead takes the next side.
    """

    summary = "Roll for a declared charge and make it. With no steps, the best way is found."
    steps: Sequence[Form] = (FORWARD, WHEEL)
    uses: str = "charge move"
    in_order = False

    @abstractmethod
    def dice(self, unit: Unit) -> tuple[int, int]:
        """How many D6 a unit rolls for its range, and how many of the highest count."""

    @abstractmethod
    def bonus(self, unit: Unit) -> float:
        """What it adds to the dice."""

    @abstractmethod
    def length(self, unit: Unit, motion: Motion) -> float:
        """How the game measures a motion. Of two ways as good, the shorter is taken."""

    @abstractmethod
    def failed_move(self, position: Position, unit: Unit, face: Face) -> Run:
        """The move of a charger that does not get to this side."""

    @abstractmethod
    def findings(self, position: Position, result: ChargeResult) -> Iterable[Finding]:
        """A `Ghost` of each unit that a result changes, and any remarks on it."""

    @abstractmethod
    def make(self, play: Play, result: ChargeResult) -> None:
        """Carry a result out, with any other dice that it takes."""

    def flies(self, unit: Unit) -> bool:
        """Whether it passes over everything on its way."""
        return False

    def crosses_impassable(self, unit: Unit) -> bool:
        """Whether impassable terrain matters only where it ends."""
        return False

    def face(self, position: Position, unit: Unit, target: Unit) -> Face:
        """The side that it must hit."""
        return Face.towards(target, unit.pose.point(ahead=unit.depth / 2))

    def distance(self, position: Position, unit: Unit, target: Unit) -> float:
        """What its range must cover: by default, the gap."""
        return gap(unit, target)

    def way_in(self, position: Position, unit: Unit, face: Face) -> ChargeResult | None:
        """The best that a unit can do alone at a side, at any range. None if it has no room."""
        attempt = Attempt(charger_on(self, position, unit, face), leeway=self._leeway(position))
        (outcome,) = best_order(position, [attempt])
        return _result(outcome) if outcome.landing else None

    def longest(self, unit: Unit) -> float:
        """Its range on its best roll."""
        return 6 * self.dice(unit)[1] + self.bonus(unit)

    def chance_of_gap(self, unit: Unit, length: float) -> float:
        """The chance that it rolls a range of at least some length."""
        least = length - self.bonus(unit) - EPSILON
        return float(sum(p for total, p in dice_totals(*self.dice(unit)).items() if total >= least))

    def odds(self, position: Position, unit: Unit, target: Unit) -> Odds:
        """What it must roll to reach a target, and its chance."""
        apart, (rolled, kept) = self.distance(position, unit, target), self.dice(unit)
        enough = [n for n in dice_totals(rolled, kept) if n + self.bonus(unit) >= apart - EPSILON]
        dice = "a D6" if rolled == 1 else f"{rolled}D6" + f" (keeping {kept})" * (kept < rolled)
        roll = f"{enough[0]}+ on {dice}" if enough else "no roll"
        roll = "any roll" if kept in enough else roll
        label = f"{roll} reaches {target.name}, {position.show(apart)} away"
        if not enough and target.on_table:
            label += f", which is {margin(apart, self.longest(unit))} too far"
        return Odds(self.rule_for("range"), label, self.chance_of_gap(unit, apart))

    def prospects(self, position: Position, unit: Unit, target: Unit) -> list[Finding] | Face:
        """The findings on a charge not yet declared, or else the side on which it has no room.

        It has room if it can get in without spoiling a charge that is already declared.
        """
        charger = self._charger(position, unit, target)
        declared = [each for each in self.waiting(position) if each.charger != unit.name]
        others = [
            each
            for each in self._attempts(position, declared)
            if each.reaches and within(each.charger.area, charger.area, 0)
        ]
        # Sharing a side out among three or more is slow, and can wait for the dice.
        shared = any(each.target == target.name for each in declared)
        group = [
            each._replace(leeway=()) if each.charger.target.name == target.name else each
            for each in others
        ]
        group.append(Attempt(charger, leeway=() if shared else self._leeway(position)))
        together = best_order(position, group, quick=len(others) > 1)
        own = next(each for each in together if each.charger is charger)
        if not own.landing:
            return charger.face
        got_in = successes(together)
        if got_in <= len(others) and got_in <= successes(best_order(position, others, quick=True)):
            return charger.face
        trails = [cost.trail for cost in self._costs(own.path) if cost.trail]
        return [*trails, *self.findings(position, _result(own))]

    def chance(self, position: Position, charge: Charge) -> float:
        unit = position.unit(charge.charger)
        return self.chance_of_gap(unit, self.distance(position, unit, position.unit(charge.target)))

    def measure(self, position: Position, charge: Charge) -> tuple[float | None, float]:
        unit = position.unit(charge.charger)
        return self.distance(position, unit, position.unit(charge.target)), self.longest(unit)

    def prompt(self, charges: list[Charge]) -> str:
        first, *others = charges
        return "Roll for each charge." if others else f"{first.charger} rolls for its charge."

    def complete(self, position: Position, order: Order) -> str | None:
        (charger, reaches, *_), *others = self._attempts_with(position, order.unit)
        if reaches and not order.steps:
            # With others, its path depends on their dice.
            planned = None if others else self._planned(position, order.unit)
            return order.with_steps(planned.path.steps) if planned and planned.landing else None
        ends_in_wheel = reaches and order.steps[-1].form is WHEEL
        if ends_in_wheel and (
            length := distance_ahead(_written(charger, order).end, charger.target)
        ):
            return order.with_steps([*order.steps, f"forward {written(length, 6)}"])
        return None

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        (charger, reaches, _, leeway), *others = self._attempts_with(position, order.unit)
        wheels = [step.angle for step in order.steps if step.form is WHEEL and step.angle]
        yield from self.rule_for("wheels").at_most(len(wheels), 1, "makes", suffix=" wheels")
        yield from self.rule_for("angle").at_most(max(wheels, default=0), 90, "wheels", suffix="°")
        if order.steps and reaches:
            path = _written(charger, order)
            yield from self._costs(path)
            yield from self._touched_on_the_way(position, charger, path)
            if isinstance(outcome := self._aligned(position, charger, path, leeway), Breach):
                yield outcome
                return
            yield from self._contact(position, outcome, alone=not others)
        else:
            outcome = self._planned(position, order.unit)
            yield from self._costs(outcome.path)
        if reaches and not outcome.landing:
            yield Odds(self.rule_for("align"), f"{order.unit} has room to charge", 0.0)
            if things := obstructions(position, charger.unit, charger.face):
                why = f"{order.unit} cannot get to {charger.face.name}{because_of(things)}"
                yield self.rule_for("path").remark(why)
        elif not charger.target.on_table:
            yield Odds(self.rule_for("range"), f"{charger.target.name} is there to be charged", 0.0)
        elif self._charges_with(position, order.unit)[0].range is not None:
            yield Odds(self.rule_for("range"), "the range that it rolled is enough", float(reaches))
        else:
            yield self.odds(position, charger.unit, charger.target)
        yield from self.findings(position, _result(outcome))

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        self._roll_ranges(play, order.unit)
        position, rule, outcomes = play.position, self.rule_for("align"), None
        own, *others = group = self._attempts_with(position, order.unit)
        if order.steps and own.reaches:
            path = _written(own.charger, order)
            if ruling.forced or not others:
                outcome = self._aligned(position, own.charger, path, own.leeway)
                outcomes = [outcome] if isinstance(outcome, Outcome) else None
            else:
                outcomes = best_order(position, [own._replace(path=path), *others])
                if merit(outcomes) < merit(best := best_order(position, group)):
                    outcomes = best
                    play.report(rule, f"{order.unit} takes another way, to get more in")
        for outcome in outcomes or best_order(position, group):
            if not position.has_used(first := outcome.charger.unit, self.uses):
                if any(each.charger == order.unit for each in self.waiting(play.position)):
                    play.report(rule, f"{order.unit} waits, to move straight after {first.name}")
                break
            self._carry_out(play, outcome)

    def end_phase(self, play: Play) -> None:
        """Those not yet moved go in the order that gets most in if they all roll well."""
        phases = play.position.system.phases
        is_time = phases.index(play.position.phase) >= phases.index(self.phases[0])
        while is_time and (left := self.waiting(position := play.position)):
            name = left[0].charger
            if len({each.target for each in left}) > 1:
                first, *_ = best_order(position, self._attempts(position, left), quick=True)
                name = first.charger.unit.name
            self._roll_ranges(play, name)
            for outcome in best_order(play.position, self._attempts_with(play.position, name)):
                self._carry_out(play, outcome)

    def _carry_out(self, play: Play, outcome: Outcome) -> None:
        if charge := Charge.by(play.position, outcome.charger.unit):
            charge.record(play, moved=True)
        self.make(play, _result(outcome))

    def _roll_ranges(self, play: Play, name: str) -> None:
        rule = self.rule_for("range")
        for charge in self._charges_with(play.position, name):
            unit, target = play.unit(charge.charger), play.unit(charge.target)
            if charge.range is None and target.on_table:
                rolled, kept = self.dice(unit)
                dice = play.roll(rule, rolled, f"{unit.name} charges {target.name}")
                score = sum_of_kept(dice, kept)
                charge.record(play, range=(reach := score + self.bonus(unit)))
                digits = digits_apart(apart := self.distance(play.position, unit, target), reach)
                working = f"{score} + {show(self.bonus(unit))} = {show(reach, digits)}"
                working += f", for a gap of {show(apart, digits)} {play.position.measure}"
                short = f": {margin(apart, reach)} short" if apart > reach + EPSILON else ""
                play.report(rule, working + short)

    def _charger(self, position: Position, unit: Unit, target: Unit) -> Charger:
        return charger_on(self, position, unit, self.face(position, unit, target))

    def _leeway(self, position: Position, charge: Charge | None = None) -> Collection[str]:
        """What a charger may do that cannot stand flush. It is nothing if it shares its target."""
        waived = position.system.waives
        open_to_it = {"unaligned", "blocked"} & self.cites.keys()
        if charge and charge.reaction == "flee":
            open_to_it.discard("blocked")
        if charge and sum(each.target == charge.target for each in Charge.declared(position)) > 1:
            return ()
        return {matter for matter in open_to_it if self.cites[matter].id not in waived}

    def _attempts(self, position: Position, charges: Iterable[Charge]) -> list[Attempt]:
        """Some charges, with the range that each has rolled or, until then, its best."""
        found = []
        for charge in charges:
            unit, target = position.unit(charge.charger), position.unit(charge.target)
            most = self.longest(unit) if charge.range is None else charge.range
            reaches = self.distance(position, unit, target) <= most + EPSILON
            charger = self._charger(position, unit, target)
            found.append(Attempt(charger, reaches, leeway=self._leeway(position, charge)))
        return found

    def _charges_with(self, position: Position, name: str) -> list[Charge]:
        """The charges at the same target as a unit's: its own, those ordered to move, the rest."""
        waiting = self.waiting(position)
        target = next(each.target for each in waiting if each.charger == name)
        charges = [each for each in waiting if each.target == target]
        ordered = [c for c in charges if position.has_used(position.unit(c.charger), self.uses)]
        return sorted(charges, key=lambda each: (each.charger != name, each not in ordered))

    def _attempts_with(self, position: Position, name: str) -> list[Attempt]:
        return self._attempts(position, self._charges_with(position, name))

    def _planned(self, position: Position, name: str) -> Outcome:
        """A unit's move, if it and those charging with it all roll well."""
        outcomes = position.cached(
            ("plan", name), lambda: best_order(position, self._attempts_with(position, name))
        )
        return next(each for each in outcomes if each.charger.unit.name == name)

    def _costs(self, path: ChargePath) -> Iterator[Cost]:
        for unit, motion in stages(path.start, path.motions):
            trail = Trail(unit.pose.point(ahead=unit.depth / 2), [motion], unit.front)
            label = "wheel" if isinstance(motion, Turn) else "forward"
            yield Cost(label, self.length(unit, motion), trail)

    def _aligned(
        self, position: Position, charger: Charger, path: ChargePath, leeway: Collection[str]
    ) -> Outcome | Breach:
        """The best place to align after a path, on any side that it touches, or why none is."""
        target, rule = charger.target, self.rule_for("align")
        faces = [f for f in (charger.face, *Face.around(target)) if path.touch(f, position.contact)]
        if "blocked" in leeway and len({each.side for each in faces}) > 1:
            # At a corner, the side meant is the one that the best charge takes.
            best = self._planned(position, charger.unit.name).landing
            faces.sort(key=lambda each: bool(best and each.side != best.face.side))
        if (face := next(iter(faces), None)) is None:
            apart = gap(path.end.front, target)
            message = f"its front stops {position.show(apart)} from {target.name}, and must meet it"
            return rule.breach(message, apart, position.contact, fatal=True)
        landings = charger.landings_after(position, path, face)
        if not landings and "unaligned" in leeway:
            landings = charger.unaligned_after(position, path, face)
        if landings:
            return Outcome(charger, path, landings[0])
        things = obstructions(position, path.end, face)
        why = f"there is no room to align on {face.name} where it touches{because_of(things)}"
        return rule.breach(why, obstacle=next(iter(things), None), fatal=True)

    def _touched_on_the_way(
        self, position: Position, charger: Charger, path: ChargePath
    ) -> Iterator[Breach]:
        yield from on_the_table(position, path.swept, "its front goes")
        ground, contact = charger.on_the_ground(path), position.contact
        passed = position.units_within(ground, contact, but=charger.unit)
        rocks = position.terrain_within(ground, contact, "impassable")
        for solid, things in ((OVERLAP, passed), (IMPASSABLE, rocks)):
            for thing in things:
                if thing.name != charger.target.name and charger.bumps(ground, thing):
                    message = f"its front touches {thing.name} on the way"
                    yield self.rule_for("path").breach(message, gap(ground, thing), contact, thing)
                    yield from solid.keep_clear(ground, [thing], what="its front goes")

    def _contact(self, position: Position, outcome: Outcome, *, alone: bool) -> Iterator[Breach]:
        """Why a written path is worse than the best that there is."""
        charger, ours = outcome.charger, outcome.landing
        assert ours is not None
        ordinary = ours.face.side == charger.face.side and not ours.angle
        if ordinary and (not alone or ours.contact >= charger.most_in_contact(position)):
            return
        best = self._planned(position, charger.unit.name).landing if alone else None
        if ours.face.side != (face := best.face if best else charger.face).side:
            stands = "stands before" if face.side == charger.face.side else "must go round to"
            yield self.rule_for("side").breach(
                f"it hits {ours.face.name}, but {stands} {face.name}"
            )
        elif best and ours.angle > best.angle + _AS_SQUARE:
            message = (
                f"this leaves it {show(ours.angle)}° from flush, and"
                f" '{', '.join(best.path.steps)}' leaves it {show(best.angle)}°,"
                f" which is {margin(ours.angle, best.angle)}° less"
            )
            yield self.rule_for("unaligned").breach(message, ours.angle, best.angle)
        elif best and ours.contact < best.contact and ours.angle > best.angle - _AS_SQUARE:
            n = 0 if ours.contact[0] < best.contact[0] else 1
            message = (
                f"this brings {ours.contact[n]} of {(charger.target, charger.unit)[n].name} into"
                f" contact, and '{', '.join(best.path.steps)}' brings {best.contact[n]},"
                f" which is {best.contact[n] - ours.contact[n]} more"
            )
            yield self.rule_for("align").breach(message, ours.contact[n], best.contact[n])


def _written(charger: Charger, order: Order) -> ChargePath:
    """The path of an order's steps, as far as its target."""
    steps = (step for step in order.steps if step.form in (FORWARD, WHEEL))
    motions = [motion for leg in legs_of(charger.unit, steps) for motion in leg.motions]
    return ChargePath(charger.unit, motions).until(charger.target)


def _result(outcome: Outcome) -> ChargeResult:
    run, landing = Run(outcome.charger.unit, outcome.path.motions, outcome.end), outcome.landing
    return ChargeResult(run, (landing or outcome.charger).face, landing and landing.placing)
