"""Choosing a charger's way into contact, among those with one change of direction.

In come a charge and a game's `WayFinder`, which says what motions cost, what must be clear and how
a charger aligns. Candidates from `approaches` are sorted by how well they would arrive and then by
their cost on open ground, which is a lower bound, and are tried in that order until none could do
better. Out comes the best legal `WayIn`, or the cheapest.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from drillbook.geometry.gaps import gap, overlaps, within
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.motions import Motion, Slide, sweep
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Ground, Shape
from drillbook.kit.charges.approach import Approach, aim, approaches, turning
from drillbook.kit.charges.contact import Face, Placing
from drillbook.kit.charges.record import FLEEING, Charge
from drillbook.kit.movement.blocks import clear_path
from drillbook.kit.movement.compulsory import Run, affordable, go_until_stopped
from drillbook.kit.movement.legs import stages
from drillbook.model.pieces import ENGAGED, Piece, Unit
from drillbook.model.position import Position
from drillbook.model.rules import Breach
from drillbook.referee.landing import landing

_WHOLE_SIDE = (-math.inf, math.inf)


@dataclass(frozen=True)
class WayIn:
    """A charge that arrives: the charger and its target as they end, and what it comes to."""

    end: Unit
    target: Unit

    models: int = 0
    """How many of the charger's models are in contact."""

    trespass: float = 0.0
    """How much of another charger's share of the side it takes."""

    turns_target: bool = False
    """Whether the target was turned to meet it, which is a last resort."""

    cost: float = 0.0
    motions: Sequence[Motion] = ()
    steps: Sequence[str] = ()

    def engaged(self, position: Position) -> list[Unit]:
        """The charger, its target and any other enemy that it touches, all marked `engaged`."""
        touched = position.enemies_within(self.end, position.contact, of=self.end)
        others = [u for u in touched if u.name != self.target.name and FLEEING not in u.marks]
        return [unit.marked(ENGAGED) for unit in (self.end, self.target, *others)]


