"""The Players sheet: the stakes, your cards and the stacks."""

from typing import NamedTuple

from xlpoker.review.record import POSITIONS, Review, Seat, Stakes
from xlpoker.templates.kit import Book, Page, Rule, styles
from xlpoker.templates.review.link import Known, Link, ask, constant, lock
from xlpoker.templates.review.parts import HEADER, INPUT, NOTE

POSITION = Rule.choice(*POSITIONS)

_SEATS_ROW = 11
_NOTES_ROW = _SEATS_ROW + len(POSITIONS) + 1
_LEFT_INPUT = INPUT.but(align="left")
_ADVICE = (
    "Give a stack, from before the hand, to each player who was dealt in, and clear the others.\n\n"
    "The blinds and the ante are posted for you. Fill in Ante or Blind only for a player who posted something else, "
    "such as a big blind's ante, a dead blind or a straddle.\n\n"
    "Names and shown cards are only for you to read. The review judges by ranges.\n\n"
    "Then enter the actions on the sheets Preflop to River. You can leave out the other players' checks, and "
    "anybody who just folds before the flop."
)


class Players(NamedTuple):
    page: Page
    title: Known
    notes: Known


def draw_players(book: Book, link: Link, review: Review) -> Players:
    page = book.page("Players", [9, *[13] * 6, 2, 44], "Stakes and players", landscape=True)
    stakes, hero, seats, _ = review.record
    labels = ["Small blind", "Big blind", "Ante", "Rake", "Rake cap", "Added money"]
    page.put_row("A4", [None, *labels], HEADER)
    typed = []
    for column, name, label, value in zip("BCDEFG", Stakes._fields, labels, stakes, strict=True):
        rule, number_format = (
            (Rule.percent(0, 0.5), styles.PERCENT) if name == "rake_rate" else (Rule.number(), styles.MONEY)
        )
        typed.append(ask(page, f"{column}5", name, label, value, rule, INPUT, number_format))
    link.add("stakes", *typed)

    page.put_row("A7", [None, "Your position", "Your cards"], HEADER)
    page.put("D7:G7", "Title", HEADER)
    position = ask(page, "B8", "your_position", "Your position", hero.position, POSITION, INPUT, styles.TEXT)
    cards = ask(page, "C8", "your_cards", "Your cards", hero.cards, Rule.text("two cards"), INPUT, styles.TEXT)
    link.add("you", position, cards)
    title = ask(page, "D8:G8", "review_title", "Title", review.title, Rule.text(), _LEFT_INPUT, styles.TEXT)

    page.put_row(f"A{_SEATS_ROW - 1}", ["Seat", "Stack", "Ante", "Blind", "Name", None, "Showed"], HEADER)
    seated = {seat.position: seat for seat in seats}
    for number, where in enumerate(POSITIONS, 1):
        row, seat = _SEATS_ROW + number - 1, seated.get(where, Seat())
        page.put(f"A{row}", where, styles.ROW_HEADER.but(size=10))
        amounts = (
            ask(
                page, f"{column}{row}", f"seat_{number}_{name}", name.title(), value, Rule.number(), INPUT, styles.MONEY
            )
            for column, name, value in zip("BCD", Seat._fields[1:], seat[1:], strict=True)
        )
        link.add("seat", constant(where), *amounts)
        for place, label, texts in ((f"E{row}:F{row}", "Name", review.names), (f"G{row}", "Showed", review.shown)):
            name = f"seat_{number}_{label.lower()}"
            ask(page, place, name, label, texts.get(where), Rule.text(), _LEFT_INPUT, styles.TEXT)

    page.put(f"A{_NOTES_ROW}:G{_NOTES_ROW}", "Your notes, which print with the review", HEADER.but(align="left"))
    place = f"A{_NOTES_ROW + 1}:G{_NOTES_ROW + 1}"
    notes = ask(page, place, "review_notes", "Notes", None, Rule.text(), _LEFT_INPUT.but(wrap=True), styles.TEXT)
    page.grow_row(_NOTES_ROW + 1, 45)
    page.put(f"I4:I{_NOTES_ROW - 2}", _ADVICE, NOTE.but(size=10))
    page.shrink_figures()
    page.finish(f"I{_NOTES_ROW + 1}", freeze="A2")
    lock(page, "B5")
    return Players(page, title, notes)
