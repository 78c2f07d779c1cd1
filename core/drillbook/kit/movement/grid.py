"""Moves on a grid: a unit goes from cell to cell and turns from side to side, paying in points."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from drillbook.geometry.gaps import overlaps
from drillbook.geometry.grids import cell_at, centre, is_on_table, neighbour, snapped, turn_step
from drillbook.geometry.motions import Slide, Turn
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Shape
from drillbook.kit.movement.loose_terms import Speed
from drillbook.kit.movement.terms import (
    KeepClear,
    MoveTerms,
    PassThrough,
    Term,
    TerrainCost,
    count_crossings,
)
from drillbook.model.block import Block
from drillbook.model.findings import Cost, Finding, Ghost, Trail
from drillbook.model.forms import Form, Order, Step
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Piece, Unit
from drillbook.model.position import Position
from drillbook.model.rulebook import TABLE_EDGE, WRONG_MOVE
from drillbook.model.rules import Breach, Odds, Remark
from drillbook.model.settings import grid_of
from drillbook.model.squad import Squad

# A form knows no grid, so these motions only tell the arrow keys which way each step goes.
FORWARD = Form("forward COUNT", lambda unit, _: Slide.of(unit.pose, 1))
BACK = Form("back COUNT", lambda unit, _: Slide.of(unit.pose, -1))
TURN = Form("turn left|right COUNT", lambda unit, step: Turn(unit.pose.at, step.sign), most=4)

_ON_A_GRID: dict[type[Term], str] = {
    Speed: "it takes no `through`, `along` or `lifts`. Give a `TerrainCost`",
    KeepClear: "it takes no `strictly`, `steps`, `eased_to`, `after`, `between` or gap to the edge",
}


class GridManoeuvre(Manoeuvre):
    """A move on the system's `grid`, by `forward COUNT`, `turn left|right COUNT` and `back COUNT`.

    Give its `terms`, and `judge_step` for any other rule. The judge and the search read both, so
    its reach is exact. A cell ahead costs 1 point on open ground.
    """

    relocates = True

    turn_cost: float = 1.0
    """The points for turning to the next side of its cell."""

    back_cost: float | None = None
    """The points for a cell of open ground backwards, or None if it cannot go back."""

    def __init__(self) -> None:
        self.steps = (*_forms_of(self), *self.steps)

    def fits(self, unit: Unit) -> bool:
        """A block or a lone model, either of which stands in one cell."""
        return unit.ranked or unit.size == 1

    def terms(self, position: Position, unit: Unit) -> Iterable[Term]:
        """A plain `Speed` in points, and any `TerrainCost`, `KeepClear` and `PassThrough`.

        A step meets what covers the middle of the cell that it enters, and what lies between the
        two cells. A toll is paid on entering a piece, and not for setting out from one. `KeepClear`
        counts `by` in clear cells, and is `passing` in every cell entered but the last, so that is
        how a zone of control stops a move. It keeps no gap from the edge, and none `strictly`.
        """
        return ()

    def judge_step(
        self, position: Position, start: Unit, end: Unit
    ) -> Iterable[Cost | Breach | Odds | Remark]:
        """More about going one cell or turning one side, such as the cost of a climb."""
        return ()

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        unit = position.unit(order.unit)
        terms = grid_terms(self, position, unit)
        pose = terms.start
        for step in order.steps:
            if step.form is TURN and step.count * turn_step(terms.grid) > 360:
                yield WRONG_MOVE.breach(f"{str(step)!r} is more than a full circle", fatal=True)
                return
            for _ in range(step.count if step.form in terms.forms else 0):
                taken = terms.step_from(pose, step)
                yield from taken.findings
                if not terms.is_on_table(pose := taken.end):
                    break
        yield from terms.breaches_ending(pose)
        yield from [terms.allowance] if terms.allowance else []
        yield Ghost(unit.placed(pose))


class CellStep(NamedTuple):
    """Going one cell or turning one side: where it ends, and its costs and breaches."""

    end: Pose
    findings: list[Finding]


class GridTerms(MoveTerms):
    """The terms of one unit's move on a grid, which say what each single step comes to."""

    def __init__(self, manoeuvre: GridManoeuvre, position: Position, unit: Unit) -> None:
        super().__init__(position, unit, declared := list(manoeuvre.terms(position, unit)))
        if (grid := grid_of(position.system)) is None:
            raise TypeError(f"{manoeuvre.verb} is a move on a grid, and the system has no `grid`")
        for term in declared:
            if not _suits_a_grid(term):
                name = type(term).__name__
                why = _ON_A_GRID.get(type(term), "")
                raise TypeError(f"a move on a grid cannot have this {name}{why and ': '}{why}")
        self.manoeuvre, self.grid, self.forms = manoeuvre, grid, _forms_of(manoeuvre)
        self.start = snapped(grid, unit.pose)
        last = next((speed.allowance for speed in self.of_type(Speed)[::-1]), None)
        self.allowance = last and replace(last, measure=last.measure or "points")

    def is_on_table(self, pose: Pose) -> bool:
        return is_on_table(self.grid, cell_at(self.grid, pose.at), self.position.size)

    def step_from(self, pose: Pose, step: Step) -> CellStep:
        """The first cell or side of a step, taken from some pose."""
        if step.form is TURN:
            end = pose.turned(step.sign * turn_step(self.grid))
            findings: list[Finding] = [Cost("turn", self.manoeuvre.turn_cost)]
        else:
            backwards = step.form is BACK
            cell = neighbour(self.grid, cell_at(self.grid, pose.at), pose.facing + 180 * backwards)
            end = Pose(*centre(self.grid, cell), pose.facing)
            if not self.is_on_table(end):
                return CellStep(end, [TABLE_EDGE.breach("goes off the grid", fatal=True)])
            points = self.manoeuvre.back_cost if backwards else 1.0
            findings = [self._cost_of_entering(pose.at, end.at, points or 0.0)]
            findings += self._breaches_between(pose.at, end.at)
        before, after = self.unit.placed(pose), self.unit.placed(end)
        return CellStep(end, [*findings, *self.manoeuvre.judge_step(self.position, before, after)])

    def breaches_ending(self, pose: Pose) -> Iterator[Breach]:
        """The terms that it breaks by stopping in a cell, unless that is where it started."""
        for term in self.clearances if pose.at != self.start.at else ():
            if term.when in ("moving", "ending"):
                yield from self._too_near(term, pose.at, ending=True)

    def _cost_of_entering(self, start: Point, end: Point, points: float) -> Cost:
        met = [
            (term, piece)
            for term in self.terrain_costs
            for piece in self.pieces(term.of, Shape.line([start, end]))
            if _fills(piece, end) or _lies_between(piece, start, end)
        ]
        times = max((term.times for term, _ in met if term.times != 1), default=1.0)
        tolls = 0.0
        for term in (each for each in self.terrain_costs if each.toll):
            left = [piece for piece in self.pieces(term.of, start) if _fills(piece, start)]
            entered = [piece for its, piece in met if its is term]
            tolls += term.toll * count_crossings(entered, self.position.contact, left)
        trail = Trail(start, [Slide(end[0] - start[0], end[1] - start[1])])
        return Cost(self.grid.name(end), points * times + tolls, trail)

    def _breaches_between(self, start: Point, end: Point) -> Iterator[Breach]:
        """A cell is known to be passed through only as it is left, so that is when it is judged."""
        for term in (term for term in self.clearances if term.when != "ending"):
            if start != self.start.at:
                yield from self._too_near(term, start, ending=False)
            for piece in self.kept_from(term, Shape.line([start, end])):
                if _lies_between(piece, start, end):
                    message = f"crosses {piece.name} on the way into {self.grid.name(end)}"
                    yield term.rule.breach(message, obstacle=piece)

    def _too_near(self, term: KeepClear, at: Point, *, ending: bool) -> Iterator[Breach]:
        # A diagonal neighbour is the furthest, at under one and a half times the size.
        around = Shape.circle(at, 1.5 * (term.by + 0.5) * self.grid.size)
        for piece in self.kept_from(term, around, ending=ending):
            apart = self._cells_to(piece, at, term.by)
            excused = term.excused and self._cells_to(piece, self.start.at, term.by) <= apart
            if apart <= term.by and not excused:
                verb = term.what or ("ends in" if ending else "passes through")
                where = {0: "which holds", 1: "next to"}.get(int(apart), f"{apart} cells from")
                message = f"{verb} {self.grid.name(at)}, {where} {piece.name}"
                yield term.rule.breach(message, obstacle=piece)

    def _cells_to(self, piece: Piece, at: Point, most: float) -> float:
        """How many cells away the nearest that a piece fills is, or infinity if over `most`."""
        (column, row), grid = cell_at(self.grid, at), self.grid
        if isinstance(piece, Block | Squad):
            # A unit that was set down by hand may miss the middle of its cell.
            piece = piece.placed(Pose(*snapped(grid, piece.pose).at, piece.pose.facing))
        offsets = product(range(-int(most), int(most) + 1), repeat=2)
        middles = (centre(grid, (column + east, row + north)) for east, north in offsets)
        filled = (grid.distance(at, middle) for middle in middles if _fills(piece, middle))
        return min(filled, default=math.inf)


