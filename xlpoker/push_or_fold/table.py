"""The arguments that describe a table, which every push-or-fold function ends with."""

from typing import NamedTuple

from xlpoker.maths.icm import Payouts
from xlpoker.push_or_fold.kinds import BigBlind, Bounties
from xlpoker.push_or_fold.seating import Seating, seat_players
from xlpoker.registry import argument_run
from xlpoker.registry.kinds import Amount, Amounts
from xlpoker.registry.seats import Seated, SeatedAmounts


class SeatedTable(NamedTuple):
    stacks: Seated[float]
    seating: Seating


@argument_run(paired=("stacks", "bounties"))
def seated_table(
    stacks: SeatedAmounts,
    small_blind: Amount,
    big_blind: BigBlind,
    ante: Amount = 0,
    payouts: Payouts | None = None,
    big_blind_ante: Amount = 0,
    bounties: Bounties | None = None,
    others: Amounts | None = None,
) -> SeatedTable:
    """A table before the hand.

    Args:
        stacks: Each player's chips before the hand, 2 to 9 of them, in the order of action: the last two are the
            small and the big blind. A blank cell is an empty seat.
        small_blind: The small blind, or 0 if it is dead.
        big_blind: The big blind, in the same unit as the stacks.
        ante: The ante that every player posts.
        payouts: The prizes, first prize first. Default: play for chips.
        big_blind_ante: The ante that the big blind alone posts for the table.
        bounties: What busting each seat pays, beside the stacks: cash if there are payouts, or else chips.
        others: The stacks at other tables. They count only if there are payouts.
    """
    seating = seat_players(
        stacks, stacks.numbers, small_blind, big_blind, ante, payouts, big_blind_ante, bounties, others
    )
    return SeatedTable(stacks, seating)
