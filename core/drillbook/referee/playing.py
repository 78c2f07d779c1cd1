"""The two questions: is this order legal, and what happens when it is played?"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from drillbook.errors import InputError, PluginError, cause_of
from drillbook.model.dice import Dice, DiceWantedError
from drillbook.model.forms import Order
from drillbook.model.pieces import ENGAGED
from drillbook.model.play import Play
from drillbook.model.position import Position, Referee
from drillbook.model.rulebook import SECRET_ORDER, TURN_ORDER
from drillbook.model.rules import MEASURE, Breach
from drillbook.model.ruling import Event, Ruling
from drillbook.model.system import system_of
from drillbook.model.turn_order import Outcome
from drillbook.orders.parser import TURN_VERBS, parse, parse_and_name
from drillbook.orders.vocabulary import manoeuvre_of
from drillbook.referee import turns
from drillbook.referee.judging import (
    build_ruling,
    decision_breach,
    game_over,
    judge,
    judge_for_no_unit,
    trial,
)
from drillbook.referee.secrets import sealed, secret_order, with_secret_order, without_secrets

PositionAndEvents = tuple[Position, tuple[Event, ...]]

_SAMPLE_DICE = Dice(seed=-(2**61))
"""What a preview rolls in place of the game's own dice."""


@contextmanager
def refereeing(position: Position, doing: str) -> Iterator[None]:
    """Run a plugin's code: rules know the measure, and a failure is put down to the plugin."""
    token = MEASURE.set(position.measure)
    try:
        yield
    except (InputError, PluginError, DiceWantedError):
        raise
    except (Exception, SystemExit) as error:
        cause = cause_of(error)
        raise PluginError(f"the {position.system.id} plugin failed on {doing}: {cause}") from error
    finally:
        MEASURE.reset(token)


def for_a_preview(position: Position) -> Position:
    """A position from which looking ahead gives away no roll and no secret order."""
    return replace(without_secrets(position), _dice=_SAMPLE_DICE)


def start(position: Position) -> PositionAndEvents:
    """A scenario's position as its first turn opens, and what happened on the way."""
    with refereeing(position, "starting the game"):
        play = Play(position, _play_for_the_rules)
        turns.begin(play)
        return play.position, tuple(play._events)


def outcome_of(position: Position) -> Outcome | None:
    """How the game ended, if it has."""
    with refereeing(position, "finding the outcome"):
        return turns.outcome(position)


def check(position: Position, order: str | Order, *, odds: bool = True) -> Ruling:
    """The ruling on an order, which is not played. Searches may pass an order ready read.

    Slow `odds` are worked out at once, so that a failure in them is put down to the plugin. A
    caller that is itself `refereeing` can leave them until they are read.
    """
    text = order.strip() if isinstance(order, str) else str(order)
    with refereeing(position, repr(text)):
        read, text = parse_and_name(position, text) if isinstance(order, str) else (order, text)
        ruling = _judge_in_its_phase(position, read, text, at_phase)[2]
        _ = odds and ruling.chance
        return ruling


def play_order(
    position: Position, text: str, *, takes_the_go: bool = True
) -> tuple[Position, Ruling]:
    """The position after an order, and its ruling. A refused order leaves the position as it is."""
    text = text.strip()
    with refereeing(position, repr(text)):
        read = parse(position, text)
        (staged, events), order, ruling = _judge_in_its_phase(position, read, text, _go_to_phase)
        if not ruling.legal:
            return position, ruling
        play = Play(staged, _play_for_the_rules)
        if order.unit:
            _carry_out(play, order, ruling, takes_the_go=takes_the_go)
        elif order.verb in TURN_VERBS:
            over = turns.end_phase(play)
            while not over and order.verb == "end" and not turns.blocking_decision(play.position):
                over = turns.end_phase(play)
        else:
            manoeuvre_of(staged, order).resolve(play, order, ruling)
        ruling = replace(ruling, events=(*events, *play._events))
        secret = order.unit and manoeuvre_of(staged, order).secret
        return play.position, sealed(ruling, order.verb) if secret else ruling


def position_after(position: Position, text: str, dice: Sequence[int]) -> Position:
    """The position after an order that is played with these dice, and never with the game's."""
    supposed = position._dice.after([0] * position._rolled, dice)
    after, ruling = play_order(replace(position, _dice=supposed), text)
    if not ruling.legal:
        raise InputError(f"{text!r} is refused: {ruling.breaches[0].message}")
    return replace(after, _dice=position._dice)


