"""Recalculates, saves and prints workbooks in a real, headless LibreOffice.

Each test process keeps one office running (and a second with the extension), in a throw-away profile.
"""

import atexit
import datetime
import json
import os
import shutil
import subprocess
import tempfile
import textwrap
import threading
from concurrent.futures import Future
from pathlib import Path

import openpyxl
from openpyxl.utils.datetime import to_excel

from tests.support.programs import missing, require
from xlpoker.hosts.calc import build_addin

TIMEOUT = 300
NOBODY = 65534
DRIVER = Path(__file__).with_name("office_driver.py")

_offices = {}


def recalculate(path, changes=None, *, extension=False):
    """The workbook's values after a hard recalculation. The file itself is left alone.

    `changes` maps a defined name or "Sheet!A1" to a value, and None clears it. A list, flat or of rows, fills
    a block from its top left and clears the rest. Text that starts with = is a formula, with ; between arguments.
    """
    out = running_office(extension=extension).convert(path, ".xlsx", changes)
    return openpyxl.load_workbook(out, data_only=True)


def recalculate_many(path, changes, *, extension=False):
    """A workbook for each set of changes, each made to the original."""
    return [recalculate(path, one, extension=extension) for one in changes]


def resave(path, out, *, extension=False):
    """Write `out`, an .xlsx or .ods, as LibreOffice saves the file after opening and recalculating it."""
    shutil.copyfile(running_office(extension=extension).convert(path, Path(out).suffix), out)
    return Path(out)


def render(path, out_dir, changes=None, *, extension=False, dpi=80):
    """Print to NAME.pdf in `out_dir`, and give a PNG of each page, in order."""
    pdf = running_office(extension=extension).convert(path, ".pdf", changes)
    stem = Path(path).stem
    command = [require("pdftoppm"), "-png", "-r", str(dpi), pdf, pdf.with_name(stem)]
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT)
    Path(out_dir).mkdir(parents=True, exist_ok=True)
    shutil.copyfile(pdf, Path(out_dir, f"{stem}.pdf"))
    return [Path(shutil.copy(page, out_dir)) for page in sorted(pdf.parent.glob("*.png"))]


def running_office(*, extension=False):
    if extension not in _offices or not _offices[extension].running:
        _offices[extension] = Office(build_addin() if extension else None)
    return _offices[extension]


class Office:
    def __init__(self, addin=None, display=None):
        soffice = Path(require("soffice")).resolve()
        python = _python_with_uno(soffice)
        self._folder = Path(tempfile.mkdtemp(prefix="xlpoker-office-"))
        self._log = self._folder / "log"
        profile = self._folder / "profile"
        if addin:
            self._folder.chmod(0o755)
            _add_extension(soffice, profile, addin)
        screen = {"DISPLAY": display, "SAL_USE_VCLPLUGIN": "gen"} if display else {}
        if display:
            _quieten(profile)
        with self._log.open("wb") as log:
            self._driver = subprocess.Popen(
                [
                    python,
                    DRIVER,
                    soffice,
                    f"-env:UserInstallation={profile.as_uri()}",
                    *([] if display else ["--headless"]),
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=_environment() | {"TMPDIR": str(self._folder), "LC_ALL": "C.UTF-8"} | screen,
                start_new_session=True,
            )
        atexit.register(self.close)

    @property
    def running(self):
        return self._driver.poll() is None

    def convert(self, path, suffix, changes=None, script="document.calculateAll()"):
        """Open a copy of the file, change it, recalculate, and save it in the format of `suffix`."""
        target = Path(tempfile.mkdtemp(dir=self._folder), f"saved{suffix}")
        self.run(path, script, changes, target)
        return target

    def run(self, path, script, changes=None, target=None):
        """Open a copy of the file, run Python in which to work on it, and give what that leaves in `result`.

        The script has `document`, `services`, `change(where, value)`, and `cell("A1")` for the first sheet.
        """
        source = shutil.copyfile(path, Path(tempfile.mkdtemp(dir=self._folder), Path(path).name))
        request = {"source": source, "changes": changes or {}, "script": textwrap.dedent(script), "target": target}
        return self.ask(request)

    def ask(self, request):
        self._driver.stdin.write(json.dumps(request, default=_plain).encode() + b"\n")
        self._driver.stdin.flush()
        line = Future()
        threading.Thread(target=lambda: line.set_result(self._driver.stdout.readline()), daemon=True).start()
        try:
            reply = json.loads(line.result(TIMEOUT) or '{"error": "the driver stopped"}')
        except BaseException:
            self.close()
            raise
        if "error" in reply:
            log = self._log.read_text(encoding="utf-8", errors="replace")
            self.close()
            raise RuntimeError(f"LibreOffice failed on {request.get('source')}: {reply['error']}\n{log}")
        return reply["result"]

    def close(self):
        self._driver.stdin.close()
        self._driver.wait(TIMEOUT)
        self._driver.stdout.close()
        shutil.rmtree(self._folder, ignore_errors=True)


def as_ordinary_user(home):
    """Options for `subprocess.run` that give a program this home, and drop root's rights, which unopkg refuses."""
    options = {"env": _environment() | {"HOME": str(home), "XDG_CONFIG_HOME": str(home / ".config")}, "cwd": home}
    if os.name == "posix" and os.geteuid() == 0:
        os.chown(home, NOBODY, NOBODY)
        options |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    return options


def _add_extension(soffice, profile, addin):
    profile.mkdir()
    oxt = profile / "xlpoker.oxt"
    oxt.write_bytes(addin)
    oxt.chmod(0o644)
    command = [shutil.which("unopkg", path=soffice.parent), "add", oxt, f"-env:UserInstallation={profile.as_uri()}"]
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, timeout=TIMEOUT, **as_ordinary_user(profile))


def _quieten(profile):
    """Without the tip of the day and the banners, which a new profile puts over the sheet."""
    settings = [
        ("Office.Common/Misc", "ShowTipOfTheDay", "false"),
        ("Office.Common/Misc", "FirstRun", "false"),
        ("Setup/Product", "ooSetupLastVersion", "99.9"),
        ("Office.Calc/Input", "ReplaceCellsWarning", "false"),
        ("Office.Common/Save/Document", "WarnAlienFormat", "false"),
    ]
    item = '<item oor:path="/org.openoffice.{}"><prop oor:name="{}" oor:op="fuse"><value>{}</value></prop></item>'
    items = "".join(item.format(*setting) for setting in settings)
    (profile / "user").mkdir(parents=True, exist_ok=True)
    (profile / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>', encoding="utf-8"
    )


def _plain(value):
    if isinstance(value, Path):
        return str(value.resolve())
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return to_excel(value)
    return float(value)


def _environment():
    """Without the tests' own Python, which the office would otherwise take for its own."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return kept | {"PATH": os.pathsep.join([os.defpath, os.environ["PATH"]])}


def _python_with_uno(soffice):
    program = soffice.parent
    for python in program / "python", program / "python.exe", program / "../Resources/python", Path("/usr/bin/python3"):
        if python.is_file() and not subprocess.run([python, "-c", "import uno"], env=_environment()).returncode:
            return python
    return missing("LibreOffice's Python (python3-uno)")
