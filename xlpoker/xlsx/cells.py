"""A cell's value and formula, and their XML."""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias
from xml.sax.saxutils import escape

from openpyxl.utils.escape import unescape

from xlpoker.xlsx.package import Element

# XML can't hold most control characters. The format writes them as _xHHHH_, so an underscore that could be taken
# for the start of one is written that way too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}|x[0-9a-fA-F]{1,3}_)")


class Error(NamedTuple):
    code: str


Value: TypeAlias = float | str | bool | Error | None


class Cell(NamedTuple):
    value: Value = None
    """None beside a formula means that it hasn't been calculated."""
    formula: str = ""
    style: str | None = None
    """Written as None, the cell keeps its own, or takes its column's."""
    is_array: bool = False

    @property
    def is_empty(self) -> bool:
        return self.value is None and not self.formula


EMPTY = Cell()


def text_of(value: Value) -> str:
    """As a formula would join it to other text."""
    if isinstance(value, bool):
        return str(value).upper()
    return value if isinstance(value, str) else f"{value:.15g}" if isinstance(value, int | float) else ""


def encoded(text: str) -> str:
    return _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def text_in(string: Element) -> str:
    """The text of a shared or inline string, without its formatting or its phonetic guide."""
    if len(string) == 1 and not len(run := string[0]):
        return unescape(run.text or "")
    return unescape("".join(run.text or "" for path in ("{*}t", "{*}r/{*}t") for run in string.iterfind(path)))


def formula_xml(formula: str, attributes: str = "") -> str:
    return f"<f{attributes}>{escape(formula)}</f>"


def cell_xml(place: str, value: Value, formula: str = "", style: str | None = None) -> str:
    """`formula` is XML. Text is always marked as text, so that one starting with = is no formula."""
    return f'<c r="{place}{_after_place(value, formula, style)}'


@lru_cache(maxsize=20_000, typed=True)
def _after_place(value: Value, formula: str, style: str | None) -> str:
    """The rest of a cell's XML, which thousands of cells have in common."""
    start = f'" s="{style}"' if style else '"'
    if value is None:
        return f"{start}>{formula}</c>"
    if isinstance(value, str):
        text = escape(encoded(value))
        spaces = ' xml:space="preserve"' if text != text.strip() else ""
        if formula:
            return f'{start} t="str">{formula}<v{spaces}>{text}</v></c>'
        return f'{start} t="inlineStr"><is><t{spaces}>{text}</t></is></c>'
    if isinstance(value, Error):
        return f'{start} t="e">{formula}<v>{escape(value.code)}</v></c>'
    if isinstance(value, bool):
        return f'{start} t="b">{formula}<v>{value:d}</v></c>'
    return f"{start}>{formula}<v>{repr(value).removesuffix('.0')}</v></c>"
