"""PokerNow's log, a CSV file with the newest row first. It names neither the currency nor whose log it is."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from xlpoker.histories.balance import balance, cut_short
from xlpoker.histories.grammar import Grammar, Layout, Part, heading, pattern
from xlpoker.histories.model import CHIPS, Hand, Tournament
from xlpoker.histories.notation import cards_of, game_and_limit, time_of
from xlpoker.histories.replay import Replay
from xlpoker.histories.sites.pokerstars import blinds_in

SITE = "PokerNow"
_ALL_IN = "(?: and go all in)?"
_BOMB = r"\(bomb pot bet\)"

_GRAMMAR = Grammar(
    r'\n#(\d\d?) "<name>" \(<amount>\)',
    '" ',
    {
        '" folds': Replay.fold,
        '" checks': Replay.check,
        f'" calls <amount>{_ALL_IN}': Replay.call_to,
        f'" (?:bets|raises to) <amount>{_ALL_IN}': Replay.add_to,
        '" collected <amount> from pot.*': Replay.collect,
        r'" shows a <cards>\.': Replay.show,
        f'" posts an ante of <amount>{_ALL_IN}': Replay.ante,
        f'" (?:posts a bet of|bets|calls) <amount>{_ALL_IN} {_BOMB}{_ALL_IN}': Replay.ante,
        f'" posts a small blind of <amount>{_ALL_IN}': Replay.small_blind,
        f'" posts a missing small blind of <amount>{_ALL_IN}': Replay.dead_blind,
        f'" posts a (?:missed )?big blind of <amount>{_ALL_IN}': Replay.big_blind,
        f'" posts a straddle of <amount>{_ALL_IN}': Replay.straddle,
        '" paid <amount> for the .{1,20} bounty.*': Replay.pay,
        '" collected <amount> from the .{1,20} bounty.*': Replay.receive,
    },
    {
        r"<street>(?: \()?<run>(?: (?:run|board)\))?: [^\[]*\[<cards>\]": lambda replay, street, run, cards: (
            replay.deal(street, cards, run)
        ),
    },
)
_START = re.compile(r"-- starting hand #(\d{1,9}) *(?:\(id: (\w{1,30})\))?")
_HEADING = pattern(r'-- starting hand #\d+(?: \(id: \w+\))?(.{0,60}?)\((?:dealer: "<name>"|dead button)\)')
_STACK = re.compile(r'#(\d\d?) "(.{1,80}?)" \([\d.]+\)(?= \||$)')
_SHOWN = re.compile(r'"(.{1,80})" shows a (.{1,60})\.')
_BLINDS = pattern(r'" posts a small blind of <amount>\n.{1,90}" posts a big blind of <amount>$')
_ENTRANCE = re.compile('" (?:is in the tournament|will be playing on table #|will start to play in this table)')
_OWN_CARDS = "Your hand is "


class _Row(NamedTuple):
    entry: str
    at: str
    order: str
    start: int


def _rows(text: str) -> list[_Row]:
    """Oldest first. A row that a download has cut short ends the log."""
    rows, start, source = [], 0, io.StringIO(text)
    try:
        for cells in csv.reader(source):
            if len(cells) == 3 and cells[1][:1].isdigit():
                rows.append(_Row(cells[0], cells[1], cells[2], start))
            start = source.tell()
    except csv.Error:
        pass
    rows.reverse()
    if all(re.fullmatch("[0-9]{1,20}", row.order) for row in rows):
        return sorted(rows, key=lambda row: int(row.order))
    # A spreadsheet that saves the log rounds the order, and then the time and the place in the file decide.
    return sorted(rows, key=lambda row: row.at)


def _seated(rows: list[_Row]) -> dict[str, str]:
    """Each player's seat."""
    stacks = next((row.entry for row in rows if row.entry.startswith("Player stacks: ")), "")
    return {name: seat for seat, name in _STACK.findall(stacks[:2000])}


