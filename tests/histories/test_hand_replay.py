"""HAND_REPLAY, as a cell calls it."""

import csv
import io

import pytest

from tests.histories.samples import EXPECTED, content, hands_of, text_of
from tests.histories.table import text
from xlpoker import PokerError, ev_call, hand_equity, hand_replay, pot_odds_pct


def test_a_row_for_each_decision():
    """On the turn, the shove of 9.31 counts only as far as the hero's 3.14, and five cards of 44 beat the aces."""
    header, *rows = hand_replay(text_of("289201609359"))
    assert header[:8] == ["Street", "Board", "Pot", "To call", "Stack", "Action", "Amount", "Equity needed"]
    assert [row[:7] for row in rows] == [
        ["preflop", "", 0.4, 0.25, 3.81, "call", 0.25],
        ["flop", "6c7sQd", 1.07, 0.42, 3.56, "call", 0.42],
        ["turn", "6c7sQdKh", 4.63, 3.14, 3.14, "call", 3.14],
    ]
    assert [row[7] for row in rows] == pytest.approx([pot_odds_pct(row[2], row[3]) for row in rows])
    assert [row[8] for row in rows] == pytest.approx(
        [hand_equity("AhAs", ["KdTd"]), hand_equity("AhAs", ["KdTd"], "6c7sQd"), 39 / 44]
    )
    assert [row[9] for row in rows] == ["", "", pytest.approx(ev_call(39 / 44, 4.63, 3.14))]


def test_there_is_no_equity_against_cards_that_were_not_shown():
    assert {(*row[8:],) for row in hand_replay(text_of("289201436715"))[1:]} == {("", "")}


def test_a_fold_shows_what_calling_was_worth():
    actions = "CO raise 200, SB fold, BB call 200 / / /"
    history = text("SB", actions, cards={"CO": "Qc Qs", "BB": "Jc Js"}, wins=[("CO", 401)])
    (row,) = hand_replay(history)[1:]
    equity = hand_equity("AhKd", ["QcQs", "JcJs"])
    assert row[2:] == [
        203,
        199,
        199,
        "fold",
        0,
        pytest.approx(199 / 402),
        *map(pytest.approx, (equity, 600 * equity - 199)),
    ]


def test_a_short_big_blind_is_called_in_full():
    history = text("CO", "CO call 2, SB fold / / /", stacks={"BB": 1}, wins=[("BB", 3)])
    assert hand_replay(history)[1][2:4] == [2, 2]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_hand_may_be_in_a_cell_or_down_a_column(name):
    for hand in hands_of(name).values():
        player, lines = hand.players[hand.hero].name, hand.text.split("\n")
        table = hand_replay(hand.text, player)
        assert hand_replay([[line] for line in lines] + [[None]], player) == hand_replay(lines, player) == table


def test_a_pokernow_hand_may_be_three_columns_of_its_log():
    history = text_of("aaa1lyjihyjl")
    rows = [[entry, at, float(order)] for entry, at, order in list(csv.reader(io.StringIO(history)))[1:]]
    assert hand_replay(rows) == hand_replay(history)


@pytest.mark.parametrize(
    ("history", "code", "words"),
    [
        ("I had aces and lost", "#VALUE!", "not a hand history"),
        (42, "#VALUE!", "not a hand history"),
        (content("ggpoker-cash.txt").decode(), "#VALUE!", "holds 8 hands"),
        (text_of("289201436715")[:600], "#VALUE!", "cut short"),
        (text_of("l5rehisa7b0g"), "#VALUE!", "The players are Mo, Jr. @"),
        ("x" * 60_000, "#NUM!", "at most 50,000"),
    ],
    ids=["words", "a number", "a file", "half a hand", "no player", "too long"],
)
def test_what_is_not_one_whole_hand_is_refused(history, code, words):
    with pytest.raises(PokerError, match=words) as caught:
        hand_replay(history)
    assert caught.value.code == code
