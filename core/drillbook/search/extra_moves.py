"""A move together with an extra one, which a loose unit may make before or after it on a test.

The reach is a geodesic dilation: the move's own area is grown a little at a time, never into what
the leader must keep clear of, until it has grown by the extra move's length. A plan walks back
down those layers to find where the two moves should meet, and then has each planned and judged.
The leader is taken as a disc that holds his base, so the area is a little small beside obstacles.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.errors import InputError
from drillbook.geometry.poses import Point, Pose, bearing
from drillbook.geometry.shapes import Shape, merged
from drillbook.kit.movement.loose import LooseManoeuvre, terms_of
from drillbook.kit.movement.walks import LooseMove, Walk
from drillbook.model.dice import DiceWantedError
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.model.search_results import Plan, Reach
from drillbook.model.system import system_of
from drillbook.referee import playing
from drillbook.search.cancellation import poll
from drillbook.search.choose_search import Move, moves_of
from drillbook.search.interface import Aim
from drillbook.search.move_context import MoveContext

_LAYERS = 4
_SPARE_INCHES = 0.03
"""The move's area is cut back by this much, since its outline is a little generous."""

Cheapest = Callable[[Position, Sequence[Move], Aim], Ruling | None]


class TwoMoves:
    """One of a unit's moves and an extra one. `name` is how reach and plans know the pair."""

    def __init__(self, position: Position, move: Move, extra: Move) -> None:
        """`move` is as it would be after an extra move that comes first, and `extra` likewise."""
        self._position, self._move, self._extra = position, move, extra
        self._unit, self._start = move.context.unit.name, move.context.start
        self._extra_first = _when(extra) == "before"
        self._verbs = (extra.verb, move.verb) if self._extra_first else (move.verb, extra.verb)
        self.name = " then ".join(self._verbs)
        self.chance = extra.context.position.trial(_standing_still(extra.context)).chance
        context = extra.context
        assert isinstance(context.manoeuvre, LooseManoeuvre)
        assert context.leader
        nobody = LooseMove(context.position, context.order(()), context.unit, ())
        speed = (*context.manoeuvre.speeds, "")[0]
        with playing.refereeing(position, f"declaring the terms of {extra.verb}"):
            self._terms = terms_of(context.manoeuvre, nobody, context.leader, speed)
        self._length = min((each.allowance.limit for each in self._terms.speeds), default=0.0)

    def reach(self, plain: BaseGeometry) -> Reach | None:
        """Where the pair can end, unless that adds nothing to some `plain` reach."""
        known = plain.buffer(2 * _SPARE_INCHES * self._move.context.inch)
        if not self.chance or known.covers(self._free) or known.covers(self._layers[-1]):
            return None
        return Reach(self.name, self._layers[-1] | self._area, False, self.chance)

    def plan(self, aim: Aim, cheapest: Cheapest) -> Plan | None:
        """The two orders that end at an aim, if any are found."""
        if not self.chance or math.dist(self._start.at, aim.at) > self._span + aim.within:
            return None
        for place, facing in self._meeting_places(aim, cheapest):
            moves = self._moves(self._position, 0)
            first = cheapest(self._position, moves, Aim(place, facing, aim.within / 10))
            after = first and _going_well(self._position, first)
            if first and after and (second := cheapest(after, self._moves(after, 1), aim)):
                spent, chance = first.spent + second.spent, first.chance * second.chance
                return Plan((first.order, second.order), spent, chance)
        return None

    def _moves(self, position: Position, nth: int) -> list[Move]:
        return [each for each in moves_of(position, self._unit) if each.verb == self._verbs[nth]]

    def _meeting_places(self, aim: Aim, cheapest: Cheapest) -> Iterator[tuple[Point, float | None]]:
        """Where the first order might end: on the straight line, and then on the way round."""
        straight = self._start.towards(aim.at)
        if self._extra_first:
            yield straight.point(ahead=self._length), None
        else:
            yield Pose(*aim.at, straight.facing).point(ahead=-self._length), straight.facing
        end, way = shapely.Point(aim.at), [aim.at]
        if self._layers[-1].is_empty or not self._layers[-1].dwithin(end, self._step / 2):
            return
        for layer in reversed(self._layers[:-1]):
            x, y = shapely.shortest_line(layer, shapely.Point(way[0])).coords[0]
            way.insert(0, (x, y))
        if not self._extra_first:
            yield way[0], bearing(way[0], aim.at)
        elif move := cheapest(
            self._move.context.position, [self._move], Aim(way[0], None, aim.within)
        ):
            path = [point for cost in move.costs if cost.trail for point in cost.trail.path]
            x, y = shapely.LineString([*path, *way]).interpolate(0.999 * self._length).coords[0]
            yield (x, y), None

    @property
    def _step(self) -> float:
        return self._length / _LAYERS

    @cached_property
    def _span(self) -> float:
        limit = math.hypot(*self._position.size)
        return min(self._move.ask(lambda search: search.span), limit) + self._length

    @cached_property
    def _area(self) -> BaseGeometry:
        return self._move.ask(lambda search: search.area())

    @cached_property
    def _free(self) -> BaseGeometry:
        """The ground in range on which the leader could stand at any facing, in the extra move."""
        terms, inch = self._terms, self._move.context.inch
        base = terms.model.base
        radius = (base.width if base.round else math.hypot(base.width, base.depth)) / 2
        around = Shape.circle(self._start.at, self._span)
        kept_from = terms.obstacles(terms.clearances, around.grown(radius), (), ending=True)
        walls = [shape.grown(by + radius) for piece, by in kept_from for shape in piece.ground]
        table = shapely.box(0, 0, *self._position.size).buffer(-radius)
        return (around.outline(0.02 * inch) & table) - merged(walls, 0.02 * inch, outside=True)

    @cached_property
    def _layers(self) -> list[BaseGeometry]:
        """The move's area, and then that grown by each share of the extra move."""
        spare = _SPARE_INCHES * self._move.context.inch
        # A move that comes first must be free to end facing the way that the extra one goes.
        first = self._move.ask(lambda s: s.area() if self._extra_first else s.area_at_any_facing())
        layers = [first.simplify(spare / 3).buffer(-spare, quad_segs=2) & self._free]
        for _ in range(_LAYERS):
            poll()
            grown = layers[-1].simplify(spare / 10).buffer(self._step, quad_segs=6) & self._free
            joined = [part for part in shapely.get_parts(grown) if part.intersects(layers[-1])]
            layers.append(shapely.union_all([shapely.Polygon(), *joined]))
        return layers


