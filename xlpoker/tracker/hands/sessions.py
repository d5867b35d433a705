"""Turns the store's totals into sessions: cash hands by sitting, and tournaments once their result is known."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from sqlite3 import Row as Totals
from typing import Any, NamedTuple

from xlpoker.histories.model import PLAY_MONEY, Tournament
from xlpoker.tracker.fields import Session, profit_of
from xlpoker.tracker.hands.rows import Row, Stakes, clock_of, time_of
from xlpoker.tracker.hands.store import Store

LONGEST_BREAK = 30 * 60
SHORTEST_SESSION = 60
_KEY_START = "hands "


class Worth(NamedTuple):
    """What the amounts that a site prints are in money."""

    currency: str
    rate: float
    unit: float = 1
    """How much of `currency` a printed 1 is."""


Pricing = Callable[[Stakes], Worth | None]


class Cover(NamedTuple):
    """Which hands a session stands for. It is the session's key, so the workbook knows this without the store."""

    play: str
    """The stakes, or the tournament."""
    first: int
    last: int
    hands: int
    has_summary: bool = False

    @classmethod
    def of(cls, key: str) -> "Cover | None":
        try:
            return cls(*json.loads(key.removeprefix(_KEY_START))) if key.startswith(_KEY_START) else None
        except (ValueError, TypeError):  # The player typed over it.
            return None

    @property
    def key(self) -> str:
        return _KEY_START + json.dumps(self, separators=(",", ":"))

    def meets(self, other: "Cover") -> bool:
        return self.first <= other.last and other.first <= self.last

    def includes(self, others: list["Cover"]) -> bool:
        return self.hands >= sum(other.hands for other in others) and all(
            self.first <= other.first and other.last <= self.last and self.has_summary >= other.has_summary
            for other in others
        )


@dataclass
class _Played:
    spans: list[tuple[int, int]]
    """From when to when, in order. A tournament may pause, or go on the next day."""
    session: Session | None
    """None for an unfinished tournament, which takes its share of the clock all the same."""
    seconds: float = 0


class Unfinished(NamedTuple):
    clock: int
    site: str
    id: str
    name: str
    lacks: str


def tournament_row(told: Tournament, hand_id: str = "", clock: int | None = None) -> Row:
    """What a summary, or else a hand, states. Hands that tell nothing of the result share one row."""
    tells_result = told.prize is not None or told.bounties or told.rebuys
    facts = {name: value for name, value in told._asdict().items() if name not in ("start", "zone")}
    clock = clock_of(told.start, told.zone) if told.start and not hand_id else clock
    return told.site, told.id, hand_id and (hand_id if tells_result else "any"), clock, json.dumps(facts)


def sessions_in(store: Store, pricing: Pricing, *, as_kept: bool = False) -> tuple[list[Session], list[Unfinished]]:
    unfinished: list[Unfinished] = []
    quarters = groupby(store.totals("time", as_kept=as_kept), lambda row: row["stakes"])
    runs = {name: _runs(rows) for name, rows in quarters}
    played = [*_sittings(runs, pricing), *_tournaments(store, runs, pricing, as_kept, unfinished)]
    _share_the_clock(played)
    played.sort(key=lambda each: each.spans[0][0])
    return [_timed(each.session, each) for each in played if each.session], sorted(unfinished, reverse=True)


def _timed(session: Session, played: _Played) -> Session:
    if not played.seconds:
        return session
    start, end = time_of(played.spans[0][0]).time(), time_of(played.spans[-1][1]).time()
    return replace(session, start=start, end=end, hours=max(1, round(played.seconds)) / 3600)


def _share_the_clock(played: list[_Played]) -> None:
    """Sessions that run together split the time evenly, so that their hours add up to the clock's."""
    changes = sorted((clock, place) for place, each in enumerate(played) for span in each.spans for clock in span)
    running: set[int] = set()
    before = 0
    for clock, place in changes:
        for each in running:
            played[each].seconds += (clock - before) / len(running)
        running ^= {place}
        before = clock


def _sittings(runs: dict[str, list[list[Totals]]], pricing: Pricing) -> Iterator[_Played]:
    for name, own in runs.items():
        stakes = Stakes.named(name)
        if stakes.may_be_money and (worth := pricing(stakes)):
            yield from (_sitting(stakes, worth, run) for run in own)


def _runs(quarters: Iterable[Totals]) -> list[list[Totals]]:
    runs: list[list[Totals]] = []
    for quarter in quarters:
        if not runs or quarter["first"] - runs[-1][-1]["last"] > LONGEST_BREAK:
            runs.append([])
        runs[-1].append(quarter)
    return runs


def _sitting(stakes: Stakes, worth: Worth, run: list[Totals]) -> _Played:
    cover = Cover(stakes.name, run[0]["first"], run[-1]["last"], sum(row["hands"] for row in run))
    big_blind = stakes.big_blind * worth.unit / 100
    session = Session(
        date=time_of(cover.first).date(),
        game=stakes.game,
        place=stakes.site,
        online="Online",
        stakes=stakes.blinds(max(row["small_blind"] for row in run), worth.unit),
        big_blind=big_blind,
        profit=round(sum(row["net"] for row in run) * big_blind, 4) + 0.0,
        all_in_ev=round(sum(row["all_in_ev"] for row in run) * big_blind, 4) + 0.0,
        hands=cover.hands,
        currency=worth.currency,
        rate=worth.rate,
        key=cover.key,
    )
    return _Played([(cover.first, max(cover.last, cover.first + SHORTEST_SESSION))], session)


