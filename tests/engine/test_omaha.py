"""The Omaha games through the worksheet functions: their names, their ranges and their split pots."""

import random
from collections import Counter
from itertools import combinations
from math import comb

import pytest

from tests.engine import brute_force
from tests.engine.spots import small_deck
from xlpoker import PokerError, ev_allin, hand_equity, hand_equity_table, range_combos
from xlpoker.cards import omaha_range
from xlpoker.cards.deck import RANKS, card_text
from xlpoker.cards.game import GAMES, find_game
from xlpoker.cards.notation import parse_cards
from xlpoker.cards.notation.omaha import parse_omaha

SHAPES = {":r": 0, ":ss": 1, ":ds": 2, ":ts": 3}


@pytest.mark.parametrize(
    ("name", "game"),
    [
        *[(name, "holdem") for name in ("NLH", " Hold'em ", "hold\u2019em", "Texas Holdem", "NLHE")],
        *[(name, "shortdeck") for name in ("Short Deck", "6+")],
        *[(name, "omaha") for name in ("PLO", "plo4", "Pot Limit Omaha")],
        *[(name, "omaha5") for name in ("PLO5", "5 card PLO")],
        *[(name, "omaha6") for name in ("PLO 6", "Six-card Omaha")],
        *[(name, "omaha8") for name in ("PLO8", "O8", "Omaha Hi/Lo", "PLO/8")],
        *[(name, "omaha5hilo") for name in ("Big O", "big-o", "PLO5 Hi-Lo")],
    ],
)
def test_a_game_has_its_usual_names(name, game):
    assert find_game(name) is GAMES[game]


def test_no_two_games_share_a_name():
    for game in GAMES.values():
        assert all(find_game(name) is game for name in (game.name, game.title, *game.other_names))


