"""The turn's phases, the marks that they leave on units, and the table as the turn began."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules

PHASES = ("declare charges", "rally", "compulsory moves", "move chargers", "remaining moves")
DECLARE, RALLY, COMPULSORY, CHARGERS, REMAINING = PHASES

ENGAGED, FLEEING, DESTROYED, OFF_TABLE = "engaged", "fleeing", "destroyed", "off-table"
NO_SHOOTING, JOINED = "no-shooting", "joined"
FAILED_CHARGE, STOOD_AND_SHOT, RALLIED = "failed-charge", "stood-and-shot", "rallied"


def cannot_move(unit: db.Unit) -> Iterator[db.Breach]:
    return kit.cannot_move(unit, rules.ENGAGED, rules.FLEE)


def log_remarks(play: db.Play, ruling: db.Ruling) -> None:
    """Log a ruling's remarks, so that they are seen even if the referee gave the order."""
    for remark in ruling.remarks:
        play.report(remark.rule, remark.message)


def table_at_start(position: db.Position) -> db.Position:
    began: db.Position = position.notes.get("opening", position)
    return began


def unit_at_start(position: db.Position, unit: db.Unit) -> db.Unit:
    """A unit as this turn began, or as it is if it was not then on the table."""
    were = table_at_start(position).units
    return next((was for was in were if was.name == unit.name and was.on_table), unit)
