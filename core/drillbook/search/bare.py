"""A bare table, on which trial orders show how a manoeuvre works."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from drillbook.errors import PluginError
from drillbook.geometry.poses import Pose, angle_between
from drillbook.geometry.shapes import Base
from drillbook.model.forms import Step
from drillbook.model.piece_data import TerrainData
from drillbook.model.pieces import OFF_TABLE, Terrain, Unit
from drillbook.model.position import Table
from drillbook.model.ruling import Ruling
from drillbook.model.system import system_of
from drillbook.search.asking import Asker, falls_short, overspends
from drillbook.search.base import UnsupportedError

T = TypeVar("T")

MIDDLE = Pose(2000.0, 2000.0, 0.0)
_SIZE = (4000.0, 4000.0)


class UnlearntError(UnsupportedError):
    """A manoeuvre does not behave in any way that the batched searches can copy."""


@dataclass(frozen=True, slots=True)
class Effect:
    """What a piece does to a move.

    `during` and `end` are the gaps to keep, or None where it may be entered. Distance in it costs
    `rate` times as much, entering costs `toll`, and the allowance becomes `touching` for a move
    that touches it or `within` for one that never leaves it. `crowded` is the gap to end with for a
    move that starts nearer than `end`.
    """

    during: float | None = None
    end: float | None = None
    rate: float = 1.0
    toll: float = 0.0
    touching: float | None = None
    within: float | None = None
    crowded: float | None = None


class Bare:
    """A unit alone in the middle of a very large table, facing north.

    What is learnt there is remembered for every unit like it in the same position.
    """

    def __init__(self, asker: Asker) -> None:
        self._real = asker
        position, unit = asker.position, asker.unit
        models = [asker.leader] if asker.leader else []
        key: tuple[Any, ...] = (
            (type(system_of(position)), repr(position.options), position.phase),
            (asker.manoeuvre, asker.argument, repr(position.notes)),
            (kind_of(unit), unit.size, repr(unit.extras), repr(unit.notes)),
            (unit.files, unit.ranks, unit.width, unit.depth, len(unit.ground))
            if unit.ranked
            else tuple((m.name, m.base, m.body, m.marks, repr(m.profile)) for m in models),
        )
        self._memory: dict[Hashable, Any] = position.cached(("bare", key), dict)

    @cached_property
    def asker(self) -> Asker:
        real = self._real
        unit = real.unit.placed(real.unit.pose._replace(facing=0.0))
        start = unit.model(real.leader.name).pose if real.leader else unit.pose
        unit = shifted(unit, MIDDLE.x - start.x, MIDDLE.y - start.y)
        # The others stay in the game, since a plugin's notes may name them.
        units = [
            unit if other.name == unit.name else other.marked(OFF_TABLE)
            for other in real.position.units
        ]
        position = replace(real.position, units=tuple(units), _table=Table(_SIZE))
        return replace(real, position=position, unit=unit)

    def recall(self, key: Hashable, learn: Callable[[], T]) -> T:
        """Something learnt once for all units like this one."""
        if key not in self._memory:
            # If two threads learn it at once, both must go on with the same object.
            self._memory.setdefault(key, learn())
        known: T = self._memory[key]
        return known

    def judge(self, steps: Sequence[Step], *terrain: Terrain, unit: Unit | None = None) -> Ruling:
        """The ruling on a trial order, with some terrain or one other unit set down."""
        asker = self.asker
        if terrain:
            asker = replace(asker, position=replace(asker.position, _table=Table(_SIZE, terrain)))
        if unit:
            asker = replace(asker, position=asker.position.with_units(unit))
        try:
            return asker.judge(steps)
        except PluginError as error:
            raise UnlearntError from error

    def moved(self, ruling: Ruling) -> Pose:
        """How far right, how far ahead and how many degrees clockwise a trial order goes."""
        if (end := self.asker.end(ruling)) is None:
            raise UnlearntError
        return Pose(end.x - MIDDLE.x, end.y - MIDDLE.y, angle_between(0, end.facing))

    def effect(self, piece: Terrain | Unit, straight: Straight) -> Effect:
        """What a piece does to a move, from going through one like it and ending on one."""
        if isinstance(piece, TerrainData):
            return self.recall((straight.key, piece.kind), lambda: self._terrain(piece, straight))
        unit: Any = piece
        key = (straight.key, self._real.position.are_enemies(self._real.unit, unit), kind_of(unit))
        return self.recall(key, lambda: self._unit(unit, straight))

    def traps(self, piece: Terrain, straight: Straight) -> bool:
        """Whether a move that starts in a kind of terrain is refused, even if it leaves it."""

        def learn() -> bool:
            under = _strip(piece, 2 * straight.depth / straight.length, straight, 0)
            return self._gap(self.judge(straight.steps, under), straight) is not None

        return self.recall((straight.key, "traps", piece.kind), learn)

    def opens(self, way: Terrain, piece: Terrain, straight: Straight) -> bool:
        """Whether one kind of terrain undoes another that lies under it, as a bridge does."""

        def learn() -> bool:
            under, over = (_strip(*each, straight, 0.5) for each in ((piece, 0.02), (way, 0.3)))
            ruling = self.judge(straight.steps, under, over)
            as_usual = ruling.allowed == self._plain(straight).allowed
            return as_usual and self._gap(ruling, straight) is None

        return self.recall((straight.key, way.kind, piece.kind), learn)

    def hidden(self, other: Unit, straight: Straight, gap: float, screen: Terrain) -> bool:
        """Whether a unit may be passed nearer than its usual gap, behind a screen."""

        def learn() -> bool:
            there, mover = straight.place(0.5), self.asker.leader or self.asker.unit
            half = max(
                abs(MIDDLE.turned(straight.bearing).local(p)[0]) + s.radius
                for s in mover.ground
                for p in s.points
            )
            edge = min(there.local(p)[0] - s.radius for s in other.ground for p in s.points)
            ahead = there.local(other.pose.at)[1]
            dx, dy = Pose(0.0, 0.0, there.facing).point(half + 0.9 * gap - edge, -ahead)
            wall = Base(gap / 10, straight.length).at(there.shifted(half + 0.6 * gap))
            like = TerrainData(screen.name, screen.kind, (wall,), blocks_sight=True)
            ruling = self.judge(straight.steps, like, unit=shifted(other, dx, dy))
            return self._gap(ruling, straight) is None

        return self.recall((straight.key, "hidden", kind_of(other)), learn)

    def _unit(self, other: Unit, straight: Straight) -> Effect:
        x, y = next(model for model in other.models if model.ground).pose.at

        def set_down(share: float) -> Ruling:
            there = straight.place(share)
            return self.judge(straight.steps, unit=shifted(other, there.x - x, there.y - y))

        return Effect(self._gap(set_down(0.5), straight), self._gap(set_down(1), straight) or 0.0)

    def _terrain(self, piece: Terrain, straight: Straight) -> Effect:
        def set_down(share: float, depth: float) -> Ruling:
            return self.judge(
                straight.steps, _strip(piece, depth / straight.length, straight, share)
            )

        strip = straight.length / 50
        through, plain = set_down(0.5, strip), self._plain(straight)
        during, end = self._gap(through, straight), self._gap(set_down(1, strip), straight)
        if during is not None or (through.spent, through.allowed) == (plain.spent, plain.allowed):
            through = plain
        within = set_down(0.5, 3 * straight.length) if during is None else plain
        rate = toll = 0.0
        if plain.spent and through.spent > plain.spent + 1e-6:
            each = plain.spent / straight.length
            rate = (set_down(0.5, 2 * strip).spent - through.spent) / strip / each
            toll = through.spent - plain.spent - rate * each * (strip + straight.depth)
        return Effect(
            during,
            end,
            round(1 + rate, 6),
            max(0.0, round(toll, 6)),
            None if through.allowed == plain.allowed else through.allowed,
            None if within.allowed == plain.allowed else within.allowed,
            self._crowded(piece, straight, end) if end else None,
        )

    def _crowded(self, piece: Terrain, straight: Straight, end: float) -> float | None:
        """The gap to end with, for a mover that is always a little nearer than it may end."""
        along = MIDDLE.turned(straight.bearing)
        mover = self.asker.leader or self.asker.unit
        half = max(along.local(p)[0] + s.radius for s in mover.ground for p in s.points)
        beside = Base(1, 2 * straight.length).at(
            straight.place(0.5).shifted(half + 0.95 * end + 0.5)
        )
        ground = (beside, *_strip(piece, 0.02, straight, 1).ground)
        return self._gap(
            self.judge(straight.steps, TerrainData(piece.name, piece.kind, ground)), straight
        )

    def _plain(self, straight: Straight) -> Ruling:
        return self.recall(straight.key, lambda: self.judge(straight.steps))

    def _gap(self, ruling: Ruling, straight: Straight) -> float | None:
        """The widest gap demanded by the breaches that the piece alone brings about."""
        usual = {breach.rule.id for breach in self._plain(straight).breaches}
        fresh = [each for each in ruling.breaches if each.obstacle or each.rule.id not in usual]
        own = {breach.message for breach in self._plain(straight).breaches}
        gaps = [
            (breach.limit or 0.0) if breach.obstacle and falls_short(breach) else 0.0
            for breach in fresh
            if breach.message not in own and not overspends(breach, ruling)
        ]
        return max(gaps, default=None)


@dataclass(frozen=True, slots=True)
class Straight:
    """A trial order that goes a long way on one bearing. `depth` is the mover's, along it."""

    key: Hashable
    steps: Sequence[Step]
    bearing: float
    length: float
    depth: float

    def place(self, share: float) -> Pose:
        return MIDDLE.turned(self.bearing).shifted(ahead=share * self.length)


def _strip(like: Terrain, depth: float, straight: Straight, place: float) -> Terrain:
    """Terrain across a trial order's way. Its depth and place are shares of the way's length."""
    ground = Base(straight.length, depth * straight.length).at(straight.place(place))
    return TerrainData(like.name, like.kind, (ground,), like.blocks_sight)


def kind_of(unit: Unit) -> Hashable:
    return (unit.ranked, repr(unit.profile), unit.traits, unit.marks)


def shifted(unit: Unit, dx: float, dy: float) -> Unit:
    return unit.placed(Pose(unit.pose.x + dx, unit.pose.y + dy, unit.pose.facing))
