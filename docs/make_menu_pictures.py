"""Takes the pictures of the Poker menu in a LibreOffice window: python -m docs.make_menu_pictures"""

import subprocess
import tempfile
from pathlib import Path

from tests.calc.menu_user import MenuUser
from xlpoker.templates import workbook_bytes

PICTURES = Path(__file__).with_name("pictures")
SESSIONS = """Date,Place,Buy-in,Cash-out,Hours,Currency
03/04/2026,Home game,100,250,4,USD
05/04/2026,Casino,200,140,5.5,EUR
10/04/2026,Home game,100,180,3,USD
"""


def save(user, name, box):
    path = user.screenshot(PICTURES / name)
    subprocess.run(["mogrify", "-crop", box, "+repage", "-strip", path], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        tracker, sessions = Path(folder, "my-tracker.xlsx"), Path(folder, "april.csv")
        tracker.write_bytes(workbook_bytes("session-tracker"))
        sessions.write_text(SESSIONS)
        with MenuUser(tracker, extension=True, size="1100x680") as user:
            user.settle()
            user.keys("alt+k", "Right")
            save(user, "menu.png", "820x330+0+0")
            user.keys("Escape", "Escape", "Escape")
            user.choose("Import", "Files")
            user.answer("Return", typed=sessions, title="Choose")
            user.answer("Down", "Return")
            user.answer("Return", typed="1.08")
            user.dialog()
            place = dict(
                line.split("=") for line in user.xdotool("getactivewindow", "getwindowgeometry", "--shell").split()
            )
            width, height = int(place["WIDTH"]) + 40, int(place["HEIGHT"]) + 80
            save(user, "menu-import.png", f"{width}x{height}+{(1100 - width) // 2}+{(680 - height) // 2}")
            user.answer("Escape")
