"""The worksheet function on hand histories."""

from typing import Annotated

from xlpoker.cards.deck import card_text
from xlpoker.registry import NUM, VALUE, Category, PokerError, worksheet_function
from xlpoker.registry.cells import Grid, Table, is_blank
from xlpoker.registry.kinds import Block, Text

__all__ = ["hand_replay"]


class HistoryKind(Block):
    """Pasted text: a line a row, or all in one cell. A row's cells are joined, as a paste may split it at commas."""

    def read(self, grid: Grid, name: str) -> str:
        from xlpoker.histories.reading import LONGEST_HAND

        rows = [[str(cell) for cell in row if not is_blank(cell)] for row in grid]
        # A flat list in Python arrives as one row.
        text = "\n".join(rows[0] if len(rows) == 1 else map(_line, rows))
        if len(text) > LONGEST_HAND:
            raise PokerError(NUM, f"{name} has {len(text):,} characters, but one hand has at most {LONGEST_HAND:,}.")
        return text

    def describe(self) -> str:
        return "the text of one hand, in a cell or down a column"


def _line(cells: list[str]) -> str:
    """Three cells that end in a time and a number are a row of a PokerNow log."""
    if len(cells) == 3 and cells[1].endswith("Z"):
        return ",".join('"' + cell.replace('"', '""') + '"' for cell in cells)
    return ",".join(cells)


@worksheet_function(Category.HISTORIES)
def hand_replay(history: Annotated[str, HistoryKind()], player: Annotated[str, Text()] | None = None) -> Table:
    """Your decisions in a pasted hand history, with a header: street, board, pot, to call, stack, action, amount and
    equity needed. Where the opponents' cards were shown, also your equity and the EV of calling all-in.

    The pot is before rake, and counts only as much of a bet as you can match. The amount is what the action added. The
    EV is given where no betting can follow a call. It is hindsight against the cards shown, not against a range.

    Args:
        history: One hand from PokerStars, GGPoker, Winamax, 888poker, partypoker, WPN, iPoker, Ignition, CoinPoker or
            PokerNow, in one cell or down a column.
        player: Your name, for a history that doesn't show which player you are.

    >>> round(hand_replay([
    ...     ["PokerStars Hand #1: Hold'em No Limit ($1/$2) - 2026/05/15 20:00:00 ET"],
    ...     ["Table 'Vega' 2-max Seat #1 is the button"],
    ...     ["Seat 1: Ann ($20 in chips)"], ["Seat 2: Bo ($50 in chips)"],
    ...     ["Ann: posts small blind $1"], ["Bo: posts big blind $2"], ["Dealt to Bo [Ah Kd]"],
    ...     ["Ann: raises $18 to $20 and is all-in"], ["Bo: calls $18"],
    ...     ["*** FLOP *** [Ks 9h 4h]"], ["*** TURN *** [Ks 9h 4h] [2c]"], ["*** RIVER *** [Ks 9h 4h 2c] [7d]"],
    ...     ["Ann: shows [Qc Qs]"], ["Bo collected $40 from pot"], ["*** SUMMARY ***"], ["Total pot $40 | Rake $0"],
    ...     ["Board [Ks 9h 4h 2c 7d]"],
    ... ])[1][7], 4)  # the equity needed to call
    0.45
    """
    from xlpoker.histories.decision import decisions
    from xlpoker.histories.model import STREETS, HandError
    from xlpoker.histories.reading import read_hand

    try:
        hand = read_hand(history, player or "")
    except HandError as error:
        raise PokerError(VALUE, f"history can't be replayed. {error}") from None
    rows: Table = [
        ["Street", "Board", "Pot", "To call", "Stack", "Action", "Amount", "Equity needed", "Equity", "EV of calling"]
    ]
    for street, board, pot, to_call, stack, action, needed, equity, call_ev in decisions(hand):
        price = pot / 100, to_call / 100, stack / 100, action.kind.value, action.amount / 100, needed
        hindsight = "" if equity is None else equity, "" if call_ev is None else call_ev / 100
        rows.append([STREETS[street], card_text(board), *price, *hindsight])
    return rows
