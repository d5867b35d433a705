"""Reads the players, board and dead cards of one question, and makes every check that they need together."""

from collections.abc import Mapping, Sequence
from math import fsum
from typing import NamedTuple, cast

from xlpoker.cards.combos import HIGH_CARD, LOW_CARD, Weights, unblocked
from xlpoker.cards.deck import DECK_SIZE, card_text
from xlpoker.cards.game import HOLDEM, Game
from xlpoker.cards.notation import parse_cards, parse_range
from xlpoker.cards.notation.cards import plain, scan_cards
from xlpoker.cards.notation.omaha import OmahaList, parse_omaha, wrong_count
from xlpoker.registry.errors import NA, NUM, VALUE, PokerError, quote

MOST_PLAYERS = 10
FULL_BOARD = 5
ANY_STREET = (0, 3, 4, 5)
AFTER_THE_FLOP = (3, 4, 5)
CARD_TO_COME = (3, 4)


class Spot(NamedTuple):
    players: tuple[Weights, ...] | tuple[OmahaList | tuple[int, ...], ...]
    """A range has lost what the board, dead cards and exact hands block, and its largest weight is 1.

    Ranges of one combination share no card with any other. In Omaha, an exact hand is its cards.
    """
    board: tuple[int, ...]
    dead: tuple[int, ...]
    game: Game


def hero_and_villains(villains: Sequence[int], most: int = MOST_PLAYERS - 1) -> list[str]:
    """The names in errors for a function that takes `hero`, and `villains` in these cells. Too many are refused."""
    if len(villains) > most:
        raise PokerError(NUM, f"villains has {len(villains)} opponents, but the most is {most}, one a cell.")
    return ["hero", "villain"] if len(villains) == 1 else ["hero", *(f"villain {cell}" for cell in villains)]


def numbered(noun: str, cells: Sequence[int]) -> list[str]:
    """What errors call these cells of `players` or `hands`. Too few or too many are refused."""
    if not 2 <= (players := len(cells)) <= MOST_PLAYERS:
        found = "only 1 filled cell" if players == 1 else f"{players} filled cells"
        raise PokerError(
            VALUE if players < 2 else NUM, f"{noun}s has {found}, but it must have 2 to {MOST_PLAYERS}, one a player."
        )
    return [f"{noun} {cell}" for cell in cells]


def read_spot(
    players: Sequence[str],
    board: str | None = "",
    dead: str | None = "",
    game: Game = HOLDEM,
    names: Sequence[str] | None = None,
    *,
    streets: Sequence[int] = ANY_STREET,
    unnamed: int = 0,
) -> Spot:
    """`names` are what errors call the players, and `streets` the sizes of board that the caller can use.

    The deck must also last for `unnamed` more players, whose hands the caller supplies.
    """
    names = names or numbered("player", range(1, len(players) + 1))
    board_cards, dead_cards = read_board(board, streets), parse_cards(dead or "", "dead")
    shown = {"board": board_cards, "dead": dead_cards}
    if game.hole > 2:
        lists = [parse_omaha(text, name, game) for text, name in zip(players, names, strict=True)]
        check_cards({written.name: written.exact_hand() for written in lists} | shown, game)
        _check_deck_lasts(len(players) + unnamed, len(dead_cards), game)
        return Spot(_live_omaha(lists, board_cards + dead_cards, players), board_cards, dead_cards, game)
    ranges = [_two_card_range(text, name, game) for text, name in zip(players, names, strict=True)]
    check_cards({name: exact_hand(weights) for name, weights in zip(names, ranges, strict=True)} | shown, game)
    _check_deck_lasts(len(players) + unnamed, len(dead_cards), game)
    return Spot(_live_ranges(ranges, board_cards + dead_cards, players, names), board_cards, dead_cards, game)


def read_ranges(
    texts_by_name: Mapping[str, str], board: str, dead: str = "", streets: Sequence[int] = ANY_STREET, unnamed: int = 0
) -> tuple[tuple[Weights, ...], tuple[int, ...], tuple[int, ...]]:
    """The ranges, board and dead cards of a hold'em spot, which may have a single player."""
    texts, names = list(texts_by_name.values()), list(texts_by_name)
    spot = read_spot(texts, board, dead, names=names, streets=streets, unnamed=unnamed)
    return cast(tuple[Weights, ...], spot.players), spot.board, spot.dead


