"""The Deals sheet: three ways to share the prizes."""

from xlpoker.templates.kit import Book, Line, Page, Rule, bar_chart, styles
from xlpoker.templates.tournament.shared import (
    CHIPS,
    NAME,
    SEATS,
    TOTAL,
    less,
    pass_on_problem,
    put_either,
    put_headers,
    seat,
    titled,
    when,
)


def draw_deals(book: Book) -> None:
    page = book.page(
        "Deals",
        [25, *[15] * 7],
        "Which deal is fair?",
        "Three ways to share the prizes, from the stacks on the Final table sheet.",
        landscape=True,
    )
    hint = "Taken off first prize and played for."
    page.ask("B4", "held_back", "Left to play for", 1000, Rule.number(0, 1e8).optional(), styles.MONEY, hint=hint)
    first, second = seat("place_prizes", 1), seat("place_prizes", 2)
    too_much = f'="At most "&FIXED({first}-{second},2)&" can be left to play for, or first prize falls below second."'
    elsewhere = (
        "A deal needs everyone at one table. Move the stacks from the Other tables sheet to the Final table sheet."
    )
    trouble = f"{less(f'{second}+N(held_back)', first)}>0"
    pass_on_problem(
        page, "A3:H3", "deal_problem", ["held_back"], [("players_elsewhere>0", elsewhere), (trouble, too_much)]
    )
    headers = [
        titled("ICM deal"),
        titled("Chip chop"),
        titled("Even split"),
        "Chip chop\nless ICM",
        "Even split\nless ICM",
    ]
    put_headers(page, "A6", ["Player"], ["Stack", *headers, "Best for\nthis player"])
    for number, row in enumerate(range(7, 7 + SEATS), 1):
        _deal_row(page, number, row)
    book.define("deals", page.reference("C7:E16"))
    page.put("A17", "Total", TOTAL.but(align="left"))
    totals = [when('deal_problem=""', f"SUM({column}7:{column}16)") for column in "BCDE"]
    page.put_row("B17", [*totals, None, None, None], TOTAL, [CHIPS, *[styles.MONEY] * 6])
    most = "MAX(D7:D16)+N(held_back)"
    can = (
        'IF(N(held_back)>0,"By also winning what is left to play for, the leader could take ","The leader would take ")'
    )
    warning = f'{can}&FIXED({most},2)&" from a chip chop. That is more than first prize, "&FIXED({first},2)&"."'
    over = f'IF({most}>{first}+0.005,{warning},"")'
    page.put("A5:H5", when('deal_problem=""', over), styles.PROBLEM, name="chop_warning")
    page.put(
        "A18:H18",
        "The ICM deal pays what each stack is worth. A chip chop gives everyone the lowest remaining prize and shares "
        "the rest by chips, which favours big stacks. An even split favours short ones.",
        styles.NOTE,
    )
    colours = {"ICM deal": styles.NAVY, "Chip chop": styles.ORANGE, "Even split": styles.LINE_GREY}
    bars = [
        Line(label, page.reference(f"{column}7:{column}16"), colour)
        for column, (label, colour) in zip("CDE", colours.items(), strict=True)
    ]
    bar_chart(page, "A20:H36", "What each player takes", page.reference("A7:A16"), bars, ("", ""), ("@", styles.WHOLE))
    page.finish("H36", freeze="A7")


def _deal_row(page: Page, number: int, row: int) -> None:
    dealt = f'AND(deal_problem="",{seat("seat_names", number)}<>"")'
    page.put(f"A{row}", f"={seat('seat_names', number)}", NAME)
    page.put(f"B{row}", when(dealt, seat("seat_stacks", number)), styles.VALUE, CHIPS)
    pool, share = "(live_pool-N(held_back))", f"B{row}/SUM(stacks)"
    shares = [
        f"{seat('icm_values', number)}-N(held_back)*{share}",
        f"IF(B{row}=0,C{row},lowest_prize+({pool}-players_left*lowest_prize)*{share})",
        f"IF(B{row}=0,C{row},{pool}/players_left)",
    ]
    for index, (column, plain) in enumerate(zip("CDE", shares, strict=True), 2):
        by_name = (
            f"IF(B{row}=0,busted_prize,INDEX(ICM_DEAL(seat_stacks,place_prizes,N(held_back)),{number + 1},{index}))"
        )
        style = styles.KEY_VALUE if column == "C" else styles.VALUE
        put_either(page, f"{column}{row}", when(dealt, plain), when(dealt, by_name), style, styles.MONEY)
    differences = [when(dealt, f"ROUND({column}{row}-C{row},6)") for column in "DE"]
    page.put_row(f"F{row}", differences, styles.VALUE, styles.SIGNED_MONEY)
    best = (
        f'IF(AND(F{row}=0,G{row}=0),"Any",IF(MAX(F{row}:G{row})<=0,"ICM deal",'
        f'IF(F{row}>G{row},"Chip chop","Even split")))'
    )
    page.put(f"H{row}", when(dealt, best), styles.VALUE)
