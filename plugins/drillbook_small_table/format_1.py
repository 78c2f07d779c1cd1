"""The rules as they were when saves had format 1, by which such a save is played as it opens.

Rotating and changing formation marked a unit as moved.
"""

from drillbook import Manoeuvre, Order, Play, Ruling, System
from drillbook_small_table import manoeuvres


class Rotate(manoeuvres.Rotate):
    marks = ("moved",)


class Formation(manoeuvres.Formation):
    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        play.update(*(unit.marked("moved") for unit in ruling.ghosts))


def as_it_was(system: System) -> System:
    """The game, or a variant of it, playing the old way."""
    older: dict[type, Manoeuvre] = {manoeuvres.Rotate: Rotate(), manoeuvres.Formation: Formation()}
    orders = tuple(older.get(type(each), each) for each in system.manoeuvres)
    old: type[System] = type("Format1", (type(system),), {"manoeuvres": orders})
    return old(system.options)
