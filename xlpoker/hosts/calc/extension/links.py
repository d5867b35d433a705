"""Reads which files a workbook from Excel links to. In a formula, [1] is the first of them."""

from __future__ import annotations

import posixpath
import zipfile
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

import uno


def linked_files(document: Any) -> list[str]:
    # The office's own list drops a link into Excel's start-up folder, which is where our add-in is.
    try:
        with zipfile.ZipFile(uno.fileUrlToSystemPath(document.URL)) as file:
            parts = _targets(file, "xl/workbook.xml")
            references = ElementTree.fromstring(file.read("xl/workbook.xml")).iterfind(".//{*}externalReference")
            ids = [value for link in references for key, value in link.items() if key.endswith("}id")]
            paths = [posixpath.normpath(posixpath.join("/xl", parts[key]))[1:] for key in ids]
            return [unquote(next(iter(_targets(file, path).values()), "")) for path in paths]
    except Exception:  # Another format, encrypted, or not on this machine.
        return list(document.ExternalDocLinks.ElementNames)


def _targets(file: zipfile.ZipFile, part: str) -> dict[str, str]:
    folder, name = posixpath.split(part)
    if f"{folder}/_rels/{name}.rels" not in file.namelist():  # A DDE link has none.
        return {}
    relationships = ElementTree.fromstring(file.read(f"{folder}/_rels/{name}.rels"))
    return {link.attrib["Id"]: link.attrib["Target"] for link in relationships}
