"""What two hole cards hold on a board, in a player's terms: a set, top pair, a gutshot. Standard library only."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import product

from xlpoker.cards.deck import DECK_SIZE, RANKS, SUITS

_ACE = len(RANKS) - 1
_FLOP = 3
_FIVE = 5
# Sets of ranks as bits, from the wheel up.
_STRAIGHTS = (1 << _ACE | 0b1111, *(0b11111 << low for low in range(len(RANKS) - 4)))


class Made(StrEnum):
    STRAIGHT_FLUSH = "Straight flush"
    QUADS = "Four of a kind"
    FULL_HOUSE = "Full house"
    FLUSH = "Flush"
    STRAIGHT = "Straight"
    SET = "Set"
    TRIPS = "Trips"
    TWO_PAIR = "Two pair"
    OVERPAIR = "Overpair"
    TOP_PAIR = "Top pair"
    HIGH_POCKET_PAIR = "Pocket pair below top pair"
    SECOND_PAIR = "Second pair"
    WEAK_PAIR = "Weak pair"
    ACE_HIGH = "Ace high"
    NOTHING = "No made hand"


class Draw(StrEnum):
    STRAIGHT_FLUSH = "Flush drawing to a straight flush"
    FLUSH = "Flush draw"
    OPEN_ENDED = "Open-ended straight draw"
    DOUBLE_GUTSHOT = "Double gutshot"
    GUTSHOT = "Gutshot"
    TWO_OVERCARDS = "Two overcards"
    ONE_OVERCARD = "One overcard"
    BACKDOOR_FLUSH = "Backdoor flush draw"
    BACKDOOR_STRAIGHT = "Backdoor straight draw"


STRAIGHT_DRAWS = frozenset({Draw.OPEN_ENDED, Draw.DOUBLE_GUTSHOT, Draw.GUTSHOT})
COMPLETED_BY_ONE_CARD = STRAIGHT_DRAWS | {Draw.STRAIGHT_FLUSH, Draw.FLUSH}
BOTH_DRAWS = "Flush and straight draw"
MADE_ROWS = tuple(map(str, Made))
DRAW_ROWS = (BOTH_DRAWS, *map(str, Draw))
NUTS = "Nuts"
TOP_SET = "Top set"
TOP_TWO_PAIR = "Top two pair"
NUT_FLUSH = "Nut flush"
NUT_FLUSH_DRAW = "Nut flush draw"
WITH_KICKERS = (Made.TRIPS, Made.TOP_PAIR, Made.SECOND_PAIR)
TOP_KICKER = "top"


def with_kicker(made: Made, kicker: str) -> str:
    """The holding's name. `kicker` is a rank's letter, or `TOP_KICKER`."""
    return f"{made} {kicker} kicker"


@lru_cache(maxsize=8192)  # A review asks about the same few boards after every change.
def holdings_of(hole: tuple[int, ...], board: tuple[int, ...]) -> frozenset[str]:
    """One of `MADE_ROWS`, any of `DRAW_ROWS`, and any finer names, such as top set or one with a kicker."""
    made, drawing = made_hand(hole, board), draws(hole, board).keys()
    names: list[str] = [made, *drawing]
    if Draw.FLUSH in drawing and drawing & STRAIGHT_DRAWS:
        names.append(BOTH_DRAWS)
    if (made is Made.FLUSH or Draw.FLUSH in drawing) and _holds_the_best_of_the_suit(hole, board):
        names.append(NUT_FLUSH if made is Made.FLUSH else NUT_FLUSH_DRAW)
    if made in (Made.SET, Made.TWO_PAIR) and _holds_the_highest_ranks(hole, board):
        names.append(TOP_SET if made is Made.SET else TOP_TWO_PAIR)
    if made in WITH_KICKERS:
        kicker = _kicker(hole, board)
        names.append(with_kicker(made, RANKS[kicker]))
        if kicker == _top_kicker(made, board):
            names.append(with_kicker(made, TOP_KICKER))
    return frozenset(names)


def _holds_the_best_of_the_suit(hole: Sequence[int], board: Sequence[int]) -> bool:
    suit = _longest_suit([*hole, *board])[0] & 3
    return max(card for card in range(suit, DECK_SIZE, len(SUITS)) if card not in board) in hole


def _holds_the_highest_ranks(hole: Sequence[int], board: Sequence[int]) -> bool:
    own = {card >> 2 for card in hole}
    return own == set(sorted({card >> 2 for card in board})[-len(own) :])


def _kicker(hole: Sequence[int], board: Sequence[int]) -> int:
    """The rank of the hole card that doesn't make the pair or the trips."""
    low, high = sorted(card >> 2 for card in hole)
    return low if _rank_bits(board) >> high & 1 else high


@lru_cache(maxsize=64)
def _top_kicker(made: Made, board: tuple[int, ...]) -> int:
    """On A-K-7 it is a queen, because a king would make two pair."""
    unseen = set(range(DECK_SIZE)).difference(board)
    pairing = unseen & _cards_of(card >> 2 for card in board)
    for rank in reversed(range(len(RANKS))):
        holes = product(pairing, unseen & _cards_of([rank]))
        if any(a != b and _kicker((a, b), board) == rank and made_hand((a, b), board) is made for a, b in holes):
            return rank
    raise AssertionError(f"No hand is {made} on this board")


