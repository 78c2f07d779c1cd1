"""Charge reactions: hold, flee, or stand and shoot."""

from collections.abc import Iterable, Iterator, Sequence

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import fleeing, machines, rules, sight, traits, troops, turn
from drillbook_warhammer_6 import psychology_rules as psychology
from drillbook_warhammer_6 import special_rules as special
from drillbook_warhammer_6.charges import aligning, drawn_in, obstacles

WILL_SHOOT, HAS_SHOT = "stand-and-shoot", "stood-and-shot"
"""A charge's `reaction` when it is to be shot at on its way, and when it was before it moved."""


class Hold(kit.Hold):
    def bars(self, position: db.Position, unit: db.Unit) -> Iterable[db.Breach]:
        drawn = unit.name in drawn_in.unanswered(position)
        return self.forbids(position, unit) if drawn else super().bars(position, unit)

    def due(self, position: db.Position) -> db.Decision | None:
        asks = self.verb == "hold" and position.phase in (turn.DECLARE, turn.CHARGERS)
        for name, charge in drawn_in.unanswered(position).items() if asks else ():
            reactions = (each.of(position) for each in (Hold, Flee, StandAndShoot))
            verbs = [r.verb for r in reactions if not any(r.forbids(position, position.unit(name)))]
            prompt = f"The charge of {charge.charger} will draw in {name}, which may react."
            choices = [f"{kit.written(name)} {verb}" for verb in verbs]
            return db.Decision(name, prompt, choices, optional=True)
        return None

    def after_order(self, play: db.Play, order: db.Order, before: db.Position) -> None:
        if order.verb == self.verb and (charge := drawn_in.unanswered(before).get(order.unit)):
            play.use(play.unit(order.unit), drawn_in.REACTION)
            play.report(rules.DRAWN_IN_REACTS, f"{order.unit} has reacted to {charge.charger}")

    def forbids(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if turn.FLEEING in unit.marks:
            if self.verb != "flee":
                yield rules.CHARGE_REACTION.breach(f"{unit.name} is already fleeing, and must flee")
        elif troops.is_crew(unit) and turn.ENGAGED not in unit.marks:
            if self.verb != "flee":
                yield special.MACHINE_CREW.breach(f"{unit.name} has no machine, and must flee")
        elif self.verb == "hold":
            return
        elif turn.ENGAGED in unit.marks:
            yield rules.ENGAGED.breach(f"{unit.name} is in close combat, and can only hold")
        elif not troops.is_manned(unit):
            yield special.WAR_MACHINE_FLEES.breach(f"{unit.name} has no crew")
        elif traits.UNDEAD in unit.traits:
            yield special.UNDEAD.breach(f"{unit.name} is undead, and can only hold")
        elif self.verb == "flee" and traits.is_immune(unit):
            yield psychology.IMMUNE.breach(f"{unit.name} is immune to psychology, and never flees")
        elif self.verb == "flee" and turn.STUPID in unit.marks:
            yield psychology.STUPIDITY.breach(f"{unit.name} is too stupid to flee")


class Flee(Hold, kit.Flee):
    summary = "Run from the charge, 2D6 or 3D6. A unit that is caught is destroyed."

    def flight(
        self, position: db.Position, unit: db.Unit, charges: Sequence[kit.Charge] = ()
    ) -> kit.Flight:
        runner = machines.crew_of(position, unit) if unit.profile.type == "war-machine" else unit
        drawn = drawn_in.unanswered(position).get(unit.name)
        cause = position.unit(drawn.charger) if drawn else None
        return fleeing.Flight(rules.FLEE, position, runner, charges, cause=cause)

    def chance_caught(self, flight: kit.Flight) -> float:
        """Chargers make for the machine, and not for the crew who have just left it."""
        chased = any(each.target == flight.unit.name for each in flight.charges)
        return super().chance_caught(flight) if chased else 0.0

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        unit = play.unit(order.unit)
        super().resolve(play, order, ruling)
        if traits.FAST_CAVALRY in unit.traits and turn.FLEEING not in unit.marks:
            play.update(play.unit(unit.name).noted(feigned=True))

    def run_from_chargers(self, play: db.Play, unit: db.Unit) -> None:
        if unit.profile.type != "war-machine":
            super().run_from_chargers(play, unit)
            return
        charges = kit.Charge.waiting(play.position, at=unit)
        cause = self.flight(play.position, unit, charges).enemy
        for each in charges:
            each.record(play, reaction=self.verb, may_redirect=True)
        play.use(crew := machines.abandon(play, unit), "flight")
        fleeing.Flight(rules.FLEE, play.position, crew, charges, cause=cause).make(play)

    def end_phase(self, play: db.Play) -> None:
        for charge in (
            kit.Charge.waiting(play.position) if play.position.phase == turn.DECLARE else ()
        ):
            if not charge.reaction and turn.FLEEING in play.unit(charge.target).marks:
                play.order(f"{kit.written(charge.target)} flee")


class StandAndShoot(Hold):
    verb = WILL_SHOOT
    summary = "Shoot at a charger that needs more than half of its charge move."

    def forbids(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if forbidden := list(super().forbids(position, unit)):
            yield from forbidden
        elif troops.missile_range(unit) is not None:
            for each in (charges := drawn_in.charges_at(position, unit)):
                yield from _too_close(position, each)
            chargers = [position.unit(each.charger) for each in charges]
            if charges and not any(sight.sees(position, unit, each) for each in chargers):
                why = next(sight.unseen(position, unit, chargers[0]))
                yield rules.STAND_AND_SHOOT_ARC.breach(f"it cannot shoot: {why.message}")
        elif unit.profile.type == "war-machine":
            message = f"{unit.name} has no character with a missile weapon who is not crew"
            yield rules.STAND_AND_SHOOT_CHARACTER.breach(message)
        else:
            yield rules.CHARGE_REACTION.breach(f"{unit.name} has no missile weapon")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        if unit.profile.type == "war-machine" and troops.characters(unit):
            yield rules.STAND_AND_SHOOT_CHARACTER.remark("the character shoots, and not the crew")
        for each in drawn_in.charges_at(position, unit):
            when = "before it moves" if _in_range(position, each) else "if it comes into range"
            yield rules.CHARGE_REACTION.remark(
                f"{unit.name} shoots at {each.charger} {when}: record any losses before it charges"
            )

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        for each in drawn_in.charges_at(position := play.position, play.unit(order.unit)):
            now = _in_range(position, each)
            if each in kit.Charge.waiting(position):
                each.record(play, reaction=HAS_SHOT if now else WILL_SHOOT)
            if now or each not in kit.Charge.waiting(position):
                play.update(play.unit(order.unit).marked(turn.STOOD_AND_SHOT))
        turn.log_remarks(play, ruling)


def take_back_shots_if_too_close(play: db.Play, charge: kit.Charge) -> None:
    """A new charge from close by cancels a stand and shoot that its target had already chosen."""
    target = play.unit(charge.target)
    waiting = kit.Charge.waiting(play.position, at=target)
    shot_at = [each for each in waiting if each.reaction in (WILL_SHOOT, HAS_SHOT)]
    for close in _too_close(play.position, charge) if shot_at else ():
        play.report(close.rule, f"{target.name} cannot stand and shoot after all: {close.message}")
        play.update(target.unmarked(turn.STOOD_AND_SHOT))
        for each in shot_at:
            each.record(play, reaction="")


def _too_close(position: db.Position, charge: kit.Charge) -> Iterator[db.Breach]:
    ways = aligning.ways_in(position, charge)
    half = ways.distance / 2
    way = ways.cheapest if kit.within(ways.unit, ways.target, half + obstacles.THICKEST) else None
    if way and way.cost <= half + kit.EPSILON:
        needs = f"{charge.charger} needs only {position.show(way.cost)}"
        message = f"{needs}, and must need more than {kit.show(half)}, half of its charge move"
        message += f": it is {kit.show(max(half - way.cost, 0.01))} too close"
        yield rules.STAND_AND_SHOOT_DISTANCE.breach(message, way.cost, half, ways.unit)


def _in_range(position: db.Position, charge: kit.Charge) -> bool:
    target = position.unit(charge.target)
    return kit.within(position.unit(charge.charger), target, troops.missile_range(target) or 0.0)
