"""The terms that only a loose unit's move has, and the judging of a walk by all of its terms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from drillbook.geometry.clipping import uncovered
from drillbook.geometry.gaps import gap, overlaps, within
from drillbook.geometry.lengths import margin
from drillbook.geometry.motions import sweep
from drillbook.geometry.shapes import Base, Ground, Shape, bounds_of
from drillbook.geometry.spatial_index import Index
from drillbook.kit.movement.terms import KeepClear, MoveTerms, Term, Things, names_in
from drillbook.kit.movement.walks import LooseMove, Walk
from drillbook.model.piece_data import TerrainData
from drillbook.model.pieces import Model, Piece, Unit
from drillbook.model.position import Position
from drillbook.model.rules import Allowance, Breach, Rule
from drillbook.referee.landing import on_the_table

_MODELS_OF = {"enemy models": "enemies", "friendly models": "friends"}


@dataclass(frozen=True)
class Speed(Term):
    """How far a model may walk: `Speed(MOVE.allows(3), through="wood")`.

    The last that applies to a walk counts. With none, the model is not measured.
    """

    allowance: Allowance
    _: KW_ONLY

    through: Things = ()
    """It applies only to a walk that enters terrain of these kinds."""

    along: Things = ()
    """It applies only to a walk whose centre keeps to terrain of these kinds, such as roads."""

    lifts: Rule | None = None
    """A `KeepClear` of this rule does not bind a walk at this speed."""


@dataclass(frozen=True)
class IntoContact(Term):
    """If the leader ends in contact with an enemy, a `KeepClear` of this rule does not bind."""

    lifts: Rule


@dataclass(frozen=True)
class Footprint(Term):
    """What must be clear on the way, if not all of a model's base. Its base must be at the end."""

    _: KW_ONLY

    body: bool = False
    """Only the miniature counts, except for a `KeepClear` that says `whole`."""

    front: bool = False
    """Only what is ahead of its centre counts, and beside the table's edge only its narrow side."""


@dataclass(frozen=True)
class Coherency(Term):
    """How near to the rest of its unit a model ends: `Coherency(COMMAND, 6, of="leader")`.

    It is `within` so far of its `leader`, or of some `neighbours`. In a `group` it has those
    neighbours too, and a chain of them joins it to every other model.
    """

    rule: Rule
    within: float
    of: Literal["leader", "neighbours", "group"]
    _: KW_ONLY

    neighbours: int = 1
    """How many it needs, if its unit has so many."""

    if_moved: bool = False
    """Whether a model that stays where it is may be left behind."""


