"""The tracker by typing alone, in LibreOffice, against figures worked out here."""

import datetime
import random
import re
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate

import pytest

import xlpoker
from tests.support.office import recalculate
from tests.support.workbooks import built, named, visible_errors
from tests.templates.test_every_template import contents, same
from tests.tracker.trackers import DAY, edit_in_office, edit_parts, history, small_tracker, stored, typed
from xlpoker.templates.session_tracker import build_blank
from xlpoker.templates.session_tracker.layout import BLANK
from xlpoker.tracker.schema import Session

GOOD = Session(DAY, 50, buy_in=100, cash_out=150, hours=2)


@pytest.fixture
def empty(tmp_path):
    return small_tracker(tmp_path / "empty.xlsx")


def typing(sessions, first_row=5):
    return {f"Sessions!A{first_row}:R{first_row + len(sessions) - 1}": list(map(typed, sessions))}


def home(session):
    return session.profit * session.rate


def table(workbook, heading):
    """A table of the Dashboard, as (sessions, hours, profit, per hour) by label."""
    sheet = workbook["Dashboard"]
    top = next(cell for row in sheet.iter_rows() for cell in row if str(cell.value).split(",")[0] == heading)
    rows = {}
    for label, *figures in sheet.iter_rows(top.row + 1, None, top.column, top.column + 4, values_only=True):
        if figures[0] == "Sessions":
            break
        if label:
            assert label not in rows
            rows[label] = tuple(figures)
    return rows


def check_figures(workbook, sessions, deposit):
    timed = [session for session in sessions if session.hours]
    results, hours = list(map(home, timed)), [session.hours for session in timed]
    rate, stdev = xlpoker.session_winrate(results, hours), xlpoker.session_stdev(results, hours)
    bankroll = deposit + sum(map(home, sessions))
    tournaments = [session for session in sessions if session.kind == "Tournament"]
    blinds = [s for s in sessions if s.big_blind and (s.hands or s.hours)]
    won, hundreds = [s.profit / s.big_blind for s in blinds], [(s.hands or 30 * s.hours) / 100 for s in blinds]
    cash = [session for session in timed if session.kind == "Cash"]
    expected = {
        "total_sessions": len(sessions),
        "total_profit": sum(map(home, sessions)),
        "total_hours": sum(hours),
        "hourly": rate,
        "bankroll": bankroll,
        "all_stdev": stdev,
        "all_margin": xlpoker.winrate_margin(stdev, sum(hours)),
        "all_ruin": xlpoker.bankroll_ruin(rate, stdev, bankroll),
        "risk_of_ruin": xlpoker.bankroll_ruin_unsure(rate, stdev, bankroll, sum(hours)),
        "cash_stdev": xlpoker.session_stdev(list(map(home, cash)), [session.hours for session in cash]),
        "bb_per_100": sum(won) / sum(hundreds),
        "bb_margin": xlpoker.winrate_margin(xlpoker.session_stdev(won, hundreds), sum(hundreds)),
        "tournament_profit": sum(map(home, tournaments)),
        "roi": sum(map(home, tournaments)) / sum(session.buy_in * session.rate for session in tournaments),
        "in_the_money": sum(session.cash_out > 0 for session in tournaments) / len(tournaments),
    }
    assert {name: named(workbook, name) for name in expected} == pytest.approx(expected, rel=1e-7, abs=1e-9)
    assert visible_errors(workbook) == []


def check_tables(workbook, sessions):
    labels = {
        "Weekday": lambda session: f"{session.date:%A}",
        "Month": lambda session: datetime.datetime(session.date.year, session.date.month, 1),
        "Year": lambda session: session.date.year,
        "Stakes": lambda session: session.stakes or "Tournaments",
        "Place": lambda session: session.place,
        "Game": lambda session: session.game,
    }
    for heading, label_of in labels.items():
        rows, groups = table(workbook, heading), defaultdict(list)
        for session in sessions:
            groups[label_of(session) if label_of(session) in rows else "All others"].append(session)
        assert set(groups) <= set(rows)
        assert label_of(max(sessions, key=lambda session: session.date)) in rows
        for label, figures in rows.items():
            group = groups[label]
            hours = sum(session.hours or 0 for session in group)
            assert figures[:3] == pytest.approx((len(group), hours, sum(map(home, group))), abs=1e-6), label
            if hours and label != "All others":
                assert figures[3] == pytest.approx(sum(home(session) for session in group if session.hours) / hours)


