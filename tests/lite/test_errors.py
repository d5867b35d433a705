import pytest

from tests.lite.xlwings_errors import WRITTEN_BY_LITE
from xlpoker.hosts.lite.functions import WRITTEN_ERRORS, declare_all


def test_we_write_just_the_errors_that_xlwings_turns_into_error_values():
    assert WRITTEN_ERRORS == WRITTEN_BY_LITE


@pytest.mark.parametrize("code", [*sorted(WRITTEN_BY_LITE), "#SPILL!", "#CALC!"])
def test_an_error_in_an_argument_comes_back_as_an_error_value(code):
    ((cell,),) = declare_all(__name__)["POT_ODDS_PCT"]([[100]], [[code]])
    assert cell == (code if code in WRITTEN_BY_LITE else "#VALUE!")
