"""What casualties do to a unit's place: a single rank shortens, and parted enemies are nudged."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, permutations, product

from drillbook.geometry.collisions import spans
from drillbook.geometry.gaps import nearest_points, overlaps, within
from drillbook.geometry.motions import Slide, sweep
from drillbook.geometry.shapes import Ground
from drillbook.kit.combat.melee import Melee
from drillbook.kit.combat.record import Combat, touching
from drillbook.kit.movement.blocks import clear_path
from drillbook.kit.movement.legs import stages
from drillbook.model.mixed_block import MixedBlock
from drillbook.model.pieces import ENGAGED, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Rule
from drillbook.referee.landing import impassable, landing

_MOST_SEQUENCES = 24
"""Of the sequences in which several units might be nudged, how many are tried."""


def shortened(
    melee: Melee, position: Position, was: Unit, now: Unit, keep_touching: Sequence[Unit]
) -> Unit:
    """A block that has lost files off its ends, with its survivors where they stood.

    They go from both ends evenly, the right first, and a lone casualty from the end nearer to it.
    Another share is taken if it keeps more in contact, or lets more be nudged back.
    """
    lost = was.files - now.files
    if lost <= 0 or now.width >= was.width or not now.on_table:
        return now
    half_a_base, off_centre = (was.width - now.width) / lost / 2, was.pose.local(now.pose.at)[0]
    survivors = {model.name for model in now.models}
    fallen, *more = (model for model in was.models if model.name not in survivors)
    usual = lost // 2 if more else lost * (was.pose.local(fallen.pose.at)[0] < -half_a_base / 2)

    def without(from_the_left: int) -> Unit:
        return now.placed(now.pose.shifted((2 * from_the_left - lost) * half_a_base - off_centre))

    def merit(from_the_left: int) -> tuple[int, int, int]:
        table = position.with_units(end := without(from_the_left))
        parted = [each for each in keep_touching if not within(end, each, position.contact)]
        can_return = sum(_nudged(melee, table, position, each.name) is not None for each in parted)
        return -len(parted), can_return, -abs(from_the_left - usual)

    return without(max(range(lost + 1), key=merit))


def nudge(play: Play, melee: Melee, before: Position, names: Sequence[str]) -> None:
    """Slide each of these units whose ranks touch no enemy back to one that it touched `before`.

    Those whose turn it is go first, and each side's in the sequence that keeps most engaged. Each
    goes the shortest way or not at all.
    """
    position = play.position
    parted = [name for name in names if _is_parted(position, position.unit(name))]
    active = [name for name in parted if position.unit(name).side == position.side]
    sequences = product(
        *(
            islice(permutations(each), _MOST_SEQUENCES)
            for each in (active, [name for name in parted if name not in active])
        )
    )

    def outcome(sequence: tuple[tuple[str, ...], ...]) -> tuple[int, list[Unit]]:
        ends: list[Unit] = []
        for name in (*sequence[0], *sequence[1]):
            ends += filter(None, [_nudged(melee, position.with_units(*ends), before, name)])
        table = position.with_units(*ends)
        return sum(bool(_touched(table, table.unit(name))) for name in names), ends

    for end in max(map(outcome, islice(sequences, _MOST_SEQUENCES)), key=lambda each: each[0])[1]:
        unit, nudges = play.unit(name := end.name), play.position.notes.get("nudges", {})
        play.update(end)
        back = Slide(unit.pose.x - end.pose.x, unit.pose.y - end.pose.y)
        play.note(nudges={**nudges, name: (*nudges.get(name, ()), back)})
        moved, met = position.show(_moved(unit, end)), _touched(play.position, end)[0]
        news = f"{name} is nudged {moved}, back into contact with {met.name}"
        play.report(melee.rule_for("nudge"), news)
    for unit in map(play.unit, names):
        if enemies := _touched(play.position, unit):
            play.update(*(each.marked(ENGAGED) for each in (unit, *enemies)))
        elif touching(before, before.unit(unit.name)):
            play.update(unit.unmarked(ENGAGED))


def take_back_nudges(play: Play, rule: Rule, position: Position, combat: Combat) -> None:
    """Put back those that flee or lose their enemies: a round's casualties do not move them."""
    for name, slides in position.notes.get("nudges", {}).items():
        unit, opponents = play.unit(name), Combat.opponents(position, position.unit(name))
        abandoned = opponents and all(each.name in combat.broken for each in opponents)
        if name in combat.broken or abandoned:
            for slide in slides:
                unit = unit.placed(slide.pose(unit.pose))
            if not any(landing(play.position, unit)):
                play.update(unit)
                play.report(rule, f"{name} is put back where it fought, before it was nudged")


