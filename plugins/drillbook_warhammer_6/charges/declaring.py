"""Declaring a charge, and redirecting one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import fear, rules, sight, terrain, traits, troops, turn
from drillbook_warhammer_6 import psychology_rules as psychology
from drillbook_warhammer_6 import special_rules as special
from drillbook_warhammer_6.charges import aligning, buildings, obstacles, reactions
from drillbook_warhammer_6.movement import ground


class Declare(kit.DeclareCharge):
    summary = "Declare a charge at an enemy in sight. It moves later, up to twice Move."
    from_off_table = True
    also = ("charge", "charge-out", "lose-mount", "hold", "flee", "stand-and-shoot")

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if turn.JOINED in unit.marks:
            message = f"{unit.name} is with a unit, and charges when it does"
            yield rules.CHARACTERS.breach(message, fatal=True)
        elif not unit.on_table:
            message = f"{unit.name} is off the table, and cannot charge as it returns"
            yield rules.RETURN_PHASE.breach(message, fatal=True)
        elif troops.random_dice(unit):
            yield rules.RANDOM_MOVE.breach(f"{unit.name} declares no charges", fatal=True)
        elif unit.profile.type == "war-machine":
            yield rules.CHARGE_DECLARE.breach("a war machine does not charge")
        elif troops.is_crew(unit):
            yield special.MACHINE_CREW.breach("a war machine's crew do not charge")
        yield from turn.cannot_move(unit.unmarked(turn.RAMPAGING))
        yield from too_late(position, unit)

    def view(self, unit: db.Unit) -> tuple[kit.Ground, float]:
        return sight.view(unit)

    def height(self, position: db.Position, unit: db.Unit) -> float:
        return sight.height(position, unit)

    def sees(self, position: db.Position, unit: db.Unit, target: db.Unit) -> bool:
        return sight.sees(position, unit, target)

    def objections(
        self, position: db.Position, unit: db.Unit, target: db.Unit
    ) -> Iterator[db.Finding]:
        """All charges count as declared before anyone flees."""
        stood = kit.Charge.before_flight(position)
        yield from _objections(stood, unit, stood.unit(target.name))
        prey = sight.nearest_seen(stood, unit) if turn.RAMPAGING in unit.marks else None
        if prey and prey.name != target.name:
            by = position.show(kit.gap(unit, stood.unit(target.name)) - kit.gap(unit, prey))
            yield psychology.MONSTER_REACTION.breach(f"{unit.name} sees {prey.name} {by} nearer")

    def charge(self, position: db.Position, unit: db.Unit, target: db.Unit) -> kit.Charge:
        charge = super().charge(position, unit, troops.as_it_faces(target))
        fled = position.has_used(target, "flight")
        return replace(charge, reaction="flee", may_redirect=True) if fled else charge

    def prospects(self, position: db.Position, charge: kit.Charge) -> Iterator[db.Finding]:
        unit, target = position.unit(charge.charger), position.unit(charge.target)
        yield from sight.seen_over(position, unit, target)
        if test := fear.test_to_charge(position, unit, target):
            yield test.odds
        if turn.FLEEING in target.marks and not charge.reaction:
            yield from _prospects_of_a_chase(position, charge)
            return
        yield from super().prospects(position, charge)
        if target.profile.type == "war-machine":
            yield special.MACHINE_CREW.remark("any crew face the charge, from whichever side")
        elif aligning.has_sides(target) or troops.follows_one_model(target):
            side = kit.Face.of(target, charge.side).name
            yield rules.CHARGE_ZONE.remark(f"most of {unit.name} stands before {side}")

    def reaction_is_optional(
        self, position: db.Position, target: db.Unit, verbs: list[str]
    ) -> bool:
        if turn.FLEEING in target.marks:
            return position.phase == turn.DECLARE
        if not troops.is_manned(target):
            return True
        answered = any(each.reaction for each in kit.Charge.waiting(position, at=target))
        return turn.ENGAGED in target.marks or answered

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        if not fear.dares_to_charge(play, play.unit(order.unit), play.unit(order.target)):
            return
        charge = self.charge(play.position, play.unit(order.unit), play.unit(order.target))
        reactions.take_back_shots_if_too_close(play, charge)
        charge.record(play)

    def threat(self, position: db.Position, unit: db.Unit) -> Iterator[tuple[float, kit.Ground]]:
        """The ground that its front can cover, turning at the start to each part of its arc."""
        if terrain.can_take_off(position, unit):
            yield 1.0, _flying_threat(unit)
            return
        loose = (kit.alone(model, unit).changed(name=unit.name) for model in unit.models)
        limit, covered, all_round = 2 * troops.move(unit), [], troops.skirmishes(unit)
        turns = range(-180, 181, 5 if unit.ranked else 15) if all_round else range(-45, 46, 3)
        for mover in [unit] if unit.ranked else loose:
            tips = []
            for degrees in turns:
                swing = kit.turning(mover, degrees, pivots=troops.is_single_model(mover))
                turned = mover.placed(swing.pose(mover.pose))
                motions: list[kit.Motion] = [swing, kit.Slide.of(turned.pose, limit)]
                start, motions = (turned, motions[1:]) if all_round else (mover, motions)
                run = ground.advance(position, start, motions, limit, charging=True)
                covered += db.Trail(start.pose.at, run.motions, start.front).ground
                tips.append(run.end.pose.point(ahead=mover.depth / 2))
            covered += [kit.Shape.polygon([mover.pose.at, *pair]) for pair in pairwise(tips)]
        yield 1.0, covered


def too_late(position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
    """Only those that must charge, and so come last, declare once a flight has been rolled."""
    fled = next((each for each in position.units if position.has_used(each, "flight")), None)
    if fled and not (traits.is_frenzied(unit) or turn.RAMPAGING in unit.marks):
        message = f"{fled.name} has already fled, and every charge is declared before that"
        yield rules.DECLARE_AFTER_FLIGHT.breach(message)
    if position.has_used(unit, "pursuit"):
        yield rules.CHARGE_DECLARE.breach(f"{unit.name} has spent its move on a pursuit")


def _prospects_of_a_chase(position: db.Position, charge: kit.Charge) -> Iterator[db.Finding]:
    """A fleeing target runs again from all who charge it, and the first to reach it destroys it."""
    unit, target = position.unit(charge.charger), position.unit(charge.target)
    move, others = kit.MeasuredCharge.of(position), kit.Charge.waiting(position, at=target)
    flight = kit.Flee.of(position).flight(position, target, [*others, charge])
    yield rules.FLEE.slow_odds(
        f"catches {target.name} as it flees",
        lambda: flight.average(lambda end: move.chance(position.with_units(end), charge)),
    )
    # Anything else that hinders it now may not once the target has run.
    if not others and not kit.within(unit, target, move.distance(position, unit)):
        yield from move.warnings(position, charge)


def _flying_threat(unit: db.Unit) -> kit.Ground:
    if troops.skirmishes(unit):
        return [shape.grown(troops.flight(unit)) for shape in unit.ground]
    return kit.arc(unit.pose.shifted(ahead=unit.depth / 2), unit.width, 45, troops.flight(unit))


def _objections(position: db.Position, unit: db.Unit, target: db.Unit) -> Iterator[db.Finding]:
    """A charger must see its target, and find room on the side that it must hit."""
    yield from sight.unseen(position, unit, target)
    yield from buildings.objections(position, unit, target)
    face = kit.Face.holding_most(target, unit)
    charge = kit.Charge(unit.name, target.name, face.side, 0)
    if unit.profile.type == "chariot" and obstacles.defended_depth(position, charge) is not None:
        yield rules.DEFENDED_OBSTACLE.breach(
            f"a chariot cannot charge {target.name} over its obstacle"
        )
    if aligning.has_sides(target) and (crowd := face.crowded_by(position, unit)):
        width = unit.width if unit.ranked else unit.models[0].base.width
        if not face.free_stretches(crowd, width):
            message = f"{unit.name} must hit {face.name}, where {crowd[0].name} leaves no room"
            yield rules.CHARGE_ZONE.breach(message, obstacle=crowd[0])


class Redirect(kit.Redirect, Declare):
    summary = "Instead of chasing a target that fled, charge an enemy that its flight revealed."
    from_off_table = False

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from super().bars(position, unit)
        yield from turn.cannot_move(unit)

    def objections(
        self, position: db.Position, unit: db.Unit, target: db.Unit
    ) -> Iterator[db.Finding]:
        yield from (refused := list(_objections(position, unit, target)))
        for earlier in (
            () if refused else (turn.table_at_start(position), kit.Charge.before_flight(position))
        ):
            were = {each.name: each for each in earlier.units if each.on_table}
            both = unit.name in were and target.name in were
            if both and not any(_objections(earlier, were[unit.name], were[target.name])):
                message = f"{unit.name} could have charged {target.name} without anyone fleeing"
                yield rules.REDIRECT_ONLY_NEW.breach(message)
                return

    def prospects(self, position: db.Position, charge: kit.Charge) -> Iterator[db.Finding]:
        yield rules.REDIRECT_OR_CHASE.remark(f"{charge.charger} gives up the chase")
        yield from super().prospects(position, charge)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        unit = play.unit(order.unit)
        if fear.dares_to_charge(play, unit, play.unit(order.target)):
            super().resolve(play, order, ruling)
        elif given_up := kit.Charge.by(play.position, unit):
            given_up.record(play, moved=True)
