import errno
import json
import os
import random
import subprocess
import sys

import pytest

from drillbook import InputError, OrderError, load
from drillbook.authoring.random_orders import random_order
from drillbook.autosave import resumable
from drillbook.game import save_file_of
from drillbook.registry.catalogue import bundled, plugin_catalogue
from drillbook.words import quote
from drillbook_small_table import SmallTable
from tests.core.scenario.samples import DICEY, HAND_WRITTEN, Dicey, orders, state, written

MOVE = "spears move: forward 4"
RIDE = '"Wolf Riders" move: forward 9'


def played(source, *given, system=None):
    game = load(source, system=system)
    assert all(game.play(order).legal for order in given)
    return game


def dice(game):
    return [die for ruling in game.log for event in ruling.events for die in event.dice]


def test_saving_over_a_scenario_keeps_every_line_of_it(tmp_path):
    path = written(tmp_path)
    played(path, MOVE).save(path)
    assert path.read_text().replace("format: 2\n", "").startswith(HAND_WRITTEN)
    assert load(path).unit("spears").pose.y == 14


def test_saving_again_only_adds_the_new_orders(tmp_path):
    path = written(tmp_path)
    played(path, MOVE).save(path)
    first = path.read_text().splitlines()
    played(path, "end").save(path)
    *start, _, record = first[:-2]
    *lines, last = path.read_text().splitlines()
    assert [line for line in lines if "digest" not in line] == [
        *start,
        '  - "end"',
        record,
        *first[-2:],
    ]
    assert last.startswith('  - {"order": 2, ')


ENDINGS = [
    "orders: # 1\n  - {order: 'spears move: forward 4' # 2\n, spent: 4} # 3\n# 4\n# 5\n",
    "orders:  # 1\n  # 2\n  - spears move: forward 4  # 3\n# 4\nseed: 3 # 5",
    "orders: # 1\n- 'spears move: forward 4' # 2\n# 3\ndice: # 4\n- 3 # 5\n- 4\n",
    "dice: [3, # 1\n  4] # 2\norders: ['spears move: forward 4'] # 3\n# 4\n...\n# 5\n",
    "orders:\n\t# 1\n\t- spears move: # 2\n\t\t- forward 4 # 3\n# 4\ndescription: |\n  Five # 5",
    "ORDERS:\n  - # 1\n    order: spears move: forward 4 # 2\n    spent: 4 # 3\n# 4\n# 5\n",
    "orders: # 1\n - {order: 'spears move: forward 5', refused: move} # 2\n"
    " - spears move: forward 4 # 3\n - raiders move: forward 1 # 4\n# 5\n",
]


@pytest.mark.parametrize("undo", [False, True])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("ending", ENDINGS)
def test_no_comment_is_lost_however_the_orders_are_laid_out(tmp_path, ending, newline, undo):
    path = written(tmp_path, (HAND_WRITTEN + ending).replace("\n", newline))
    game = load(path)
    if undo:
        game.undo()
    game.play(RIDE)
    game.save(path)
    text, again = path.read_bytes().decode(), load(path)
    assert all(f"# {n}" in text for n in range(1, 6))
    assert HAND_WRITTEN.partition("\n")[2].replace("\n", newline) in text
    assert orders(again) == ([RIDE] if undo else [MOVE, RIDE])
    assert again.warnings == ()


def test_a_scenario_in_braces_is_written_afresh_under_its_comments(tmp_path):
    text = "{system: small-table, # note\n"
    text += " units: [{name: a, side: b, at: [9, 9], profile: {move: 4}}]}"
    path = written(tmp_path, text)
    played(path, "a move: forward 1").save(path)
    assert "# note" in path.read_text()
    assert load(path).unit("a").pose.y == 10


def test_a_hand_written_order_that_is_taken_back_stays_as_a_comment(tmp_path):
    path = written(tmp_path, f"{HAND_WRITTEN}orders:\n  - {MOVE}\n")
    game = load(path)
    game.undo()
    game.save(path)
    assert f"# taken back: - {MOVE}" in path.read_text()
    assert orders(load(path)) == []


