"""Phases and turns, and who may still act in them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.mission import DEPLOYMENT
from drillbook.model.pieces import DESTROYED, ENGAGED, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rulebook import RESOURCES, TURN_ORDER
from drillbook.model.rules import Breach
from drillbook.model.system import Decision, system_of
from drillbook.model.turn_order import Outcome, TurnsBy
from drillbook.orders.bookkeeping import without_marks
from drillbook.orders.vocabulary import vocabulary_of
from drillbook.referee.deploying import (
    deployment_decision,
    is_deploying,
    waiting_units,
    with_next_to_place,
)
from drillbook.words import suggest

THE_DRAW = "the draw"
"""How the log begins the roll that draws a side. The first side has the lowest faces."""


def outcome(position: Position) -> Outcome | None:
    """How the game ended, if it has, with a score for every side."""

    def ask() -> Outcome | None:
        if (found := system_of(position).outcome(position)) is None:
            return None
        for side in filter(None, (found.winner, *found.score)):
            if side not in position.sides:
                raise ValueError(f"its outcome names {side!r}: {suggest(side, position.sides)}")
        return replace(found, score={side: found.score.get(side, 0) for side in position.sides})

    return position.cached("outcome", ask)


def pending(position: Position) -> Decision | None:
    """The decision that is due now, if any."""

    def ask() -> Decision | None:
        asks = is_the_games_own_phase(position) and not outcome(position)
        decision = system_of(position).pending(position) if asks else None
        if (position.turn, position.phase) == (0, DEPLOYMENT):
            decision = decision or vocabulary_of(system_of(position)).deploy.decision(position)
        if is_deploying(position) and (decision is None or decision.optional):
            return deployment_decision(position, decision)
        verbs = vocabulary_of(system_of(position)).verbs
        for verb in decision.also if decision else ():
            if verb not in verbs:
                raise ValueError(
                    f"a decision's `also` has no verb {verb!r}: {suggest(verb, verbs)}"
                )
        return decision

    return position.cached("pending", ask)


def blocking_decision(position: Position) -> Decision | None:
    """The decision that must be made before play goes on, if any."""
    decision = pending(position)
    return None if decision is None or decision.optional else decision


def phases_before_game(position: Position) -> Sequence[str]:
    """The system's own, after deployment if there are zones and it has not given that a place."""
    own = position.system.turn_order.before_game
    return (DEPLOYMENT, *own) if position.mission.zones and DEPLOYMENT not in own else own


def is_the_games_own_phase(position: Position) -> bool:
    """A system's hooks are never called in a phase that it has not heard of."""
    return position.turn > 0 or position.phase in position.system.turn_order.before_game


def phases_of(position: Position) -> Sequence[str]:
    """The phases of this turn, which in turn 0 are those before the game."""
    return position.system.phases if position.turn else phases_before_game(position)


def phases_to_come(position: Position) -> Sequence[str]:
    """The phases after this one, up to the end of the turn or, before the game, of the first."""
    phases = (*phases_of(position), *(() if position.turn else position.system.phases))
    return phases[phases.index(position.phase) + 1 :]


def phase_for(position: Position, manoeuvre: Manoeuvre) -> str | None:
    """This phase or the next in which a manoeuvre is given, or None if they have all gone by."""
    if is_deploying(position):
        return DEPLOYMENT if DEPLOYMENT in manoeuvre.phases else None
    phases = manoeuvre.phases or position.system.phases
    if position.phase in phases or (manoeuvre.any_side and not manoeuvre.phases):
        return position.phase
    return next((phase for phase in phases_to_come(position) if phase in phases), None)


def turns_by(position: Position) -> TurnsBy:
    """The kind of turn order in force, allowing for `alternate` and for phases before the game."""
    system = position.system
    if system.alternate and system.turn_order.by != "sides":
        return system.turn_order.by
    return "alternating" if system.alternate or not position.turn else "sides"


def may_act(position: Position, unit: Unit) -> bool:
    """Whether it is a unit's turn or go. In a shared turn, one may always answer its decision."""
    if _has_the_go(position, unit):
        return True
    decision = None if turns_by(position) == "sides" else blocking_decision(position)
    return decision is not None and decision.unit == unit.name and not decision.also


def _has_the_go(position: Position, unit: Unit) -> bool:
    acting = acting_units(position)
    return unit.name in acting if acting else unit.side == position.side


