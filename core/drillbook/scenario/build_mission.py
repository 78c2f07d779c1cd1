"""Making a mission from a scenario's entry."""

from collections.abc import Sequence

from drillbook.geometry.gaps import overhang
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Shape
from drillbook.model.mission import Mission, Objective
from drillbook.model.system import System
from drillbook.scenario.build_terrain import ground_of
from drillbook.scenario.schema import MissionEntry
from drillbook.scenario.validation import Checker
from drillbook.words import fold, suggest


def make_mission(
    entry: MissionEntry, sides: Sequence[str], size: Point, system: System, checker: Checker
) -> Mission:
    """A mission, less any zone whose fault is noted. Zones go by the `sides`' own spelling."""
    spelt = {fold(side): side for side in reversed(sides)}
    zones: dict[str, Sequence[Shape]] = {}
    for side, zone in entry.zones.items():
        where = ("mission", "zones", side)
        if sides and fold(side) not in spelt:
            checker.fault(where, f"no unit is of the side {side!r}: {suggest(side, sides)}")
        try:
            zones[spelt.get(fold(side), side)] = ground_of(zone, system)
        except ValueError as error:
            checker.fault(where, f"{side}'s zone {error}")
    objectives = []
    for n, each in enumerate(entry.objectives):
        objectives.append(
            made := Objective(each.name or f"objective {n + 1}", each.at, each.radius)
        )
        if overhang(Shape.circle(made.at), size):
            checker.fault(("mission", "objectives", n), f"{made.name} is off the table")
    return Mission(entry.turns, zones, tuple(objectives))
