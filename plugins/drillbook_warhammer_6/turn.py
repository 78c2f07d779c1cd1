"""The turn's phases, the marks that they leave on units, and the table as the turn began."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import psychology_rules as psychology
from drillbook_warhammer_6 import rules, troops
from drillbook_warhammer_6 import special_rules as special

PHASES = ("declare charges", "rally", "compulsory moves", "move chargers", "remaining moves")
DECLARE, RALLY, COMPULSORY, CHARGERS, REMAINING = PHASES

ENGAGED, FLEEING, DESTROYED, OFF_TABLE = "engaged", "fleeing", "destroyed", "off-table"
NO_SHOOTING, JOINED = "no-shooting", "joined"
FAILED_CHARGE, STOOD_AND_SHOT, RALLIED = "failed-charge", "stood-and-shot", "rallied"
STUPID, CRUMBLING, INDOORS = "stupid", "crumbling", "indoors"
BOLTING, RAMPAGING, GUARDING = "bolting", "rampaging", "guarding"


def cannot_move(unit: db.Unit) -> Iterator[db.Breach]:
    yield from kit.cannot_move(unit, rules.ENGAGED, rules.FLEE)
    if STUPID in unit.marks:
        yield psychology.STUPIDITY.breach(f"{unit.name} is overcome by stupidity")
    for state in unit.marks & {BOLTING, RAMPAGING, GUARDING} if unit.on_table else ():
        yield psychology.MONSTER_REACTION.breach(f"{unit.name} is {state}, and takes no orders")
    if not troops.is_manned(unit):
        yield special.WAR_MACHINE_FLEES.breach(f"{unit.name} has no crew")


def is_free(unit: db.Unit) -> bool:
    """Whether it is on the table, and neither fighting nor fleeing."""
    return unit.on_table and not unit.marks & {ENGAGED, FLEEING}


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
