"""How fast a unit goes and how far it charges, found by trying it on an empty table.

In goes a unit. Out come its pace, how much each kind of terrain slows it, and its chance of a
charge at each gap. They are rough, and serve only for looking ahead: no order rests on them. Each
is worked out once for all units of a kind.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from drillbook.computer.charging import follows_the_moves, legal_charges
from drillbook.computer.drafts import Aims, draft_moves, moves_open_to, usual_move
from drillbook.computer.vetting import legal_moves
from drillbook.geometry.grids import snapped
from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Pose
from drillbook.geometry.shapes import Shape, bounds_of, parts
from drillbook.kit.charges.declaring import DeclareCharge
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.piece_data import TerrainData
from drillbook.model.pieces import Terrain, Unit
from drillbook.model.position import Position, Table
from drillbook.model.settings import grid_of
from drillbook.model.system import system_of
from drillbook.orders.stand_in import has_break_tests
from drillbook.search.charge_plan import charges_of

_TABLE_INCHES = 200
_NEAREST_INCHES, _FURTHEST_INCHES = 1.5, 33.5
_SLOWEST, _FASTEST = 25.0, 0.85


class ChargeRange(NamedTuple):
    """A charge's chance at each of some gaps, and whether it can go outside the front arc."""

    gaps: tuple[float, ...] = (0.0,)
    chances: tuple[float, ...] = (0.0,)
    all_round: bool = False
    after_moving: bool = False

    def range_at(self, chance: float = 0.01) -> float:
        """The widest gap at which it has at least some chance."""
        odds = zip(self.gaps, self.chances, strict=True)
        return max((gap for gap, each in odds if each >= chance), default=0.0)


@dataclass(frozen=True)
class _Specimen:
    """A model or two of a unit, alone on a large table. Those of one `kind` are equal."""

    kind: tuple[object, ...]
    position: Position = field(compare=False)
    enemy_side: str = field(compare=False)


class Abilities:
    """What one unit can do, when nothing is in its way."""

    def __init__(self, position: Position, unit: Unit) -> None:
        size, system = convert(_TABLE_INCHES, "in", position.measure), position.system
        middle, grid = Pose(size / 2, size / 2), grid_of(system)
        # Its notes may name other units, which are not on this table.
        few = unit.unmarked(*unit.marks).changed(notes={})
        few = few.arranged(few.files) if few.ranked else few
        few = few.without(extra) if (extra := unit.size - (2 if unit.ranked else 1)) > 0 else few
        few = few.with_models(*(model.unmarked(*model.marks) for model in few.models))
        few = few.placed(snapped(grid, middle) if grid else middle)
        alone = replace(
            position,
            units=(few,),
            side=unit.side,
            phase=system.phases[0],
            turn=2,
            notes={},
            _table=Table((size, size)),
            _used=frozenset(),
            _acting=(),
            _resources={},
        )
        models = [(each.base, each.role, each.profile) for each in few.models]
        about = (system.options, few.profile, few.extras, sorted(few.traits), few.files, models)
        enemy_side = next((s for s in position.sides if system.hostile(s, unit.side)), "")
        self._is_alone = unit.size == 1
        self._specimen = _Specimen((type(system), repr(about), not enemy_side), alone, enemy_side)

    @cached_property
    def pace(self) -> float:
        """The furthest that it goes in one move."""
        position = self._specimen.position
        return _in_the_open(self._specimen) or usual_move(position, position.units[0])

    @cached_property
    def pace_near_enemies(self) -> float:
        """The same with an enemy close by, which in some games stops a march."""
        return min(self.pace, _with_an_enemy_near(self._specimen) or self.pace)

    @cached_property
    def pace_turning_about(self) -> float:
        """The furthest that it goes towards its own rear in one move."""
        (unit,) = self._specimen.position.units
        return _in_the_open(self._specimen, way=-1) if unit.ranked else self.pace

    def slowness(self, piece: Terrain) -> float:
        """How many times as long it takes over a piece of terrain as over open ground."""
        return _slowness(self._specimen, piece.kind, _Extras(repr(piece.extras), piece.extras))

    @cached_property
    def charge(self) -> ChargeRange:
        return _charge_range(self._specimen)

    @property
    def keeps_back(self) -> bool:
        """Whether it is a lone model that can be charged but cannot charge, as a war machine."""
        position = self._specimen.position
        is_barred = charges_of(position, position.units[0].name) and not self.charge.range_at()
        return self._is_alone and has_break_tests(position) and bool(is_barred)


@dataclass(frozen=True)
class _Extras:
    """A piece's own keys, in a form that can be hashed."""

    text: str
    extras: object = field(compare=False)


