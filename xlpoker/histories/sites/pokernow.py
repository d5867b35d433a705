"""PokerNow's log, a CSV file with the newest row first. It names neither the currency nor whose log it is."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import SAID, Fields, Grammar, Part, find
from xlpoker.histories.model import Cards, cut_short
from xlpoker.histories.notation import cards_of
from xlpoker.histories.replay import Replay, to_total

START = "-- starting hand #"
_ID = re.compile(rf"{START}(\d{{1,9}}) *(?:\(id: (\w{{1,30}})\))?")
_STACK = re.compile(r'#\d\d? "(.{1,80}?)" \([\d.]+\)(?= \||$)')
_SHOWN = re.compile(r'"(.{1,80})" shows a (.{1,60})\.')
_ENTRANCE = re.compile('" (?:is in the tournament|will be playing on table #|will start to play in this table)')
_BLINDS = re.compile(r'" posts a small blind of ([\d.]+)\n.{1,90}" posts a big blind of ([\d.]+)$', re.M)


class _Row(NamedTuple):
    entry: str
    at: str
    order: str
    start: int


def _own_cards(replay: Replay, cards: Cards) -> None:
    if replay.named:
        replay.hole_cards(replay.named, cards)


class PokerNow(Grammar):
    site, colon, summary, unsigned = "PokerNow", '"', "", ""
    heading = r'(?P<time>.*)\n.*?#\d+(?: \(id: \w+\))?(?P<game>.{0,60}?)\((?:dealer: (?P<dealer>".*")|dead button)\)'
    seat = r'\n#(\d\d?) "<name>" \(<amount>\)'
    said = SAID | {
        "calls <chips>": to_total(Replay.call),
        "bets <chips>": to_total(Replay.add),
        "collected <amount> from pot.*": Replay.collect,
        r"shows a <cards>\.": Replay.show,
        r"(?:posts a bet of|bets|calls) <chips> \(bomb pot bet\).*": Replay.ante,
        "posts a missing small blind of <chips>": Replay.dead_blind,
        "posts a missed big blind of <chips>": to_total(Replay.big_blind),
        "paid <amount> for the .{1,20} bounty.*": Replay.pay,
        "collected <amount> from the .{1,20} bounty.*": Replay.receive,
    }
    table = {r"<street>: [^\[]*\[<cards>\]": Replay.deal, "Your hand is <cards>": _own_cards}  # noqa: RUF012

    def read(self, text: str, hero: str) -> Replay:
        """As lines like any other site's: the time, the heading, each seat, and then the rest."""
        rows = _rows(text)
        if not any(row.entry.startswith("-- ending hand") for row in rows):
            raise cut_short()
        lines = [
            row.entry.removeprefix("Player stacks: ").replace(" | #", "\n#")
            if row.entry.startswith("Player stacks: ")
            else row.entry.removeprefix('"').replace("\n", " ")
            for row in rows
        ]
        return super().read("\n".join([rows[0].at[:19].replace("T", " "), *lines]), hero)

    def fields(self, text: str) -> Fields:
        fields = super().fields(text)
        return fields | {
            "zone": "UTC",
            "game": fields["game"].strip() or "Hold'em",
            "stakes": find("^-- blinds (.*)", text),
            "number": find(r"^-- tournament (\d+)", text),
            "button": {name: seat for seat, name in re.findall(r'\n#(\d\d?) (".*")', text)}.get(fields["dealer"], ""),
        }

    def close(self, replay: Replay, summary: str) -> None:
        balance(replay, [0])


_GRAMMAR = PokerNow()


def _rows(text: str) -> list[_Row]:
    """Oldest first. A row that a download has cut short ends the log."""
    rows, start, source = [], 0, io.StringIO(text)
    with suppress(csv.Error):
        for cells in csv.reader(source):
            if len(cells) == 3 and cells[1][:1].isdigit():
                rows.append(_Row(cells[0].strip(), cells[1], cells[2], start))
            start = source.tell()
    if all(re.fullmatch("[0-9]{1,20}", row.order) for row in rows):
        return sorted(rows, key=lambda row: (int(row.order), -row.start))
    # A spreadsheet that saves the log rounds the order, and then the time and the place in the file decide.
    return sorted(rows, key=lambda row: (row.at, -row.start))


def parts(text: str, player: str) -> tuple[list[Part], list[str]]:
    """The hands, and the players to choose from if the log doesn't show whose it is."""
    hands = _hands_in(_rows(text) if START in text else [])
    owner = {name for rows in hands for name in _showing_own_cards(rows)} or {player}
    found, seen = [], Counter[str]()
    for rows in hands:
        seen.update(seated := _STACK.findall(_after("Player stacks: ", rows)[:2000]))
        heroes = _playing_as(owner, seated, is_dealt=bool(_after("Your hand is ", rows)))
        csv.writer(written := io.StringIO(), lineterminator="\n").writerows(row[:3] for row in rows[::-1])
        number, hand_id = _ID.findall(rows[0].entry)[0]
        # An old log only numbers its hands from 1, as every other old log does.
        hand_id = hand_id or f"{number}-{_digits(rows[0].at)}"
        found.append(Part(_GRAMMAR, hand_id, rows[0].start, written.getvalue(), heroes[0] if len(heroes) == 1 else ""))
    return found, [] if any(part.hero for part in found) else [name for name, _ in seen.most_common()]


def _hands_in(log: list[_Row]) -> list[list[_Row]]:
    """So that each hand stands alone, it gets rows for what only the rest of the log says."""
    hands: list[list[_Row]] = []
    for row in log:
        if _ID.match(row.entry):
            hands.append([])
        if hands and len(hands[-1]) < 1000:
            hands[-1].append(row)
    blinds, entrance = "", next((row for row in log if _ENTRANCE.search(row.entry)), None)
    for rows in hands:
        if posts := _BLINDS.search("\n".join(row.entry for row in rows)):
            blinds = f"-- blinds {posts[1]}/{posts[2]} --"
        elif blinds:
            rows.append(rows[-1]._replace(entry=blinds))
        if entrance:
            rows.append(rows[-1]._replace(entry=f"-- tournament {_digits(entrance.at)} --"))
    return hands


def _after(words: str, rows: list[_Row]) -> str:
    return next((row.entry.removeprefix(words) for row in rows if row.entry.startswith(words)), "")


def _digits(time: str) -> str:
    return re.sub("[^0-9]", "", time[:30])


def _showing_own_cards(rows: list[_Row]) -> list[str]:
    """Whoever shows the cards of "Your hand" is the log's owner."""
    own = set(cards_of(_after("Your hand is ", rows)))
    shows = (shown for row in rows if own and (shown := _SHOWN.fullmatch(row.entry)))
    return [shown[1] for shown in shows if (cards := set(cards_of(shown[2]))) and cards <= own]


def _playing_as(owner: set[str], seated: list[str], is_dealt: bool) -> list[str]:
    """Names repeat and change, and the id after them doesn't. But on another device the owner has another id."""
    ids = {name.rpartition(" @ ")[2] for name in owner}
    names = {name.rpartition(" @ ")[0] for name in owner if is_dealt} | owner
    by_id = [name for name in seated if name.rpartition(" @ ")[2] in ids]
    return by_id or [name for name in seated if name.rpartition(" @ ")[0] in names]
