"""What it is worth for a unit to end its move at each of many poses.

In go a unit, the distance to its goal and the enemies' charge ranges. Out comes a figure for each
pose, where 1 is about a march towards the goal, as a sum of parts that each give a reason.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from drillbook.computer.abilities import Abilities, ChargeRange
from drillbook.computer.goals import moves_left
from drillbook.computer.journeys import Journey, Poses, models_inside
from drillbook.computer.player import enemies_of
from drillbook.geometry.gaps import within
from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Pose
from drillbook.geometry.visibility_graph import Floats
from drillbook.kit.charges.record import FLEEING
from drillbook.model.mission import Objective, models_counted
from drillbook.model.pieces import ENGAGED, Unit
from drillbook.model.position import Position
from drillbook.model.system import System, system_of
from drillbook.orders.stand_in import (
    CHARGE_BONUS,
    FLANK_BONUS,
    REAR_BONUS,
    bulk,
    has_break_tests,
    numbers_bonus,
    opponents,
)

_PROGRESS, _LATENESS = 0.9, 1.5
_CLOSING, _IMPATIENCE = 0.55, 0.1
_HOLDING, _HOLDING_AT_THE_END, _A_POINT_OF_SCORE = 0.9, 6.0, 15.0
_FACING_THE_ENEMY, _EXPOSING_A_SIDE = 0.9, 1.8
_A_POINT_AGAINST_IT, _A_POINT_FOR_IT = 0.85, 0.15
_PATIENCE, _WITH_NO_BREAK_TESTS, _A_RISK_THAT_MUST_BE_RUN = 0.6, 0.3, 0.4
_STRIDES_A_MOVE = 1.3
"""Near the enemy a unit may be kept to ordinary moves, so it counts on little more."""

_WITH_THE_WAY_BLOCKED = 0.25
"""The share of a charge's chance that is left if a wall or a unit lies in its way."""

_A_SLIGHT_ENEMY = 0.2
"""How much it heeds a lone model of half its own numbers, which is not worth going astray for."""

_CROWDING, _STRAYING, _SKEWING_A_COLUMN = 0.5, 0.1, 0.4
_ELBOW_ROOM_INCHES = 1.2


@dataclass(frozen=True)
class Character:
    """How much it minds a charge against it, and likes one of its own. 1 is usual for each."""

    caution: float
    aggression: float
    worst_charge: float
    """The least chance at which it declares a charge."""

    eagerness: float
    """How much of its chance of winning it would give up to make one."""


def edge_in_numbers(ours: Sequence[Unit], theirs: Sequence[Unit]) -> int:
    """By how much numbers favour some units in a combat, as the stand-in would fight it."""
    mine, yours = bulk(*ours), bulk(*theirs)
    return numbers_bonus(mine, yours) - numbers_bonus(yours, mine)


