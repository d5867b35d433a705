import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine import brute_force
from xlpoker import PokerError, ev_allin, hand_equity, hand_equity_table, hand_worst_case
from xlpoker.cards.deck import card_text
from xlpoker.cards.equity import forget_answers, methods
from xlpoker.cards.notation import parse_cards

RANGES = st.sampled_from(["QQ+,AK", "22-66:0.3,AJs+", "T9s-54s", "15%", "Kx", "random", "76s:0.01,KQo"])


def cards(text):
    return parse_cards(text, "cards")


def hands(text):
    """A range for brute force, from exact hands with optional weights."""
    return {cards(hand[:4]): float(hand[5:] or 1) for hand in text.split(",")}


def boards(*sizes):
    return st.sampled_from(sizes).flatmap(lambda n: st.lists(st.integers(0, 51), min_size=n, max_size=n, unique=True))


def test_the_table_has_a_row_for_each_player():
    assert hand_equity_table(["AhKh", " ", "AsKs", "QdQc"], "AdKd2c7s") == [
        ["Player", "Equity", "Win", "Split", "Lose", "Standard error"],
        ["AhKh", 20 / 42, 0, 40 / 42, 2 / 42, 0],
        [""] * 6,
        ["AsKs", 20 / 42, 0, 40 / 42, 2 / 42, 0],
        ["QdQc", 2 / 42, 2 / 42, 0, 40 / 42, 0],
    ]


@settings(max_examples=30)
@given(RANGES, RANGES, boards(0, 3, 4, 5), st.permutations("cdhs"))
def test_two_ranges_share_the_pot_whatever_their_order_and_the_suits_names(hero, villain, board, suits):
    board = card_text(board)
    _, first, second = hand_equity_table([hero, villain], board)
    assert first[1] + second[1] == pytest.approx(1, abs=1e-13)
    assert first[2:] == pytest.approx([second[4], second[3], second[2], 0], abs=1e-13)
    renamed = board.translate(str.maketrans("cdhs", "".join(suits)))
    assert hand_equity(villain, hero, renamed) == pytest.approx(second[1], abs=1e-13)
    assert {type(cell) for cell in first[1:]} == {float}


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["AsAd", "KsKd", "QhJh", "5c4c", "Td9h", "2s2h", "8c8d", "7s6s", "Ac3c", "KhQc"], "", "3d"),
        (["random", "random"], "", ""),
        (["random", "random"], "Jh8h3h", "2c2d"),
        (["AhKh", "random", "random"], "Jh8h3h", ""),
        (["25%", "25%", "22%"], "Jh8h3h2c9d", ""),
        (["random", "random", "QQ+,AKs"], "Jh8h3h2c9d", ""),
    ],
)
def test_the_promised_spots_are_exact_however_slow_the_method(players, board, dead, monkeypatch):
    monkeypatch.setattr(methods, "QUICK_SECONDS", 1e-3)
    forget_answers()
    rows = hand_equity_table(players, board, dead)[1:]
    assert [row[5] for row in rows] == [0] * len(players)
    assert sum(row[1] for row in rows) == pytest.approx(1, abs=1e-13)


def test_a_certain_result_is_exactly_1_or_0():
    rows = hand_equity_table(["AsKs", "22-99:0.3,AK:0.7", "QQ:0.1,76s"], "QsJsTs")[1:]
    assert [row[1:5] for row in rows] == [[1, 1, 0, 0], [0, 0, 0, 1], [0, 0, 0, 1]]


def test_hero_lifts_over_an_array():
    assert hand_equity(["AA", "72o"], "KK") == [hand_equity("AA", "KK"), hand_equity("72o", "KK")]


def test_answers_are_remembered_and_told_apart(monkeypatch):
    forget_answers()
    spots = [
        ("AhKh", "QQ,JJ:0.5", "Qh7h6s"),
        ("AhKh", "QQ,JJ:0.6", "Qh7h6s"),
        ("AhKh", "QQ,JJ:0.5", "Qh7h6s", "9h"),
        ("AhKh", "QQ,JJ:0.5", "Qh7h6s9h"),
        ("AhKh", "QQ,JJ:0.5", "Qh7h6s", None, "shortdeck"),
    ]
    answers = [hand_equity(*spot) for spot in spots]
    assert len(set(answers)) == len(spots)
    monkeypatch.delattr(methods, "exactly")
    assert hand_equity("Kh Ah", "JJ@50 QQ", "6s7hQh") == answers[0]


