"""A new Windows machine, as a Wine prefix, with a user whose name no ANSI code page can hold."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path, PureWindowsPath

from tests.support.programs import require

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build" / "windows"
USER = "Zoë Покер ポ"
TIMEOUT = 900
# Wine may not offer to fetch .NET or a browser, open a debugger, or add to the desktop's own menus.
_OVERRIDES = "mscoree,mshtml=;ucrtbase=n,b;winedbg.exe=;winemenubuilder.exe="
_CLICK = """
import sys, time, win32con, win32gui as gui

def find_button(caption):
    controls = []
    try:
        if wizard := gui.FindWindow("#32770", None):
            gui.EnumChildWindows(wizard, lambda control, _: controls.append(control) or True, None)
    except gui.error:  # It has no controls yet.
        pass
    for control in controls:
        if gui.GetWindowText(control).replace("&", "") == caption:
            if gui.IsWindowVisible(control) and gui.IsWindowEnabled(control):
                return control

for caption in sys.argv[1:]:
    while not (button := find_button(caption)):
        time.sleep(0.2)
    gui.PostMessage(button, win32con.BM_CLICK, 0, 0)
"""


class Machine:
    def __init__(self, folder, display):
        self.folder = folder
        self.drive = folder / "prefix" / "drive_c"
        self.profile = self.drive / "users" / USER
        self.documents = self.profile / "Documents"
        self.home = self.profile / "AppData/Local/Programs/xlpoker"
        self.addin = self.profile / "AppData/Roaming/Microsoft/Excel/XLSTART/xlpoker.xlam"
        self.menu = self.profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/xlpoker"
        self.environment = {
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            "HOME": str(folder),
            "USER": USER,
            "DISPLAY": display,
            "WINEPREFIX": str(folder / "prefix"),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
        }

    def set_up(self):
        (self.folder / "prefix").mkdir()
        self._quietly("wine", "winecfg", "-v", "win10").check_returncode()
        self.shut_down()
        # The user's folders are links into HOME at first.
        for link in filter(Path.is_symlink, list(self.profile.iterdir())):
            link.unlink()
            link.mkdir()
        # numpy needs more of the C runtime than Wine 8 has, and what is written in Rust needs ProcessPrng.
        system = self.drive / "windows" / "system32"
        (system / "ucrtbase.dll").unlink()
        shutil.copy(BUILD / "cpython" / "ucrtbase.dll", system)
        exports = self.folder / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        link = [require("ld"), "-m", "i386pep", "--shared", "-e", "0", "-o", system / "bcryptprimitives.dll", exports]
        subprocess.run(link, check=True)

    def boot_copy_of(self, master):
        def copy(source, target):
            """Windows' own programs are large and never written to, so the machines share them."""
            (os.link if Path(source).suffix in (".dll", ".exe") else shutil.copy2)(source, target)

        shutil.copytree(master.folder / "prefix", self.folder / "prefix", symlinks=True, copy_function=copy)
        # Windows' services start now, since they would hold open the pipes of any command that started them.
        self._quietly("wineserver", "-p").check_returncode()
        self._quietly("wine", "net", "start", "rpcss")

    def shut_down(self):
        """Ends this prefix's processes, and no other's."""
        self._quietly("wineserver", "-k")
        self._quietly("wineserver", "-w")

    def path(self, path):
        """As Windows spells it."""
        if path.is_relative_to(self.drive):
            return str(PureWindowsPath("C:/", path.relative_to(self.drive)))
        return str(PureWindowsPath("Z:/", path))

    def start(self, *command, cwd=None, **variables):
        """Python under Wine can't start without three pipes."""
        return subprocess.Popen(
            [require("wine"), *(self.path(part) if isinstance(part, Path) else part for part in command)],
            cwd=cwd or self.documents,
            env=self.environment | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="cp1252",
            errors="replace",
        )

    def run(self, *command, status=0, **options):
        """What the command printed: its output, then its errors."""
        process = self.start(*command, **options)
        try:
            printed = "".join(process.communicate(timeout=TIMEOUT))
        finally:
            process.kill()
        assert process.returncode == status, f"{command} gave {process.returncode}:\n{printed}"
        assert "Traceback" not in printed, printed
        return printed

    def xlpoker(self, *arguments, **options):
        """The installed copy's command."""
        return self.run(self.home / "python" / "python.exe", "-m", "xlpoker", *arguments, **options)

    def import_sessions(self, source, tracker, **options):
        return json.loads(self.xlpoker("import", source, "--into", tracker, "--json", **options).partition("\n")[0])

    def list_excel(self, bits=64):
        """What Excel's own installer leaves for others to find."""
        key = r"HKLM\Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"
        self.run("reg", "add", key, "/ve", "/d", r"C:\Office\EXCEL.EXE", "/f", f"/reg:{bits}")
        self.addin.parent.mkdir(parents=True, exist_ok=True)

    def uninstall(self):
        """As Windows does it: the uninstaller hands over to a copy of itself, and returns at once."""
        self.run(self.home / "uninstall.exe", "/S")
        self.wait_for(lambda: not self.home.exists() and "Un_A.exe" not in self.programs())

    def programs(self):
        """The name of each that is running."""
        return self.run("wmic", "process", "get", "name").replace("\0", "").split()

    def click(self, *captions):
        """Each of a wizard's buttons in turn, once it is offered. Keys would race the screen for the focus."""
        self.run(BUILD / "payload/python/python.exe", "-c", _CLICK, *captions)

    def wait_for(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.5)

    def registry(self):
        """The user's and the machine's, as text."""
        file = self.folder / "export.reg"
        texts = []
        for root in (r"HKCU", r"HKLM\Software\Microsoft\Windows\CurrentVersion"):
            self.run("reg", "export", root, file, "/y")
            texts.append(file.read_text(encoding="utf-16"))
        return "".join(texts)

    def files(self):
        """Each file and folder on the drive, but for Windows' own."""
        tops = [top for top in self.drive.iterdir() if top.name != "windows"]
        return {path for top in tops for path in (top, *top.rglob("*"))}

    def _quietly(self, program, *arguments):
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return subprocess.run([require(program), *arguments], env=self.environment, timeout=TIMEOUT, **nowhere)
