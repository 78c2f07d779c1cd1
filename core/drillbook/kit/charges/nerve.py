"""A test of nerve, whatever a game calls it: Leadership, Discipline or morale."""

from dataclasses import dataclass

from drillbook.model.pieces import Unit
from drillbook.model.play import Play
from drillbook.model.rules import Odds, Rule


@dataclass(frozen=True)
class NerveTest:
    """A unit needs this score or less on 2D6. `purpose` finishes "needs 7 or less to ..."."""

    rule: Rule
    unit: Unit
    needed: int
    purpose: str

    @property
    def odds(self) -> Odds:
        """Its chance of passing, for `judge`."""
        label = f"{self.needed} or less on 2D6 to {self.purpose}"
        return self.rule.odds(label, 2, lambda dice: sum(dice) <= self.needed)

    def roll(self, play: Play) -> bool:
        """Take the test, for `resolve`. True if it is passed."""
        why = f"{self.unit.name} needs {self.needed} or less to {self.purpose}"
        return sum(play.roll(self.rule, 2, why)) <= self.needed
