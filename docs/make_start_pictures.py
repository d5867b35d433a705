"""Follows start.md in a LibreOffice window, and takes its pictures: python -m docs.make_start_pictures"""

import subprocess
import tempfile
from pathlib import Path

import openpyxl

from tests.support.programs import require
from tests.support.window import Window
from xlpoker.templates import workbook_path

PICTURES = Path(__file__).with_name("pictures")
HAND = {"hero": "AhKh", "villain": "QsQd", "board": "Qh7h2c", "pot": 150, "to_call": 40}
FORMULAS = [
    ("My equity", '=HAND_EQUITY("AKs","QQ+,AK","Ks9h4h")', "0.0%"),
    ("Equity needed", "=POT_ODDS_PCT(100,25)", "0.0%"),
    ("EV of calling", "=EV_CALL(B1,100,25)", "0.00"),
]


def picture(window, name, area):
    png = window.screenshot(PICTURES / f"start-{name}.png")
    subprocess.run([require("convert"), png, "-crop", area, "+repage", "-strip", f"PNG8:{png}"], check=True)


def own_hand():
    with Window(workbook_path("equity"), size="1200x800") as window:
        for name, text in HAND.items():
            window.enter(name, text)
        picture(window, "equity", "520x612+0+127")


def own_formulas(path):
    book = openpyxl.Workbook()
    book.active.column_dimensions["A"].width = 16
    for row, (label, _, number_format) in enumerate(FORMULAS, 1):
        book.active[f"A{row}"], book.active[f"B{row}"].number_format = label, number_format
    book.save(path)
    with Window(path, extension=True, size="900x500") as window:
        for row, (_, formula, _) in enumerate(FORMULAS, 1):
            window.enter(f"Sheet!B{row}", formula)
        window.select("Sheet!B1")
        picture(window, "formulas", "760x215+0+20")


if __name__ == "__main__":
    own_hand()
    with tempfile.TemporaryDirectory() as folder:
        own_formulas(Path(folder, "My hands.xlsx"))
