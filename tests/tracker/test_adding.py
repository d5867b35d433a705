"""Records go into a tracker and come back, and its stored values are what LibreOffice calculates."""

import datetime
import re
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.office import resave
from tests.support.workbooks import named
from tests.tracker.trackers import (
    DAY,
    DEPOSIT,
    GOOD,
    HAND,
    SESSIONS_PART,
    assert_excel_would_open,
    assert_fresh,
    edit_in_office,
    edit_in_openpyxl,
    edit_parts,
    history,
    parts,
    row_of,
    stored,
    template,
)
from xlpoker.tracker.layout import SESSIONS, TRANSFERS
from xlpoker.tracker.schema import Session, Transfer
from xlpoker.tracker.workbook import CannotKeepError, open_tracker

AWKWARD = ["=1+1", "+cmd|x", "'007", "1/2", " a\tb\nc ", "_x0041_", "<&>]]>", "🂡 é", "#N/A", "\x1b\x7f"]
AMOUNTS = st.none() | st.floats(0, 1e9)
TIMES = st.none() | st.times().map(lambda time: time.replace(fold=0))
ANY_SESSION = st.builds(
    Session,
    date=st.dates(datetime.date(1950, 1, 1)),
    profit=st.floats(-1e9, 1e9),
    start=TIMES,
    end=TIMES,
    kind=st.sampled_from(["Cash", "Tournament"]),
    place=st.text(),
    notes=st.text(st.sampled_from("_x05Ff&#;<\r\n\x01\ud800") | st.characters()),
    currency=st.text(max_size=3),
    rate=st.floats(1e-3, 1e3),
    hours=st.integers(0, 2000).map(lambda minutes: minutes / 60),
    **dict.fromkeys(["buy_in", "cash_out", "rebuys", "expenses", "rakeback", "all_in_ev"], AMOUNTS),
    finish=st.none() | st.integers(0, 10**6),
)


@pytest.mark.slow
def test_a_new_tracker_has_no_examples(tmp_path, capfd):
    path, sessions = tmp_path / "new.xlsx", [replace(GOOD, currency="EUR"), replace(GOOD, currency="SEK", rate=0.1)]
    tracker = open_tracker(path)
    assert not path.exists()
    assert tracker.add(sessions, [DEPOSIT]) == [f"Made the tracker {path}."]
    again = open_tracker(path)
    assert (again.sessions, again.transfers, again.hands, again.unreadable) == (sessions, [DEPOSIT], [], [])
    assert (again.currency, stored(path)["Sessions"]["I5"].value) == ("EUR", 100)
    assert b"Example Casino" not in parts(path)[SESSIONS_PART]
    assert list(tmp_path.iterdir()) == [path]
    assert capfd.readouterr() == ("", "")
    assert_excel_would_open(path)


@pytest.mark.libreoffice
def test_stored_values_are_fresh_after_each_import(empty):
    sessions = history(260)
    assert_fresh(empty)
    for batch in sessions[:1], sessions[1:]:
        assert len(open_tracker(empty).add(batch, [DEPOSIT])) == 1
        calculated = assert_fresh(empty)
    assert open_tracker(empty).sessions == sessions
    assert named(calculated, "total_profit") == pytest.approx(sum(each.profit * each.rate for each in sessions))
    assert openpyxl.load_workbook(empty)["Sessions"].tables["Sessions"].ref == "A4:Z764"


