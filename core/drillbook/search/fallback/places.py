"""The search for a move to a place, whose manoeuvre declares nothing.

Guessed terms give the likely ground and the routes to try, and the judge is asked about the rest.
"""

import math

from drillbook.geometry.shapes import Base
from drillbook.kit.movement.loose import LooseManoeuvre
from drillbook.kit.movement.loose_terms import LooseTerms, Speed
from drillbook.kit.movement.terms import PassThrough, Term
from drillbook.model.piece_data import ModelData
from drillbook.model.rulebook import WRONG_MOVE
from drillbook.search.fallback.guessed_terms import BareTable
from drillbook.search.interface import Search, UnsupportedError
from drillbook.search.loose.orders import OrderWriter, order_writers
from drillbook.search.loose.route_rules import RouteRules, RuleSets
from drillbook.search.loose.search import PlaceSearch
from drillbook.search.move_context import MoveContext

_SLIGHT = 0.02
_UNMEASURED = 6.0
"""Inches added to the allowance of a move that is measured from somewhere else."""


def place_search(context: MoveContext) -> Search:
    """Raises `UnsupportedError` if the manoeuvre has no step that goes to a place."""
    rule_sets = [(w, sets) for w in order_writers(context) if (sets := _guessed_rules(w))]
    if not rule_sets:
        raise UnsupportedError
    return PlaceSearch(context, rule_sets)


def _guessed_rules(writer: OrderWriter) -> RuleSets | None:
    """The limit is that of the ruling on a slight move. None if it cannot be given at all."""
    context, unit, inch = writer.context, writer.context.unit, writer.context.inch
    slight = context.judge(writer.steps([context.start.point(ahead=_SLIGHT * inch)]))
    if context.end(slight) is None:
        return None
    limit = _limit_on_the_end(writer) if slight.allowed is None else slight.allowed
    limit += 0.0 if unit.ground and slight.spent < inch else _UNMEASURED * inch
    terms: list[Term] = [Speed(WRONG_MOVE.allows(limit)), *[PassThrough("edge")] * unit.ranked]
    if unit.ground:
        bare = BareTable(context)
        terms += bare.hindrances(lambda far: writer.steps([bare.unit.anchor.point(ahead=far)]))
    size = Base(unit.width, unit.depth)
    mover = context.leader or ModelData(unit.name, unit.pose, size, size, unit.profile)
    turns = isinstance(context.manoeuvre, LooseManoeuvre) and context.manoeuvre.faces_travel
    plain = RouteRules(context.start, limit, bends=writer.plain.bends, faces_travel=turns)
    return RuleSets(LooseTerms(context.position, unit, mover, terms), plain)


def _limit_on_the_end(writer: OrderWriter) -> float:
    """How far a move with no allowance can go, by the limits that a very long one breaks."""
    context, across = writer.context, math.hypot(*writer.context.position.size)
    breaches = context.judge(writer.steps([context.start.point(ahead=across)])).breaches
    limits = (each.limit for each in breaches if (each.measured or 0.0) > across / 2)
    return min([across, *(each + context.size for each in limits if each)])
