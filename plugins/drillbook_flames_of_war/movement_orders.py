"""Movement orders: Blitz, Follow Me, Cross Here, and Shoot and Scoot."""

from collections.abc import Iterator

from drillbook import (
    Breach,
    Finding,
    Ghost,
    Manoeuvre,
    Model,
    Odds,
    Order,
    Play,
    Position,
    Rule,
    Ruling,
    Unit,
    kit,
)
from drillbook_flames_of_war import command, rules, team_marks
from drillbook_flames_of_war.crossing import Halts
from drillbook_flames_of_war.moves import (
    TeamManoeuvre,
    ends_the_movement_step,
    movement_step_is_over,
    open_the_assault_step,
)
from drillbook_flames_of_war.obstacles import has_no_exceptions
from drillbook_flames_of_war.paths import TeamMove
from drillbook_flames_of_war.profiles import inches

ORDER, SECOND_ORDER = "movement order", "second movement order"
STORMTROOPERS, SEEK_AND_STRIKE = "stormtroopers", "seek-strike-and-destroy"
EXTRA_INCHES = 4
AHEAD_DEGREES = 45


def one_order_a_turn(position: Position, unit: Unit, verb: str) -> Iterator[Breach]:
    """A unit has used an order's verb if it has succeeded in that order."""
    if not position.has_used(unit, ORDER):
        return
    orders = (Blitz, FollowMe, CrossHere, ShootAndScoot)
    passed = [each.verb for each in orders if position.has_used(unit, each.verb)]
    if not unit.traits & {STORMTROOPERS, SEEK_AND_STRIKE}:
        yield rules.BLITZ.breach(f"{unit.name} has had its one movement order this turn")
    elif position.has_used(unit, SECOND_ORDER):
        yield rules.SECOND_ORDER.breach(f"{unit.name} has had two movement orders this turn")
    elif not passed or verb in passed:
        why = f"has had {verb} already" if passed else "failed its first movement order"
        yield rules.SECOND_ORDER.breach(f"{unit.name} {why}")
    elif STORMTROOPERS not in unit.traits and [*passed, verb] != [Blitz.verb, ShootAndScoot.verb]:
        yield rules.SECOND_ORDER.breach(f"{unit.name} may only shoot-and-scoot after a blitz")


def _spend_an_order(play: Play, unit: Unit) -> None:
    play.use(unit, SECOND_ORDER if play.position.has_used(unit, ORDER) else ORDER)


def only_before_moving(rule: Rule, position: Position, unit: Unit) -> Iterator[Breach]:
    if position.has_used(unit):
        yield rule.breach(f"{unit.name} has moved, and {rule.id} comes before the move")


class TestedOrder(TeamManoeuvre):
    """An extra 4", if the leader passes a test."""

    # Spent by hand, so that a unit which has moved is not still listed as waiting to.
    uses = None

    rule: Rule
    rating: str
    either_way: str
    """The mark that the unit gets, pass or fail."""
    on_failure: tuple[str, ...] = ()

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        yield from movement_step_is_over(position, unit) if self.extra_move else ()
        yield from one_order_a_turn(position, unit, self.verb)
        yield from super().bars(position, unit)

    def terms(self, position: Position, unit: Unit, model: Model, speed: str) -> Iterator[kit.Term]:
        yield from super().terms(position, unit, model, speed)
        extra = inches(position, EXTRA_INCHES) if model.profile.tactical else 0
        yield kit.Speed(self.rule.allows(extra, "the order's"))

    def own_rules(self, move: TeamMove, end: Unit) -> Iterator[Finding]:
        yield self._odds(move.unit)

    def with_final_marks(self, move: TeamMove, unit: Unit, halts: Halts) -> Unit:
        unit = super().with_final_marks(move, unit, halts)
        return team_marks.mark_unit_and_teams(unit, self.either_way)

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        unit = play.unit(order.unit)
        _spend_an_order(play, unit)
        if play.roll(self.rule, 1, self._odds(unit).label)[0] >= self._score_needed(unit):
            play.use(unit, self.verb)
            super().resolve(play, order, ruling)
            return
        penalties = (self.either_way, *self.on_failure)
        play.update(team_marks.mark_unit_and_teams(unit, *penalties))
        play.report(
            self.rule, f"{unit.name} fails, stays put, and is marked {' and '.join(penalties)}"
        )

    def _score_needed(self, unit: Unit) -> int:
        return int(getattr((unit.leader or unit).profile, self.rating.lower()))

    def _odds(self, unit: Unit) -> Odds:
        needs = self._score_needed(unit)
        return self.rule.odds(f"{self.rating} test on {needs}+", 1, lambda dice: dice[0] >= needs)


