import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine import brute_force
from tests.engine.spots import small_deck
from xlpoker.cards.combos import COMBO_CARDS, subsets, unblocked
from xlpoker.cards.deck import RANKS, combo_index
from xlpoker.cards.equity.runout_order import RunoutOrder
from xlpoker.cards.evaluator import HandCategory, combo_strengths, hand_class, hand_rank
from xlpoker.cards.evaluator.batch import Boards
from xlpoker.cards.evaluator.board_table import BLOCKED, BoardTable, HandList
from xlpoker.cards.game import GAMES, HOLDEM
from xlpoker.cards.notation import parse_cards

SEVEN_CARD_COUNTS = [41_584, 224_848, 3_473_184, 4_047_644, 6_180_020, 6_461_620, 31_433_400, 58_627_800, 23_294_460]
CLASS_COUNTS = [10, 156, 156, 1277, 10, 858, 858, 2860, 1277]


def one_hand_of_each_class():
    for ranks in combinations_with_replacement(range(13), 5):
        if len(set(ranks)) > 1:
            yield [4 * rank + place % 4 for place, rank in enumerate(ranks)]
        if len(set(ranks)) == 5:
            yield [4 * rank for rank in ranks]


def test_the_7462_classes_are_in_the_order_of_the_rules():
    hands = sorted(one_hand_of_each_class(), key=lambda hand: brute_force.best_value(hand, ()), reverse=True)
    assert [hand_rank(hand) for hand in hands] == list(range(1, 7463))
    assert list(Counter(hand_class(hand_rank(hand)).category for hand in hands).items()) == list(
        zip(HandCategory, CLASS_COUNTS, strict=True)
    )
    assert all(sorted(hand_class(hand_rank(hand)).ranks) == [card // 4 for card in hand] for hand in hands)


@pytest.mark.slow
def test_every_one_of_the_133_784_560_seven_card_hands():
    # The hand's two highest cards are the hole cards. The boards below any card come first in this order.
    everything = Boards.completing((), subsets(50, 5).astype(np.intp))
    by_strength = np.zeros(7463, np.int64)
    for low in range(5, 51):
        count = comb(low, 5)
        suited = everything.suited.searchsorted(count)
        boards = Boards(everything.patterns[:count], *(field[:suited] for field in everything[1:]))
        for high in range(low + 1, 52):
            strengths = boards.strengths(HOLDEM, np.array([[low], [high]], np.intp))
            by_strength += np.bincount(strengths, minlength=7463)
    by_category = Counter()
    for rank in range(1, 7463):
        by_category[hand_class(rank).category] += int(by_strength[7463 - rank])
    assert by_strength.sum() == 133_784_560
    assert list(by_category.values()) == SEVEN_CARD_COUNTS
    assert np.count_nonzero(by_strength) == 4824


@pytest.mark.parametrize(
    ("cards", "category", "ranks"),
    [
        ("AsKsQsJsTs9s8s", HandCategory.STRAIGHT_FLUSH, "AKQJT"),
        ("As2s3s4s5s6dKs", HandCategory.STRAIGHT_FLUSH, "5432A"),
        ("2s2d2hKsKdKh3c", HandCategory.FULL_HOUSE, "KKK22"),
        ("9s9d4h4s3d3h2c", HandCategory.TWO_PAIR, "99443"),
        ("9s9dAh4sQd3h", HandCategory.PAIR, "99AQ4"),
        ("QsKdAh2s3d", HandCategory.HIGH_CARD, "AKQ32"),
    ],
)
def test_a_class_names_its_five_ranks(cards, category, ranks):
    assert hand_class(hand_rank(parse_cards(cards, "cards"))) == (category, tuple(map(RANKS.index, ranks)))


@settings(max_examples=40)
@given(st.lists(st.integers(0, 51), min_size=5, max_size=7, unique=True))
def test_more_cards_rank_as_their_best_five(cards):
    assert hand_rank(cards) == min(hand_rank(five) for five in combinations(cards, 5))
    assert combo_strengths(cards[2:])[combo_index(*cards[:2])] == 7463 - hand_rank(cards)


def assert_same_order(strengths, values):
    for (value, strength), (next_value, next_strength) in pairwise(sorted(zip(values, strengths, strict=True))):
        assert strength < next_strength if value < next_value else strength == next_strength


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha", "omaha6"])
def test_strengths_on_many_boards_follow_the_rules(game):
    chooser = random.Random(1)
    deals = [small_deck(chooser, game, 5 + GAMES[game].hole)[0] for _ in range(500 if game == "omaha6" else 2500)]
    cards = np.array(deals, np.intp).T
    strengths = Boards.completing((), cards[:5]).strengths(GAMES[game], cards[5:])
    values = [brute_force.best_value(deal[5:], deal[:5], game) for deal in deals]
    assert len({value[0] for value in values}) >= 8 + (game != "omaha6")
    assert_same_order(strengths.tolist(), values)


@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
@pytest.mark.parametrize("board", ["9h8h7h", "AsAd7s6s", "Ah9h8h7h7c"])
def test_combo_strengths_follow_the_rules_and_are_0_where_blocked(game, board):
    board = parse_cards(board, "board")
    hands = list(combinations(sorted(set(brute_force.deck_of(game)) - set(board)), 2))
    strengths = combo_strengths(board, GAMES[game])
    live = [strengths[combo_index(*hand)] for hand in hands]
    assert_same_order(live, [brute_force.best_value(hand, board, game) for hand in hands])
    assert np.count_nonzero(strengths) == np.count_nonzero(live) == len(hands)


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha8"])
@pytest.mark.parametrize("look_ups", [0, 10**6], ids=["by kind", "by combination"])
def test_standings_order_the_hands_on_a_board_as_strengths_do(game, look_ups):
    chooser, rules = random.Random(game), GAMES[game]
    runouts = np.array([small_deck(chooser, game, 5)[0] for _ in range(400)], np.intp).T
    combos = np.flatnonzero(COMBO_CARDS.min(axis=1) >= rules.deck.lowest_card)
    table = BoardTable(rules, HandList(combos, look_ups), (), runouts, runouts.shape[1])
    standings = table.standings(COMBO_CARDS[combos].T.astype(np.uint8), np.zeros(1, np.intp))[0]
    strengths = Boards.completing((), runouts).strengths(rules, COMBO_CARDS[combos].T[:, :, None])
    for board, found, expected in zip(runouts.T.tolist(), standings.T, strengths.T, strict=True):
        free = unblocked(board)[combos]
        assert np.array_equal(found != BLOCKED, free)
        assert np.array_equal(*(np.unique(side[free], return_inverse=True)[1] for side in (found, expected)))


@pytest.mark.parametrize("board", [(), (0, 4, 9), (0, 4, 8, 51), (1, 2, 3, 4, 5)])
def test_the_order_of_runouts_numbers_each_one_once(board):
    unseen = sorted(random.Random(len(board)).sample(sorted(set(range(52)) - set(board)), 17))
    order = RunoutOrder(board, unseen)
    found = order.cards(np.arange(order.count)).T.tolist()
    assert sorted(map(tuple, found)) == list(combinations(unseen, 5 - len(board)))
