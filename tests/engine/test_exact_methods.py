"""Each exact method against brute force, in spots small enough for it, and against the others in large ones."""

import random
from itertools import combinations, product

import numpy as np
import pytest

from tests.engine import brute_force
from tests.engine.spots import random_ranges, setup_of, small_deck, weights_of
from xlpoker import PokerError
from xlpoker.cards.combos import COMBO_BITS
from xlpoker.cards.deck import card_text, combo_index
from xlpoker.cards.equity import (
    combo_equities,
    flush_boards,
    known_hands,
    listed_deals,
    next_card_equities,
    preflop,
    showdown,
    three_ranges,
    two_ranges,
)
from xlpoker.cards.equity.counting import tally_of
from xlpoker.cards.equity.make_preflop import table_rows
from xlpoker.cards.equity.outcomes import figures_of
from xlpoker.cards.equity.setup import set_up
from xlpoker.cards.evaluator import combo_strengths
from xlpoker.cards.evaluator.board_table import BLOCKED
from xlpoker.cards.game import GAMES
from xlpoker.cards.notation import parse_cards, parse_range
from xlpoker.cards.notation.omaha import parse_omaha

TWO_CARD_GAMES = ["holdem", "shortdeck"]
STREETS = [0, 3, 4, 5]


def list_deals(setup):
    return listed_deals.tally(setup, most_seconds=100)


def assert_agrees(method, players, ranges, board, dead, game, pots=None):
    """Returns whether there was a deal to compare."""
    expected = [brute_force.showdown(ranges, board, dead, game, pot) for pot in pots or [None]]
    if expected[0] is None:
        with pytest.raises(PokerError) as refusal:
            showdown(players, board, dead, GAMES[game])
        assert refusal.value.code == "#N/A"
        return False
    for tally, figures in zip(method(set_up(players, board, dead, GAMES[game], pots)), expected, strict=True):
        np.testing.assert_allclose(figures_of(tally, GAMES[game]), figures, rtol=1e-12, atol=0)
    return True


def compare_on_random_spots(method, game, street, sizes, spots, pots=None, weight=None):
    chooser = random.Random(f"{game} {street} {sizes}")
    compared = 0
    for _ in range(spots):
        live, dead = small_deck(chooser, game, 2 * len(sizes) + (8 if street == 0 else 12))
        ranges = random_ranges(chooser, live[street:], sizes, weight and (lambda: weight(chooser)))
        compared += assert_agrees(method, list(map(weights_of, ranges)), ranges, live[:street], dead, game, pots)
    assert compared