def curve(workbook):
    return dict(workbook["Workings"].iter_rows(2, 102, 5, 6, values_only=True))


def test_ten_thousand_sessions_typed_below_the_examples():
    sessions = history(10_000)
    changes = typing(sessions, 15) | {"Transfers!A7:B7": [DAY, 900]}
    workbook = recalculate(built("session-tracker"), changes)
    check_figures(workbook, sessions, 900)
    check_tables(workbook, sessions)
    assert named(workbook, "drawdown") == pytest.approx(xlpoker.session_drawdown(list(map(home, sessions))))
    running = [0, *accumulate(map(home, sessions))]
    assert curve(workbook) == pytest.approx({count: running[count] for count in range(0, 10_001, 100)})
    assert not named(workbook, "problems")
    assert "left out (12 of them)" in named(workbook, "examples_notice")


@pytest.mark.parametrize("order", ["oldest first", "newest first", "shuffled"])
def test_only_the_drawdown_needs_date_order(empty, order):
    sessions = [replace(session, date=DAY + datetime.timedelta(9 * i)) for i, session in enumerate(history(32))]
    rows = {"oldest first": sessions, "newest first": sessions[::-1], "shuffled": random.Random(1).sample(sessions, 32)}
    workbook = recalculate(empty, typing(rows[order]) | {"Transfers!A5:B5": [DAY, 4000]})
    check_figures(workbook, sessions, 4000)
    check_tables(workbook, sessions)
    assert curve(workbook) == pytest.approx(dict(enumerate([0, *accumulate(map(home, sessions))])))
    if order == "shuffled":
        assert named(workbook, "drawdown") == "Sort by date first"
        assert "out of date order" in named(workbook, "problems")
    else:
        assert named(workbook, "drawdown") == pytest.approx(xlpoker.session_drawdown(list(map(home, sessions))))
        assert not named(workbook, "problems")


def test_an_empty_tracker_says_so(empty):
    workbook = recalculate(empty)
    assert visible_errors(workbook) == []
    assert "no sessions yet" in named(workbook, "examples_notice")
    assert (named(workbook, "total_profit"), named(workbook, "problems")) == (0, None)


def test_examples_count_only_until_there_is_a_row_of_ones_own(tmp_path):
    path = small_tracker(tmp_path / "examples.xlsx", examples=True)
    assert named(stored(path), "examples_notice").startswith("EXAMPLE FIGURES")
    assert named(stored(path), "total_profit") == pytest.approx(
        245 - 420 + 310 - 110 + 630 - 580 + 275 - 135 + 68.2 + 255
    )
    workbook = recalculate(path, typing([GOOD], 15))
    assert [named(workbook, name) for name in ("total_sessions", "total_profit", "bankroll")] == [1, 50, 50]


def test_an_example_that_is_typed_over_is_ones_own(tmp_path):
    path = small_tracker(tmp_path / "examples.xlsx", examples=True)
    changes = {
        "Sessions!A5:K5": typed(GOOD)[:11],
        "Transfers!B5": 900,
        "Hands!E5:H5": [90, 40, 0.5],
        "Hands!J5": "Fold",
    }
    workbook = recalculate(path, changes)
    assert [named(workbook, name) for name in ("total_sessions", "total_profit", "bankroll")] == [1, 50, 950]
    assert named(workbook, "hands_summary") == "EV given up 25.00, luck 0.00"


def test_hours_typed_as_times_are_questioned(empty):
    rows = [replace(GOOD, hours=datetime.timedelta(hours=hours)) for hours in (3.5, 6, 13)]
    assert "3.5, not 3:30" in named(recalculate(empty, typing(rows)), "problems")
    rows = [replace(GOOD, hours=0.25), GOOD, *[replace(GOOD, kind="Tournament", hours=0.1)] * 9]
    assert not named(recalculate(empty, typing(rows)), "problems")


