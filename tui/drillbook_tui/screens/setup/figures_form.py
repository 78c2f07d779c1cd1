"""One form for the figures of every unit in an army list, which are kept in the unit book."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.coordinate import Coordinate
from textual.widgets import DataTable, Input

from drillbook import InputError
from drillbook.army_lists import ALWAYS, LEAVE_OUT, UnitBook, UnitFigures, fill_book
from drillbook.editor import schema_fields
from drillbook_tui.screens.dialogs import Dialog, ask_for_a_file, cause_of
from drillbook_tui.widgets.hints import BAD, NOTE, QUIET, Hints
from drillbook_tui.widgets.pane import Pane

_NARROWEST_NAMES = 18
_ROOM_FOR_FIGURES = 62
_ACTIONS = {
    "enter": "next",
    "tab": "step(0, 1)",
    "shift+tab": "step(0, -1)",
    "down": "step(1, 0)",
    "up": "step(-1, 0)",
    "ctrl+s": "accept",
    "ctrl+d": "leave_out",
    "ctrl+o": "catalogue",
    "escape": "cancel",
}


class _CellInput(Input):
    """Runs the form's keys in turn with the letters: as bindings, quick typing would pass them."""

    async def on_key(self, event: events.Key) -> None:
        if event.key in _ACTIONS:
            event.prevent_default().stop()
            await self.screen.run_action(_ACTIONS[event.key])


