"""Whether a scenario ends as it says it will."""

from collections.abc import Iterator, Mapping, Sequence

from drillbook.game import Game, save_file_of
from drillbook.geometry.lengths import show
from drillbook.geometry.poses import angle_between
from drillbook.model.pieces import Model, Unit
from drillbook.model.ruling import Ruling
from drillbook.scenario.schema import Expectation, OrderEntry
from drillbook.words import fold, listed, suggest

TOLERANCE = 0.02
"""Expected places, facings and costs are met to within this, so two decimals are enough."""


def unmet_expectations(game: Game) -> Iterator[str]:
    """Each expectation that a freshly loaded game does not meet, with its file and line."""
    scenario, document = save_file_of(game).scenario, save_file_of(game).document
    for n, (entry, ruling) in enumerate(
        zip(scenario.orders, save_file_of(game).rulings, strict=True)
    ):
        for message in _check_order(entry, ruling):
            yield str(document.fault(("orders", n), f"{entry.order!r} {message}"))
        if ruling.legal != (entry.refused is None):
            return  # What follows is played in a position that the example never meant.
    for name, wanted in scenario.expect.items():
        for message in _check_pieces({name: wanted}, game.position.units):
            yield str(document.fault(("expect", name), message))


def _check_order(entry: OrderEntry, ruling: Ruling) -> Iterator[str]:
    rules = [breach.rule.id for breach in ruling.breaches]
    if entry.refused is None and not ruling.legal:
        yield f"should be legal, but {rules[0]} refuses it: {ruling.breaches[0].message}"
    elif entry.refused is not None and (ruling.legal or fold(entry.refused) not in rules):
        instead = "it is legal" if ruling.legal else f"it breaks only {listed(rules)}"
        yield f"should be refused by {entry.refused}, but {instead}"
    if entry.spent is not None and abs(entry.spent - ruling.spent) > TOLERANCE:
        yield f"spends {show(ruling.spent)}, not {show(entry.spent)}"
    rolled = sum(len(event.dice) for event in ruling.events)
    if entry.rolled not in (None, rolled):
        yield f"rolls {rolled} dice, not {entry.rolled}"


def _check_pieces(
    wanted: Mapping[str, Expectation], pieces: Sequence[Unit | Model]
) -> Iterator[str]:
    named = {fold(piece.name): piece for piece in pieces}
    for name, want in wanted.items():
        if (piece := named.get(fold(name))) is None:
            yield f"there is no {name!r}: {suggest(name, (each.name for each in pieces))}"
            continue
        x, y, facing = piece.pose
        if want.at and max(abs(x - want.at[0]), abs(y - want.at[1])) > TOLERANCE:
            yield f"{name} is at {show(x)} {show(y)}, not {show(want.at[0])} {show(want.at[1])}"
        if want.facing is not None and abs(angle_between(facing, want.facing)) > TOLERANCE:
            yield f"{name} faces {show(facing)}, not {show(want.facing)}"
        yield from (f"{name} is not marked {m}" for m in want.marks if m not in piece.marks)
        yield from (f"{name} is marked {m}" for m in want.without if m in piece.marks)
        models = (*getattr(piece, "models", ()), *getattr(piece, "lost", ()))
        yield from (f"in {name}, {message}" for message in _check_pieces(want.models, models))
