"""The computer at the table: its turns, its hints, and the menu that gives it a side."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial

from rich.text import Text

from drillbook import Position
from drillbook.computer import Suggestion, combat_is_due, make_player, next_order
from drillbook.game import history_of
from drillbook.orders import manoeuvre_of, parse
from drillbook_tui.drafting.background_jobs import JobKind
from drillbook_tui.drafting.open_orders import BEATEN
from drillbook_tui.screens.dialogs import Choice, offer
from drillbook_tui.screens.play.game_actions import GameActions
from drillbook_tui.widgets.hints import NOTE, QUIET, join_lines, with_keys_marked

_MANNERS = {"computer": "", "cautious": ", cautiously", "bold": ", boldly"}
_SWITCHES = {
    "stand_in": ("Settle combats by Drillbook's own stand-in", "Fight the combats yourself"),
    "stepping": ("Step through its orders with enter", "Let it play without waiting"),
}


@dataclass
class Solo:
    """The computer's character for each side that it plays, and how a game against it goes."""

    characters: dict[str, str] = field(default_factory=dict)
    stand_in: bool = False
    stepping: bool = False
    """Whether each of its orders waits for `enter`."""


class Opponent:
    """Works out the computer's orders off the interface's thread, drafts each, and plays it."""

    pause = 0.9
    """Seconds for which an order is shown as a draft before it is played."""

    def __init__(self, actions: GameActions, solo: Solo) -> None:
        self.actions, self.state, self.game = actions, actions.state, actions.game
        self.screen, self.solo = actions.screen, solo
        self._player = cache(lambda side, character: make_player(character))
        self._seen: Position | None = None
        self._order: Suggestion | None = None
        self._is_hint = self._waits = False

    def follow_the_game(self) -> None:
        """Note the reason for an order that has just been played, and think about the next."""
        if (position := self.game.position) is self._seen:
            return
        log, order = self.game.log, self._order
        if order and log and log[-1].order == order and log[-1].unit and not self._is_hint:
            self.state.reasons.append((log[-1], order.reason))
        self._seen, self._order = position, None
        if players := {side: self._player(side, c) for side, c in self.solo.characters.items()}:
            work = partial(next_order, position, players, stand_in=self.solo.stand_in)
            self.state.jobs.start(JobKind.COMPUTER, lambda _: work(), self._decided)

    def hint(self) -> None:
        """Draft what the computer would do now."""
        if not self.state.measuring:
            self.screen.notify("A hint would measure for you: `h` allows that again.", markup=False)
            return
        work = partial(self.game.suggest, stand_in=self.solo.stand_in)
        self.state.jobs.start(JobKind.COMPUTER, lambda _: work(), self._hinted)
        self.state.changed()

    def settles_a_combat(self) -> bool:
        """Play the stand-in for the next combat, if it is in use and one is due."""
        due = self.solo.stand_in and not self.state.available.must_decide
        if due := due and combat_is_due(self.game.position):
            self.actions.play("stand-in")
        return due

    def prompt(self) -> Text | None:
        """What the computer is doing and why, unless the player has a draft of their own."""
        position, order = self.game.position, self._order
        if order is None:
            its_turn = position.side in self.solo.characters and not self.state.available.outcome
            thinking = its_turn and self.state.jobs.busy(JobKind.COMPUTER)
            return (
                Text(f"The computer is thinking for {position.side}…", QUIET) if thinking else None
            )
        if self._leaves_a_combat(order) and not self._is_hint and not self.state.draft.text:
            how = "`c` gives its result" if self.state.available.combat else "record its losses"
            advice = f"A combat is yours to fight: {how}, or `C` has the stand-in do it."
            return join_lines(with_keys_marked(advice), with_keys_marked("`n` ends its turn."))
        if self.state.draft.text != order:
            return None
        who = parse(position, order).unit or position.side
        why = Text.assemble(("Hint: " if self._is_hint else "Computer: ", NOTE), (who, "bold"))
        why.append(f" {order.reason}.")
        how = "`enter` plays it" if self._waits else "`esc` stops it, and `u` takes an order back"
        how += ", or change it first" * self._waits
        return join_lines(why, with_keys_marked(f"{how}."))

    def menu(self) -> None:
        def then_think(change: Callable[[], object]) -> None:
            change()
            self._seen = self._order = None
            self.state.reset()

        choices = [(label, partial(then_think, change)) for label, change in self._changes()]
        offer("The computer", choices)

    def _changes(self) -> Iterator[Choice]:
        solo = self.solo
        for side in reversed(self.game.position.sides):
            if side in solo.characters:
                yield f"Take {side} back from it", partial(solo.characters.pop, side)
                continue
            for name, manner in _MANNERS.items():
                yield f"Let it play {side}{manner}", partial(solo.characters.update, {side: name})
        for setting, (turn_on, turn_off) in _SWITCHES.items():
            is_on = getattr(solo, setting)
            yield turn_off if is_on else turn_on, partial(setattr, solo, setting, not is_on)

    def _leaves_a_combat(self, order: Suggestion) -> bool:
        return order == "next" and combat_is_due(self.game.position)

    def _is_secret(self, order: Suggestion) -> bool:
        read = parse(self.game.position, order)
        return bool(read.unit) and manoeuvre_of(self.game.position, read).secret

    def _hinted(self, order: Suggestion | None) -> None:
        self._order, self._is_hint, self._waits = order, True, True
        if order:
            self.state.write(order)
        self.state.changed()

    def _decided(self, order: Suggestion | None) -> None:
        self._order, self._is_hint = order, False
        if order is None or self._leaves_a_combat(order):
            self.state.changed()
            return
        # An order that was taken back waits, or there would be no getting past it.
        taken_back, decision = bool(history_of(self.game).undone), self.state.available.decision
        side = self.game.position.unit(decision.unit).side if decision else ""
        passes_over = decision and decision.choices[1:] and side not in self.solo.characters
        self._waits = taken_back or bool(order == "next" and passes_over)
        # Only the players know the result of a combat that they have fought.
        self._waits |= parse(self.game.position, order).verb == BEATEN and not self.solo.stand_in
        unseen = self._is_secret(order) or (order == "next" and not self._waits)
        if unseen and taken_back:
            self._order = None
            self.screen.notify("The computer's order is secret: `r` plays it again.", markup=False)
        elif unseen:
            self.actions.play(order)
        else:
            self._waits |= self.solo.stepping
            self.state.write(order, declared=True)
            self._play_soon(order)

    def _play_soon(self, order: Suggestion) -> None:
        def play() -> None:
            if self._order is not order or self.state.draft.text != order:
                return
            if self.screen.is_current and self.screen.focused is None:
                self.actions.play(order)
            else:
                self._play_soon(order)

        if not self._waits:
            self.screen.set_timer(self.pause, play)
