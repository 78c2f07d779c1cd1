"""`rest follow`: finding places for the models that an order does not name.

The unit keeps its shape if it can, turned with its leader. Each model that cannot is given the best
of some places nearby that its terms allow. Those too far off to get into command only queue: from
the nearest, each goes straight on as far as there is room. The referee then judges them all
together. Any that it refuses, and any with no terms, has its places judged one by one, and what a
refusal names as being in the way is steered round from then on. A shape that is out of coherency
is closed up before all that, and the places found are closed up again after it.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice, pairwise
from typing import Protocol

import numpy as np

from drillbook.geometry.gaps import overhang, overlaps, within
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.polylines import cut
from drillbook.geometry.poses import Point, Pose, angle_between, bearing, path_length
from drillbook.geometry.shapes import Bounds, Ground, Shape, bounds_of, parts
from drillbook.geometry.visibility_graph import Floats, norm
from drillbook.kit.movement.closing_up import closed_up
from drillbook.kit.movement.free_space import Room
from drillbook.kit.movement.learned_obstacles import Walls, crosses, learn, pinned
from drillbook.kit.movement.loose_terms import Coherency, LooseTerms
from drillbook.kit.movement.occupied_places import OccupiedPlaces
from drillbook.kit.movement.terms import KeepClear, names_in
from drillbook.kit.movement.walks import LooseMove, Walk
from drillbook.model.elevation import has_floors
from drillbook.model.forms import Step, items_of
from drillbook.model.pieces import Model
from drillbook.model.rulebook import OVERLAP
from drillbook.model.rules import Allowance, Breach
from drillbook.referee.judging import judge
from drillbook.referee.landing import impassable

_TRIES = 12
"""The most rulings and routes spent on one model at one speed, before it is left where it is."""

_FILE_TRIES = 4
_PLACES = 40
_LAGGING = 3
_DIGITS = 4
_MARGIN = 0.0002

Faults = dict[tuple[str, str], Breach]


class Followed(Protocol):
    """What placing followers needs of a `LooseManoeuvre`, which documents each of these."""

    speeds: Sequence[str]
    faces_travel: bool

    def allowance(self, move: LooseMove, walk: Walk) -> Allowance | None: ...
    def leader(self, move: LooseMove) -> Model | None: ...
    def step(self, walk: Walk) -> Step: ...
    def aim(self, move: LooseMove, model: Model) -> Point: ...
    def command_distance(self, move: LooseMove) -> float: ...
    def shunned(self, move: LooseMove) -> Ground: ...


TermsOf = Callable[[Model, str], LooseTerms]


def followed(manoeuvre: Followed, move: LooseMove, terms_of: TermsOf | None) -> Sequence[Step]:
    """The steps of a move's order, with one for each model that it leaves out and that can go."""
    named = {
        name for step in move.order.steps for kind, name in items_of(step) if kind == "MODEL"
    } | {walk.model.name for walk in move.walks}
    rest = [model for model in move.unit.models if model.ground and model.name not in named]
    if not rest or (leader := manoeuvre.leader(move)) is None:
        return move.order.steps
    search = _Following(manoeuvre, move, leader, rest, terms_of)
    return search.steps(search.walks())


