"""The hidden sheet that lists the whole field and its prizes for the other sheets.

An empty seat is passed to the functions as a stack of 0, which changes nobody's value and keeps every seat's number.
"""

from xlpoker.templates.kit import Book, styles
from xlpoker.templates.tournament.shared import SEATS, field_size, put_named_columns, seat


def draw_seats(book: Book) -> None:
    page = book.hidden_page("Seats")
    size = field_size(page)
    headings = {"field_stacks": "Stack", "place_numbers": "Seat or place", "place_prizes": "Prize", "ones": "One"}
    put_named_columns(page, headings, size)
    for number, row in enumerate(range(2, 2 + size), 1):
        at_table = number <= SEATS
        stack = seat("stacks", number) if at_table else seat("other_stacks", number - SEATS)
        prize = seat("prizes", number) if at_table else seat("further_prizes", number - SEATS)
        cells = [f'=IF(table_problem="",N({stack}),0)', number, f"=IF(B{row}<=players_listed,N({prize}),0)", 1]
        if at_table:
            name, listed = seat("players", number), f'AND(table_problem="",ISNUMBER({stack}))'
            cells.append(f'=IF({listed},IFERROR(IF({name}="","Seat {number}",{name}&""),"Seat {number}"),"")')
        page.put_row(f"A{row}", cells, styles.BODY)
    page.put("E1", "Name", styles.HEADER)
    for name, letter in {"seat_stacks": "A", "seat_numbers": "B", "seat_names": "E"}.items():
        book.define(name, page.reference(f"{letter}2:{letter}{SEATS + 1}"))
    typed = "stacks" if size == SEATS else "stacks,other_stacks"
    figures = {
        "players_listed": ("Stacks typed", f'IF(table_problem="",COUNT({typed}),0)'),
        "players_left": ("Players left", 'COUNTIF(field_stacks,">0")'),
        "players_elsewhere": ("At other tables", 'players_left-COUNTIF(seat_stacks,">0")'),
        "lowest_prize": ("Lowest prize", "INDEX(place_prizes,MAX(1,players_left))"),
        "live_pool": ("Their prizes", "SUMPRODUCT(place_prizes*(place_numbers<=players_left))"),
        "busted_prize": ("Each who is out", "(SUM(place_prizes)-live_pool)/MAX(1,players_listed-players_left)"),
    }
    for row, (name, (label, formula)) in enumerate(figures.items(), 2):
        page.show(f"H{row}", label, f"={formula}", name=name)
