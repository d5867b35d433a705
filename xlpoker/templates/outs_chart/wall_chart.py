"""The one-page chart for each game, and the plot of the hold'em one."""

from collections.abc import Mapping, Sequence
from math import comb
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
    growing: Sequence[named_draws.GrowingDraw]


HOLDEM = WallChart("Chart", "Hold'em outs chart", "holdem", 52, 2, named_draws.HOLDEM, named_draws.HOLDEM_GROWING)
OMAHA = WallChart("Omaha", "Omaha outs chart", "omaha", 52, 4, named_draws.OMAHA, named_draws.OMAHA_GROWING)
SHORT_DECK = WallChart(
    "Short deck", "Short deck outs chart", "short", 36, 2, named_draws.SHORT_DECK, named_draws.SHORT_DECK_GROWING
)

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
_GROWING = "Draws that can gain outs on the turn. 7→10 means 7 on the flop, and 10 after most turns."


def draw_wall_chart(book: Book, game: WallChart) -> Page:
    rules = RULES if game is HOLDEM else ()
    page = book.page(
        game.sheet,
        [9, 39, *[8.3, 9.7, 8.3] * len(STREETS), *[8.6, 7.8] * len(rules)],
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
    for row, (outs, name) in enumerate(game.draws.items(), FIRST_ROW):
        _steady_row(page, game, row, outs, name)
    page.put(f"A{last_row + 1}:{last_column}{last_row + 1}", _GROWING, styles.SECTION.but(size=10.5))
    page.grow_row(last_row + 1, 24)
    for row, draw in enumerate(game.growing, last_row + 2):
        _growing_row(page, game, row, draw)
    for columns, *_ in (*STREETS, *rules):
        for cell in page.cells(f"{columns[0]}4:{columns[0]}{last_row}"):
            cell.border = Border(left=Side("thin", color=f"FF{styles.GREY}"), bottom=cell.border.bottom)
    foot = last_row + len(game.growing) + 2
    _chart_foot(page, game, foot, last_column)
    page.finish(f"{last_column}{foot + 1}", freeze=f"A{FIRST_ROW}")
    return page


def _chance(game: WallChart, outs: object, unknown: int, known: int) -> str:
    return f"POKER_EQUITY({outs},{unknown},{known},{game.prefix}_hole,{game.prefix}_dead,{game.prefix}_deck)"


def _steady_row(page: Page, game: WallChart, row: int, outs: int, name: str) -> None:
    shown = f'{game.prefix}_problem=""'
    chances = [_chance(game, f"$A{row}", unknown, known) for *_, unknown, known in STREETS]
    _chart_row(page, row, outs, name, chances, shown)
    for (estimate, _), _, unknown, exact in RULES if game is HOLDEM else ():
        figures = [f"OUTS_RULE($A{row},{unknown})", f"{estimate}{row}-{exact}{row}"]
        cells = [f'=IF({shown},{figure},"")' for figure in figures]
        page.put_row(f"{estimate}{row}", cells, _row_style(row), [styles.WHOLE_PERCENT, ERROR_FORMAT])


def _growing_row(page: Page, game: WallChart, row: int, draw: named_draws.GrowingDraw) -> None:
    """Any other card that is seen is as likely to be one miss as another, so the share of runner pairs holds."""
    misses = game.deck - game.hole - 3 - draw.outs
    by_outs = _chance(game, draw.outs, 2, 3)
    chances = [
        _chance(game, draw.outs, 1, 3),
        _chance(game, draw.turn_outs, 1, 4),
        f"1-(1-{by_outs})*(1-{draw.runner_pairs}/{comb(misses, 2)})",
    ]
    outs = draw.outs if draw.outs == draw.turn_outs else f"{draw.outs}→{draw.turn_outs}"
    _chart_row(
        page, row, outs, draw.name, chances, f'IF({game.prefix}_problem="",{game.prefix}_deck={game.deck},FALSE)'
    )


def _row_style(row: int) -> styles.Style:
    return styles.CELL.but(fill=styles.PALE_GREY if (row - FIRST_ROW) % 2 else None)


def _chart_row(page: Page, row: int, outs: int | str, name: str, chances: Sequence[str], shown: str) -> None:
    style = _row_style(row)
    page.put(f"A{row}", outs, style.but(bold=True, size=12, colour=styles.NAVY))
    page.put(f"B{row}", name or None, style.but(align="left", size=10.5))
    page.grow_row(row, 21)
    for ((first, *_), *_), chance in zip(STREETS, chances, strict=True):
        cell = f"{first}{row}"
        figures = [chance, f"ODDS_AGAINST({cell})", f'IF(2*{cell}>=1,"any",POT_MAX_BET({cell},1))']
        formats = [styles.PERCENT, '[<1]0.00" to 1";0.0" to 1"', styles.LARGEST_BET]
        page.put_row(cell, [f'=IF({shown},{figure},"")' for figure in figures], style, formats)
        page.paint(cell, style.but(bold=True))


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
    too_few = (f"{deck}-{hole}-{dead}-4<{len(game.draws)}", "That leaves fewer unseen cards than the chart has outs.")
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
