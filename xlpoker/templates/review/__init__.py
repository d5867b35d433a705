"""review.xlsx: one hand, street by street. The same drawing gives the shipped example and each player's own review."""

from functools import partial

from xlpoker.review.record import Entry, Hero, Record, Review, Seat, Stakes
from xlpoker.review.start import new_street
from xlpoker.templates.kit import Book, Template, package, styles
from xlpoker.templates.kit.about import draw_about
from xlpoker.templates.review.link import Link, show
from xlpoker.templates.review.players_sheet import draw_players
from xlpoker.templates.review.report import draw_report, start_report
from xlpoker.templates.review.street_sheet import StreetSheet
from xlpoker.templates.review.usual_sheet import draw_usual_ranges

_EMPTY_CELL = "ZZ1"

_EXAMPLE_STACKS = {"UTG": 200, "HJ": 185, "CO": 220, "BTN": 140, "SB": 200, "BB": 260}
_EXAMPLE_STREETS = [
    ("", [Entry("CO", "raise", 6), Entry("BTN", "call"), Entry("SB", "fold"), Entry("BB", "call")]),
    (
        "Qd 9s 4s",
        [
            Entry("BB", "check", hands="!set, set:0.5"),
            Entry("CO", "bet", 12),
            Entry("BTN", "fold"),
            Entry("BB", "call", hands="pair+, flush draw, straight draw"),
        ],
    ),
    ("2h", [Entry("BB", "check"), Entry("CO", "check")]),
    ("7d", [Entry("BB", "bet", 32), Entry("CO", "call")]),
]
EXAMPLE = Review(
    Record(
        Stakes(1, 2, rake_rate=0.05, rake_cap=4),
        Hero("CO", "KsQs"),
        [Seat(*seat) for seat in _EXAMPLE_STACKS.items()],
        [new_street(number, *street) for number, street in enumerate(_EXAMPLE_STREETS)],
    ),
    "An example",
)


def draw(book: Book, review: Review = EXAMPLE) -> None:
    report, link = start_report(book), Link(book)
    players = draw_players(book, link, review)
    streets = [StreetSheet(book, link, number, street) for number, street in enumerate(review.record.streets)]
    show(players.page, "A2:I2", streets[0].figures.problem, styles.PROBLEM, name="players_problem")
    draw_report(report, players, streets)
    draw_usual_ranges(book)


TEMPLATE = Template(
    name="review",
    title="Hand review",
    purpose="One hand of no-limit hold'em, street by street: the prices, the ranges, and what each choice was worth.",
    draw=draw,
    needs="Its formulas call xlpoker's functions by name, so xlpoker must be installed. To share it with somebody "
    "who hasn't, save the Review sheet as a PDF. The sheets are protected with no password, only to guard the labels.",
    has_addin_edition=False,
    modelled=[
        "Each street values one of your actions against folding, as if the hand went to showdown once that choice "
        "is answered. It is your last action, unless Review action gives another's number.",
        "Villain, who by default is the last to have bet, answers your bet by calling or folding. The chance of a "
        "fold is the share of Villain's combinations that don't call.",
        "Other players answer a bet in the same way whatever you choose: as logged, unless Other players says that "
        "they all call or all fold. One whose answer isn't logged calls, but one who has no action at all before "
        "the flop folds.",
        "Pot is everything in the middle before an action, as far as that player can match it, and Needs is the "
        "equity at which a call of it breaks even. You need also allows for the rake and for the calls to come.",
        "Your share is what you win of the main pot and the side pots, on average; for a bet, when Villain calls. "
        "Equity realised scales it while chips are still behind.",
        "The main pot and the side pots bear the rake in proportion. None is taken if the hand ends before the flop. "
        "For a pasted hand, the rate is what that hand paid.",
        "The solver plays out all the later betting, for the two ranges as the street began. Beside the sizes "
        "played, it may bet 75% of the pot if it starts on the turn, and 33%, 75% or 125% if on the river.",
    ],
    not_modelled=[
        "Outside the solver: later betting, and a re-raise of your raise.",
        "Whether the opponents really hold these ranges, or what the players who folded threw away.",
        "Prize money: a tournament's chips count at face value.",
    ],
)


def review_workbook(review: Review) -> bytes:
    """With its own figures stored. It opens on the verdicts, or on Players if there are none yet."""
    book = Book("portable")
    draw(book, review)
    draw_about(book, TEMPLATE)
    package.prepare(book.workbook, review.title or TEMPLATE.title, TEMPLATE.purpose)
    if not review.record.hero.cards:
        book.workbook.active = book.workbook["Players"]
        book.workbook["Review"].sheet_view.tabSelected = False
    for sheet in book.workbook.worksheets[1:]:
        sheet.print_area = _EMPTY_CELL  # Calc makes a PDF of every sheet that has anything to print.

    def stored(title: str, place: str) -> object:
        return book.stand_ins[title, place]

    parts = package.parts_of(book.workbook)
    for number, title in enumerate(book.workbook.sheetnames, 1):
        part = f"xl/worksheets/sheet{number}.xml"
        parts[part] = package.with_values(parts[part], partial(stored, title))
    return package.zipped(parts)
