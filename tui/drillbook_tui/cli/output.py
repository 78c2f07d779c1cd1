"""What the commands share: reading their arguments, and writing their output."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from drillbook import Game, InputError, load
from drillbook.geometry import Point, parse_angle, parse_length
from drillbook.scenario import write_file

FILE = click.Path(dir_okay=False, path_type=Path)
as_json = click.option("--json", "as_json", is_flag=True, help="Report as JSON.")


def output_file(help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The option `-o FILE`."""
    return click.option("-o", "--output", type=FILE, help=help)


def echo_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2, allow_nan=False))


def warn(*lines: str) -> None:
    for line in lines:
        click.echo(f"warning: {line}", err=True)


@contextmanager
def progress() -> Iterator[Callable[[str], object]]:
    """Gives a function that says what is being done, on a terminal and nowhere else."""
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("") as status:
        yield lambda doing: status.update(Text(doing))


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


def load_and_warn(file: str) -> Game:
    """Open a scenario or a save, and print its warnings."""
    game = load(file)
    warn(*game.warnings)
    return game


def place_and_facing(
    game: Game, to: tuple[str, str] | None, facing: str | None
) -> tuple[Point | None, float | None]:
    """Read `--to` and `--facing`, in a game's own measure."""
    measure = game.position.measure
    try:
        place = (parse_length(to[0], measure), parse_length(to[1], measure)) if to else None
        return place, None if facing is None else parse_angle(facing)
    except ValueError as error:
        raise InputError(str(error)) from None
