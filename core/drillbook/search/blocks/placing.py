"""The search for a move that lifts a block and sets it down, such as a reform.

Its steps are a place, a facing and a number of files, and sweep nothing. For one facing and
formation, the places where the block fits are its range less the Minkowski sum of the block and
each obstacle. The reach is the union of those, over as many facings as are needed to fill it.
"""

import math
from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import product

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.batched import Floats
from drillbook.geometry.poses import Point, Pose, angle_between, compass
from drillbook.geometry.shapes import Base
from drillbook.kit.movement.block_terms import EndLimit
from drillbook.kit.movement.blocks import BlockManoeuvre, terms_of
from drillbook.model.pieces import Unit
from drillbook.model.ruling import Ruling
from drillbook.orders.wordings import wordings
from drillbook.search.blocks.search import RULE_HOOKS, block_manoeuvre, budget_of
from drillbook.search.blocks.surroundings import Poses, Surroundings, rounding
from drillbook.search.cancellation import poll
from drillbook.search.interface import Aim, Search, UnsupportedError
from drillbook.search.loose.region import Region
from drillbook.search.loose.route_rules import RouteRules, Wall
from drillbook.search.move_context import MoveContext

_PLACE, _FACING, _FILES = ("X Y",), ("D",), ("COUNT",)
_COARSER = 5
"""How many times coarser than a loose model's reach the ground within a walk is drawn."""

_TURNS = (90, 60, -60, 30, -30)
_MOST_FILES = 9
_MOST_FLUSH = 4
_MOST_WALKERS = 8
_MOST_JUDGED = 12


