"""What one range function returns through the add-in, another takes."""

import pytest

from tests.calc.test_ranges_as_values import EXPORT, LOOK_ALIKES
from tests.excel.rig import cells


@pytest.mark.parametrize(("text", "size"), [*LOOK_ALIKES.items(), pytest.param(EXPORT, 663, id="18,000 characters")])
def test_a_returned_range_stays_text_and_is_taken_whole(excel, text, size):
    ((returned,),) = excel.call("RANGE_INTERSECT", text, "random")
    assert isinstance(returned, str)
    column = excel.call("RANGE_WITHOUT", cells(excel.sheet(A1=[returned, "AA"]), "A1:A2"), "none")
    assert column == [[returned], ["AA"]]
    assert excel.call("RANGE_COMBOS", returned) == [[pytest.approx(size)]]
