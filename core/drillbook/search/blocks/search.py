"""The search for a block's move that is a chain of slides and turns."""

import math
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from drillbook.kit.movement.block_terms import BlockTerms, FlatCost
from drillbook.kit.movement.blocks import BlockManoeuvre, terms_of
from drillbook.model.ruling import Ruling
from drillbook.search.blocks.exploration import Exploration
from drillbook.search.blocks.move_model import MoveModel
from drillbook.search.blocks.paths import Paths, take
from drillbook.search.blocks.planning import cheapest_paths, nearest_paths, plainest_path
from drillbook.search.fallback.guessed_terms import BlockGuesses
from drillbook.search.interface import Aim, Search, UnsupportedError, first_legal
from drillbook.search.move_context import MoveContext, overspends

RULE_HOOKS = ("check", "cost", "trace")
_NO_LIMIT = 1e6
_LONGEST_EXACT = 18
_NEARLY_ABOUT = math.radians(150)
_AUDITED = 40
_MOST_REFUSED = 2


def block_manoeuvre(context: MoveContext) -> BlockManoeuvre:
    manoeuvre, unit = context.manoeuvre, context.unit
    if isinstance(manoeuvre, BlockManoeuvre) and unit.ranked and unit.ground:
        return manoeuvre
    raise UnsupportedError


def budget_of(context: MoveContext, terms: BlockTerms, cap: float = math.inf) -> float:
    """The most that a move's steps may cost, under its allowance and any other cap."""
    allowance = block_manoeuvre(context).allowance(context.position, context.unit)
    if allowance and terms.in_force(allowance.rule):
        cap = min(cap, allowance.limit)
    return min(cap - sum(term.amount for term in terms.of_type(FlatCost)), _NO_LIMIT)


class BlockSearch(Search):
    def __init__(self, context: MoveContext) -> None:
        super().__init__(context)
        manoeuvre, position, unit = block_manoeuvre(context), context.position, context.unit
        terms = terms_of(manoeuvre, position, unit)
        cost, cap = terms.open_cost, math.inf
        self._declared = self._whole_of_the_rules = context.keeps_to(BlockManoeuvre, *RULE_HOOKS)
        if not self._declared:
            bare = BlockGuesses(context, manoeuvre)
            known = list(manoeuvre.terms(position, unit))
            terms = BlockTerms(position, unit, [*known, *bare.terms(terms)])
            cost = terms.open_cost if type(manoeuvre).cost is BlockManoeuvre.cost else bare.cost
            cap = bare.lowest_cap()
        self._model = MoveModel(context, terms, budget_of(context, terms, cap), cost)
        self.span = self._model.span
        if not self._declared and self._model.table.fixed.all():
            raise UnsupportedError  # There are few enough orders to judge every one.

    @cached_property
    def _explored(self) -> Exploration:
        """A guess is given up if the judge refuses the orders that it puts on the outline."""
        explored, slack = Exploration(self._model), 5 * self.context.position.contact
        if not self._declared:
            paths = explored.paths_to(*explored.coverage.outermost()[:2])
            paths = take(paths, np.random.default_rng(0).permutation(len(paths.steps))[:_AUDITED])
            refused = sum(
                any(not overspends(b, r) or r.spent > (b.limit or 0) + slack for b in r.breaches)
                for r in self._judged(paths)
            )
            if refused > min(_MOST_REFUSED, len(paths.steps) - 1):
                raise UnsupportedError
        return explored

    def find_area(self) -> BaseGeometry:
        explored, start = self._explored, self.context.start.at
        sliver = self.context.position.contact / 2
        if self._model.table.takes_one_step:
            lines = shapely.simplify(explored.lines_of_first_steps(), sliver / 2)
            area = affinity.translate(
                shapely.union_all(shapely.buffer(lines, sliver, quad_segs=2)), *start
            )
            self.exact = self._may_be_exact(area)
            return area
        # With free turns, many cracks are only gaps between samples.
        tips = 0.7 if self._model.table.turns_freely else 3
        outline = partial(explored.coverage.outline, start, sliver, tips)
        if self._may_be_exact(area := outline()):
            settled = explored.refine(until=0.005, times=8)
            self.exact = self._may_be_exact(area := outline()) and settled
        return area

    def rulings(self, aim: Aim) -> Iterator[Ruling]:
        for paths in cheapest_paths(self._explored, self._local(aim), self.least_cost(aim)):
            yield from self._judged(paths)

    def nearest(self, aim: Aim) -> Ruling | None:
        return first_legal(self._judged(nearest_paths(self._explored, self._local(aim))))

    def direct(self, aim: Aim) -> Ruling | None:
        return next(self._judged(plainest_path(self._model, self._local(aim))), None)

    def least_cost(self, aim: Aim) -> float:
        model = self._model
        gone = math.dist(aim.at, self.context.start.at) - model.free
        return max(0.0, gone * model.least_rate / model.speed) if model.speed else 0.0

    def _may_be_exact(self, area: BaseGeometry) -> bool:
        """Whether this is a kind of move on which far more effort has changed nothing by 0.1 in.

        Those are single steps, and moves with one kind of slide that come near no obstacle. Turns
        that carry the centre further than they cost make long zigzags worthwhile, which are missed.
        """
        model, table, context = self._model, self._model.table, self.context
        short = min(model.budget, model.span) <= _LONGEST_EXACT * context.inch
        if not (self._whole_of_the_rules and table.complete and short):
            return False
        in_the_open = not area.is_empty and model.near.are_clear_of(area, context.inch / 4)
        if table.takes_one_step:
            return not model.near.end_limits and (in_the_open or not model.near.drawn_larger)
        return (
            in_the_open
            and not self._may_need_many_turns()
            and model.speed <= 1 + 1e-6
            and not table.has_set_steps
            and len(set(table.kind[table.slides])) == 1
            and all(len(state.counted) <= 1 for state in table.states)
            and len({form for state in table.states for form in state.counted}) <= 1
            and all(each.limit > 2 * context.size for each in model.near.end_limits)
        )

    def _may_need_many_turns(self) -> bool:
        """Whether it may loop, tack backwards or make a run of small turns, past what is tried."""
        table, right_angle = self._model.table, math.pi / 2 + 1e-9
        turns, repeats = table.spin != 0, table.source == table.target
        wheels = np.flatnonzero(turns & table.travels)
        about = table.open_cost(wheels, table.most[wheels]) / table.most[wheels] * _NEARLY_ABOUT
        loops = table.heading_limit > right_angle and any(about < self._model.budget)
        in_runs = (turns & repeats & (table.most < right_angle - 1e-6)).any()
        return bool(loops or in_runs or right_angle < table.heading_limit < math.inf)

    def _judged(self, paths: Paths) -> Iterator[Ruling]:
        for row in range(len(paths.steps)):
            steps = paths.as_steps(self._model.table, row)
            yield self.context.judge([step for step in steps if step is not self.context.argument])

    def _local(self, aim: Aim) -> Aim:
        start = self.context.start
        return aim._replace(at=(aim.at[0] - start.x, aim.at[1] - start.y))
