"""The wounds that the undead suffer when they are beaten, or their General is dead."""

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import leadership, traits, troops, turn
from drillbook_warhammer_6.rules import LEFT_TO_PLAYERS
from drillbook_warhammer_6.special_rules import CRUMBLING

WOUNDS = "wounds"


def _suffer(play: db.Play, unit: db.Unit, wounds: int) -> int:
    """Put some wounds on a unit's count, and return how many of its models they destroy."""
    troopers = [model for model in unit.models if model.role != troops.CHARACTER]
    small = unit.started > 1 and troopers and not troops.is_large(troopers[-1])
    each = unit.profile.wounds or (1 if small else None)
    total = unit.counter(WOUNDS) + wounds
    lost = min(total // each, len(troopers)) if each else 0
    left = total - lost * (each or 0)
    play.update(unit.with_counter(WOUNDS, left if left and lost < unit.size else None))
    play.report(CRUMBLING, f"{unit.name} crumbles by {wounds}" + f", and loses {lost}" * bool(lost))
    if not each or (left and lost == len(troopers) < unit.size):
        play.report(LEFT_TO_PLAYERS, "its player removes any model that has no Wounds left")
    return lost


def when_beaten(play: db.Play, unit: db.Unit, margin: int) -> None:
    near_the_flag = leadership.in_command_range(play.position, unit, traits.BATTLE_STANDARD)
    if (wounds := margin - bool(near_the_flag)) and (lost := _suffer(play, unit, wounds)):
        play.update(play.unit(unit.name).without(lost))


def _sides_with_a_general(position: db.Position) -> set[str]:
    living = (each for each in position.units if not each.marks & {turn.DESTROYED, turn.JOINED})
    return {each.side for each in living if traits.anyone_has(each, traits.GENERAL)}


def end_phase(play: db.Play) -> None:
    """An undead army starts to crumble as the phase ends in which its General dies."""
    position = play.position
    bereft = _sides_with_a_general(turn.table_at_start(position)) - _sides_with_a_general(position)
    for side in (each for each in position.sides if each in bereft):
        if not _is_crumbling(position, side):
            _test_the_army(play, side)


def start_turn(play: db.Play) -> None:
    if _is_crumbling(play.position, play.position.side):
        _test_the_army(play, play.position.side)


def _is_crumbling(position: db.Position, side: str) -> bool:
    return any(unit.side == side and turn.CRUMBLING in unit.marks for unit in position.units)


def _test_the_army(play: db.Play, side: str) -> None:
    for name in [unit.name for unit in play.position.units if unit.side == side]:
        unit = play.unit(name)
        ridden = unit.extras.rider and unit.profile.type == "monster"
        tests = ridden or not troops.is_character(unit)
        if traits.UNDEAD in unit.traits and unit.on_table and tests:
            play.update(unit := unit.marked(turn.CRUMBLING))
            needed = leadership.own_leadership(unit)
            score = sum(play.roll(CRUMBLING, 2, f"{name} needs {needed} or less not to crumble"))
            if score > needed and (lost := _suffer(play, unit, score - needed)):
                play.order(f"{kit.written(name)} lose {lost}")
