"""Who stands where in a block."""

import drillbook as db
from drillbook_warhammer_6 import traits, troops

Place = tuple[int, int]
"""A file from the left and a rank from the front, both counted from 0."""

HIDING = "refused-challenge"
_COMMAND_GROUP = {traits.CHAMPION, traits.STANDARD, traits.MUSICIAN}


def places(unit: db.Unit) -> dict[str, Place]:
    """The place of each model in a block, by name."""
    width, depth = unit.width / unit.files, unit.depth / unit.ranks
    spots = {model.name: unit.pose.local(model.pose.at) for model in unit.models}
    return {
        name: (int((unit.width / 2 + right) / width), int((unit.depth / 2 - ahead) / depth))
        for name, (right, ahead) in spots.items()
    }


def swapped(unit: db.Unit, one: str, other: str) -> db.Unit:
    """A block in which two models have changed places."""
    where = places(unit)
    where[one], where[other] = where[other], where[one]
    return unit.arranged(list(where.values()))


def may_hang_back(unit: db.Unit, model: db.Model) -> bool:
    return troops.FROM_THE_BACK in unit.traits or troops.FROM_THE_BACK in model.marks


def stays_behind(unit: db.Unit, model: db.Model) -> bool:
    """Whether a character is excused from the front rank."""
    return may_hang_back(unit, model) or HIDING in model.marks


def room_in_front(unit: db.Unit) -> db.Model | None:
    """The trooper in the front rank who would give way to a character: the most central."""
    where = places(unit)
    troopers = [m for m in unit.models if where[m.name][1] == 0 and m.role != troops.CHARACTER]
    if len(troopers) <= len(unit.traits & _COMMAND_GROUP):
        return None
    middle = (unit.files - 1) / 2
    return min(troopers, key=lambda m: (bool(m.role), abs(where[m.name][0] - middle)), default=None)


def with_characters_in_front(unit: db.Unit) -> db.Unit:
    """A unit with its characters in the front rank, as far as there is room."""
    for model in troops.characters(unit) if unit.ranked and "led" in unit.notes else ():
        behind = places(unit)[model.name][1] and not stays_behind(unit, model)
        if behind and (trooper := room_in_front(unit)):
            unit = swapped(unit, model.name, trooper.name)
    return unit


def put_in_order(unit: db.Unit) -> db.Unit:
    """A unit whose models have changed, with its pace and its front rank put right."""
    moves = [model.profile.move for model in unit.models if not isinstance(model.profile.move, str)]
    slowest = min(moves, default=None) if not troops.random_dice(unit) else None
    own = None if slowest == unit.profile.move else slowest
    if troops.characters(unit) and unit.leader:
        # A leader would outlast the characters as casualties fall.
        unit = unit.with_models(unit.leader.changed(role=""))
    return with_characters_in_front(
        unit.noted(pace=own, led=True if troops.characters(unit) else None)
    )


def leading_characters(unit: db.Unit) -> list[db.Model]:
    """The characters who lend it their Leadership: those in front, or leading from the back."""
    led_by = [model for model in troops.characters(unit) if HIDING not in model.marks]
    where = places(unit) if unit.ranked and led_by else {}
    return [m for m in led_by if not where or where[m.name][1] == 0 or may_hang_back(unit, m)]
