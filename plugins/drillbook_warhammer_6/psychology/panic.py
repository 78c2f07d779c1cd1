"""Panic: what causes a test, and the test itself."""

import drillbook as db
from drillbook_warhammer_6 import traits, turn

_COMBAT_RANGE = 6
_WOUNDS_TO_BE_MISSED = 5


def friend_breaks(play: db.Play, unit: db.Unit) -> None:
    """Call this with a unit that has broken in combat, as it stands before it runs."""
    _alarm_friends(play, unit, _COMBAT_RANGE)


def friend_destroyed_in_combat(play: db.Play, unit: db.Unit) -> None:
    """Call this with a unit that has been wiped out in combat, as it last stood on the table."""
    if unit.started > 1 or (unit.profile.wounds or 0) >= _WOUNDS_TO_BE_MISSED:
        _alarm_friends(play, unit, _COMBAT_RANGE)


def _alarm_friends(play: db.Play, unit: db.Unit, distance: float) -> None:
    """Note that a unit's friends nearby owe a test, which they take as the phase ends."""
    position = play.position
    owed = {
        friend.name: unit
        for friend in position.units_within(unit, distance, but=unit)
        if not position.are_enemies(unit, friend)
        if not traits.is_immune(friend) and turn.FLEEING not in friend.marks
    }
    play.note(panic={**owed, **position.notes.get("panic", {})} or None)
