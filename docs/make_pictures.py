"""Prints pages of the workbooks to docs/pictures with LibreOffice: python -m docs.make_pictures [WORKBOOK...]"""

import subprocess
import sys
from pathlib import Path

import numpy as np

from tests.support.office import running_office
from xlpoker.templates import workbook_path

PICTURES = Path(__file__).with_name("pictures")
DPI, MARGIN, TALLEST = 110, 14, 900
# For each workbook, its pictures' names and pages.
PAGES = {
    "outs-chart": {"outs-chart": 1},
    "pricing": {"pricing": 1},
    "equity": {"equity-river": 2},
    "ranges": {"ranges": 1},
    "push-fold": {"push-fold": 1},
    "solver": {"solver": 1},
    "bankroll": {"bankroll": 1, "bankroll-stakes": 2},
    "tournament": {"tournament-call-or-fold": 2},
    "session-tracker": {"session-tracker": 1},
}


def save_trimmed(pdf, stem, page):
    one_page = ["pdftoppm", "-f", str(page), "-r", str(DPI), "-singlefile"]
    _, size, _, pixels = subprocess.check_output([*one_page, "-gray", pdf]).split(b"\n", 3)
    rows, columns = np.nonzero(np.frombuffer(pixels, np.uint8).reshape(-1, int(size.split()[0])) < 255)
    box = {
        "-x": columns.min() - MARGIN,
        "-y": rows.min() - MARGIN,
        "-W": np.ptp(columns) + 2 * MARGIN,
        "-H": min(np.ptp(rows) + 2 * MARGIN, TALLEST),
    }
    subprocess.run([*one_page, "-png", *(str(part) for pair in box.items() for part in pair), pdf, stem], check=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or PAGES:
        printed = running_office().convert(workbook_path(name), ".pdf")
        for picture, page in PAGES[name].items():
            save_trimmed(printed, PICTURES / picture, page)
