"""Format versions. The filled-in version 1 file is never rebuilt: every release must open it as it is."""

import datetime
import shutil
from pathlib import Path

import pytest

from tests.support.office import recalculate
from tests.support.workbooks import named
from tests.tracker.trackers import DAY, edit_in_openpyxl, parts, stored
from xlpoker.refusal import RefusalError
from xlpoker.templates.session_tracker.layout import FORMAT_VERSION
from xlpoker.tracker.schema import Session, Transfer
from xlpoker.tracker.store import open_tracker, upgrade, versions

VERSION_1 = Path(__file__).parents[1] / "data" / "tracker-version-1.xlsx"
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


def set_version(path, version):
    def edit(workbook):
        ((sheet, place),) = workbook.defined_names["format_version"].destinations
        workbook[sheet][place] = version

    edit_in_openpyxl(path, edit)


def test_a_version_1_file_is_upgraded_read_and_added_to(tmp_path):
    path = Path(shutil.copy(VERSION_1, tmp_path))
    upgrade(path)
    tracker = open_tracker(path)
    assert (tracker.sessions, tracker.transfers, tracker.unreadable) == (TYPED + IMPORTED, TRANSFERS, [])
    assert len(tracker.add([Session(DAY, 100)], [])) == 1
    workbook, profit = stored(path), 120 - 55 * 1.25 + 285 * 1.1 + 530 + 100
    assert named(workbook, "bankroll") == pytest.approx(profit + 2000 - 110)
    assert workbook["Goals"]["B2"].value == pytest.approx(profit / 5000)
    assert (workbook["Sessions"]["S15"].value, workbook["Hands"]["Q8"].value) == ("calm", "Right")
    assert parts(path)["xl/charts/chart2.xml"] == parts(VERSION_1)["xl/charts/chart2.xml"]


def test_there_is_a_step_to_each_version():
    assert versions.current_version() == FORMAT_VERSION


def test_a_current_file_is_left_untouched(small):
    before = small.read_bytes()
    assert upgrade(small) == [f"{small} has the current format, version {FORMAT_VERSION}, and was left as it is."]
    assert (small.read_bytes(), list(small.parent.iterdir())) == (before, [small])


def test_a_tracker_with_more_rows_than_were_prepared_gets_room(small):
    def type_rows(workbook):
        for row in range(5, 65):
            workbook["Sessions"].cell(row, 1, DAY)
            workbook["Sessions"].cell(row, 10, 10)

    edit_in_openpyxl(small, type_rows)
    assert "xlpoker upgrade makes more room" in named(recalculate(small), "problems")
    assert upgrade(small)[0].startswith("Made room")
    for workbook in stored(small), recalculate(small):
        assert (named(workbook, "total_profit"), named(workbook, "problems")) == (600, None)
    assert "left as it is" in upgrade(small)[0]


@pytest.mark.parametrize(("version", "words"), [(99, "version 99, from a newer xlpoker"), ("one", "has been changed")])
def test_a_newer_or_unknown_version_is_refused_untouched(small, version, words):
    set_version(small, version)
    before = small.read_bytes()
    for command in upgrade, open_tracker:
        with pytest.raises(RefusalError, match=words):
            command(small)
    assert (small.read_bytes(), list(small.parent.iterdir())) == (before, [small])


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(RefusalError, match="can't be read"):
        upgrade(tmp_path / "missing.xlsx")


@pytest.mark.parametrize(("version", "pace"), [(1, (30 + 10) * 2), (2, 30 * 2)])
def test_later_steps_run_in_order_from_the_files_version(small, monkeypatch, version, pace):
    session = Session(DAY, 10, big_blind=1, hours=1)
    open_tracker(small).add([session], [])
    set_version(small, version)
    before = small.read_bytes()
    steps = [
        lambda workbook: workbook.set_value("hands_per_hour", workbook.value("hands_per_hour") + 10),
        lambda workbook: workbook.set_value("hands_per_hour", workbook.value("hands_per_hour") * 2),
    ]
    monkeypatch.setattr(versions, "STEPS", steps)
    assert upgrade(small)[0] == f"Upgraded {small} from format version {version} to 3."
    assert (named(stored(small), "format_version"), named(stored(small), "total_hands")) == (3, pace)
    assert open_tracker(small).sessions == [session]
    assert before in [backup.read_bytes() for backup in small.parent.glob("tracker-backups/*")]
    assert "left as it is" in upgrade(small)[0]
