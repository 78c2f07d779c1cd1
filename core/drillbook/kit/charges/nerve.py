"""A test of nerve, whatever a game calls it: Leadership, Discipline or morale."""

from dataclasses import dataclass, replace
from typing import Self

from drillbook.model.odds import dice_totals, sum_of_kept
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

    extra_dice: int = 0
    """Dice rolled besides the two. The highest two count or, if this is negative, the lowest."""

    reroll: bool = False
    """Whether a failure is rolled again, once."""

    automatic: bool | None = None
    """True if it is passed without a roll, and False if it is failed without one."""

    def modified(self, by: int) -> Self:
        """With so much added to the score needed."""
        return replace(self, needed=self.needed + by)

    @property
    def odds(self) -> Odds:
        """Its chance of passing, for `judge`."""
        if self.automatic is not None:
            return Odds(self.rule, self._without_a_roll, float(self.automatic))
        count = 2 + abs(self.extra_dice)
        totals = dice_totals(count, self._kept)
        fails = sum(share for total, share in totals.items() if total > self.needed)
        dice = f"the {self._which_two} of {count}D6" if self.extra_dice else "2D6"
        label = f"{self.needed} or less on {dice} to {self.purpose}"
        if self.reroll:
            return Odds(self.rule, f"{label}, with a re-roll", float(1 - fails**2))
        return Odds(self.rule, label, float(1 - fails))

    def roll(self, play: Play) -> bool:
        """Take the test, for `resolve`. True if it is passed."""
        if self.automatic is not None:
            play.report(self.rule, f"{self.unit.name} {self._without_a_roll}")
            return self.automatic
        why = f"{self.unit.name} needs {self.needed} or less to {self.purpose}"
        why += f", on the {self._which_two}" if self.extra_dice else ""
        labels = (why, f"{why} (a re-roll)")[: 1 + self.reroll]
        rolls = (play.roll(self.rule, 2 + abs(self.extra_dice), label) for label in labels)
        return any(sum_of_kept(dice, self._kept) <= self.needed for dice in rolls)

    @property
    def _kept(self) -> int:
        return -2 if self.extra_dice < 0 else 2

    @property
    def _which_two(self) -> str:
        return "lowest two" if self.extra_dice < 0 else "highest two"

    @property
    def _without_a_roll(self) -> str:
        return f"{'passes' if self.automatic else 'fails'} its test to {self.purpose} with no roll"
