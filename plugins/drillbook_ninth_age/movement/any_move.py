"""Orders that stand for an advance, a march or a reform, made under some special rule."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, states, troops
from drillbook_ninth_age.movement import reform

KINDS = "advance|march|reform"
STEPS = (kit.FORWARD, kit.WHEEL, kit.PIVOT, reform.TO, reform.FACING, reform.FILES)

MAGICAL_MOVE = rules.RULES.published(
    "magical-move",
    "A spell may give a unit one more advance, march or reform, with its Mobility set to the"
    " spell's distance. Characters may join or leave by it. A unit gets one in a phase, and none"
    " while it is engaged or Shaken.",
    reading="Give it after the side's other moves.",
    topic="measuring",
)


def manoeuvre(position: db.Position, unit: db.Unit, verb: str) -> kit.BlockManoeuvre:
    """The game's own move of some kind."""
    moves = cast(db.System, position.system).manoeuvres
    return cast(kit.BlockManoeuvre, next(m for m in moves if m.verb == verb and m.fits(unit)))


def barred(position: db.Position, unit: db.Unit, verb: str, order: db.Order) -> Iterator[db.Breach]:
    """Why a unit cannot make a kind of move at all, or with an order's steps."""
    move = manoeuvre(position, unit, verb)
    yield from move.bars(position, unit)
    for step in order.steps:
        if step.form not in move.steps:
            rule = move.forbidden.get(step.form, kit.WRONG_MOVE)
            yield rule.breach(f"{str(step)!r} cannot be part of this {verb}", fatal=True)


def judge(
    position: db.Position, unit: db.Unit, mobility: float, order: db.Order
) -> Iterator[db.Finding]:
    """The findings on the move that the last word of an order's argument names."""
    plain, sped = _plain(unit, order), at_mobility(unit, mobility)
    position = position.with_units(sped)
    yield from (bars := list(barred(position, sped, plain.verb, plain)))
    if not any(bar.fatal for bar in bars):
        for each in manoeuvre(position, sped, plain.verb).judge(position, plain):
            if isinstance(each, db.Ghost):
                each = db.Ghost(each.unit.changed(profile=unit.profile))
            yield each


def resolve(
    play: db.Play, unit: db.Unit, mobility: float, order: db.Order, ruling: db.Ruling
) -> None:
    play.update(at_mobility(unit, mobility))
    plain = _plain(unit, order)
    manoeuvre(play.position, unit, plain.verb).resolve(play, plain, ruling)


def _plain(unit: db.Unit, order: db.Order) -> db.Order:
    verb = order.argument.words[-1] if order.argument else "advance"
    return replace(order, unit=unit.name, verb=verb, argument=None)


def at_mobility(unit: db.Unit, mobility: float) -> db.Unit:
    return unit.changed(profile=unit.profile.model_copy(update={"mobility": mobility}))


def cannot_move_by_magic(position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
    yield from states.cannot_move(unit)
    if position.has_used(unit, MagicalMove.verb):
        yield MAGICAL_MOVE.breach(f"{unit.name} has made a Magical Move in this phase")


class AtSetMobility(db.Manoeuvre):
    """Any of the three moves, at a Mobility that may not be the unit's own."""

    steps = STEPS
    rule: db.Rule

    def mobility(self, unit: db.Unit, order: db.Order) -> float:
        assert order.argument is not None
        return order.argument.length

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        mobility = self.mobility(unit := position.unit(order.unit), order)
        yield self.rule.remark(f"its Mobility is {position.show(mobility)}")
        yield from judge(position, unit, mobility, order)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        resolve(play, unit := play.unit(order.unit), self.mobility(unit, order), order, ruling)


class MagicalMove(AtSetMobility):
    verb = "magical-move"
    summary = "Advance, march or reform by a spell, with its distance for Mobility."
    phases = (states.MOVEMENT,)
    argument = db.Form(f"N {KINDS}")
    uses = None
    rare = True
    rule = MAGICAL_MOVE

    def fits(self, unit: db.Unit) -> bool:
        return not troops.random_dice(unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return cannot_move_by_magic(position, unit)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        play.use(play.unit(order.unit), self.verb)
        super().resolve(play, order, ruling)