@pytest.mark.slow
def test_every_field_round_trips(empty, monkeypatch):
    monkeypatch.setattr("xlpoker.tracker.workbook.sheet._UNPACKED_ROWS", 100)
    sessions = [Session(DAY, 0.2, buy_in=0.1, cash_out=0.3, key="a key")]

    @settings(max_examples=200, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(ANY_SESSION)
    def draw(session):
        sessions.append(session)

    draw()
    transfers = [Transfer(DAY, -0.1, "EUR", 1.0, "out", "key")]
    open_tracker(empty).add(sessions, transfers, hands=[HAND])
    again = open_tracker(empty)
    assert (again.sessions, again.transfers, again.hands) == (sessions, transfers, [HAND])


@pytest.mark.libreoffice
def test_text_stays_text_and_short_hours_stay_short(empty, tmp_path):
    sessions = [replace(GOOD, notes=text, stakes=text) for text in AWKWARD]
    sessions += [replace(GOOD, hours=minutes / 60, key="imported") for minutes in (*range(1, 60), 7.5, 22.5)]
    open_tracker(empty).add(sessions, [])
    sheet = openpyxl.load_workbook(empty)["Sessions"]
    assert {(cell.data_type, cell.number_format) for cell in sheet["V"][4:14]} == {("s", "@")}
    saved = resave(empty, tmp_path / "saved.xlsx")
    assert named(stored(saved), "total_hours") == pytest.approx(sum(each.hours for each in sessions))
    assert open_tracker(empty).sessions == sessions
    assert open_tracker(saved).sessions[:10] == sessions[:10]
    assert [each.hours for each in open_tracker(saved).sessions] == pytest.approx([each.hours for each in sessions])


@pytest.mark.libreoffice
def test_typed_rows_are_records_exactly_where_the_dashboard_counts_them(empty):
    late, early = datetime.time(22), datetime.time(1, 30)
    rows = [
        {"date": DAY, "stakes": "½", "buy_in": 100, "cash_out": 30, "hours": datetime.time(5, 30), "rebuys": " "},
        {"date": DAY, "kind": " tournament", "buy_in": "=60+50", "cash_out": 0, "currency": "eur", "finish": "2nd"},
        {"profit": 5},
        {"date": "Friday", "profit": 5},
        {"date": DAY, "buy_in": 100, "place": "Never counted"},
        {"date": DAY, "profit": 5, "hours": "3h"},
        {"date": DAY, "profit": 5, "currency": "GBP"},
        {"date": DAY, "profit": "=1/0"},
        {"date": DAY, "profit": 5, "expenses": -1},
        {"date": DAY, "profit": 5, "kind": "MTT"},
        {"place": "only a place"},
        {"date": datetime.datetime(2026, 5, 4, 19, 30), "profit": 5, "rakeback": 2, "hours": 0.25},
        {"date": DAY, "start": late, "end": early, "profit": 1},
    ]
    changes = {"rate_codes": ["EUR"], "rate_values": [2]} | row_of(TRANSFERS, 5, date=DAY, amount="lots")
    for row, values in enumerate(rows, 5):
        changes |= row_of(SESSIONS, row, **values)
    tracker = open_tracker(edit_in_office(empty, "document.calculateAll()", changes))
    assert tracker.sessions == [
        Session(DAY, -70, stakes="1/2", big_blind=2, buy_in=100, cash_out=30, hours=5.5),
        Session(DAY, -110, kind="Tournament", buy_in=110, cash_out=0, currency="eur", rate=2),
        Session(DAY, 5, datetime.time(19, 30), rakeback=2, hours=0.25),
        Session(DAY, 1, late, end=early, hours=3.5),
    ]
    assert [row.line for row in tracker.unreadable] == [*range(7, 15), 5]
    said = tracker.add([GOOD], [])[-1]
    assert "NOT COUNTED: Sessions row 7, as it has no date, and 7 more. NOT COUNTED: Transfers row 5" in said
    assert "type those as 6 and 12" in said
    assert "A typed Profit is final" in said
    calculated = assert_fresh(empty, left=["Sessions"])
    assert (named(calculated, "total_sessions"), named(calculated, "total_profit")) == (5, -70 - 220 + 5 + 1 + 50)


@pytest.mark.libreoffice
def test_examples_stay_out_of_records_and_totals(tmp_path):
    path = template(tmp_path)
    edit_in_openpyxl(path, lambda workbook: workbook["Transfers"].cell(5, 2, 900))  # This drops every stored value.
    tracker = open_tracker(path)
    assert (tracker.sessions, tracker.hands, tracker.currency) == ([], [], "USD")
    assert tracker.transfers == [Transfer(datetime.date(2026, 1, 2), 900, notes="The starting bankroll is a deposit")]
    tracker.add(history(12), [])
    assert named(assert_fresh(path, left=["Sessions", "Transfers"]), "total_sessions") == 12


def test_older_sessions_go_below_and_the_user_is_told(empty):
    tracker = open_tracker(empty)
    tracker.add([replace(GOOD, date=DAY.replace(day=day)) for day in (5, 6)], [])
    assert "out of date order" in tracker.add([GOOD], [])[-1]


@pytest.mark.slow
def test_a_correction_takes_the_place_of_its_row(empty):
    first, second, third = (replace(GOOD, key=key, notes="old") for key in "abc")
    open_tracker(empty).add([first, second, third], [])
    mended, deposit = Session(DAY, 7, key="b"), Transfer(DAY, 50, key="c")
    open_tracker(empty).add([], [], corrections=[(second, mended), (third, deposit)])
    again = open_tracker(empty)
    assert (again.sessions, again.transfers, named(stored(empty), "bankroll")) == ([first, mended], [deposit], 107)


@pytest.mark.libreoffice
def test_the_1904_date_system(empty):
    edit_parts(empty, {"xl/workbook.xml": lambda xml: re.sub(r"<workbookPr\b", '<workbookPr date1904="1"', xml)})
    sessions = history(20)
    open_tracker(empty).add(sessions, [DEPOSIT])
    assert open_tracker(empty).sessions == sessions
    assert f"<v>{(sessions[0].date - datetime.date(1904, 1, 1)).days}</v>" in parts(empty)[SESSIONS_PART].decode()
    assert_fresh(empty)


@pytest.mark.slow
def test_dates_spelled_out_and_formulas_without_values(empty):
    def type_row(workbook):
        workbook.iso_dates = True
        for place, value in {"A5": DAY, "B5": datetime.time(19, 5), "G5": "$1/$3", "I5": 100, "K5": 150}.items():
            workbook["Sessions"][place] = value

    edit_in_openpyxl(empty, type_row)
    typed = replace(GOOD, start=datetime.time(19, 5), stakes="$1/$3", big_blind=3, hours=None)
    open_tracker(empty).add([GOOD], [])
    assert (open_tracker(empty).sessions, named(stored(empty), "total_profit")) == ([typed, GOOD], 100)


@pytest.mark.parametrize(
    "change", [{"notes": "x" * 32_768}, {"profit": float("inf")}, {"date": datetime.date(1850, 1, 1)}, {"rate": 0}]
)
def test_a_record_that_would_not_come_back_is_refused(empty, change):
    before = empty.read_bytes()
    with pytest.raises(CannotKeepError):
        open_tracker(empty).add([replace(GOOD, **change)], [])
    assert (empty.read_bytes(), list(empty.parent.iterdir())) == (before, [empty])
