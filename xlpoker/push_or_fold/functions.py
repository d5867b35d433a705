"""The push-or-fold worksheet functions."""

from typing import Annotated

from xlpoker.cards.kinds import RangeText
from xlpoker.push_or_fold.estimates import ev_seconds, range_seconds, solving_seconds
from xlpoker.push_or_fold.kinds import After, Callers, Seat
from xlpoker.push_or_fold.questions import decision_asked, ranges_given
from xlpoker.push_or_fold.table import SeatedTable, seated_table
from xlpoker.push_or_fold.tree import forced_play
from xlpoker.registry import NA, Category, PokerError, worksheet_function
from xlpoker.registry.cells import Table
from xlpoker.registry.kinds import Choice, Number

__all__ = ["push_fold", "push_fold_chart", "push_fold_ev", "push_fold_range"]


@worksheet_function(Category.PUSH_FOLD, run=seated_table, seconds=solving_seconds)
def push_fold(table: SeatedTable) -> Table:
    """The ranges for a table at which each player folds or goes all-in. With a header, a row for each decision: seat,
    the seats already all-in, share of hands, range, the most that the seat could gain by changing it, and a margin.

    Once three are all-in, the rest fold. With payouts the aim is prize money, by ICM. The gain is for each hand
    dealt, in big blinds or prize money, and includes the solver's own error. A hand whose PUSH_FOLD_EV is above the
    margin always goes all-in, and one that loses more than the margin never does. Limps, small raises and later hands
    are left out, so the shortest stack may be 25 big blinds at most, and the second largest 100.

    >>> round(push_fold([10, 10], 0.5, 1)[1][2], 3)  # the small blind's shoves at 10 big blinds
    0.583
    >>> round(push_fold([10, 10], 0.5, 1)[2][2], 3)  # and the big blind's calls
    0.374
    """
    from xlpoker.push_or_fold.solver import solve

    solution = solve(table.seating)
    rows: Table = [["Seat", "After", "Share", "Range", "Could gain", "Margin"]]
    for row, (seat, after) in enumerate(solution.tree.decisions):
        errors = float(solution.left_to_gain[row]), float(solution.margins[row])
        number, before = table.stacks.numbers[seat], table.seating.listed(after)
        rows.append([number, before, solution.share(row), solution.range_text(row), *errors])
    return rows


@worksheet_function(Category.PUSH_FOLD, run=seated_table, seconds=range_seconds)
def push_fold_range(seat: Seat, after: After | None, table: SeatedTable) -> str:
    """The hands with which a seat goes all-in, first in or after others have: one range from PUSH_FOLD.

    A seat that is all-in from posting, or has nothing more to call, is in the pot with every hand. All the cells that
    ask about one table share one solution.

    Args:
        seat: The seat that acts, counting the cells of stacks from 1.
        after: The seats that are already all-in, as 2 or "1, 3" or in cells. Blank if all before have folded.

    >>> push_fold_range(2, 1, [20, 20], 0.5, 1)  # the big blind's calls at 20 big blinds
    '33+,A2s+,K9s+,QTs+,A5o+,KTo+'
    """
    seating = table.seating
    asked = decision_asked(table, seat, after or ())

    from xlpoker.cards.notation.hands import EVERY_HAND
    from xlpoker.push_or_fold.solver import solve

    if forced_play(seating, *asked):
        return EVERY_HAND[0]
    solution = solve(seating)
    return solution.range_text(solution.tree.decisions.index(asked))


@worksheet_function(Category.PUSH_FOLD, run=seated_table, seconds=ev_seconds)
def push_fold_ev(
    hand: RangeText, seat: Seat, after: After | None, callers: Callers | None, table: SeatedTable
) -> float:
    """What going all-in with a hand gains over folding it: in big blinds, or in prize money if there are payouts.

    The others play the ranges of PUSH_FOLD, except where callers gives one. A given range is what that seat shoved
    with, or what it calls this all-in with. The other seats don't adjust to it.

    Args:
        hand: The hand, such as A5s or AhKd. For a range, the result is the average over its hands.
        seat: The seat that acts, counting the cells of stacks from 1.
        after: The seats that are already all-in, as 2 or "1, 3" or in cells. Blank if all before have folded.
        callers: A range for each other seat that has shoved or may call, in the order of action, or else a cell
            beside each stack. A blank takes the range of PUSH_FOLD.

    >>> round(push_fold_ev("K5o", 1, None, None, [10, 10], 0.5, 1), 2)  # a shove from the small blind
    0.27
    >>> round(push_fold_ev("72o", 1, None, "77+,AT+", [10, 10], 0.5, 1), 2)  # any hand shoves against a tight caller
    0.94
    """
    seating = table.seating
    asked = decision_asked(table, seat, after or ())
    given = ranges_given(callers or (), table.stacks, asked)
    if forced_play(seating, *asked):
        reason = "is all-in from posting" if seating.posted_all(asked.seat) else "has nothing more to call"
        raise PokerError(NA, f"Seat {seat} {reason}, so it stays in with any hand and has no fold to compare with.")

    from xlpoker.push_or_fold.hand_gain import hand_gain

    return hand_gain(seating, asked, hand, given)


@worksheet_function(Category.PUSH_FOLD)
def push_fold_chart(side: Annotated[str, Choice("push", "call")], ante: Annotated[float, Number(0, 1)] = 0) -> Table:
    """The heads-up chart, 13×13 with AA top left and suited hands above the diagonal: the deepest stack, up to 20 big
    blinds, at which each hand goes all-in.

    The stack is the shorter of the two, before posting, in steps of 0.1. A few hands, such as 63s, fold at some
    shorter stacks too; PUSH_FOLD_RANGE gives the range for one stack.

    Args:
        side: "push" for the small blind, or "call" for the big blind.
        ante: The ante that each player posts, in big blinds.

    >>> push_fold_chart("push")[12][11]  # 32o is a shove only up to this stack
    1.4
    """
    from xlpoker.cards.classes import as_grid
    from xlpoker.push_or_fold.chart import deepest_stacks

    return as_grid(deepest_stacks(ante)[side])
