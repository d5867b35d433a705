"""Format versions. The filled-in files were made by the releases of their formats, and are never rebuilt."""

import datetime
import re
import shutil
from pathlib import Path

import pytest
from openpyxl.utils.datetime import from_excel
from openpyxl.workbook.defined_name import DefinedName

from tests.support.shipped import Shipped, shipped
from tests.support.workbooks import named, visible_errors
from tests.tracker.trackers import (
    DAY,
    add,
    assert_excel_would_open,
    assert_fresh,
    edit_in_office,
    edit_in_openpyxl,
    edit_parts,
    loaded,
    parts,
    stored,
)
from xlpoker.refusal import RefusalError
from xlpoker.tracker.fields import FORMAT_VERSION, LOGS, Hand, Session, Transfer
from xlpoker.tracker.workbook import open_tracker, upgrade

DATA = Path(__file__).parents[1] / "data"


def april(day):
    return datetime.date(2026, 4, day)


TYPED = [
    Session(
        date=april(3), profit=120, place="Harbour Room", stakes="1/2", big_blind=2, buy_in=300, cash_out=420, hours=4
    ),
    Session(date=april(4), profit=-55, kind="Tournament", buy_in=55, cash_out=0, currency="GBP", rate=1.25),
]
_ABROAD = {"game": "PLO", "place": "Klub Sjöbrisen", "currency": "EUR", "rate": 1.1, "notes": "=1+1\nleft\x07late"}
_PLAYED = {"stakes": "0.5/1", "big_blind": 1, "buy_in": 180, "cash_out": 471, "hours": 6, "hands": 150}
IMPORTED = [
    Session(date=april(10), profit=285, start=datetime.time(20, 10), **_ABROAD, **_PLAYED),
    Session(date=april(11), profit=530, kind="Tournament", buy_in=110, cash_out=640, finish=3, entrants=61),
]
TRANSFERS = [
    Transfer(date=april(1), amount=2000),
    Transfer(date=april(12), amount=-100, currency="EUR", rate=1.1, notes="rent"),
]
PROFIT = 120 - 55 * 1.25 + 285 * 1.1 + 530


def copy_of(name, folder):
    return shutil.copyfile(DATA / f"tracker-version-{name}.xlsx", folder / "tracker.xlsx")


@pytest.fixture
def from_office(tmp_path):
    """Format 1 as LibreOffice saved it, with the user's own column, titles, sheet and charts."""
    return copy_of("1-libreoffice", tmp_path)


def held(tracker):
    return tracker.sessions, tracker.transfers, tracker.hands, tracker.unreadable


def goals(workbook):
    return [cell.value for cell in workbook["Goals"]["A"]]


@pytest.mark.libreoffice
def test_an_import_upgrades_format_1_first(tmp_path):
    path = copy_of(1, tmp_path)
    tracker, before = open_tracker(path), parts(path)
    assert (tracker.version, tracker.sessions, tracker.transfers) == (1, TYPED + IMPORTED, TRANSFERS)
    hands, new = tracker.hands, Session(date=DAY, profit=100, buy_in=80, rebuys=20, cash_out=200, key="new")
    assert add(path, [new])[1] == "It was upgraded from format version 1 to 3."
    assert [parts(backup) for backup in tmp_path.glob("tracker-backups/*")] == [before]
    assert held(open_tracker(path)) == ([*TYPED, *IMPORTED, new], TRANSFERS, hands, [])
    assert_excel_would_open(path)
    workbook, profit = assert_fresh(path, left=["Goals"]), PROFIT + 100
    assert named(workbook, "bankroll") == pytest.approx(profit + 2000 - 110)
    assert workbook["Goals"]["B2"].value == pytest.approx(profit / 5000)
    assert (workbook["Sessions"]["S15"].value, workbook["Hands"]["Q8"].value, len(hands)) == ("calm", "Right", 1)
    assert workbook["Hands"].freeze_panes == "A5"
    assert parts(path)["xl/charts/chart2.xml"] == before["xl/charts/chart2.xml"]
    assert [sheet.title for sheet in workbook if sheet.sheet_state == "hidden"] == ["Workings"]
    assert named(workbook, "hands_summary") == named(stored(DATA / "tracker-version-1.xlsx"), "hands_summary")
    assert "left as it is" in upgrade(path)[0]


