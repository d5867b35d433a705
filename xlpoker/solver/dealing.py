"""Which cards need to be dealt, where suits play alike or nearly so. A flop of one suit is three times as quick."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xlpoker.cards.combos import Indices
from xlpoker.cards.deck import COMBO_COUNT, DECK_SIZE
from xlpoker.cards.equity.suits import RENAMED_CARD, renamed_combo
from xlpoker.cards.evaluator.batch import FLUSH_BOARD
from xlpoker.solver.betting import RIVER
from xlpoker.solver.game import Game
from xlpoker.solver.lines import Board


class Runout(NamedTuple):
    boards: list[Board]
    """One, or in a rough game all those that are played as one."""
    chance: float
    renamings: Indices
    """The renamings of suits that change nothing in the game or on this board."""


@lru_cache(maxsize=64)
def first_runout(game: Game) -> Runout:
    same = (np.sort(RENAMED_CARD[:, game.board]) == sorted(game.board)).all(axis=1)
    for lock in game.locks:
        dealt = list(lock.step.board[len(game.board) :])
        same &= (RENAMED_CARD[:, dealt] == dealt).all(axis=1)
    renamings = np.flatnonzero(same)
    entering = (game.entry.least, game.entry.worth) if game.entry else ()
    for weights in map(np.frombuffer, (*game.ranges, *entering, *(lock.shares for lock in game.locks))):
        renamings = renamings[(weights[renamed_combo()[renamings]] == weights).all(axis=1)]
    return Runout([game.board], 1, renamings)


def next_runouts(game: Game, before: Runout, rough: bool) -> list[Runout]:
    """Of cards that differ only by a renaming, the lowest is dealt and stands for the others.

    A rough game plays rivers of one rank as one, unless they make a flush possible or have a lock. It misses only
    which hands they block.
    """
    (board,), _, renamings = before
    locked, suits = {lock.step.board for lock in game.locks}, [card % 4 for card in board]
    rough &= len(board) + 1 == RIVER
    groups: dict[tuple[bool, int], list[int]] = defaultdict(list)
    for card, lowest in enumerate(RENAMED_CARD[renamings].min(axis=0).tolist()):
        if card not in board:
            plain = rough and suits.count(card % 4) + 1 < FLUSH_BOARD and (*board, card) not in locked
            groups[plain, card // 4 if plain else lowest].append(card)
    unseen = DECK_SIZE - len(board) - 4  # Neither player holds it.
    return [
        Runout(
            [(*board, card) for card in (cards if plain else cards[:1])],
            len(cards) / unseen,
            renamings[RENAMED_CARD[renamings, cards[0]] == cards[0]],
        )
        for (plain, _), cards in groups.items()
    ]


def alike_hands(hands: Indices, renamings: Indices) -> Indices:
    """[renaming, hand]: the places in `hands` of those that play alike, rising."""
    places = np.zeros(COMBO_COUNT, np.intp)
    places[hands] = np.arange(len(hands))
    return np.sort(places[renamed_combo()[renamings][:, hands]], axis=0)
