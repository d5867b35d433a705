"""HAND_REVIEW. numpy loads on the first call."""

from typing import Annotated

from xlpoker.registry import Category, worksheet_function
from xlpoker.registry.cells import Table
from xlpoker.review.record import Record, RecordKind

__all__ = ["hand_review"]


@worksheet_function(Category.HISTORIES)
def hand_review(hand: Annotated[Record, RecordKind()]) -> Table:
    """The figures behind one street of review.xlsx: the pots and prices, the opponent's range, and what each of your
    choices is worth. Each row begins with its label. The workbook is the easy way to use it.

    The rows of `hand` are: "stakes", small blind, big blind, ante, rake rate, rake cap, added money. "you", position,
    cards. "seat", position, stack, ante, blind. Then "preflop", "flop", "turn" or "river", cards, the number of the
    action to review, villain, other players, equity realised, solver. Under each street: "action", who, what, amount,
    range; and "size", size, continuing range. The last street is the one reviewed.

    Args:
        hand: The stakes, the players and the actions, as on the hidden Workings sheet of review.xlsx.

    >>> hand_review([["stakes", 1, 2, "", ""], ["you", "BB", "KhKd", "", ""], ["seat", "SB", 20, "", ""],
    ...              ["seat", "BB", 20, "", ""], ["preflop", "", "", "", ""], ["action", "SB", "all-in", "", "AA"]]
    ...             )[1][1]  # the verdict
    'Best: Fold.'
    """
    from xlpoker.review.table import review_table

    return review_table(hand)
