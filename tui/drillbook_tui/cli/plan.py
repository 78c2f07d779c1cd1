"""`drillbook plan`."""

import math
from typing import Any

import click

from drillbook import Game, InputError, Plan
from drillbook.geometry import Point, centre, parse_cell, show
from drillbook.model import grid_of
from drillbook.words import percent
from drillbook_tui.cli.output import as_json, echo_json, load_and_warn, place_and_facing


@click.command("plan")
@click.argument("file")
@click.argument("unit")
@click.option("--to", nargs=2, metavar="X Y", help="Where its centre, or its leader, is to end.")
@click.option("--cell", metavar="NAME", help="On a grid, the cell in which it is to end: C4.")
@click.option("--facing", metavar="D", help="Which way it is to face there, clockwise from north.")
@click.option("--charge", metavar="UNIT", help="The enemy that it is to charge.")
@as_json
def command(
    file: str,
    unit: str,
    to: tuple[str, str] | None,
    cell: str | None,
    facing: str | None,
    charge: str | None,
    as_json: bool,
) -> None:
    """Find a unit's cheapest legal orders, with their odds. The status is 1 if there are none."""
    if sum(each is not None for each in (to, cell, charge)) != 1:
        raise click.UsageError("give either --to X Y or --charge UNIT, or on a grid --cell NAME")
    if facing is not None and charge is not None:
        raise click.UsageError("--facing goes with --to or --cell")
    game = load_and_warn(file)
    place, angle = place_and_facing(game, to, facing)
    if cell is not None:
        place = _middle_of_cell(game, cell)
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
                grid = grid_of(game.position.system)
                where = grid.name(ghost.anchor.at) if grid else f"{x} {y}"
                click.echo(f"  ends at {where} facing {heading}, {away} away")
    if not plan:
        raise SystemExit(1)


def _middle_of_cell(game: Game, name: str) -> Point:
    if (grid := grid_of(game.position.system)) is None:
        raise InputError(f"{game.position.system.name} has no grid: give --to X Y")
    try:
        return centre(grid, parse_cell(name))
    except ValueError as error:
        raise InputError(str(error)) from None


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
