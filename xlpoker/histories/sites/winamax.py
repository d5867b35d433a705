"""Winamax."""

import re

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import Grammar, Layout, heading, named, pattern, split_at
from xlpoker.histories.model import CHIPS, PLAY_MONEY, Hand, Player
from xlpoker.histories.notation import amounts, currency_of, entry, game_and_limit, time_of
from xlpoker.histories.replay import Replay
from xlpoker.histories.sites.pokerstars import printed_fees

SITE = "Winamax"
_ALL_IN = "(?: and is all-in)?"


def _raise_to(replay: Replay, player: Player, total: int) -> None:
    """The printed total includes the player's dead small blind."""
    replay.add_to(player, total - (0 if replay.street else player.dead))


_GRAMMAR = Grammar(
    r"\nSeat (\d\d?): <name> \(<amount>(?:, .{1,30})?\)$",
    " ",
    {
        " folds": Replay.fold,
        " checks": Replay.check,
        f" calls <amount>{_ALL_IN}": Replay.call,
        f" bets <amount>{_ALL_IN}": Replay.add,
        f" raises <any> to <amount>{_ALL_IN}": _raise_to,
        " collected <amount> from (?:main |side )?pot.{0,8}": Replay.collect,
        r" shows \[<cards>\].*": Replay.show,
        f" posts ante <amount>{_ALL_IN}": Replay.ante,
        f" posts small blind <amount>{_ALL_IN}": Replay.small_blind,
        " posts small blind <amount> out of position": Replay.dead_blind,
        f" posts big blind <amount>(?: out of position)?{_ALL_IN}": Replay.big_blind,
        f" (?:posts )?straddles? <amount>{_ALL_IN}": Replay.straddle,
    },
    {
        r"\*\*\* <street> \*\*\*:? <board>": Replay.deal,
        r"Dealt to <name> \[<cards>\]": named(Replay.hole_cards),
        "(?i:Hold-up) .{0,30}?<amount>": Replay.house_money,
    },
)
_HEADING = pattern(
    r"Winamax Poker - (.{1,300}) - HandId: \S+ - (.{1,60}) \((.{1,60})\) - <time> ?([A-Z]*).*\n"
    r"Table:? '(?P<table>.{0,200})' (?P<size>\d\d?)-max (?P<kind>.{0,20}?)Seat #(?P<button>\d\d?)"
)
_TOURNAMENT = pattern(r'Tournament "(.*)" buyIn: (.*) level.*')


def _read(text: str) -> Replay:
    head = heading(_HEADING, text)
    currency = PLAY_MONEY if "play money" in head["kind"] else currency_of(head[3]) or "EUR"
    small, big = [0, 0, *amounts(head[3])][-2:]  # An ante comes first.
    hand = Hand(time_of(head[4]), head[5], *game_and_limit(head[2]), currency, small, big)
    hand.table, hand.table_size = head["table"], int(head["size"])
    if found := _TOURNAMENT.fullmatch(head[1]):
        number = "".join(re.findall(r"\((\d+)\)", hand.table)[-1:]) or found[1]
        # Some old hands leave the euro sign out.
        buy_in = found[2] + "€" * (currency != PLAY_MONEY)
        hand.currency, hand.tournament = CHIPS, entry(SITE, number, found[1], buy_in)
    body, summary = split_at("*** SUMMARY ***", text)
    replay = _GRAMMAR.replay(hand, body, head["button"])
    return balance(replay, [sum(printed_fees(summary).values())], in_winnings=True)


LAYOUT = Layout(SITE, re.compile(r"Winamax Poker - .{1,300}? - HandId: #([\d-]{1,60})"), _read, ("Winamax Poker",))