class LooseTerms(MoveTerms):
    """The terms of one model's walk at one speed.

    Its things may also be `enemy models` and `friendly models`, which counts those of other units
    one by one. No terrain counts where it lies under a kind that `bridges`.
    """

    def __init__(self, position: Position, unit: Unit, model: Model, terms: Iterable[Term]) -> None:
        super().__init__(position, unit, terms)
        self.model = model
        self.speeds = self.of_type(Speed)
        self.coherencies = self.of_type(Coherency)
        self.footprint = (self.of_type(Footprint) or [Footprint()])[-1]

    def pieces(self, things: Things, ground: Ground, distance: float = 0.0) -> list[Piece]:
        names = names_in(things)
        whole = super().pieces([name for name in names if name not in _MODELS_OF], ground, distance)
        found = list(map(self._unbridged, whole))
        units: list[Any] = super().pieces(
            [_MODELS_OF[name] for name in names if name in _MODELS_OF], ground, distance
        )
        return found + [
            model.changed(name=f"{model.name} of {unit.name}" if unit.size > 1 else unit.name)
            for unit in units
            for model in unit.models
            if within(model, ground, distance)
        ]

    def passes_through(self, piece: Piece) -> bool:
        return not hasattr(piece, "base") and super().passes_through(piece)

    def ground_of(self, things: Things, near: Ground) -> list[Shape]:
        return [shape for piece in self.pieces(things, near) for shape in piece.ground]

    def size_for(self, term: KeepClear | None) -> Base:
        """The size of what must keep clear on the way."""
        whole = not self.footprint.body or (term and term.whole)
        return self.model.base if whole else self.model.body

    def swept(self, walk: Walk, term: KeepClear | None = None) -> Sequence[Shape]:
        """The ground that a walk covers, as a term counts it."""
        size = self.size_for(term)
        if not self.footprint.front or size.round:
            return walk.swept if size == walk.model.base else walk.sweep(size)
        if term and term.of == "edge":
            return [Shape.line(walk.points, min(walk.model.base[:2]) / 2)]
        half = Base(size.width, size.depth / 2)
        fronts = (
            (half.at(pose.shifted(ahead=size.depth / 4)), slide) for pose, slide in walk.legs()
        )
        return [*(shape for each in fronts for shape in sweep(*each)), size.at(walk.end.pose)]

    def speed_of(self, walk: Walk) -> Speed | None:
        """The last speed that applies to a walk."""
        for speed in reversed(self.speeds):
            if speed.along and not self._keeps_to(walk, speed.along):
                continue
            if not speed.through or self._enters(walk, speed.through):
                return speed
        return None

    def length_of(self, walk: Walk) -> float:
        """What a walk costs: its length, with what terrain adds."""
        if not (self.terrain_costs and walk.moves):
            return walk.length
        cost = sum(self.opening_tolls(walk.model).values())
        for pose, slide in walk.legs():
            base = walk.model.base.at(pose)
            cost += slide.length(pose.at) * self.rate(base, slide) + self.tolls(base, base, slide)
        return cost

    def clearance_breaches(
        self, term: KeepClear, walk: Walk, leader: Model | None
    ) -> Iterator[Breach]:
        """How a walk breaks a term, given where the leader ends."""
        if self._is_lifted(term.rule, walk, leader):
            return
        way, start = self.swept(walk, term), self.size_for(term).at(walk.model.pose)
        if term.of == "edge" and self.keeps_to_table(term):
            yield from on_the_table(self.position, way, f"{walk.model.name} goes")
        else:
            yield from self.breaches(term, way, walk.end, start, walk.model.name)

    def _is_lifted(self, rule: Rule, walk: Walk, leader: Model | None) -> bool:
        if leader and any(term.lifts == rule for term in self.of_type(IntoContact)):
            return bool(self.pieces("enemies", leader, self.position.contact))
        speed = self.speed_of(walk) if any(each.lifts for each in self.speeds) else None
        return speed is not None and speed.lifts == rule

    def _keeps_to(self, walk: Walk, things: Things) -> bool:
        starts_on = self.pieces(things, Shape.circle(walk.points[0]))
        return bool(starts_on) and walk.keeps_to(self.ground_of(things, walk.swept))

    def _enters(self, walk: Walk, things: Things) -> bool:
        # An oblong that faces along its way may turn out of the terrain that it starts in.
        start = [] if self.footprint.front else [self.size_for(None).at(walk.model.pose)]
        swept = [*start, *self.swept(walk)]
        return overlaps(swept, self.ground_of(things, swept), self.position.contact)

    def _unbridged(self, piece: Any) -> Piece:
        position, kind = self.position, getattr(piece, "kind", "impassable")
        bridges = [name for name, each in position.system.terrain.items() if each.bridges]
        if not bridges or kind in ("impassable", *bridges):
            return piece  # type: ignore[no-any-return]
        over = [s for each in position.terrain_within(piece, 0, *bridges) for s in each.ground]
        return TerrainData(piece.name, kind, uncovered(piece, over), piece.blocks_sight)


def coherency_breaches(
    move: LooseMove, leader: Model | None, terms_of: Callable[[Model], Sequence[Coherency]]
) -> Iterator[Breach]:
    """How the models end too far apart, given the leader as he ends."""
    models = [model for model in move.end.models if model.ground]
    bound = [
        (model, term)
        for model in models
        for term in terms_of(model)
        if not term.if_moved or ((walk := move.walk_of(model)) and walk.moves)
    ]
    for model, term in bound:
        if term.of == "leader" and leader:
            what = f"the gap from {model.name} to {leader.name} ends at"
            yield from term.rule.at_most(gap(model, leader), term.within, what)
    for term in dict.fromkeys(term for _, term in bound if term.of != "leader"):
        near, needed = neighbours(models, term.within), min(term.neighbours, len(models) - 1)
        lonely = [m.name for m, its in bound if its == term and len(near[m.name]) < needed]
        for name in lonely:
            model = move.end.model(name)
            apart = sorted(gap(model, other) for other in models if other.name != name)[needed - 1]
            has = f"{len(near[name])} within {move.position.show(term.within)}"
            message = f"{name} ends with {has}, and needs {needed} of its unit so near"
            too_far = f"it is {margin(apart, term.within)} too far"
            yield term.rule.breach(f"{message}: {too_far}", len(near[name]), needed)
        if term.of == "group" and not lonely and len(joined := _joined(near)) < len(models):
            one, other = ([m for m in models if (m.name in joined) == s] for s in (True, False))
            apart = min(gap(a, b) for a in one for b in other)
            what = f"{move.unit.name} ends in more than one group, with a gap of"
            yield from term.rule.at_most(apart, term.within, what)


def neighbours(models: Sequence[Model], distance: float) -> dict[str, list[str]]:
    """For each model, the names of the others within a distance."""
    index = Index(models, [bounds_of(model.ground) for model in models])
    return {
        model.name: [
            other.name
            for other in index.near(bounds_of(model.ground), distance)
            if other is not model and within(model, other, distance)
        ]
        for model in models
    }


def _joined(near: dict[str, list[str]]) -> set[str]:
    """The models that a chain of neighbours joins to the first."""
    group, edge = set[str](), {next(iter(near))}
    while edge:
        group |= edge
        edge = {other for name in edge for other in near[name]} - group
    return group
