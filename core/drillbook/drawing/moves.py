"""Orders as layers and captions: where each unit started, the way it went, and where it ended."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from drillbook.drawing.layers import Layer, ruling_layers, unit_layer
from drillbook.geometry.lengths import show
from drillbook.geometry.shapes import Shape, merged
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling, sum_of_costs
from drillbook.model.settings import grid_of
from drillbook.saves.save_file import SaveFile
from drillbook.words import percent

START, UNMEASURED = "start", "unmeasured"
"""The looks of a `ghost` where a unit used to be, and of a `path` that no step measured."""


@dataclass(frozen=True, slots=True)
class DrawnMove:
    """An order, with the table `before` and `after` it."""

    ruling: Ruling
    before: Position
    after: Position

    @classmethod
    def predicted(cls, position: Position, ruling: Ruling) -> DrawnMove:
        """An order that has only been checked, as it would end if every roll went well."""
        after = position.with_units(*ruling.ghosts) if ruling.legal else position
        return cls(ruling, position, after)


@dataclass(frozen=True, slots=True)
class Caption:
    """A line under a diagram. A `detail` is indented under the line before."""

    words: str
    detail: bool = False
    wrong: bool = False


def moves_of(file: SaveFile, *, undone: bool = False) -> list[DrawnMove]:
    """A game's orders so far and any `undone`, with its file's refused ones where they came."""
    history, written, moves = file.history, file.rulings[::-1], []
    position = history.start
    for played in (*history.played, *reversed(history.undone if undone else ()), None):
        while written and not written[-1].legal:
            moves.append(DrawnMove(written.pop(), position, position))
        if played:
            if written and written.pop() is not played.ruling:
                written.clear()
            moves.append(DrawnMove(played.ruling, position, played.position))
            position = played.position
    return moves


def turns_of(moves: Sequence[DrawnMove]) -> list[list[DrawnMove]]:
    """Moves grouped by turn: one side's, or everyone's where the sides alternate."""
    turns: dict[tuple[int, str], list[DrawnMove]] = {}
    for move in moves:
        before = move.before
        side = "" if before.system.alternate else before.side
        turns.setdefault((before.turn, side), []).append(move)
    return list(turns.values())


def eventful_moves(moves: Sequence[DrawnMove]) -> list[DrawnMove]:
    """Without each `next` and `end` at which nothing happened."""
    return [m for m in moves if m.ruling.unit or m.ruling.events or m.ruling.breaches]


def move_layers(moves: Sequence[DrawnMove]) -> Iterator[Layer]:
    """The way that each order went, and an outline wherever a unit stood before it."""
    eventful = eventful_moves(moves)
    for n, move in enumerate(eventful, 1):
        number = f"{n}. " if len(eventful) > 1 else ""
        layers = list(ruling_layers(move.before, move.ruling))
        look = "" if move.ruling.legal else "refused"
        measured = any(layer.role == "path" and layer.label for layer in layers)
        for layer in layers:
            if layer.role == "path" and layer.label:
                measure = "" if grid_of(move.before.system) else f" {move.ruling.measure}"
                label = f"{number}{layer.label}{measure}"
                yield replace(layer, label=label, look=look)
                number = ""
            elif layer.role == "path" and not measured and _goes_somewhere(move):
                yield replace(layer, weight=1.0, look=look)
            elif layer.role == "refused":
                yield from _refused_layers(layer, move.before, f"{number}refused")
            elif layer.role != "ghost":
                yield layer
        traced = any(layer.role == "path" for layer in layers)
        for was, now in _moved_units(move):
            start = unit_layer(move.before, was, "ghost")
            yield replace(start, look=START, label="" if now.ground else was.name)
            foreseen = now.ground in [ghost.ground for ghost in move.ruling.ghosts]
            far = math.dist(was.pose.at, now.pose.at) > 10 * move.before.contact
            if now.ground and far and not (traced and (foreseen or not now.ranked)):
                yield Layer("path", [Shape.line([was.pose.at, now.pose.at])], look=UNMEASURED)


def captions(moves: Sequence[DrawnMove]) -> Iterator[Caption]:
    """Each order, with its sum, its breaches, its odds and what happened."""
    eventful = eventful_moves(moves)
    for n, move in enumerate(eventful, 1):
        ruling = move.ruling
        number = f"{n}. " if len(eventful) > 1 else ""
        verdict = "" if ruling.legal else "Refused: "
        yield Caption(f"{number}{verdict}{ruling.order}", wrong=not ruling.legal)
        if ruling.costs and not any(each.measured == ruling.spent for each in ruling.breaches):
            limit = "" if ruling.allowed is None else f" of {show(ruling.allowed)}"
            yield Caption(f"{sum_of_costs(ruling.costs)}{limit} {ruling.measure}", detail=True)
        for breach in ruling.breaches:
            yield Caption(f"{breach.rule}: {breach.message}", detail=True, wrong=True)
        happened = {event.rule for event in ruling.events}
        lines = [f"{r.rule}: {r.message}" for r in ruling.remarks if r.rule not in happened]
        odds = ruling.odds if ruling.legal else ()
        lines += [f"{each.rule}: {each.label}: {percent(each.chance)}" for each in odds]
        lines += [f"{event.rule}: {event.message}" for event in ruling.events]
        yield from (Caption(line, detail=True) for line in dict.fromkeys(lines))


def _goes_somewhere(move: DrawnMove) -> bool:
    """Whether an order's paths are a move, and not only the way that a declared charge would go."""
    return not move.ruling.legal or any(_moved_units(move))


def _moved_units(move: DrawnMove) -> Iterator[tuple[Unit, Unit]]:
    before = {unit.name: unit for unit in move.before.units}
    for now in move.after.units:
        was = before.get(now.name)
        if was and was.ground and list(was.ground) != list(now.ground):
            yield was, now


def _refused_layers(ghost: Layer, before: Position, label: str) -> Iterator[Layer]:
    """Only the bases that a refused order would have moved."""
    standing = {shape for unit in before.units for shape in unit.ground}
    moved = [shape for shape in ghost.shapes if shape not in standing]
    if len(moved) == len(ghost.shapes):
        yield replace(ghost, label=label)
    elif moved:
        at = merged(moved, 0.05).centroid
        yield Layer("refused", moved, label, (at.x, at.y), side=ghost.side)
