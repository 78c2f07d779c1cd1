"""The stand-in for a round of combat, which is Drillbook's own and is no game's rule."""

from collections.abc import Iterator, Sequence
from typing import Protocol, runtime_checkable

from drillbook.geometry.gaps import nearest_points
from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Shape
from drillbook.model.findings import Finding
from drillbook.model.forms import Form, Order
from drillbook.model.pieces import ENGAGED, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rulebook import STAND_IN
from drillbook.model.ruling import Ruling
from drillbook.model.system import system_of
from drillbook.orders.bookkeeping import BookkeepingOrder
from drillbook.orders.deployment import Deploy
from drillbook.words import counted, listed, quote

CHARGE_BONUS, FLANK_BONUS, REAR_BONUS = 1, 1, 2
BEATEN = "beaten"
"""The verb by which a game that has break tests is told who lost a round."""

SHARE_LOST_A_POINT = 0.1
_WIDEST_WALL_INCHES = 2
_LAST_ROUND = "stand-in round"


@runtime_checkable
class _RecordsCharges(Protocol):
    """The kit's order for a lost round, which knows of charges and of pursuits into an enemy."""

    def _is_charging(self, position: Position, unit: Unit) -> bool: ...


def bulk(*units: Unit) -> float:
    """Numbers, with each model counted by the size of its base, so that a giant is not one man."""
    return sum(model.base.width * model.base.depth for unit in units for model in unit.models)


def numbers_bonus(ours: float, theirs: float) -> int:
    """1 for a quarter more `bulk` than the enemy, and 2 for twice as much."""
    return (ours >= 1.25 * theirs - 1e-9) + (ours >= 2 * theirs - 1e-9)


def side_bonus(target: Unit, attacker_at: Point) -> int:
    """The bonus for standing off a block's flank or rear, between lines at 45° from its corners."""
    if not target.ranked:
        return 0
    right, ahead = target.pose.local(attacker_at)
    if abs(ahead) - target.depth / 2 < abs(right) - target.width / 2:
        return FLANK_BONUS
    return REAR_BONUS if ahead < 0 else 0


def side_hit(target: Unit, attacker: Unit) -> int:
    """The `side_bonus` of a unit in contact. Its centre may be off the flank of a side it clips."""
    touching, _ = nearest_points(attacker, Shape.circle(target.pose.at))
    return side_bonus(target, Pose(*touching, attacker.pose.facing).point(ahead=-0.001))


def has_break_tests(position: Position) -> bool:
    return any(each.verb == BEATEN for each in system_of(position).manoeuvres)


def opponents(position: Position, unit: Unit) -> list[Unit]:
    """The enemies that a unit touches or, if it is engaged and touches none, faces over a wall."""
    touched = position.enemies_within(unit, position.contact, of=unit)
    if touched or ENGAGED not in unit.marks:
        return touched
    near = position.enemies_within(unit, convert(_WIDEST_WALL_INCHES, "in", position.measure), unit)
    return [enemy for enemy in near if ENGAGED in enemy.marks]


def unfought_combats(position: Position) -> list[list[Unit]]:
    """The units of each combat that has not had its round in this side's turn."""
    combats: list[list[Unit]] = []
    seen = {each.name for each in position.units if _last_round(each) == _round_now(position)}
    for first in position.units:
        if first.name in seen or not _may_be_beaten(position, first):
            continue
        units = [first]
        seen.add(first.name)
        for unit in units:
            units += (more := [u for u in opponents(position, unit) if u.name not in seen])
            seen.update(each.name for each in more)
        if len(units) > 1:
            combats.append(units)
    return combats


