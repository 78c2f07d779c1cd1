"""What every automatic player does in a turn, and whose order comes next in a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, product
from random import Random

import numpy as np

from drillbook.computer.abilities import Abilities
from drillbook.computer.charging import follows_the_moves
from drillbook.computer.deploying import places_at_edge, places_in_zone
from drillbook.computer.drafts import Turnings, moves_open_to, open_to, usual_move
from drillbook.computer.journeys import Atlas
from drillbook.geometry.gaps import gap, within
from drillbook.geometry.visibility_graph import Floats
from drillbook.kit.movement.legs import FORWARD
from drillbook.model.forms import written
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.mission import waits_to_deploy
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.search_results import Suggestion
from drillbook.model.system import Decision
from drillbook.orders.parser import parse
from drillbook.orders.stand_in import BEATEN, StandIn, bulk, unfought_combats
from drillbook.orders.vocabulary import manoeuvre_of
from drillbook.orders.wordings import wordings
from drillbook.referee import playing, turns
from drillbook.referee.candidates import candidate_orders
from drillbook.referee.deploying import is_deploying
from drillbook.referee.secrets import without_secrets
from drillbook.words import quote

DOES_WHAT_IS_DUE = "does what is due"
_PLACES_JUDGED, _SIMPLE_ORDERS_JUDGED = 40, 30
_SHARES_COMING_ON = (2, 1.5, 1, 0.5, 0)
"""Of a unit's ordinary move."""


