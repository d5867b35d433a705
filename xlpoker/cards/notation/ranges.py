"""Reads a range of two-card hands, and tells the share that a chart prints beside a range from one that is hands."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from xlpoker.cards.combos import LOW_CARD, Weights
from xlpoker.cards.deck import COMBO_COUNT, card_text
from xlpoker.cards.game import HOLDEM, Game
from xlpoker.cards.notation.cards import LONGEST_TEXT, RANK, SUIT, plain, scan_cards, token_refusal
from xlpoker.cards.notation.hands import EVERY_HAND, ITEM, Combos, UnreadableError, combos_of
from xlpoker.cards.notation.lists import BREAK, LEFT_OUT, NUMBER, Entry, Item, Vocabulary, items_in, read_list, weigh
from xlpoker.registry.errors import NUM, VALUE, PokerError, quote

_VOCABULARY = Vocabulary(
    ITEM,
    "write hands as in AhKh, AKs, QQ+, 99-22, Axs, 15% or AA:0.5",
    near_misses=((RANK + SUIT, "a hand has two cards, as in AhKh; for any hand with an ace write Ax"),),
)
_SHARE = rf"(?P<share>{NUMBER}) ?%"
_LABELS = (
    re.compile(rf" *{_SHARE}[ ,;:]+(?P<rest>.+)"),
    re.compile(rf" *\( *{_SHARE} *\)[ ,;:]*(?P<rest>.+)"),
    re.compile(rf" *\{{ *{_SHARE}[ ,;:]+(?P<rest>.+)\}} *"),
    re.compile(rf"(?P<rest>.+)[ ,;]\( *{_SHARE} *\) *"),
)
_SHARE_AT_THE_END = re.compile(r"(?P<rest>.*[^ ,;:@-])[ ,;]+(?P<share>[0-9]{1,3}\.[0-9]{1,9}) ?% *")
_NEAR_A_LABEL = 2
"""In percentage points."""
_SHARE_IN_BRACKETS = re.compile(rf"(?<![^ ,;])\( *{_SHARE} *\)(?! *[:@]){BREAK}")


def parse_range(text: str, name: str, game: Game = HOLDEM) -> Weights:
    """A weight from 0 to 1 for each combination, in a read-only array. `name` is the argument's, for errors."""
    result = _parsed(text, name, game)
    if isinstance(result, PokerError):
        raise PokerError(result.code, result.message)
    return result


@lru_cache(maxsize=512)
def _parsed(text: str, name: str, game: Game) -> Weights | PokerError:
    """Refusals are remembered too, or every cell of an array would read a long range up to its typo."""
    try:
        reader = _RangeReader(text, name, game)
        weights = reader.weights(reader.entries())
    except PokerError as error:
        return PokerError(error.code, error.message)  # Without the traceback, which holds the reader.
    weights.flags.writeable = False
    return weights


def join_ranges(texts: Sequence[str], name: str) -> Weights:
    """Several cells as one range. As within a cell, a later weight replaces an earlier one."""
    if (length := sum(map(len, texts))) > LONGEST_TEXT:
        raise PokerError(NUM, f"{name} has {length:,} characters in all, but the most is {LONGEST_TEXT:,}.")
    entries: list[Entry] = []
    for i, text in enumerate(texts):
        reader = _RangeReader(text, f"{name} (range {i + 1})" if len(texts) > 1 else name, HOLDEM, bool(entries))
        entries += reader.entries()
    return reader.weights(entries)


def added_and_removed(text: str, name: str) -> tuple[Weights, Weights]:
    """A range that continues a list of another kind: its weights, and above 0 what its `!`s take from that list."""
    reader = _RangeReader(text, name, HOLDEM, continues=True)
    entries = reader.entries()
    taken = [entry._replace(weight=1.0) for entry in entries if entry.weight == LEFT_OUT]
    return reader.weights(entries), reader.weights(taken)


