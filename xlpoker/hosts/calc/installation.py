"""Adds the extension to LibreOffice and removes it, through the office's own unopkg."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from xlpoker.hosts import advice
from xlpoker.hosts.calc import office, venv_bridge
from xlpoker.hosts.calc.extension.child import clean_environment
from xlpoker.hosts.calc.extension.wire import READY
from xlpoker.hosts.calc.package import IDENTIFIER, addin_version, build_addin, server_command
from xlpoker.refusal import RefusalError

NO_PYTHON = (
    "Install LibreOffice's Python support: the package python3-uno on Debian and Ubuntu, "
    "libreoffice-pyuno on Fedora and openSUSE."
)
_RESTART = "If LibreOffice is open, close all its windows, the Quickstarter too, and start it again."


def install() -> list[str]:
    """Sentences that say what was done."""
    programs = _programs()
    if is_root() and os.environ.get("SUDO_USER", "root") != "root":
        # Every user's office would then run a Python that one user can change.
        raise RefusalError("The extension goes into your own LibreOffice profile. Run this again without sudo.")
    if not office.runs_python(programs):
        raise RefusalError(f"This LibreOffice can't run extensions written in Python. {NO_PYTHON}")
    if problem := server_problem():
        raise RefusalError(
            f"LibreOffice would not be able to run xlpoker in {sys.executable}: {problem}. {advice.reinstall()}"
        )
    with tempfile.TemporaryDirectory() as folder:
        addin = Path(folder, "xlpoker.oxt")
        addin.write_bytes(build_addin())
        _change(programs, "add", "--force", addin)
    shared = ["As you are root, it is there for every user who is allowed to run that Python."] if is_root() else []
    return [
        f"Installed the xlpoker extension in LibreOffice ({programs}). It runs {sys.executable}.",
        *shared,
        *venv_bridge.add(programs),
        _RESTART,
        "Then type =POKER_EQUITY(9;2;3) in a cell: it gives 0.3497.",
    ]


def uninstall() -> list[str]:
    """Sentences that say what was done."""
    programs = _programs()
    venv_bridge.remove()
    said = ["The xlpoker extension is not installed in LibreOffice."]
    if _listed_version(programs, shared=is_root()):
        _change(programs, "remove", IDENTIFIER)
        said = ["Removed the xlpoker extension from LibreOffice.", _RESTART]
    elif installed_version(programs):
        said = []
    if installed_version(programs):
        said.append("LibreOffice has an xlpoker extension for every user, which only an administrator can remove.")
    return said


def runs_this_python() -> bool:
    """Whether the extension that is installed was built by this copy of xlpoker."""
    programs = office.find_programs()
    return programs is not None and installed_version(programs) == addin_version()


def installed_version(programs: Path) -> str | None:
    """Of the extension that the office would use: the user's own, or else the one for every user."""
    return (None if is_root() else _listed_version(programs, shared=False)) or _listed_version(programs, shared=True)


def server_problem() -> str | None:
    """Why this Python can't answer the office, started just as the office would start it."""
    try:
        done = subprocess.run(
            server_command(), input=b"", capture_output=True, env=clean_environment(), timeout=office.TIMEOUT
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    if done.stdout.endswith(READY):
        return None
    return done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"it ended with status {done.returncode}"


def is_root() -> bool:
    """unopkg lets root manage only the extensions that all users share."""
    return sys.platform != "win32" and os.geteuid() == 0


def _programs() -> Path:
    if programs := office.find_programs():
        return programs
    raise RefusalError(f"LibreOffice was not found. {office.NOT_FOUND}")


def _change(programs: Path, verb: str, *arguments: str | Path) -> None:
    ok, output = office.run(programs, "unopkg", verb, *(["--shared"] if is_root() else []), *arguments)
    if not ok:
        raise _refusal(verb, output)


def _listed_version(programs: Path, *, shared: bool) -> str | None:
    ok, output = office.run(programs, "unopkg", "list", *(["--shared"] if shared else []))
    if not ok and shared == is_root():  # Another user may not be allowed to list the shared ones.
        raise _refusal("list", output)
    listed = re.search(rf"Identifier: {re.escape(IDENTIFIER)}\s+Version: (\S+)", output)
    return listed[1] if listed else None


def _refusal(verb: str, output: str) -> RefusalError:
    return RefusalError(f"LibreOffice's `unopkg {verb}` failed. Close LibreOffice and try again. It said:\n{output}")
