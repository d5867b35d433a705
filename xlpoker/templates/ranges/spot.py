"""The spot on the Equity sheet, in the forms that the other sheets need it, and what those sheets have in common."""

from collections.abc import Sequence

from xlpoker.formulas.text import literal
from xlpoker.templates.kit import Book, EngineBlock, Page, Rule, styles

SEATS = ("You", *(f"Opponent {number}" for number in range(1, 6)))
GAME_NAMES = ("Hold'em", "Short deck", "Omaha")
WORKINGS = "Workings"
LEFT_LABEL = styles.LABEL.but(align="left", wrap=True)
LEFT_INPUT = styles.INPUT.but(align="left")
HEADING_LEFT = styles.HEADER.but(align="left")

NEEDS_HOLDEM = (f'game<>"{GAME_NAMES[0]}"', "This sheet is for hold'em only. Change the game on Equity.")
NEEDS_BOARD = ('board=""', "Enter a board on Equity.")
NEEDS_PLAYERS = ('spot_problem<>""', '=spot_problem&" (See Equity.)"')
SKIPPED = "Left out, because it can take many seconds. To see it, answer Yes to “Slow spots too” on Equity."

_FIRST_SEAT_ROW = 2
_LONGEST_CAPTION = 80
_SUIT_MARKS = "cdhs♣♦♥♠♧♢♡♤"
_EMOJI_SELECTOR = "\ufe0f"


def seat_cell(column: str, seat: int) -> str:
    """B: whether the seat is taken. C: how many are, up to this one."""
    return f"{WORKINGS}!${column}${_FIRST_SEAT_ROW + seat}"


def seat_column(column: str) -> str:
    return f"{seat_cell(column, 0)}:${column}${_FIRST_SEAT_ROW + len(SEATS) - 1}"


def or_blank(cell: str) -> str:
    # Not cell&"", which would hide from the functions that a spreadsheet has made a number of the range.
    return f'IF({cell}="","",{cell})'


def shortened(cell: str) -> str:
    return f'IF(LEN({cell})>{_LONGEST_CAPTION},LEFT({cell},{_LONGEST_CAPTION})&"…",{cell})'


def failure(block: EngineBlock) -> tuple[str, str]:
    """A check for `Page.problem`."""
    return f'{block.status}<>""', f"={block.status}"


def unless(problem: str, expression: str) -> str:
    return f'=IF({problem}="",{expression},"")'


def first_sentence(checks: Sequence[tuple[str, str]], otherwise: str) -> str:
    """A formula for the sentence of the first check that finds trouble, as `Page.problem` takes them."""
    for condition, sentence in reversed(checks):
        otherwise = f"IF({condition},{sentence[1:] if sentence[0] == '=' else literal(sentence)},{otherwise})"
    return f"={otherwise}"


def engine_page(
    book: Book, title: str, widths: Sequence[float], heading: str, about: str, *, wide: bool = True
) -> Page:
    """A sheet that needs the engine, and says so where its figures are precomputed."""
    label = " Precomputed for the example; the addin edition calculates any spot." * (book.edition == "portable")
    return book.page(title, widths, heading, about + label, landscape=wide)


def ask_seat(page: Page, place: str, name: str) -> tuple[str, str]:
    """An input for the player that a sheet is about. Gives the check that this player has a range."""
    page.input(place, f"{name}_player", "Player", SEATS[1], Rule.choice(*SEATS), style=LEFT_INPUT)
    return f'{name}_range=""', f'={name}_player&" has no hand or range on Equity."'


def draw_workings(book: Book) -> None:
    page = book.page(WORKINGS, [22, 30, 12, 30])
    page.sheet.sheet_state = "hidden"
    page.put_row("A1", ["Seat", "Taken", "So far", "Range to count"], styles.HEADER)
    for seat, seat_name in enumerate(SEATS):
        row, hand = _FIRST_SEAT_ROW + seat, f"INDEX(players,{seat + 1})"
        taken = f'=IFERROR(IF(TRIM({hand})="",0,1),1)'
        so_far = f"=SUM(B${_FIRST_SEAT_ROW}:B{row})"
        page.put_row(f"A{row}", [seat_name, taken, so_far, f'=IF(B{row}=0,"none",{hand})'], styles.BODY)
    for row, (name, formula) in enumerate(_steps().items(), _FIRST_SEAT_ROW + len(SEATS) + 1):
        page.show(f"B{row}", name, f'=IFERROR({formula},"")', name=name)
    pairs = {"first_two_opponents": ["=first_opponent", "=second_opponent"], "two_random_hands": ["random"] * 2}
    for row, (name, hands) in enumerate(pairs.items(), page.sheet.max_row + 1):
        page.put_row(f"A{row}", [name, *hands], styles.BODY)
        book.define(name, page.reference(f"B{row}:C{row}"))


def _steps() -> dict[str, str]:
    bare = "LOWER(hero)"
    for mark in (" ", "\xa0", ",", "[", "]", _EMOJI_SELECTOR):
        bare = f'SUBSTITUTE({bare},"{mark}","")'
    suits = ",".join(f'ISNUMBER(FIND(MID(bare_hero,{place},1),"{_SUIT_MARKS}"))' for place in (2, 4))

    def hand_at(value: str, column: str) -> str:
        return or_blank(f"INDEX(players,MATCH({value},{seat_column(column)},0))")

    return {
        "player_count": seat_cell("C", len(SEATS) - 1),
        "game_code": 'SUBSTITUTE(SUBSTITUTE(LOWER(game),"\'","")," ","")',
        "first_opponent": hand_at("2", "C"),
        "second_opponent": hand_at("3", "C"),
        "bare_hero": f'SUBSTITUTE({bare},"10","t")',
        "exact_hero": f'IF(AND(LEN(bare_hero)=4,{suits}),hero,"")',
        "hero_and_board": 'IF(OR(exact_hero="",board=""),"",exact_hero&" "&board)',
        "mapped_range": hand_at("mapped_player", "A"),
        "broken_down_range": hand_at("broken_down_player", "A"),
        "seen_cards": f'TRIM(IF(broken_down_player="{SEATS[0]}","",exact_hero)&" "&dead)',
        # A blank board stops a slow call before it starts.
        "next_card_board": _board_if('OR(player_count=2,AND(player_count=3,exact_hero<>""))'),
        "two_opponent_board": _board_if('exact_hero<>""'),
    }


def _board_if(quick: str) -> str:
    return f'IF(OR(slow_spots="Yes",{quick}),{or_blank("board")},"")'
