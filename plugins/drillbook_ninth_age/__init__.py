"""The 9th Age: Fantasy Battles, 3rd edition: ranked blocks that snake, in inches."""

from collections.abc import Iterator, Mapping
from typing import Any

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import (
    ambush,
    deployment,
    fleeing,
    format_1,
    health,
    panic,
    random_movement,
    roster,
    sight,
    states,
    summoning,
)
from drillbook_ninth_age import rules as book
from drillbook_ninth_age.characters import formation, in_a_unit, joining
from drillbook_ninth_age.charges import charge_move, charge_out, declaring, reactions
from drillbook_ninth_age.combat import melee
from drillbook_ninth_age.combat import orders as combat_orders
from drillbook_ninth_age.movement import (
    advance_and_march,
    any_move,
    last_move,
    pivots,
    reform,
    spacing,
    sweeping,
)
from drillbook_ninth_age.troops import TRAITS


class NinthAge(kit.ChargeSystem):
    id = "ninth-age"
    name = "The 9th Age"
    summary = (
        "Ranked blocks that snake forward by their front edge, under the 3rd edition: from"
        " deployment to pursuit, with characters and panic. The players roll for wounds."
    )
    api = 1
    measure = "in"
    table = "72x48in"
    base = "25x25mm"
    phases = states.PHASES
    Profile = states.Profile
    Extras = formation.Extras
    rules = book.RULES
    manoeuvres = (
        advance_and_march.Advance(),
        advance_and_march.March(),
        advance_and_march.March(and_shoot=True),
        reform.Reform(),
        declaring.Declare(book.CHARGE_DECLARE, states.CHARGE),
        charge_move.ChargeMove(book.CHARGE_DECLARE, states.CHARGE_MOVES),
        reactions.Hold(book.CHARGE_DECLARE),
        reactions.Flee(book.CHARGE_DECLARE),
        declaring.Redirect(book.CHARGE_DECLARE, states.CHARGE),
        fleeing.Rally(book.FLEE, states.RALLY),
        pivots.PostCombatPivot(),
        joining.Join(),
        in_a_unit.Detach(),
        in_a_unit.Place(),
        in_a_unit.Standard(),
        sweeping.Sweep(),
        charge_out.ChargeOut(),
        *combat_orders.ORDERS,
        ambush.Ambush(ambush.AMBUSH, states.MOVEMENT),
        ambush.AmbushWith(),
        random_movement.RandomMove(book.RANDOM_MOVEMENT, states.MOVEMENT),
        any_move.MagicalMove(),
        joining.MagicalJoin(),
        in_a_unit.MagicalDetach(),
        summoning.Summon(),
        joining.Reveal(),
        deployment.Deploy(),
        deployment.Vanguard(),
        deployment.TakeAdvantage(),
        deployment.FirstTurn(),
        health.Wound(),
        health.Heal(),
        health.Raise(),
        panic.Panic(),
    )
    terrain = {
        "forest": db.TerrainKind("Dangerous to mounted units.", "wood"),
        "ruins": db.TerrainKind("Dangerous to all but striders.", "hazard"),
        "wall": db.TerrainKind("Dangerous to constructs.", "wall"),
        "water": db.TerrainKind("Dangerous to units in metal armour.", "water"),
        "field": db.TerrainKind("No effect on movement.", "rough"),
        "hill": db.TerrainKind("Hides what is behind it.", "hill", blocks_sight=True),
    }
    traits = TRAITS
    marks = (states.SHAKEN, states.SUMMONED, states.NOT_SCORING)
    turn_marks = (states.NO_SHOOTING, states.FAILED_CHARGE, ambush.ARRIVING)
    troops = {
        "foot": {"models": 20, "files": 5, "profile": {"mobility": 4, "charge": 4}},
        "fast": {
            "base": "25x50mm",
            "models": 5,
            "files": 5,
            "profile": {"mobility": 8, "charge": 8, "height": 2},
            "traits": ["mounted", "swiftstride"],
        },
        "vehicle": {
            "base": "50x100mm",
            "models": 1,
            "profile": {"mobility": 6, "charge": 7, "height": 3},
            "traits": ["construct", "mounted", "swiftstride"],
        },
    }
    going = {"rough": "forest"}

    def enlist(self, selection: db.Selection) -> Iterator[Mapping[str, Any] | str]:
        return roster.enlist(selection)

    def basic_move(self, unit: db.Unit) -> float:
        return float(unit.profile.mobility)

    def muster(self, unit: db.Unit) -> db.Unit:
        if unit.models[0].base.round or unit.models[0].base.oval:
            raise ValueError("bases are rectangles in this game: give two lengths, as in 25x25mm")
        return formation.mustered(unit)

    def guides(self, position: db.Position, unit: db.Unit) -> Iterator[db.Guide]:
        front = unit.pose.shifted(ahead=unit.depth / 2)
        arc = kit.arc(front, unit.width, sight.ARC, kit.RolledCharge.of(position).longest(unit))
        yield db.Guide("front arc, to its longest charge", arc)
        if position.phase == states.MOVEMENT:
            yield db.Guide(
                "others end outside this", [s.grown(spacing.STANDING) for s in unit.ground]
            )

    def start_turn(self, play: db.Play) -> None:
        super().start_turn(play)
        deployment.lose_the_undeployed(play)

    def start_phase(self, play: db.Play) -> None:
        super().start_phase(play)
        last_move.forget(play)
        formation.tidy_up(play)
        if play.position.phase == states.MOVEMENT:
            ambush.roll_for_arrivals(play)

    def after_order(self, play: db.Play, order: db.Order, before: db.Position) -> None:
        formation.tidy_up(play)
        super().after_order(play, order, before)
        formation.tidy_up(play)  # The melee may have cost more models.
        pivots.note_the_freed(play, order, before)
        melee.settle_who_may_pivot(play, order)
        last_move.after_order(play, order, before)
        deployment.note_who_finished_first(play, before)

    def _as_in_format_1(self) -> db.System:
        return format_1.as_it_was(self)


@db.hookimpl
def register_systems() -> list[type[db.System]]:
    return [NinthAge]
