"""Setting a table up by keys and the mouse, from the picker to the first move."""

import errno
import re
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from textual.widgets import OptionList

import drillbook
from drillbook.autosave import kept_set_ups, set_ups
from drillbook.registry.catalogue import plugin_catalogue
from drillbook_tui.screens.help import key_rows
from drillbook_tui.screens.picker import PickerScreen
from drillbook_tui.screens.play import PlayScreen
from drillbook_tui.screens.setup import SetupScreen
from drillbook_tui.screens.setup.dragging import handles
from drillbook_tui.screens.setup.keys import GROUPS, MOUSE
from drillbook_tui.screens.setup.sidebar import ItemList
from drillbook_tui.screens.setup.start_menus import SetupMenus
from tests.core.army_lists import lists
from tests.core.editor.sessions import CLUB, PATROL, session_of
from tests.core.editor.test_changes import SYSTEMS
from tests.tui.driving import Player, in_app, playing


class Arranger(Player):
    @property
    def setup(self):
        return next(each for each in self.app.screen_stack if isinstance(each, SetupScreen))

    @property
    def data(self):
        return self.setup.session.revision.data

    def cell(self, point):
        return self.setup.board.viewport.cell_of(point)

    async def pick(self, words):
        """Take the first choice that has some words in it."""
        menu = self.app.screen.query_one(OptionList)
        menu.highlighted = next(
            n for n, option in enumerate(menu.options) if words in str(option.prompt)
        )
        await self.press("enter")

    async def answer(self, text):
        await self.write(str(text))
        await self.press("enter")

    async def click(self, point, button=1):
        await self.pilot.click(self.setup.board, self.cell(point), button=button)
        await self.settle()

    async def drag(self, start, end):
        await self.pilot.mouse_down(self.setup.board, self.cell(start))
        await self.pilot.hover(self.setup.board, self.cell(end))
        await self.pilot.mouse_up(self.setup.board, self.cell(end))
        await self.settle()

    def handle(self, grip):
        return handles(self.setup.selection, self.setup.board.viewport)[grip]


@asynccontextmanager
async def arranging(text=None, size=(80, 24)):
    async with playing(size=size) as player:
        if text:
            SetupMenus(player.app, player.app.play).open(session_of(text))
            await player.settle()
        yield Arranger(player.app, player.pilot)


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("system", SYSTEMS)
@in_app
async def test_an_empty_table_gets_two_armies_and_is_played(system):
    async with arranging() as player:
        await player.press("e")
        await player.pick("An empty table")
        await player.pick(plugin_catalogue().get(system).name)
        for side in ("red", "blue"):
            await player.press("n")
            await player.pick(f"{side} foot")
        await player.press("p")
        assert isinstance(player.app.screen, PlayScreen)
        assert player.game.position.sides == ("blue", "red")


@in_app
async def test_two_lists_go_from_the_picker_to_a_first_move():
    Path("mine.rosz").write_bytes(lists.zipped(("a.ros", lists.as_xml(lists.LEGION))))
    Path("theirs.json").write_bytes(lists.as_json(lists.LEGION))
    async with arranging() as player:
        await player.press("i")
        await player.pick("9th Age")
        await player.answer("mine.ros")
        assert "No such file" in player.text
        await player.answer("mine.rosz")
        await player.answer("theirs.json")
        await player.pick("An open table")
        assert "assumed or skipped" in player.text
        await player.press("enter", "p")
        order = f'"{player.game.position.units[0].name}" advance: forward 0.5'
        await player.order(order)
        assert [ruling.spent for ruling in player.game.log] == [0.5]


@in_app
async def test_a_list_takes_the_place_of_its_sides_army_at_that_armys_edge():
    Path("mine.json").write_bytes(lists.as_json(lists.LEGION))
    async with arranging(CLUB) as player:
        await player.press("i")
        await player.pick("elves")
        await player.answer("mine.json")
        await player.press("m")
        assert re.search(r"It\W+is\W+elves", player.text)
        await player.press("enter")
        *elves, orc = player.setup.session.game().position.units
        assert {(unit.side, unit.pose.y > 24, unit.pose.facing) for unit in elves} == {
            ("elves", True, 180)
        }
        assert (orc.name, "spears" in [unit.name for unit in elves]) == ("No", False)
        await player.press("u")
        assert not player.setup.session.unsaved


@in_app
async def test_keys_move_turn_resize_copy_and_delete():
    async with arranging(CLUB) as player:
        await player.press("tab", "left", "shift+down", "full_stop", "less_than_sign")
        await player.press("right_square_bracket", "left_curly_bracket", "c")
        spears, _, copy = player.data["units"]
        assert [spears[key] for key in ("at", "facing", "files", "models")] == [
            [35, 39.9],
            194,
            6,
            19,
        ]
        assert (copy["name"], copy["models"]) == ("spears 2", 19)
        await player.press("x")
        assert len(player.data["units"]) == 2
        await player.press("u")
        assert player.data["units"][2] == copy


