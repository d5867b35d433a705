"""A blank among seats keeps its place: seat 3 is always the third cell, and a result stands beside its input."""

import pytest

import xlpoker
from xlpoker import PokerError

PRIZES = [50, 30, 20]
TABLE = [10, None, 12, 6, None], 0.5, 1
CLOSED_UP = [10, 12, 6], 0.5, 1
RIVER = "Ks9h4h2c2d"


def test_the_third_cell_is_seat_three():
    assert xlpoker.icm_equity([50, None, 30, 20], PRIZES, 3) == pytest.approx(32.75)
    assert xlpoker.icm_bubble_factor([None, 50, "", 30, 20], PRIZES, 4, 2) == xlpoker.icm_bubble_factor(
        [50, 30, 20], PRIZES, 2, 1
    )
    assert xlpoker.icm_call_pct([50, None, 30, 20], PRIZES, 4, 3, [None, None, 1, 2]) == xlpoker.icm_call_pct(
        [50, 30, 20], PRIZES, 3, 2, [0, 1, 2]
    )
    assert xlpoker.ev_allin(["AA", None, "KK", "QQ"], [5, None, 5, 5], RIVER, player=3) == 10
    assert xlpoker.push_fold_range(4, "1, 3", *TABLE) == xlpoker.push_fold_range(3, "1, 2", *CLOSED_UP)
    assert xlpoker.push_fold_ev("A5s", 3, 1, ["20%", "9%"], *TABLE) == xlpoker.push_fold_ev(
        "A5s", 2, 1, ["20%", "9%"], *CLOSED_UP
    )
    assert xlpoker.push_fold_range(12, 11, [*[None] * 10, 9, 9], 1, 2) == xlpoker.push_fold_range(2, 1, [9, 9], 1, 2)


def test_seats_in_results_are_numbered_by_their_cells():
    assert xlpoker.pot_side([50, None, 100, 180])[1:] == [[150, "1, 3, 4"], [100, "3, 4"], [80, "4"]]
    decisions = [[1, ""], [3, ""], [3, "1"], [4, "1"], [4, "3"], [4, "1, 3"]]
    assert [row[:2] for row in xlpoker.push_fold(*TABLE)[1:]] == decisions
    assert xlpoker.hand_worst_case("AcAd", [None, "QQ", "JJ"], RIVER)[0] == ["Villain 2", "Villain 3", "Equity"]


def test_results_stand_beside_their_inputs_down_to_the_last():
    assert xlpoker.icm_equity([None, 75, None, 25, None], [60, 40]) == ["", 55, "", 45]
    assert xlpoker.ev_allin(["AA", None, "KK"], [5, None, 5], RIVER) == [-5, "", 5]
    assert xlpoker.icm_deal([75, None, 25], [60, 40])[1:] == [[1, 55, 55, 50], [2, "", "", ""], [3, 45, 45, 50]]
    assert xlpoker.stake_settle([-100, None, 300], 0.5)[1:] == [[100, -100, 0], ["", "", ""], [0, 200, 100]]
    table = xlpoker.hand_equity_table(["AA", None, "KK", None], RIVER)
    assert [row[:2] for row in table[1:]] == [["AA", 0], ["", ""], ["KK", 1]]


@pytest.mark.parametrize(
    ("name", "args", "words"),
    [
        ("icm_equity", ([50, None, 30], PRIZES, 2), "player is 2, but cell 2 of stacks is blank"),
        ("icm_equity", ([50, None, 30, None], PRIZES, 4), "player is 4, but it must be from 1 to 3"),
        ("icm_bubble_factor", ([50, None, 30], PRIZES, 1, 2), "villain is 2, but cell 2 of stacks is blank"),
        ("icm_call_pct", ([50, None, 30, 1], PRIZES, 1, 3, [0, None, 0, 2]), "player 4 posting 2"),
        ("ev_allin", (["AA", None, "KK"], [5, None, 5], None, 0, None, 2), "cell 2 of hands is blank"),
        ("ev_allin", (["AA", None, "KZ"], [5, None, 5]), "hand 3 has"),
        ("hand_equity", ("AA", ["KK", None, "QZ"]), "villain 3 has"),
        ("hand_equity_table", (["AA", None, "KZ"],), "player 3 has"),
        ("session_winrate", ([1, None, 2], [1, None, 0]), "session 3"),
        ("push_fold", ([10, None, 0], 0.5, 1), "0 for seat 3"),
        ("push_fold_range", (2, None, *TABLE), "seat is 2, but cell 2 of stacks is blank"),
        ("push_fold_range", (4, 2, *TABLE), "after has seat 2, but cell 2 of stacks is blank"),
        ("push_fold_range", (4, None, *TABLE), "seat 4 is the big blind"),
        ("push_fold_ev", ("AA", 1, None, ["9%", "oops"], *TABLE), r"callers \(seat 4\)"),
        ("push_fold_ev", ("AA", 1, None, [None, "9%", "9%"], *TABLE), r"callers has 3 cells.*\(3, 4\)"),
    ],
)
def test_errors_count_the_blank_too(name, args, words):
    with pytest.raises(PokerError, match=words):
        getattr(xlpoker, name)(*args)
