"""A scenario's mission: where each side deploys, what they fight for, and for how long."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from drillbook.geometry.gaps import within
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Shape
from drillbook.model.pieces import DESTROYED, Unit
from drillbook.model.turn_order import Outcome

DEPLOYMENT = "deployment"
"""The phase, before the first turn, in which a mission's units are set down."""

TO_DEPLOY, RESERVE = "to-deploy", "reserve"
"""The marks of a unit that waits to be set down, and of one that was kept off the table."""

_NOT_COUNTED = frozenset({"fleeing", "shaken", "not-scoring"})


@dataclass(frozen=True, slots=True)
class Objective:
    """A place that is held by the side with most models within its `radius`."""

    name: str
    at: Point
    radius: float

    @property
    def ground(self) -> Sequence[Shape]:
        """The circle within which models count."""
        return (Shape.circle(self.at, self.radius),)

    def holder(self, units: Iterable[Unit]) -> str | None:
        """Its side, or None in a tie. The `fleeing`, `shaken` and `not-scoring` do not count."""
        return _side_with_most(models_counted(self, units))


def models_counted(objective: Objective, units: Iterable[Unit]) -> Counter[str]:
    """How many of each side's models count for an objective."""
    return Counter(
        unit.side
        for unit in units
        if _NOT_COUNTED.isdisjoint(unit.marks) and within(unit, objective, 0)
        for model in unit.models
        if _NOT_COUNTED.isdisjoint(model.marks) and within(model, objective, 0)
    )


@dataclass(frozen=True, slots=True)
class Mission:
    """A scenario's `mission`: the last turn, each side's zone and the objectives, if it has any."""

    turns: int | None = None
    zones: Mapping[str, Sequence[Shape]] = field(default_factory=dict, hash=False)
    objectives: Sequence[Objective] = ()

    def standing(self, units: Sequence[Unit]) -> Outcome:
        """The result if the game ended now: each objective scores 1 for the side that holds it."""
        score = Counter(filter(None, (each.holder(units) for each in self.objectives)))
        return Outcome(_side_with_most(score), score)


def waits_to_deploy(unit: Unit) -> bool:
    return TO_DEPLOY in unit.marks and DESTROYED not in unit.marks


def _side_with_most(counts: Mapping[str, int]) -> str | None:
    best = [side for side, count in counts.items() if count == max(counts.values())]
    return best[0] if len(best) == 1 else None
