"""A comparison as data: JSON, CSV, and scenarios that `play`, `run` and `draw` open."""

import csv
import io
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.compare.comparison import Comparison
from drillbook.compare.differences import Difference
from drillbook.compare.results import DrillResult, ReachResult
from drillbook.model.rules import Rule
from drillbook.scenario.reports import rounded
from drillbook.scenario.storage import write_file
from drillbook.scenario.yaml_writer import scenario_text

JsonObject = dict[str, Any]
_number = partial(rounded, digits=4)


def as_data(comparison: Comparison) -> JsonObject:
    """Everything in a comparison, ready for JSON."""
    systems = [
        {"id": c.id, "name": c.name, "options": dict(c.options), "error": c.error or None}
        for c in comparison.rulesets
    ]
    drills = [
        {
            "id": row[0].drill.id,
            "title": row[0].drill.name,
            "description": row[0].drill.description,
            "finish": row[0].drill.aim.finish or None,
            "results": [
                _result_data(each) | {"scenario": each.scenario() if each.run else None}
                for each in row
            ],
        }
        for row in comparison.drills
    ]
    reach = [
        {"title": title, "results": list(map(_reach_data, reaches))}
        for title, reaches in comparison.reach
    ]
    sweeps = [
        {
            "drill": swept.sweep.drill.id,
            "key": swept.sweep.key,
            "results": [
                {"value": value} | _result_data(result) | {"system": id}
                for id, results in swept.results.items()
                for value, result in zip(swept.sweep.values, results, strict=True)
            ],
        }
        for swept in comparison.sweeps
    ]
    topics = [
        {"topic": topic, "rules": {id: list(map(_rule_data, rs)) for id, rs in rules.items()}}
        for topic, rules in comparison.topics.items()
    ]
    views = {"drills": drills, "reach": reach, "sweeps": sweeps, "topics": topics}
    asked: JsonObject = {key: view for key, view in views.items() if view}
    if comparison.searched:
        asked["differences"] = list(map(_difference_data, comparison.differences))
        asked["searched"] = comparison.searched
    return {"format": 1, "systems": systems} | asked


def as_csv(comparison: Comparison) -> str:
    """A row for each result, of a comparison that holds only drills, reach, sweeps or rules."""
    rows = list(_csv_rows(as_data(comparison)))
    text = io.StringIO()
    if rows:
        writer = csv.DictWriter(text, list({key: 0 for row in rows for key in row}))
        writer.writeheader()
        writer.writerows({key: _csv_cell(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def save_replays(comparison: Comparison, folder: Path) -> list[Path]:
    """Write a file for each result that could be played, and return their paths."""
    files: dict[str, Mapping[str, Any]] = {
        each.file_name: each.scenario() for row in comparison.drills for each in row if each.run
    }
    for n, difference in enumerate(comparison.differences, 1):
        for each in difference.verdicts:
            if each.scenario:
                files[each.ruleset.file_name(f"difference-{n}")] = each.scenario
    folder.mkdir(parents=True, exist_ok=True)
    for name, scenario in files.items():
        write_file(folder / name, scenario_text(scenario))
    return [folder / name for name in files]


def _csv_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so that is marked as text."""
    value = "; ".join(value) if isinstance(value, list) else value
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def _result_data(result: DrillResult) -> JsonObject:
    return {
        "system": result.ruleset.id,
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
        "notes": [*result.notes, *(result.setup.notes if result.setup else ())],
    }


def _reach_data(reached: ReachResult) -> JsonObject:
    moves = [
        {
            "move": each.move,
            "furthest": _number(reached.furthest[each.move]),
            "size": _number(each.area.area),
            "area": _area_data(each.area),
            "exact": each.exact,
        }
        for each in reached.reach
    ]
    measure = reached.setup.position.measure if reached.setup else None
    return {
        "system": reached.ruleset.id,
        "measure": measure,
        "reach": moves,
        "notes": reached.notes,
    }


def _difference_data(difference: Difference) -> JsonObject:
    results = [
        {
            "system": each.ruleset.id,
            "says": each.says,
            "scenario": each.scenario,
            "area": None if each.area is None else _area_data(each.area),
        }
        for each in difference.verdicts
    ]
    return {key: getattr(difference, key) for key in ("kind", "title", "summary")} | {
        "results": results
    }


def _area_data(area: BaseGeometry) -> JsonObject:
    return dict(shapely.geometry.mapping(shapely.orient_polygons(area)))


def _rule_data(rule: Rule) -> JsonObject:
    return {key: getattr(rule, key) for key in ("id", "summary", "origin", "source", "reading")}


def _csv_rows(data: JsonObject) -> Iterator[JsonObject]:
    """The JSON, flattened."""
    for drill in data.get("drills", ()):
        for result in drill["results"]:
            del result["scenario"]
            yield {"drill": drill["id"], "title": drill["title"]} | result
    for table in data.get("reach", ()):
        for result in table["results"]:
            for move in result.pop("reach") or [{}]:
                figures = {key: move.get(key) for key in ("move", "furthest", "size")}
                row = {"title": table["title"], "system": result["system"]} | figures | result
                yield row | {"exact": move.get("exact")}
    for sweep in data.get("sweeps", ()):
        yield from ({"drill": sweep["drill"], "key": sweep["key"]} | r for r in sweep["results"])
    for difference in data.get("differences", ()):
        for result in difference.pop("results"):
            yield difference | {"system": result["system"], "says": result["says"]}
    for topic, system in product(data.get("topics", ()), data["systems"]):
        head = {"topic": topic["topic"], "system": system["id"]}
        yield from (head | rule for rule in topic["rules"][system["id"]])
        if system["error"]:
            yield head | {"id": "", "summary": f"the plugin is broken: {system['error']}"}
