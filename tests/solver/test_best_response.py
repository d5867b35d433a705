"""The stated exploitability and EV, against a plain best response to the strategies that GTO_HANDS shows."""

import random
from functools import cache
from itertools import combinations
from unittest import mock

import pytest

from tests.solver.plain_game import DECK, PlainGame
from xlpoker import gto_ev, gto_strategy
from xlpoker.solver import decision


def check(spot, locked=()):
    """The stated figures are those of the first solution, before any rare decision is solved again."""
    with mock.patch.multiple(decision, _SELDOM=0, _follow=cache(decision._follow.__wrapped__)):
        game = PlainGame(spot, locked)
    assert gto_strategy(**spot)[1][4] == pytest.approx(game.exploitability(), rel=0.02, abs=2e-6)
    assert gto_ev("random", **spot) == pytest.approx(game.value(0), abs=1e-5 * spot["pot"])


def random_spot(seed, board_size):
    """From few cards, so that hands block each other, are in both ranges and tie."""
    chance = random.Random(seed)
    cards = chance.sample(DECK, board_size + 11)
    hands = [b + a for a, b in combinations(sorted(cards[board_size - 1 :], key=DECK.index), 2)]
    first, second = (
        ",".join(f"{h}:{chance.choice([1, 1, 0.6, 0.05])}" for h in chance.sample(hands, 20)) for _ in "ab"
    )
    return {
        "first": first,
        "second": second,
        "board": "".join(cards[:board_size]),
        "pot": chance.choice([8, 100]),
        "stack": chance.choice([40, 150, 600]),
        "bets": chance.sample([0.25, 0.5, 1, 2], 2 if board_size == 5 else 1),
        "raise_to": chance.choice([2, 3]),
        "raises": chance.choice([0, 1, 2]) if board_size == 5 else 1,
        "rake_rate": chance.choice([0, 0.05]),
        "rake_cap": 6,
        "accuracy": chance.choice([0.02, 0.002]),
    }


@pytest.mark.parametrize("seed", range(12))
def test_rivers(seed):
    check(random_spot(seed, 5))


@pytest.mark.parametrize("seed", [7, 15, 19, 22, 45, 50])
def test_rare_decisions_that_are_solved_again_keep_the_accuracy(seed):
    spot = random_spot(seed, 5) | {"accuracy": 0.0002 if seed % 2 else 0.002}
    with mock.patch.object(decision, "_solved_again", wraps=decision._solved_again) as solved_again:
        game = PlainGame(spot)
    assert solved_again.called
    assert game.exploitability() <= 1.05 * spot["accuracy"]
    assert gto_ev("random", **spot) == pytest.approx(game.value(0), abs=spot["accuracy"] * spot["pot"])


@pytest.mark.slow
def test_a_turn():
    check(random_spot(1, 4))


def in_every_suit(*hands):
    pairs = [a + b for a, b in combinations("shdc", 2)]
    suits = {hand: [suit * 2 for suit in "shdc"] if hand[2:] else pairs for hand in hands}
    return ",".join(f"{hand[0]}{a}{hand[1]}{b}:1" for hand in hands for a, b in suits[hand])


ALIKE = {
    "first": in_every_suit("AA", "99", "AKs", "T9s", "54s"),
    "second": in_every_suit("QQ", "77", "AQs", "KJs", "65s"),
    "board": "Jh8h3h2h",
    "pot": 100,
    "stack": 130,
    "bets": [0.5],
    "raises": 0,
}


@pytest.mark.slow
@pytest.mark.parametrize(("board", "accuracy"), [("Jh8h3h2h", 0.003), ("8h8d3h3d", 0.0003)])
def test_turns_where_suits_play_alike(board, accuracy):
    check(ALIKE | {"board": board, "accuracy": accuracy})


@pytest.mark.slow
def test_a_best_response_keeps_to_locks_on_both_streets():
    locked = {
        "all-in 50": ["AsAh", "AhKh", "5c4c", "9s9d"],
        "check, check, 7c, check, all-in 50": ["AhQh", "7s7d", "6d5d"],
    }
    check(ALIKE | {"stack": 50, "locks": [[line, ",".join(hands)] for line, hands in locked.items()]}, locked)
