"""The set-up screen's questions: what to add, and whose list to import."""

from collections.abc import Callable, Mapping
from functools import partial

from rich.text import Text
from textual.app import App

from drillbook import InputError
from drillbook.army_lists import Imported, Roster, UnitBook, import_army
from drillbook.editor import Data, Edit, Layout, adding
from drillbook.orders import terrain_of
from drillbook.words import counted
from drillbook_tui.screens.dialogs import offer
from drillbook_tui.screens.play.descriptions import side_text
from drillbook_tui.screens.setup.import_dialogs import AskList, finish_import
from drillbook_tui.screens.setup.selection import TableSelection
from drillbook_tui.screens.setup.texts import kind_label
from drillbook_tui.widgets.hints import QUIET

_WIDEST_LINE = 65
_SHAPES = {
    "rectangle": "A rectangle",
    "round": "Round",
    "polygon": "An outline, with corners to move",
    "line": "A line, with bends to move",
}


def ask_addition(
    app: App[None], selection: TableSelection, add: Callable[[Callable[[], Edit]], None]
) -> None:
    """Ask which unit or terrain, and pass `add` the making of it."""
    layout, at, kinds = selection.layout, selection.cursor, terrain_of(selection.layout.rules)

    def ask_shape(kind: str) -> None:
        thin = kinds[kind].look in ("road", "wall")
        shapes = sorted(adding.SHAPES, key=lambda shape: thin and shape != "line")
        made = (partial(adding.terrain_added, layout, kind, shape, at) for shape in shapes)
        choices = [(_SHAPES[s], partial(add, make)) for s, make in zip(shapes, made, strict=True)]
        offer(f"What shape is the {kind}?", choices)

    choices: list[tuple[Text, Callable[[], object]]] = [
        (
            Text.assemble(
                side_text(layout.position, side, f"{side} {name}".ljust(16)), _about(troop)
            ),
            partial(add, partial(adding.unit_added, layout, name, side, at)),
        )
        for side in layout.sides
        for name, troop in adding.troops_of(layout).items()
    ]
    for name, kind in kinds.items():
        label = Text.assemble(kind_label(layout, name, name.ljust(16)), (f" {kind.summary}", QUIET))
        choices.append((label, partial(ask_shape, name)))
    for label, _ in choices:
        label.truncate(min(_WIDEST_LINE, app.size.width - 5), overflow="ellipsis")
    offer("Add at the cursor" if at else "Add", choices)


def _about(troop: Mapping[str, object]) -> Text:
    models, profile = troop.get("models", 1), troop.get("profile")
    facts = [counted(models, "model")] if isinstance(models, int) else []
    pairs = profile.items() if isinstance(profile, Mapping) else ()
    return Text(" " + ", ".join([*facts, *(f"{key} {value}" for key, value in pairs)]), QUIET)


def ask_army(app: App[None], layout: Layout, done: Callable[[str, Imported], None]) -> None:
    """Ask for a side and its list, and deploy that on the table as it stands."""
    keys = ("system", "table", "options", "mission")
    ground: Data = {key: layout.data[key] for key in keys if key in layout.data}
    ground["terrain"] = [item.entry for item in layout.items.values() if item.terrain]

    def ask(side: str) -> None:
        taken = [item.name for each in layout.sides if each != side for item in army(each)]

        def make(roster: Roster, book: UnitBook) -> Imported:
            return import_army(roster, ground, side, taken, north=layout.is_north(side), book=book)

        def checked(roster: Roster | None) -> Roster:
            if not roster:
                raise InputError("paste a list, or give the name of a file")
            make(roster, UnitBook(layout.rules))
            return roster

        def finish(roster: Roster) -> None:
            finish_import(app, layout.rules, partial(make, roster), partial(done, side))

        AskList(f"The army list for {side}", checked).then(finish)

    army, choices = layout.army, []
    for side in sorted(layout.sides, key=lambda side: bool(army(side))):
        about = f"  to the {'north' if layout.is_north(side) else 'south'}"
        about += f", in place of its {counted(len(army(side)), 'unit')}" * bool(army(side))
        label = Text.assemble(side_text(layout.position, side), (about, QUIET))
        choices.append((label, partial(ask, side)))
    offer("Import an army list for which side?", choices)
