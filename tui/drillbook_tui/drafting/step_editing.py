"""One step of a draft: which arrow key it belongs to, and how its numbers change."""

from collections.abc import Sequence
from typing import Literal

from drillbook import Step, Unit
from drillbook.geometry import Point, angle_between, compass
from drillbook.model import StepItem, items_of

Arrow = Literal["up", "down", "left", "right"]
OPPOSITE: dict[Arrow, Arrow] = {"up": "down", "down": "up", "left": "right", "right": "left"}

INCREMENTS = {"N": (1.0, 0.1), "D": (15.0, 1.0), "COUNT": (1, 1)}
"""How much a key changes each kind of number: usually, and finely."""

_FACING = ("word", "facing")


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