def reveal(position: Position, name: str) -> tuple[Position, Ruling | None]:
    """The position once a unit's secret order has been shown and, if it can be, carried out."""
    if (text := secret_order(unit := position.unit(name))) is None:
        return position, None
    position = position.with_units(with_secret_order(unit, None))
    play = Play(position, _play_for_the_rules)
    play.report(SECRET_ORDER, f"revealed: {text}")
    not_made = Ruling(order=text, explicit=text, legal=False)
    if not unit.size:
        return position, replace(not_made, events=tuple(play._events))
    try:
        order = parse(position, text)
    except InputError as error:
        # It could be read when it was written, so a model that it names has since been lost.
        play.report(SECRET_ORDER, f"it is not made: {error.faults[0].message}")
        return position, replace(not_made, events=tuple(play._events))
    order, ruling = judge(position, order, text, barring=False)
    if ruling.legal:
        for remark in ruling.remarks:
            play.report(remark.rule, remark.message)
        manoeuvre_of(position, order).resolve(play, order, ruling)
    else:
        play.report(ruling.breaches[0].rule, f"it is not made: {ruling.breaches[0].message}")
    return play.position, replace(ruling, events=tuple(play._events))


REFEREE = Referee(trial, position_after, reveal)
"""What every position is given as it is set up."""


def _play_for_the_rules(position: Position, text: str) -> tuple[Position, Ruling]:
    """An order that the rules give. In a shared turn it waits for no one's go, and takes none."""
    if turns.turns_by(position) != "sides" and (name := parse(position, text).unit):
        theirs = replace(position, side=position.unit(name).side, _acting=())
        after, ruling = play_order(theirs, text, takes_the_go=False)
        after = replace(after, side=position.side, _acting=position._acting)
    else:
        after, ruling = play_order(position, text)
    if ruling.legal and not ruling.events:
        shown = ruling.order if ruling.secret else ruling.explicit
        ruling = replace(ruling, events=(Event(TURN_ORDER, f"the rules play {shown}"),))
    return after, ruling


def at_phase(position: Position, phase: str) -> PositionAndEvents:
    """A preview of a later phase of this turn, or of a decision on the way.

    It is made with sample dice and no secret orders, so that it gives neither away.
    """
    if phase == position.phase:
        return position, ()
    return position.cached(("phase", phase), lambda: _go_to_phase(for_a_preview(position), phase))


def _go_to_phase(position: Position, phase: str) -> PositionAndEvents:
    play = Play(position, _play_for_the_rules)
    while phase in turns.phases_to_come(play.position) and not _standstill(play.position):
        turns.end_phase(play)
    return play.position, tuple(play._events)


def _standstill(position: Position) -> list[Breach]:
    """Why the phase cannot end: a decision is due, or the game is over."""
    if decision := turns.blocking_decision(position):
        return [replace(decision_breach(decision), fatal=True)]
    return game_over(position)


def _judge_in_its_phase(
    position: Position, order: Order, text: str, go_to: Callable[[Position, str], PositionAndEvents]
) -> tuple[PositionAndEvents, Order, Ruling]:
    stage: PositionAndEvents = (position, ())
    if not order.unit and order.verb in TURN_VERBS:
        return stage, order, build_ruling(position, order, text, text, _standstill(position))
    if not order.unit:
        return stage, order, judge_for_no_unit(position, order, text)
    unit, manoeuvre = position.unit(order.unit), manoeuvre_of(position, order)
    phase = turns.phase_for(position, manoeuvre)
    if phase and (manoeuvre.any_side or turns.may_act(position, unit)):
        stage = go_to(position, phase)
    order, ruling = judge(stage[0], order, text)
    unknown = go_to is at_phase and _depends_on_the_unseen(position, stage[0])
    if stage[1] or unknown:
        first = f"play first goes on to the {stage[0].phase} phase, and moves or rolls on the way"
        first += ", so this ruling may change" * unknown
        ruling = replace(ruling, remarks=(TURN_ORDER.remark(first), *ruling.remarks))
    return stage, order, ruling


def _depends_on_the_unseen(position: Position, preview: Position) -> bool:
    """Whether a preview of a later phase has rolled sample dice, or left secret orders out."""
    return preview is not position and (
        preview._rolled > position._rolled
        or position.cached("any secret", lambda: any(map(secret_order, position.units)))
    )


def _carry_out(play: Play, order: Order, ruling: Ruling, *, takes_the_go: bool) -> None:
    before, system = play.position, system_of(play.position)
    unit, manoeuvre = before.unit(order.unit), manoeuvre_of(before, order)
    if manoeuvre.uses:
        play.use(unit, manoeuvre.uses)
    for name, cost in manoeuvre.spends.items():
        play.add_resource(unit.side, name, -cost)
    if manoeuvre.secret:
        play.update(with_secret_order(unit, ruling.explicit))
    else:
        manoeuvre.resolve(play, order, ruling)
    parted = turns.disengage_parted_units(play, before)
    system.after_order(play, order, before)
    # The game may have closed the gap again, as when a rank that has lost its end stays in a fight.
    closed_up = (each for each in map(play.unit, parted) if turns.in_contact(play.position, each))
    play.update(*(each.marked(ENGAGED) for each in closed_up))
    if takes_the_go:
        turns.pass_the_go(play, unit, manoeuvre, before)
