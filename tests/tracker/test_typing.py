"""The tracker under a player's fingers, in a real LibreOffice window."""

import shutil
from dataclasses import replace

import pytest

from tests.support.window import Window, wait_for
from tests.tracker.trackers import GOOD, add, assert_fresh, row_of, template
from xlpoker.tracker.fields import SESSIONS
from xlpoker.tracker.workbook import open_tracker

_SORT = """
    helper = services.createInstance("com.sun.star.frame.DispatchHelper")
    helper.executeDispatch(document.CurrentController.Frame, ".uno:SortDescending", "", 0, ())
"""
_PASTE = """
    view = document.CurrentController
    view.select(cells("Sessions!AE5:AE9"))
    copied = view.getTransferable()
    view.select(cells("Sessions!O6"))
    view.insertTransferable(copied)
"""


@pytest.mark.libreoffice
def test_sessions_typed_below_the_examples_and_sorted_by_profit(tmp_path):
    typed = row_of(SESSIONS, 15, date="2026-04-01", stakes="1/2", buy_in="=300+200", cash_out=380, duration="5:30")
    typed |= row_of(SESSIONS, 16, date="2026-03-30", kind="MTT", buy_in=50, cash_out=200, hours="2.5", entries=2)
    expected = {"total_profit": -20, "total_hours": 8, "drawdown": 120, "tournament_profit": 100, "problems": ""}
    with Window(template(tmp_path)) as window:
        assert all(window.enter(place, text) for place, text in typed.items())
        assert window.value("sessions_summary") == "Row 16 counts as 100.00."
        window.select("Sessions!N6")
        window.run(_SORT)
        assert (window.value("Sessions!N5"), window.value("Sessions!A17")) == (630, "")
        assert {place: window.value(place) for place in expected} == expected
        if not window.enter("filter_stakes", "1/2"):  # It may be corrected to ½, which the list lacks.
            window.keys("Return")
            wait_for(lambda: window.value("filter_stakes"), "the entry to be taken")
            wait_for(lambda: window.path.name in window.title(), "the message to close")
        assert (window.value("total_profit"), window.value("stakes_table")) == (-120, "1/2")


@pytest.mark.libreoffice
def test_a_time_under_hours_is_refused_when_typed_and_named_when_pasted(empty):
    add(empty, [replace(GOOD, hours=None)] * 6)
    with Window(empty) as window:
        for hours in "6:00", "25:30", "=20/60", "24:00", "36:00", "1.25":
            assert not window.enter("Sessions!O5", hours)
            window.keys(*["Tab"] * (hours == "1.25"), "Return")  # The button in focus is Cancel.
            wait_for(lambda: window.path.name in window.title(), "the question to close")
            assert window.value("Sessions!O5") == (1.25 if hours == "1.25" else "")
        for row, hours in enumerate(["24:00", "25:30", "36:00", "6:00", "1.5"], 5):
            assert window.enter(f"Sessions!AE{row}", hours)
        window.run(_PASTE)
        assert window.value("total_hours") == 1.25 + 1.5
        assert window.value("problems").startswith("HOURS NOT COUNTED: Sessions row 6 (of 4 such)")
        window.run("document.store()")
        shutil.copyfile(window.path, empty)
    assert [each.hours for each in open_tracker(empty).sessions] == [1.25, None, None, None, None, 1.5]
    add(empty, [GOOD])
    assert_fresh(empty)
