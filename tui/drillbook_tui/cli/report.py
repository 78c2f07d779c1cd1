"""`drillbook report`."""

from pathlib import Path

import click

from drillbook import InputError
from drillbook.reports import battle_report
from drillbook_tui.cli.output import check_folder, load_and_warn, output_file, write_out


@click.command("report")
@click.argument("file")
@output_file("Write the page here, and not to standard output.")
def command(file: str, output: Path | None) -> None:
    """Write a battle report as one HTML page: a map of each turn, with its orders and dice."""
    if output and output.suffix.lower() not in (".html", ".htm", ""):
        raise InputError(f"{output}: a report is HTML, so its name should end in .html")
    check_folder(output)
    write_out(output, battle_report(load_and_warn(file)))
