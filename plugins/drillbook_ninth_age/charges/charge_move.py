"""The Charge Move: its range, and what it comes to if it succeeds and if it fails."""

import math
from collections.abc import Iterator
from dataclasses import replace

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, states, terrain, troops
from drillbook_ninth_age.characters import charging_out
from drillbook_ninth_age.combat.rules import SHAKEN_CAUGHT
from drillbook_ninth_age.movement import advance_and_march, spacing

FAILED_DISTANCE = 4.0


class ChargeMove(kit.RolledCharge):
    summary = "Roll for a declared charge and make it. With no steps, the best snake is found."
    forbidden = {kit.PIVOT: rules.MARCH_NO_PIVOT}
    cites = {
        "range": rules.CHARGE_RANGE,
        "wheels": rules.SNAKE_ONE_WHEEL,
        "angle": rules.SNAKE_WHEEL,
        "path": rules.SPACING_DURING,
        "side": rules.CHARGE_FACING,
        "align": rules.ALIGN,
        "unaligned": rules.UNALIGNED_CHARGE,
        "blocked": rules.BLOCKED_PATH,
    }

    def waiting(self, position: db.Position) -> list[kit.Charge]:
        charges = super().waiting(position)
        return [c for c in charges if not any(states.cannot_move(position.unit(c.charger)))]

    def dice(self, unit: db.Unit) -> tuple[int, int]:
        return 1 + troops.all_have(unit, "swiftstride"), 1

    def bonus(self, unit: db.Unit) -> float:
        return 4 + float(unit.profile.charge)

    def flies(self, unit: db.Unit) -> bool:
        return troops.all_have(unit, "fly")

    def crosses_impassable(self, unit: db.Unit) -> bool:
        return troops.all_have(unit, "ghost-step")

    def face(self, position: db.Position, unit: db.Unit, target: db.Unit) -> kit.Face:
        return super().face(position, charging_out.unit_behind(position, unit), target)

    def distance(self, position: db.Position, unit: db.Unit, target: db.Unit) -> float:
        return kit.gap(charging_out.in_his_place(position, unit), target)

    def length(self, unit: db.Unit, motion: kit.Motion) -> float:
        """A wheel costs what its outer front corner gains along the old heading."""
        if isinstance(motion, kit.Slide):
            return motion.length(unit.pose.at)
        outer = unit.corners[0 if motion.degrees > 0 else 1]
        return max(0.0, unit.pose.local(motion.point(outer))[1] - unit.depth / 2)

    def failed_move(self, position: db.Position, unit: db.Unit, face: kit.Face) -> kit.Run:
        """Wheel towards the side charged, or where it last stood, and go straight with the rest."""
        if (degrees := kit.aim(unit, face.pose.at)) is None:
            degrees = math.copysign(90, unit.pose.local(face.pose.at)[0])
        # With the whole distance spent, the front is the long side of a triangle that deep.
        across = math.sqrt(max(0.0, unit.width**2 - FAILED_DISTANCE**2))
        most = kit.bearing((0, 0), (FAILED_DISTANCE, across))
        wheel = kit.turning(unit, min(max(degrees, -most), most))
        rest = max(0.0, FAILED_DISTANCE - self.length(unit, wheel))
        motions: list[kit.Motion] = [wheel] if abs(degrees) > 1e-9 else []
        motions.append(kit.Slide.of(wheel.pose(unit.pose), rest))
        # With Ghost Step, terrain stops it only if it would otherwise end there.
        ghostly = list(position.terrain) if self.crosses_impassable(unit) else []

        def gap_from(thing: db.Piece) -> float | None:
            return None if thing in ghostly else spacing.JUST_SHORT

        while True:
            clear = gap_from if ghostly else spacing.JUST_SHORT
            run = kit.go_until_stopped(position, unit, motions, clear, front_only=True)
            under = position.terrain_within(run.end, 0, "impassable")
            if not (piece := next((each for each in under if each in ghostly), None)):
                return run
            ghostly.remove(piece)

    def prospects(
        self, position: db.Position, unit: db.Unit, target: db.Unit
    ) -> list[db.Finding] | kit.Face:
        start = charging_out.in_his_place(position, unit)
        table = charging_out.in_their_places(position, target.name)
        return super().prospects(table if start is unit else table.with_units(start), start, target)

    def complete(self, position: db.Position, order: db.Order) -> str | None:
        return super().complete(_as_they_set_off(position, order), order)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        return super().judge(_as_they_set_off(position, order), order)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        before, play.position = play.position, _as_they_set_off(play.position, order)
        super().resolve(play, order, ruling)
        names = (each.charger for each in self.waiting(play.position))
        still_to_go = [before.unit(name) for name in names if before.unit(name) != play.unit(name)]
        if any(any(kit.landing(play.position, each)) for each in still_to_go):
            self.end_phase(play)  # A character has lost the place where he was waiting.
        else:
            play.update(*still_to_go)

    def end_phase(self, play: db.Play) -> None:
        if play.position.phase != states.CHARGE:
            play.position = charging_out.in_their_places(play.position)
        super().end_phase(play)

    def findings(self, position: db.Position, result: kit.ChargeResult) -> Iterator[db.Finding]:
        why = self._why_it_fails(position, result)
        result, others = charging_out.as_it_ends(position, result)
        unit, target = result.run.start, result.face.unit
        yield from (db.Ghost(each, unchecked=True) for each in (*_changed(result), *others))
        if result.placing:
            yield rules.CHARGE_FACING.remark(f"it hits {result.face.name}")
            yield rules.ALIGN.remark(_in_contact(result.placing, target))
            yield from self._exceptions(position, result)
            if self.flies(unit):
                swept = terrain.Path((), list(kit.stages(unit, result.run.motions))).ground
                passed = spacing.Surroundings(position, unit, swept).obstacles
                passed = [each for each in passed if each.name != target.name]
                yield from advance_and_march.flown_over(swept, passed)
            if states.is_fleeing(target):
                yield SHAKEN_CAUGHT.remark(
                    f"{target.name} is fleeing, and is destroyed if it is caught"
                )
        else:
            yield rules.FAILED_CHARGE.remark(f"{unit.name} will fail its charge{why}")
        yield from terrain.warnings(unit, self._hazards(position, result))

    def make(self, play: db.Play, result: kit.ChargeResult) -> None:
        why = self._why_it_fails(play.position, result)
        charger, (result, others) = result.run.start, charging_out.as_it_ends(play.position, result)
        unit, target = result.run.start, result.face.unit
        hazards = self._hazards(play.position, result)
        for remark in self._exceptions(play.position, result) if result.placing else ():
            play.report(remark.rule, remark.message)
        play.update(*_changed(result), *others)
        charging_out.forget(play, charger)
        if result.placing:
            contact = _in_contact(result.placing, target)
            play.report(rules.ALIGN, f"{unit.name} hits {result.face.name}: {contact}")
        else:
            gone = sum(self.length(*stage) for stage in kit.stages(unit, result.run.motions))
            message = f"{unit.name} fails its charge{why}, and moves {play.position.show(gone)}"
            play.report(rules.FAILED_CHARGE, message)
        terrain.roll_dangerous_terrain(play, unit, hazards)
        if states.is_fleeing(target):
            self.after_chasing(play, result)

    def after_chasing(self, play: db.Play, result: kit.ChargeResult) -> None:
        """A Shaken target is engaged like any other, and stays until the melee."""
        if result.placing:
            message = f"{result.face.unit.name} is caught, and is lost in the melee"
            play.report(SHAKEN_CAUGHT, message)

    def after_order(self, play: db.Play, order: db.Order, before: db.Position) -> None:
        for charge in (each for each in self.waiting(play.position) if each.charger == order.unit):
            unit, target = play.unit(charge.charger), play.unit(charge.target)
            if order.verb in states.RECORDS and unit.size < before.unit(unit.name).size:
                needs = (
                    self.odds(play.position, unit, target).label if target.on_table else "it fails"
                )
                play.report(rules.CHARGER_LOSSES, f"with {unit.size} models left, {needs}")

    def _why_it_fails(self, position: db.Position, result: kit.ChargeResult) -> str:
        unit, target = result.run.start, result.face.unit
        if not target.on_table:
            return f", as {target.name} is gone"
        charge = kit.Charge.by(position, unit)
        reach = self.longest(unit) if charge is None or charge.range is None else charge.range
        if (short := self.distance(position, unit, target) - reach) > kit.EPSILON:
            return f" by {kit.show(short, 2 if short > 0.01 else 6)} {position.measure}"
        return f", as it has no way to {result.face.name}"

    def _exceptions(self, position: db.Position, result: kit.ChargeResult) -> Iterator[db.Remark]:
        """What is out of the ordinary in a charge that gets in."""
        unit, target = result.run.start, result.face.unit
        was = position.unit(target.name)
        if result.face.side != (own := self.face(position, unit, was)).side:
            yield rules.BLOCKED_PATH.remark(f"it goes round from {own.name}")
        if turned := abs(kit.angle_between(was.pose.facing, target.pose.facing)):
            yield rules.UNALIGNED_CHARGE.remark(
                f"{target.name} turns {kit.show(turned)}° to meet it"
            )
        square = result.face.pose.facing + 180
        if (askew := abs(kit.angle_between(result.run.end.pose.facing, square))) > 1e-3:
            yield rules.UNALIGNED_CHARGE.remark(f"they are left {kit.show(askew)}° from flush")
        free = states.ENGAGED not in was.marks and not states.is_fleeing(was)
        far = self.distance(position, unit, was) > unit.profile.charge + kit.EPSILON
        if troops.any_has(was, "stand-and-shoot") and free and far and result.face.side == "front":
            yield rules.STAND_AND_SHOOT.remark(f"{was.name} may Stand and Shoot at {unit.name}")

    def _hazards(self, position: db.Position, result: kit.ChargeResult) -> list[terrain.Hazard]:
        unit = result.run.start
        motions = () if result.placing and self.flies(unit) else result.run.motions
        return terrain.hazards_of_a_run(position, unit, replace(result.run, motions=motions))


def _as_they_set_off(position: db.Position, order: db.Order) -> db.Position:
    charge = kit.Charge.by(position, position.unit(order.unit))
    return charging_out.in_their_places(position, charge.target) if charge else position


def _in_contact(placing: kit.Placing, target: db.Unit) -> str:
    return f"aligned, {placing.chargers} of its models meet {placing.targets} of {target.name}"


def _changed(result: kit.ChargeResult) -> list[db.Unit]:
    if result.placing:
        return [result.run.end.marked(states.ENGAGED), result.face.unit.marked(states.ENGAGED)]
    return [result.run.end.marked(states.FAILED_CHARGE, states.NO_SHOOTING)]
