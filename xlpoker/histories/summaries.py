"""Tournament summaries: the files of PokerStars, GGPoker and Winamax, and the opening of iPoker's sessions."""

import quopri
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from html import unescape

from xlpoker.histories.grammar import pattern
from xlpoker.histories.model import PLAY_MONEY, HandError, Tournament
from xlpoker.histories.notation import amounts, currency_of, entry, find_game_and_limit, hundredths, time_of
from xlpoker.histories.sites import ggpoker, ipoker, pokerstars, winamax

_STARTED = pattern(r"^Tournament started (?:- )?<time> ?\(?([A-Z]*)")
_PAID = pattern(r"(?:[A-Z]{3} )?<amount>")


def _field(text: str, line: str) -> str:
    """What the pattern's group holds, in the first line that it fits."""
    found = re.search(line, text, re.MULTILINE)
    return found[1] if found else ""


def _count(text: str, line: str) -> int:
    return int(_field(text, line).replace(",", "")[:9] or 0)


def _begun(tournament: Tournament, text: str, game: str) -> Tournament:
    started = _STARTED.search(text)
    known, limit = find_game_and_limit(game[:100])
    tournament = tournament._replace(game=known, limit=limit if known else "")
    return tournament._replace(start=time_of(started[1]), zone=started[2]) if started else tournament


def _finished(tournament: Tournament, place: int, prize: str) -> Tournament:
    """The result stays unknown if the prize is of unstated worth, or in another currency than the buy-in."""
    tournament = tournament._replace(place=place)
    if not place or not (paid := _PAID.fullmatch(prize or "0")):
        return tournament
    amount, currency = hundredths(paid[1]), currency_of(prize) or PLAY_MONEY
    if amount and tournament.buy_in and currency != tournament.currency:
        return tournament
    return tournament._replace(prize=amount, currency=currency if amount else tournament.currency)


def _pokerstars(text: str, number: str, player: str) -> Tournament:
    if re.search("=(?:20|[89A-F][0-9A-F])?$", text, re.MULTILINE):  # As it was mailed.
        text = quopri.decodestring(text.encode(errors="replace")).decode(errors="replace")
    buy_in = _field(text, "^Buy-In: (.{1,60})") or _field(text, "^(Freeroll)")
    tournament = _begun(entry(pokerstars.SITE, number, "", buy_in), text, _field(text, r"#\d+, (.*)"))
    tournament = tournament._replace(
        currency=tournament.currency or currency_of(_field(text, "^Total Prize Pool: (.*)") * (tournament.buy_in == 0)),
        entrants=_count(text, r"^(\d+) players"),
        rebuys=sum(amounts(_field(text, "^You made .{1,60} for a total of (.{1,30})"))),
        bounties=sum(amounts(_field(text, "^You collected .{1,30} for a total of (.{1,30})"))),
    )
    place = _count(text, r"^You finished (?:the tournament )?in (\d+)\w\w place")
    if not place and "\nYou finished the tournament (eliminated" in text:  # While others could still enter.
        return tournament._replace(prize=0)
    if not place and player:
        place = _count(text, rf"^(\d+): {re.escape(player)}(?: \[\d+\])? \(.{{0,80}}\),(?! still playing)")
    row = re.search(rf"^{place}: (.{{1,80}}) \(.{{0,80}}\),(.{{0,80}})", text, re.MULTILINE)
    if not row:  # A short mail has no list of places.
        award = _field(text, r"An? (.{1,30}) award has been credited")
        return _finished(tournament, place, award or ("" if "Dear " in text and "qualified" not in text else "?"))
    prize = re.sub(r"\([\d.]+%\)", "", row[2]).strip()
    if "qualified for the target" in prize:  # A seat is worth its buy-in.
        target = _field(text, r"^Target Tournament #\d+ Buy-In: (.{1,40})")
        prize = f"{currency_of(target)} {sum(amounts(target)) / 100:.2f}" if currency_of(target) else prize
    finished = _finished(tournament, place, prize)
    # Earlier entries of the same player may have been paid too.
    name = re.escape(re.sub(r" \[\d+\]$", "", row[1]))
    others = re.findall(rf"^(?!{place}:)\d+: {name}(?: \[\d+\])? \(.{{0,80}}\), (\S+) \([\d.]+%\)", text, re.MULTILINE)
    if finished.prize is None or not others:
        return finished
    return finished._replace(prize=finished.prize + sum(amounts(" + ".join(others))))


def _ggpoker(text: str, number: str) -> Tournament:
    name, _, game = _field(text, r"#\d+, (.*)").rpartition(", ")
    buy_in = _field(text, "^Buy-in: (.{1,60})")
    tournament = _begun(entry(ggpoker.SITE, number, name, buy_in), text, game)
    if tournament.buy_in and len(parts := amounts(buy_in)) == 3:  # The fee comes before the bounty.
        tournament = tournament._replace(buy_in=parts[0] + parts[2], fee=parts[1])
    rebuys = _count(text, r"^You made (\d+) re-entr") * ((tournament.buy_in or 0) + tournament.fee)
    tournament = tournament._replace(entrants=_count(text, r"^([\d,]+) Players"), rebuys=rebuys)
    place = _count(text, r"^You finished (?:the tournament )?in (\d+)") or _count(text, r"^(\d+)\w\w : Hero")
    # The total includes bounties. A first day that is lost pays "0 chips".
    prize = _field(text, r"received a total of (.{1,40}?)(?: Entry| Ticket)?\.?$") or "?"
    return _finished(tournament, place * ("You have advanced" not in text), prize)


