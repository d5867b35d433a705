import itertools
import json

import pytest

from tests.cards import brute_force as plain
from xlpoker import (
    PokerError,
    hand_equity,
    hand_outs_grid,
    range_calling,
    range_combos,
    range_equity_grid,
    range_needed,
    range_text,
)
from xlpoker.cards import equity
from xlpoker.cards.notation import parse_range
from xlpoker.cards.notation.ranking import RANKING_FILE

NAMES = [name for row in plain.grid_names() for name in row]
RANKINGS = json.loads(RANKING_FILE.read_text(encoding="utf-8"))


def by_name(grid):
    return dict(zip(NAMES, (cell for row in grid for cell in row), strict=True))


def test_the_shipped_ranking_is_by_equity_against_a_random_hand():
    assert RANKINGS["holdem"] == pytest.approx(by_name(range_equity_grid("random")), abs=1e-9)
    for equities in RANKINGS.values():
        assert list(equities.values()) == sorted(equities.values(), reverse=True)


@pytest.mark.parametrize("name", ["AA", "JTs", "76o"])
def test_the_shipped_short_deck_ranking(name):
    assert len(RANKINGS["shortdeck"]) == 81
    assert RANKINGS["shortdeck"][name] == pytest.approx(hand_equity(name, "random", game="shortdeck"), abs=1e-9)


@pytest.mark.parametrize(
    ("hero", "villains", "board", "dead"),
    [
        ({"As2s": 1}, [{"KK": 1, "AKs": 0.5}], "7s8sKh3c", "Qs"),
        ({"AhKh": 1, "9d9c": 0.5}, [{"JTs": 1}, {"QsQd": 1}], "Qh9h2c5d", ""),
        ({"As2s": 1}, [{"KdKc": 1}], "7s8sKh", ""),
    ],
)
def test_next_card_grid_matches_brute_force(hero, villains, board, dead):
    header, *rows = hand_outs_grid(plain.text_of(hero), list(map(plain.text_of, villains)), board, dead)
    assert header[1:] == list("AKQJT98765432")
    assert [row[0] for row in rows] == ["Spades", "Hearts", "Diamonds", "Clubs"]
    ranges = list(map(plain.range_of, [hero, *villains]))
    for suit, *cells in rows:
        for rank, cell in zip(header[1:], cells, strict=True):
            card = rank + suit[0].lower()
            shown = card in plain.split(board + dead)
            expected = None if shown else plain.equity(ranges, plain.split(board + card), plain.split(dead))
            assert cell == ("" if expected is None else pytest.approx(expected, abs=1e-12)), card


def test_next_card_grid_refusals():
    with pytest.raises(PokerError, match="3 or 4 cards, not 5"):
        hand_outs_grid("AA", "KK", "2c3c4c5c6c")
    with pytest.raises(PokerError, match="can't all be dealt") as error:
        hand_outs_grid("AA", ["AA", "AA"], "2c3c4c")
    assert error.value.code == "#N/A"
    with pytest.raises(PokerError, match="villains has 10 opponents, but the most is 9"):
        hand_outs_grid("AA", ["random"] * 10, "2c3c4c")


def test_next_card_grid_gives_up_early_only_at_a_pace_that_would_hang(monkeypatch):
    spot = "As2s", "KdKc", "7s8sKh"
    expected = hand_outs_grid(*spot)
    monkeypatch.setattr(equity.next_card, "monotonic", itertools.count(0, 1).__next__)
    equity.forget_answers()
    assert hand_outs_grid(*spot) == expected
    equity.forget_answers()
    clock = itertools.count(0, 3)
    monkeypatch.setattr(equity.next_card, "monotonic", clock.__next__)
    with pytest.raises(PokerError, match="more than 30 seconds") as error:
        hand_outs_grid(*spot)
    assert error.value.code == "#NUM!"
    assert next(clock) < 30


