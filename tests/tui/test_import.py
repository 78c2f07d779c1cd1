"""Pasting an army list into the app, and giving the figures that it lacks."""

from pathlib import Path

import pytest
from textual.events import Paste

from drillbook.army_lists import UnitBook, system_for_lists
from drillbook_tui.screens.setup import SetupScreen
from drillbook_tui.screens.setup.figures_form import FiguresForm
from tests.core.army_lists import lists
from tests.core.army_lists.test_unit_book import CATALOGUE
from tests.tui.driving import in_app
from tests.tui.test_setup import arranging

PASTED = "200 - Earl\r300 - 20 Spears, Musician\r"
EARL = ["enter", "4", "enter", "4", "enter", "1", "enter", "9", *["enter"] * 3]
SPEARS = [*"20x20", "enter", "5", "enter", "6", "enter", "1", "enter", "8", *["enter"] * 3]


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def book():
    return UnitBook(system_for_lists("ninth-age"))


async def paste_list(player):
    await player.press("i")
    await player.pick("9th Age")
    player.app.post_message(Paste(PASTED))
    await player.settle()
    await player.press("enter")
    await player.pick("An open table")


def speeds(player):
    return [(u.size, u.profile.charge) for u in player.setup.session.game().position.units]


@in_app
async def test_figures_are_asked_for_once_however_fast_they_are_typed():
    async with arranging() as player:
        await paste_list(player)
        await player.hurry(*EARL, *SPEARS)
        await player.press("enter")
        assert speeds(player) == [(1, 4), (20, 6)]
    async with arranging() as player:
        await paste_list(player)
        await player.press("enter")
        assert speeds(player) == [(1, 4), (20, 6)]


@in_app
async def test_the_form_refuses_a_slip_or_a_gap_and_keeps_what_was_typed_on_escape():
    async with arranging() as player:
        await paste_list(player)
        await player.press("enter", "x", "enter")
        assert "'x' is not a length" in player.text
        await player.press("4", "ctrl+s")
        assert "Earl needs its charge" in player.text
        await player.press("escape")
        assert not any(isinstance(s, SetupScreen | FiguresForm) for s in player.app.screen_stack)
    assert book().figures("Earl") == {"mobility": 4}


@in_app
async def test_a_catalogue_fills_some_rows_and_another_may_be_left_out():
    Path("host.cat").write_bytes(CATALOGUE)
    async with arranging() as player:
        await paste_list(player)
        await player.press("ctrl+o")
        await player.answer("host.cat")
        await player.press("ctrl+d", "ctrl+s", "enter")
        assert speeds(player) == [(1, 4)]


@in_app
async def test_a_correction_to_a_lists_own_figure_is_used_and_kept():
    Path("mine.json").write_bytes(lists.as_json(lists.LEGION))
    async with arranging() as player:
        await player.press("i")
        await player.pick("9th Age")
        await player.answer("mine.json")
        await player.press("enter")
        await player.pick("An open table")
        assert "formation" not in player.text
        await player.press("f", *"25x25", "ctrl+s", "enter")
        assert player.data["units"][0]["base"] == "25x25mm"
    assert book().figures("Spears") == {"base": "25x25mm", "always": True}


@in_app
async def test_two_lists_and_a_mission_go_straight_to_deployment():
    Path("mine.json").write_bytes(lists.as_json(lists.LEGION))
    async with arranging() as player:
        await player.press("i")
        await player.pick("9th Age")
        await player.answer("mine.json")
        await player.answer("mine.json")
        await player.pick("a mission")
        await player.press("enter")
        position = player.game.position
        assert (position.phase, position.mission.turns) == ("deployment", 6)
        assert position.terrain
        assert not any(unit.ground for unit in position.units)
