"""The extension for LibreOffice Calc."""

from xlpoker.hosts.calc.doctor import diagnose
from xlpoker.hosts.calc.installation import install, runs_this_python, uninstall
from xlpoker.hosts.calc.office import is_present
from xlpoker.hosts.calc.package import build_addin

__all__ = ["build_addin", "diagnose", "install", "is_present", "runs_this_python", "uninstall"]