class _Following:
    """One search for places. `placed` only ever grows by a walk that breaks nothing new."""

    def __init__(
        self,
        manoeuvre: Followed,
        move: LooseMove,
        leader: Model,
        rest: list[Model],
        terms_of: TermsOf | None,
    ) -> None:
        self.manoeuvre, self.move, self.position = manoeuvre, move, move.position
        self.lead = lead = move.walk_of(leader) or Walk(leader, [leader.pose.at])
        self.heading = leader.pose.towards(lead.points[-1]) if lead.length else leader.pose
        speeds = list(manoeuvre.speeds) or [""]
        self.speeds = speeds[speeds.index(lead.speed) if lead.speed in speeds else 0 :: -1]
        # Those in front go first, so that each leaves room for the one behind.
        self.rest = sorted(rest, key=lambda m: -round(self.heading.local(m.pose.at)[1], 3))
        self.aims = {model.name: manoeuvre.aim(move, model) for model in rest}
        self.shunned = parts(manoeuvre.shunned(move))
        self.turns = manoeuvre.faces_travel and lead.facing is None
        """Whether each ends facing the way that it came."""
        self.terms_of = terms_of
        self.placed: list[Walk] = []
        self.by_terms = False
        """Whether walks are being tested against their terms alone, and not put to the referee."""
        self.tries = 0
        self.known: Faults = {}
        self.mended: set[str] = set()
        self.vanguard: set[str] = set()
        self.written: dict[tuple[object, ...], Walk] = {}
        """Each walk that has been asked for, by its model's name, speed and stops."""
        self.limits: dict[Walk, float] = {}
        self.boxes_to_avoid: dict[tuple[object, ...], list[Bounds]] = {}

    @cached_property
    def standing(self) -> OccupiedPlaces:
        return OccupiedPlaces(self.move.end.models, self.position.contact)

    def steps(self, walks: Sequence[Walk]) -> tuple[Step, ...]:
        """The order's own steps, after those of the vanguard and before the others."""
        early = [walk for walk in walks if walk.model.name in self.vanguard]
        late = [walk for walk in walks if walk.model.name not in self.vanguard]
        step = self.manoeuvre.step
        return (*map(step, early), *self.move.order.steps, *map(step, late))

    def walks(self) -> list[Walk]:
        if turned := self._turned_with_the_leader():
            return turned
        shape = [walk for model in self.rest if (walk := self._in_shape(model))]
        faults_in_shape = cache(lambda: self._faults(shape))
        if not (
            self._pile_up(shape) or faults_in_shape() or any(map(self._could_do_better, shape))
        ):
            return shape
        if exactly := self._exactly_in_shape(shape, faults_in_shape):
            return exactly
        if not (term := self._coherency_broken(faults_in_shape)):
            return self._one_by_one(shape, faults_in_shape)
        if not (closer := self._closed_up(shape, term) or self._closed_up([], term)):
            return self._one_by_one(shape, faults_in_shape) if term.if_moved else shape
        self.aims |= {walk.model.name: walk.points[-1] for walk in closer}
        faults = self._faults(closer)
        return self._one_by_one(closer, lambda: faults) if faults else closer

    def _one_by_one(self, shape: list[Walk], faults_in_shape: Callable[[], Faults]) -> list[Walk]:
        """Those walks of a shape that are legal, and the best that can be found for the others."""
        self.known = self._faults([])
        together = faults_in_shape() if self.known else {}
        lasting = [self.known[key] for key in self.known.keys() & together.keys()]
        if not self.move.order.forced and not all(map(self._in_the_way, lasting)):
            return self._in_vain(shape, together)
        # Whoever bars the path of a named model goes first, and so do those in front of him.
        barring = [each.obstacle for each in lasting if each.rule.id != OVERLAP.id]
        last = max((n for n, model in enumerate(self.rest) if model in barring), default=-1)
        self.vanguard = {model.name for model in self.rest[: last + 1]}
        # A rule that only the whole unit can keep says nothing about one model's place.
        wholly = {each.rule.id for each in self.known.values() if not self._in_the_way(each)}
        self.mended = wholly - {rule for rule, _ in together} - {OVERLAP.id}
        self._place_those_allowed([walk for walk in shape if self._arrives(walk)])
        if self.terms_of:
            self._place_by_terms()
        self._place_each(self._waiting(), self._best)
        if term := self._coherency_broken(lambda: self._faults(self.placed)):
            tries = (self._closed_up(walks, term) for walks in (self.placed, []))
            return next((each for each in tries if each and not self._faults(each)), self.placed)
        return self.placed

    def _coherency_broken(self, faults: Callable[[], Faults]) -> Coherency | None:
        """Any term about neighbours or one group that is among some faults."""
        terms = self.terms_of(self.rest[0], self.speeds[0]).coherencies if self.terms_of else ()
        among_models = [term for term in terms if term.of != "leader"]
        broken = {rule for rule, _ in faults()} if among_models else set()
        return next((term for term in among_models if term.rule.id in broken), None)

    def _closed_up(self, walks: Sequence[Walk], term: Coherency) -> list[Walk]:
        """Some walks with their last legs changed, and others added, so as to keep coherency."""
        standing = (self._walk_to(model, [model.pose.at], self.speeds[0]) for model in self.rest)
        every = {walk.model.name: walk for walk in (*standing, *walks)}
        ranges = {
            name: (walk.points[-2], self._limit(walk) - path_length(walk.points[:-1]))
            for name, walk in every.items()
        }
        ends = [every[m.name].end if m.name in every else m for m in self.move.end.models]
        places = closed_up([model for model in ends if model.ground], ranges, term) or {}
        closer = (
            self._walk(walk.model, [*walk.points[1:-1], places[name]], walk.speed)
            for name, walk in every.items()
            if name in places
        )
        return [walk for walk in closer if walk.moves]

    def _exactly_in_shape(self, shape: Sequence[Walk], faults: Callable[[], Faults]) -> list[Walk]:
        """The same walks with more digits, if rounding has parted models at their limit."""
        if not all(map(self._arrives, shape)) or any(b.obstacle for b in faults().values()):
            return []
        ends = ([*each.points[1:-1], self.aims[each.model.name]] for each in shape)
        walks = [
            self._walk_to(walk.model, _rounded(stops, 7), walk.speed)
            for walk, stops in zip(shape, ends, strict=True)
        ]
        return [] if any(map(self._could_do_better, walks)) or self._faults(walks) else walks

    def _turned_with_the_leader(self) -> list[Walk]:
        """If he is given a new facing, the same shape round him, provided that all can take it."""
        start, end = self.lead.model.pose, self.lead.end.pose
        if self.lead.facing is None or abs(angle_between(start.facing, end.facing)) < EPSILON:
            return []
        walks = []
        for model in self.rest:
            aim = self.aims[model.name]
            beside = (model.pose.x + end.x - start.x, model.pose.y + end.y - start.y)
            place = (
                end.point(*start.local(model.pose.at)) if math.dist(aim, beside) < _MARGIN else aim
            )
            walks.append(walk := self._walk(model, [place], self.speeds[0]))
            if math.dist(walk.points[-1], place) > _MARGIN or overlaps(walk.end, self.shunned):
                return []
        return [] if self._faults(walks) else walks

    def _pile_up(self, walks: Sequence[Walk]) -> bool:
        """Whether two that fall short of their aims end on one spot, which needs no ruling."""
        ends = [walk.end for walk in walks if not self._arrives(walk)]
        if (
            not ends
            or has_floors(self.position.system)
            or OVERLAP.id in self.position.system.waives
        ):
            return False
        return any(
            overlaps(one, other, self.position.contact)
            for one, other in pairwise(sorted(ends, key=lambda end: end.pose))
        )

    def _waiting(self, but: Sequence[Model] = ()) -> list[Model]:
        done = {walk.model.name for walk in self.placed} | {model.name for model in but}
        return [model for model in self.rest if model.name not in done]

    def _place(self, walk: Walk) -> None:
        self.placed.append(walk)
        self.standing.put(walk.end)

    def _place_each(self, models: Sequence[Model], find: Callable[[Model], Walk | None]) -> None:
        for model in models:
            if walk := find(model):
                self._place(walk)

    def _take_back(self, count: int) -> list[Walk]:
        """Undo all but the first so many walks, and give those undone."""
        self.placed, undone = self.placed[:count], self.placed[count:]
        for walk in undone:
            self.standing.put(walk.model)
        return undone

    def _place_those_allowed(self, walks: Sequence[Walk]) -> None:
        """Place in turn each walk that is legal."""
        before = len(self.placed)
        for walk in walks:
            if self._free(walk.end):
                self._place(walk)
        self._keep_those_allowed(before)

    def _keep_those_allowed(self, before: int) -> None:
        """Judge the walks placed after so many. One ruling passes them all, or they are halved."""
        if len(self.placed) > before and self._new_faults(self.placed):
            walks = self._take_back(before)
            for half in (walks[: len(walks) // 2], walks[len(walks) // 2 :]) if walks[1:] else ():
                self._place_those_allowed(half)

    def _place_by_terms(self) -> None:
        """Place those who can catch up, then the queue, then any left, all with one ruling."""
        before, self.by_terms = len(self.placed), True
        chief = self.lead.points[-1]
        far = [model for model in self._waiting() if self._cannot_catch_up(model)]
        far.sort(key=lambda model: round(math.dist(model.pose.at, chief), 3))
        self._place_each(self._waiting(but=far), self._best_without_straying)
        self._place_each(far, self._queued)
        self._place_each(self._waiting(), self._best_without_straying)
        self.by_terms = False
        self._keep_those_allowed(before)

    def _best_without_straying(self, model: Model) -> Walk | None:
        """One that hurries, and still ends out of command, goes straight for its leader.

        A game may demand that in code, and each refusal would cost a ruling on the whole unit.
        """
        walk = self._best(model)
        if not walk or walk.speed == self.speeds[-1]:
            return walk
        if within(walk.end, self.lead.end, self._command_distance):
            return walk
        straight = self._walk(model, [self.lead.points[-1]], walk.speed)
        if self._refusals(straight):
            return walk
        return self._to_last_free_place(straight, max(model.base[:2]) / 4)

    def _cannot_catch_up(self, model: Model) -> bool:
        """Whether it would end well out of command, even with nothing in its way."""
        furthest = self._walk(model, [self.aims[model.name]], self.speeds[0])
        apart = math.dist(furthest.points[-1], self.lead.points[-1])
        bases = (math.hypot(*model.base[:2]) + math.hypot(*self.lead.model.base[:2])) / 2
        return apart - bases > self._command_distance and not self._arrives(furthest)

    def _queued(self, model: Model) -> Walk | None:
        """Straight for its aim, as far as there is room. Only an obstacle is worth a search."""
        furthest = self._walk(model, [self.aims[model.name]], self.speeds[0])
        slowed = self._limit(furthest) < self._limit(self.lead) and self._on_worse_going(furthest)
        if slowed or self._refusals(furthest):
            return self._best(model)
        return self._to_last_free_place(furthest, max(model.base[:2]) / 4)

    def _could_do_better(self, walk: Walk) -> bool:
        """Whether a legal walk ends on shunned ground, or lags on worse going than the leader's."""
        lags = not self._arrives(walk) and self._on_worse_going(walk)
        return lags or overlaps(walk.end, self.shunned)

    def _on_worse_going(self, walk: Walk) -> bool:
        """Whether a model would be allowed further on the leader's path than on its own."""
        there = walk.model.changed(pose=self.lead.model.pose)
        return self._limit(walk) < self._limit(
            self._walk_to(there, self.lead.points[1:], walk.speed)
        )

    def _in_the_way(self, breach: Breach) -> bool:
        """Whether a breach is only that one of the rest is in the way of a named model."""
        return not breach.limit and breach.obstacle in self.rest

    def _in_vain(self, shape: list[Walk], together: Faults) -> list[Walk]:
        """For an order that is refused wherever the rest go: whatever adds least to the reasons."""
        if together.keys() <= self.known.keys():
            return shape
        ends = [shape for walk in self.move.walks for shape in walk.end.ground]
        aside = [walk for walk in shape if overlaps(walk.model, ends, self.position.contact)]
        return shape if aside and len(together) < len(self._faults(aside)) else aside

    def _in_shape(self, model: Model) -> Walk | None:
        aim = self.aims[model.name]
        if math.dist(aim, model.pose.at) < EPSILON and self.lead.facing is None:
            return None
        dx, dy = (a - b for a, b in zip(aim, self.lead.points[-1], strict=True))
        start, *bends = ((x + dx, y + dy) for x, y in self.lead.points[:-1] or self.lead.points)
        abreast = math.dist(start, model.pose.at) < _MARGIN
        return self._walk(model, [*bends, aim] if abreast else [aim], self.speeds[0])

    def _best(self, model: Model) -> Walk | None:
        """The legal walk that ends nearest the model's aim, if that is better than staying."""
        best = None
        least = self._miss(model, model.pose.at) if self._free(model, safe=False) else math.inf
        trial = self._walk_to(model, [self.aims[model.name]], self.speeds[0])
        limit = self._limit(trial)
        if self._on_worse_going(trial):
            # The leader has found better going, such as a road, which is worth keeping to.
            walk = self._in_file(model, self.speeds[0], least)
            if walk and self._limit(walk) > limit:
                return walk
        # Joining a path with no bends helps only one that is near, and has met an obstacle.
        in_reach, bends = trial.length <= limit + max(model.base[:2]), len(self.lead.points) > 2
        for speed in self.speeds if limit < math.inf else self.speeds[:1]:
            if least > model.base.width / 10 and (walk := self._search(model, speed, least)):
                best, least = walk, self._miss(model, walk.points[-1])
            if (
                (bends or (in_reach and self.tries))
                and least > max(model.base[:2])
                and (walk := self._in_file(model, speed, least))
            ):
                best, least = walk, self._miss(model, walk.points[-1])
        return best

    def _in_file(self, model: Model, speed: str, least: float) -> Walk | None:
        """A walk that joins the leader's path and keeps to it, as along a road or over a bridge."""
        path, pace = self.lead.points, max(model.base[:2]) / 4
        joins = [cut(path, self.lead.length * n / 8) for n in range(1, 8) if self.lead.moves]
        ways = [path[n:] for n in range(len(path))]
        ways += [[gone[-1], *path[len(gone) - 1 :]] for gone in joins]
        found = []
        for stops in ways:
            walk = self._to_last_free_place(self._walk(model, stops, speed), pace)
            if walk and (miss := self._miss(model, walk.points[-1])) < least:
                merit = -self._limit(walk), round(miss / pace), len(walk.points)
                found.append(((*merit, round(walk.length, 3)), walk))
        walls = dict(self._rocks)
        clear = (
            walk
            for _, walk in sorted(found, key=lambda each: each[0])
            if not crosses(walk.swept, model, walls, self.position.contact)
        )
        for walk in islice(clear, _FILE_TRIES):
            if not (breaches := self._refusals(walk)):
                return walk
            if not learn(walls, breaches) and any(pinned(model, each) for each in breaches):
                break
        return None

    def _to_last_free_place(self, walk: Walk, pace: float) -> Walk | None:
        """A walk cut short by as few paces as will let it end in a free place."""
        if self._free(walk.end):
            return walk
        for length in np.arange(walk.length - pace, 0, -pace).tolist():
            path = cut(walk.points, length)
            facing = bearing(*path[-2:]) if self.turns else walk.end.pose.facing
            if not self.standing.is_crowded(walk.model, path[-1], facing):
                shorter = self._walk_to(walk.model, _rounded(path[1:], _DIGITS), walk.speed)
                if self._free(shorter.end):
                    return shorter
        return None

    def _miss(self, model: Model, place: Point) -> float:
        """How poor a place is. Falling behind the leader is worse than being out of shape."""
        aim, chief = self.aims[model.name], self.lead.points[-1]
        behind = math.dist(place, chief) - math.dist(aim, chief)
        return math.dist(place, aim) + _LAGGING * max(0.0, behind)

    def _search(self, model: Model, speed: str, least: float) -> Walk | None:
        aim, chief = self.aims[model.name], self.lead.points[-1]
        walls: Walls = {}
        refused: list[Point] = []
        self.tries = 0
        places = (
            place
            for place in self._places(model, speed, least)
            if place == aim
            or (
                self._free(self._walk(model, [place], speed).end, walls)
                and not any(_no_better(place, bad, chief, model.base.width) for bad in refused)
            )
        )
        for place in islice(places, _PLACES):
            if self.tries >= _TRIES:
                break
            for walk in self._ways(model, place, speed, walls):
                if self._miss(model, walk.points[-1]) >= least:
                    break
                if not (breaches := self._refusals(walk)):
                    return walk
                self.tries += 1
                if not learn(walls, breaches):
                    if any(pinned(model, breach) for breach in breaches):
                        return None
                    refused.append(walk.points[-1])
                    break
        return None

    def _places(self, model: Model, speed: str, least: float) -> Iterator[Point]:
        """Its aim, then free places near there or the leader that miss by less, the best first."""
        aim, start, chief = self.aims[model.name], model.pose.at, self.lead.points[-1]
        yield aim
        furthest = self._walk(model, [aim], speed)
        measured, step = not self._arrives(furthest), max(model.base.width, model.base.depth) * 0.55
        facing = model.pose.towards(aim).facing if measured else self.heading.facing
        on_the_way = np.linspace(start, furthest.points[-1], 9)[1:-1]
        places = np.vstack(
            [
                _rings(Pose(*furthest.points[-1], facing), step, 6),
                _rings(Pose(*chief, self.heading.facing), 2 * step, 3),
                on_the_way,
            ]
        )
        if measured:
            places = places[norm(places - start) <= furthest.length + 1e-9]
        poorness = (norm(places - aim) + norm(places - chief) / 2).round(3)
        # A place that is out of range stands for the furthest point on the way to it.
        limit, way = self._limit(furthest) - _MARGIN, places - start
        beyond = norm(way) > max(limit, 0)
        places[beyond] = start + way[beyond] * (limit / norm(way[beyond]))[:, None]
        behind = np.maximum(0, norm(places - chief) - math.dist(aim, chief))
        better = norm(places - aim) + _LAGGING * behind < least
        places = places[better][np.argsort(poorness[better], kind="stable")]
        facings = np.full(len(places), furthest.end.pose.facing)
        if self.turns:
            facings = np.degrees(np.arctan2(*(places - start).T))
        free = places[~self.standing.surely_taken(model, places, facings)]
        yield from ((x, y) for x, y in free.tolist())

    def _ways(self, model: Model, place: Point, speed: str, walls: Walls) -> Iterator[Walk]:
        """Walks towards a place that no known wall rules out. Each refusal adds to the walls."""
        lead = self.lead.points
        simple = [[place], *([[*lead[1:-1], place]] if len(lead) > 2 else [])]
        for stops in simple:
            swept = self._walk_to(model, stops, speed).swept if walls else ()
            if not crosses(swept, model, walls, self.position.contact):
                walk = self._walk(model, stops, speed)
                if self._free(walk.end, walls):
                    yield walk
                elif len(stops) == 1:
                    return
        heard = None
        while walls and heard != walls:
            heard, self.tries = dict(walls), self.tries + 1
            route = self._room(model, walls).route(place)
            if route and self._free((walk := self._walk(model, route, speed)).end, walls):
                yield walk

    def _room(self, model: Model, walls: Walls) -> Room:
        obstacles, turning = (self._rocks | walls).items(), self.manoeuvre.faces_travel
        centre, reach = self.lead.model.pose, self._range.radius
        return Room(self.position, model, obstacles, centre, reach, turning=turning)

    def _walk_to(self, model: Model, stops: Sequence[Point], speed: str) -> Walk:
        return Walk(model, stops, speed, self.lead.facing, self.manoeuvre.faces_travel)

    def _walk(self, model: Model, stops: Sequence[Point], speed: str) -> Walk:
        """A walk as it will be written, cut short where the model's allowance runs out."""
        if (key := (model.name, speed, *stops)) not in self.written:
            self.written[key] = self._cut_short(model, stops, speed)
        return self.written[key]

    def _cut_short(self, model: Model, stops: Sequence[Point], speed: str) -> Walk:
        walk = self._walk_to(model, _rounded(stops, _DIGITS), speed)
        for _ in range(3):
            if walk.length <= (limit := self._limit(walk)) + EPSILON:
                break
            path = [model.pose.at, *_rounded(stops, 7)]
            if path_length(path) > limit + EPSILON:
                stops = cut(path, limit - _MARGIN * len(stops))[1:]
                path[1:] = _rounded(stops, _DIGITS)
            walk = self._walk_to(model, path[1:], speed)
        return walk

    def _limit(self, walk: Walk) -> float:
        if walk not in self.limits:
            allowance = self.manoeuvre.allowance(self.move, walk)
            self.limits[walk] = allowance.limit if allowance else math.inf
        return self.limits[walk]

    def _arrives(self, walk: Walk) -> bool:
        return math.dist(walk.points[-1], self.aims[walk.model.name]) < _MARGIN

    def _free(self, model: Model, walls: Walls | None = None, safe: bool = True) -> bool:
        """Whether a model could stand here, as far as can be told without a ruling."""
        position, contact = self.position, self.position.contact
        if self.standing.is_in_the_way(model):
            return False
        if overhang(model, position.size) > EPSILON or (safe and overlaps(model, self.shunned)):
            return False
        if walls and crosses(model.ground, self.move.unit.model(model.name), walls, contact):
            return False
        return not overlaps(model, self._solid, contact)

    @cached_property
    def _command_distance(self) -> float:
        return self.manoeuvre.command_distance(self.move)

    @cached_property
    def _range(self) -> Shape:
        """The ground that the search covers."""
        start = self.lead.model.pose.at
        spread = max(math.dist(start, m.pose.at) + 6 * max(m.base[:2]) for m in self.rest)
        return Shape.circle(start, self.lead.length + spread)

    @cached_property
    def _rocks(self) -> Walls:
        return {tuple(rock.ground): 0.0 for rock in impassable(self.position, self._range)}

    @cached_property
    def _solid(self) -> list[Shape]:
        others = self.position.units_within(self._range, 0, but=self.move.unit)
        grounds = [*self._rocks, *(tuple(other.ground) for other in others)]
        return [shape for ground in grounds for shape in ground]

    def _faults(self, walks: Sequence[Walk]) -> Faults:
        _, ruling = judge(self.position, replace(self.move.order, steps=self.steps(walks)), "")
        return {(breach.rule.id, breach.message): breach for breach in ruling.breaches}

    def _refusals(self, walk: Walk) -> list[Breach]:
        """The breaches that one more walk would add."""
        found = self._breaches_of_terms(walk)
        return found if self.by_terms else [*found, *self._new_faults([*self.placed, walk])]

    def _breaches_of_terms(self, walk: Walk) -> list[Breach]:
        """Coherency is judged with those placed so far, which the referee cannot do for a part."""
        if not self.terms_of:
            return []
        terms, chief = self.terms_of(walk.model, walk.speed), self.lead.end
        clearances = self._clearances_at_stake(terms, walk) if self.by_terms else ()
        found = [
            each for term in clearances for each in terms.clearance_breaches(term, walk, chief)
        ]
        for term in terms.coherencies:
            moved = (each.end for each in (self.lead, *self.move.walks, *self.placed))
            near = [chief] if term.of == "leader" else moved
            if not any(within(walk.end, other, term.within) for other in near):
                found.append(term.rule.breach(f"{walk.model.name} is out of coherency"))
        return [breach for breach in found if terms.in_force(breach.rule)]

    def _clearances_at_stake(self, terms: LooseTerms, walk: Walk) -> Iterator[KeepClear]:
        """The terms that have something near a walk. What each names is looked up only once."""
        line = Shape.line(
            walk.points, math.hypot(*max(walk.model.base[:2], walk.model.body[:2])) / 2
        )
        west, south, east, north = line.bounds
        for term in terms.clearances:
            names, by = names_in(term.of), term.by + _MARGIN
            if (key := (by, *names)) not in self.boxes_to_avoid:
                near = terms.pieces(names, self._range, by)
                self.boxes_to_avoid[key] = [bounds_of(each.ground) for each in near if each.ground]
            if ("edge" in names and overhang(line, self.position.size)) or any(
                box[0] - by <= east
                and box[2] + by >= west
                and box[1] - by <= north
                and box[3] + by >= south
                for box in self.boxes_to_avoid[key]
            ):
                yield term

    def _new_faults(self, walks: Sequence[Walk]) -> list[Breach]:
        faults = self._faults(walks)
        return [
            breach
            for key, breach in faults.items()
            if key not in self.known and key[0] not in self.mended
        ]


def _no_better(place: Point, refused: Point, leader: Point, width: float) -> bool:
    """Whether a place is so like one refused for no known reason that it is not worth a ruling."""
    gain = math.dist(refused, leader) - math.dist(place, leader)
    return math.dist(place, refused) < 2 * width and gain < width / 2


def _rings(centre: Pose, step: float, count: int) -> Floats:
    bearings, rings = _ring_pattern(count)
    angles = np.radians(centre.facing + bearings)
    radii = rings * step
    return np.column_stack([centre.x + radii * np.sin(angles), centre.y + radii * np.cos(angles)])


@cache
def _ring_pattern(count: int) -> Floats:
    """The bearing of each place on some rings, and which ring it is on."""
    sizes = {ring: 6 * ring + 6 for ring in range(1, count + 1)}
    return np.array([(360 * n / size, ring) for ring, size in sizes.items() for n in range(size)]).T


def _rounded(points: Sequence[Point], digits: int) -> list[Point]:
    return [(round(x, digits), round(y, digits)) for x, y in points]