def forget_old_nudges(play: Play) -> None:
    """A unit that has left its combat has no nudge to take back."""
    if nudges := play.position.notes.get("nudges"):
        kept = {name: each for name, each in nudges.items() if ENGAGED in play.unit(name).marks}
        play.note(nudges=kept or None)


def _nudged(melee: Melee, position: Position, before: Position, name: str) -> Unit | None:
    """A unit that is parted, at the nearest place that it can reach against an old enemy."""
    unit, was = position.unit(name), before.unit(name)
    if not (unit.on_table and _is_parted(position, unit)):
        return None
    touched = {each.name: each for each in _touched(before, was)}
    ends = (
        end
        for enemy in map(position.unit, touched)
        if enemy.on_table
        for end in _places_against(position, unit, enemy)
        if within(_ranks(end), enemy, position.contact) and not any(landing(position, end))
        if all(each.name in touched for each in _touched(position, end))
        if _keeps_a_side(was, touched[enemy.name], end, enemy)
        and _can_slide(melee, position, unit, end)
    )
    return min(ends, key=lambda end: _moved(unit, end), default=None)


def _places_against(position: Position, unit: Unit, enemy: Unit) -> Iterator[Unit]:
    """The nearest place, and those further along that side at which it just clears something."""
    (x, y), (to_x, to_y) = nearest_points(_ranks(unit), enemy)
    yield (nearest := unit.placed(Slide(to_x - x, to_y - y).pose(unit.pose)))
    side = Combat.side_engaged(enemy, nearest)
    for way in (-1, 1) if enemy.ranked else ():
        along = Slide.of(side.pose, right=way * (side.width + unit.width + unit.depth))
        swept = sweep(nearest, along)
        for thing in (*position.units_within(swept, 0, but=unit), *impassable(position, swept)):
            for _, leaves in spans(nearest, along, thing):
                yield nearest.placed(along.part(leaves).pose(nearest.pose))


def _keeps_a_side(was: Unit, enemy_was: Unit, end: Unit, enemy: Unit) -> bool:
    """Corner to corner, either side may count, so it is enough that one unit's is the same."""
    pairs = ((was, enemy_was), (end, enemy)), ((enemy_was, was), (enemy, end))
    same = (Combat.side_engaged(*old).side == Combat.side_engaged(*new).side for old, new in pairs)
    return not (was.ranked and enemy.ranked) or any(same)


def _can_slide(melee: Melee, position: Position, unit: Unit, end: Unit) -> bool:
    """Whether it can go straight there, or sideways and forwards or back in either order."""
    right, ahead = unit.pose.local(end.pose.at)
    legs = [Slide.of(unit.pose, ahead), Slide.of(unit.pose, right=right)]
    # Whatever else would stop its pursuit stops this too.
    solid = melee.pursuit(melee.rule, position, unit, unit.pose.facing, 0).also

    def is_blocked(swept: Ground) -> bool:
        met = (overlaps(swept, each, position.contact) for each in solid)
        return any(met) or any(clear_path(position, unit, swept))

    return any(
        not any(is_blocked(sweep(*leg)) for leg in stages(unit, route))
        for route in ([Slide.of(unit.pose, ahead, right)], legs, legs[::-1])
    )


def _is_parted(position: Position, unit: Unit) -> bool:
    return not position.enemies_within(_ranks(unit), position.contact, of=unit)


def _ranks(unit: Unit) -> Ground:
    """Models that stand outside a block's ranks do not keep it in contact."""
    outside = unit.outside if isinstance(unit, MixedBlock) else ()
    return unit.ground[: -len(outside)] if outside else unit


def _touched(position: Position, unit: Unit) -> list[Unit]:
    return position.enemies_within(unit, position.contact, of=unit)


def _moved(unit: Unit, end: Unit) -> float:
    return math.dist(unit.pose.at, end.pose.at)