class WayFinder:
    """One charge's ways into contact. Subclass it to say how the game measures and aligns."""

    def __init__(self, position: Position, charge: Charge, distance: float) -> None:
        self.position, self.charge, self.distance = position, charge, distance
        self.unit, self.target = position.unit(charge.charger), position.unit(charge.target)
        self._approaches: dict[Face, list[Approach]] = {}

    @property
    def pivots(self) -> bool:
        """Whether the charger changes direction by a free pivot, and not by a wheel."""
        return False

    @property
    def target_has_sides(self) -> bool:
        """Whether one side of the target must be hit: by default, unless it is loose or fleeing."""
        return self.target.ranked and FLEEING not in self.target.marks

    @cached_property
    def share(self) -> tuple[float, float]:
        """The offsets along the side between which its front belongs: by default, anywhere."""
        return _WHOLE_SIDE

    def length(self, unit: Unit, motion: Motion) -> float:
        """What a motion costs on open ground: by default, its outer front corner's path."""
        still = motion.length(unit.pose.at) < EPSILON
        return 0.0 if still else max(map(motion.length, unit.corners[:2]))

    def price(self, unit: Unit, motion: Motion) -> float:
        """What a motion costs over the ground that it crosses. It is never below its length."""
        return self.length(unit, motion)

    def toll(self, unit: Unit) -> float:
        """What a unit pays to move at all, as when it starts astride a wall."""
        return 0.0

    def cost(self, unit: Unit, motions: Sequence[Motion]) -> float:
        """The prices of some motions, and the toll."""
        prices = [self.price(*stage) for stage in stages(unit, motions)]
        return sum(prices) + self.toll(unit) if any(prices) else 0.0

    def covered(self, unit: Unit, motion: Motion) -> Sequence[Shape]:
        """The ground that must be clear for a motion: by default, what the front passes over."""
        return sweep(unit.front, motion)

    def in_the_way(self, swept: Ground) -> Iterable[Breach]:
        """What stops the charger from passing over some ground: by default, `clear_path`."""
        return clear_path(self.position, self.unit, swept)

    def terrain_to_avoid(self) -> Sequence[str]:
        """The kinds of terrain that are worth turning to miss: by default, the impassable."""
        return ("impassable",)

    def advance(self, unit: Unit, motions: Sequence[Motion], budget: float) -> Run:
        """A failed charge or a chase: as far as the budget goes, stopping out of contact."""
        paid = affordable(unit, motions, budget - self.toll(unit), self.price)
        table = self.position.with_units(unit)
        return go_until_stopped(table, unit, paid, 2 * table.contact, front_only=True)

    def fits(self, unit: Unit, other: Unit) -> bool:
        """Whether a unit may stand somewhere, while another stands in a new place too."""
        return not any(landing(self.position, unit, [unit, other]))

    def align(self, touched: Unit, face: Face, point: Point, share: bool = True) -> WayIn | None:
        """The charger swung flush about the point that it touches. None if it has no room."""
        way = WayIn(touched, self.target)
        if self._aligns:
            way = self.flush(face.closed(touched, point), share)
        return way if self.fits(way.end, self.target) else None

    def flush(self, placing: Placing, share: bool = True) -> WayIn:
        """A charger in one place against the side, counting its trespass on others' `share`s."""
        low, high = self.share if share else _WHOLE_SIDE
        half = placing.unit.width / 2
        trespass = max(0.0, low - (placing.offset - half), placing.offset + half - high)
        return WayIn(placing.unit, self.target, placing.chargers, round(trespass, 3))

    def pivot_gain(self, cost: float) -> float:
        """What a charger that pivots must still pay, so that swinging a corner gains it nothing."""
        return max(0.0, gap(self.unit, self.target) - cost) if self.pivots else 0.0

    def search(self, *, best: bool) -> WayIn | None:
        """The `best` way, which brings most models within its share, or else the cheapest."""
        unit, target, faces = self.unit, self.target, self._faces(best)
        straight = [
            (each, face)
            for face, _ in faces
            for each in approaches(unit, face, pivots=self.pivots, most=0)
        ]
        if way := self._pick(straight, best):
            ideal = (0, -unit.files, False, False) if best and self._aligns else (False,)
            shortest = way.cost <= gap(unit, target) + EPSILON and not way.turns_target
            if FLEEING in target.marks or (shortest and self._merit(*straight[0], best) == ideal):
                return way
        tries = [(each, face) for face, aimed in faces for each in self._turning_to(aimed)]
        tries += [(each, face) for face, _ in faces for each in self._plainest(face)]
        return self._pick(tries, best)

    @cached_property
    def best(self) -> WayIn | None:
        """The charge that the rules call for. None if it must fail."""
        return self.search(best=True) if within(self.unit, self.target, self.distance) else None

    @cached_property
    def cheapest(self) -> WayIn | None:
        """The way that costs least, however few models it brings."""
        return self.search(best=False) if within(self.unit, self.target, self.distance) else None

    @cached_property
    def reaches(self) -> bool:
        """Whether there is any way in. The plainest are tried first, which is quicker."""
        if self.unit.ranked and within(self.unit, self.target, self.distance):
            plain = ((each, f) for f, _ in self._faces(best=False) for each in self._plainest(f))
            if any(self._legal(*each, best=False) for each in plain):
                return True
        return self.cheapest is not None

    @property
    def _aligns(self) -> bool:
        """Whether there are straight edges to align. A round base is simply touched."""
        return self.target_has_sides and self.unit.ground[0].filled and self.target.ground[0].filled

    def _faces(self, best: bool) -> list[tuple[Face, Face]]:
        """Each side that may be hit, with each stretch of it that is worth aiming at."""
        face = Face.of(self.target, self.charge.side)
        if self.target.ranked and not self.target_has_sides:
            sides, corners = Face.around(self.target), self.unit.corners
            return [(f, f) for f in sides if any(f.pose.local(at)[1] > 0 for at in corners)]
        if not best or self.share == _WHOLE_SIDE:
            return [(face, face)]
        low, high = max(self.share[0], -face.width / 2), min(self.share[1], face.width / 2)
        own = Face(self.target, face.side, face.pose.shifted((low + high) / 2), high - low, 1)
        return [(face, face), (face, own)]

    def _plainest(self, face: Face) -> Iterator[Approach]:
        """Straight on, or turning at once towards the middle or an end of a side."""
        unit, pivots, half = self.unit, self.pivots, self.unit.width / 2
        left, right = face.edge.points
        aims = ((face.pose.at, 0.0), (left, 0.0), (right, 0.0), (left, -half), (right, half))
        for degrees in (0.0, *(aim(unit, *each, pivots=pivots) for each in aims)):
            if degrees is not None and (pivots or abs(degrees) <= 90):
                turned = unit.placed(turning(unit, degrees, pivots=pivots).pose(unit.pose))
                for each in approaches(turned, face, pivots=pivots, most=0):
                    yield replace(each, start=unit, degrees=degrees, before=0.0)

    def _turning_to(self, face: Face) -> list[Approach]:
        """Every approach worth trying, including those that just pass something on the way."""
        if face not in self._approaches:
            unit, between = self.unit, self.distance + self.unit.width + self.unit.depth
            near = [
                each for each in self._near(*self.terrain_to_avoid()) if each is not self.target
            ]
            # A game that measures a wheel short, as by its chord, can afford a longer arc.
            wheel = turning(unit, 90)
            stretch = wheel.length(unit.corners[0]) / (self.length(unit, wheel) or math.inf)
            self._approaches[face] = approaches(
                unit,
                face,
                pivots=self.pivots,
                most=180 if self.pivots else 90,
                longest=self.distance * max(1.0, math.ceil(stretch * 1000 - EPSILON) / 1000),
                avoid=[each for each in near if gap(each, unit) + gap(each, face.unit) <= between],
            )
        return self._approaches[face]

    def _near(self, *kinds: str) -> list[Piece]:
        terrain = self.position.terrain_within(self.unit, self.distance, *kinds)
        return [*terrain, *self.position.units_within(self.unit, self.distance, but=self.unit)]

    @cached_property
    def _solid(self) -> list[Shape]:
        things = [each for each in self._near("impassable") if not overlaps(self.unit, each)]
        return [shape for thing in things for shape in thing.ground]

    def _merit(self, approach: Approach, face: Face, best: bool) -> tuple[float, ...]:
        """Less is better: keep to the share, bring most models, do not clip, and pivot at once."""
        unit, late = self.unit, approach.pivots and bool(approach.before and approach.degrees)
        if not (best and self._aligns):
            return (late,)
        placing = face.closed(approach.end, approach.point)
        met = min(unit.width, face.width, (unit.width + face.width) / 2 - abs(placing.offset))
        clips = met < min(unit.width / unit.files, face.width / face.places) - 0.001
        return (self.flush(placing).trespass, -placing.chargers, clips, late)

    def _open_ground_cost(self, approach: Approach) -> float:
        length = sum(self.length(*stage) for stage in stages(self.unit, approach.motions))
        return round(length + self.pivot_gain(length), 7)

    def _drift(self, approach: Approach, face: Face) -> float:
        """How far a charger that pivots ends from its start. Many of its pivots cost the same."""
        if not approach.pivots:
            return 0.0
        end = face.closed(approach.end, approach.point).unit if self._aligns else approach.end
        return round(math.dist(self.unit.pose.at, end.pose.at), 6)

    def _pick(self, tries: list[tuple[Approach, Face]], best: bool) -> WayIn | None:
        """The legal approach of most merit, and then the cheapest or, in a chase, the shortest."""
        ranked = sorted(
            ((self._merit(a, face, best), self._open_ground_cost(a), a, face) for a, face in tries),
            key=lambda entry: (*entry[:2], self._drift(*entry[2:]), abs(entry[2].degrees)),
        )
        found: WayIn | None = None
        found_merit: tuple[float, ...] = ()
        for merit, least, approach, face in ranked:
            if found and (merit > found_merit or FLEEING in self.target.marks):
                break
            dearest = found.cost if found and not found.turns_target else math.inf
            if least >= dearest - 1e-7:
                break
            way = self._legal(approach, face, best, dearest)
            if way and (not found or _dearness(way) < _dearness(found)):
                found, found_merit = way, merit
        return found

    def _legal(
        self, approach: Approach, face: Face, best: bool, dearest: float = math.inf
    ) -> WayIn | None:
        """An approach as a charge, if it is legal and costs no more than `dearest`."""
        limit, ground = min(dearest, self.distance) + EPSILON, list[Shape]()
        made = list(stages(self.unit, approach.motions))
        if (least := sum(self.length(*stage) for stage in made)) > limit + EPSILON:
            return None
        # Most approaches fail on their last stretch, which is also the quickest to test.
        for stage in reversed(made):
            ground += (swept := self.covered(*stage))
            if overlaps(swept, self._solid, self.position.contact):
                return None
        # Bad ground on the straights may rule it out before the turn, which is slow to price.
        for stage in (each for each in made if isinstance(each[1], Slide)):
            if (least := least + self.price(*stage) - self.length(*stage)) > limit + EPSILON:
                return None
        cost = self.cost(self.unit, approach.motions)
        cost += self.pivot_gain(cost)
        if cost > limit or any(self.in_the_way(ground)):
            return None
        way = self.align(approach.end, face, approach.point, best)
        return way and replace(way, cost=cost, motions=approach.motions, steps=approach.steps)


def _dearness(way: WayIn) -> tuple[bool, float]:
    return way.turns_target, round(way.cost, 6)
