import asyncio
import re
import threading

import pytest

import drillbook
from drillbook.model.system import system_of
from drillbook_tui.drafting import draft_state
from tests.tables import block, game_of, rock
from tests.tui.driving import in_app, playing
from tests.tui.strangers import Flare, Fly, Skiffs, skiffs


def field():
    units = block("a", [10, 5]), block("b", [30, 5]), block("foe", [20, 28], "red", 180)
    return game_of(*units, table="40x30", terrain=[rock("crag", [30, 12], "6x2")])


@in_app
async def test_a_draft_is_judged_at_each_key_and_changes_nothing_until_it_is_played():
    async with playing(field()) as player:
        await player.press("up", "up", "right")
        assert player.draft == "a move: forward 2, pivot right 15"
        assert "Legal: 7 of 10 cm" in player.text
        assert player.played == []
        await player.press("enter")
        assert player.game.unit("a").pose == pytest.approx((10, 7, 15))
        assert player.prompt.startswith("b")
        await player.press("u")
        assert (player.played, player.draft) == ([], "a move: forward 2, pivot right 15")
        await player.press("r")
        assert len(player.played) == 1


@in_app
async def test_shift_makes_an_arrow_a_tenth_or_one_degree():
    async with playing(field()) as player:
        await player.press("up", "shift+up", "right", "shift+left")
        assert player.draft == "a move: forward 1.1, pivot right 14"


@in_app
async def test_a_refused_draft_names_its_rule_and_one_key_takes_the_nearest_legal_order():
    async with playing(field()) as player:
        await player.order("b move: forward 8")
        assert player.played == []
        assert "impassable" in player.pane("ruling")
        await player.press("escape", "b")
        assert player.pane("rule").startswith("impassable")
        await player.press("escape", "f", "enter")
        # The front starts at 6 and the crag at 11.
        assert player.game.unit("b").pose.y == pytest.approx(10, abs=0.1)


@in_app
async def test_a_refused_draft_can_be_forced():
    async with playing(field()) as player:
        await player.order("a move: forward 11")
        await player.press("escape", "exclamation_mark", "enter")
        assert player.played == ["force a move: forward 11"]


@in_app
async def test_tab_completes_and_a_misspelling_gets_the_nearest_word():
    async with playing(field()) as player:
        await player.press("t", *"marc", "tab", "tab")
        assert player.draft == "a march: forward"
        await player.press("tab")
        assert player.draft == "a march: pivot"
        await player.write("a move: forwrd 2")
        assert "did you mean 'forward'" in player.pane("ruling")


@in_app
async def test_a_click_chooses_a_unit_or_plans_its_move():
    async with playing(field(), size=(120, 40)) as player:
        await player.click((30, 5))
        assert player.prompt.startswith("b")
        await player.click((10, 5))
        await player.click((12, 12))
        await player.press("enter")
        assert player.game.unit("a").pose.at == pytest.approx((12, 12), abs=0.6)


@in_app
async def test_a_click_out_of_reach_says_so_and_drafts_the_nearest():
    async with playing(field()) as player:
        await player.click((10, 29))
        assert "cannot get there" in player.prompt
        assert player.screen.state.draft.ruling.legal


@in_app
async def test_a_squad_moves_from_one_destination():
    async with playing("warstrike/battle") as player:
        before = player.screen.state.unit
        await player.press("right", "right", "enter")
        for was, now in zip(before.models, player.game.unit(before.name).models, strict=True):
            assert now.pose.at == pytest.approx((was.pose.x + 2, was.pose.y), abs=0.05)


@in_app
async def test_a_click_on_an_enemy_drafts_the_charge_with_its_odds_and_its_reaction_is_asked():
    def unit(name, side, y, facing):
        return block(name, [15, y], side, facing, base="1x1", profile={"mobility": 4, "charge": 4})

    units = [unit("a", "blue", 5, 0), unit("foe", "red", 18, 180)]
    game = drillbook.load({"system": "ninth-age", "table": "30x20", "units": units})
    async with playing(game) as player:
        await player.click((15, 18))
        assert player.draft == "a charge foe"
        # The gap is 11 in, so D6 + 4 + 4 needs a 3.
        assert "67%" in player.pane("ruling")
        await player.press("x", "enter")
        assert player.prompt.startswith(game.pending.prompt)
        await player.press("2")
        assert player.draft == game.pending.choices[1]


@in_app
async def test_reach_and_threat_are_drawn_for_the_chosen_unit_and_can_be_hidden():
    async with playing("warstrike/first-steps") as player:

        def roles():
            return {layer.role for layer in player.screen.table.drawn} & {"reach", "threat"}

        await player.press("v")
        assert roles() == {"reach"}
        await player.press("v", "x")
        assert roles() == {"threat"}


