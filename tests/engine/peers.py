"""xiapl and poker-equity on one thread, taking cards as text. The benchmark uses these too."""

import poker_equity
from xiapl.card import Card
from xiapl.range import Range
from xiapl.simulation import GameType, RangeEquityMode, SimulationOptions, calculate_equity, calculate_range_equity
from xiapl.utils import cards_to_mask

from tests.engine.brute_force import HOLE_CARDS

VARIANTS = {
    "holdem": "holdem",
    "shortdeck": "short_deck",
    "omaha": "omaha",
    "omaha5": "omaha_five",
    "omaha6": "omaha_six",
    "omaha8": "omaha_hi_lo",
    "omaha5hilo": "omaha_five_hi_lo",
}


def _mask(text):
    return cards_to_mask([Card.from_string(text[i : i + 2]) for i in range(0, len(text), 2)])


def _exact_on_one_thread():
    options = SimulationOptions.exact()
    options.threads = 1
    return options


def xiapl_hands(hands, board="", game="holdem"):
    kind = GameType.Plo if game == "omaha" else GameType.Holdem
    result = calculate_equity([_mask(hand) for hand in hands], _mask(board), _exact_on_one_thread(), game=kind)
    return [player.equity for player in result.players]


def xiapl_ranges(hero, villain, board):
    ranges = [Range.all() if text == "random" else Range.from_string(text) for text in (hero, villain)]
    mode = RangeEquityMode.AggregateOnly
    return calculate_range_equity(*ranges, _mask(board), _exact_on_one_thread(), mode).hero_aggregate_equity


def _fields(hands, game):
    return ["*" * HOLE_CARDS[game] if hand == "random" else hand for hand in hands]


def poker_equity_exact(hands, board="", dead="", game="holdem"):
    """For each player, a dictionary with the keys equity, win and tie."""
    return poker_equity.exact_from_text(VARIANTS[game], _fields(hands, game), board, dead)["players"]


def poker_equity_sampled(hands, deals, board="", dead="", game="holdem"):
    """As `poker_equity_exact`, with the key std_error too."""
    fields = _fields(hands, game)
    return poker_equity.chunk_from_text(VARIANTS[game], fields, board, dead, deals, seed=1, threads=1)["players"]
