"""Tournament summaries: the files of PokerStars, GGPoker and Winamax, and the opening of iPoker's sessions."""

import quopri
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import reduce
from html import unescape

from xlpoker.histories.grammar import find, pattern, sections
from xlpoker.histories.model import PLAY_MONEY, HandError, Tournament
from xlpoker.histories.notation import amounts, currency_of, entry, game_label, hundredths, time_of
from xlpoker.histories.sites.ipoker import IPoker


def _count(line: str, text: str) -> int:
    return int(find(line, text).replace(",", "")[:9] or 0)


def _total(line: str, text: str) -> int:
    return sum(amounts(find(line, text)))


def _begun(tournament: Tournament, text: str, game: str) -> Tournament:
    started = pattern(r"^Tournament started (?:- )?<when> ?\(?([A-Z]*)").search(text)
    tournament = tournament._replace(game=game_label(game))
    return tournament._replace(start=time_of(started[1]), zone=started[2]) if started else tournament


def _finished(tournament: Tournament, place: int, prize: str) -> Tournament:
    """The result stays unknown if the prize is of unstated worth, or in another currency than the buy-in."""
    tournament = tournament._replace(place=place)
    if not place or not (paid := pattern(r"(?:[A-Z]{3} )?<amount>").fullmatch(prize or "0")):
        return tournament
    amount, currency = hundredths(paid[1]), currency_of(prize) or PLAY_MONEY
    if amount and tournament.buy_in and currency != tournament.currency:
        return tournament
    return tournament._replace(prize=amount, currency=currency if amount else tournament.currency)


def _pokerstars(text: str, number: str, player: str) -> Tournament:
    if re.search("=(?:20|[89A-F][0-9A-F])?$", text, re.M):  # As it was mailed.
        text = quopri.decodestring(text.encode(errors="replace")).decode(errors="replace")
    buy_in = find("^Buy-In: (.{1,60})", text) or find("^(Freeroll)", text)
    tournament = _begun(entry("PokerStars", number, "", buy_in), text, find(r"#\d+, (.*)", text))
    tournament = tournament._replace(
        currency=tournament.currency or currency_of(find("^Total Prize Pool: (.*)", text) * (tournament.buy_in == 0)),
        entrants=_count(r"^(\d+) players", text),
        rebuys=_total("^You made .{1,60} for a total of (.{1,30})", text),
        bounties=_total("^You collected .{1,30} for a total of (.{1,30})", text),
    )
    place = _count(r"^You finished (?:the tournament )?in (\d+)\w\w place", text)
    if not place and "\nYou finished the tournament (eliminated" in text:  # While others could still enter.
        return tournament._replace(prize=0)
    rows = pattern(r"^(\d{1,9}): (.{1,80}?)(?: \[\d+\])? \([^()]{0,80}\),(?! still playing)(.{0,80})").findall(text)
    player = next((name for at, name, _ in rows if int(at) == place), "" if place else player)
    # The best entry comes first, and the player's others may have been paid too.
    own = [(int(at), re.sub(r"\([\d.]+%\)", "", prize).strip()) for at, name, prize in rows if name == player]
    if not own:  # A short mail has no list of places.
        award = find(r"An? (.{1,30}) award has been credited", text)
        return _finished(tournament, place, award or ("" if "Dear " in text and "qualified" not in text else "?"))
    place = place or own[0][0]
    prize = dict(own)[place]
    target = find(r"^Target Tournament #\d+ Buy-In: (.{1,40})", text)
    if "qualified for the target" in prize and currency_of(target):  # A seat is worth its buy-in.
        prize = f"{currency_of(target)} {sum(amounts(target)) / 100:.2f}"
    finished = _finished(tournament, place, prize)
    others = sum(_finished(tournament, at, paid).prize or 0 for at, paid in own if at != place)
    return finished if finished.prize is None else finished._replace(prize=finished.prize + others)


def _ggpoker(text: str, number: str) -> Tournament:
    name, _, game = find(r"#\d+, (.*)", text).rpartition(", ")
    tournament = _begun(entry("GGPoker", number, name, find("^Buy-in: (.{1,60})", text), fee_at=1), text, game)
    rebuys = _count(r"^You made (\d+) re-entr", text) * ((tournament.buy_in or 0) + tournament.fee)
    tournament = tournament._replace(entrants=_count(r"^([\d,]+) Players", text), rebuys=rebuys)
    place = _count(r"^You finished (?:the tournament )?in (\d+)", text) or _count(r"^(\d+)\w\w : Hero", text)
    # The total includes bounties. A first day that is lost pays "0 chips".
    prize = find(r"received a total of (.{1,40}?)(?: Entry| Ticket)?\.?$", text) or "?"
    return _finished(tournament, place * ("You have advanced" not in text), prize)


