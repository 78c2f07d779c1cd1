"""Flames of War, 4th edition: loose units of tank, infantry and gun teams."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from drillbook import Guide, Order, Play, Position, Selection, System, Unit, hookimpl
from drillbook_flames_of_war import (
    ambush,
    arriving,
    boarding,
    charging,
    command,
    deployment,
    format_1,
    movement_orders,
    reserves,
    sending_to_rear,
    team_marks,
    towing,
    transports,
)
from drillbook_flames_of_war.going_on_foot import GoOnFoot
from drillbook_flames_of_war.moves import LAST_ORDER, Move, has_charged
from drillbook_flames_of_war.paths import NO_DASH_INCHES
from drillbook_flames_of_war.profiles import Extras, Options, Profile, inches
from drillbook_flames_of_war.roster.units import enlist
from drillbook_flames_of_war.rules import COMMAND, RULES
from drillbook_flames_of_war.spearhead import Spearhead
from drillbook_flames_of_war.team_by_team import Continue
from drillbook_flames_of_war.terrain import KINDS


def _card(type: str, speeds: tuple[int, int, int, int], cross: str) -> dict[str, str]:
    keys = ("tactical", "terrain-dash", "country-dash", "road-dash")
    return {"type": type, "cross": cross} | {k: f"{n}in" for k, n in zip(keys, speeds, strict=True)}


class FlamesOfWar(System):
    id = "flames-of-war"
    name = "Flames of War, 4th edition"
    summary = (
        "Teams move at Tactical speed or dash, test to cross terrain, and keep near their leader."
        " Of an assault, only the charge into contact is covered."
    )
    api = 1
    base = "50x32mm"
    Profile = Profile
    Options = Options
    Extras = Extras
    rules = RULES
    manoeuvres = (
        Move(),
        movement_orders.Blitz(),
        movement_orders.FollowMe(),
        movement_orders.CrossHere(),
        Continue(),
        charging.Charge(),
        Spearhead(),
        deployment.Deploy(),
        arriving.Arrive(),
        arriving.Scatter(),
        ambush.LieInAmbush(),
        ambush.Ambush(),
        movement_orders.ShootAndScoot(),
        GoOnFoot(),
    )
    terrain = KINDS
    traits = (
        *("tractor", "unit-transport", "softskin", "spearhead", reserves.BATTLE_TANK),
        *charging.LONG_CHARGERS,
        *charging.NON_CHARGERS,
        *(charging.TANK_ESCORT, charging.CLOSE_ASSAULT, "dismount"),
        *(movement_orders.STORMTROOPERS, movement_orders.SEEK_AND_STRIKE),
        *(ambush.SNIPER, *ambush.TOO_BIG_TO_HIDE),
        *("hunters", "amphibious", "mountaineers", "hedge-cutter"),
    )
    turn_marks = team_marks.TURN_MARKS
    troops = {
        "foot": {
            "models": 7,
            "files": 4,
            "base": "50x32mm",
            "profile": _card("infantry", (8, 8, 12, 12), "auto"),
        },
        "fast": {
            "models": 3,
            "files": 3,
            "base": "25x55mm",
            "profile": _card("tank", (10, 10, 18, 32), "4+"),
        },
        "vehicle": {
            "models": 3,
            "files": 3,
            "base": "32x60mm",
            "profile": _card("tank", (10, 12, 18, 20), "3+"),
        },
    }
    going = {"road": "road", "rough": "wood"}

    def __init__(self, options: Any) -> None:
        super().__init__(options)
        self.measure = options.measure
        if self.measure == "cm":
            self.table = "180x120cm"

    def ranked(self, profile: Any) -> bool:
        return False

    def enlist(self, selection: Selection) -> Iterator[Mapping[str, Any] | str]:
        return enlist(selection)

    def basic_move(self, unit: Unit) -> float | None:
        speed: float | None = unit.profile.tactical
        return speed

    def muster(self, unit: Unit) -> Unit:
        return boarding.lift_starting_passengers(command.with_leader(unit))

    def start_turn(self, play: Play) -> None:
        if play.position.turn == 1 and play.position.side == play.position.sides[0]:
            reserves.check_sides(play.position)
            sending_to_rear.check_attachments(play.position)
            play.update(*boarding.starting_passengers_seated(play.position))
            transports.carry_passengers(play)
        for side in self._sides_in_turn(play.position):
            reserves.roll_for_reserves(play, side)

    def _sides_in_turn(self, position: Position) -> Sequence[str]:
        return position.sides if self.alternate else [position.side]

    def guides(self, position: Position, unit: Unit) -> Iterator[Guide]:
        if unit.leader and unit.size > 1:
            leader = transports.team_or_transport(position, unit, unit.leader)
            reach = command.command_distance(position, unit)
            yield Guide("in command", [shape.grown(reach) for shape in leader.ground])
        if riding := [team for team in unit.models if not team.ground]:
            hulls = (transports.team_or_transport(position, unit, team) for team in riding)
            rim = inches(position, 0.25)
            yield Guide("riding in", [shape.grown(rim) for hull in hulls for shape in hull.ground])
        if towed := towing.towed_guns(position):
            yield Guide("on tow", [shape for each in towed for shape in each.gun.ground])
        near = inches(position, NO_DASH_INCHES)
        fastest = max((team.profile.country_dash or 0 for team in unit.models), default=0)
        if enemies := position.enemies_within(unit, near + fastest, of=unit):
            yield Guide("no dashing", [shape.grown(near) for e in enemies for shape in e.ground])

    def after_order(self, play: Play, order: Order, before: Position) -> None:
        if order.verb in ("reserve", *(each.verb for each in self.manoeuvres)):
            play.note(**{LAST_ORDER: (order.unit, order.verb)})
        transports.carry_passengers(play)
        for was in before.units:
            sending_to_rear.after_losses(play, was)
        for unit in play.position.units:
            if unit.leader is None and (leader := (led := command.with_leader(unit)).leader):
                play.update(led)
                play.report(COMMAND, f"{leader.name} takes command of {unit.name}")

    def end_phase(self, play: Play) -> None:
        for side in self._sides_in_turn(play.position):
            if not has_charged(play.position, side):
                sending_to_rear.end_movement_step(play, side)
        position = play.position
        ours = [unit for unit in position.units if unit.side == position.side and unit.on_table]
        play.update(*(command.with_command_marks(position, unit) for unit in ours))

    def _as_in_format_1(self) -> System:
        return format_1.as_it_was(self)


@hookimpl
def register_systems() -> list[type[System]]:
    return [FlamesOfWar]
