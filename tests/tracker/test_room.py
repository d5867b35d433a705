"""The Dashboard's advice for a log that has outgrown the workings can be followed."""

from tests.support.scripted import play
from tests.support.workbooks import named
from tests.tracker.trackers import edit_in_openpyxl, row_of, stored
from xlpoker.actions.steps import Program
from xlpoker.actions.update import update
from xlpoker.tracker.fields import SESSIONS, TEMPLATE_NAME


def test_an_update_makes_room_for_typed_rows_though_no_folder_is_remembered(empty):
    def type_rows(workbook):
        for row in range(5, 105):
            for place, value in row_of(SESSIONS, row, date=45_000, profit=2).items():
                workbook["Sessions"][place.partition("!")[2]] = value

    edit_in_openpyxl(empty, type_rows)
    assert "Saved" in play(update(Program("Calc", list), ""), workbooks=[empty, TEMPLATE_NAME, "1", "", ""])[-1][1]
    assert named(stored(empty), "total_profit") == 200
