"""Splits what players put in into the main pot, side pots and an uncalled excess."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from xlpoker.registry import NA, NUM, Category, PokerError, quote, worksheet_function
from xlpoker.registry.cells import Table
from xlpoker.registry.kinds import Column, Flag
from xlpoker.registry.seats import SeatedAmounts

__all__ = ["pot_side"]

MOST_SEATS = 100


class Pot(NamedTuple):
    amount: float
    seats: tuple[int, ...]
    """Who can win it, from 0."""


def split_pots(invested: Sequence[float], folded: Sequence[bool] | None = None) -> list[Pot]:
    """The main pot first. An uncalled excess is a pot of its own, for the player who put it in."""
    if len(invested) > MOST_SEATS:
        raise PokerError(NUM, f"invested has {len(invested):,} players, but the most is {MOST_SEATS}.")
    if folded and all(folded):
        raise PokerError(NA, "folded marks every player, so nobody can win; leave at least one in the hand.")
    # Sums such as 0.1 + 0.2 must match 0.3, or they would open a side pot of rounding error.
    stakes = [float(f"{amount:.15g}") for amount in invested]
    pots: list[Pot] = []
    below = 0.0
    for level in sorted(set(stakes) - {0}):
        payers = tuple(seat for seat, stake in enumerate(stakes) if stake >= level)
        amount, below = (level - below) * len(payers), level
        seats = tuple(seat for seat in payers if not (folded and folded[seat]))
        if len(payers) == 1:
            pots.append(Pot(amount, payers))
        elif not seats:
            raise PokerError(
                NA,
                f"folded marks everyone who put in {quote(level)}, so nobody can win that pot; "
                "the last of them would not have had to fold.",
            )
        elif pots and pots[-1].seats == seats:
            pots[-1] = Pot(pots[-1].amount + amount, seats)
        else:
            pots.append(Pot(amount, seats))
    return pots


@worksheet_function(Category.PRICE, paired=("invested", "folded"))
def pot_side(invested: SeatedAmounts, folded: Annotated[list[bool], Column(Flag(), gap=False)] | None = None) -> Table:
    """The main pot and each side pot, with a header: its amount, and the seats that can win it.
    An uncalled excess is a row of its own.

    Args:
        invested: What each player put in over the whole hand. Seats count from 1, and a blank cell is an empty one.
        folded: For each player, TRUE or 1 if they folded. A blank means still in.

    >>> pot_side([50, 100, 180])
    [['Amount', 'Seats'], [150.0, '1, 2, 3'], [100.0, '2, 3'], [80.0, '3']]
    """
    rows: Table = [["Amount", "Seats"]]
    for amount, seats in split_pots(invested, folded):
        rows.append([amount, ", ".join(str(invested.numbers[seat]) for seat in seats)])
    return rows
