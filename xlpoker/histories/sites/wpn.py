"""The Winning Poker Network, with Americas Cardroom. Its layout before 2019 is unrelated to the present one."""

import re

from xlpoker.histories.balance import balance, cut_short
from xlpoker.histories.grammar import Grammar, Layout, heading, named, pattern, split_at
from xlpoker.histories.model import CHIPS, PLAY_MONEY, Cards, Hand, Player, Tournament
from xlpoker.histories.notation import amounts, cards_of, currency_of, game_and_limit, hundredths, time_of
from xlpoker.histories.replay import Replay
from xlpoker.histories.sites.pokerstars import blinds_in, printed_fees, show_mucked

SITE = "WPN"
_JACKPOT_FEE = 25
"""What jackpot tables once took without printing it."""
_ALL_IN = "(?: and is all-in)?"

_GRAMMAR = Grammar(
    r"\nSeat (\d\d?): <name> \(<amount>\)",
    " ",
    {
        " folds": Replay.fold,
        " checks": Replay.check,
        f" calls <amount>{_ALL_IN}": Replay.call,
        f" (?:bets|raises) <amount>(?: to <any>)?{_ALL_IN}": Replay.add,
        " caps <amount>": Replay.reach_cap,
        " collected <amount> from (?:main |side )?pot.{0,8}": Replay.collect,
        r" shows \[<cards>\].*": Replay.show,
        f" posts ante <amount>{_ALL_IN}": Replay.ante,
        f" posts the small blind <amount>{_ALL_IN}": Replay.small_blind,
        f" posts (?:the big blind )?<amount>{_ALL_IN}": Replay.big_blind,
        f" posts dead <amount>{_ALL_IN}": Replay.both_blinds,
        f" (?:posts )?straddles? <amount>{_ALL_IN}": Replay.straddle,
    },
    {
        r"\*\*\* <street> ?<run> \*\*\* <board>": lambda replay, street, run, cards: replay.deal(street, cards, run),
        r"Dealt to <name> \[<cards>\]": named(Replay.hole_cards),
    },
)
_HEADING = pattern(
    r".{1,50}? - (?:(.{0,200}?) ?Tournament #(\d+) - )?([^-\n]{1,60}\)) - (.{1,80}?) ?- <time> ?([A-Z]*).*\n"
    r"(?:Table ')?(?P<table>.{0,200}?)'? (?P<size>\d\d?)-max Seat #(?P<button>\d\d?)"
)
_UNCONTESTED = pattern(r"^Seat (\d\d?): .* and won <amount>(?: with .*)?$")


def _read(text: str) -> Replay:
    head = heading(_HEADING, text)
    name, number, game, stakes, time, zone = head.groups("")[:6]
    currency = CHIPS if number else currency_of(stakes) or PLAY_MONEY
    tournament = Tournament(SITE, number, name) if number else None
    hand = Hand(time_of(time), zone, *game_and_limit(game), currency, *blinds_in(stakes), tournament)
    hand.table, hand.table_size = head["table"], int(head["size"])
    body, summary = split_at("*** SUMMARY ***", text)
    replay = _GRAMMAR.replay(hand, body, head["button"])
    show_mucked(replay, summary)
    if not hand.collections:  # Only the summary names a winner whom nobody called.
        won = dict(_UNCONTESTED.findall(summary))
        for player in hand.players:
            replay.collect(player, hundredths(won.get(str(player.seat), "0")))
    return balance(replay, [sum(printed_fees(summary).values())])


def _receive_card(replay: Replay, player: Player, card: Cards) -> None:
    replay.hole_cards(player, player.cards + card)


_OLD_GRAMMAR = Grammar(
    r"\nSeat (\d\d?): <name> \(<amount>\)\.?$",
    " ",
    {
        " folds": Replay.fold,
        " checks": Replay.check,
        r" calls \(<amount>\)": Replay.call,
        r" (?:bets|raises|allin) \(<amount>\)": Replay.add,
        r" caps \(<amount>\)": Replay.reach_cap,
        r" received (?:a )?card: \[<cards>\]": _receive_card,
        r" (?:posts )?ante \(<amount>\)": Replay.ante,
        r" has small blind \(<amount>\)": Replay.small_blind,
        r" (?:has big blind|posts) \(<amount>\)": Replay.big_blind,
        r" posts \(<amount>\) as a dead bet": Replay.dead_blind,
        r" straddle \(<amount>\)": Replay.straddle,
    },
    {r"\*\*\* <street> \*\*\*: <board>": Replay.deal},
)
_OLD_HEADING = pattern(
    r"Game started at: (.{1,30})\nGame ID: \d+ (\S+) (.{0,200}) \((.{1,40})\).*\nSeat (\d\d?) is the button"
)
_OLD_FEES = pattern(r"^Pot: <any>(.*)\n")
_OLD_RESULT = pattern(
    r"^<name> (?:shows|mucks|does not show|doesn't show)[^\[\n]{0,99}?(?:\[<cards>\].{0,99}?)?"
    r"Bets: <any>\. Collects: <amount>\."
)


def _read_old(text: str) -> Replay:
    head = heading(_OLD_HEADING, text)
    time, stakes, table, game, button = head.groups()
    hand = Hand(time_of(time), "", *game_and_limit(game), "USD", *blinds_in(stakes), table=table)
    if table.startswith("PM "):
        hand.currency = PLAY_MONEY
    elif found := re.fullmatch(r"(.*), Table \d+", table):
        # These hands have no tournament number, so the name and the day stand for one.
        hand.currency, hand.tournament = CHIPS, Tournament(SITE, f"{found[1]} {hand.time:%Y-%m-%d}", found[1])
    body, summary = split_at("------ Summary ------", re.sub(r"\n\*?Player ", "\n", text))
    if not (fees := _OLD_FEES.search(summary)):
        raise cut_short()
    replay = _OLD_GRAMMAR.replay(hand, body, button)
    for name, cards, amount in _OLD_RESULT.findall(summary):
        named(Replay.show)(replay, name, cards_of(cards))
        named(Replay.collect)(replay, name, hundredths(amount))
    printed = sum(amounts(fees[1]))
    return balance(replay, [printed, printed + _JACKPOT_FEE] if hand.currency == "USD" else [printed])


LAYOUT = Layout(SITE, re.compile(r"Hand #(?:(?<![^\n]Hand #)|(?<=Game Hand #))(\d{1,30}) - "), _read, ("Limit)",))
OLD_LAYOUT = Layout(
    SITE, re.compile(r"Game started at: .{1,30}\n+Game ID: (\d{1,30})"), _read_old, ("Game started at",)
)
