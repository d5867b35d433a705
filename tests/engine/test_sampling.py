import random
import statistics
from collections import Counter
from itertools import permutations, product
from math import sqrt

import numpy as np
import pytest

from tests.engine.spots import random_ranges, setup_of, small_deck, weights_of
from xlpoker import PokerError, hand_equity, hand_equity_table
from xlpoker.cards.deck import card_text
from xlpoker.cards.equity import (
    dealer,
    forget_answers,
    listed_deals,
    methods,
    next_card,
    sampling,
    showdown,
    showdowns,
    three_ranges,
    two_ranges,
)
from xlpoker.cards.equity.dealer import Dealer
from xlpoker.cards.equity.feasible import surely_undealable
from xlpoker.cards.equity.outcomes import figures_of
from xlpoker.cards.equity.randomness import Randomness
from xlpoker.cards.equity.setup import set_up
from xlpoker.cards.game import GAMES, HOLDEM
from xlpoker.cards.spot import read_spot

CROWDED = ["AA,KK,QQ:0.2", "AA,KK,AKs", "AA,AKs,QQ:0.5", "KK,AKs,AQs", "AKs,AQs,KQs,QQ"]


def list_deals(setup):
    return listed_deals.tally(setup, most_seconds=100)


def scores(setup, exact, salt=0):
    """How many stated standard errors each player's sample is from the truth."""
    return [
        (sampled - true) / error
        for result, tally in zip(sampling.showdowns(setup, salt), exact, strict=True)
        for sampled, true, error in zip(
            result.equity, figures_of(tally, setup.game)[0], result.standard_error, strict=True
        )
        if error
    ]


@pytest.mark.parametrize(
    ("players", "board", "dead", "game", "method"),
    [
        # Drawing one player and then another from what is left is off by a percent or more in these.
        (["KcQc,AA", "6c5c,AQo+"], "", "", "holdem", two_ranges.tally),
        (["AA,72o", "KK,QQ:0.7,AK"], "Kc7d2h", "", "holdem", two_ranges.tally),
        (["AA", "QQ", "AKo"], "", "AsTs", "holdem", list_deals),
        (["AhKh", "random", "JJ+,AQs+:0.3"], "Qh7h2s", "", "holdem", three_ranges.tally),
        (["AK,QQ:0.4", "random"], "", "Ah", "shortdeck", two_ranges.tally),
        (["AsAhKsKh", "random"], "Qs7h2s3d9h", "", "omaha", list_deals),
        (["AsQs", "random"], "", "", "holdem", two_ranges.tally),
        (["AhKhQd9c7s", "JT987,AAKKx:ds:0.3"], "Qs7h2h", "", "omaha5", list_deals),
        (["AhKhQd9c7s2d", "AAKKJx:0.01,JT9865"], "Qs7h2h3d", "", "omaha6", list_deals),
        (["Ah2h3dKd", "AAxx:ds", "2345:r"], "4s7d8hKc", "", "omaha8", list_deals),
        (["Ah2h3dKdQc", "AsAc2sKsx"], "", "", "omaha5hilo", list_deals),
        # The likeliest deals need a hand that hardly ever comes from its own range.
        (["AA,76s:0.000001", "AA,KK:0.000000000001", "AA,QQ:0.000000000001"], "Th7h2s", "", "holdem", list_deals),
    ],
)
def test_samples_are_unbiased(players, board, dead, game, method, monkeypatch):
    monkeypatch.setattr(sampling, "STANDARD_ERROR", 0.001)
    setup = setup_of(players, board, dead, game)
    assert max(map(abs, scores(setup, method(setup)))) < 4


def test_a_deal_may_use_the_last_card_of_the_deck():
    setup = set_up([weights_of({(51, 50): 1, (43, 42): 0.5}), np.ones(1326)], (), (*range(42), 44), HOLDEM)
    assert len(setup.unseen()) == 9
    assert max(map(abs, scores(setup, list_deals(setup)))) < 4


@pytest.mark.parametrize("game", ["holdem", "omaha8"])
def test_deals_that_leave_few_cards_get_runouts_of_their_own(game):
    hole = GAMES[game].hole
    live, dead = small_deck(random.Random(game), game, 3 * hole + 5)
    players = [card_text(live[:hole]), f"{card_text(live[hole : 2 * hole])},{card_text(live[-hole:])}:0.4", "random"]
    setup = setup_of(players, "", card_text(dead), game)
    assert sampling.source_of(setup, 0).fitting < showdowns._LEAST_FITTING
    assert max(map(abs, scores(setup, list_deals(setup)))) < 4


