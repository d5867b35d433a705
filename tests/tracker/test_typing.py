"""The tracker under a player's fingers, in a real LibreOffice window."""

import pytest

from tests.support.window import Window
from tests.tracker.trackers import row_of, template
from xlpoker.tracker.layout import SESSIONS


@pytest.mark.libreoffice
def test_two_sessions_typed_below_the_examples(tmp_path):
    typed = row_of(SESSIONS, 15, date="2026-04-01", stakes="1/2", buy_in="=300+200", cash_out=380, hours="5:30")
    typed |= row_of(SESSIONS, 16, date="2026-04-02", start="22:00", end="1:30", buy_in=50, rebuys=50, cash_out=200)
    expected = row_of(SESSIONS, 15, big_blind=2, profit=-120) | row_of(SESSIONS, 16, profit=100, hours=3.5, running=-20)
    expected |= {"total_profit": -20, "total_hours": 9, "drawdown": 120, "problems": ""}
    with Window(template(tmp_path)) as window:
        assert all(window.enter(place, text) for place, text in typed.items())
        assert {place: window.value(place) for place in expected} == expected
        assert window.run('result = cells("stakes_table").getCellByPosition(0, 1).String') == "1/2"
        assert not window.enter("Sessions!O17", "6:00")  # It is stored as 0.25, so the cell asks.
