"""A position: everything on the table at one moment, and whose turn it is."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from drillbook.geometry.gaps import within
from drillbook.geometry.lengths import CONTACT_INCHES, Measure, convert, show
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Ground, bounds_of, parts
from drillbook.geometry.spatial_index import Index
from drillbook.model.dice import Dice
from drillbook.model.mission import Mission
from drillbook.model.piece_data import with_notes
from drillbook.model.pieces import Terrain, Unit
from drillbook.model.ruling import Ruling
from drillbook.model.settings import SystemSettings
from drillbook.words import fold, suggest

T = TypeVar("T")


@dataclass(frozen=True)
class Table:
    """What never moves."""

    size: Point
    terrain: tuple[Terrain, ...] = ()
    mission: Mission = field(default_factory=Mission)

    @cached_property
    def index(self) -> Index[Terrain]:
        return Index(self.terrain, [bounds_of(piece.ground) for piece in self.terrain])


class Referee(NamedTuple):
    """The referee's functions that a position offers as methods. The referee imports positions."""

    trial: Callable[[Position, str], Ruling]
    after: Callable[[Position, str, Sequence[int]], Position]
    reveal: Callable[[Position, str], tuple[Position, Ruling | None]]


@dataclass(frozen=True, kw_only=True)
class Position:
    """The state of a game between two orders. It never changes."""

    system: SystemSettings = field(compare=False)
    """The `System` being played."""

    units: tuple[Unit, ...]
    """Every unit, the destroyed included, in the scenario's order."""

    sides: tuple[str, ...]
    """The sides, in the order of their turns."""

    side: str
    """Whose turn it is or, where the sides share a turn, whose go."""

    phase: str
    """Which of the system's phases it is."""

    turn: int = 1
    """The game turn, in which each side plays once. It is 0 in a phase before the game."""

    notes: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Whatever the system remembers until this side's turn ends."""

    _table: Table
    _referee: Referee = field(compare=False, repr=False)
    _used: frozenset[tuple[str, str]] = frozenset()
    _acting: tuple[str, ...] = ()  # The units whose go it is, if not all of the side's.
    _resources: Mapping[str, Mapping[str, int]] = field(default_factory=dict, hash=False)
    _dice: Dice = field(default=Dice(), compare=False)
    _rolled: int = 0

    @property
    def size(self) -> Point:
        """The table's width and depth."""
        return self._table.size

    @property
    def terrain(self) -> Sequence[Terrain]:
        """Every piece of terrain."""
        return self._table.terrain

    @property
    def mission(self) -> Mission:
        """The scenario's mission, which is empty if it has none."""
        return self._table.mission

    @property
    def options(self) -> Any:
        """An instance of the system's `Options`."""
        return self.system.options

    @property
    def measure(self) -> Measure:
        """What every length here is in."""
        return self.system.measure

    @property
    def contact(self) -> float:
        """Bases are in contact at a gap or overlap of at most this."""
        return convert(CONTACT_INCHES, "in", self.system.measure)

    def show(self, length: float) -> str:
        """A length for a message: `3.54 in`."""
        return f"{show(length)} {self.measure}"

    def unit(self, name: str) -> Unit:
        """A unit by name, in any letter case. Raises `KeyError` if there is none."""
        return self._named[fold(name)]

    def has_used(self, unit: Unit, what: str = "move") -> bool:
        """Whether a unit has had its move this turn, or whatever else a manoeuvre `uses`."""
        return (unit.name, what) in self._used

    def resources(self, side: str) -> Mapping[str, int]:
        """How much a side has of each of the system's `resources`."""
        return {**self.system.resources, **self._resources.get(side, {})}

    def are_enemies(self, unit: Unit, other: Unit) -> bool:
        """Whether two units' sides are `hostile`. Allies count as friends."""
        return self.system.hostile(unit.side, other.side)

    def units_within(self, ground: Ground, distance: float, but: Unit | None = None) -> list[Unit]:
        """The units within a distance of some ground, leaving out `but`."""
        if not (shapes := parts(ground)):
            return []
        name = but.name if but else None
        near = self._index.near(bounds_of(shapes), distance)
        return [unit for unit in near if unit.name != name and within(shapes, unit, distance)]

    def enemies_within(self, ground: Ground, distance: float, of: Unit) -> list[Unit]:
        """The enemies `of` a unit that are within a distance of some ground."""
        if not (shapes := parts(ground)):
            return []
        near = self._index.near(bounds_of(shapes), distance)
        return [u for u in near if self.are_enemies(of, u) and within(shapes, u, distance)]

    def terrain_within(self, ground: Ground, distance: float, *kinds: str) -> list[Terrain]:
        """The terrain within a distance of some ground: of these kinds, or of any."""
        for kind in kinds:
            if kind not in self.system.terrain and kind != "impassable":
                _check_kind(self.system, kind)
        if not (shapes := parts(ground)):
            return []
        return [
            piece
            for piece in self._table.index.near(bounds_of(shapes), distance)
            if (not kinds or piece.kind in kinds) and within(shapes, piece, distance)
        ]

    def with_units(self, *units: Unit) -> Position:
        """As it would be with these units in place of those of the same names, or added."""
        merged = {unit.name: unit for unit in (*self.units, *units)}
        return replace(self, units=tuple(merged.values())) if units else self

    def noted(self, **notes: Any) -> Position:
        """As it would be with these notes too. A note of None is removed."""
        return replace(self, notes=with_notes(self.notes, notes))

    def trial(self, order: str) -> Ruling:
        """The ruling on an order's steps alone, whoever's turn it is and whatever `bars` it.

        This is how a rule asks whether a unit has some other legal move. Ask from `bars` or
        `pending`: a manoeuvre whose `judge` tried its own orders would never finish.
        """
        return self.cached(("trial", order), lambda: self._referee.trial(self, order))

    def after(self, order: str, dice: Sequence[int] = ()) -> Position:
        """The position that an order would lead to, if these were its dice. Nothing is played.

        It never uses the game's own coming rolls: with too few dice it raises `DiceWantedError`.
        An order that is refused raises `InputError`, with the reason.
        """
        return self._referee.after(self, order, dice)

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result of some slow, pure work on this position, done once for each key."""
        if key not in self._cache:
            self._cache[key] = compute()
        result: T = self._cache[key]
        return result

    @cached_property
    def _cache(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def _named(self) -> dict[str, Unit]:
        return {fold(unit.name): unit for unit in self.units}

    @cached_property
    def _index(self) -> Index[Unit]:
        present = [unit for unit in self.units if unit.ground]
        return Index(present, [bounds_of(unit.ground) for unit in present])


def _check_kind(system: SystemSettings, kind: str) -> None:
    """A misspelt kind would never be found. One that a variant has dropped is no mistake."""
    known = [each for base in type(system).__mro__ for each in getattr(base, "terrain", ())]
    if kind not in known:
        raise ValueError(f"unknown terrain kind {kind!r}: {suggest(kind, [*known, 'impassable'])}")