def _tournaments(
    store: Store, runs: dict[str, list[list[Totals]]], pricing: Pricing, as_kept: bool, unfinished: list[Unfinished]
) -> Iterator[_Played]:
    hands = defaultdict(list)
    for row in store.totals("tournament", as_kept=as_kept):
        hands[Stakes.named(row["stakes"]).site, row["key"]].append(row)
    statements = defaultdict(list)
    for site, number, hand, clock, facts in store.select("SELECT * FROM {}.tournaments", as_kept=as_kept):
        statements[site, number].append(json.loads(facts) | {"hand": hand, "clock": clock})
    for (site, number), stated in statements.items():
        rows = hands[site, number]
        facts = _result(stated, max((row["last"] for row in rows), default=0))
        if facts["currency"] == PLAY_MONEY or not (rows or facts["clock"]):
            continue
        spans = _spans(rows, runs) if rows else [(facts["clock"], facts["clock"] + facts["seconds"])]
        first = spans[0][0]
        facts["game"] = facts["game"] or (Stakes.named(rows[0]["stakes"]).game if rows else "")
        if lacks := _what_lacks(facts):
            unfinished.append(Unfinished(first, site, number, facts["name"], lacks))
            yield _Played(spans, None)
        elif worth := pricing(Stakes(site, "", facts["currency"], 0)) if facts["currency"] else Worth("", 1):
            cover = Cover(f"{site} #{number}", 0, 0, sum(row["hands"] for row in rows), not facts["hand"])
            yield _Played(spans, _tournament(facts, first, worth, cover))


def _spans(rows: list[Totals], runs: dict[str, list[list[Totals]]]) -> list[tuple[int, int]]:
    """From a tournament's first hand to its last, without the breaks in all the site's tournaments of its games."""
    found = []
    for row in rows:
        own = runs[row["stakes"]]
        start, end = (bisect_right(own, row[at], key=lambda run: run[0]["first"]) for at in ("first", "last"))
        found += [
            (max(run[0]["first"], row["first"]), min(run[-1]["last"], row["last"])) for run in own[start - 1 : end]
        ]
    spans = [(min(found)[0], min(found)[0] + SHORTEST_SESSION)]
    for first, last in sorted(found):
        if first - spans[-1][1] > LONGEST_BREAK:
            spans.append((first, last))
        else:
            spans[-1] = spans[-1][0], max(spans[-1][1], last)
    return spans


def _result(stated: list[dict[str, Any]], last_hand: int) -> dict[str, Any]:
    """From the summary. Without one, the hands must end in a finish, since a player who is out may enter again."""
    in_hands = sorted((each for each in stated if each["hand"]), key=lambda each: each["clock"])
    summaries = [each for each in stated if not each["hand"]]
    finishes = [each for each in in_hands if each["prize"] is not None]
    sums = {name: sum(each[name] or 0 for each in in_hands) for name in ("prize", "rebuys", "bounties")}
    if finished := [each for each in summaries if each["prize"] is not None]:
        summary: dict[str, Any] = max(reversed(finished), key=lambda each: (each["rebuys"], each["prize"]))
        return summary | {name: max(summary[name], sums[name]) for name in ("bounties", "rebuys")} | {"entries": 1}
    if not finishes or finishes[-1]["clock"] < last_hand:
        return (summaries or in_hands)[-1] | {"prize": None}
    return finishes[-1] | sums | {"entries": len(finishes)}


def _what_lacks(facts: dict[str, Any]) -> str:
    if facts["prize"] is None:
        return "result"
    if facts["buy_in"] is None:
        return "buy-in"
    has_money = any(facts[name] for name in ("buy_in", "fee", "rebuys", "prize", "bounties"))
    return "currency" if has_money and not facts["currency"] else ""


def _tournament(facts: dict[str, Any], clock: int, worth: Worth, cover: Cover) -> Session:
    parts: dict[str, Any] = {
        "buy_in": (facts["buy_in"] + facts["fee"]) / 100,
        "entries": facts["entries"] if facts["entries"] > 1 else None,
        "rebuys": facts["rebuys"] / 100 or None,
        "cash_out": facts["prize"] / 100,
        "bounties": facts["bounties"] / 100 or None,
    }
    return Session(
        date=time_of(clock).date(),
        kind="Tournament",
        game=facts["game"],
        place=facts["site"],
        online="Online",
        **parts,
        profit=profit_of(parts),
        hands=cover.hands or None,
        finish=facts["place"] or None,
        entrants=facts["entrants"] or None,
        currency=worth.currency,
        rate=worth.rate,
        notes=f"{facts['name']} #{facts['id']}".strip(),
        key=cover.key,
    )