@pytest.mark.parametrize(("game", "street", "players"), list(product(brute_force.HOLE_CARDS, STREETS, [2, 3, 10])))
def test_known_hands(game, street, players):
    chooser = random.Random(f"{game} {street} {players}")
    hole = brute_force.HOLE_CARDS[game]
    players = min(players, 41 // hole)
    for _ in range(2 if hole < 4 else 1):
        live, dead = small_deck(chooser, game, hole * players + (7 if street == 0 else 10))
        hands = [tuple(live[street + hole * player :][:hole]) for player in range(players)]
        ranges = [{hand: 1} for hand in hands]
        given = hands if hole > 2 else list(map(weights_of, ranges))
        pots = [tuple(range(players)), (0, players - 1)]
        assert assert_agrees(known_hands.tally, given, ranges, live[:street], dead, game, pots)


@pytest.mark.parametrize(("game", "street"), list(product(TWO_CARD_GAMES, STREETS)))
@pytest.mark.parametrize("sizes", [(1, 9), (7, 5)])
def test_two_ranges(game, street, sizes):
    compare_on_random_spots(two_ranges.tally, game, street, sizes, 3)


@pytest.mark.parametrize(("game", "street"), list(product(TWO_CARD_GAMES, STREETS[1:])))
@pytest.mark.parametrize("sizes", [(1, 6, 5), (5, 3, 4), (4, 1, 1)])
def test_three_ranges_and_their_side_pots(game, street, sizes):
    compare_on_random_spots(three_ranges.tally, game, street, sizes, 3, [(0, 1, 2), (0, 1), (0, 2), (1, 2)])


@pytest.mark.parametrize(("game", "street"), list(product(TWO_CARD_GAMES, STREETS)))
@pytest.mark.parametrize("sizes", [(3, 1, 4), (3, 2, 3, 3, 2)])
def test_listed_deals_and_their_side_pots(game, street, sizes):
    compare_on_random_spots(list_deals, game, street, sizes, 3, [tuple(range(len(sizes))), (1, 2)])


@pytest.mark.parametrize("players", [3, 6, 7, 10])
@pytest.mark.parametrize("weighted", [False, True])
def test_many_side_pots_are_counted_as_each_would_be_alone(players, weighted):
    generator = np.random.default_rng(players)
    highs = generator.choice(np.array([1, 2, 3, BLOCKED], np.uint8), (players, 40, 16), p=[0.5, 0.3, 0.15, 0.05])
    weights = generator.integers(1, 9, 40).astype(float) if weighted else None
    order = generator.permutation(players).tolist()
    pots = [tuple(sorted(order[:size])) for size in range(players, 1, -1) if size != 4]
    expected = np.zeros((len(pots), 1 << players))
    for deal, runout in np.argwhere((highs != BLOCKED).all(axis=0)):
        standings = highs[:, deal, runout]
        for counts, pot in zip(expected, pots, strict=True):
            best = max(standings[player] for player in pot)
            counts[sum(1 << player for player in pot if standings[player] == best)] += weights[deal] if weighted else 1
    assert tally_of(setup_of(["random"] * players, pots=pots), highs, None, weights).tolist() == expected.tolist()


@pytest.mark.parametrize(("game", "street"), list(product(brute_force.OMAHA_GAMES, STREETS)))
def test_omaha_ranges_and_their_side_pots(game, street):
    chooser, hole = random.Random(f"{game} {street}"), brute_force.HOLE_CARDS[game]
    live, dead = small_deck(chooser, game, 3 * hole + 6)
    hand, rest = tuple(live[street : street + hole]), live[street + hole :]
    # Each range has a hand that the other leaves, and some at random.
    choices = [[rest[start : start + hole], *(chooser.sample(rest, hole) for _ in range(3))] for start in (0, hole)]
    ranges = [{tuple(sorted(cards)): chooser.choice([1, 0.5, 0.3]) for cards in hands} for hands in choices]
    texts = [",".join(f"{card_text(cards)}:{weight}" for cards, weight in hands.items()) for hands in ranges]
    players = [hand, *(parse_omaha(text, "hands", GAMES[game]) for text in texts)]
    assert assert_agrees(list_deals, players, [{hand: 1}, *ranges], live[:street], dead, game, [(0, 1, 2), (0, 2)])


@pytest.mark.parametrize(("game", "street"), list(product(["omaha", "omaha8"], STREETS)))
def test_a_random_omaha_hand(game, street):
    live, dead = small_deck(random.Random(street), game, 13 + (street > 0))
    hand, rest = tuple(live[street : street + 4]), sorted(live[street + 4 :])
    players = [hand, parse_omaha("random", "hands", GAMES[game])]
    assert assert_agrees(
        list_deals, players, [{hand: 1}, dict.fromkeys(combinations(rest, 4), 1)], live[:street], dead, game
    )


@pytest.mark.parametrize(
    ("method", "street", "sizes"),
    [
        (two_ranges.tally, 0, (3, 4)),
        (two_ranges.tally, 4, (3, 4)),
        (three_ranges.tally, 4, (3, 4, 3)),
        (list_deals, 4, (3, 3, 3, 3)),
    ],
)
def test_weights_of_very_different_sizes_keep_every_digit(method, street, sizes):
    compare_on_random_spots(method, "holdem", street, sizes, 10, weight=lambda chooser: 10 ** -chooser.uniform(0, 60))


@pytest.mark.parametrize("board", ["", "Kd9h4h"])
def test_heavy_hands_that_block_each_other_leave_the_light_ones(board):
    players = [weights_of({(51, 50): 1, (21, 20): 1e-30}), weights_of({(51, 49): 1, (50, 48): 1})]
    board = parse_cards(board, "board")
    light = showdown([weights_of({(21, 20): 1}), players[1]], board)
    assert showdown(players, board).equity == pytest.approx(light.equity, rel=1e-14)


def test_weights_whose_products_underflow_are_refused():
    hands = [(51, 50), (21, 20), (11, 10), (5, 4)]
    players = [weights_of({hands[0]: 1, hand: 1e-200}) for hand in hands[1:]]
    with pytest.raises(PokerError, match="too small") as refusal:
        showdown(players, parse_cards("Kd9h4c", "board"))
    assert refusal.value.code == "#NUM!"


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["88+,AJs+,KQs:0.4", "AhKh,QJs:0.3,JTs,99-77", "JJ+,AKs"], "Jh8h3h", ""),
        (["TT+,ATs+", "KK,9h8h,AKo", "QQ-99:0.5,KQs"], "Ks9h4h", ""),
        (["TT+,ATs+", "KK,98s,AKo", "QQ-99:0.5,KQs"], "Ks9h4h", "Ad"),
        (["12%", "10%", "QQ+,AcKc,AK:0.2"], "Ts9s4c4d", ""),
        (["random", "QQ+,AQs+", "AKo,JJ"], "AsKsQsJs2d", "2h"),
    ],
)
def test_three_ranges_equal_their_listed_deals_in_a_full_deck(players, board, dead):
    setup = setup_of(players, board, dead)
    np.testing.assert_allclose(three_ranges.tally(setup), list_deals(setup), rtol=1e-11)


