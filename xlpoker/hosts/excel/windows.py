"""What Windows knows about Excel and its user: the registry, the start-up folder and the environment."""

import contextlib
import importlib
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from xlpoker.refusal import RefusalError

_EXCEL_PROGRAM = r"Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"
# Where VBA's SaveSetting puts what the add-in notes for the doctor.
_OUR_KEY = r"Software\VB and VBA Program Settings\xlpoker"
_NOTES = _OUR_KEY + r"\Excel"


def registry() -> Any:
    """The `winreg` module, or None on another system."""
    return importlib.import_module("winreg") if sys.platform == "win32" else None


def read_setting(key: str, name: str) -> object:
    """The user's value in the registry, or else the machine's, or else None."""
    winreg = registry()
    for root in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE) if winreg else ():
        for view in (winreg.KEY_WOW64_64KEY, winreg.KEY_WOW64_32KEY):  # A 32-bit Office writes to the second.
            with contextlib.suppress(OSError), winreg.OpenKey(root, key, access=winreg.KEY_READ | view) as opened:
                return winreg.QueryValueEx(opened, name)[0]
    return None


def excel_program() -> str:
    return str(read_setting(_EXCEL_PROGRAM, "") or "")


def is_present() -> bool:
    """Whether Excel for Windows is on this machine."""
    return bool(excel_program())


def startup_folder() -> Path:
    """XLSTART. Excel opens what it finds there, and trusts it unless told otherwise."""
    if not registry():
        raise RefusalError(
            "The Excel add-in runs only on Windows. Here, use LibreOffice (`xlpoker install --host libreoffice`), "
            "or xlwings Lite for Excel on a Mac or the web (`xlpoker addin --host lite --out DIR`)."
        )
    if not (application_data := os.environ.get("APPDATA")):
        raise RefusalError("APPDATA is not set, so Excel's start-up folder can't be found. Use a new Command Prompt.")
    return Path(application_data, "Microsoft", "Excel", "XLSTART")


def restore_environment() -> None:
    """xlwings' DLL passes on Excel's environment in the ANSI code page, which spoils a path in any other alphabet."""
    if sys.platform == "win32":
        import win32api
        import win32profile
        import win32security

        user = win32security.OpenProcessToken(win32api.GetCurrentProcess(), win32security.TOKEN_QUERY)
        os.environ.update(win32profile.CreateEnvironmentBlock(user, False))
        os.environ["TMP"] = os.environ["TEMP"] = tempfile.gettempdir()  # This one is known to exist.


def clipboard_text() -> str:
    """Nothing if the clipboard holds something else, such as a picture."""
    clipboard = importlib.import_module("win32clipboard")
    clipboard.OpenClipboard()
    try:
        has_text = clipboard.IsClipboardFormatAvailable(clipboard.CF_UNICODETEXT)
        return str(clipboard.GetClipboardData(clipboard.CF_UNICODETEXT)) if has_text else ""
    finally:
        clipboard.CloseClipboard()


def read_note(name: str) -> str:
    return str(read_setting(_NOTES, name) or "")


def delete_notes() -> None:
    winreg = registry()
    for key in (_NOTES, _OUR_KEY):
        with contextlib.suppress(OSError):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)