@in_app
async def test_players_are_asked_for_each_roll_of_their_own_dice():
    async with playing(skiffs()) as player:
        await player.press("o", "2")
        assert "50%: the flare is seen" in player.pane("ruling")
        await player.press("enter", "7", "1", "enter")
        assert "2 numbers from 1 to 6" in player.text
        await player.write("6, 1")
        await player.press("enter", "escape")
        assert player.played == []
        await player.press("enter", "3", "4", "enter", "1", "7", "enter")
        assert [event.dice for event in player.game.log[0].events] == [(3, 4), (17,)]
        assert "rolls 3, 4" in player.text


@in_app
async def test_a_step_with_no_arrow_is_added_from_a_list():
    async with playing(skiffs()) as player:
        assert "↑↓ straight  ←→ bank" in player.text
        await player.press("space", "end", "enter")
        assert player.draft == "ash fly: loop"


@pytest.mark.parametrize("hook", ["judge", "resolve", "bars"])
@in_app
async def test_a_plugins_failure_is_shown_and_loses_no_game(hook):
    failing = type("Failing", (Flare,), {hook: lambda *_: 1 / 0})
    game = skiffs(type("Faulty", (Skiffs,), {"manoeuvres": (Fly(), Flare())}))
    game.play("ash fly: straight")
    async with playing(game) as player:
        system_of(game.position).manoeuvres[1].__class__ = failing
        await player.press("tab")
        await player.order("oak flare")
        assert "the skiffs plugin failed" in player.told
        assert player.played == ["ash fly: straight"]


@in_app
async def test_a_failed_search_is_shown_and_play_goes_on(monkeypatch):
    monkeypatch.setattr(draft_state, "find_reach", lambda *_, **__: 1 / 0)
    async with playing(field()) as player:
        await player.press("v", "up", "enter")
        assert "a search failed" in player.told
        assert player.played == ["a move: forward 1"]


@in_app
async def test_stepping_through_the_log_changes_nothing_until_play_goes_on_from_there():
    game = field()
    for order in ("a move: forward 3", "b back 1", "end"):
        game.play(order)
    async with playing(game) as player:
        await player.press("l", "left", "left")
        assert "Order 1 of 3" in player.text
        await player.press("escape")
        assert len(player.played) == 3
        await player.press("l", "home", "right", "enter")
        assert player.played == ["a move: forward 3"]
        await player.press("l", "end", "enter")
        assert len(player.played) == 3


@in_app
async def test_names_are_never_read_as_markup():
    name = "[b]x[/i]`y"
    game = game_of(block(name, [50, 50], side="[red]"), title="[/]", description="[@click]")
    async with playing(game) as player:
        assert player.text.count(name) >= 3
        await player.press("up", "enter", "question_mark", "escape", "l")
        assert name in player.text


@pytest.mark.parametrize("no_colour", [False, True])
@in_app
async def test_every_screen_survives_any_size(monkeypatch, no_colour):
    if no_colour:
        monkeypatch.setenv("NO_COLOR", "1")
    sizes = [(20, 6), (69, 20)] if no_colour else [(1, 1), (60, 24)]
    async with playing(field()) as player:
        for keys in (
            ["up"],
            ["m"],
            ["escape", "l"],
            ["escape", "b"],
            ["escape", "question_mark"],
            ["q", "q"],
        ):
            await player.press(*keys)
            for size in sizes:
                await player.pilot.resize_terminal(*size)
                assert len(player.text.split("\n")) == size[1]
        assert "first steps" in player.text


@in_app
async def test_an_arrow_replaces_a_decisions_suggested_order_and_tab_tries_its_next():
    def pending(self, position):
        choices = ["ash fly: straight", "elm fly: straight"]
        return drillbook.Decision("ash", "One must fly.", choices)

    async with playing(skiffs(type("Hurried", (Skiffs,), {"pending": pending}))) as player:
        assert player.draft == "ash fly: straight"
        await player.press("left")
        assert player.draft == "ash fly: bank left"
        assert "bank left" in player.pane("ruling")
        await player.press("1", "tab")
        assert player.draft == "elm fly: straight"


@in_app
async def test_two_quick_answers_to_a_question_close_only_the_question():
    async with playing(field()) as player:
        await player.press("m")
        question = player.app.screen
        question.dismiss(0)
        question.dismiss(0)
        await player.settle()
        assert player.draft == "a move: forward 1"


@in_app
async def test_an_order_typed_faster_than_the_app_reads_is_never_taken_for_keys():
    async with playing(field()) as player:
        await player.hurry("t", *"end")
        assert (player.played, player.draft) == ([], "end")


@pytest.mark.parametrize("typed", ["move: forward 2", "a move: forward 2", "A move: forward 2"])
@in_app
async def test_the_units_name_may_be_typed_though_the_line_starts_with_it(typed):
    async with playing(field()) as player:
        await player.hurry("t", *typed, "enter")
        assert [each.lower() for each in player.played] == ["a move: forward 2"]