@pytest.mark.libreoffice
def test_format_1_as_libreoffice_saved_it(from_office):
    old, before, charts = open_tracker(from_office), stored(from_office), parts(from_office)
    cards = {"cards": "9h8h", "against": "TT", "board": "Th7h2c"}
    price = {"pot": 100, "to_call": 50, "outs": 14, "buys": "Turn only"}
    assert [each.profit * each.rate for each in old.sessions] == pytest.approx([120, -68.75, 285, -132])
    assert old.hands == [Hand(date=april(3), **cards, **price, decision="Call", outcome="Won", notes="too loose")]
    assert "Your own column Rebuys stays yours" in " ".join(upgrade(from_office))
    new = open_tracker(from_office)
    assert (new.version, new.hands, new.transfers, new.currency) == (3, old.hands, old.transfers, "USD")
    assert [each.hours for each in new.sessions] == pytest.approx([4, 1 / 3, 6, 2.5])
    assert_excel_would_open(from_office)

    after = assert_fresh(from_office, left=["Goals", "Results 2026", "Dashboard"])
    assert visible_errors(after) == []
    for sheet in "Goals", "Results 2026", "Transfers", "Hands", "Settings", "Dashboard":
        for cell in (cell for row in before[sheet].iter_rows() for cell in row if cell.value):
            is_figure = not isinstance(cell.value, str) and cell.row < 49  # The tables of labels have a new order.
            if (is_figure or cell.column > 18) if sheet == "Dashboard" else cell.row > 3:
                now = after[sheet][cell.coordinate].value
                if isinstance(cell.value, datetime.datetime) and not isinstance(now, datetime.datetime):
                    now = from_excel(now)
                assert now == (pytest.approx(cell.value) if isinstance(cell.value, int | float) else cell.value), cell
    users = [content for name, content in charts.items() if "charts/chart" in name and b"Results" in content]
    assert [content in parts(from_office).values() for content in users] == [True, True]
    assert len(loaded(from_office)["Dashboard"]._charts) == 2
    assert b"_row_state" not in b"".join(parts(from_office).values())

    # Typing on, in the new columns too, with no more recalculation than a user gets.
    typed = {"A9": DAY, "G9": "2/5", "I9": 500, "J9": 900, "AA9": datetime.time(5, 30), "X9": 100}
    changes = {f"'Results 2026'!{place}": value for place, value in typed.items()}
    workbook = stored(edit_in_office(from_office, "pass", changes))
    assert [workbook["Results 2026"][place].value for place in ("X4", "AA4")] == ["Rebuys 2", "Duration"]
    assert named(workbook, "total_hours") == pytest.approx(named(before, "total_hours") + 5.5)
    assert named(workbook, "total_profit") == pytest.approx(named(before, "total_profit") + 300)


def with_formula(path, formula):
    edit_parts(path, {"xl/worksheets/sheet1.xml": lambda xml: xml.replace("SUM(session_profit)", formula)})


@pytest.mark.libreoffice
@pytest.mark.parametrize(
    ("formula", "moves_the_dashboard"),
    [('SUMIFS(session_row_result,session_row_state,"Cash")', False), ("Dashboard!D11", True)],
)
def test_old_sheets_stay_for_the_formulas_that_read_them(from_office, formula, moves_the_dashboard):
    with_formula(from_office, formula)
    if moves_the_dashboard:
        edit_in_office(from_office, 'document.Sheets["Dashboard"].Rows.insertByIndex(8, 2)')
    assert "were kept for them" in " ".join(add(from_office, [Session(date=DAY, profit=1000)]))
    assert_excel_would_open(from_office)
    workbook = stored(edit_in_office(from_office, "document.calculateAll()"))
    assert goals(workbook)[0] == named(workbook, "cash_profit") == pytest.approx(120 + 285 - 132 + 1000)
    assert ("Dashboard 2" in workbook.sheetnames, visible_errors(workbook)) == (moves_the_dashboard, [])
    upgrade(from_office)
    assert stored(from_office).sheetnames == workbook.sheetnames


