"""What to tell a user to do, which depends on how this copy of xlpoker was installed."""

import sys
from importlib import metadata
from pathlib import Path

SETUP_PROGRAM = "xlpoker-setup"
"""The Windows installer's name in the package's INSTALLER file, where pip and uv put theirs."""


def reinstall() -> str:
    """How to replace xlpoker's own files, and those of the packages that it needs."""
    if _came_with_setup():
        return f"Close Excel and LibreOffice, and run {SETUP_PROGRAM}.exe again."
    is_uv_tool = Path(sys.prefix, "uv-receipt.toml").exists()
    command = "uv tool install --reinstall ." if is_uv_tool else "pip install --force-reinstall ."
    return f"In the folder that you installed xlpoker from, run `{command}`, then `xlpoker install`."


def register(program: str) -> str:
    """How to give the spreadsheet program a new add-in, as a phrase."""
    if _came_with_setup():
        return "choose xlpoker > Add xlpoker to Excel and LibreOffice in the Start menu"
    return f"run `xlpoker install --host {program}`"


def _came_with_setup() -> bool:
    installers = (copy.read_text("INSTALLER") or "" for copy in metadata.distributions(name="xlpoker"))
    return next(installers, "").strip() == SETUP_PROGRAM
