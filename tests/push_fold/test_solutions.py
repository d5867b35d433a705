"""Known solutions, and what must hold for any."""

import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import xlpoker
from tests.push_fold.real_cards import Game, seats_in, settle
from xlpoker import PokerError, push_fold, push_fold_chart, push_fold_ev, push_fold_range, range_grid, range_pct
from xlpoker.cards.classes import CLASS_NAMES, CLASS_SIZES
from xlpoker.push_or_fold import exact, solver
from xlpoker.push_or_fold.orders import ORDERS
from xlpoker.push_or_fold.payoffs import payoffs_of
from xlpoker.push_or_fold.seating import seat_players
from xlpoker.push_or_fold.tree import tree_of

REFERENCE = json.loads((Path(__file__).parents[1] / "data" / "push-fold.json").read_text())
HANDS = list(CLASS_NAMES)
BUBBLE = Game([5000, 2500, 1500, 1000], 100, 200, 25, [50, 30, 20])


def ranges_of(table):
    return [row[:4] for row in table]


def random_game(seed):
    chance = random.Random(seed)
    stacks = [chance.choice([10, 25, 60, 100, 125, 225, 300, 300, 700, 1100]) for _ in range(chance.randint(2, 5))]
    stacks[chance.randrange(len(stacks))] = 800
    stacks[chance.randrange(len(stacks))] = 300
    payouts = chance.choice([None, [50, 30, 20], [9, 7, 5, 4, 3, 2, 1], [1]])
    bounties = chance.choice([None, [chance.choice([0, 5, 40]) for _ in stacks]])
    others = chance.choice([None, [400, 900]])
    return Game(
        stacks,
        chance.choice([0, 50, 100]),
        100,
        chance.choice([0, 25]),
        payouts,
        chance.choice([0, 100]),
        bounties,
        others,
    )


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: str(case["args"]))
def test_reference_shares(case):
    header, *rows = push_fold(*case["args"])
    assert header == ["Seat", "After", "Share", "Range", "Could gain", "Margin"]
    shares = {(seat, after): share for seat, after, share, *_ in rows}
    for seat, after, share in case["shares"]:
        assert shares[seat, after] == pytest.approx(share, abs=case["tolerance"]), (seat, after)
    for _, _, share, text, gain, _ in rows:
        assert range_pct(text) == pytest.approx(share, abs=1e-12)
        assert 0 <= gain <= (0.001 if len(rows) == 2 else 0.01)


@pytest.mark.parametrize(
    "case", [case for case in REFERENCE if "small_blind_wins" in case], ids=lambda c: str(c["args"])
)
def test_the_value_of_the_game_is_the_linear_programmes(case):
    table = case["args"]
    shoves = np.ravel(range_grid(push_fold_range(1, None, *table)))
    gains = np.array(push_fold_ev(HANDS, 1, None, None, *table))
    assert (shoves * gains) @ CLASS_SIZES / 1326 - 0.5 - table[3] == pytest.approx(case["small_blind_wins"], abs=3e-5)


FINAL_PRIZES = [10_000, 6500, 4800, 3600, 2700, 2000, 1500, 1150, 900]


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(Game([14, 31, 9, 22, 17, 12, 6, 25, 19], 0.5, 1, 0, FINAL_PRIZES, 1), marks=pytest.mark.slow),
        BUBBLE,
        *map(random_game, range(5)),
    ],
    ids=lambda game: str(game.stacks),
)
def test_a_hand_that_gains_more_than_the_margin_is_always_played_and_one_that_loses_more_never(game):
    seating = seat_players(game.stacks, range(1, len(game.stacks) + 1), *game[1:])
    worth = payoffs_of(seating, tree_of(seating)).blind_worth
    rows = push_fold(*game)[1:]
    # Every shove, and a sample of the calls.
    for seat, after, _, text, _, margin in [row for i, row in enumerate(rows) if not row[1] or i % 6 == 0]:
        chances, gains = np.ravel(range_grid(text)), np.array(push_fold_ev(HANDS, seat, after, None, *game))
        assert (chances[gains > margin] == 1).all(), (seat, after)
        assert (chances[gains < -margin] == 0).all(), (seat, after)
        assert margin / worth[seat - 1] <= solver.WANTED_MARGINS[len(seats_in(after))] + 1e-12, (seat, after)


