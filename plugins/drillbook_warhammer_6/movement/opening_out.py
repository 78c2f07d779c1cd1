"""Skirmishers who touch, as after a combat, stepping apart.

From the middle of the unit outwards, each model takes the nearest place that is clear of those
before it. Places are tried on ever wider rings, starting with the way that leads from the middle.
"""

import math
from collections.abc import Iterator
from itertools import combinations

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, troops, turn
from drillbook_warhammer_6.movement import ground

_ELBOW_ROOM, _FURTHEST_STEP = 0.1, 3


def _places_near(model: db.Model, middle: kit.Point) -> Iterator[db.Model]:
    yield model
    outwards = kit.Pose(*model.pose.at, kit.bearing(middle, model.pose.at))
    for ring in range(1, round(_FURTHEST_STEP / _ELBOW_ROOM) + 1):
        for degrees in (0, 45, -45, 90, -90, 135, -135, 180):
            at = outwards.turned(degrees).point(ahead=ring * _ELBOW_ROOM)
            yield model.placed(kit.Pose(*at, model.pose.facing))


def opened_out(position: db.Position, unit: db.Unit) -> db.Unit:
    """A loose unit with no two models touching, or as it is if there is no room for that."""
    settled: list[db.Model] = []

    def is_free(place: db.Model, was: db.Model) -> bool:
        lone = kit.alone(was, unit).changed(name=unit.name)
        return not (
            any(kit.within(place, other, 2 * position.contact) for other in settled)
            or any(kit.landing(position, lone.placed(place.pose)))
            or any(ground.too_near(position, lone, place))
            or any(ground.through_walls(position, lone, place))
        )

    middle = unit.pose.at
    for model in sorted(unit.models, key=lambda each: round(math.dist(each.pose.at, middle), 6)):
        place = next((each for each in _places_near(model, middle) if is_free(each, model)), None)
        if place is None:
            return unit
        settled.append(place)
    return unit.with_models(*settled)


def open_out_those_who_touch(play: db.Play, before: db.Position) -> None:
    """Open out each loose unit that has changed since `before`, unless it fights or flees."""
    position = play.position
    for unit in position.units:
        loose = not (unit.ranked or turn.INDOORS in unit.marks or troops.has_broken_ranks(unit))
        if loose and turn.is_free(unit) and not any(unit is was for was in before.units):
            touch = any(kit.within(*two, position.contact) for two in combinations(unit.models, 2))
            if touch and (end := opened_out(play.position, unit)) is not unit:
                play.update(end)
                play.report(rules.SKIRMISH_SPACING, f"{unit.name} opens out")
