"""The moves of one side's turn in a playout."""

import numpy as np

from drillbook.computer.playouts.battle import SLOWEST, Array, Battle, Side, direction

_LEGS_OF_A_MOVE = 3
_FAR = np.float32(1e6)


def change_goals(battle: Battle, us: Side, moves_after: int) -> None:
    """One careful unit that makes no difference where it is going goes where it would."""
    state, goals = battle.state, np.arange(len(battle.middles))[:, None]
    counts = state.models * ~state.fleeing * battle.sign * battle.sign[us.rows.start]
    leads = (counts[:, None] * (state.goal[:, None] == goals)).sum(axis=0)
    lead, models = leads[us.state.goal, battle.column], counts[us.rows]
    is_spare = us.state.careful & us.state.is_free & ((lead > models) | (lead < -models / 2))
    away = np.abs(us.state.at[:, None] - battle.middles[:, None]) - battle.radius / 2
    in_reach = away < (0.8 * us.troops.pace * (moves_after + 0.5))[:, None]
    would_win = is_spare[:, None] & in_reach & (leads <= 0) & (leads + models[:, None] > 0)
    nearest = np.where(would_win, away, _FAR).reshape(-1, battle.column.size).argmin(axis=0)
    unit, goal = np.divmod(nearest, len(goals))
    column = np.flatnonzero(would_win.any(axis=(0, 1)))
    us.state.goal[unit[column], column] = goal[column]


def move(battle: Battle, us: Side, them: Side, moves_after: int) -> None:
    """Each free unit goes towards its goal or, with no objectives, the nearest enemy."""
    setting, own, start = battle.setting, us.troops, us.state.at
    away = np.where(them.state.is_standing, np.abs(them.state.at - start[:, None]), _FAR)
    foe = them.state.at[away.argmin(axis=1), battle.column] if away.size else start
    is_near = away.min(axis=1, initial=_FAR) < setting.near + 2 * own.half_depth
    aim = setting.places[battle.row[us.rows], us.state.goal] if setting.objectives else foe
    moves = us.state.may_move & us.state.is_free
    pace = np.where(is_near, own.pace_near_enemies, own.pace)
    allowance = pace * moves * battle.briskness[us.rows]

    end, heading = _follow_the_way(battle, us, aim, allowance)
    way, to_go = direction(end - start), np.abs(aim - start)
    length = np.minimum(np.abs(end - start), _room(battle, us, end, aim)).clip(0)
    if setting.has_break_tests and setting.objectives:
        has_time = to_go - battle.radius < own.stride * (moves_after - 0.5)
        length *= ~(us.state.careful & has_time & _is_threatened(battle, us, them, way * length))
    us.state.at[:] += way * length

    stands_ready = (length < own.stride / 4) & us.state.careful & is_near
    facing = np.where(stands_ready, direction(foe - start), np.where(end == start, heading, way))
    np.copyto(us.state.facing, facing, where=moves & ((to_go > own.stride / 2) | stands_ready))


def _follow_the_way(battle: Battle, us: Side, aim: Array, allowance: Array) -> tuple[Array, Array]:
    """Where each would end with no unit in its way, and the way on from there."""
    setting, own, row, at = battle.setting, us.troops, battle.row[us.rows], us.state.at.copy()
    for leg in range(_LEGS_OF_A_MOVE):
        cell, heading = setting.cells.index(at), direction(aim - at)
        if setting.objectives:
            outside = np.abs(battle.middles[us.state.goal] - at) > battle.radius
            np.copyto(heading, setting.headings[row, us.state.goal, cell], where=outside)
        if not leg:
            # A chord is near enough to the arc that a block wheels through, or else it pivots.
            radius = np.minimum(2 * own.half_width, 0.6 * own.pace) * own.ranked
            left = allowance - np.abs(heading - us.state.facing) * radius
            allowance = np.maximum(left, np.minimum(allowance, own.pace_turning_about))
        slowness = setting.costs[row, cell].clip(0, SLOWEST)
        step = heading * np.minimum(allowance / _LEGS_OF_A_MOVE / slowness, np.abs(aim - at))
        at += step * (
            setting.cells.clearance.take(setting.cells.index(at + step)) > own.model_radius
        )
    return at, heading


def _room(battle: Battle, us: Side, end: Array, aim: Array) -> Array:
    """How far each can go before it meets an enemy or, for a block, a friend that is further on."""
    state, troops, start = battle.state, battle.setting.troops, us.state.at
    ends, way = state.at.copy(), direction(end - start).conj()[:, None]
    ends[us.rows] = end
    seen, turned = (ends - start[:, None]) * way, state.facing * way
    along, across = np.abs(turned.real), np.abs(turned.imag)
    lane = us.troops.half_width[:, None] + troops.half_width * along + troops.half_depth * across
    blocks = state.is_standing & (seen.real > 0) & (np.abs(seen.imag) < 0.8 * lane)
    is_further_on = np.abs(start - aim[:, None]) < np.abs(start - aim)[:, None]
    blocks[:, us.rows] &= us.troops.ranked[:, None] & is_further_on
    room = np.where(blocks, seen.real - troops.half_depth - 0.6 * troops.half_width * across, _FAR)
    return np.asarray(room.min(axis=1) - 1.5 * us.troops.half_depth)


def _is_threatened(battle: Battle, us: Side, them: Side, shift: Array) -> Array:
    """Whether a move would end in the charge range of a free enemy that is about as strong."""
    bulk, apart = battle.bulk(), np.abs(them.state.at - (us.state.at + shift)[:, None])
    gap = apart - them.troops.half_depth - us.troops.half_depth[:, None]
    is_feared = them.state.is_free & (bulk[them.rows] > 0.8 * bulk[us.rows, None])
    return np.asarray((is_feared & (gap < them.troops.longest_charge)).any(axis=1))
