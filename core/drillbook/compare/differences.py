"""One situation on which two rulesets disagree, and those that drills and rule examples show."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from shapely.geometry.base import BaseGeometry

from drillbook.compare import pictures, wording
from drillbook.compare.results import DrillResult
from drillbook.compare.rulesets import Ruleset
from drillbook.drawing.moves import DrawnMove, moves_of
from drillbook.errors import InputError
from drillbook.game import save_file_of
from drillbook.geometry.lengths import convert
from drillbook.model.ruling import Ruling
from drillbook.model.system import System
from drillbook.registry.catalogue import bundled
from drillbook.scenario import documents
from drillbook.scenario.yaml_rewriter import normalised

SAME_INCHES = 0.1
"""The search is right to this, so lengths that are no further apart do not differ."""


class Verdict(NamedTuple):
    """What one ruleset `says` of a situation, a `scenario` that replays it, and any reach."""

    ruleset: Ruleset
    says: str
    scenario: Mapping[str, Any] | None
    area: BaseGeometry | None = None


class Example(NamedTuple):
    """A scenario with some orders, to be played under each ruleset."""

    title: str
    data: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Difference:
    """A situation, with each ruleset's verdict on it and a function that draws them."""

    kind: Literal["reach", "ruling", "drill"]
    title: str
    summary: str
    verdicts: Sequence[Verdict]
    picture: Callable[[], str]


def drill_difference(row: Sequence[DrillResult]) -> Difference | None:
    """A drill's two results, unless their figures are the same."""
    first, second = ((each.outcome, each.turns, round(each.chance or 0, 4)) for each in row)
    inches = [convert(each.distance, each.measure, "in") if each.distance else 0.0 for each in row]
    if first == second and abs(inches[0] - inches[1]) <= SAME_INCHES:
        return None
    verdicts = [
        Verdict(
            each.ruleset,
            "; ".join(filter(None, [wording.headline(each), each.verbs, *each.caveats])),
            each.scenario() if each.run else None,
        )
        for each in row
    ]
    drill, picture = row[0].drill, partial(pictures.drill_picture, row, titled=False)
    return Difference("drill", drill.name, drill.caption, verdicts, picture)


def shared_examples(pair: Sequence[Ruleset]) -> list[Example]:
    """The rule examples of any game that both are, or are variants of."""
    first, second = (each.make_system() for each in pair)
    games = [each for each in type(first).__mro__ if issubclass(each, System)]
    games = [each for each in games if isinstance(second, each) and first.measure == second.measure]
    paths = dict.fromkeys(path for each in games for path in bundled(each, "examples").values())
    compared = {key for key, _ in pair[0].options.items() ^ pair[1].options.items()}
    examples = []
    for path in paths:
        with suppress(InputError):
            examples.append(_read_example(path, compared))
    return examples


def _read_example(path: Path, compared: Collection[str]) -> Example:
    """Without its own value for any option that is `compared`, which would hide the default."""
    data = normalised(documents.read(path).data)
    data.pop("expect", None)
    data["options"] = {k: v for k, v in data.get("options", {}).items() if k not in compared}
    return Example(f"The example {path.stem}", data)


def ruling_differences(pair: Sequence[Ruleset], examples: Sequence[Example]) -> list[Difference]:
    """Orders in the examples that are ruled otherwise: for each rule at issue, the smallest."""
    found: list[tuple[tuple[int, int], frozenset[str], Difference]] = []
    for example in examples:
        # An example that one of them cannot set out has no ruling to compare.
        with suppress(InputError):
            found += _first_disagreement(pair, example)
    found.sort(key=lambda each: each[0])
    smallest: dict[frozenset[str], Difference] = {}
    for _, rules, difference in found:
        smallest.setdefault(rules, difference)
    return list(smallest.values())


def order_entry(ruling: Ruling) -> str | dict[str, str]:
    """An order as a scenario gives it, with the rule that is to refuse it."""
    if ruling.legal:
        return ruling.order
    return {"order": ruling.order, "refused": ruling.breaches[0].rule.id}


def _first_disagreement(
    pair: Sequence[Ruleset], example: Example
) -> Iterator[tuple[tuple[int, int], frozenset[str], Difference]]:
    """Its size in pieces and orders, the rules that only one ruling cites, and the difference."""
    title, data = example
    games = [moves_of(save_file_of(each.load(data))) for each in pair]
    for n, moves in enumerate(zip(*games, strict=False)):
        if _effect(moves[0]) != _effect(moves[1]):
            before = [each.ruling.order for each in games[0][:n] if each.ruling.legal]
            verdicts = [
                Verdict(
                    ruleset,
                    _what_is_unlike(move.ruling, other.ruling),
                    ruleset.with_system_and_options(
                        data | {"orders": [*before, order_entry(move.ruling)]}
                    ),
                )
                for ruleset, move, other in zip(pair, moves, moves[::-1], strict=True)
            ]
            picture = partial(pictures.rulings_picture, pair, moves)
            difference = Difference("ruling", title, moves[0].ruling.order, verdicts, picture)
            size = len(moves[0].before.units) + len(moves[0].before.terrain), len(before)
            yield size, _cited(moves[0].ruling) ^ _cited(moves[1].ruling), difference
            return


def _what_is_unlike(ruling: Ruling, other: Ruling) -> str:
    """A ruling's verdict, and its lines that the other lacks."""
    lines, others = (str(each).split("\n  ")[1:] for each in (ruling, other))
    verdict = "legal" if ruling.legal else "refused"
    return "; ".join([verdict, *(line for line in lines if line not in others)])


def _effect(move: DrawnMove) -> object:
    ruling = move.ruling
    units = [(u.marks, [(m.pose, m.marks) for m in u.models]) for u in move.after.units]
    return ruling.legal and (round(ruling.spent, 2), ruling.allowed, ruling.chance, units)


def _cited(ruling: Ruling) -> frozenset[str]:
    findings = (ruling.breaches, ruling.odds, ruling.remarks, ruling.events)
    return frozenset(each.rule.id for kind in findings for each in kind)
