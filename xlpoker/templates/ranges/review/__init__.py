"""The Review sheet: one hand, street by street.

`seating` and `betting` replay the money, `decision` finds the moment to review, `narrowing` carries the ranges to it,
and `showdown` and `choices` value each choice. All of those write hidden workings, which the two panels show.
"""

from xlpoker.templates.kit import Book, Workings
from xlpoker.templates.ranges.review.betting import Betting
from xlpoker.templates.ranges.review.choices import work_out
from xlpoker.templates.ranges.review.decision import find_decision
from xlpoker.templates.ranges.review.layout import Layout
from xlpoker.templates.ranges.review.narrowing import narrow
from xlpoker.templates.ranges.review.seating import seat_the_players
from xlpoker.templates.ranges.review.set_up_panel import SET_UP_ROWS, draw_set_up, draw_summary
from xlpoker.templates.ranges.review.street_panel import PANEL_ROWS, draw_street
from xlpoker.templates.ranges.review.streets import STREETS


def draw_review(book: Book) -> None:
    layout = Layout(book)
    workings = Workings(book, "Streets")
    draw_set_up(layout, workings)
    betting = Betting(book, seat_the_players(workings))
    decision = narrowed = None
    figures, top = {}, SET_UP_ROWS + 1
    pages = [f"A1:{layout.last}{SET_UP_ROWS}"]
    for street in STREETS:
        workings.heading(street.title)
        decision = find_decision(workings, betting, street, decision)
        narrowed = narrow(workings, street, decision, narrowed)
        figures[street] = work_out(workings, betting, street, decision, narrowed)
        draw_street(layout, betting, street, figures[street], top)
        pages.append(f"A{top}:{layout.last}{top + PANEL_ROWS - 1}")
        top += PANEL_ROWS
    draw_summary(layout, figures)
    layout.page.finish(f"{layout.last}{top - 1}", freeze="A2", pages=0)
    # A print area each, since with page breaks Calc draws stray dashed lines all over the sheet.
    layout.page.sheet.print_area = ",".join(pages)
