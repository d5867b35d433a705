"""Finds the hands and tournament summaries in a text, of whichever sites they are."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager

from xlpoker.histories.grammar import Part, sections
from xlpoker.histories.model import Contents, Hand, HandError, Reason, Refusal
from xlpoker.histories.sites import HEADED, SITES, pokernow
from xlpoker.histories.summaries import summaries_in

LONGEST_HAND = 50_000
"""In characters. What follows a hand's start by more is no part of it."""
ANY_SITE = "\n*** HOLE CARDS ***"
"""Most sites print this, also those that can't be read."""
_GRAMMARS = {grammar.start: grammar() for grammar in HEADED}
_NO_SITE = f"The text is not a hand history, from its first line on, of {', '.join(SITES[:-1])} or {SITES[-1]}."


def tidy(text: str) -> str:
    """The same lines, without indents, trailing spaces, byte-order marks or the nulls that some clients write."""
    text = text.replace("\ufeff", "").replace("\0", "")
    return "\n".join(map(str.strip, text.split("\n" if "\n" in text else "\r")))


def starts_in(text: str) -> Iterator[re.Match[str]]:
    """Where hands start, site by site."""
    for start, grammar in _GRAMMARS.items():
        if any(mark in text for mark in grammar.marks):
            yield from re.finditer(start, text)


@contextmanager
def no_garbage_collection() -> Iterator[None]:
    """Hands have no cycles, and looking for some among them would take a fifth of the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@no_garbage_collection()
def read_text(text: str, player: str = "", first_line: int = 1) -> Contents:
    """`player` names the hero where the text doesn't. A hand that is there twice is read twice."""
    text = tidy(text)
    parts, candidates = pokernow.parts(text, player)
    for start, section in sections(starts_in(text), text):
        parts += _GRAMMARS[start.re.pattern].parts(start[1], start.start(), section)
    contents = Contents([], summaries_in(text), [], candidates)
    line, counted = first_line, 0
    for part in parts:
        try:
            contents.hands.append(_read(part, player))
        except HandError as error:
            line += text.count("\n", counted, part.start) - text.count("\n", part.start, counted)
            counted = part.start
            contents.refusals.append(Refusal(part.grammar.site, part.id, line, error.reason, str(error)))
    if not any(contents) and ANY_SITE in text:
        contents.refusals.append(Refusal("another site", "", first_line, Reason.UNREADABLE, _NO_SITE))
    return contents


def _read(part: Part, player: str) -> Hand:
    text = part.text[:LONGEST_HAND].rstrip()
    if "\n\n" in text:  # Some files, and some pastes, are double-spaced.
        text = "\n".join(filter(None, text.split("\n")))
    replay = part.grammar.read(text, part.hero or player)
    hand, hero = replay.hand, replay.hero
    if hero is None or hero not in hand.players:
        raise HandError(Reason.NO_PLAYER, "The hand doesn't show which player you are, or you were not dealt in.")
    hand.site, hand.id, hand.text, hand.hero = part.grammar.site, part.id, text, hero.index
    if hero.won != hero.collected:
        hand.note = "The result includes a cash-out or side bet, as the site states it."
    if hand.tournament and hero in replay.news:
        hand.tournament = hand.tournament._replace(**replay.news[hero])
    return hand


def read_hand(text: str, player: str = "") -> Hand:
    """The one hand that the text holds. Anything else raises `HandError`."""
    hands, tournaments, refusals, candidates = read_text(text, player)
    if (count := len(hands) + len(refusals)) > 1:
        raise HandError(Reason.UNREADABLE, f"The text holds {count:,} hands, but it must be just one.")
    if hands:
        return hands[0]
    if refusals:
        choices = f" The players are {', '.join(candidates)}." if candidates else ""
        raise HandError(refusals[0].reason, refusals[0].detail + choices)
    raise HandError(Reason.UNREADABLE, "The text is a tournament's summary, not a hand." if tournaments else _NO_SITE)
