"""`drillbook schema`."""

import click

from drillbook import installed
from drillbook.scenario import schema_for
from drillbook_tui.cli.output import echo_json


@click.command("schema")
@click.argument("system")
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
def command(system: str) -> None:
    """Print the JSON Schema of a game's scenarios.

    Save it as a file, and an editor will complete and check a scenario that begins with the line

    \b
      # yaml-language-server: $schema=THAT-FILE.json
    """
    echo_json(schema_for(installed(system)))