def made_hand(hole: Sequence[int], board: Sequence[int]) -> Made:
    """A straight or better counts wherever its cards are. Below that, only what the hole cards make counts."""
    cards = [*hole, *board]
    counts = Counter(card >> 2 for card in cards)
    (commonest, most), (_, next_most) = counts.most_common(2)
    suited = _longest_suit(cards)
    if _best_straight(_rank_bits(suited)):
        return Made.STRAIGHT_FLUSH
    if most == 4:
        return Made.QUADS
    if most == 3 and next_most > 1:
        return Made.FULL_HOUSE
    if len(suited) >= _FIVE:
        return Made.FLUSH
    if _best_straight(_rank_bits(cards)):
        return Made.STRAIGHT
    own = {card >> 2 for card in hole}
    if most == 3 and commonest in own:
        return Made.SET if len(own) == 1 else Made.TRIPS
    pairs_that_play = sorted(rank for rank, count in counts.items() if count == 2)[-2:]
    own_pairs = own.intersection(pairs_that_play)
    if len(own_pairs) == 2:
        return Made.TWO_PAIR
    if own_pairs:
        return _one_pair(own_pairs.pop(), board)
    return Made.ACE_HIGH if _ACE in own else Made.NOTHING


def _one_pair(rank: int, board: Sequence[int]) -> Made:
    on_board = {card >> 2 for card in board}
    places = (Made.TOP_PAIR, Made.SECOND_PAIR) if rank in on_board else (Made.OVERPAIR, Made.HIGH_POCKET_PAIR)
    higher = sum(other > rank for other in on_board)
    return places[higher] if higher < len(places) else Made.WEAK_PAIR


def draws(hole: Sequence[int], board: Sequence[int]) -> dict[Draw, set[int]]:
    """Each draw that uses a hole card, with its cards. A backdoor draw needs two of them."""
    if len(board) == _FIVE:
        return {}
    made, cards = made_hand(hole, board), {*hole, *board}
    suited = _longest_suit(cards)
    found: dict[Draw, set[int]] = {}
    if made is Made.FLUSH:
        ranks = _completing_ranks(_rank_bits(suited), _rank_bits(set(suited) - set(hole)), 1)
        found[Draw.STRAIGHT_FLUSH] = {4 * rank + (suited[0] & 3) for rank in ranks}
    elif made not in (Made.STRAIGHT_FLUSH, Made.QUADS, Made.FULL_HOUSE):
        found = _flush_draw(suited, hole, board)
        if made is not Made.STRAIGHT:
            found |= _straight_draw(_rank_bits(cards), board)
        if made in (Made.ACE_HIGH, Made.NOTHING):
            found |= _overcards(hole, board)
    return {draw: outs - cards for draw, outs in found.items() if outs}


def _flush_draw(suited: Sequence[int], hole: Sequence[int], board: Sequence[int]) -> dict[Draw, set[int]]:
    missing = _FIVE - len(suited)
    if missing > _FIVE - len(board) or set(hole).isdisjoint(suited):
        return {}
    suit = {4 * rank + (suited[0] & 3) for rank in range(len(RANKS))}
    return {Draw.FLUSH if missing == 1 else Draw.BACKDOOR_FLUSH: suit}


def _straight_draw(held: int, board: Sequence[int]) -> dict[Draw, set[int]]:
    on_board, on_the_flop = _rank_bits(board), len(board) == _FLOP
    ranks = _completing_ranks(held, on_board, 1)
    if not ranks:
        return {Draw.BACKDOOR_STRAIGHT: _cards_of(_completing_ranks(held, on_board, 2))} if on_the_flop else {}
    # A straight is worth nothing once the board itself is a flush.
    outs = {card for card in _cards_of(ranks) if sum(other & 3 == card & 3 for other in board) < _FIVE - 1}
    if len(ranks) == 1:
        return {Draw.GUTSHOT: outs}
    # Two ranks five apart (an ace is also below a deuce) are the ends of the four between them.
    open_ended = any(
        (low - 1) % len(RANKS) in ranks and low + 4 in ranks and held >> low & 0b1111 == 0b1111
        for low in range(len(RANKS))
    )
    return {Draw.OPEN_ENDED if open_ended else Draw.DOUBLE_GUTSHOT: outs}


def _overcards(hole: Sequence[int], board: Sequence[int]) -> dict[Draw, set[int]]:
    ranks = [card >> 2 for card in hole if card >> 2 > max(board) >> 2]
    return {Draw.TWO_OVERCARDS if len(ranks) == 2 else Draw.ONE_OVERCARD: _cards_of(ranks)}


@cache
def _best_straight(ranks: int) -> int:
    """From 1 for a wheel to 10 for ace high, or 0 for none."""
    return max((height for height, straight in enumerate(_STRAIGHTS, 1) if ranks & straight == straight), default=0)


def _completing_ranks(held: int, on_board: int, to_come: int) -> set[int]:
    """The ranks that give a better straight than the board would have without the hole cards."""
    ranks: set[int] = set()
    for straight in _STRAIGHTS:
        missing = straight & ~held
        if missing.bit_count() == to_come and _best_straight(held | missing) > _best_straight(on_board | missing):
            ranks.update(rank for rank in range(len(RANKS)) if missing >> rank & 1)
    return ranks


def _rank_bits(cards: Iterable[int]) -> int:
    return sum({1 << (card >> 2) for card in cards})


def _cards_of(ranks: Iterable[int]) -> set[int]:
    return {4 * rank + suit for rank in ranks for suit in range(len(SUITS))}


def _longest_suit(cards: Iterable[int]) -> list[int]:
    suits: list[list[int]] = [[] for _ in SUITS]
    for card in cards:
        suits[card & 3].append(card)
    return max(suits, key=len)
