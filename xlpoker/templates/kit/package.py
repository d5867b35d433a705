"""The .xlsx file itself: stored values, which openpyxl doesn't write, and a seal that shows any later change."""

import datetime
import io
import re
import zipfile
from collections.abc import Callable, Mapping
from typing import NamedTuple
from xml.sax.saxutils import escape

from openpyxl import Workbook
from openpyxl.packaging.custom import StringProperty
from openpyxl.writer.excel import ExcelWriter

from xlpoker.templates.seal import UNSEALED, with_seal

# A fixed date keeps a rebuilt file the same as the committed one.
_DATE = datetime.datetime(2026, 1, 1)
_NUMBER_TYPE = re.compile(rb'(<c r="\w+"(?: s="\d+")?) t="n"')
_FORMULA_CELL = re.compile(r'<c r="([A-Z]+\d+)"( s="\d+")?[^>]*>(<f[ >][^<]*</f>)(?:<v ?/>|<v></v>)?</c>')
_OUTER_SPACE = re.compile(rb'<c r="(\w+)"[^>]* t="str">(?:<f[^<]*</f>)?<v>(\s[^<]*|[^<]*\s)</v>')


class ErrorValue(NamedTuple):
    code: str


def prepare(workbook: Workbook, title: str, purpose: str) -> None:
    properties = workbook.properties
    properties.title, properties.description, properties.creator = title, purpose, "xlpoker"
    properties.created = properties.modified = _DATE
    workbook.custom_doc_props.append(StringProperty(name="xlpoker seal", value=UNSEALED))  # type: ignore[attr-defined]
    workbook.calculation.fullCalcOnLoad = True


def parts_of(workbook: Workbook) -> dict[str, bytes]:
    buffer = io.BytesIO()
    ExcelWriter(workbook, zipfile.ZipFile(buffer, "w")).save()
    with zipfile.ZipFile(buffer) as archive:
        # Number is the default type, and ironcalc reads an empty cell that spells it out as 0.
        return {name: _NUMBER_TYPE.sub(rb"\1", archive.read(name)) for name in archive.namelist()}


def with_values(sheet_xml: bytes, value_at: Callable[[str], object]) -> bytes:
    """Give each formula cell, as openpyxl wrote it, its stored value."""

    def store(match: re.Match[str]) -> str:
        kind, text = _stored_form(value_at(match[1]))
        return f'<c r="{match[1]}"{match[2] or ""}{kind}>{match[3]}<v>{escape(text)}</v></c>'

    return _FORMULA_CELL.sub(store, sheet_xml.decode()).encode()


def _stored_form(value: object) -> tuple[str, str]:
    if isinstance(value, ErrorValue):
        return ' t="e"', value.code
    if isinstance(value, bool):
        return ' t="b"', str(int(value))
    if isinstance(value, int | float):
        return "", f"{value + 0.0:.15g}"
    return ' t="str"', "" if value is None else str(value)


def refuse_outer_spaces(title: str, sheet_xml: bytes) -> None:
    """Calc drops them from a formula's stored text as it opens the file, and then calculates from what is left."""
    if found := _OUTER_SPACE.search(sheet_xml):
        place, text = (part.decode() for part in found.groups())
        raise ValueError(f"{title}!{place} gives {text!r}, whose outer spaces Calc would drop; TRIM it, or indent it")


def zipped(parts: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(parts):  # [Content_Types].xml comes first, where file-type detectors look.
            archive.writestr(zipfile.ZipInfo(name, _DATE.timetuple()[:6]), parts[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def sealed(parts: Mapping[str, bytes]) -> bytes:
    return zipped(with_seal(parts))
