"""A position, a ruling or an area as layers of shapes and labels, from the bottom up.

Layers say what each shape is. How that looks is for whatever draws them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from shapely.geometry.base import BaseGeometry

from drillbook.geometry.grids import Grid
from drillbook.geometry.lengths import show
from drillbook.geometry.poses import Point, midpoint
from drillbook.geometry.shapes import Shape, merged, parts
from drillbook.model.mission import waits_to_deploy
from drillbook.model.pieces import DESTROYED, LEADER, Model, Unit
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.model.search_results import Reach
from drillbook.model.settings import grid_of
from drillbook.model.system import system_of
from drillbook.orders.tags import tags_of
from drillbook.orders.vocabulary import terrain_of
from drillbook.referee.playing import refereeing

Role = Literal[
    "terrain",
    "grid",
    "threat",
    "reach",
    "guide",
    "swept",
    "ghost",
    "refused",
    "unit",
    "obstacle",
    "path",
]
"""What a layer is, in the order in which SVG paints them."""

OBJECTIVE = "objective"
"""The look of a `guide` that is an objective's radius."""


class Badge(NamedTuple):
    """One `letter` on a model's `base`, and what it means."""

    base: Shape
    letter: str
    meaning: str


@dataclass(frozen=True, slots=True)
class Layer:
    """One thing to draw.

    `shapes` are its ground, or for a `path` the line. An `area` stands in for them where it may
    have holes. `look` is a terrain's look or a reach's verb, `side` counts from 0, and `weight`
    runs from 0 to 1. Units also give each model's `bases`, the `fronts` to draw heavier, the
    `ticks` that show which way round and oval bases face, the `leader`'s base, and `badges` for
    models that have another role or carry others. A `grid`'s one shape spans the table.
    """

    role: Role
    shapes: Sequence[Shape] = ()
    label: str = ""
    label_at: Point | None = None
    area: BaseGeometry | None = None
    look: str = ""
    side: int = 0
    weight: float = 1.0
    bases: Sequence[Shape] = ()
    fronts: Sequence[Shape] = ()
    ticks: Sequence[Shape] = ()
    leader: Shape | None = None
    badges: Sequence[Badge] = ()
    grid: Grid | None = None
    tag: str = ""
    """A unit's short name, for where there is no room for its `label`."""


def terrain_layers(position: Position) -> Iterator[Layer]:
    """The terrain, with roads on top of what they cross, then any grid and mission outlines."""
    kinds = terrain_of(position.system)
    for piece in sorted(position.terrain, key=lambda piece: kinds[piece.kind].look == "road"):
        area = merged(piece.ground, 0.01)
        inside = area.centroid if area.contains(area.centroid) else area.representative_point()
        at = (inside.x, inside.y)
        yield Layer("terrain", piece.ground, piece.name, at, area, kinds[piece.kind].look)
    yield from grid_layers(position)
    yield from mission_layers(position)


def grid_layers(position: Position) -> Iterator[Layer]:
    """The hexes or squares, if the game has any."""
    if grid := grid_of(position.system):
        yield Layer("grid", [Shape.line([(0, 0), position.size])], grid=grid)


def mission_layers(position: Position) -> Iterator[Layer]:
    """The zones, while any unit waits to deploy, and the objectives."""
    mission = position.mission
    for side, zone in mission.zones.items() if any(map(waits_to_deploy, position.units)) else ():
        yield Layer("guide", label=f"{side}'s zone", area=merged(zone, 0.02))
    for each in mission.objectives:
        yield Layer("guide", (), each.name, each.at, merged(each.ground, 0.02), OBJECTIVE)


def unit_layer(position: Position, unit: Unit, role: Role = "unit") -> Layer:
    """A unit as it stands, or as a `ghost`, or as the ghost of a `refused` order."""
    leader = next((model for model in unit.models if model.role == LEADER), None)
    whole = unit.ranked and unit.ground and unit.ground[0].filled
    whole = whole and not (unit.size == 1 and _is_curved(unit.models[0]))
    singles = [] if whole else [model for model in unit.models if model.ground]
    return Layer(
        role,
        unit.ground,
        unit.name,
        unit.pose.at,
        side=position.sides.index(unit.side),
        bases=[shape for model in unit.models for shape in model.ground],
        fronts=[unit.front] if whole else [_front(m) for m in singles if not _is_curved(m)],
        ticks=[_tick(model) for model in singles if _is_curved(model)],
        leader=leader.ground[0] if leader and leader.ground and unit.size > 1 else None,
        badges=list(_badges(position, unit)) if role == "unit" else (),
    )


