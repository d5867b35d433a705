"""Winamax."""

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import SAID, TABLE, Fields, Grammar, find, printed_fees
from xlpoker.histories.model import Player
from xlpoker.histories.replay import Replay, to_total


def _raise_to(replay: Replay, player: Player, total: int) -> None:
    """The printed total includes the player's dead small blind."""
    to_total(Replay.add)(replay, player, total - (0 if replay.street else player.dead))


class Winamax(Grammar):
    site, unsigned = "Winamax", "EUR"
    start = r"Winamax Poker - .{1,300}? - HandId: #([\d-]{1,60})"
    marks = ("Winamax Poker - ",)
    heading = (  # An ante comes before the blinds.
        r"Winamax Poker - (?P<title>.{1,300}) - HandId: \S+ - (?P<game>.{1,60}) "
        r"\((?:[^/]{1,20}/(?=[^)]*/))?(?P<stakes>.{1,60})\) - <when> ?(?P<zone>[A-Z]*).*\n"
        r"Table:? '(?P<table>.{0,200})' \d\d?-max (?P<play>\(play money\))?.{0,20}?(?:Seat #(?P<button>\d\d?).*)?$"
    )
    titles = r'Tournament "(?P<name>.*)" buyIn: (?P<buy_in>.*) level.*', ".*"
    seat = r"\nSeat (\d\d?): <name> \(<amount>(?:, .{1,30})?\)$"
    said = SAID | {
        "raises <any> to <chips>": _raise_to,
        "posts small blind <amount> out of position": Replay.both_blinds,
        "posts big blind <amount> out of position(?: and is all-in)?": Replay.big_blind,
    }
    table = TABLE | {"(?i:Hold-up|Escape) .{0,30}?<amount>": Replay.house_money}

    def fields(self, text: str) -> Fields:
        fields = super().fields(text)
        if fields["title"].startswith("Tournament"):
            fields["number"] = find(r".*\((\d+)\)", fields["table"]) or fields["name"]
            fields["buy_in"] += "" if fields["play"] else "€"  # Some old hands leave the sign out.
        return fields

    def close(self, replay: Replay, summary: str) -> None:
        balance(replay, [sum(printed_fees(summary).values())], in_winnings=True)
