"""What one range function returns in Calc, another takes: however long, and even where it looks like a number."""

import pytest

from tests.calc.sheets import results
from tests.cards.brute_force import COMBOS

pytestmark = pytest.mark.libreoffice

EXPORT = ",".join(f"{a}{b}:{(i + 1) / 1327:.6f}" for i, (a, b) in enumerate(COMBOS))
LOOK_ALIKES = {"22": 6, "98": 16, "66,44": 12, "99:0.75": 4.5, "99-22": 48, "22+": 78, "none": 0}


def test_a_returned_range_is_taken_from_a_cell_a_nested_call_or_an_array(tmp_path):
    cells, formulas, wanted = {}, [], []
    for row, (text, size) in enumerate([*LOOK_ALIKES.items(), (EXPORT, 663)], 1):
        call = f'RANGE_INTERSECT(B{row},"random")'
        cells |= {f"B{row}": text, f"C{row}": f"={call}"}
        formulas += [f"RANGE_COMBOS(C{row})", f"RANGE_COMBOS({call})", f"RANGE_COMBOS(D{row})", f"LEN(D{row})"]
        wanted += [size, size, size, len(text)]
    cells[f"D1:D{row}"] = f'=RANGE_WITHOUT(C1:C{row},"none")'
    assert len(EXPORT) > 18_000
    found = results(formulas, tmp_path, cells)
    assert found[:-1] == pytest.approx(wanted[:-1])
    assert found[-1] > 18_000
