"""Writes HAND_REVIEW's argument, and reads its table. Also the histories to review."""

from pathlib import Path

import xlpoker
from xlpoker.histories.files import read_file
from xlpoker.review.rows import Row

STREETS = ["preflop", "flop", "turn", "river"]
SETTINGS = ["cards", "action", "villain", "others", "realised", "solver"]
HISTORIES = Path(__file__).parents[1] / "data" / "histories"
HEADS_UP = """\
PokerStars Hand #1: Hold'em No Limit ($1/$2) - 2026/05/15 20:00:00 ET
Table 'Vega' 2-max Seat #1 is the button
Seat 1: =1+1 ($200 in chips)
Seat 2: Bo ($150 in chips)
=1+1: posts small blind $1
Bo: posts big blind $2
*** HOLE CARDS ***
Dealt to Bo [As Kc]
=1+1: raises $8 to $10
Bo: calls $8
*** FLOP *** [Ks 9h 2c]
Bo: bets $10
=1+1: folds
Uncalled bet ($10) returned to Bo
Bo collected $19 from pot
*** SUMMARY ***
Total pot $20 | Rake $1
Board [Ks 9h 2c]"""


def hands_in(path):
    return read_file(path.read_bytes()).hands


def replayed_prices(hand):
    """HAND_REPLAY's pot, amount to call and equity needed, for each decision."""
    rows = xlpoker.hand_replay(hand.text, hand.players[hand.hero].name)[1:]
    return [(row[2], row[3], row[7]) for row in rows]


def street(*actions, sizes=(), **settings):
    """Each action is (who, what), and then any amount and range. Each size is (size, continuing)."""
    rows = [*(["action", *action] for action in actions), *(["size", *size] for size in sizes)]
    return [settings.get(name) for name in SETTINGS], rows


def review(hero, stacks, *streets, stakes=(1, 2)):
    """`hero` is as in "CO KsQs", and a stack may be (stack, ante, blind)."""
    rows = [["stakes", *stakes], ["you", *hero.split(" ", 1)]]
    rows += [["seat", seat, *(stack if isinstance(stack, tuple) else [stack])] for seat, stack in stacks.items()]
    for name, (settings, entries) in zip(STREETS, streets, strict=False):
        rows += [[name, *settings], *entries]
    return Reviewed(xlpoker.hand_review([[*row, *[None] * (7 - len(row))] for row in rows]))


class Reviewed:
    def __init__(self, table):
        self.rows = [row[1:] for row in table]
        self.verdict, self.assumption, self.pots, self.caution = self.rows[Row.VERDICT][:4]
        self.caption, self.combinations, self.equity = self.rows[Row.VILLAIN][:3]
        self.actions = self.rows[Row.ACTION :]
        self.ev, self.folds, self.share, self.needed = map(self.by_choice, (Row.EV, Row.FOLDS, Row.SHARE, Row.NEEDED))

    def by_choice(self, row, labels=Row.CHOICE):
        return {label: value for label, value in zip(self.rows[labels], self.rows[row], strict=True) if label}
