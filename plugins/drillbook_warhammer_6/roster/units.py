"""An army list's entries as units."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from drillbook import Selection
from drillbook_warhammer_6.roster.moves import (
    CAVALRY_MOVE,
    DRAUGHT_MOVE,
    FLIGHT_INCHES,
    IMMOBILE,
    barding_of,
    flight_of,
    ground_move,
    is_better_sort,
    platform_of,
    whose_move_is_lacking,
)
from drillbook_warhammer_6.roster.nesting import (
    with_packs_counted,
    without_handlers,
    without_nested_units,
)
from drillbook_warhammer_6.roster.notes import SINGLE_MODEL, left_out
from drillbook_warhammer_6.roster.reading import (
    CHARIOT,
    LEADERSHIP,
    MOST_COPIES,
    MOVE,
    Entry,
    any_rule_says,
    figure_under,
    has_models,
    is_character,
    is_crew,
    leading_number,
    skirmishes,
)
from drillbook_warhammer_6.roster.traits import TRAITS, traits_of

_MACHINE = r".*\b(cannon|thrower|catapult|trebuchet|mortar)s?$"
_INDIVIDUALS = re.compile(r"\bare (individual units|each a separate unit)", re.IGNORECASE)
_BASES = {
    "foot": "20x20mm",
    "cavalry": "25x50mm",
    "monster": "40x40mm",
    "chariot": "50x100mm",
    "war-machine": "50x50mm",
}


def enlist(selection: Selection) -> Iterator[Mapping[str, Any] | str]:
    """A regiment as one unit, and each detachment, character, chariot and machine as its own."""
    own, nested = without_nested_units(selection)
    notes: list[str] = []
    own, handlers = without_handlers(with_packs_counted(own, notes))
    units = _units(own, notes) if not nested or own.lines(*MOVE) or has_models(own) else []
    if units and handlers:
        units = [_with_handlers(units[0], own, handlers, notes)]
    apart = [each for each in nested if not (units and _join(units[0], each, notes))]
    for unit in units:
        yield from notes
        yield unit
    for each in apart:
        if is_character(each) and units:
            yield f"cannot start in {selection.name}, and so starts alone"
        elif units and each.size > 1 and not each.has(r".*\bdetachment"):
            yield f"is listed inside {selection.name}, but is taken for a unit of its own"
        yield from enlist(each)


def _with_handlers(
    unit: Entry, beasts: Selection, handlers: Sequence[Selection], notes: list[str]
) -> Entry:
    """Beasts and their handlers as one loose unit, with each model's own base and Move."""
    models: list[Entry] = [{} for _ in range(min(beasts.size, MOST_COPIES))]
    profile = dict(unit["profile"])
    for each in handlers:
        (line,) = each.lines(*MOVE).values()
        own = {
            "move": leading_number(figure_under(line, MOVE)) or 4,
            "wounds": leading_number(line.get("w", "")) or 1,
        }
        model = {"base": each.base or _BASES["foot"], "profile": own}
        models += [model] * min(each.number, MOST_COPIES)
        profile["ld"] = (
            max(profile.get("ld", 0), leading_number(figure_under(line, LEADERSHIP)) or 0) or 7
        )
    profile["type"] = "skirmishers" if skirmishes(beasts) else "monster-and-handlers"
    not_given = {key: guess for key, guess in unit["not-given"].items() if key not in profile}
    not_given |= {"base": _BASES["monster"]} if "base" in not_given else {}
    notes[:] = [note for note in notes if note != SINGLE_MODEL]
    notes.append("has its handlers among its models: close up any that start over 1 in apart")
    # In three files, a lone beast has a handler on each side and one behind.
    files = min(len(models), 3 * beasts.size)
    return unit | {"models": models, "files": files, "profile": profile, "not-given": not_given}


def _join(unit: Entry, character: Selection, notes: list[str]) -> bool:
    """Put a character in a regiment's front rank, unless he rides a monster or a chariot."""
    if not is_character(character) or "files" not in unit:
        return False
    own_notes: list[str] = []
    own = _units(character, own_notes)[0]
    figures = own["not-given"] | own["profile"]
    names = [each["name"].casefold() for each in unit.get("characters", [])]
    large = "rider" in own or "fly" in own["traits"] or figures["type"] == "chariot"
    if large or isinstance(figures["move"], str) or own["name"].casefold() in names:
        return False
    keys = ("move", "ld", "range")
    model = {"name": own["name"]} | {key: figures[key] for key in keys if key in own["profile"]}
    model |= {"mounted": True} if figures["type"] == "monster" else {}
    if traits := [trait for trait in own["traits"] if trait != "character"]:
        model["traits"] = traits
    if not_given := {key: figures[key] for key in keys if key in own["not-given"]}:
        model["not-given"] = not_given
    unit["characters"] = [*unit.get("characters", []), model]
    unit["models"] += 1
    notes.append(f"({own['name']}: starts in the front rank, and counts among its models)")
    notes += [f"{own['name']}: {note}" for note in own_notes if not note.startswith("(")]
    return True


