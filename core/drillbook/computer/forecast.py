"""Which of some options is likeliest to win the game, by Monte Carlo playouts of a rough model.

In go a position and some options, each a change to our side's units. Every option is played out a
few times, the best quarter more often, and so on: this is successive halving. Out comes each one's
gain in the chance of winning. The enemy's mind is not known, so each playout draws their goals,
with the nearer ones likelier, and whether they charge with care.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from drillbook.computer.charging import may_still_charge, nerve_of
from drillbook.computer.deploying import places_in_zone
from drillbook.computer.drafts import usual_move
from drillbook.computer.journeys import Atlas, Ways, far_side
from drillbook.computer.playouts.battle import NONE, Array, Battle, Setting, State, Troops
from drillbook.computer.playouts.playing import play_out
from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Pose
from drillbook.kit.charges.record import FLEEING, Charge
from drillbook.kit.combat.record import Combat
from drillbook.model.mission import waits_to_deploy
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.orders.stand_in import bulk, has_break_tests, has_charged, opponents, side_hit
from drillbook.referee.turns import player_turn

Option = Mapping[str, Mapping[str, Any]]
"""For some units by name, new values for fields of their `State`."""

_MOST_TURNS, _TURNS_IN_AN_OPEN_GAME = 6, 3
_PLAYOUTS, _USUAL_UNITS = 800, 8
"""In each round, for so many units. More units are given fewer, to take about as long."""

_FINALISTS, _FEWEST_SAMPLES, _ERRORS = 4, 6, 0.75
_CAREFUL_ENEMIES, _LIKING_FOR_THE_NEAR = 0.25, 8.0
_NEAR_IN_TABLE_DEPTHS, _FLIGHT_INCHES = 1 / 6, 7.5
_TYPES = {float: np.float32, complex: np.complex64, int: np.int32, bool: np.bool_}


def placed(pose: Pose) -> dict[str, Any]:
    """The change that puts a unit at a pose."""
    way = complex(*Pose(0, 0, pose.facing).point(ahead=1))
    return {"at": complex(*pose.at), "facing": way}


class Forecast:
    """The game from one position on, for some units against their enemies."""

    def __init__(
        self, position: Position, side: str, atlas: Atlas, plans: Option, seed: int
    ) -> None:
        self.position, self.atlas, self.seed = position, atlas, (seed % 2**32, position.turn)
        in_play = [u for u in position.units if (u.on_table or waits_to_deploy(u)) and u.size]
        self.ours = [each for each in in_play if not position.system.hostile(side, each.side)]
        self.units = [*self.ours, *(u for u in in_play if position.system.hostile(side, u.side))]
        self.rows = {unit.name: n for n, unit in enumerate(self.units)}
        ways = [self._ways(unit) for unit in self.units]
        self.setting = Setting(
            Troops(*_columns([self._troops(unit) for unit in self.units])),
            len(self.ours),
            self._turns(side),
            position.mission.objectives,
            np.array([self._places(unit) for unit in self.units], np.complex64),
            atlas.cells,
            np.array([each.costs.ravel() for each in ways], np.float32),
            np.array([[field.headings for field in each.fields] for each in ways]),
            has_break_tests(position),
            any(atlas.abilities(position, unit).charge.after_moving for unit in self.units),
            _NEAR_IN_TABLE_DEPTHS * min(position.size),
            convert(_FLIGHT_INCHES, "in", position.measure),
        )
        combats = self._combats()
        states = [self._state(unit, combats) for unit in self.units]
        self.start = State(*_columns(states))
        self._change(self.start, plans, 0)
        starts, distances = zip(*map(self._starts, self.units), strict=True)
        self.starts = np.array(starts, np.complex64)
        self.distances = np.array(distances)
        """For each unit and objective, where it would set out from, and how far that is."""

    def gains(self, options: Sequence[Option], effort: float = 1.0) -> Array:
        """Each one's gain over the first, less a margin for error, so that luck seldom decides.

        Among many units one matters less and luck more, so the margin is wider.
        """
        if len(options) < 2 or not self.setting.turns:
            return np.zeros(len(options))
        gains, left = np.zeros(len(options)), np.arange(len(options))
        results = np.empty((len(options), 0))
        while True:
            more = self._results([options[n] for n in left.tolist()], results.shape[1], effort)
            results = np.hstack([results, more])
            gains[left] = _sure_gains(results, _ERRORS * max(1, len(self.units) / _USUAL_UNITS))
            if len(left) <= _FINALISTS + 1:
                return gains
            best = 1 + np.argsort(-results[1:].mean(axis=1), kind="stable")
            kept = [0, *best[: max(_FINALISTS, len(left) // 4)]]
            left, results, gains = left[kept], results[kept], np.minimum(gains, 0)

    def _results(self, options: Sequence[Option], stage: int, effort: float) -> Array:
        """A row for each option, and a column for each set of dice."""
        dice, units = np.random.default_rng((*self.seed, stage)), len(self.units)
        playouts = effort * _PLAYOUTS * min(1, _USUAL_UNITS / units) ** 1.5
        samples = max(_FEWEST_SAMPLES, int(playouts / len(options)))
        state = State(*(np.tile(each[:, None], (1, len(options), samples)) for each in self.start))
        for n, option in enumerate(options):
            self._change(state, option, n)
        theirs = slice(len(self.ours), None)
        state.careful[theirs] = dice.random(samples) < _CAREFUL_ENEMIES
        if self.setting.objectives:
            luck = dice.gumbel(size=(*self.distances.shape, samples))
            liking = luck - _LIKING_FOR_THE_NEAR * self.distances[..., None] / self.setting.near
            state.goal[theirs] = liking.argmax(axis=1)[theirs, None]
            for row in (n for n, unit in enumerate(self.units) if not unit.on_table):
                undecided = state.at[row] == self.start.at[row]
                np.copyto(state.at[row], self.starts[row, state.goal[row]], where=undecided)
        flat = State(*(each.reshape(units, -1) for each in state))
        return play_out(Battle(self.setting, flat, samples, dice)).reshape(-1, samples)

    def _change(self, state: State, option: Option, column: int) -> None:
        for name in option.keys() & self.rows.keys():
            for field, value in option[name].items():
                getattr(state, field)[self.rows[name], column] = value

    def _turns(self, side: str) -> list[bool]:
        position = self.position
        ours = player_turn(replace(position, side=side))
        enemy = next((s for s in position.sides if position.system.hostile(side, s)), side)
        theirs = player_turn(replace(position, side=enemy))
        if not position.turn:
            is_ours, gone = ours < theirs, 2
        else:
            is_ours = not position.system.hostile(side, position.side)
            gone = not position.system.alternate and is_ours == (ours > theirs)
        usual = _MOST_TURNS if position.mission.objectives else _TURNS_IN_AN_OPEN_GAME
        left = min(usual, (position.mission.turns or math.inf) - position.turn + 1)
        return [is_ours == (n % 2 == 0) for n in range(2 * int(left) - gone)]

    def _ways(self, unit: Unit) -> Ways:
        """Ways are slow to learn, so an enemy borrows one of ours until it is deployed."""
        is_known = unit.on_table or self.rows[unit.name] < len(self.ours)
        return self.atlas.ways(self.position, unit if is_known else self.units[0])

    def _troops(self, unit: Unit) -> Sequence[Any]:
        abilities = self.atlas.abilities(self.position, unit)
        area, charge = float(bulk(unit)), abilities.charge
        size = (unit.width, unit.depth) if unit.ranked else ((unit.width + unit.depth) / 2,) * 2
        pace = self.position.contact if abilities.keeps_back else abilities.pace
        stride = min(pace, max(usual_move(self.position, unit), pace / 2))
        lengths = [size[0] / 2, size[1] / 2, math.sqrt(area / unit.size) / 2, area / unit.size]
        lengths += [unit.started, pace, min(pace, abilities.pace_near_enemies)]
        lengths += [abilities.pace_turning_about, stride]
        lengths += [charge.range_at(0.95), charge.range_at(0.5)]
        nerve = float(nerve_of(self.position, unit))
        return unit.ranked, *map(float, lengths), nerve, charge.all_round

    def _places(self, unit: Unit) -> list[complex]:
        position, is_ours = self.position, self.rows[unit.name] < len(self.ours)
        return [
            complex(*((far_side(position, unit, each) if is_ours else None) or each.at))
            for each in position.mission.objectives
        ]

    def _combats(self) -> dict[str, int]:
        """The units that are fighting, each with the row of one unit of its combat."""
        combats: dict[str, int] = {}
        for row, first in enumerate(self.units):
            units = [first] if first.on_table and first.name not in combats else []
            for unit in units:
                more = [u for u in opponents(self.position, unit) if u.name not in combats]
                combats |= {each.name: row for each in more}
                units += more
        return combats

    def _state(self, unit: Unit, combats: Mapping[str, int]) -> Sequence[Any]:
        position, pose = self.position, placed(unit.pose)
        foes = opponents(position, unit) if unit.name in combats else ()
        charge = next((c for c in Charge.waiting(position) if c.charger == unit.name), None)
        is_its_turn = position.turn > 0 and unit.side == position.side
        return (
            pose["at"],
            pose["facing"],
            float(unit.size),
            0,
            combats.get(unit.name, NONE),
            float(max((side_hit(foe, unit) for foe in foes), default=0)),
            float(bool(foes) and has_charged(position, unit)),
            self.rows.get(charge.target, NONE) if charge else NONE,
            FLEEING in unit.marks,
            not is_its_turn or may_still_charge(position, unit),
            not is_its_turn or not (position.has_used(unit) or Combat.begun(position)),
            True,
        )

    def _starts(self, unit: Unit) -> tuple[Sequence[complex], Sequence[float]]:
        """A unit that waits to be deployed is taken to go where it is nearest to its goal."""
        x, y = np.array([unit.pose.x]), np.array([unit.pose.y])
        if waits_to_deploy(unit) and len((free := places_in_zone(self.position, unit))[0]):
            x, y = free
        away = [field.at(x, y) for field in self._ways(unit).fields]
        places = [complex(x[each.argmin()], y[each.argmin()]) for each in away]
        return places, [each.min() * unit.on_table for each in away]


def _columns(rows: Sequence[Sequence[Any]]) -> list[Array]:
    columns = zip(*rows, strict=True)
    return [np.array(each, _TYPES[type(each[0])])[:, None] for each in columns]


def _sure_gains(results: Array, errors: float) -> Array:
    gains = results - results[0]
    mean, error = gains.mean(axis=1), gains.std(axis=1) / math.sqrt(results.shape[1])
    return np.asarray(np.sign(mean) * np.maximum(abs(mean) - errors * error, 0), float)
