"""The words round the table: what is chosen, what is wrong, and which keys apply."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from drillbook.army_lists import reads_rosters
from drillbook.editor import ItemRef, Layout, TableItem, side_of, text_of
from drillbook.geometry import show
from drillbook.orders import terrain_of
from drillbook.words import counted, fold
from drillbook_tui.screens.play.descriptions import side_text
from drillbook_tui.screens.setup.selection import TableSelection
from drillbook_tui.widgets.hints import (
    BAD,
    GOOD,
    KEY,
    NOTE,
    QUIET,
    Hint,
    join_lines,
    with_keys_marked,
)
from drillbook_tui.widgets.table import looks

_MOST_FAULTS = 6


def banner(selection: TableSelection, width: int) -> Text:
    """The scenario, and at the right whether it is ready and saved."""
    session, layout = selection.session, selection.layout
    faults, size = len(layout.problems), " × ".join(map(show, layout.position.size))
    state = Text(f"✗ {counted(faults, 'fault')}", f"bold {BAD}") if faults else Text()
    if not faults and layout.names("units"):
        state = Text("✓ ready", GOOD)
    state = Text.assemble(state, ("  unsaved" * session.unsaved, NOTE))
    about = f"  {session.rules.name}, {size} {layout.position.measure}"
    title = text_of(layout.data.get("title")) or "Untitled"
    left = Text.assemble(("Setting up  ", KEY), (title, "bold"), (about, QUIET))
    left.truncate(max(1, width - state.cell_len - 1), overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", state)


def prompt(selection: TableSelection, glyphs: Mapping[str, str]) -> Text:
    """What has just happened, or else what to do next; and then what the mouse does."""
    if selection.measuring or selection.message or selection.layout.problems:
        return _status(selection)
    mouse = "Click a thing to choose it, or right-click a place to add something there."
    if selection.chosen and selection.chosen.part is None:
        grips = f"`{glyphs['turning']}` to turn it or `{glyphs['resizing']}` to resize it"
        mouse = f"Drag it to move it, {grips}. Right-click for more."
    elif selection.chosen:
        mouse = "Drag it to move it alone."
    tip = with_keys_marked(mouse)
    tip.style = QUIET
    return join_lines(_status(selection), tip)


def _status(selection: TableSelection) -> Text:
    layout, ref = selection.layout, selection.chosen
    if selection.message:
        return Text(selection.message, NOTE)
    if tape := selection.tape():
        length = (layout.position.show(tape.length), KEY)
        return Text.assemble(length, f" from {tape.start} to {tape.end}, edge to edge.")
    if selection.measuring:
        return (
            with_keys_marked("Measure to what? `tab` or a click chooses.")
            + f" From {selection.measuring}."
        )
    if layout.problems:
        own = (each for each in layout.problems if ref and ref.whole in (each.ref, each.other))
        if fault := next(own, None):
            return Text(f"✗ {fault.message}", BAD)
        if not any(each.ref for each in layout.problems):
            return with_keys_marked("There is a fault in the table's form: `t` opens it.")
        return with_keys_marked("Mend the faults before you play: `f` goes to the next.")
    if empty := [side for side in layout.sides if not layout.army(side)]:
        lead = "The table has no units" if len(empty) > 1 else f"There is no {empty[0]} army"
        lists = ", and `i` imports an army list" * reads_rosters(layout.rules)
        return Text(f"{lead}: ") + with_keys_marked(f"`n` adds a unit or terrain{lists}.")
    return with_keys_marked("Arrange the table as you like, then `p` plays.")


def chosen_facts(selection: TableSelection) -> tuple[Text, Text]:
    """The facts of what is chosen, and a title. With nothing chosen, those of the table."""
    layout, ref, item = selection.layout, selection.chosen, selection.item
    if not ref or not item:
        return join_lines(*_table_facts(selection)), Text("The table")
    x, y, facing = (show(number) for number in layout.piece(ref).pose)
    faces = ref.kind == "units" or not item.placed
    place = f"at {x} {y}" + f", facing {facing}" * faces
    if ref.part is not None:
        place = f"{layout.piece(ref).name}, {ref.part + 1} of {len(item.parts)}\n{place}"
    facts = _unit_facts(layout, item) if ref.kind == "units" else _terrain_facts(layout, item)
    return join_lines(place, *facts), _label(layout, ref)


def _table_facts(selection: TableSelection) -> Iterator[Text | str]:
    layout = selection.layout
    for side in layout.sides:
        own = [item.models for item in layout.army(side)]
        count = f"{counted(len(own), 'unit')}, {counted(sum(own), 'model')}" if own else "no units"
        yield Text.assemble(side_text(layout.position, side), " ", (count, QUIET))
    pieces = len(layout.names("terrain"))
    yield Text(f"{counted(pieces, 'piece')} of terrain" if pieces else "No terrain", QUIET)
    if selection.cursor:
        yield "cursor at " + " ".join(show(each, 1) for each in selection.cursor)


def _unit_facts(layout: Layout, item: TableItem) -> Iterator[Text | str]:
    entry, rules = item.entry, layout.rules
    wide = "" if item.placed or item.models == 1 else f", {item.files} wide"
    yield counted(item.models, "model") + wide
    yield Text(f"base {text_of(entry.get('base'), ('base',)) or rules.base}", QUIET)
    profile = entry["profile"] if isinstance(entry.get("profile"), dict) else {}
    facts = [f"{key}\u00a0{text_of(value)}" for key, value in profile.items()]
    yield Text(", ".join([*facts, *sorted(item.unit.traits if item.unit else ())]), QUIET)
    if item.unit:
        yield Text(", ".join(sorted(item.unit.marks)), NOTE)


def _terrain_facts(layout: Layout, item: TableItem) -> Iterator[Text | str]:
    size = f"{' × '.join(map(show, item.size))} {layout.position.measure}"
    if item.entry.get("polygon"):
        size = counted(len(item.parts), "corner")
    elif len(item.size) == 1:
        size += " wide" if item.placed else " across"
    yield f"{item.entry.get('kind')}, {size}"
    if item.terrain:
        yield Text(terrain_of(layout.rules)[item.terrain.kind].summary, QUIET)


def kind_label(layout: Layout, kind: str, text: str) -> Text:
    """Some text after the glyph of a kind of terrain."""
    known = terrain_of(layout.rules).get(kind)
    look = looks.TERRAIN[known.look if known else "open"]
    return Text.assemble((look.glyph, looks.css(look.ink)), f" {text}")


def _label(layout: Layout, ref: ItemRef) -> Text:
    item = layout.items[ref.whole]
    if ref.kind == "terrain":
        return kind_label(layout, item.terrain.kind if item.terrain else "", item.name)
    side = next((each for each in layout.sides if fold(each) == side_of(item.entry)), None)
    return side_text(layout.position, side, item.name) if side else Text(item.name)


def faults(selection: TableSelection) -> Text:
    """The faults, with those of what is chosen first."""
    held = selection.chosen.whole if selection.chosen else None
    found = sorted(selection.layout.problems, key=lambda each: held not in (each.ref, each.other))
    told = [Text.assemble(("✗ ", BAD), each.message) for each in found[:_MOST_FAULTS]]
    more = len(found) - len(told)
    return join_lines(*told, Text(f"and {more} more" * bool(more), QUIET))


def notes(selection: TableSelection) -> Text:
    """What there is to know besides the table: its orders, and its imports."""
    orders, imported = selection.session.orders, len(selection.session.revision.notes)
    replayed = f"{counted(orders, 'order')} will be judged afresh on this table."
    return join_lines(
        Text(replayed * bool(orders), NOTE),
        with_keys_marked(f"`l` {counted(imported, 'note')} on the import" * bool(imported)),
    )


def item_lines(selection: TableSelection, refs: Sequence[ItemRef], width: int) -> Text:
    """A line for each of some things."""
    layout, held = selection.layout, selection.chosen.whole if selection.chosen else None
    shown, faulty = [], {problem.ref for problem in layout.problems}
    for ref in refs:
        label, models = _label(layout, ref), layout.items[ref].models
        end = Text("✗", BAD) if ref in faulty else Text(str(models or ""), QUIET)
        label.stylize("reverse" if ref == held else "not bold")
        label.truncate(max(1, width - 5), overflow="ellipsis")
        shown.append(Text.assemble(label, " " * (width - label.cell_len - end.cell_len), end))
    return join_lines(*shown)


def chosen_hints(selection: TableSelection) -> list[Hint]:
    """The keys for what is chosen."""
    ref, item = selection.chosen, selection.item
    if selection.measuring:
        arrows = ("←↑↓→", "move it" if ref and selection.tape() else "to a place")
        return [("tab", "to the next thing"), arrows, ("esc", "stop measuring")]
    if not ref or not item:
        if not selection.layout.items and not selection.cursor:
            return [("←↑↓→", "place the cursor")]
        here = [("enter", "choose or add here"), ("m", "measure")] if selection.cursor else []
        return [("tab", "choose"), ("←↑↓→", "cursor"), *here]
    unit, moving = ref.kind == "units", [("←↑↓→", "move")]
    if ref.part is not None:
        own = [(", .", "turn"), ("enter", "edit"), ("c", "copy")] if unit else [("c", "add one")]
        return [("tab", "next"), *moving, *own, ("x", "delete"), ("m", "measure"), ("esc", "whole")]
    return [
        *moving,
        (", .", "turn"),
        ("enter", "edit"),
        ("c", "copy"),
        ("x", "delete"),
        ("m", "measure"),
        ("shift+←↑↓→", "move a little"),
        ("< >", "turn a little"),
        ("esc", "let go"),
        ("tab", "next"),
    ]


def size_keys(selection: TableSelection) -> Text:
    """The keys that resize what is chosen, and that reach into it."""
    ref, item = selection.chosen, selection.item
    if not ref or not item or ref.part is not None:
        return Text()
    if ref.kind == "units":
        sizes, parts = "`[ ]` files  `{ }` models", "single models"
    elif item.entry.get("line"):
        sizes, parts = "`[ ]` length  `{ }` width", "its points"
    else:
        sizes = (
            "`[ ]` size" if len(item.size) == 1 and not item.placed else "`[ ]` width  `{ }` depth"
        )
        parts = "its corners"
    return join_lines(with_keys_marked(sizes), with_keys_marked(f"`o` {parts}" * bool(item.parts)))


def table_hints(selection: TableSelection) -> list[Hint]:
    """The keys that always apply."""
    lists = [("i", "import")] if reads_rosters(selection.layout.rules) else []
    return [
        ("p", "play"),
        ("n", "new"),
        *lists,
        ("t", "table"),
        ("u", "undo"),
        ("z", "zoom"),
        ("S", "save"),
        ("q", "leave"),
        ("r", "redo"),
        ("+ -", "in, out"),
        ("w a s d", "pan"),
        ("?", "help"),
    ]