def test_cells_shifted_out_of_their_columns_are_reported(empty):
    """This is what Excel's Insert Table Column does."""
    script = """
        for title, cells in ("Sessions", "K4:K5"), ("Hands", "C4:C204"):
            sheet = document.Sheets[title]
            sheet.insertCells(sheet.getCellRangeByName(cells).RangeAddress, "RIGHT")
    """
    workbook = stored(edit_in_office(empty, script, typing([GOOD])))
    assert named(workbook, "problems").startswith("DO NOT TRUST THESE FIGURES: cells of Sessions")
    assert named(workbook, "hands_summary").startswith("No totals")


def test_whole_columns_can_be_inserted_and_the_marks_deleted(empty):
    script = """
        for title, marks in ("Sessions", 17), ("Transfers", 5), ("Hands", 18):
            document.Sheets[title].Columns.removeByIndex(marks, 1)
            document.Sheets[title].Columns.insertByIndex(1, 2)
    """
    changes = typing([GOOD]) | {"Hands!E5:J5": [100, 50, 0.5, None, None, "Fold"]}
    workbook = stored(edit_in_office(empty, script, changes))
    assert (named(workbook, "total_profit"), named(workbook, "problems")) == (50, None)
    assert named(workbook, "hands_summary") == "EV given up 25.00, luck 0.00"


def test_deleting_the_example_column_is_harmless_but_another_is_reported(empty):
    def deleting(name):
        return {"xl/workbook.xml": lambda xml: re.sub(f'(name="{name}">)[^<]*', r"\1Sessions!#REF!", xml)}

    edit_parts(empty, deleting("session_example"))
    workbook = recalculate(empty, typing([GOOD]))
    assert (named(workbook, "total_profit"), named(workbook, "problems")) == (50, None)
    edit_parts(empty, deleting("session_hours"))
    assert "A column of Sessions has been deleted" in named(recalculate(empty, typing([GOOD])), "problems")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"A": None}, "no date"),
        ({"A": "last Friday"}, "a date that is not one"),
        ({"K": "3h"}, "text where a number belongs"),
        ({"J": "=1/0"}, "an error"),
        ({"H": -100}, "a negative number"),
        ({"I": None, "J": None}, "needs a profit"),
        ({"C": "MTT"}, "a type other than"),
        ({"M": "GBP", "N": None}, "no exchange rate"),
        ({"N": 0}, "no exchange rate"),
    ],
)
def test_a_row_that_cannot_be_counted_is_named(empty, changes, reason):
    workbook = recalculate(
        empty, typing([GOOD] * 3) | {f"Sessions!{column}6": value for column, value in changes.items()}
    )
    assert named(workbook, "problems").startswith("NOT COUNTED: Sessions row 6, as it ")
    assert reason in named(workbook, "problems")
    assert (named(workbook, "total_sessions"), named(workbook, "total_profit")) == (2, 100)
    assert set(visible_errors(workbook)) <= {"Sessions!J6 #DIV/0!"}


def test_rows_past_the_prepared_ones_and_bad_transfers_are_reported(empty):
    workbook = recalculate(empty, typing([GOOD] * 39) | {"Transfers!A5:B5": [DAY, "lots"]})
    assert named(workbook, "total_sessions") == 36
    assert "3 of Sessions, past the rows prepared" in named(workbook, "problems")
    assert "Transfers row 5" in named(workbook, "problems")


def test_a_rate_comes_from_the_row_or_else_from_settings(empty):
    rows = [replace(GOOD, currency=code, rate=rate) for code, rate in [("eur", None), ("EUR", 3), ("USD", None)]]
    settings = {"currency": "USD", "rate_codes": ["GBP", "EUR"], "rate_values": [7, 2]}
    transfer = {"Transfers!A5:C5": [DAY, -10, "GBP"], "Sessions!J5": None}
    workbook = recalculate(empty, typing(rows) | settings | transfer)
    assert (named(workbook, "total_profit"), named(workbook, "total_transfers")) == (100 + 150 + 50, -70)