@pytest.mark.parametrize(("hero", "board"), [("AhKh", "Qh7h2s"), ("TT+,AKs:0.3,76s", "Qh7h2s3d")])
@pytest.mark.slow
def test_next_cards_that_share_their_deals_agree_with_exact_answers(hero, board):
    players = [hero, "AK,JJ+", "AQs+,77"]
    setup = setup_of(players, board)
    found = next_card.sampled_together(setup, setup.unseen())
    assert sorted(found) == setup.unseen()
    misses = [equity - hand_equity(hero, players[1:], board + card_text([card])) for card, equity in found.items()]
    # The cards' errors rise and fall together, so their spread in one grid says little.
    assert max(map(abs, misses)) < 4 * sampling.STANDARD_ERROR


@pytest.mark.slow
def test_a_next_card_that_is_seldom_left_is_sampled_on_its_own(monkeypatch):
    monkeypatch.setattr(next_card, "_MOST_SHARED_BATCHES", 30)
    monkeypatch.setattr(sampling, "STANDARD_ERROR", 0.001)
    monkeypatch.setattr(methods, "exactly", lambda setup: None)
    players, board, ace_of_spades = ["KhKd", "AsAd,AsKs,JJ:0.0001", "AcQc,QdJd,9c9d"], "Qh7h2s3d", 51
    setup = setup_of(players, board)
    assert ace_of_spades not in next_card.sampled_together(setup, [ace_of_spades])
    found = next_card.next_card_equities(*read_spot(players, board))
    forget_answers()
    exact = figures_of(three_ranges.tally(setup_of(players, board + "As"))[0], HOLDEM)[0, 0]
    assert found[ace_of_spades] == pytest.approx(exact, abs=4 * sampling.STANDARD_ERROR)


def test_side_pots_are_sampled_from_the_same_deals():
    setup = setup_of(["TT+,AK", "AKs,JJ", "A5s,KK", "QQ+"], "Qh7h2s", pots=[(0, 1, 2, 3), (0, 2, 3), (2, 3)])
    found = scores(setup, list_deals(setup))
    assert len(found) == 9
    assert max(map(abs, found)) < 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "board", "game", "method"),
    [
        (["AhKh", "random", "JJ+,AQs+:0.3"], "Qh7h2s3d", "holdem", three_ranges.tally),
        (CROWDED, "Qh7h2s3d", "holdem", list_deals),
        (["22+,AT+,KJs+", "TT+,AK,76s"], "", "holdem", two_ranges.tally),
        (["Ah2h3dKd", "AAKK,A345:ds"], "4s7dJh", "omaha8", list_deals),
    ],
    ids=["open", "crowded", "before the flop", "hi-lo"],
)
def test_samples_fall_within_their_stated_error_as_often_as_they_should(players, board, game, method, monkeypatch):
    # One round of small batches, so that there is time for many.
    monkeypatch.setattr(sampling, "STANDARD_ERROR", 1)
    monkeypatch.setattr(dealer, "BATCH", 1024)
    monkeypatch.setattr(showdowns, "_RUNOUTS_IN_A_GROUP", 32)
    setup = setup_of(players, board, "", game)
    exact = method(setup)
    runs = 40
    found = [scores(setup, exact, salt)[salt % len(players)] for salt in range(runs)]
    assert abs(statistics.mean(found)) < 3 / sqrt(runs)
    assert statistics.stdev(found) == pytest.approx(1, abs=3 / sqrt(2 * runs))
    for width, chance in (1, 0.6827), (2, 0.9545):
        within = sum(abs(score) <= width for score in found) / runs
        assert within == pytest.approx(chance, abs=3 * sqrt(chance * (1 - chance) / runs))


def test_the_dealer_gives_every_deal_its_weight():
    ranges = [{(0, 1): 1, (2, 3): 0.5, (1, 4): 0.01}, {(1, 2): 1, (0, 4): 0.25, (4, 5): 1}]
    setup = set_up(list(map(weights_of, ranges)), (), range(7, 52), HOLDEM)
    source = Dealer(setup, Randomness(1))
    found = Counter()
    for _ in range(12):
        deals = source.deal()
        cards = np.vstack([*deals.hands.values(), source.more_cards(deals, 2)])
        for dealt, weight in zip(cards.T.tolist(), deals.weights.tolist(), strict=True):
            found[tuple(dealt)] += weight
    expected = {
        (*first[::-1], *second[::-1], *rest): ranges[0][first] * ranges[1][second]
        for first, second in product(*ranges)
        if not set(first) & set(second)
        for rest in permutations(set(range(7)) - {*first, *second}, 2)
    }
    assert found.keys() == expected.keys()
    scale = sum(found.values()) / sum(expected.values())
    for cards, weight in expected.items():
        assert found[cards] / scale == pytest.approx(weight, rel=0.05 if weight > 0.1 else 0.25)