def _winamax(text: str, number: str) -> Tournament:
    name, buy_in = find(r"summary : (.{0,200})\(\d+\)", text), find("^Buy-In : (.{1,60})", text)
    prize, _, bounties = find("^You won (.{1,80})", text).partition("Bounty")
    lengths = {"h": 3600, "min": 60, "s": 1}
    tournament = _begun(entry("Winamax", number, name, buy_in), text, "")._replace(
        entrants=_count(r"^Registered players : (\d+)", text),
        rebuys=_count(r"^Your rebuys : (\d+)", text) * _total("^Rebuy cost : (.{1,60})", text)
        + _count(r"^Your addons : (\d+)", text) * _total("^Addon cost : (.{1,60})", text),
        seconds=sum(_count(rf"^You played .{{0,30}}?\b(\d{{1,3}}){unit}", text) * lengths[unit] for unit in lengths),
        bounties=sum(amounts(bounties)),
    )
    place = _count(r"^You finished in (\d+)\S* place", text)
    return _finished(tournament, place, prize.strip(" +").removeprefix("Ticket "))


def _with_earlier(last: Tournament, earlier: Tournament) -> Tournament:
    return last._replace(
        rebuys=last.rebuys + earlier.rebuys + (earlier.buy_in or 0) + earlier.fee,
        prize=None if last.prize is None else last.prize + (earlier.prize or 0),
        bounties=last.bounties + earlier.bounties,
        seconds=last.seconds + earlier.seconds,
    )


def _pokerstars_archive(text: str) -> Iterator[Tournament]:
    """The web page that lists all of a player's tournaments."""
    names: list[str] = []
    for row in text.split("<tr"):
        marked_up = re.split("<t(?=[dh][ >])[^<>]*>", row[:9999])[1:]
        cells = [unescape(re.sub("<[^<>]*>", "", cell)).strip() for cell in marked_up]
        names = cells if "Tourney" in cells else names
        at = dict(zip(names, cells, strict=False))
        with suppress(KeyError, ValueError):  # The row is no tournament's.
            yield Tournament(
                "PokerStars",
                str(int(at["Tourney"])),
                currency=currency_of(at["Currency"]) or PLAY_MONEY,
                buy_in=hundredths(at["Buy-In"]),
                fee=hundredths(at["Rake"]),
                rebuys=hundredths(at["ReBuysAddOns"]),
                entrants=int(at["Entries"][:9]),
                place=int(at["Place"][:9]),
                prize=None if at.get("Qualified") else hundredths(at["Prize"]),
                bounties=hundredths(at["Bounty Awarded"]),
                start=time_of(str(datetime.strptime(at["Date/Time"], "%m/%d/%Y %I:%M:%S %p"))),
                game=game_label(at["Game"]),
            )


def _ipoker(text: str) -> Iterator[Tournament]:
    said = IPoker().fields(text)
    if said["number"]:
        tournament = entry(IPoker.site, said["number"], said["name"], said["buy_in"], IPoker.fee_at, bool(said["play"]))
        own = (seat for seat in re.findall("<player [^<>]*>", text) if f'name="{said["nickname"]}"' in seat)
        if any(re.search('(?:rebuy|addon)="[1-9]', seat) for seat in own):
            tournament = tournament._replace(buy_in=None)  # What those cost is not stated.
        tournament = tournament._replace(start=time_of(said["startdate"]), game=game_label(said["game"]))
        yield _finished(tournament, _count(r"^(\d+)$", said["place"]), said.get("win", "?"))


_MARKS = "Tournament ", "TOURNEYS: ", "<session "
_STARTS = re.compile(
    r"PokerStars Tournament #(?P<stars>\d{1,30}), |<title>TOURNEYS: (?P<archive>)|<session (?P<ipoker>)"
    r"|Tournament #(?<![^\n]Tournament #)(?P<gg>\d{1,30}), .{0,300}\nBuy-in: "
    r"|Winamax Poker - Tournament summary : .{0,200}\((?P<winamax>\d{1,30})\)"
)


def starts_in(text: str) -> Iterable[re.Match[str]]:
    return _STARTS.finditer(text) if any(mark in text for mark in _MARKS) else ()


def summaries_in(text: str) -> list[Tournament]:
    asker = find(r"^Tournament History .{0,80} requested by (.{1,80}) \(", text[:5000])
    found: list[Tournament] = []
    entries: dict[str, dict[tuple[int, int], Tournament]] = defaultdict(dict)
    for start, section in sections(starts_in(text), text):
        with suppress(HandError):  # Without its summary, a tournament stays unfinished.
            if start["stars"]:
                found.append(_pokerstars(section, start["stars"], asker))
            elif start["gg"]:
                found.append(_ggpoker(section, start["gg"]))
            elif start["winamax"]:  # Each re-entry has a summary of its own, in the same file.
                one = _winamax(section, start["winamax"])
                entries[one.id][one.place, one.seconds] = one
            else:
                found += _ipoker(section) if start.lastgroup == "ipoker" else _pokerstars_archive(section)
    return found + [reduce(_with_earlier, reversed(each.values())) for each in entries.values()]
