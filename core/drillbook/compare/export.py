"""A comparison as data: JSON and CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from typing import Any

import shapely

from drillbook.compare.results import Outlook, Result
from drillbook.compare.study import Study
from drillbook.errors import InputError
from drillbook.model.rules import Rule

Record = dict[str, Any]


def as_data(study: Study) -> Record:
    """Everything in a study, ready for JSON."""
    systems = [
        {"id": c.id, "name": c.name, "options": dict(c.options), "error": c.error or None}
        for c in study.contenders
    ]
    drills = [
        {
            "id": row[0].drill.id,
            "title": row[0].drill.name,
            "description": row[0].drill.description,
            "results": [
                _result(each) | {"scenario": each.scenario() if each.run else None} for each in row
            ],
        }
        for row in study.drills
    ]
    reach = [
        {"title": title, "results": list(map(_outlook, outlooks))}
        for title, outlooks in study.reach
    ]
    sweeps = [
        {
            "drill": charted.sweep.drill.id,
            "key": charted.sweep.key,
            "results": [
                {"value": value} | _result(result) | {"system": id}
                for id, results in charted.results.items()
                for value, result in zip(charted.sweep.values, results, strict=True)
            ],
        }
        for charted in study.charts
    ]
    topics = [
        {"topic": topic.id, "rules": {id: list(map(_rule, rs)) for id, rs in topic.rules.items()}}
        for topic in study.topics
    ]
    views = {"drills": drills, "reach": reach, "sweeps": sweeps, "topics": topics}
    return {"format": 1, "systems": systems} | {key: view for key, view in views.items() if view}


def as_csv(study: Study) -> str:
    """A row for each result. A study of several kinds of thing has no one set of columns."""
    tables = [rows for each in (_drills, _reach, _sweeps, _topics) if (rows := list(each(study)))]
    if len(tables) > 1:
        raise InputError("CSV holds one table: ask for drills, reach, a sweep or rules alone")
    text = io.StringIO()
    for rows in tables:
        writer = csv.DictWriter(text, list({key: 0 for row in rows for key in row}))
        writer.writeheader()
        writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so that is marked as text."""
    value = "; ".join(value) if isinstance(value, list) else value
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def _number(value: float | None) -> float | None:
    return None if value is None else round(value, 4) + 0.0


def _result(result: Result) -> Record:
    return {
        "system": result.contender.id,
        "outcome": result.outcome,
        "turns": result.turns,
        "distance": _number(result.distance),
        "measure": result.measure or None,
        "share": _number(result.share),
        "chance": _number(result.chance),
        "spent": _number(result.run.spent if result.run else None),
        "ground": _number(result.ground),
        "rule": result.limit.rule.id if result.limit else None,
        "limit": result.limit.message if result.limit else None,
        "orders": result.orders,
        "marks": result.marks,
        "notes": [*filter(None, [result.note]), *(result.stage.notes if result.stage else ())],
    }


def _outlook(outlook: Outlook) -> Record:
    moves = [
        {
            "move": each.move,
            "furthest": _number(outlook.furthest[each.move]),
            "size": _number(each.area.area),
            "area": shapely.geometry.mapping(each.area),
        }
        for each in outlook.reach
    ]
    measure = outlook.stage.position.measure if outlook.stage else None
    return {
        "system": outlook.contender.id,
        "measure": measure,
        "reach": moves,
        "notes": outlook.notes,
    }


def _rule(rule: Rule) -> Record:
    return {key: getattr(rule, key) for key in ("id", "summary", "origin", "source", "reading")}


def _drills(study: Study) -> Iterator[Record]:
    for row in study.drills:
        yield from ({"drill": r.drill.id, "title": r.drill.name} | _result(r) for r in row)


def _reach(study: Study) -> Iterator[Record]:
    for title, outlooks in study.reach:
        for record in map(_outlook, outlooks):
            for move in record.pop("reach") or [{}]:
                figures = {key: move.get(key) for key in ("move", "furthest", "size")}
                yield {"title": title, "system": record["system"]} | figures | record


def _sweeps(study: Study) -> Iterator[Record]:
    for sweep in as_data(Study(study.contenders, charts=study.charts)).get("sweeps", ()):
        yield from ({"drill": sweep["drill"], "key": sweep["key"]} | r for r in sweep["results"])


def _topics(study: Study) -> Iterator[Record]:
    for topic in study.topics:
        for contender in study.contenders:
            head = {"topic": topic.id, "system": contender.id}
            yield from (head | _rule(rule) for rule in topic.rules[contender.id])
            if contender.error:
                yield head | {"id": "", "summary": f"the plugin is broken: {contender.error}"}
