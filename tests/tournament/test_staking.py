from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlpoker import PokerError, stake_markup_ev, stake_settle


@settings(max_examples=40)
@given(st.lists(st.integers(-1000, 1000), min_size=1), st.floats(0, 1), st.integers(0, 500))
def test_the_player_is_paid_on_each_new_high(results, backer_share, makeup):
    carried, backer, player = zip(*stake_settle(results, backer_share, makeup)[1:], strict=True)
    totals = [total - makeup for total in accumulate(results)]
    highs = list(accumulate(totals, max, initial=0))[1:]
    assert list(carried) == [high - total for high, total in zip(highs, totals, strict=True)]
    assert list(accumulate(player)) == pytest.approx([(1 - backer_share) * high for high in highs])
    assert [a + b for a, b in zip(backer, player, strict=True)] == pytest.approx(results)


def test_opening_makeup_blank_cells_and_no_clawback():
    rows = stake_settle([[50], [None], [150], [-80]], 0.75, 100)[1:]
    assert rows == [[50, 50, 0], [""] * 3, [0, 125, 25], [80, -80, 0]]


@settings(max_examples=40)
@given(st.integers(1, 10_000), st.floats(-1, 3), st.floats(0, 1), st.floats(0.5, 3))
def test_the_buyer_gains_their_share_of_the_prizes_less_the_price(buy_in, roi, share, markup):
    prizes, price = buy_in + buy_in * roi, buy_in * share * markup
    assert stake_markup_ev(buy_in, roi, share, markup) == pytest.approx(share * prizes - price, abs=1e-9)


@pytest.mark.parametrize(
    ("function", "args", "code", "words"),
    [
        (stake_settle, ([100], 50), "#NUM!", "For 50% write"),
        (stake_settle, ([100], 0.5, -1), "#NUM!", "makeup"),
        (stake_settle, ([100, "x"], 0.5), "#VALUE!", r"results \(cell 2\)"),
        (stake_settle, ([None], 0.5), "#VALUE!", "results is blank"),
        (stake_markup_ev, (1000, 30, 0.5, 1.2), "#NUM!", "For 30% write"),
        (stake_markup_ev, (1000, 0.3, 50, 1.2), "#NUM!", "share_sold"),
        (stake_markup_ev, (1000, 0.3, 0.5, 0), "#NUM!", "markup is 0"),
        (stake_markup_ev, (1000, 0.3, 0.5, 120), "#NUM!", "markup is 120"),
    ],
)
def test_bad_input(function, args, code, words):
    with pytest.raises(PokerError, match=words) as caught:
        function(*args)
    assert caught.value.code == code
