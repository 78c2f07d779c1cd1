"""Rulings and positions as the JSON that scripts rely on."""

from collections.abc import Iterable
from typing import Any

from drillbook.geometry.poses import compass
from drillbook.model.pieces import Model, Unit
from drillbook.model.position import Position
from drillbook.model.rules import Breach, Rule
from drillbook.model.ruling import Ruling
from drillbook.referee.playing import outcome_of
from drillbook.scenario.schema import FORMAT


def rounded(number: float | None, digits: int = 7) -> float | None:
    return None if number is None else round(number, digits) + 0.0


def rule_report(rule: Rule) -> dict[str, Any]:
    keys = ("id", "summary", "origin", "source", "reading", "topic")
    return {key: getattr(rule, key) for key in keys}


def breach_report(breach: Breach) -> dict[str, Any]:
    return {
        "rule": breach.rule.id,
        "message": breach.message,
        "measured": rounded(breach.measured),
        "limit": rounded(breach.limit),
        "obstacle": breach.obstacle.name if breach.obstacle else None,
    }


def ruling_report(ruling: Ruling) -> dict[str, Any]:
    return {
        "order": ruling.order,
        "explicit": ruling.order if ruling.secret else ruling.explicit,
        "legal": ruling.legal,
        "forced": ruling.forced,
        "spent": rounded(ruling.spent),
        "allowed": rounded(ruling.allowed),
        "chance": ruling.chance,
        "costs": [{"step": cost.label, "cost": rounded(cost.amount)} for cost in ruling.costs],
        "breaches": [breach_report(breach) for breach in ruling.breaches],
        "remarks": [{"rule": each.rule.id, "message": each.message} for each in ruling.remarks],
        "events": [
            {"rule": event.rule.id, "message": event.message, "dice": list(event.dice)}
            for event in ruling.events
        ],
    }


def _piece(piece: Unit | Model) -> dict[str, Any]:
    x, y, facing = piece.pose
    return {
        "at": [rounded(x), rounded(y)],
        "facing": rounded(compass(round(facing, 7))),
        "marks": sorted(piece.marks),
    }


def units_report(position: Position) -> dict[str, Any]:
    return {
        unit.name: _piece(unit)
        | {"models": {model.name: _piece(model) for model in (*unit.models, *unit.lost)}}
        for unit in position.units
    }


def run_report(position: Position, rulings: Iterable[Ruling]) -> dict[str, Any]:
    outcome = outcome_of(position)
    return {
        "format": FORMAT,
        "system": position.system.id,
        "measure": position.measure,
        "turn": position.turn,
        "side": position.side,
        "phase": position.phase,
        "outcome": outcome and {"winner": outcome.winner, "score": dict(outcome.score)},
        "resources": {side: dict(position.resources(side)) for side in position.sides},
        "rulings": [ruling_report(ruling) for ruling in rulings],
        "units": units_report(position),
    }
