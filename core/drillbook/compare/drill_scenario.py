"""A drill set out as an ordinary scenario of one game."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from drillbook.compare.drills import Drill, DrillTerrain
from drillbook.compare.playthrough import Playthrough
from drillbook.compare.relative_lengths import TroopScale
from drillbook.compare.rulesets import NotInThisGameError, Ruleset
from drillbook.errors import InputError
from drillbook.game import history_of
from drillbook.geometry.lengths import convert, show
from drillbook.geometry.poses import Point, Pose
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.system import System
from drillbook.referee.playing import refereeing
from drillbook.scenario.placing_by_tape import middle_of_front
from drillbook.search.reach import find_reach

TROOPS, ENEMY = "troops", "enemy"
_ROOM_IN_MOVES, _ROOM_IN_INCHES = 4, 26
_USUAL_FILES, _MOST_FILES = 5, 40
_WIDEST_INCHES = 2000


@dataclass(frozen=True, slots=True)
class DrillSetup:
    """A drill set out in one game: its scenario, its starting `position` and the `unit` that moves.

    `notes` say what had to be changed to play it in this game.
    """

    ruleset: Ruleset
    scenario: Mapping[str, Any]
    position: Position
    unit: str
    scale: TroopScale
    notes: Sequence[str] = ()
    dice: Sequence[int] = ()

    def replaying(self, orders: Sequence[object], dice: Sequence[int]) -> dict[str, Any]:
        """Its scenario with some more orders, and all the dice that they and its own need."""
        played = {"dice": list(dice)} if dice else {}
        return {**self.scenario, **played, "orders": [*self.scenario.get("orders", ()), *orders]}


def set_up_drill(drill: Drill, ruleset: Ruleset) -> DrillSetup:
    """Set a drill out. Raises `NotInThisGameError` if the game lacks its troops or terrain."""
    system = ruleset.make_system()
    entry = standard_troops(system, drill.troops)
    for piece in drill.terrain:
        if piece.kind not in ("open", "impassable", *system.going):
            raise NotInThisGameError("no roads" if piece.kind == "road" else "no rough ground")
    unit, scale = unit_alone(ruleset, entry)
    notes: list[str] = []
    if drill.frontage:
        exact = "front" not in drill.frontage.lower()
        frontage = scale.length(drill.frontage)
        entry, notes = _with_frontage(ruleset, entry, unit, frontage, exact=exact)
        unit, scale = unit_alone(ruleset, entry)

    spots = [drill.aim.to, drill.enemy and drill.enemy.at]
    spots += [spot for piece in drill.terrain for spot in (piece.at, *(piece.line or ()))]
    spots += [("0", drill.aim.past)] if drill.aim.past else []
    spots += [("0", far) for piece in drill.terrain for far in piece.band or ()]
    xs, ys = zip((0.0, 0.0), *(scale.point(spot) for spot in spots if spot), strict=True)
    room = _ROOM_IN_MOVES * scale.move + scale.front + scale.depth
    further = 3 * scale.move * ((drill.turns or 1) - 1) if drill.aim.furthest else 0
    room = max(room + further, convert(_ROOM_IN_INCHES, "in", system.measure))
    origin = Pose(math.ceil(room - min(xs)), math.ceil(room - min(ys)))
    size = (math.ceil(origin.x + max(xs) + room), math.ceil(origin.y + max(ys) + room))
    if convert(max(size), system.measure, "in") > _WIDEST_INCHES:
        raise InputError(f"it needs a table of {size[0]}x{size[1]} {system.measure}")

    units = [{"name": TROOPS, "side": "blue", **_with_front_at(entry, unit, origin)}]
    if drill.enemy:
        theirs = standard_troops(system, drill.enemy.troops)
        front = Pose(*origin.point(*scale.point(drill.enemy.at)), drill.enemy.facing)
        placed = _with_front_at(theirs, unit_alone(ruleset, theirs)[0], front)
        units.append({"name": ENEMY, "side": "red", **placed})
    terrain = [
        {
            "name": f"{piece.name or piece.kind}{suffix}",
            "kind": system.going.get(piece.kind, piece.kind),
        }
        | shape
        for piece in drill.terrain
        if piece.kind != "open"
        for suffix, shape in _terrain_shapes(piece, scale, origin, size[0])
    ]
    for n, piece_entry in enumerate(terrain):
        if any(other["name"] == piece_entry["name"] for other in terrain[:n]):
            piece_entry["name"] += f" {n + 1}"
    scenario = ruleset.with_system_and_options(
        {
            "title": drill.name,
            "description": drill.description,
            "table": f"{size[0]}x{size[1]}",
            "terrain": terrain,
            "units": units,
        }
    )
    run = Playthrough.opening(history_of(ruleset.load(scenario)).set_up, TROOPS)
    if not drill.aim.first_charge and (run := run.at_its_go()).moves:
        scenario["orders"] = [move.ruling.order for move in run.moves]
    return DrillSetup(ruleset, scenario, run.position, TROOPS, scale, notes, run.dice)


def standard_troops(system: System, troops: str) -> dict[str, Any]:
    """A game's standard troops, as a scenario's entry with no name, side or place."""
    if troops not in system.troops:
        missing = {"fast": "fast troops", "vehicle": "vehicles"}.get(troops, troops)
        raise NotInThisGameError(f"no {missing}" if system.troops else "declares no troops")
    return dict(system.troops[troops])


def unit_alone(ruleset: Ruleset, entry: Mapping[str, Any]) -> tuple[Unit, TroopScale]:
    """A unit alone on a wide table, facing north, and its measurements."""
    alone = {**entry, "name": TROOPS, "side": "blue", "at": [5000, 5000], "facing": 0}
    position = ruleset.load({"table": "10000x10000", "units": [alone]}).position
    return position.unit(TROOPS), scale_of(position, position.unit(TROOPS))


def scale_of(position: Position, unit: Unit) -> TroopScale:
    """A unit's measurements. Where the game names no basic move, its reach stands in."""
    with refereeing(position, f"the basic move of {unit.name}"):
        move = position.system.basic_move(unit)
    if not move:
        ahead = [
            unit.anchor.local(corner)[1]
            for each in find_reach(position, unit.name)[:1]
            if not each.area.is_empty
            for corner in (each.area.bounds[:2], each.area.bounds[2:])
        ]
        move = round(max(ahead, default=0.0), 1) or convert(1, "in", position.measure)
    return TroopScale(position.measure, move, unit.width, unit.depth)


