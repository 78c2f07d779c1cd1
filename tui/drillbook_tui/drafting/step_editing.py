"""Steps made from their forms: the ways to write one, where it leads, and its numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Literal

from drillbook import Form, Position, Step, Unit
from drillbook.geometry import Point, angle_between, compass
from drillbook.model import StepItem, UsagePart, items_of, parts_of

Arrow = Literal["up", "down", "left", "right"]
OPPOSITE: dict[Arrow, Arrow] = {"up": "down", "down": "up", "left": "right", "right": "left"}

INCREMENTS = {"N": (1.0, 0.1), "D": (15.0, 1.0), "COUNT": (1, 1)}
"""How much a key changes each kind of number: usually, and finely."""

_MOST_VARIANTS = 60
_FACING = ("word", "facing")


def variants(position: Position, unit: Unit, form: Form) -> list[Step]:
    """A form with each choice of its words and names, and a starting value for each number."""
    parts = _needed(parts_of(form))
    values = [
        list(_values(position, unit, form, part, parts[n - 1].choices if n else ()))
        for n, part in enumerate(parts)
    ]
    return [Step(form, items) for items in islice(product(*values), _MOST_VARIANTS)]


def _needed(parts: Sequence[UsagePart]) -> list[UsagePart]:
    """The parts that must be written, or the first option if all are optional."""
    return [part for part in parts if not part.group] or _needed(parts[0].group)


def _values(
    position: Position, unit: Unit, form: Form, part: UsagePart, before: Sequence[str]
) -> Iterator[StepItem]:
    kind = part.kind
    if kind == "word":
        yield from ((kind, word) for word in part.choices)
    elif kind == "UNIT":
        yield from ((kind, other.name) for other in others(position, unit))
    elif kind == "MODEL":
        models = sorted(unit.models, key=lambda model: model is not unit.leader)
        yield from ((kind, model.name) for model in models)
    elif kind == "X Y":
        yield kind, rounded(unit.anchor.at)
    elif kind == "NAME":
        yield from (
            (kind, name) for name in (form.names(position, unit) if form.names else ["name"])
        )
    elif kind == "D" and "facing" in before:
        yield kind, round(unit.anchor.facing, 2)
    elif kind == "COUNT" and {"files", "ranks"} & set(before):
        yield kind, unit.files if "files" in before else unit.ranks
    else:
        yield kind, min(INCREMENTS[kind][0], form.most or INCREMENTS[kind][0])


def others(position: Position, unit: Unit) -> list[Unit]:
    """The other units on the table: enemies before friends, and the nearest first."""

    def rank(other: Unit) -> tuple[bool, float]:
        right, ahead = unit.pose.local(other.pose.at)
        return not position.are_enemies(unit, other), right**2 + ahead**2

    return sorted((u for u in position.units if u.ground and u.name != unit.name), key=rank)


def arrow_for(unit: Unit, step: Step) -> Arrow | None:
    """The arrow key that a step belongs to, found by trying its motions."""
    if step.form.moves is None or step.points:
        return None
    motions, pose = step.form.moves(unit, step), unit.pose
    for motion in motions if isinstance(motions, Sequence) else [motions]:
        pose = motion.pose(pose)
    right, ahead = unit.pose.local(pose.at)
    if 1e-6 < abs(turn := angle_between(unit.pose.facing, pose.facing)) < 180 - 1e-6:
        return "right" if turn > 0 else "left"
    if abs(turn) > 1:
        return "left" if step.has("left") else "right" if step.has("right") else None
    if abs(right) > 1e-6:
        return "right" if right > 0 else "left"
    return "up" if ahead > 1e-6 else "down" if ahead < -1e-6 else None


def has_number(step: Step) -> bool:
    """Whether it has a length, an angle or a count for keys to change."""
    return any(kind in INCREMENTS for kind, _ in items_of(step))


def is_facing(step: Step) -> bool:
    """Whether its last number is a facing, which goes round and round."""
    items = items_of(step)
    return len(items) > 1 and items[-2] == _FACING and items[-1][0] == "D"


def adjusted(step: Step, by: int, fine: bool = False) -> Step | None:
    """A step with its last number so many increments larger. None if nothing is left of it."""
    items = list(items_of(step))
    at = max((n for n, (kind, _) in enumerate(items) if kind in INCREMENTS), default=None)
    if at is None:
        return step
    kind, value = items[at]
    value = round(value + by * INCREMENTS[kind][fine], 4)
    if is_facing(step):
        value = compass(value)
    elif value < 0 or (value == 0 and kind != "COUNT"):
        return None
    elif step.form.most is not None and by > 0:
        value = max(items[at][1], min(value, step.form.most))
    items[at] = (kind, value)
    return Step(step.form, items)


def with_destination(step: Step, point: Point) -> Step:
    """A step with another place as its last."""
    items = list(items_of(step))
    items[max(n for n, (kind, _) in enumerate(items) if kind == "X Y")] = ("X Y", rounded(point))
    return Step(step.form, items)


def model_placed_by(step: Step) -> str | None:
    """The model that a step sends to a place, if it does."""
    models = (value for kind, value in items_of(step) if kind == "MODEL")
    return next(models, None) if step.points else None


def differ_only_in_numbers(one: Step, other: Step) -> bool:
    """Whether two steps differ only in their numbers."""

    def words(step: Step) -> list[StepItem]:
        return [item for item in items_of(step) if isinstance(item[1], str)]

    return one.form is other.form and words(one) == words(other)


def rounded(point: Point) -> Point:
    """A place as a player would write it."""
    return (round(point[0], 2), round(point[1], 2))