def test_labels_are_never_patterns_or_dates(empty):
    places = ["*", "A?", "Ab", "aB ", "~x", ">5", "1/2", "2 Jan", "Place", "a\nb", ""]
    rows = table(recalculate(empty, typing([replace(GOOD, place=place) for place in places])), "Place")
    counts = {label: figures[0] for label, figures in rows.items()}
    assert counts == dict.fromkeys(["*", "A?", "~x", ">5", "1/2", "2 Jan", "Place", "a b", "(not given)"], 1) | {
        "aB": 2
    }


def test_the_tables_hold_when_libreoffice_opens_its_own_file_without_recalculating(empty):
    sessions = history(20)
    edit_in_office(empty, "document.calculateAll()", typing(sessions))
    check_tables(stored(edit_in_office(empty, "pass")), sessions)


def test_without_hours_the_win_rate_is_per_session(empty):
    results = [300, -100, -100, 250, -100]
    changes = typing([Session(DAY, result) for result in results]) | {"Transfers!A5:B5": [DAY, 750]}
    workbook = recalculate(empty, changes)
    stdev = xlpoker.session_stdev(results, [1] * 5)
    assert named(workbook, "all_ruin") == pytest.approx(xlpoker.bankroll_ruin(50, stdev, 1000))
    assert "a session" in named(workbook, "verdict")
    assert "Only 5 sessions prove next to nothing" in named(workbook, "verdict")


@pytest.mark.parametrize(("shift", "words"), [(0, "do not yet show"), (200, "is winning"), (-200, "is losing")])
def test_the_verdict_follows_the_margin(empty, shift, words):
    workbook = recalculate(empty, typing([Session(DAY, shift + 100 * (-1) ** i, hours=3) for i in range(30)]))
    assert words in named(workbook, "verdict")
    assert named(workbook, "risk_of_ruin") == "Add a deposit"


def test_a_hand_is_judged_by_its_price(tmp_path):
    path = small_tracker(tmp_path / "hands.xlsx", examples=True)
    hands = [[100, 25, None, 9, "Turn only", "Call", "Won"], [100, 50, 0.5, None, None, "Fold", None]]
    workbook = recalculate(path, {"Hands!E8:K10": [*hands, [80, 20, None, 9, None, "Call", None]]})
    loss = 25 - 125 * 9 / 47
    rows = list(workbook["Hands"].iter_rows(8, 10, 12, 17, values_only=True))
    assert rows[0] == pytest.approx((0.2, 9 / 47, -loss, loss, 100 + loss, "Mistake"))
    assert rows[1] == pytest.approx((1 / 3, 0.5, 25, 25, None, "Mistake"))
    assert rows[2][-1] == "Check the outs or estimate"
    assert named(workbook, "hands_summary").startswith("EV given up 26.06, luck 101.06. Hands not counted")


def test_the_addin_edition_gets_equity_from_the_cards(tmp_path):
    path = small_tracker(tmp_path / "addin.xlsx", "addin")
    hands = [["AhKh", "QsQc", "2h7h9c3d", 100, 25], ["AsAd", "KK", None, 100, 25], ["AsAs", "KK", None, 100, 25]]
    sheet = recalculate(path, {"Hands!B5:F7": hands}, extension=True)["Hands"]
    assert sheet["M5"].value == pytest.approx(15 / 44)  # Nine hearts, three aces and three kings.
    assert sheet["M6"].value == pytest.approx(0.8195, abs=1e-4)
    assert sheet["Q7"].value == "Check cards, outs or estimate"


def test_the_packaged_blank_is_current(tmp_path):
    (tmp_path / "fresh.xlsx").write_bytes(build_blank())
    packaged, fresh = contents(BLANK), contents(tmp_path / "fresh.xlsx")
    is_current = packaged.keys() == fresh.keys() and all(
        packaged[part][0] == text and all(map(same, packaged[part][1], numbers))
        for part, (text, numbers) in fresh.items()
    )
    assert is_current, "run: python -m xlpoker.templates.session_tracker"
