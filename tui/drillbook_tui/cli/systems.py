"""`drillbook systems`."""

import click

from drillbook.registry import bundled, plugin_catalogue
from drillbook_tui.cli.output import as_json, echo_json


@click.command("systems")
@as_json
def command(as_json: bool) -> None:
    """List the installed games with their scenarios, and any plugin that is broken."""
    systems, broken = plugin_catalogue().everything()
    if as_json:
        echo_json(
            {
                "systems": [
                    {"id": s.id, "name": s.name, "version": s.version, "scenarios": [*bundled(s)]}
                    for s in systems
                ],
                "broken": [{"id": each.id, "error": each.error} for each in broken],
            }
        )
        return
    for system in systems:
        click.echo(f"{click.style(system.id, bold=True)}: {system.name} (plugin {system.version})")
        scenarios = ", ".join(f"{system.id}/{name}" for name in bundled(system))
        for line in filter(None, (system.summary, scenarios)):
            click.echo(click.wrap_text(line, initial_indent="  ", subsequent_indent="  "))
    for each in broken:
        click.secho(f"{each.id} is broken: {each.error}", fg="red")
