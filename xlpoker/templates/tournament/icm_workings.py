"""Hidden sheets that work out exact ICM for ten seats with plain formulas.

A player outlasts everyone else in a set with chance stack / the set's chips. By inclusion and exclusion, their
equity is the sum of those chances over the sets that hold them, each weighted by a finite difference of the prizes
that depends only on the set's size. So any equity, after any hand, is one SUMPRODUCT over the 1,023 sets.
An empty seat is a player with no chips, whom everyone outlasts.
"""

from string import ascii_uppercase

from xlpoker.templates.kit import Book, Page, styles
from xlpoker.templates.tournament.shared import SEATS, less, seat

_NUMBERS = range(1, SEATS + 1)
_COLUMNS = ascii_uppercase[:SEATS]
_LAST = _COLUMNS[-1]
_FIRST_SET = 5
_LAST_SET = _FIRST_SET + 2**SEATS - 2
# The row of each block's heading.
_SIGNS, _WEIGHTS, _SUMS, _PLACES, _WINNING, _LOSING = (1 + (SEATS + 2) * block for block in range(6))


def worth(stack: str, holds: str, chips: str) -> str:
    """The equity of a stack above 0, given columns that say which sets hold its player and what chips each set has."""
    # Adding 1 for the sets that don't count keeps an empty one from dividing by 0.
    return f"({stack})*SUMPRODUCT({holds}*set_weights/({chips}+(1-{holds})))"


def holds(number: int) -> str:
    column = _COLUMNS[number - 1]
    return f"Sets!${column}${_FIRST_SET}:${column}${_LAST_SET}"


def draw_icm_workings(book: Book) -> None:
    page = book.hidden_page("Sums")
    _weights(page)
    _place_chances(page)
    _all_ins(page)
    _sets(book.hidden_page("Sets"))
    if book.edition == "addin":
        book.build_only_sheets += ["Sums", "Sets"]


def _block(top: int) -> str:
    return f"A{top + 1}:{_LAST}{top + SEATS}"


def _row(row: int) -> str:
    return f"A{row}:{_LAST}{row}"


def _weights(page: Page) -> None:
    page.put(f"A{_SIGNS}", "What a set of each size (across) adds to the chance of each place (down)", styles.SECTION)
    for place in _NUMBERS:
        beaten = SEATS - place
        signed = [f"={'-' * ((k - beaten) % 2)}COMBIN({k},{beaten})" if k >= beaten else 0 for k in range(SEATS)]
        page.put_row(f"A{_SIGNS + place}", signed, styles.BODY)
    page.put(f"A{_WEIGHTS}", "The weight of a set of each size", styles.SECTION)
    prizes = f"Seats!$C$2:$C${SEATS + 1}"
    weights = [f"=SUMPRODUCT({column}{_SIGNS + 1}:{column}{_SIGNS + SEATS},{prizes})" for column in _COLUMNS]
    page.put_row(f"A{_WEIGHTS + 1}", weights, styles.BODY)
    page.book.define("size_weights", page.reference(_row(_WEIGHTS + 1)))


def _place_chances(page: Page) -> None:
    page.put(f"A{_SUMS}", "Each seat's chances of outlasting a set, summed by its size", styles.SECTION)
    page.put(f"A{_PLACES}", "Each seat's chance of finishing in each place", styles.SECTION)
    for number in _NUMBERS:
        stack, held = seat("seat_stacks", number), holds(number)
        by_size = [
            f"=IF({stack}=0,0,{stack}*SUMPRODUCT({held}*(set_sizes={size})/(set_chips+(1-{held}))))"
            for size in _NUMBERS
        ]
        page.put_row(f"A{_SUMS + number}", by_size, styles.BODY)
        chances = [f"=MAX(0,SUMPRODUCT({_row(_SUMS + number)},{_row(_SIGNS + place)}))" for place in _NUMBERS]
        page.put_row(f"A{_PLACES + number}", chances, styles.BODY)
    page.book.define("place_chances", page.reference(_block(_PLACES)))


def _all_ins(page: Page) -> None:
    for top, outcome, sign in ((_WINNING, "winning", "+"), (_LOSING, "losing", "-")):
        page.put(f"A{top}", f"Each seat's value after {outcome} an all-in with each other seat", styles.SECTION)
        for hero in _NUMBERS:
            formulas: list[str | None] = []
            for villain in _NUMBERS:
                mine = seat("seat_stacks", hero)
                at_risk = f"MIN({mine},{seat('seat_stacks', villain)})"
                after = f"{mine}+{at_risk}" if sign == "+" else less(mine, at_risk)
                chips = f"set_chips{sign}{at_risk}*({holds(hero)}-{holds(villain)})"
                value = f'=IF({at_risk}=0,"",IF({after}=0,lowest_prize,{worth(after, holds(hero), chips)}))'
                formulas.append(None if hero == villain else value)
            page.put_row(f"A{top + hero}", formulas, styles.BODY)
        page.book.define(f"worth_{outcome}", page.reference(_block(top)))


def _sets(page: Page) -> None:
    for row, stacks in enumerate(["seat_stacks", "folded_stacks"], 1):
        page.put_row(f"A{row}", [*(f"=N({seat(stacks, number)})" for number in _NUMBERS), stacks], styles.BODY)
    columns = {"set_sizes": "Size", "set_weights": "Weight", "set_chips": "Chips", "set_folded_chips": "Of the folded"}
    page.put_row(f"A{_FIRST_SET - 1}", [*(f"Seat {number}" for number in _NUMBERS), *columns.values()], styles.HEADER)
    size_column = ascii_uppercase[SEATS]
    for members, row in enumerate(range(_FIRST_SET, _LAST_SET + 1), 1):
        held = [members >> i & 1 for i in range(SEATS)]
        chips = [f"=SUMPRODUCT({_row(row)},A${top}:{_LAST}${top})" for top in (1, 2)]
        page.sheet.append([*held, sum(held), f"=INDEX(size_weights,1,{size_column}{row})", *chips])
    for column, name in zip(ascii_uppercase[SEATS:], columns, strict=False):
        page.book.define(name, page.reference(f"{column}{_FIRST_SET}:{column}{_LAST_SET}"))
    page.book.define("set_members", page.reference(f"A{_FIRST_SET}:{_LAST}{_LAST_SET}"))
