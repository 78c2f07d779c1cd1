"""The terms of a move: what it keeps clear of, what it passes through, and what ground costs.

A manoeuvre yields them from `terms`. The judge and the search both read them through `MoveTerms`,
so a rule is stated once. Blocks and loose models share everything here.
"""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import chain, pairwise
from typing import Any, Literal, TypeVar

import shapely

from drillbook.geometry.collisions import spans
from drillbook.geometry.gaps import gap, overlaps, within
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.motions import Motion, sweep
from drillbook.geometry.poses import Pose
from drillbook.geometry.shapes import Base, Bounds, Ground, Shape, bounds_of, merged, parts
from drillbook.model.elevation import are_level, has_floors, level_with
from drillbook.model.forms import Form
from drillbook.model.pieces import Model, Piece, Unit
from drillbook.model.position import Position
from drillbook.model.rulebook import IMPASSABLE, OVERLAP, TABLE_EDGE
from drillbook.model.rules import Breach, Rule
from drillbook.referee.landing import impassable, on_the_table

T = TypeVar("T")

Things = str | Collection[str]
"""`enemies`, `friends`, `units` for both, or a kind of terrain; or several of those."""

_UNITS = ("enemies", "friends", "units")


class Term:
    """One thing that a manoeuvre declares about itself."""


@dataclass(frozen=True)
class KeepClear(Term):
    """A move stays `by` so far from some things: `KeepClear(KEEP_AWAY, "enemies", by=1)`.

    `of` is `enemies`, `friends`, `units`, the table's `edge` or a kind of terrain, or several of
    those. With no `by` it may touch but not enter, which is how terrain is banned.
    """

    rule: Rule
    of: Things
    by: float = 0.0
    _: KW_ONLY

    when: Literal["moving", "passing", "ending", "after", "between"] = "moving"
    """`passing` is on the way, `ending` where it stops, and `moving` both. A block may also keep
    clear `after` each of the `steps`, or at some point `between` each two of them."""

    strictly: bool = False
    """Whether a gap of exactly `by` is too close."""

    excused: bool = True
    """Whether it may stay as near as it starts to anything that it starts too near. With `after`
    and no gap to keep, it may also stay in whatever it is in as those steps begin."""

    only: Callable[[Any], bool] | None = None
    """Picks the units or terrain that count."""

    what: str = ""
    """How a refusal starts, such as `its front comes`. With `{}` for a name, all that it says."""

    steps: tuple[Form, ...] = ()
    """The only steps of a block that it binds on the way. With none, it binds all. The end of the
    move is bound whatever its steps, unless `when` is `passing`."""

    whole: bool = False
    """Whether all of a block counts, whatever its steps sweep."""

    eased_to: float | None = None
    """A smaller gap, from whatever a block is within `by` of as it starts every step."""

    def __post_init__(self) -> None:
        # The searches use terms as keys, so lists and sets that a game gives are made tuples.
        for name in ("of", "steps"):
            if not isinstance(given := getattr(self, name), str | tuple):
                object.__setattr__(self, name, tuple(given))


@dataclass(frozen=True)
class PassThrough(Term):
    """Things that hinder a move only where it ends: `PassThrough("friends")`.

    `of` and `only` are as for `KeepClear`. A flyer passes through `("units", "impassable")`.
    It lifts every `KeepClear` of those things on the way, a gap to keep included.
    """

    of: Things
    _: KW_ONLY
    only: Callable[[Any], bool] | None = None


@dataclass(frozen=True)
class TerrainCost(Term):
    """What some kinds of terrain cost to cross: `TerrainCost("wood", times=2)`.

    Distance counts so many `times` while any of the mover is in it. Of several, the dearest
    applies. A `toll` is paid for each piece that the mover comes to, or sets out from. Pieces
    of one kind that touch or lie end to end, and are crossed together, are paid for as one. A
    block's step that does not sweep the `whole` of it pays only for what its front comes to.
    """

    of: Things
    times: float = 1.0
    toll: float = 0.0


COMMON = (
    KeepClear(TABLE_EDGE, "edge"),
    KeepClear(IMPASSABLE, "impassable"),
    KeepClear(OVERLAP, "units"),
)
"""What every move keeps clear of, unless it declares the same rule for the same things itself."""

_LANDING = (
    KeepClear(IMPASSABLE, "impassable", when="ending", excused=False),
    KeepClear(OVERLAP, "units", when="ending", excused=False),
)


def names_in(things: Things) -> Collection[str]:
    return (things,) if isinstance(things, str) else things


def are_joined(one: Piece, other: Piece, contact: float) -> bool:
    """Whether two pieces are parts of one thing, such as a hedge's two lengths by a gate."""
    alike = hasattr(one, "kind") and one.kind == getattr(other, "kind", None)
    return one is other or (alike and (within(one, other, contact) or _in_line(one, other)))


