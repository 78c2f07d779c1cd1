"""Orders about a character who is in a unit: changing places in it, and leaving it."""

import math
from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import states, troops
from drillbook_ninth_age.characters import formation, joining, rules
from drillbook_ninth_age.characters.joining import FORMED, WAITED
from drillbook_ninth_age.movement import any_move, last_move


class ToACharacter(db.Manoeuvre):
    """An order to a unit about one of its characters, who is the `MODEL` of its argument."""

    uses: str | None = None
    rule: db.Rule

    move = "move"
    """What the character must not have used this turn."""

    def fits(self, unit: db.Unit) -> bool:
        return bool(troops.characters(unit)) and unit.size > 1

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from states.cannot_move(unit)
        if position.has_used(unit) and not position.has_used(unit, WAITED):
            yield self.rule.breach(f"{unit.name} has had its move, and its characters with it")

    def refusals(self, position: db.Position, order: db.Order) -> list[db.Breach]:
        """Why the model named cannot leave. If any is fatal, it is no character."""
        unit = position.unit(order.unit)
        model = unit.model(name := named(order))
        if faults := self.not_a_character(unit, model):
            return faults
        if "attached" in troops.traits_of(unit, model):
            return [rules.WHO_MAY_JOIN.breach(f"{name} is Attached, and cannot leave")]
        if position.has_used(formation.parted(position, unit, name)[0], self.move):
            return [self.rule.breach(f"{name} has had his move this turn")]
        return []

    def not_a_character(self, unit: db.Unit, model: db.Model) -> list[db.Breach]:
        if model in troops.characters(unit):
            return []
        why = "is not a character"
        if troops.CHARACTER in unit.traits:
            why = "is the standard: first give standard to another"
        return [self.rule.breach(f"{model.name} {why}", fatal=True)]


def named(order: db.Order) -> str:
    assert order.argument is not None
    return order.argument.model


class Place(ToACharacter):
    verb = "place"
    summary = "After a move or a pivot, put a character elsewhere in his unit, from the front left."
    phases = (states.DEPLOYMENT, states.MOVEMENT, states.RALLY)
    argument = db.Form("MODEL file COUNT [rank COUNT]")
    any_side = True
    rule = rules.REORDER

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if last_move.of(position, unit):
            return
        yield from states.cannot_move(unit)
        yield from states.moves_at_random(unit)
        its_phase = (position.phase, position.side) == (states.MOVEMENT, unit.side)
        if position.has_used(unit) or not its_phase:
            why = f"{unit.name} has not just moved or pivoted, and cannot move now"
            yield self.rule.breach(why)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        unit, rank = position.unit(order.unit), [*order.argument.after("rank"), 1][0]
        faults = self.not_a_character(unit, model := unit.model(named(order)))
        if not (1 <= order.argument.count <= unit.files and 1 <= rank <= unit.ranks):
            why = f"it has {unit.files} files and {unit.ranks} ranks"
            faults.append(self.rule.breach(why, fatal=True))
        if faults:
            yield from faults
            return
        if not (move := last_move.of(position, unit)):
            yield self.rule.remark(f"this is the move of {unit.name}, as a reform on the spot")
            move = last_move.LastMove(unit)
        end = kit.with_character(unit, model, order.argument.count - 1, rank - 1)
        for each in troops.characters(end):
            if kit.place_in(end, each.name) != kit.place_in(unit, each.name):
                gone = math.dist(move.start.model(each.name).pose.at, each.pose.at)
                limit = move.mobilities * _mobility_in(move, each)
                yield from self.rule.at_most(gone, limit, f"from his start {each.name} goes")
        yield from joining.misplaced(end)
        yield joining.where(end, model)
        yield db.Ghost(formation.at_its_speed(end))

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        if not last_move.of(play.position, unit := play.unit(order.unit)):
            play.use(unit)
            last_move.LastMove(unit).record(play)
        play.update(*ruling.ghosts)


def _mobility_in(move: last_move.LastMove, model: db.Model) -> float:
    """A character's own, unless the move set the whole unit's."""
    for_the_move = float(move.start.profile.mobility)
    was_set = for_the_move != formation.at_its_speed(move.start).profile.mobility
    return for_the_move if was_set else max(for_the_move, model.profile.mobility)


class Standard(ToACharacter):
    verb = "standard"
    summary = (
        "Take a character's base as the standard of a unit of characters, which takes his name."
    )
    phases = (states.DEPLOYMENT, states.MOVEMENT)
    argument = db.Form("MODEL")
    any_side = True
    rule = rules.CHARACTERS_ONLY

    def fits(self, unit: db.Unit) -> bool:
        return super().fits(unit) and troops.all_have(unit, troops.CHARACTER)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if not formation.is_free(position, unit):
            yield self.rule.breach(f"{unit.name} is in a charge, a combat or a flight", fatal=True)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit, name = position.unit(order.unit), named(order)
        if faults := self.not_a_character(unit, unit.model(name)):
            yield from faults
            return

        def changes(standard: str) -> int:
            end = formation.on_another_standard(position, unit, standard)[0]
            return len(_on_the_flanks(unit) ^ _on_the_flanks(end))

        if position.turn and not position.has_used(unit, FORMED):
            fewest = min(changes(model.name) for model in troops.characters(unit))
            what = "the unit is not newly formed, and this changes the status of"
            yield from self.rule.at_most(changes(name), fewest, what, suffix=" bases")
        units = formation.on_another_standard(position, unit, name)
        beside, what = len(_on_the_flanks(units[0])), "against its flanks would stand"
        yield from rules.MISMATCHING_BASE.at_most(beside, 2, what, suffix=" bases")
        yield from map(db.Ghost, units)
        yield self.rule.remark(f"the unit is now called {units[0].name}")

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        for what in ("move", WAITED, FORMED):
            if play.position.has_used(play.unit(order.unit), what):
                play.use(ruling.ghosts[0], what)
        play.update(*ruling.ghosts)


def _on_the_flanks(unit: db.Unit) -> set[str]:
    return {model.name for model in unit.models if troops.is_on_a_flank(unit, model)}


class Detach(ToACharacter):
    verb = "detach"
    summary = "Move a character out of his unit, which may still move."
    phases = (states.MOVEMENT,)
    argument = db.Form(f"MODEL {any_move.KINDS}")
    steps = any_move.STEPS
    rule = rules.LEAVE

    def mobility(self, lone: db.Unit, order: db.Order) -> float:
        """The character's, for this move."""
        return float(lone.profile.mobility)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        yield from (faults := self.refusals(position, order))
        if any(fault.fatal for fault in faults):
            return
        lone, rest = formation.parted(position, position.unit(order.unit), named(order))
        clear = position.with_units(rest.marked(states.OFF_TABLE))
        yield from any_move.judge(clear, lone, self.mobility(lone, order), order)
        yield db.Ghost(rest)
        yield self.rule.remark(f"{lone.name} leaves {rest.name}")

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        lone, rest = formation.parted(play.position, play.unit(order.unit), named(order))
        play.update(rest.marked(states.OFF_TABLE))
        play.use(lone, self.move)
        any_move.resolve(play, lone, self.mobility(lone, order), order, ruling)


class MagicalDetach(Detach):
    verb = "magical-detach"
    summary = "Move a character out of his unit by a spell, with its distance for Mobility."
    argument = db.Form(f"MODEL N {any_move.KINDS}")
    rare = True
    move = any_move.MagicalMove.verb

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return any_move.cannot_move_by_magic(position, unit)

    def mobility(self, lone: db.Unit, order: db.Order) -> float:
        return float(joining.sped(lone, order).profile.mobility)
