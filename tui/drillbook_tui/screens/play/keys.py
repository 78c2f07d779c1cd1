"""The keys of a game. Help and the manual list them from here."""

from textual.binding import Binding

from drillbook_tui.widgets.table.keys import VIEW_KEYS

_ARROWS = {
    "up": "Go further forward, or move the destination north",
    "down": "Go less far or back, or move the destination south",
    "left": "Turn left, or move the destination west",
    "right": "Turn right, or move the destination east",
}

DRAFT_KEYS = [
    Binding("tab", "draft('next_unit', 1)", "Choose the next unit", id="next-unit"),
    Binding("shift+tab", "draft('next_unit', -1)", "Choose the unit before", id="last-unit"),
    Binding("j", "units", "List every unit, and choose one by its tag or name", id="units"),
    *(
        Binding(
            str(n),
            f"draft('pick', {n})",
            "Draft a numbered order, or its next target",
            id=f"pick-{n}",
        )
        for n in range(1, 10)
    ),
    Binding("m", "menu", "List the unit's orders, those denied it, and the free hand", id="menu"),
    *(Binding(way, f"draft('arrow', '{way}')", does, id=way) for way, does in _ARROWS.items()),
    *(
        Binding(f"shift+{way}", f"fine_arrow('{way}')", "The same, finely", id=f"fine-{way}")
        for way in _ARROWS
    ),
    Binding("g", "draft('steer')", "Switch the arrows between steps and a destination", id="steer"),
    Binding("comma", "draft('turn', -1)", "End facing further left", id="face-left"),
    Binding("full_stop", "draft('turn', 1)", "End facing further right", id="face-right"),
    Binding("space", "add_step", "Add any step that the order may have", id="add-step"),
    Binding("left_square_bracket", "draft('adjust', -1)", "Lessen the last number", id="less"),
    Binding("right_square_bracket", "draft('adjust', 1)", "Increase the last number", id="more"),
    Binding("backspace", "draft('shorten')", "Take off the last step", id="shorten"),
    Binding("t,colon,slash", "type", "Type the order, with tab to complete it", id="type"),
    Binding("f", "once_judged('fix')", "Take the nearest legal order", id="fix"),
    Binding(
        "exclamation_mark",
        "once_judged('force')",
        "Agree to play a refused order anyway",
        id="force",
    ),
    Binding("p", "safer_place", "Move the draft to where a charge is less likely", id="safer"),
    Binding("escape", "escape", "Throw the draft away", id="clear"),
]
TURN_KEYS = [
    Binding("enter", "play", "Play the draft", id="play"),
    Binding("c", "combat", "Give the next combat's losses and result", id="combat"),
    Binding("n", "next", "End the phase", id="next"),
    Binding("e", "draft('end')", "Draft the end of the turn", id="end"),
    Binding("u,ctrl+z", "step(-1)", "Undo", id="undo"),
    Binding("r,ctrl+y", "step(1)", "Redo", id="redo"),
    Binding("o", "own_dice", "Roll your own dice, or leave them to the referee", id="own-dice"),
    Binding("k", "hint", "Draft what the computer would do, with its reason", id="hint"),
    Binding(
        "C", "computer", "Give the computer a side, or its stand-in the combats", id="computer"
    ),
]
OVERLAY_KEYS = [
    Binding("i", "ask", "Ask how any unit stands to any other", id="ask"),
    Binding("v", "draft('reach')", "Show or hide where the unit can end", id="reach"),
    Binding("x", "draft('threats')", "Show or hide what the enemy could charge", id="threats"),
    Binding("h", "measuring", "Hide distances and odds until a charge is declared", id="measuring"),
    Binding("0", "whole_table", "Show the whole table, or follow the action again", id="fit"),
    Binding("z", "close_up", "Zoom to the unit, or back out", id="close-up"),
]
GAME_KEYS = [
    Binding("pageup", "read(-1)", "Scroll a long ruling up", id="read-up"),
    Binding("pagedown", "read(1)", "Scroll a long ruling down", id="read-down"),
    Binding("l", "log", "Step back and forth through the log", id="log"),
    Binding("b", "rules", "Browse the rules, from the one that the draft breaks", id="rules"),
    Binding("ctrl+s,S", "save", "Save", id="save"),
    Binding("P", "post", "Save a file to send by post", id="post"),
    Binding("question_mark,f1", "help", "Help", id="help"),
    Binding("q", "leave", "Go back to the picker, which offers to resume", id="leave"),
]

GROUPS = {
    "Drafting an order": DRAFT_KEYS,
    "The turn": TURN_KEYS,
    "The table": [*OVERLAY_KEYS, *(key for key in VIEW_KEYS if key.id != "fit")],
    "The game": GAME_KEYS,
}

MOUSE = {
    "Click a unit": "Choose it or, if the chosen unit can charge it, draft the charge",
    "Click the table": "Draft the cheapest move there, or deploy there",
    "Drag a unit": "Draft its move",
    "Drag a ghost": "Move that one model of a squad's draft",
    "Right-click": "End the move facing that way",
    "Middle-click": "Ask how the chosen unit stands to that one",
    "Drag the table": "Pan",
    "Wheel": "Zoom",
}
