"""The add-in as xlpoker 0.1.0 built it, for an upgrade to replace.

tests/data/release-0.1.0 holds its `vba_modules`, with marks in place of the paths.
"""

import tempfile
import zipfile
from pathlib import Path

from pyopenvba import ExcelFile

from tests.support.reference import DATA
from xlpoker.hosts.excel.vba_text import literal

RELEASE = DATA / "release-0.1.0"


def released_addin(python_folder, dll_folder):
    with zipfile.ZipFile(RELEASE / "addin-vba.zip") as archive:
        modules = {name.removesuffix(".vba"): archive.read(name).decode() for name in archive.namelist()}
    launch = modules["XlpokerLaunch"].replace('"@FOLDER@"', literal(python_folder))
    modules["XlpokerLaunch"] = launch.replace('"@DLLS@/', literal(dll_folder) + ' & "\\')
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "xlpoker.xlam")
        with ExcelFile.create_new(path) as file:
            for name, source in modules.items():
                add = file.set_module if name == "ThisWorkbook" else file.vba_project().add_module
                add(name, source.replace("\n", "\r\n"))
            file.save()
        return path.read_bytes()
