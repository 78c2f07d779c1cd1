"""Playing the orders in a file."""

from collections.abc import Mapping

from drillbook.errors import InputError, OrderError
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.referee.history import History
from drillbook.saves.save_text import Seal
from drillbook.scenario.reports import digest
from drillbook.scenario.schema import Expectation, is_unquoted
from drillbook.scenario.setup import Setup
from drillbook.scenario.validation import Checker
from drillbook.words import fold, suggest


def replay(setup: Setup, game: History) -> tuple[list[Ruling], list[str]]:
    """A ruling for each of a file's orders, and warnings. Raises `InputError` for unreadable ones.

    An order that was legal when it was saved is forced if it is refused now, so that a corrected
    rule never takes a game to pieces. Orders added or changed by hand are judged as usual.
    """
    document, scenario, checker = setup.document, setup.scenario, Checker(setup.document)
    seal = Seal.read(scenario.digest)
    saved = seal.length if seal and seal.covers([each.order for each in scenario.orders]) else -1
    reached = None
    rulings: list[Ruling] = []
    warnings: list[str] = []
    for n, entry in enumerate(scenario.orders):
        shown = repr(entry.order if len(entry.order) <= 80 else entry.order[:79] + "…")
        try:
            ruling = game.play(entry.order)
            if not ruling.legal and entry.refused is None:
                why = f"is refused: {ruling.breaches[0].message}"
                if n < saved:
                    ruling, why = _force(game, ruling)
                warnings.append(str(document.fault(("orders", n), f"{shown} {why}")))
        except OrderError as error:
            checker.fault(("orders", n), f"{shown}: {error}{_hint(setup, n)}")
            continue
        except InputError as error:
            checker.fault(("orders", n), f"{shown}: {error}")
            continue
        rulings.append(ruling)
        if n + 1 == saved:
            reached = digest(game.position)
    if scenario.digest is None:
        _check_names(scenario.expect, game.position, checker)
    elif seal is None or (seal.length and reached != seal.position):
        why = "the orders no longer lead to the position that was saved"
        if saved < 0:
            why = "the orders have been changed since the game was saved"
        warnings.append(str(document.fault(("digest",), why)))
    checker.finish()
    return rulings, warnings


def _force(game: History, refusal: Ruling) -> tuple[Ruling, str]:
    breach = refusal.breaches[0]
    why = f"was legal when it was saved, but now breaks {breach.rule.id} ({breach.message})"
    if not any(each.fatal for each in refusal.breaches):
        forced = game.play(f"force {refusal.order}")
        if forced.legal:
            return forced, f"{why}, so it is forced"
    return refusal, f"{why}, and cannot be played at all"


def _hint(setup: Setup, n: int) -> str:
    written = setup.document.get("orders")
    if isinstance(written, list) and any(map(is_unquoted, written[max(0, n - 3) : n])):
        return ". Between [ and ], YAML cuts an order at its commas: put each in quotes"
    return ""


def _check_names(expect: Mapping[str, Expectation], position: Position, checker: Checker) -> None:
    """This waits for the last position, since units and models can join a game or change units."""
    units = {fold(unit.name): unit for unit in position.units}
    for name, expected in expect.items():
        if (unit := units.get(fold(name))) is None:
            hint = suggest(name, (each.name for each in position.units))
            checker.fault(("expect", name), f"unknown unit {name!r}: {hint}")
        elif expected.models:
            models = {fold(model.name): model.name for model in (*unit.models, *unit.lost)}
            for model in expected.models:
                if fold(model) not in models:
                    why = f"unknown model {model!r}: {suggest(model, models.values())}"
                    checker.fault(("expect", name, "models", model), why)