@in_app
async def test_the_mouse_moves_resizes_turns_and_deletes():
    async with arranging(CLUB, (140, 45)) as player:
        cell = 2 * player.setup.board.viewport.scale
        await player.drag((20, 24), (50, 20))
        x, y = player.data["terrain"][0]["at"]
        assert (x, y) == pytest.approx((50, 20), abs=cell)
        east, north = player.handle("resizing")
        await player.drag((east, north), (east + 4, north))
        width, depth = player.setup.selection.item.size
        assert (width, depth) == (pytest.approx(16, abs=cell), 6)
        await player.drag(player.handle("turning"), (x + 20, y))
        assert player.data["terrain"][0]["facing"] == pytest.approx(90, abs=5)
        await player.click((x, y), button=3)
        await player.pick("Delete")
        assert "terrain" not in player.data
        await player.press("u", "u", "u", "u")
        assert not player.setup.session.unsaved


@in_app
async def test_a_second_click_takes_one_model_and_the_list_takes_clicks():
    async with arranging(PATROL, (140, 45)) as player:
        await player.click((14, 10))
        await player.click((14, 10))
        await player.drag((14, 10), (20, 10))
        sarge, lad = player.data["units"][0]["models"]
        assert (sarge["at"], lad["at"]) == ([10, 10], pytest.approx([20, 10], abs=1))
        await player.pilot.click(ItemList, (2, 2))
        await player.settle()
        assert player.setup.selection.item.name == "crag"


@in_app
async def test_the_tape_runs_edge_to_edge_to_a_unit_terrain_or_a_place():
    async with arranging(CLUB) as player:
        await player.press("tab", "tab", "m", *["up"] * 4)
        assert "3 in from No to 36 14" in player.text
        await player.press("tab")
        assert "27 in from No to spears" in player.text
        await player.press("shift+tab")
        # From (35, 11) to (24, 21).
        assert "14.87 in from No to ruin" in player.text
        assert not player.setup.session.unsaved


@in_app
async def test_a_form_shows_a_fault_as_it_is_typed_and_escape_takes_all_back():
    async with arranging(CLUB) as player:
        await player.press("tab", "enter")
        await player.write("[b]no")
        await player.press("down", "down")
        await player.write("many")
        assert "✗ models" in player.text
        await player.press("escape")
        assert not player.setup.session.unsaved
        await player.press("enter")
        await player.answer("[b]pikes")
        assert "[b]pikes" in player.text


@in_app
async def test_a_faulty_table_is_not_played_and_the_fault_is_chosen():
    async with arranging(CLUB.replace("[36, 10]", "[36, 0]")) as player:
        await player.press("p")
        assert "Mend this before you play: No stands 1 in over" in player.text
        await player.press("up", "p")
        assert player.game.unit("No").pose.y == 1


@in_app
async def test_saving_over_a_hand_written_file_asks_and_keeps_its_comments():
    (path := Path("club.yaml")).write_bytes(CLUB.encode())
    async with arranging() as player:
        await player.press("e")
        await player.pick("in a file")
        await player.answer(path)
        await player.press("tab", "right", "S", "enter")
        assert path.read_bytes() == CLUB.encode()
        await player.pick("Replace it")
        assert path.read_bytes() == CLUB.replace("36, 40", "37, 40").encode()
        await player.press("q")
        assert isinstance(player.app.screen, PickerScreen)
    assert (Path("club.yaml.bak").read_bytes(), kept_set_ups()) == (CLUB.encode(), [])


@in_app
async def test_unsaved_work_outlives_the_app_and_is_resumed_or_thrown_away():
    async with arranging(CLUB) as player:
        await player.press("tab", "right")
    async with arranging() as player:
        await player.pick("Club night")
        assert player.setup.session.text() == CLUB.replace("36, 40", "37, 40")
        await player.press("tab", "right", "q")
        await player.pick("Leave it unsaved")
        (draft,) = kept_set_ups()
        assert drillbook.load(draft.path).unit("spears").pose.x == 38
        await player.pick("Club night")
        await player.press("ctrl+q")
        await player.pick("Throw it away")
    assert kept_set_ups() == []


@in_app
async def test_with_a_full_disk_leaving_does_not_promise_a_copy(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(set_ups, "write_atomically", full)
    async with arranging(CLUB) as player:
        await player.press("tab", "right", "q")
        assert "No space left" in player.told
        assert "Throw it away" in player.text
        assert "resume later" not in player.text


@in_app
async def test_orders_that_name_a_deleted_unit_can_be_dropped():
    async with arranging(CLUB + "orders:\n  - spears advance: forward 1\n") as player:
        await player.pick("Keep the orders")
        await player.press("tab", "x", "p")
        await player.pick("Drop them")
        assert [unit.name for unit in player.game.position.units] == ["No"]


@in_app
async def test_it_survives_a_tiny_window():
    async with arranging(PATROL, (20, 6)) as player:
        await player.press("tab", "o", "z", "enter", "escape", "n", "escape", "question_mark", "q")
        await player.pilot.resize_terminal(80, 24)
        await player.settle()
        assert "sarge, 1 of 2" in player.text


def test_the_manual_lists_every_key_and_no_other():
    bindings = [binding for group in GROUPS.values() for binding in group]
    rows = [
        (" ".join(f"`{key}`" for key in keys.split()), does) for keys, does in key_rows(bindings)
    ]
    manual = (Path(__file__).parents[2] / "docs" / "setting-up.md").read_text("utf-8")
    listed = re.findall(r"^\| (.+?) \| (.+?) \|$", manual.partition("## Keys")[2], re.MULTILINE)
    assert [row for row in listed if row[1] != "Does"] == [*rows, *MOUSE.items()]