def _in_line(one: Piece, other: Piece) -> bool:
    """Whether two thin pieces lie end to end, with a gap that is shorter than either."""
    sizes = [_thickness_and_length(each.ground) for each in (one, other)]
    thickest, shortest = max(each[0] for each in sizes), min(each[1] for each in sizes)
    together = _thickness_and_length([*one.ground, *other.ground])[0]
    return together < 1.5 * thickest < shortest / 2 and within(one, other, shortest)


def _thickness_and_length(ground: Sequence[Shape]) -> list[float]:
    corners = shapely.get_coordinates(shapely.oriented_envelope(merged(ground, 0.01))).tolist()
    return sorted(math.dist(*side) for side in pairwise(corners[:3]))


def count_crossings(
    pieces: Iterable[Piece], contact: float, already_across: Sequence[Piece] = ()
) -> int:
    """How many things a mover crosses in some pieces, if those of one kind that join are one.

    They join if they touch, or are thin and lie end to end on both sides of a gate. Whatever is
    joined to a piece that it is `already_across` is not counted.
    """
    groups: list[list[Piece]] = []
    for piece in (*already_across, *pieces):
        met = [g for g in groups if any(are_joined(piece, other, contact) for other in g)]
        groups = [*(g for g in groups if g not in met), [piece, *chain(*met)]]
    return sum(not any(piece in already_across for piece in group) for group in groups)


