"""Finds LibreOffice on this machine, and runs its programs."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from xlpoker.hosts.calc.extension.child import clean_environment
from xlpoker.refusal import RefusalError

TIMEOUT = 120
NOT_FOUND = (
    "Install LibreOffice from libreoffice.org or with your system's package manager; its Flatpak and Snap builds "
    "can't start another Python. If it is in an unusual place, put its program folder on PATH."
)


def is_present() -> bool:
    return find_programs() is not None


def find_programs() -> Path | None:
    """The folder that holds soffice and unopkg."""
    folders = [folder for folder in _likely_folders() if _program(folder, "unopkg")]
    # What PATH gives can be a folder of mere launchers.
    return next(filter(runs_python, folders), folders[0] if folders else None)


def _likely_folders() -> Iterator[Path]:
    for name in "soffice", "libreoffice":
        if found := shutil.which(name):
            yield Path(found).resolve().parent
    platform = sys.platform
    if platform == "win32":
        yield from _registered_folders()
        for variable in "PROGRAMW6432", "PROGRAMFILES", "PROGRAMFILES(X86)":
            if root := os.environ.get(variable):
                yield from _newest_first(Path(root), "LibreOffice*/program")
    elif platform == "darwin":
        for applications in Path.home() / "Applications", Path("/Applications"):
            yield from _newest_first(applications, "LibreOffice*.app/Contents/MacOS")
    else:
        for root in "/usr/lib", "/usr/lib64", "/usr/local/lib", "/opt":
            yield from _newest_first(Path(root), "libreoffice*/program")


def _newest_first(root: Path, pattern: str) -> list[Path]:
    return sorted(root.glob(pattern), key=lambda folder: folder.stat().st_mtime, reverse=True)


def _registered_folders() -> list[Path]:
    folders: list[Path] = []
    if sys.platform == "win32":
        import winreg

        for hive in winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE:
            with contextlib.suppress(OSError):
                folders.append(Path(winreg.QueryValue(hive, r"SOFTWARE\LibreOffice\UNO\InstallPath")))
    return folders


def _program(folder: Path, name: str) -> Path | None:
    # On Windows only the .com form writes to a console and waits.
    return next((path for suffix in (".com", ".exe", "") if (path := folder / f"{name}{suffix}").is_file()), None)


def runs_python(programs: Path) -> bool:
    """Whether the office can load an extension written in Python, which Linux systems package apart."""
    folders = programs, programs.parent / "Frameworks", programs.parent / "Resources"
    return any(any(folder.glob("*pythonloader*")) for folder in folders)


def run(programs: Path, name: str, *arguments: str | Path) -> tuple[bool, str]:
    """Whether one of the office's programs succeeded, and what it printed."""
    command = [_program(programs, name) or programs / name, *arguments]
    environment = clean_environment()
    if os.name == "posix":
        # An activated virtual environment would otherwise be taken for the office's own Python.
        environment["PATH"] = os.pathsep.join([os.defpath, environment.get("PATH", "")])
    # A file, not a pipe, which a process that the office leaves behind could hold open.
    with tempfile.TemporaryFile() as output:
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=environment, start_new_session=True
            )
        except OSError as error:
            raise RefusalError(f"{command[0]} can't be started ({error}). Repair or reinstall LibreOffice.") from error
        try:
            process.wait(TIMEOUT)
        except subprocess.TimeoutExpired:
            raise RefusalError(
                f"{name} gave no answer in {TIMEOUT} seconds. Close LibreOffice and try again."
            ) from None
        finally:
            _stop(process)
        output.seek(0)
        return process.returncode == 0, _decoded(output.read())


def _stop(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)  # The program is a script, which starts the real one.
        process.wait()


def _decoded(output: bytes) -> str:
    # unopkg writes UTF-16 on Windows.
    lines = output.replace(b"\0", b"").decode(errors="replace").splitlines()
    return "\n".join(line for line in lines if line.strip() and "javaldx" not in line)