def test_heads_up_the_reported_gain_is_the_exact_one():
    """The big blind's best answer, from the equity engine, hand by hand."""
    _, shove, call = push_fold([10, 10], 0.5, 1)
    equities, calls = np.ravel(xlpoker.range_equity_grid(shove[3])), np.ravel(range_grid(call[3]))
    examples = [f"{name[0]}s{name[1]}{'s' if name[2:] == 's' else 'h'}" for name in HANDS]
    shoved = np.array([xlpoker.range_combos(shove[3], hand) for hand in examples]) / 1225
    gains = 20 * equities - 9
    left = (shoved * (np.maximum(gains, 0) - calls * gains)) @ CLASS_SIZES / 1326
    assert left <= call[4] <= left + 1e-6


@pytest.mark.parametrize("seed", range(25))
def test_every_showdown_pays_what_a_dealer_would(seed):
    game = random_game(seed)
    seating = seat_players(game.stacks, range(1, len(game.stacks) + 1), *game[1:])
    tree = tree_of(seating)
    payoffs = payoffs_of(seating, tree)
    expected = []
    for players, _ in tree.endings:
        for order in ORDERS[len(players)]:
            strengths = dict(zip(players, order, strict=True))
            expected.append(settle(game, [3 - strengths.get(seat, 3) for seat in range(len(game.stacks))]))
    found = np.concatenate(payoffs.by_ending) * payoffs.blind_worth
    assert found == pytest.approx(expected - np.min(expected, axis=0), abs=1e-5)


@pytest.mark.parametrize("seed", range(4))
def test_scaling_the_chips_changes_nothing(seed):
    game = random_game(seed)
    scale = [0.01, 3, 1 / 7, 1e6][seed % 4]
    scaled = game._replace(
        stacks=[stack * scale for stack in game.stacks],
        small_blind=game.small_blind * scale,
        big_blind=game.big_blind * scale,
        ante=game.ante * scale,
        big_blind_ante=game.big_blind_ante * scale,
        bounties=game.bounties and [bounty * (1 if game.payouts else scale) for bounty in game.bounties],
        others=game.others and [stack * scale for stack in game.others],
    )
    table = push_fold(*game)
    solver._solve.cache_clear()
    assert push_fold(*scaled) == table


@pytest.mark.parametrize("others", [None, [7000, 300]])
def test_winner_take_all_is_chips(others):
    chips, money = push_fold(*BUBBLE[:4]), push_fold(*BUBBLE._replace(payouts=[1000], others=others))
    assert ranges_of(money) == ranges_of(chips)
    blind = 1000 * 200 / sum(BUBBLE.stacks + (others or []))
    assert [row[4] for row in money[1:]] == pytest.approx([row[4] * blind for row in chips[1:]])


def test_two_left_play_for_chips_whatever_the_prizes():
    assert ranges_of(push_fold([8, 13], 0.5, 1, 0, [65, 35, 20])) == ranges_of(push_fold([8, 13], 0.5, 1))


@pytest.mark.slow
def test_a_bounty_widens_the_call_only_if_the_shover_is_covered():
    def gains(shover, seat, bounty):
        bounties = [bounty * (other == shover) for other in range(1, 5)]
        callers = ["30%" if other == shover else "none" for other in range(1, 5)]
        return np.array(
            push_fold_ev(
                HANDS, seat, shover, callers, *BUBBLE._replace(stacks=[1000, 5000, 1500, 2500], bounties=bounties)
            )
        )

    calls = [gains(1, 4, bounty) > 0 for bounty in (0, 3, 10)]
    assert calls[0].sum() < calls[1].sum() < calls[2].sum()
    assert (calls[0] <= calls[1]).all()
    assert (calls[1] <= calls[2]).all()
    assert gains(2, 4, 10) == pytest.approx(gains(2, 4, 0), abs=0.05)


