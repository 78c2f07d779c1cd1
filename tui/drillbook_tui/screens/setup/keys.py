"""The keys of the set-up screen. Its help lists them from here, and the manual is held to them."""

from textual.binding import Binding

from drillbook_tui.widgets.table.keys import ARROW_KEYS, VIEW_KEYS

CHOOSING_KEYS = [
    Binding("tab", "run('choose_next', 1)", "Choose the next thing, or the one before"),
    Binding("shift+tab", "run('choose_next', -1)", "Choose the next thing, or the one before"),
    Binding("o", "run('toggle_parts')", "Choose its single models or corners, or the whole again"),
    Binding("f", "run('next_fault')", "Go to the next fault"),
    Binding("m", "run('measure')", "Measure from it to whatever is chosen next, or stop"),
    Binding("escape", "run('let_go')", "Let go"),
]
SHAPING_KEYS = [
    *(
        Binding(way, f"nudge({x}, {y})", "Move it, or with nothing chosen the cursor")
        for way, (x, y) in ARROW_KEYS.items()
    ),
    *(
        Binding(f"shift+{way}", f"nudge({x / 10}, {y / 10})", "Move it a tenth as far")
        for way, (x, y) in ARROW_KEYS.items()
    ),
    Binding("comma", "run('turn', -15)", "Turn it left or right by 15°"),
    Binding("full_stop", "run('turn', 15)", "Turn it left or right by 15°"),
    Binding("less_than_sign", "run('turn', -1)", "Turn it by 1°"),
    Binding("greater_than_sign", "run('turn', 1)", "Turn it by 1°"),
    Binding("left_square_bracket", "resize(-1, 0)", "Fewer or more files; terrain's width"),
    Binding("right_square_bracket", "resize(1, 0)", "Fewer or more files; terrain's width"),
    Binding("left_curly_bracket", "resize(0, -1)", "Fewer or more models; terrain's depth"),
    Binding("right_curly_bracket", "resize(0, 1)", "Fewer or more models; terrain's depth"),
    Binding("enter,e", "edit", "Edit its name, profile and the rest"),
    Binding("c", "run('copy')", "Copy it, or add a corner after this one"),
    Binding("x,delete", "run('delete')", "Delete it"),
]
TABLE_KEYS = [
    Binding("n", "add", "Add a unit or terrain, at the cursor if there is one"),
    Binding("i", "import", "Import an army list for one side"),
    Binding("l", "notes", "Read what the imports assumed or skipped"),
    Binding("t", "table", "Edit the title, the table's size, the sides and the options"),
    Binding("u,ctrl+z", "run('undo')", "Undo"),
    Binding("r,ctrl+y", "run('redo')", "Redo"),
    Binding("p", "play", "Play. Leaving the game comes back here"),
    Binding("ctrl+s,S", "save", "Save"),
    Binding("question_mark,f1", "help", "Help"),
    Binding("q", "leave", "Go back to the picker"),
]
LOOKING_KEYS = [Binding("z", "close_up", "Zoom to what is chosen, or back out")]

GROUPS = {
    "Choosing": CHOOSING_KEYS,
    "What is chosen": SHAPING_KEYS,
    "The scenario": TABLE_KEYS,
    "The view": [*LOOKING_KEYS, *VIEW_KEYS],
}

MOUSE = {
    "Click": "Choose a thing, then one of its models or corners; or put the cursor down",
    "Drag a thing": "Move it, or the model or corner that is chosen",
    "Drag a handle": "Turn it by ↻, or resize it by ↔",
    "Right-click": "Edit, copy, delete or measure a thing, or add one there",
    "Click in the list": "Choose a thing by its name",
    "Drag the table": "Pan",
    "Wheel": "Zoom",
}
