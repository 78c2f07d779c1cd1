"""A unit's move, and what every kind of movement has in common."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from drillbook import (
    Allowance,
    Breach,
    Finding,
    Form,
    Ghost,
    Model,
    Order,
    Play,
    Position,
    Rule,
    Ruling,
    Step,
    Unit,
    kit,
)
from drillbook_flames_of_war import (
    boarding,
    command,
    obstacles,
    rules,
    sending_to_rear,
    team_marks,
    towing,
    transports,
)
from drillbook_flames_of_war.boarding import DISMOUNT, MOUNT, Dismounting, Mounting
from drillbook_flames_of_war.crossing import (
    CrossTestRoller,
    Halts,
    climbing_breaches,
    cross_test_odds,
)
from drillbook_flames_of_war.dashing import dash_breaches, dash_speed, dash_terms
from drillbook_flames_of_war.paths import TeamMove, TeamPath, as_team_move

LAST_ORDER, TEAMS_GONE = "last_order", "teams_gone"
"""The turn's notes: the last order's unit and verb, and which of its teams have had their move."""


def has_charged(position: Position, side: str) -> bool:
    """Whether a side has charged or scooted this turn, which has ended its Movement Step."""
    return any(position.has_used(unit, "charge") for unit in position.units if unit.side == side)


def movement_step_is_over(position: Position, unit: Unit) -> Iterator[Breach]:
    if has_charged(position, unit.side):
        why = f"{unit.side} has charged or scooted, so its moves are over"
        yield rules.CHARGE_INTO_CONTACT.breach(why)


def ends_the_movement_step(rule: Rule, position: Position, unit: Unit) -> Iterator[Finding]:
    if not has_charged(position, unit.side):
        yield rule.remark(f"this ends {unit.side}'s Movement Step")


def open_the_assault_step(play: Play, order: Order, rule: Rule) -> bool:
    """End the Movement Step for a charge or a scoot. False if that order is then illegal.

    Transports may have left the table, or set their passengers down in the way.
    """
    unit = play.unit(order.unit)
    if not has_charged(play.position, unit.side):
        sending_to_rear.end_movement_step(play, unit.side)
    play.use(unit, "charge")
    if not (legal := play.unit(unit.name).on_table and play.position.trial(str(order)).legal):
        play.report(rule, f"{unit.name} can no longer make its {order.verb}")
    return legal


class TeamManoeuvre(kit.LooseManoeuvre):
    """What a move, a blitz and a follow-me share. Teams go one at a time, and test to cross."""

    faces_travel = True

    mark = team_marks.MOVED
    """The mark put on each team that moves."""

    keeps_away = True
    """Whether its teams keep their distance from enemy infantry and guns."""

    def trace(self, position: Position, order: Order) -> TeamMove:
        return as_team_move(super().trace(position, order))

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        if not unit.ground:
            yield rules.TRANSPORT.breach(f"every team of {unit.name} is a passenger")

    def terms(self, position: Position, unit: Unit, model: Model, speed: str) -> Iterator[kit.Term]:
        yield from obstacles.clearances(position, unit, model)
        if self.keeps_away:
            yield obstacles.keep_away_term(position)

    def check(self, move: kit.LooseMove) -> Iterator[Finding]:
        move = as_team_move(move)
        yield from (breaches := list(boarding.transport_breaches(move)))
        if any(breach.fatal for breach in breaches):
            return
        yield from self._term_breaches(move)
        standing = {team.name: team for team in move.unit.models}
        for path in move.paths:
            del standing[path.team.name]
            yield from obstacles.gap_remarks(move, path)
            yield from obstacles.clear_of_own_teams(move, path, standing.values())
            yield from obstacles.going_nearer(move, path) if self.keeps_away else ()
            yield from climbing_breaches(move, path)
            yield from cross_test_odds(move, path)
            standing[path.team.name] = path.planned_end()
        if (lead := move.walk_of(self.leader(move))) and len(lead.legs()) > 1:
            yield rules.MEASURING.remark(f"{lead.model.name} turns on the way for nothing")
        end, *others = self.units_after(move, {})
        yield from map(Ghost, (*others, end))
        yield from towing.towing_breaches(move, (end, *others))
        yield from self.own_rules(move, end)
        yield from sending_to_rear.dismounting_breaches(move, end)
        yield from sending_to_rear.straying_remarks(move.position, end)

    def _term_breaches(self, move: TeamMove) -> Iterator[Finding]:
        """The exceptions are each team's own, so once any breaks a term they are taken singly."""
        for path in move.paths if any(super().check(move)) else ():
            for found in super().check(replace(move, walks=[path.walk])):
                if not (isinstance(found, Breach) and obstacles.is_excused(move, path, found)):
                    yield found

    def shunned(self, move: kit.LooseMove) -> kit.Ground:
        others = (t for t in towing.towed_guns(move.position) if t.tractor[0] != move.unit.name)
        return [shape for each in others for shape in each.gun.ground]

    def own_rules(self, move: TeamMove, end: Unit) -> Iterator[Finding]:
        """The rules of this kind of movement alone."""
        yield from ()

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        self.carry_out(play, self.trace(play.position, order))

    def carry_out(self, play: Play, move: TeamMove) -> list[str]:
        """Roll the cross tests and move the teams. Returns the names of those that set off."""
        rolled = CrossTestRoller(play, move, partial(self.must_wait, move))
        walks = [walk for walk in move.walks if walk.model.name not in rolled.waiting]
        play.update(*self.units_after(replace(move, walks=walks), rolled.halts))
        return [walk.model.name for walk in walks]

    def must_wait(self, move: TeamMove, path: TeamPath, halts: Halts) -> bool:
        """Whether a team may no longer go as planned, now that others have stopped short."""
        return False

    def units_after(self, move: TeamMove, halts: Halts) -> list[Unit]:
        """The unit as the move leaves it, and then any other whose transports it has mounted."""
        position, unit, hosts = move.position, move.unit, dict[str, Unit]()
        walked: list[Model] = []
        for path in move.paths:
            walk, name = path.walk, path.team.name
            gone = halts.get(name)
            if gone == 0 and isinstance(walk, Dismounting):
                continue
            pose = walk.end.pose if gone is None else path.pose_after(gone)
            went = walk.moves and gone != 0
            team = unit.model(name).placed(pose).marked(*self.marks_for(path, went))
            if not isinstance(walk, Mounting | Dismounting):
                walked.append(team)
                continue
            unit, walked = unit.with_models(*walked), []
            if isinstance(walk, Dismounting):
                unit = transports.with_team_dismounted(unit, team)
                continue
            unit = unit.with_models(team)
            if gone is None:
                unit = transports.with_team_aboard(position, unit, name, walk.transport_id)
                owner, hull = walk.transport_id
                if owner == unit.name:
                    unit = transports.with_transport_loading(unit, hull)
                else:
                    host = hosts.get(owner, position.unit(owner))
                    hosts[owner] = transports.with_transport_loading(host, hull)
        return [self.with_final_marks(move, unit.with_models(*walked), halts), *hosts.values()]

    def marks_for(self, path: TeamPath, went: bool) -> list[str]:
        """The marks that a team earns on the way."""
        dashed = [team_marks.NO_ASSAULT, team_marks.NO_SHOOTING] if path.dashes else []
        return [self.mark, *dashed] if went or dashed else []

    def with_final_marks(self, move: TeamMove, unit: Unit, halts: Halts) -> Unit:
        """The unit once all its teams have gone."""
        return command.with_command_marks(move.position, unit)


