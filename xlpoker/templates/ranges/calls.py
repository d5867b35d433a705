"""The Calls sheet: the hands that can call the first opponent at the price on Equity."""

from xlpoker.cards.classes import SIDE
from xlpoker.cards.holdings import DRAW_ROWS, MADE_ROWS
from xlpoker.templates.kit import Book, Page, Workings, failure, first_sentence, styles, unless
from xlpoker.templates.kit.hand_grid import GRID_ROWS, SQUARE_WIDTH, draw_hand_grid
from xlpoker.templates.ranges.common import SHARE, engine_page, percent_text
from xlpoker.templates.ranges.spot import NEEDS_HOLDEM, NEEDS_NO_DEAD_CARDS, NEEDS_SPOT

_TOP = 7
_HOLDINGS = MADE_ROWS + DRAW_ROWS
_PROBLEM = "calls_problem"


def draw_calls(book: Book, workings: Workings) -> None:
    about = "All-in against the first opponent alone, so the other opponents' bets are out of the pot."
    page = engine_page(book, "Calls", [SQUARE_WIDTH] * SIDE + [2, 31, 11, 11, 11], "Hands that call", about)
    workings.heading("Calls")
    dealable = book.engine("RANGE_WITH_EQUITY(0,first_opponent,board)")
    calling = book.engine("RANGE_WITH_EQUITY(heads_up_needed,first_opponent,board)", chained=True)
    ranges = workings.cell("Hands that call", calling.cell()), workings.cell("Hands that can be dealt", dealable.cell())
    calls, dealt = (book.engine(f"RANGE_COMBOS({text})", chained=True).cell() for text in ranges)
    no_price = 'price_problem<>""', '="On Equity: "&price_problem'
    checks = [NEEDS_HOLDEM, NEEDS_SPOT, NEEDS_NO_DEAD_CARDS, no_price, failure(calling)]
    workings.cell(_PROBLEM, first_sentence(checks), _PROBLEM)
    street = 'IF(bare_board="","before the flop","on "&board)'
    count = f'FIXED({calls},0)&" of the "&FIXED({dealt},0)&" combinations "&{street}'
    summary = f'{count}&" have the "&{percent_text("heads_up_needed")}&" equity that a call needs"'
    summary += '&" in a pot of "&FIXED(heads_up_pot,2)&"."'
    page.put("A4:R4", f'=IF({_PROBLEM}="",{summary},{_PROBLEM})', styles.VERDICT.but(size=12), name="calls", lines=2)
    page.highlight("A4:R4", '$T$1<>""', styles.PROBLEM)
    page.put("T1", f"={_PROBLEM}")
    page.sheet.column_dimensions["T"].hidden = True

    page.put(f"A{_TOP - 1}:M{_TOP - 1}", "How much of each hand calls", styles.SECTION)
    part, whole = (book.engine(f"RANGE_GRID({text})", SIDE, SIDE, chained=True) for text in ranges)

    def share(i: int, j: int) -> str:
        return unless(_PROBLEM, f'IFERROR({part.raw(i, j)}/{whole.raw(i, j)},"")')

    draw_hand_grid(page, "calling_map", (_TOP, 1), share, "0%;;")
    _by_holding(page, ranges)
    last = _texts(page, _TOP + GRID_ROWS + 1, ranges[0])
    page.finish(f"R{last}", freeze="A5")


def _by_holding(page: Page, ranges: tuple[str, str]) -> None:
    rows = len(_HOLDINGS) + 1
    part, whole = (page.book.engine(f"RANGE_BREAKDOWN({text},board)", rows, 4, chained=True) for text in ranges)
    page.put(f"O{_TOP - 1}:R{_TOP - 1}", '=IF(bare_board="","By holding (needs a board)","By holding")', styles.SECTION)
    page.put(f"O{_TOP}", "Holding", styles.LEFT_HEADER.but(size=9.5, wrap=False))
    page.put_row(f"P{_TOP}", ["Call", "Out of", "Share"], styles.HEADER.but(size=9.5, wrap=False))
    for i, holding in enumerate(_HOLDINGS, 1):
        row, shown = _TOP + i, f"{_PROBLEM}&{whole.status}"
        page.put(f"O{row}", holding, styles.LABEL.but(size=9.5, italic=holding in DRAW_ROWS))
        figures = [
            unless(shown, f"IFERROR({part.raw(i, 1)},0)"),
            unless(shown, whole.raw(i, 1)),
            unless(shown, f"IF(Q{row}=0,0,P{row}/Q{row})"),
        ]
        page.put_row(f"P{row}", figures, styles.CELL.but(size=9.5), ['0;;"–"', '0;;"–"', SHARE])
    page.book.define("calls_by_holding", page.reference(f"O{_TOP + 1}:R{_TOP + len(_HOLDINGS)}"))
    page.heat(f"R{_TOP + 1}:R{_TOP + len(_HOLDINGS)}", 0, 1)


def _texts(page: Page, row: int, calling: str) -> int:
    needed = page.book.engine("RANGE_NEEDED(your_range,heads_up_pot,to_call,board)")
    checks = [
        (f'{_PROBLEM}<>""', '=""'),
        (f"ISNA({needed.raw()})", "None: you lack the equity even against a random hand."),
        failure(needed),
    ]
    page.put(f"A{row}:F{row}", "The hands that call, as text to copy", styles.LEFT_LABEL)
    # One line only, since after the flop it can name hundreds of combinations.
    page.put(f"G{row}:R{row}", unless(_PROBLEM, calling), styles.LABEL.but(size=10, align="left"), name="calling_range")
    page.put(f"A{row + 1}:F{row + 1}", "Tightest top range that you can call", styles.LEFT_LABEL)
    spaced = f'SUBSTITUTE({needed.cell()},",",", ")'
    page.put(
        f"G{row + 1}:R{row + 1}",
        first_sentence(checks, spaced),
        styles.LEFT_LABEL.but(size=10),
        name="needed_range",
        lines=2,
    )
    note = (
        "Each combination is judged on its own, so a flush draw may call where the same ranks in other suits fold. "
        "A wider range is not always an easier one to call."
    )
    page.put(f"A{row + 2}:R{row + 2}", note, styles.NOTE)
    return row + 2
