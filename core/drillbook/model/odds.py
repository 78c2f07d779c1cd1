"""The exact odds of a throw of dice."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product

MOST_THROWS = 6**9
"""The most ways that dice can fall for `chance` to count them, which takes a few seconds."""


def chance(dice: int, succeeds: Callable[[tuple[int, ...]], bool], sides: int = 6) -> float:
    """The exact chance that a roll of some dice passes a test, from every way they can fall."""
    throws = int(sides**dice)
    if throws > MOST_THROWS:
        raise ValueError(
            f"{dice}D{sides} can fall in {throws:,} ways, which is too many to try:"
            " work the chance out from kit.dice_totals, or from the chance for one die"
        )
    return sum(map(succeeds, product(range(1, sides + 1), repeat=dice))) / throws


def sum_of_kept(dice: Iterable[int], keep: int | None = None) -> int:
    """The sum of all the dice, of the `keep` highest or, if that is negative, of the lowest."""
    return sum(sorted(dice, reverse=(keep or 0) > 0)[: keep if keep is None else abs(keep)])


@cache
def dice_totals(dice: int, keep: int | None = None) -> Mapping[int, Fraction]:
    """The exact chance of each total on some D6, counting them all or only the `keep` highest.

    A negative `keep` counts so many of the lowest.
    """
    ways: dict[int, int] = defaultdict(int)
    for throw in combinations_with_replacement(range(1, 7), dice):
        repeats = math.prod(map(math.factorial, Counter(throw).values()))
        ways[sum_of_kept(throw, keep)] += math.factorial(dice) // repeats
    return {total: Fraction(count, 6**dice) for total, count in sorted(ways.items())}
