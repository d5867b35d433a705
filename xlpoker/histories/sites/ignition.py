"""Ignition, Bovada and Bodog, where a player's name is his position in that hand."""

import re
from collections.abc import Callable
from itertools import count, groupby

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import Grammar, Layout, Rules, heading, pattern, split_at
from xlpoker.histories.model import BOARD_SIZES, CHIPS, PLAY_MONEY, POSTS, Hand, HandError, Player
from xlpoker.histories.notation import cards_of, currency_of, entry, game_and_limit, time_of
from xlpoker.histories.replay import Replay
from xlpoker.histories.sites.pokerstars import SEAT, blinds_in

SITE = "Ignition"
_WHY = r"(?: ?\([\w -]{1,30}\))?"

_BETTING: Rules = {
    " : Fold.*": Replay.fold,
    f" : Checks{_WHY}": Replay.check,
    f" : Calls?{_WHY} <amount>": Replay.call,
    rf" : (?:Raises{_WHY}|All-in\(raise[\w-]*\)) <amount>": Replay.add_to,
    f" : (?:Bets(?: chip info)?|Raises|All-in){_WHY} <amount>(?: to <any>)?": Replay.add,
}
_OTHER: Rules = {
    r" : Card dealt to a spot \[<cards>\]": Replay.show,
    " : Hand [Rr]esult(?:-Side [Pp]ot)? <amount>": Replay.collect,
    " : Ante chip <amount>": Replay.ante,
    " : (?:Ante/)?Small [Bb]lind <amount>": Replay.small_blind,
    " : (?:Big [Bb]lind(?:/Bring in)?|Posts chip) <amount>": Replay.big_blind,
    " : Posts dead chip <amount>": Replay.both_blinds,
    " : Ranking <count>": Replay.finish,
    r" : Prize Cash \[<amount>\]": Replay.win_prize,
    " : Prize Tournament Ticket .*": Replay.win_prize,
    r" : BOUNTY PRIZE \[<amount>\]": Replay.win_bounty,
}


def _on_its_street(act: Callable[..., object]) -> Callable[..., None]:
    """Hands of 2012 mark no streets, so one ends when all who can act have acted and matched the bet."""

    def act_in_turn(replay: Replay, player: Player, *amount: int) -> None:
        hand = replay.hand
        acted = {
            action.player for action in hand.actions if action.street == replay.street and action.kind not in POSTS
        }
        able = [
            other.index for other in hand.players if other.cards and not other.folded and other.put_in < other.stack
        ]
        if player.index in able and all(index in acted and replay.totals[index] == replay.highest for index in able):
            replay.deal(replay.street + 1, ())
        act(replay, player, *amount)

    return act_in_turn


_GRAMMAR = Grammar(SEAT, " : ", _BETTING | _OTHER, {r"\*\*\* <street> \*\*\* <board>": Replay.deal})
_UNMARKED_GRAMMAR = Grammar(SEAT, " : ", {line: _on_its_street(act) for line, act in _BETTING.items()} | _OTHER, {})
_HEADING = pattern(
    r".{1,50}?#\d+:? +(?:TBL#(?P<table>\d+) |Zone Poker ID#(?P<zone>\d+) )?(?P<game>.{1,60}?)"
    r"(?: Tournament #(?P<number>\S+) TBL#\d+, (?:(?P<limit>\w+ Limit)|.{0,30}?)- Level \d+ (?P<blinds>\S+))?"
    r"(?: \[MVS\])? - (?P<when>\d[\d: -]{18}) ?(?P<clock>[A-Z]*)$"
)
_HERO = pattern(r"^Seat \d+: <name> \[ME\] \(")
_BUTTON = pattern(r"^Seat (\d+): Dealer \(")
_BUY_IN = pattern(r"^Table Info: .*Buyin: ([^,\n]+)")
_BOARD = pattern(r"^Board \[<cards>\]")


def _name_posts(body: str) -> str:
    """A post that takes a whole stack is printed as "All-in"."""
    posts, marker, rest = body.partition("*** HOLE CARDS ***")
    for name in re.findall("^(.{1,20}) : All-in ", posts, re.MULTILINE) if marker else ():
        ante = " : Ante chip " in posts and f"\n{name} : Ante chip " not in posts
        post = "Ante chip" if ante else "Big blind" if name == "Big Blind" else "Small blind"
        posts = posts.replace(f"\n{name} : All-in ", f"\n{name} : {post} ")
    return posts + marker + rest


def _read(text: str) -> Replay:
    """Some files print lines several times. A repeat may also be meant, as where one player wins both halves."""
    try:
        return _read_lines(text)
    except HandError:
        return _read_lines("\n".join(line for line, _ in groupby(text.split("\n"))))


def _read_lines(text: str) -> Replay:
    head = heading(_HEADING, text)
    game = game_and_limit(f"{head['game'].replace('ZonePoker', '')} {head['limit'] or ''}")
    body, summary = split_at("*** SUMMARY ***", text)
    hand = Hand(time_of(head["when"]), head["clock"], *game, currency_of(body) or PLAY_MONEY)
    hand.table = head["table"] or head["zone"] or ""
    hero = _HERO.search(body)
    body = _name_posts(re.sub(r" {1,2}\[ME\]", "", body))
    if head["number"]:
        hand.currency, (hand.small_blind, hand.big_blind) = CHIPS, blinds_in(head["blinds"])
        hand.tournament = entry(SITE, head["number"], "", "".join(_BUY_IN.findall(body)[:1]))
        seats = count(1)  # The printed numbers are the entrants', but the order is the table's.
        body = re.sub(r"\nSeat \d+:", lambda _: f"\nSeat {next(seats)}:", body)
    button, board = _BUTTON.search(body), _BOARD.search(summary)
    unmarked = board and "*** FLOP ***" not in body
    replay = (_UNMARKED_GRAMMAR if unmarked else _GRAMMAR).replay(hand, body, button[1] if button else None)
    if unmarked and board and len(cards := cards_of(board[1])) in BOARD_SIZES[replay.street :]:
        hand.boards = [cards]
    if hero and (player := replay.by_name.get(hero[1].rstrip())):
        replay.dealt_to.append(player)
    return balance(replay, None)


LAYOUT = Layout(
    SITE,
    re.compile(r"(?:Ignition|Bovada|Bodog(?:\.\w+| \w+)?) Hand #(\d{1,30})"),
    _read,
    (" TBL#", "Zone Poker"),
)
