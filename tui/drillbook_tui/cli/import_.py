"""`drillbook import`."""

import json
import shlex
import sys
from pathlib import Path
from subprocess import list2cmdline

import click

from drillbook.army_lists import Imported, UnitBook, fill_book, import_rosters, system_for_lists
from drillbook.errors import Fault, InputError
from drillbook.scenario import back_up, write_file
from drillbook.words import counted
from drillbook_tui.cli.output import as_json, echo_json


@click.command("import")
@click.argument("rosters", metavar="LIST [ENEMY]", nargs=-1)
@click.option("--system", required=True, metavar="SYSTEM", help="The game to play them in.")
@click.option("--table", metavar="SIZE", help="The table's size, such as 72x48 or 6x4ft.")
@click.option("--terrain", metavar="FILE", help="Use a scenario's table, terrain and mission.")
@click.option("--book", type=click.Path(path_type=Path), help="A unit book, in place of your own.")
@click.option(
    "--catalogue",
    metavar="FILE",
    multiple=True,
    help="Fill the unit book from a .cat or .gst file.",
)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The scenario to write.")
@click.option("--force", is_flag=True, help="Replace that file, and keep a .bak copy of it.")
@as_json
def command(
    rosters: tuple[str, ...],
    system: str,
    table: str | None,
    terrain: str | None,
    book: Path | None,
    catalogue: tuple[str, ...],
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Turn one or two army lists into a scenario, deployed and ready to play.

    A list is .ros, .rosz, JSON or plain text, and - is standard input. Figures that it lacks come
    from your unit book. Whatever is assumed or skipped is noted in the scenario's comments.
    """
    unit_book = UnitBook(system_for_lists(system), book)
    if catalogue:
        click.echo(fill_book(unit_book, catalogue), err=True)
        if not rosters:
            return
    imported = import_rosters(rosters, system, table, terrain, unit_book)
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
        missing = {each.name: each.missing for each in imported.incomplete}
        notes = {"notes": imported.notes, "main_notes": imported.main_notes}
        echo_json({"scenario": imported.data, **notes, "missing": missing})
    else:
        _report(imported, output)
    if imported.incomplete:
        click.echo(_list_in_book(imported, unit_book), err=True)


def _report(imported: Imported, output: Path | None) -> None:
    if not output:
        click.echo(imported.text.encode(), nl=False)
    # On a terminal the scenario's own comments have just shown them.
    if output or not sys.stdout.isatty():
        # JSON has no comments to keep the other notes in.
        folded = imported.other_notes if not output or output.suffix != ".json" else ()
        for note in imported.main_notes if folded else imported.notes:
            click.echo(f"- {note}", err=True)
        if folded:
            click.echo(f"The scenario ends with {counted(len(folded), 'lesser note')}.", err=True)
    if output:
        play = "Once they are filled in, play" if imported.incomplete else "Play"
        units = counted(len(imported.data["units"]), "unit")
        click.echo(f"Wrote {units}. {play} them with: drillbook play {_quoted(output)}")


def _quoted(path: Path) -> str:
    """A file's name as this platform's shell wants it."""
    return list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))


def _list_in_book(imported: Imported, book: UnitBook) -> str:
    """Put the units that lack figures in the book, so that they are filled in only once."""
    try:
        book.add_blanks({each.name: list(each.unknown) for each in imported.incomplete})
    except OSError as error:
        return f"The unit book {book.path} cannot be written: {error.strerror}."
    return f"To keep the missing figures, fill them in in {book.path} and import again."
