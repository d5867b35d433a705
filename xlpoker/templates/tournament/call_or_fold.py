"""The Call or fold sheet: one shove, priced in prize money and in chips, with the hands that can call it."""

from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import CLASS_NAMES, SIDE
from xlpoker.formulas.text import literal
from xlpoker.templates.kit import Book, Line, Page, Rule, line_chart, styles
from xlpoker.templates.tournament.shared import (
    CHIPS,
    NAME,
    RIGHT_HEADER,
    SEATS,
    in_big_blinds,
    no_gain,
    pass_on_problem,
    seat,
    titled,
    when,
)
from xlpoker.templates.tournament.shove_workings import FINE, OUTCOMES, mean_ending

_JUDGED = 'AND(call_problem="",equity_problem="")'
_BOUNTY_PRICED = "COUNT(starting_stack,prize_buy_in)=2"
_INPUTS = ["hero", "villain", "equity", "bounty", "starting_stack", "prize_buy_in", "raises"]
_BLINDS = ["small_blind", "big_blind", "ante", "big_blind_ante", "big_blind_seat"]
_ASIDE = styles.Style(size=9.5, colour=styles.GREY, align="left", indent=1)
_SQUARE = styles.Style(size=9, colour=styles.GREY, align="center", border="square")
_CALLS = styles.Style(bold=True, colour=styles.NAVY, fill=styles.MID_BLUE)
_GRID_TOP = 18
_SEATS_TOP = _GRID_TOP + SIDE + 4
_CHART_TOP = _SEATS_TOP + SEATS + 2


def draw_call_or_fold(book: Book) -> None:
    page = book.page(
        "Call or fold",
        [4.9] * (2 * SIDE + 1),
        "Call the shove?",
        "One player is all-in, and the others fold. The stacks, blinds and prizes are those on the Final table sheet.",
    )
    _spot(page)
    _answers(page)
    _notes(page)
    _copy_equities(page)
    _calling_range(page, 1, "In prize money (ICM)", "icm", "$T$10")
    _calling_range(page, SIDE + 2, "In chips", "chips", "$X$10")
    legend = "Hands in bold on blue can call, and yours is in white. Suited hands are above the diagonal."
    page.put(f"A{_GRID_TOP + SIDE + 1}:AA{_GRID_TOP + SIDE + 1}", legend, styles.NOTE)
    _seats(page)
    pass_on_problem(page, "A3:AA3", "call_problem", _INPUTS + _BLINDS, _checks())
    page.put("A4:AA4", when(FINE, _verdict()), styles.VERDICT, name="verdict", lines=2)
    page.highlight("A4:AA4", 'LEFT($A$4,5)="Call."', styles.GOOD.but(colour=styles.NAVY))
    page.highlight("A4:AA4", 'LEFT($A$4,5)="Fold."', styles.BAD.but(colour=styles.NAVY, bold=True))
    page.sheet.row_dimensions[5].height = 6
    _chart(page)
    page.finish(f"AA{_CHART_TOP + 15}", freeze="A5")


def _spot(page: Page) -> None:
    page.put("A6:M6", "The spot", styles.SECTION)
    a_seat, money = Rule.number(1, SEATS, whole=True), Rule.number(0, 1e8).optional()
    positive = Rule.number(0, 1e9, above=True).optional()
    ranges = "as in 22+,A2+,KJ+" if page.book.edition == "addin" else "the best 1% to 100%"
    seat_of = {player: when(FINE, seat("seat_names", player)) for player in ("hero", "villain")}
    # Calc completes typing from the other text in a column, so the hand and the range each have one to themselves.
    inputs = [
        ("F", "hero", "Your seat", 9, a_seat, None, seat_of["hero"]),
        ("F", "villain", "The shover's seat", 7, a_seat, None, seat_of["villain"]),
        ("F", "hand", "Your hand", "AJo", Rule.text("a hand").optional(), styles.TEXT, "as in AQs, TT or AhQh"),
        ("E", "shover_range", "The shover's range", "40%", Rule.text("a range").optional(), styles.TEXT, ranges),
        ("F", "equity", "Or your own equity", None, Rule.percent().optional(), styles.PERCENT, "replaces your hand's"),
        ("F", "bounty", "Bounty", None, money, styles.MONEY, "your cash for the knockout"),
        ("F", "starting_stack", "Starting stack", None, positive, CHIPS, "these two turn the"),
        ("F", "prize_buy_in", "Buy-in that goes to prizes", None, positive, styles.MONEY, "bounty into chips"),
    ]
    for row, (column, name, label, value, rule, number_format, aside) in enumerate(inputs, 7):
        page.put(f"A{row}:{chr(ord(column) - 1)}{row}", label, styles.LABEL)
        page.input(f"{column}{row}:H{row}", name, label, value, rule, number_format)
        page.put(f"I{row}:M{row}", aside, _ASIDE)


