"""Writes the table that `matchups` reads: `python -m xlpoker.push_or_fold.make_tables`. It takes about six minutes."""

from itertools import permutations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.classes import CLASS_COUNT, CLASS_SIZES
from xlpoker.maths.seeded import Floats
from xlpoker.push_or_fold.dealt_counts import KEPT, SORTED_PLACE, Counts, board_ranks, finishing_orders
from xlpoker.push_or_fold.matchups import ALL_TRAITS, DEALT, FILE_NAME, two_hands
from xlpoker.push_or_fold.orders import ORDERS, reseated

_BOARD_CARDS = 5


def by_three_hands(counts: Counts) -> NDArray[np.float32]:
    """[hand, hand, hand, order]: the chance of that deal and finish, over the chances of the three hands alone."""
    table = np.zeros((CLASS_COUNT,) * 3 + (len(ORDERS[3]),), np.float32)
    a, b, c = np.indices(table.shape[:3], np.int16, sparse=True)
    hands = np.nonzero((a <= b) & (b <= c))
    rows = counts[sum(place[hand] for place, hand in zip(SORTED_PLACE, hands, strict=True))]
    for players in permutations(range(3)):
        table[tuple(hands[player] for player in players)] += rows[:, reseated(players)]
    counted = (KEPT * DEALT).astype(np.float32)
    table /= (counted[a] * counted[b] * counted[c])[..., None]
    table /= float(np.einsum("abck,a,b,c->", table, DEALT, DEALT, DEALT))
    return table


def by_board_rank(counts: Counts) -> Floats:
    """[the range's hand, rank, held hand]: the covariance of the held hand's lead with that rank's board cards."""
    both_ways = counts + counts.transpose(1, 0, 2, 3)[:, :, ::-1]
    chances = both_ways / both_ways.sum(axis=(2, 3), keepdims=True)
    lead = chances[:, :, 2] - chances[:, :, 0]
    covariance = _BOARD_CARDS * (lead - lead.sum(axis=2, keepdims=True) * chances.sum(axis=2))
    effects: Floats = covariance.transpose(1, 2, 0) * (two_hands().met / DEALT[:, None])[:, None]
    return effects


def _importance() -> Floats:
    """How large a part of a range each hand can be. The best hands make ranges almost alone."""
    met, lead, _ = two_hands()
    top_tenth = lead.sum(axis=0) > 0.25
    best_first = np.argsort(-lead[top_tenth].sum(axis=0) / met[top_tenth].sum(axis=0), kind="stable")
    narrowest = np.empty(CLASS_COUNT)
    narrowest[best_first] = np.cumsum(CLASS_SIZES[best_first])
    importance: Floats = CLASS_SIZES / np.sqrt(narrowest)
    return importance


def _leading_directions(rows: NDArray[np.floating], count: int) -> Floats:
    _, directions = np.linalg.eigh((rows @ rows.T).astype(np.float64))
    return np.ascontiguousarray(directions[:, ::-1][:, :count])


def pack(table: NDArray[np.float32], board: Floats) -> dict[str, NDArray[np.generic]]:
    """A Tucker decomposition by singular vectors, in whole numbers that `steps` scales."""
    weight = _importance()
    held_weight = np.sqrt(weight / CLASS_SIZES)
    weighted = table * (held_weight[:, None, None] * weight[:, None] * weight).astype(np.float32)[..., None]
    traits = _leading_directions(weighted.swapaxes(0, 1).reshape(CLASS_COUNT, -1), ALL_TRAITS)
    by_traits = np.einsum("abck,bi,cj->aijk", weighted, *[traits.astype(np.float32)] * 2, optimize=True)
    held = _leading_directions(by_traits.reshape(CLASS_COUNT, -1).astype(np.float64), 2 * ALL_TRAITS)
    parts = {
        "traits": traits * (DEALT / weight)[:, None],
        "held": held.T / held_weight,
        "orders": np.einsum("aijk,ah->ijkh", by_traits, held, optimize=True),
        "board": np.einsum("bra,bi->ira", board, traits * weight[:, None]),
    }
    steps = np.array([np.abs(part).max() for part in parts.values()]) / [1 << 20, 1 << 20, 1 << 16, 1 << 12]
    whole = {name: np.rint(part / step).astype("<i4") for (name, part), step in zip(parts.items(), steps, strict=True)}
    return {**whole, "steps": steps}


def write(orders: Counts, ranks: Counts) -> None:
    parts = pack(by_three_hands(orders), by_board_rank(ranks))
    np.savez_compressed(Path(__file__).with_name(FILE_NAME), allow_pickle=False, **parts)


if __name__ == "__main__":
    write(finishing_orders(seed=1, decks=36_000_000), board_ranks(seed=2, decks=4_000_000))
