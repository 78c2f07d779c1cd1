"""Which units must start in reserve, and the roll that brings them on."""

from collections.abc import Iterator

from drillbook import Breach, InputError, Play, Position, Unit
from drillbook_flames_of_war import rules, team_marks

FIRST_TURN = {"immediate": 1, "delayed": 3}
ARRIVES_ON = 5
DICE_FOR_A_SURE_ARRIVAL = 3
SHARE_ON_THE_TABLE = 0.6
BATTLE_TANK = "battle-tank"
ARRIVALS = "arrivals"
"""The turn's note of how many more units each side may bring on."""


def in_reserve(unit: Unit) -> bool:
    return "reserve" in unit.marks and not unit.on_table and unit.size > 0


def has_reserves(position: Position, side: str) -> bool:
    return position.options.reserves != "none" and position.options.reserves_for in ("", side)


def check_sides(position: Position) -> None:
    """Raises `InputError` if an option names a side that is not in the game."""
    for key in ("reserves_for", "spearheads_for", "ambush_for"):
        if (side := getattr(position.options, key)) not in ("", *position.sides):
            option, sides = key.replace("_", "-"), " or ".join(position.sides)
            raise InputError(f"the option {option} must be {sides}, not {side!r}")


def attached(position: Position, unit: Unit) -> list[Unit]:
    """A unit's transport attachment, or the unit to which it is one."""

    def is_attached(one: Unit, to: Unit) -> bool:
        return bool(one.extras.attached_to.casefold() == to.name.casefold())

    friends = (u for u in position.units if u.side == unit.side and u.name != unit.name and u.size)
    return [other for other in friends if is_attached(other, unit) or is_attached(unit, other)]


def reasons_to_stay_off(position: Position, unit: Unit) -> Iterator[Breach]:
    """Why a unit may not start on the table, wherever it is put."""
    options, partners = position.options, attached(position, unit)
    if not has_reserves(position, unit.side) or any(each.ground for each in partners):
        return
    for partner in filter(in_reserve, partners):
        message = f"{unit.name} goes with {partner.name}, which is in reserve"
        yield rules.TRANSPORT_ATTACHMENT.breach(message)
    army = [each for each in position.units if each.side == unit.side]
    placed = (each for each in army if each.ground or team_marks.IN_AMBUSH in each.marks)
    down = [unit, *partners, *(each for each in placed if each.name != unit.name)]
    names = {each.name for each in down}
    hulls = {thing.name.casefold() for each in down for thing in (each, *each.models)}
    down += [
        each
        for each in army
        if each.name not in names and each.on_table and each.extras.mounted.casefold() in hulls
    ]
    most = SHARE_ON_THE_TABLE * (options.points or sum(each.extras.points for each in army))
    points, what = sum(each.extras.points for each in down), f"{unit.side} would start with"
    yield from rules.HELD_BACK.at_most(points, most, what, suffix=" points on the table")
    if options.deep_reserves and any(BATTLE_TANK in each.traits for each in (unit, *partners)):
        tanks = sum(BATTLE_TANK in each.traits for each in down)
        yield from rules.HELD_BACK.at_most(tanks, 1, what, suffix=" units of battle tanks")


def roll_for_reserves(play: Play, side: str) -> None:
    position = play.position
    first = FIRST_TURN.get(position.options.reserves)
    waiting = sum(
        not (unit.extras.attached_to and any(map(in_reserve, attached(position, unit))))
        for unit in position.units
        if unit.side == side and in_reserve(unit)
    )
    if first is None or position.turn < first or not (waiting and has_reserves(position, side)):
        return
    why = f"{side}'s reserves arrive on {ARRIVES_ON}+"
    dice = play.roll(rules.RESERVES, position.turn - first + 1, why)
    count = max(sum(die >= ARRIVES_ON for die in dice), int(len(dice) >= DICE_FOR_A_SURE_ARRIVAL))
    count = min(count, waiting)
    set_arrivals(play, side, count)
    play.report(rules.RESERVES, f"{side} may bring on {count} of its {waiting} in reserve")


def arrivals(position: Position, side: str) -> int:
    return int(position.notes.get(ARRIVALS, {}).get(side, 0))


def set_arrivals(play: Play, side: str, count: int) -> None:
    play.note(**{ARRIVALS: {**play.position.notes.get(ARRIVALS, {}), side: count}})
