"""The `drillbook` command. Each subcommand is a module here, imported only when it runs."""

import gc
import importlib
import os
import sys
from pathlib import Path
from typing import Any

import click

COMMANDS = {
    "play": "Play in the terminal. This is what `drillbook` alone does.",
    "systems": "List the installed games.",
    "rules": "Show a game's rules.",
    "run": "Play a file's orders, and give the ruling on each.",
    "ask": "Say how two units stand: the gap, arc, sight, side and charge.",
    "reach": "Show where a unit can end its move.",
    "plan": "Find the cheapest legal orders to a place, or into a charge.",
    "match": "Play a scenario many times between automatic players.",
    "compare": "Compare rulesets side by side.",
    "draw": "Draw a position or a move as SVG.",
    "report": "Write a battle report as one HTML page.",
    "post": "Check a save that a friend has sent back.",
    "import": "Turn army lists into a scenario.",
    "new": "Start a plugin for a new game.",
    "verify": "Check a plugin.",
    "schema": "Print the JSON Schema of a game's scenarios, for editors.",
}
BAD_INPUT = 2


class Commands(click.Group):
    """Finds `command` in the module named after a subcommand, and reports bad input plainly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            import difflib

            close = difflib.get_close_matches(cmd_name, COMMANDS, 1)
            hint = f" Did you mean {close[0]!r}?" if close else ""
            raise click.UsageError(f"No such command {cmd_name!r}.{hint}", ctx)
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = importlib.import_module(f"{__name__}.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        # Nothing here multiplies matrices, and the threads for it take a while to start.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # At Python's usual 700, a tenth of starting up is spent in looking for garbage.
        gc.set_threshold(20_000)
        from drillbook.errors import InputError, PluginError

        try:
            return super().invoke(ctx)
        except (InputError, PluginError) as error:
            click.echo(str(error), err=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            click.echo(f"{place}{error.strerror or error}", err=True)
        raise SystemExit(BAD_INPUT)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--plugin",
    "plugins",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Also load a plugin from a folder or file. It is code, and runs with your rights.",
)
@click.version_option(package_name="drillbook")
@click.pass_context
def main(ctx: click.Context, plugins: tuple[Path, ...]) -> None:
    """A referee for the movement rules of miniature wargames.

    FILE is a scenario or a save, `-` for standard input, or a bundled SYSTEM/NAME.
    """
    for stream in (sys.stdout, sys.stderr):
        # A name that the terminal's encoding lacks must not stop a ruling.
        if reconfigure := getattr(stream, "reconfigure", None):
            # Windows gives a file or a pipe its old code page, which lacks most alphabets.
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            reconfigure(encoding=None if keep else "utf-8", errors="replace")
    for path in plugins:
        from drillbook.registry import entry_points_at, plugin_catalogue

        for broken in plugin_catalogue().include(entry_points_at(path)):
            click.echo(f"warning: the {broken.id} plugin is broken: {broken.error}", err=True)
    if ctx.invoked_subcommand is None:
        from drillbook_tui.cli.play import command

        ctx.invoke(command)