class Blitz(TestedOrder):
    verb = "blitz"
    summary = 'Before moving, test Skill for an extra 4"/10cm. The unit then cannot dash.'
    extra_move = "before"
    rule, rating, mark = rules.BLITZ, "Skill", team_marks.BLITZED
    either_way, on_failure = team_marks.TACTICAL_ONLY, (team_marks.TO_HIT,)

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        yield from super().bars(position, unit)
        yield from only_before_moving(self.rule, position, unit)

    def terms_are_complete(self, position: Position, unit: Unit) -> bool:
        return has_no_exceptions(position, unit)

    def own_rules(self, move: TeamMove, end: Unit) -> Iterator[Finding]:
        yield from super().own_rules(move, end)
        yield from _in_command_breaches(self.rule, move, move.unit, "starts")

    def with_final_marks(self, move: TeamMove, unit: Unit, halts: Halts) -> Unit:
        # Command is settled where the move that follows ends.
        return team_marks.mark_unit_and_teams(unit, self.either_way)


class FollowMe(TestedOrder):
    verb = "follow-me"
    summary = 'After moving, test Motivation to press on 4"/10cm. The unit then cannot shoot.'
    extra_move = "after"
    rule, rating, either_way = rules.FOLLOW_ME, "Motivation", team_marks.NO_SHOOTING

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        if not position.options.follow_me:
            yield self.rule.breach("this game is played without follow-me")
        yield from super().bars(position, unit)
        if not position.has_used(unit):
            yield self.rule.breach(f"{unit.name} has not moved, and follow-me comes after the move")

    def own_rules(self, move: TeamMove, end: Unit) -> Iterator[Finding]:
        yield from super().own_rules(move, end)
        yield from _in_command_breaches(self.rule, move, end, "ends")
        lead = move.walk_of(move.unit.leader)
        if lead is None or not lead.moves:
            yield self.rule.breach("the leader must go ahead, for the others to follow")
            return
        start = lead.model.pose
        turn = abs(kit.angle_between(start.facing, kit.bearing(start.at, lead.points[-1])))
        what = f"{lead.model.name} must go ahead, and veers"
        yield from self.rule.at_most(turn, AHEAD_DEGREES, what, suffix="°")


class ShootAndScoot(TestedOrder):
    verb = "shoot-and-scoot"
    summary = 'After all moves, test Skill for a unit that stood still to go 4"/10cm.'
    relocates = False
    rule, rating, either_way = rules.SHOOT_AND_SCOOT, "Skill", team_marks.NO_ASSAULT

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        if not position.options.shoot_and_scoot:
            yield self.rule.breach("this game is played without shoot-and-scoot")
        yield from super().bars(position, unit)
        if unit.leader and team_marks.MOVED in unit.leader.marks:
            yield self.rule.breach(f"the leader of {unit.name} has moved")
        if position.has_used(unit, "charge"):
            yield self.rule.breach(f"{unit.name} has charged or scooted this turn")

    def own_rules(self, move: TeamMove, end: Unit) -> Iterator[Finding]:
        yield from super().own_rules(move, end)
        yield from _in_command_breaches(self.rule, move, move.unit, "starts")
        for walk in move.walks:
            if team_marks.MOVED in walk.model.marks:
                yield self.rule.breach(f"{walk.model.name} has moved this turn")
        yield from ends_the_movement_step(self.rule, move.position, end)

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        if open_the_assault_step(play, order, self.rule):
            super().resolve(play, order, ruling)


def _in_command_breaches(rule: Rule, move: TeamMove, unit: Unit, when: str) -> Iterator[Breach]:
    """Each team that takes part is in command, with the unit standing like this."""
    position, taking_part = move.position, {walk.model.name for walk in move.walks}
    for name in command.out_of_command(position, unit):
        if name in taking_part:
            gap = command.gap_to_leader(position, unit, name)
            message = command.out_of_command_message(position, unit, name, gap, when)
            yield rule.breach(message, gap, command.command_distance(position, unit))


class CrossHere(Manoeuvre):
    verb = "cross-here"
    summary = "Before moving, make cross tests near the leader 1 easier. No shooting or assault."
    uses = None

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        if not position.options.cross_here:
            yield rules.CROSS_HERE.breach("this game is played without cross-here")
        yield from movement_step_is_over(position, unit)
        yield from one_order_a_turn(position, unit, self.verb)
        yield from only_before_moving(rules.CROSS_HERE, position, unit)

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        unit = team_marks.mark_unit_and_teams(
            position.unit(order.unit), team_marks.NO_SHOOTING, team_marks.NO_ASSAULT
        )
        yield Ghost(unit.marked(team_marks.CROSS_HERE))
        yield rules.CROSS_HERE.remark(
            f"{unit.name} crosses 1 more easily near its leader, and can neither shoot nor assault"
        )

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        _spend_an_order(play, unit := play.unit(order.unit))
        play.use(unit, self.verb)
        super().resolve(play, order, ruling)
