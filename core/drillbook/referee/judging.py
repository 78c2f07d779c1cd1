"""Judging one unit's order in the position where it would be played. Nothing here rolls."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from drillbook.geometry.lengths import EPSILON, digits_apart, show
from drillbook.model.elevation import has_floors
from drillbook.model.findings import Cost, Finding, Ghost, Trail
from drillbook.model.forms import Order
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.mission import DEPLOYMENT
from drillbook.model.pieces import DESTROYED, Unit
from drillbook.model.position import Position
from drillbook.model.rulebook import ONE_MOVE, OUT_OF_PLAY, TURN_ORDER, WRONG_MOVE
from drillbook.model.rules import Allowance, Breach, Odds, Remark
from drillbook.model.ruling import Ruling, sum_of_costs
from drillbook.model.system import Decision, has_house_rules, system_of
from drillbook.orders.bookkeeping import BookkeepingOrder
from drillbook.orders.free_hand import Heal, Wound
from drillbook.orders.parser import parse
from drillbook.orders.vocabulary import manoeuvre_of, vocabulary_of
from drillbook.referee.deploying import is_deploying
from drillbook.referee.landing import landing
from drillbook.referee.turns import (
    acting_units,
    blocking_decision,
    may_act,
    outcome,
    phase_for,
    shortfalls,
    turns_by,
)
from drillbook.words import listed


def trial(position: Position, text: str) -> Ruling:
    """The ruling on a unit's order, leaving out everything that `bars` it."""
    return judge(position, parse(position, text), text, barring=False)[1]


def judge(
    position: Position, order: Order, text: str, *, barring: bool = True
) -> tuple[Order, Ruling]:
    """The order written out in full, and its ruling."""
    unit = position.unit(order.unit)
    words = vocabulary_of(system_of(position))
    manoeuvre = words.manoeuvre(unit, order.verb)
    barred = list(reasons_barred(position, unit, manoeuvre, order) if barring else ())
    findings: list[Finding] = [*barred]
    explicit = text
    if not any(breach.fatal for breach in barred):
        if (full := manoeuvre.complete(position, order)) is not None:
            forced, order = order.forced, parse(position, full)
            explicit = f"force {full}" if forced and not order.forced else full
            order = replace(order, forced=forced)
            if (other := words.manoeuvre(unit, order.verb)) is not manoeuvre:
                manoeuvre = other
                findings += reasons_barred(position, unit, manoeuvre, order) if barring else ()
        findings += manoeuvre.judge(position, order)
        findings += _landing_breaches(position, findings)
    ruling = build_ruling(position, order, text, explicit, findings)
    if has_house_rules(position) and (
        more := list(system_of(position).house_rules(position, order, ruling))
    ):
        ruling = build_ruling(position, order, text, explicit, findings + more)
    return order, ruling


def judge_for_no_unit(position: Position, order: Order, text: str) -> Ruling:
    """The ruling on an order such as `roll`, which only the end of the game bars."""
    findings: list[Finding] = [*game_over(position)]
    findings += manoeuvre_of(position, order).judge(position, order)
    findings += _landing_breaches(position, findings)
    return build_ruling(position, order, text, text, findings)


def game_over(position: Position) -> list[Breach]:
    """The refusal of any order at all, if the game has ended."""
    ended = outcome(position)
    return [TURN_ORDER.breach(f"the game is over: {ended}", fatal=True)] if ended else []


def not_its_go(position: Position, unit: Unit) -> str:
    """Whose turn or go it is, for a unit that may not act."""
    acting = acting_units(position)
    if acting and not (is_deploying(position) and unit.side != position.side):
        names = listed(acting, "or", most=3)
        return f"it is {names}' go" if names.endswith("s") else f"it is {names}'s go"
    what = "turn" if turns_by(position) == "sides" else "go"
    return f"it is {position.side}'s {what}, and {unit.name} is {unit.side}'s"


def decision_breach(decision: Decision) -> Breach:
    """The refusal of an order that is not an answer to the decision due."""
    choices = listed(map(repr, decision.choices), "or", most=5)
    rule = decision.rule or TURN_ORDER
    which = "an order such as " if decision.also else ""
    return rule.breach(f"{decision.prompt} First give {which}{choices}")


def answers_decision(position: Position, decision: Decision, order: Order) -> bool:
    """Whether an order may be given while a decision is due. A game's own `wound` or `heal` may."""
    choices = (parse(position, choice) for choice in decision.choices)
    return order.verb in (*decision.also, Wound.verb, Heal.verb) or any(
        (choice.unit, choice.verb) == (order.unit, order.verb) for choice in choices
    )


