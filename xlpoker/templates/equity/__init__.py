"""equity.xlsx: exact hold'em equity for the player's own cards, in plain formulas that need nothing installed."""

from xlpoker.templates.equity.layout import one_panel, two_panels
from xlpoker.templates.equity.preflop import draw_preflop
from xlpoker.templates.equity.river import draw_river
from xlpoker.templates.equity.showdown import draw_showdown
from xlpoker.templates.kit import Book, Template, Workings


def draw(book: Book) -> None:
    showdown = one_panel(book, "Showdown", "Two known hands", "Type the cards in the yellow cells, as in AhKh.")
    river = two_panels(book, "River", "Your hand against a range", "Type the cards, then type or mark their range.")
    preflop = two_panels(
        book, "Before the flop", "All-in before the flop", "Type a hand as in AhKh, AKs or QQ, then give their range."
    )
    workings = Workings(book)
    draw_showdown(showdown, workings)
    draw_river(river, workings)
    draw_preflop(preflop, workings)


TEMPLATE = Template(
    name="equity",
    title="Equity of your own cards",
    purpose="Your exact hold'em equity against a hand or a range, with nothing installed.",
    draw=draw,
    has_addin_edition=False,
    modelled=[
        "Texas hold'em for two players. Equity is your average share of the pot at showdown, with a split as half.",
        "Nothing is sampled. Showdown plays out all 990 turns and rivers of a flop. River ranks every combination "
        "in the range. Before the flop reads a table of every match-up over all 1,712,304 boards.",
        "A typed range is used instead of the squares. It takes AA, AKs, AK, QQ+, ATs+, 44-, 99-22, T9s-54s, Ax, Kxs+, "
        "random, weights such as AA:0.5, !55 to take hands out, or a share such as 15% alone.",
        "Blockers: a combination that needs one of your cards, or a card on the board, is left out of their range.",
        "The pot is everything already in the middle, including their bet as far as you can match it. "
        "The EV of a call is measured against folding, which is 0.",
        "If a call on the flop buys one card, you give up on any turn that leaves you behind. "
        "After any other turn you see the river, and nothing more is bet.",
        "The working is on hidden sheets, which you may unhide.",
    ],
    not_modelled=[
        "A range on the flop or turn, a range with particular suits, three or more players, dead cards, Omaha and "
        "short deck. The add-in edition of ranges.xlsx and the HAND_EQUITY function cover them.",
        "Rake, later betting and implied odds. Type the equity into pricing.xlsx to allow for rake and later winnings.",
        "Tournament prize money, where chips won are worth less than chips lost. See tournament.xlsx.",
    ],
)
