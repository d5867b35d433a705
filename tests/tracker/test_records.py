"""Records go into a tracker and come back, and its stored values are what LibreOffice calculates."""

import datetime
import re
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.workbooks import named
from tests.tracker.trackers import (
    DAY,
    DEPOSIT,
    GOOD,
    SESSIONS_PART,
    add,
    assert_excel_would_open,
    assert_fresh,
    edit_in_office,
    edit_in_openpyxl,
    edit_parts,
    history,
    loaded,
    parts,
    row_of,
    stored,
    template,
)
from xlpoker.tracker.fields import SESSIONS, SIGNS, TRANSFERS, Hand, Session, Transfer
from xlpoker.tracker.workbook import CannotKeepError, open_tracker, upgrade

HAND = Hand(date=DAY, game="Omaha", cards="AhKh7s6s", pot=100, to_call=50, outs=9, buys="Turn only", notes="n", key="k")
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
    **dict.fromkeys([*SIGNS, "all_in_ev"], AMOUNTS),
    entries=st.none() | st.integers(1, 9),
    online=st.sampled_from(["", "Live", "Online"]),
    finish=st.none() | st.integers(0, 10**6),
)


def session(**fields):
    return Session(**{"date": DAY} | fields)


def test_a_new_tracker_has_no_examples(tmp_path, capfd):
    path, sessions = tmp_path / "new.xlsx", [replace(GOOD, currency="EUR"), replace(GOOD, currency="SEK", rate=0.1)]
    tracker = open_tracker(path)
    assert (path.exists(), tracker.is_new, tracker.currency, tracker.sessions) == (False, True, "", [])
    tracker.currency = "EUR"
    tracker.add([*sessions, DEPOSIT])
    assert tracker.save() == [f"Made the tracker {path}."]
    again = open_tracker(path)
    assert (again.sessions, again.transfers, again.hands, again.unreadable) == (sessions, [DEPOSIT], [], [])
    assert (again.currency, stored(path)["Sessions"]["N5"].value) == ("EUR", 50)
    assert b"Example Casino" not in parts(path)[SESSIONS_PART]
    assert (list(tmp_path.iterdir()), capfd.readouterr()) == ([path], ("", ""))
    assert_excel_would_open(path)


@pytest.mark.libreoffice
def test_stored_values_are_fresh_after_each_import(empty):
    sessions = history(200)
    assert_fresh(empty)
    for batch in sessions[120:], sessions[:120]:
        assert len(add(empty, [*batch, DEPOSIT])) == 1
    calculated = assert_fresh(empty)
    assert open_tracker(empty).sessions == sessions[120:] + sessions[:120]
    assert named(calculated, "total_profit") == pytest.approx(sum(each.profit * each.rate for each in sessions))
    assert loaded(empty)["Sessions"].tables["Sessions"].ref == "A4:AC204"

    edit_in_office(empty, "pass", {"filter_stakes": "NL100", "filter_from": sessions[50].date})
    assert "A filter is set" in add(empty, [GOOD])[-1]
    shown = [each for each in sessions if each.stakes == "NL100" and each.date >= sessions[50].date]
    assert named(assert_fresh(empty), "total_sessions") == len(shown)