class Player(ABC):
    """It goes through a side's turn, and leaves each choice to a subclass. It serves one game.

    Its `seed` varies its choices from game to game, and has nothing to do with the dice.
    """

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed
        self.turnings: Turnings = {}
        self._abilities: dict[str, Abilities] = {}
        self._atlas: Atlas | None = None
        self._declined: dict[tuple[str, str], Hashable] = {}

    @abstractmethod
    def place_merits(
        self, position: Position, unit: Unit, x: Floats, y: Floats
    ) -> tuple[Floats, str]:
        """How good each place is for a unit that is to be set down, and why it takes the best."""

    @abstractmethod
    def charge(
        self, position: Position, unit: Unit, kinds: Sequence[Manoeuvre]
    ) -> Suggestion | None:
        """A unit's charge with one of these manoeuvres, if it is to make one."""

    @abstractmethod
    def move(
        self, position: Position, unit: Unit, kinds: Sequence[Manoeuvre], *, must: bool
    ) -> Suggestion | None:
        """A unit's move with one of these manoeuvres. Unless it `must` move, it may stay."""

    def answers(self, position: Position, decision: Decision) -> Iterable[Suggestion]:
        """The choices that it would take, the best first."""
        return (Suggestion(choice, DOES_WHAT_IS_DUE) for choice in decision.choices)

    def in_order(self, position: Position, units: Sequence[Unit]) -> Sequence[Unit]:
        """Some units in the order in which it would deal with them."""
        return units

    def hosts(self, position: Position, unit: Unit) -> Sequence[Unit]:
        """The units that it would deploy a unit in, the best first, if the rules let it."""
        return ()

    def random(self, position: Position, unit: Unit) -> Random:
        """Chance that is the same whenever this player considers this unit in this phase."""
        return Random(f"{self.seed} {position.turn} {position.phase} {unit.name}")

    def abilities(self, position: Position, unit: Unit) -> Abilities:
        """What a unit can do, as it was when first met."""
        if unit.name not in self._abilities:
            self._abilities[unit.name] = Abilities(position, unit)
        return self._abilities[unit.name]

    def atlas(self, position: Position) -> Atlas:
        """The ways over the table, which are worked out once."""
        self._atlas = self._atlas or Atlas(position, self.abilities)
        return self._atlas

    def stride(self, position: Position, unit: Unit) -> float:
        """About a unit's ordinary move."""
        return max(usual_move(position, unit), self.abilities(position, unit).pace / 2)

    def in_range(self, position: Position, unit: Unit, chance: float) -> list[Unit]:
        """The enemies near enough for a charge with some chance, the nearest first.

        A charge is slow to judge, and slowest when it is hopeless.
        """
        charge = self.abilities(position, unit).charge
        reach = charge.range_at(chance) if charge.range_at() else usual_move(position, unit)
        near = position.enemies_within(unit, reach, of=unit)
        fresh = (each for each in near if not within(unit, each, position.contact))
        return sorted(fresh, key=lambda each: gap(unit, each))

    def order_for(self, position: Position, side: str) -> Suggestion | None:
        """A side's next order, or None if it has no more to do before the phase ends."""
        # It only has orders judged, which rolls no dice, and never on a table with a secret order.
        known = without_secrets(position)
        with playing.refereeing(known, f"choosing an order for {side}"):
            return None if turns.outcome(known) else self._order_for(known, side)

    def _order_for(self, position: Position, side: str) -> Suggestion | None:
        decision = turns.pending(position)
        ours = decision if decision and position.unit(decision.unit).side == side else None
        if decision and not decision.optional:
            return self._decide(position, ours) if ours else None
        own = [unit for unit in position.units if unit.side == side and unit.on_table]
        free = [unit for unit in own if turns.may_act(position, unit)]
        units = self.in_order(position, free) if free else ()
        return (
            self._bring_on(position, side)
            or self._first_charge(position, units, late=False)
            or (self._take_option(position, ours) if ours else None)
            or self._first_move(position, units)
            or self._first_charge(position, units, late=True)
            or self._pass_the_go(position, side)
        )

    def _decide(self, position: Position, decision: Decision) -> Suggestion | None:
        unit = position.unit(decision.unit)
        if is_deploying(position) and waits_to_deploy(unit):
            due = map(position.unit, turns.acting_units(position))
            ours = [each for each in due if each.side == unit.side] or [unit]
            return self._deploy(position, self.in_order(position, ours)[0])
        kinds = [each for each in moves_open_to(position, unit) if each.verb in decision.also]
        if kinds and unit.on_table and (move := self.move(position, unit, kinds, must=True)):
            return move
        plain = (Suggestion(choice, DOES_WHAT_IS_DUE) for choice in decision.choices)
        return _first_legal(position, [*self.answers(position, decision), *plain])

    def _take_option(self, position: Position, decision: Decision) -> Suggestion | None:
        """An answer that the rules do not wait for. The result of a combat is never its to give."""
        for answer in self.answers(position, decision):
            order = parse(position, answer)
            if order.verb == BEATEN or not _is_legal(position, answer):
                continue
            if order.unit and manoeuvre_of(position, order).uses:
                return answer
            # One that spends nothing might be offered for ever, so it is tried with sample dice.
            after, _ = playing.play_order(playing.for_a_preview(position), answer)
            if turns.pending(after) != decision:
                return answer
        return None

    def _deploy(self, position: Position, unit: Unit) -> Suggestion:
        anywhere = Suggestion(f"{quote(unit.name)} deploy", "goes wherever there is room")
        joinings = (
            Suggestion(
                f"{quote(unit.name)} deploy {written(host.pose.at, 2)}", f"joins {host.name}"
            )
            for host in self.hosts(position, unit)
        )
        return (
            _first_legal(position, joinings)
            or self._set_down(position, unit, "deploy", *places_in_zone(position, unit))
            or anywhere
        )

    def _bring_on(self, position: Position, side: str) -> Suggestion | None:
        """A unit that is off the table comes on as soon as the rules let it."""
        away = (unit for unit in position.units if unit.side == side and not unit.on_table)
        for unit in away if position.turn else ():
            kinds = [each for each in open_to(position, unit) if each.uses and not each.charges]
            for kind in (each for each in kinds if each.argument):
                if any(each.blanks == ("X Y",) for each in wordings(kind.argument)):
                    places = places_at_edge(position, unit)
                    if order := self._set_down(position, unit, kind.verb, *places):
                        return order
            if order := _first_legal(position, _ways_back_on(position, unit, kinds)):
                return order
        return None

    def _set_down(
        self, position: Position, unit: Unit, verb: str, x: Floats, y: Floats
    ) -> Suggestion | None:
        merits, reason = self.place_merits(position, unit, x, y) if len(x) else (x, "")
        best = np.argsort(-merits, kind="stable")[:_PLACES_JUDGED]
        orders = (f"{quote(unit.name)} {verb} {written((x[n], y[n]), 2)}" for n in best)
        return _first_legal(position, (Suggestion(order, reason) for order in orders))

    def _first_charge(
        self, position: Position, units: Sequence[Unit], *, late: bool
    ) -> Suggestion | None:
        """A `late` charge is made model by model, and may end the side's other moves.

        The largest are asked first, so that a small unit knows what help it will have.
        """
        for unit in sorted(units, key=bulk, reverse=True):
            kinds = [
                each
                for each in open_to(position, unit)
                if follows_the_moves(each) == late and (late or each.charges)
            ]
            if charge := self._unless_declined(position, unit, kinds, self.charge):
                return charge
        return None

    def _first_move(self, position: Position, units: Sequence[Unit]) -> Suggestion | None:
        for unit in units:
            # A free move may spoil the unit's own, so it is kept until that has been made.
            kinds = moves_open_to(position, unit)
            kinds = [each for each in kinds if each.uses] or kinds
            if move := self._unless_declined(position, unit, kinds, partial(self.move, must=False)):
                return move
        return None

    def _unless_declined(
        self,
        position: Position,
        unit: Unit,
        kinds: Sequence[Manoeuvre],
        choose: Callable[[Position, Unit, Sequence[Manoeuvre]], Suggestion | None],
    ) -> Suggestion | None:
        """What it has declined in this phase is asked again only if a neighbour or enemy moves."""
        if not kinds:
            return None
        near = position.units_within(unit, usual_move(position, unit))
        watched = ((each.pose, each.size) for each in (*near, *enemies_of(position, unit)))
        key, now = (unit.name, kinds[0].verb), (position.turn, position.phase, *kinds, *watched)
        if self._declined.get(key) == now:
            return None
        if (order := choose(position, unit, kinds)) is None:
            self._declined[key] = now
        return order

    def _pass_the_go(self, position: Position, side: str) -> Suggestion | None:
        """Where the sides share a turn, to end the phase would rob the others of their moves."""
        if side != position.side or turns.turns_by(position) == "sides":
            return None
        for unit in turns.to_move(position, free_moves=False):
            kinds = [each for each in moves_open_to(position, unit) if each.uses]
            spending = {each.verb: each for each in open_to(position, unit) if each.uses}
            simple = (o for o in candidate_orders(position, unit) if o.verb in spending)
            cheapest = sorted(
                islice(simple, _SIMPLE_ORDERS_JUDGED),
                key=lambda order: (bool(spending[order.verb].spends), bool(order.steps)),
            )
            orders = [Suggestion(order, "takes its go") for order in cheapest]
            move = self.move(position, unit, kinds, must=True) if kinds and unit.on_table else None
            if order := move or _first_legal(position, orders):
                return order
        return None


