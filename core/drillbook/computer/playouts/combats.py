"""A round of every combat in a playout, with the flight that follows, and rallying."""

import numpy as np

from drillbook.computer.playouts.battle import NONE, Array, Battle, Side
from drillbook.orders.stand_in import CHARGE_BONUS, REAR_BONUS, SHARE_LOST_A_POINT

_RALLIES, _IS_CAUGHT = 0.62, 0.55
_BREAKS, _BREAKS_A_POINT = 0.4, 0.13
"""Chances, about those of two dice against an ordinary unit's nerve."""

_SPEED_IN_PURSUIT = 0.45
"""What is added to the chance of a catch, for the share of a move by which a pursuer is faster."""


def fight(battle: Battle, moves_after: int) -> None:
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
    lead += CHARGE_BONUS * np.sign(battle.in_its_combat(sign * state.charging))
    lead += battle.in_its_combat(sign * state.side_bonus).clip(-REAR_BONUS, REAR_BONUS)
    lost_by = (-sign * lead).clip(0) * engaged
    lost = np.floor(setting.troops.started * lost_by * SHARE_LOST_A_POINT + 0.5001)
    state.models[:] = (state.models - lost).clip(0)
    is_over = engaged & (lead != 0)
    state.charging[:] = 0
    if setting.has_break_tests:
        is_over &= nerve[its_combat] < _BREAKS + _BREAKS_A_POINT * np.abs(lead)
    broken, won = is_over & (lost_by > 0), is_over & (lost_by == 0)
    if setting.has_break_tests:
        # A careful unit tries to hold back when there would be no time to return.
        holds_back = state.careful & (moves_after <= 1) & (our_dice > _BREAKS)
        pursuing = won & ~holds_back
        _run_down(battle, broken, pursuing, chase[its_combat])
    state.combat[is_over | ~engaged | (state.models == 0)] = NONE
    state.side_bonus[state.combat == NONE] = 0
    if setting.has_break_tests and broken.any():
        _spread(battle, broken, pursuing, their_dice)


def _run_down(battle: Battle, broken: Array, pursuing: Array, luck: Array) -> None:
    """The broken flee, and a faster pursuer is likelier to catch them."""
    state, stride = battle.state, battle.setting.troops.stride
    pursuers = battle.in_its_combat(pursuing)
    speed = battle.in_its_combat(pursuing * stride) / np.maximum(pursuers, 1)
    chance = _IS_CAUGHT + _SPEED_IN_PURSUIT * (speed - stride) / np.maximum(speed, stride)
    state.models[broken & (pursuers > 0) & (luck < chance)] = 0
    state.fleeing[broken] = True


def _spread(battle: Battle, broken: Array, pursuing: Array, nerve: Array) -> None:
    """Friends near a broken unit may panic, and its pursuers charge on into any in their way."""
    state, troops, flight = battle.state, battle.setting.troops, battle.setting.flight
    (columns,) = broken.any(axis=0).nonzero()
    at, facing, is_free = state.at[:, columns], state.facing[:, columns], state.is_free[:, columns]
    offset, are_friends = at - at[:, None], (battle.sign == battle.sign.T)[..., None]
    depths = (troops.half_depth + troops.half_depth.T)[..., None]
    is_near = are_friends & broken[:, None, columns] & (np.abs(offset) < 0.8 * flight + 1.2 * depths)
    panics = is_near.any(axis=0) & is_free & (nerve[:, columns] < _BREAKS)
    seen = offset * facing.conj()[:, None]
    in_the_way = pursuing[:, None, columns] & ~are_friends & (is_free & ~panics)
    in_the_way &= (seen.real > 0) & (seen.real < flight + depths)
    in_the_way &= np.abs(seen.imag) < (troops.half_width + troops.half_width.T)[..., None]
    room = np.where(in_the_way, seen.real - depths, flight).min(axis=1)
    runs = broken[:, columns] | panics
    state.at[:, columns] += facing * np.where(runs, -flight, room * pursuing[:, columns])
    state.fleeing[:, columns] |= panics
    pursuer, fresh, n = in_the_way.nonzero()
    state.combat[pursuer, columns[n]] = state.combat[fresh, columns[n]] = fresh
    state.charging[pursuer, columns[n]] = 1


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
