"""888poker, whose lines are much like partypoker's older ones."""

import re

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import Grammar, Layout, heading, pattern
from xlpoker.histories.model import CHIPS, PLAY_MONEY, Hand
from xlpoker.histories.notation import currency_of, entry, game_and_limit, time_of
from xlpoker.histories.replay import Replay
from xlpoker.histories.sites.partypoker import SAID, SEAT, SUM, TABLE_LINES
from xlpoker.histories.sites.pokerstars import blinds_in

SITE = "888poker"

_GRAMMAR = Grammar(
    SEAT,
    " ",
    SAID | {f" collected{SUM}": Replay.collect, r" posts dead blind \[<amount> \+ <amount>\]": Replay.both_blinds},
    TABLE_LINES,
)
_HEADING = pattern(
    r".*\n(.{1,60}) Blinds (.{1,60}?)(?: Jackpot table)? - \*\*\* (\d\d) (\d\d) (\d{4}) ([\d:]{8})\n"
    r"(?:Tournament #(?P<number>\d+) (?P<buy_in>.{0,60}?)(?: - Table #\d+)?|Table (?P<table>.{0,200}?))"
    r"(?: (?P<size>\d\d?) Max)? \((?P<kind>[\w ]{1,20})\)\nSeat (?P<button>\d\d?) is the button"
)


def _read(text: str) -> Replay:
    head = heading(_HEADING, text)
    stakes, game, day, month, year, clock = head.groups()[:6]
    currency = currency_of(stakes) if head["kind"] == "Real Money" else PLAY_MONEY
    hand = Hand(time_of(f"{year} {month} {day} {clock}"), "", *game_and_limit(game), currency, *blinds_in(stakes))
    hand.table, hand.table_size = head["table"] or "", int(head["size"] or 0)
    if head["number"]:  # Its chips have dollar signs too.
        hand.currency, hand.tournament = CHIPS, entry(SITE, head["number"], "", head["buy_in"])
    return balance(_GRAMMAR.replay(hand, text, head["button"]), None)


LAYOUT = Layout(
    SITE,
    re.compile(r"\*\*\*\*\* (?:888|Cassava|LuckyAce|Pacific).{0,30} Hand History for Game (\d{1,30})"),
    _read,
    (" Hand History for Game",),
)