def reasons_barred(
    position: Position, unit: Unit, manoeuvre: Manoeuvre, order: Order
) -> Iterator[Breach]:
    """Why a unit may not be given an order now, however its steps would turn out."""
    if (over := game_over(position)) or isinstance(manoeuvre, BookkeepingOrder):
        yield from over
        return
    name, verb = unit.name, manoeuvre.verb
    if is_deploying(position) and DEPLOYMENT not in manoeuvre.phases:
        yield TURN_ORDER.breach(f"every unit must deploy before any can {verb}", fatal=True)
        return
    if DESTROYED in unit.marks or not (unit.on_table or manoeuvre.from_off_table):
        state = "destroyed" if DESTROYED in unit.marks else "off the table"
        yield OUT_OF_PLAY.breach(f"{name} is {state}", fatal=True)
        return
    if not manoeuvre.fits(unit):
        yield WRONG_MOVE.breach(f"{name} is not a kind of unit that can {verb}", fatal=True)
        return
    if not (manoeuvre.any_side or may_act(position, unit)):
        yield TURN_ORDER.breach(not_its_go(position, unit))
    elif (decision := blocking_decision(position)) and not answers_decision(
        position, decision, order
    ):
        yield decision_breach(decision)
    elif phase_for(position, manoeuvre) is None:
        phases = listed(manoeuvre.phases, "or")
        yield TURN_ORDER.breach(f"{verb} belongs to the {phases} phase, which has gone by")
    if manoeuvre.uses and position.has_used(unit, manoeuvre.uses):
        yield ONE_MOVE.breach(f"{name} has had its {manoeuvre.uses} this turn")
    for step in order.steps:
        if step.form not in manoeuvre.steps:
            rule = manoeuvre.forbidden.get(step.form)
            message = f"{str(step)!r} cannot be part of this {verb}"
            yield (rule or WRONG_MOVE).breach(message, fatal=rule is None)
    yield from shortfalls(position, unit, manoeuvre)
    yield from manoeuvre.bars(position, unit)


def _landing_breaches(position: Position, findings: list[Finding]) -> list[Breach]:
    ghosts = {each.unit.name: each for each in findings if type(each) is Ghost}
    moving = [ghost.unit for ghost in ghosts.values()]
    said = {_rule_and_obstacle(each) for each in findings if type(each) is Breach}
    return [
        breach
        for ghost in ghosts.values()
        if not ghost.unchecked and _has_moved(position, ghost.unit)
        for breach in landing(position, ghost.unit, moving)
        if _rule_and_obstacle(breach) not in said
    ]


def _rule_and_obstacle(breach: Breach) -> tuple[str, str | None]:
    return breach.rule.id, breach.obstacle.name if breach.obstacle else None


def _has_moved(position: Position, unit: Unit) -> bool:
    try:
        was = position.unit(unit.name)
    except KeyError:
        return True
    if list(was.ground) != list(unit.ground):
        return True
    height = position.system.stands_at
    return has_floors(position.system) and [*map(height, was.models)] != [*map(height, unit.models)]


def build_ruling(
    position: Position, order: Order, text: str, explicit: str, findings: Iterable[Finding]
) -> Ruling:
    """Findings as a ruling. A later allowance, or ghost of the same unit, replaces an earlier."""
    costs: list[Cost] = []
    breaches: list[Breach] = []
    odds: list[Odds] = []
    remarks: list[Remark] = []
    trails: list[Trail] = []
    ghosts: dict[str, Unit] = {}
    allowance = None
    for finding in findings:
        match finding:
            case Cost():
                costs.append(finding)
            case Trail():
                trails.append(finding)
            case Breach():
                breaches.append(finding)
            case Ghost():
                ghosts[finding.unit.name] = finding.unit
            case Allowance():
                allowance = finding
            case Odds():
                odds.append(finding)
            case Remark():
                remarks.append(finding)
            case _:
                raise TypeError(f"judging {order.verb!r} gave {_not_a_finding(finding)}")
    spent = float(sum(cost.amount for cost in costs))
    if allowance and spent > allowance.limit + EPSILON:
        breaches.append(_allowance_breach(position, costs, spent, allowance))
    breaches = enforced(position, breaches) if breaches else breaches
    forced = bool(order.forced and breaches) and not any(breach.fatal for breach in breaches)
    return Ruling(
        order=text,
        explicit=explicit,
        legal=forced or not breaches,
        forced=forced,
        unit=order.unit,
        measure=(allowance and allowance.measure) or position.measure,
        spent=spent,
        allowed=allowance.limit if allowance else None,
        costs=tuple(costs),
        breaches=tuple(breaches),
        odds=tuple(odds),
        remarks=tuple(remarks),
        trails=tuple(trails),
        ghosts=tuple(ghosts.values()),
    )


def _not_a_finding(thing: object) -> str:
    if isinstance(thing, int | float):
        return f"the bare number {thing}: an allowance is `RULE.allows({thing})`"
    if hasattr(thing, "models"):
        return "a unit, which must be given as `Ghost(unit)`"
    hint = ": checks such as `at_most` need `yield from`" if isinstance(thing, Iterable) else ""
    return f"a {type(thing).__name__}, which is not a finding{hint}"


def _allowance_breach(
    position: Position, costs: list[Cost], spent: float, cap: Allowance
) -> Breach:
    digits = digits_apart(spent, cap.limit)
    excess = f"{show(spent - cap.limit, digits)} over {cap.name} {show(cap.limit, digits)}"
    return cap.rule.breach(
        f"{sum_of_costs(costs, digits)} {cap.measure or position.measure}, {excess}",
        spent,
        cap.limit,
    )


def enforced(position: Position, breaches: Iterable[Breach]) -> list[Breach]:
    """Each breach once, under the system's own version of its rule, unless that is waived."""
    rules, waived = vocabulary_of(system_of(position)).rules, position.system.waives
    once = {(each.rule.id, each.message): each for each in breaches}
    return [
        replace(each, rule=rules.get(rule, each.rule))
        for (rule, _), each in once.items()
        if each.fatal or rule not in waived
    ]
