import errno
import os
from pathlib import Path

import filelock
import pytest

from drillbook import limits, load
from drillbook.autosave import Autosave, resumable
from drillbook.game import save_file_of
from tests.core.scenario.samples import HAND_WRITTEN, orders, written

MOVE = "spears move: forward 4"


def left(path, *given):
    game = load(path)
    keeper = Autosave(game)
    for order in given:
        assert game.play(order).legal
        assert keeper.write() is None
    keeper.close()
    return keeper


def test_a_game_left_unsaved_is_offered_and_resumes_where_it_was(tmp_path, drillbook_home):
    keeper = left(written(tmp_path), MOVE, "end")
    (kept,) = resumable()
    assert (kept.title, kept.system, kept.side, kept.orders) == (
        "The ford",
        "small-table",
        "red",
        2,
    )
    assert kept.path == keeper.path
    assert kept.path.is_relative_to(drillbook_home)
    assert orders(kept.open()) == orders(load(kept.path)) == [MOVE, "end"]


def test_a_game_with_nothing_unsaved_is_not_kept(tmp_path, drillbook_home):
    path = written(tmp_path)
    left(path)
    game = load(path)
    keeper = Autosave(game)
    game.play(MOVE)
    keeper.write()
    game.save(path)
    keeper.close()
    assert [each for each in drillbook_home.rglob("*") if each.is_file()] == []


def test_a_game_in_play_is_not_offered_to_another_window(tmp_path):
    game = load(written(tmp_path))
    keeper = Autosave(game)
    game.play(MOVE)
    keeper.write()
    assert resumable() == []
    keeper.close()
    assert len(resumable()) == 1


def test_a_resumed_game_takes_over_its_copy_and_saves_to_its_own_file(tmp_path):
    path = written(tmp_path)
    left(path, MOVE)
    game = resumable()[0].open()
    keeper = Autosave(game)
    game.play("end")
    keeper.close()
    (kept,) = resumable()
    game = kept.open()
    keeper = Autosave(game)
    game.save(save_file_of(game).home)
    keeper.close()
    assert resumable() == []
    assert "Kept" not in path.read_text()
    assert "# slow" in path.read_text()
    assert orders(load(path)) == [MOVE, "end"]


def test_a_resumed_game_does_not_replace_a_file_changed_meanwhile(tmp_path):
    path = written(tmp_path)
    left(path, MOVE)
    path.write_text(HAND_WRITTEN + "# New.\n")
    with pytest.raises(FileExistsError):
        resumable()[0].open().save(path)


@pytest.mark.parametrize("together", [False, True])
def test_a_game_resumed_twice_becomes_two(tmp_path, together):
    left(written(tmp_path), MOVE)
    (kept,) = resumable()
    keepers = []
    for game, order in zip([kept.open(), kept.open()], ["end", "spears lose 1"], strict=True):
        keepers.append(Autosave(game))
        game.play(order)
        keepers[-1].write() if together else keepers[-1].close()
    for keeper in keepers:
        keeper.close()
    assert {orders(each.open())[-1] for each in resumable()} == {"end", "spears lose 1"}


def test_a_full_disk_is_told_and_the_next_write_catches_up(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = load(written(tmp_path))
    keeper = Autosave(game)
    game.play(MOVE)
    keeper.write()
    game.play("end")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in keeper.write()
    assert orders(load(keeper.path)) == [MOVE]
    assert keeper.close() is None
    assert orders(load(keeper.path)) == [MOVE, "end"]


def test_a_home_that_cannot_be_made_is_told_and_stops_nothing(tmp_path, monkeypatch):
    path = written(tmp_path)
    monkeypatch.setenv("DRILLBOOK_HOME", str(path))
    game = load(path)
    game.play(MOVE)
    assert "could not be kept" in Autosave(game).close()
    assert resumable() == []


def test_a_lock_left_by_a_killed_game_is_cleared_away(drillbook_home):
    (games := drillbook_home / "games").mkdir()
    (games / "killed.lock").touch()
    assert resumable() == []
    assert list(games.iterdir()) == []


def test_strange_files_in_the_folder_are_passed_over_and_discarding_forgets(tmp_path):
    keeper = left(written(tmp_path), MOVE)
    keeper.path.with_name("stray.yaml").write_bytes(b"\xff\x00")
    (kept,) = resumable()
    kept.discard()
    assert resumable() == []


@pytest.mark.parametrize("own", [[1, 1], [6, 6]])
def test_own_dice_stay_rolled_after_saving_undoing_and_quitting(tmp_path, own):
    game = load("warhammer-6/first-steps")
    keeper = Autosave(game)
    game.play("knights charge archers")
    game.save(tmp_path / "game.yaml")
    game.play("archers flee", dice=own)
    game.undo()
    keeper.close()
    (kept,) = resumable()
    assert list(kept.open().play("archers flee").events[0].dice) == own


def test_a_copy_too_long_to_open_is_told_and_the_last_good_one_stands(tmp_path, monkeypatch):
    game = load(written(tmp_path))
    keeper = Autosave(game)
    game.play(MOVE)
    keeper.write()
    monkeypatch.setattr(limits, "FILE_BYTES", keeper.path.stat().st_size)
    game.play("end")
    assert "too long" in keeper.close()
    (kept,) = resumable()
    assert orders(kept.open()) == [MOVE]


@pytest.mark.parametrize("resumed", [False, True])
@pytest.mark.parametrize("error", [filelock.Timeout, NotImplementedError])
def test_a_folder_without_file_locks_is_told(tmp_path, monkeypatch, drillbook_home, error, resumed):
    def acquire(lock, **_):
        """As filelock 3.13 does in such a folder."""
        Path(lock.lock_file).touch()
        assert len(list(drillbook_home.rglob("*.lock"))) <= 2
        raise error(lock.lock_file)

    game = load(written(tmp_path))
    if resumed:
        left(written(tmp_path), "end", "end")
        game = resumable()[0].open()
    monkeypatch.setattr(filelock.FileLock, "acquire", acquire)
    keeper = Autosave(game)
    game.play(MOVE)
    assert all("no file locks" in keeper.write() for _ in range(3))
