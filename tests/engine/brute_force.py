"""Equity by the rules alone: every deal and every runout, in exact fractions, sharing no code with the engine."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod

HOLE_CARDS = {"holdem": 2, "shortdeck": 2, "omaha": 4, "omaha5": 5, "omaha6": 6, "omaha8": 4, "omaha5hilo": 5}
OMAHA_GAMES = [game for game, hole in HOLE_CARDS.items() if hole > 2]
HI_LO_GAMES = ["omaha8", "omaha5hilo"]
CATEGORY_OF_SHAPE = {(4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1, (1, 1, 1, 1, 1): 0}


@cache
def value_of(ranks, suited, short_deck=False):
    """Something that sorts as five cards do. `ranks` is rising."""
    counts = Counter(ranks)
    order = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    category = CATEGORY_OF_SHAPE[tuple(counts[rank] for rank in order)]
    if ranks == ((4, 5, 6, 7, 12) if short_deck else (0, 1, 2, 3, 12)):
        return 8 if suited else 4, [ranks[3]]
    if category == 0 and ranks[4] - ranks[0] == 4:
        return 8 if suited else 4, [ranks[4]]
    if suited:
        return 6.5 if short_deck else 5, order
    return category, order


def best_value(hand, board, game="holdem"):
    if game in OMAHA_GAMES:
        fives = (sorted(two + three) for two in combinations(hand, 2) for three in combinations(board, 3))
    else:
        fives = combinations(sorted((*hand, *board)), 5)
    return max(
        value_of(
            (a // 4, b // 4, c // 4, d // 4, e // 4), a % 4 == b % 4 == c % 4 == d % 4 == e % 4, game == "shortdeck"
        )
        for a, b, c, d, e in fives
    )


def best_low(hand, board):
    """The five numbers of the best eight-or-better low, highest first, so that the least wins; or None."""
    fives = (two + three for two in combinations(hand, 2) for three in combinations(board, 3))
    numbers = (sorted({1 if card // 4 == 12 else card // 4 + 2 for card in five}, reverse=True) for five in fives)
    return min((low for low in numbers if len(low) == 5 and low[0] <= 8), default=None)


def winners_of(highs, lows):
    """Who wins the pot, or each half of it, from each contender's best high hand and low hand."""
    halves = [[player for player in highs if highs[player] == max(highs.values())]]
    if qualified := [low for low in lows.values() if low]:
        halves.append([player for player in lows if lows[player] == min(qualified)])
    return tuple(map(tuple, halves))


def deck_of(game):
    return list(range(16 if game == "shortdeck" else 0, 52))


def showdown(ranges, board=(), dead=(), game="holdem", pot=None):
    """Lists of equity, win, split and lose, or None if there is no deal. A range is {cards: weight}."""
    value = cache(lambda hand, runout: best_value(hand, (*board, *runout), game))
    low = cache(lambda hand, runout: game in HI_LO_GAMES and best_low(hand, (*board, *runout)))
    deck = set(deck_of(game)) - {*board, *dead}
    pot = range(len(ranges)) if pot is None else pot
    outcomes = Counter()
    for hands in product(*ranges):
        held = [card for hand in hands for card in hand]
        if len(set(held)) < len(held) or not deck.issuperset(held):
            continue
        weight = prod(Fraction(weights[hand]) for weights, hand in zip(ranges, hands, strict=True))
        runouts = Counter()
        for runout in combinations(sorted(deck.difference(held)), 5 - len(board)):
            sides = ({player: best(hands[player], runout) for player in pot} for best in (value, low))
            runouts[winners_of(*sides)] += 1
        for winners, count in runouts.items():
            outcomes[winners] += count * weight
    if not (total := sum(outcomes.values())):
        return None

    def share(player, parts):
        return sum(Fraction(player in winners, len(winners) * len(parts)) for winners in parts)

    payoffs = (lambda won: won, lambda won: won == 1, lambda won: 0 < won < 1, lambda won: won == 0)
    return [
        [
            float(sum(payoff(share(player, parts)) * count for parts, count in outcomes.items()) / total)
            for player in range(len(ranges))
        ]
        for payoff in payoffs
    ]
