"""The hero's decisions in a hand, each with its price."""

from typing import NamedTuple

from xlpoker.histories.model import BOARD_SIZES, POSTS, RIVER, Action, Cards, Hand, Kind, Player
from xlpoker.histories.pots import equities, pots_of


class Decision(NamedTuple):
    street: int
    board: Cards
    pot: int
    """All that is in the middle before fees, but only as much of each bet as the hero can match."""
    to_call: int
    stack: int
    action: Action
    needed: float
    equity: float | None
    """Against the opponents who stay to the end of the street, if their cards are known."""
    call_ev: float | None
    """Against folding, before fees. Only where no betting can follow a call, since equity answers no other price."""


def decisions(hand: Hand) -> list[Decision]:
    hero, still_in, found = hand.players[hand.hero], list(hand.players), []
    put_in, totals, street = dict.fromkeys(hand.players, 0), dict.fromkeys(hand.players, 0), 0
    for place, action in enumerate(hand.actions):
        player = hand.players[action.player]
        if action.street != street:
            totals, street = dict.fromkeys(hand.players, 0), action.street
        if player is hero and action.kind not in POSTS:
            stack = hero.stack - put_in[hero]
            # A big blind that is all-in for less is still called in full, as far as an opponent can match it.
            deepest = max(other.stack - put_in[other] + totals[other] for other in still_in if other is not hero)
            level = max(*totals.values(), 0 if street or not any(totals.values()) else min(hand.big_blind, deepest))
            to_call = min(level - totals[hero], stack)
            unmatched = sum(max(0, total - totals[hero] - stack) for total in totals.values())
            pot = hand.house_money + sum(put_in.values()) - unmatched
            board, needed = hand.board[: BOARD_SIZES[street]], to_call / (pot + to_call) if to_call else 0.0
            hindsight = _hindsight(hand, place, put_in | {hero: put_in[hero] + to_call}, to_call)
            found.append(Decision(street, board, pot, to_call, stack, action, needed, *hindsight))
        if action.kind is Kind.FOLD and len(still_in) > 2:
            still_in.remove(player)
        put_in[player] += action.amount
        totals[player] = action.total
    return found


def _hindsight(hand: Hand, place: int, put_in: dict[Player, int], to_call: int) -> tuple[float | None, float | None]:
    """`put_in` is as it would be after a call."""
    hero, street = hand.players[hand.hero], hand.actions[place].street
    folds = {action.player: at for at, action in enumerate(hand.actions) if action.kind is Kind.FOLD}
    still_in = [player for player in hand.players if player is not hero and folds.get(player.index, place + 1) > place]
    staying = [
        player for player in still_in if player.index not in folds or hand.actions[folds[player.index]].street > street
    ]
    opponents = staying or still_in
    stakes = {player: amount - player.dead for player, amount in put_in.items()}
    for player in opponents:  # Those who are yet to act come along.
        stakes[player] = min(player.stack - player.dead, max(stakes[player], stakes[hero]))
    dead = hand.house_money + sum(player.dead for player in hand.players)
    pots = [pot for pot in pots_of(stakes, [hero, *opponents], dead) if hero in pot.players]
    whole = sum(pot.amount for pot in pots)
    if not opponents or whole <= 0 or (shares := equities(hand, hero, street, pots)) is None:
        return None, None
    fair = sum(share * pot.amount for share, pot in zip(shares, pots, strict=True))
    all_in = put_in[hero] == hero.stack or all(stakes[player] == player.stack - player.dead for player in opponents)
    return fair / whole, fair - to_call if to_call and (all_in or street == RIVER) else None
