"""solver.xlsx: how two ranges play a flop, turn or river in equilibrium."""

from xlpoker.templates.kit import Book, Template, Workings
from xlpoker.templates.kit.named_ranges import draw_named_ranges
from xlpoker.templates.solver.bluffing import draw_bluffing
from xlpoker.templates.solver.hands import draw_hands
from xlpoker.templates.solver.sizes import draw_sizes
from xlpoker.templates.solver.spot import draw_spot
from xlpoker.templates.solver.what_if import draw_what_if


def draw(book: Book) -> None:
    workings = Workings(book)
    decision = draw_spot(book, workings)
    draw_hands(book, workings, decision)
    draw_what_if(book, workings)
    draw_sizes(book, workings)
    draw_bluffing(book, workings)
    draw_named_ranges(book, workings)


TEMPLATE = Template(
    name="solver",
    title="Solver",
    purpose="How two ranges play a river, a turn or a small flop in equilibrium, and how to beat a player who doesn't.",
    draw=draw,
    modelled=[
        "Two players in hold'em, to the showdown. Each knows the other's range, and both have the same sizes on every "
        "street. A bet or raise that needs the whole stack is all-in.",
        "An EV is what a hand wins from the decision on, against 0 for folding. A share counts the cards that the two "
        "hands take from each other.",
        "Exploitability is the solver's own error: what a perfect opponent would gain, as a share of the first pot.",
        "Hands, What if and Sizes use the ranges, board and amounts on Spot. The add-in edition solves any spot. The "
        "portable edition holds only the example's figures.",
    ],
    not_modelled=[
        "Sizes other than those listed, a third player, prize money, or the cards that folded players threw away.",
        "Whether the players really hold these ranges. A small change in a range can change the strategy a lot, and "
        "the named ranges are examples from before the flop.",
    ],
)
