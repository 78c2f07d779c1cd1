"""The order being drafted, and what the referee makes of it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from drillbook import Breach, OrderError, Plan, Position, Ruling, Unit
from drillbook.geometry import Point
from drillbook.orders import parse
from drillbook.questions import safer_move
from drillbook.referee import check, open_to, refereeing
from drillbook.search import find_plan, plan_charge
from drillbook.words import quote
from drillbook_tui.drafting.background_jobs import Cancelled


class Aim(NamedTuple):
    """Where the player has pointed, and the facing wanted there, if any."""

    at: Point
    facing: float | None = None


@dataclass(frozen=True, slots=True)
class Draft:
    """Some text, with its ruling or the reason that it cannot be read."""

    text: str = ""
    ruling: Ruling | None = None
    error: OrderError | None = None

    correction: Ruling | None = None
    """The nearest legal order, if this one is refused."""

    legal_verb: str = ""
    """Another kind of move of which the same steps are legal, if this one is refused."""

    search_failure: str = ""
    """What a search could not do. `why_not` has the rules that stood in its way."""

    why_not: Sequence[Breach] = ()

    plan: Plan | None = None
    """The plan that it is the first order of."""

    search_report: str = ""
    """What came of a search for a safer place."""

    withheld: str = ""
    """Why it has no ruling on show, in a game that is played without measuring first."""

    @property
    def ghost(self) -> Unit | None:
        """The unit ordered, as it would end."""
        return self.ruling.end if self.ruling else None

    @property
    def is_hopeless(self) -> bool:
        """Whether it is legal, but needs a roll that cannot succeed."""
        return bool(self.ruling and self.ruling.legal and self.ruling.chance == 0)


Drafter = Callable[[Cancelled], Draft]


def draft_text(position: Position, text: str) -> Draft:
    """Some text as a draft."""
    try:
        ruling = check(position, text) if text.strip() else None
    except OrderError as error:
        return Draft(text, error=error)
    refused = ruling and ruling.unit and not ruling.legal
    return Draft(text, ruling, legal_verb=_verb_that_is_legal(position, text) if refused else "")


def draft_deployment(position: Position, unit: str, cancelled: Cancelled) -> Draft:
    """The place that the referee would give a unit, written out so that keys can change it."""
    return draft_text(position, check(position, f"{quote(unit)} deploy").explicit)


def _verb_that_is_legal(position: Position, text: str) -> str:
    order = parse(position, text)
    if not order.steps or order.argument:
        return ""
    with refereeing(position, "listing what may be done"):
        kinds = open_to(position, position.unit(order.unit), later=True)
    for kind in kinds:
        fits = not kind.argument and all(step.form in kind.steps for step in order.steps)
        other = replace(order, verb=kind.verb)
        if fits and other != order and check(position, other).legal:
            return kind.verb
    return ""


def draft_move(position: Position, unit: str, aim: Aim, verb: str, cancelled: Cancelled) -> Draft:
    """The cheapest order to a place or, failing that, the one that ends nearest to it."""
    verbs = [verb] if verb else None
    found = find_plan(position, unit, aim.at, aim.facing, verbs=verbs, cancelled=cancelled)
    if found:
        return _first_order_of(position, found)
    search_failure = f"{unit} cannot get there"
    draft = _first_order_of(position, found.nearest) if found.nearest else Draft()
    return replace(draft, search_failure=search_failure, why_not=found.why_not)


def draft_charge(position: Position, unit: str, target: str, verb: str) -> Draft:
    """The best charge at a target. Failing that, one that is legal but hopeless, or why not."""
    if found := plan_charge(position, unit, target):
        return _first_order_of(position, found)
    if (declared := draft_text(position, f"{quote(unit)} {verb} {quote(target)}")).is_hopeless:
        return declared
    return Draft(search_failure=f"{unit} cannot charge {target}", why_not=found.why_not)


def draft_safer_move(position: Position, draft: Draft, limit: int, cancelled: Cancelled) -> Draft:
    """The move nearest to a draft's where every charge is under a `limit` in percent, or at 0."""
    assert draft.ruling is not None
    found = safer_move(position, draft.ruling, limit / 100 or math.ulp(0), cancelled=cancelled)
    safe = f"every charge is under {limit}%" if limit else "nobody could charge it"
    if not (found and found.end and draft.ruling.end):
        return replace(draft, search_report=f"No place was found where {safe}.")
    if found is draft.ruling:
        return replace(draft, search_report=f"Already {safe}.")
    moved = position.show(math.dist(found.end.anchor.at, draft.ruling.end.anchor.at))
    return Draft(found.order, found, search_report=f"Moved {moved}, to where {safe}.")


def _first_order_of(position: Position, found: Plan) -> Draft:
    return replace(draft_text(position, found.orders[0]), plan=found)