def test_a_scenario_with_no_orders_is_saved_as_a_scenario(tmp_path):
    path = written(tmp_path, "format: 1\n" + HAND_WRITTEN)
    load(path).save(path)
    assert path.read_text() == "format: 1\n" + HAND_WRITTEN


def test_an_order_that_no_file_could_hold_is_not_taken():
    with pytest.raises(OrderError, match="001B"):
        load(DICEY, system=Dicey).play("a mark \x1b[31m")


@pytest.mark.parametrize("name", ["\U0001f409 é\xa0b", 'a "b" \\', "x: #y", "No", "it's", "next"])
def test_any_name_survives_a_save(tmp_path, name):
    scenario = DICEY | {"units": [DICEY["units"][0] | {"name": name}]}
    game = played(scenario, f"{quote(name)} lurch", system=Dicey)
    game.save(tmp_path / "game.yaml")
    again = load(tmp_path / "game.yaml", system=Dicey)
    assert (again.position, again.warnings) == (game.position, ())


def test_a_save_named_json_is_json(tmp_path):
    played(written(tmp_path), MOVE).save(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text())["orders"] == [MOVE]
    assert load(tmp_path / "game.json").warnings == ()


def test_another_scenario_is_never_silently_replaced(tmp_path):
    other = written(tmp_path, HAND_WRITTEN.replace("ford", "bridge"), "other.yaml")
    before, game = other.read_bytes(), played(written(tmp_path), MOVE)
    with pytest.raises(FileExistsError, match="other than this game"):
        game.save(other)
    assert other.read_bytes() == before
    game.save(other, overwrite=True)
    assert (tmp_path / "other.yaml.bak").read_bytes() == before
    assert orders(load(other)) == [MOVE]


def test_a_save_opened_twice_keeps_the_first_players_orders(tmp_path):
    path = written(tmp_path)
    one, two = played(path, MOVE), played(path, RIDE)
    one.save(path)
    with pytest.raises(FileExistsError, match="has been changed"):
        two.save(path)
    assert orders(load(path)) == [MOVE]


def test_an_earlier_save_of_the_same_game_is_replaced_unless_it_has_new_comments(tmp_path):
    path, out = written(tmp_path), tmp_path / "out.yaml"
    played(path, MOVE).save(out)
    played(path, MOVE, RIDE).save(out)
    out.write_text(out.read_text() + "# Bold!\n")
    with pytest.raises(FileExistsError):
        played(path, MOVE, RIDE, "end").save(out)


def test_a_bundled_scenario_is_not_a_place_to_save():
    assert save_file_of(load("small-table/battle")).home is None


def test_a_save_keeps_its_permissions_and_its_link(tmp_path):
    path, link = written(tmp_path), tmp_path / "link.yaml"
    path.chmod(0o640)
    link.symlink_to(path)
    played(link, MOVE).save(link)
    assert link.is_symlink()
    assert (path.stat().st_mode & 0o777, orders(load(path))) == (0o640, [MOVE])


def test_a_read_only_file_is_left_alone(tmp_path):
    path = written(tmp_path)
    path.chmod(0o444)
    with pytest.raises(PermissionError):
        played(path, MOVE).save(path)
    assert path.read_text() == HAND_WRITTEN


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS)])
def test_a_failed_save_leaves_the_last_one_and_can_be_tried_again(
    tmp_path, monkeypatch, call, code
):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    path = written(tmp_path)
    game = played(path, MOVE)
    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        with pytest.raises(OSError, match=r"battle\.yaml'"):
            game.save(path)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, HAND_WRITTEN)]
    assert save_file_of(game).unsaved
    game.save(path)
    assert orders(load(path)) == [MOVE]