def _answers(page: Page) -> None:
    page.put("O6:S6", "What you have", styles.SECTION)
    labels = ["If you fold", "If you call and win", "If you call and lose", "Equity needed", "Your equity"]
    for row, label in enumerate([*labels, "EV of calling", "Decision", "Risk premium"], 7):
        page.put(f"O{row}:S{row}", label, styles.LABEL)
    bounty_chips = f"IF({_BOUNTY_PRICED},BOUNTY_CHIPS(N(bounty),starting_stack,prize_buy_in),0)"
    columns = [
        ("T", "W", "icm", "money", titled("In money"), styles.MONEY, styles.SIGNED_MONEY),
        ("X", "AA", "chips", "chips", "In chips", CHIPS, "+#,##0.0;-#,##0.0;0.0"),
    ]
    for first, last, kind, unit, heading, amounts, signed in columns:
        place = f"{first}{{0}}:{last}{{0}}".format
        page.put(place(6), heading, styles.SECTION.but(align="right"))
        for row, outcome in enumerate(OUTCOMES, 7):
            extra = f"+{mean_ending('win', 'bounties')}*{bounty_chips}" * ((unit, outcome) == ("chips", "win"))
            page.put(
                place(row),
                when(FINE, mean_ending(outcome, unit) + extra),
                styles.VALUE,
                amounts,
                name=f"{unit}_{outcome}",
            )
        fold, win, lose = (f"{unit}_{outcome}" for outcome in OUTCOMES)
        needed = f"MAX(0,MIN(1,({fold}-{lose})/({win}-{lose})))"
        if kind == "icm":
            needed = f'IF({no_gain(f"{win}-{lose}")},"no gain",{needed})'
        page.put(place(10), when(FINE, needed), styles.KEY_VALUE, styles.PERCENT, name=f"{kind}_needed")
        mine = when(_JUDGED, "IF(ISNUMBER(equity),equity,hand_result)")
        page.put(place(11), mine, styles.VALUE, styles.PERCENT, name="your_equity" if kind == "icm" else None)
        ev = f"{kind}_ev"
        page.put(
            place(12),
            when(_JUDGED, f"ROUND(your_equity*{win}+(1-your_equity)*{lose}-{fold},6)"),
            styles.VALUE,
            signed,
            name=ev,
        )
        page.put(place(13), when(_JUDGED, f'IF({ev}>0,"Call",IF({ev}<0,"Fold","Either"))'), styles.KEY_VALUE)
    premium = when("ISNUMBER(icm_needed)", "ROUND(icm_needed-chips_needed,9)")
    page.put("T14:W14", premium, styles.VALUE, "+0.0%;-0.0%;0.0%", name="risk_premium")
    page.put("X14:AA14", None, styles.VALUE)


def _notes(page: Page) -> None:
    price = '"It is "&FIXED(to_call,IF(to_call<1000,1,0))&" to call, or "&FIXED(to_call/big_blind,1)&" big blinds."'
    stays = '" can\'t fold, and is taken to finish anywhere in the showdown with equal chances."'
    third = f'IF(third=0,""," "&{seat("seat_names", "MAX(1,third)")}&{stays})'
    uncovered = "\" You don't cover the shover, so the bounty doesn't count.\""
    unpriced = '" The figures in chips leave out the bounty until you enter the starting stack and the buy-in."'
    bounty = f'IF(N(bounty)=0,"",IF(SUM(ending_bounties)=0,{uncovered},IF({_BOUNTY_PRICED},"",{unpriced})))'
    page.put("A15:AA15", when(FINE, f"{price}&{third}&{bounty}"), styles.NOTE, name="call_notes", lines=2)
    page.sheet.row_dimensions[16].height = 6


