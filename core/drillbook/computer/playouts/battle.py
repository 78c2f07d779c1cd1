"""The arrays that a batch of playouts is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbook.computer.distance_field import Cells
from drillbook.model.mission import Objective

Array = NDArray[Any]
NONE = -1

SLOWEST = 4
"""The most that any ground slows a unit."""

_OUR_DELAYS, _THEIR_DELAYS = 0.65, 0.2
"""The most of its move that a unit loses to what the model leaves out. A plan is safer if it still
works when we are late and the enemy is not."""

_IDLE_ENEMIES = 0.1
"""The share of enemy units that stay where they are."""


class Troops(NamedTuple):
    """What does not change in a playout. Our units come first."""

    ranked: Array
    half_width: Array
    half_depth: Array
    model_radius: Array
    model_area: Array
    started: Array
    pace: Array
    pace_near_enemies: Array
    pace_turning_about: Array
    stride: Array
    """Its ordinary move."""

    sure_charge: Array
    longest_charge: Array
    """At even odds."""

    nerve: Array
    """What it must roll, or less, on two dice."""

    all_round: Array


class State(NamedTuple):
    """What does. Units in a `combat` share a number, and `target` is a declared charge's row."""

    at: Array
    facing: Array
    models: Array
    goal: Array
    combat: Array
    side_bonus: Array
    charging: Array
    """1 for a unit that has reached an enemy since the last round."""

    target: Array
    fleeing: Array
    may_charge: Array
    may_move: Array
    careful: Array
    """Whether it charges only with an advantage, and only near its goal."""

    @property
    def is_standing(self) -> Array:
        return (self.models > 0) & ~self.fleeing

    @property
    def is_free(self) -> Array:
        return np.asarray(self.is_standing & (self.combat == NONE))


class Side(NamedTuple):
    """One side's rows. A change to its state is a change to the battle's."""

    rows: slice
    troops: Troops
    state: State


@dataclass(frozen=True)
class Setting:
    """The game that is played. `turns` says, for each side's turn to come, whether it is ours."""

    troops: Troops
    our_units: int
    turns: Sequence[bool]
    objectives: Sequence[Objective]
    places: Array
    """Where each unit would stand at each objective."""

    cells: Cells
    costs: Array
    """For each unit and cell."""

    headings: Array
    """For each unit, objective and cell."""

    has_break_tests: bool
    charges_after_moving: bool
    near: float
    """How near an enemy must be to slow a unit."""

    flight: float
    """How far a unit flees or pursues, and about how near a friend's flight may panic it."""


class Battle:
    """Every option is played with the same `samples` sets of dice, so that luck favours none."""

    def __init__(
        self, setting: Setting, state: State, samples: int, dice: np.random.Generator
    ) -> None:
        self.setting, self.state, self.samples, self.dice = setting, state, samples, dice
        self.row, self.column = np.ogrid[: len(state.at), : state.at.shape[1]]
        self.sign = np.where(self.row < setting.our_units, 1, -1).astype(np.float32)
        delays = np.where(self.sign > 0, _OUR_DELAYS, _THEIR_DELAYS).astype(np.float32)
        self.briskness = 1 - delays * self.roll() ** 2
        self.briskness *= (self.sign > 0) | (self.roll() > _IDLE_ENEMIES)
        self.middles: Array = np.array([complex(*o.at) for o in setting.objectives], np.complex64)
        self.radius = max((each.radius for each in setting.objectives), default=0.0)

    def sides(self) -> list[Side]:
        """Ours, and then theirs."""
        troops, ours = self.setting.troops, self.setting.our_units
        return [
            Side(rows, Troops(*(a[rows] for a in troops)), State(*(a[rows] for a in self.state)))
            for rows in (slice(0, ours), slice(ours, None))
        ]

    def roll(self, rows: slice = slice(None)) -> Array:
        """A number from 0 to 1 for each unit and playout."""
        units, columns = self.state.at[rows].shape
        return np.tile(self.dice.random((units, self.samples), np.float32), columns // self.samples)

    def bulk(self) -> Array:
        """Each unit's numbers, as the stand-in counts them."""
        return np.asarray(self.state.models * self.setting.troops.model_area)


class Combats:
    """Who is fighting whom at one moment. A unit in no combat counts as one of its own."""

    def __init__(self, state: State) -> None:
        self._engaged, columns = np.flatnonzero(state.combat != NONE), state.combat.shape[1]
        self._combat = state.combat.take(self._engaged) * columns + self._engaged % columns

    def shared(self, values: Array) -> Array:
        """For each unit, one value that is the same for all in its combat."""
        found = values.copy()
        found.put(self._engaged, values.take(self._combat))
        return found

    def total(self, values: Array) -> Array:
        """For each unit, the sum over its combat."""
        found = values.astype(np.float32)
        sums = np.bincount(self._combat, found.take(self._engaged))
        found.put(self._engaged, sums[self._combat])
        return found

    def mean(self, values: Array, among: Array) -> Array:
        """For each unit, the mean over some of those in its combat, or 0 if there are none."""
        return np.asarray(self.total(values * among) / np.maximum(self.total(among), 1))


def direction(offset: Array) -> Array:
    """Offsets at a length of 1, or of 0 where they have none."""
    return np.asarray(offset * (1 / (np.abs(offset) + 1e-4)))