def grid_terms(manoeuvre: GridManoeuvre, position: Position, unit: Unit) -> GridTerms:
    key = ("grid terms", id(manoeuvre), unit.name)
    return position.cached(key, lambda: GridTerms(manoeuvre, position, unit))


def _forms_of(manoeuvre: GridManoeuvre) -> tuple[Form, ...]:
    return (FORWARD, TURN) if manoeuvre.back_cost is None else (FORWARD, TURN, BACK)


def _suits_a_grid(term: Term) -> bool:
    if isinstance(term, Speed):
        return term == Speed(term.allowance)
    if isinstance(term, KeepClear):
        plain = replace(term, strictly=False, steps=(), eased_to=None) == term
        edge_gap = term.of == "edge" and term.by
        return plain and not edge_gap and term.when in ("moving", "passing", "ending")
    return isinstance(term, TerrainCost | PassThrough)


def _fills(piece: Piece, middle: Point) -> bool:
    return overlaps(middle, piece)


def _lies_between(piece: Piece, start: Point, end: Point) -> bool:
    """Whether terrain such as a wall runs between two cells and fills neither."""
    in_neither = hasattr(piece, "kind") and not _fills(piece, start) and not _fills(piece, end)
    return in_neither and overlaps(Shape.line([start, end]), piece)
