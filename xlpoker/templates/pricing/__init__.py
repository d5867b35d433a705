"""pricing.xlsx: call or fold, what-if grids, a decision tree and a list of outcomes."""

from xlpoker.templates.kit import Book, Template
from xlpoker.templates.pricing.call_or_fold import draw_call_or_fold
from xlpoker.templates.pricing.grids import draw_grids
from xlpoker.templates.pricing.hand_out import draw_hand_out
from xlpoker.templates.pricing.outcomes import draw_outcomes
from xlpoker.templates.pricing.tree import draw_tree


def draw(book: Book) -> None:
    draw_call_or_fold(book)
    draw_hand_out(book)
    draw_grids(book)
    draw_tree(book)
    draw_outcomes(book)


TEMPLATE = Template(
    name="pricing",
    title="Pricing a draw",
    purpose="Call or fold at a price, with a hand-out, what-if grids, a decision tree and a list of outcomes.",
    draw=draw,
    modelled=[
        "Expected value (EV) against folding, which is 0. Money already in the pot is no longer yours.",
        "A hold'em draw that wins whenever an out arrives and loses otherwise, or any equity that you enter.",
        "On Call or fold: a bet counts only as far as your stack can match it, "
        "and rake comes off the pot after your call.",
        "The pot is everything already in the middle, including the bet that you face. "
        "A bet's size is a share of the pot before the bet.",
    ],
    not_modelled=[
        "Redraws, backdoors, splits and blockers, unless they are in an equity that you enter. "
        "equity.xlsx works from the real cards.",
        "Players still to act, side pots, rake on later bets, and rake on the other sheets.",
        "Tournament prize money, where chips won are worth less than chips lost. See tournament.xlsx.",
    ],
)
