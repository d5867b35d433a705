"""GGPoker."""

import re

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import Grammar, Layout, heading, pattern, split_at
from xlpoker.histories.model import CHIPS, PLAY_MONEY, Hand, Tournament
from xlpoker.histories.notation import currency_of, game_and_limit, time_of
from xlpoker.histories.replay import Replay
from xlpoker.histories.sites.pokerstars import SAID, SEAT, TABLE, TABLE_LINES, blinds_in, printed_fees

SITE = "GGPoker"

_GRAMMAR = Grammar(
    SEAT,
    ": ",
    SAID
    | {
        ": posts missed blind <amount>": Replay.dead_blind,
        ": Bet & Muck <amount>": Replay.add,
        ": Bet & Muck folds": Replay.fold,
        r": (?:Receives Cashout|.{0,40}compensation[^(]{0,40}) \(<amount>\)": Replay.receive,
        r": (?:Pays Cashout Risk|pay premium of all-in insurance) \(<amount>\)": Replay.pay,
    },
    TABLE_LINES | {"Cash Drop to Pot : total <amount>": Replay.house_money},
)
_HEADING = pattern(rf"[^:\n]+: (.{{1,300}}) - <time>.*{TABLE}")
# Nothing parts a tournament's name from its game, and the name may hold a game's too.
_TOURNAMENT = pattern(
    r"Tournament #(\d+), (?:(.*) )?"
    r"((?:Hold'em|Omaha|Short ?Deck|PLO)\b(?:.(?!Hold'em|Omaha|PLO))*?) +- Level ?\d+ ?(.*)"
)


def _read(text: str) -> Replay:
    head = heading(_HEADING, text)
    if found := _TOURNAMENT.fullmatch(head[1]):
        number, name, game, stakes = found.groups("")
        game, currency, tournament = game.replace("(NL postflop)", "NL"), CHIPS, Tournament(SITE, number, name)
    else:
        game, _, stakes = head[1].partition("(")
        currency, tournament = currency_of(stakes) or PLAY_MONEY, None
    hand = Hand(time_of(head[2]), "", *game_and_limit(game), currency, *blinds_in(stakes), tournament)
    hand.table, hand.table_size = head["table"], int(head["size"] or 0)
    body, summary = split_at("*** SUMMARY ***", text)
    fees = printed_fees(summary)
    total = sum(fees.values())
    replay = _GRAMMAR.replay(hand, body, head["button"])
    # Tax is sometimes printed but not taken.
    balance(replay, [total, total - fees.get("Tax", 0)] if fees else None)
    if not (fees or hand.fees or tournament) and hand.board:
        hand.note = "GGPoker printed no rake in this hand, and its winnings are from before the rake."
    return replay


LAYOUT = Layout(SITE, re.compile(r"Poker Hand #(?<![^\n]Poker Hand #)(\w{1,30}):"), _read, ("Poker Hand #",))