def rounded(point: Point) -> list[float]:
    """A place as a scenario gives it."""
    return [round(float(each), 7) for each in point]


def _with_front_at(entry: Mapping[str, Any], unit: Unit, front: Pose) -> dict[str, Any]:
    """An entry placed with the middle of its front at a pose."""
    right, ahead = unit.pose.local(middle_of_front(unit).at)
    return {"at": rounded(front.point(-right, -ahead)), "facing": front.facing, **entry}


def _with_frontage(
    ruleset: Ruleset, entry: Mapping[str, Any], unit: Unit, frontage: float, *, exact: bool
) -> tuple[dict[str, Any], list[str]]:
    """As many rows as usual, in the nearest number of files that the game allows.

    To be `exact`, a block's bases are then stretched to fit.
    """
    measure = ruleset.make_system().measure
    usual = unit.files if unit.ranked else int(entry.get("files") or min(unit.size, _USUAL_FILES))
    rows, pitch = math.ceil(unit.size / usual), unit.width / usual
    nearest = min(max(1, round(frontage / pitch)), _MOST_FILES)
    for files in sorted(range(1, 2 * nearest + 1), key=lambda files: abs(files - nearest)):
        changed = {**entry, "models": files * rows, "files": files}
        if exact and unit.ranked and not math.isclose(files * pitch, frontage):
            changed["base"] = f"{show(frontage / files, 9)}x{show(unit.depth / rows, 9)}"
        try:
            width = unit_alone(ruleset, changed)[0].width
        except InputError:
            continue
        near = f"stands on a front of {show(width)} {measure}, the nearest to {show(frontage)}"
        return changed, [near] if exact and abs(width - frontage) > 0.005 else []
    raise NotInThisGameError(f"no troops on a front of {show(frontage)} {measure}")


def _terrain_shapes(
    piece: DrillTerrain, scale: TroopScale, origin: Pose, width: float
) -> Iterator[tuple[str, dict[str, Any]]]:
    length = scale.length
    if piece.band:
        near, far = sorted(origin.y + each for each in scale.point(piece.band))
        half = length(piece.gap) / 2 if piece.gap else 0
        sides = {"": (0.0, width)}
        if half:
            sides = {" (left)": (0.0, origin.x - half), " (right)": (origin.x + half, width)}
        for suffix, (west, east) in sides.items():
            corners = ((west, near), (east, near), (east, far), (west, far))
            yield suffix, {"polygon": [rounded(corner) for corner in corners]}
    elif piece.line and piece.width:
        line = [rounded(origin.point(*scale.point(spot))) for spot in piece.line]
        yield "", {"line": line, "width": round(length(piece.width), 7)}
    elif piece.at and piece.size:
        sizes = [piece.size] if isinstance(piece.size, str) else piece.size
        size = "x".join(show(length(each), 7) for each in sizes)
        yield "", {"at": rounded(origin.point(*scale.point(piece.at))), "size": size}