def random_item(chooser, cards, hole):
    """Its text, and the test that a hand must pass."""
    picked = chooser.sample(cards, chooser.choice([0, 1, 2, 2, 3, hole]))
    named = picked[: chooser.choice([0, 0, 1, hole])]
    shape = chooser.choice(["", "", *(shape for shape, suits in SHAPES.items() if (hole > 4) <= suits <= hole // 2)])
    ranks = Counter(card // 4 for card in picked)
    text = card_text(named) + "".join(RANKS[card // 4] for card in picked[len(named) :])

    def holds(hand):
        flush_suits = sum(count >= 2 for count in Counter(card % 4 for card in hand).values())
        fits = not shape or flush_suits == SHAPES[shape]
        return fits and set(named) <= set(hand) and ranks <= Counter(card // 4 for card in hand)

    return text + chooser.choice("x*") * (hole - len(picked)) + shape, holds


@pytest.mark.parametrize("game", ["omaha", "omaha5", "omaha6"])
def test_a_range_holds_each_hand_that_its_items_do_once(game):
    chooser, hole = random.Random(game), GAMES[game].hole
    sizes = set()
    for _ in range(12):
        live, dead = small_deck(chooser, game, 12)
        texts, expected = [], {}
        for i in range(chooser.randint(1, 4)):
            text, holds = random_item(chooser, live, hole)
            weight = chooser.choice([1, 0.5, 0.25, *([0] * (i > 0))])
            texts.append(f"{text}:{weight}" if weight else f"!{text}")
            expected |= {hand: weight for hand in combinations(sorted(live, reverse=True), hole) if holds(hand)}
        expected = {hand: weight for hand, weight in expected.items() if weight}
        hands, weights = parse_omaha(", ".join(texts), "hands", GAMES[game]).without(dead).listed()
        assert sorted(zip(map(tuple, hands.tolist()), weights.tolist(), strict=True)) == sorted(expected.items())
        assert range_combos(", ".join(texts), card_text(dead), game) == sum(expected.values())
        sizes.add(len(expected))
    assert len(sizes) > 5


@pytest.mark.parametrize(
    ("hands", "game", "count"),
    [
        ("random", "omaha6", comb(52, 6)),
        ("Axxxxx", "omaha6", comb(52, 6) - comb(48, 6)),
        ("*, !Axxxx", "omaha5", comb(48, 5)),
        ("xxxx:r", "omaha", 13**4),
        ("xxxx:r, xxxx:ss, xxxx:ds", "omaha", comb(52, 4)),
        ("xxxxxx:ts", "omaha6", 4 * comb(13, 2) ** 3),
        ("A♠K♠xx", "omaha8", comb(50, 2)),
        ("0.5(AAKK, !AsAhxx), J1098@25", "omaha", 15 + 64),
        ("As Ah Ks Kh, Qs Qh Js Jh AcAdKcKd", "omaha", 3),
        (9876, "omaha", 256),
        ("none", "omaha", 0),
    ],
)
def test_ranges_are_counted(hands, game, count):
    assert range_combos(hands, None, game) == count


def test_a_range_that_is_cut_down_to_one_hand_is_that_hand():
    board, dead = "Ac7d2h", "AdKcKd"
    known = hand_equity_table(["AsAhKsKh", "QsQhJsJh", "T9T9"], board, dead, "PLO")
    assert [row[1:] for row in hand_equity_table(["AAKK", "QsQhJsJh", "T9T9"], board, dead, "PLO")] == [
        row[1:] for row in known
    ]


def test_a_shared_low_is_quartered():
    rows = hand_equity_table(["Ad2cKhKd", "As2dQsJc"], "3c6d8hKsTd", None, "PLO8")[1:]
    assert [row[1:] for row in rows] == [[0.75, 0, 1, 0, 0], [0.25, 0, 1, 0, 0]]


def test_each_side_pot_has_its_own_low():
    # The short stack has the only low, so the side pot goes whole to the best high hand.
    hands, board = ["As2d9s9c", "KhKdQcJc", "QsQdJhTh"], "3c6d8hKs4d"
    assert ev_allin(hands, [40, 100, 100], board, 0, "PLO8") == [20, 80, -100]
    # Now the third player shares that low in the main pot, and has it alone in the side pot.
    hands[2] = "Ah2cJhTh"
    assert ev_allin(hands, [40, 100, 100], board, 0, "PLO8") == [-10, 20, -10]
    assert ev_allin(hands, [40, 100, 100], board, 0, "PLO8", [3, 2]) == [-10, 20]


@pytest.mark.parametrize("game", brute_force.OMAHA_GAMES)
def test_all_in_profit_agrees_with_brute_force_on_a_full_deck(game):
    chooser, hole = random.Random(game), GAMES[game].hole
    board = parse_cards("3c6dKs8d", "board")
    cards = chooser.sample(sorted(set(range(52)) - set(board)), 4 * hole)
    hands = [tuple(cards[player::4]) for player in range(4)]
    expected = [-30, -50, -90, -90]
    for pot, amount in {(0, 1, 2, 3): 125, (1, 2, 3): 60, (2, 3): 80}.items():
        equities = brute_force.showdown([{hand: 1} for hand in hands], board, (), game, pot)[0]
        expected = [profit + amount * equity for profit, equity in zip(expected, equities, strict=True)]
    found = ev_allin(list(map(card_text, hands)), [30, 50, 90, 90], card_text(board), 5, game)
    assert found == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize("game", brute_force.OMAHA_GAMES)
def test_sampled_shares_add_up_to_the_pot(game):
    unknown = "x" * (GAMES[game].hole - 2)
    rows = hand_equity_table([f"AA{unknown}", f"23{unknown}:ds, KK{unknown}:0.5"], "4s7dJh9c", None, game)[1:]
    assert sum(row[1] for row in rows) == pytest.approx(1, abs=1e-12)
    for _, equity, win, split, lose, error in rows:
        assert win + split + lose == pytest.approx(1, abs=1e-12)
        assert win < equity < win + split
        assert 0 < error <= 0.0005


@pytest.mark.parametrize(
    ("villains", "game", "code", "words"),
    [
        ("QdQcJdJcTd", "NLH", "#VALUE!", "a hand in hold'em has 2 cards, not 5"),
        ("QdQc", "PLO", "#VALUE!", "a hand in Omaha has 4 cards, not 2"),
        ("Qd Qc Jd Jc Td", "PLO8", "#VALUE!", "a hand in Omaha hi-lo has 4 cards, not 5"),
        ("QQJJ, KKxxx", "PLO", "#VALUE!", '"KKxxx" at character 7: a hand in Omaha has 4 cards, not 5'),
        ("QQxx", "Big O", "#VALUE!", "a hand in five-card Omaha hi-lo has 5 cards, not 4"),
        ("QQ+", "PLO6", "#VALUE!", "a hand in six-card Omaha has 6 cards, as in AAxxxx"),
        ("15%", "PLO", "#VALUE!", "a top share of hands is not defined in Omaha"),
        ("JT98ds", "PLO", "#VALUE!", "put a colon before the suits"),
        ("JT98s", "PLO", "#VALUE!", "end with :ss or :ds"),
        ("QdQdxx", "PLO", "#VALUE!", "the same card twice"),
        ("QQQQQ", "PLO5", "#VALUE!", "only four cards of a rank"),
        ("QQxxx:r", "PLO5", "#VALUE!", "no hand of 5 cards is :r"),
        ("()", "PLO", "#VALUE!", "must be a hand or a range"),
        ("none", "PLO", "#N/A", "an empty range"),
        ("AsQxx", "PLO", "#N/A", "other cards block every combination"),
        (["QQxx"] * 3, "PLO", "#N/A", "can't all be dealt"),
        (["Qdxxx"] * 2, "PLO", "#N/A", "can't all be dealt"),
        (["QQJJ,QQTT,JJTT"] * 4, "PLO", "#N/A", "can't all be dealt"),
        (["random"] * 7, "PLO6", "#NUM!", "8 players, but one deck deals six-card Omaha to at most 7"),
        ("random", "stud", "#VALUE!", '"omaha8" or "omaha5hilo"'),
    ],
)
def test_bad_input_is_refused_with_its_cause(villains, game, code, words):
    hero = "AsAhKsKh2c3c"[: 2 * (find_game(game) or GAMES["omaha"]).hole]
    with pytest.raises(PokerError) as refusal:
        hand_equity(hero, villains, None, None, game)
    assert refusal.value.code == code
    assert words in refusal.value.message


def test_a_range_with_too_many_blocks_is_refused(monkeypatch):
    monkeypatch.setattr(omaha_range, "MOST_BLOCKS", 100)
    with pytest.raises(PokerError, match="give it fewer items") as refusal:
        range_combos("AAxx:ds, KQJx:ss", None, "omaha")
    assert refusal.value.code == "#NUM!"


def test_a_player_beyond_the_hands_is_refused():
    with pytest.raises(PokerError, match="player is 3, but it must be from 1 to 2"):
        ev_allin(["AA", "KK"], [1, 1], None, None, None, 3)
