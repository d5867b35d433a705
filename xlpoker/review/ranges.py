"""Reads a record's cards, and carries each player's range through the actions."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from xlpoker.cards.combos import Weights, unblocked
from xlpoker.cards.deck import COMBO_COUNT, card_text
from xlpoker.cards.equity_by_hand import best_share
from xlpoker.cards.narrowing import filtered
from xlpoker.cards.notation import parse_cards, parse_range
from xlpoker.cards.notation.holdings import parse_holdings
from xlpoker.review.betting import Round, Step
from xlpoker.review.record import STREETS, Record, mistake
from xlpoker.review.usual import EVERYTHING, NAMED_RANGES, usual_hands

Ranges: TypeAlias = Mapping[str, Weights]
"""As the other players see them, so your own cards block nothing yet."""

_NAMED = {name.lower(): hands for name, hands in NAMED_RANGES.items()}
_BEST = re.compile(r"best *(100|\d\d?(?:\.\d+)?) *%", re.IGNORECASE)


class Narrowed(NamedTuple):
    """One street."""

    hand: tuple[int, ...]
    board: tuple[int, ...]
    moments: Sequence[Ranges]
    """Before each of its steps, and after the last."""
    assumed: Mapping[int, str]
    """By the step's number: the usual hands that were taken, where none were entered."""
    has_assumptions: bool
    """Whether any were taken on this street or an earlier one."""

    @property
    def own(self) -> Weights:
        """Your hand as a range."""
        return parse_range(card_text(self.hand), "hand")

    def possible(self, weights: Weights) -> Weights:
        """An opponent's range, less what your cards and the board block."""
        return weights * unblocked(self.hand + self.board)


def narrow(record: Record, rounds: Sequence[Round]) -> Narrowed:
    """The last of those streets."""
    hand = parse_cards(record.hero.cards or "", "Players: your hand")
    if len(hand) != 2:
        raise mistake("Players", "your hand must be two cards, such as AhJh.")
    everything = dict.fromkeys(rounds[0].start.chips, np.ones(COMBO_COUNT))
    narrowed = Narrowed(hand, (), [everything], {}, False)
    for street, betting in zip(record.streets, rounds, strict=False):
        if betting.start.street:
            narrowed = narrowed._replace(board=_dealt(street.settings.cards, betting.start.street, narrowed))
        narrowed = _through(betting, narrowed, record.hero.position)
    return narrowed


def _dealt(text: str | None, street: int, before: Narrowed) -> tuple[int, ...]:
    title = STREETS[street]
    cards = parse_cards(text or "", f"{title}: the board")
    if len(cards) != (1 if before.board else 3):
        raise mistake(title, "give one card, such as Jd." if before.board else "give three cards, such as Ks9h4h.")
    if seen := set(cards).intersection(before.hand + before.board):
        raise mistake(title, f"{card_text(sorted(seen), ' ')} is already in your hand or on the board.")
    return before.board + cards


def _through(betting: Round, before: Narrowed, hero: str | None) -> Narrowed:
    def has_a_hand(player: str, weights: Weights) -> bool:
        return bool((weights * unblocked(before.board) if player == hero else before.possible(weights)).any())

    moments, assumed = [before.moments[-1]], {}
    for player in betting.start.in_hand:
        if not has_a_hand(player, moments[0][player]):
            raise mistake(STREETS[betting.start.street], f"the board leaves {player} no hand. Widen an earlier range.")
    for i, step in enumerate(betting.steps):
        ranges, text = moments[-1], step.hands or usual_hands(step, betting.steps[:i])
        against = ranges[_faced(step, betting.steps[:i])]
        left = kept(ranges[step.who], text, before.board, against, f"{step.where}: the range")
        if step.action == "fold" or not has_a_hand(step.who, left):
            if step.hands and step.action != "fold":
                raise mistake(step.where, f"that leaves {step.who} no hand. Keep more, here or earlier.")
            left = ranges[step.who]  # What the player entered earlier outranks what is usual.
        elif not step.hands and text != EVERYTHING:
            assumed[step.number] = text
        moments.append({**ranges, step.who: left})
    has_assumptions = before.has_assumptions or any(s.number in assumed for s in betting.steps if s.who != hero)
    return before._replace(moments=moments, assumed=assumed, has_assumptions=has_assumptions)


def _faced(step: Step, earlier: Sequence[Step]) -> str:
    """The last bettor, or else the opponent in the latest seat."""
    bettors = [other.who for other in earlier if other.is_aggressive and other.who != step.who]
    return (bettors or step.before.opponents(step.who))[-1]


def kept(weights: Weights, text: str, board: tuple[int, ...], against: Weights, name: str) -> Weights:
    """The part of a range that a text names. Its "best" hands are those with the most equity `against` another."""
    if text.lower() == EVERYTHING:
        return weights
    if share := _BEST.fullmatch(text):
        return _best(weights.tobytes(), float(share[1]) / 100, against.tobytes(), board)
    text = _NAMED.get(text.lower(), text)
    return filtered(weights, board, parse_holdings((text,), name), ()) if board else weights * parse_range(text, name)


@lru_cache(maxsize=64)  # Each later street narrows the earlier ones again.
def _best(weights: bytes, share: float, against: bytes, board: tuple[int, ...]) -> Weights:
    return best_share(np.frombuffer(weights), np.frombuffer(against), board, share)
