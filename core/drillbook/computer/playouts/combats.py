"""A round of every combat in a playout, with the flight that follows, and rallying."""

import numpy as np

from drillbook.computer.playouts.battle import NONE, Array, Battle, Side
from drillbook.orders.stand_in import CHARGE_BONUS, REAR_BONUS, SHARE_LOST_A_POINT

_RALLIES, _IS_CAUGHT = 0.62, 0.55
_BREAKS, _BREAKS_A_POINT = 0.4, 0.13
"""Chances, about those of two dice against an ordinary unit's nerve."""

_CAREFUL_PURSUIT = 0.3


def fight(battle: Battle, charged: Array, moves_after: int) -> None:
    """With no break tests, casualties part the two sides."""
    setting, state, sign = battle.setting, battle.state, battle.sign
    # Rolled even if there is no combat, so that each option has the same dice later.
    our_dice, their_dice, nerve, chase = (battle.roll() for _ in range(4))
    if not (engaged := state.combat != NONE).any():
        return
    state.models[engaged & state.fleeing] = 0
    bulk, its_combat = battle.bulk(), (state.combat, battle.column)
    ours, theirs = (battle.in_its_combat(bulk * (sign == each)) for each in (1, -1))
    engaged &= (ours > 0) & (theirs > 0)
    lead = (np.floor(6 * our_dice) - np.floor(6 * their_dice))[its_combat]
    lead += lead_in_numbers(ours, theirs)
    lead += CHARGE_BONUS * np.sign(battle.in_its_combat(sign * charged))
    lead += battle.in_its_combat(sign * state.side_bonus).clip(-REAR_BONUS, REAR_BONUS)
    lost_by = (-sign * lead).clip(0) * engaged
    lost = np.floor(setting.troops.started * lost_by * SHARE_LOST_A_POINT + 0.5001)
    state.models[:] = (state.models - lost).clip(0)
    is_over = engaged & (lead != 0)
    if setting.has_break_tests:
        is_over &= nerve[its_combat] < _BREAKS + _BREAKS_A_POINT * np.abs(lead)
        broken = is_over & (lost_by > 0)
        state.models[broken & (chase[its_combat] < _IS_CAUGHT)] = 0
        state.fleeing[broken] = True
        pursuit = is_over * np.where(state.careful, _CAREFUL_PURSUIT * (moves_after > 1), 1)
        state.at[:] += state.facing * setting.flight * np.where(broken, -1, pursuit)
    state.combat[is_over | ~engaged | (state.models == 0)] = NONE
    state.side_bonus[state.combat == NONE] = 0


def rally(battle: Battle, us: Side) -> None:
    """A fleeing unit spends its turn rallying, or is lost."""
    tests = us.state.fleeing & us.state.may_move
    us.state.models[tests & (battle.roll(us.rows) > _RALLIES)] = 0
    us.state.fleeing[tests] = False


def lead_in_numbers(ours: Array, theirs: Array) -> Array:
    """The stand-in's bonus for numbers, less the enemy's."""

    def bonus(more: Array, fewer: Array) -> Array:
        return np.asarray(np.add(more >= 1.249 * fewer, more >= 1.999 * fewer, dtype=np.float32))

    return np.asarray(bonus(ours, theirs) - bonus(theirs, ours))
