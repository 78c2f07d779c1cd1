"""Moving chargers, and what a charge comes to: a combat, a unit run down, or a failure."""

import math
from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, terrain, traits, troops, turn
from drillbook_warhammer_6 import special_rules as special
from drillbook_warhammer_6.charges import aligning, buildings, flying, obstacles, reactions
from drillbook_warhammer_6.movement import ground, regiments, returning


def ways_on_foot(position: db.Position, charge: kit.Charge, distance: float) -> aligning.Ways:
    if building := terrain.building_held_by(position, position.unit(charge.target)):
        return buildings.WaysIntoBuilding(position, charge, distance, building)
    if (depth := obstacles.defended_depth(position, charge)) is not None:
        return obstacles.WaysToObstacle(position, charge, distance, depth)
    return aligning.Ways(position, charge, distance)


class ChargeMove(kit.MeasuredCharge):
    summary = "Move a declared charge, or chase a target that fled. The best way is found for you."
    steps = (kit.FORWARD, kit.WHEEL, kit.PIVOT)
    forbidden = {regiments.TURN: rules.CHARGE_MOVE, regiments.RANKS: rules.CHARGE_MOVE}
    cites = {
        "side": rules.CHARGE_ZONE,
        "align": rules.AWKWARD_CHARGES,
        "share": rules.SPLIT_FRONTAGE,
        "pivot": rules.SINGLE_MODEL_ONE_TURN,
        "catch": rules.FLEE,
        "failure": rules.FAILED_CHARGE,
    }

    def distance(self, position: db.Position, unit: db.Unit) -> float:
        on_foot = super().distance(position, unit) - float(unit.notes.get("stepped_out", 0))
        return max(on_foot, troops.flight(unit) if terrain.can_take_off(position, unit) else 0)

    def ways_within(self, position: db.Position, charge: kit.Charge, more: float) -> kit.WayFinder:
        unit = position.unit(charge.charger)
        distance = more + self.distance(position, unit.changed(traits=unit.traits - {traits.FLY}))
        walking = ways_on_foot(position, charge, distance)
        if isinstance(walking, buildings.WaysIntoBuilding) or not terrain.can_take_off(
            position, unit
        ):
            return walking
        in_the_air = flying.FlyingWays(position, charge, more + troops.flight(unit))
        return in_the_air if in_the_air.reaches or not walking.reaches else walking

    def failed_move(self, ways: kit.WayFinder) -> kit.Run:
        return (
            ways.overshoot() if isinstance(ways, flying.FlyingWays) else super().failed_move(ways)
        )

    def prompt(self, charges: list[kit.Charge]) -> str:
        if (first := charges[0]).may_redirect and not first.redirected:
            return f"{first.charger} may chase {first.target}, or redirect."
        return super().prompt(charges)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        if order.steps and not position.unit(order.unit).ranked:
            message = "skirmishers each take the nearest place: give charge-move with no steps"
            yield rules.SKIRMISHERS.breach(message, fatal=True)
            return
        charge = kit.Charge.by(position, position.unit(order.unit))
        ways = charge and self.ways(position, charge)
        if isinstance(ways, aligning.Ways):
            for leg in regiments.Move().trace(position, order).legs_of(kit.WHEEL):
                yield from ways.astride(leg.start, *leg.motions)
        for finding in super().judge(position, order):
            if isinstance(finding, db.Ghost) and isinstance(ways, obstacles.WaysToObstacle):
                yield db.Ghost(ways.as_it_stands(finding.unit))
            else:
                yield finding

    def steered(self, ways: kit.WayFinder, arrives: bool) -> Iterator[db.Finding]:
        """A target dead ahead, beyond too much bad ground, must be reached by going round."""
        unit, limit = ways.unit, ways.distance + kit.EPSILON
        ahead = kit.Slide.of(unit.pose, limit)
        share = kit.first_meeting(unit.front, ahead, ways.target)
        too_dear = share is not None and ways.cost(unit, [ahead.part(share)]) > limit + kit.EPSILON
        if not (ways.best and too_dear):
            return
        why = f"{unit.name} reaches only by going round bad ground"
        if arrives:
            yield rules.WHEEL_ROUND_TERRAIN.remark(why)
        else:
            yield rules.WHEEL_ROUND_TERRAIN.breach(f"{why}, and must: {self.hint(ways.best)}")

    def arrival(self, ways: kit.WayFinder, way: kit.WayIn) -> Iterator[db.Finding]:
        name, target = ways.unit.name, ways.target
        if not troops.is_manned(target):
            yield from (db.Ghost(way.end), db.Ghost(target.marked(turn.DESTROYED)))
            yield special.WAR_MACHINE_FLEES.remark(f"{name} destroys {target.name} without a fight")
            return
        if isinstance(ways, buildings.WaysIntoBuilding) and ways.halts(way):
            yield from map(db.Ghost, way.engaged(ways.position))
            news = f"{name} halts at a guarded opening of {ways.building.name}"
            yield special.BUILDINGS.remark(f"{news}: 2 a side fight, as over a defended obstacle")
        else:
            yield from super().arrival(ways, way)
        if isinstance(ways, obstacles.WaysToObstacle):
            yield rules.DEFENDED_OBSTACLE.remark(
                f"{name} halts at the obstacle, and fights over it"
            )
        elif isinstance(ways, flying.FlyingWays):
            yield special.FLY_CHARGE.remark(f"{name} charges from the air")
        if turn.FLEEING in target.marks:
            yield from _go_on_through(ways, way)
            return
        if ways.share != (-math.inf, math.inf):
            yield rules.SPLIT_FRONTAGE.remark(f"{name} shares that side evenly with other chargers")
        if way.turns_target:
            message = f"{name} has no room to align, so {target.name} is turned to meet it"
            yield rules.AWKWARD_CHARGES.remark(message)
        elif not ways.target_has_sides and way.target.pose != target.pose:
            yield rules.SKIRMISHERS.remark(f"{target.name} lines up to face {name}")
        elif aligning.is_outflanked(target, ways.charge.side) and troops.is_single_model(target):
            yield rules.MONSTER_DOES_NOT_TURN.remark(f"{target.name} does not turn to face")
        elif target.profile.type == "war-machine" and ways.charge.side != "front":
            yield special.MACHINE_CREW.remark("the crew face it, so that earns no bonus")
        if ways.charge.reaction == reactions.WILL_SHOOT:
            yield db.Ghost(way.target.marked(turn.ENGAGED, turn.STOOD_AND_SHOT))
            yield rules.CHARGE_REACTION.remark(f"{target.name} shoots as {name} comes into range")

    def failure(self, ways: kit.WayFinder, run: kit.Run) -> Iterator[db.Finding]:
        yield from super().failure(ways, run)
        if isinstance(ways, flying.FlyingWays):
            yield special.FLY_CHARGE.allows(ways.distance, "a failed flying charge's")
        yield db.Ghost(end := run.end.marked(turn.FAILED_CHARGE, turn.NO_SHOOTING))
        yield from _carried_off_the_table(ways.position, run, end)
        target, reaction = ways.target, ways.charge.reaction
        reach = troops.missile_range(target)
        if reaction in (reactions.WILL_SHOOT, reactions.HAS_SHOT) and reach is not None:
            if reaction == reactions.HAS_SHOT or kit.within(run.end, target, reach):
                yield db.Ghost(target.marked(turn.STOOD_AND_SHOT))
                message = f"{end.name} is in range, so {target.name} still has its shots"
            else:
                message = f"{end.name} never comes into range, so {target.name} does not shoot"
            yield rules.STAND_AND_SHOOT_FAILED.remark(message)


