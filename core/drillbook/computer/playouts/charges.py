"""The charges of one side's turn in a playout."""

from typing import NamedTuple

import numpy as np

from drillbook.computer.playouts.battle import (
    NONE,
    SLOWEST,
    Array,
    Battle,
    Combats,
    Side,
    Troops,
    direction,
)
from drillbook.computer.playouts.combats import lead_in_numbers
from drillbook.orders.stand_in import CHARGE_BONUS, FLANK_BONUS, REAR_BONUS

_SUREST = 0.97


class _Prospects(NamedTuple):
    """For each pair of a charger and a target."""

    offset: Array
    gap: Array
    side_bonus: Array
    in_reach: Array


def charge(battle: Battle, us: Side, them: Side, moves_after: int) -> None:
    """Makes each charge that is declared or worth making."""
    state, troops = battle.state, battle.setting.troops
    if not (us.troops.longest_charge.any() and them.state.at.size):
        return
    prospects = _prospects(us, them)
    target = _targets(battle, us, them, prospects, moves_after)
    tries = target != NONE
    us.state.may_move[tries] = False

    charger, column = np.nonzero(tries)
    row, victim = charger + us.rows.start, target[tries]
    offset, gap, bonus, _ = (each[charger, victim - them.rows.start, column] for each in prospects)
    sure, longest = troops.sure_charge[row, 0], troops.longest_charge[row, 0]
    odds = (1 - np.ceil(gap - sure) / np.maximum(longest - sure, 1) / 2).clip(0.5, _SUREST)
    # A unit that is fleeing runs again first, and a fast one runs further.
    run = battle.setting.flight * np.sqrt(troops.stride[victim, 0] / troops.stride[row, 0])
    odds = np.where(state.fleeing[victim, column], 0.5 + (longest - gap - run) / run, odds)
    midway = battle.setting.cells.index(state.at[row, column] + offset / 2)
    slowness = battle.setting.costs[row, midway].clip(1, SLOWEST)
    home = battle.roll(us.rows)[tries] < odds / np.where(
        us.state.target[tries] == NONE, slowness, 1
    )

    # One that rolls too low still goes some of the way, which may bring it into the enemy's range.
    short = ~home & (longest > sure)
    stumble = np.minimum(troops.stride[row, 0], gap / 2) * direction(offset)
    state.at[row[short], column[short]] += stumble[short]

    chargers, victims = (row[home], column[home]), (victim[home], column[home])
    state.facing[chargers] = direction(offset[home])
    state.at[chargers] += state.facing[chargers] * np.maximum(gap[home], 0)
    combat = np.where(state.combat[victims] == NONE, victim[home], state.combat[victims])
    state.combat[chargers] = state.combat[victims] = combat
    state.side_bonus[chargers], state.charging[chargers] = bonus[home], 1


def _prospects(us: Side, them: Side) -> _Prospects:
    own, theirs = Troops(*(each[:, None] for each in us.troops)), them.troops
    offset = them.state.at - us.state.at[:, None]
    from_target = -offset * them.state.facing.conj()
    beyond = np.abs(from_target.real) - theirs.half_depth
    beside = np.abs(from_target.imag) - theirs.half_width
    gap = np.sqrt(np.maximum(beyond, 0) ** 2 + np.maximum(beside, 0) ** 2) - own.half_depth
    bonus = np.where(beyond < beside, FLANK_BONUS, (from_target.real < 0) * np.int8(REAR_BONUS))

    seen = offset * us.state.facing.conj()[:, None]
    arc = seen.real + own.half_width - own.half_depth + 1.4 * theirs.half_width
    in_reach = (gap <= own.longest_charge) & (own.all_round | (np.abs(seen.imag) <= arc))
    able = us.state.may_charge & us.state.is_free & (us.troops.longest_charge > 0)
    is_worth_chasing = gap < own.longest_charge / 2
    in_reach &= able[:, None] & (them.state.models > 0) & (is_worth_chasing | ~them.state.fleeing)
    return _Prospects(offset, gap, bonus * theirs.ranked, in_reach)


def _targets(
    battle: Battle, us: Side, them: Side, prospects: _Prospects, moves_after: int
) -> Array:
    """The row that each unit charges: the nearest, or for a careful one the best that is wise."""
    bulk, careful, stride = battle.bulk(), us.state.careful[:, None], us.troops.stride[:, None]
    is_ours, combats = battle.sign == battle.sign[us.rows.start], Combats(battle.state)
    attackers = combats.total(bulk * is_ours)[them.rows]
    attackers += (prospects.in_reach * bulk[us.rows, None]).sum(axis=0)
    defenders = combats.total(bulk * ~is_ours)[them.rows]
    lead = CHARGE_BONUS + prospects.side_bonus + lead_in_numbers(attackers, defenders)
    is_wise = (lead > 0) | them.state.fleeing
    if battle.setting.objectives:
        astray = np.abs(them.state.at - battle.middles[us.state.goal][:, None])
        is_wise &= astray < 1.5 * battle.radius + stride * max(0, moves_after - 1)
    chosen = prospects.in_reach & (is_wise | ~careful)
    liking = np.where(chosen, lead * careful - prospects.gap / stride, -np.inf)
    best = np.where(chosen.any(axis=1), liking.argmax(axis=1) + them.rows.start, NONE)
    return np.where(us.state.target == NONE, best, us.state.target)