class Valuer:
    """Values the places open to one unit in one position."""

    def __init__(
        self,
        position: Position,
        unit: Unit,
        journey: Journey,
        abilities: Callable[[Unit], Abilities],
        character: Character,
    ) -> None:
        self.position, self.unit, self.journey = position, unit, journey
        self.abilities, self.character = abilities, character
        self.objective, self.cells, self.stride = journey.objective, journey.cells, journey.stride
        self.moves_after = moves_left(position, unit) - (not position.has_used(unit))
        to_go = journey.distance(here := Poses.of([unit.pose]))[0]
        self.is_on_its_way = journey.in_column or (
            to_go > 1 and journey.share_inside(unit, here)[0] < 1
        )
        self.strides_a_move = min(_STRIDES_A_MOVE, max(1, abilities(unit).pace / self.stride))
        spare = self.moves_after - to_go / self.strides_a_move if self.objective else 0.0
        self.stakes = 1 + _PATIENCE * min(max(spare, 0.0), 2.5)
        """With moves to spare, the charges matter more than the ground gained."""
        self.stakes *= 1 if has_break_tests(position) else _WITH_NO_BREAK_TESTS
        self.enemies = [each for each in enemies_of(position, unit) if FLEEING not in each.marks]
        others = (each for each in position.units if each.ground and each.name != unit.name)
        self.friends = [each for each in others if not position.are_enemies(unit, each)]
        self._screens = {u.name: shapely.Polygon(u.corners) for u in (*self.friends, *self.enemies)}

    def worth(self, unit: Unit, poses: Poses) -> dict[str, Floats]:
        """The parts of the worth of a unit at some poses, by the reason that each gives.

        Those that give no reason worth telling are summed under an empty one. A plugin's start
        with a space, so that they never replace one of ours.
        """
        journey, inside = self.journey, self.journey.share_inside(unit, poses)
        to_go = journey.to_go(unit, poses) if self.moves_after > 0 else journey.distance(poses)
        to_go *= 1 - 0.75 * inside * (not self.journey.in_column)
        if self.objective:
            late = np.maximum(0, to_go / self.strides_a_move - self.moves_after) * (1 - inside)
            holding = _HOLDING if self.moves_after > 0 else _HOLDING_AT_THE_END
            progress = holding * inside - _PROGRESS * to_go - _LATENESS * np.minimum(late, 2)
            if self.moves_after <= 0:
                progress += _A_POINT_OF_SCORE * self._lead_in_objectives(unit, poses)
        else:
            progress = -to_go * (_CLOSING + _IMPATIENCE * min(self.position.turn, 8))
        if self.journey.in_column:
            turned = np.abs((poses.facing - self.unit.pose.facing + 180) % 360 - 180)
            progress -= _SKEWING_A_COLUMN * inside * np.minimum(turned, 30) / 30
        parts = {"": progress + self._company(unit, poses) * (1 - 0.7 * inside)}
        parts |= self._fighting(unit, poses, settled=np.maximum(inside, 1 - np.minimum(to_go, 1)))
        return parts | self._plugins_own(unit, poses)

    def _lead_in_objectives(self, unit: Unit, poses: Poses) -> Floats:
        """If nobody else moved again. Its last move may then win one that is not its goal."""
        lead = np.zeros(len(poses.x))
        for objective, without_it in self._leads_without_it.items():
            lead += np.sign(without_it + models_inside(objective, unit, poses))
        return lead

    @cached_property
    def _leads_without_it(self) -> dict[Objective, int]:
        """At each objective, how many more models its side has than any other, itself aside."""
        leads = {}
        for objective in self.position.mission.objectives:
            counts = models_counted(objective, [*self.friends, *self.enemies])
            ours = counts.pop(self.unit.side, 0)
            leads[objective] = ours - max(counts.values(), default=0)
        return leads

    def _company(self, unit: Unit, poses: Poses) -> Floats:
        """Friends are best near enough to help, and not so near as to be in the way."""
        if not self.friends or self.moves_after <= 0 or self.journey.in_column:
            return np.zeros(len(poses.x))
        gaps = np.min(
            [_gap(unit, poses, each, Poses.of([each.pose])) for each in self.friends], axis=0
        )
        room = convert(_ELBOW_ROOM_INCHES, "in", self.position.measure)
        straying = 0.0 if self.objective else _STRAYING * np.clip(gaps / self.stride - 1, 0, 3)
        company: Floats = -_CROWDING * np.clip(1 - gaps / room, 0, 1) - straying
        return company

    def _fighting(self, unit: Unit, poses: Poses, settled: Floats) -> dict[str, Floats]:
        """The charges that it would risk and threaten, and whether it would face the enemy."""
        parts: dict[str, Floats] = {}
        facings: dict[str, Floats] = {}
        risks: dict[str, Floats] = {}
        hopes: dict[str, Floats] = {}
        own, character = self.abilities(self.unit), self.character
        for enemy in self.enemies:
            theirs, there = self.abilities(enemy), Poses.of([enemy.pose])
            longest = max(each.charge.range_at() for each in (own, theirs))
            sizes = unit.width + enemy.width
            if (
                math.dist(enemy.pose.at, self.unit.pose.at)
                > own.pace + theirs.pace + longest + sizes
            ):
                continue
            gaps, edge = (
                _gap(unit, poses, enemy, there),
                edge_in_numbers([unit, *opponents(self.position, enemy)], [enemy]),
            )
            matters = _A_SLIGHT_ENEMY if enemy.size == 1 and edge > 1 else 1.0
            risk, free = np.zeros(len(gaps)), ENGAGED not in enemy.marks
            acts = free and moves_left(self.position, enemy) > 0
            # There is no keeping clear of a charge that follows a move.
            if acts and not theirs.charge.after_moving:
                risk = self._chance(enemy, there, theirs.charge, unit, poses)
                exposed = _side_bonus(unit, poses, there)
                lead = CHARGE_BONUS + exposed - edge
                loss = _A_POINT_AGAINST_IT * character.caution * np.maximum(0.1, lead)
                # An enemy that stands on its objective will not come to it, so waiting is no use.
                in_the_way = self.objective and within(enemy, self.objective, 0)
                loss *= min(self.stakes, _A_RISK_THAT_MUST_BE_RUN) if in_the_way else self.stakes
                risks[f"keeps clear of a charge by {enemy.name}"] = -risk * loss
                exposure = _EXPOSING_A_SIDE * matters * risk * exposed
                parts[f"shows {enemy.name} no flank or rear"] = -exposure
            if acts and unit.ranked:
                near = np.clip(2 - gaps / (theirs.charge.range_at() + self.stride), 0, 1)
                danger = near * self.stakes * bool(theirs.charge.range_at())
                minds = np.maximum(0.4 * settled, 0.8 * danger)
                askew = np.abs(np.arctan2(*poses.local(there))) / math.pi
                facings[f"faces {enemy.name}"] = -_FACING_THE_ENEMY * minds * near * askew
            if (self.moves_after > 0 or own.charge.after_moving) and own.charge.range_at():
                hope = matters * self._hope(unit, poses, enemy, there, edge)
                sure = own.charge.after_moving or not free
                gain = _A_POINT_FOR_IT * character.aggression * max(self.stakes, sure)
                hopes[f"threatens to charge {enemy.name}"] = gain * (1 - risk) * hope
        # It can make only one charge, so only its best counts.
        best = np.argmax([*hopes.values()], axis=0) if hopes else 0
        parts |= {why: worth * (best == n) for n, (why, worth) in enumerate(hopes.items())}
        # Enemies that could all charge it will not all do so.
        threats = np.sqrt(np.maximum(1, sum(worth < 0 for worth in risks.values())))
        parts |= {why: worth / threats for why, worth in risks.items()}
        return parts | {why: worth / math.sqrt(len(facings)) for why, worth in facings.items()}

    def _hope(self, unit: Unit, poses: Poses, enemy: Unit, there: Poses, edge: int) -> Floats:
        """The chance of a charge of its own, times its lead in the combat."""
        chance = self._chance(unit, poses, self.abilities(self.unit).charge, enemy, there)
        hope: Floats = chance * np.maximum(
            0.5, CHARGE_BONUS + _side_bonus(enemy, there, poses) + edge
        )
        return hope

    def _chance(
        self,
        charger: Unit,
        start: Poses,
        charge: ChargeRange,
        target: Unit,
        end: Poses,
    ) -> Floats:
        """The chance of a charge, if its target is in the front arc and nothing lies between."""
        chance: Floats = np.interp(
            _gap(charger, start, target, end), charge.gaps, charge.chances, right=0
        )
        if not charge.all_round:
            right, ahead = start.local(end)
            corner = max(target.width, target.depth) * 0.7
            chance *= np.abs(right) - charger.width / 2 <= ahead - charger.depth / 2 + corner
        if chance.any():
            ends = np.stack(np.broadcast_arrays(start.x, start.y, end.x, end.y), axis=1)
            lines = shapely.linestrings(ends[chance > 0].reshape(-1, 2, 2))
            blocked = shapely.intersects(self.cells.walls, lines)
            for name, screen in self._screens.items() if charger.ranked else ():
                if name not in (charger.name, target.name):
                    blocked |= shapely.intersects(screen, lines)
            chance[chance > 0] *= np.where(blocked, _WITH_THE_WAY_BLOCKED, 1)
        return chance

    def _plugins_own(self, unit: Unit, poses: Poses) -> dict[str, Floats]:
        system, parts = system_of(self.position), dict[str, Floats]()
        if type(system).computer_values is not System.computer_values:
            for n, pose in enumerate(np.transpose(poses).tolist()):
                there = unit.placed(Pose(pose[0], pose[1], pose[2] % 360))
                for worth, why in system.computer_values(self.position, there):
                    parts.setdefault(f" {why}", np.zeros(len(poses.x)))[n] += worth
        return parts


def _gap(unit: Unit, poses: Poses, other: Unit, others: Poses) -> Floats:
    """About the gap between two rectangles: the widest that any of their four axes shows."""
    turned = np.radians(poses.facing - others.facing)
    sin, cos = np.abs(np.sin(turned)), np.abs(np.cos(turned))

    def seen_from(one: Unit, here: Poses, two: Unit, there: Poses) -> Floats:
        right, ahead = here.local(there)
        beside = np.abs(right) - (one.width + two.width * cos + two.depth * sin) / 2
        beyond = np.abs(ahead) - (one.depth + two.width * sin + two.depth * cos) / 2
        return np.hypot(np.maximum(beside, 0), np.maximum(beyond, 0))

    return np.maximum(seen_from(unit, poses, other, others), seen_from(other, others, unit, poses))


def _side_bonus(target: Unit, poses: Poses, attackers: Poses) -> Floats:
    """The stand-in's `side_bonus`, for many poses at once."""
    right, ahead = poses.local(attackers)
    flank = np.abs(ahead) - target.depth / 2 < np.abs(right) - target.width / 2
    return np.where(flank, FLANK_BONUS, (ahead < 0) * float(REAR_BONUS)) * target.ranked
