"""Works the Poker menu and its dialogs through the keyboard."""

from tests.support.window import Window, wait_for
from xlpoker.actions.menu import ACTIONS, MenuEntry
from xlpoker.hosts.calc.menu import MENU_SERVICE, entries_in_calc

_READ_FRONT_WINDOW = """
    controls = services.createInstance("com.sun.star.awt.Toolkit").ActiveTopWindow.Windows
    result = [getattr(control, "Text", "") for control in controls]
"""

_FOCUS_ON_LABEL = """
    form = services.createInstance("com.sun.star.awt.Toolkit").ActiveTopWindow
    [label] = (each for each in form.Windows if getattr(each, "Text", "").replace("~", "") == {!r})
    label.setFocus()
"""
_START = """
    import unohelper
    from com.sun.star.awt import XCallback

    class Click(unohelper.Base, XCallback):
        notify = lambda self, _: services.createInstance({!r}).trigger({!r})

    services.createInstance("com.sun.star.awt.AsyncCallback").addCallback(Click(), None)
"""
_COPY = """
    import uno, unohelper
    from com.sun.star.datatransfer import DataFlavor, XTransferable

    class Text(unohelper.Base, XTransferable):
        flavor = DataFlavor("text/plain;charset=utf-16", "", uno.getTypeByName("string"))
        getTransferDataFlavors = lambda self: (self.flavor,)
        isDataFlavorSupported = lambda self, flavor: flavor.MimeType == self.flavor.MimeType
        getTransferData = lambda self, flavor: {!r}

    services.createInstance("com.sun.star.datatransfer.clipboard.SystemClipboard").setContents(Text(), None)
"""


class MenuUser(Window):
    def choose(self, *labels):
        """Goes down each menu in turn to the item with the next label."""
        wait_for(lambda: self.title().endswith("LibreOffice Calc"), "the workbook's window")
        self.settle()
        entries = [MenuEntry(action.label, entries=entries_in_calc(action)) for action in ACTIONS]
        keys = ["alt+k"]
        for label in labels:
            position = [entry.label for entry in entries].index(label)
            entries = entries[position].entries
            keys += [*["Down"] * position, "Right" if entries else "Return"]
        self.keys(*keys)

    def start(self, command):
        """As a click on a menu item with this command would."""
        wait_for(lambda: self.title().endswith("LibreOffice Calc"), "the workbook's window")
        self.run(_START.format(MENU_SERVICE, command))

    def settle(self):
        self.run('services.createInstance("com.sun.star.awt.Toolkit").processEventsToIdle()')

    def dialog(self, title="xlpoker"):
        """Waits for a dialog, and gives its text."""
        wait_for(lambda: self.title().startswith(title), f"the dialog {title}")
        self.settle()
        return "\n".join(filter(None, self.run(_READ_FRONT_WINDOW))) if title in ("xlpoker", "Please wait") else ""

    def set_drop_down(self, label, option):
        """In the form that is showing. Return then presses its first button."""
        self.dialog()
        self.run(_FOCUS_ON_LABEL.format(label))
        self.keys("Tab")
        self.type(option)
        self.settle()

    def paste(self, text):
        """Copies the text, pastes it into the dialog that is showing, and presses OK."""
        self.dialog()
        self.run(_COPY.format(text))
        self.answer("ctrl+v", "Tab", "Return")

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
