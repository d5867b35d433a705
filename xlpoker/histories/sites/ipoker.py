"""iPoker's XML, which has one session a file.

Each game is parsed alone, so a file that is still being written gives its whole hands. A fragment can't declare
entities, and its length is limited, so no file can make the parser expand or nest without bound.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from html import unescape
from xml.etree import ElementTree

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import Fields, Grammar, Part, find, sections
from xlpoker.histories.model import HandError, Kind, Player, Reason, cut_short
from xlpoker.histories.notation import cards_of, currency_of, hundredths
from xlpoker.histories.replay import Replay, to_total

_LONGEST_OPENING = 5000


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
    "23": to_total(Replay.add),
}


class IPoker(Grammar):
    site, unsigned, fee_at = "iPoker", "", 1
    start = r'<session sessioncode="([^"]{0,40})"'
    marks = ("<session sessioncode",)

    def parts(self, number: str, start: int, text: str) -> Iterator[Part]:
        """Each game, after the session's opening."""
        opening = text[:_LONGEST_OPENING].partition("<game ")[0]
        for found, game in sections(re.finditer(r'<game gamecode="(\d{1,30})"', text), text):
            yield Part(self, found[1], start + found.start(), opening + game.replace("</session>", ""))

    def fields(self, text: str) -> Fields:
        """Those of the opening, under their own names too."""
        tags = re.findall(r"<(\w{1,30})>([^<]*)</", text[:_LONGEST_OPENING].partition("<game ")[0])
        said = defaultdict(str, {tag: unescape(value).strip() for tag, value in tags})
        game, stakes = re.findall(r"(?s)(.*?)(?: +(\S*\d\S*/.*))?$", said["gametype"][:200])[0]
        if "tournamentname" in said or "buyin" in said:
            said["name"], said["buy_in"] = said["tournamentname"], said["buyin"]
            said["number"] = said["tournamentcode"] or find(r", (\d{5,})", said["tablename"]) or said["name"] or "?"
        said["currency"] = find(r"\b([A-Z]{3})\b", f"{said['tablecurrency']} {currency_of(stakes)} {said['currency']}")
        said["play"] = said["mode"].removeprefix("real")
        return said | {"game": game, "stakes": stakes, "table": said["tablename"]}

    def read(self, text: str, hero: str) -> Replay:
        rest, end, _ = text.partition("<game ")[2].partition("</game>")
        if not end:
            raise cut_short()
        try:
            game = ElementTree.fromstring(f"<game {rest}{end}")
        except (ElementTree.ParseError, ValueError):
            raise HandError(Reason.UNREADABLE, "The hand is not well-formed XML.") from None
        fields = self.fields(text) | {"time": game.findtext("general/startdate", "")}
        if fields["game"] == "PL" and len(game.findtext("round/cards[@type='Pocket']", "").split()) > 4:
            fields["game"] = "Omaha PL"  # With five or six cards it goes unnamed.
        seats = [seat for seat in game.findall("general/players/player") if seat.get("name")]
        players = [Player(_number(s, "seat"), s.get("name", ""), hundredths(s.get("chips", ""))) for s in seats]
        button = next((str(_number(seat, "seat")) for seat in seats if seat.get("dealer") == "1"), "")
        replay = Replay(self.new_hand(fields), players, button, fields["nickname"] or hero)
        for round_ in sorted(game.findall("round"), key=_number):
            _play(replay, round_)
        for player, seat in zip(players, seats, strict=True):
            replay.collect(player, hundredths(seat.get("win", "0")))
        returned = (fields["uncalled_bet_enabled"] or str(replay.hand.time.year >= 2019)).lower() == "true"
        balance(replay, None, in_winnings=not returned)
        return replay


def _play(replay: Replay, round_: ElementTree.Element) -> None:
    for cards in round_.findall("cards"):
        if cards.get("type") != "Pocket":
            replay.deal((replay.street + 1, 0), cards_of(cards.text or ""))
        elif player := replay.by_name.get(cards.get("player", "")):
            replay.deal_face_up(player, cards_of(cards.text or ""))
    for action in sorted(round_.findall("action"), key=_number):
        if (player := replay.by_name.get(action.get("player", ""))) and (act := _ACTIONS.get(action.get("type", ""))):
            act(replay, player, hundredths(re.sub("^[A-Z]*$", "0", action.get("sum", ""))))


def _number(element: ElementTree.Element, name: str = "no") -> int:
    return int(find("^([0-9]{1,6})$", element.get(name, "")) or 0)
