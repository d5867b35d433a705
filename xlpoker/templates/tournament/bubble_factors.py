"""The Bubble factors sheet: every player's risk against every other."""

from xlpoker.templates.kit import Book, Page, styles
from xlpoker.templates.tournament.shared import NAME, SEATS, no_gain, pass_on_problem, put_either, seat, when

_COLUMNS = "BCDEFGHIJK"
_FACTORS, _EQUITIES = 5, 18


def draw_bubble_factors(book: Book) -> None:
    page = book.page(
        "Bubble factors",
        [18, *[12] * SEATS],
        "Who can lean on whom?",
        "A bubble factor is the prize money lost by losing an all-in, over that gained by winning it. In a cash game "
        "it is 1. Find yourself on the left and your opponent along the top.",
        landscape=True,
    )
    pass_on_problem(page, "A3:K3", "bubble_problem", [], [])
    _frame(page, _FACTORS, "Bubble factor", "bubble_factors", (1, 3))
    _frame(page, _EQUITIES, "Equity needed for an all-in with no dead money", "bubble_equities", (0.5, 0.75))
    for hero in range(1, SEATS + 1):
        for villain, column in enumerate(_COLUMNS, 1):
            factor, needed = f"{column}{_FACTORS + hero}", f"{column}{_EQUITIES + hero}"
            if hero == villain:
                page.paint(factor, styles.ROW_HEADER)
                page.paint(needed, styles.ROW_HEADER)
            else:
                _factor(page, factor, hero, villain)
                page.put(needed, f"=IF(ISNUMBER({factor}),{factor}/(1+{factor}),{factor})", styles.CELL, styles.PERCENT)
    note = "Each all-in is for the smaller stack. “No gain” means that winning it would add no prize money."
    page.put("A29:K29", note, styles.NOTE)
    page.finish("K29", freeze="A4")


def _frame(page: Page, top: int, heading: str, name: str, shades: tuple[float, float]) -> None:
    page.put(f"A{top - 1}:K{top - 1}", heading, styles.SECTION)
    names = [f"={seat('seat_names', number)}" for number in range(1, SEATS + 1)]
    page.put(f"A{top}", "You, against", styles.HEADER.but(align="left"))
    page.put_row(f"B{top}", names, styles.HEADER)
    for row, player in enumerate(names, top + 1):
        page.put(f"A{row}", player, NAME)
    block = f"B{top + 1}:K{top + SEATS}"
    page.book.define(name, page.reference(block))
    page.heat(block, *shades)


def _factor(page: Page, place: str, hero: int, villain: int) -> None:
    now, won, lost = (
        seat("icm_values", hero),
        *(f"INDEX(worth_{end},{hero},{villain})" for end in ("winning", "losing")),
    )
    plain = f'IF({no_gain(f"{won}-{now}")},"no gain",({now}-{lost})/({won}-{now}))'
    by_name = f'IFERROR(ICM_BUBBLE_FACTOR(field_stacks,place_prizes,{hero},{villain}),"no gain")'
    both_in = f"AND(ISNUMBER({now}),MIN({seat('seat_stacks', hero)},{seat('seat_stacks', villain)})>0)"
    put_either(page, place, when(both_in, plain), when(both_in, by_name), styles.CELL, "#,##0.00")
