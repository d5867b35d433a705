"""The tracker by typing alone, in LibreOffice, against figures worked out here."""

import datetime
import random
import re
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate

import openpyxl
import pytest

import xlpoker
from tests.support.office import recalculate
from tests.support.workbooks import filled_cells, named, visible_errors
from tests.tracker.trackers import (
    DAY,
    GOOD,
    assert_excel_would_open,
    edit_in_office,
    edit_parts,
    history,
    row_of,
    stored,
    template,
    typing,
)
from xlpoker.tracker.layout import SESSIONS, TRANSFERS
from xlpoker.tracker.schema import Session
from xlpoker.tracker.workbook.rows import big_blind_of

pytestmark = pytest.mark.libreoffice


def home(session):
    return session.profit * session.rate


def without_luck(session):
    if session.all_in_ev is None:
        return home(session)
    return (session.all_in_ev + (session.rakeback or 0) - (session.expenses or 0)) * session.rate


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
        "total_expenses": sum((session.expenses or 0) * session.rate for session in sessions),
        "total_rakeback": sum((session.rakeback or 0) * session.rate for session in sessions),
        "adjusted_profit": sum(map(without_luck, sessions)),
        "plan_winrate": sum(won) / sum(hundreds),
        "plan_stdev": xlpoker.session_stdev(won, hundreds),
        "plan_hands": int(100 * sum(hundreds) + 0.5 + 1e-6),
        "plan_bankroll": bankroll,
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


def curve(workbook, line="profit"):
    points = zip(named(workbook, "curve_counts"), named(workbook, f"curve_{line}"), strict=True)
    return {count: value for (count,), (value,) in points}


def test_the_template_is_light_and_its_shading_reads_no_other_sheet(tmp_path):
    workbook = openpyxl.load_workbook(template(tmp_path))
    assert sum(cell.data_type == "f" for cell in filled_cells(workbook)) < 20_000
    rules = [rule for sheet in workbook for shading in sheet.conditional_formatting for rule in shading.rules]
    words = {word for rule in rules for word in re.findall(r"[\w!]+", re.sub('"[^"]*"', "", rule.formula[0]))}
    assert rules
    assert not [word for word in words if "!" in word or word in workbook.defined_names]
    assert_excel_would_open(template(tmp_path))


@pytest.mark.large
def test_sessions_typed_far_past_the_rows_that_have_formulas(tmp_path):
    sessions = history(1500)
    changes = typing(sessions, 15, without=["profit"]) | {"Transfers!A7:B7": [DAY, 900]}
    workbook = recalculate(template(tmp_path), changes)
    check_figures(workbook, sessions, 900)
    check_tables(workbook, sessions)
    for line, result in ("profit", home), ("adjusted", without_luck):
        running = [0, *accumulate(map(result, sessions))]
        assert curve(workbook, line) == pytest.approx({count: running[count] for count in range(0, 1501, 15)})
    assert curve(workbook, "dates")[750].date() == sessions[749].date
    assert named(workbook, "drawdown") == "Fill down first"
    assert "in Sessions row 515 and on. Fill those down" in named(workbook, "problems")
    assert "left out (12 of them)" in named(workbook, "examples_notice")


def test_deleting_and_sorting_rows_breaks_no_formula(tmp_path):
    script = """
        import uno
        sheet = document.Sheets["Sessions"]
        sheet.Rows.removeByIndex(4, 11)
        newest_first = uno.createUnoStruct("com.sun.star.table.TableSortField")
        fields = uno.Any("[]com.sun.star.table.TableSortField", (newest_first,))
        by_date = uno.createUnoStruct("com.sun.star.beans.PropertyValue")
        by_date.Name, by_date.Value = "SortFields", fields
        sheet.getCellRangeByName("A5:Z30").sort([by_date])
    """
    sessions = [replace(session, date=DAY + datetime.timedelta(i)) for i, session in enumerate(history(12))]
    workbook = stored(edit_in_office(template(tmp_path), script, typing(sessions, 15, without=["profit"])))
    assert (visible_errors(workbook), workbook["Sessions"]["A5"].value.date()) == ([], sessions[-1].date)
    assert named(workbook, "drawdown") == pytest.approx(xlpoker.session_drawdown(list(map(home, sessions[1:]))))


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


