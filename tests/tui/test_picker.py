from importlib.metadata import EntryPoint

import pytest
from click.testing import CliRunner
from textual.widgets import OptionList

import drillbook
from drillbook.autosave import Autosave, SetUpAutosave, resumable
from drillbook.registry.catalogue import Catalogue
from drillbook_tui.cli import main
from drillbook_tui.screens import picker
from drillbook_tui.screens.setup import SetupScreen
from tests.tui.driving import in_app, playing

SCENARIO = "small-table/first-steps"


@in_app
async def test_enter_plays_the_highlighted_scenario():
    async with playing() as player:
        await player.press("down", "enter")
        battle = drillbook.load("flames-of-war/battle").position
        assert player.game.position.system.id == "flames-of-war"
        assert [unit.name for unit in player.game.position.units] == [u.name for u in battle.units]


@in_app
async def test_an_example_is_stepped_through_from_its_start_with_its_refusals_and_its_outcome():
    async with playing() as player:
        menu = player.app.screen

        async def pick(label):
            at = next(
                n
                for n, entry in enumerate(menu.entries)
                if label in entry.label and entry.system and entry.system.id == "warhammer-6"
            )
            menu.query_one(OptionList).highlighted = at
            await player.press("enter")

        await pick("examples")
        assert sum("faq" in entry.label for entry in menu.entries) == 25
        await pick("faq 01")
        assert "FAQ 1" in player.text
        await player.press("right")
        assert "Refused" in player.pane("outcome")
        await player.press("b")
        assert player.pane("rule").startswith("charge-zone")
        await player.press("escape", "end")
        assert "ends as expected" in player.pane("outcome")
        await player.press("escape")
        assert (menu.entry.label.strip(), resumable()) == ("faq 01 charge zone", [])
        await player.press("enter", "right", "enter")
        assert (player.played, player.draft) == ([], "lancers charge raiders")


@in_app
async def test_only_the_latest_games_to_resume_are_listed_until_the_rest_are_asked_for():
    for _ in range(6):
        game = drillbook.load(SCENARIO)
        game.play("end")
        Autosave(game).close()
    async with playing() as player:
        assert player.text.count("  small-table: ") == 4
        await player.press(*["down"] * 4, "enter")
        assert sum(entry.kept is not None for entry in player.app.screen.entries) == 6


@in_app
async def test_a_set_up_that_was_left_unsaved_is_offered_too():
    keeper = SetUpAutosave()
    keeper.write("system: small-table\ntitle: Half done\n", "Half done", None)
    keeper.close()
    async with playing() as player:
        assert "set-up: Half done" in player.text
        await player.press("enter")
        assert isinstance(player.app.screen, SetupScreen)


@in_app
async def test_a_broken_plugin_is_listed_with_its_cause(monkeypatch):
    broken = Catalogue([EntryPoint("wonky", "no_such_module", "drillbook")])
    monkeypatch.setattr(picker, "plugin_catalogue", lambda: broken)
    async with playing() as player:
        await player.press("enter")
        assert "wonky" in player.text
        assert "no_such_module" in player.text


@in_app
async def test_every_order_is_kept_at_once_and_the_picker_resumes_the_game(drillbook_home):
    async with playing(SCENARIO) as player:
        await player.press("up", "enter")
        (kept,) = drillbook_home.glob("games/*.yaml")
        assert len(drillbook.load(kept).log) == 1
    async with playing() as player:
        assert "Resume" in player.text
        await player.press("enter")
        assert player.played == ["spears move: forward 1"]
        await player.press("q", "x", "enter")
        assert len(resumable()) == 1
        await player.press("x", "down", "enter")
        assert resumable() == []


@pytest.mark.parametrize("key", ["q", "ctrl+q"])
@in_app
async def test_leaving_asks_first_if_the_game_could_not_be_kept(monkeypatch, tmp_path, key):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DRILLBOOK_HOME", str(tmp_path / "file"))
    async with playing(SCENARIO) as player:
        await player.press("up", "enter")
        assert "could not be kept" in player.told
        await player.press(key)
        assert "Save it elsewhere" in player.text
        await player.press("escape")
        assert len(player.played) == 1


@in_app
async def test_saving_asks_before_replacing_a_file_and_the_save_opens_by_its_path(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("my notes")
    async with playing(SCENARIO) as player:
        await player.press("up", "enter", "S")
        await player.write(str(path))
        await player.press("enter")
        assert path.read_text() == "my notes"
        await player.press("down", "enter", "q", "o")
        await player.write(str(tmp_path / "missing.yaml"))
        await player.press("enter")
        assert "missing.yaml" in player.pane("fault")
        await player.write(str(path))
        await player.press("enter")
        assert player.played == ["spears move: forward 1"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "needs a terminal"), (["play", "nowhere.yaml"], "nowhere.yaml"), (["play", "-"], "`-`")],
)
def test_the_command_says_why_it_cannot_start(arguments, cause):
    result = CliRunner().invoke(main, arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize("size", [(1, 1), (3, 3)])
@pytest.mark.parametrize("opening", [[], ["b"], ["e"]], ids=["picker", "rules", "menu"])
@in_app
async def test_a_list_can_be_paged_through_in_a_tiny_window(opening, size):
    async with playing(size=size) as player:
        await player.press(*opening)
        menu = player.app.screen.query_one(OptionList)
        first = menu.highlighted
        await player.press("pagedown", "pagedown")
        assert menu.highlighted > first
