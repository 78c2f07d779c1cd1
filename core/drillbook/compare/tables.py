"""A comparison as plain tables of text, which the terminal, Markdown and HTML each lay out."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from drillbook.compare import pictures, wording
from drillbook.compare.comparison import Comparison
from drillbook.compare.parameter_sweeps import AXES, SweepResults
from drillbook.compare.results import DrillResult, ReachResult
from drillbook.compare.rulesets import Ruleset
from drillbook.geometry.lengths import show
from drillbook.words import counted


@dataclass(frozen=True, slots=True)
class TextTable:
    """A titled table of text. `numbers` are the columns to align on the right.

    A writer shows what it can of the rest: `notes` under each game's name, `bars` to chart in text
    by each game's id, and a function that draws its `picture`.
    """

    title: str
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numbers: Collection[int] = ()
    picture: Callable[[], str] | None = None
    notes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    bars: Mapping[str, Sequence[float | None]] = field(default_factory=dict)


def plain_tables(comparison: Comparison) -> dict[str, list[TextTable]]:
    """The tables that every writer lays out in its usual way, under their headings."""
    return {
        "Differences": list(_difference_tables(comparison)),
        "Reach": [_reach_table(title, reaches) for title, reaches in comparison.reach],
        "Sweeps": [_sweep_table(comparison, swept) for swept in comparison.sweeps],
    }


def drill_table(row: Sequence[DrillResult]) -> TextTable:
    """One drill, with a line for each game."""
    blank = ["–", *[""] * (len(wording.COLUMNS) - 1)]
    noted = any(each.notes for each in row)
    rows = [
        [r.ruleset.name, *(wording.figures(r) or blank), *["; ".join(r.notes)] * noted] for r in row
    ]
    header = ["Game", *wording.COLUMNS, *["Notes"] * noted]
    drill, picture = row[0].drill, partial(pictures.drill_picture, row, titled=False)
    return TextTable(drill.name, drill.caption, header, rows, range(1, 5), picture)


def troops_table(comparison: Comparison) -> TextTable:
    """Each game in the drills, with the move that its distances are shares of."""
    columns = zip(comparison.rulesets, zip(*comparison.drills, strict=True), strict=True)
    rows = [[each.id, each.name, wording.troops_summary(results)] for each, results in columns]
    return TextTable("The games", "", ["Id", "Game", "Troops"], rows)


def _difference_tables(comparison: Comparison) -> Iterator[TextTable]:
    for n, each in enumerate(comparison.differences, 1):
        rows = [[verdict.ruleset.id, verdict.says] for verdict in each.verdicts]
        yield TextTable(
            f"{n}. {each.title}", each.summary, ["Game", "Result"], rows, (), each.picture
        )
    if comparison.searched:
        count = len(comparison.differences)
        title = f"Found {counted(count, 'difference') if count else 'no difference'}"
        doubt = "There may be others" if count else "They may still differ somewhere else"
        yield TextTable(title, f"Compared on {comparison.searched}. {doubt}.", [], [])


def _reach_table(title: str, reaches: Sequence[ReachResult]) -> TextTable:
    """One position, with a line for each kind of move in each game."""
    rows = [
        [reached.ruleset.name if n == 0 else "", *cells]
        for reached in reaches
        for n, cells in enumerate(wording.reach_figures(reached) or [["–", "", "", ""]])
    ]
    caption = "Where a block's centre, or a loose unit's leader, can end one move."
    header = ["Game", "Move", "Furthest", "Moves", "Area"]
    picture = partial(pictures.reach_picture, "", reaches, noted=False)
    notes = {each.ruleset.name: each.notes for each in reaches if each.notes}
    return TextTable(f"Reach: {title}", caption, header, rows, range(2, 5), picture, notes)


def _sweep_table(comparison: Comparison, swept: SweepResults) -> TextTable:
    """A line for each value, and a column for each game."""
    sweep = swept.sweep
    digits = 0 if sweep.figure in ("turns", "chance") else 2
    bars = {id: list(map(sweep.height, results)) for id, results in swept.results.items()}

    def cell(result: DrillResult) -> str:
        if (height := sweep.height(result)) is None:
            return "–"
        several = (result.turns or 0) > 1 and sweep.mentions_turns
        return f"({result.turns} turns) " * several + f"{height:.{digits}f}"

    lines = (swept.results[each.id] for each in comparison.rulesets)
    rows = [
        [show(value, 6), *map(cell, results)]
        for value, *results in zip(sweep.values, *lines, strict=True)
    ]
    header = [sweep.axis, *(each.name for each in comparison.rulesets)]
    said: dict[str, list[str]] = {}
    for ruleset, column in zip(comparison.rulesets, bars.values(), strict=True):
        notes = [each.note for each in swept.results[ruleset.id]]
        if None in column or (notes[0] and len(set(notes)) == 1):
            note = notes[column.index(None) if None in column else 0]
            said.setdefault(note, []).append(ruleset.name)
    caption = [f"Each figure is the {AXES[sweep.figure]}."]
    caption += [f"{'; '.join(names)}: {note}." for note, names in said.items()]
    picture = partial(pictures.sweep_picture, comparison.rulesets, swept, titled=False)
    numbers = range(len(header))
    return TextTable(sweep.title, " ".join(caption), header, rows, numbers, picture, bars=bars)


def no_rules(ruleset: Ruleset) -> str:
    """What stands in a game's place under a topic on which it has nothing."""
    return f"the plugin is broken: {ruleset.error}" if ruleset.error else "no rules on this"