@pytest.mark.parametrize("board", ["", "2c2d2h", "2c2d2h2s3c"])
def test_equity_grid_needs_cards_for_hero_too(board):
    cards = [rank + suit for rank in plain.RANKS for suit in "cdhs"][5:]
    assert by_name(range_equity_grid("AA", board, cards[:43]))["AA"] == 0.5
    for dead in (44, 45):
        with pytest.raises(PokerError, match=f"dead has {dead} cards.*room for only 43") as error:
            range_equity_grid("AA", board, cards[:dead])
        assert error.value.code == "#NUM!"


def test_equity_grid_matches_brute_force():
    villain, board, dead = {"AKs": 0.5, "99": 1, "QhJh": 0.25}, "Ks9h4hKd", "Kh"
    grid = by_name(range_equity_grid(plain.text_of(villain), board, dead))
    assert grid["KK"] == ""
    for name in ["AA", "99", "AKs", "KQo", "T9s", "32s"]:
        ranges = [plain.range_of({name: 1}), plain.range_of(villain)]
        assert grid[name] == pytest.approx(plain.equity(ranges, plain.split(board), [dead]), abs=1e-12)


def test_equity_grid_before_the_flop_matches_full_enumerations():
    assert by_name(range_equity_grid("KK,QQ:0.5,AKs:0.5"))["JJ"] == pytest.approx(0.2481483748182, abs=2e-9)
    assert by_name(range_equity_grid("QQ, KK, AA, AKs"))["AA"] == pytest.approx(0.804451741, abs=2e-9)


@pytest.mark.slow
def test_each_combination_calls_or_folds_on_its_own_equity():
    villain, board = {"AsKd": 1, "QcJc": 0.5, "9d9c": 0.25}, plain.split("Ks9h4h2c7h")
    calls = parse_range(range_calling(plain.text_of(villain), 150, 50, board), "hands")
    theirs = plain.range_of(villain)
    for combo, weight in zip(plain.COMBOS, calls, strict=True):
        equity = plain.equity([{combo: 1}, theirs], board)
        assert equity is None or weight == (equity > 0.25), combo


def test_calling_ranges_read_well():
    assert range_calling("AcKd", 100, 100, "Ks9h4h2c7d") == "KK+,99,77,44,22,K9,K7,K4,K2,97,94,92,74,72,42"
    assert range_calling("AA", 100, 100) == "none"
    assert range_calling("AA", 100, 0) == "random"
    assert "Qh3h" in range_calling("AcKd", 300, 50, "Ks9h4h2c").split(",")


@pytest.mark.parametrize(("hero", "pot", "board"), [("AJo", 120, ""), ("55,KQs:0.5", 130, ""), ("Th9c", 150, "Ks9h4h")])
def test_the_range_needed_is_the_first_top_range_that_gives_the_price(hero, pot, board):
    order = list(RANKINGS["holdem"])
    tops = (",".join(order[:count]) for count in range(1, 170))
    first = next(top for top in tops if hand_equity(hero, top, board) >= 100 / (pot + 100))
    assert range_combos(first) > 30
    assert range_needed(hero, pot, 100, board) == range_text(first)


def test_the_range_needed_skips_top_hands_that_are_blocked():
    assert range_needed("AsAd", 100, 100, "Ah7c2d") == "KK+"


@pytest.mark.parametrize(
    ("function", "args", "code"),
    [
        (range_needed, ("32o", 100, 100), "#N/A"),
        (range_needed, ("AA", 0, 0), "#DIV/0!"),
        (range_calling, ("AA", -1, 10), "#NUM!"),
        (range_calling, ("AA", 10, 10, "AsAhAd"), "#N/A"),
        (range_equity_grid, ("AhKh", "Ah2c3c"), "#VALUE!"),
        (range_calling, ("random", list(range(1, 100_000)), 10, "Ks9h4h"), "#NUM!"),
    ],
)
def test_refusals(function, args, code):
    with pytest.raises(PokerError) as error:
        function(*args)
    assert error.value.code == code


def test_prices_lift():
    assert range_calling("KK", [100, 100], [80, 120]) == ["KK+", "AA"]
