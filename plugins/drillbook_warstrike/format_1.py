"""The rules as they were when saves had format 1, by which such a save is played as it opens.

A model that stayed near the enemy did not stop the rest of its unit from doubling.
"""

from drillbook import Model, Position, System, Unit
from drillbook_warstrike import move


class Move(move.Move):
    def too_near_to_double(self, position: Position, unit: Unit) -> list[Model]:
        return []


def as_it_was(system: System) -> System:
    """The game, or a variant of it, playing the old way."""
    orders = tuple(Move() if type(each) is move.Move else each for each in system.manoeuvres)
    old: type[System] = type("Format1", (type(system),), {"manoeuvres": orders})
    return old(system.options)