def _winamax(text: str, number: str) -> Tournament:
    name = _field(text, rf"summary : (.{{0,200}})\({number}\)")
    tournament = _begun(entry(winamax.SITE, number, name, _field(text, "^Buy-In : (.{1,60})")), text, "")
    rebuys = sum(
        _count(text, rf"^Your {kind}s : (\d+)") * sum(amounts(_field(text, f"^{kind.title()} cost : (.{{1,60}})")))
        for kind in ("rebuy", "addon")
    )
    played = _field(text, "^You played (.{1,30})")
    seconds = sum(
        _count(played, rf"\b(\d{{1,3}}){unit}") * length for unit, length in (("h", 3600), ("min", 60), ("s", 1))
    )
    prize, _, bounties = _field(text, "^You won (.{1,80})").partition("Bounty")
    tournament = tournament._replace(
        entrants=_count(text, r"^Registered players : (\d+)"),
        rebuys=rebuys,
        seconds=seconds,
        bounties=sum(amounts(bounties)),
    )
    place = _count(text, r"^You finished in (\d+)\w* place")
    return _finished(tournament, place, prize.strip(" +").removeprefix("Ticket "))


def _winamax_entries(summaries: list[Tournament]) -> Iterator[Tournament]:
    """Each re-entry has a summary of its own, in the same file."""
    by_id: dict[str, dict[tuple[int, int], Tournament]] = {}
    for summary in summaries:
        by_id.setdefault(summary.id, {})[summary.place, summary.seconds] = summary
    for *earlier, last in (entries.values() for entries in by_id.values()):
        for other in earlier:
            last = last._replace(
                rebuys=last.rebuys + other.rebuys + (other.buy_in or 0) + other.fee,
                prize=None if last.prize is None else last.prize + (other.prize or 0),
                bounties=last.bounties + other.bounties,
                seconds=last.seconds + other.seconds,
            )
        yield last


def _pokerstars_archive(text: str) -> Iterator[Tournament]:
    """The web page that lists all of a player's tournaments."""
    names: list[str] = []
    for row in text.split("<tr") if ARCHIVE.search(text) else ():
        cells = [
            unescape(re.sub("<[^<>]*>", "", cell)).strip() for cell in re.split("<t(?=[dh][ >])[^<>]*>", row[:9999])[1:]
        ]
        names = cells if "Tourney" in cells else names
        at = dict(zip(names, cells, strict=False))
        if not at.get("Tourney", "").isdecimal():
            continue
        with suppress(KeyError, ValueError):
            buy_in, fee, rebuys, prize, bounties = (
                hundredths(at[name]) for name in ("Buy-In", "Rake", "ReBuysAddOns", "Prize", "Bounty Awarded")
            )
            yield Tournament(
                *(pokerstars.SITE, at["Tourney"], "", currency_of(at["Currency"]) or PLAY_MONEY, buy_in, fee, rebuys),
                *(int(at["Entries"][:9]), int(at["Place"][:9]), None if at.get("Qualified") else prize, bounties),
                *(
                    time_of(str(datetime.strptime(at["Date/Time"], "%m/%d/%Y %I:%M:%S %p"))),
                    "ET",
                    *find_game_and_limit(at["Game"]),
                ),
            )


def _ipoker(text: str) -> Iterator[Tournament]:
    for opening, start, end in ipoker.sessions(text):
        fields = ipoker.fields_of(opening)
        if not (tournament := ipoker.tournament_of(fields)):
            continue
        known, limit = find_game_and_limit(fields.get("gametype", "")[:100])
        hero = f'name="{fields.get("nickname")}"'
        seats = re.findall("<player [^<>]*>", text[start:end])
        if any(hero in seat and re.search('(?:rebuy|addon)="[1-9]', seat) for seat in seats):
            tournament = tournament._replace(buy_in=None)  # What those cost is not stated.
        with suppress(HandError):
            tournament = tournament._replace(start=ipoker.date_of(fields.get("startdate", "")), game=known, limit=limit)
            yield _finished(tournament, _count(fields.get("place", ""), r"^(\d+)$"), fields.get("win", "?"))


ARCHIVE = re.compile(r"<title>TOURNEYS: ")
POKERSTARS = re.compile(r"PokerStars Tournament #(\d{1,30}), ")
GGPOKER = re.compile(r"Tournament #(?<![^\n]Tournament #)(\d{1,30}), .{0,300}\nBuy-in: ")
WINAMAX = re.compile(r"Winamax Poker - Tournament summary : .{0,200}\((\d{1,30})\)")
STARTS = (ARCHIVE, POKERSTARS, GGPOKER, WINAMAX)


def _each(text: str, start: re.Pattern[str], read: Callable[[str, str], Tournament]) -> list[Tournament]:
    starts, tournaments = list(start.finditer(text)), []
    for found, end in zip(starts, [*(found.start() for found in starts[1:]), len(text)], strict=False):
        try:
            tournaments.append(read(text[found.start() : end], found[1]))
        except HandError:
            tournaments.append(read(found[0], found[1]))  # With no result, it is listed as unfinished.
    return tournaments


def summaries_in(text: str) -> list[Tournament]:
    asker = _field(text[:5000], r"^Tournament History .{0,80} requested by (.{1,80}) \(")
    return [
        *_each(text, POKERSTARS, partial(_pokerstars, player=asker)),
        *_pokerstars_archive(text),
        *_each(text, GGPOKER, _ggpoker),
        *_winamax_entries(_each(text, WINAMAX, _winamax)),
        *_ipoker(text),
    ]
