"""Works the Poker menu and its dialogs through the keyboard."""

from tests.support.window import Window, wait_for
from xlpoker.actions.menu import ACTIONS

_READ_FRONT_WINDOW = """
    controls = services.createInstance("com.sun.star.awt.Toolkit").ActiveTopWindow.Windows
    result = [getattr(control, "Text", "") for control in controls]
"""


class MenuUser(Window):
    def choose(self, *labels):
        """Goes down each menu in turn to the item with the next label."""
        wait_for(lambda: self.title().endswith("LibreOffice Calc"), "the workbook's window")
        self.settle()
        entries, keys = ACTIONS, ["alt+k"]
        for label in labels:
            position = [entry.label for entry in entries].index(label)
            entries = entries[position].entries
            entries = entries() if callable(entries) else entries
            keys += [*["Down"] * position, "Right" if entries else "Return"]
        self.keys(*keys)

    def settle(self):
        self.run('services.createInstance("com.sun.star.awt.Toolkit").processEventsToIdle()')

    def dialog(self, title="xlpoker"):
        """Waits for a dialog, and gives its text."""
        wait_for(lambda: self.title().startswith(title), f"the dialog {title}")
        self.settle()
        return "\n".join(filter(None, self.run(_READ_FRONT_WINDOW))) if title == "xlpoker" else ""

    def answer(self, *keys, typed="", title="xlpoker"):
        """Gives the dialog's text, once these keys have closed it."""
        text = self.dialog(title)
        dialog = self.xdotool("getactivewindow")
        if typed:
            self.keys("ctrl+a")
            self.type(str(typed))
        self.keys(*keys)
        wait_for(lambda: not self.xdotool("getwindowname", dialog.strip()), "the dialog to close")
        return text
