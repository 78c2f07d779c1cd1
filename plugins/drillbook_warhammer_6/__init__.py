"""Warhammer Fantasy Battle, 6th edition, with the Direwolf movement FAQ."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import (
    chariots,
    crumbling,
    deployment,
    fleeing,
    format_1,
    machines,
    random_movers,
    spells,
    turn,
)
from drillbook_warhammer_6 import psychology_rules as psychology
from drillbook_warhammer_6 import rules as book
from drillbook_warhammer_6 import terrain as landscape
from drillbook_warhammer_6 import traits as known_traits
from drillbook_warhammer_6 import troops as army
from drillbook_warhammer_6.characters import challenges, charging_out, joining, riders
from drillbook_warhammer_6.charges import charge_move, declaring, drawn_in, obstacles, reactions
from drillbook_warhammer_6.combat import after_panic, lapping_round
from drillbook_warhammer_6.combat import orders as combat_orders
from drillbook_warhammer_6.movement import (
    buildings,
    flying,
    opening_out,
    reform,
    regiments,
    returning,
    skirmishers,
    snaking,
)
from drillbook_warhammer_6.psychology import panic, riderless, stupidity, timing
from drillbook_warhammer_6.roster.units import enlist

MOVES = (regiments.Move(), regiments.FastMove(), regiments.SingleMove())
MARCHES = (regiments.March(), regiments.FastMarch(), regiments.SingleMarch())
LOOSE_MOVES = (skirmishers.Skirmish(), skirmishers.HandledMove())
LOOSE_MARCHES = (skirmishers.SkirmishMarch(), skirmishers.HandledMarch())


class Warhammer6(kit.ChargeSystem):
    id = "warhammer-6"
    name = "Warhammer, 6th edition"
    summary = (
        "Regiments that wheel, march, charge, fly and panic, with all 25 rulings of the Direwolf"
        " movement FAQ. The rule `left-to-players` lists what it does not play."
    )
    api = 1
    phases = turn.PHASES
    Profile = army.Profile
    Options = army.Options
    Extras = army.Extras
    TerrainExtras = landscape.Extras
    rules = book.RULES
    manoeuvres = (
        *MOVES,
        *MARCHES,
        *LOOSE_MOVES,
        *LOOSE_MARCHES,
        random_movers.RandomMove(),
        returning.Return(*MOVES),
        returning.Return(*MARCHES),
        returning.Return(*LOOSE_MOVES),
        returning.Return(*LOOSE_MARCHES),
        flying.Fly(),
        flying.FlockFly(),
        reform.Reform(),
        reform.FastReform(),
        reform.CloseRanks(),
        reform.MustReform("move"),
        reform.MustReform("march"),
        declaring.Declare(book.CHARGE_DECLARE, turn.DECLARE),
        reactions.Hold(book.CHARGE_REACTION),
        reactions.Flee(book.CHARGE_REACTION),
        reactions.StandAndShoot(book.CHARGE_REACTION),
        charge_move.ChargeMove(book.CHARGE_MOVE, turn.CHARGERS),
        declaring.Redirect(book.REDIRECT_OR_CHASE, turn.DECLARE, turn.CHARGERS),
        fleeing.Rally(book.RALLY, turn.RALLY),
        fleeing.FleeOn(),
        stupidity.Stumble(psychology.STUPIDITY, turn.COMPULSORY),
        panic.Panic(psychology.PANIC_TESTS),
        joining.Join(),
        joining.JoinAnother(),
        joining.Detach(),
        joining.Place(),
        charging_out.ChargeOut(),
        challenges.RefuseChallenge(),
        riders.LoseMount(),
        riderless.LoseRider(),
        snaking.Snake(),
        snaking.SnakeMarch(),
        buildings.MoveIndoors(),
        buildings.Enter(),
        buildings.Leave(),
        machines.Man(),
        machines.LoseCrew(),
        spells.SpellMove(*MOVES),
        spells.SpellMove(*LOOSE_MOVES),
        spells.SpellCharge(),
        deployment.Deploy(),
        *combat_orders.ORDERS,
    )
    terrain = landscape.KINDS
    traits = known_traits.ALL
    roles = (army.CHARACTER,)
    turn_marks = (
        turn.NO_SHOOTING,
        turn.FAILED_CHARGE,
        turn.STOOD_AND_SHOT,
        turn.RALLIED,
        turn.STUPID,
    )
    going = {"rough": "difficult"}
    troops = {
        "foot": {"base": "1x1in", "models": 20, "files": 5, "profile": {"move": 4}},
        "fast": {"base": "1x2in", "models": 5, "files": 5, "profile": {"move": 8}},
        "vehicle": {"base": "2x4in", "models": 1, "profile": {"move": 8, "type": "chariot"}},
    }

    turn_starts: Sequence[Callable[[db.Play], None]] = (
        buildings.keep_order,
        joining.note_last_models,
        crumbling.start_turn,
        timing.start_turn,
    )
    phase_ends: Sequence[Callable[[db.Play], None]] = (
        crumbling.end_phase,
        riderless.end_phase,
        timing.end_phase,
        lapping_round.keep_in_place,
        buildings.keep_order,
        lambda play: opening_out.open_out_those_who_touch(play, turn.table_at_start(play.position)),
    )
    after_orders: Sequence[Callable[[db.Play, db.Order, db.Position], None]] = (
        lambda play, order, before: buildings.keep_order(play),
        lambda play, order, before: snaking.close_up_straight_files(play),
        lambda play, order, before: joining.note_last_models(play),
        after_panic.remember_who_won,
        lambda play, order, before: lapping_round.keep_in_place(play),
        timing.after_order,
        drawn_in.find,
        panic.after_order,
        chariots.after_order,
        challenges.after_order,
        lambda play, order, before: opening_out.open_out_those_who_touch(play, before),
    )
    """What follows by itself at each of those moments."""

    def _as_in_format_1(self) -> db.System:
        return format_1.old_rules(self)

    def ranked(self, profile: Any) -> bool:
        return bool(profile.type not in ("skirmishers", army.HANDLED))

    def enlist(self, selection: db.Selection) -> Iterator[Mapping[str, Any] | str]:
        return enlist(selection)

    def basic_move(self, unit: db.Unit) -> float:
        return army.move(unit)

    def muster(self, unit: db.Unit) -> db.Unit:
        if unit.extras.rider and (unit.size > 1 or unit.profile.type not in ("monster", "chariot")):
            raise ValueError("only a single monster or chariot has a rider")
        return joining.with_listed_characters(unit)

    def guides(self, position: db.Position, unit: db.Unit) -> Iterator[db.Guide]:
        for building in landscape.walled_buildings(position):
            for each in buildings.openings(building):
                yield db.Guide(each.kind, [shape.grown(0.25) for shape in each.ground])
        if army.skirmishes(unit) or not unit.on_table:
            return
        if position.phase == turn.REMAINING:
            yield db.Guide(
                "an enemy in here stops a march", [each.grown(8) for each in unit.ground]
            )
        else:
            unit = army.as_it_faces(unit)
            front = unit.pose.shifted(ahead=unit.depth / 2)
            yield db.Guide("front arc", kit.arc(front, unit.width, 45, 2 * army.move(unit)))

    def start_turn(self, play: db.Play) -> None:
        joining.forget_last_turn(play)
        play.note(opening=play.position)
        for follow in self.turn_starts:
            follow(play)

    def end_phase(self, play: db.Play) -> None:
        for follow in self.phase_ends:
            follow(play)
        super().end_phase(play)
        position = play.position
        own = (
            u for u in position.units if u.side == position.side and turn.DESTROYED not in u.marks
        )
        unmoved = [unit for unit in own if not position.has_used(unit)]
        if position.phase == turn.COMPULSORY:
            owed = [(unit, "run") for unit in unmoved if turn.FLEEING in unit.marks]
            for unit, verb in owed + [(unit, "move") for unit in unmoved if army.random_dice(unit)]:
                play.order(f"{kit.written(unit.name)} {verb}")
        for unit in unmoved if position.phase == turn.REMAINING else ():
            if (
                army.has_broken_ranks(unit)
                and army.skirmishes(unit)
                and turn.INDOORS not in unit.marks
            ):
                play.order(
                    f"{kit.written(unit.name)} reform: facing {kit.written(unit.pose.facing)}"
                )
            away = not unit.on_table and turn.JOINED not in unit.marks
            if away and play.order(f"{kit.written(unit.name)} move").legal:
                play.report(
                    book.RETURN_PHASE, f"{unit.name} had to return with the remaining moves"
                )

    def after_order(self, play: db.Play, order: db.Order, before: db.Position) -> None:
        obstacles.keep_fighting_across(play, order, before)
        buildings.step_up(play, order, before)
        super().after_order(play, order, before)
        if order.verb in ("lose", "beaten"):
            joining.after_losses(play, order.unit)
        for follow in self.after_orders:
            follow(play, order, before)
        joining.destroy_the_fallen(play)


@db.hookimpl
def register_systems() -> list[type[db.System]]:
    return [Warhammer6]
