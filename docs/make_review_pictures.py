"""Types the hand of review.md into LibreOffice, and takes its pictures: python -m docs.make_review_pictures"""

import subprocess
from pathlib import Path

from tests.support.programs import require
from tests.support.window import Window, wait_for
from xlpoker.templates import workbook_path

PICTURES = Path(__file__).with_name("pictures")
SCREEN = "1400x900"
SHEET_AREA = "1400x{height}+0+{top}"
STREETS = ["preflop", "flop", "turn", "river"]

PLAYERS = [("CO", 220, "KsQs"), ("BB", 260, "random"), ("BTN", 40, "Call in position")]
ACTIONS = {
    "preflop": [("CO", "raise", 6), ("BTN", "call"), ("BB", "call")],
    "flop": [("BB", "check"), ("CO", "bet", 12), ("BTN", "all-in"), ("BB", "call"), ("CO", "call")],
    "turn": [("BB", "check"), ("CO", "bet", 60), ("BB", "call")],
    "river": [("BB", "all-in")],
}
ANSWERS = {
    "preflop": {"continues": "BB call, late open"},
    "flop": {
        "cards": "Qd 9s 4s",
        "holds": "second pair+, flush draw, open-ended",
        "holds_2": "top pair+, flush draw, open-ended",
        "continues": "top pair+, flush draw",
    },
    "turn": {"cards": "2h", "continues": "top pair+, flush draw, open-ended"},
    "river": {"cards": "7d", "holds": "two pair+, no made hand:0.3"},
}
RANGE_CELLS = ["review_hand", "villain_range", "opponent_2_range"]


def cell(window, name, row):
    return (
        window.run(f"result = cells({name!r}).getCellByPosition(0, {row}).AbsoluteName")
        .replace("$", "")
        .replace(".", "!")
    )


def enter(window, where, text):
    if not window.enter(where, text):
        raise RuntimeError(f"{where} refused {text}")


def clear_the_example(window):
    window.select("review_hand")
    for street in STREETS:
        for name in ["who", "actions", "amounts", "holds", "continues", *(["cards"] if street != "preflop" else [])]:
            window.run(f"document.CurrentController.select(cells('{street}_{name}'))")
            window.keys("Delete")
            wait_for(lambda where=f"{street}_{name}": window.value(where) == "", "the example to be cleared")


def picture(window, name, top_row, height):
    window.run(f"document.CurrentController.setFirstVisibleRow({top_row})")
    png = window.screenshot(PICTURES / f"review-{name}.png")
    top = window.run("result = document.CurrentController.ComponentWindow.AccessibleContext.getLocationOnScreen().Y")
    crop = ["-crop", SHEET_AREA.format(height=height, top=top), "+repage", "+dither", "-colors", "128", "-strip"]
    subprocess.run([require("mogrify"), *crop, png], check=True)


def review_the_hand(window):
    clear_the_example(window)
    for row, ((position, stack, hands), name) in enumerate(zip(PLAYERS, RANGE_CELLS, strict=True)):
        enter(window, cell(window, "positions", row), position)
        enter(window, cell(window, "stacks", row), stack)
        enter(window, name, hands)
    for street in STREETS:
        for row, action in enumerate(ACTIONS[street]):
            for name, text in zip(["who", "actions", "amounts"], action, strict=False):
                enter(window, cell(window, f"{street}_{name}", row), text)
        for name, text in ANSWERS[street].items():
            enter(window, f"{street}_{name}", text)
        print(street, window.value(f"{street}_verdict"))
        picture(window, street, window.run(f"result = cells('{street}_verdict').RangeAddress.StartRow") - 1, 680)
    enter(window, cell(window, "river_who", 1), "CO")
    enter(window, cell(window, "river_actions", 1), "call")
    window.select("review_hand")
    picture(window, "players", 1, 470)


if __name__ == "__main__":
    with Window(workbook_path("ranges", "addin"), extension=True, size=SCREEN) as window:
        review_the_hand(window)