@pytest.mark.parametrize(
    ("function", "arguments", "code", "words"),
    [
        (hand_equity, ("AA", ["random"] * 10), "#NUM!", "villains has 10 opponents, but the most is 9"),
        (hand_equity, ("AhKh", "QQ", "Ah2c3d"), "#VALUE!", "Ah is in both hero and board"),
        (hand_equity, ("AA", ["AA", "AA"], "2c3d4h"), "#N/A", "can't all be dealt"),
        (hand_equity, ("AK", "AsAh,AsKh", None, "AdAcKdKcKs"), "#N/A", "can't all be dealt"),
        (hand_equity, ("AsAhKsKh", "QQ", None, None, "omaha"), "#VALUE!", "villain"),
        (hand_equity, (["AA"] * 2000, ["15%"] * 3), "#NUM!", "more than 30 seconds"),
        (hand_equity_table, (["AA"],), "#VALUE!", "players has only 1 filled cell, but it must have 2 to 10"),
        (hand_equity_table, (["random"] * 11,), "#NUM!", "players has 11 filled cells, but it must have 2 to 10"),
        (ev_allin, (["AA"], [100]), "#VALUE!", "hands has only 1 filled cell"),
        (hand_equity_table, (["AA", "Kz"],), "#VALUE!", "player 2"),
        (hand_worst_case, ("AA", ["KK"] * 3, "2c3d4h"), "#NUM!", "villains has 3 opponents, but the most is 2"),
        (hand_worst_case, ("AA", "KK", None), "#VALUE!", "board is blank"),
        (hand_worst_case, ("AA", "KK", "2c3d"), "#VALUE!", "3, 4 or 5 cards"),
        (hand_worst_case, ("AA", ["AA", "AA"], "2c3d4h"), "#N/A", "can't all be dealt"),
        (hand_worst_case, ("random", ["random"] * 2, "2c3d4h"), "#NUM!", "more than 30 seconds"),
        (ev_allin, (["AA", "KK"], [100]), "#VALUE!", "same number"),
        (ev_allin, (["AA", "KK"], [100, -1]), "#NUM!", "invested"),
        (ev_allin, (["AhKh", "AhQd"], [100, 100]), "#VALUE!", "hand 1 and hand 2"),
    ],
)
def test_bad_input_is_refused_with_its_cause(function, arguments, code, words):
    with pytest.raises(PokerError) as refusal:
        function(*arguments)
    assert refusal.value.code == code
    assert words in refusal.value.message


def test_the_worst_case_for_a_royal_draw():
    assert hand_worst_case("QsJs", ["random", "random"], "AsKs5d") == [
        ["Villain 1", "Villain 2", "Equity"],
        ["5h5c", "TsTc", 257 / 903],
    ]


@pytest.mark.parametrize("hero", ["QsJs", "QsJs,AhKh:0.2,Td9d:0.6"])
@pytest.mark.parametrize("villains", [["AhAd,5h5c:0.01,Ts9s,KdQd"], ["AhAd,5h5c:0.01,KdQd", "Ts9s,AhTh,TdTc,QdJd"]])
def test_the_worst_case_is_the_least_of_every_holding(hero, villains):
    board = "AsKs5d2c"
    holdings = [()]
    for villain in villains:
        holdings = [(*earlier, hand) for earlier in holdings for hand in hands(villain)]
    results = {
        held: brute_force.showdown([hands(hero), *({hand: 1} for hand in held)], cards(board)) for held in holdings
    }
    equities = {tuple(map(card_text, held)): figures[0][0] for held, figures in results.items() if figures}
    header, (*found, equity) = hand_worst_case(hero, villains, board)
    assert equity == pytest.approx(min(equities.values()), abs=1e-13)
    assert equity == pytest.approx(equities[tuple(found)], abs=1e-13)
    assert len(header) == len(villains) + 1


def test_among_equal_worst_cases_the_spelling_does_not_matter():
    for spelling in ("AA,KK,55", "55 KK:0.5 AA"):
        assert hand_worst_case("7c2h", spelling, "AsKs5d9h") == [["Villain", "Equity"], ["5h5c", 0]]


@pytest.mark.parametrize(
    "players",
    [
        ["AsAd", "KsKd", "QhJh", "8c8d"],
        ["AsAd,8s8h:0.5", "KsKd,AsKh", "QhJh,AdQd:0.1"],
        ["AsAd,8s8h:0.5", "KsKd,AsKh", "QhJh,AdQd:0.1", "8c8h,Ks9s"],
    ],
)
def test_all_in_profit_goes_through_every_side_pot(players):
    board, invested = "Th9h2c3s", [50, 180, 100, 100][: len(players)]
    everyone = range(len(players))
    pots = {everyone: 50 * len(players) + 7, everyone[1:]: 50 * (len(players) - 1), (1,): 80}
    expected = [-stake for stake in invested]
    for pot, amount in pots.items():
        equities = brute_force.showdown(list(map(hands, players)), cards(board), pot=pot)[0]
        expected = [profit + amount * equity for profit, equity in zip(expected, equities, strict=True)]
    assert ev_allin(players, invested, board, 7) == pytest.approx(expected, abs=1e-11)


def test_sampled_all_in_profits_add_up_to_the_dead_money():
    profits = ev_allin(["AA", "random", "15%", "random"], [10, 20, 30, 45], None, 3)
    assert sum(profits) == pytest.approx(3, abs=1e-11)
    assert profits[0] == pytest.approx(43 * hand_equity("AA", ["random", "15%", "random"]) - 10, abs=43 * 0.002)


def test_with_nothing_invested_only_the_dead_money_is_played_for():
    equity = hand_equity("AhKh", "QsQd")
    assert ev_allin(["AhKh", "QsQd"], [0, 25], None, 10) == pytest.approx([10 * equity, 10 * (1 - equity)])
    assert ev_allin(["AhKh", "QsQd"], [0, 0]) == [0, 0]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide has neither threads nor processes")
def test_the_number_of_blas_threads_changes_no_digit():
    code = (
        "import xlpoker; weighted = 'random:0.37,22+:0.11,AK'\n"
        "print([xlpoker.hand_equity(weighted, *rest) for rest in"
        " [('40%',), (weighted, 'Ks9h4h'), ([weighted, 'AsAd'], 'Ks9h4h2c'), (['AsAd', '15%'],)]])"
    )
    answers = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"OPENBLAS_NUM_THREADS": threads})
        for threads in ("1", "4")
    }
    assert len(answers) == 1
