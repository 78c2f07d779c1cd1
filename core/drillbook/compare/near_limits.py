"""Rule examples with one piece moved to a rule's limit, found by bisection.

An example may use an option and yet stand too far from its limit to show another value. In go two
rulesets and their examples. Each unit or model, in an example that reads an option on which they
differ, is slid across the table until the rulings change. Out come the places just either side.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Any

from drillbook.compare.differences import Example
from drillbook.compare.rulesets import Ruleset
from drillbook.drawing.moves import moves_of
from drillbook.errors import InputError
from drillbook.game import save_file_of
from drillbook.model.schema import key_of

_FURTHEST = 300
"""How far a piece may be slid, in hundredths of its game's measure."""
_MOST_SLIDES = 120


def examples_near_limits(pair: Sequence[Ruleset], examples: Sequence[Example]) -> Iterator[Example]:
    """Changed examples, those with the fewest units first."""
    first, second = pair
    options = {key for key, _ in first.options.items() ^ second.options.items()}
    slides = (
        (each, piece, way)
        for each in sorted(examples, key=lambda each: len(each.data.get("units", ())))
        if options and options & _options_read(first, each.data)
        for piece, way in product(range(len(_placed(each.data))), product((0, 1), (1, -1)))
    )
    for example, piece, (axis, sign) in islice(slides, _MOST_SLIDES):
        name = _placed(example.data)[piece].get("name", "a model")
        for data in _either_side_of_a_limit(first, partial(_slid, example.data, piece, axis, sign)):
            yield Example(f"{example.title}, with {name} moved", data)


def _either_side_of_a_limit(
    ruleset: Ruleset, slid: Callable[[int], dict[str, Any]]
) -> list[dict[str, Any]]:
    usual = _outcome(ruleset, slid(0))

    def is_changed(hundredths: int) -> bool:
        return _outcome(ruleset, slid(hundredths)) != usual

    if not is_changed(_FURTHEST):
        return []
    past = bisect_left(range(_FURTHEST), True, key=is_changed)
    return [slid(past - 1), slid(past)]


def _options_read(ruleset: Ruleset, scenario: Mapping[str, Any]) -> set[str]:
    """The options that a game looks at as it plays a scenario."""
    assert ruleset.system is not None
    read: set[str] = set()

    class WatchedOptions(ruleset.system.Options):  # type: ignore[name-defined,misc]
        def __getattribute__(self, name: str) -> Any:
            read.add(name)
            return super().__getattribute__(name)

    watched = type(ruleset.system.__name__, (ruleset.system,), {"Options": WatchedOptions})
    with suppress(InputError):
        replace(ruleset, system=watched).load(scenario)
    return set(map(key_of, read))


def _placed(scenario: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The entries of the units and models whose places are given as two numbers."""
    units = scenario.get("units", [])
    models = [m for unit in units if isinstance(unit.get("models"), list) for m in unit["models"]]
    return [
        entry
        for entry in (*units, *models)
        if isinstance(at := entry.get("at"), list) and all(isinstance(n, int | float) for n in at)
    ]


def _slid(
    scenario: dict[str, Any], piece: int, axis: int, sign: int, hundredths: int
) -> dict[str, Any]:
    scenario = deepcopy(scenario)
    at = _placed(scenario)[piece]["at"]
    at[axis] = round(at[axis] + sign * hundredths / 100, 7)
    return scenario


def _outcome(ruleset: Ruleset, scenario: Mapping[str, Any]) -> object:
    """Which orders are legal and the marks that each leaves. None if it cannot be set out."""
    with suppress(InputError):
        return [
            (move.ruling.legal, [(u.marks, [m.marks for m in u.models]) for u in move.after.units])
            for move in moves_of(save_file_of(ruleset.load(scenario)))
        ]
    return None
