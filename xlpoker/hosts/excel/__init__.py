"""The add-in for Excel on Windows: VBA of our own, which calls Python through xlwings' DLL and COM server."""

from xlpoker.hosts.excel.addin import ADDIN_NAME, build_addin
from xlpoker.hosts.excel.doctor import diagnose
from xlpoker.hosts.excel.installer import install, runs_this_python, uninstall
from xlpoker.hosts.excel.windows import is_present

__all__ = ["ADDIN_NAME", "build_addin", "diagnose", "install", "is_present", "runs_this_python", "uninstall"]
