"""Asking the players for what only they know of a round of combat: its losses, and its margin."""

from collections.abc import Callable, Sequence
from functools import partial

from drillbook import Unit
from drillbook.words import counted, listed, quote
from drillbook_tui.drafting.open_orders import BEATEN, unfought_units
from drillbook_tui.screens.dialogs import Ask, Choice, offer, read_number
from drillbook_tui.screens.play.game_actions import GameActions

_WIDEST_MARGIN = 999


class CombatQuestions:
    """Asks for each unit's losses and records them, and then drafts the loser's test.

    Leaving a question records nothing more. What follows the test comes as the game's decisions.
    """

    def __init__(self, actions: GameActions) -> None:
        self.actions, self.state = actions, actions.state
        self.units = self.state.available.combat

    def check_before(self, end_turn: Callable[[], object]) -> None:
        """End the turn, but only once the players have agreed to leave any combat unfought."""
        if not (units := unfought_units(self.state.game.position, self.state.available)):
            end_turn()
            return
        fight = ("Fight it now", self.ask_for_losses)
        go_back = ("Go back: it is fought in the turn's last phase", self.state.clear)
        choices = [fight if self.units else go_back, ("End the turn without it", end_turn)]
        names = listed((unit.name for unit in units), most=6)
        offer(f"A combat has not been fought: {names}.", choices)

    def ask_for_losses(self, losses: Sequence[int] = ()) -> None:
        if len(losses) == len(self.units):
            self._record(losses)
            return
        unit = self.units[len(losses)]
        question = f"How many of its {counted(unit.size, 'model')} did {unit.name} lose?"
        ask = Ask(question, partial(read_number, 0, unit.size), hint="0")
        ask.then(lambda lost: self.ask_for_losses([*losses, lost]))

    def _record(self, losses: Sequence[int]) -> None:
        for unit, lost in zip(self.units, losses, strict=True):
            if lost:
                self.actions.play(f"{quote(unit.name)} lose {lost}")
        fought = {unit.name for unit in self.units}
        # If one side has been wiped out, the combat that is now due is another.
        if left := [unit for unit in self.state.available.combat if unit.name in fought]:
            self._ask_who_lost(left)

    def _ask_who_lost(self, units: Sequence[Unit]) -> None:
        position = self.state.game.position
        friends = [unit for unit in units if not position.are_enemies(units[0], unit)]
        choices: list[Choice] = [
            (f"{side[0].side}: {listed(u.name for u in side)}", partial(self._ask_margin, side[0]))
            for side in filter(None, (friends, [unit for unit in units if unit not in friends]))
        ]
        draw = ("It was a draw", partial(self._draft, units[0], 0))
        offer("Who lost the round?", [*choices, draw])

    def _ask_margin(self, loser: Unit) -> None:
        read = partial(read_number, 1, _WIDEST_MARGIN)
        Ask(f"By how much did {loser.side} lose?", read, hint="1").then(partial(self._draft, loser))

    def _draft(self, loser: Unit, margin: int) -> None:
        self.state.write(f"{quote(loser.name)} {BEATEN} {margin}")
