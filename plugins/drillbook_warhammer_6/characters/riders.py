"""A rider whose mount or chariot is lost."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, troops, turn
from drillbook_warhammer_6.charges import aligning, reactions
from drillbook_warhammer_6.movement import ground

TO = db.Form("to X Y [facing D]", once=True)


def under_fire(position: db.Position, unit: db.Unit) -> kit.Charge | None:
    """Its charge, if that has still to be moved and is met by a stand and shoot."""
    own = (each for each in kit.Charge.waiting(position) if each.charger == unit.name)
    return next(
        (each for each in own if each.reaction in (reactions.WILL_SHOOT, reactions.HAS_SHOT)), None
    )


def into_range(position: db.Position, charge: kit.Charge) -> kit.Run | None:
    """The charge as far as the point where it can be shot at. None if it never can."""
    unit, target = position.unit(charge.charger), position.unit(charge.target)
    reach = (troops.missile_range(target) or 0.0) + 2 * kit.EPSILON
    made: list[kit.Motion] = []
    ways = aligning.ways_in(position, charge)
    route = ways.best or kit.MeasuredCharge.of(position).failed_move(ways)
    for now, motion in kit.stages(unit, route.motions):
        if (share := kit.first_meeting(now, motion, target, reach)) is not None:
            last = motion.part(share)
            return kit.Run(unit, [*made, last], now.placed(last.pose(now.pose)))
        made.append(motion)
    end = route.end
    return kit.Run(unit, made, end) if kit.within(end, target, reach) else None


def _on_foot(unit: db.Unit) -> db.Unit:
    rider = unit.extras.rider
    own = {"type": troops.CHARACTER, "move": rider.move, "ld": rider.ld or unit.profile.ld}
    side = min(rider.base, unit.width, unit.depth)
    base = kit.Base(side, side)
    model = unit.models[0].changed(
        base=base, body=base, profile=unit.profile.model_copy(update=own)
    )
    lone = kit.alone(model, unit).changed(name=unit.name, traits=unit.traits)
    return lone.marked(*unit.marks, "on-foot")


class LoseMount(db.Manoeuvre):
    verb = "lose-mount"
    summary = "Record the loss of a mount or chariot. A chariot's rider may be placed within 2 in."
    steps = (TO,)
    steps_optional = True
    uses = None
    any_side = True

    def fits(self, unit: db.Unit) -> bool:
        return unit.extras.rider is not None

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit, rule = position.unit(order.unit), rules.LOSE_MOUNT
        chariot, charge = unit.profile.type == "chariot", under_fire(position, unit)
        news = f"{unit.name} goes on alone, on foot"
        if charge and charge.reaction == reactions.HAS_SHOT:
            rule = rules.CHARIOT_DESTROYED_BEFORE if chariot else rules.MOUNT_KILLED_BEFORE
            news = f"{unit.name} charges on alone, at his own Move"
        elif charge:
            if not (run := into_range(position, charge)):
                message = f"{unit.name} never comes into range of {charge.target}"
                yield rules.STAND_AND_SHOOT_FAILED.breach(message, fatal=True)
                return
            rule = rules.CHARIOT_DESTROYED_DURING if chariot else rules.MOUNT_KILLED_DURING
            news = f"{unit.name} is brought down as he comes into range, and the charge fails"
            unit = run.end.marked(turn.FAILED_CHARGE, turn.NO_SHOOTING)
            yield db.Trail(run.start.pose.at, run.motions, run.start)
            yield db.Ghost(position.unit(charge.target).marked(turn.STOOD_AND_SHOT))
        rider = _on_foot(unit)
        if step := order.step(TO):
            facing = step.angle if step.has("facing") else unit.pose.facing
            rider = rider.placed(kit.Pose(*step.points[0], facing))
            if chariot:
                yield from rule.at_most(kit.gap(rider, unit), 2, "his gap from the chariot is")
                yield from ground.too_near(position, unit, rider)
                yield from ground.through_walls(position, unit, rider)
            else:
                yield rule.breach("only a chariot's rider is placed: he stays where his mount fell")
        elif turn.ENGAGED in unit.marks:
            rider = ground.still_fighting(position, unit, rider)
        yield db.Ghost(rider)
        yield rule.remark(news)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        unit = play.unit(order.unit)
        if (charge := under_fire(play.position, unit)) and charge.reaction == reactions.WILL_SHOOT:
            charge.record(play, moved=True)
            play.use(unit)
        play.update(*ruling.ghosts)
        turn.log_remarks(play, ruling)