def test_dying_in_the_middle_of_a_save_leaves_the_last_one_and_the_kept_game(tmp_path):
    path = written(tmp_path)
    script = f"""if True:
        import os, drillbook, drillbook.autosave
        game = drillbook.load({str(path)!r})
        keeper = drillbook.autosave.Autosave(game)
        game.play({MOVE!r})
        keeper.write()
        os.fsync = lambda file: os._exit(9)
        game.save({str(path)!r})"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert path.read_text() == HAND_WRITTEN
    (kept,) = resumable()
    kept.open().save(path)
    assert orders(load(path)) == [MOVE]
    assert list(tmp_path.iterdir()) == [path]


def test_own_dice_and_the_seeds_are_restored_with_those_still_to_come(tmp_path):
    game = played(DICEY | {"dice": [2]}, "a lurch", "a lurch", system=Dicey)
    game.play("a lurch", dice=[6])
    game.play("a lurch", dice=[1])
    game.undo()
    game.save(tmp_path / "game.yaml")
    again = load(tmp_path / "game.yaml", system=Dicey)
    assert again.position == game.position
    for each in (game, again) * 5:
        each.play("a lurch")
    assert dice(again) == dice(game)
    assert [dice(game)[n] for n in (0, 2, 3)] == [2, 6, 1]


@pytest.mark.parametrize("id", plugin_catalogue().ids())
def test_a_random_game_is_restored_exactly_by_loading_and_by_undo(tmp_path, id):
    game, rng = load(bundled(plugin_catalogue().get(id))["first-steps"]), random.Random(1)
    start = game.position
    for _ in range(40):
        game.play(random_order(game.position, rng))
    game.save(tmp_path / "game.yaml")
    again = load(tmp_path / "game.yaml")
    assert game.log
    assert (again.warnings, orders(again), dice(again)) == ((), orders(game), dice(game))
    assert again.position == game.position
    while game.undo():
        pass
    assert game.position == start


class Corrected(SmallTable):
    def muster(self, unit):
        return unit.changed(profile=unit.profile.model_copy(update={"move": 3}))


def test_a_saved_order_with_no_record_that_a_corrected_rule_refuses_is_forced(tmp_path):
    path = written(tmp_path)
    game = played(path, MOVE, "end")
    game.save(path)
    path.write_text(path.read_text().partition("record:")[0])
    again = load(path, system=Corrected)
    assert state(again) == state(game)
    (warning,) = again.warnings
    assert "battle.yaml:16" in warning
    assert "forced" in warning
    again.save(path)
    assert load(path, system=Corrected).warnings == ()
    assert orders(load(path, system=Corrected)) == [f"force {MOVE}", "end"]


def test_an_illegal_order_added_to_a_save_by_hand_is_not_forced(tmp_path):
    path = written(tmp_path)
    played(path, "end").save(path)
    path.write_text(path.read_text().replace("digest", "  - raiders move: forward 9\ndigest"))
    game = load(path)
    (warning,) = game.warnings
    assert "is refused" in warning
    assert orders(game) == ["end"]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [("[20, 10]", "[21, 10]", "no longer lead"), ("forward 4", "forward 3", "have been changed")],
)
def test_a_replay_that_differs_is_reported(tmp_path, old, new, why):
    path = written(tmp_path)
    played(path, MOVE).save(path)
    path.write_text(path.read_text().replace(old, new))
    (warning,) = load(path).warnings
    assert why in warning


@pytest.mark.parametrize("own", [[2.5], [2.0], ["3"], "3", [True], [None], 3, [0], [7]])
def test_own_dice_that_no_die_could_show_are_refused_and_nothing_is_played(own):
    game = load(DICEY, system=Dicey)
    with pytest.raises(InputError, match=r"whole numbers|it is a D6"):
        game.play("a lurch", dice=own)
    assert not game.log


@pytest.mark.parametrize(
    "ending",
    [
        "<<: {seed: 2, description: x}  # 1\n",
        "orders:\n  - &last end  # 1\n  - *last\n",
        "description: |\n  format: 1\n  # 1\n",
    ],
)
def test_an_unusual_layout_is_saved_with_nothing_lost_or_repeated(tmp_path, ending):
    path = written(tmp_path, HAND_WRITTEN + ending)
    game = played(path, MOVE)
    game.save(path)
    again = load(path)
    assert (again.position, again.warnings) == (game.position, ())
    assert save_file_of(again).scenario.description == save_file_of(game).scenario.description
    assert path.read_text().count("# 1") == 1