@in_app
async def test_ending_the_phase_waits_for_an_order_that_is_still_being_judged():
    async with playing(field()) as player:
        await player.hurry("up", "enter", "n")
        assert player.played == ["a move: forward 1", "next"]


@in_app
async def test_a_draft_too_long_for_its_line_is_shown_from_its_start():
    async with playing(field()) as player:
        player.screen.state.write("a move: " + ", ".join(["forward 1"] * 9))
        await player.settle()
        assert "> a move: forward 1, forward 1" in player.text


@in_app
async def test_steps_too_long_for_one_kind_of_move_are_offered_as_another():
    async with playing(field()) as player:
        await player.order("a move: forward 11")
        await player.press("escape")
        assert player.prompt.endswith("It is a legal march: 2.")
        await player.press("2", "enter")
        assert player.played == ["a march: forward 11"]


@in_app
async def test_phases_with_nothing_in_them_are_passed_but_the_turn_is_not_ended():
    async with playing("warhammer-6/first-steps") as player:
        await player.press("n")
        assert player.game.position.phase == "remaining moves"
    async with playing("warstrike/first-steps") as player:
        await player.press("n")
        assert (player.game.position.side, player.game.position.phase) == ("blue", "assault")


@in_app
async def test_the_menu_says_why_a_move_is_denied_and_leads_to_recording_casualties():
    game = game_of(block("a", [10, 5], models=4), block("foe", [10, 12], "red", 180))
    async with playing(game) as player:
        await player.press("m")
        assert "✗ march" in player.text
        await player.press("end", "up", "up", "enter", "3")
        assert "leaves it 1 model" in player.pane("ruling")
        await player.press("enter")
        assert player.played == ["a lose 3"]


@in_app
async def test_dragging_a_unit_moves_it_and_dragging_a_ghost_moves_that_model_alone():
    async with playing("warstrike/first-steps", size=(140, 45)) as player:
        await player.drag((9, 10), (9, 8))
        drafted = player.screen.state.draft.ruling.end
        assert drafted.leader.pose.at == pytest.approx((9, 8), abs=0.8)
        await player.drag(drafted.model("rookie").pose.at, (9, 4))
        await player.press("enter")
        rifles = player.game.unit("rifles")
        assert rifles.model("rookie").pose.at == pytest.approx((9, 4), abs=0.5)
        assert rifles.model("medic").pose == pytest.approx(drafted.model("medic").pose, abs=1e-3)


@in_app
async def test_the_last_roll_is_told_under_the_prompt():
    async with playing(skiffs()) as player:
        await player.press("2", "enter")
        assert player.game.log[0].events[0].message in player.prompt


@in_app
async def test_a_unit_that_may_answer_a_decision_is_not_offered_another_units_order():
    def pending(self, position):
        return drillbook.Decision("ash", "All must fly.", ["ash fly: straight"], also=["fly"])

    async with playing(skiffs(type("Hurried", (Skiffs,), {"pending": pending}))) as player:
        await player.press("up")
        assert player.draft == "ash fly: straight, straight"
        await player.press("tab", "1")
        assert player.draft == "elm fly: straight"


@in_app
async def test_a_quoted_name_may_be_typed_again_too():
    async with playing(game_of(block("Old Guard", [10, 5]), table="40x30")) as player:
        await player.hurry("t", *"Old Guard move: forward 2", "enter")
        assert player.game.unit("Old Guard").pose.y == 7


@in_app
async def test_a_line_too_long_to_be_an_order_is_told_so():
    async with playing(field()) as player:
        await player.press("t")
        await player.write("x" * 100_001)
        assert "at most 100,000" in player.pane("ruling")


def held_up(monkeypatch):
    """No draft is judged until the event that this returns is set."""
    released, judge = threading.Event(), draft_state.draft_text
    monkeypatch.setattr(draft_state, "draft_text", lambda *a: released.wait(20) and judge(*a))
    return released


@pytest.mark.parametrize("first", [["up"], ["t", *"move: forward 12", "backspace"]])
@in_app
async def test_an_order_entered_before_its_ruling_is_played_before_the_next(monkeypatch, first):
    async with playing(field()) as player:
        asyncio.get_running_loop().call_later(0.1, held_up(monkeypatch).set)
        await player.hurry(*first, "enter", "t", *"back 2", "enter")
        assert player.played == ["a move: forward 1", "b back 2"]


@in_app
async def test_a_ruling_is_taken_down_while_the_next_is_worked_out(monkeypatch):
    async with playing(field()) as player:
        await player.press("up")
        released = held_up(monkeypatch)
        await player.pilot.press("up")
        while "judging…" not in player.text:
            await player.pilot.pause(0.01)
        assert "Working it out" in player.pane("ruling")
        assert not re.search("Legal|enter", player.text)
        assert "ghost" not in {layer.role for layer in player.screen.table.drawn}
        released.set()
        await player.settle()
        assert "Legal: 2 of 10 cm" in player.text
        assert "judging" not in player.text
