"""A round of every combat in a playout, with the flight that follows, and rallying."""

import numpy as np

from drillbook.computer.playouts.battle import NONE, Array, Battle, Combats, Side
from drillbook.orders.stand_in import CHARGE_BONUS, REAR_BONUS, SHARE_LOST_A_POINT

_IS_CAUGHT, _PARTED_BY_CASUALTIES = 0.55, 0.5
_SPEED_IN_PURSUIT = 0.45
"""What is added to the chance of a catch, for the share of a move by which a pursuer is faster."""


def fight(battle: Battle, moves_after: int) -> None:
    """With no break tests, casualties may part the two sides."""
    setting, state, sign = battle.setting, battle.state, battle.sign
    # Rolled even if there is no combat, so that each option has the same dice later.
    our_dice, their_dice, nerve, chase = (battle.roll() for _ in range(4))
    if not (engaged := state.combat != NONE).any():
        return
    state.models[engaged & state.fleeing] = 0
    bulk, combats, troops = battle.bulk(), Combats(state), setting.troops
    ours, theirs = (combats.total(bulk * (sign == each)) for each in (1, -1))
    engaged &= (ours > 0) & (theirs > 0)
    lead = combats.shared(np.floor(6 * our_dice) - np.floor(6 * their_dice))
    lead += lead_in_numbers(ours, theirs)
    lead += CHARGE_BONUS * np.sign(combats.total(sign * state.charging))
    lead += combats.total(sign * state.side_bonus).clip(-REAR_BONUS, REAR_BONUS)
    lost_by = (-sign * lead).clip(0) * engaged
    lost = np.floor(troops.started * lost_by * SHARE_LOST_A_POINT + 0.5001)
    state.models[:], state.charging[:] = (state.models - lost).clip(0), 0
    is_over, has_lost = engaged & (lead != 0), lost_by > 0
    if setting.has_break_tests:
        is_over &= _fails(combats.shared(nerve), combats.mean(troops.nerve - lost_by, has_lost))
    else:
        is_over &= combats.shared(nerve) < _PARTED_BY_CASUALTIES
    state.combat[is_over | ~engaged | (state.models == 0)] = NONE
    state.side_bonus[state.combat == NONE] = 0
    if setting.has_break_tests and (broken := is_over & has_lost).any():
        # A careful unit tries to hold back when there would be no time to return.
        holds_back = state.careful & (moves_after <= 1) & ~_fails(our_dice, troops.nerve)
        pursuing = is_over & ~has_lost & ~holds_back
        speed = combats.mean(troops.stride, pursuing)
        faster = (speed - troops.stride) / np.maximum(speed, troops.stride)
        caught = (speed > 0) & (combats.shared(chase) < _IS_CAUGHT + _SPEED_IN_PURSUIT * faster)
        state.models[broken & caught] = 0
        _flee(battle, broken, their_dice)
        _pursue(battle, pursuing)


def _flee(battle: Battle, broken: Array, luck: Array) -> None:
    """The broken run, and friends near them may panic and run too."""
    state, troops, flight = battle.state, battle.setting.troops, battle.setting.flight
    rows, columns = broken.nonzero()
    reach = 0.8 * flight + 1.2 * (troops.half_depth + troops.half_depth[rows, 0])
    is_near = np.abs(state.at[:, columns] - state.at[rows, columns]) < reach
    friend, n = (is_near & (battle.sign == battle.sign[rows, 0])).nonzero()
    tests = np.zeros_like(broken)
    tests[friend, columns[n]] = True
    runs = broken | (tests & state.is_free & _fails(luck, troops.nerve))
    state.at[runs] -= state.facing[runs] * flight
    state.fleeing[runs] = True


def _pursue(battle: Battle, pursuing: Array) -> None:
    """Pursuers go straight ahead, and charge on into any fresh enemy in their way."""
    state, troops, flight = battle.state, battle.setting.troops, battle.setting.flight
    own = rows, columns = pursuing.nonzero()
    seen = (state.at[:, columns] - state.at[own]) * state.facing[own].conj()
    in_the_way = state.is_free[:, columns] & (battle.sign != battle.sign[rows, 0]) & (seen.real > 0)
    in_the_way &= np.abs(seen.imag) < troops.half_width + troops.half_width[rows, 0]
    gaps = np.where(in_the_way, seen.real - troops.half_depth - troops.half_depth[rows, 0], flight)
    state.at[own] += state.facing[own] * (room := gaps.min(axis=0, initial=flight))
    fresh, rows, columns = (each[room < flight] for each in (gaps.argmin(axis=0), rows, columns))
    state.combat[rows, columns] = state.combat[fresh, columns] = fresh
    state.charging[rows, columns] = 1


def rally(battle: Battle, us: Side) -> None:
    """A fleeing unit spends its turn rallying. If it fails it runs on, and may be lost."""
    tests, luck = us.state.fleeing & us.state.may_move, battle.roll(us.rows)
    fails = tests & _fails(luck, us.troops.nerve)
    us.state.at[fails] -= us.state.facing[fails] * battle.setting.flight
    us.state.models[tests & _fails(2 * luck, us.troops.nerve)] = 0
    us.state.fleeing[tests & ~fails] = False


def _fails(luck: Array, nerve: Array) -> Array:
    """Whether two dice come to more than some nerve, given luck from 0 to 1. It is a close fit."""
    return np.asarray(luck < (0.5 + 0.14 * (6.5 - nerve)).clip(0.05, 0.97))


def lead_in_numbers(ours: Array, theirs: Array) -> Array:
    """The stand-in's bonus for numbers, less the enemy's."""

    def bonus(more: Array, fewer: Array) -> Array:
        return np.asarray(np.add(more >= 1.249 * fewer, more >= 1.999 * fewer, dtype=np.float32))

    return np.asarray(bonus(ours, theirs) - bonus(theirs, ours))
