"""`drillbook plan`."""

import math
from typing import Any

import click

from drillbook import Game, Plan
from drillbook.geometry import show
from drillbook.words import percent
from drillbook_tui.cli.output import as_json, echo_json, load_and_warn, place_and_facing


@click.command("plan")
@click.argument("file")
@click.argument("unit")
@click.option("--to", nargs=2, metavar="X Y", help="Where its centre, or its leader, is to end.")
@click.option("--facing", metavar="D", help="Which way it is to face there, clockwise from north.")
@click.option("--charge", metavar="UNIT", help="The enemy that it is to charge.")
@as_json
def command(
    file: str,
    unit: str,
    to: tuple[str, str] | None,
    facing: str | None,
    charge: str | None,
    as_json: bool,
) -> None:
    """Find a unit's cheapest legal orders, with their odds. The status is 1 if there are none."""
    if (to is None) == (charge is None):
        raise click.UsageError("give either --to X Y or --charge UNIT")
    if facing is not None and to is None:
        raise click.UsageError("--facing goes with --to")
    game = load_and_warn(file)
    place, angle = place_and_facing(game, to, facing)
    plan = game.plan(unit, place, angle, charge=charge)
    if as_json:
        echo_json(_plan_data(plan))
    elif plan:
        click.echo(_describe(game, plan))
    else:
        click.echo("No legal order does that.")
        for breach in plan.why_not:
            click.echo(f"  {breach.rule}: {breach.message}")
        if plan.nearest:
            click.echo(f"The nearest is:\n{_describe(game, plan.nearest)}")
            if place and (ghost := game.check(plan.nearest.orders[-1]).end):
                x, y, heading = map(show, ghost.anchor)
                away = game.position.show(math.dist(ghost.anchor.at, place))
                click.echo(f"  ends at {x} {y} facing {heading}, {away} away")
    if not plan:
        raise SystemExit(1)


def _describe(game: Game, plan: Plan) -> str:
    odds = f", with a {percent(plan.chance)} chance" if plan.chance < 1 else ""
    measure = game.check(plan.orders[-1]).measure
    return "\n".join((*plan.orders, f"  costs {show(plan.spent)} {measure}{odds}"))


def _plan_data(plan: Plan) -> dict[str, Any]:
    if plan:
        return {"orders": list(plan.orders), "spent": round(plan.spent, 6), "chance": plan.chance}
    return {
        "orders": [],
        "spent": 0.0,
        "chance": 0.0,
        "why_not": [
            {"rule": b.rule.id, "message": b.message, "measured": b.measured, "limit": b.limit}
            for b in plan.why_not
        ],
        "nearest": _plan_data(plan.nearest) if plan.nearest else None,
    }
