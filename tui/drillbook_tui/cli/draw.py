"""`drillbook draw`."""

from collections.abc import Sequence
from pathlib import Path

import click

from drillbook import Game, InputError
from drillbook.drawing import (
    Crop,
    DrawnMove,
    Layer,
    action_bounds,
    draw_diagram,
    eventful_moves,
    guide_layers,
    moves_of,
    reach_layer,
    turns_of,
    unit_layer,
)
from drillbook.game import save_file_of
from drillbook.words import counted
from drillbook_tui.cli.output import load_and_warn, output_file, warn, write_out


@click.command("draw")
@click.argument("file")
@output_file("Write the SVG here, and not to standard output.")
@click.option(
    "--order",
    "orders",
    multiple=True,
    metavar="ORDER",
    help="Draw this order, legal or not, or the file's order of this number. Repeat it for more.",
)
@click.option(
    "--turn",
    metavar="N|last|all",
    help="Draw a whole turn of the file's orders. Each side's turn counts as one.",
)
@click.option("--reach", "reach_of", metavar="UNIT", help="Shade where a unit can end its move.")
@click.option("--guides", "guides_of", metavar="UNIT", help="Outline a unit's arcs and ranges.")
@click.option(
    "--crop",
    metavar="table|action|W,S,E,N",
    help="What to show. By default the action if there is any, or else the table.",
)
@click.option("--title", help="A heading, in place of the scenario's.")
@click.option("--width", type=click.IntRange(300, 10000), default=760, help="At most, in pixels.")
def command(
    file: str,
    output: Path | None,
    orders: Sequence[str],
    turn: str | None,
    reach_of: str | None,
    guides_of: str | None,
    crop: str | None,
    title: str | None,
    width: int,
) -> None:
    """Draw the position after a file's orders as SVG, or one order, a turn, or a unit's reach."""
    if output and output.suffix.lower() not in (".svg", ""):
        raise InputError(f"{output}: a diagram is SVG, so its name should end in .svg")
    game = load_and_warn(file)
    history = moves_of(save_file_of(game))
    moves = _moves_of_turn(history, turn) if turn else []
    moves += [_move_numbered(history, int(order)) for order in orders if order.isdecimal()]
    start = moves[0].before if moves else game.position
    layers = _unit_overlays(game, reach_of, guides_of)
    for order in (order for order in orders if not order.isdecimal()):
        moves.append(_try_order(game, order))
    shown = _parse_crop(crop or ("action" if moves or layers else "table"))
    if shown == "action" and reach_of and not moves:
        # A unit that must move is outside its own reach.
        shown = action_bounds(start, [*layers, unit_layer(start, game.unit(reach_of))])
    title = game.title if title is None else title
    picture = draw_diagram(
        start, title=title, rulings=moves, layers=layers, crop=shown, width=width
    )
    write_out(output, picture)


def _unit_overlays(game: Game, reach_of: str | None, guides_of: str | None) -> list[Layer]:
    layers = guide_layers(game.position, game.unit(guides_of)) if guides_of else []
    if reach_of:
        found = [each for each in game.reach(reach_of) if not each.area.is_empty]
        if not found:
            warn(f"{game.unit(reach_of).name} cannot move now, so it has no reach to draw")
        layers += [reach_layer(each) for each in found]
    return layers


def _try_order(game: Game, order: str) -> DrawnMove:
    """An order as it goes if every roll does well: a diagram should not hang on the seed."""
    before, ruling = game.position, game.check(order)
    played = game.play(order)
    return (
        DrawnMove.predicted(before, ruling)
        if ruling.odds
        else DrawnMove(played, before, game.position)
    )


def _move_numbered(history: Sequence[DrawnMove], number: int) -> DrawnMove:
    if not 1 <= number <= len(history):
        raise InputError(
            f"there is no order {number}: the file has {counted(len(history), 'order')}"
        )
    return history[number - 1]


def _moves_of_turn(history: list[DrawnMove], which: str) -> list[DrawnMove]:
    turns = turns_of(history)
    if not eventful_moves(history):
        raise InputError("the file has no orders to draw: give one with --order")
    if which.lower() == "all":
        return list(history)
    if which.lower() == "last":
        return next(turn for turn in reversed(turns) if eventful_moves(turn))
    if not which.isdecimal() or not 1 <= int(which) <= len(turns):
        raise InputError(
            f"--turn takes last, all or a number from 1 to {len(turns)}, not {which!r}"
        )
    return turns[int(which) - 1]


def _parse_crop(text: str) -> Crop:
    if text.lower() in ("table", "action"):
        return "table" if text.lower() == "table" else "action"
    try:
        west, south, east, north = map(float, text.replace(",", " ").split())
        if -1e6 < west <= east - 0.1 < 1e6 and -1e6 < south <= north - 0.1 < 1e6:
            return (west, south, east, north)
    except ValueError:
        pass
    raise InputError(f"--crop takes table, action, or west,south,east,north, not {text!r}")
