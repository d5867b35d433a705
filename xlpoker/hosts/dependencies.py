"""Checks that each package which xlpoker needs can be loaded."""

import atexit
import importlib
import re
import sys
from importlib import metadata
from types import ModuleType

from xlpoker.hosts import advice
from xlpoker.hosts.checks import Check

# A package is imported by its own name, unless that leaves out the part that can fail.
_MODULES = {"lxml": "lxml.etree"}


def check_dependencies() -> list[Check]:
    """A command loads a package only when it needs it, so a test call can succeed while one is broken."""
    try:
        requirements = metadata.requires("xlpoker") or []
    except metadata.PackageNotFoundError:
        return [Check("xlpoker", False, f"It isn't installed for {sys.executable}.", advice.reinstall())]
    return [_check(re.split(r"[^\w.-]", line)[0].lower()) for line in requirements if "extra ==" not in line]


def import_xlwings() -> ModuleType:
    """On Windows, xlwings would kill every windowless Excel as this program exits, other programs' too."""
    try:
        return importlib.import_module("xlwings")
    finally:
        if engine := sys.modules.get("xlwings._xlwindows"):
            atexit.unregister(engine.cleanup)


def _check(name: str) -> Check:
    try:
        if name == "xlwings":
            import_xlwings()
        else:
            importlib.import_module(_MODULES.get(name, name.replace("-", "_")))
        return Check(name, True, f"version {metadata.version(name)}")
    except Exception as error:  # A damaged or ill-matched package can raise anything.
        reason = str(error).strip().rpartition("\n")[2] or type(error).__name__
        return Check(name, False, f"It can't be loaded: {reason}", advice.reinstall())
