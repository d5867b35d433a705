"""A workbook in a real LibreOffice window, on a virtual screen, worked through the keyboard as a player would.

with Window(path, extension=True) as window:
    window.enter("hero", "QQ+")
    window.value("hero_equity")
    window.screenshot("after.png")
"""

import atexit
import os
import shutil
import subprocess
import tempfile
import textwrap
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.office import Office
from tests.support.programs import require
from xlpoker.hosts.calc import build_addin

PATIENCE = 120
_CLOSE_ALL = """
    for each in list(services.createInstance("com.sun.star.frame.Desktop").Components):
        each.close(True)
"""

_idle = {}


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return found


class _Desktop:
    """A screen with an office on it. Starting one is most of a short test's work, so the next window reuses it."""

    def __init__(self, addin, size):
        self.made_with = addin, size
        with ExitStack() as started:
            screen = [require("Xvfb"), "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
            display = f":{int(_start(started, screen).stdout.readline())}"
            self.environment = os.environ | {"DISPLAY": display, "LC_ALL": "C.UTF-8"}
            _start(started, [require("openbox"), "--sm-disable"], self.environment)
            wait_for(lambda: self.xdotool("get_num_desktops"), "the window manager")
            self.office = Office(addin, display)
            started.callback(self.office.close)
            self.close = started.pop_all().close
        atexit.register(self.close)

    def xdotool(self, *arguments):
        command = [require("xdotool"), *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE).stdout


class Window:
    def __init__(self, path, *, extension=False, size="1400x900"):
        """Opens a copy of the file, which is the attribute `path`."""
        made_with = build_addin() if extension else None, size
        desktop = _idle.pop(extension, None)
        if desktop and desktop.made_with != made_with:
            desktop.close()
            desktop = None
        self._desktop, self._extension = desktop or _Desktop(*made_with), extension
        self._office, self._environment = self._desktop.office, self._desktop.environment
        self.xdotool = self._desktop.xdotool
        self._folder = tempfile.TemporaryDirectory()
        self.path = Path(shutil.copy(path, self._folder.name))
        self._office.ask({"in_window": True, "source": self.path, "script": ""})
        wait_for(lambda: self.path.name in self.title(), "the workbook's window")
        self.run("document.CurrentController.Frame.ContainerWindow.IsMaximized = True")

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        with self._folder:
            if failure or not self._office.running or not self.title().endswith("LibreOffice Calc"):  # A dialog is up.
                self._desktop.close()
            else:
                self.run(_CLOSE_ALL)
                _idle[self._extension] = self._desktop

    def run(self, script):
        """Run Python in the office with `document`, `services` and `cells(where)`, and give its `result`."""
        return self._office.ask({"in_window": True, "script": textwrap.dedent(script)})

    def title(self):
        """Of the window or dialog in front."""
        return self.xdotool("getactivewindow", "getwindowname").strip()

    def keys(self, *keys):
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def select(self, where):
        """Go to a defined name or "Sheet!A1"."""
        self.run(f"document.CurrentController.select(cells({where!r}).getCellByPosition(0, 0))")
        # Enter doesn't leave a marked cell, and selecting nothing takes the mark off.
        self.run('document.CurrentController.select(document.createInstance("com.sun.star.sheet.SheetCellRanges"))')

    def enter(self, where, text):
        """Type into a cell, or clear it with "", and press Enter. Gives False if a dialog then refused it."""
        self.select(where)
        before, title = self._cursor(), self.title()
        self.type(str(text)) if str(text) else self.keys("Delete")
        self.keys("Return")
        wait_for(lambda: self.title() != title or self._cursor() != before, f"{where} to take {text}")
        return self.title() == title

    def value(self, where):
        return self.run(f"result = cells({where!r}).getDataArray()[0][0]")

    def shown(self, where):
        return self.run(f"result = cells({where!r}).getCellByPosition(0, 0).String")

    def screenshot(self, png):
        self.run('services.createInstance("com.sun.star.awt.Toolkit").processEventsToIdle()')
        subprocess.run([require("import"), "-window", "root", png], env=self._environment, check=True, timeout=PATIENCE)
        return Path(png)

    def _cursor(self):
        return self.run("result = document.CurrentSelection.AbsoluteName")


def _start(started, command, environment=None):
    quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = started.enter_context(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, **quiet))
    started.callback(process.terminate)
    return process