def afresh(*arguments):
    forget_answers()
    return hand_equity(*arguments)


def test_equivalent_spots_get_the_very_same_sample():
    first = afresh("AhKh", ["QQ+:0.3,AKs:0.9", "random", "22+,AT+"], "Qh7h2s", "3c4d")
    assert afresh("kh ah", ["AT+ 22+", "KK,AA,QQ@10,KK@10,AA@10,AKs@30", "100%"], "2s 7h Qh", "4d3c") == first
    assert afresh("AsKs", ["QQ+:0.3,AKs:0.9", "random", "22+,AT+"], "Qs7s2d", "3h4c") == first
    assert afresh("AhKh", ["QQ+:0.3,AKs:0.9", "random", "22+,AT+"], "Qh7h2s", "3c4c") != first


def test_a_sample_is_the_same_on_every_machine():
    # A change here changes numbers in users' saved workbooks. Other tests show that these are right.
    assert afresh("AhKh", ["random"] * 3) == 0.41502263967020864
    assert afresh("JJ+,AK:0.5", ["22+,AT+:0.3", "TT+,AQ+"]) == 0.43922081152762665


def test_players_with_one_range_get_one_answer():
    _, hero, *villains = hand_equity_table(["AA", "random", "random", "random"])
    assert villains[0] == villains[1] == villains[2]
    assert hero[1] + 3 * villains[0][1] == pytest.approx(1, abs=1e-12)


def test_a_sample_never_claims_to_be_exact():
    rows = hand_equity_table(["AsKs", "random", "random", "random"], "QsJsTs")[1:]
    assert [row[1] for row in rows] == [1, 0, 0, 0]
    assert all(0 < row[5] < 1e-5 for row in rows)


@pytest.mark.parametrize(
    "players",
    [
        ["AA,KK,QQ"] * 9,
        ["AA,KK,QQ"] * 7 + ["random"] * 3,
        ["AA", "AA", "AK", "random"],
        ["Ax"] * 5,
        ["Ax,Kx"] * 9,
        ["AK,AQ,AJ,KQ,KJ"] * 9 + ["22+"],
    ],
)
def test_ranges_that_cannot_be_dealt_are_refused(players):
    with pytest.raises(PokerError, match="can't all be dealt") as refusal:
        hand_equity_table(players)
    assert refusal.value.code == "#N/A"


def test_ten_ranges_that_need_every_one_of_their_cards():
    # However they are dealt, two players hold each of the five pairs, and only the suits vary.
    board = "9s8s2d"
    halves = [("sh", "dc"), ("sd", "hc"), ("sc", "hd")]
    deals = [
        [f"{rank}{first}{rank}{second}" for rank, pairs in zip("AKQJT", split, strict=True) for first, second in pairs]
        for split in product(halves, repeat=5)
    ]
    exact = statistics.mean(row[1] for deal in deals for row in hand_equity_table(deal, board)[1:3])
    row = hand_equity_table(["AA"] + ["TT+"] * 9, board)[1]
    assert row[1] == pytest.approx(exact, abs=4 * row[5])
    assert 0 < row[5] <= 0.0005


def test_sampling_gives_up_with_advice_when_its_work_runs_out(monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_DRAWS", 3_000_000)
    with pytest.raises(PokerError, match="widen a range") as refusal:
        hand_equity_table(["99+"] * 10)
    assert refusal.value.code == "#NUM!"


def test_the_search_for_a_deal_agrees_with_trying_them_all():
    chooser = random.Random(1)
    verdicts = Counter()
    for _ in range(200):
        ranges = random_ranges(chooser, range(9), [3] * 4)
        possible = any(len({card for hand in hands for card in hand}) == 8 for hands in product(*ranges))
        seats = [set_up([weights_of(hands)], (), (), HOLDEM).seats[0] for hands in ranges]
        assert surely_undealable(seats) != possible
        verdicts[possible] += 1
    assert min(verdicts[True], verdicts[False]) > 30


def test_ten_ranges_that_share_one_card_are_listed():
    # Each player can hold the ace of spades in many ways, and otherwise only one hand.
    own = [(2 * player, 2 * player + 1) for player in range(10)]
    players = [weights_of({hand: 1} | {(card, 51): 1 for card in range(20, 51)}) for hand in own]
    board = (22, 31, 40, 45)
    exact = figures_of(list_deals(set_up(players, board, (), HOLDEM))[0], HOLDEM)[0]
    np.testing.assert_allclose(showdown(players, board).equity, exact, atol=1e-12)
