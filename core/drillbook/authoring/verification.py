"""Checking a plugin: its protocols, its examples, and seeded random games."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

from drillbook.authoring.expectations import unmet_expectations
from drillbook.authoring.invariants import Failure, examine, shrunk, unplayed
from drillbook.authoring.lint import lint_system
from drillbook.authoring.margins import missing_margins
from drillbook.authoring.random_orders import random_order
from drillbook.authoring.reach_check import reach_misses
from drillbook.drawing.moves import moves_of
from drillbook.errors import InputError, PluginError
from drillbook.game import Game, history_of, load, save_file_of
from drillbook.model.position import Position
from drillbook.model.rules import Rule
from drillbook.model.schema import key_of
from drillbook.model.system import System
from drillbook.referee import playing
from drillbook.registry.catalogue import bundled, installed
from drillbook.registry.validate import protocol_faults
from drillbook.scenario.documents import read
from drillbook.scenario.yaml_writer import scenario_text
from drillbook.search.move_context import open_moves

GAMES = 6
ORDERS = 60


@dataclass
class VerifyReport:
    """What was tried, what failed, and the ids of the rules that no example reaches."""

    scenarios: int = 0
    games: int = 0
    orders: int = 0
    failures: list[Failure] = field(default_factory=list)
    unreached: list[str] = field(default_factory=list)

    notes: list[str] = field(default_factory=list)
    """What an approximate reach misses, which is no failure."""

    without_margin: dict[str, str] = field(default_factory=dict)
    """By rule, a refusal or failed charge that does not say by how much. That is no failure."""


def check_system(
    system: type[System],
    files: Sequence[Path] = (),
    *,
    games: int = GAMES,
    orders: int = ORDERS,
    seed: int = 0,
    progress: Callable[[str], object] = lambda doing: None,
) -> VerifyReport:
    """Check a system on its bundled scenarios and examples, or else on some files."""
    report = VerifyReport(
        failures=[Failure("protocol", problem) for problem in protocol_faults(system)]
    )
    if report.failures:
        return report
    paths = files or _own_files(system)
    report.failures += [Failure("protocol", mistake) for mistake in lint_system(system)]
    if not paths:
        report.failures.append(Failure("protocol", "it has no scenarios/*.yaml to play"))
    loaded = []
    for path in paths:
        progress(path.name)
        try:
            loaded.append(game := load(path, system=system))
        except PluginError as error:
            report.failures.append(Failure("crash", f"{path}: {error}"))
        except InputError as error:
            report.failures.append(Failure("example", str(error)))
        else:
            report.failures += [Failure("example", message) for message in unmet_expectations(game)]
            for move in moves_of(save_file_of(game)):
                _check_margins(move.before, move.ruling.order, report)
    report.scenarios = len(loaded)
    if not files:
        cited = {rule for game in loaded for rule in _rules_reached(game)} | set(system.waives)
        report.unreached = [rule.id for rule in _own_rules(system) if rule.id not in cited]
    # Every other game starts part-way through an example, where the rarer rules are close by.
    tables = [game for game in loaded if not save_file_of(game).rulings] or loaded
    examples = [game for game in loaded if save_file_of(game).rulings] or loaded
    starts = [(game, 0) for game in loaded if files] + [
        (Random(seed + n).choice(examples) if n % 2 else tables[n // 2 % len(tables)], orders)
        for n in range(games if loaded else 0)
    ]
    for n, (start, length) in enumerate(starts):
        progress(f"game {n + 1} of {len(starts)}")
        data = {key_of(key): value for key, value in save_file_of(start).document.data.items()}
        data |= {"system": system.id} | ({"seed": seed + n} if length else {})
        script = partial(_orders_to_play, start, Random(f"{seed}:{n}"), length, report)
        report.games += bool(length)
        failure = examine(system, data, script)
        if failure and all(failure.check != other.check for other in report.failures):
            report.failures.append(shrunk(system, failure))
    rng = Random(seed)
    for game in (
        loaded if files else _some(tables, games // 3, rng) + _some(examples, games // 3, rng)
    ):
        progress("reach and plans")
        _check_reach(system, game, rng, report)
    return report


def _own_files(system: type[System]) -> list[Path]:
    """Its bundled files, less those for another game that shares its folder."""
    paths = [*bundled(system).values(), *bundled(system, "examples").values()]
    own = {getattr(each, "id", None) for each in system.__mro__}
    others = [path for path in paths if _system_named(path) not in own]
    return paths if others == paths else [path for path in paths if path not in others]


def _system_named(path: Path) -> str | None:
    """None if it cannot be told, so that the file is loaded and its fault is reported."""
    with suppress(InputError, KeyError, TypeError):
        return str(read(path).data["system"])
    return None


def _some(games: Sequence[Game], count: int, rng: Random) -> list[Game]:
    return rng.sample(games, min(count, len(games)))


def _check_reach(system: type[System], game: Game, rng: Random, report: VerifyReport) -> None:
    """Try one unit on a scenario's table: the first that its orders name, or else any."""
    saved = save_file_of(game)
    data = {key_of(key): value for key, value in saved.document.data.items()}
    table = unplayed(data) | {"system": system.id}
    try:
        position = load(table, system=system).position
        able = [unit.name for unit in position.units if open_moves(position, unit.name)]
        named = [ruling.unit for ruling in saved.rulings if ruling.unit in able]
        misses = list(reach_misses(position, rng.choice(named[:1] or able), rng)) if able else []
    except PluginError as error:
        report.failures.append(Failure("crash", str(error), table))
        return
    for miss in {each.verb: each for each in misses}.values():
        if not miss.exact:
            report.notes.append(f"the reach of {miss.verb} is approximate: {miss.message}")
        elif all(other.check != "reach" for other in report.failures):
            shown = table | {"orders": [miss.order] if miss.order else []}
            report.failures.append(
                Failure("reach", f"it claims to be exact, but {miss.message}", shown)
            )


