"""The Equity sheet: up to six players, the cards, and a price."""

from openpyxl.utils import get_column_letter

from xlpoker.templates.kit import (
    Book,
    Check,
    EngineBlock,
    Page,
    Rule,
    Workings,
    failure,
    first_sentence,
    passed_on,
    styles,
    unless,
)
from xlpoker.templates.kit.named_ranges import RANGE
from xlpoker.templates.ranges.common import engine_page, percent_text
from xlpoker.templates.ranges.spot import GAME_TITLES, HOLDEM_TITLE, SEATS

_EXAMPLE = [
    "AhJh",
    "99+, 44, ATs+, K9s+, QTs+, JTs, T9s, AQo+, KQo, 0.5(A5s-A4s, 98s-76s, KJo)",
    "JJ-77, KTs+, QJs, JTs, KQo:0.5",
]
_RANGE_ROW = 7
_EQUITY_ROW = _RANGE_ROW + 2
_FIGURES = ("Equity", "Win", "Split", "Lose", "Standard error")
_ERROR_ROW = _EQUITY_ROW + len(_FIGURES) - 1


def draw_equity(book: Book, workings: Workings) -> None:
    about = "Change the yellow cells. The next five sheets use this same spot."
    page = engine_page(book, "Equity", [20, 17] + [19] * len(SEATS), "Equity of hands and ranges", about)
    table = book.engine("HAND_EQUITY_TABLE(seat_ranges,board,dead,game)", len(SEATS) + 1, len(_FIGURES) + 1)
    workings.heading("Equity")
    _players(page, workings, table)
    _cards_and_price(page)
    _call(page)
    checks = [
        ('your_range=""', "Enter your hand or range."),
        ("player_count<2", "Enter at least one opponent's hand or range."),
        _in_the_sheets_words(workings, table),
        # The engine skips a cell of line ends or wide spaces, which TRIM keeps.
        (f"COUNT({_column(table, 1)})<>player_count", "A player's cell holds only invisible characters. Clear it."),
    ]
    page.problem("J2", "equity_problem", ["game"], checks)
    page.problem("J3", "price_problem", ["pot", "to_call"])
    page.sheet.column_dimensions["J"].hidden = True
    page.put("A4:H4", _verdict(), styles.VERDICT.but(size=12), name="verdict", lines=2)
    page.highlight("A4:H4", 'OR($J$2<>"",$J$3<>"")', styles.PROBLEM)
    page.highlight("A4:H4", 'LEFT($A$4,5)="Call:"', styles.GOOD.but(colour=styles.NAVY))
    page.highlight("A4:H4", 'LEFT($A$4,5)="Fold:"', styles.BAD.but(colour=styles.NAVY, bold=True))
    page.finish("H25", freeze="A5")


def _in_the_sheets_words(workings: Workings, table: EngineBlock) -> Check:
    trouble, sentence = failure(table, {"board": '"The board"', "dead": '"“Dead cards”"', "player 1": '"Your hand"'})
    sentence = f'SUBSTITUTE({sentence[1:]},"player 1","your hand")'
    for number, seat in enumerate(SEATS[1:], 2):
        sentence = f'SUBSTITUTE({sentence},"player {number}","{seat}")'
    sentence = f'SUBSTITUTE(SUBSTITUTE({sentence}," and board,"," and the board,")," and dead,"," and the dead cards,")'
    return trouble, "=" + workings.cell("The engine's sentence", sentence)


def _column(table: EngineBlock, column: int) -> str:
    letter = get_column_letter(column + 1)
    return f"{table.raw(1, column)}:${letter}${table.top + table.rows - 1}"