def read_board(text: str | None, streets: Sequence[int] = ANY_STREET) -> tuple[int, ...]:
    cards = parse_cards(text or "", "board")
    if len(cards) not in streets:
        sizes = f"{', '.join(map(str, streets[:-1]))} or {streets[-1]}"
        raise PokerError(VALUE, f"board is {quote(text or '')}, but it must have {sizes} cards, not {len(cards)}.")
    return cards


def exact_hand(weights: Weights) -> tuple[int, ...]:
    """The two cards of a range of one combination, or none for any other range."""
    (combos,) = weights.nonzero()
    return (int(HIGH_CARD[combos[0]]), int(LOW_CARD[combos[0]])) if len(combos) == 1 else ()


def check_cards(cards_by_name: Mapping[str, Sequence[int]], game: Game = HOLDEM) -> None:
    """Refuse a card that is in two places, or is not in the deck."""
    owners: dict[int, str] = {}
    for name, cards in cards_by_name.items():
        for card in cards:
            if card < game.deck.lowest_card:
                raise PokerError(VALUE, f"{name} has {card_text([card])}, but a short deck has no cards below a 6.")
            if card in owners:
                raise PokerError(
                    VALUE, f"{card_text([card])} is in both {owners[card]} and {name}, but a deck has it only once."
                )
            owners[card] = name


def combo_count(text: str, dead: str, game: Game) -> float:
    """How many of a range's combinations the dead cards leave, each counted by its weight."""
    dead_cards = parse_cards(dead, "dead")
    if game.hole > 2:
        written = parse_omaha(text, "hands", game)
        check_cards({"hands": written.exact_hand(), "dead": dead_cards}, game)
        return written.without(dead_cards).weighted_count()
    weights = _two_card_range(text, "hands", game)
    check_cards({"hands": exact_hand(weights), "dead": dead_cards}, game)
    return fsum(weights[(weights > 0) & unblocked(dead_cards)].tolist())


def _two_card_range(text: str, name: str, game: Game) -> Weights:
    try:
        return parse_range(text, name, game)
    except PokerError:
        # Four cards have advice of their own, as they may be two hands.
        cards, end = scan_cards(plain(text, name))
        if end == len(text) and "," not in text and len(cards) in (3, 5, 6):
            raise PokerError(VALUE, f"{name} is {quote(text)}, but {wrong_count(len(cards), game)}.") from None
        raise


def _check_deck_lasts(players: int, dead: int, game: Game) -> None:
    for_hands = DECK_SIZE - game.deck.lowest_card - FULL_BOARD
    if (spare := for_hands - players * game.hole) < 0:
        most = for_hands // game.hole
        raise PokerError(NUM, f"There are {players} players, but one deck deals {game.title} to at most {most}.")
    if dead > spare:
        raise PokerError(NUM, f"dead has {dead} cards, but the hands and a full board leave room for only {spare}.")


def _no_hand(name: str, text: str, blocked: bool) -> PokerError:
    why = "but other cards block every combination of it; widen it"
    if not blocked:
        why = "an empty range, so there is no hand to deal; widen it, or loosen the filter that made it"
    return PokerError(NA, f"{name} is {quote(text)}, {why}.")


def _live_omaha(
    lists: Sequence[OmahaList], shown: tuple[int, ...], texts: Sequence[str]
) -> tuple[OmahaList | tuple[int, ...], ...]:
    hands = [written.exact_hand() for written in lists]
    for written, hand, text in zip(lists, hands, texts, strict=True):
        if not hand and not written.without(sum(hands, shown)).size:
            raise _no_hand(written.name, text, written.without(()).size > 0)
    return tuple(hand or written for written, hand in zip(lists, hands, strict=True))


def _live_ranges(
    ranges: list[Weights], shown: tuple[int, ...], texts: Sequence[str], names: Sequence[str]
) -> tuple[Weights, ...]:
    # A range that is cut down to one combination blocks the others in its turn.
    hands = [exact_hand(weights) for weights in ranges]
    unsettled = True
    while unsettled:
        unsettled = False
        for i, weights in enumerate(ranges):
            if hands[i]:
                continue
            ranges[i] = weights * unblocked(sum(hands, shown))
            if not ranges[i].any():
                raise _no_hand(names[i], texts[i], bool(weights.any()))
            hands[i] = exact_hand(ranges[i])
            unsettled |= bool(hands[i])
    return tuple(weights / weights.max() for weights in ranges)
