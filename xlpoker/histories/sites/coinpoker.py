"""CoinPoker."""

import re

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import Grammar, Layout, heading, pattern, split_at
from xlpoker.histories.model import CHIPS, Hand, Tournament
from xlpoker.histories.notation import currency_of, game_and_limit, hundredths, time_of
from xlpoker.histories.replay import Replay
from xlpoker.histories.sites.pokerstars import SAID, SEAT, TABLE_LINES, blinds_in, printed_fees

SITE = "CoinPoker"

_GRAMMAR = Grammar(
    SEAT,
    ": ",
    SAID | {": ALLIN <amount>": Replay.add, ": (?:posts auto big blind|AUTOBB) <amount>": Replay.big_blind},
    TABLE_LINES,
)
_HEADING = pattern(
    r"[^:\n]+: (.{1,60}?) \((.{1,80})\) (?:- )?<time> ?(\S*).*\n"
    r"(?:Table|Tournament '(?P<event>.{0,200})') '(?P<table>.{0,200})' (?P<size>\d\d?)-max"
    r".{0,20}?Seat #(?P<button>\d\d?)"
)
_SPLASH = pattern("^(?:MEGA )?SPLASH dropped <amount>$")


def _read(text: str) -> Replay:
    head = heading(_HEADING, text)
    game = game_and_limit(re.sub("(?i)bomb ?pot", "", head[1]))
    hand = Hand(time_of(head[3]), head[4], *game, currency_of(head[2]), *blinds_in(head[2]))
    hand.table, hand.table_size = head["table"], int(head["size"])
    if head["event"] is not None:
        hand.currency, hand.tournament = CHIPS, Tournament(SITE, head["table"], head["event"])
    body, summary = split_at("*** SUMMARY ***", text)
    return balance(
        _GRAMMAR.replay(hand, body, head["button"]),
        [sum(printed_fees(summary).values())],
        splash=sum(map(hundredths, _SPLASH.findall(body))),
        unmarked_cash_outs=not hand.tournament,
    )


LAYOUT = Layout(SITE, re.compile(r"CoinPoker Hand #(\d{1,30}):"), _read, ("CoinPoker Hand #",))
