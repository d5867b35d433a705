"""The shared reader. A site says what its lines look like, and which method of `Replay` each one is."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from operator import call, itemgetter
from typing import Any, NamedTuple, TypeAlias

from xlpoker.cards.game import Game
from xlpoker.histories.balance import balance
from xlpoker.histories.memo import remembered
from xlpoker.histories.model import CHIPS, PLAY_MONEY, Hand, HandError, Player, Reason, Tournament, cut_short
from xlpoker.histories.notation import NUMBER, cards_of, currency_of, entry, game_and_limit, hundredths, time_of
from xlpoker.histories.replay import Replay, named, to_total

Rules: TypeAlias = dict[str, Callable[..., object]]
"""Patterns of whole lines, of which a later one prevails. Their placeholders become the method's arguments."""
Fields: TypeAlias = dict[str, str]
"""What a heading says. Whatever it leaves out reads as empty."""

_SIGN = "[$€£¥₹₮]"
_AMOUNT = rf"(?:{_SIGN} ?)?({NUMBER})(?:[ \xa0]?{_SIGN})?(?: {{1,2}}(?:[A-Z]{{3}}|chips))?"
_ANY_AMOUNT = _AMOUNT.replace(f"({NUMBER})", NUMBER)
_OPENING = r"(?:[\[(](?=.*[\])]))"
"""A bracket that is closed, so that the amount in it is not cut short."""
_TIME = r"(?P<time>\d{4}[/-]\d\d[/-]\d\d[ -]{1,3}\d\d?:\d\d:\d\d)"
_ALL_IN = f" and (?:is all-in|go all in|has reached the {_ANY_AMOUNT} cap)"


def _street_and_run(text: str) -> tuple[int, int]:
    """Of a name such as "Flop", "SECOND TURN" or "RIVER 2". The first run is 0."""
    name = text.lower()
    run = 1 if "second" in name or "2" in name else 2 if "third" in name or "3" in name else 0
    return 1 if "flop" in name else 2 if "turn" in name else 3, run


_PLACEHOLDERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "<amount>": (_AMOUNT, hundredths),
    " <chips>": (rf" {{0,2}}{_OPENING}? ?{_AMOUNT} ?[\])]?(?:{_ALL_IN}|\.|)", hundredths),
    "<count>": (f"({NUMBER})", lambda text: hundredths(text) // 100),
    "<cards>": (r"([^\[\]()]{1,60})", cards_of),
    "<board>": (r"\[([^(){}]{1,60})\]", cards_of),
    "<street>": (r"((?i:(?:first |second |third |)(?:flop|turn|river)(?: [123]| \(second \w+\)|)))", _street_and_run),
    "<name>": ("(.{1,80})", str),
}
_PLACEHOLDER = re.compile(f"(?<!P)(?:{'|'.join(_PLACEHOLDERS)})")  # (?P<name> is none.
_SAID_WITHOUT_COLON = " collected ", " cashed out ", " finished ", " wins ", " re-buys ", " takes the add-on "
_TERMS = itemgetter("game", "stakes", "currency", "play", "number", "name", "buy_in")

SAID: Rules = {
    r"(?:Forward |Bet & Muck )?[Ff]olds(?: \[.*\]|\.)?": Replay.fold,
    r"checks\.?": Replay.check,
    "calls <chips>": Replay.call,
    "(?:bets|raises|ALLIN|Bet & Muck) <chips>": Replay.add,
    "raises(?: <any>)? to <chips>": to_total(Replay.add),
    "caps <chips>": Replay.reach_cap,
    "posts (?:the |an )?ante(?: of)? <chips>": Replay.ante,
    "posts (?:the |a )?small blind(?: of)? <chips>": Replay.small_blind,
    "posts (?:the |a |auto )?(?:big|button) blind(?: of)? <chips>": Replay.big_blind,
    r"posts (?:small & big blinds|big blind \+ dead|dead) <chips>": Replay.both_blinds,
    "(?:posts )?(?:straddles?|STRADDLE|a straddle of) <chips>": to_total(Replay.straddle),
    r"(?:shows|mucks|doesn't show) {1,2}\[<cards>\].*": Replay.show,
    "collected <chips>(?: from (?:main |side )?pot.{0,8})?": Replay.collect,
    r"cashed out the hand for <amount>(?: \|.*)?": Replay.cash_out,
}
"""What follows a player's name at most sites."""
TABLE: Rules = {
    r"\*\*\*? (?:Dealing )?<street> \*\*\*?[ :]{0,4}<board>": Replay.deal,
    r"Dealt to <name> \[<cards>\]": named(Replay.hole_cards),
}
"""Their lines that start with no name. Other lines, such as chat, mean nothing."""


