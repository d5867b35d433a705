"""push-fold.xlsx: charts for short stacks, and a solver for any table."""

from xlpoker.templates.kit import Book, Template, Workings
from xlpoker.templates.push_fold.chart_picker import draw_chart_data, draw_chart_picker
from xlpoker.templates.push_fold.overviews import draw_all_ranges, draw_ev_grid, draw_every_seat
from xlpoker.templates.push_fold.printed_charts import draw_printed_charts
from xlpoker.templates.push_fold.seats import solve_table
from xlpoker.templates.push_fold.table import draw_table


def _draw(book: Book) -> None:
    draw_chart_picker(book)
    workings, solution = Workings(book), solve_table(book)
    draw_table(book, workings, solution)
    draw_every_seat(book, workings, solution)
    draw_ev_grid(book, workings)
    draw_all_ranges(book, solution)
    draw_printed_charts(book)
    draw_chart_data(book)


TEMPLATE = Template(
    "push-fold",
    "Push or fold",
    "Which hands to shove and to call with on a short stack: charts to print, and a solver for any table.",
    _draw,
    modelled=[
        "Each player in turn folds or goes all-in, and once three are all-in the rest fold. The ranges are an "
        "equilibrium: if the others keep to theirs, no player gains more than a trace by changing their own.",
        "The cards of every player count, including those who folded. So do side pots and split pots.",
        "The charts are for chips and equal stacks, at a full table of nine or heads-up. They are precomputed, and "
        "work with nothing installed. At a table of six, use the last six seats, or solve it on Table.",
        "Table takes uneven stacks, prizes by the Independent Chip Model, bounties, and the stacks at other tables. "
        "Of two players who bust together, the one who began with more finishes higher.",
    ],
    not_modelled=[
        "Limps and small raises. From about 12 big blinds they earn more than a shove with many hands, the best ones "
        "above all, so a chart shows what is better than folding, not what is best.",
        "Later hands: the blinds that you are about to post, rising levels, skill, and the worth of a big stack or of "
        "your own bounty in the hands to come.",
        "Opponents who play other ranges. Type theirs on Table to see what one hand gains against them.",
    ],
)
