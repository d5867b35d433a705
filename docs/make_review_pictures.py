"""Takes the pictures of review.md from the example, on a laptop's screen: python -m docs.make_review_pictures"""

import subprocess
from pathlib import Path

from tests.support.programs import require
from tests.support.window import Window
from xlpoker.templates import workbook_path

PICTURES = Path(__file__).with_name("pictures")
SHEETS = {"Review": ("review.png", 1030), "Flop": ("review-flop.png", 1300)}
"""Each one's file, and its width."""
TOP, HEIGHT = 127, 618


if __name__ == "__main__":
    with Window(workbook_path("review"), extension=True, size="1366x768") as window:
        for sheet, (name, width) in SHEETS.items():
            window.run(f"document.CurrentController.setActiveSheet(document.Sheets[{sheet!r}])")
            crop = ["-crop", f"{width}x{HEIGHT}+0+{TOP}", "+repage", "+dither", "-colors", "128", "-strip"]
            subprocess.run([require("mogrify"), *crop, window.screenshot(PICTURES / name)], check=True)