class Move(TeamManoeuvre):
    verb = "move"
    summary = "Move each team at Tactical speed or dash. Infantry and guns may mount or dismount."
    speeds = ("tactical", "dash")
    steps: Sequence[Form] = (DISMOUNT, MOUNT)
    forbidden = {boarding.MOUNT_NON_TRANSPORT: rules.TRANSPORT}

    direct_shares = (0.999, 0.98)
    """How much of a dash for the leader must bring a team nearer: by a clear way, and a detour."""

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        yield from movement_step_is_over(position, unit)
        seats = transports.passenger_seats(unit)
        if not unit.ground and not any(
            transports.has_yet_to_move(position, unit, each) for each in seats.values()
        ):
            yield rules.TRANSPORT.breach(f"{unit.name} is riding, and it is too late to dismount")

    def complete(self, position: Position, order: Order) -> str | None:
        """With `rest follow`, the teams that can do so mount or dismount with their leader."""
        if not (rest := order.step(self.steps[-1])):
            return None
        with_full_name, more = [step for step in order.steps if step is not rest], list[str]()

        def tried(*steps: Step | str) -> Ruling:
            return position.trial(order.with_steps([*with_full_name, *more, *steps]))

        for step in boarding.steps_for_the_rest(self.trace(position, order)):
            if len(tried(step).breaches) <= len(tried().breaches):
                more.append(step)
        return tried(rest).explicit if more else super().complete(position, order)

    def trace(self, position: Position, order: Order) -> TeamMove:
        if not any(step.form in Move.steps for step in order.steps):
            return super().trace(position, order)
        # Which transport has room, and where it is, depends on the steps before.
        unit = now = position.unit(order.unit)
        walks: list[kit.Walk] = []
        for step in order.steps:
            if step.form is MOUNT:
                earlier_walk = _pop_earlier_walk(walks, step)
                walks.append(mounts := boarding.mounting_walk(position, now, step, earlier_walk))
                now = transports.with_team_aboard(position, now, step.model, mounts.transport_id)
            elif step.form is DISMOUNT:
                walks.append(boarding.dismounting_walk(position, now, step))
                now = transports.with_team_dismounted(now, walks[-1].end)
            elif walk := self.walk(position, unit, step):
                walks.append(walk)
                now = now.with_models(walk.end)
        return TeamMove(position, order, unit, walks)

    def terms(self, position: Position, unit: Unit, model: Model, speed: str) -> Iterator[kit.Term]:
        yield from super().terms(position, unit, model, speed)
        blitzed = team_marks.TACTICAL_ONLY in unit.marks
        if speed != "dash":
            tactical = model.profile.tactical or 0
            yield kit.Speed(rules.TACTICAL.allows(tactical, "its Tactical speed of"))
        elif blitzed and rules.BLITZ.id not in position.system.waives:
            yield kit.Speed(rules.BLITZ.allows(0))
        else:
            yield from dash_terms(position, unit, model)

    def terms_are_complete(self, position: Position, unit: Unit) -> bool:
        return obstacles.has_no_exceptions(position, unit)

    def allowance(self, move: kit.LooseMove, walk: kit.Walk) -> Allowance | None:
        if walk.speed != "dash":
            return super().allowance(move, walk)
        move = as_team_move(move)
        dash = dash_speed(move, move.path_of(walk))
        return rules.DASH_SPEED.allows(dash.speed or 0, f"its {dash.name} ({dash.where}) of")

    def command_distance(self, move: kit.LooseMove) -> float:
        return command.command_distance(move.position, move.unit)

    def own_rules(self, move: TeamMove, end: Unit) -> Iterator[Finding]:
        yield from _dash_findings(move)
        yield from _mount_remarks(move)
        yield from _command_findings(move, end)
        for path in move.paths:
            yield from self.straying_breaches(move.position, end, path)

    def straying_breaches(self, position: Position, end: Unit, path: TeamPath) -> Iterator[Breach]:
        """A team that dashes must end in command, or else make straight for its leader."""
        if path.dashes and command.is_out_of_command(position, end, end.model(path.team.name)):
            yield from command.dash_to_leader_breaches(position, end, path, *self.direct_shares)

    def must_wait(self, move: TeamMove, path: TeamPath, halts: Halts) -> bool:
        position, leader = move.position, move.unit.leader
        excused = move.order.forced or rules.OUT_OF_COMMAND.id in position.system.waives
        if excused or leader is None or leader.name not in halts:
            return False
        return any(self.straying_breaches(position, self.units_after(move, halts)[0], path))

    def carry_out(self, play: Play, move: TeamMove) -> list[str]:
        gone = super().carry_out(play, move)
        play.note(**{TEAMS_GONE: (*self.teams_gone(move.position), *gone)})
        return gone

    def teams_gone(self, position: Position) -> Sequence[str]:
        """The teams that have had their part of this move already."""
        return ()

    def with_final_marks(self, move: TeamMove, unit: Unit, halts: Halts) -> Unit:
        unit = super().with_final_marks(move, unit, halts)
        walked = {path.team.name for path in move.paths if path.walk.moves and not path.dashes}
        teams = (t for t in unit.models if t.name in walked and halts.get(t.name) != 0)
        astray = (team for team in teams if team_marks.OUT_OF_COMMAND in team.marks)
        return unit.with_models(*(team.marked(team_marks.TO_HIT) for team in astray))

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        super().resolve(play, order, ruling)
        assert ruling.end is not None
        named = (step.model for step in order.steps if step.form is not self.steps[-1])
        if waiting := [name for name in named if name not in play.position.notes[TEAMS_GONE]]:
            play.report(rules.TEAM_BY_TEAM, f"{', '.join(waiting)} may still move, with 'continue'")
        for team in play.unit(order.unit).models:
            if team_marks.OUT_OF_COMMAND in team.marks - ruling.end.model(team.name).marks:
                play.report(rules.COMMAND, f"{team.name} is left out of command")


