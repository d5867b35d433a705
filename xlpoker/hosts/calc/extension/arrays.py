"""Gives Calc an array from a function that may also give a single value, and so is declared to return `any`.

Python can return an array of the right type there only inside a volatile result. But Calc redraws a document as it
first reads one, and so calculates the cells on screen in the middle of this one, which leaves them with Err:522.
So each result is first read in a document that has no window. Calc then knows it, and just takes its value.
"""

from __future__ import annotations

from typing import Any

import uno
import unohelper
from com.sun.star.sheet import ResultEvent, XVolatileResult

_MOST_IN_ONE_DOCUMENT = 1000
"""Calc keeps a result until every document that has read it is closed."""


class _Array(unohelper.Base, XVolatileResult):  # type: ignore[misc]
    def __init__(self, rows: list[list[Any]]) -> None:
        self._rows = rows

    def addResultListener(self, listener: Any) -> None:  # noqa: N802
        rows, self._rows = tuple(map(tuple, self._rows)), []
        # Calc compares text by its place in a pool, and puts an array's text there only if it holds nothing else.
        only_text = all(isinstance(cell, str) for row in rows for cell in row)
        event = ResultEvent()
        event.Value = uno.Any("[][]string" if only_text else "[][]any", rows)
        listener.modified(event)

    def removeResultListener(self, listener: Any) -> None:  # noqa: N802
        """The result never changes, so no listener was kept."""


class Arrays:
    def __init__(self, services: Any) -> None:
        self._services = services
        self._document: Any = None
        self._count = 0
        self.being_read: _Array | None = None
        """While this is set, it is the answer to any call."""

    def result(self, rows: list[list[Any]]) -> _Array:
        if self._count % _MOST_IN_ONE_DOCUMENT == 0:
            if self._document:
                self._document.close(True)
            self._document = self._services.createInstance("com.sun.star.sheet.SpreadsheetDocument")
            self._document.initNew()
            self._document.UndoManager.lock()
        self._count += 1
        self.being_read = array = _Array(rows)
        try:
            cell = self._document.Sheets.getCellByPosition(0, 0, 0)
            cell.Formula = "=OUTS_TABLE()"
            cell.getError()
        finally:
            self.being_read = None
        return array
