"""The orders of a stepped manoeuvre, spread out turn by turn, and the places where they end."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from drillbook.model.ruling import Ruling
from drillbook.search.base import Aim
from drillbook.search.clouds import Cloud
from drillbook.search.course import (
    COST,
    DEPTH,
    HEADING,
    STATE,
    Course,
    Nodes,
    X,
    Y,
    after,
    along,
    poses,
)
from drillbook.search.gaits import Formation, Gait
from drillbook.search.obstacles import SHORT, Floats, Ints
from drillbook.search.stretches import Stretches, samples

TURNS = 3
"""How many wheels, pivots or changes of formation are tried in one order."""

_STOPS = (200, 500, 300)
_TURNED = (2400, 2400, 1400)
_OVERDRAWN = 3
_FINEST_TURN = 0.25
PLAINER = 0.02

Rays = tuple[Nodes, Gait, Formation, Floats]
"""Orders, a gait that they may take next, their formation, and the most that each can take."""


class Lattice:
    """`turned` are the orders that end with no slide, and `stops` those worth turning from."""

    def __init__(self, course: Course, cell: float) -> None:
        self.course, self._cell = course, cell
        self._rays: list[Rays] = []
        layers, stops = [course.start()], []
        for layer in range(TURNS):
            slid = self._slid(layers[-1])
            found = np.hstack([layers[-1], slid])
            if layer:
                found = found[:, self._thinned(found, _STOPS[layer], ahead=0.0)]
            stops.append(found)
            layers.append(self._turned(found, slid, layer))
        self._last = layers[-1]
        self.turned, self.stops = np.hstack(layers), np.hstack(stops)

    def clouds(self) -> list[Cloud]:
        """Every place found where an order may end."""
        found = [self._cloud(*rays) for rays in self._all_rays]
        for formation, nodes in self.course.by_formation(self.turned):
            nodes = nodes[:, self.course.clear(nodes, formation.body)]
            kind = nodes[STATE].astype(np.intp)
            found.append(Cloud(*poses(nodes), nodes[COST], kind, partial(self._prove, nodes)))
        return found

    def nearest(self, aim: Aim, size: float, most: int = 6) -> Nodes:
        """The orders that end nearest to an aim, the nearest first and then the plainest."""
        course, found = self.course, []
        for nodes, gait, formation, length in self._all_rays:
            x, y, heading = start = poses(nodes, gait.quarters)
            at = (aim.at[0] - x) * np.sin(heading) + (aim.at[1] - y) * np.cos(heading)
            at = at.clip(0, length)
            barred = Stretches(
                course.ends.spans(start, length, along(formation.body, gait)), length
            )
            which, beside = barred.edges(SHORT)
            which, at = np.append(np.arange(len(at)), which), np.append(at, beside)
            free = (at > 0.01) & (at <= length[which]) & ~barred.hold(which, at)
            which, at = which[free], at[free]
            misses = aim.miss(*after(poses(nodes[:3, which]), gait, at), size)
            best = np.argsort(misses + PLAINER * nodes[DEPTH, which])[:most]
            made = course.made(nodes[:, which[best]], gait, formation.body, at[best])
            found.append(made[:, made[COST] >= course.habits.least])
        for formation, nodes in course.by_formation(self.turned):
            nodes = nodes[:, np.argsort(aim.miss(*poses(nodes), size), kind="stable")[:600]]
            found.append(nodes[:, course.clear(nodes, formation.body)])
        ends = np.hstack(found)
        return ends[:, np.argsort(aim.miss(*poses(ends), size) + PLAINER * ends[DEPTH])[:most]]

    @cached_property
    def _all_rays(self) -> list[Rays]:
        return [*self._rays, *self._slides(self._last)]

    def _slides(self, nodes: Nodes) -> Iterator[Rays]:
        """Each slide that is open to some orders."""
        course = self.course
        for formation, some in course.by_formation(nodes):
            for gait in (each for each in formation.gaits if each.kind == "slide"):
                able = some[:, course.may_take(some, gait)]
                length = course.furthest(able, gait, formation.body)
                yield able[:, length > 0], gait, formation, length[length > 0]

    def _slid(self, nodes: Nodes) -> Nodes:
        """Notes the slides that are open to some orders, and gives places along them."""
        found = [nodes[:, :0]]
        for rays in self._slides(nodes):
            self._rays.append(rays)
            able, gait, formation, length = rays
            which, at = samples(length, max(self._cell, length.sum() / (_OVERDRAWN * _TURNED[0])))
            found.append(self.course.made(able[:, which], gait, formation.body, at))
        return np.hstack(found)

    def _turned(self, stops: Nodes, slid: Nodes, layer: int) -> Nodes:
        course, fans = self.course, list(self._fans(stops))
        whole = sum(room.sum() for _, gait, _, room in fans if gait.kind == "turn")
        finest = max(_FINEST_TURN, math.degrees(self._cell / max(course.span, self._cell)))
        found = [stops[:, :0]]
        for nodes, gait, formation, room in fans:
            spacing = max(finest, whole / (_TURNED[layer] * (_OVERDRAWN if layer else 1)))
            which, at = samples(room, spacing if gait.kind == "turn" else 1.0)
            if not layer and gait.kind == "turn" and not nodes[STATE, 0]:
                _, first = samples(room[:1], finest)
                which = np.concatenate([np.zeros(len(first), np.intp), which[which > 0]])
                at = np.concatenate([first, at[len(at) - len(which) + len(first) :]])
            taken = gait.takes(at)
            made = course.made(nodes[:, which[taken]], gait, formation.body, at[taken])
            made = made[:, made[COST] <= course.budget + 1e-9]
            found.append(made[:, course.lands(made, gait, formation.body)])
        turned = np.hstack(found)
        if layer:
            turned = turned[:, self._thinned(turned, _TURNED[layer], ahead=1.0)]
        slides = (g for state in course.states for g in state.formation.gaits if g.kind == "slide")
        return np.hstack([turned, slid]) if len({g.quarters for g in slides}) > 1 else turned

    def _fans(self, stops: Nodes) -> Iterator[Rays]:
        course = self.course
        for formation, nodes in course.by_formation(stops):
            for gait in (each for each in formation.gaits if each.kind != "slide"):
                if (able := nodes[:, course.may_take(nodes, gait)]).size:
                    room = course.room(able, gait, formation.body, course.budget)
                    if (room > 0).any():
                        yield able[:, room > 0], gait, formation, room[room > 0]

    def _thinned(self, nodes: Nodes, most: int, ahead: float) -> Ints:
        """The best order in each cell of place and heading, in cells as small as `most` allows.

        With `ahead`, an order is as good as the distance that it could still make.
        """
        if not nodes.shape[1]:
            return np.empty(0, np.intp)
        start, span = self.course.habits.asker.start, max(self.course.span, self._cell)
        x, y, heading = nodes[X] - start.x, nodes[Y] - start.y, nodes[HEADING] % math.tau
        score = nodes[COST] - ahead * (x * np.sin(heading) + y * np.cos(heading))
        order = np.argsort(score)
        formations = {state.formation: n for n, state in enumerate(self.course.states)}
        kinds = np.array([formations[state.formation] for state in self.course.states])
        x, y, heading = x[order], y[order], heading[order]
        kind = kinds[nodes[STATE, order].astype(np.intp)]
        size = self._cell
        while True:
            key = np.rint(x / size) + 4096 * np.rint(y / size)
            key += 4096**2 * (np.rint(heading * span / size / 3) + 4096 * kind)
            first = np.unique(key, return_index=True)[1]
            if len(first) <= most or size > span:
                return order[first]
            size *= max(1.15, (len(first) / most) ** 0.45)

    def _cloud(self, nodes: Nodes, gait: Gait, formation: Formation, length: Floats) -> Cloud:
        course, start = self.course, poses(nodes, gait.quarters)
        barred = Stretches(course.ends.spans(start, length, along(formation.body, gait)), length)
        which, at = samples(length, 1.3 * self._cell)
        beside, near = barred.edges(SHORT)
        on_it = (near > 0) & (near < length[beside])
        which, at = np.concatenate([which, beside[on_it]]), np.concatenate([at, near[on_it]])
        cost = nodes[COST, which] + course.price(nodes, gait, formation.body, length)(which, at)
        free = ~barred.hold(which, at) & (cost >= course.habits.least)
        which, at, cost = which[free], at[free], cost[free]
        x = start.x[which] + at * np.sin(start.heading)[which]
        y = start.y[which] + at * np.cos(start.heading)[which]

        def prove(n: int) -> Ruling:
            return self._prove(course.made(nodes[:, which[[n]]], gait, formation.body, at[[n]]), 0)

        return Cloud(x, y, nodes[HEADING, which], cost, nodes[STATE].astype(np.intp)[which], prove)

    def _prove(self, nodes: Nodes, n: int) -> Ruling:
        return self.course.judged(nodes[:, n], any_facing=True, plainest=False)
