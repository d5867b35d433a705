import csv
import datetime
import io

import pytest

from tests.importing.support import SAMPLES, profits, read, reasons, without_keys
from xlpoker.refusal import RefusalError
from xlpoker.tracker.fields import Session, Transfer

LEDGER = (SAMPLES / "pokernow.csv").read_text(encoding="utf-8")


def export(title="---PBT Bankroll Export---", **cells):
    row = {"starttime": "2026-01-13 20:00:00", "variant": "Cash Game", "buyin": 100, "cashout": 150, "netprofit": 50}
    text = io.StringIO()
    csv.writer(text).writerows([row | cells, (row | cells).values()])
    return f"{title}\n{text.getvalue()}"


def test_every_field_of_an_export():
    reading = read(SAMPLES / "pbt.csv")
    assert without_keys(reading.sessions)[0] == Session(
        date=datetime.date(2026, 3, 14),
        profit=285,
        start=datetime.time(20, 10),
        game="No Limit Holdem",
        place="Klub Sjöbrisen",
        stakes="0.5/0.5",
        big_blind=0.5,
        buy_in=100,
        rebuys=80,
        cash_out=465,
        hours=6,
        hands=150,
        online="Live",
        currency="EUR",
        notes='=1+1, "loose" table\nleft late',
    )
    tournament, abroad = reading.sessions[1:3]
    assert (tournament.kind, tournament.profit, tournament.finish, tournament.entrants) == ("Tournament", -176, 61, 140)
    assert (abroad.currency, abroad.rate, abroad.hours, abroad.notes) == ("HKD", 0.12, 4, "第一场")
    assert without_keys(reading.transfers) == [Transfer(date=datetime.date(2026, 2, 1), amount=2000, currency="EUR")]
    assert not reading.warnings


@pytest.mark.parametrize("title", ["", '"---PBT Bankroll Export---"', "—PBT Bankroll Export—,,,", "---\n---PBT---"])
def test_titles_and_an_older_export_with_few_columns(title):
    reading = read(export(title))
    assert (reading.layout, profits(reading)) == ("Poker Bankroll Tracker export", [50])


def test_netprofit_is_kept_where_the_parts_disagree():
    reading = read(export(netprofit=40))
    assert profits(reading) == [40]
    assert "Line 3: the profit is 40.00" in reading.warnings[0]
    assert "50.00" in reading.warnings[0]


def test_parts_that_agree():
    parts = {"rebuycosts": 20, "addoncosts": 10, "expenses": 5, "sharesincomings": 11, "sharesoutgoings": 15}
    reading = read(export(**parts, bounties=30, expensesfromstack=7, netprofit=41))
    (session,) = reading.sessions
    assert (session.rebuys, session.cash_out, session.bounties, session.backers, reading.warnings) == (
        30,
        150,
        30,
        4,
        [],
    )


@pytest.mark.parametrize("rate", ["1.085", "1,085"])
def test_a_rate_with_three_decimals(rate):
    assert read(export(exchangerate=rate)).sessions[0].rate == 1.085


@pytest.mark.parametrize("rate", ["n/a", "0", "-1", "NaN"])
def test_a_bad_rate_is_not_taken_as_one(rate):
    assert reasons(read(export(exchangerate=rate)))[3].startswith("exchangerate is")


def test_the_exports_own_rates_are_carried_on_to_another_home_currency():
    reading = read(SAMPLES / "pbt.csv", "--rate EUR=2", home="USD")
    assert [session.rate for session in reading.sessions] == [2, 2, 0.24, 2]


def test_a_payout_is_a_negative_transfer():
    reading = read(export(variant="Deposit/Payout", netprofit=-300))
    assert (reading.sessions, [transfer.amount for transfer in reading.transfers]) == ([], [-300])


def test_casino_games_are_not_poker():
    with pytest.raises(RefusalError, match='"Casino Games"'):
        read(export(variant="Casino Games"))


def test_a_foreign_currency_whose_rate_was_left_at_1():
    with pytest.raises(RefusalError, match="What is 1 JPY worth in USD"):
        read(export(currency="JPY", exchangerate=1), home="USD")


def test_a_long_chart_cell_is_no_obstacle():
    assert profits(read(export(chipgraph='{"t":0},' * 30_000))) == [50]


@pytest.mark.parametrize("player", ["hero", "HERO AGAIN", "aB3x-k91Qe"])
def test_a_player_is_followed_through_nicknames(player):
    reading = read(LEDGER, f"--player '{player}' --cents")
    assert [(s.buy_in, s.cash_out, s.profit, s.hours) for s in reading.sessions] == [
        (20, 0, -20, 1.5),
        (40, 91.5, 51.5, 2),
    ]


def test_the_unit_is_asked_for():
    with pytest.raises(RefusalError, match="whether its amounts are cents"):
        read(LEDGER, "--player hero")
    assert profits(read(LEDGER, "--player hero --no-cents")) == [-2000, 5150]


@pytest.mark.parametrize("players", ["", "--player villain"])
def test_without_a_known_player_the_players_are_listed(players):
    with pytest.raises(RefusalError, match=r'"seat 2" \(id Zz81_mmP0a\)'):
        read(LEDGER, players)


def test_one_nickname_under_two_ids_is_not_merged_unasked():
    ledger = LEDGER.replace("seat 2", "hero")
    with pytest.raises(RefusalError, match="more than one player called"):
        read(ledger, "--player hero")
    assert profits(read(ledger, "--player aB3x-k91Qe --player Zz81_mmP0a --no-cents")) == [-2000, 5150, -2150]


@pytest.mark.parametrize(
    ("ledger", "player", "profit"),
    [
        (LEDGER, "seat 2", -2150),
        (LEDGER, "seat 3", -1000),
        (LEDGER.replace("2026-04-02T21:05:00.000Z", ""), "seat 3", -1000),
    ],
)
def test_a_sitting_with_empty_times_counts_without_hours(ledger, player, profit):
    reading = read(ledger, f"--player '{player}' --no-cents")
    assert [(str(s.date), s.profit, s.hours) for s in reading.sessions] == [("2026-04-02", profit, None)]


def test_escrow_and_offsets():
    reading = read(
        "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,nit_escrow,net\n"
        "hero,a,2026-04-03T01:00:00+05:30,2026-04-02T21:30:00Z,100,0,160,10,60",
        "--player hero --no-cents",
    )
    (session,) = reading.sessions
    assert (session.date.day, session.start, session.hours, session.profit) == (2, datetime.time(19, 30), 2, 60)
