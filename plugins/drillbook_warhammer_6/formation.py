"""Who stands where in a block."""

from collections.abc import Callable

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import traits, troops

Place = tuple[int, int]
"""A file from the left and a rank from the front, both counted from 0."""

HIDING = "refused-challenge"
_COMMAND_GROUP = {traits.CHAMPION, traits.STANDARD, traits.MUSICIAN}


def places(unit: db.Unit) -> dict[str, Place]:
    """The place of each model in a block, by name."""
    return {model.name: kit.place_in(unit, model.name) for model in unit.models}


def _one_place(unit: db.Unit) -> kit.Base:
    return min((model.base for model in unit.models), key=lambda base: base.width * base.depth)


def places_covered(unit: db.Unit, base: kit.Base) -> tuple[int, int]:
    """The files and ranks that a base fills in a block, to the nearest. A half rounds down."""
    place = _one_place(unit)
    files, ranks = base.width / place.width, base.depth / place.depth
    return max(1, round(files - 0.01)), max(1, round(ranks - 0.01))


def size_in_places(unit: db.Unit) -> int:
    """How many places a block's models fill."""
    spans = (places_covered(unit, model.base) for model in troops.characters(unit))
    return unit.size + sum(files * ranks - 1 for files, ranks in spans)


def with_character(unit: db.Unit, model: db.Model, files: int = 1, ranks: int = 1) -> db.Unit:
    """A block with a character in it, whose base is made to fill so many whole places."""
    place = _one_place(unit)
    if files * ranks > 1:
        model = model.changed(base=kit.Base(files * place.width, ranks * place.depth))
        return kit.with_character(unit, model, (unit.files - 1) // 2)
    joined = unit.with_models(model.changed(base=place))
    return joined.arranged(2, keep="front") if unit.size == 1 else joined


def swapped(unit: db.Unit, one: str, other: str) -> db.Unit:
    """A block in which two models have changed places."""
    where = places(unit)
    where[one], where[other] = where[other], where[one]
    return unit.arranged(list(where.values()), keep="front")


def may_hang_back(unit: db.Unit, model: db.Model) -> bool:
    return traits.FROM_THE_BACK in unit.traits or traits.FROM_THE_BACK in model.marks


def stays_behind(unit: db.Unit, model: db.Model) -> bool:
    """Whether a character is excused from the front rank."""
    return may_hang_back(unit, model) or HIDING in model.marks


def _troopers_in(unit: db.Unit, rank: int) -> list[db.Model]:
    """The troopers of one rank, in the order in which they give way: the most central first."""
    where, middle = places(unit), (unit.files - 1) / 2
    troopers = (m for m in unit.models if where[m.name][1] == rank and m.role != troops.CHARACTER)
    return sorted(troopers, key=lambda m: (bool(m.role), abs(where[m.name][0] - middle)))


def spare_places_in_front(unit: db.Unit) -> int:
    """The troopers in the front rank, less those who are its command group."""
    return len(_troopers_in(unit, 0)) - len(unit.traits & _COMMAND_GROUP)


def with_characters_in_front(unit: db.Unit) -> db.Unit:
    """A unit with its characters in the front rank, as far as its command group leaves room."""
    for model in troops.characters(unit) if unit.ranked and "led" in unit.notes else ():
        behind = kit.place_in(unit, model.name)[1]
        if behind and not stays_behind(unit, model) and spare_places_in_front(unit) > 0:
            unit, behind = swapped(unit, model.name, _troopers_in(unit, 0)[0].name), 0
        if not behind and spare_places_in_front(unit) < 0 and (second := _troopers_in(unit, 1)):
            unit = swapped(unit, model.name, second[0].name)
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


def out_of_ranks(unit: db.Unit) -> db.Unit:
    """A unit as loose models. A block remembers its frontage."""
    if not unit.ranked:
        return unit.noted(path=None)
    return kit.loosened(with_lappers_back(unit)).noted(files=unit.files)


def in_ranks(unit: db.Unit) -> db.Unit:
    """A unit that has broken ranks as a block again, on the same centre. Any other is as it was."""
    if not troops.has_broken_ranks(unit):
        return unit
    troopers = [model for model in unit.models if model.role != troops.CHARACTER]
    first, *_ = troopers = troopers or list(unit.models[:1])
    kept = ("name", "profile", "extras", "traits", "marks", "notes", "started")
    block = kit.alone(first, unit).changed(**{key: getattr(unit, key) for key in kept})
    block = block.with_models(*troopers)
    for model in (each for each in unit.models if each not in troopers):
        block = with_character(block, model, *places_covered(block, model.base))
    block = block.arranged(unit.notes.get("files", 1)).noted(files=None, path=None)
    return put_in_order(block).placed(unit.pose)


def leading_characters(unit: db.Unit) -> list[db.Model]:
    """The characters who lend it their Leadership: those in front, or leading from the back."""
    led_by = [model for model in troops.characters(unit) if HIDING not in model.marks]
    where = places(unit) if unit.ranked and led_by else {}
    return [m for m in led_by if not where or where[m.name][1] == 0 or may_hang_back(unit, m)]


def lapping(unit: db.Unit) -> list[db.Model]:
    """A regiment's models that have lapped round an enemy."""
    if not unit.ranked or not unit.ground[1:]:
        return []
    return [model for model in unit.models if kit.place_in(unit, model.name)[1] < 0]


def with_lappers_back(
    unit: db.Unit, has_room: Callable[[kit.Shape], bool] | None = None
) -> db.Unit:
    """A unit with those models in its rear rank again: all, or as many as it has room for."""
    for model in lapping(unit):
        back = kit.out_of_the_ranks(unit, model.name, None)
        if has_room is None or has_room(back.ground[0]):
            unit = back
    return unit
