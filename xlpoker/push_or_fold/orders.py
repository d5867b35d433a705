"""The ways in which a showdown can finish. An order gives, for each player in it, how many hold a better hand."""

from itertools import product

Order = tuple[int, ...]


def _orders(players: int) -> tuple[Order, ...]:
    strengths = product(range(players), repeat=players)
    return tuple(sorted({tuple(sum(other > own for other in hands) for own in hands) for hands in strengths}))


ORDERS = {players: _orders(players) for players in (1, 2, 3)}
"""By the number of players: one order, three (a split, a win, a loss) and thirteen."""


def reseated(players: tuple[int, ...]) -> list[int]:
    """For each order of the players taken in this sequence, the same finish among the orders of players 0, 1, 2."""
    orders = ORDERS[len(players)]
    return [orders.index(tuple(order[players.index(i)] for i in range(len(players)))) for order in orders]
