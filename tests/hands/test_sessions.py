"""Hands become sessions, once."""

import os
import shutil
import time
import zipfile
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.hands.folders import EVENING, deals, save, won
from tests.histories.samples import EXPECTED, FOLDER
from tests.histories.test_summaries import GG, STARS
from tests.importing.support import run, run_json, write
from xlpoker.tracker import inputs
from xlpoker.tracker.fields import Session


def minutes(count):
    return EVENING + timedelta(minutes=count)


def test_every_sample_hand_is_exported_with_its_figures_and_only_money_is_counted(player):
    with zipfile.ZipFile(player.folder / "all.zip", "w") as archive:
        for name in EXPECTED:
            archive.write(FOLDER / name, f"2026/{name}")
    shutil.copy(FOLDER / "pokerstars-cash.txt", player.folder)
    write(player.folder / "live.csv", "Date,Buy-in,Cash-out / 2026-01-20,$100,$130")
    assert "--rate EUR=" in player.is_refused("--rate", "USDT=1")
    assert not player.store.exists()

    said = player.imports("--rate", "EUR=2", "--rate", "USDT=1")
    assert (said["hands_played"], said["hands_refused"]) == (100, {"cut short": 4})
    assert "partypoker-cash.txt, line 206" in said["warnings"][0]
    exported = {row["id"]: row for row in player.hands()}
    for hand in (hand for hands in EXPECTED.values() for hand in hands):
        row = exported.pop(hand["id"])
        assert (float(row["net"]), float(row["all_in_ev"])) == pytest.approx((hand["net"], hand["all_in_ev"]), abs=0.01)
        assert (row["position"], row["vpip"], row["pfr"]) == (hand["position"], f"{hand['vpip']:d}", f"{hand['pfr']:d}")
    assert not exported

    def worth(name):
        return ("cash" in name) * (2 if name.startswith(("winamax", "ipoker")) else 1)

    cash = sum(hand["net"] * worth(name) for name, hands in EXPECTED.items() for hand in hands)
    assert said["profit"] == pytest.approx(30 + cash - 2 * 5)  # Only iPoker's file states its tournament's result.
    assert player.figure("play_winnings") == pytest.approx(cash)
    before = player.tracker.read_bytes()
    assert player.imports()["hands_played"] == 0
    assert player.tracker.read_bytes() == before

    assert player.updates()["sessions"] == 0
    log = [player.folder / "all.zip", "--into", player.tracker]
    pokernow = sum(hand["net"] for hand in EXPECTED["pokernow-log.csv"])
    assert run_json("import", *log, "--no-cents")["profit"] == pytest.approx(pokernow)


def test_tables_and_sites_that_run_together_share_the_clock(player):
    for table in range(4):
        save(player.folder / f"{table}.txt", deals(13, 1000 * (table + 1), seconds=300))
    assert player.imports()["hours"] == pytest.approx(1)
    save(player.folder / "gg.txt", deals(13, start=minutes(30), seconds=300), "GGPoker")
    save(player.folder / "later.txt", deals(2, 9000, start=minutes(200), seconds=1800))
    player.updates()
    assert [(row.place, row.hands, row.hours) for row in player.sessions()] == [
        ("PokerStars", 52, pytest.approx(0.75)),
        ("GGPoker", 13, pytest.approx(0.75)),
        ("PokerStars", 2, pytest.approx(0.5)),
    ]


@pytest.mark.skipif(os.name != "posix", reason="Only there can a test set the time zone")
def test_a_site_that_keeps_utc_is_put_on_the_players_clock(player):
    save(player.folder / "wpn.txt", deals(2), "WPN")
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", "JST-9")
            time.tzset()
            player.imports()
    finally:
        time.tzset()
    [session] = player.sessions()
    assert (str(session.date), str(session.start)) == ("2026-05-16", "04:00:00")


def test_a_grown_file_extends_its_sitting_and_keeps_what_the_player_added(player):
    dealt = deals(60)
    file = save(player.folder / "a.txt", dealt[:20])
    file.write_text(file.read_text(encoding="utf-8")[:-400], encoding="utf-8")
    save(player.folder / "b.txt", dealt[55:])
    assert player.imports()["hands_played"] == 24

    def annotate(tracker):
        for row in tracker.sessions:
            tracker.change(row, replace(row, notes=f"{row.hands:.0f} hands", rakeback=2, profit=row.profit + 2))

    player.edits(annotate)
    save(file, dealt[:56])
    assert player.updates()["hands_played"] == 36
    [row] = player.sessions()
    assert (row.hands, row.rakeback, row.notes, row.stakes) == (60, 4, "19 hands; 5 hands", "0.25/0.50")
    assert (row.profit, row.hours) == pytest.approx((won(dealt) + 4, 59 / 60))

    player.edits(lambda tracker: tracker.change(tracker.sessions[0], None))
    save(player.folder / "c.txt", later := deals(3, 5000, minutes(500)))
    player.updates()
    assert [row.profit for row in player.sessions()] == [pytest.approx(won(later))]


