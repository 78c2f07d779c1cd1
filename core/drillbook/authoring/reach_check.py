"""Testing a unit's reach and plans against random orders that the judge passes.

Each such order must end in the reach and have a plan that costs no more, and each place inside the
reach must have a plan.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import shapely

from drillbook.geometry.poses import Point
from drillbook.model.forms import Step, written
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.model.search_results import Reach
from drillbook.orders.wordings import Wording, wordings
from drillbook.search.move_context import MoveContext, open_moves
from drillbook.search.plan import find_plan
from drillbook.search.reach import find_reach
from drillbook.search.rolls import rolls_of

TOLERANCE = 0.1
"""The inches by which an exact reach, or the cost of its plans, may be out."""

_SHARES = (1, 0.8, 0.6, 0.45, 0.3, 0.1)
_FILLABLE = {"N", "D", "COUNT", "X Y", "MODEL"}


class Miss(NamedTuple):
    """Something wrong with the reach of a `verb`, and the legal `order` that shows it, if any."""

    verb: str
    exact: bool
    message: str
    order: str = ""


def reach_misses(
    position: Position, name: str, rng: Random, *, orders: int = 16, plans: int = 3
) -> Iterator[Miss]:
    """What is shown by so many random `orders`, and `plans`, for each of a unit's moves.

    The moves are also tried after one result of each roll that may come before them.
    """
    reaches = find_reach(position, name)
    for context in open_moves(position, name):
        own = [each for each in reaches if each.move == context.manoeuvre.verb]
        yield from _misses(position, context, own, rng, orders, plans)
    for roll in rolls_of(position, name):
        chance, after = rng.choice(roll.results)
        # What needs this result is shaded with at least its chance, unless it needs no roll.
        likely = [each for each in reaches if each.chance > chance - 1e-9 and " " not in each.move]
        for context in open_moves(after, name):
            yield from _misses(position, context, likely, rng, orders, plans, roll.order)


def _misses(
    position: Position,
    context: MoveContext,
    reaches: Sequence[Reach],
    rng: Random,
    orders: int,
    plans: int,
    roll: str = "",
) -> Iterator[Miss]:
    """What is wrong with the `reaches` that should hold one move, made after any `roll`."""
    name, verb, slack = context.unit.name, context.manoeuvre.verb, TOLERANCE * context.inch
    area = shapely.union_all([shapely.Polygon(), *(each.area for each in reaches)])
    exact, verbs = bool(reaches) and all(each.exact for each in reaches), None if roll else [verb]
    after, show = f"after a roll for {roll!r}, " if roll else "", position.show
    for n, ruling in enumerate(legal_orders(context, rng, orders)):
        end, order, wrong = context.end(ruling), ruling.order, ""
        assert end
        if not reaches:
            wrong = "is legal, and ends with no reach"
        elif (beyond := area.distance(shapely.Point(end.at))) > slack:
            wrong = f"is legal, and ends {show(beyond)} outside the reach"
        elif n < plans:
            plan = find_plan(position, name, end.at, end.facing if n % 2 else None, verbs=verbs)
            # After a roll the plan is the likeliest, which need not be the cheapest.
            if not plan or (plan.spent > ruling.spent + slack and not roll):
                found = f"the plan costs {show(plan.spent)}" if plan else "there is no plan"
                wrong = f"costs {show(ruling.spent)}, but {found}"
        if wrong:
            yield Miss(verb, exact, f"{after}{order!r} {wrong}", "" if roll else order)
    inside = area.buffer(-slack)
    # A reach with no breadth, as that of a single step, is tried on its outline.
    outline = (inside or (shapely.Polygon() if roll else area)).boundary
    for _ in range(plans if outline else 0):
        x, y = outline.interpolate(rng.random(), normalized=True).coords[0]
        plan = find_plan(position, name, (x, y), verbs=verbs)
        near = plan.nearest and not inside and context.end(position.trial(plan.nearest.orders[-1]))
        if not (plan or (near and math.dist(near.at, (x, y)) <= slack)):
            where = f"{written((x, y), 2)} is in the reach of {name}'s {verb}"
            yield Miss(verb, exact, f"{after}{where}, but has no plan")


def legal_orders(context: MoveContext, rng: Random, tries: int) -> Iterator[Ruling]:
    """Random legal orders of one manoeuvre. Each is shortened until it is legal, so many go far."""
    every = [wording for form in context.forms for wording in wordings(form)]
    every = [each for each in every if set(each.blanks) <= _FILLABLE]
    for _ in range(tries if every else 0):
        steps = _random_steps(context, every, rng)
        rulings = (context.judge(steps(share)) for share in _SHARES)
        if found := next((each for each in rulings if each.legal and context.end(each)), None):
            yield found


def _random_steps(
    context: MoveContext, every: Sequence[Wording], rng: Random
) -> Callable[[float], list[Step]]:
    """Some steps, as a function of the share of its full length that the last goes."""
    unit, leader = context.unit, context.leader
    far = 2.5 * (context.position.system.basic_move(unit) or 6 * context.inch) * rng.random() ** 0.5

    def step(wording: Wording, length: float = 0.0, stops: Sequence[Point] = ((0, 0),)) -> Step:
        *via, to = ((round(x, 3), round(y, 3)) for x, y in stops)
        values = {
            "N": round(length, 3),
            "D": round(rng.uniform(0, 360 if wording.faces else wording.form.most or 90), 1),
            "COUNT": max(1, rng.choice((unit.files, unit.ranks)) + rng.randint(-2, 2)),
            "MODEL": leader and leader.name,
            "X Y": to,
        }
        return wording.step(*(values[blank] for blank in wording.blanks), via=via)

    if placing := [each for each in every if "X Y" in each.blanks]:
        wording, pose, via = rng.choice(placing), context.start.turned(rng.uniform(0, 360)), []
        for _ in range(rng.randint(0, 2) * wording.bends):
            pose = pose.shifted(ahead=rng.uniform(0, far / 2)).turned(rng.uniform(-70, 70))
            via.append(pose.at)
        others = [each for each in every if not {"X Y", "MODEL", "N"} & set(each.blanks)]
        rest = [step(each) for each in others if rng.random() < 0.5]
        return lambda share: [step(wording, 0, [*via, pose.point(ahead=far * share)]), *rest]
    last = rng.choice([each for each in every if "N" in each.blanks] * 3 + list(every))
    before = rng.choices(every, k=rng.randint(0, 4) if context.manoeuvre.steps else 0)
    forms = [each.form for each in (*before, last)]
    steps = [
        step(each, far * rng.random() / 3)
        for n, each in enumerate(before)
        if not (each.form.once and each.form in forms[n + 1 :])
    ]
    return lambda share: [*steps, step(last, far * share)]
