"""The entries of a game's log, to step through, and how an example is expected to end."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from drillbook import Game, Position, Ruling
from drillbook.drawing import moves_of
from drillbook.game import history_of, save_file_of
from drillbook.geometry import show
from drillbook.scenario import Expectation


class LogEntry(NamedTuple):
    """An order, with the positions before and after it. `played` counts the orders so far."""

    before: Position
    ruling: Ruling | None
    after: Position
    played: int


def log_entries(game: Game) -> Iterator[LogEntry]:
    """The start, and each order played or undone, with the file's refused ones where they came."""
    start, played = history_of(game).start, 0
    yield LogEntry(start, None, start, 0)
    for move in moves_of(save_file_of(game), undone=True):
        played += move.ruling.legal
        yield LogEntry(move.before, move.ruling, move.after, played)


def is_example(game: Game) -> bool:
    """Whether it is a scenario that states its own outcome, and stands as it was written."""
    scenario = save_file_of(game).scenario
    stated = any((o.refused, o.spent, o.rolled) != (None, None, None) for o in scenario.orders)
    fresh = scenario.digest is None and not save_file_of(game).unsaved
    return fresh and bool(scenario.orders) and (stated or bool(scenario.expect))


def expectations(expect: Mapping[str, Expectation]) -> Iterator[str]:
    """How each unit and model should end."""
    for name, wanted in expect.items():
        parts = [f"at {show(wanted.at[0])} {show(wanted.at[1])}"] if wanted.at else []
        parts += [] if wanted.facing is None else [f"facing {show(wanted.facing)}"]
        parts += [*wanted.marks, *(f"not {mark}" for mark in wanted.without)]
        if parts:
            yield f"{name}: {', '.join(parts)}"
        yield from expectations(wanted.models)