def unit_layers(position: Position) -> Iterator[Layer]:
    """Every unit on the table, with its tag."""
    tags = tags_of(position)
    for unit in position.units:
        if unit.ground:
            yield replace(unit_layer(position, unit), tag=tags[unit.name])


def guide_layers(position: Position, unit: Unit) -> list[Layer]:
    """What matters to a chosen unit, such as its front arc. Each is drawn as an outline."""
    with refereeing(position, f"the guides of {unit.name}"):
        guides = list(system_of(position).guides(position, unit)) if unit.ground else []
    return [
        Layer("guide", label=guide.label, area=merged(parts(guide.ground), 0.02))
        for guide in guides
    ]


def ruling_layers(position: Position, ruling: Ruling) -> Iterator[Layer]:
    """An order: the ground swept, each step's path and cost, the ghosts, and what is in the way."""
    trails = [*(cost.trail for cost in ruling.costs if cost.trail), *ruling.trails]
    if swept := [shape for trail in trails for shape in trail.ground]:
        yield Layer("swept", swept)
    for trail in ruling.trails:
        yield Layer("path", [Shape.line(trail.path)], weight=0.5)
    for cost in ruling.costs:
        if cost.trail:
            path = cost.trail.path
            middle = midpoint(path[(len(path) - 1) // 2], path[len(path) // 2])
            yield Layer("path", [Shape.line(path)], f"{cost.label} {show(cost.amount)}", middle)
    for ghost in ruling.ghosts:
        if ghost.ground:
            yield unit_layer(position, ghost, "refused" if ruling.breaches else "ghost")
    for breach in ruling.breaches:
        if breach.obstacle and (ground := breach.obstacle.ground):
            middle_point = merged(ground, 0.05).centroid
            yield Layer("obstacle", ground, breach.rule.id, (middle_point.x, middle_point.y))


def reach_layer(reach: Reach) -> Layer:
    """A reach, whose label says so if it is approximate, and whose weight is its chance."""
    label = reach.move if reach.exact else f"{reach.move} (approximate)"
    return Layer("reach", label=label, area=reach.area, look=reach.move, weight=reach.chance)


def area_layer(role: Role, area: BaseGeometry, label: str, weight: float = 1.0) -> Layer:
    """A `reach`, labelled with its verb, or for the terminal a `threat`, weighted by its odds."""
    return Layer(role, label=label, area=area, look=label, weight=weight)


def _badges(position: Position, unit: Unit) -> Iterator[Badge]:
    carried = position.cached("carried", lambda: _passenger_counts(position))
    for model in unit.models:
        if (count := carried.get(model.pose.at)) and model.ground:
            yield Badge(model.ground[0], str(count) if count < 10 else "+", "models carried")
        elif model.ground and (height := position.system.stands_at(model)):
            letter = show(height) if len(show(height)) == 1 else "^"
            yield Badge(model.ground[0], letter, f"stands {position.show(height)} up")
        elif model.role not in ("", LEADER) and model.ground and unit.size > 1:
            yield Badge(model.ground[0], model.role[0].upper(), model.role)


def _passenger_counts(position: Position) -> dict[Point, int]:
    """How many models are off the table at each place. They are in whatever stands just there."""
    living = (unit for unit in position.units if DESTROYED not in unit.marks)
    return Counter(model.pose.at for unit in living for model in unit.models if not model.ground)


def _is_curved(model: Model) -> bool:
    return model.base.round or model.base.oval


def _tick(model: Model) -> Shape:
    return Shape.line([model.pose.at, model.pose.point(ahead=model.base.depth / 2)])


def _front(model: Model) -> Shape:
    return Shape.line(model.base.corners(model.pose)[:2])
