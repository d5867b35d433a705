"""The Usual ranges sheet: what a blank range stands for, and how to write one's own."""

from xlpoker.review.usual import BETS, DEEPEST_RE_SHOVE, HEADS_UP_OPEN, NAMED_RANGES, RAISES, RE_SHOVES, SLOW_PLAYED
from xlpoker.templates.kit import Book, styles

_HOW = [
    ("A range", "As anywhere in xlpoker: 22+, ATs+, KQo:0.5, AhKh. The names below work too."),
    (
        "Holdings",
        "From the flop on: top pair+, TPTK, nut flush draw, gutshot:0.5, all:0.3. A + means that made hand or "
        "better, :0.5 keeps half, and ! takes away, as in !top pair+.",
    ),
    ("best 40%", "That share of the player's range, by equity against the bettor's."),
    ("all", "The player's whole range."),
]
_CALLS = "Enough of the best hands that a bluff of that size gains nothing. To your own bet, no strong hand folds."
_OTHERS = [
    ("Open at a table of two", HEADS_UP_OPEN),
    (
        "Re-raise all-in",
        f"For up to {DEEPEST_RE_SHOVE} big blinds: {RE_SHOVES['early']} against an early open, and "
        f"{RE_SHOVES['late']} against a late one.",
    ),
    ("Call, and then raise", SLOW_PLAYED),
    ("Any other call", _CALLS),
]


def draw_usual_ranges(book: Book) -> None:
    about = "A blank range takes one of these. They are rough assumptions for a cash game with 100 big blinds."
    page = book.page("Usual ranges", [22, 110], "Usual ranges", about, landscape=True)
    bets = [(f"Bet on the {name}", hands) for name, hands in zip(("flop", "turn", "river"), BETS.values(), strict=True)]
    sections = {
        "Writing your own": _HOW,
        "Before the flop": NAMED_RANGES.items(),
        "Before the flop, with no name": _OTHERS,
        "After it": [*bets, ("Raise", RAISES), ("Call", _CALLS), ("Check", "Everything.")],
    }
    row = 2
    for heading, lines in sections.items():
        row += 1
        page.put(f"A{row}:B{row}", heading, styles.SECTION)
        for label, text in lines:
            row += 1
            page.put_row(f"A{row}", [label, text], styles.LEFT_LABEL.but(size=10))
    page.finish(f"B{row}")
