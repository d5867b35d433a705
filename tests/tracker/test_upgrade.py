"""Format versions. The filled-in files were made by the releases of their formats, and are never rebuilt."""

import datetime
import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName

from tests.support.office import recalculate
from tests.support.workbooks import named, visible_errors
from tests.tracker.trackers import (
    DAY,
    assert_excel_would_open,
    assert_fresh,
    edit_in_office,
    edit_in_openpyxl,
    edit_parts,
    parts,
    stored,
    template,
)
from xlpoker.refusal import RefusalError
from xlpoker.tracker.layout import LOGS
from xlpoker.tracker.schema import FORMAT_VERSION, Hand, Session, Transfer
from xlpoker.tracker.workbook import open_tracker, upgrade

DATA = Path(__file__).parents[1] / "data"
TYPED = [
    Session(datetime.date(2026, 4, 3), 120, place="Harbour Room", stakes="1/2", buy_in=300, cash_out=420, hours=4),
    Session(datetime.date(2026, 4, 4), -55, kind="Tournament", buy_in=55, cash_out=0, currency="GBP", rate=1.25),
]
IMPORTED = [
    Session(
        *(datetime.date(2026, 4, 10), 285, datetime.time(20, 10), "Cash", "PLO", "Klub Sjöbrisen", "0.5/1"),
        *(1, 180, 471, 6, 150, "EUR", 1.1, None, None, "=1+1\nleft\x07late"),
    ),
    Session(datetime.date(2026, 4, 11), 530, kind="Tournament", buy_in=110, cash_out=640, finish=3, entrants=61),
]
TRANSFERS = [Transfer(datetime.date(2026, 4, 1), 2000), Transfer(datetime.date(2026, 4, 12), -100, "EUR", 1.1, "rent")]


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
    hands, new = tracker.hands, Session(DAY, 100, buy_in=80, rebuys=20, cash_out=200, key="new")
    assert tracker.add([new], [])[1] == "It was upgraded from format version 1 to 2."
    assert [parts(backup) for backup in tmp_path.glob("tracker-backups/*")] == [before]
    assert held(open_tracker(path)) == ([*TYPED, *IMPORTED, new], TRANSFERS, hands, [])
    assert_excel_would_open(path)
    workbook, profit = assert_fresh(path, left=["Goals"]), 120 - 55 * 1.25 + 285 * 1.1 + 530 + 100
    assert named(workbook, "bankroll") == pytest.approx(profit + 2000 - 110)
    assert workbook["Goals"]["B2"].value == pytest.approx(profit / 5000)
    assert (workbook["Sessions"]["S15"].value, workbook["Hands"]["Q8"].value, len(hands)) == ("calm", "Right", 1)
    assert parts(path)["xl/charts/chart2.xml"] == before["xl/charts/chart2.xml"]
    assert not {"Session rows", "Transfer rows"} & set(workbook.sheetnames)
    assert "left as it is" in upgrade(path)[0]