@cache
def pattern(text: str) -> re.Pattern[str]:
    """Compile a pattern with placeholders. `<any>` is an amount that nothing reads, and `<when>` the group `time`."""
    text = _PLACEHOLDER.sub(lambda found: _PLACEHOLDERS[found[0]][0], text)
    return re.compile(text.replace("<any>", _ANY_AMOUNT).replace("<when>", _TIME), re.M | re.ASCII)


def find(wanted: str, text: str) -> str:
    """What the pattern's first group holds, where it first fits."""
    found = pattern(wanted).search(text)
    return found[1] if found else ""


def sections(starts: Iterable[re.Match[str]], text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each start, with the text from there to the next."""
    found = sorted(starts, key=re.Match.start)
    for start, following in zip(found, [*found[1:], None], strict=False):
        yield start, text[start.start() : following.start() if following else None]


def _meanings(rules: Rules) -> Callable[[str], tuple[Callable[..., object], tuple[Any, ...]] | None]:
    """All the rules are one pattern, in which an empty group marks the end of each."""
    by_mark, mark = {}, 0
    for line, method in reversed(rules.items()):
        readers = [_PLACEHOLDERS[name][1] for name in _PLACEHOLDER.findall(line)]
        by_mark[mark + len(readers) + 1] = method, readers, mark
        mark += len(readers) + 1
    matches = pattern("|".join(f"{line}()" for line in reversed(rules))).fullmatch

    @remembered
    def meaning(line: str) -> tuple[Callable[..., object], tuple[Any, ...]] | None:
        if not (found := matches(line)):
            return None
        method, readers, first = by_mark[found.lastindex or 0]
        return method, tuple(map(call, readers, found.groups()[first:]))

    return meaning


class Part(NamedTuple):
    """One hand's text, not yet read."""

    grammar: "Grammar"
    id: str
    start: int
    """Where in the file's text."""
    text: str
    hero: str = ""


class Grammar:
    """One way in which a site writes its hands."""

    site: str
    start: str
    """Finds where a hand starts, and has its id."""
    marks: tuple[str, ...]
    """A text with such a hand holds one of these, and they are found many times faster than `start`."""
    heading: str
    """Its groups are the time, zone, table and button, and `_TERMS`."""
    titles: tuple[str, ...] = ()
    """The first of these that fits the heading's group `title` gives more of those."""
    seat = r"\nSeat (\d\d?): (.{1,80}?) \([^\d(]?([^()i]{1,30}) in chips"
    said, table = SAID, TABLE
    colon = ""
    """What may stand between a name and the space after it."""
    summary = "\n*** SUMMARY ***"
    unsigned = PLAY_MONEY
    """What stakes without a currency are."""
    fee_at = -1
    """Which part of a buy-in is the fee."""

    def parts(self, number: str, start: int, text: str) -> Iterator[Part]:
        """The hands in the text from one start to the next."""
        yield Part(self, number, start, text)

    def read(self, text: str, hero: str) -> Replay:
        fields = self.fields(text)
        hand = self.new_hand(fields)
        body, marker, summary = text.partition(self.summary) if self.summary else (text, "none", text)
        if "\nHand cancel" in body:
            raise HandError(Reason.CANCELLED, "The site cancelled the hand.")
        if not marker:
            raise cut_short()
        seats = pattern(self.seat).split(body)  # Each seat's three groups, between the text around them.
        players = list(map(Player, map(int, seats[1::4]), seats[2::4], map(hundredths, seats[3::4])))
        players = self.dealt_in(players, body)
        replay = Replay(hand, players, fields["button"], fields["hero"] or hero, fields["cap"])
        self._follow(replay, seats[-1].split("\n")[1:])
        self.close(replay, summary)
        return replay

    def fields(self, text: str) -> Fields:
        if found := pattern(self.heading).match(text):
            fields = defaultdict(str, found.groupdict(""))
            fields.update(_fields_in(fields["title"], self.titles) if self.titles else {})
            return fields
        if text.count("\n") < 5:
            raise cut_short()
        raise HandError(Reason.UNREADABLE, "The hand doesn't start as the site's hands do in English.")

    def new_hand(self, fields: Fields) -> Hand:
        return Hand(time_of(fields["time"]), fields["zone"], fields["table"], *_terms(self, _TERMS(fields)))

    def dealt_in(self, listed: list[Player], text: str) -> list[Player]:
        """It may include some who were not, since those are dropped once they are seen to do nothing."""
        return listed

    def close(self, replay: Replay, summary: str) -> None:
        """Only the summary has the fees, and the cards that lost without being shown."""
        if "mucked [" in summary:
            for player in replay.hand.players:
                replay.show(player, cards_of(find(rf"^Seat {player.seat}: .* mucked \[<cards>\]", summary)))
        balance(replay, [sum(printed_fees(summary).values())])

    @cached_property
    def _meanings(self) -> tuple[Callable[[str], Any], Callable[[str], Any]]:
        return _meanings(self.said), _meanings(self.table)

    def _follow(self, replay: Replay, lines: list[str]) -> None:
        (said, table), colon = self._meanings, self.colon
        names = tuple(sorted(replay.by_name, reverse=True))  # Each comes before those that it begins with.
        # A line's first word names its speaker, unless a longer name may begin so too.
        by_name = {} if any(map(str.startswith, names, names[1:])) else replay.by_name
        for line in lines:
            name, _, rest = line.partition(" ")
            if (speaker := by_name.get(name.removesuffix(colon))) and (meaning := said(rest)):
                method, values = meaning
                if values:
                    method(replay, speaker, *values)
                else:  # Most lines are folds and checks, and a plain call is quicker.
                    method(replay, speaker)
            elif not (line.startswith(names) and self._try_names(replay, names, line)) and (meaning := table(line)):
                meaning[0](replay, *meaning[1])

    def _try_names(self, replay: Replay, names: tuple[str, ...], line: str) -> bool:
        """Names hold spaces, colons and verbs, so the speaker has the longest after which the line makes sense."""
        for name in filter(line.startswith, names):
            start = name + (" " if line.startswith(_SAID_WITHOUT_COLON, len(name)) else f"{self.colon} ")
            if line.startswith(start) and (meaning := self._meanings[0](line[len(start) :])):
                meaning[0](replay, replay.by_name[name], *meaning[1])
                return True
        return False


@lru_cache(maxsize=256)
def _fields_in(title: str, titles: tuple[str, ...]) -> Fields:
    return next((found.groupdict("") for each in titles if (found := pattern(each).fullmatch(title))), {"game": title})


@lru_cache(maxsize=256)
def _terms(site: Grammar, terms: tuple[str, ...]) -> tuple[Game, str, str, int, int, Tournament | None]:
    """What is played for what. `play` is anything that says play money, and the last three are a tournament's."""
    title, stakes, currency, play, number, name, buy_in = terms
    game, limit = game_and_limit(title)
    if not game:
        raise HandError(Reason.UNKNOWN_GAME, f"The game is {title.strip()!r}, not hold'em, short deck or Omaha.")
    blinds = pattern("<amount>/<amount>").search(stakes)
    # A limit game's stakes are often the bets, so its posts must give the blinds.
    small, big = map(hundredths, blinds.groups()) if blinds and limit != "FL" else (0, 0)
    if not number:
        currency = PLAY_MONEY if play else currency_of(stakes) or currency or site.unsigned
        return game, limit, currency, small, big, None
    return game, limit, CHIPS, small, big, entry(site.site, number, name, buy_in, site.fee_at, bool(play))


def printed_fees(summary: str) -> dict[str, int]:
    if not summary.startswith("\nTotal pot"):
        raise cut_short()
    fees = pattern(r"\| (Rake|Jackpot|Bingo|Fortune|Tax|JP Fee|Splash Fee) <amount>").findall(summary.split("\n", 2)[1])
    return {name: hundredths(amount) for name, amount in fees}
