"""Setting an army out in lines, in its own half of the table."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Base, Bounds, Shape
from drillbook.model.position import Position

APART_INCHES = 24.0
"""Between the armies' front lines, if there is room."""

CLOSEST_INCHES = 12.0
GAP_INCHES = 1.5
"""Between units, and from the edge and impassable ground: more than any game here demands."""


class TableHalf(NamedTuple):
    """One side's half, as that side sees it: x from its left, and y from its own edge."""

    position: Position
    north: bool

    def inches(self, figure: float) -> float:
        return convert(figure, "in", self.position.measure)

    def on_table(self, place: Point) -> Point:
        width, depth = self.position.size
        return (width - place[0], depth - place[1]) if self.north else place

    def is_clear(self, place: Point, extent: Bounds) -> bool:
        """Whether a unit would stand well clear of impassable ground and of buildings."""
        west, south, east, north = extent
        middle = self.on_table((place[0] + (west + east) / 2, place[1] + (south + north) / 2))
        ground: Shape = Base(east - west, north - south).at(Pose(*middle))
        kinds = self.position.system.terrain
        barred = [kind for kind in kinds if kinds[kind].look in ("impassable", "building")]
        near = self.inches(GAP_INCHES)
        return not self.position.terrain_within(ground, near, "impassable", *barred)


def deploy(half: TableHalf, extents: Sequence[Bounds]) -> tuple[list[Point], float] | None:
    """A place for each unit, and how far the front line is from its edge. None if they do not fit.

    An extent is the box round a unit that faces north at (0, 0).
    """
    depth = half.position.size[1] / 2
    usual = max(depth - half.inches(APART_INCHES) / 2, depth / 2)
    furthest = max(depth - half.inches(CLOSEST_INCHES) / 2, usual)
    for front in (usual, (usual + furthest) / 2, furthest):
        for centred in (True, False):
            if places := _place_in_lines(half, extents, front, centred=centred):
                return [half.on_table(place) for place in places], front
    return None


def _place_in_lines(
    half: TableHalf, extents: Sequence[Bounds], front: float, *, centred: bool
) -> list[Point] | None:
    """Lines from the front backwards, with the deepest units first so that little room is lost."""
    gap, width = half.inches(GAP_INCHES), half.position.size[0]
    waiting = sorted(range(len(extents)), key=lambda n: extents[n][1] - extents[n][3])
    places: dict[int, Point] = {}
    while waiting:
        filled = list(accumulate(extents[n][2] - extents[n][0] + gap for n in waiting))
        line = waiting[: bisect(filled, width - gap)]
        if not line or front - (depth := extents[line[0]][3] - extents[line[0]][1]) < gap / 3:
            return None
        line = line[1::2][::-1] + line[::2]
        left = (width - filled[len(line) - 1] + gap) / 2 if centred else gap
        placed = dict(_place_side_by_side(half, {n: extents[n] for n in line}, left, front))
        places |= placed
        waiting = [n for n in waiting if n not in placed]
        front -= depth + gap if placed else gap
    return [places[n] for n in range(len(extents))]


def _place_side_by_side(
    half: TableHalf, extents: dict[int, Bounds], left: float, front: float
) -> Iterator[tuple[int, Point]]:
    """Units side by side from the left, each shifted along past whatever is in its way."""
    gap, width = half.inches(GAP_INCHES), half.position.size[0]
    for n, extent in extents.items():
        west, _, east, north = extent
        start = left
        while start + east - west <= width - gap / 3:
            if half.is_clear(place := (start - west, front - north), extent):
                yield n, place
                left = start + east - west + gap
                break
            start += max(gap / 3, width / 200)
