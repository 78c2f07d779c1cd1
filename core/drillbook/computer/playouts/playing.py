"""Playing a battle's turns to the end, and scoring it."""

import numpy as np

from drillbook.computer.playouts.battle import NONE, Array, Battle
from drillbook.computer.playouts.charges import charge
from drillbook.computer.playouts.combats import fight, rally
from drillbook.computer.playouts.moves import change_goals, move
from drillbook.model.mission import Objective

_AN_OBJECTIVE, _THE_WHOLE_ARMY = 0.04, 0.075
"""What each adds to a result, so that it plays on well in a game that is already won or lost."""


def play_out(battle: Battle) -> Array:
    """For each playout, about 1 if our side wins and 0 if it loses."""
    setting, sides = battle.setting, battle.sides()
    for n, is_ours in enumerate(setting.turns):
        moves_after = (len(setting.turns) - 1 - n) // 2
        us, them = sides if is_ours else sides[::-1]
        if n > 1 and setting.objectives and us.state.at.size:
            change_goals(battle, us, moves_after)
        if setting.charges_after_moving:
            move(battle, us, them, moves_after)
        charge(battle, us, them, moves_after)
        if not setting.charges_after_moving:
            move(battle, us, them, moves_after)
        rally(battle, us)
        us.state.may_charge[:], us.state.may_move[:], us.state.target[:] = True, True, NONE
        fight(battle, moves_after)

    standing = battle.state.models * ~battle.state.fleeing
    kept = (battle.sign * standing / setting.troops.started).mean(axis=0)
    if not setting.objectives:
        return np.asarray(0.5 + kept)
    held = sum(_hold(battle, each, standing) for each in setting.objectives)
    # A draw comes to an eighth, and a lead of one objective to nearly a whole win.
    won = 0.5 + np.tanh(2.2 * (held - 0.45)) / 2
    return np.asarray(won + _AN_OBJECTIVE * held + _THE_WHOLE_ARMY * 2 * kept)


def _hold(battle: Battle, objective: Objective, standing: Array) -> Array:
    """1 if we hold an objective and -1 if they do, and less of either where it is close."""
    troops, counted = battle.setting.troops, np.zeros_like(standing)
    seen = (complex(*objective.at) - battle.state.at) * battle.state.facing.conj()
    for third in (-2j / 3, 0, 2j / 3):
        beyond = np.abs(seen - third * troops.half_width * troops.ranked) - objective.radius
        inside = 0.5 + (troops.model_radius - beyond) / (2 * troops.half_depth)
        counted += standing * inside.clip(0, 1) / 3
    lead = (battle.sign * counted).sum(axis=0) / (0.5 + 0.1 * counted.sum(axis=0))
    return np.asarray(lead.clip(-1, 1))
