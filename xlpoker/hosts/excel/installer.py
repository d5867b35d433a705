"""Puts the add-in in Excel's start-up folder, and takes it out."""

import sys
from pathlib import Path

from xlpoker.files import write_atomically
from xlpoker.hosts.excel import windows
from xlpoker.hosts.excel.addin import ADDIN_NAME, build_addin, modules_in
from xlpoker.hosts.excel.doctor import check_dlls, check_python
from xlpoker.hosts.excel.launch import this_python
from xlpoker.hosts.excel.sources import LAUNCH_MODULE, vba_modules
from xlpoker.hosts.excel.vba_text import literal
from xlpoker.refusal import RefusalError


def install() -> list[str]:
    path = windows.startup_folder() / ADDIN_NAME
    launch = this_python()
    for check in (check_python(launch), check_dlls(launch)):
        if not check.ok:
            raise RefusalError(f"{check.found} {check.mend}")
    try:
        if path.exists() and _our_modules(path) == vba_modules(launch):
            return [f"The Excel add-in {path} is already up to date."]
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, build_addin())
    except OSError as error:
        raise _refusal("write", path, error) from error
    windows.delete_notes()
    return [
        f"Installed the Excel add-in as {path}. It runs {launch.python}.",
        "Start Excel, or close it and start it again, and type =POKER_EQUITY(9,2,3) in a cell.",
    ]


def uninstall() -> list[str]:
    path = windows.startup_folder() / ADDIN_NAME
    found = path.exists()
    if found:
        try:
            _our_modules(path)
            path.unlink()
        except OSError as error:
            raise _refusal("remove", path, error) from error
    windows.delete_notes()
    return [f"Removed the Excel add-in {path}." if found else f"The Excel add-in is not installed: there is no {path}."]


def runs_this_python() -> bool:
    """Whether an add-in is installed that starts this Python, whichever version of xlpoker built it."""
    path = windows.startup_folder() / ADDIN_NAME
    folder = literal(str(Path(sys.executable).parent))
    return path.exists() and f"PythonFolder = {folder}\n" in modules_in(path).get(LAUNCH_MODULE, "")


def _our_modules(path: Path) -> dict[str, str]:
    modules = modules_in(path)
    if LAUNCH_MODULE not in modules:
        raise RefusalError(
            f"{path} is damaged or was not made by xlpoker, so it is left alone. Move or delete it, and try again."
        )
    return modules


def _refusal(verb: str, path: Path, error: OSError) -> RefusalError:
    advice = " Excel holds the file while it runs: close every Excel window, and try again."
    held = isinstance(error, PermissionError) and path.exists()
    return RefusalError(f"Can't {verb} {path}: {error.strerror}.{advice if held else ''}")