@pytest.mark.parametrize(
    ("players", "dead", "game"),
    [
        (["AKs,QQ:0.5,7h6h", "KK,AhQd,JTs:0.3"], "", "holdem"),
        (["AKs,QQ:0.5,7h6h", "KK,AhQd,JTs:0.3"], "Ks2h", "holdem"),
        (["AKs,QQ:0.5,7h6h", "KK,AhQd,JTs:0.3"], "", "shortdeck"),
    ],
)
def test_two_ranges_before_the_flop_equal_their_listed_deals(players, dead, game):
    setup = setup_of(players, "", dead, game)
    np.testing.assert_allclose(two_ranges.tally(setup), list_deals(setup), rtol=1e-12)


@pytest.mark.parametrize(("board", "dead"), [("Jh8h3h2h", "Ac"), ("Ts9s4c4d", ""), ("AsKsQsJsTs", "")])
def test_combo_equities_equal_a_comparison_of_every_pair(board, dead):
    board, dead = parse_cards(board, "board"), parse_cards(dead, "dead")
    villain = np.random.default_rng(1).random(1326)
    apart = (COMBO_BITS[:, None] & COMBO_BITS) == 0
    undead = (COMBO_BITS & np.uint64(sum(1 << card for card in dead))) == 0
    shares, totals = np.zeros((2, 1326))
    for runout in combinations(set(range(52)) - {*board, *dead}, 5 - len(board)):
        strengths = combo_strengths((*board, *runout)) * undead
        dealt = apart & (strengths > 0) & (strengths[:, None] > 0)
        shares += (dealt * (np.sign(strengths[:, None] - strengths) + 1)) @ villain / 2
        totals += dealt @ villain
    runouts = (44 - len(dead)) ** (5 - len(board))
    np.testing.assert_allclose(combo_equities(villain, board, dead), [shares / runouts, totals / runouts], rtol=1e-12)


@pytest.mark.parametrize("dead", [(), (51, 3)])
def test_combo_equities_before_the_flop_are_each_hands_own(dead):
    villain = parse_range("QQ+,AhKh,AK:0.25" if dead else "40%,AhKh:0.1,7c2d:0.3", "villain")
    shares, totals = combo_equities(villain, (), dead)
    for hand in random.Random(1).sample(list(combinations(range(4, 51), 2)), 5):
        combo = combo_index(*hand)
        alone = showdown([weights_of({hand: 1}), villain], (), dead)
        assert shares[combo] / totals[combo] == pytest.approx(alone.equity[0], abs=1e-13)
    assert np.count_nonzero(totals) == (1225 if dead else 1326)


def test_combo_equities_are_0_against_a_blocked_range():
    assert not np.any(combo_equities(weights_of({(51, 50): 1}), (51, 3, 9)))


def test_next_card_equities_leave_out_cards_that_cannot_come():
    ranges = [{(51, 50): 1}, {(47, 46): 1, (47, 30): 0.5}]
    board = (2, 6, 33)
    expected = {card: brute_force.showdown(ranges, (*board, card)) for card in set(range(52)) - set(board)}
    equities = next_card_equities(list(map(weights_of, ranges)), board)
    assert equities == pytest.approx({card: figures[0][0] for card, figures in expected.items() if figures})
    assert len(equities) == 46


def test_the_shipped_table_is_what_the_script_makes():
    rows = [0, 77, 168]
    np.testing.assert_array_equal(table_rows(preflop.LISTED_COMBOS[rows]), preflop.stored_table()[:, rows])


def test_each_match_up_in_the_table_is_its_mirror_image_reversed():
    everything = np.arange(1326, dtype=np.intp)
    win, tie, lose = np.stack([preflop.versus(everything, everything[[i]], np.ones(1)) for i in everything], axis=2)
    np.testing.assert_array_equal(win, lose.T)
    np.testing.assert_array_equal(win + tie + lose, ((COMBO_BITS[:, None] & COMBO_BITS) == 0) * 1_712_304)


def test_bits_are_counted_without_the_help_of_numpy_2():
    words = [0, 2**64 - 1, *(random.Random(seed).getrandbits(64) for seed in range(50))]
    assert flush_boards._bits_by_halves(np.array(words, np.uint64)).tolist() == [word.bit_count() for word in words]
