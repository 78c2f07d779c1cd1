"""Units whose Move is dice: they pick a direction, and fight whatever they run into."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, troops, turn
from drillbook_warhammer_6.charges import aligning
from drillbook_warhammer_6.movement import ground, reform, returning

PIVOT = db.Form("pivot left|right D", kit.PIVOT.moves, most=180, once=True)


def _start_and_heading(position: db.Position, order: db.Order) -> tuple[db.Unit, db.Unit]:
    """The unit as it starts, outside the edge if it is returning, and facing the way chosen."""
    unit = position.unit(order.unit)
    start = unit if unit.on_table or not (found := returning.entrance(position, unit)) else found[0]
    facing = start.pose.facing
    for step in order.steps:
        if step.form in (PIVOT, reform.FACING):
            facing = facing + step.sign * step.angle if step.form is PIVOT else step.angle
    return start, start.placed(kit.Pose(*start.pose.at, facing % 360))


def _move_for_roll(
    position: db.Position, order: db.Order, distance: float
) -> tuple[kit.Run, db.Unit, db.Unit | None]:
    """Its run for some roll, where that leaves it, and any enemy that it runs into."""
    start, pointed = _start_and_heading(position, order)
    slide = kit.Slide.of(pointed.pose, distance)
    run = ground.advance(position, pointed, [slide], distance, charging=True)
    end = run.end
    if not position.unit(order.unit).on_table:
        end = returning.brought_on(position, start, end)
        end = (
            returning.brought_on(position, start, start) if any(kit.landing(position, end)) else end
        )
    return run, end, enemy_met(position, end)


def enemy_met(position: db.Position, end: db.Unit) -> db.Unit | None:
    """Any enemy that a unit has run into, and that stands to fight."""
    met = position.enemies_within(end.front if end.ranked else end, position.contact, of=end)
    return next(
        (each for each in met if turn.FLEEING not in each.marks and troops.is_manned(each)), None
    )


def run_into(play: db.Play, end: db.Unit, enemy: db.Unit) -> None:
    """Align a unit with the enemy that it has touched, and engage them."""
    position = play.position
    point, face = kit.touch_point(end, enemy), kit.Face.towards(enemy, end.pose.at)
    ways = aligning.Ways(
        position.with_units(end),
        kit.Charge(end.name, enemy.name, face.side, 0),
        2 * troops.move(end),
    )
    aligned = ways.align(end, face, point, share=False) if end.ranked else None
    play.update(*(aligned or kit.WayIn(end, enemy)).engaged(position))


class RandomMove(db.Manoeuvre):
    verb = "move"
    summary = "A random mover picks a way, and rolls the distance. It fights what it runs into."
    phases = (turn.COMPULSORY,)
    steps = (PIVOT, reform.FACING)
    steps_optional = True
    forbidden = {kit.FORWARD: rules.RANDOM_MOVE, kit.WHEEL: rules.RANDOM_MOVE}
    from_off_table = True

    def fits(self, unit: db.Unit) -> bool:
        return bool(troops.random_dice(unit))

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)
        if not unit.on_table:
            yield from returning.no_way_back(position, unit)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit, (start, pointed) = position.unit(order.unit), _start_and_heading(position, order)
        if unit.on_table:
            yield db.Ghost(pointed)
            yield from ground.through_walls(position, unit, pointed)
        elif found := returning.entrance(position, unit):
            yield from returning.coming_on(position, *found)
            if abs(kit.angle_between(start.pose.facing, pointed.pose.facing)) >= 90:
                yield rules.RETURN_FROM_EDGE.breach("must face on to the table", fatal=True)
                return
        rolls = kit.dice_totals(troops.random_dice(unit))
        run, _, enemy = _move_for_roll(position, order, max(rolls))
        yield run.trail
        if enemy:
            yield rules.RANDOM_MOVE.slow_odds(
                f"runs into {enemy.name}",
                lambda: float(
                    sum(p for n, p in rolls.items() if _move_for_roll(position, order, n)[2])
                ),
            )

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        position, unit = play.position, play.unit(order.unit)
        turn.log_remarks(play, ruling)
        distance = sum(
            play.roll(rules.RANDOM_MOVE, troops.random_dice(unit), f"{unit.name} moves at random")
        )
        run, end, enemy = _move_for_roll(position, order, distance)
        if enemy is None:
            play.update(end)
            if run.met or run.edge:
                stop = run.met.name if run.met else "the table's edge"
                play.report(rules.RANDOM_MOVE, f"{unit.name} stops at {stop}")
            return
        run_into(play, end, enemy)
        rule = rules.RANDOM_MOVE if unit.on_table else rules.RANDOM_MOVER_RETURNS
        play.report(rule, f"{unit.name} runs into {enemy.name}")