def _units(selection: Selection, notes: list[str]) -> list[Entry]:
    """The units of an entry that has no other nested in it."""
    lines = selection.lines(*MOVE)
    if not lines and all(each.kind == "upgrade" for each in selection.walk()):
        return []
    moves = {name: figure_under(line, MOVE) for name, line in lines.items()}
    try:
        mover, why = selection.mover(*MOVE)
    except LookupError:
        mover, why = "", ""
    if why.endswith("mount") and is_better_sort(mover, next(iter(lines))):
        moves, why = {mover: moves[mover]}, ""
    elif why.endswith("mount") and _is_attendant(selection, mover, moves):
        mover, why = next(iter(lines)), ""
    flies = flight_of(selection) is not None
    ridden = why.endswith("mount") or (selection.mount is not None and (flies or not lines))
    riderless = _has_only_a_mounts_profile(selection)
    ridden = ridden or riderless
    riders = [name for name in lines if name != mover] if ridden else []
    kind, copies = _kind(selection, moves, ridden=ridden)
    traits = traits_of(selection, kind)
    platform = platform_of(selection, kind, moves)
    profile: Entry = {}
    not_given: Entry = {}
    if not lines:
        in_doubt = kind == "monster" and not is_character(selection)
        not_given = {"move": None, "ld": None, "type": None if in_doubt else kind}
        if barding_of(selection):
            notes.append("has barding, so check that its Move allows for that")
    elif platform and any_rule_says(selection, IMMOBILE):
        profile["move"] = 0
        notes.append(f"has no Move, since a rule says that its {platform} cannot be moved")
    elif platform and leading_number(lines[platform].get("w", "")):
        not_given["move"] = None
        notes.append(f"the list gives no Move for its {platform}")
    elif lacking := whose_move_is_lacking(selection, kind, moves, mover):
        not_given["move"] = None
        notes.append(f"the list gives no Move for its {lacking}")
    elif not mover:
        not_given["move"] = 0
    else:
        profile["move"] = ground_move(selection, mover, moves[mover], notes)
        if platform:
            notes.append(f"is on {platform}, which has no Move in the list, and so has his own")
        if why:
            plainly_a_mount = ridden and Selection("", parts=[Selection(mover)]).mount
            note = f"moves as {mover}, {why}"
            notes.append(f"({note})" if plainly_a_mount else note)
    # A chariot's team may come first among its profiles, but it is the crew who lead.
    led_by = sorted(lines, key=lambda name: name == mover and (ridden or kind == "chariot"))
    scores = (
        leading_number(figure_under(lines[name], LEADERSHIP)) for name in led_by if not riderless
    )
    if lines:
        ld = next((score for score in scores if score is not None), None)
        (not_given if ld is None else profile)["ld"] = 7 if ld is None else ld
        profile["type"] = kind
    profile |= _range(selection, notes)
    if (flight := flight_of(selection)) not in (None, FLIGHT_INCHES):
        profile["flight"] = flight
    unit: Entry = {"name": selection.name}
    base = selection.base or _usual_base(selection, kind, moves.get(mover, ""), ridden=ridden)
    (unit if selection.base else not_given)["base"] = base
    if not copies:
        unit["models"] = selection.size
    if kind == "ranked":
        unit["files"] = min(selection.size, max(5, -(-selection.size // 7)))
    if riders and is_character(selection) and (kind == "chariot" or _is_big(base)):
        unit["rider"] = {"move": leading_number(moves[riders[0]]) or 4}
    # A rider and his steed are one model with his Wounds, but a monster or chariot has its own.
    on_a_steed = riders and "rider" not in unit and kind != "chariot"
    wounded = riders[:1] if on_a_steed else list(lines) if kind == "chariot" else [mover]
    wounds = max(
        (leading_number(lines.get(name, {}).get("w", "")) or 0 for name in wounded), default=0
    )
    if wounds > 1 or (wounds and kind == "monster"):
        profile["wounds"] = wounds
    crew = sum(each.number for each in selection.walk() if is_crew(each.name)) // (copies or 1)
    if kind == "war-machine" and crew > 1:
        profile["crew"] = crew
    notes += left_out(selection, kind, moves, [mover, *riders[:1], *filter(None, [platform])])
    if copies > 1:
        notes.append("(is one of several in an entry, each of which is a unit)")
    unit |= {"profile": profile, "traits": traits, "not-given": not_given}
    return [unit] * min(copies or 1, MOST_COPIES)


def _is_attendant(selection: Selection, name: str, moves: Mapping[str, str]) -> bool:
    """Whether a profile is of one who stands beside a character on an altar or the like."""
    no_faster = moves[name] == next(iter(moves.values()))
    return no_faster and platform_of(selection, "character", moves) is not None


def _has_only_a_mounts_profile(selection: Selection) -> bool:
    """Whether a character's one profile is of something that is named, and moves, as a mount."""
    lines, mount = selection.lines(*MOVE), selection.mount
    if not (mount and len(lines) == 1 and mount.lines(*MOVE) and is_character(selection)):
        return False
    (line,) = lines.values()
    swift = (leading_number(figure_under(line, MOVE)) or 0) >= CAVALRY_MOVE
    return swift or flight_of(selection) is not None


def _is_big(base: str) -> bool:
    return (leading_number(base.replace("x", " ").replace("mm", "")) or 0) >= 40


def _kind(selection: Selection, moves: Mapping[str, str], *, ridden: bool) -> tuple[str, int]:
    """Its type, and how many units of one model it makes. That is 0 for a regiment."""
    entries = list(selection.walk())
    still = [name for name, move in moves.items() if move in ("-", "") and not is_crew(name)]
    names = [each.name for each in entries] + list(moves)
    if Selection("", labels=[*names, *selection.labels]).has(CHARIOT):
        parts = [each for each in selection.parts if each.kind in ("unit", "model")]
        chariots = [each for each in parts if Selection(each.name).has(CHARIOT)]
        return "chariot", sum(each.number for each in chariots) or selection.number
    drawn = any((leading_number(move) or 0) >= DRAUGHT_MOVE for move in moves.values())
    on_a_mount = any(each.kind == "mount" for each in entries)
    if still and ridden and drawn and selection.size == 1 and not on_a_mount:
        return "chariot", selection.number
    stands_for_unit = selection.size == 1 or bool({*still} & {*selection.profiles})
    crewed = not drawn and (
        any(map(is_crew, names)) or (stands_for_unit and len(still) < len(moves))
    )
    named = selection.has("war machines?") or Selection(selection.name).has(_MACHINE)
    listed_as_one = named and (still or not ridden) and not flight_of(selection)
    if listed_as_one or (still and crewed and not is_character(selection)):
        machines = [
            each for each in entries if each.kind == "model" and {*still} & {*each.profiles}
        ]
        return "war-machine", sum(each.number for each in machines) or selection.number
    if is_character(selection):
        return "monster" if ridden or selection.has("large target") else "character", 1
    if any_rule_says(selection, _INDIVIDUALS):
        return "monster", selection.size
    if selection.size == 1 and not ridden and _is_man_sized(selection):
        return "skirmishers", 0
    if selection.size == 1 and not selection.has(r"swarms?"):
        return "monster", 1
    loose = skirmishes(selection) and not selection.has(TRAITS["fast-cavalry"])
    return "skirmishers" if loose or flight_of(selection) else "ranked", 0


def _is_man_sized(selection: Selection) -> bool:
    lines = selection.lines(*MOVE).values()
    return len(lines) == 1 and all(
        line.get("w") in ("1", "2") and figure_under(line, MOVE) in ("3", "4", "5", "6")
        for line in lines
    )


def _range(selection: Selection, notes: list[str]) -> dict[str, Any]:
    weapons = {
        name: reach
        for name, line in selection.lines("range", "r").items()
        if "weapon" in line.get("profile", "").lower()
        and (found := re.fullmatch(r"(\d+)\W{0,2}", figure_under(line, ("range", "r"))))
        and (reach := int(found[1]))
    }
    if not weapons:
        return {}
    name = max(weapons, key=weapons.__getitem__)
    notes.append(f"(its range is that of its {name})")
    return {"range": weapons[name]}


def _usual_base(selection: Selection, kind: str, move: str, *, ridden: bool) -> str:
    if kind in ("chariot", "war-machine"):
        return _BASES[kind]
    flying_mount = ridden and flight_of(selection)
    if flying_mount or (kind == "monster" and not ridden) or selection.has(r".*\bswarms?"):
        return _BASES["monster"]
    return _BASES["cavalry" if ridden or (leading_number(move) or 0) >= CAVALRY_MOVE else "foot"]