def _go_on_through(ways: kit.WayFinder, way: kit.WayIn) -> Iterator[db.Finding]:
    """A charger that catches a fleeing unit goes on for the rest of its move."""
    assert isinstance(ways, aligning.Ways)
    position, unit = ways.whole_table, way.end
    left = ways.distance - (way.cost if unit.ranked else 0)
    onward = kit.Slide.of(unit.pose, max(left, 0.0))
    if not unit.ranked and way.cost:
        onward = kit.Slide(*way.motions[0].part(left / way.cost).point((0.0, 0.0)))
    table = position.with_units(way.target.marked(turn.DESTROYED), unit)
    run = ground.advance(table, unit, [onward], left)
    yield db.Cost("on", ways.cost(unit, run.motions), run.trail)
    yield db.Ghost(run.end)
    yield from _carried_off_the_table(position, run, run.end)
    if run.met and ground.enemy_gap(position, unit)(run.met):
        yield rules.STOP_SHORT.remark(f"{unit.name} stops short of {run.met.name}")


def _carried_off_the_table(
    position: db.Position, run: kit.Run, end: db.Unit
) -> Iterator[db.Finding]:
    """A charger leaves the table if its front runs into the edge, and not if a turn is hindered."""
    turning = run.motions and isinstance(run.motions[-1], kit.Turn)
    onwards = end.placed(end.pose.shifted(ahead=position.contact)).front
    if run.edge and not turning and (not end.ranked or any(kit.on_the_table(position, onwards))):
        yield db.Ghost(returning.left_the_table(end))
        message = f"its charge carries {end.name} off the table, to return next turn"
        yield rules.CHARGE_OFF_TABLE.remark(message)
