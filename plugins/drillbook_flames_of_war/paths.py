"""The ground that a team covers as it moves, and what is near enough to matter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from drillbook import Model, Position, Rule, Terrain, Unit, kit
from drillbook_flames_of_war import rules
from drillbook_flames_of_war.boarding import Mounting
from drillbook_flames_of_war.profiles import inches
from drillbook_flames_of_war.terrain import TerrainArea, terrain_areas

NO_DASH_INCHES = 8
KEEP_AWAY_INCHES = 2

_ROAD_TOLERANCE = 1e-5
"""A centre on a road's very edge is on the road."""


def is_tank_or_gun(team: Model) -> bool:
    """Whether it is a tank or a gun."""
    return bool(team.profile.type != "infantry")


def blocking_rule(position: Position, team: Model, friendly: bool, other: Model) -> Rule | None:
    """The rule that stops a team from passing through another, if any does."""
    solid = is_tank_or_gun(team) and is_tank_or_gun(other)
    if friendly and position.options.pass_through_friends and not solid:
        return None
    return rules.PASS_THROUGH if solid or friendly else kit.OVERLAP


class PathLeg(NamedTuple):
    """A straight part of a path. `start` is the length of the path before it."""

    pose: kit.Pose
    slide: kit.Slide
    start: float
    length: float

    body: kit.Base
    """The size of the team's body, across the leg and along it."""

    def distance_at(self, share: float) -> float:
        """How far the team has gone in all, after a share of this leg."""
        return self.start + share * self.length

    def swept(self, size: kit.Base, first: float = 0.0, last: float = 1.0) -> kit.Shape:
        """What the front half of something passes over between two shares of this leg."""
        if size.round:
            ends = [self.pose.point(ahead=share * self.length) for share in (first, last)]
            return (
                kit.Shape.line(ends, size.width / 2)
                if last > first
                else size.at(self.pose_at(first))
            )
        depth = (last - first) * self.length + size.depth / 2
        return kit.Base(size.width, depth).at(self.pose_at(first).shifted(ahead=depth / 2))

    def pose_at(self, share: float) -> kit.Pose:
        """The team's pose after a share of this leg."""
        return self.slide.part(share).pose(self.pose)


class TeamPath:
    """One team's path: its straight legs, the ground that it sweeps and the roads that it uses."""

    def __init__(
        self,
        walk: kit.Walk,
        roads: Sequence[kit.Shape],
        walls: kit.Ground = (),
        slow: Sequence[TerrainArea] = (),
    ) -> None:
        """It goes sideways on a leg if that gets it past the `walls`, or less `slow` terrain."""
        self.walk, self.team = walk, walk.model
        line = kit.Shape.line(walk.points)
        self.roads = [road for road in roads if kit.within(line, road, _ROAD_TOLERANCE)]
        self.dashes = walk.moves and walk.speed == "dash"
        self.legs: list[PathLeg] = []
        base, body, gone = self.team.base, self.team.body, 0.0

        def hindrance(leg: PathLeg) -> tuple[bool, int]:
            swept = leg.swept(leg.body)
            return kit.overlaps(swept, walls), sum(kit.overlaps(swept, area) for area in slow)

        for pose, slide in walk.legs():
            leg = PathLeg(pose, slide, gone, slide.length(pose.at), body)
            if body.width > body.depth and (walls or slow) and any(hindrance(leg)):
                leg = min(leg, leg._replace(body=kit.Base(body.depth, body.width)), key=hindrance)
            self.legs.append(leg)
            gone = leg.distance_at(1)
        end = walk.end.pose
        self.swept_base = self.swept_body = [*(leg.swept(base) for leg in self.legs), base.at(end)]
        if body != base or any(leg.body != body for leg in self.legs):
            self.swept_body = [*(leg.swept(leg.body) for leg in self.legs), body.at(end)]

    def planned_end(self) -> Model:
        """The team once it has gone as planned."""
        end = self.walk.end
        return end.marked("off-table") if isinstance(self.walk, Mounting) else end

    def pose_after(self, along: float) -> kit.Pose:
        """Where the team is when it has gone so far, before any turn there."""
        for leg in reversed(self.legs):
            if along > leg.start + kit.EPSILON:
                return leg.pose_at(min(1.0, (along - leg.start) / leg.length))
        return self.team.pose

    @cached_property
    def on_road(self) -> bool:
        """Whether its centre never leaves a road."""
        return self.walk.keeps_to(self.roads)

    def enters(self, area: TerrainArea) -> bool:
        """Whether any of its move is in an area of terrain."""
        if self.roads:
            return any(True for _ in self.entries(area))
        return kit.overlaps([self.team.body.at(self.team.pose), *self.swept_body], area)

    def entries(self, area: TerrainArea) -> Iterator[float]:
        """How far it has gone each time that it enters an area of terrain, or sets off in it."""
        body = self.team.body
        inside = kit.overlaps(body.at(self.team.pose), area)
        if not (inside or kit.overlaps(self.swept_body, area)):
            return
        counted = inside and self.walk.moves and not self._is_on_road(self.team.pose)
        if counted:
            yield 0.0
        for leg in self.legs:
            carried_on, inside = inside, False
            for first, last in kit.spans(leg.body.at(leg.pose), leg.slide, area):
                if first > 0 or not carried_on:
                    counted = False
                    met = first or kit.first_meeting(leg.swept(leg.body, 0, 0), leg.slide, area)
                    if met is None or met >= last:
                        continue
                    first = met
                inside = last == 1
                if not counted and (off := self._leaves_road(leg, first, last)) is not None:
                    counted = True
                    # Its nose leaves the road half a length before its centre does.
                    yield leg.distance_at(max(first, off - leg.body.depth / 2 / leg.length))
        end = self.walk.end.pose
        if not inside and kit.overlaps(body.at(end), area) and not self._is_on_road(end):
            arrivals = (
                leg for leg in self.legs[-1:] if kit.overlaps(leg.body.at(leg.pose_at(1)), area)
            )
            yield next((leg.start for leg in arrivals), self.walk.length)

    def _is_on_road(self, pose: kit.Pose) -> bool:
        return kit.within(kit.Shape.circle(pose.at), self.roads, _ROAD_TOLERANCE)

    def _leaves_road(self, leg: PathLeg, first: float, last: float) -> float | None:
        """The first share of a leg, between these two, at which its centre is off the road."""
        centre = kit.Shape.circle(leg.pose.at)
        for on, off in kit.spans(centre, leg.slide, self.roads, _ROAD_TOLERANCE):
            if on <= first < off:
                return off if off < last else None
        return first


