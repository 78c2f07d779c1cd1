"""A save's record: games are saved under one set of rules, and opened under another."""

import json
from dataclasses import dataclass, fields, replace
from random import Random

import pytest

from drillbook import Decision, InputError, Manoeuvre, Position, TurnOrder, installed, load
from drillbook.authoring.random_orders import random_order
from drillbook.game import history_of
from drillbook.model.block import Block
from drillbook.model.piece_data import ModelData
from drillbook.model.squad import Squad
from drillbook.words import quote
from drillbook_small_table import SmallTable
from tests.core.scenario.samples import DICEY, LURCH, Dicey, Lurch, faults, orders
from tests.core.scenario.test_format_1 import SAVES
from tests.core.scenario.whole_table import whole_table

SCENARIO = DICEY | {"dice": [1, 2, 3, 4, 5, 6, 6, 5]}
ORDERS = ["a lurch", "a lurch", "end", "a lurch"]
SAVED_Y = 9 + (1 + 2 + 3) / 100


def variant(resolve):
    lurch = type("Changed", (Lurch,), {"resolve": resolve})
    return type("Variant", (Dicey,), {"manoeuvres": (lurch(),)})


def go(play, order, distance):
    unit = play.unit(order.unit)
    play.update(unit.placed(unit.pose.shifted(ahead=distance)))


def roll_first(self, play, order, ruling):
    play.roll(LURCH, 2, "nerve")
    Lurch.resolve(self, play, order, ruling)


def crash(self, play, order, ruling):
    raise KeyError("oops")


class Refuses(Dicey):
    fatal = False

    def house_rules(self, position, order, ruling):
        yield LURCH.breach("no lurching", fatal=self.fatal)


class RefusesFatally(Refuses):
    fatal = True


class Steady(Manoeuvre):
    verb, summary, uses = "steady", "Stop lurching.", None

    def judge(self, position, order):
        return ()

    def resolve(self, play, order, ruling):
        play.note(dizzy=None)


class Asks(Dicey):
    manoeuvres = (Lurch(), Steady())

    def after_order(self, play, order, before):
        play.note(dizzy=object() if order.verb == "lurch" else None)

    def pending(self, position):
        return Decision("a", "Steady?", ["a steady"]) if "dizzy" in position.notes else None


class RollsEachTurn(Dicey):
    def start_turn(self, play):
        play.note(weather=play.roll(LURCH, 1, "weather"))


class SetsUpElsewhere(Dicey):
    def muster(self, unit):
        return unit.placed(unit.pose.shifted(right=1)).marked("fresh")


ADDS_A_ROLL = variant(roll_first)
GOES_FURTHER = variant(lambda _, p, order, r: go(p, order, p.roll(LURCH, 1, "lurch")[0] / 10))
LATER_RELEASES = {
    "adds a roll": (ADDS_A_ROLL, [0, 1, 3]),
    "drops a roll": (variant(lambda _, play, order, ruling: go(play, order, 0.02)), [0, 1, 3]),
    "changes a distance": (GOES_FURTHER, [0, 1, 3]),
    "refuses": (Refuses, [0, 1, 3]),
    "refuses fatally": (RefusesFatally, [0, 1, 3]),
    "crashes": (variant(crash), [0, 1, 3]),
    "has no such order": (type("Bare", (Dicey,), {"manoeuvres": (Steady(),)}), [0, 1, 3]),
    "raises a decision": (Asks, [1, 2]),
    "rolls as a turn starts": (RollsEachTurn, [2]),
    "sets up otherwise": (SetsUpElsewhere, []),
}


def saved(tmp_path, name="game.yaml", system=Dicey, given=ORDERS):
    game = load(SCENARIO, system=system)
    assert all(game.play(order).legal for order in given)
    game.save(tmp_path / name)
    return tmp_path / name, game


def dice_of(game):
    return [[die for event in ruling.events for die in event.dice] for ruling in game.log]


def standing_as_saved(game):
    return [n for n, ruling in enumerate(game.log) if "stands as it was saved" in str(ruling)]


def tables(game):
    history = history_of(game)
    return [whole_table(history.start), *(whole_table(each.position) for each in history.played)]


