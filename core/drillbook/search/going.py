"""The ground round a unit, as it bears on one kind of move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.gaps import gap, overlaps, within
from drillbook.geometry.shapes import Ground, Shape, merged
from drillbook.model.piece_data import TerrainData
from drillbook.model.pieces import Piece, Terrain, Unit
from drillbook.search.asking import Asker
from drillbook.search.bare import Bare, Effect, Straight

_WIDEST_BERTH = 24.0
"""Inches beyond its range at which a piece might still matter to a move."""


@dataclass
class Going:
    """One allowance, and what a move that has it must keep out of.

    Shapes are grown by the gap that they demand. A move `confined` to some ground keeps its
    centre there. It is `doubtful` if it lets through much that the judge may refuse.
    """

    budget: float
    units: list[Shape] = field(default_factory=list)
    terrain: dict[str, list[Shape]] = field(default_factory=dict)
    ends: list[Shape] = field(default_factory=list)
    slow: list[tuple[Terrain, Effect]] = field(default_factory=list)
    confined: list[Shape] = field(default_factory=list)
    doubtful: bool = False

    @property
    def closed(self) -> list[Shape]:
        """The terrain to keep out of, whatever its kind."""
        return [shape for shapes in self.terrain.values() for shape in shapes]


class Survey:
    """Each piece within a distance of a mover, with what it does to the move."""

    def __init__(
        self, asker: Asker, bare: Bare, straight: Straight | None, mover: Ground, distance: float
    ) -> None:
        self._asker, self._mover, self._distance = asker, mover, distance
        position, wide = asker.position, distance + _WIDEST_BERTH * asker.inch

        def effect(piece: Terrain | Unit, solid: bool) -> Effect:
            if straight:
                return bare.effect(piece, straight)
            return Effect(0.0, 0.0) if solid else Effect()

        units = position.units_within(mover, wide, but=asker.unit)
        self._units = [(unit, effect(unit, True)) for unit in units]
        terrain = position.terrain_within(mover, distance + 2 * asker.inch)
        self._terrain = [(piece, effect(piece, piece.kind == "impassable")) for piece in terrain]
        self._hidden: set[str] = set()
        if straight:
            self._terrain = [
                (self._opened(*each, bare, straight), each[1]) for each in self._terrain
            ]
            self._hidden = {
                unit.name for unit, its in self._units if self._hides(unit, its, bare, straight)
            }
        if any(its.end and within(mover, unit, its.end) for unit, its in self._units):
            # Units are too awkward to set beside a trial order, so a rock stands in for them.
            rock = effect(TerrainData("rock", "impassable", ()), True)
            self._units = [
                (unit, rock if (its.during, its.end) == (rock.during, rock.end) else its)
                for unit, its in self._units
            ]

    def goings(self, usual: float, here: float) -> list[Going]:
        """Each allowance that the ground offers, the greatest first.

        `usual` is the allowance on a bare table, and `here` that of a slight move on this one.
        """
        centre = Shape.circle(self._asker.start.at)
        quick = {
            (effect.within, piece.kind)
            for piece, effect in self._terrain
            if effect.within and effect.within > usual and within(centre, piece, 0)
        }
        less = {e.touching for _, e in self._terrain if e.touching and e.touching < usual}
        if here != usual and here not in less and here not in {budget for budget, _ in quick}:
            return [self._going(here, usual=min(less, default=usual))]
        found = [self._going(budget, usual=0, keeping_to=kind) for budget, kind in sorted(quick)]
        for budget in sorted({usual, *less}, reverse=True):
            slower = [p for p, e in self._terrain if e.touching and e.touching < budget]
            if not any(overlaps(self._mover, piece, 0.5 * self._asker.inch) for piece in slower):
                found.append(self._going(budget, usual=budget))
        if self._hidden:
            found.append(self._going(usual, usual=usual, unseen=True))
        return found

    def _opened(self, piece: Terrain, effect: Effect, bare: Bare, straight: Straight) -> Terrain:
        """A piece that hinders, less the ground where another lies over it and undoes that."""
        if effect.during is None and effect.touching is None:
            return piece
        ways = [
            shape
            for way, its in self._terrain
            if its.during is None
            and its.touching is None
            and overlaps(way, piece)
            and bare.opens(way, piece, straight)
            for shape in way.ground
        ]
        if not ways:
            return piece
        left = merged(piece.ground, 0.01, outside=True).difference(merged(ways, 0.01))
        return TerrainData(piece.name, piece.kind, triangles(left), piece.blocks_sight)

    def _hides(self, unit: Unit, effect: Effect, bare: Bare, straight: Straight) -> bool:
        """Whether the gap to keep from a unit may lapse here, for want of a line of sight."""
        if not effect.during or not within(self._mover, unit, self._distance + effect.during):
            return False
        near = (p for p, _ in self._terrain if p.blocks_sight and within(p, unit, effect.during))
        return any(bare.hidden(unit, straight, effect.during, screen) for screen in near)

    def _going(
        self, budget: float, usual: float, keeping_to: str = "", *, unseen: bool = False
    ) -> Going:
        going = Going(budget, doubtful=unseen)
        for unit, effect in self._units:
            hidden = unseen and unit.name in self._hidden
            self._add(unit, Effect(0.0, 0.0) if hidden else effect, going.units, going.ends)
        for piece, effect in self._terrain:
            if piece.kind == keeping_to:
                going.confined += piece.ground
            elif keeping_to and effect.during is not None:
                # A road may run through what is otherwise closed, so the judge has the say.
                continue
            if effect.touching is not None and effect.touching < usual:
                effect = Effect(effect.during or 0.0, effect.end)
            if effect.during is not None and overlaps(self._mover, piece):
                # What is closed may let out a mover that starts in it, so the judge has the say.
                going.doubtful = True
                continue
            self._add(piece, effect, going.terrain.setdefault(piece.kind, []), going.ends)
            if effect.rate > 1 or effect.toll:
                going.slow.append((piece, effect))
        return going

    def _add(self, piece: Piece, effect: Effect, during: list[Shape], ends: list[Shape]) -> None:
        """Whatever the mover starts too near may stay so near, as `keep_clear` has it."""
        widest = max(effect.during or 0.0, effect.end or 0.0)
        if effect.during is effect.end is None:
            return
        start = gap(self._mover, piece, widest + self._distance)
        if start > widest + self._distance:
            return
        near = [s for s in piece.ground if within(self._mover, s, widest + self._distance)]
        if effect.during is not None and (start > 0 or not overlaps(self._mover, piece)):
            during += [shape.grown(min(effect.during, start)) for shape in near]
        if effect.end is not None:
            crowded = (effect.during or 0.0) if effect.crowded is None else effect.crowded
            end = effect.end if start > effect.end + 1e-6 else min(crowded, start)
            ends += [shape.grown(end) for shape in near]


def edges(size: tuple[float, float], centre: tuple[float, float], distance: float) -> list[Shape]:
    """The ground beyond the table's edges, as far as it is within a distance of a place."""
    west, south, east, north = Shape.circle(centre, distance).bounds
    return list(
        _boxes(
            (west, south, 0, north),
            (size[0], south, east, north),
            (west, south, east, 0),
            (west, size[1], east, north),
        )
    )


def _boxes(*boxes: Sequence[float]) -> Iterator[Shape]:
    for west, south, east, north in boxes:
        if west < east and south < north:
            yield Shape.polygon([(west, south), (west, north), (east, north), (east, south)])


def outside(ground: Sequence[Shape], centre: tuple[float, float], distance: float) -> list[Shape]:
    """Everything round a place but some ground, or nothing if there is no such ground."""
    if not ground:
        return []
    box = shapely.box(*Shape.circle(centre, distance + 1).bounds)
    return triangles(box.difference(merged((shape.grown(1e-4) for shape in ground), 0.01)))


def triangles(area: BaseGeometry) -> list[Shape]:
    cut = shapely.get_parts(shapely.constrained_delaunay_triangles(area))
    corners = shapely.get_coordinates(cut).reshape(-1, 4, 2)[:, :3].tolist()
    return [Shape.polygon([(x, y) for x, y in each]) for each in corners]
