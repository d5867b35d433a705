"""Finds the hands and tournament summaries in a text, of whichever sites they are.

The grammars load on first need, because compiling them would slow the start of every host.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from xlpoker.histories.balance import name_hero
from xlpoker.histories.grammar import Part
from xlpoker.histories.model import Contents, Hand, HandError, Reason, Refusal

LONGEST_HAND = 50_000
"""In characters. What follows a hand's start by more is no part of it."""
ANY_SITE = "\n*** HOLE CARDS ***"
"""Most sites print this, also those that can't be read."""


def tidy(text: str) -> str:
    """The same lines, without indents, trailing spaces or byte-order marks."""
    text = text.replace("\ufeff", "")
    return "\n".join(map(str.strip, text.split("\n" if "\n" in text else "\r")))


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Hands have no cycles, and looking for some among them would take a fifth of the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@_no_garbage_collection()
def read_text(text: str, player: str = "", first_line: int = 1) -> Contents:
    """`player` names the hero where the text doesn't. A hand that is there twice is read twice."""
    from xlpoker.histories.sites import ipoker, pokernow
    from xlpoker.histories.summaries import summaries_in

    text = tidy(text)
    logged, candidates = pokernow.parts(text, player)
    contents = Contents([], summaries_in(text), [], candidates)
    line, counted = first_line, 0
    for layout, hand_id, start, hand_text, hero in chain(_parts(text), ipoker.parts(text), logged):
        hand_text = hand_text[:LONGEST_HAND].rstrip()
        if "\n\n" in hand_text:  # Some files, and some pastes, are double-spaced.
            hand_text = "\n".join(filter(None, hand_text.split("\n")))
        try:
            hand = name_hero(layout.read(hand_text), hero or player)
        except HandError as error:
            line += text.count("\n", counted, start) - text.count("\n", start, counted)
            counted = start
            contents.refusals.append(Refusal(layout.site, hand_id, line, error.reason, str(error)))
        else:
            hand.site, hand.id, hand.text = layout.site, hand_id, hand_text
            contents.hands.append(hand)
    if not any(contents) and ANY_SITE in text:
        contents.refusals.append(Refusal("another site", "", first_line, Reason.UNREADABLE, _no_known_site()))
    return contents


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
    if tournaments:
        raise HandError(Reason.UNREADABLE, "The text is a tournament's summary, not a hand.")
    raise HandError(Reason.UNREADABLE, _no_known_site())


def _no_known_site() -> str:
    from xlpoker.histories.sites import SITES

    return f"The text is not a hand history, from its first line on, of {', '.join(SITES[:-1])} or {SITES[-1]}."


def _parts(text: str) -> Iterator[Part]:
    """The hands of the sites that write each one whole, under a heading of its own."""
    from xlpoker.histories.sites import HEADED

    starts = sorted(
        (found.start(), number, found[1]) for number, layout in enumerate(HEADED) for found in layout.starts(text)
    )
    for (start, number, hand_id), (end, _, _) in zip(starts, [*starts[1:], (len(text), 0, "")], strict=False):
        yield Part(HEADED[number], hand_id, start, text[start:end])