def acting_units(position: Position) -> Sequence[str]:
    """The names of the units whose go it is, or none if any of the side's may take it."""
    if is_deploying(position):
        return position._acting
    # A search looks ahead by changing the side alone, and then any of that side's units may act.
    return [name for name in position._acting if position.unit(name).side == position.side]


def open_to(position: Position, unit: Unit, *, later: bool = False) -> list[Manoeuvre]:
    """The manoeuvres that a unit may be given in this phase or, with `later`, in this turn."""
    if DESTROYED in unit.marks or outcome(position):
        return []
    its_go = may_act(position, unit)
    return [
        each
        for each in vocabulary_of(system_of(position)).manoeuvres
        if (its_go or each.any_side)
        and (phase := phase_for(position, each)) is not None
        and (later or phase == position.phase)
        and (unit.on_table or each.from_off_table)
        and not (each.uses and position.has_used(unit, each.uses))
        and not (each.spends and any(shortfalls(position, unit, each)))
        and each.fits(unit)
        and all(bar.rule.id in position.system.waives for bar in each.bars(position, unit))
    ]


def shortfalls(position: Position, unit: Unit, manoeuvre: Manoeuvre) -> Iterator[Breach]:
    """A breach for each resource of which a unit's side has less than a manoeuvre `spends`."""
    for name, cost in manoeuvre.spends.items():
        if (has := position.resources(unit.side)[name]) < cost:
            message = f"{manoeuvre.verb} costs {cost} {name}, and {unit.side} has {has}"
            yield RESOURCES.breach(message, has, cost)


def to_move(position: Position, *, free_moves: bool = True) -> list[Unit]:
    """The units whose turn or go it is that have something left to spend, or a free move.

    Free moves may never run out, so they are left out in deciding who has the go.
    """

    def has_an_order(unit: Unit) -> bool:
        free = free_moves and not position.has_used(unit)
        manoeuvres = open_to(position, unit)
        return any(m.uses or (free and m.relocates and not m.any_side) for m in manoeuvres)

    return [unit for unit in position.units if _has_the_go(position, unit) and has_an_order(unit)]


def begin(play: Play) -> None:
    """Start the game: enemies in contact are engaged, and the first phase opens."""
    position = play.position
    play.update(*(unit.marked(ENGAGED) for unit in position.units if in_contact(position, unit)))
    if before_game := phases_before_game(position):
        play.position = replace(play.position, turn=0, phase=before_game[0])
        _start_phase(play)
        return
    system_of(position).start_turn(play)
    system_of(position).start_phase(play)
    if turns_by(position) in ("initiative", "draw"):
        _give_the_go(play, first=0)


def in_contact(position: Position, unit: Unit) -> bool:
    return bool(position.enemies_within(unit, position.contact, of=unit))


def disengage_parted_units(play: Play, before: Position) -> list[str]:
    """A unit whose last enemy has left its side is no longer engaged. Returns their names."""
    names = []
    for was in before.units:
        if ENGAGED in was.marks:
            unit = play.unit(was.name)
            parted = ENGAGED in unit.marks and not in_contact(play.position, unit)
            if parted and in_contact(before, was):
                play.update(unit.unmarked(ENGAGED))
                names.append(unit.name)
    return names


def end_phase(play: Play) -> bool:
    """Go on to the next phase, unless a decision comes up. True if the turn or the game ended."""
    before = play.position
    if is_the_games_own_phase(before):
        system_of(before).end_phase(play)
    if play.position is not before:
        disengage_parted_units(play, before)
        if blocking_decision(play.position) or outcome(play.position):
            return bool(outcome(play.position))
    position = play.position
    if last := position.phase == phases_of(position)[-1]:
        next_turn(play)
    else:
        play.position = replace(
            position,
            phase=phases_to_come(position)[0],
            side=position.side if turns_by(position) == "sides" else position.sides[0],
            _used=position._used if position.turn else frozenset(),
            _acting=(),
        )
    _start_phase(play)
    return last or play.position.turn > before.turn or bool(outcome(play.position))


def _start_phase(play: Play) -> None:
    if outcome(play.position):
        return
    if is_the_games_own_phase(play.position):
        system_of(play.position).start_phase(play)
    if is_deploying(play.position):
        play.position = with_next_to_place(play.position, last=None)
        return
    if turns_by(play.position) != "sides":
        _give_the_go(play, first=0)
    _pass_over_if_empty(play)


