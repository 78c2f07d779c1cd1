from drillbook import Form, Outcome, kit
from tests.core.referee.test_turn_order import (
    FASTEST_FIRST,
    Plain,
    deploying,
    ending,
    table,
    variant,
)
from tests.plugins.test_allies import allied
from tests.plugins.warstrike.tables import unit
from tests.tui.driving import in_app, playing


@in_app
async def test_the_app_follows_the_initiative():
    async with playing(table(variant(turn_order=FASTEST_FIRST))) as player:
        await player.press("tab")
        assert "it is a's go" in player.pane("unit")
        await player.press("tab", "up", "enter")
        assert "red's go" in player.pane("phases")
        await player.press("up", "enter", "up", "enter")
        assert [order[0] for order in player.played] == ["a", "r", "b"]


@in_app
async def test_the_app_plays_a_phase_before_the_game():
    async with playing(table(deploying())) as player:
        assert "Before the game" in player.pane("phases")
        await player.press("1", "enter", "n", "n")
        assert player.played == ["a deploy", "next", "next"]
        assert "Turn 1" in player.pane("phases")


@in_app
async def test_the_app_says_who_won_and_takes_only_undo():
    system = ending(lambda position: None if position.unit("r").size else Outcome("blue"))
    async with playing(table(system)) as player:
        await player.order("r lose 4")
        await player.press("n", "tab", "up", "enter")
        assert player.prompt.startswith("The game is over: blue wins")
        assert player.played == ["r lose 4"]
        await player.press("u")
        assert "over" not in player.text


@in_app
async def test_a_click_chooses_an_ally_and_charges_an_enemy():
    others = unit("ally", {"two": (24, 20)}, "green"), unit("foe", {"three": (20, 25)}, "red")
    game = allied("warstrike", unit("a", {"one": (20, 20)}), *others)
    async with playing(game, size=(140, 45)) as player:
        await player.click((20, 25))
        assert player.draft.startswith("a assault foe")
        await player.click((24, 20))
        assert (player.screen.state.unit.name, player.draft) == ("ally", "")


@in_app
async def test_keys_leave_out_an_optional_argument_and_find_a_legal_target():
    class Join(Plain):
        def judge(self, position, order):
            if position.unit(order.target).side != "blue":
                yield kit.WRONG_MOVE.breach("not a friend")

    group = Plain("group", argument=Form("[with UNIT]..."), steps=(kit.FORWARD,), relocates=True)
    async with playing(
        table(variant(manoeuvres=(group, Join("join", argument=Form("UNIT")))))
    ) as p:
        await p.press("up")
        assert p.draft == "a group: forward 1"
        await p.press("2")
        assert p.draft == "a join b"
