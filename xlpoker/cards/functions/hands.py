"""What a hand is, what it draws to and what the next card does to it, and random cards to practise with."""

from hashlib import sha256
from typing import TYPE_CHECKING, Annotated

from xlpoker.cards.deck import DECK_SIZE, RANKS, SUITS, card_text
from xlpoker.cards.kinds import Cards, RangeText, RangeTexts
from xlpoker.registry import NA, NUM, VALUE, Category, PokerError, quote, worksheet_function
from xlpoker.registry.cells import Table
from xlpoker.registry.kinds import Number
from xlpoker.registry.seats import Seated

if TYPE_CHECKING:
    from xlpoker.cards.spot import Spot

__all__ = ["hand_deal", "hand_draws", "hand_name", "hand_outs", "hand_outs_grid", "hand_rank"]

_SUIT_NAMES = ("Clubs", "Diamonds", "Hearts", "Spades")
_LARGEST_SEED = 999_999_999_999_999
"""A cell shows 15 digits."""


def _rank(cards: str, board: str) -> int:
    from xlpoker.cards import evaluator
    from xlpoker.cards.notation import parse_cards
    from xlpoker.cards.spot import check_cards, read_board

    own, shared = parse_cards(cards, "cards"), read_board(board)
    check_cards({"cards": own, "board": shared})
    if not 5 <= (count := len(own + shared)) <= 7:
        subject = f" and board is {quote(board)}, but together they" if shared else ", but it"
        raise PokerError(VALUE, f"cards is {quote(cards)}{subject} must have 5 to 7 cards, not {count}.")
    return evaluator.hand_rank(own + shared)


@worksheet_function(Category.CARDS)
def hand_name(cards: Cards, board: Cards = "") -> str:
    """The best five of 5 to 7 cards in words, kickers included.

    Args:
        cards: The hole cards, or all the cards, in one cell or several. Any five may play, as in hold'em.
        board: The 3, 4 or 5 board cards, if they are not among the first.

    >>> hand_name("AhKd Ks9h4h")
    'Pair of kings, ace-nine-four kickers'
    >>> hand_name("9s9d", "Ks9h4h 4c")
    'Full house, nines full of fours'
    """
    from xlpoker.cards.evaluator import hand_class
    from xlpoker.cards.naming import in_words

    return in_words(hand_class(_rank(cards, board)))


@worksheet_function(Category.CARDS)
def hand_rank(cards: Cards, board: Cards = "") -> int:
    """The best five of 5 to 7 cards as a number, from 1 (a royal flush) to 7462. The lower number wins.

    Args:
        cards: The hole cards, or all the cards, in one cell or several. Any five may play, as in hold'em.
        board: The 3, 4 or 5 board cards, if they are not among the first.

    >>> hand_rank("AsKsQsJsTs")
    1
    >>> hand_rank("AhAdAcAs Kd 2c")  # the best four of a kind, after the ten straight flushes
    11
    """
    return _rank(cards, board)


@worksheet_function(Category.CARDS)
def hand_draws(hand: RangeText, board: Cards) -> Table:
    """A table of each straight or flush draw that uses a hole card, with its outs and their cards.
    The last row totals them without overlaps. Overcards and backdoors are listed, but not totalled.

    It knows nothing of the opponent: HAND_OUTS counts the outs that really win. For a range, the outs are
    the mean over its combinations.

    Args:
        hand: Your two cards, or a range.
        board: The flop, or the flop and turn. With five cards no draw is left.

    >>> hand_draws("9h8h", "Th7h2c")[3][1]  # 9 flush outs and 8 straight outs share two cards
    15.0
    """
    from xlpoker.cards.breakdown import draws_table
    from xlpoker.cards.spot import AFTER_THE_FLOP, read_ranges

    (weights,), board_cards, _ = read_ranges({"hand": hand}, board, streets=AFTER_THE_FLOP)
    return draws_table(weights, board_cards)


def _outs_seconds(hero: str, villain: str, *_: object) -> float:
    from xlpoker.cards.notation import parse_range

    pairs = int((parse_range(hero, "hero") > 0).sum()) * int((parse_range(villain, "villain") > 0).sum())
    return 2.5e-3 + 5e-8 * pairs