def test_examples_count_only_until_one_is_typed_over(tmp_path):
    path = template(tmp_path)
    assert named(stored(path), "examples_notice").startswith("EXAMPLE FIGURES")
    profit = 245 - 420 + 310 - 110 + 630 - 580 + 275 - 135 + 68.2 + 255
    assert named(stored(path), "total_profit") == pytest.approx(profit)
    workbook = recalculate(path, typing([GOOD]) | {"Transfers!B5": 900})
    assert [named(workbook, name) for name in ("total_sessions", "total_profit", "bankroll")] == [1, 50, 950]


def test_each_rate_says_which_sessions_it_covers(empty):
    workbook = recalculate(empty, typing([replace(GOOD, hours=4), Session(DAY, -170)]))
    assert [named(workbook, name) for name in ("total_profit", "hourly")] == [-120, 12.5]
    assert named(workbook, "total_hours_label") == "in 1 of 2 sessions"
    assert named(workbook, "hourly_label") == "in those 1, which made 50.00"
    assert named(workbook, "weekday_table")[0] == ["Monday", 2, 4, -120, 12.5, "1 of 2"]


def test_the_big_blind_follows_from_the_stakes(empty):
    blinds = {"1/2": 2, "½": 2, "$0.25/$0.50": 0.5, "2/5/10": 5, "1 / 3 NL": 3, "5€/10€": 10, "NL50": None, "1/": None}
    sheet = recalculate(empty, typing([replace(GOOD, stakes=stakes) for stakes in blinds]))["Sessions"]
    assert [cell.value for cell in sheet["H"][4 : 4 + len(blinds)]] == list(blinds.values())
    assert list(map(big_blind_of, blinds)) == list(blinds.values())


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
        ({"date": None}, "no date"),
        ({"date": "last Friday"}, "a date that is not one"),
        ({"rebuys": "300"}, "text where a number belongs"),
        ({"profit": "=1/0"}, "an error"),
        ({"buy_in": -100}, "a negative number"),
        ({"cash_out": None, "profit": None}, "needs a profit"),
        ({"kind": "MTT"}, "a type other than"),
        ({"currency": "GBP", "rate": None}, "no exchange rate"),
    ],
)
def test_a_row_that_cannot_be_counted_is_named(empty, changes, reason):
    workbook = recalculate(empty, typing([GOOD] * 3) | row_of(SESSIONS, 6, **changes))
    assert named(workbook, "problems").startswith("NOT COUNTED: Sessions row 6, as it ")
    assert reason in named(workbook, "problems")
    assert (named(workbook, "total_sessions"), named(workbook, "total_profit")) == (2, 100)
    assert set(visible_errors(workbook)) <= {"Sessions!N6 #DIV/0!"}


def test_a_rate_comes_from_the_row_or_else_from_settings(empty):
    rows = [replace(GOOD, currency=code, rate=rate) for code, rate in [("eur", None), ("EUR", 3), ("USD", None)]]
    settings = {"currency": "USD", "rate_codes": ["GBP", "EUR"], "rate_values": [7, 2]}
    transfer = row_of(TRANSFERS, 5, date=DAY, amount=-10, currency="GBP") | row_of(SESSIONS, 5, profit=None)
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


def test_typing_reaches_the_dashboard_with_no_recalculation_asked_for(tmp_path):
    workbook = stored(edit_in_office(template(tmp_path), "pass", typing([replace(GOOD, place="Here")], 15)))
    assert [named(workbook, name) for name in ("total_profit", "total_hours", "total_transfers")] == [50, 2, 0]
    assert table(workbook, "Place") == {"Here": (1, 2, 50, 25)}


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