class FiguresForm(Dialog[bool]):
    """A row for each unit, and a line below for typing in the chosen cell.

    It answers True to import again. Whatever was typed is kept in the book, even on Escape.
    """

    DEFAULT_CSS = """
    FiguresForm > Vertical { width: 130; }
    FiguresForm DataTable { height: auto; max-height: 60vh; }
    FiguresForm #about { height: 3; }
    FiguresForm Input, FiguresForm Input:focus { margin-top: 0; }
    """

    def __init__(self, book: UnitBook, units: Sequence[UnitFigures]) -> None:
        super().__init__()
        self.book, self.units = book, units
        self.about = {"base": "One model's base in mm, front x depth, such as 25x50."}
        for field in schema_fields(book.rules.Profile, {}, (), ""):
            choices = ", ".join(filter(None, field.choices))
            self.about[field.label] = f"{choices}. {field.about}" if choices else field.about
        if book.rules.traits:
            self.about["traits"] = f"Any that the list omits: {', '.join(book.rules.traits)}."
        self.keys = list(self.about)
        self.answers: list[dict[str, Any]] = [{} for _ in units]
        self.row = self.column = 0
        self.grid: DataTable[Text] = DataTable(fixed_columns=1)
        self.grid.can_focus = False
        self.entry = _CellInput()

    def compose(self) -> ComposeResult:
        asking = any(unit.missing for unit in self.units)
        title = "The list lacks these figures" if asking else "Correct any figure"
        with Vertical():
            yield Pane(Text.assemble((f"{title}. ", "bold"), "Your unit book will keep them."))
            yield self.grid
            yield Pane(id="about")
            yield self.entry
            yield Hints(
                ("enter", "next"),
                ("^s", "import"),
                ("^o", "catalogue"),
                ("^d", "leave out"),
                ("tab ↑↓", "move"),
                ("esc", "back"),
            )

    def on_mount(self) -> None:
        self.grid.add_columns("", *self.keys)
        for row in range(len(self.units)):
            self.grid.add_row(*self._cells(row))
        self._go(0, 0)

    def on_data_table_cell_highlighted(self) -> None:
        """Follow a click. The event itself may be stale, so the cursor is asked."""
        row, column = self.grid.cursor_coordinate
        if (row, column - 1) != (self.row, self.column):
            clicked = row, max(column - 1, 0)
            if self._take_entry():
                self._go(*clicked)
            else:
                self.grid.move_cursor(row=self.row, column=self.column + 1)

    def action_next(self) -> None:
        """Go to the next cell that the list leaves open, and after the last one import."""
        if not self._take_entry():
            return
        if self._is_missing(self.row, self.keys[self.column]):
            self._say_fault(f"{self.units[self.row].name} needs its {self.keys[self.column]}")
            return
        for row, unit in enumerate(self.units):
            for column, key in enumerate(self.keys):
                wanted = key in unit.unknown or (key == "traits" and unit.missing)
                if wanted and (row, column) > (self.row, self.column) and not self._is_out(row):
                    self._go(row, column)
                    return
        self.action_accept()

    def action_step(self, rows: int, columns: int) -> None:
        if self._take_entry():
            carry, column = divmod(self.column + columns, len(self.keys))
            self._go((self.row + rows + carry) % len(self.units), column)

    def action_leave_out(self) -> None:
        self.answers[self.row][LEAVE_OUT] = None if self._is_out(self.row) else True
        self._draw_row()
        self._go(min(self.row + self._is_out(self.row), len(self.units) - 1), 0)

    def action_accept(self) -> None:
        if not self._take_entry():
            return
        for row in range(len(self.units)):
            for column, key in enumerate(self.keys):
                if self._is_missing(row, key):
                    self._go(row, column)
                    self._say_fault(f"{self.units[row].name} needs its {key}")
                    return
        self._keep_answers()
        self.dismiss(True)

    def action_cancel(self) -> None:
        self._take_entry()
        self._keep_answers()
        self.dismiss()

    def action_catalogue(self) -> None:
        def fill(file: Path) -> str:
            return fill_book(self.book, [file, *sorted(set(file.parent.glob("*.gst")) - {file})])

        def filled(report: str) -> None:
            self.notify(report, markup=False, timeout=15)
            self.dismiss(True)

        self._take_entry()
        self._keep_answers()
        ask_for_a_file("A list builder's .cat or .catz file", fill, filled)

    def _value(self, row: int, key: str) -> Any:
        return self.answers[row].get(key, self.units[row].known.get(key))

    def _is_out(self, row: int) -> bool:
        return bool(self.answers[row].get(LEAVE_OUT))

    def _is_missing(self, row: int, key: str) -> bool:
        lacking = key in self.units[row].missing and self._value(row, key) is None
        return lacking and not self._is_out(row)

    def _cells(self, row: int) -> list[Text]:
        unit = self.units[row]
        cells = [Text(unit.name, "strike" if self._is_out(row) else "")]
        room = max(self.app.size.width - _ROOM_FOR_FIGURES, _NARROWEST_NAMES)
        cells[0].truncate(room, overflow="ellipsis")
        for key in self.keys:
            written, guess = _typed(self._value(row, key)), _typed(unit.unknown.get(key))
            blank = Text("?", NOTE) if self._is_missing(row, key) else Text(guess, QUIET)
            cells.append(Text(written) if written else blank)
        return cells

    def _draw_row(self) -> None:
        for column, cell in enumerate(self._cells(self.row)):
            self.grid.update_cell_at(Coordinate(self.row, column), cell, update_width=True)

    def _go(self, row: int, column: int) -> None:
        self.row, self.column = row, column
        unit, key = self.units[row], self.keys[column]
        self.grid.move_cursor(row=row, column=column + 1)
        about = self.about[key].replace("`", "")
        heading = (f"{unit.name}: {key}. ", "bold")
        self.query_one("#about", Pane).show(Text.assemble(heading, (about, QUIET)))
        guess = _typed(unit.unknown.get(key))
        self.entry.placeholder = f"Enter keeps the guess, {guess}" if guess else ""
        self.entry.value = _typed(self._value(row, key))
        self.entry.select_all()

    def _take_entry(self) -> bool:
        """Put what is typed in its cell. False, with the cause shown, if it is unsound."""
        key, text = self.keys[self.column], self.entry.value.strip()
        if text == _typed(self._value(self.row, key)):
            return True
        try:
            figures = self.book.checked({key: int(text) if text.isdecimal() else text})
        except ValueError as error:
            self._say_fault(cause_of(error))
            self.entry.select_all()
            return False
        self.answers[self.row][key] = figures.get(key)
        if figures and key in self.units[self.row].listed:
            self.answers[self.row][ALWAYS] = True
        self._draw_row()
        return True

    def _say_fault(self, message: str) -> None:
        self.query_one("#about", Pane).show(Text(message, BAD))

    def _keep_answers(self) -> None:
        rows = zip(self.units, self.answers, strict=True)
        if answered := {unit.name: answers for unit, answers in rows if answers}:
            try:
                self.book.remember(answered)
            except (OSError, InputError) as error:
                message = f"The figures could not be kept for next time. {cause_of(error)}"
                self.notify(message, severity="warning", markup=False)


def _typed(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value)
    return "" if value is None else str(value)
