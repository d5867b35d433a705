"""Takes the picture of the Play sheet, from made-up hands: python -m docs.make_play_picture"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.histories import pokerstars_hands
from tests.support.programs import require
from tests.support.window import Window

PICTURE = Path(__file__).with_name("pictures") / "play.png"
CROP = "1310x668+0+127"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        hands, tracker = Path(folder, "hands.txt"), Path(folder, "tracker.xlsx")
        hands.write_text("".join(pokerstars_hands(3000)), encoding="utf-8")
        subprocess.run([sys.executable, "-m", "xlpoker", "import", hands, "--into", tracker], check=True)
        with Window(tracker) as window:
            window.run('document.CurrentController.setActiveSheet(document.Sheets["Play"])')
            window.run("document.CurrentController.ShowPageBreaks = False")
            crop = ["-crop", CROP, "+repage", "+dither", "-colors", "128", "-strip"]
            subprocess.run([require("mogrify"), *crop, window.screenshot(PICTURE)], check=True)