def two_moves_of(position: Position, name: str) -> list[TwoMoves]:
    """Each pair of a move and an extra one that is open to a unit, the likeliest first."""
    manoeuvres = system_of(position).manoeuvres
    times = {each.extra_move for each in manoeuvres if isinstance(each, LooseManoeuvre)}

    def pairs() -> Iterator[TwoMoves]:
        for first in moves_of(position, name):
            leader = first.context.leader
            wanted = _when(first) == "before" or (_when(first) is None and "after" in times)
            if not (wanted and leader and leader.ground and _is_loose(first)):
                continue
            still = playing.check(position, _standing_still(first.context))
            after = _going_well(position, still) if still.legal else None
            for second in moves_of(after, name) if after else ():
                if (_when(first), _when(second)) == ("before", None):
                    yield TwoMoves(position, second, first)
                elif (_when(first), _when(second)) == (None, "after"):
                    yield TwoMoves(position, first, second)

    if times.isdisjoint({"before", "after"}):
        return []
    return position.cached(("two moves", name), lambda: sorted(pairs(), key=lambda p: -p.chance))


def reach_with_extra_moves(position: Position, name: str, plain: Sequence[Reach]) -> list[Reach]:
    """The reach of each pair that goes beyond the `plain` reach of the unit's single moves."""
    if not (pairs := two_moves_of(position, name)):
        return []
    known = shapely.union_all([each.area for each in plain])
    return [reach for pair in pairs if (reach := pair.reach(known))]


def _is_loose(move: Move) -> bool:
    return isinstance(move.context.manoeuvre, LooseManoeuvre)


def _when(move: Move) -> str | None:
    manoeuvre = move.context.manoeuvre
    return manoeuvre.extra_move if isinstance(manoeuvre, LooseManoeuvre) else None


def _standing_still(context: MoveContext) -> str:
    manoeuvre, leader = context.manoeuvre, context.leader
    assert isinstance(manoeuvre, LooseManoeuvre)
    assert leader
    return str(context.order([manoeuvre.step(Walk(leader, [leader.pose.at]))]))


def _going_well(position: Position, ruling: Ruling) -> Position | None:
    """The position after an order, if high rolls or else low ones leave its unit as foretold."""
    for high in (True, False):
        dice: list[int] = []
        with suppress(InputError):
            while True:
                try:
                    after = position.after(ruling.explicit, dice)
                    break
                except DiceWantedError as wanted:
                    dice += [wanted.sides if high else 1] * wanted.count
            if ruling.end and after.unit(ruling.unit).anchor == ruling.end.anchor:
                return after
    return None
