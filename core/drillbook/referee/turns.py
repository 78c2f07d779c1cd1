"""Phases and turns, and who may still act in them."""

from dataclasses import replace

from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import DESTROYED, ENGAGED, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.system import Decision, system_of
from drillbook.orders.bookkeeping import without_marks
from drillbook.orders.vocabulary import vocabulary_of
from drillbook.words import suggest


def pending(position: Position) -> Decision | None:
    """The decision that is due now, if any."""

    def ask() -> Decision | None:
        decision = system_of(position).pending(position)
        verbs = vocabulary_of(system_of(position)).verbs
        for verb in decision.also if decision else ():
            if verb not in verbs:
                raise ValueError(
                    f"a decision's `also` has no verb {verb!r}: {suggest(verb, verbs)}"
                )
        return decision

    return position.cached("pending", ask)


def held_up(position: Position) -> Decision | None:
    """The decision that must be made before play goes on, if any."""
    decision = pending(position)
    return None if decision is None or decision.optional else decision


def phase_for(position: Position, manoeuvre: Manoeuvre) -> str | None:
    """This phase or the next in which a manoeuvre is given, or None if they have all gone by."""
    if not manoeuvre.phases or position.phase in manoeuvre.phases:
        return position.phase
    phases = position.system.phases
    later = phases[phases.index(position.phase) :]
    return next((phase for phase in later if phase in manoeuvre.phases), None)


def open_to(position: Position, unit: Unit, *, later: bool = False) -> list[Manoeuvre]:
    """The manoeuvres that a unit may be given in this phase or, with `later`, in this turn."""
    if DESTROYED in unit.marks:
        return []
    return [
        each
        for each in system_of(position).manoeuvres
        if (each.any_side or unit.side == position.side)
        and (phase := phase_for(position, each)) is not None
        and (later or phase == position.phase)
        and (unit.on_table or each.from_off_table)
        and not (each.uses and position.has_used(unit, each.uses))
        and each.fits(unit)
        and all(bar.rule.id in position.system.waives for bar in each.bars(position, unit))
    ]


def to_move(position: Position) -> list[Unit]:
    """The units of the side to play that have something left to spend in this phase."""
    return [
        unit
        for unit in position.units
        if unit.side == position.side and any(each.uses for each in open_to(position, unit))
    ]


def begin(play: Play) -> None:
    """Start the game: enemies in contact are engaged, and the first turn opens."""
    position = play.position
    play.update(*(unit.marked(ENGAGED) for unit in position.units if in_contact(position, unit)))
    system_of(position).start_turn(play)
    system_of(position).start_phase(play)


def in_contact(position: Position, unit: Unit) -> bool:
    return bool(position.enemies_within(unit, position.contact, of=unit))


def disengage_parted_units(play: Play, before: Position) -> None:
    """A unit whose last enemy has left its side is no longer engaged."""
    for was in before.units:
        if ENGAGED in was.marks:
            unit = play.unit(was.name)
            parted = ENGAGED in unit.marks and not in_contact(play.position, unit)
            if parted and in_contact(before, was):
                play.update(unit.unmarked(ENGAGED))


def end_phase(play: Play) -> bool:
    """Go on to the next phase, unless ending this one raises a decision. True if the turn ended."""
    system, before = system_of(play.position), play.position
    system.end_phase(play)
    if play.position is not before:
        disengage_parted_units(play, before)
        if held_up(play.position):
            return False
    following = system.phases.index(play.position.phase) + 1
    if following < len(system.phases):
        side = play.position.sides[0] if system.alternate else play.position.side
        play.position = replace(play.position, phase=system.phases[following], side=side)
    else:
        next_turn(play)
    system.start_phase(play)
    if system.alternate and not to_move(play.position):
        pass_the_move(play)
    return following == len(system.phases)


def next_turn(play: Play) -> None:
    position, system = play.position, system_of(play.position)
    index = 0 if system.alternate else position.sides.index(position.side) + 1
    side, marks = position.sides[index % len(position.sides)], frozenset(system.turn_marks)
    play.position = replace(
        position,
        units=tuple(
            without_marks(unit, marks) if system.alternate or unit.side == side else unit
            for unit in position.units
        ),
        side=side,
        phase=system.phases[0],
        turn=position.turn + (side == position.sides[0]),
        notes={},
        _used=frozenset(),
    )
    system.start_turn(play)


def pass_the_move(play: Play) -> None:
    """Where sides alternate, the move goes to the next that has a unit left to use it."""
    sides = play.position.sides
    after = sides.index(play.position.side) + 1
    for side in (*sides[after:], *sides[:after]):
        if to_move(theirs := replace(play.position, side=side)):
            play.position = theirs
            return