class PlacingSearch(Search):
    def __init__(self, context: MoveContext) -> None:
        super().__init__(context)
        manoeuvre, unit = block_manoeuvre(context), context.unit
        self._terms = terms = terms_of(manoeuvre, context.position, unit)
        every = [wording for form in context.forms for wording in wordings(form)]
        self._wordings = {wording.blanks: wording for wording in every}
        if (
            not context.keeps_to(BlockManoeuvre, *RULE_HOOKS)
            or len(every) > len(set(self._wordings) & {_PLACE, _FACING, _FILES})
            or any(not each.form.once or terms.sweeps(each.form) != "nothing" for each in every)
            or (_FACING in self._wordings and not self._wordings[_FACING].faces)
            or terms.terrain_costs
        ):
            raise UnsupportedError
        self._found: list[tuple[Unit, float, BaseGeometry]] = []
        self._walls, self._walkable = cache(terms.walls), cache(self._find_walkable)
        self.span = 0.0
        if place := self._wordings.get(_PLACE):
            rate = terms.open_cost(manoeuvre.leg(unit, place.step(unit.pose.point(ahead=1))))
            across = math.hypot(*context.position.size)
            self.span = min(budget_of(context, terms) / (rate or 1e-9), across)
        for term, form in product(terms.clearances, context.forms):
            on_the_way = terms.part_bound(term, form) != "nothing"
            if on_the_way and terms.pieces(term.of, unit, self.span + context.size + term.by):
                raise UnsupportedError

    @cached_property
    def _formations(self) -> list[Unit]:
        """The block as it is, and then as it could be, the least changed first."""
        unit, terms, files = self.context.unit, self._terms, self._wordings.get(_FILES)
        counts = sorted(range(1, unit.size + 1), key=lambda n: abs(n - unit.files))[1:_MOST_FILES]
        leg = block_manoeuvre(self.context).leg
        legs = [leg(unit, files.step(count)) for count in counts] if files else []
        return [unit, *(each.end for each in legs if terms.allows(each))]

    @cached_property
    def _near(self) -> Surroundings:
        return Surroundings(self._terms, self._formations, self.span)

    def find_area(self) -> BaseGeometry:
        start, contact, inch = self.context.start, self.context.position.contact, self.context.inch
        if not self.span:
            self.exact = any(each.legal for each in self.rulings(Aim(start.at, None, contact)))
            return shapely.Point(start.at).buffer(contact * self.exact, quad_segs=2)
        self._found.clear()
        whole, unit = shapely.Point(0, 0).buffer(self.span, quad_segs=24), self.context.unit
        if (unturned := self._places(unit, start.facing, whole)).covers(whole):
            self.exact = True
            return affinity.translate(whole, *start.at)
        # An incomplete rank may leave room for something close to the centre.
        narrowest = min(min(u.width, u.depth) * (len(u.ground) == 1) for u in self._formations)
        hopeful = whole - self._blocked(None, narrowest / 2 - unit.ground[0].radius)
        # Another facing is tried only where something is in the way of this one.
        tight = whole & self._blocked(unit.placed(Pose(0, 0, start.facing)), contact)
        missing = (tight & hopeful) - unturned
        for formed, facing in self._facings_to_try():
            if missing.area > 30 * contact * contact:
                poll()
                missing -= self._places(formed, facing, tight)
        area = shapely.union_all([each[2] for each in self._found])
        # It is all that there is if it takes in every place where the block could possibly fit.
        sure = not any(map(self._walls, self._near.end_limits)) or not (whole - area).area
        self.exact = sure and area.buffer(inch / 20, quad_segs=2).covers(hopeful)
        return affinity.translate(area, *start.at)

    def rulings(self, aim: Aim) -> Iterator[Ruling]:
        yield from filter(None, [self.direct(aim)])
        yield from (self._ruling(aim.at, *each) for each in self._fitting(aim))
        if aim.facing is None and self.span and self.area():
            place = np.subtract(aim.at, self.context.start.at)
            known = (each for each in self._found if shapely.contains_xy(each[2], *place))
            yield from (self._ruling(aim.at, facing, unit) for unit, facing, _ in known)

    def _fitting(self, aim: Aim) -> list[tuple[float, Unit]]:
        """Some facings and formations in which the block fits at an aim, the plainest first."""
        start, near, turns = self.context.start, self._near, np.zeros(1)
        if aim.facing is not None:
            turns += angle_between(start.facing, aim.facing)
        elif _FACING in self._wordings:
            turns = np.concatenate([np.arange(-177.5, 180.1, 2.5), self._flush_turns()])
            turns = turns[np.argsort(abs(turns) + 360 * (turns % 15 != 0), kind="stable")]
        facing = start.facing + np.tile(turns, len(self._formations))
        formation = np.arange(len(facing)) // len(turns)
        x, y = np.subtract(aim.at, start.at)[:, None] + 0 * facing
        poses = Poses(x, y, np.radians(facing), formation)
        faults = [near.overreach(limit, poses, surely=False) for limit in near.end_limits]
        fits = np.flatnonzero(sum(faults, near.intrusion(poses, 0 * formation)) == 0)
        # Those that the judge refuses are mostly alike, so the tries thin out.
        tries = np.unique(np.geomspace(1, max(1, len(fits)), _MOST_JUDGED).astype(np.intp) - 1)
        chosen = fits[tries[: len(fits)]]
        return [(float(facing[n]), self._formations[formation[n]]) for n in chosen]

    def direct(self, aim: Aim) -> Ruling | None:
        unit = self.context.unit
        if _PLACE not in self._wordings and math.dist(aim.at, unit.pose.at) > aim.within:
            return None
        return self._ruling(aim.at, unit.pose.facing if aim.facing is None else aim.facing, unit)

    def _ruling(self, at: Point, facing: float, formed: Unit) -> Ruling:
        unit = self.context.unit
        changes: list[tuple[tuple[str, ...], object, float]] = [
            (_PLACE, (round(at[0], 4), round(at[1], 4)), math.dist(at, unit.pose.at)),
            (_FACING, round(compass(facing), 4), angle_between(unit.pose.facing, facing)),
            (_FILES, formed.files, formed.files - unit.files),
        ]
        changes = [each for each in changes if each[0] in self._wordings]
        needed = [each for each in changes if abs(each[2]) > 1e-4] or changes[:1]
        return self.context.judge([self._wordings[kind].step(value) for kind, value, _ in needed])

    def _flush_turns(self) -> Floats:
        """The turns, of up to a right angle, that square the block up to obstacles, near first."""
        edges = np.degrees(self._near.edge_headings)
        turns = ((edges - self.context.start.facing + 90) % 180 - 90).round(3)
        return np.array([*dict.fromkeys(turns.tolist())])

    def _facings_to_try(self) -> Iterator[tuple[Unit, float]]:
        """Formations and facings to try. A block that is turned about covers the same ground."""
        unit, turning = self.context.unit, _FACING in self._wordings
        yield from ((unit, unit.pose.facing + turn) for turn in _TURNS if turning)
        if any(map(self._walks_round, self._near.end_limits)):
            return  # Each facing costs far more when the models must walk round things.
        flush = self._flush_turns().tolist()[:_MOST_FLUSH] if turning else []
        yield from ((unit, unit.pose.facing + turn) for turn in flush)
        least = min(self._formations, key=lambda each: round(each.width * each.depth**0.5, 6))
        if least is not unit:
            yield from ((least, unit.pose.facing + turn) for turn in (0, *_TURNS[: 3 * turning]))

    def _places(self, unit: Unit, facing: float, area: BaseGeometry) -> BaseGeometry:
        """Where a formation fits at one facing, measured from the start."""
        if blocked := self._blocked(placed := unit.placed(Pose(0.0, 0.0, facing))):
            area -= blocked
        ranges = [each for limit in self._near.end_limits for each in self._range(limit, placed)]
        area = shapely.intersection_all([area, *ranges])
        self._found.append((unit, facing, area))
        return area

    def _blocked(self, unit: Unit | None, wider: float = 0.0) -> BaseGeometry:
        """Where a block's centre, or with none a point, would be too near to something."""
        # The radius of a round base is in the obstacles. So is an oval's, which is not wanted.
        wider += self.context.unit.ground[0].radius - rounding(self.context.unit)
        corners = (unit.corners if unit.size > 1 else unit.ground[0].points) if unit else [(0, 0)]
        pieces = self._near.at_rest.pieces
        sums = np.stack([pieces.x.T, pieces.y.T], axis=-1)[:, :, None] + np.array(corners)
        hulls = shapely.convex_hull(shapely.linestrings(sums.reshape(-1, 4 * len(corners), 2)))
        radius = pieces.radius + wider
        near = shapely.distance(hulls, shapely.Point(0, 0)) < self.span + radius
        return shapely.union_all(shapely.buffer(hulls[near], radius[near], quad_segs=4))

    def _range(self, limit: EndLimit, placed: Unit) -> Iterator[BaseGeometry]:
        """Areas that its centre must be in, if each corner or corner model is to keep its place."""
        start = limit.start or self.context.unit
        for was, now in dict(zip(_outer(start, limit), _outer(placed, limit), strict=True)).items():
            x, y = np.subtract(was, self.context.start.at) - now
            if self._walks_round(limit):
                yield shapely.transform(self._walkable(limit)[was], partial(np.add, (x, y)))
            elif self.span + math.hypot(x, y) > limit.limit + 1e-6:
                yield shapely.Point(x, y).buffer(limit.limit, quad_segs=16)

    def _walks_round(self, limit: EndLimit) -> bool:
        """Whether to allow for detours, which seldom double the length of a walk."""
        return 2 * self.span > limit.limit and bool(self._walls(limit))

    def _find_walkable(self, limit: EndLimit) -> dict[Point, BaseGeometry]:
        """For where each of some models starts, where it can walk to, measured from there."""
        context, side = self.context, min(self.context.unit.models[0].base[:2])
        walls = [Wall(shape, 0.0, Base(side, side, round=True)) for shape in self._walls(limit)]
        starts = _outer(limit.start or context.unit, limit)
        furthest = limit.limit + max(math.dist(context.start.at, each) for each in starts)
        rules = RouteRules(context.start, furthest, walls)
        region = Region(rules, _COARSER * context.inch, context.position.contact)
        areas = region.passable_from(starts, limit.limit)
        plainer = (each.simplify(context.inch / 25, preserve_topology=False) for each in areas)
        pairs = zip(starts, plainer, strict=True)
        return {(x, y): affinity.translate(area, -x, -y) for (x, y), area in pairs}


def _outer(unit: Unit, limit: EndLimit) -> list[Point]:
    """Its corners, or the centres of its models: of a large block, those at corners and between."""
    if limit.of == "corners":
        return list(unit.corners)
    if unit.size <= _MOST_WALKERS:
        return [model.pose.at for model in unit.models]
    right, ahead = unit.width * (1 - 1 / unit.files) / 2, unit.depth * (1 - 1 / unit.ranks) / 2
    return [unit.pose.point(a * right, b * ahead) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
