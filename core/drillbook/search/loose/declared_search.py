"""The search for a leader's walk, from the terms that his manoeuvre declares."""

import math
from collections.abc import Sequence
from dataclasses import replace

from drillbook.kit.movement.loose import LooseManoeuvre, declares_terms, is_fully_declared, terms_of
from drillbook.kit.movement.loose_terms import LooseTerms, coherency_breaches
from drillbook.kit.movement.walks import LooseMove, Walk
from drillbook.model.elevation import has_floors
from drillbook.referee.playing import refereeing
from drillbook.search.interface import UnsupportedError
from drillbook.search.loose.orders import order_writers
from drillbook.search.loose.route_rules import RouteRules, RuleSets
from drillbook.search.loose.search import PlaceSearch
from drillbook.search.move_context import MoveContext


class LooseSearch(PlaceSearch):
    """Raises `UnsupportedError` unless the manoeuvre is a loose one that declares its terms."""

    guessed = False

    def __init__(self, context: MoveContext) -> None:
        manoeuvre, leader, position = context.manoeuvre, context.leader, context.position
        if not (isinstance(manoeuvre, LooseManoeuvre) and declares_terms(manoeuvre)):
            raise UnsupportedError
        if not (leader and leader.ground):
            raise UnsupportedError
        move = LooseMove(position, context.order(()), context.unit, ())
        writers = [each for each in order_writers(context) if each.plain.form is manoeuvre.steps[0]]
        rule_sets = []
        with refereeing(position, f"declaring the terms of {manoeuvre.verb}"):
            self.complete = is_fully_declared(manoeuvre, position, context.unit)
            for writer in writers:
                terms = terms_of(manoeuvre, move, leader, writer.speed)
                allowance = manoeuvre.allowance(move, Walk(leader, [leader.pose.at], writer.speed))
                limit = allowance.limit if allowance else math.inf
                plain = RouteRules(context.start, limit, faces_travel=manoeuvre.faces_travel)
                rule_sets.append((writer, sets := RuleSets(terms, plain)))
                every = [terms_of(manoeuvre, move, m, writer.speed) for m in move.unit.models]
                self.complete &= sets.complete and _rest_can_keep_up(move, terms, every, sets)
        # A step of the game's own may change floors, which the search never does.
        self.complete &= not (has_floors(position.system) and manoeuvre.steps[2:])
        super().__init__(context, rule_sets)


def _rest_can_keep_up(
    move: LooseMove, leader: LooseTerms, every: Sequence[LooseTerms], sets: RuleSets
) -> bool:
    """Whether the rest surely never hold the leader back, by being in his way or out of coherency.

    Each must be able to step aside, and under coherency the unit to move as one, anywhere, in a
    shape that keeps it.
    """
    room = 2 * max(max(terms.model.base[:2]) for terms in every)
    others = (terms.speeds[0] for terms in every if terms.speeds and terms is not leader)
    if any(speed.allowance.limit < room for speed in others):
        return False
    bound = [term for terms in every for term in terms.coherencies if terms.in_force(term.rule)]
    if len(every) == 1 or all(term.if_moved and term.of == "leader" for term in bound):
        return True
    kept = {t.model.name: [replace(c, if_moved=False) for c in t.coherencies] for t in every}
    if any(coherency_breaches(move, leader.model, lambda model: kept[model.name])):
        return False
    theirs = (RuleSets(terms, RouteRules(terms.model.pose, math.inf)).sure for terms in every)
    return all(
        any(r.limit >= sets.furthest and not (r.walls or r.end_walls or r.on) for r in sure)
        for sure in theirs
    )
