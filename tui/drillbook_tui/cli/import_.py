"""`drillbook import`."""

import json
import shlex
import sys
from pathlib import Path

import click

from drillbook.army_lists import import_rosters
from drillbook.errors import Fault, InputError
from drillbook.scenario import back_up, write_file
from drillbook.words import counted
from drillbook_tui.cli.output import as_json, echo_json


@click.command("import")
@click.argument("rosters", metavar="ROSTER [ENEMY]", nargs=-1, required=True)
@click.option("--system", required=True, metavar="SYSTEM", help="The game to play them in.")
@click.option("--table", metavar="SIZE", help="The table's size, such as 72x48 or 6x4ft.")
@click.option("--terrain", metavar="FILE", help="Use a scenario's table, terrain and options.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The scenario to write.")
@click.option("--force", is_flag=True, help="Replace that file, and keep a .bak copy of it.")
@as_json
def command(
    rosters: tuple[str, ...],
    system: str,
    table: str | None,
    terrain: str | None,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Turn one or two army lists (.ros, .rosz or JSON) into a scenario, deployed and ready to play.

    Whatever is assumed or skipped is listed, and heads the scenario as comments.
    """
    imported = import_rosters(rosters, system, table, terrain)
    if output := None if str(output) == "-" else output:
        text = (
            json.dumps(imported.data, indent=2) + "\n"
            if output.suffix == ".json"
            else imported.text
        )
        if output.is_file() and output.read_bytes() not in (b"", text.encode()):
            if not force:
                why = "the file exists: choose another name, or give --force"
                raise InputError(Fault(why, str(output)))
            back_up(output)
        write_file(output, text)
    if as_json:
        echo_json({"scenario": imported.data, "notes": imported.notes})
        return
    if not output:
        click.echo(imported.text.encode(), nl=False)
    # On a terminal the scenario's own comments have just shown them.
    if output or not sys.stdout.isatty():
        click.echo("\n".join(f"- {note}" for note in imported.notes), err=True)
    if output:
        units = counted(len(imported.data["units"]), "unit")
        click.echo(f"Wrote {units}. Play them with: drillbook play {shlex.quote(str(output))}")
