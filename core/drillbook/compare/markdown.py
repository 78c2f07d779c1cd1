"""A comparison as Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from drillbook.compare import tables, wording
from drillbook.compare.study import Study

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def as_markdown(study: Study) -> str:
    """Every table in a study, under headings."""
    return "\n\n".join(_blocks(study)) + "\n"


def _blocks(study: Study) -> Iterator[str]:
    yield "# Rulesets side by side"
    if study.drills:
        yield wording.KEY
        yield from _table(tables.troops_table(study))
    for row in study.drills:
        yield from _table(tables.drill_table(row))
        if played := [each for each in row if each.orders]:
            yield "\n".join(
                f"- {_plain(each.contender.name)}: {_plain('; '.join(each.orders))}"
                for each in played
            )
    for title, outlooks in study.reach:
        yield from _table(tables.reach_table(title, outlooks))
        for contender, notes in tables.reach_notes(outlooks):
            yield f"{_plain(contender.name)}:"
            yield "\n".join(f"- {_plain(note)}" for note in notes)
    for charted in study.charts:
        yield from _table(tables.sweep_table(study, charted))
    for topic in study.topics:
        cells = [
            "<br><br>".join(
                f"**{_plain(rule.id)}** ({rule.origin}): {_plain(rule.summary)}"
                for rule in topic.rules[each.id]
            )
            or _plain(tables.no_rules(each))
            for each in study.contenders
        ]
        yield f"## {topic.title}"
        yield _grid([_plain(each.name) for each in study.contenders], ["---"] * len(cells), cells)


def _table(table: tables.Table) -> Iterator[str]:
    yield f"## {_plain(table.title)}"
    if table.caption:
        yield _plain(table.caption)
    rule = ["--:" if n in table.numbers else "---" for n in range(len(table.header))]
    header, *rows = (list(map(_plain, row)) for row in (table.header, *table.rows))
    yield _grid(header, rule, *rows)


def _grid(*rows: Sequence[str]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _plain(text: str) -> str:
    """Text that no renderer will take for markup."""
    text = " ".join(text.split())
    number = re.fullmatch(r"-?\d+\.\d+( \w+)?", text)
    return text if number else _MARKUP.sub(lambda match: "\\" + match[0], text)
