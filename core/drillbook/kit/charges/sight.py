"""Whether a charger sees its target: its arc, and what is tall enough to be in the way."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType

import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.clipping import uncovered
from drillbook.geometry.gaps import gap, overlaps, within
from drillbook.geometry.lengths import margin
from drillbook.geometry.poses import Pose
from drillbook.geometry.shapes import Ground, Shape, merged, parts
from drillbook.geometry.sight import arc, degrees_off, sees
from drillbook.geometry.visibility import in_view
from drillbook.kit.charges.approach import screening
from drillbook.model.pieces import Piece, Terrain, Unit
from drillbook.model.position import Position
from drillbook.model.rules import Breach, Rule

_ALL_ROUND = 179.99
"""The widest arc whose outline does not touch itself."""


class ChargeSight:
    """How a charger sees its target, which `DeclareCharge` and `DirectCharge` both inherit."""

    rule: Rule
    """The rule that it cites."""

    heights: Mapping[str, float] = MappingProxyType({})
    """How tall each kind of terrain is. Only any other is asked if it `blocks_sight`, and then
    hides everything."""

    def view(self, unit: Unit) -> tuple[Ground, float]:
        """What a unit looks from, and how many degrees it sees to either side.

        From a point, such as its leader's, it sees whatever lies in the arc of its whole front.
        """
        return unit.front, 45

    def height(self, position: Position, unit: Unit) -> float:
        """How tall a unit is where it stands. By default all are alike, and hide one another.

        With `heights`, it is its profile's `height`, plus that of any hill under its centre.
        """
        if not self.heights:
            return 0.0
        hills = [kind for kind, what in position.system.terrain.items() if what.look == "hill"]
        under = position.terrain_within(unit.pose.at, 0, *hills) if hills else []
        raised = max((self.heights.get(piece.kind, 0.0) for piece in under), default=0.0)
        return float(unit.profile.height + raised)

    def blockers(self, position: Position, unit: Unit, target: Unit) -> Sequence[Piece]:
        """What may hide a target: by default, whatever is as tall as the taller of the two.

        Terrain hides nothing if it overlaps any of the target, or what the unit looks from in its
        `view`. Touching its edge is not enough.
        """
        reach = gap(unit, target) + target.width + target.depth + unit.width + unit.depth
        top = max(self.height(position, unit), self.height(position, target))
        return [
            piece
            for piece in self._as_tall_as(top, position, unit, reach)
            if piece.name != target.name
            and not (hasattr(piece, "kind") and overlaps(piece, target))
        ]

    def sees(self, position: Position, unit: Unit, target: Unit) -> bool:
        """Whether a unit sees a target: by default, from its `view` and past the `blockers`."""
        return not any(self._unseen(self.rule, position, unit, target))

    def _as_tall_as(self, top: float, position: Position, unit: Unit, reach: float) -> list[Piece]:
        """The other units of at least some height, and such terrain as it does not look out of."""
        eye = self.view(unit)[0]

        def hides(piece: Terrain) -> bool:
            tall = self.heights.get(piece.kind, math.inf if piece.blocks_sight else -math.inf)
            inside = overlaps(piece, eye) or (
                _is_point(eye) and within(piece, eye, 0) and overlaps(piece, unit)
            )
            return tall >= top and not inside

        others = position.units_within(unit, reach, unit)
        return [
            *(each for each in others if self.height(position, each) >= top),
            *filter(hides, position.terrain_within(unit, reach)),
        ]

    def _unseen(self, rule: Rule, position: Position, unit: Unit, target: Unit) -> Iterator[Breach]:
        (eye, degrees), facing = self.view(unit), unit.pose.facing
        edge = unit.front if _is_point(eye) else eye
        if not sees(edge, target, (), facing, degrees):
            off = degrees_off(edge, target, facing)
            outside = f"{margin(off, degrees)}° outside the front arc of {unit.name}"
            yield rule.breach(f"{target.name} is {outside}", off, degrees, target)
            return
        blockers, seen = self.blockers(position, unit, target), target.ground
        if _is_point(eye) and degrees < 180:
            ahead = front_arc(unit, degrees, 2 * sum(position.size))
            seen, degrees = uncovered(target, uncovered(target, ahead)) or seen, 180
        if not sees(eye, seen, blockers, facing, degrees):
            screen = screening(eye, seen, blockers)
            by = f" by {' and '.join(each.name for each in screen)}" if screen else ""
            message = f"{target.name} is hidden from {unit.name}{by}"
            yield rule.breach(message, obstacle=screen[0] if screen else target)

    def _ground_in_sight(self, position: Position, unit: Unit, reach: float) -> list[Shape]:
        """Where, within some reach, a unit would see the tallest of its enemies."""
        eye, degrees = self.view(unit)
        enemies = [each for each in position.units if position.are_enemies(unit, each)]
        top = max(self.height(position, each) for each in (unit, *enemies) if each.on_table)
        blockers = self._as_tall_as(top, position, unit, reach)
        area = merged([shape.grown(reach) for shape in parts(eye)])
        pose, width, fan = unit.pose.shifted(ahead=unit.depth / 2), unit.width, _ALL_ROUND
        if degrees < 180:
            area &= front_arc(unit, degrees, 2 * reach).outline()
        if _is_point(eye):
            pose, width = Pose(*parts(eye)[0].points[0], pose.facing), 0.0
        else:
            fan = min(fan, degrees)

        def seen_past(things: Iterable[Piece]) -> BaseGeometry:
            return merged(in_view(pose, width, fan, [reach + unit.depth], things)[0])

        views = [seen_past(blockers)]
        for piece in blockers:
            # Terrain does not hide what stands in it.
            if getattr(piece, "kind", "impassable") != "impassable":
                others = [each for each in blockers if each is not piece]
                views.append(seen_past(others) & merged(piece.ground))
        patches = [part for view in views for part in shapely.get_parts(view & area) if part.area]
        return [Shape.polygon([(x, y) for x, y in each.exterior.coords[:-1]]) for each in patches]


def front_arc(unit: Unit, degrees: float, length: float) -> Shape:
    return arc(unit.pose.shifted(ahead=unit.depth / 2), unit.width, degrees, length)


def _is_point(ground: Ground) -> bool:
    return [(len(shape.points), shape.radius) for shape in parts(ground)] == [(1, 0)]
