"""partypoker. Current hands end in a summary of balances; older ones bracket their amounts and say who wins."""

import re

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import Grammar, Layout, Rules, heading, named, pattern
from xlpoker.histories.model import CHIPS, PLAY_MONEY, Cards, Hand, Player
from xlpoker.histories.notation import currency_of, entry, game_and_limit, hundredths, time_of
from xlpoker.histories.replay import Replay, clockwise
from xlpoker.histories.sites.pokerstars import blinds_in

SITE = "partypoker"
SEAT = r"\n[Ss]eat ?(\d\d?): <name> \( ?<amount> ?\)"
SUM = r" {0,2}[\[(] ?<amount> ?[\])]\.?"

SAID: Rules = {
    r" (?:Forward )?[Ff]olds\.?": Replay.fold,
    r" checks\.?": Replay.check,
    f" calls{SUM}": Replay.call,
    f" (?:bets|raises|is all-In){SUM}": Replay.add,
    r" (?:shows|mucks|doesn't show) {1,2}\[<cards>\].*": Replay.show,
    f" posts ante(?: of)?{SUM}": Replay.ante,
    f" posts small blind{SUM}": Replay.small_blind,
    f" posts (?:big|button) blind{SUM}": Replay.big_blind,
    f" posts straddle{SUM}": Replay.straddle,
}
TABLE_LINES: Rules = {
    r"\*\* Dealing <street> \*\*[ :]{0,4}\[<cards>\]": Replay.deal,
    r"Dealt to <name> \[<cards>\]": named(Replay.hole_cards),
}
_PRECISION = 1_000_000
"""Large numbers of chips are right to one part in this many."""
_COLLECTED = r" balance <any>, bet <any>, collected <amount>, (?:net|lost)[^\[]*"


def _add_rounded(replay: Replay, player: Player, amount: int) -> None:
    if abs(player.stack - player.put_in - amount) < player.stack // _PRECISION:
        player.stack = player.put_in + amount
    replay.add(player, amount)


def _collect_and_show(replay: Replay, player: Player, amount: int, cards: Cards) -> None:
    replay.collect(player, amount)
    replay.show(player, cards)


_GRAMMAR = Grammar(
    SEAT,
    " ",
    {r" (?:calls|bets) \(<amount>\)": _add_rounded}
    | SAID
    | {
        " raises <amount> to <any>": _add_rounded,
        rf" posts big blind \+ dead{SUM}": Replay.both_blinds,
        r" wins (?:Lo \()?<amount>\)?(?: +from .*)?\.?": Replay.collect,
        _COLLECTED: Replay.collect,
        rf"{_COLLECTED}\[<cards>\].*": _collect_and_show,
        r" (?:Cashed out +balance|balance <any>, lost) [^\[]*\[<cards>\].*": Replay.show,
        " Cashout Amount is <amount>": Replay.cash_out,
    },
    TABLE_LINES
    | {
        r"Player <name> finished in <count>(?: place)?\.?": named(Replay.finish),
        r"Player <name> finished in <count> place and received <amount>\.?": named(Replay.finish),
    },
)
_HEADING = pattern(
    r".*\n(?P<title>.{1,300}?) ?- {0,2}[A-Z][a-z]+,? ?(?P<day>[A-Z][a-z]+ \d\d?),? (?P<clock>[\d:]{8}) "
    r"(?P<zone>[A-Z]*) (?P<year>\d{4})\nTable +(?P<table>.{0,200}?) +\( ?(?P<kind>Real|Play) Money ?\)"
    r"(?: -- |\n)Seat (?P<button>\d\d?) is the button\nTotal number of players : \d+(?: ?/ ?(?P<size>\d\d?))?"
)
_GAME = pattern(
    r"((?:[NPF]L +)?(?:Texas|Omaha|Short|Double|Hold|7 Card|[56][ -]Card)[A-Za-z' -]*?)"
    r"(?: Game Table (\(\w+\))| +(?:[^A-Za-z ]|Trny|Free)| *$)"
)
_NUMBER = pattern(r"(?:Trny: ?|Tournament #)(\d+)|\((\d+)\) Table #")
_BUY_IN = pattern(r"Buyin ([^)]*)\)|(\S ?[\d.,]+(?: [A-Z]{3})? Buy-in(?: +\+ \S+)?)")
_ANTE = pattern(f"^<name> posts ante{SUM}")
_RAKE = pattern(r"^Main Pot: .*Rake: <amount>")


def _read(text: str) -> Replay:
    head = heading(_HEADING, text)
    title, found = head["title"], _GAME.search(head["title"])
    game = " ".join(found.groups("")) if found else title
    time = time_of(f"{head['year']} {head['day']} {head['clock']}")
    # Only a limit game is named with no limit.
    hand = Hand(time, head["zone"], *game_and_limit(game if re.search("[NPF]L", game) else f"FL {game}"), PLAY_MONEY)
    hand.table, hand.table_size = head["table"], int(head["size"] or 0)
    hand.small_blind, hand.big_blind = blinds_in(title)
    if number := _NUMBER.search(head[0]):
        buy_in = "".join(found.groups("")) if (found := _BUY_IN.search(title)) else ""
        hand.currency, hand.tournament = CHIPS, entry(SITE, number[1] or number[2], "", buy_in.replace(" Buy-in", ""))
    elif head["kind"] == "Real":
        hand.currency = currency_of(title) or currency_of("".join(re.findall(r"\( ?(\D{1,3})[\d.,]+ ?\)", text)[:1]))
    if hand.tournament and "posts big blind" not in text:
        text = _with_blinds(text, hand, int(head["button"]))
    replay = _GRAMMAR.replay(hand, text, head["button"])
    if hand.tournament:
        slack = sum(player.put_in for player in hand.players) // _PRECISION
        balance(replay, range(-slack, slack + 1), in_winnings=True).hand.fees = 0
        return replay
    rake = _RAKE.search(text)
    return balance(replay, [hundredths(rake[1])] if rake else None, in_winnings=True)


def _with_blinds(text: str, hand: Hand, button: int) -> str:
    """Older tournaments don't print the posts. If the small blind was dead, the hand won't balance."""
    seats = [Player(int(seat), name, hundredths(stack)) for seat, name, stack in pattern(SEAT).findall(text)]
    players, posts = clockwise(seats, button), ""
    antes = {name: hundredths(ante) for name, ante in _ANTE.findall(text)}
    for player, size, blind in zip(
        players[::-1] if len(players) == 2 else players,
        ("small", "big"),
        (hand.small_blind, hand.big_blind),
        strict=False,
    ):
        posts += f"\n{player.name} posts {size} blind [{min(blind, player.stack - antes.get(player.name, 0)) // 100}]"
    return text.replace("\n** Dealing down", f"{posts}\n** Dealing down", 1)


LAYOUT = Layout(
    SITE, re.compile(r"\*\*\*\*\* Hand History [Ff]or Game (\w{1,40}) \*{5}(?! \()"), _read, (" Hand History ",)
)