def next_order(
    position: Position, players: Mapping[str, Player], *, stand_in: bool
) -> Suggestion | None:
    """The next order from these sides' players. None if the game is over, or waits for another.

    With `stand_in` they settle their turn's combats before they end it.
    """
    for side in sorted(players, key=lambda side: side != position.side):
        if order := players[side].order_for(position, side):
            return order
    with playing.refereeing(position, "ending the phase"):
        waits = turns.outcome(position) or turns.blocking_decision(position)
    if waits or position.side not in players:
        return None
    if not combat_is_due(position):
        return Suggestion("next", "has no more to do in this phase")
    if stand_in:
        return Suggestion(StandIn.verb, "settles a combat by Drillbook's own simple rule")
    return Suggestion("next", "has no more to do: fight the combats first")


def combat_is_due(position: Position) -> bool:
    """Whether it is the turn's last phase, and some combat has not had its round."""
    with playing.refereeing(position, "finding the combats"):
        last = position.turn > 0 and position.phase == position.system.phases[-1]
        return last and bool(unfought_combats(position))


def enemies_of(position: Position, unit: Unit) -> list[Unit]:
    """A unit's enemies on the table."""
    return [each for each in position.units if each.ground and position.are_enemies(unit, each)]


def _ways_back_on(
    position: Position, unit: Unit, kinds: Sequence[Manoeuvre]
) -> Iterator[Suggestion]:
    """Moves straight in from the edge, the longest first, and last those that only come on."""
    returns = [each for each in kinds if each.steps_optional and not each.argument]
    for share, kind in product(_SHARES_COMING_ON, returns):
        order = f"{quote(unit.name)} {kind.verb}"
        if not share:
            yield Suggestion(order, "comes back on")
        elif FORWARD in kind.steps:
            length = written(share * usual_move(position, unit), 2)
            yield Suggestion(f"{order}: forward {length}", "comes back on")


def _first_legal(position: Position, orders: Iterable[Suggestion]) -> Suggestion | None:
    return next((order for order in orders if _is_legal(position, order)), None)


def _is_legal(position: Position, order: str) -> bool:
    return playing.check(position, order, odds=False).legal
