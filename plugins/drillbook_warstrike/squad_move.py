"""One unit's move, and what the rules need to know about it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from drillbook import Breach, Model, Unit, kit
from drillbook_warstrike import command, rules
from drillbook_warstrike.routes import NearbyObstacles, Router


@dataclass(frozen=True)
class SquadMove(kit.LooseMove):
    """A move with its leader, who is in command, and whether it is a double or an assault."""

    leader: Model
    """The leader, as he starts."""
    commanded: frozenset[str]
    """The names of the models that start within command distance, his among them."""
    path_breaches: list[Breach] = field(default_factory=list)
    """The breaches for whatever the paths run into."""

    @classmethod
    def as_written(cls, move: kit.LooseMove) -> SquadMove:
        """The move with its paths unchecked, which is enough to tell where it ends."""
        position, unit = move.position, move.unit
        leader = unit.leader or (move.walks[0].model if move.walks else unit.models[0])
        commanded = position.cached(
            ("command", unit.name, leader.name),
            lambda: frozenset(model.name for model in command.in_command(unit, leader)),
        )
        return cls(position, move.order, unit, move.walks, leader, commanded)

    @classmethod
    def of(cls, move: kit.LooseMove) -> SquadMove:
        """The move, with a route found for each follower that needs one."""
        written, walks, path_breaches = cls.as_written(move), list(move.walks), []
        near = written.router.near(move.swept)
        for n, walk in enumerate(walks):
            if (near.terrain or near.others) and (walk.moves or walk.end != walk.model):
                walks[n], found = written.route_walk(walk, near)
                path_breaches += found
        return replace(written, walks=walks, path_breaches=path_breaches)

    @cached_property
    def leader_end(self) -> Model:
        walk = self.walk_of(self.leader)
        return walk.end if walk else self.leader

    @cached_property
    def doubling(self) -> bool:
        return any(walk.speed == "double" for walk in self.walks)

    @cached_property
    def assaulted(self) -> Sequence[Unit]:
        """The enemies that the leader ends in contact with."""
        return self.position.enemies_within(self.leader_end, self.position.contact, of=self.unit)

    @cached_property
    def router(self) -> Router:
        if not self.assaulted:
            return Router(self.position, self.unit, self.doubling)
        start, end = self.leader.pose.at, self.leader_end.pose.at
        widest = max(model.base.width + model.base.depth for model in self.unit.models)
        across = command.command_distance(self.leader) + widest
        reach = math.dist(self.unit.anchor.at, start) + math.dist(start, end) + 2 * across
        return Router(self.position, self.unit, self.doubling, assault=True, shared_reach=reach)

    def leads(self, model: Model) -> bool:
        return model.name == self.leader.name

    def follows(self, model: Model) -> bool:
        """Whether a model is one of those that are not measured."""
        return model.name in self.commanded and not self.leads(model)

    def command_breaches(self, model: Model) -> Iterator[Breach]:
        """A breach if a model, as it ends, is too far from the leader."""
        most = command.command_distance(self.leader)
        if (apart := kit.gap(model, self.leader_end)) > most:
            what = f"the gap from {model.name} to {self.leader.name} ends at"
            yield from rules.COMMAND_DISTANCE.at_most(apart, most, what)

    def route_walk(self, walk: kit.Walk, near: NearbyObstacles) -> tuple[kit.Walk, list[Breach]]:
        """A walk and what it runs into. A follower given no route takes any that is legal."""
        path_breaches, model = list(near.breaches(walk, walk.swept, "goes")), walk.model
        if not path_breaches or not self.follows(model) or len(walk.points) > 2:
            return walk, path_breaches
        at_ends = [*near.breaches(walk, walk.end, "ends"), *near.breaches(walk, model, "starts")]
        off_table = any(kit.on_the_table(self.position, walk.end))
        if at_ends or off_table or any(self.command_breaches(walk.end)):
            return walk, at_ends
        key = ("route", self.unit.name, model.name, walk.end.pose, walk.speed, walk.facing)
        way = (self.doubling, self.router.assault)
        if found := self.position.cached((key, way), lambda: self.router.detour(walk)):
            return found, []
        no_way = rules.COMMAND_DISTANCE.breach(f"{model.name} has no legal route to its place")
        return walk, [replace(no_way, obstacle=path_breaches[0].obstacle), *path_breaches]
