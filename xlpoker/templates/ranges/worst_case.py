"""The Worst case sheet: the holdings that leave you least."""

from xlpoker.templates.kit import Book, failure, first_sentence, styles, unless
from xlpoker.templates.ranges.common import engine_page
from xlpoker.templates.ranges.spot import (
    NEEDS_BOARD,
    NEEDS_HOLDEM,
    NEEDS_NO_DEAD_CARDS,
    NEEDS_SPOT,
    SKIPPED,
    YOUR_HAND_ON_THE_BOARD,
    pot_against,
)

_TOP = 7
_CASES = (
    ("The first opponent's range", "first_opponent", 1),
    ("The first two opponents' ranges", "first_two_opponents", 2),
    ("One opponent with any cards", '"random"', 1),
    ("Two opponents with any cards", "two_random_hands", 2),
)


def draw_worst_case(book: Book) -> None:
    page = engine_page(
        book,
        "Worst case",
        [32, 11, 11, 13, 13, 52],
        "The worst case",
        "The holdings that leave you least.",
    )
    page.put("A4:F4", YOUR_HAND_ON_THE_BOARD, styles.BODY.but(bold=True))
    page.problem("A5:F5", "worst_problem", [], [NEEDS_HOLDEM, NEEDS_SPOT, NEEDS_BOARD, NEEDS_NO_DEAD_CARDS], lines=2)
    page.put(f"A{_TOP - 1}", "Against", styles.LEFT_HEADER)
    page.put_row(f"B{_TOP - 1}", ["One holds", "The other", "Your equity", "EV of calling"], styles.HEADER)
    page.put(f"F{_TOP - 1}", "At the call on Equity", styles.LEFT_HEADER)
    for row, (label, villains, count) in enumerate(_CASES, _TOP):
        board = "board" if count == 1 else "two_opponent_board"
        case = book.engine(f"HAND_WORST_CASE(your_range,{villains},{board})", 2, count + 1)
        checks = [('worst_problem<>""', '=""'), (f'{board}=""', SKIPPED), failure(case)]
        if villains == "first_two_opponents":
            checks.insert(1, ("player_count<3", "There is only one opponent."))
        trouble = "OR(" + ",".join(condition for condition, _ in checks) + ")"
        cells = [f'=IF({trouble},"",{case.cell(1, column)})' for column in range(count + 1)]
        page.put(f"A{row}", label, styles.LABEL)
        page.put_row(f"B{row}", [*cells[:-1], None][:2], styles.CELL)
        page.put(f"D{row}", cells[-1], styles.CELL.but(bold=True), styles.PERCENT_2)
        call = unless("price_problem", f'IF(D{row}="","",EV_CALL(D{row},{pot_against(count)},to_call))')
        page.put(f"E{row}", call, styles.CELL, styles.SIGNED_MONEY)
        verdict = f'IF(E{row}="","",IF(E{row}<0,"Calling loses in this case.","Calling pays even in this case."))'
        page.put(f"F{row}", first_sentence(checks, verdict), styles.LABEL.but(size=10, wrap=True), lines=3)
    last = _TOP + len(_CASES) - 1
    book.define("worst_cases", page.reference(f"B{_TOP}:F{last}"))
    page.heat(f"D{_TOP}:D{last}", 0, 1)
    note = (
        "This is a floor, not a forecast: a holding counts however rarely it is played. Each pot holds the bets of "
        "just the opponents in that row. Where several holdings are equally bad, one of them is shown."
    )
    page.put(f"A{last + 2}:F{last + 2}", note, styles.NOTE)
    page.finish(f"F{last + 2}", freeze="A7")
