"""Ignition, Bovada and Bodog, where a player's name is his position in that hand."""

import re

from xlpoker.histories.balance import Uncalled, balance
from xlpoker.histories.grammar import Grammar, Layout, heading, pattern, split_at
from xlpoker.histories.model import CHIPS, PLAY_MONEY, Hand
from xlpoker.histories.notation import currency_of, entry, game_and_limit, time_of
from xlpoker.histories.replay import Replay
from xlpoker.histories.sites.pokerstars import SEAT, blinds_in

SITE = "Ignition"
_WHY = r"(?: ?\([\w -]{1,30}\))?"

_GRAMMAR = Grammar(
    SEAT,
    " : ",
    {
        r" : Card dealt to a spot \[<cards>\]": Replay.show,
        " : Fold.*": Replay.fold,
        f" : Checks{_WHY}": Replay.check,
        f" : Calls?{_WHY} <amount>": Replay.call,
        f" : (?:Bets(?: chip info)?|Raises|All-in){_WHY} <amount>(?: to <any>)?": Replay.add,
        " : Hand [Rr]esult(?:-Side [Pp]ot)? <amount>": Replay.collect,
        " : Ante chip <amount>": Replay.ante,
        " : (?:Ante/)?Small [Bb]lind <amount>": Replay.small_blind,
        " : (?:Big [Bb]lind(?:/Bring in)?|Posts chip) <amount>": Replay.big_blind,
        " : Posts dead chip <amount>": Replay.both_blinds,
        " : Ranking <count>": Replay.finish,
        r" : Prize Cash \[<amount>\]": Replay.win_prize,
        " : Prize Tournament Ticket .*": Replay.win_prize,
        r" : BOUNTY PRIZE \[<amount>\]": Replay.win_bounty,
    },
    {
        r"\*\*\* <street> \*\*\* <board>": Replay.deal,
        r"Card (?:dealt )?to (?:the )?table \[<cards>\]": lambda replay, cards: replay.deal(replay.street + 1, cards),
    },
)
_HEADING = pattern(
    r".{1,50}?#\d+:? +(?:TBL#(?P<table>\d+) |Zone Poker ID#(?P<zone>\d+) )?(?P<game>.{1,60}?)"
    r"(?: Tournament #(?P<number>\S+) TBL#\d+, (?:(?P<limit>\w+ Limit)|.{0,30}?)- Level \d+ (?P<blinds>\S+))?"
    r"(?: \[MVS\])? - (?P<when>\d[\d: -]{18}) ?(?P<clock>[A-Z]*)$"
)
_HERO = pattern(r"^Seat \d\d?: <name> \[ME\] \(")
_BUTTON = pattern(r"Set dealer.{0,20} \[(\d\d?)\]")
_BUY_IN = pattern(r"^Table Info: .*Buyin: ([^,\n]+)")


def _read(text: str) -> Replay:
    head = heading(_HEADING, text)
    game = game_and_limit(f"{head['game'].replace('ZonePoker', '')} {head['limit'] or ''}")
    body, _ = split_at("*** SUMMARY ***", text)
    hand = Hand(time_of(head["when"]), head["clock"], *game, currency_of(body) or PLAY_MONEY)
    hand.table = head["table"] or head["zone"] or ""
    if head["number"]:
        hand.currency, (hand.small_blind, hand.big_blind) = CHIPS, blinds_in(head["blinds"])
        hand.tournament = entry(SITE, head["number"], "", "".join(_BUY_IN.findall(body)[:1]))
    hero, button = _HERO.search(body), _BUTTON.search(body)
    replay = _GRAMMAR.replay(hand, re.sub(r" {1,2}\[ME\]", "", body), button[1] if button else None)
    if hero and hero[1].rstrip() in replay.by_name:
        replay.dealt_to.append(replay.by_name[hero[1].rstrip()])
    return balance(replay, None, [Uncalled.RETURNED])


LAYOUT = Layout(SITE, re.compile(r"(?:Ignition|Bovada|Bodog(?:\.\w+| \w+)?) Hand #(\d{1,30})"), _read)