class _RangeReader:
    def __init__(self, text: str, name: str, game: Game, continues: bool = False) -> None:
        self.text, self.name, self.game, self.continues = text, name, game, continues
        self.plain = plain(text, name)

    def entries(self) -> tuple[Entry, ...]:
        """Each item among them is known to stand for something."""
        if hand := self._lone_hand():
            return self._checked((Item(hand, 1.0, 0, len(self.text)),))
        if labelled := self._without_its_label():
            return labelled
        entries = self._checked(read_list(self.text, self.name, _VOCABULARY, continues=self.continues))
        self._refuse_a_label_that_does_not_fit(entries)
        self._refuse_a_label_at_the_end()
        return entries

    def weights(self, entries: Sequence[Entry]) -> Weights:
        return weigh(entries, COMBO_COUNT, self._combos)

    def _refusal(self, start: int, end: int, reason: str) -> PokerError:
        return token_refusal(self.text, self.name, start, end, reason)

    def _lone_hand(self) -> str | None:
        """The hand, where the whole text is two cards however spaced."""
        cards, end = scan_cards(self.plain)
        if end < len(self.plain):
            return None
        if not cards:
            raise PokerError(VALUE, f"{self.name} is {quote(self.text)}, but it must be a hand or a range.")
        if len(cards) == 4 and "," not in self.plain:
            raise PokerError(
                VALUE,
                f"{self.name} is {quote(self.text)}, which may be an Omaha hand, but is read as hold'em here. "
                f"For two hold'em hands use a comma: {card_text(cards[:2])},{card_text(cards[2:])}.",
            )
        return card_text(cards).lower() if len(cards) == 2 else None

    def _without_its_label(self) -> tuple[Entry, ...]:
        """The rest of the text, where a share beside it is the share of that rest, to the digits given.

        One that has decimals or nearly fits was the label before the range was edited, and must not add hands.
        """
        for match in filter(None, (label.fullmatch(self.plain) for label in _LABELS)):
            if rest := self._rest(match):
                miss, decimals = abs(self._percent(rest) - float(match["share"])), match["share"].partition(".")[2]
                if miss <= 10.0 ** -len(decimals) / 2 + 1e-9:
                    return rest
                if decimals or miss <= _NEAR_A_LABEL:
                    raise self._label_refusal(match, f"the hands beside it are {self._percent(rest):.2f}%")
        return ()

    def _refuse_a_label_at_the_end(self) -> None:
        match = _SHARE_AT_THE_END.fullmatch(self.plain)
        if match and (rest := self._rest(match)) and abs(self._percent(rest) - float(match["share"])) <= _NEAR_A_LABEL:
            raise self._label_refusal(match, "a label goes first")

    def _rest(self, label: re.Match[str]) -> tuple[Entry, ...]:
        try:
            return self._checked(read_list(self.text, self.name, _VOCABULARY, slice(*label.span("rest"))))
        except PokerError:
            return ()  # The share may be part of an item, as in 5% - 10%. If not, the text is refused in its turn.

    def _percent(self, entries: Sequence[Entry]) -> float:
        return float(100 * self.weights(entries).sum() / len(self._combos(Item(EVERY_HAND[0], 1.0, 0, 0))))

    def _label_refusal(self, label: re.Match[str], objection: str) -> PokerError:
        reason = (
            f"it looks like a label for the size of the range, but {objection}; delete it, "
            f"or write 0%-{label['share']}% to add that top share of all hands"
        )
        return self._refusal(*label.span("share"), reason)

    def _refuse_a_label_that_does_not_fit(self, entries: Sequence[Entry]) -> None:
        """Nobody writes "QQ+ (5%)" for QQ+ and the top 5%."""
        if len(entries) > 1 and (label := _SHARE_IN_BRACKETS.search(self.plain)):
            reason = "it is not the share of the hands beside it; leave it out, or drop its brackets to add hands"
            raise self._refusal(label.start(), label.end() - 1, reason)

    def _checked(self, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        items = list(items_in(entries))
        for item in items:
            self._combos(item)
        for item, after in pairwise(items):
            self._refuse_a_weight_without_its_colon(item, after)
        return entries

    def _refuse_a_weight_without_its_colon(self, item: Item, after: Item) -> None:
        """In "AKs 50%" the top half of all hands would swallow AKs, so that can't be what was meant."""
        if not after.text.endswith("%") or "-" in after.text:
            return
        both = slice(item.start, after.end)
        if not re.fullmatch(f"{re.escape(item.text)} +{re.escape(after.text)}", self.plain[both]):
            return
        combos = self._combos(item)
        if len(self.text[both].splitlines()) == 1 and len(combos) and np.isin(combos, self._combos(after)).all():
            reason = "for a weight use a colon, as in AKs:50%; to add the top share of all hands, put a comma before it"
            raise self._refusal(item.start, after.end, reason)

    def _combos(self, item: Item) -> Combos:
        try:
            combos = combos_of(item.text, self.game)
        except UnreadableError as error:
            raise self._refusal(item.start, item.end, str(error)) from None
        if self.game.deck.lowest_card and len(combos):
            combos = combos[LOW_CARD[combos] >= self.game.deck.lowest_card]
            if not len(combos):
                raise self._refusal(item.start, item.end, "a short deck has no cards below a 6")
        return combos
