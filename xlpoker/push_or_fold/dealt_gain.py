"""What a hand gains by going all-in, from real cards: exactly heads-up, and otherwise over a sample of deals.

The sample is always the same, and leaves a standard error near 0.03 big blinds at 10 big blinds deep.
"""

from collections.abc import Sequence

import numpy as np

from xlpoker.cards.combos import COMBO_BITS, COMBO_CARDS, COMBO_OF, Indices, Weights
from xlpoker.cards.deck import COMBO_COUNT, DECK_SIZE
from xlpoker.cards.equity.preflop import BOARDS, versus
from xlpoker.cards.evaluator.batch import Boards
from xlpoker.cards.game import HOLDEM
from xlpoker.maths.seeded import Floats, RandomStream
from xlpoker.push_or_fold.orders import ORDERS
from xlpoker.push_or_fold.payoffs import Payoffs
from xlpoker.push_or_fold.tree import Tree
from xlpoker.registry import NA, PokerError

_DEALS = 250_000
_TRIES_AT_ONCE = 50_000
_MOST_BATCHES = 100
_FEWEST_DEALS = 20_000
_OPPONENTS_HANDS = 1225
_BOARD_CARDS = 5


def dealt_gain(tree: Tree, payoffs: Payoffs, strategy: Floats, row: int, hand: Weights) -> float:
    """`strategy` is [decision, combination], and `row` is the decision that `hand` faces."""
    seat, after = tree.decisions[row]
    taken = next(ending.decisions for ending in tree.endings if ending.decisions[seat] == row)
    earlier = [
        np.ones(COMBO_COUNT) if decision is None else strategy[decision] if other in after else 1 - strategy[decision]
        for other, decision in enumerate(taken[:seat])
    ]
    if len(taken) == 2:
        gain = _heads_up(tree, payoffs, strategy, row, hand)
    else:
        # A seat that never folds here is dealt any two cards when it is said to have folded.
        ranges = [weights if weights.any() else np.ones(COMBO_COUNT) for weights in (*earlier, hand)]
        gain = _sampled(tree, payoffs, strategy, row, ranges)
    return gain * float(payoffs.blind_worth[seat])


def _no_deal() -> PokerError:
    return PokerError(NA, "hand and callers need the same cards, so that they can hardly or never be dealt together.")


def _heads_up(tree: Tree, payoffs: Payoffs, strategy: Floats, row: int, hand: Weights) -> float:
    seat = tree.decisions[row].seat
    results = {ending.players: payoffs.by_ending[i][:, seat] for i, ending in enumerate(tree.endings)}
    in_pot = strategy[1 - row] if len(strategy) == 2 else np.ones(COMBO_COUNT)
    (held,), (theirs,) = hand.nonzero(), in_pot.nonzero()
    boards = versus(held, theirs, in_pot[theirs]) if len(theirs) else np.zeros((3, len(held)))
    wins, splits, losses = (boards * (hand[held] / hand.sum())).sum(axis=1) / (BOARDS * _OPPONENTS_HANDS)
    shared, *first_and_second = results[0, 1]
    met = wins + splits + losses
    showdown = splits * shared + wins * first_and_second[seat] + losses * first_and_second[1 - seat]
    (folded,) = results[(1 - seat,)]
    if seat == 0:
        return float(showdown + (1 - met) * results.get((0,), [0.0])[0] - folded)
    if not met:
        raise _no_deal()
    return float(showdown / met - folded)


def _sampled(tree: Tree, payoffs: Payoffs, strategy: Floats, row: int, ranges: Sequence[Weights]) -> float:
    seat, after = tree.decisions[row]
    seats = len(tree.endings[0].decisions)
    # Both are looked up by the seats that are all-in, as bits. A finish is each seat's place, in base 3.
    all_in_chance = np.vstack([strategy, np.zeros(COMBO_COUNT), np.ones(COMBO_COUNT)])
    rows = np.zeros((seats, 1 << seats), np.intp)
    results = np.zeros((1 << seats, 27))
    for (players, decisions), by_order in zip(tree.endings, payoffs.by_ending, strict=True):
        bits = sum(1 << player for player in players)
        for other, decision in enumerate(decisions):
            rows[other, bits % (1 << other)] = len(strategy) + (other in players) if decision is None else decision
        finishes = [int("".join(map(str, order)), 3) for order in ORDERS[len(players)]]
        results[bits, finishes] = by_order[:, seat]

    draws, total, deals = RandomStream(0), 0.0, 0
    for _ in range(_MOST_BATCHES):
        combos, board = _deal(draws, ranges, seats)
        strengths = Boards.completing((), board).strengths(HOLDEM, COMBO_CARDS.T[:, combos])
        luck = draws.uniform(*combos.shape)
        for goes_in, sign in ((1, 1), (0, -1)):
            all_in = np.full(combos.shape[1], sum(1 << other for other in after) | goes_in << seat, np.intp)
            for other in range(seat + 1, seats):
                all_in += (luck[other] < all_in_chance[rows[other, all_in], combos[other]]) * (1 << other)
            shown = strengths * (all_in >> np.arange(seats)[:, None] & 1).astype(np.int16)
            finish = np.zeros_like(all_in)
            for strength in shown:
                finish = np.where(strength > 0, 3 * finish + (shown > strength).sum(axis=0, dtype=np.intp), finish)
            total += sign * float(results[all_in, finish].sum())
        if (deals := deals + combos.shape[1]) >= _DEALS or not deals:
            break
    if deals < _FEWEST_DEALS:
        raise _no_deal()
    return total / deals


def _deal(draws: RandomStream, ranges: Sequence[Weights], seats: int) -> tuple[Indices, Indices]:
    """[seat, deal] and [board card, deal]. The first seats are dealt from the ranges, and clashes are dropped."""
    combos = np.empty((0, _TRIES_AT_ONCE), np.intp)
    used = np.zeros(_TRIES_AT_ONCE, np.uint64)
    for weights in ranges:
        running = np.cumsum(weights)
        drawn = running.searchsorted(draws.uniform(len(used)) * running[-1])
        apart = used & COMBO_BITS[drawn] == 0
        combos, used = np.vstack([combos, drawn])[:, apart], (used | COMBO_BITS[drawn])[apart]
    keys = draws.uniform(len(used), DECK_SIZE)
    np.put_along_axis(keys, COMBO_CARDS[combos.T].reshape(len(used), 2 * len(ranges)), 2, axis=1)
    cards = keys.argsort(axis=1).T[: _BOARD_CARDS + 2 * (seats - len(ranges))]
    later = COMBO_OF[cards[_BOARD_CARDS::2], cards[_BOARD_CARDS + 1 :: 2]]
    return np.vstack([combos, later]), np.ascontiguousarray(cards[:_BOARD_CARDS])