def _own_cards(rows: list[_Row]) -> tuple[int, ...]:
    return next((cards_of(row.entry[len(_OWN_CARDS) :]) for row in rows if row.entry.startswith(_OWN_CARDS)), ())


def _digits(time: str) -> str:
    return re.sub("[^0-9]", "", time[:30])


def _id(name: str) -> str:
    """Names repeat and change, and the id after them doesn't."""
    return name.rpartition(" @ ")[2]


def _name(name: str) -> str:
    return name.rpartition(" @ ")[0]


def parts(text: str, player: str) -> tuple[list[Part], list[str]]:
    """The hands, and the players to choose from if the log doesn't show whose it is."""
    hands = _hands_in(_rows(text) if LAYOUT.starts(text) else [])
    owner = {name for rows in hands for name in _showing_own_cards(rows)}
    found, seen = [], Counter[str]()
    for rows in hands:
        seen.update(seated := list(_seated(rows)))
        heroes = _playing_as(owner, seated, rows) if owner else _called(player, seated)
        found.append(_part(rows, heroes[0] if len(heroes) == 1 else ""))
    return found, [] if any(part.hero for part in found) else [name for name, _ in seen.most_common()]


def _hands_in(log: list[_Row]) -> list[list[_Row]]:
    """So that each hand stands alone, it gets rows for what only the rest of the log says."""
    hands: list[list[_Row]] = []
    for row in log:
        if _START.match(row.entry):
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


def _showing_own_cards(rows: list[_Row]) -> list[str]:
    """Whoever shows the cards of "Your hand" is the log's owner."""
    own = set(_own_cards(rows))
    shows = (shown for row in rows if own and (shown := _SHOWN.fullmatch(row.entry)))
    return [shown[1] for shown in shows if (cards := set(cards_of(shown[2]))) and cards <= own]


def _playing_as(owner: set[str], seated: list[str], rows: list[_Row]) -> list[str]:
    """By id, or else by name: on another device the owner has another id."""
    ids, names = set(map(_id, owner)), set(map(_name, owner))
    by_id = [name for name in seated if _id(name) in ids]
    return by_id or [name for name in seated if _name(name) in names and _own_cards(rows)]


def _called(player: str, seated: list[str]) -> list[str]:
    return [name for name in seated if player in (name, _name(name)) or _id(name) == _id(player)]


def _part(rows: list[_Row], hero: str) -> Part:
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows([("entry", "at", "order"), *(row[:3] for row in rows[::-1])])
    number, hand_id = _START.findall(rows[0].entry)[0]
    # An old log only numbers its hands from 1, as every other old log does.
    return Part(LAYOUT, hand_id or f"{number}-{_digits(rows[0].at)}", rows[0].start, written.getvalue(), hero)


def _read(text: str) -> Replay:
    rows = _rows(text)
    if not any(row.entry.startswith("-- ending hand") for row in rows):
        raise cut_short()
    entries = "\n".join(row.entry for row in rows)
    head = heading(_HEADING, entries)
    game = game_and_limit(head[1].strip() or "Hold'em")
    hand = Hand(time_of(rows[0].at[:19].replace("T", " ")), "UTC", *game, "")
    if blinds := re.search("\n-- blinds .*", entries):
        hand.small_blind, hand.big_blind = blinds_in(blinds[0])
    if number := re.search(r"\n-- tournament (\d+)", entries):
        hand.currency, hand.tournament = CHIPS, Tournament(SITE, number[1])
    lines = [
        row.entry.replace("Player stacks: ", "").replace(" | #", "\n#")
        if row.entry.startswith("Player stacks: ")
        else row.entry.removeprefix('"').replace("\n", " ")
        for row in rows
    ]
    replay = _GRAMMAR.replay(hand, "\n".join(lines), _seated(rows).get(head[2]))
    replay.unclaimed_cards = _own_cards(rows)
    return balance(replay, [0])


LAYOUT = Layout(SITE, re.compile(r"-- starting hand #(\d{1,9})"), _read, ("-- starting hand",))
