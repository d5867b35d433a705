"""The store and the workbook stay in step, and neither is overwritten with less."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from tests.hands.folders import EVENING, Player, deals, save, won
from tests.importing.support import run
from tests.support.reference import DATA
from xlpoker.refusal import RefusalError
from xlpoker.tracker.hands import reading
from xlpoker.tracker.importing import Import, carry_out
from xlpoker.tracker.options import Options
from xlpoker.tracker.workbook import Tracker

OLD, NEW = deals(30), deals(10, 2000, EVENING + timedelta(days=1))


class Killed(BaseException):
    pass


@pytest.fixture(scope="module")
def first_import(tmp_path_factory):
    player = Player(home := tmp_path_factory.mktemp("store"))
    save(player.folder / "old.txt", OLD)
    player.imports()
    save(player.folder / "new.txt", NEW)
    return player, shutil.copytree(home, tmp_path_factory.mktemp("kept"), dirs_exist_ok=True)


@pytest.fixture
def started(first_import):
    """Put back in the same place for each test, since the tracker remembers where its folder is."""
    player, kept = first_import
    shutil.rmtree(player.tracker.parent)
    shutil.copytree(kept, player.tracker.parent)
    return player


def assert_in_step(player, dealt):
    assert [row["id"] for row in player.hands()] == [str(each.number) for each in dealt]
    assert sum(row.hands for row in player.sessions()) == player.figure("play_hands") == len(dealt)
    assert sum(row.profit for row in player.sessions()) == pytest.approx(won(dealt))
    assert player.figure("play_winnings") == pytest.approx(won(dealt))


@pytest.mark.parametrize("is_saved", [False, True])
def test_an_import_that_dies_between_the_store_and_the_workbook(started, is_saved):
    def die(tracker, save_workbook=Tracker.save):
        if is_saved:
            save_workbook(tracker)
        raise Killed

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(Tracker, "save", die)
        started.updates()
    assert_in_step(started, OLD + NEW * is_saved)
    save(started.folder / "last.txt", last := deals(2, 3000, EVENING + timedelta(days=2)))
    started.updates()
    assert_in_step(started, OLD + NEW + last)


def test_a_dry_run_a_cancel_and_the_slower_of_two_imports_write_nothing(started):
    def cancel(text, _share):
        if text.startswith("Reading hands"):
            raise Killed

    def plan(progress):
        return Import([], started.tracker, Options(), can_ask=False).advance(None, progress)

    before = started.store.read_bytes()
    assert started.updates("--dry-run")["hands_played"] == 10
    with pytest.raises(Killed):
        plan(cancel)
    assert started.store.read_bytes() == before
    slower = plan(lambda *_: None)
    started.updates()
    with pytest.raises(RefusalError, match="Another import"):
        carry_out(slower)
    assert_in_step(started, OLD + NEW)


def test_a_lost_store_is_rebuilt_and_nothing_is_overwritten_with_less(started):
    started.store.unlink()
    assert "is missing" in run("export", started.tracker, "--hands").output
    save(started.folder / "old.txt", OLD[10:20])
    stays, lacks = started.updates()["warnings"]
    assert "at least 10 of its hands" in stays
    assert "2026-05-15" in lacks
    assert [row.hands for row in started.sessions()] == [30, 10]
    assert started.figure("play_hands") == 30
    save(started.folder / "old.txt", OLD)
    assert started.updates()["sessions"] == 0
    assert_in_step(started, OLD + NEW)


def test_a_restored_backup_catches_up_with_the_store(started):
    backup = started.tracker.read_bytes()
    started.updates()
    started.tracker.write_bytes(backup)
    assert started.updates()["sessions"] == 1
    assert_in_step(started, OLD + NEW)


def test_a_damaged_or_later_store_is_left_alone(started):
    with closing(sqlite3.connect(started.store)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "later xlpoker" in started.is_refused()
    started.store.write_bytes(b"not a database" * 100)
    assert "Move it out of its folder" in started.is_refused()


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_the_store_is_as_private_as_the_tracker(started):
    started.tracker.chmod(0o600)
    started.updates()
    assert started.store.stat().st_mode & 0o777 == 0o600


def test_format_1_opens(player):
    shutil.copy(DATA / "hands-version-1.sqlite", player.store)
    for number, dealt in enumerate((OLD, NEW)):
        save(player.folder / f"{number}.txt", dealt)
    assert player.imports()["hands_played"] == len(NEW)
    assert_in_step(player, OLD + NEW)


@pytest.mark.slow
def test_other_processes_help_to_read_a_large_import(player, monkeypatch):
    monkeypatch.setattr(reading, "_BYTES_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    for start in range(0, len(OLD), 5):
        save(player.folder / f"{start}.txt", OLD[start : start + 5])
    player.imports()
    assert_in_step(player, OLD)