def _copy_equities(page: Page) -> None:
    """Conditional formats may not read another sheet, so the grids read these hidden columns."""
    page.put_row(f"AC{_GRID_TOP - 1}", ["=hand_row", "=hand_column"], styles.BODY)
    for row in range(SIDE):
        equities = [f"=INDEX(hand_equities,{row + 1},{column + 1})" for column in range(SIDE)]
        page.put_row(f"AC{_GRID_TOP + row}", equities, styles.BODY)
    page.sheet.column_dimensions.group("AC", "AO", outline_level=0, hidden=True)


def _calling_range(page: Page, left: int, title: str, kind: str, needed: str) -> None:
    first, last = get_column_letter(left), get_column_letter(left + SIDE - 1)
    share = f"SUMPRODUCT(hand_combinations*(hand_equities>={kind}_needed))/SUM(hand_combinations)"
    shown = f'AND(ISNUMBER({kind}_needed),range_problem="")'
    heading = f'="{title}"&IF({shown},": call with "&FIXED(100*{share},1)&"% of hands","")'
    page.put(f"{first}{_GRID_TOP - 1}:{last}{_GRID_TOP - 1}", heading, styles.SECTION, name=f"{kind}_heading")
    for index, name in enumerate(CLASS_NAMES):
        row, column = divmod(index, SIDE)
        square = f"{get_column_letter(left + column)}{_GRID_TOP + row}"
        # As a formula, a name isn't offered by Calc to complete a typed hand.
        page.put(square, f"={literal(name)}", _SQUARE)
    above = _GRID_TOP - 1
    is_mine = f"ROW()-ROW($A${above})=$AC${above},COLUMN()-COLUMN(${first}$1)+1=$AD${above}"
    calls = f"ISNUMBER({needed}),ISNUMBER(AC{_GRID_TOP}),AC{_GRID_TOP}>={needed}"
    grid = f"{first}{_GRID_TOP}:{last}{_GRID_TOP + SIDE - 1}"
    page.highlight(grid, f"AND({calls},{is_mine})", _CALLS.but(colour=styles.WHITE, fill=styles.NAVY))
    page.highlight(grid, f"AND({is_mine})", styles.Style(italic=True, colour=styles.WHITE, fill=styles.ORANGE))
    page.highlight(grid, f"AND({calls})", _CALLS)
    text = 'IF(range_problem="","",range_problem)' if kind == "icm" else '""'
    if page.book.edition == "addin":
        hands = page.book.engine(f"RANGE_WITH_EQUITY({kind}_needed,shover_range)")
        text = f"IF({shown},{hands.cell()},{text})"
    below = f"{first}{_GRID_TOP + SIDE}:{last}{_GRID_TOP + SIDE}"
    page.put(below, when(FINE, text), styles.NOTE, name=f"{kind}_calling_range", lines=2)


def _seats(page: Page) -> None:
    spans = ["A{0}:F{0}", "G{0}:J{0}", "K{0}:M{0}", "N{0}:P{0}", "Q{0}:S{0}", "T{0}:V{0}", "W{0}:AA{0}"]
    headers = [
        "Seat and player",
        "Stack",
        "In big\nblinds",
        "Blind",
        "Ante",
        "Raised to,\nif they did",
        "In this hand",
    ]
    for span, header in zip(spans, headers, strict=True):
        style = {spans[0]: styles.LEFT_HEADER, spans[-1]: styles.LEFT_HEADER.but(indent=1)}.get(span, RIGHT_HEADER)
        page.put(span.format(_SEATS_TOP - 1), header, style)
    hint = "All that this player had bet before the shove, if that is more than a blind."
    last = _SEATS_TOP + SEATS - 1
    page.input(f"T{_SEATS_TOP}:T{last}", "raises", "Raised to", [], Rule.number(0, 1e9).optional(), CHIPS, hint=hint)
    for number, row in enumerate(range(_SEATS_TOP, last + 1), 1):
        stack = seat("seat_stacks", number)
        part = f'IF(hero={number},"You",IF(villain={number},"Shoves",IF(third={number},"Can\'t fold","Folds")))'
        figures = [
            (f'=TRIM("{number} "&{seat("seat_names", number)})', NAME, None),
            (when(f"{stack}>0", stack), styles.VALUE, CHIPS),
            (when(f"{stack}>0", in_big_blinds(stack)), styles.VALUE, styles.DECIMAL),
            *(
                (when(f"{seat(posted, number)}>0", seat(posted, number)), styles.VALUE, CHIPS)
                for posted in ("forced_blinds", "posted_antes")
            ),
            (None, styles.INPUT, CHIPS),
            (when(f"AND({FINE},{stack}>0)", part), styles.LEFT_LABEL.but(indent=1), None),
        ]
        for span, (formula, style, number_format) in zip(spans, figures, strict=True):
            page.put(span.format(row), formula, style, number_format)


