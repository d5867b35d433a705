"""Records go into a tracker and come back, and its stored values are what LibreOffice calculates."""

import datetime
import re
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.office import recalculate, resave
from tests.support.workbooks import named
from tests.tracker.trackers import (
    DAY,
    DEPOSIT,
    SESSIONS_PART,
    assert_fresh,
    edit_in_openpyxl,
    edit_parts,
    history,
    parts,
    small_tracker,
    stored,
    typed,
)
from xlpoker.tracker.schema import Session, Transfer
from xlpoker.tracker.store import CannotKeepError, markup, open_tracker
from xlpoker.tracker.store.references import Filler

GOOD = Session(DAY, 50, buy_in=100, cash_out=150, hours=2)
AWKWARD = [
    "=1+1",
    "+cmd|x",
    "'007",
    "1/2",
    " a\tb\nc ",
    "\x00\x1b\r\n\x7f",
    "_x0041_",
    "_x0041\x01",
    "<&>]]>",
    "🂡 é",
    "#N/A",
]


def test_a_new_tracker_has_no_examples_and_room_for_more(tmp_path, capfd):
    path, sessions = tmp_path / "new.xlsx", [replace(GOOD, currency="EUR"), replace(GOOD, currency="SEK", rate=0.1)]
    tracker = open_tracker(path)
    assert not path.exists()
    assert tracker.add(sessions, [DEPOSIT]) == [f"Made the tracker {path}."]
    again = open_tracker(path)
    assert (again.sessions, again.transfers, again.unreadable, again.currency) == (sessions, [DEPOSIT], [], "EUR")
    assert b'<c r="P12000"' in parts(path)["xl/worksheets/sheet7.xml"]
    assert list(tmp_path.iterdir()) == [path]
    assert capfd.readouterr() == ("", "")


def test_stored_values_are_fresh_after_the_workings_were_lengthened_twice(small):
    sessions = history(90)
    for batch in sessions[:50], sessions[50:]:
        assert len(open_tracker(small).add(batch, [DEPOSIT])) == 1
    assert open_tracker(small).sessions == sessions
    calculated = recalculate(small)
    assert_fresh(small, calculated)
    assert named(calculated, "total_profit") == pytest.approx(sum(s.profit * s.rate for s in sessions))
    assert openpyxl.load_workbook(small)["Sessions"].tables["Sessions"].ref == "A4:R94"
    assert named(recalculate(small, {"Sessions!A95:R95": typed(GOOD)}), "total_sessions") == 91


@given(
    st.lists(
        st.builds(
            Session,
            date=st.dates(datetime.date(1950, 1, 1)),
            profit=st.floats(-1e12, 1e12),
            start=st.none() | st.times().map(lambda time: time.replace(fold=0)),
            kind=st.sampled_from(["Cash", "Tournament"]),
            place=st.text(),
            notes=st.text(st.characters()),
            currency=st.text(max_size=3),
            rate=st.floats(1e-6, 1e6),
            **dict.fromkeys(["buy_in", "cash_out", "hours", "hands", "big_blind"], st.none() | st.floats(0, 1e9)),
            finish=st.none() | st.integers(0, 10**6),
        ),
        min_size=30,
        max_size=30,
    )
)
def draw_sessions(into, sessions):
    into += sessions


def test_every_field_round_trips(small):
    sessions = [Session(DAY, 0.2, buy_in=0.1, cash_out=0.3), Session(DAY, 0, datetime.time(0, 0), hours=0)]
    draw_sessions(sessions)
    sessions = sessions[:2] + sessions[2::10]
    tracker = open_tracker(small)
    tracker.add(sessions, [])
    tracker.add([], [Transfer(DAY, -0.1, "EUR", 1.0, "out")])
    again = open_tracker(small)
    assert (again.sessions, again.transfers) == (sessions, tracker.transfers)


@given(st.text(st.sampled_from("_x05Ff&#;<\r\n\x01\ud800") | st.characters()))
def test_any_text_can_be_written(text):
    assert markup.read_text(markup.write_text(text).encode().decode()) == text


def test_text_stays_text(small, tmp_path):
    sessions = [replace(GOOD, notes=text, stakes=text) for text in AWKWARD]
    open_tracker(small).add(sessions, [])
    assert open_tracker(small).sessions == sessions
    sheet = openpyxl.load_workbook(small)["Sessions"]
    assert {(cell.data_type, cell.number_format) for cell in sheet["Q"][4:]} == {("s", "@")}
    saved = open_tracker(resave(small, tmp_path / "saved.xlsx")).sessions
    # LibreOffice itself drops a NUL, and writes a control character after _x0041 so that it can't be told apart.
    assert saved[:5] + saved[8:] == sessions[:5] + sessions[8:]
    assert saved[6].notes == "_x0041_"


