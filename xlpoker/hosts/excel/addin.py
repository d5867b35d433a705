"""Writes the add-in's file without Excel, and reads one back."""

import io
import re
import tempfile
import zipfile
from pathlib import Path

from xlpoker.hosts.excel import ribbon
from xlpoker.hosts.excel.launch import this_python
from xlpoker.hosts.excel.sources import ADDIN_NAME as ADDIN_NAME
from xlpoker.hosts.excel.sources import WORKBOOK_MODULE, vba_modules

_ATTRIBUTE_LINE = re.compile(r"^Attribute .*\n", re.MULTILINE)
_PROPERTIES_PART = "docProps/core.xml"
_PROPERTIES = (
    '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
    '<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" '
    'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>xlpoker</dc:title><dc:creator>xlpoker</dc:creator>'
    "<dc:description>Poker mathematics as ordinary spreadsheet formulas</dc:description></cp:coreProperties>"
)


def build_addin() -> bytes:
    """The `.xlam`, which starts the Python that is running now."""
    from pyopenvba import ExcelFile  # Slow to import, and Excel's own Python process has no use for it.

    modules = {name: source.replace("\n", "\r\n") for name, source in vba_modules(this_python()).items()}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / ADDIN_NAME
        with ExcelFile.create_new(path) as file:
            file.set_module(WORKBOOK_MODULE, modules.pop(WORKBOOK_MODULE))
            project = file.vba_project()
            for name, source in modules.items():
                project.add_module(name, source)
            project.delete_module("Module1")
            file.save()
        return _with_our_parts(path)


def _with_our_parts(path: Path) -> bytes:
    """Adds the ribbon, and replaces the properties, in which the blank file names its own author."""
    with zipfile.ZipFile(path) as blank:
        parts = {name: blank.read(name) for name in blank.namelist()}
    link = f'<Relationship Id="ribbon" Type="{ribbon.RELATIONSHIP}" Target="{ribbon.PART}"/></Relationships>'
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(b"</Relationships>", link.encode())
    parts |= {_PROPERTIES_PART: _PROPERTIES.encode(), ribbon.PART: ribbon.ribbon_xml().encode()}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as file:
        for name, part in parts.items():
            file.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def modules_in(path: Path) -> dict[str, str]:
    """The code in an add-in, as `vba_modules` gives it. Nothing for a file that is damaged or has no macros."""
    from pyopenvba import ExcelFile
    from pyopenvba.exceptions import PyOpenVBAError

    try:
        with ExcelFile(path) as file:
            sources = {name: file.get_module(name) for name in file.module_names()}
    except (PyOpenVBAError, zipfile.BadZipFile):
        return {}
    code = {name: _ATTRIBUTE_LINE.sub("", source.replace("\r\n", "\n")) for name, source in sources.items()}
    return {name: source for name, source in code.items() if source.strip()}
