"""outs-chart.xlsx: a wall chart for each game, pocket cards, and the rule of 2 and 4 against the truth."""

from xlpoker.templates.kit import Book, Template
from xlpoker.templates.outs_chart.pocket_card import draw_pocket_cards
from xlpoker.templates.outs_chart.wall_chart import HOLDEM, OMAHA, SHORT_DECK, draw_plot, draw_wall_chart


def draw(book: Book) -> None:
    chart = draw_wall_chart(book, HOLDEM)
    draw_pocket_cards(book)
    draw_wall_chart(book, OMAHA)
    draw_wall_chart(book, SHORT_DECK)
    draw_plot(book, chart)


TEMPLATE = Template(
    name="outs-chart",
    title="Outs chart",
    purpose="The chance of hitting each draw, and the bet that it can call, on one page to print.",
    draw=draw,
    modelled=[
        "The exact chance that at least one out arrives, with every unseen card equally likely.",
        "A draw that gains outs when the turn misses, such as a set, has a row of its own under the chart. "
        "Its turn to river figures are for the outs that it has after most turns.",
        "The largest bet that a draw can call and break even, if it wins whenever it hits and loses otherwise.",
    ],
    not_modelled=[
        "Outs that don't win, redraws, backdoor draws, split pots and what an opponent's range blocks. "
        "equity.xlsx works from the real cards.",
        "Rake and later betting. pricing.xlsx has both.",
    ],
)