def test_every_field_round_trips(empty):
    sessions = [session(profit=0.2, buy_in=0.1, cash_out=0.3, key="a key")]

    @settings(max_examples=100, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(ANY_SESSION)
    def draw(session):
        sessions.append(session)

    draw()
    transfers = [Transfer(date=DAY, amount=-0.1, currency="EUR", notes="out", key="key")]
    add(empty, [*sessions, *transfers, HAND])
    again = open_tracker(empty)
    assert (again.sessions, again.transfers, again.hands) == (sessions, transfers, [HAND])


@pytest.mark.libreoffice
def test_text_short_hours_and_answers_survive_libreoffice(empty):
    sessions = [replace(GOOD, notes=text, game=text) for text in AWKWARD]
    sessions += [replace(GOOD, hours=minutes / 60) for minutes in (*range(1, 120, 3), 7.5, 15, 30)]
    tracker, answers = open_tracker(empty), {"words": AWKWARD, "spaces": " " * 20_000}
    tracker.add(sessions)
    tracker.answers |= answers
    tracker.save()
    assert {(cell.data_type, cell.number_format) for cell in loaded(empty)["Sessions"]["AA"][4:14]} == {("s", "@")}
    assert open_tracker(empty).sessions == sessions
    saved = open_tracker(edit_in_office(empty, "document.calculateAll()"))
    assert named(stored(empty), "total_hours") == pytest.approx(sum(each.hours for each in sessions))
    assert (saved.sessions[:10], saved.answers) == (sessions[:10], answers)
    assert [each.hours for each in saved.sessions] == pytest.approx([each.hours for each in sessions])
    before = empty.read_bytes()
    assert ("left as it is" in upgrade(empty)[0], empty.read_bytes()) == (True, before)


@pytest.mark.libreoffice
def test_typed_rows_are_records_exactly_where_the_dashboard_counts_them(empty):
    late, early = datetime.time(22), datetime.time(1, 30)
    rows = [
        {"date": DAY, "stakes": "½", "buy_in": 100, "cash_out": 30, "duration": datetime.time(5, 30), "rebuys": " "},
        {"date": DAY, "kind": " MTT", "buy_in": "=60+50", "cash_out": 0, "currency": "eur", "finish": "2nd"},
        {"profit": 5, "key": "kept"},
        {"date": "Friday", "profit": 5},
        {"date": DAY, "buy_in": 100, "place": "Never counted"},
        {"date": DAY, "profit": 5, "hours": "3h"},
        {"date": DAY, "profit": 5, "currency": "GBP"},
        {"date": DAY, "profit": "=1/0"},
        {"date": DAY, "profit": 5, "expenses": -1},
        {"date": DAY, "profit": 5, "kind": "Blackjack"},
        {"place": "only a place"},
        {"date": datetime.datetime(2026, 5, 4, 19, 30), "profit": 5, "rakeback": 2, "hours": 0.25},
        {"date": DAY, "start": late, "end": early, "profit": 1},
    ]
    changes = {"rate_codes": ["EUR"], "rate_values": [2]} | row_of(TRANSFERS, 5, date=DAY, amount="lots")
    for row, values in enumerate(rows, 5):
        changes |= row_of(SESSIONS, row, **values)
    tracker = open_tracker(edit_in_office(empty, "pass", changes))
    assert tracker.sessions == [
        session(profit=-70, stakes="1/2", big_blind=2, buy_in=100, cash_out=30, hours=5.5),
        session(profit=-110, kind="Tournament", buy_in=110, cash_out=0, currency="eur", rate=2),
        session(profit=5, start=datetime.time(19, 30), rakeback=2),
        session(profit=1, start=late, end=early, hours=3.5),
    ]
    assert ([row.line for row in tracker.unreadable], tracker.unreadable_keys) == ([*range(7, 15), 5], {"kept"})
    said = add(empty, [GOOD])[-1]
    assert "NOT COUNTED: Sessions row 7, as it has no date, and 7 more. NOT COUNTED: Transfers row 5" in said
    values = stored(empty)
    assert (named(values, "total_sessions"), named(values, "total_profit")) == (5, -70 - 220 + 5 + 1 + 50)
    assert (loaded(empty)["Sessions"]["I6"].value, values["Sessions"]["N6"].value) == ("=60+50", -110)


@pytest.mark.libreoffice
def test_examples_stay_out_of_records_and_totals(tmp_path):
    path = template(tmp_path)
    edit_in_openpyxl(path, lambda workbook: workbook["Transfers"].cell(5, 2, 900))  # This drops every stored value.
    tracker = open_tracker(path)
    assert (tracker.sessions, tracker.hands, tracker.currency) == ([], [], "USD")
    assert [(each.date, each.amount) for each in tracker.transfers] == [(datetime.date(2026, 1, 2), 900)]
    add(path, history(12))
    assert named(assert_fresh(path, left=["Sessions", "Transfers", "Hands"]), "total_sessions") == 12


def test_a_change_touches_only_its_own_cells(empty):
    add(empty, [replace(GOOD, key=key, stakes="1/2") for key in "abcd"])
    edit_parts(empty, {SESSIONS_PART: lambda xml: xml.replace("<v>100</v>", "<f>60+40</f><v>100</v>")})
    tracker, deposit = open_tracker(empty), Transfer(date=DAY, amount=50, key="c")
    first, second, third, fourth = tracker.sessions
    mended = replace(second, cash_out=107, profit=7, hours=0.5, stakes="2/5", big_blind=None)
    for old, new in (second, mended), (third, deposit), (fourth, None):
        tracker.change(old, new)
    tracker.save()
    again = open_tracker(empty)
    assert (again.sessions, again.transfers) == ([first, replace(mended, big_blind=5)], [deposit])
    assert (again.value("bankroll"), loaded(empty)["Sessions"]["I6"].value) == (107, "=60+40")


def test_saving_makes_room_for_rows_that_were_pasted_past_the_workings(empty):
    def paste(workbook):
        for row in range(5, 105):
            workbook["Sessions"][f"A{row}"], workbook["Sessions"][f"N{row}"] = DAY, 1

    edit_in_openpyxl(empty, paste)
    assert upgrade(empty)[0].startswith("Saved")
    assert [open_tracker(empty).value(name) for name in ("total_profit", "problems")] == [100, ""]


@pytest.mark.libreoffice
def test_the_1904_date_system(empty):
    edit_parts(empty, {"xl/workbook.xml": lambda xml: re.sub(r"<workbookPr\b", '<workbookPr date1904="1"', xml)})
    sessions = history(20)
    add(empty, [*sessions, DEPOSIT])
    assert open_tracker(empty).sessions == sessions
    assert f"<v>{(sessions[0].date - datetime.date(1904, 1, 1)).days}</v>" in parts(empty)[SESSIONS_PART].decode()
    assert_fresh(empty)


def test_dates_spelled_out(empty):
    def type_row(workbook):
        workbook.iso_dates = True
        for place, value in {"A5": DAY, "B5": datetime.time(19, 5), "G5": "$1/$3", "I5": 100, "K5": 150}.items():
            workbook["Sessions"][place] = value

    edit_in_openpyxl(empty, type_row)
    typed = replace(GOOD, start=datetime.time(19, 5), stakes="$1/$3", big_blind=3, hours=None)
    add(empty, [GOOD])
    assert (open_tracker(empty).sessions, open_tracker(empty).value("total_profit")) == ([typed, GOOD], 100)


@pytest.mark.parametrize(
    "change", [{"notes": "x" * 32_768}, {"profit": float("inf")}, {"date": datetime.date(1850, 1, 1)}, {"rate": 0}]
)
def test_a_record_that_would_not_come_back_is_refused(empty, change):
    before = empty.read_bytes()
    with pytest.raises(CannotKeepError):
        add(empty, [replace(GOOD, **change)])
    assert (empty.read_bytes(), list(empty.parent.iterdir())) == (before, [empty])
