"""PokerStars, whose lines GGPoker and CoinPoker build on."""

import re
from functools import lru_cache

from xlpoker.cards.game import Game
from xlpoker.histories.balance import balance, cut_short
from xlpoker.histories.grammar import Grammar, Layout, Rules, heading, named, pattern, split_at
from xlpoker.histories.model import CHIPS, PLAY_MONEY, Hand, Tournament
from xlpoker.histories.notation import cards_of, currency_of, entry, game_and_limit, hundredths, time_of
from xlpoker.histories.replay import Replay

SITE = "PokerStars"
SEAT = r"\nSeat (\d\d?): (.{1,80}?) \(<amount> in chips"
TABLE = r"\nTable '(?P<table>.{0,200})' ?(?:(?P<size>\d\d?)-max)?(?P<kind>.{0,20}?)(?:Seat #(?P<button>\d\d?).*)?$"
BLINDS = pattern("<amount>/<amount>")
_ALL_IN = "(?: and is all-in| and has reached the <any> cap)?"

SAID: Rules = {
    r": folds(?: \[.*\])?": Replay.fold,
    ": checks": Replay.check,
    f": calls <amount>{_ALL_IN}": Replay.call,
    f": bets <amount>{_ALL_IN}": Replay.add,
    f": raises <any> to <amount>{_ALL_IN}": Replay.add_to,
    " collected <amount> from (?:main |side )?pot.{0,4}": Replay.collect,
    r": shows \[<cards>\].*": Replay.show,
    f": posts (?:the )?ante <amount>{_ALL_IN}": Replay.ante,
    f": posts small blind <amount>{_ALL_IN}": Replay.small_blind,
    f": posts (?:big|button) blind <amount>{_ALL_IN}": Replay.big_blind,
    f": posts small & big blinds <amount>{_ALL_IN}": Replay.both_blinds,
    f": (?:posts straddle|straddle|STRADDLE) <amount>{_ALL_IN}": Replay.straddle,
    r" cashed out the hand for <amount>(?: \|.*)?": Replay.cash_out,
}
TABLE_LINES: Rules = {
    r"\*\*\* <run> ?<street> \*\*\* +<board>": lambda replay, run, street, cards: replay.deal(street, cards, run),
    r"Dealt to <name> \[<cards>\]": named(Replay.hole_cards),
}


def _split_bounty(replay: Replay, names: str, bounty: int) -> None:
    for name in (sharers := names.split(", ")):
        named(Replay.win_bounty)(replay, name, bounty // len(sharers))


_GRAMMAR = Grammar(
    SEAT,
    ": ",
    SAID
    | {
        r" finished the tournament\.?": lambda replay, who: replay.finish(who, 0),  # While others can still enter.
        r" finished the tournament in <count>\w\w place\.?": Replay.finish,
        r" finished the tournament in <count>\w\w place and received <amount>\.?": Replay.finish,
        r" wins the tournament and receives <amount> - .*": lambda replay, who, prize: replay.finish(who, 1, prize),
        r" wins (?:the )?<amount> (?:bounty )?for (?:eliminating|splitting the elimination of) .*": Replay.win_bounty,
        r" (?:re-buys|takes the add-on) and receives \d+ chips for <amount>": Replay.rebuy,
    },
    TABLE_LINES | {"<name> split the <amount> bounty for eliminating .*": _split_bounty},
)
_HEADING = pattern(rf"[^:\n]+: +(?:\{{.{{0,99}}\}} +)?(.{{1,300}}?) - <time> ?\(?([A-Z]*).*{TABLE}")
_TOURNAMENT = pattern(
    r"(?:\w+ )?Tournament #(\d+), (?:(Freeroll|\S*\d\+[^ ]+(?: [A-Z]{3})?|\d+ ?(?:FPP|SC)) +(?:- )?)?"
    r"(.*?)(?: - .*Level \w+)? \(([^()]*)\)"
)
_CASH = pattern(r"(.*?) \((?:([A-Z5-7][^,$€£]*), )?(.*)\)")
_CAP = pattern("<amount> Cap")
_FEE = pattern(r"\| (Rake|Jackpot|Bingo|Fortune|Tax|JP Fee|Splash Fee) <amount>")
_MUCKED = pattern(r"^Seat (\d\d?): .* mucked \[<cards>\]")


def printed_fees(summary: str) -> dict[str, int]:
    lines = summary.split("\n", 2)
    if len(lines) < 2 or not lines[1].startswith("Total pot"):
        raise cut_short()
    return {name: hundredths(amount) for name, amount in _FEE.findall(lines[1])}


def show_mucked(replay: Replay, summary: str) -> None:
    """Only the summary has the cards that lost without being shown."""
    for seat, cards in _MUCKED.findall(summary) if "mucked [" in summary else ():
        for player in replay.hand.players:
            if player.seat == int(seat):
                replay.show(player, cards_of(cards))


def blinds_in(stakes: str) -> tuple[int, int]:
    found = BLINDS.search(stakes)
    return (hundredths(found[1]), hundredths(found[2])) if found else (0, 0)


@lru_cache(maxsize=256)
def _stakes(text: str) -> tuple[tuple[Game, str, str, int, int, Tournament | None], int]:
    """What the heading says of the game, and the cap. Mixed games name this hand's in brackets."""
    if found := _TOURNAMENT.fullmatch(text):
        number, buy_in, game, blinds = found.groups("")
        game = game.rpartition("(")[2].removesuffix(")")
        return (*game_and_limit(game), CHIPS, *blinds_in(blinds), entry(SITE, number, "", buy_in)), 0
    title, game, stakes = found.groups("") if (found := _CASH.fullmatch(text)) else (text, "", "")
    cap = hundredths(found[1]) if (found := _CAP.search(stakes)) else 0
    return (*game_and_limit(game or title), currency_of(stakes) or PLAY_MONEY, *blinds_in(stakes), None), cap


def _read(text: str) -> Replay:
    title, time, zone, table, size, kind, button = heading(_HEADING, text).groups()
    stakes, cap = _stakes(title)
    hand = Hand(time_of(time), zone, *stakes, table, int(size or 0))
    if "Play Money" in kind and not hand.tournament:
        hand.currency = PLAY_MONEY
    body, summary = split_at("*** SUMMARY ***", text)
    replay = _GRAMMAR.replay(hand, body, button, cap)
    show_mucked(replay, summary)
    return balance(replay, [sum(printed_fees(summary).values())])


# Hands in other languages are found too, so that they are reported.
_START = re.compile(r'PokerStars (?:\w+ ){0,3}?(?:(?:Hand|Game) #|Nr\. ?|№|n[.°º]{1,2} ?)(\d{1,30}) ?:(?!.{0,300}"\n)')
LAYOUT = Layout(SITE, _START, _read, ("PokerStars ",))