def _players(page: Page, workings: Workings, table: EngineBlock) -> None:
    # A column each: AutoInput would complete a typed QQ+ from a QQ+,AK above or below it.
    page.put(f"A{_RANGE_ROW - 1}:B{_RANGE_ROW - 1}", None, styles.HEADER)
    page.put_row(f"C{_RANGE_ROW - 1}", SEATS, styles.HEADER)
    labels = ["Hand or range, such as AhKh, QQ+,AK, 15% or a name from Named ranges", "Combinations that can be dealt"]
    for row, label in enumerate([*labels, *_FIGURES], _RANGE_ROW):
        page.put(f"A{row}:B{row}", label, styles.LABEL.but(wrap=True, bold=row == _EQUITY_ROW))
    page.grow_row(_RANGE_ROW, 78)
    style = styles.INPUT.but(align="center", wrap=True, size=10)
    page.input(f"C{_RANGE_ROW}:H{_RANGE_ROW}", "players", "Hand or range", _EXAMPLE, RANGE, styles.TEXT, style=style)
    page.book.define("hero", page.reference(f"C{_RANGE_ROW}"))
    page.book.define("opponents", page.reference(f"D{_RANGE_ROW}:H{_RANGE_ROW}"))
    page.book.define("results", page.reference(f"C{_RANGE_ROW + 1}:H{_ERROR_ROW}"))
    for seat, label in enumerate(SEATS, 1):
        hands = workings.cell(f"{label}: range", f"INDEX(seat_ranges,{seat})")
        seen = workings.cell(f"{label}: cards seen", f"bare_board&INDEX(seat_blockers,{seat})")
        size = page.book.engine(f"RANGE_COMBOS({hands},{seen},game)", chained=True)
        column, hidden = get_column_letter(2 + seat), f'equity_problem&IF({hands}="","empty","")'
        page.put(f"{column}{_RANGE_ROW + 1}", unless(hidden, size.cell()), styles.CELL)
        for i, figure in enumerate(_FIGURES):
            formula = unless(hidden, f"INDEX({_column(table, i + 1)},{seat})")
            number_format = '0.00%;;"exact"' if figure == _FIGURES[-1] else styles.PERCENT_2
            page.put(f"{column}{_EQUITY_ROW + i}", formula, styles.CELL.but(bold=not i), number_format)
    page.heat(f"C{_EQUITY_ROW}:H{_EQUITY_ROW}", 0, 1)


def _cards_and_price(page: Page) -> None:
    cards = Rule.text("cards such as Ks9h4h").optional()
    page.put("A15:B15", "The cards", styles.SECTION)
    page.ask("B16", "board", "Board", "Ks 9h 4h", cards, styles.TEXT, hint="3 to 5 cards, or none before the flop.")
    page.ask("B17", "dead", "Dead cards", None, cards, styles.TEXT, hint="Other cards that you have seen.")
    omaha = "In Omaha, give exact cards, a pattern such as AAxx or JT98:ds, or random."
    page.ask("B18", "game", "Game", HOLDEM_TITLE, Rule.choice(*GAME_TITLES), hint=omaha)
    slow = "Next card and Worst case can take many seconds against several ranges, after every change."
    page.ask("B19", "slow_spots", "Slow spots too", "No", Rule.choice("Yes", "No"), hint=slow)
    page.put("A21:B21", "The price, all-in", styles.SECTION)
    in_the_middle = "Everything in the middle, the bet that you face included, as far as you can match it."
    page.ask("B22", "pot", "Pot, with their bets", 220, Rule.number(above=True), styles.MONEY, hint=in_the_middle)
    page.ask("B23", "to_call", "To call", 100, Rule.number(), styles.MONEY)
    page.ask("B24", "currency", "Currency", "$", Rule.text().optional(), styles.TEXT, hint="Only a label.")
    page.paint("B16:B19", styles.LEFT_INPUT)
    page.paint("B22:B24", styles.LEFT_INPUT)


def _call(page: Page) -> None:
    page.put("D15:F15", '="The call"&IF(currency="",""," (amounts in "&currency&")")', styles.SECTION)
    both = "equity_problem&price_problem"
    rows = [
        ("equity", "Your equity", f"=C{_EQUITY_ROW}", styles.PERCENT_2),
        ("equity_needed", "Equity needed", unless("price_problem", "POT_ODDS_PCT(pot,to_call)"), styles.PERCENT_2),
        ("equity_margin", "To spare", unless(both, "equity-equity_needed"), "+0.00%;-0.00%;0.00%"),
        ("call_ev", "EV of calling", unless(both, "EV_CALL(equity,pot,to_call)"), styles.SIGNED_MONEY),
    ]
    for row, (name, label, formula, number_format) in enumerate(rows, 16):
        page.put(f"D{row}:E{row}", label, styles.LABEL)
        page.put(f"F{row}", formula, styles.KEY_VALUE, number_format, name=name)
    note = (
        "Equity counts all the cards to come, so it answers only a price that buys them all. If more can be bet, "
        "use Call or fold in pricing.xlsx. Every opponent here must already have matched the bet. For rake, "
        "side pots or players still to act, use Poker > Review Hand, which works out the pot for you."
    )
    page.put("D21:G24", note, styles.NOTE)


def _verdict() -> str:
    amount = '"&FIXED(ABS(call_ev),2)&" on average. "'
    has = f'"You have "&{percent_text("equity")}&" and need "&{percent_text("equity_needed")}&"."'
    checks = [
        passed_on("equity_problem"),
        passed_on("price_problem"),
        ("to_call=0", "Check: it is free."),
        ("ROUND(call_ev,9)=0", "Break even: calling and folding are worth the same."),
        (f"ABS(equity_margin)<2*C{_ERROR_ROW}", f'="Too close to tell from a sample. "&{has}'),
    ]
    return first_sentence(checks, f'IF(call_ev>0,"Call: it wins {amount},"Fold: calling loses {amount})&{has}')
