"""Prints each workbook's first page to docs/pictures with LibreOffice: python -m docs.make_pictures"""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import openpyxl

from tests.support.office import render
from xlpoker.templates import NAMES, workbook_path

PICTURES = Path(__file__).with_name("pictures")
DPI, MARGIN, TALLEST = 110, 14, 900
# Pictures of later pages: the workbook, the sheet and its page.
LATER_PAGES = [
    ("outs-chart", "pocket-card", 2),
    ("pricing", "hand-out", 2),
    ("equity", "river", 2),
    ("equity", "before-the-flop", 3),
    ("bankroll", "stakes", 2),
    ("tournament", "call-or-fold", 2),
]


def printed(name, folder):
    path = workbook_path(name)
    if name == "lambda-library":  # LibreOffice can't calculate it, so its stored values are printed.
        workbook, path = openpyxl.load_workbook(path, data_only=True), folder / path.name
        workbook.defined_names.clear()
        workbook.save(path)
    render(path, folder, extension=name == "self-check", dpi=5)
    return folder / f"{name}.pdf"


def save_trimmed(pdf, stem, page=1):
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
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        for name in NAMES:
            save_trimmed(printed(name, Path(folder)), PICTURES / name)
        for name, sheet, page in LATER_PAGES:
            save_trimmed(Path(folder, f"{name}.pdf"), PICTURES / f"{name}-{sheet}", page)