@pytest.mark.parametrize(
    "name", ["session_expenses", "session_bounties", "total_rakeback", "filter_place", "usual_play"]
)
def test_a_name_of_the_users_is_not_taken_over(from_office, name):
    defined = DefinedName(name, attr_text="Goals!$B:$B")
    edit_in_openpyxl(from_office, lambda workbook: workbook.defined_names.add(defined))
    with pytest.raises(RefusalError, match=f"name of yours, {name}"):
        upgrade(from_office)
    assert list(from_office.parent.iterdir()) == [from_office]


def typed_on_format_2(workbook):
    sessions, dashboard = workbook["Sessions"], workbook["Dashboard"]
    row = 1 + max(cell.row for cell in sessions["A"] if cell.value)
    for i, hours in enumerate([3.5 / 24, 0.5, 1 / 3 + 1e-11, 1.0625, "=TIME(2,15,0)", "=20/60"]):
        sessions[f"A{row + i}"], sessions[f"N{row + i}"], sessions[f"O{row + i}"] = april(30 - i), 10, hours
    dashboard["A45"], dashboard["D45"], dashboard["T5"] = "Goal for June", "=total_profit/2", "beside it"
    dashboard["A9"], dashboard["A11"] = "Don't play tired", "My own label"


@pytest.mark.libreoffice
def test_format_2_as_libreoffice_saved_it(tmp_path):
    path = copy_of(2, tmp_path)
    keys = [each.key for each in open_tracker(path).sessions]
    edit_in_openpyxl(path, typed_on_format_2)
    before = stored(edit_in_office(path, "document.calculateAll()"))
    assert "is now on the sheet Dashboard notes" in " ".join(upgrade(path))
    sessions = open_tracker(path).sessions
    assert ([each.key for each in sessions[:5]], any(keys)) == (keys, True)
    assert [each.hours for each in sessions[5:]] == pytest.approx([3.5, 0.5, 1 / 3, 1.0625, 2.25, 1 / 3])
    assert_excel_would_open(path)

    after = assert_fresh(path, left=["Dashboard", "Sessions"])
    notes = {cell.coordinate: cell.value for row in after["Dashboard notes"] for cell in row if cell.value}
    assert notes == {"A9": "Don't play tired", "A11": "My own label"}
    kept = [after["Dashboard"][place].value for place in ("A45", "D45", "T5")]
    assert kept == ["Goal for June", pytest.approx((PROFIT + 185 + 60) / 2), "beside it"]
    for name in "total_profit", "bankroll", "roi", "total_luck", "hands_summary":
        assert named(after, name) == pytest.approx(named(before, name)), name
    assert named(after, "bb_per_100") == pytest.approx(100 * (60 + 285) / (120 + 150))  # 1/2 needs no Big blind.
    assert (visible_errors(after), named(after, "problems") or "") == ([], "")
    rows = [row for row in after["Sessions"].iter_rows(min_row=5) if row[0].value]
    assert after["Sessions"].tables["Sessions"].ref == f"A4:AE{rows[-1][0].row}"
    assert [row[22].value for row in rows[-6:]] == pytest.approx([PROFIT + 185 + 10 * n for n in range(6, 0, -1)])
    on_the_old_workings = {name for name, at in before.defined_names.items() if "Workings" in at.attr_text}
    assert set(before.defined_names) - set(after.defined_names) < on_the_old_workings
    assert {"tracker_version", "sessions_moved", "transfers_moved", "hands_moved"} < set(after.defined_names)


