"""A comparison as plain tables of text, for the terminal, Markdown and the page to dress."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from drillbook.compare import wording
from drillbook.compare.results import Outlook, Result
from drillbook.compare.rulesets import Ruleset
from drillbook.compare.study import Charted, Study
from drillbook.compare.sweeps import AXES
from drillbook.geometry.lengths import show


@dataclass(frozen=True, slots=True)
class Table:
    """`numbers` are the columns to align on the right."""

    title: str
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numbers: Collection[int] = ()


def drill_table(row: Sequence[Result]) -> Table:
    """One drill, with a line for each game."""
    blank = ["–", *[""] * (len(wording.COLUMNS) - 1)]
    noted = any(each.note for each in row)
    rows = [[r.contender.name, *(wording.figures(r) or blank), *[r.note] * noted] for r in row]
    header = ["Game", *wording.COLUMNS, *["Notes"] * noted]
    return Table(row[0].drill.name, row[0].drill.description, header, rows, range(1, 5))


def troops_table(study: Study) -> Table:
    """Each game in the drills, with the move that its distances are shares of."""
    columns = zip(study.contenders, zip(*study.drills, strict=True), strict=True)
    rows = [[each.id, each.name, wording.troops(results)] for each, results in columns]
    return Table("The games", "", ["Id", "Game", "Troops"], rows)


def reach_table(title: str, outlooks: Sequence[Outlook]) -> Table:
    """One position, with a line for each kind of move in each game."""
    rows = [
        [outlook.contender.name if n == 0 else "", *cells]
        for outlook in outlooks
        for n, cells in enumerate(wording.extents(outlook) or [["–", "", "", ""]])
    ]
    caption = "Where a block's centre, or a loose unit's leader, can end one move."
    header = ["Game", "Move", "Furthest", "Moves", "Area"]
    return Table(f"Reach: {title}", caption, header, rows, range(2, 5))


def reach_notes(outlooks: Sequence[Outlook]) -> Iterator[tuple[Ruleset, list[str]]]:
    """What each game could not take as it was."""
    return ((each.contender, each.notes) for each in outlooks if each.notes)


def sweep_table(study: Study, charted: Charted) -> Table:
    """A line for each value, and a column for each game."""
    sweep = charted.sweep
    digits = 0 if sweep.figure in ("turns", "chance") else 2
    columns = [list(map(sweep.height, charted.results[each.id])) for each in study.contenders]

    def cell(result: Result) -> str:
        if (height := sweep.height(result)) is None:
            return "–"
        several = (result.turns or 0) > 1 and sweep.figure != "turns"
        return f"({result.turns} turns) " * several + f"{height:.{digits}f}"

    lines = (charted.results[each.id] for each in study.contenders)
    rows = [
        [show(value, 6), *map(cell, results)]
        for value, *results in zip(sweep.values, *lines, strict=True)
    ]
    header = [sweep.axis, *(each.name for each in study.contenders)]
    said: dict[str, list[str]] = {}
    for contender, column in zip(study.contenders, columns, strict=True):
        notes = [each.note for each in charted.results[contender.id]]
        if None in column or (notes[0] and len(set(notes)) == 1):
            note = notes[column.index(None) if None in column else 0]
            said.setdefault(note, []).append(contender.name)
    caption = [f"Each figure is the {AXES[sweep.figure]}."]
    caption += [f"{'; '.join(names)}: {note}." for note, names in said.items()]
    return Table(sweep.title, " ".join(caption), header, rows, range(len(header)))


def no_rules(contender: Ruleset) -> str:
    """What stands in a game's place under a topic on which it has nothing."""
    return f"the plugin is broken: {contender.error}" if contender.error else "no rules on this"
