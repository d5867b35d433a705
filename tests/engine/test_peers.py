"""Seeded random spots in a full deck, against two calculators that share nothing with this one."""

import random
from itertools import product

import pytest

from tests.engine import peers
from tests.engine.brute_force import HOLE_CARDS, deck_of
from xlpoker import hand_equity, hand_equity_table
from xlpoker.cards.deck import RANKS, card_text

STARTING_HANDS = [
    RANKS[high] + RANKS[low] + kind
    for high in range(13)
    for low in range(high + 1)
    for kind in (["s", "o"] if low < high else [""])
]


def deal(chooser, game, players, street, dead=0):
    hole = HOLE_CARDS[game]
    cards = iter(chooser.sample(deck_of(game), hole * players + street + dead))
    return [card_text(next(cards) for _ in range(size)) for size in [hole] * players + [street, dead]]


@pytest.mark.parametrize(("game", "street"), list(product(HOLE_CARDS, [0, 3, 4, 5])))
def test_known_hands_agree_with_poker_equity(game, street):
    chooser = random.Random(f"{game} {street}")
    most = min(10, 44 // HOLE_CARDS[game])
    for players in range(2, most + 1) if street else [3 if game == "shortdeck" else most - 1]:
        *hands, board, dead = deal(chooser, game, players, street, chooser.randrange(4))
        expected = peers.poker_equity_exact(hands, board, dead, game)
        for row, peer in zip(hand_equity_table(hands, board, dead, game)[1:], expected, strict=True):
            assert row[1:] == pytest.approx(
                [peer["equity"], peer["win"], peer["tie"], 1 - peer["win"] - peer["tie"], 0], abs=1e-9
            ), (hands, board, dead)


@pytest.mark.parametrize("players", [2] * 3 + [3, 10])
def test_known_hands_before_the_flop_agree_with_xiapl(players, request):
    *hands, _, _ = deal(random.Random(request.node.name), "holdem", players, 0)
    assert [row[1] for row in hand_equity_table(hands)[1:]] == pytest.approx(peers.xiapl_hands(hands), abs=1e-9)


@pytest.mark.parametrize("street", [3, 4, 5])
def test_weighted_ranges_agree_with_xiapl(street):
    chooser = random.Random(street)
    for _ in range(5):
        hero, villain = (
            ",".join(f"{hand}:{chooser.choice([1, 0.5, 0.13])}" for hand in chooser.sample(STARTING_HANDS, size))
            for size in (chooser.randint(3, 60), chooser.randint(3, 40))
        )
        board = card_text(chooser.sample(range(52), street))
        assert hand_equity(hero, villain, board) == pytest.approx(peers.xiapl_ranges(hero, villain, board), abs=1e-9)


@pytest.mark.parametrize(
    ("players", "board", "dead", "game"),
    [
        (["AsAhKsKh", "random"], "Qs7h2s3d9h", "", "omaha"),
        (["AhKh", "random", "random"], "Qh7h2s3d9c", "", "holdem"),
        (["AhKh", "random"], "Qh7h6s", "9d", "shortdeck"),
    ],
)
def test_exact_answers_against_random_hands_agree_with_poker_equity(players, board, dead, game):
    expected = [peer["equity"] for peer in peers.poker_equity_exact(players, board, dead, game)]
    assert [row[1] for row in hand_equity_table(players, board, dead, game)[1:]] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("players", "board", "dead", "game"),
    [
        (["AhKh", "random", "random", "7c7d", "random"], "", "2h", "holdem"),
        (["AsAhKsKh", "random", "random"], "", "", "omaha"),
        (["JsTs9h8h", "random"], "Qs7h2s", "As", "omaha"),
        (["JsTs", "random", "random"], "", "", "shortdeck"),
        (["As2s3dKd", "random", "random"], "", "", "omaha8"),
        (["As2s3dKdQc", "random"], "4s7d8h", "", "omaha5hilo"),
        (["AsAhKsQd7c2c", *["random"] * 2], "", "", "omaha6"),
    ],
)
def test_sampled_answers_agree_with_poker_equity(players, board, dead, game):
    expected = peers.poker_equity_sampled(players, 60_000 if HOLE_CARDS[game] == 2 else 15_000, board, dead, game)
    for row, peer in zip(hand_equity_table(players, board, dead, game)[1:], expected, strict=True):
        assert 0 < row[5] <= 0.0005
        assert row[1] == pytest.approx(peer["equity"], abs=4 * (row[5] ** 2 + peer["std_error"] ** 2) ** 0.5)