@pytest.mark.libreoffice
def test_format_1_as_libreoffice_saved_it(from_office):
    old, before, charts = open_tracker(from_office), stored(from_office), parts(from_office)
    typed = "9h8h", "TT", "Th7h2c", 100, 50, None, 14, "Turn only", "Call"
    assert [each.profit * each.rate for each in old.sessions] == pytest.approx([120, -68.75, 285, -132])
    assert old.hands == [Hand(TYPED[0].date, "", *typed, outcome="Won", notes="too loose")]
    assert "Your own column Rebuys stays yours" in " ".join(upgrade(from_office))
    new = open_tracker(from_office)
    assert (new.version, new.hands, new.transfers, new.currency) == (2, old.hands, old.transfers, "USD")
    assert [each.hours for each in new.sessions] == pytest.approx([4, 1 / 3, 6, 2.5])
    assert_excel_would_open(from_office)

    after = assert_fresh(from_office, left=["Goals", "Results 2026", "Dashboard"])
    assert visible_errors(after) == []
    for sheet in "Goals", "Results 2026", "Transfers", "Hands", "Settings", "Dashboard":
        for cell in (cell for row in before[sheet].iter_rows() for cell in row if cell.value):
            if sheet != "Dashboard" or not isinstance(cell.value, str):
                now = after[sheet][cell.coordinate].value
                assert now == (pytest.approx(cell.value) if isinstance(cell.value, float) else cell.value), cell
    users = [content for name, content in charts.items() if "charts/chart" in name and b"Results" in content]
    assert [content in parts(from_office).values() for content in users] == [True, True]
    assert len(openpyxl.load_workbook(from_office)["Dashboard"]._charts) == 2
    assert b"_row_state" not in b"".join(parts(from_office).values())

    # Typing on, in the new columns too, with no more recalculation than a user gets.
    typed = {"A9": DAY, "G9": "2/5", "I9": 500, "J9": 900, "L9": datetime.time(5, 30), "X9": 100}
    changes = {f"'Results 2026'!{place}": value for place, value in typed.items()}
    workbook = stored(edit_in_office(from_office, "pass", changes))
    assert [workbook["Results 2026"][place].value for place in ("X4", "H9", "K9")] == ["Rebuys 2", 5, 300]
    assert named(workbook, "total_hours") == pytest.approx(named(before, "total_hours") + 5.5)
    assert goals(workbook)[0] == pytest.approx(goals(before)[0] + 300)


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
    assert "were kept for them" in " ".join(open_tracker(from_office).add([Session(DAY, 1000)], []))
    assert_excel_would_open(from_office)
    workbook = recalculate(from_office)
    assert goals(workbook)[0] == named(workbook, "cash_profit") == pytest.approx(120 + 285 - 132 + 1000)
    assert ("Dashboard 2" in workbook.sheetnames, visible_errors(workbook)) == (moves_the_dashboard, [])
    upgrade(from_office)
    assert stored(from_office).sheetnames == workbook.sheetnames


def test_a_table_that_formulas_read_whole_gets_no_empty_rows(from_office):
    with_formula(from_office, "SUMPRODUCT(Sessions[Profit]*Sessions[Buy-in])")
    upgrade(from_office)
    assert openpyxl.load_workbook(from_office)["Results 2026"].tables["Sessions"].ref == "A4:AD8"


@pytest.mark.parametrize("name", ["session_expenses", "total_rakeback"])
def test_a_name_of_the_users_is_not_taken_over(from_office, name):
    defined = DefinedName(name, attr_text="Goals!$B:$B")
    edit_in_openpyxl(from_office, lambda workbook: workbook.defined_names.add(defined))
    with pytest.raises(RefusalError, match=f"name of yours, {name}"):
        upgrade(from_office)
    assert list(from_office.parent.iterdir()) == [from_office]


@pytest.mark.libreoffice
def test_upgrade_mends_a_formula_and_brings_back_a_deleted_dashboard(tmp_path):
    path = copy_of(2, tmp_path)
    before = held(open_tracker(path))
    edit_parts(path, {"xl/worksheets/sheet1.xml": lambda xml: xml.replace(",all_net,", ",2*all_net,")})
    assert "renewed" in upgrade(path)[1]
    assert b"2*all_net" not in parts(path)["xl/worksheets/sheet1.xml"]
    upgrade(edit_in_office(path, 'document.Sheets.removeByName("Dashboard")'))
    assert held(open_tracker(path)) == before
    assert_excel_would_open(path)
    assert named(assert_fresh(path), "total_profit") == pytest.approx(120 - 55 * 1.25 + 285 * 1.1 + 530 + 185)
    assert len(openpyxl.load_workbook(path)["Dashboard"]._charts) == 1


def layout_of(path):
    """What users' files and formulas rely on: the logs' headers, the names, and where the visible ones are."""
    workbook = openpyxl.load_workbook(path)
    headers = {log.title: [cell.value for cell in workbook[log.title][4]] for log in LOGS}
    places = {name: defined.attr_text for name, defined in workbook.defined_names.items()}
    return headers, {name: None if re.match("'?(Workings|About)", at) else at for name, at in places.items()}


def test_the_layout_changes_only_with_the_version(tmp_path):
    advice = "raise FORMAT_VERSION, teach the upgrade the change, and add a filled-in file of the new version"
    assert layout_of(template(tmp_path)) == layout_of(DATA / f"tracker-version-{FORMAT_VERSION}.xlsx"), advice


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
