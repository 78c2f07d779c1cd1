"""The rules that hold wherever a unit ends, in every system."""

from collections.abc import Iterator, Sequence

from drillbook.geometry.clipping import uncovered
from drillbook.geometry.gaps import overhang, overlaps
from drillbook.geometry.lengths import EPSILON, digits_apart, show
from drillbook.geometry.shapes import Ground
from drillbook.model.elevation import are_level, has_floors, level_with
from drillbook.model.piece_data import TerrainData
from drillbook.model.pieces import Model, Terrain, Unit
from drillbook.model.position import Position
from drillbook.model.rulebook import IMPASSABLE, OVERLAP, TABLE_EDGE
from drillbook.model.rules import Breach


def on_the_table(position: Position, ground: Ground, what: str = "goes") -> Iterator[Breach]:
    """A breach of `table-edge` if some ground sticks out over the edge."""
    if (over := overhang(ground, position.size)) > EPSILON:
        distance = f"{show(over, digits_apart(over, 0))} {position.measure}"
        yield TABLE_EDGE.breach(f"{what} {distance} over the table's edge", over, 0.0)


def impassable(position: Position, ground: Ground) -> Sequence[Terrain]:
    """The impassable terrain that some ground meets, less whatever lies under a bridge."""
    pieces = position.terrain_within(ground, 0, "impassable")
    kinds = [name for name, kind in position.system.terrain.items() if pieces and kind.bridges]
    return [_unbridged(position, piece, kinds) for piece in pieces] if kinds else pieces


def _unbridged(position: Position, piece: Terrain, kinds: Sequence[str]) -> Terrain:
    over = [shape for each in position.terrain_within(piece, 0, *kinds) for shape in each.ground]
    return TerrainData(piece.name, piece.kind, uncovered(piece, over), piece.blocks_sight)


def landing(position: Position, unit: Unit, moving: Sequence[Unit] = ()) -> Iterator[Breach]:
    """What is wrong with a unit's place. `moving` are the units that end somewhere new with it."""
    if not (ground := unit.ground):
        return
    blocking = impassable(position, ground)
    names = {other.name for other in moving}
    others = [other for other in position.units_within(ground, 0, unit) if other.name not in names]
    others += [other for other in moving if other.name != unit.name]

    system, floors = position.system, has_floors(position.system)

    def faults(ground: Ground, name: str, model: Model | None = None) -> Iterator[Breach]:
        level = [level_with(system, model, each) for each in others] if model and floors else others
        yield from on_the_table(position, ground, f"{name} ends")
        yield from IMPASSABLE.keep_clear(ground, blocking, what=f"{name} ends")
        yield from OVERLAP.keep_clear(ground, filter(None, level), what=f"{name} ends")

    singly = not unit.ranked and unit.size > 1
    found = list(faults(ground, unit.name, unit.models[0] if floors and not singly else None))
    if found and singly:
        # Each fault is put down to the model that is furthest in the wrong.
        found = [each for m in unit.models for each in faults(m, f"{m.name} of {unit.name}", m)]
        found.sort(key=lambda each: round(abs(each.measured or 0), 6))
        found = list({(b.rule.id, b.obstacle and b.obstacle.name): b for b in found}.values())
    yield from found
    if not unit.ranked:
        for one, other in _overlapping_pairs(unit.models, position.contact):
            if are_level(system, one, other):
                yield from OVERLAP.keep_clear(one, [other], what=f"{one.name} ends")


def _overlapping_pairs(models: Sequence[Model], contact: float) -> Iterator[tuple[Model, Model]]:
    """The pairs of models that overlap, found by sweeping from west to east."""
    boxes = sorted((model.ground[0].bounds, n) for n, model in enumerate(models) if model.ground)
    for at, ((_, south, east, north), n) in enumerate(boxes):
        for later in range(at + 1, len(boxes)):
            box, m = boxes[later]
            if box[0] >= east:
                break
            if box[1] < north and box[3] > south and overlaps(models[n], models[m], contact):
                yield models[max(n, m)], models[min(n, m)]
