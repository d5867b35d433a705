"""Main and side pots, and what a player's cards are worth in them."""

from collections.abc import Sequence
from typing import NamedTuple

from xlpoker.cards.equity.methods import solve
from xlpoker.cards.equity.setup import Setup, known_seat, out_of_play
from xlpoker.histories.model import BOARD_SIZES, RIVER, Hand, Player


class Pot(NamedTuple):
    amount: float
    players: tuple[Player, ...]
    """Who can win it."""


def pots_of(stakes: dict[Player, int], contenders: Sequence[Player], dead: int) -> list[Pot]:
    """The main pot first, which has the dead money. What no contender has matched is left out."""
    pots, below = [], -dead
    for level in sorted({stakes[player] for player in contenders}):
        matched = sum(min(stake, level) for stake in stakes.values())
        pots.append(Pot(matched - below, tuple(player for player in contenders if stakes[player] >= level)))
        below = matched
    return pots


def pots_before_fees(hand: Hand) -> list[Pot]:
    stakes = {player: player.stake for player in hand.players}
    dead = hand.house_money + sum(player.dead for player in hand.players)
    *pots, last = pots_of(stakes, [player for player in hand.players if not player.folded], dead)
    # A player may fold with more in than anyone who stays.
    return [*pots, Pot(hand.pot - sum(pot.amount for pot in pots), last.players)]


def payments_by_pot(hand: Hand, pots: list[Pot]) -> list[list[tuple[Player, int]]] | None:
    """The site's payments from each pot, where they can be told apart. Sites list them from either end."""
    for listed in (hand.collections, hand.collections[::-1]):
        waiting = sorted(listed, key=lambda payment: payment[0].stake)
        groups = []
        for pot in pots:
            group: list[tuple[Player, int]] = []
            left = pot.amount
            while waiting and waiting[0][1] <= left and (not group or left > hand.fees):
                group.append(waiting.pop(0))
                left -= group[-1][1]
            if left > hand.fees or any(player not in pot.players for player, _ in group):
                break
            groups.append(group)
        if len(groups) == len(pots) and not waiting:
            return groups
    return None


def pots_after_fees(hand: Hand) -> list[Pot]:
    """Each pot as it was paid. Where the payments don't show that, the pots share the fees in proportion."""
    pots = pots_before_fees(hand)
    if hand.fees and len(pots) > 1 and (groups := payments_by_pot(hand, pots)):
        return [Pot(sum(paid for _, paid in group), pot.players) for pot, group in zip(pots, groups, strict=True)]
    kept = 1 - hand.fees / max(1, sum(pot.amount for pot in pots))
    return [Pot(pot.amount * kept, pot.players) for pot in pots]


def equities(hand: Hand, player: Player, street: int, pots: Sequence[Pot]) -> list[float] | None:
    """The player's exact share of each pot as the cards stood on that street. None if any that matter are unknown."""
    contenders, size = pots[0].players, BOARD_SIZES[street]
    # Runs share the cards that were out. In a game with two boards they don't, and each board is for half the pot.
    boards = list(dict.fromkeys(board[:size] for board in hand.boards))
    if not all(other.cards for other in contenders) or any(len(board) < size for board in boards):
        return None
    seats = tuple(known_seat(other.cards) for other in contenders)
    contested = tuple(tuple(map(contenders.index, pot.players)) for pot in pots if len(pot.players) > 1)
    shares = [0.0 if len(pot.players) > 1 else float(player in pot.players) for pot in pots]
    for board in boards if contested else ():
        dead = out_of_play(tuple({card for other in boards for card in other}.difference(board)), hand.game)
        setup = Setup(seats, tuple(sorted(board)), dead, hand.game, contested, (1.0,) * len(contested))
        for number, showdown in enumerate(solve(setup)):
            shares[number] += showdown.equity[contenders.index(player)] / len(boards)
    return shares


def worth(hand: Hand, player: Player, street: int, pots: Sequence[Pot]) -> float | None:
    """What the player gets back on average, if nobody bets after that street."""
    shares = equities(hand, player, street, pots)
    return None if shares is None else sum(share * pot.amount for share, pot in zip(shares, pots, strict=True))


def all_in_street(hand: Hand) -> int | None:
    """The street of the first all-in, if the betting ends on it too, with cards to come."""
    first = next((action.street for action in hand.actions if action.all_in), None)
    return first if first == hand.actions[-1].street != RIVER else None
