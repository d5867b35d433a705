"""The extension that xlpoker 0.1.0 installed still works when the package is upgraded under it."""

import sys
from contextlib import closing

import openpyxl
import pytest

from tests.calc.sheets import saved, workbook_of
from tests.support.office import Office
from tests.support.release import released_extension

pytestmark = pytest.mark.libreoffice

FLUSH_DRAW = 1 - (38 * 37) / (47 * 46)


def test_numbers_text_blanks_errors_and_arrays(tmp_path):
    answers = {
        "=POKER_EQUITY(9,2,3)": pytest.approx(FLUSH_DRAW),
        "=POKER_EQUITY(9,2,D1)": pytest.approx(FLUSH_DRAW),  # D1 is empty.
        "=POKER_EQUITY(D1)": "#VALUE!",
        "=POT_ODDS_PCT(-1,25)": "#NUM!",
        "=POT_ODDS_TEXT(100,25)": "1:5.0",
        '=HAND_EQUITY("AhKh","QsQd",D1)': pytest.approx(0.46214457),
        "=EV_OUTCOMES(B1:B2,C1:C2)": 10,
        "=INDEX(POT_ODDS_PCT(100,{25;100}),2,1)": 0.5,
    }
    cells = {f"A{row}": formula for row, formula in enumerate(answers, 1)}
    book = saved(workbook_of(cells | {"B1": 100, "B2": -20, "C1": 0.25, "C2": 0.75}), tmp_path)
    with closing(Office(released_extension(sys.executable))) as office:
        sheet = openpyxl.load_workbook(office.convert(book, ".xlsx"), data_only=True).active
    assert {formula: sheet[place].value for place, formula in cells.items()} == answers
