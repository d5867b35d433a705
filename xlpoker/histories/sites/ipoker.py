"""iPoker's XML, which has one session a file.

Each game is parsed alone, so a file that is still being written gives its whole hands. A fragment can't declare
entities, and its length is limited, so no file can make the parser expand or nest without bound.
"""

import re
from collections.abc import Callable, Iterator
from datetime import datetime
from html import unescape
from xml.etree import ElementTree

from xlpoker.histories.balance import balance, cut_short
from xlpoker.histories.grammar import Layout, Part
from xlpoker.histories.model import CHIPS, PLAY_MONEY, Hand, HandError, Kind, Player, Reason, Tournament
from xlpoker.histories.notation import amounts, cards_of, currency_of, entry, game_and_limit, hundredths, time_of
from xlpoker.histories.replay import Replay

SITE = "iPoker"
_LONGEST_HEAD = 5000


def _big_blind(replay: Replay, player: Player, amount: int) -> None:
    """A newcomer's may include a dead small blind."""
    posted = any(action.kind is Kind.BIG_BLIND for action in replay.hand.actions)
    (replay.both_blinds if posted and amount > replay.highest else replay.big_blind)(player, amount)


_ACTIONS: dict[str, Callable[[Replay, Player, int], None]] = {
    "0": lambda replay, player, _: replay.fold(player),
    "1": Replay.small_blind,
    "2": _big_blind,
    "3": Replay.call,
    "4": lambda replay, player, _: replay.check(player),
    "5": Replay.add,
    "6": Replay.add,
    "7": Replay.reach_cap,
    "15": Replay.ante,
    "23": Replay.add_to,
}
_GAME = re.compile(r'<game gamecode="(\d{1,30})"')
_FIELD = re.compile(r"<(\w{1,30})>([^<]*)</")


def sessions(text: str) -> Iterator[tuple[str, int, int]]:
    """Each session's opening, and where its games start and end."""
    starts = [found.start() for found in LAYOUT.starts(text)]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        games = found.start() if (found := _GAME.search(text, start, end)) else end
        yield text[start : min(games, start + _LONGEST_HEAD)], games, end


def parts(text: str) -> Iterator[Part]:
    for opening, start, end in sessions(text):
        games = list(_GAME.finditer(text, start, end))
        for game, stop in zip(games, [*(game.start() for game in games[1:]), end], strict=False):
            yield Part(LAYOUT, game[1], game.start(), opening + text[game.start() : stop].replace("</session>", ""))


def fields_of(opening: str) -> dict[str, str]:
    return {name: unescape(value).strip() for name, value in _FIELD.findall(opening)}


def tournament_of(fields: dict[str, str]) -> Tournament | None:
    if "tournamentname" not in fields and "buyin" not in fields:
        return None
    number = fields.get("tournamentcode") or "".join(re.findall(r", (\d{5,})", fields.get("tablename", ""))[:1])
    name = fields.get("tournamentname", "")
    tournament = entry(SITE, number or name, name, fields.get("buyin", "").strip())
    parts = amounts(fields.get("buyin", ""))
    if tournament.buy_in and len(parts) == 3:  # Here the fee comes second, before a bounty or a jackpot's share.
        tournament = tournament._replace(buy_in=parts[0] + parts[2], fee=parts[1])
    return tournament._replace(currency=PLAY_MONEY) if fields.get("mode", "real") != "real" else tournament


def date_of(text: str) -> datetime:
    """The year is first, or else the day is."""
    return time_of(re.sub(r"^(\d\d?)\W(\w+)\W(\d{4})", r"\3 \2 \1", text))


def _read(text: str) -> Replay:
    opening, start, rest = text.partition("<game ")
    rest, end, _ = rest.partition("</game>")
    if not end:
        raise cut_short()
    try:
        game = ElementTree.fromstring(start + rest + end)
    except (ElementTree.ParseError, ValueError):
        raise HandError(Reason.UNREADABLE, "The hand is not well-formed XML.") from None
    fields = fields_of(opening)
    title, stakes = re.findall(r"(?s)(.*?)(?: +(\S*\d\S*/.*))?$", fields.get("gametype", "")[:200])[0]
    if title == "PL" and len(game.findtext("round/cards[@type='Pocket']", "").split()) > 4:
        title = "Omaha PL"  # With five or six cards it goes unnamed.
    tournament = tournament_of(fields)
    codes = fields.get("tablecurrency", ""), currency_of(stakes), fields.get("currency", "")
    currency = next((code for code in codes if re.fullmatch("[A-Z]{3}", code)), "")
    currency = CHIPS if tournament else currency if fields.get("mode", "real") == "real" else PLAY_MONEY
    hand = Hand(date_of(game.findtext("general/startdate", "")), "", *game_and_limit(title), currency)
    hand.small_blind, hand.big_blind = [*amounts(stakes), 0, 0][:2]
    hand.tournament, hand.table = tournament, fields.get("tablename", "")
    hand.table_size = _number(fields.get("tablesize", ""))
    seats = [seat for seat in game.findall("general/players/player") if seat.get("name")]
    players = [Player(_number(s.get("seat")), s.get("name", ""), hundredths(s.get("chips", ""))) for s in seats]
    button = next((_number(seat.get("seat")) for seat in seats if seat.get("dealer") == "1"), None)
    replay = Replay(hand, players, button)
    for round_ in sorted(game.findall("round"), key=lambda round_: _number(round_.get("no"))):
        _play(replay, round_)
    for player, seat in zip(players, seats, strict=True):
        replay.collect(player, hundredths(seat.get("win", "0")))
    if hero := replay.by_name.get(fields.get("nickname", "")):
        replay.dealt_to.append(hero)
    returned = fields.get("uncalled_bet_enabled", str(hand.time.year >= 2019)).lower() == "true"
    return balance(replay, None, in_winnings=not returned)


def _play(replay: Replay, round_: ElementTree.Element) -> None:
    for cards in round_.findall("cards"):
        if cards.get("type") != "Pocket":
            replay.deal(replay.street + 1, cards_of(cards.text or ""))
        elif player := replay.by_name.get(cards.get("player", "")):
            replay.show(player, cards_of(cards.text or ""))
    for action in sorted(round_.findall("action"), key=lambda action: _number(action.get("no"))):
        if (player := replay.by_name.get(action.get("player", ""))) and (act := _ACTIONS.get(action.get("type", ""))):
            act(replay, player, hundredths(re.sub("^[A-Z]*$", "0", action.get("sum", ""))))


def _number(text: str | None) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,6}", text) else 0


LAYOUT = Layout(SITE, re.compile(r'<session sessioncode="([^"]{0,40})"'), _read, ("<session ",))
