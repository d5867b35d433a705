"""Slow, plain versions of the tournament models, which share no code with the product."""

import functools
import itertools
import math
import random
from fractions import Fraction


def every_order(stacks, payouts):
    """ICM by summing every finishing order, in exact fractions. Players with no chips share the last places."""
    prizes = [*map(Fraction, payouts), *[Fraction(0)] * len(stacks)][: len(stacks)]
    alive = [i for i, stack in enumerate(stacks) if stack]
    out = len(stacks) - len(alive)
    equities = [Fraction(0) if stack else sum(prizes[len(alive) :]) / out for stack in stacks]
    for order in itertools.permutations(alive):
        chance, left = Fraction(1), sum(map(Fraction, stacks))
        for player in order:
            chance *= Fraction(stacks[player]) / left
            left -= Fraction(stacks[player])
        for player, prize in zip(order, prizes, strict=False):
            equities[player] += chance * prize
    return equities


def by_groups(groups, payouts, number=float):
    """ICM for a large field made of a few (stack, players) groups: one player's equity in each group."""
    stacks, sizes = zip(*groups, strict=True)
    equities, chances = [0] * len(groups), {sizes: number(1)}
    for prize in payouts[: sum(sizes)]:
        after = {}
        for left, chance in chances.items():
            chips = [number(stack) * count for stack, count in zip(stacks, left, strict=True)]
            for group in (group for group, count in enumerate(left) if count):
                wins = chance * (chips[group] / sum(chips))
                equities[group] += wins * prize / sizes[group]
                key = (*left[:group], left[group] - 1, *left[group + 1 :])
                after[key] = after.get(key, 0) + wins
        chances = after
    return equities


def after_showdown(stacks, bets, antes, ranking):
    """Stacks after a hand, paid out chip by chip: the n-th chips bet go to the best hand that bet an n-th."""
    after = [stack - bet - ante for stack, bet, ante in zip(stacks, bets, antes, strict=True)]
    after[ranking[0]] += sum(antes)
    for chip in range(1, max(bets) + 1):
        winner = next(player for player in ranking if bets[player] >= chip)
        after[winner] += sum(bet >= chip for bet in bets)
    return after


def shove_outcomes(stacks, hero, villain, blinds, antes):
    """Whole-chip stacks after hero folds, wins and loses. Players count from 0."""
    folding = list(blinds)
    folding[villain] = stacks[villain] - antes[villain]
    calling = list(folding)
    calling[hero] = stacks[hero] - antes[hero]
    hands = [(folding, [villain]), (calling, [hero, villain]), (calling, [villain, hero])]
    return [after_showdown(stacks, bets, antes, ranking) for bets, ranking in hands]


def equity_to_call(stacks, payouts, hero, villain, blinds, antes, bounty=0):
    fold, win, lose = shove_outcomes(stacks, hero, villain, blinds, antes)
    prize = bounty if win[villain] == 0 else 0
    fold, win, lose = (every_order(after, payouts)[hero] for after in (fold, win, lose))
    return (fold - lose) / (win + prize - lose)


def equity_to_call_multiway(stacks, payouts, blinds, antes, bounty):
    """Hero is player 0 and villain 1. Whoever can't fold stays in, and every order of the hands is played out."""
    bets = [blinds[0], stacks[1] - antes[1], *blinds[2:]]
    staying = [i for i in range(2, len(stacks)) if bets[i] in (max(bets), stacks[i] - antes[i])]
    calling = [min(max(bets), stacks[0] - antes[0]), *bets[1:]]

    def worth(bets, ranking):
        after = [stack - bet - ante for stack, bet, ante in zip(stacks, bets, antes, strict=True)]
        last_pot_of_villain = None
        for chip in range(1, max(antes) + 1):
            winner = next(player for player in ranking if bets[player] or antes[player] >= chip)
            after[winner] += sum(ante >= chip for ante in antes)
        for chip in range(1, max(bets) + 1):
            winner = next(player for player in ranking if bets[player] >= chip)
            after[winner] += sum(bet >= chip for bet in bets)
            last_pot_of_villain = winner if chip <= bets[1] else last_pot_of_villain
        assert sum(after) == sum(stacks)
        # Those who bust keep a vanishing stack that ranks them by what they began with.
        speck = Fraction(1, 10**20)
        ranked = [
            now or speck ** (1 + sum(other > then for other in stacks)) for now, then in zip(after, stacks, strict=True)
        ]
        return every_order(ranked, payouts)[0] + bounty * (after[1] == 0 and last_pot_of_villain == 0)

    def mean(bets, rankings):
        return sum(worth(bets, ranking) for ranking in rankings) / len(rankings)

    orders = list(itertools.permutations([0, 1, *staying]))
    fold = mean(bets, list(itertools.permutations([1, *staying])))
    win = mean(calling, [order for order in orders if order.index(0) < order.index(1)])
    lose = mean(calling, [order for order in orders if order.index(0) > order.index(1)])
    return min(1, max(0, (fold - lose) / (win - lose)))


@functools.cache
def prize_list(buy_in, entrants, share_paid):
    paid = max(1, math.floor(Fraction(str(share_paid)) * entrants + Fraction(1, 2)))
    weights = [1 / place**1.1 for place in range(1, paid + 1)]
    total = sum(weights)
    return [buy_in + buy_in * (entrants - paid) * weight / total for weight in weights]


def outcomes(buy_in, fee, entrants, share_paid, roi):
    """One tournament's possible profits, and their chances."""
    prizes, cost = prize_list(buy_in, entrants, share_paid), buy_in + fee
    each = cost * (1 + roi) / sum(prizes)
    return [-cost, *(prize - cost for prize in prizes)], [1 - each * len(prizes), *[each] * len(prizes)]


def play(order, runs):
    """(profit, bankroll needed) of each run through a list of tournaments, one entry at a time."""
    chooser = random.Random(7)
    columns = [chooser.choices(*outcomes(*event), k=runs) for event in order]
    costs = [buy_in + fee for buy_in, fee, *_ in order]
    played = []
    for results in zip(*columns, strict=True):
        before = list(itertools.accumulate(results, initial=0))
        played.append((before[-1], max(cost - money for cost, money in zip(costs, before, strict=False))))
    return played
