"""Writes the order of starting hands behind `15%`: `python -m xlpoker.cards.make_ranking`, about two minutes."""

import json
from collections import Counter
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.classes import CLASS_NAMES, class_sums
from xlpoker.cards.combos import HIGH_CARD, LOW_CARD
from xlpoker.cards.deck import COMBO_COUNT, DECK_SIZE
from xlpoker.cards.evaluator import combo_strengths
from xlpoker.cards.game import GAMES, Game
from xlpoker.cards.notation.ranking import RANKING_FILE


def equities_against_random(game: Game) -> dict[str, float]:
    """Each starting hand's exact equity against one random hand."""
    deck = range(game.deck.lowest_card, DECK_SIZE)
    opponents = (len(deck) - 7) * (len(deck) - 8) // 2
    leads, boards = np.zeros(COMBO_COUNT), np.zeros(COMBO_COUNT)
    for board, count in _boards_up_to_suits(deck):
        strengths = combo_strengths(board, game).astype(np.int16)
        leads += count * _wins_less_losses(strengths)
        boards += count * (strengths > 0)
    totals = zip(CLASS_NAMES, class_sums(leads), class_sums(boards) * opponents, strict=True)
    return {name: float(1 + lead / deals) / 2 for name, lead, deals in totals if deals}


def _boards_up_to_suits(deck: range) -> list[tuple[list[int], int]]:
    """One board of each set that differs only by renaming suits, and the size of the set."""
    counts: Counter[tuple[int, ...]] = Counter()
    for board in combinations(deck, 5):
        suits = [0, 0, 0, 0]
        for card in board:
            suits[card & 3] |= 1 << (card >> 2)
        counts[tuple(sorted(suits))] += 1
    return [([card for card in deck if suits[card & 3] >> (card >> 2) & 1], n) for suits, n in counts.items()]


def _wins_less_losses(strengths: NDArray[np.int16]) -> NDArray[np.int64]:
    live = np.sort(strengths[strengths > 0])
    lead = np.searchsorted(live, strengths) + np.searchsorted(live, strengths, "right") - len(live)
    by_cards = np.zeros((DECK_SIZE, DECK_SIZE), np.int16)
    by_cards[HIGH_CARD, LOW_CARD] = by_cards[LOW_CARD, HIGH_CARD] = strengths
    for card in (HIGH_CARD, LOW_CARD):
        blocked = by_cards[card]
        lead -= (np.sign(strengths[:, None] - blocked) * (blocked > 0)).sum(axis=1)
    return np.where(strengths > 0, lead, 0).astype(np.int64)


def main() -> None:
    rankings = {}
    for game in (game for game in GAMES.values() if game.hole == 2):
        equities = equities_against_random(game)
        rankings[game.name] = {name: round(equities[name], 9) for name in sorted(equities, key=lambda n: -equities[n])}
    RANKING_FILE.write_text(json.dumps(rankings, indent=1) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