@pytest.mark.parametrize("name", ["game.yaml", "game.json"])
@pytest.mark.parametrize("change", LATER_RELEASES)
def test_the_record_stands_and_the_log_says_so_when_a_later_release(tmp_path, change, name):
    path, game = saved(tmp_path, name)
    system, differing = LATER_RELEASES[change]
    for _ in ("as first saved", "as saved again by the later release"):
        again = load(path, system=system)
        assert again.unit("a").pose.y == pytest.approx(SAVED_Y)
        assert tables(again) == tables(game)
        assert (orders(again), dice_of(again)) == (ORDERS, [[1], [2], [], [3]])
        assert standing_as_saved(again) == differing
        (warning,) = again.warnings
        assert "stands as it was saved" in warning
        again.save(path)
    assert load(path, system=Dicey).warnings == ()


def test_play_goes_on_under_todays_rules_with_the_next_dice(tmp_path):
    game = load(saved(tmp_path)[0], system=GOES_FURTHER)
    game.play("a lurch")
    assert game.unit("a").pose.y == pytest.approx(SAVED_Y + 4 / 10)
    game.save(tmp_path / "game.yaml")
    again = load(tmp_path / "game.yaml", system=GOES_FURTHER)
    assert (again.position, standing_as_saved(again)) == (game.position, [0, 1, 3])


def test_undoing_an_order_that_stands_as_saved_gives_no_re_roll(tmp_path):
    game = load(saved(tmp_path)[0], system=GOES_FURTHER)
    game.undo()
    game.redo()
    assert game.unit("a").pose.y == pytest.approx(SAVED_Y)
    game.undo()
    assert game.play("a lurch").events[0].dice == (3,)


def test_a_record_holds_the_version_the_dice_and_only_what_changed(tmp_path):
    record = json.loads(saved(tmp_path, "game.json")[0].read_text())["record"]
    assert record[0]["plugin"] == "dicey 0.1.0"
    assert record[1]["rolls"] == [["lurch", [1]]]
    assert record[1]["changes"] == {"units": {"a": {"at": [9, 9.01, 0]}}}
    assert record[3]["changes"] == {"turn": 2}


@dataclass(frozen=True)
class Score:
    die: int


def noting(wrap, resolve=Lurch.resolve):
    class Noting(variant(resolve)):
        def after_order(self, play, order, before):
            score = round((play.unit("a").pose.y - before.unit("a").pose.y) * 100)
            play.note(score=wrap(score), earlier=before)

    return Noting


def test_a_new_roll_does_not_change_what_a_plugin_notes_in_an_object_of_its_own(tmp_path):
    path, _ = saved(tmp_path, system=noting(Score))
    assert load(path, system=noting(Score, roll_first)).position.notes["score"] == Score(3)


def test_a_plain_note_is_restored_unless_the_plugin_now_keeps_another_type(tmp_path):
    path, _ = saved(tmp_path, system=noting(lambda score: {"a": (score, None)}))
    assert load(path, system=RefusesFatally).position.notes == {"score": {"a": (3, None)}}
    assert load(path, system=noting(Score, roll_first)).position.notes["score"] == Score(3)
    assert load(path, system=noting(Score)).warnings == ()


def test_a_turn_that_only_the_record_reaches_has_the_notes_that_a_turn_starts_with(tmp_path):
    class Both(Asks):
        def start_turn(self, play):
            play.note(turn=Score(play.position.turn))

    path, _ = saved(tmp_path, given=["a lurch", "end"])
    assert load(path, system=Both).position.notes == {"turn": Score(2)}


def test_an_order_that_was_expected_to_be_refused_stays_unplayed(tmp_path):
    example = SCENARIO | {"orders": [{"order": "a lurch", "refused": "lurch"}, "end"]}
    game = load(example, system=Refuses)
    game.save(tmp_path / "game.yaml")
    again = load(tmp_path / "game.yaml", system=Dicey)
    assert (orders(again), tables(again), again.warnings) == (["end"], tables(game), ())


@pytest.mark.parametrize(
    ("old", "new", "y", "standing"),
    [
        ('"end"', '"next"', 9.03 + 0.3, [0, 1]),
        ('  - "end"\n', "", 9.03 + 0.3, [0, 1]),
        ("[1, 2, 3,", "[1, 6, 3,", 9.01 + 0.6 + 0.3, [0]),
        ("\ndice:", '\n  - "a lurch"\ndice:', SAVED_Y + 0.4, [0, 1, 3]),
        ("at: [9, 9]", "at: [9, 8]", 8.6, []),
        ("seed: 5", "seed: 5\ntitle: Renamed  # by hand", SAVED_Y, [0, 1, 3]),
    ],
)
def test_from_the_first_thing_edited_by_hand_todays_rules_judge(tmp_path, old, new, y, standing):
    path, _ = saved(tmp_path)
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    game = load(path, system=GOES_FURTHER)
    assert (game.unit("a").pose.y, standing_as_saved(game)) == (pytest.approx(y), standing)


