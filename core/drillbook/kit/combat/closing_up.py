"""What casualties do to a unit's place: a single rank shortens, and parted enemies are nudged."""

import math
from collections.abc import Sequence

from drillbook.geometry.gaps import nearest_points, within
from drillbook.geometry.motions import Slide, sweep
from drillbook.kit.combat.record import Combat, touching
from drillbook.kit.movement.blocks import clear_path
from drillbook.model.pieces import ENGAGED, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Rule
from drillbook.referee.landing import landing


def shortened(position: Position, was: Unit, now: Unit, keep_touching: Sequence[Unit]) -> Unit:
    """A block that has lost files off its ends, with its survivors where they stood.

    They go from both ends evenly, the right first, unless another share keeps more in contact.
    """
    lost = was.files - now.files
    if lost <= 0 or now.width >= was.width or not now.on_table:
        return now
    half_a_base, off_centre = (was.width - now.width) / lost / 2, was.pose.local(now.pose.at)[0]

    def without(from_the_left: int) -> Unit:
        return now.placed(now.pose.shifted((2 * from_the_left - lost) * half_a_base - off_centre))

    def merit(from_the_left: int) -> tuple[int, int]:
        end = without(from_the_left)
        touched = sum(within(end, enemy, position.contact) for enemy in keep_touching)
        return touched, -abs(2 * from_the_left - lost)

    return without(max(range(lost + 1), key=merit))


def nudge(play: Play, rule: Rule, before: Position, names: Sequence[str]) -> None:
    """Slide each of these units that touches no enemy back to one that it touched `before`.

    Those whose turn it is go first, and each goes the shortest way or not at all.
    """
    position = play.position
    for name in sorted(names, key=lambda name: position.unit(name).side != position.side):
        unit, was, table = play.unit(name), before.unit(name), play.position
        if not unit.on_table or table.enemies_within(unit, table.contact, of=unit):
            continue
        touched = before.enemies_within(was, table.contact, of=was)
        enemies = [enemy for each in touched if (enemy := play.unit(each.name)).on_table]
        ends = (_slid_to(table, unit, enemy, touched) for enemy in enemies)
        nearest = min(filter(None, ends), key=lambda end: _moved(unit, end), default=None)
        if nearest:
            met = table.enemies_within(nearest, table.contact, of=unit)
            play.update(nearest)
            nudges = table.notes.get("nudges", {})
            back = Slide(unit.pose.x - nearest.pose.x, unit.pose.y - nearest.pose.y)
            play.note(nudges={**nudges, name: (*nudges.get(name, ()), back)})
            moved = table.show(_moved(unit, nearest))
            play.report(rule, f"{name} is nudged {moved}, back into contact with {met[0].name}")
    for unit in map(play.unit, names):
        if enemies := play.position.enemies_within(unit, position.contact, of=unit):
            play.update(*(each.marked(ENGAGED) for each in (unit, *enemies)))
        elif touching(before, before.unit(unit.name)):
            play.update(unit.unmarked(ENGAGED))


def take_back_nudges(play: Play, rule: Rule, combat: Combat) -> None:
    """Put back those that flee or lose their enemies: a round's casualties do not move them."""
    position = play.position
    for name, slides in position.notes.get("nudges", {}).items():
        unit = position.unit(name)
        opponents = Combat.opponents(position, unit)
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


def _slid_to(position: Position, unit: Unit, enemy: Unit, touched: Sequence[Unit]) -> Unit | None:
    """A unit slid the shortest way to an enemy, if that meets nothing new."""
    (x, y), (to_x, to_y) = nearest_points(unit, enemy)
    slide = Slide(to_x - x, to_y - y)
    end = unit.placed(slide.pose(unit.pose))
    met = {each.name for each in position.enemies_within(end, position.contact, of=unit)}
    blocked = any(clear_path(position, unit, sweep(unit, slide))) or any(landing(position, end))
    return None if blocked or met - {each.name for each in touched} else end


def _moved(unit: Unit, end: Unit) -> float:
    return math.dist(unit.pose.at, end.pose.at)