def _orders_to_play(
    start: Game, rng: Random, length: int, report: VerifyReport, game: Game
) -> Iterator[str]:
    written = [entry.order for entry in save_file_of(start).scenario.orders]
    for order in written[: rng.randint(0, len(written))] if length else written:
        try:
            game.check(order)
        except InputError:
            # Under other dice, a written order may name a unit that never came into play.
            break
        except PluginError:
            pass
        yield order
    for _ in range(length):
        report.orders += 1
        position = game.position
        yield (order := random_order(position, rng))
        _check_margins(position, order, report)


def _check_margins(position: Position, order: str, report: VerifyReport) -> None:
    # An order that cannot be read or judged is reported by the other checks.
    with suppress(InputError, PluginError):
        for rule, message in missing_margins(position, playing.check(position, order)):
            report.without_margin.setdefault(rule, f"{order!r} is told only: {message}")


def _own_rules(system: type[System]) -> list[Rule]:
    """A variant answers only for the rules that it adds."""
    bases = [base for base in system.__mro__[1:] if issubclass(base, System)]
    inherited = {rule for base in bases if bundled(base) for rule in base.rules}
    return [rule for rule in system.rules if rule not in inherited]


def _rules_reached(game: Game) -> Iterator[str]:
    yield from (event.rule.id for event in history_of(game).opening_events)
    for ruling in save_file_of(game).rulings:
        for found in (ruling.breaches, ruling.odds, ruling.remarks, ruling.events):
            yield from (each.rule.id for each in found)


def verify(system: type[System] | str, *, games: int = GAMES, seed: int = 0) -> None:
    """Run the checks of `drillbook verify` on a system's class or id, as one line of a test.

    Raises `AssertionError` with each failure, and the scenario that shows it.
    """
    chosen = installed(system) if isinstance(system, str) else system
    if failures := check_system(chosen, games=games, seed=seed).failures:
        lines = [
            f"{each.check}: {each.message}\n{scenario_text(each.scenario) if each.scenario else ''}"
            for each in failures
        ]
        raise AssertionError("\n".join(lines))
