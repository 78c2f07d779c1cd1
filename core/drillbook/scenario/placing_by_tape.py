"""Placing a unit `from` another, by what a tape measure would show."""

from collections.abc import Mapping, Sequence

from drillbook.geometry.poses import Pose, midpoint
from drillbook.model.pieces import Unit
from drillbook.model.schema import key_of
from drillbook.model.settings import SystemSettings
from drillbook.scenario.documents import Where
from drillbook.scenario.schema import Tape, UnitEntry
from drillbook.scenario.validation import Checker, keys_at
from drillbook.words import fold, suggest

Origins = Mapping[str, Unit | None]
"""Every unit of a scenario by its folded name, with None for one that is not on the table yet."""


def has_tape(entry: Mapping[str, object], system: SystemSettings) -> bool:
    """Whether a unit's keys place it by tape. A game's own `from` key comes first."""
    return entry.get("from") is not None and "from" not in keys_at(system.Extras)


def measuring_order(names: Sequence[str], tapes: Sequence[object]) -> list[int]:
    """The numbers of some units, each after the one that its tape, as written, starts from."""
    starts = {
        fold(name): fold(str(value))
        for name, tape in zip(names, tapes, strict=True)
        for key, value in (tape.items() if isinstance(tape, dict) else ())
        if key_of(key) == "unit"
    }

    def chain_length(n: int) -> int:
        chain, name = set(), fold(names[n])
        while name in starts and name not in chain:
            chain.add(name)
            name = starts[name]
        return len(chain)

    return sorted(range(len(names)), key=chain_length)


def front_by_tape(
    entry: UnitEntry, origins: Origins, checker: Checker, where: Where
) -> Pose | None:
    """The middle of a unit's front and its facing, or None once the faults are noted."""
    placed_models = isinstance(entry.models, list) and any(each.at for each in entry.models)
    if placed_models or {"at", "facing"} & entry.model_fields_set:
        checker.fault(where, "'from' stands in for 'at' and 'facing': give one or the other")
        return None
    if (tape := checker.validate(Tape, (entry.model_extra or {})["from"], where)) is None:
        return None
    if origin := origins.get(fold(tape.unit)):
        return middle_of_front(origin).shifted(tape.right, tape.ahead).turned(tape.turned)
    if fold(tape.unit) not in origins:
        checker.fault(where, f"unknown unit {tape.unit!r}: {suggest(tape.unit, origins)}")
    elif not checker.faults:
        checker.fault(where, f"{entry.name} is measured from {tape.unit}, which has no place yet")
    return None


def middle_of_front(unit: Unit) -> Pose:
    return Pose(*midpoint(*unit.corners[:2]), unit.pose.facing)


def with_front_at(unit: Unit, front: Pose) -> Unit:
    """A unit that already faces the right way, slid to put the middle of its front at a place."""
    (x, y, facing), now = unit.pose, middle_of_front(unit)
    return unit.placed(Pose(x + front.x - now.x, y + front.y - now.y, facing))
