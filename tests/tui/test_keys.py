"""The manual's tables of keys are the app's own."""

import re
from pathlib import Path

from drillbook_tui.app import DrillbookApp
from drillbook_tui.screens.help import key_rows
from drillbook_tui.screens.picker import PICKER_KEYS
from drillbook_tui.screens.play.ask_screen import ASK_KEYS
from drillbook_tui.screens.play.keys import GROUPS, MOUSE
from drillbook_tui.screens.play.replay import LOG_KEYS

MANUAL = Path(__file__).parents[2] / "docs" / "keys.md"
IN_A_GAME = [binding for group in GROUPS.values() for binding in group]


def test_the_manual_lists_every_key_and_no_other():
    keys = key_rows([*PICKER_KEYS, *DrillbookApp.BINDINGS, *IN_A_GAME, *ASK_KEYS, *LOG_KEYS])
    rows = [(" ".join(f"`{key}`" for key in names.split()), does) for names, does in keys]
    listed = re.findall(r"^\| (.+?) \| (.+?) \|$", MANUAL.read_text("utf-8"), re.MULTILINE)
    assert sorted(row for row in listed if row[1] != "Does") == sorted([*rows, *MOUSE.items()])


def test_no_key_or_id_is_used_twice_in_a_game():
    keys = [key for binding in IN_A_GAME for key in binding.key.split(",")]
    assert len(keys) == len(set(keys))
    assert len({binding.id for binding in IN_A_GAME}) == len(IN_A_GAME)