def test_comments_in_the_record_are_kept(tmp_path):
    path, game = saved(tmp_path)
    path.write_text(path.read_text().replace("}}}}\n", "}}}}  # bold\n  # very\n", 2))
    again = load(path, system=RefusesFatally)
    assert tables(again) == tables(game)
    again.save(path)
    assert (path.read_text().count("# bold"), path.read_text().count("# very")) == (2, 2)


@pytest.mark.parametrize(
    "damage", ['"at": "far"', '"at": [9, NaN, 0]', '"at": null', '"ranks": [[]]', '"wings": 2']
)
def test_a_damaged_record_is_a_fault_at_its_line(tmp_path, damage):
    path, _ = saved(tmp_path)
    text = path.read_text().replace('"at": [9.0, 9.01, 0.0]', damage)
    path.write_text(text)
    ((line, message),) = faults(path, Dicey)
    assert "the record is damaged" in message
    assert damage in text.splitlines()[line - 1]


def test_a_format_1_save_is_played_the_old_way_by_a_game_that_keeps_it(tmp_path):
    class Today(GOES_FURTHER):
        def _as_in_format_1(self):
            return Dicey(self.options)

    path, game = saved(tmp_path)
    old = path.read_text().partition("record:")[0].replace("format: 2", "format: 1")
    path.write_text(old.replace("\ndice:", '\n  - "a lurch"\ndice:'))
    again = load(path, system=Today)
    assert (tables(again)[:-1], again.warnings) == (tables(game), ())
    assert again.unit("a").pose.y == pytest.approx(SAVED_Y + 0.4)
    again.save(path)
    assert tables(load(path, system=GOES_FURTHER)) == tables(again)


def without_notes(position):
    units = tuple(unit.changed(notes={}) for unit in position.units)
    return replace(position, notes={}, units=units)


@pytest.mark.parametrize(
    "source",
    [
        path
        for path in SAVES
        if any(
            word in path.stem
            for word in ("war-battle", "characters", "transport", "age-flee", "assault")
        )
    ],
    ids=lambda path: path.stem,
)
def test_every_position_of_a_real_game_is_rebuilt_from_the_record_alone(tmp_path, source):
    game, rng = load(source), Random(0)
    for _ in range(20):
        game.play(random_order(game.position, rng))
    game.save(path := tmp_path / "game.yaml")

    def refuse(*_):
        raise InputError("nothing is played")

    hooks = dict.fromkeys(("start_turn", "end_phase", "pending", "house_rules"), refuse)
    again = load(path, system=type("Idle", (installed(game.position.system.id),), hooks))
    assert len(standing_as_saved(again)) == len(game.log)
    for ours, theirs in zip(history_of(game).played, history_of(again).played, strict=True):
        assert without_notes(theirs.position) == without_notes(ours.position)


@pytest.mark.parametrize("by", ["alternating", "initiative", "draw"])
def test_whose_go_it_is_in_a_shared_turn_is_recorded(tmp_path, by):
    class Shared(SmallTable):
        turn_order = TurnOrder(by, (lambda unit: len(unit.name)) if by == "initiative" else None)

    class Halted(Shared):
        def house_rules(self, position, order, ruling):
            yield LURCH.breach("no unit moves", fatal=True)

    game = load("small-table/battle", system=Shared)
    for _ in range(3):
        assert game.play(f"{quote(game.to_move[0].name)} move: forward 0.1").legal
    game.save(tmp_path / "game.yaml")
    again = load(tmp_path / "game.yaml", system=Halted)
    assert (again.position, standing_as_saved(again)) == (game.position, [0, 1, 2])


def test_the_record_knows_of_everything_that_a_position_holds():
    """A new field that can change in play must be added to `saves/position_changes.py`."""
    recorded = (
        "units side phase turn notes _used _resources _acting _rolled name pose base body profile"
    )
    recorded += " role marks started extras traits cell members slots files ranks models lost"
    fixed = "system sides _table _referee _dice rectangular ground"
    held = {each.name for kind in (Position, Block, Squad, ModelData) for each in fields(kind)}
    assert held == {*recorded.split(), *fixed.split()}
