"""Checks each link between a cell in Excel and an answer from Python."""

import math
import sys
from pathlib import Path

from xlpoker.hosts import advice
from xlpoker.hosts.checks import Check
from xlpoker.hosts.excel import windows
from xlpoker.hosts.excel.addin import ADDIN_NAME, modules_in
from xlpoker.hosts.excel.launch import Launch, this_python
from xlpoker.hosts.excel.probe import call_through_dll
from xlpoker.hosts.excel.sources import LAUNCH_MODULE, build_id, vba_modules
from xlpoker.refusal import RefusalError

_FLUSH_DRAW = 1 - math.comb(38, 2) / math.comb(47, 2)

# Office 2016 and every later version keep their settings under 16.0.
_OFFICE_KEYS = (r"Software\Policies\Microsoft\Office\16.0", r"Software\Microsoft\Office\16.0")
_BLOCKS = (
    ("Common", "VBAOff", "VBA is turned off"),
    (r"Excel\Security", "DisableAllAddins", "all add-ins are disabled"),
    (r"Excel\Security", "RequireAddinSig", "add-ins must be signed"),
    (r"Excel\Security\Trusted Locations", "AllLocationsDisabled", "all Trusted Locations are disabled"),
)


def diagnose(*, from_excel: bool = False) -> list[Check]:
    """A Python that Excel started is its own proof of the way there, and Windows won't let it start another so."""
    try:
        path = windows.startup_folder() / ADDIN_NAME
    except RefusalError as error:
        return [Check("Excel", False, "Excel for Windows can't be used from here.", str(error))]
    checks = [_check_excel(), _check_security()]
    try:
        launch = this_python()
        expected = vba_modules(launch)
    except RefusalError as error:
        return [*checks, Check("xlwings", False, "The add-in can't be built.", str(error))]
    addin = _check_addin(path, expected)
    dlls = check_dlls(launch)
    checks += [check_python(launch), dlls]
    if dlls.ok and not from_excel:
        checks.append(_check_server(launch))
    checks.append(addin)
    if addin.ok:
        checks.append(_check_last_run(build_id(expected)))
    return checks


def _check_excel() -> Check:
    if program := windows.excel_program():
        return Check("Excel", True, program)
    return Check("Excel", False, "Windows lists no Excel.", "Install desktop Excel, 2016 or later.")


def _check_security() -> Check:
    blocks = [
        meaning
        for key, name, meaning in _BLOCKS
        # A policy wins over the user's own choice.
        if next((v for office in _OFFICE_KEYS if (v := windows.read_setting(rf"{office}\{key}", name)) is not None), 0)
    ]
    if not blocks:
        return Check("Excel's security settings", True, "None that blocks add-ins is set.")
    return Check(
        "Excel's security settings",
        False,
        f"Excel won't run the add-in: {'; '.join(blocks)}.",
        "Undo that under File > Options > Trust Center, or ask your administrator. "
        "The portable workbooks and the LAMBDA library need no add-in.",
    )


def check_python(launch: Launch) -> Check:
    if "windowsapps" not in sys.base_prefix.lower():
        return Check("Python", True, str(launch.python))
    return Check(
        "Python",
        False,
        "This Python is the Microsoft Store's, and Windows hides what it writes in your profile from Excel.",
        "Use xlpoker-setup.exe, which has a Python of its own, or install xlpoker into a Python from python.org.",
    )


def check_dlls(launch: Launch) -> Check:
    for dll in (launch.dll(64), launch.dll(32)):
        if not dll.is_file():
            return Check("xlwings' libraries", False, f"xlwings' library {dll} is missing.", advice.reinstall())
    return Check("xlwings' libraries", True, str(launch.dll_folder))


def _check_server(launch: Launch) -> Check:
    link = "A call to Python"
    try:
        answer = call_through_dll(launch, ["POKER_EQUITY", 9.0, 2.0, 3.0])
    except RefusalError as error:
        return Check(
            link,
            False,
            str(error),
            f"{advice.reinstall()} If that doesn't help, allow {launch.python} in your security software.",
        )
    ok = isinstance(answer, float) and math.isclose(answer, _FLUSH_DRAW)
    return Check(link, ok, f"POKER_EQUITY(9,2,3) gives {answer}.", "" if ok else advice.reinstall())


def _check_addin(path: Path, expected: dict[str, str]) -> Check:
    link = "The add-in"
    install = f"Close Excel and {advice.register('excel')}."
    if not path.exists():
        return Check(link, False, f"There is no {path}.", install)
    try:
        modules = modules_in(path)
    except OSError as error:
        return Check(link, False, f"{path} can't be read: {error.strerror}.", "Close Excel and try again.")
    if LAUNCH_MODULE not in modules:
        return Check(link, False, f"{path} is damaged or was not made by xlpoker.", f"Move or delete it. {install}")
    if modules[LAUNCH_MODULE] != expected[LAUNCH_MODULE]:
        return Check(link, False, f"{path} was built for another Python, or another version of xlwings.", install)
    if modules != expected:
        return Check(link, False, f"{path} was built by another version of xlpoker.", install)
    return Check(link, True, str(path))


def _check_last_run(build: str) -> Check:
    """What the add-in itself noted, which is the only view from inside Excel."""
    link = "Inside Excel"
    if windows.read_note("Loaded") != build:
        return Check(
            link,
            False,
            "Excel hasn't loaded this add-in yet.",
            "Close Excel, start it again, and repeat this check. If this stays, look for xlpoker under "
            "File > Options > Add-ins > Disabled Items, and for XLSTART among the Trust Center's Trusted Locations.",
        )
    if problem := windows.read_note("Problem"):
        return Check(
            link,
            False,
            f"Excel couldn't reach Python: {' '.join(problem.split())}",
            "Mend any link above that fails. If none does, security software may be stopping Excel from starting "
            "programs. Then restart Excel, and press Ctrl+Alt+F9 to recalculate.",
        )
    return Check(link, True, "Excel has loaded this add-in, and noted no failure.")
