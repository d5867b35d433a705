"""Keeps calls of our functions working as a workbook travels between programs and machines.

A call can come in as a bare name that this office didn't bind, as Excel's link to the add-in on another machine,
or in xlwings Lite's form. Older offices also save it with the service's name in front, which no other program
knows, unless the call's token holds the bare name.
"""

from __future__ import annotations

import contextlib
import re
from typing import Any, Iterator

from xlpoker.formulas.scanner import QUOTED_NAME, STRING

from .formulas import find_formulas, find_names
from .links import linked_files

_ADDIN_FILE = re.compile(r"(^|[\\/'])xlpoker[^\\/]*\.xlam'?$", re.IGNORECASE)
_CALLED = re.compile(r"(?:\[(\d+)\]!|(.+)!|_xldudf_|_xludf\.|org\.xlpoker\.functions\.)?(\w+)", re.IGNORECASE)


class CallRepair:
    def __init__(self, names: list[str], prefix: str, add_in_code: int, unknown_code: int) -> None:
        """A mended call's token holds `prefix` and the name. The codes are those of a bound and an unbound token."""
        self._names = names
        self._prefix = prefix
        self._add_in_code, self._unknown_code = add_in_code, unknown_code
        self._pattern = rf"(?:{'|'.join(sorted({name.partition('_')[0] for name in names}))})\w*\("

    def mend(self, document: Any, just_opened: bool) -> None:
        formulas = find_formulas(document, self._pattern)
        names = [name for _, name in find_names(document, self._pattern)]
        if not formulas and not names:
            return
        links = linked_files(document) if just_opened else []  # Saving numbers them afresh.
        with _unnoticed(document):
            for found in formulas:
                cell = found.cell(document)
                if found.formula.startswith("{"):
                    array = cell.Spreadsheet.createCursorByRange(cell)
                    array.collapseToCurrentArray()
                    self._mend(cell, array, "ArrayTokens", "ArrayFormula", links)
                else:
                    self._mend(cell, cell, "Tokens", "Formula", links)
            # Last, because changing a name makes the office read every broken formula again, and garble a link.
            for name in names:
                self._mend(name, name, "Tokens", "Content", links)

    def _mend(self, source: Any, target: Any, tokens_in: str, text_in: str, links: list[str]) -> None:
        tokens = source.Tokens
        renamed = {}
        for token in tokens:
            if token.OpCode not in (self._add_in_code, self._unknown_code) or not isinstance(token.Data, str):
                continue
            name = self._function_meant(token.Data, links)
            if name and (token.OpCode, token.Data) != (self._add_in_code, self._prefix + name):
                renamed[token.Data.upper()] = name
                token.OpCode, token.Data = self._add_in_code, self._prefix + name
        if not renamed:
            return
        text = self._renamed(_text_of(source), renamed)
        # Tokens can't carry everything, table references for one. The text can, but then the office picks the name.
        if "[" not in re.sub(STRING, "", text):
            setattr(target, tokens_in, tokens)
            if self._renamed(_text_of(source), {f"{self._prefix}{name}".upper(): name for name in self._names}) == text:
                return
        setattr(target, text_in, text)

    def _function_meant(self, called: str, links: list[str]) -> str | None:
        parts = _CALLED.fullmatch(called)
        if not parts or parts[3].upper() not in self._names:
            return None
        link_number, file = parts[1], parts[2]
        if link_number:
            file = links[int(link_number) - 1] if 0 < int(link_number) <= len(links) else ""
        return parts[3].upper() if file is None or _ADDIN_FILE.search(file) else None

    @staticmethod
    def _renamed(formula: str, names: dict[str, str]) -> str:
        piece = rf"{STRING}|(?:(?:{QUOTED_NAME}|\[\d+\]|[\w.]+)!)?[\w.]+(?=\()|{QUOTED_NAME}"
        return re.sub(piece, lambda match: names.get(match[0].upper(), match[0]), formula)


def _text_of(source: Any) -> str:
    text: str = source.Formula if hasattr(source, "Formula") else source.Content
    return text[1:-1] if text.startswith("{=") else text


def _mark_unchanged(document: Any) -> None:
    """A chart of mended cells counts as changed by itself, and the document with it."""
    for sheet in document.Sheets:
        for chart in sheet.Charts:
            chart.EmbeddedObject.setModified(False)
    document.setModified(False)


@contextlib.contextmanager
def _unnoticed(document: Any) -> Iterator[None]:
    """Edit even a read-only or protected document, leaving nothing to undo and no reason to save."""
    modified, changeable = document.isModified(), document.IsChangeReadOnlyEnabled
    with contextlib.ExitStack() as afterwards:
        document.IsChangeReadOnlyEnabled = True
        afterwards.callback(setattr, document, "IsChangeReadOnlyEnabled", changeable)
        if not modified:
            afterwards.callback(_mark_unchanged, document)
        document.UndoManager.lock()
        afterwards.callback(document.UndoManager.unlock)
        document.addActionLock()
        afterwards.callback(document.removeActionLock)
        for sheet in document.Sheets:
            if sheet.isProtected():
                with contextlib.suppress(Exception):  # It has a password, and its locked cells stay as they are.
                    sheet.unprotect("")
                if not sheet.isProtected():
                    afterwards.callback(sheet.protect, "")
        yield
