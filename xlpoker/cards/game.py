"""The games, as data. Code asks a game about its rules and never compares its name. Standard library only."""

from typing import NamedTuple

from xlpoker.cards.deck import FULL_DECK, SHORT_DECK, Deck


class Game(NamedTuple):
    name: str
    """What `game` is in a formula."""
    title: str
    """What an error calls it."""
    other_names: tuple[str, ...]
    deck: Deck = FULL_DECK
    hole: int = 2
    exactly_two_play: bool = False
    """Whether a hand is two hole cards and three of the board, or else any five of them all."""
    has_low: bool = False
    """Whether the best eight-or-better low takes half the pot."""


HOLDEM = Game("holdem", "hold'em", ("NLH", "NLHE", "NL", "LHE", "Texas hold'em", "no-limit hold'em"))
GAMES = {
    game.name: game
    for game in (
        HOLDEM,
        Game("shortdeck", "short deck", ("6+", "six plus", "6+ hold'em", "short-deck hold'em"), SHORT_DECK),
        Game("omaha", "Omaha", ("PLO", "PLO4", "omaha4", "pot-limit Omaha", "Omaha hi"), FULL_DECK, 4, True),
        Game("omaha5", "five-card Omaha", ("PLO5", "5-card Omaha", "5-card PLO", "5PLO"), FULL_DECK, 5, True),
        Game("omaha6", "six-card Omaha", ("PLO6", "6-card Omaha", "6-card PLO", "6PLO"), FULL_DECK, 6, True),
        Game(
            "omaha8", "Omaha hi-lo", ("PLO8", "O8", "LO8", "NLO8", "PLO hi-lo", "Omaha H/L"), FULL_DECK, 4, True, True
        ),
        Game(
            "omaha5hilo",
            "five-card Omaha hi-lo",
            ("Big O", "PLO5 hi-lo", "5-card Omaha hi-lo", "5-card PLO8", "5PLO8"),
            FULL_DECK,
            5,
            True,
            True,
        ),
    )
}


def _letters(name: str) -> str:
    return "".join(letter for letter in name.lower() if letter.isalnum() or letter == "+")


_BY_LETTERS = {_letters(name): game for game in GAMES.values() for name in (game.name, game.title, *game.other_names)}


def find_game(name: str) -> Game | None:
    """By any of its names, in any letter case and with any spaces and punctuation."""
    return _BY_LETTERS.get(_letters(name))
