"""ranges.xlsx: the equity of real hands and ranges, and look-ups for the 169 starting hands."""

from xlpoker.templates.kit import Book, Template, Workings
from xlpoker.templates.kit.named_ranges import draw_named_ranges
from xlpoker.templates.ranges.breakdown import draw_breakdown
from xlpoker.templates.ranges.calls import draw_calls
from xlpoker.templates.ranges.common import STALE
from xlpoker.templates.ranges.equity import draw_equity
from xlpoker.templates.ranges.heat_maps import draw_heat_maps
from xlpoker.templates.ranges.look_ups import draw_look_ups
from xlpoker.templates.ranges.next_card import draw_next_card
from xlpoker.templates.ranges.spot import work_out_the_spot
from xlpoker.templates.ranges.table_sheets import draw_table_sheets, finish_match_ups
from xlpoker.templates.ranges.worst_case import draw_worst_case


def draw(book: Book) -> None:
    book.stale = STALE
    workings = Workings(book)
    work_out_the_spot(workings)
    draw_equity(book, workings)
    draw_heat_maps(book)
    draw_calls(book, workings)
    draw_next_card(book)
    draw_breakdown(book)
    draw_worst_case(book)
    draw_named_ranges(book, workings)
    draw_look_ups(book)
    draw_table_sheets(book)


TEMPLATE = Template(
    name="ranges",
    title="Hands and ranges",
    purpose="The equity of real hands and ranges, and the 169 starting hands.",
    draw=draw,
    finish=finish_match_ups,
    modelled=[
        "Equity is the share of the pot won at showdown, with every card dealt and a split counting as its share. "
        "Cards that one player holds are out of the deck for the others.",
        "The first six sheets share the spot on Equity. They calculate any cards and ranges in the add-in "
        "edition. The portable edition holds the example's figures, though its price follows any amounts. "
        "For your own cards with nothing installed, open equity.xlsx.",
        "“Pot” is everything already in the middle, the bet that you face included, as far as you can match it.",
        "Starting hands, Match-up and their two tables are precomputed, and work with nothing installed.",
        "Write ranges as in AhKh, AKs, QQ+, 99-22, T9s-54s, Axs, 15%, random, QQ:0.5 or 22+, !55. "
        "98s+ is only 98s; write 98s-AKs for the connectors. 15% counts hands by equity against a random hand.",
    ],
    not_modelled=[
        "Later betting. Equity answers an all-in price; if more can be bet, you may "
        "not see the last card for it, or may win more when you hit.",
        "Side pots and rake. Poker > Review Hand has both.",
        "Whether the opponents really hold these ranges, or what the players who folded threw away. "
        "The named ranges are examples only.",
        "Omaha and short deck, except on Equity.",
    ],
)
