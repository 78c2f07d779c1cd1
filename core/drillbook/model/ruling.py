"""The referee's answer to an order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from drillbook.geometry.lengths import show
from drillbook.model.findings import Cost, Trail
from drillbook.model.pieces import Unit
from drillbook.model.rules import Breach, Odds, Remark, Rule
from drillbook.words import percent


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened as an order was played, with any dice rolled for it."""

    rule: Rule
    message: str
    dice: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    """Whether an order is legal, what it costs, and every rule that it breaks."""

    order: str
    """The order as it was given."""

    explicit: str
    """The order with whatever the referee found written out. This is what a save holds."""

    legal: bool
    """Whether it may be played: it breaks no rule, or is forced."""

    forced: bool = False
    """Whether it is legal only because the players agreed to it."""

    secret: bool = False
    """Whether it was given in secret. Then only `explicit` says what it was: do not show that."""

    unit: str = ""
    """The name of the unit ordered, if any."""

    measure: str = "in"
    """What its costs are in: `in`, `cm`, or the allowance's own measure, such as `points`."""

    spent: float = 0.0
    """The sum of the costs."""

    allowed: float | None = None
    """The most that could be spent, if there is a limit."""

    costs: Sequence[Cost] = ()
    breaches: Sequence[Breach] = ()
    odds: Sequence[Odds] = ()
    remarks: Sequence[Remark] = ()

    trails: Sequence[Trail] = ()
    """The ways that things go, besides those on the costs."""

    ghosts: Sequence[Unit] = ()
    """The units that it changes, as they would end if every roll went well."""

    events: Sequence[Event] = ()
    """What happened. Empty until the order is played."""

    @property
    def end(self) -> Unit | None:
        """The ghost of the unit ordered."""
        return next((ghost for ghost in self.ghosts if ghost.name == self.unit), None)

    @property
    def chance(self) -> float:
        """The chance that every roll it needs succeeds."""
        return float(math.prod(odds.chance for odds in self.odds))

    def __str__(self) -> str:
        verdict = "forced" if self.forced else "legal" if self.legal else "refused"
        lines = [f"{verdict}: {self.order}"]
        if self.costs and not any(breach.measured == self.spent for breach in self.breaches):
            limit = "" if self.allowed is None else f" of {show(self.allowed)}"
            lines.append(f"{sum_of_costs(self.costs)}{limit} {self.measure}")
        lines += [f"{breach.rule}: {breach.message}" for breach in self.breaches]
        happened = [f"{event.rule}: {event.message}" for event in self.events]
        foretold = [f"{remark.rule}: {remark.message}" for remark in self.remarks]
        lines += [line for line in foretold if line not in happened]
        lines += [f"{odds.rule}: {odds.label}: {percent(odds.chance)}" for odds in self.odds]
        return "\n  ".join(lines + happened)


def sum_of_costs(costs: Sequence[Cost], digits: int = 2) -> str:
    """Costs as a sum: `forward 2 + wheel 3.54 = 5.54`."""
    terms = " + ".join(f"{cost.label} {show(cost.amount, digits)}" for cost in costs)
    total = show(sum(cost.amount for cost in costs), digits)
    return f"{terms} = {total}" if len(costs) > 1 else terms or total