@worksheet_function(Category.CARDS, seconds=_outs_seconds)
def hand_outs(hero: RangeText, villain: RangeText, board: Cards, dead: Cards = "") -> float:
    """Real outs: over the villain's combinations that beat you now, the mean number of next cards that
    put you ahead, a split counting ½. #N/A where none beats you.

    Args:
        hero: Your hand or range.
        villain: The opponent's hand or range.
        board: The flop, or the flop and turn.
        dead: Other cards that are out of the deck.

    >>> hand_outs("As2s", "AhKd", "7s8sKh")  # every spade wins
    9.0
    >>> hand_outs("As2s", "KdKc", "7s8sKh")  # against a set, the king of spades is no out
    8.0
    """
    from xlpoker.cards.outs import mean_outs
    from xlpoker.cards.spot import CARD_TO_COME, read_ranges

    (own, other), board_cards, dead_cards = read_ranges({"hero": hero, "villain": villain}, board, dead, CARD_TO_COME)
    outs = mean_outs(own, other, board_cards, dead_cards)
    if outs is None:
        raise PokerError(
            NA, f"villain is {quote(villain)}, and none of it beats hero now; only a hand that is behind has outs."
        )
    return outs


def _next_card_spot(hero: str, villains: Seated[str], board: str, dead: str) -> "Spot":
    from xlpoker.cards.spot import CARD_TO_COME, hero_and_villains, read_spot

    return read_spot([hero, *villains], board, dead, names=hero_and_villains(villains.numbers), streets=CARD_TO_COME)


def _next_card_seconds(hero: str, villains: Seated[str], board: str, dead: str) -> float:
    from xlpoker.cards.equity import next_card_seconds

    return next_card_seconds(*_next_card_spot(hero, villains, board, dead))


@worksheet_function(Category.CARDS, seconds=_next_card_seconds)
def hand_outs_grid(hero: RangeText, villains: RangeTexts, board: Cards, dead: Cards = "") -> Table:
    """Hero's equity after each next card: a row for each suit and a column for each rank, with headers.
    A card that can't come is left empty.

    Each figure is hero's equity with that card added to the board. It is exact wherever HAND_EQUITY would be, and
    otherwise sampled to the same standard error.

    Args:
        hero: Your hand or range.
        villains: Each opponent's hand or range, one opponent a cell.
        board: The flop, or the flop and turn.
        dead: Other cards that are out of the deck.

    >>> hand_outs_grid("As2s", "AhKd", "7s8sKh3c")[1][3]  # the queen of spades makes the best flush
    1.0
    """
    from xlpoker.cards.equity import next_card_equities

    equities = next_card_equities(*_next_card_spot(hero, villains, board, dead))
    if not equities:
        raise PokerError(NA, "The ranges of hero and villains can't all be dealt from one deck; widen one.")
    ranks = range(len(RANKS))[::-1]
    rows: Table = [["Next card", *(RANKS[rank] for rank in ranks)]]
    for suit in reversed(range(len(SUITS))):
        rows.append([_SUIT_NAMES[suit], *(equities.get(4 * rank + suit, "") for rank in ranks)])
    return rows


@worksheet_function(Category.CARDS, seconds=lambda *_: 7e-5)
def hand_deal(
    seed: Annotated[int, Number(0, _LARGEST_SEED, whole=True)],
    count: Annotated[int, Number(1, DECK_SIZE, whole=True)],
    dead: Cards = "",
) -> str:
    """Random cards as text, for quizzes and drills. The same seed gives the same cards on every computer.

    A seed stands for one shuffled deck, which is dealt from the top. So a larger count adds cards to those of a
    smaller one, and giving a hand as `dead` deals the cards that follow it.

    Args:
        seed: Any whole number, such as the question's. Change it for a new deal.
        count: How many cards to deal.
        dead: Cards to leave out, such as those already dealt.

    >>> hand_deal(1, 2)
    '2dKs'
    >>> hand_deal(1, 3, "2dKs")  # a flop for that hand
    'TcTs6c'
    """
    from xlpoker.cards.notation import parse_cards

    left = set(range(DECK_SIZE)).difference(parse_cards(dead, "dead"))
    if count > len(left):
        raise PokerError(NUM, f"count is {count}, but dead leaves only {len(left)} cards to deal.")
    # A hash, unlike a library's generator, can't change with the version of Python or numpy.
    return card_text(sorted(left, key=lambda card: sha256(f"{seed} {card}".encode()).digest())[:count])
