"""The Next card sheet: equity after each card, the draws, and the outs that really win."""

from openpyxl.utils import absolute_coordinate

from xlpoker.cards.deck import RANKS
from xlpoker.cards.holdings import Draw
from xlpoker.templates.kit import Book, Page, failure, first_sentence, styles, unless
from xlpoker.templates.kit.hand_grid import hand_label, shade_either_side
from xlpoker.templates.ranges.common import engine_page, percent_text
from xlpoker.templates.ranges.spot import NEEDS_BOARD, NEEDS_HOLDEM, NEEDS_SPOT, SKIPPED, YOUR_HAND_ON_THE_BOARD

_SUITS = ("♠ Spades", "♥ Hearts", "♦ Diamonds", "♣ Clubs")
_GRID = "B8:N11"
_DRAWS_TOP = 22
_DRAW_ROWS = len(Draw) + 1
_NO_SPOT = f"OR({NEEDS_HOLDEM[0]},{NEEDS_SPOT[0]},{NEEDS_BOARD[0]})", '=""'
_ON_THE_RIVER = "LEN(bare_board)=10"


def draw_next_card(book: Book) -> None:
    page = engine_page(
        book, "Next card", [31] + [7.5] * len(RANKS), "The next card", "What each card does to your equity."
    )
    page.put("A4:N4", YOUR_HAND_ON_THE_BOARD, styles.BODY.but(bold=True))
    _grid(page)
    _outs(page)
    _draws(page)
    page.finish(f"N{_DRAWS_TOP + _DRAW_ROWS - 1}", freeze="A6")


def _grid(page: Page) -> None:
    grid = page.book.engine(
        "HAND_OUTS_GRID(your_range,opponent_ranges,next_card_board,dead)", len(_SUITS) + 1, len(RANKS) + 1
    )
    no_card = _ON_THE_RIVER, "The river is out, so no card is to come. Take it off the board on Equity to see each one."
    checks = [NEEDS_HOLDEM, NEEDS_SPOT, NEEDS_BOARD, no_card, ('next_card_board=""', SKIPPED), failure(grid)]
    page.problem("A5:N5", "next_card_problem", [], checks, lines=2)
    page.put("A6:N6", "Your equity against all opponents, once this card has come", styles.SECTION)
    page.put("A7", None, styles.HEADER)
    page.put_row("B7", list(map(hand_label, RANKS[::-1])), styles.HEADER)
    for i, suit in enumerate(_SUITS, 1):
        page.put(f"A{7 + i}", suit, styles.ROW_HEADER.but(align="left"))
        cells = [unless("next_card_problem", grid.cell(i, j)) for j in range(1, len(RANKS) + 1)]
        page.put_row(f"B{7 + i}", cells, styles.CELL, styles.WHOLE_PERCENT)
        page.grow_row(7 + i, 24)
    page.book.define("next_card_grid", page.reference(_GRID))
    shade_either_side(page, _GRID, "B8", absolute_coordinate(_GRID), "$B$16")
    key = (
        f'"Bold on blue: at least the "&{percent_text("equity")}&" that you have now. Italic on orange: less. '
        'An empty square is a card that cannot come."'
    )
    page.put("A12:N12", unless("next_card_problem", key), styles.NOTE)


def _outs(page: Page) -> None:
    page.put("A14:N14", "Where you stand", styles.SECTION)
    name = page.book.engine("HAND_NAME(exact_hero,board)")
    outs = page.book.engine("HAND_OUTS(your_range,first_opponent,board,dead)")
    helping = f'COUNTIF({_GRID},">"&equity)&" of "&COUNT({_GRID})'
    made = first_sentence([_NO_SPOT, ('exact_hero=""', "A range; see Breakdown"), failure(name)], name.cell())
    ahead = f"ISNA({outs.raw()})", "You need none: no hand of that range beats you now."
    no_outs = [_NO_SPOT, (_ON_THE_RIVER, '=""'), ahead, failure(outs)]
    rows = [
        ("made_hand", "You hold", made, None),
        ("equity_now", "Your equity now", first_sentence([_NO_SPOT], "equity"), styles.PERCENT),
        ("helping_cards", "Cards that raise it", unless("next_card_problem", helping), None),
        ("real_outs", "Real outs against the first opponent", first_sentence(no_outs, outs.cell()), "0.0"),
    ]
    for row, (defined, label, formula, number_format) in enumerate(rows, 15):
        page.put(f"A{row}", label, styles.LEFT_LABEL)
        page.put(f"B{row}:N{row}", formula, styles.LEFT_LABEL, number_format, name=defined)
    page.grow_row(18, 33)
    note = "Real outs put you ahead of the hands that beat you now, on average; a split counts a half."
    page.put("A19:N19", note, styles.NOTE)


def _draws(page: Page) -> None:
    draws = page.book.engine("HAND_DRAWS(your_range,board)", _DRAW_ROWS + 1, 3)
    page.put(f"A{_DRAWS_TOP - 1}", "Your draws", styles.LEFT_HEADER)
    page.put(f"B{_DRAWS_TOP - 1}", "Outs", styles.HEADER)
    page.put(f"C{_DRAWS_TOP - 1}:N{_DRAWS_TOP - 1}", "Cards (a backdoor draw needs two)", styles.LEFT_HEADER)
    for i in range(_DRAW_ROWS):
        row = _DRAWS_TOP + i
        label, outs, cards = (
            first_sentence([_NO_SPOT, (_ON_THE_RIVER, '=""')], draws.cell(i + 1, column)) for column in range(3)
        )
        page.put(f"A{row}", label)
        page.put(f"B{row}", outs, styles.BODY.but(align="center"), "0.0")
        page.put(f"C{row}:N{row}", cards)
    place = f"A{_DRAWS_TOP}:N{_DRAWS_TOP + _DRAW_ROWS - 1}"
    page.book.define("draws", page.reference(f"A{_DRAWS_TOP}:C{_DRAWS_TOP + _DRAW_ROWS - 1}"))
    page.highlight(place, f'LEFT($A{_DRAWS_TOP},5)="Total"', styles.Style(bold=True, fill=styles.PALE_GREY))
