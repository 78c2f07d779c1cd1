"""The computer: it gives each unit a goal, and takes the best of the moves that the referee allows.

For a unit it drafts a few hundred moves and values them all at once by rules of thumb. The best of
those that differ are forecast to the end of the game. It then has the best judged, and values each
that is legal again as it would truly end, until no draft that is left could be better.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import numpy as np

from drillbook.computer.charging import has_room_to_join, legal_charges
from drillbook.computer.distance_field import DistanceField, local
from drillbook.computer.drafts import Aims, draft_moves, steps_to_face, usual_move
from drillbook.computer.fighting import Fighter, Rating
from drillbook.computer.filing_in import filed_in
from drillbook.computer.forecast import placed
from drillbook.computer.goals import Goal, Strategy, moves_left
from drillbook.computer.journeys import Journey, Poses, half_width
from drillbook.computer.lanes import gains_by_lane
from drillbook.computer.player import DOES_WHAT_IS_DUE, Player, enemies_of
from drillbook.computer.valuing import Character, Valuer, edge_in_numbers
from drillbook.computer.vetting import legal_moves
from drillbook.geometry.gaps import gap, within
from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Point, Pose, angle_between
from drillbook.geometry.shapes import Shape
from drillbook.geometry.visibility_graph import Floats
from drillbook.kit.charges.rally import Rally
from drillbook.kit.charges.record import FLEEING
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.mission import waits_to_deploy
from drillbook.model.pieces import ENGAGED, Unit
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.model.search_results import Suggestion
from drillbook.model.system import Decision
from drillbook.orders.parser import parse
from drillbook.orders.stand_in import has_break_tests, side_bonus
from drillbook.orders.vocabulary import manoeuvre_of
from drillbook.referee import playing, turns
from drillbook.referee.candidates import Candidates
from drillbook.words import percent

_WORTH_MOVING, _WORTH_GOING_ON = 0.15, 0.04
_WORTH_TELLING = 0.12
_A_RISKY_MOVE, _BEHIND_A_FRIEND, _TO_THE_REAR = 0.8, 3.0, 10.0
_WHIM = 0.03
"""The most by which its seed changes the worth of a move, so that no two games are the same."""

_A_WIN = 70.0
"""The worth of the whole game, where 1 is about a march towards a goal."""

_A_WIN_IN_DEPLOYMENT = 300.0
"""The same before the game, where a place's merit is in strides and there is time to spare."""

_ENDS_FORECAST = 14
_FINALISTS, _LOOSE_FINALISTS = 12, 1
_AS_BAD_AS_A_WALL = 3.0
"""How many times slower than open ground."""

_AFTER_ANY_UNIT = 1000
_SIDES_HIT = ("", " in the flank", " in the rear")