def _pop_earlier_walk(walks: list[kit.Walk], step: Step) -> kit.Walk | None:
    """Take out a team's earlier walk, since it may go to a transport and then mount it."""
    for walk in walks:
        if walk.model.name == step.model and not isinstance(walk, Mounting | Dismounting):
            walks.remove(walk)
            return walk
    return None


def _dash_findings(move: TeamMove) -> Iterator[Finding]:
    speeds: dict[str, list[Model]] = {}
    dashing = [path for path in move.paths if path.dashes]
    for path in dashing:
        yield from dash_breaches(move, path)
        dash = dash_speed(move, path)
        speed = f"up to {move.position.show(dash.speed)}" if dash.speed else "which it lacks"
        speeds.setdefault(f"{dash.name} {dash.where}, {speed}", []).append(path.team)
    for speed, teams in speeds.items():
        yield rules.DASH_SPEED.remark(f"{_team_names(move, teams)}: {speed}")
    if dashing:
        names = _team_names(move, [path.team for path in dashing])
        yield rules.DASH_NO_ASSAULT.remark(f"{names} can neither shoot nor assault this turn")


def _mount_remarks(move: TeamMove) -> Iterator[Finding]:
    riders: dict[transports.TransportId, list[Model]] = {}
    for walk in move.walks:
        if isinstance(walk, Mounting):
            riders.setdefault(walk.transport_id, []).append(walk.model)
    stops = move.position.options.mounting_stops_transport
    then = ", and goes no further this turn" if stops else ""
    for (owner, hull), teams in riders.items():
        yield rules.TRANSPORT.remark(f"{hull} of {owner} takes on {_team_names(move, teams)}{then}")
        tows = any(team.profile.type == "gun" for team in teams)
        house = move.position.options.any_transport_tows
        if tows and house and rules.TRACTOR.id not in move.position.unit(owner).traits:
            yield rules.TRACTOR.remark(
                f"{hull} is not listed as a tractor: it tows by a house rule"
            )


def _team_names(move: TeamMove, teams: list[Model]) -> str:
    return move.unit.name if len(teams) == move.unit.size else ", ".join(t.name for t in teams)


def _command_findings(move: TeamMove, end: Unit) -> Iterator[Finding]:
    position = move.position
    if not (strays := dict.fromkeys(command.out_of_command(position, end))):
        return
    nearest, least = "", math.inf
    for name in strays:
        if (gap := command.gap_to_leader(position, end, name, least)) < least - kit.EPSILON:
            nearest, least = name, gap
    message = command.out_of_command_message(position, end, nearest, least, "ends")
    if others := [name for name in strays if name != nearest]:
        message += f". Also out of command: {', '.join(others)}"
    yield rules.COMMAND.remark(message)
    astray = [each for each in move.paths if each.walk.moves and each.team.name in strays]
    if slow := [path.team for path in astray if not path.dashes]:
        yield rules.OUT_OF_COMMAND.remark(
            f"{_team_names(move, slow)} will need 1 more to hit this turn"
        )
