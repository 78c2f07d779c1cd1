"""What must hold of any game, whatever its rules, checked order by order."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from drillbook.errors import InputError, PluginError
from drillbook.game import Game, load
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.model.system import System, system_of
from drillbook.orders.vocabulary import rules_of
from drillbook.referee import playing, turns
from drillbook.referee.landing import landing

Script = Callable[[Game], Iterable[str]]
"""Gives the orders of a game one at a time, and may look at the game between them."""

_MOST_DECISIONS = 200


@dataclass(frozen=True, slots=True)
class Failure:
    """A `check` that failed, and a `scenario` whose last order shows it, if there is one."""

    check: str
    message: str
    scenario: Mapping[str, Any] | None = None


def unplayed(data: Mapping[str, Any]) -> dict[str, Any]:
    """A scenario or save without its orders, or anything that depends on them."""
    table = {key: value for key, value in data.items() if key not in ("expect", "digest", "record")}
    return table | {"orders": []}


def examine(system: type[System], data: Mapping[str, Any], script: Script) -> Failure | None:
    """Play a script on a scenario's table, and give the first thing that goes wrong."""
    table = unplayed(data)
    game, orders = load(table, system=system), []
    try:
        for order in script(game):
            orders.append(order)
            if found := next(_check_order(game, order), None):
                break
        else:
            found = next(_check_whole_game(game, table, orders), None)
    except PluginError as error:
        found = ("crash", str(error))
    except InputError as error:
        found = ("protocol", f"an order that the system offers cannot be read: {error}")
    return Failure(*found, table | {"orders": orders}) if found else None


def _mutable_state(position: Position) -> str:
    """All that a plugin could change in place, as text."""
    units = [(unit.name, unit.pose, sorted(unit.marks), unit.notes) for unit in position.units]
    return repr((units, position.notes))


def _verdict(ruling: Ruling) -> object:
    return str(replace(ruling, events=())), ruling.explicit, ruling.spent, ruling.ghosts


def _check_order(game: Game, order: str) -> Iterator[tuple[str, str]]:
    before, state = game.position, _mutable_state(game.position)
    # A copy of the position has none of its cached work, so the plugin must judge afresh.
    judged = playing.check(replace(before), order)
    if _mutable_state(before) != state:
        yield "purity", f"judging {order!r} changed the position"
    if _verdict(game.check(order)) != _verdict(judged):
        yield "purity", f"judging {order!r} twice gave two rulings"
    ruling = game.play(order)
    known = rules_of(before.system).keys() | before.system.waives
    for each in (*ruling.breaches, *ruling.odds, *ruling.remarks, *ruling.events):
        if (rule := each.rule.id) not in known:  # type: ignore[attr-defined]
            yield (
                "protocol",
                f"{order!r} cites the rule {rule!r}, which is not in the system's rules",
            )
    if not ruling.legal:
        return
    after = game.position
    game.undo()
    if _mutable_state(game.position) != state:
        yield "undo", f"undoing {order!r} did not restore the position: it was changed in place"
    game.redo()
    if not any(each.forced for each in game.log):
        yield from _check_overlaps(before, after, order)
    if (after.phase, after.side) != (before.phase, before.side) or turns.blocking_decision(after):
        yield from _check_phase_can_end(after)


def _check_overlaps(before: Position, after: Position, order: str) -> Iterator[tuple[str, str]]:
    stood = {unit.name: unit.ground for unit in before.units}
    with playing.refereeing(after, "checking for overlaps"):
        breaches = [
            breach
            for unit in after.units
            if unit.ground != stood.get(unit.name)
            for breach in landing(after, unit)
            if breach.rule.id not in after.system.waives
        ]
    yield from (("overlap", f"after {order!r}, {breach.message}") for breach in breaches)


def _check_phase_can_end(position: Position) -> Iterator[tuple[str, str]]:
    """The phase can be ended by `next`, and by some choice at each decision on the way."""
    stage = (position.turn, position.side, position.phase)
    for _ in range(_MOST_DECISIONS):
        with playing.refereeing(position, "finding the decision due"):
            if turns.outcome(position):
                return
            decision = turns.blocking_decision(position)
        for order in decision.choices if decision else ["next"]:
            after, ruling = playing.play_order(position, order)
            if ruling.legal:
                break
        else:
            prompt = decision.prompt if decision else "next"
            yield "phase", f"the {position.phase} phase cannot end: nothing answers {prompt!r}"
            return
        if (after.turn, after.side, after.phase) != stage:
            return
        position = after
    yield "phase", f"the {position.phase} phase cannot end: its decisions never run out"


def _check_whole_game(
    game: Game, table: Mapping[str, Any], orders: list[str]
) -> Iterator[tuple[str, str]]:
    system = type(system_of(game.position))
    yield from _check_phase_can_end(game.position)
    if load({**table, "orders": orders}, system=system).position != game.position:
        yield "determinism", "the same orders and seed gave two different games"
    with tempfile.TemporaryDirectory() as folder:
        game.save(path := Path(folder, "save.yaml"))
        again = load(path, system=system)
    if again.position != game.position or again.warnings:
        yield "saving", "the game was different after saving and loading"


def shrunk(system: type[System], failure: Failure) -> Failure:
    """The same failure, with every order, unit and piece of terrain that it does not need cut."""
    for key in ("orders", "units", "terrain", "orders"):
        assert failure.scenario is not None
        size = max(1, len(failure.scenario.get(key) or ()) // 2)
        while size:
            at = 0
            while at < len(items := (data := dict(failure.scenario or {})).get(key) or []):
                data[key] = [*items[:at], *items[at + size :]]
                if (smaller := _failure_in(system, data)) and smaller.check == failure.check:
                    failure = smaller
                else:
                    at += size
            size //= 2
    return failure


def _failure_in(system: type[System], data: Mapping[str, Any]) -> Failure | None:
    try:
        # An order to a unit that has been cut is bad input, and no fault of the plugin's.
        load(data, system=system)
    except InputError:
        return None
    except PluginError:
        pass
    try:
        return examine(system, data, lambda game: data["orders"])
    except (InputError, PluginError):
        return None