def test_a_player_all_in_from_posting_has_no_row_and_counts_among_the_three():
    table = [[9, 0.1, 9, 9], 0.5, 1, 0.25]
    assert [row[:2] for row in push_fold(*table)[1:]] == [[1, ""], [3, "2"], [3, "1, 2"], [4, "1, 2"], [4, "2, 3"]]
    assert range_pct(push_fold_range(2, None, *table)) == 1
    assert range_pct(push_fold_range(4, None, *table)) == 1, "the big blind has nothing more to call"
    assert push_fold_range(3, None, *table) == push_fold_range(3, 2, *table)
    assert push_fold_range(1, 2, *table) == push_fold_range(1, None, *table)
    assert push_fold([0.4, 0.9], 0.5, 1) == [["Seat", "After", "Share", "Range", "Could gain", "Margin"]]


def test_each_range_is_its_row_of_the_table():
    rows = push_fold(*BUBBLE)[1:]
    assert len(rows) == 13
    for seat, after, _, text, *_ in rows:
        as_cells = [other + 1 for other in reversed(seats_in(after))]
        assert push_fold_range(seat, after, *BUBBLE) == push_fold_range(seat, as_cells, *BUBBLE) == text


def test_a_satellite_leader_folds_aces_and_the_empty_range_reads_back():
    text = push_fold_range(4, 3, [1, 15, 20, 20], 0.5, 1, 0, [1, 1, 1])
    assert range_pct(text) == 0


def test_one_solution_serves_every_cell():
    solver._solve.cache_clear()
    push_fold(*BUBBLE)
    push_fold_range([1, 2, 3], None, *BUBBLE)
    push_fold_ev(HANDS, 4, 1, None, *BUBBLE)
    push_fold_ev("AA", 4, 1, "random", *BUBBLE)
    assert solver._solve.cache_info().misses == 1


def test_a_table_that_does_not_converge_says_so(monkeypatch):
    monkeypatch.setattr(solver, "_MORE_PLAYERS", [solver._MORE_PLAYERS[-1]._replace(rounds=3)])
    with pytest.raises(PokerError, match=r"did not converge: after 3 rounds, seat \d could still gain") as refusal:
        push_fold([11, 12, 13.37], 0.5, 1)
    assert refusal.value.code == "#NUM!"


def test_products_need_no_rounding_in_any_order():
    rng = np.random.default_rng(1)
    for terms in (13, 169, 1600):
        left, right = (
            exact.rounded(1 - rng.random((3, terms)) / 50, terms),
            exact.right_factor(1 - rng.random((terms, 2)) / 50),
        )
        whole = [(part * 2.0**30).astype(np.int64).astype(object) for part in (left, right)]
        assert [[int(value * 2.0**60) for value in row] for row in left @ right] == (whole[0] @ whole[1]).tolist()


@pytest.mark.slow
def test_another_processors_arithmetic_gives_the_same_table():
    table = [9, 14, 5, 21, 7], 0.5, 1, 0.1, [40, 25, 15, 10, 6, 4], 0, [2] * 5, [8, 30]
    code = f"import os; os.environ['OPENBLAS_CORETYPE'] = 'Nehalem'; import xlpoker; print(xlpoker.push_fold{table})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == str(push_fold(*table))


@pytest.mark.slow
def test_the_chart_agrees_with_single_tables():
    ante = 0.125
    for seat, side in ((1, "push"), (2, "call")):
        deepest = np.ravel(push_fold_chart(side, ante))
        for stack in (1.5, 8, 20):
            gains = np.array(push_fold_ev(HANDS, seat, seat - 1 or None, None, [stack, stack], 0.5, 1, ante))
            assert (deepest[gains > 0.005] >= stack).all()
            assert (deepest[gains < -0.03] < stack).all()


def test_six_three_suited_has_a_gap():
    assert push_fold_chart("push")[8][11] == 7.1
    plays = [push_fold_ev("63s", 1, None, None, [stack, stack], 0.5, 1) > 0 for stack in (2, 3, 6.5, 8)]
    assert plays == [True, False, True, False]
