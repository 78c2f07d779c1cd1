"""Where a command's document goes."""

from pathlib import Path

import click

from drillbook import InputError
from drillbook.scenario import write_file


def check_folder(path: Path | None) -> None:
    """Refuse a file that has no folder to go in, before any long work is done for it."""
    if path and not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")


def write_out(path: Path | None, text: str) -> None:
    """Write a file whole or not at all, or with no path write UTF-8 to standard output."""
    if path is None or str(path) == "-":
        click.echo(text.encode(), nl=False)
        return
    check_folder(path)
    write_file(path, text)
    click.echo(f"wrote {path}", err=True)