class Computer(Player):
    """The player that tries to win."""

    def __init__(self, character: Character, seed: int = 0) -> None:
        super().__init__(seed)
        self.character = character
        self._strategy: Strategy | None = None

    def _learn(self, position: Position) -> Strategy:
        """What it knows of the table, which is worked out once."""
        if self._strategy is None:
            self._strategy = Strategy(self.atlas(position), self.seed)
        return self._strategy

    def _goal(self, position: Position, unit: Unit) -> Goal | None:
        return self._learn(position).goal(position, unit)

    def _prey(self, position: Position, unit: Unit) -> Unit | None:
        """The enemy to make for where there are no objectives: a near one that it outnumbers."""

        def moves_off(enemy: Unit) -> float:
            away = math.dist(unit.pose.at, enemy.pose.at) / usual_move(position, unit)
            return away - edge_in_numbers([unit], [enemy]) / 2 + 3 * (FLEEING in enemy.marks)

        return min(enemies_of(position, unit), key=moves_off, default=None)

    def _journey(self, position: Position, unit: Unit, goal: Goal | None) -> Journey:
        objective, in_column = (goal.objective, goal.in_column) if goal else (None, False)
        field, cells = self._field(position, unit, goal), self.atlas(position).cells
        stride, slowness = self.stride(position, unit), self.abilities(position, unit).slowness
        way = Shape.line([field.follow(unit.pose.at, n * stride) for n in range(5)])
        slow = (piece for piece, _ in cells.to_terrain if slowness(piece) > _AS_BAD_AS_A_WALL)
        skirted = [shape for piece in slow if not within(way, piece, 0) for shape in piece.ground]
        return Journey(objective, field, cells, stride, in_column, skirted)

    def _field(self, position: Position, unit: Unit, goal: Goal | None) -> DistanceField:
        """The distance to a unit's goal or its prey, round terrain and units that stand still."""
        cells, inch = self.atlas(position).cells, convert(1, "in", position.measure)
        costs = self.atlas(position).ways(position, unit).costs
        prey = None if goal else self._prey(position, unit)
        standing = [
            each
            for each in position.units
            if each.ground and each.name != unit.name and each is not prey
            if self._stands_still(position, each, unit)
            if not (goal and goal.in_column and within(each, goal.objective, 0))
        ]
        half = half_width(unit)
        size = (2 * half + inch, min(2 * half, unit.depth) + inch)
        costs = cells.with_units(costs, standing, size, 3 if unit.ranked else 1.5)
        if goal:
            return cells.field(costs, goal.objective.at, goal.objective.radius, half, goal.place)
        if prey is None:
            return cells.field(costs, (position.size[0] / 2, position.size[1] / 2), inch, half)
        at_arms_length = (max(prey.width, prey.depth) + unit.depth) / 2 + 2 * inch
        return cells.field(costs, prey.pose.at, at_arms_length, half)

    def _stands_still(self, position: Position, other: Unit, unit: Unit) -> bool:
        """Whether a unit is likely to be where it is when another gets there."""
        if ENGAGED in other.marks or any(within(other, o, 0) for o in position.mission.objectives):
            return True
        return position.are_enemies(unit, other) and within(unit, other, usual_move(position, unit))

    def in_order(self, position: Position, units: Sequence[Unit]) -> Sequence[Unit]:
        """Those in front move first, to clear the way.

        The largest and slowest deploy last, since they can least change their minds.
        """

        def to_go(unit: Unit) -> float:
            if waits_to_deploy(unit):
                # A lone model waits for the units that it may join.
                size = unit.size if unit.size > 1 else _AFTER_ANY_UNIT
                return size - usual_move(position, unit) / max(position.size)
            if goal := self._goal(position, unit):
                return math.dist(unit.pose.at, goal.place)
            return min(
                (math.dist(unit.pose.at, e.pose.at) for e in enemies_of(position, unit)), default=0
            )

        return sorted(units, key=to_go)

    def hosts(self, position: Position, unit: Unit) -> Sequence[Unit]:
        """A lone model is safest in a large unit that it will not slow, and least slowed by."""
        move = partial(usual_move, position)
        friends = (u for u in position.units if u.ground and u.side == unit.side and u.size > 1)
        fitting = (each for each in friends if unit.size == 1 and move(each) <= move(unit))
        return sorted(fitting, key=lambda each: (-move(each), _characters(each), -each.size))

    def place_merits(
        self, position: Position, unit: Unit, x: Floats, y: Floats
    ) -> tuple[Floats, str]:
        goal, whim = self._goal(position, unit), self.random(position, unit)
        poses = Poses(x, y, np.full(len(x), unit.pose.facing))
        to_go = self._journey(position, unit, goal).to_go(unit, poses)
        keeps_back = self.abilities(position, unit).keeps_back
        # One that keeps back takes the rear of the zone, behind its goal and not in a far corner.
        _, ahead = local(*unit.pose, x, y)
        merits = [whim.random() * _WHIM for _ in x] - to_go - _TO_THE_REAR * ahead * keeps_back
        for friend in (each for each in position.units if each.ground and each.side == unit.side):
            right, _ = local(*friend.pose, x, y)
            in_its_lane = 2 * np.abs(right) < unit.width + friend.width
            follows = goal and goal.in_column and goal == self._goal(position, friend)
            merits -= _BEHIND_A_FRIEND * in_its_lane * (0 if follows else 1 if unit.ranked else 0.3)
        if keeps_back:
            return merits, "keeps out of harm's way"
        if goal and unit.ranked and has_break_tests(position):
            forecast = self._learn(position).forecast(position, unit.side)
            merits += _A_WIN_IN_DEPLOYMENT * gains_by_lane(forecast, unit, x, y, merits)
        return merits, f"lines up for {goal.objective.name}" if goal else "lines up for the enemy"

    def move(
        self, position: Position, unit: Unit, kinds: Sequence[Manoeuvre], *, must: bool
    ) -> Suggestion | None:
        if not must and self.abilities(position, unit).keeps_back:
            return None
        goal = self._goal(position, unit)
        journey = self._journey(position, unit, goal)
        if not must and (roll := self._roll_to_go_further(position, unit, journey.field)):
            return roll
        valuer = Valuer(position, unit, journey, partial(self.abilities, position), self.character)
        aims, whim = self._aims(position, unit, journey.field), self.random(position, unit)
        drafts = draft_moves(position, unit, kinds, aims, self.turnings)
        ends = [unit.pose, *(each.end for each in drafts)]
        parts = valuer.worth(unit, Poses.of(ends))
        worths = np.sum([*parts.values()], axis=0)
        gain = self._forecast_ends(position, unit, ends, worths)
        staying, *worth = (each + gain(end) for each, end in zip(worths, ends, strict=True))
        worth_stirring = _WORTH_GOING_ON if valuer.is_on_its_way else _WORTH_MOVING
        least = -math.inf if must else staying + worth_stirring
        ranked = sorted(range(len(drafts)), key=lambda n: -worth[n] - whim.random() * _WHIM)
        # The loop below raises `least`, so a draft is judged only while it could still be the best.
        hopeful = (drafts[n] for n in ranked if worth[n] > least)
        legal = legal_moves(position, unit, hopeful)
        chosen = None
        for ruling in chain(
            islice(legal, _FINALISTS if unit.ranked else _LOOSE_FINALISTS),
            filed_in(position, unit, kinds, journey),
        ):
            if sum((truly := self._worth_of(ruling, valuer, gain)).values()) > least:
                chosen, least = (truly, ruling), sum(truly.values())
        if not chosen:
            return None
        best, ruling = chosen
        # A part is a reason if the move does better on it than standing, or than the fastest move.
        # One that is only less bad is not, since the unit would not do what the reason says.
        fastest = int(parts[""].argmax())
        gains = {
            why: best.get(why, 0) - min(part[0], part[fastest])
            for why, part in parts.items()
            if best.get(why, 0) > -_WORTH_TELLING
        }
        return Suggestion(ruling.order, self._reason(position, ruling, journey, gains))

    def _forecast_ends(
        self, position: Position, unit: Unit, ends: Sequence[Pose], worths: Floats
    ) -> Callable[[Pose], float]:
        """What the forecast adds to the worth of a pose. It is run for the best of those alike."""
        near = position.enemies_within(unit, 3 * self.abilities(position, unit).pace, of=unit)
        # With no charge to give or fear, the model's errors outweigh what it can tell.
        if not (near and any(self.abilities(position, u).charge.range_at() for u in (unit, *near))):
            return lambda _: 0.0
        grain = self.stride(position, unit) / 2

        def likeness(end: Pose) -> tuple[int, ...]:
            right, ahead = unit.pose.local(end.at)
            turned = angle_between(unit.pose.facing, end.facing) * unit.ranked
            return round(right / grain), round(ahead / grain), round(turned / 45)

        chosen: dict[tuple[int, ...], Pose] = {}
        for n in np.argsort(-worths, kind="stable"):
            if len(chosen) < _ENDS_FORECAST or not n:
                chosen.setdefault(likeness(ends[n]), ends[n])
        forecast = self._learn(position).forecast(position, unit.side)
        # A move before the game does not cost it its first turn's.
        spent = {"may_move": not position.turn}
        moved = [{unit.name: placed(end) | spent} for end in chosen.values()]
        gains = _A_WIN * forecast.gains(moved)
        known = dict(zip(chosen, gains.tolist(), strict=True))
        otherwise = min(0.0, float(np.median(gains)))
        return lambda end: known.get(likeness(end), otherwise)

    def _aims(self, position: Position, unit: Unit, field: DistanceField) -> Aims:
        """Where its way leads, and the nearest enemy if that is near."""
        pace = self.abilities(position, unit).pace
        enemies = [each.pose.at for each in position.enemies_within(unit, 3 * pace, of=unit)]

        def seen_from(place: Point) -> list[Point]:
            nearest = sorted(enemies, key=partial(math.dist, place))[:1]
            return [field.follow(place, pace / 2), *nearest]

        return Aims(field.follow(unit.pose.at, pace), seen_from)

    def _worth_of(
        self, ruling: Ruling, valuer: Valuer, gain: Callable[[Pose], float]
    ) -> dict[str, float]:
        assert ruling.end is not None
        parts = valuer.worth(ruling.end, Poses.of([ruling.end.pose]))
        parts[""] += gain(ruling.end.pose)
        parts[""] -= _A_RISKY_MOVE * (1 - ruling.chance) * self.character.caution / 2
        return {why: float(part[0]) for why, part in parts.items()}

    def _reason(
        self, position: Position, ruling: Ruling, journey: Journey, gains: dict[str, float]
    ) -> str:
        assert ruling.end is not None
        unit, objective = position.unit(ruling.unit), journey.objective
        before, after = journey.distance(Poses.of([unit.pose, ruling.end.pose]))
        aim = objective or self._prey(position, unit)
        # With no move to come, any objective that it stands on is the one that it was after.
        is_last = objective and moves_left(position, unit) <= 1
        goals = filter(None, [objective, *(position.mission.objectives if is_last else ())])
        if aim is None:
            reason = "makes for the middle"
        elif held := next((each for each in goals if within(ruling.end, each, 0)), None):
            reason = f"holds {held.name}"
        elif after > before + _WORTH_TELLING:
            reason = f"hangs back from {aim.name}"
        else:
            reason = f"{'makes for' if objective else 'closes on'} {aim.name}"
        also = max(filter(None, gains), key=lambda why: gains[why], default="")
        return f"{reason}, and {also.strip()}" if also and gains[also] > _WORTH_TELLING else reason

    def _roll_to_go_further(
        self, position: Position, unit: Unit, field: DistanceField
    ) -> Suggestion | None:
        """A free roll before its move, while it is more than a move from its goal."""
        to_go = field.at(np.array([unit.pose.x]), np.array([unit.pose.y]))[0]
        far = to_go > self.abilities(position, unit).pace and not position.has_used(unit)
        for kind in turns.open_to(position, unit) if far else ():
            if kind.prepares_move and kind.uses and not (kind.spends or kind.relocates):
                for order in islice(Candidates(position, unit, kind).orders(), 1):
                    if playing.check(position, order).legal:
                        return Suggestion(order, "has far to go")
        return None

    def charge(
        self, position: Position, unit: Unit, kinds: Sequence[Manoeuvre]
    ) -> Suggestion | None:
        near = self.in_range(position, unit, self.character.worst_charge)
        close = self.abilities(position, unit).charge.range_at(0.5) / 2
        can_return = not position.mission.objectives or moves_left(position, unit) > 2
        quarries = position.enemies_within(unit, close, of=unit) if can_return else ()
        near = [each for each in near if FLEEING not in each.marks or each in quarries]
        near = [each for each in near if has_room_to_join(position, unit, each)]
        hopeful = self._fighter(position, unit).worth_charging(near) if near else []
        for target, ruling in legal_charges(position, unit, kinds, hopeful):
            # The odds of catching a unit that will flee again are slow to find, and it is close.
            if FLEEING in target.marks:
                return Suggestion(ruling.order, f"may run down {target.name}")
            if ruling.chance >= self.character.worst_charge:
                return self._charge_with_reason(unit, target, ruling)
        self._learn(position).not_charging[unit.name] = position.turn
        return None

    def _charge_with_reason(self, unit: Unit, target: Unit, ruling: Ruling) -> Suggestion:
        hit = _SIDES_HIT[side_bonus(target, unit.pose.at)]
        more = ", and has the numbers" if edge_in_numbers([unit], [target]) > 0 else ""
        reason = f"has a {percent(ruling.chance)} chance to hit {target.name}{hit}{more}"
        return Suggestion(ruling.order, reason)

    def answers(self, position: Position, decision: Decision) -> Iterable[Suggestion]:
        rated = []
        for choice in (*self._rallies_facing(position, decision), *decision.choices):
            order, rating = parse(position, choice), Rating(0.0, DOES_WHAT_IS_DUE)
            if order.unit:
                rating = self._fighter(position, position.unit(order.unit)).rate(decision, choice)
            rated.append((rating.worth, Suggestion(choice, rating.reason)))
        return [answer for _, answer in sorted(rated, key=lambda each: -each[0])]

    def _rallies_facing(self, position: Position, decision: Decision) -> Iterator[str]:
        """Orders to rally that turn the unit to a near enemy, or else to its goal."""
        for order in (parse(position, each) for each in decision.choices[-1:]):
            if order.unit and isinstance(kind := manoeuvre_of(position, order), Rally):
                unit = position.unit(order.unit)
                near = position.enemies_within(unit, 2 * self.stride(position, unit), of=unit)
                goal, prey = self._goal(position, unit), self._prey(position, unit)
                places = [each.pose.at for each in sorted(near, key=partial(gap, unit))[:1]]
                places += [goal.place] if goal else [prey.pose.at] if prey else []
                steps = (step for place in places for step in steps_to_face(kind, unit, place))
                yield from (str(replace(order, steps=(step,))) for step in steps)

    def _fighter(self, position: Position, unit: Unit) -> Fighter:
        forecast = partial(self._learn(position).forecast, position, unit.side)
        return Fighter(position, unit, forecast, self.character)


def _characters(unit: Unit) -> int:
    """How many of a unit's models are unlike its rank and file."""
    return sum(model.profile != unit.models[-1].profile for model in unit.models)