class MoveTerms:
    """The terms of one unit's move in one position, and what they come to on its table."""

    def __init__(self, position: Position, unit: Unit, terms: Iterable[Term]) -> None:
        self.position, self.unit = position, unit
        self._terms = tuple(terms)
        self._around: dict[Hashable, list[tuple[Piece, Bounds]]] = {}
        for term in self._terms:
            if not isinstance(term, Term):
                raise TypeError(f"`terms` gave a {type(term).__name__}, which is not a term")
        own = self.of_type(KeepClear)
        restated = {(term.rule.id, term.of) for term in own if isinstance(term.of, str)}
        common = [term for term in COMMON if (term.rule.id, term.of) not in restated]
        self.clearances = [*common, *own]
        self.passes = self.of_type(PassThrough)
        self.terrain_costs = self.of_type(TerrainCost)

    def of_type(self, kind: type[T]) -> list[T]:
        """The terms of one class, in the order declared."""
        return [term for term in self._terms if isinstance(term, kind)]

    def in_force(self, rule: Rule) -> bool:
        """Whether a rule binds, which it does unless a variant waives it."""
        return rule.id not in self.position.system.waives

    def pieces(self, things: Things, ground: Ground, distance: float = 0.0) -> list[Piece]:
        """Those of some things that are within a distance of some ground. Bridges count."""
        if not (shapes := parts(ground)) or not things:
            return []
        # An order is judged many times as it is drafted, so what lies round the unit is kept.
        west, south, east, north = bounds_of(shapes)
        x, y, _ = self.unit.pose
        reach = max(x - west, east - x, y - south, north - y) + distance
        key = (things if isinstance(things, str) else tuple(things), math.frexp(reach + 1)[1])
        if key not in self._around:
            square = Base(side := 2.0 ** (key[1] + 1), side).at(Pose(x, y))
            found = self._looked_up(names_in(things), square)
            self._around[key] = [(each, bounds_of(each.ground)) for each in found if each.ground]
        by = distance + EPSILON
        return [
            piece
            for piece, box in self._around[key]
            if box[0] - by <= east and box[2] + by >= west and box[1] - by <= north
            if box[3] + by >= south and within(shapes, piece, distance)
        ]

    def _looked_up(self, names: Collection[str], area: Shape) -> list[Piece]:
        position = self.position
        found: list[Piece] = []
        if any(name in _UNITS for name in names):
            near = position.units_within(area, 0, but=self.unit)
            found += [unit for unit in near if self._is_among(unit, names)]
        if "impassable" in names:
            found += impassable(position, area)
        if kinds := [name for name in names if name not in (*_UNITS, "impassable", "edge")]:
            found += position.terrain_within(area, 0, *kinds)
        return found

    def kept_from(self, term: KeepClear, ground: Ground, *, ending: bool = False) -> list[Piece]:
        """The pieces near some ground that a term binds: on the way, or with `ending` at rest."""
        found = self.pieces(term.of, ground, term.by)
        found = [piece for piece in found if term.only(piece)] if term.only else found
        if term.rule.id == OVERLAP.id and has_floors(self.position.system):
            found = [level for piece in found if (level := self._level_part(piece))]
        return found if ending else [piece for piece in found if not self.passes_through(piece)]

    def binds(self, term: KeepClear, piece: Piece) -> bool:
        """Whether a piece is one of the things that a term names."""
        return self._is_among(piece, names_in(term.of)) and (not term.only or term.only(piece))

    def passes_through(self, piece: Piece) -> bool:
        return any(
            self._is_among(piece, names_in(term.of)) and (not term.only or term.only(piece))
            for term in self.passes
        )

    def keeps_to_table(self, term: KeepClear) -> bool:
        """Whether a term keeps a mover from crossing the table's edge on its way."""
        passed = any("edge" in names_in(each.of) for each in self.passes)
        return "edge" in names_in(term.of) and not passed

    def breaches(
        self,
        term: KeepClear,
        way: Ground,
        end: Ground,
        start: Ground,
        who: str = "",
        *,
        among: Iterable[Piece] | None = None,
    ) -> Iterator[Breach]:
        """How a mover breaks a term, given the ground that it covers on its way and at its end.

        `among` are the pieces to test, if they have been looked up already.
        """
        way = () if term.when == "ending" else parts(way)
        end = parts(end) if term.when in ("moving", "ending") else ()
        covered = [*way, *end]
        verb = term.what or ("ends" if term.when == "ending" else "comes" if term.by else "goes")
        what = f"{who} {verb}".lstrip()
        if self.keeps_to_table(term):
            yield from on_the_table(self.position, covered, what)
        for piece in self.kept_from(term, covered, ending=True) if among is None else among:
            for breach in term.rule.keep_clear(
                end if self.passes_through(piece) else covered,
                [piece],
                term.by,
                what=what,
                strictly=term.strictly,
                start=start if term.excused else None,
            ):
                if "{}" not in what:
                    yield breach
                elif not overlaps(covered, piece, self.position.contact):
                    yield replace(breach, message=what.format(piece.name))

    def obstacles(
        self, terms: Iterable[KeepClear], area: Ground, start: Ground, *, ending: bool = False
    ) -> list[tuple[Piece, float]]:
        """For a search: each piece that some terms keep a mover from within an area, and how far.

        Waived rules are left out. With `ending`, the referee's rules for landing are added.
        """
        gaps: dict[tuple[Shape, ...], tuple[Piece, float]] = {}
        for term in (*terms, *(_LANDING if ending else ())):
            if not self.in_force(term.rule):
                continue
            for piece in self.kept_from(term, area, ending=ending):
                keep = term.by
                if term.excused and (before := gap(start, piece, keep)) <= keep + EPSILON:
                    if overlaps(start, piece, self.position.contact):
                        continue
                    keep = min(keep, before)
                key = tuple(piece.ground)
                if key not in gaps or gaps[key][1] < keep:
                    gaps[key] = (piece, keep)
        return list(gaps.values())

    def rate(self, ground: Ground, motion: Motion) -> float:
        """How many times its length a motion costs, for the terrain that a mover is in."""
        swept = sweep(ground, motion) if self.terrain_costs else ()
        stretches = [
            (start, end, term.times)
            for term in self.terrain_costs
            if term.times != 1 and (near := self.pieces(term.of, swept, self.position.contact))
            for start, end in spans(ground, motion, [s for piece in near for s in piece.ground])
        ]
        moments = sorted({0.0, 1.0, *(moment for each in stretches for moment in each[:2])})
        return sum((b - a) * _dearest(stretches, (a + b) / 2) for a, b in pairwise(moments))

    def tolls(self, ground: Ground, leading: Ground, motion: Motion) -> float:
        """What a mover pays for the pieces that its `leading` part comes to in a motion."""
        owed, contact = 0.0, self.position.contact
        for term in self.terrain_costs:
            near = self.pieces(term.of, sweep(leading, motion), contact) if term.toll else ()
            if met := [piece for piece in near if spans(leading, motion, piece)]:
                owed += term.toll * count_crossings(met, contact, self._across(term.of, ground))
        return owed

    def opening_tolls(self, start: Ground) -> dict[str, float]:
        """What a mover pays, by kind of terrain, to move off the pieces that it stands across."""
        owed = {
            kind: term.toll * count_crossings(self._across(kind, start), self.position.contact)
            for term in self.terrain_costs
            if term.toll
            for kind in names_in(term.of)
        }
        return {kind: toll for kind, toll in owed.items() if toll}

    def _across(self, kinds: Things, ground: Ground) -> list[Piece]:
        return [piece for piece in self.pieces(kinds, ground) if overlaps(ground, piece)]

    def _level_part(self, piece: Any) -> Piece | None:
        """As much of a unit or a model as stands on the mover's floor."""
        system = self.position.system
        mover: Model = getattr(self, "model", None) or self.unit.models[0]
        if hasattr(piece, "models"):
            return level_with(system, mover, piece)
        return piece if hasattr(piece, "kind") or are_level(system, mover, piece) else None

    def _is_among(self, piece: Any, names: Collection[str]) -> bool:
        if hasattr(piece, "kind"):
            return piece.kind in names
        hostile = self.position.are_enemies(self.unit, piece)
        return "units" in names or ("enemies" if hostile else "friends") in names


def _dearest(stretches: Sequence[tuple[float, float, float]], moment: float) -> float:
    return max((times for start, end, times in stretches if start < moment < end), default=1.0)
