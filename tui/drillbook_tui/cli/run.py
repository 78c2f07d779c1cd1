"""`drillbook run`."""

import click

from drillbook import load
from drillbook.game import save_file_of
from drillbook.geometry import show
from drillbook.scenario import run_report
from drillbook_tui.cli.output import as_json, echo_json, warn


@click.command("run")
@click.argument("file")
@as_json
def command(file: str, as_json: bool) -> None:
    """Play a file's orders, going on past a refusal. The status is 1 if any was refused."""
    game = load(file)
    position, rulings = game.position, save_file_of(game).rulings
    warn(*(line for line in game.warnings if " is refused: " not in line))
    if as_json:
        echo_json(run_report(position, rulings))
    else:
        for ruling in rulings:
            click.secho(str(ruling), fg=None if ruling.legal else "red")
        gap = "\n" if rulings else ""
        turn = f"Turn {position.turn}" if position.turn else "Before the game"
        now = f"{turn}, {position.side} to play, {position.phase} phase"
        click.echo(gap + (f"The game is over: {game.outcome}" if game.outcome else now))
        for side in position.sides if position.system.resources else ():
            has = ", ".join(f"{amount} {name}" for name, amount in position.resources(side).items())
            click.echo(f"  {side} has {has}")
        for unit in position.units:
            x, y, facing = map(show, unit.pose)
            place = [f"at {x} {y} facing {facing}"] if unit.on_table else []
            click.echo(f"  {unit.name} ({unit.side}): {', '.join(place + sorted(unit.marks))}")
    if not all(ruling.legal for ruling in rulings):
        raise SystemExit(1)
