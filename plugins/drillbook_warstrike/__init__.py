"""WarStrike, first drafted as M42: loose units in which only the leader is measured."""

from collections.abc import Iterator

from drillbook import (
    Count,
    Decision,
    Guide,
    Length,
    Order,
    Play,
    Position,
    Schema,
    System,
    Unit,
    hookimpl,
    kit,
)
from drillbook_warstrike import assault_phase, command, format_1, routes
from drillbook_warstrike.assault import Assault
from drillbook_warstrike.move import DOUBLE_MARKS, Move
from drillbook_warstrike.rules import LEADERLESS, RULES
from drillbook_warstrike.terrain import KINDS


class Profile(Schema):
    mv: Length
    """Movement: how far it advances."""
    ld: Count
    """Leadership. Command distance is twice this, in inches."""
    ev: Count | None = None
    """Evasion, for the players' own shooting."""


class Options(Schema):
    fight_range: Length = 2
    """A model this near a friend in contact also fights."""
    quick_roads: bool = True
    """Whether roads are quick going."""


class WarStrike(System):
    id = "warstrike"
    name = "WarStrike (M42)"
    summary = (
        "Squads in which only the leader is measured, and the rest go anywhere near him."
        " The assault phase only reports who may fire and fight."
    )
    api = 1
    base = "25mm"
    phases = ("movement", "assault")
    Profile = Profile
    Options = Options
    rules = RULES
    manoeuvres = (Move(), Assault(Move()), command.PickLeader())
    terrain = KINDS
    traits = ("swarm", "knights", "grun", "grün")
    marks = command.LEADERLESS_MARKS
    turn_marks = (*DOUBLE_MARKS, assault_phase.FIRES, assault_phase.FIGHTS, assault_phase.SUPPORTS)
    troops = {
        "foot": {"models": 10, "files": 5, "profile": {"mv": 6, "ld": 3, "ev": 4}},
        "fast": {"models": 3, "files": 3, "base": "40mm", "profile": {"mv": 10, "ld": 3, "ev": 5}},
    }
    going = {"road": "road", "rough": "wood"}

    def ranked(self, profile: Schema) -> bool:
        return False

    def basic_move(self, unit: Unit) -> float:
        return float((unit.leader or unit).profile.mv)

    def muster(self, unit: Unit) -> Unit:
        if "grün" in unit.traits:
            unit = unit.changed(traits=unit.traits - {"grün"} | {"grun"})
        if "swarm" in unit.traits:
            return command.with_leader(unit, "")
        if unit.leader:
            return unit
        if unit.started > unit.size:
            return command.with_leaderless_marks(unit)
        return command.with_leader(unit, unit.models[0].name)

    def guides(self, position: Position, unit: Unit) -> Iterator[Guide]:
        if (leader := unit.leader) and unit.on_table:
            reach = command.command_distance(leader)
            yield Guide("command distance", [shape.grown(reach) for shape in leader.ground])
        furthest = max((2 * model.profile.mv for model in unit.models), default=0)
        for label, distance in ("keep away", routes.KEEP_AWAY), ("no double", routes.NO_DOUBLE):
            if enemies := position.enemies_within(unit, furthest + distance, of=unit):
                yield Guide(label, [s.grown(distance) for enemy in enemies for s in enemy.ground])

    def pending(self, position: Position) -> Decision | None:
        for unit in position.units:
            knights = "knights" in unit.traits and unit.side == position.side and unit.on_table
            if knights and not command.possible_leaders(unit):
                name = kit.written(unit.name)
                choices = [f"{name} leader {kit.written(model.name)}" for model in unit.models]
                return Decision(unit.name, f"Who leads {unit.name} now?", choices, optional=True)
        return None

    def end_phase(self, play: Play) -> None:
        if play.position.phase == "movement":
            assault_phase.mark_defensive_fire(play)
            assault_phase.mark_who_fights(play)

    def after_order(self, play: Play, order: Order, before: Position) -> None:
        was, unit = before.unit(order.unit), play.unit(order.unit)
        if was.leader and unit.models and not unit.leader:
            play.update(command.with_leaderless_marks(unit))
            fate = "must pick another to move" if "knights" in unit.traits else "cannot move"
            play.report(LEADERLESS, f"{unit.name} has lost its leader, and {fate}")
        if play.position.phase == "assault" and unit.ground != was.ground:
            assault_phase.mark_who_fights(play)

    def _as_in_format_1(self) -> System:
        return format_1.as_it_was(self)


@hookimpl
def register_systems() -> list[type[System]]:
    return [WarStrike]
