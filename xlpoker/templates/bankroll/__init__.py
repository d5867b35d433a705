"""bankroll.xlsx: how bad a cash game can get, and what bankroll survives it."""

from xlpoker.templates.bankroll.downswings import draw_downswings
from xlpoker.templates.bankroll.hourly import draw_hourly
from xlpoker.templates.bankroll.paths import SamplePaths
from xlpoker.templates.bankroll.risk import draw_risk
from xlpoker.templates.bankroll.stakes import draw_stakes
from xlpoker.templates.bankroll.variance import draw_variance, variance_page
from xlpoker.templates.kit import Book, Template, Workings


def draw(book: Book) -> None:
    first_page = variance_page(book)
    workings, paths = Workings(book), SamplePaths(book)
    draw_variance(first_page, workings, paths)
    draw_stakes(book, workings)
    draw_risk(book, workings)
    draw_downswings(book, workings, paths)
    draw_hourly(book)


TEMPLATE = Template(
    name="bankroll",
    title="Bankroll and variance",
    purpose="How bad a cash game can get, what bankroll survives it, and when to move up or down.",
    draw=draw,
    modelled=[
        "Results are a random walk with a steady win rate and deviation, in which hands are independent and "
        "totals are normal (a Brownian motion). Ruin is reaching zero at any moment.",
        "Withdrawals leave evenly, hand by hand, whether you win or lose. Everything else that you win stays in.",
        "Doubt about the win rate takes the true rate as normal around the measured one, "
        "with the error that a sample of that size has. Every verdict rests on the risk with that doubt, and none is "
        "given for fewer hands than the number set on Variance.",
        "Every chance is calculated, not sampled. Only the plotted paths use random draws, which are seeded, "
        "so that the same inputs always give the same picture. The working is on hidden sheets, which you may unhide.",
    ],
    not_modelled=[
        "Tilt, tiredness, games that get tougher and rake that changes. Most of them make the real risk higher.",
        "Moving down, in the risk of ruin: each figure is for staying at one stake to the last chip.",
        "Very short runs and very small bankrolls. Below a few thousand hands or about ten buy-ins, "
        "single pots matter and the figures are rough.",
        "Tournaments, whose results are far from normal. Use the tournament workbook for those.",
    ],
)