class StandIn(BookkeepingOrder):
    verb = "stand-in"
    summary = "Settle a round of the next combat, or this unit's, by Drillbook's own simple rule."
    argument = Form("[UNIT]")

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        decision = system_of(position).pending(position) if position.turn else None
        if decision and not decision.optional:
            yield STAND_IN.breach(f"a decision comes first: {decision.prompt}", fatal=True)
        elif not (sides := _sides_of_combat(position, order)):
            yield STAND_IN.breach("there is no such combat still to fight this turn", fatal=True)
        else:
            for ours, theirs in (sides, sides[::-1]):
                bonuses = _bonuses(position, ours, theirs)
                added = "".join(f" + {amount} for {why}" for why, amount in bonuses.items())
                yield STAND_IN.remark(f"{listed(unit.name for unit in ours)}: D6{added}")

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        before, scores = play.position, []
        sides = _sides_of_combat(before, order)
        for remark, (ours, theirs) in zip(ruling.remarks, (sides, sides[::-1]), strict=False):
            (die,) = play.roll(STAND_IN, 1, remark.message)
            scores.append(die + sum(_bonuses(before, ours, theirs).values()))
            play.update(*(unit.noted(**{_LAST_ROUND: _round_now(before)}) for unit in ours))
        losers, margin = sides[scores[0] > scores[1]], abs(scores[0] - scores[1])
        result = f"{losers[0].side} loses by {margin}" if margin else "the round is a draw"
        play.report(STAND_IN, f"{result}, by Drillbook's stand-in and not by the game's rules")
        for unit in map(play.unit, [each.name for each in losers]):
            if lost := min(unit.size, int(unit.started * margin * SHARE_LOST_A_POINT + 0.5001)):
                play.report(STAND_IN, f"{unit.name} loses {counted(lost, 'model')}")
                play.order(f"{quote(unit.name)} lose {lost}")
        if has_break_tests(before):
            left = (unit.name for unit in losers if play.unit(unit.name).on_table)
            any(play.order(f"{quote(name)} {BEATEN} {margin}").legal for name in left)


def _round_now(position: Position) -> int:
    """A number that rises by one with each side's turn, or with each turn that the sides share."""
    if position.system.alternate:
        return position.turn
    own = (each for each in system_of(position).manoeuvres if isinstance(each, Deploy))
    sides, first = position.sides, next(own, Deploy()).first_side(position)
    place = (sides.index(position.side) - sides.index(first)) % len(sides)
    return position.turn * len(sides) + place


def _last_round(unit: Unit) -> int:
    return int(unit.notes.get(_LAST_ROUND, -2))


def _may_be_beaten(position: Position, unit: Unit) -> bool:
    """Whether a unit has an enemy to fight, and a game that counts its own rounds has one due."""
    tests = (each for each in system_of(position).manoeuvres if each.verb == BEATEN)
    return bool(opponents(position, unit)) and not any(any(t.bars(position, unit)) for t in tests)


def _sides_of_combat(position: Position, order: Order) -> list[list[Unit]]:
    """The two sides of the combat that an order means, or nothing if there is none."""
    named = order.target if order.argument and str(order.argument) else None
    for units in unfought_combats(position):
        if named is None or any(unit.name == named for unit in units):
            enemies = [unit for unit in units if position.are_enemies(units[0], unit)]
            return [[unit for unit in units if unit not in enemies], enemies]
    return []


def has_charged(position: Position, unit: Unit) -> bool:
    """By the game's record or, with none, whether it meets a new enemy in its own turn."""
    for each in system_of(position).manoeuvres:
        if each.verb == BEATEN and isinstance(each, _RecordsCharges):
            return each._is_charging(position, unit)
    moved = position.has_used(unit) if position.system.alternate else unit.side == position.side
    earliest = min(map(_last_round, [unit, *opponents(position, unit)]))
    return moved and earliest < _round_now(position) - 1


def _bonuses(position: Position, ours: Sequence[Unit], theirs: Sequence[Unit]) -> dict[str, int]:
    hits = (side_hit(enemy, unit) for unit in ours for enemy in opponents(position, unit))
    best_hit = max(hits, default=0)
    bonuses = {
        "the charge": CHARGE_BONUS * any(has_charged(position, unit) for unit in ours),
        "the rear" if best_hit == REAR_BONUS else "the flank": best_hit,
        "numbers": numbers_bonus(bulk(*ours), bulk(*theirs)),
    }
    return {why: amount for why, amount in bonuses.items() if amount}