def test_a_remembered_sort_does_not_reach_below_the_table_once_the_prepared_rows_go(tmp_path):
    path, sort = copy_of(2, tmp_path), '<sortState ref="A5:Z500"><sortCondition ref="A5:A500"/></sortState>'
    edit_parts(path, {"xl/tables/table1.xml": lambda xml: xml.replace("<tableColumns", f"{sort}<tableColumns")})
    upgrade(path)
    table = loaded(path)["Sessions"].tables["Sessions"]
    assert (table.ref, table.sortState) == ("A4:AE9", None)


@pytest.mark.libreoffice
def test_upgrade_mends_a_formula_and_brings_back_what_was_deleted(tmp_path):
    path = copy_of(3, tmp_path)
    before = held(opened := open_tracker(path))
    assert (opened.answers, before[0][-1].bounties) == ({"folders": ["C:/Hands"]}, 40)
    edit_parts(path, {"xl/worksheets/sheet1.xml": lambda xml: re.sub(r'(r="A6"[^>]*><f>)', r"\g<1>2*", xml)})
    assert "renewed" in upgrade(path)[1]
    assert b"2*" not in parts(path)["xl/worksheets/sheet1.xml"]
    script = 'document.Sheets.removeByName("Dashboard"); document.Sheets["Hands"].Columns.removeByIndex(1, 1)'
    upgrade(edit_in_office(path, script))
    assert held(open_tracker(path))[:2] == before[:2]
    assert_excel_would_open(path)
    assert named(assert_fresh(path), "total_profit") == pytest.approx(PROFIT + 20)
    assert len(loaded(path)["Dashboard"]._charts) == 1


def layout_of(workbook):
    """What users' files and formulas rely on: the logs' headings, the names, and where the visible ones are."""
    headings = {log.title: workbook[f"{log.title}!A4:AZ4"] for log in LOGS}
    names = {name: at for name, at in workbook.names.items() if name != "saved_answers" and "_xlnm" not in name}
    return headings, {name: None if re.match("'?(Workings|About)", at) else at for name, at in names.items()}


def test_the_layout_changes_only_with_the_version():
    advice = "raise FORMAT_VERSION, teach the upgrade the change, and add a filled-in file of the new version"
    filled = Shipped(DATA / f"tracker-version-{FORMAT_VERSION}.xlsx")
    assert layout_of(shipped("session-tracker")) == layout_of(filled), advice


def test_a_current_file_is_left_untouched(empty):
    before = empty.read_bytes()
    assert upgrade(empty) == [f"{empty} has the current format, version {FORMAT_VERSION}, and was left as it is."]
    assert (empty.read_bytes(), list(empty.parent.iterdir())) == (before, [empty])


@pytest.mark.parametrize(("version", "words"), [(99, "version 99, from a newer xlpoker"), ("one", "has been changed")])
def test_a_newer_or_unknown_version_is_refused_untouched(empty, version, words):
    def edit(workbook):
        ((sheet, place),) = workbook.defined_names["format_version"].destinations
        workbook[sheet][place] = version

    edit_in_openpyxl(empty, edit)
    before = empty.read_bytes()
    for command in upgrade, open_tracker:
        with pytest.raises(RefusalError, match=words):
            command(empty)
    assert (empty.read_bytes(), list(empty.parent.iterdir())) == (before, [empty])


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(RefusalError, match="can't be read"):
        upgrade(tmp_path / "missing.xlsx")


@pytest.mark.libreoffice
def test_a_dashboard_with_rows_cut_out_is_drawn_again_and_keeps_its_filter(empty):
    add(empty, TYPED)
    script = "document.Sheets[0].Rows.removeByIndex(4, 3); document.Sheets[0].Columns.insertByIndex(0, 1)"
    upgrade(edit_in_office(empty, script, {"filter_kind": "Cash"}))
    workbook = assert_fresh(empty)
    assert (named(workbook, "total_profit"), workbook.sheetnames[:2]) == (120, ["Dashboard", "Sessions"])
    assert not {"Dashboard notes", "Dashboard 2"} & set(workbook.sheetnames)
