"""The Final table and Other tables sheets, which hold the stacks, blinds and prizes."""

from xlpoker.templates.kit import Book, Line, Page, Rule, bar_chart, styles
from xlpoker.templates.tournament.icm_workings import holds, worth
from xlpoker.templates.tournament.shared import (
    CHIPS,
    NAME,
    OTHERS,
    SEATS,
    TOTAL,
    in_big_blinds,
    ordinal,
    put_either,
    put_headers,
    seat,
    titled,
    when,
)

_NAMES = [f"Player {letter}" for letter in "ABCDEFGHI"]
_STACKS = [620_000, 180_000, 950_000, 260_000, 1_400_000, 110_000, 3_100_000, 780_000, 1_600_000]
_PRIZES = [18_000, 12_500, 9_000, 6_500, 4_700, 3_400, 2_500, 1_900, 1_500]
_FINE = 'table_problem=""'
_STACK = Rule.number(0, 1e9).optional()
_PRIZE = Rule.number(0, 1e8).optional()
_FIRST, _LAST = 5, 4 + SEATS
_CHANCES = 38


def _column(letter: str) -> str:
    return f"{letter}{_FIRST}:{letter}{_LAST}"


def draw_final_table(book: Book) -> None:
    is_addin = book.edition == "addin"
    more = "Players at other tables go on the next sheet." if is_addin else "For more than ten, use the add-in edition."
    page = book.page(
        "Final table",
        [7, 14, *[12.5] * SEATS],
        "What are the chips worth?",
        f"Enter every stack left in the tournament, in seat order, and the prizes. Leave empty seats blank. {more}",
    )
    _table_inputs(page)
    _blinds(page)
    _equities(page)
    _finishes(page)
    if is_addin:
        _draw_other_tables(book)
    rising = [f"N(L{row + 1})>N(L{row})" for row in range(_FIRST, _LAST)]
    checks = [
        ('COUNTIF(stacks,">0")<2', "Enter stacks for at least two players."),
        ("SUM(prizes)=0", "Enter the prizes, first prize first."),
        (f"OR({','.join(rising)})", "Prizes must start with first prize, and never rise or leave a gap."),
    ]
    elsewhere = [('others_problem<>""', '="On the Other tables sheet: "&others_problem')] if is_addin else []
    page.problem("A3:L3", "table_problem", ["stacks", "prizes"], checks + elsewhere)
    bars = [
        Line("Share of chips", page.reference(_column("E")), styles.MID_BLUE),
        Line("Share of prize money", page.reference(_column("G")), styles.NAVY),
    ]
    title, names = "Share of the chips against share of the money", f"Seats!$E$2:$E${SEATS + 1}"
    bar_chart(page, "A21:L35", title, names, bars, ("", ""), ("General", styles.WHOLE_PERCENT))
    page.finish(f"L{_CHANCES + SEATS}", freeze="A5")


def _table_inputs(page: Page) -> None:
    figures = ["Share of\nchips", titled("ICM value"), "Share of\nprize money", "If chips\nwere cash", "Difference"]
    put_headers(page, "A4", ["Seat", "Player"], ["Stack", "In big\nblinds", *figures])
    put_headers(page, "K4", ["Place"], [titled("Prize")])
    for number, row in enumerate(range(_FIRST, _LAST + 1), 1):
        blind = f'IF(big_blind_seat={number}," BB",IF(small_blind_seat={number}," SB",""))'
        page.put(
            f"A{row}", f'=IFERROR(IF({blind}="",{number},{number}&{blind}),{number})', styles.LABEL.but(align="left")
        )
        page.put(f"K{row}", ordinal(number), styles.LABEL)
    text = styles.INPUT.but(align="left")
    page.input(_column("B"), "players", "Player", _NAMES, Rule.text("a name").optional(), styles.TEXT, style=text)
    hint = "From before the hand. A player with 0 has just gone out, and takes the last place."
    page.input(_column("C"), "stacks", "Stack", _STACKS, _STACK, CHIPS, hint=hint)
    hint = "The whole prize for this place. Places beyond the players left are ignored."
    page.input(_column("L"), "prizes", "Prize", _PRIZES, _PRIZE, styles.MONEY, hint=hint)
    page.ask(f"L{_LAST + 2}", "currency", "Currency", "$", Rule.text().optional(), styles.TEXT, hint="Only a label.")


def _blinds(page: Page) -> None:
    inputs = [
        (
            "small_blind",
            "Small blind",
            50_000,
            _STACK,
            "The player before the big blind posts it. Enter 0 if nobody does.",
        ),
        ("big_blind", "Big blind", 100_000, Rule.number(0, 1e9, above=True), ""),
        ("ante", "Ante", None, _STACK, "What every player posts."),
        (
            "big_blind_ante",
            "Big blind ante",
            100_000,
            _STACK,
            "What the big blind posts for the table, after the blind.",
        ),
        ("big_blind_seat", "Big blind's seat", 9, Rule.number(1, SEATS, whole=True), ""),
    ]
    page.put("A18:B19", "The blinds", styles.HEADER.but(align="left"))
    put_headers(page, "C18", [], ["\n".join(label.rsplit(" ", 1)) for _, label, *_ in inputs])
    for column, (name, label, value, rule, hint) in zip("CDEFG", inputs, strict=True):
        page.input(f"{column}19", name, label, value, rule, CHIPS, hint=hint)


