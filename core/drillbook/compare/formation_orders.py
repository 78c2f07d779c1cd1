"""Orders written from a game's own forms, for what the planner does not seek: wheels and fronts."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence

from drillbook.errors import OrderError
from drillbook.geometry.motions import Turn
from drillbook.geometry.poses import Point, Pose, angle_between
from drillbook.kit.movement.legs import take
from drillbook.model.forms import Form, Order, Step, StepItem, parts_of
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.referee import playing, turns

Walker = Callable[[Sequence[tuple[str, Point]]], Order]


def open_to(position: Position, unit: Unit) -> list[Manoeuvre]:
    """What a unit may yet do this turn."""
    with playing.refereeing(position, f"listing the moves of {unit.name}"):
        return turns.open_to(position, unit, later=True)


def judged(position: Position, order: Order | str) -> Ruling | None:
    """The ruling on an order, or None if the game cannot read it."""
    try:
        return playing.check(position, str(order))
    except OrderError:
        return None


def most(ruling_at: Callable[[float], Ruling | None], low: float, high: float) -> Ruling | None:
    """The legal ruling for the largest number in a range, to two decimals."""
    if (best := ruling_at(high)) and best.legal:
        return best
    best, least, greatest, stride = None, math.floor(low * 100), math.ceil(high * 100), 100
    while greatest - least > 1:
        # Striding up from the low end keeps clear of the far end, where a refusal can be slow.
        middle, stride = min((least + greatest) // 2, least + stride), 2 * stride
        if (ruling := ruling_at(middle / 100)) and ruling.legal:
            best, least = ruling, middle
        else:
            greatest = middle
    return best


def wheeled(unit: Unit, degrees: float, front: float = 0.0) -> Pose:
    """Where a block's centre ends if it swings about a front corner.

    A loose unit has no corners, so its leader goes as the middle of a `front` would.
    """
    corner = unit.anchor.point(math.copysign(front / 2, degrees))
    return Turn(unit.corners[degrees > 0] if unit.ranked else corner, degrees).pose(unit.anchor)


def wheels(position: Position, unit: Unit, degrees: float) -> Iterator[Callable[[float], Order]]:
    """Each way that a unit has of wheeling in some direction, as an order for any angle."""
    goal = wheeled(unit, math.copysign(30, degrees))
    for manoeuvre in open_to(position, unit) if unit.ranked else ():
        for form in _forms(manoeuvre) if manoeuvre.relocates else ():
            for items in _spellings(form, "D") if form.moves else ():
                with playing.refereeing(position, f"the step {form.usage!r}"):
                    end = take(unit, _step(form, items, 30.0)).end.pose
                turned = abs(angle_between(end.facing, goal.facing))
                if math.dist(end.at, goal.at) < 1e-6 and turned < 1e-6:
                    yield _writer(unit, manoeuvre, form, items)


def formations(position: Position, unit: Unit) -> Iterator[Ruling]:
    """The ruling on each order that would change a block's front by giving a whole number."""
    for manoeuvre in open_to(position, unit):
        for form in _forms(manoeuvre):
            for items in _spellings(form, "COUNT"):
                write = _writer(unit, manoeuvre, form, items)
                for count in range(1, unit.size + 1):
                    ruling = judged(position, write(count))
                    if ruling and ruling.end and ruling.end.files != unit.files:
                        yield ruling


def walks(position: Position, unit: Unit) -> Iterator[Walker]:
    """Each move and speed that a loose unit has, as an order that sends models to places."""
    for manoeuvre in open_to(position, unit):
        for form in manoeuvre.steps if manoeuvre.relocates and not manoeuvre.argument else ():
            parts = parts_of(form)
            needed = [part for part in parts if not part.group]
            if [part.kind for part in needed] != ["MODEL", "word", "X Y"]:
                continue
            speeds = [
                [("word", word)]
                for part in parts
                if len(part.group) == 1
                for word in part.group[0].choices
            ]
            # An oblong base may end facing along its path unless it is told otherwise.
            facings: list[list[StepItem]] = [
                [("word", part.group[0].choices[0]), ("D", unit.anchor.facing)]
                for part in parts
                if [each.kind for each in part.group] == ["word", "D"]
                and not all(model.base.round for model in unit.models)
            ]
            for speed in speeds or [[]]:
                before = [*speed, ("word", needed[1].choices[0])]
                yield _walker(unit, manoeuvre, form, before, facings[0] if facings else [])


def _walker(
    unit: Unit,
    manoeuvre: Manoeuvre,
    form: Form,
    before: Sequence[StepItem],
    after: Sequence[StepItem],
) -> Walker:
    return lambda places: Order(
        unit.name,
        manoeuvre.verb,
        steps=tuple(
            Step(form, [("MODEL", name), *before, ("X Y", at), *after]) for name, at in places
        ),
    )


def _forms(manoeuvre: Manoeuvre) -> Sequence[Form]:
    """The forms that can make a whole order on their own."""
    return [manoeuvre.argument] if manoeuvre.argument else manoeuvre.steps


def _spellings(form: Form, blank: str) -> list[list[StepItem]]:
    """Each way of writing a form whose only blank is of this kind, with None in its place."""
    needed = [part for part in parts_of(form) if not part.group]
    if [part.kind for part in needed if part.kind != "word"] != [blank]:
        return []
    spellings: list[list[StepItem]] = [[]]
    for part in needed:
        values = part.choices or (None,)
        spellings = [[*items, (part.kind, value)] for items in spellings for value in values]
    return spellings


def _step(form: Form, items: Sequence[StepItem], number: float) -> Step:
    return Step(form, [(kind, number if value is None else value) for kind, value in items])


def _writer(
    unit: Unit, manoeuvre: Manoeuvre, form: Form, items: Sequence[StepItem]
) -> Callable[[float], Order]:
    if form is manoeuvre.argument:
        return lambda number: Order(unit.name, manoeuvre.verb, _step(form, items, number))
    return lambda number: Order(unit.name, manoeuvre.verb, steps=(_step(form, items, number),))
