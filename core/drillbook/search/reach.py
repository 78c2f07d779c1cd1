"""Where a unit can end its move."""

from drillbook.model.position import Position
from drillbook.model.search_results import Reach
from drillbook.search.asking import in_its_turn
from drillbook.search.cancellation import Cancelled, unless_cancelled
from drillbook.search.searches import moves_of


def find_reach(position: Position, name: str, *, cancelled: Cancelled = None) -> list[Reach]:
    """Where a unit's centre, or its leader, can end with each move that is open to it this turn.

    A unit whose side is not to play is taken as if its turn had come. A move with no legal order
    is left out, and a search that is cancelled finds nothing.
    """
    name = position.unit(name).name

    def search() -> list[Reach]:
        by_verb: dict[str, Reach] = {}
        for move in moves_of(in_its_turn(position, name), name):
            area, exact = move.ask(lambda search: (search.area(), search.exact))
            if other := by_verb.get(move.verb):
                area, exact = area.union(other.area), exact and other.exact
            by_verb[move.verb] = Reach(move.verb, area, exact)
        return [each for each in by_verb.values() if not each.area.is_empty]

    found = unless_cancelled(cancelled, lambda: position.cached(("reach", name), search), None)
    return list(found or ())
