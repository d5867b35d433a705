"""CoinPoker."""

from functools import partial

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import SAID, TABLE, Grammar, printed_fees
from xlpoker.histories.model import HandError, Reason
from xlpoker.histories.pots import all_in_street, payments_by_pot, pots_after_fees, pots_before_fees, worth
from xlpoker.histories.replay import Replay

_LOWEST_CASH_OUT = 0.9
"""The smallest share of a hand's worth that is believed to be a cash-out."""


class CoinPoker(Grammar):
    site, colon, unsigned = "CoinPoker", ":", ""
    start = r"CoinPoker Hand #(\d{1,30}):"
    marks = ("CoinPoker Hand #",)
    heading = (
        r"[^:\n]+: (?P<game>.{1,60}?) \((?P<stakes>.{1,80})\) (?:- )?<when> ?(?P<zone>\S*).*\n"
        r"(?:Table '(?P<table>.{0,200})'|Tournament '(?P<name>.{0,200})' '(?P<number>.{1,200})') \d\d?-max"
        r".{0,20}?Seat #(?P<button>\d\d?)"
    )
    said = SAID | {"AUTOBB <chips>": Replay.big_blind}
    table = TABLE | {"(?:MEGA )?SPLASH dropped <amount>": Replay.house_money}

    def close(self, replay: Replay, summary: str) -> None:
        splash, replay.hand.house_money = replay.hand.house_money, 0  # It is in no collection.
        balance(replay, [sum(printed_fees(summary).values())], on_gap=partial(_find_cash_outs, replay, splash))
        if splash:
            _share(replay, splash)


def _find_cash_outs(replay: Replay, splash: int) -> None:
    """A collection of a little less than the hand was worth at the all-in is a cash-out."""
    hand = replay.hand
    if hand.tournament or (street := all_in_street(hand)) is None:
        return
    pots = pots_after_fees(hand)
    for player in pots[0].players:
        amount = sum(paid for payee, paid in hand.collections if payee is player)
        fair = worth(hand, player, street, pots) or 0
        if amount and _LOWEST_CASH_OUT * fair - 1 <= amount <= fair + splash + 1:
            hand.collections = [payment for payment in hand.collections if payment[0] is not player]
            replay.cash_out(player, amount)


def _share(replay: Replay, splash: int) -> None:
    """The main pot's winners share it as they share that pot, but an odd cent there earns no more here."""
    hand, pots = replay.hand, pots_before_fees(replay.hand)
    groups = [hand.collections] if len(pots) == 1 else payments_by_pot(hand, pots)
    if not groups:
        raise HandError(Reason.UNBALANCED, "The hand doesn't show who won the main pot, and the house money with it.")
    hand.house_money, winners = splash, list(groups[0])
    weights = [max(other for _, other in winners if other <= amount + 1) for _, amount in winners]
    for place, (player, amount) in enumerate(winners):
        share = round(splash * weights[place] / sum(weights[place:]))
        hand.collections[hand.collections.index((player, amount))] = player, amount + share
        player.collected += share
        player.won += 0 if player in replay.cashed_out else share
        splash -= share