def _pass_over_if_empty(play: Play) -> None:
    """A phase before the game ends of itself if there is nothing to do in it."""
    if not (play.position.turn or to_move(play.position) or pending(play.position)):
        end_phase(play)


def next_turn(play: Play) -> None:
    """Start the next side's turn, or the next that all share, but not yet its first phase."""
    play.position = turn_passed(play.position)
    if not outcome(play.position):
        system_of(play.position).start_turn(play)


def turn_passed(position: Position) -> Position:
    """The next turn, with its marks cleared, before any of the game's hooks is called."""
    system = position.system
    shared = turns_by(position) != "sides"
    sides = _in_playing_order(position)
    side = sides[0 if shared else (sides.index(position.side) + 1) % len(sides)]
    marks = frozenset(system.turn_marks if position.turn else ())
    return replace(
        position,
        units=tuple(
            without_marks(unit, marks) if shared or unit.side == side else unit
            for unit in position.units
        ),
        side=side,
        phase=system.phases[0],
        turn=position.turn + (side == sides[0]),
        notes={},
        _used=frozenset(),
        _acting=(),
    )


def player_turn(position: Position) -> int:
    """A number that rises by one as each side's turn starts."""
    return position.turn * len(position.sides) + _in_playing_order(position).index(position.side)


def _in_playing_order(position: Position) -> Sequence[str]:
    """The sides, from the one that deployment has given the first turn."""
    first = position.sides.index(vocabulary_of(system_of(position)).deploy.first_side(position))
    return (*position.sides[first:], *position.sides[:first])


def pass_the_go(play: Play, unit: Unit, manoeuvre: Manoeuvre, before: Position) -> None:
    """After a unit's order in a shared turn, the go passes on if that has finished it."""
    if is_deploying(before):
        _pass_deployment_on(play, unit, before)
        return
    if (by := turns_by(play.position)) == "sides":
        return
    ends_on_move = by == "alternating" and play.position.turn > 0
    if manoeuvre.uses and not ends_on_move and _has_the_go(play.position, unit):
        play.position = replace(play.position, _acting=(unit.name,))
    if (ends_on_move and manoeuvre.uses == "move") or not to_move(play.position, free_moves=False):
        _give_the_go(play, first=play.position.sides.index(play.position.side) + 1)


def _pass_deployment_on(play: Play, unit: Unit, before: Position) -> None:
    if not is_deploying(play.position):
        _give_the_go(play, first=0)
        _pass_over_if_empty(play)
    elif waiting_units(play.position) != waiting_units(before):
        play.position = with_next_to_place(play.position, last=play.unit(unit.name))


def _give_the_go(play: Play, first: int) -> None:
    """To a side that has a unit left, if any has. In a tie, sides count round from the `first`."""
    position = play.position = replace(play.position, _acting=())
    sides = (replace(position, side=s) for s in (*position.sides[first:], *position.sides[:first]))
    if not (ready := [unit for theirs in sides for unit in to_move(theirs, free_moves=False)]):
        if not position.turn:
            # So an order of the first turn is taken, and ends the phases before it.
            play.position = replace(position, side=_in_playing_order(position)[0])
        return
    side, acting = ready[0].side, []
    if turns_by(position) == "draw":
        side = _draw_a_side(play, ready)
    elif turns_by(position) == "initiative" and (value := position.system.turn_order.initiative):
        best = max(ready, key=value)
        side = best.side
        acting = [unit.name for unit in ready if (unit.side, value(unit)) == (side, value(best))]
    play.position = replace(play.position, side=side, _acting=tuple(acting))


def _draw_a_side(play: Play, ready: Sequence[Unit]) -> str:
    """Roll a die with a face for each unit, unless they are all of one side."""
    bag = sorted((unit.side for unit in ready), key=play.position.sides.index)
    if bag[0] == bag[-1]:
        return bag[0]
    highest = {side: face for face, side in enumerate(bag, 1)}
    faces = ", ".join(f"{side} up to {face}" for side, face in highest.items())
    side = bag[play.roll(TURN_ORDER, 1, f"{THE_DRAW} ({faces})", sides=len(bag))[0] - 1]
    play.report(TURN_ORDER, f"{side} is drawn")
    return side