@pytest.mark.parametrize(
    ("flag", "typed", "from_hands"), [("--no-correct", 1, 0), ("--correct", 0, 1), ("--separate", 1, 1)]
)
def test_a_session_that_was_typed_is_asked_about(player, flag, typed, from_hands):
    mine = Session(date=EVENING.date(), place="Stars", stakes="NL50", profit=7, notes="tired")
    player.edits(lambda tracker: tracker.add([mine, replace(mine, stakes="2/5", profit=100)]))
    save(player.folder / "a.txt", dealt := deals(9))
    assert flag in player.is_refused("--rate", "USD=1")
    player.imports(flag, "--rate", "USD=1")
    assert sum(row.profit for row in player.sessions()) == pytest.approx(100 + 7 * typed + won(dealt) * from_hands)
    assert [row.notes for row in player.sessions()].count("tired") == 2
    assert player.imports()["sessions"] == 0


def test_a_tournament_is_unfinished_until_its_result_is_known(player):
    save(player.folder / "a.txt", deals(31, tournament=True))
    assert player.imports()["sessions"] == 0
    assert ["PokerStars", "77", "result"] in [[value for value in row if value][1:4] for row in player.sheet()]

    (player.folder / "summary.txt").write_text(STARS.replace("3900417265", "77"), encoding="utf-8")
    (player.folder / "gg.txt").write_text(GG.replace("05/15", "05/16"), encoding="utf-8")
    player.updates()
    assert [(row.kind, row.profit, row.finish, row.hours) for row in player.sessions()] == [
        ("Tournament", pytest.approx(118.25 + 5.10 + 7.70 - 5 - 5), 2, 0.5),
        ("Tournament", pytest.approx(1041.5 - 3 * 8.8), 31, None),
    ]
    assert "Unfinished tournaments" not in [row[0] for row in player.sheet()]


def test_hands_that_state_a_finish_are_a_session_for_all_its_entries(player):
    def bust(name, dealt, words):
        file = save(player.folder / name, dealt)
        start, summary, end = file.read_text(encoding="utf-8").rpartition("*** SUMMARY ***")
        file.write_text(f"{start}Hero finished the tournament in {words}\n{summary}{end}", encoding="utf-8")

    bust("a.txt", deals(3, tournament=True), "90th place")
    assert player.imports()["profit"] == -10
    bust("b.txt", deals(3, 2000, minutes(10), tournament=True), "4th place and received $55.25.")
    player.updates()
    [row] = player.sessions()
    assert (row.entries, row.profit, row.finish, row.hands) == (2, 35.25, 4, 6)


def test_the_night_between_a_tournaments_days_is_not_played(player):
    save(player.folder / "day 1.txt", deals(13, seconds=300, tournament=True))
    save(player.folder / "day 2.txt", deals(7, 2000, minutes(24 * 60), seconds=300, tournament=True))
    save(player.folder / "cash.txt", deals(7, 3000, minutes(300), seconds=300))
    (player.folder / "summary.txt").write_text(STARS.replace("3900417265", "77"), encoding="utf-8")
    player.imports()
    assert [(row.kind, row.hours) for row in player.sessions()] == [("Tournament", 1.5), ("Cash", 0.5)]


def test_a_file_that_cannot_be_opened_and_a_hand_that_cannot_be_counted_are_named(player, monkeypatch):
    def open_unless_locked(path, opened=inputs._open):
        if path.name == "locked.txt":
            raise PermissionError(13, "Permission denied")
        return opened(path)

    save(player.folder / "locked.txt", deals(3, 2000))
    with zipfile.ZipFile(player.folder / "outer.zip", "w") as archive:
        archive.writestr("inner.zip", b"PK")
    file = save(player.folder / "a.txt", deals(2))
    file.write_text(file.read_text(encoding="utf-8").replace("Hold'em No", "Razz", 1), encoding="utf-8")
    with monkeypatch.context() as patch:
        patch.setattr(inputs, "_open", open_unless_locked)
        locked, nested, razz = player.imports()["warnings"]
    assert "locked.txt, which couldn't be read: Permission denied" in locked
    assert "inner.zip, a zip file inside" in nested
    assert "a.txt, line 1 (The game is 'Razz Limit'" in razz
    assert player.updates()["hands_played"] == 3


def test_an_update_says_what_it_cannot_read(player):
    assert "remembers no folder" in run("import", "--into", player.tracker).output
    save(player.folder / "a.txt", deals(2))
    player.imports()
    player.folder.rename(player.folder.with_name("moved"))
    assert "is not there" in player.updates()["warnings"][0]