def _furthest(position: Position, way: int = 1) -> float:
    """How far the first unit goes straight ahead or, with a `way` of -1, to its rear."""
    unit = position.units[0]
    moves = [each for each in moves_open_to(position, unit, later=True) if each.uses]
    aims = Aims.at(unit.pose.point(ahead=way * position.size[1]))
    drafts = draft_moves(position, unit, moves, aims, None if way > 0 else {})
    straight = (each for each in drafts if abs(each.end.x - unit.pose.x) < 0.02)
    for ruling in legal_moves(position, unit, sorted(straight, key=lambda each: -way * each.end.y)):
        assert ruling.end is not None
        return max(0.0, way * (ruling.end.pose.y - unit.pose.y)) * (1 + ruling.chance) / 2
    return 0.0


@lru_cache(maxsize=512)
def _in_the_open(specimen: _Specimen, way: int = 1) -> float:
    return _furthest(specimen.position, way)


@lru_cache(maxsize=256)
def _with_an_enemy_near(specimen: _Specimen) -> float:
    if not specimen.enemy_side:
        return 0.0
    both = _with_a_target(specimen.position, specimen.enemy_side, _NEAREST_INCHES)
    unit, enemy = both.units
    behind = unit.pose.shifted(ahead=unit.pose.y - enemy.pose.y)
    return _furthest(both.with_units(enemy.placed(behind)))


@lru_cache(maxsize=1024)
def _slowness(specimen: _Specimen, kind: str, extras: _Extras) -> float:
    position = specimen.position
    if not (in_the_open := _in_the_open(specimen)):
        return 1.0
    (unit,), (width, depth) = position.units, position.size
    edge = unit.pose.y + unit.depth / 2 + position.contact
    ground = [Shape.polygon([(0, edge), (width, edge), (width, depth), (0, depth)])]
    table = Table(position.size, (TerrainData("trial", kind, ground, False, extras.extras),))
    gone = _furthest(replace(position, _table=table))
    return max(_FASTEST, in_the_open / max(gone, in_the_open / _SLOWEST))


@lru_cache(maxsize=256)
def _charge_range(specimen: _Specimen) -> ChargeRange:
    """As its game declares it or, failing that, by a few charges at a target straight ahead."""
    position = specimen.position
    (unit,) = position.units
    late = [m for m in system_of(position).manoeuvres if follows_the_moves(m) and m.fits(unit)]
    charges = charges_of(position, unit.name) or late
    if specimen.enemy_side:
        near = _with_a_target(position, specimen.enemy_side, _NEAREST_INCHES)
        if any(isinstance(each, DeclareCharge) and any(each.bars(near, unit)) for each in charges):
            return ChargeRange()
    front, threats = unit.pose.y + unit.depth / 2, []
    for chance, ground in (each for kind in charges for each in kind.threat(position, unit)):
        if shapes := parts(ground):
            _, south, _, north = bounds_of(shapes)
            threats.append((north - front, chance, south < unit.pose.y - (north - front) / 2))
    if charges and specimen.enemy_side and not threats:
        threats = _tried_charges(position, charges, specimen.enemy_side)
    gaps, chances = [0.0], []
    for gap, chance, _ in sorted(threats):
        gaps += [gap, gap + position.contact]
        chances += [chance] * 2
    return ChargeRange(
        tuple(gaps), (*chances, 0.0), any(behind for *_, behind in threats), bool(late)
    )


def _with_a_target(position: Position, enemy: str, inches: float) -> Position:
    """A specimen's table, with its twin as an enemy straight ahead."""
    (unit,) = position.units
    there = unit.pose.shifted(ahead=unit.depth + convert(inches, "in", position.measure))
    twin = unit.changed(name=f"{unit.name}-target", side=enemy)
    return position.with_units(twin.placed(there.turned(180)))


def _tried_charges(
    position: Position, kinds: Sequence[Manoeuvre], enemy: str
) -> list[tuple[float, float, bool]]:
    """Gaps with the chance at each, found by halving every stretch over which it changes."""
    (unit,), inch = position.units, convert(1, "in", position.measure)

    def chance(gap: float) -> float:
        both = _with_a_target(position, enemy, gap)
        charges = legal_charges(both, unit, kinds, both.units[1:])
        return max((ruling.chance for _, ruling in charges), default=0.0)

    known = {_NEAREST_INCHES: chance(_NEAREST_INCHES), _FURTHEST_INCHES: 0.0}
    while splits := [
        (a + b) / 2 for a, b in pairwise(sorted(known)) if known[a] != known[b] and b - a > 0.5
    ]:
        known |= {gap: chance(gap) for gap in splits}
    return [(gap * inch, odds, not unit.ranked) for gap, odds in known.items() if odds]
