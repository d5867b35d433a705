"""The Sizes sheet: the spot solved once for each of several bet sizes."""

from xlpoker.templates.kit import Book, Line, Rule, Workings, bar_chart, failure, passed_on, styles, unless
from xlpoker.templates.solver.common import TYPED, ask_street, solver_page, spot

_SIZES = [0.25, 0.5, 0.75, 1, 1.5, 2.5]
_TOP = 8
_LAST = _TOP + len(_SIZES) - 1


def draw_sizes(book: Book, workings: Workings) -> None:
    about = "The spot from its start, solved with one bet size at a time. Both players have only that size."
    page = solver_page(book, "Sizes", [24, 17, 17, 17, 17, 17], "What each size is worth", about)
    page.put("A4", "Solve turns and flops too", styles.LABEL)
    workings.heading("Sizes")
    switched_off = ask_street(page, "B4", workings, "sizes")
    headers = ["Bet, as a share of the pot", "First's EV", "Against the best for first", "First bets", "Exploitability"]
    page.put_row(f"A{_TOP - 1}", [*headers, "Good to about"], styles.HEADER)
    rule = Rule.percent(0, 10, above=True)
    page.input(f"A{_TOP}:A{_LAST}", "sizes", "Bet", _SIZES, rule, styles.WHOLE_PERCENT, style=TYPED)
    checks = [passed_on("game_problem"), switched_off]
    for row in range(_TOP, _LAST + 1):
        arguments = spot(board="sizes_board", bets=page.reference(f"A{row}"))
        value = book.engine(f'GTO_EV("random",{arguments})', chained=True)
        strategy = book.engine(f"GTO_STRATEGY({arguments})", 3, 5, chained=True)
        checks += [failure(value), failure(strategy)]
        cells = [value.cell(), f"B{row}-MAX(size_values)", strategy.cell(2, 2), strategy.cell(1, 4), f"E{row}*pot"]
        formats = [styles.MONEY, styles.SIGNED_MONEY, styles.PERCENT, "0.000%", '"±"#,##0.00']
        page.put_row(f"B{row}", [unless("sizes_problem", cell) for cell in cells], styles.CELL, formats)
    book.define("size_values", page.reference(f"B{_TOP}:B{_LAST}"))
    page.problem("A5:F5", "sizes_problem", ["sizes"], checks, lines=2)
    note = (
        "What first doesn't win, second does, less any rake. So the highest EV marks the size that suits first, and "
        "the lowest the one that suits second. A gap smaller than the last column means nothing."
    )
    page.put(f"A{_LAST + 1}:F{_LAST + 1}", note, styles.NOTE)
    bars = [Line("Against the best for first", page.reference(f"C{_TOP}:C{_LAST}"))]
    bar_chart(
        page,
        f"A{_LAST + 3}:F{_LAST + 19}",
        "First's EV with each size, against the best",
        page.reference(f"A{_TOP}:A{_LAST}"),
        bars,
        ("Bet, as a share of the pot", "Chips a hand"),
        (styles.WHOLE_PERCENT, styles.MONEY),
    )
    page.shrink_figures()
    page.finish(f"F{_LAST + 19}")