def test_typed_rows_are_records_exactly_where_the_dashboard_counts_them(small):
    rows = [
        [DAY, None, None, None, None, 200, None, 100, 30],
        [DAY, None, " tournament", None, None, None, None, "=60+50", 0, None, None, None, "eur"],
        [None, None, None, None, None, None, None, None, None, 5],
        ["Friday", None, None, None, None, None, None, None, None, 5],
        [DAY, None, None, None, None, None, None, 100],
        [DAY, None, None, None, None, None, None, None, None, 5, "3h"],
        [DAY, None, None, None, None, None, None, None, None, 5, None, None, "GBP"],
        [None, None, None, None, "only a place"],
        [datetime.datetime(2026, 5, 4, 19, 30), None, None, None, None, None, None, None, None, 5],
    ]

    def type_rows(workbook):
        workbook["Settings"]["A14"], workbook["Settings"]["B14"] = "EUR", 2
        for row in rows:
            workbook["Sessions"].append(row)

    edit_in_openpyxl(small, type_rows)
    tracker = open_tracker(small)
    assert tracker.sessions == [
        Session(DAY, -70, stakes="200", buy_in=100, cash_out=30),
        Session(DAY, -110, kind="Tournament", buy_in=110, cash_out=0, currency="eur", rate=2),
        Session(DAY, 5, datetime.time(19, 30)),
    ]
    assert [row.line for row in tracker.unreadable] == [7, 8, 9, 10, 11]
    assert 'Hours is the text "3h"' in tracker.unreadable[3].reason
    assert "NOT COUNTED: Sessions row 7, as it has no date, and 4 more." in tracker.add([GOOD], [])[-1]
    calculated = recalculate(small)
    assert (named(calculated, "total_sessions"), named(calculated, "total_profit")) == (4, -70 - 220 + 5 + 50)
    assert_fresh(small, calculated)


@pytest.mark.parametrize("edition", ["portable", "addin"])
def test_examples_stay_out_of_records_and_totals(small, edition):
    small_tracker(small, edition, examples=True)
    tracker, sessions = open_tracker(small), history(12)
    assert (tracker.sessions, tracker.transfers, tracker.currency) == ([], [], "USD")
    assert len(tracker.add(sessions, [DEPOSIT])) == 1
    assert named(stored(small), "total_sessions") == 12
    assert_fresh(small, recalculate(small, extension=edition == "addin"))


def test_older_sessions_go_below_and_the_user_is_told(small):
    open_tracker(small).add([replace(GOOD, date=DAY.replace(day=day)) for day in (5, 6)], [])
    assert "out of date order" in open_tracker(small).add([GOOD], [])[-1]


def test_the_1904_date_system(small):
    edit_parts(small, {"xl/workbook.xml": lambda xml: re.sub(r"<workbookPr\b", '<workbookPr date1904="1"', xml)})
    sessions = history(20)
    open_tracker(small).add(sessions, [DEPOSIT])
    assert open_tracker(small).sessions == sessions
    assert f"<v>{(sessions[0].date - datetime.date(1904, 1, 1)).days}</v>" in parts(small)[SESSIONS_PART].decode()
    assert_fresh(small, recalculate(small))


def test_dates_spelled_out(small):
    def type_row(workbook):
        workbook.iso_dates = True
        workbook["Sessions"].append(typed(replace(GOOD, start=datetime.time(19, 5))))

    edit_in_openpyxl(small, type_row)
    open_tracker(small).add([GOOD], [])
    assert open_tracker(small).sessions == [replace(GOOD, start=datetime.time(19, 5)), GOOD]
    assert named(stored(small), "total_sessions") == 2


@pytest.mark.parametrize(
    "change", [{"notes": "x" * 32_768}, {"profit": float("inf")}, {"date": datetime.date(1850, 1, 1)}, {"rate": 0}]
)
def test_a_record_that_would_not_come_back_is_refused(small, change):
    before, tracker = small.read_bytes(), open_tracker(small)
    with pytest.raises(CannotKeepError):
        tracker.add([replace(GOOD, **change)], [])
    assert small.read_bytes() == before
    tracker.add([GOOD], [])
    assert open_tracker(small).sessions == [GOOD]


def test_filling_a_formula_moves_only_relative_references():
    formula = "LOG10(A2)&\"A2\"&'Q1 A2'!$B2+SUM(C$1:C2,D:D,2:2,{1,2})+T[[#This Row],[A2]]+x_A2+1E5"
    moved = "LOG10(B5)&\"A2\"&'Q1 A2'!$B5+SUM(D$1:D5,E:E,5:5,{1,2})+T[[#This Row],[A2]]+x_A2+1E5"
    assert Filler(formula, 2, 1).at(5) == moved