def _equities(page: Page) -> None:
    for number, row in enumerate(range(_FIRST, _LAST + 1), 1):
        seated, stack = f'{seat("seat_names", number)}<>""', seat("seat_stacks", number)
        page.put(f"D{row}", when(seated, in_big_blinds(stack)), styles.VALUE, styles.DECIMAL)
        page.put(f"E{row}", when(seated, f"{stack}/SUM(field_stacks)"), styles.VALUE, styles.PERCENT)
        ways = worth(stack, holds(number), "set_chips"), f"ICM_EQUITY(field_stacks,place_prizes,{number})"
        plain, by_name = (when(seated, f"IF({stack}=0,busted_prize,{way})") for way in ways)
        put_either(page, f"F{row}", plain, by_name, styles.KEY_VALUE, styles.MONEY)
        rest = [f"F{row}/prize_pool", f"E{row}*prize_pool", f"ROUND(F{row}-H{row},6)"]
        formats = [styles.PERCENT, styles.MONEY, styles.SIGNED_MONEY]
        page.put_row(f"G{row}", [when(seated, formula) for formula in rest], styles.VALUE, formats)
    page.book.define("big_blinds", page.reference(_column("D")))
    page.book.define("icm_values", page.reference(_column("F")))
    row = _LAST + 1
    page.put(f"A{row}:B{row}", "Total", TOTAL.but(align="left"))
    totals = [when(_FINE, f"SUM({_column(letter)})") for letter in "CDEFGH"]
    page.put_row(f"C{row}", [*totals, None], TOTAL, [CHIPS, styles.DECIMAL, *[styles.PERCENT, styles.MONEY] * 2, None])
    page.put(f"K{row}", "Still to win", TOTAL.but(align="left"))
    page.put(f"L{row}", when(_FINE, "SUM(place_prizes)"), TOTAL, styles.MONEY, name="prize_pool")
    adds_up = (
        f'IF(ABS(F{row}-prize_pool)<0.005,"Check: the ICM values add up to the prizes.","The values don\'t add up.")'
    )
    rest_of_field = '"The rest belongs to the "&(players_listed-COUNT(stacks))&" on the Other tables sheet."'
    check = f"IF(players_listed>COUNT(stacks),{rest_of_field},{adds_up})"
    page.put(f"A{row + 1}:I{row + 1}", when(_FINE, check), styles.NOTE, name="icm_check")


def _finishes(page: Page) -> None:
    page.put(f"A{_CHANCES - 1}:L{_CHANCES - 1}", "The chance of finishing in each place", styles.SECTION)
    page.put(f"A{_CHANCES}:B{_CHANCES}", "Player", styles.HEADER.but(align="left"))
    page.put_row(f"C{_CHANCES}", [ordinal(place) for place in range(1, SEATS + 1)], styles.HEADER)
    for number, row in enumerate(range(_CHANCES + 1, _CHANCES + 1 + SEATS), 1):
        page.put(f"A{row}:B{row}", f"={seat('seat_names', number)}", NAME)
        for place, column in enumerate("CDEFGHIJKL", 1):
            possible = f"AND({seat('seat_stacks', number)}>0,{place}<=players_left)"
            # With a prize of 1 for each of the top places, a stack's value is its chance of reaching them.
            reaches = f"ICM_EQUITY(field_stacks,Seats!$D$2:$D${place + 1},{number})"
            better = f"-SUM($C{row}:{chr(ord(column) - 1)}{row})" * (place > 1)
            plain, by_name = f"INDEX(place_chances,{number},{place})", f"ROUND({reaches}{better},12)"
            put_either(
                page, f"{column}{row}", when(possible, plain), when(possible, by_name), styles.CELL, styles.PERCENT
            )
    block = f"C{_CHANCES + 1}:L{_CHANCES + SEATS}"
    page.book.define("finishes", page.reference(block))
    page.heat(block, 0, 0.5)


def _draw_other_tables(book: Book) -> None:
    page = book.page(
        "Other tables",
        [16, 16, 16, 8, 16, 16],
        "Who else is left?",
        f"Enter up to {OTHERS} stacks from the other tables, and the prizes after {ordinal(SEATS)} place.",
    )
    last = _FIRST + OTHERS - 1
    put_headers(page, "A4", ["Player"], ["Stack", "In big\nblinds"])
    put_headers(page, "E4", ["Place"], [titled("Prize")])
    for number, row in enumerate(range(_FIRST, last + 1), SEATS + 1):
        page.put(f"A{row}", number, styles.LABEL.but(align="left"))
        page.put(f"C{row}", when(f"ISNUMBER(B{row})", in_big_blinds(f"B{row}")), styles.VALUE, styles.DECIMAL)
        page.put(f"E{row}", ordinal(number), styles.LABEL)
    page.input(f"B{_FIRST}:B{last}", "other_stacks", "Stack", [], _STACK, CHIPS)
    page.input(f"F{_FIRST}:F{last}", "further_prizes", "Prize", [], _PRIZE, styles.MONEY)
    rising = [f"N(F{_FIRST})>N({seat('prizes', SEATS)})", *(f"N(F{row + 1})>N(F{row})" for row in range(_FIRST, last))]
    gap = (
        f"IFERROR(OR({','.join(rising)}),FALSE)",
        "Prizes must follow on from the first ten, and never rise or leave a gap.",
    )
    page.problem("A3:F3", "others_problem", ["other_stacks", "further_prizes"], [gap])
    page.finish(f"F{last}", freeze="A5")