@dataclass(frozen=True)
class TeamMove(kit.LooseMove):
    """A unit's move and its surroundings, which are looked up once for all its teams."""

    @cached_property
    def paths(self) -> list[TeamPath]:
        """Each moving team's path, in the order written."""
        roads = [shape for piece in self._terrain if piece.kind == "road" for shape in piece.ground]
        return [TeamPath(walk, roads, *self.to_squeeze_past(walk.model)) for walk in self.walks]

    def to_squeeze_past(self, team: Model) -> tuple[list[kit.Shape], list[TerrainArea]]:
        """What a team cannot enter and what slows it, if going sideways makes it narrower."""
        if team.body.width <= team.body.depth:
            return [], []
        areas = [area for area in self.terrain_areas if area.effect != "open"]
        walls = [shape for area in areas if area.closed_to(team) for shape in area.ground]
        for friendly, others in (True, self.friends), (False, self.enemies):
            solid = (o for _, o in others if blocking_rule(self.position, team, friendly, o))
            walls += [shape for other in solid for shape in other.ground]
        return walls, [area for area in areas if not area.closed_to(team)]

    def path_of(self, walk: kit.Walk) -> TeamPath:
        """The path of a walk, which need not be one of this move's own."""
        found = self._paths_by_walk.get(walk)
        return found or type(self)(self.position, self.order, self.unit, [walk]).paths[0]

    @cached_property
    def _paths_by_walk(self) -> dict[kit.Walk, TeamPath]:
        return {path.walk: path for path in self.paths}

    @cached_property
    def terrain_areas(self) -> list[TerrainArea]:
        """The terrain near any path."""
        return terrain_areas(self.position, self.unit, self._terrain)

    def crossings(self, path: TeamPath) -> Iterator[tuple[float, TerrainArea]]:
        """Each entry into difficult terrain that is not joined to what the team is in already."""
        entered = (a for a in self.terrain_areas if a.effect == "difficult" and path.enters(a))
        entries = [(at, area) for area in entered for at in path.entries(area)]
        entries.sort(key=lambda entry: round(entry[0], 6))
        contact = self.position.contact
        for n, (along, area) in enumerate(entries):
            body = path.team.body.at(path.pose_after(along))
            across = [a for _, a in entries[:n] if a is not area and kit.within(body, a, contact)]
            if self.is_a_new_crossing(area, across):
                yield along, area

    def is_a_new_crossing(self, area: TerrainArea, across: Sequence[TerrainArea]) -> bool:
        """Pieces of one kind that touch take one test. Each side of a gap takes its own."""
        contact = self.position.contact
        return not any(a.kind == area.kind and kit.within(a, area, contact) for a in across)

    @cached_property
    def friends(self) -> list[tuple[Unit, Model]]:
        """The teams of other friendly units near any path."""
        return [t for t in self._nearby_teams if not self.position.are_enemies(self.unit, t[0])]

    @cached_property
    def enemies(self) -> list[tuple[Unit, Model]]:
        """The enemy teams near enough to hinder any path."""
        return [t for t in self._nearby_teams if self.position.are_enemies(self.unit, t[0])]

    @cached_property
    def _bounding_box(self) -> list[kit.Shape]:
        """A box round all the ground that any team could touch."""
        if not self.walks:
            return []
        xs, ys = zip(*(point for walk in self.walks for point in walk.points), strict=True)
        reach = max(max(*walk.model.base[:2], *walk.model.body[:2]) for walk in self.walks)
        middle = kit.Pose((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
        return [kit.Base(max(xs) - min(xs) + 2 * reach, max(ys) - min(ys) + 2 * reach).at(middle)]

    @cached_property
    def _terrain(self) -> list[Terrain]:
        near = inches(self.position, KEEP_AWAY_INCHES)
        return self.position.terrain_within(self._bounding_box, near)

    @cached_property
    def _nearby_teams(self) -> list[tuple[Unit, Model]]:
        dashing = any(walk.speed == "dash" for walk in self.walks)
        near = inches(self.position, NO_DASH_INCHES if dashing else KEEP_AWAY_INCHES)
        units = self.position.units_within(self._bounding_box, near, but=self.unit)
        return [(unit, team) for unit in units for team in unit.models if team.ground]


def as_team_move(move: kit.LooseMove) -> TeamMove:
    """The kit's move as a `TeamMove`, if it is not one already."""
    if isinstance(move, TeamMove):
        return move
    return TeamMove(move.position, move.order, move.unit, move.walks)
