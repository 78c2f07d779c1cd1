import pytest

import drillbook
from tests.core.referee.test_missions import MILL, ZONES, deploying
from tests.core.referee.test_secrets import Plotting, table
from tests.core.referee.test_turn_order import variant
from tests.tables import block, game_of
from tests.tui.driving import in_app, playing


@in_app
async def test_units_are_deployed_by_keys_and_by_the_mouse():
    async with playing(deploying(), size=(140, 45)) as player:
        assert "blue's zone" in player.text
        assert player.draft == "a deploy 50 19 facing 0"
        await player.press("tab", "down", "down", "left", "full_stop", "enter")
        assert player.played == ["b deploy 49 17 facing 15"]
        await player.click((20, 90))
        await player.click((80, 90), button=3)
        await player.press("enter", "up")
        assert player.game.unit("r").pose == pytest.approx((20, 90, 90), abs=2)
        assert "not wholly inside" in player.pane("ruling")
        await player.press("escape", "enter")
        assert "Turn 1 of 1" in player.pane("phases")
        assert "zone" not in player.text


@in_app
async def test_objectives_resources_and_the_result_are_shown():
    units = block("a", (50, 50)), block("r", (50, 90), "red")
    mission = {"turns": 1, "zones": ZONES, "objectives": [MILL]}
    game = game_of(*units, mission=mission, system=variant(resources={"luck": 2}))
    async with playing(game) as player:
        assert "blue luck 2, holds mill" in player.pane("sides")
        await player.press("n", "n")
        assert player.prompt.startswith("The game is over: blue wins (blue 1, red 0)")


@in_app
async def test_a_secret_order_leaves_no_trace_on_the_screen_even_when_undone():
    async with playing(table(Plotting), size=(140, 45)) as player:
        await player.order("a plot 7.25")
        assert "a plot (secret)" in player.text
        for key in ("x", "l", "escape", "u"):
            await player.press(key)
            assert "7.25" not in player.text


@in_app
async def test_the_free_hand_is_in_the_menu_and_the_log():
    async with playing(table(None, dice=[2, 5]), size=(140, 45)) as player:
        await player.press("m")
        verbs = [line.plain.split()[0] for line in player.app.screen.choices]
        await player.hurry(*["down"] * verbs.index("roll"))
        await player.press("enter", *"2D6", "enter")
        assert "roll 2D6\n◆ 2D6: rolls 2, 5\n· the total is 7" in player.pane("log")


def fight(dice):
    """Two blocks of 10 are front to front."""
    common = {"base": "1x1in", "models": 10, "files": 5, "profile": {"move": 4}}
    units = [
        {"name": "pikes", "side": "blue", "at": [30, 15], **common},
        {"name": "orcs", "side": "red", "at": [30, 17], "facing": 180, **common},
    ]
    return drillbook.load({"system": "warhammer-6", "dice": dice, "units": units})


@in_app
async def test_the_app_walks_through_a_combat():
    async with playing(fight([6, 6, 3, 4, 2, 2])) as player:
        await player.press("n")
        assert player.prompt.startswith("Combat: pikes against orcs. Press c")
        await player.press("c", "enter", "1", "1", "enter")
        assert "from 0 to 10" in player.text
        await player.press("backspace", "enter", "down", "enter", "2", "enter")
        assert (player.played[-1], player.draft) == ("orcs lose 1", "orcs beaten 2")
        # Leadership 7, less 2, passes on 10 of the 36 throws.
        assert "28%" in player.pane("ruling")
        await player.press("enter")
        # One 2D6 is at least another in 721 of 1,296 throws, and 21 of 36 are 7 or less.
        assert "pursue 56%" in player.pane("unit")
        assert "restrain 58%" in player.pane("unit")
        await player.press("enter")
        assert "rolls 3, 4" in player.text
        assert player.game.unit("pikes").pose.y == pytest.approx(19)


@in_app
async def test_leaving_a_combats_questions_records_nothing():
    async with playing(fight([])) as player:
        await player.press("n")
        played = player.played
        await player.press("c", "3", "enter", "escape")
        assert player.played == played


@pytest.mark.parametrize("keys", [["n", "n"], ["n", "e", "enter"], ["e", "enter"]])
@in_app
async def test_ending_the_turn_with_a_combat_unfought_asks_first(keys):
    async with playing(fight([])) as player:
        await player.press(*keys, "n")
        assert "has not been fought: pikes and orcs" in player.text
        assert player.game.position.side == "blue"
        await player.press("down", "enter")
        assert player.game.position.side == "red"
