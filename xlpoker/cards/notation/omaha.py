"""Reads an Omaha hand or range: AsAhKsKh, AAxx, KK**, AsKsxx, JT98:ds, and lists of these."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from xlpoker.cards.deck import card_text
from xlpoker.cards.game import Game
from xlpoker.cards.notation.cards import RANK, RANK_OF, SUIT, SUIT_OF, parse_cards, plain, scan_cards, token_refusal
from xlpoker.cards.notation.hands import EVERY_HAND, NO_HAND, UnreadableError
from xlpoker.cards.notation.lists import NUMBER, Entry, Item, Vocabulary, items_in, read_list, weigh
from xlpoker.cards.omaha_range import Blocks, Holding, OmahaRange, TooManyBlocksError
from xlpoker.registry.errors import NUM, VALUE, PokerError, quote

_FLUSH_SUITS = {"r": 0, "ss": 1, "ds": 2, "ts": 3}
_SHAPE = "|".join(_FLUSH_SUITS)
_PLACE = re.compile(rf"({RANK})({SUIT})?|[x*]")
_EVERY_HAND = (*EVERY_HAND, "xx", "xxxx", "100%")


class OmahaList(NamedTuple):
    """A range as it was written."""

    name: str
    game: Game
    entries: tuple[Entry, ...]
    holdings: tuple[tuple[str, Holding], ...]
    """What the text of each item but `none` stands for."""

    def exact_hand(self) -> tuple[int, ...]:
        """The cards, where the text names just one hand."""
        (first, *others) = list(items_in(self.entries))
        cards = dict(self.holdings).get(first.text, Holding()).cards
        return cards if len(cards) == self.game.hole and not others and first.weight > 0 else ()

    def without(self, gone: Sequence[int]) -> OmahaRange:
        """The hands that hold none of these cards."""
        return _live_range(self, tuple(sorted(gone)))


@lru_cache(maxsize=12)  # Ten players' ranges. One can take 6 MB.
def _live_range(written: OmahaList, gone: tuple[int, ...]) -> OmahaRange:
    holdings = dict(written.holdings)
    try:
        blocks = Blocks(written.game.hole, gone, list(holdings.values()))
    except TooManyBlocksError:
        raise PokerError(
            NUM, f"{written.name} tells too many kinds of {written.game.title} hand apart; give it fewer items."
        ) from None
    nothing = Holding(ranks=(0,) * 5)
    weights = weigh(written.entries, blocks.count, lambda item: blocks.taken_by(holdings.get(item.text, nothing)))
    return blocks.weighed(weights)


@lru_cache(maxsize=256)
def parse_omaha(text: str, name: str, game: Game) -> OmahaList:
    """`name` is the argument's, for errors."""
    entries = _lone_hand(text, name, game) or read_list(text, name, _vocabulary(game))
    holdings = {}
    for item in items_in(entries):
        try:
            if item.text != NO_HAND:
                holdings[item.text] = _holding(item.text, game)
        except UnreadableError as error:
            raise token_refusal(text, name, item.start, item.end, str(error)) from None
    if not any(items_in(entries)):
        raise PokerError(VALUE, f"{name} is {quote(text)}, but it must be a hand or a range.")
    return OmahaList(name, game, entries, tuple(holdings.items()))


def _lone_hand(text: str, name: str, game: Game) -> tuple[Entry, ...]:
    """The hand, where the whole text is the cards of one, however spaced."""
    cards, end = scan_cards(plain(text, name))
    if end < len(text) or not 0 < len(cards) < 2 * game.hole:
        return ()
    if len(cards) != game.hole:
        raise PokerError(VALUE, f"{name} is {quote(text)}, but {wrong_count(len(cards), game)}.")
    return (Item(card_text(parse_cards(text, name)).lower(), 1.0, 0, len(text)),)


def wrong_count(count: int, game: Game) -> str:
    advice = "; write x for each unknown card" if count < game.hole else ""
    return f"a hand in {game.title} has {game.hole} cards, not {count}{advice}"


def _vocabulary(game: Game) -> Vocabulary:
    card, unknown = RANK + SUIT, "x" * (game.hole - 2)
    # A hand of the wrong length is read as an item, so that its refusal can give the count.
    places = rf"(?:{card} *){{{game.hole - 1}}}{card}|(?:{RANK}{SUIT}?|[x*])+"
    return Vocabulary(
        "|".join([rf"(?:{places})(?::(?:{_SHAPE}))?", *map(re.escape, _EVERY_HAND), NO_HAND]),
        f"a hand in {game.title} has {game.hole} cards, as in AA{unknown}, AsKs{unknown} or KK{unknown}:ds",
        near_misses=(
            (rf"{NUMBER} ?%", f"a top share of hands is not defined in {game.title}; list them, as in AA{unknown}"),
            (rf"(?:{RANK}|[x*]){{{game.hole}}}(?:{_SHAPE})", "put a colon before the suits, as in :ds, :ss or :r"),
        ),
    )


def _holding(item: str, game: Game) -> Holding:
    if item in _EVERY_HAND:
        return Holding()
    hand, _, shape = item.partition(":")
    places = _PLACE.findall(hand)
    if len(places) != game.hole:
        raise UnreadableError(wrong_count(len(places), game))
    ranks = sorted(RANK_OF[rank] for rank, _ in places if rank)
    cards = sorted(4 * RANK_OF[rank] + SUIT_OF[suit[0]] for rank, suit in places if suit)
    if len(set(cards)) < len(cards):
        raise UnreadableError("it has the same card twice")
    if any(ranks.count(rank) > 4 for rank in ranks):
        raise UnreadableError("a deck has only four cards of a rank")
    if len(cards) == 1 and len(ranks) == game.hole and hand.endswith("s"):
        raise UnreadableError("for suited hands end with :ss or :ds; for a hand with that spade, write the spade first")
    if shape and not (game.hole > 4) <= _FLUSH_SUITS[shape] <= game.hole // 2:
        raise UnreadableError(f"no hand of {game.hole} cards is :{shape}")
    return Holding(tuple(cards), tuple(ranks), _FLUSH_SUITS.get(shape))