def _checks() -> list[tuple[str, str]]:
    return [
        ("hero=villain", "You and the shover must be in different seats."),
        (f"{seat('seat_stacks', 'hero')}=0", "Your seat has no chips on the Final table sheet."),
        (f"{seat('seat_stacks', 'villain')}=0", "The shover's seat has no chips on the Final table sheet."),
        (
            f"{seat('seat_stacks', 'big_blind_seat')}=0",
            "The big blind's seat has no chips. Change it on the Final table sheet.",
        ),
        ("N(small_blind)>big_blind", "The small blind is larger than the big blind on the Final table sheet."),
        ("MIN(seat_behind)<0", '="Seat "&MATCH(MIN(seat_behind),seat_behind,0)&" raised to more than its stack."'),
        ("to_call<=0", "You have nothing more to call, so any hand will do."),
        (
            "SUM(seat_stays)>1",
            "Two other players can't fold, and this sheet has room for one. ICM_CALL_PCT takes four.",
        ),
    ]


def _verdict() -> str:
    amount = "FIXED(ABS(icm_ev),2)"
    return (
        'IF(equity_problem<>"",equity_problem,'
        f'IF(icm_ev>0,"Call. It gains "&{amount}&" in prize money"&IF(chips_ev<0,", though it loses chips.","."),'
        f'IF(icm_ev<0,"Fold. Calling costs "&{amount}&" in prize money"&IF(chips_ev>0,", though it wins chips.","."),'
        '"Either. Calling and folding are worth the same prize money.")))'
    )


def _chart(page: Page) -> None:
    lines = [
        Line("In prize money (ICM)", "Gains!$B$4:$B$5"),
        Line("If chips were cash", "Gains!$C$4:$C$5", styles.ORANGE, "dash"),
        Line("Your equity", "Gains!$B$7:$B$8", styles.GREY, "sysDot", 1.5),
        Line("Folding", "Gains!$D$4:$D$5", styles.NAVY, points_wide=1, in_legend=False),
    ]
    formats = styles.WHOLE_PERCENT, styles.SIGNED_WHOLE
    title, axes = "What calling gains over folding", ("Equity against the shove", "Prize money")
    chart = line_chart(page, f"A{_CHART_TOP}:AA{_CHART_TOP + 15}", title, "Gains!$A$4:$A$5", lines, axes, formats)
    chart.x_axis.scaling.min, chart.x_axis.scaling.max = 0, 1
    chart.series[2].xVal.numRef.f = "Gains!$A$7:$A$8"


def draw_chart_points(book: Book) -> None:
    page = book.hidden_page("Gains")
    page.show("B1", "A chip as cash", when(FINE, "live_pool/SUM(field_stacks)"), name="chip_price")
    page.put_row("A3", ["Equity", "ICM", "As cash", "Folding"], styles.HEADER)
    for row, equity, outcome in ((4, 0, "lose"), (5, 1, "win")):
        gains = [f"money_{outcome}-money_fold", f"(chips_{outcome}-chips_fold)*chip_price"]
        page.put_row(f"A{row}", [equity, *(f"=IF({FINE},{gain},0)" for gain in gains), 0], styles.BODY)
    for row, end in ((7, "MIN"), (8, "MAX")):
        page.put_row(f"A{row}", ["=N(your_equity)", f"=IF({_JUDGED},{end}(B4:C5),0)"], styles.BODY)
