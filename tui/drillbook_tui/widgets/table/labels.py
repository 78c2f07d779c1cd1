"""Names on the table, each put where it hides the least."""

from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size

from drillbook.geometry import Bounds
from drillbook_tui.widgets.table.canvas import WRITTEN, Canvas
from drillbook_tui.widgets.table.looks import Colour
from drillbook_tui.widgets.table.viewport import Viewport

_LONGEST = 20


@dataclass(frozen=True, slots=True)
class CellLabel:
    """Text for whatever is in a box. It is left out if what it hides costs over `max_cost`."""

    text: str
    box: Bounds
    colour: Colour
    max_cost: int
    weight: int = 0
    short: str = ""
    """What to write where the text does not fit."""


def clipped(name: str, most: int = _LONGEST) -> str:
    """As much of a name as is worth its room on the table."""
    return name if cell_len(name) <= most else set_cell_size(name, most - 1).rstrip() + "."


def place_label(canvas: Canvas, view: Viewport, label: CellLabel) -> None:
    """Write a label in, under, over or beside its box."""
    if not view.shows(label.box):
        return
    left, top = view.cell_of((label.box[0], label.box[3]))
    right, bottom = view.cell_of((label.box[2], label.box[1]))
    left, top = max(0, left), max(0, top)
    right, bottom = min(view.columns - 1, right), min(view.rows - 1, bottom)
    middle = (top + bottom + 1) // 2
    for text in filter(None, (clipped(label.text, _LONGEST + 2), label.short)):
        width = cell_len(text)
        centred = max(0, min(view.columns - width, (left + right + 1 - width) // 2))
        places = [(centred, row) for row in (middle, bottom, bottom + 1, top - 1)]
        places += [(right + 1, middle), (left - width, middle)]
        costs = [
            (_cost(canvas, column, row, width), n, column, row)
            for n, (column, row) in enumerate(places)
            if 0 <= row < view.rows and 0 <= column <= view.columns - width
        ]
        if costs and (best := min(costs))[0] <= label.max_cost:
            _, _, column, row = best
            canvas.pad(column - 1, row)
            canvas.pad(column + width, row)
            canvas.write(column, row, text, label.colour, label.weight)
            return


def _cost(canvas: Canvas, column: int, row: int, width: int) -> int:
    """What writing somewhere would hide. Touching other text is as bad as covering it."""
    line = canvas.busy[row]
    crowded = line[max(0, column - 1) : column + width + 1].max() >= WRITTEN
    return WRITTEN if crowded else int(line[column : column + width].sum())
