"""The one-page chart for each game, and the plot of the hold'em one."""

from collections.abc import Mapping
from typing import NamedTuple

from openpyxl.styles import Border, Side

from xlpoker.templates.kit import Book, Line, Page, Rule, line_chart, styles
from xlpoker.templates.outs_chart import named_draws


class WallChart(NamedTuple):
    sheet: str
    heading: str
    prefix: str
    deck: int
    hole: int
    draws: Mapping[int, str]


HOLDEM = WallChart("Chart", "Hold'em outs chart", "holdem", 52, 2, named_draws.HOLDEM)
OMAHA = WallChart("Omaha", "Omaha outs chart", "omaha", 52, 4, named_draws.OMAHA)
SHORT_DECK = WallChart("Short deck", "Short deck outs chart", "short", 36, 2, named_draws.SHORT_DECK)

FIRST_ROW = 6
# Each street's columns, heading, cards to come and cards on the board.
STREETS = (
    (("C", "D", "E"), "Flop to turn\none card", 1, 3),
    (("F", "G", "H"), "Turn to river\none card", 1, 4),
    (("I", "J", "K"), "Flop to river\nonly when all-in", 2, 3),
)
# Each rule's columns, heading, cards to come and the column that it estimates.
RULES = ((("L", "M"), "Rule of 2\non the turn", 1, "F"), (("N", "O"), "Rule of 4\nall-in on the flop", 2, "I"))
ERROR_FORMAT = "+0.0%;-0.0%;0.0%"


def draw_wall_chart(book: Book, game: WallChart) -> Page:
    rules = RULES if game is HOLDEM else ()
    page = book.page(
        game.sheet,
        [6, 39, *[8.3, 9.7, 8.3] * len(STREETS), *[8.6, 7.8] * len(rules)],
        game.heading,
        "Count your outs, then read the column for the cards that your call really buys.",
        landscape=game is not OMAHA,
    )
    last_column, last_row = "O" if rules else "K", FIRST_ROW + len(game.draws) - 1
    page.put("A4:A5", "Outs", styles.HEADER)
    page.put("B4:B5", "Typical draw", styles.HEADER.but(align="left"))
    small_header = styles.HEADER.but(size=9.5, fill=styles.BLUE)
    for columns, heading, *_ in (*STREETS, *rules):
        page.put(f"{columns[0]}4:{columns[-1]}4", heading, styles.HEADER)
        labels = ["Chance", "Odds\nagainst", "Largest\nbet"] if len(columns) == 3 else ["Estimate", "Error"]
        page.put_row(f"{columns[0]}5", labels, small_header)
    for outs in range(1, len(game.draws) + 1):
        _chart_row(page, game, outs, with_rules=bool(rules))
    for columns, *_ in (*STREETS, *rules):
        for cell in page.cells(f"{columns[0]}4:{columns[0]}{last_row}"):
            cell.border = Border(left=Side("thin", color=f"FF{styles.GREY}"), bottom=cell.border.bottom)
    _chart_foot(page, game, last_row + 1, last_column)
    page.finish(f"{last_column}{last_row + 2}", freeze=f"A{FIRST_ROW}")
    return page


def _chart_row(page: Page, game: WallChart, outs: int, with_rules: bool) -> None:
    row = FIRST_ROW + outs - 1
    style = styles.CELL.but(fill=styles.PALE_GREY if outs % 2 == 0 else None)
    page.put(f"A{row}", outs, style.but(bold=True, size=12, colour=styles.NAVY))
    page.put(f"B{row}", game.draws[outs], style.but(align="left", size=10.5))
    page.grow_row(row, 21)

    def figure(column: str, formula: str, number_format: str, bold: bool = False) -> None:
        guarded = f'=IF({game.prefix}_problem="",{formula},"")'
        page.put(f"{column}{row}", guarded, style.but(bold=bold), number_format)

    cards = f"{game.prefix}_hole,{game.prefix}_dead,{game.prefix}_deck"
    for (chance, odds, bet), _, unknown, known in STREETS:
        figure(chance, f"POKER_EQUITY($A{row},{unknown},{known},{cards})", styles.PERCENT, bold=True)
        figure(odds, f"ODDS_AGAINST({chance}{row})", '[<1]0.00" to 1";0.0" to 1"')
        figure(bet, f'IFERROR(POT_MAX_BET({chance}{row},1),"any")', styles.LARGEST_BET)
    for (estimate, error), _, unknown, exact in RULES if with_rules else ():
        figure(estimate, f"OUTS_RULE($A{row},{unknown})", styles.WHOLE_PERCENT)
        figure(error, f"{estimate}{row}-{exact}{row}", ERROR_FORMAT)


def _chart_foot(page: Page, game: WallChart, row: int, last_column: str) -> None:
    deck, hole, dead = (f"{game.prefix}_{part}" for part in ("deck", "hole", "dead"))
    page.put(
        f"A{row}:{last_column}{row}",
        "Largest bet is the biggest that you can call without implied odds, as a share of the pot before the bet. "
        + ("Error is the rule less the exact chance. " if game is HOLDEM else "")
        + "Count only the cards that give you the best hand.",
        styles.NOTE,
        lines=2,
    )
    page.put(
        f"A{row + 1}:{last_column}{row + 1}",
        f'=IF({game.prefix}_problem="","For a deck of "&{deck}&", with "&{hole}&" cards in your hand and "&{dead}'
        f'&" others seen.",{game.prefix}_problem)',
        styles.NOTE,
    )
    page.put(f"B{row + 3}:C{row + 3}", "Settings (not printed)", styles.SECTION)
    page.ask(f"C{row + 4}", deck, "Cards in the deck", game.deck, Rule.number(20, 104, whole=True))
    page.ask(f"C{row + 5}", hole, "Cards in your hand", game.hole, Rule.number(1, 7, whole=True))
    page.ask(
        f"C{row + 6}",
        dead,
        "Other cards seen",
        0,
        Rule.number(0, 30, whole=True),
        hint="Cards that were shown, and are not among your outs.",
    )
    too_few = (f"{deck}-{hole}-{dead}-4<$A${row - 1}", "That leaves fewer unseen cards than the chart has outs.")
    page.problem(f"B{row + 7}:K{row + 7}", f"{game.prefix}_problem", [deck, hole, dead], [too_few])


def draw_plot(book: Book, chart: Page) -> None:
    page = book.page(
        "Plot",
        [12] * 10,
        "How good is the rule of 2 and 4?",
        "With no other cards seen, the rule of 2 is a little low. The rule of 4 is low up to 6 outs and high from 7.",
        landscape=True,
    )

    def column(letter: str) -> str:
        return chart.reference(f"{letter}{FIRST_ROW}:{letter}{FIRST_ROW + len(HOLDEM.draws) - 1}")

    lines = [
        Line("Flop to river, exact", column("I"), styles.BLUE, points_wide=3),
        Line("Rule of 4", column("N"), styles.BLUE, "dash", 1.5),
        Line("Turn to river, exact", column("F"), styles.ORANGE, points_wide=2),
        Line("Rule of 2", column("L"), styles.ORANGE, "sysDot", 1.5),
    ]
    plot = line_chart(page, "A4:J30", "Chance to hit", column("A"), lines, ("Outs", ""), ("0", styles.WHOLE_PERCENT))
    plot.x_axis.scaling.min, plot.x_axis.scaling.max = 1, len(HOLDEM.draws)
    page.finish("J30")
