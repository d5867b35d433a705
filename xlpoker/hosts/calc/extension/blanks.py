"""Tells an empty cell from a 0.

Calc passes both as 0.0, and doesn't say which cell is calling. It does pass the document, so the formulas that
could have given these arguments are looked up, to see whether they refer to an empty cell.
"""

from __future__ import annotations

import time
from typing import Any

from .sites import Site, Sites
from .wire import UNSURE

_ONE_RECALCULATION = 0.1
"""Seconds. After a longer pause between calls the user may have typed something, and the formulas are read again."""
_SHORT_PAUSE = 0.1
"""So they are after this share of the time that reading took: Calc reports a paste only after calculating it."""
_MOST_REREADING = 1.0
"""Seconds in one recalculation. Goal Seek and macros change cells without a pause, and without notice in time."""

_CIRCULAR_REFERENCE = 522


class BlankFinder:
    def __init__(self, listener: Any) -> None:
        """`listener` is added to each document read, and must call `forget` when that is modified."""
        self._listener = listener
        self._document: Any = None
        self._sites: dict[str, Sites] = {}
        self._last_call = 0.0
        self._reading = self._rereading = 0.0
        self._asked: Site | None = None

    def forget(self) -> None:
        document, self._document, self._sites = self._document, None, {}
        self._reading = self._rereading = 0.0
        if document:
            document.removeModifyListener(self._listener)

    def call_started(self) -> None:
        if not self._document or self._asked:
            return
        pause = time.perf_counter() - self._last_call
        if pause > _ONE_RECALCULATION:
            self.forget()
        elif pause > self._reading * _SHORT_PAUSE and self._rereading < _MOST_REREADING:
            self._sites, self._rereading, self._reading = {}, self._rereading + self._reading, 0.0

    def call_ended(self) -> None:
        self._last_call = time.perf_counter()

    def restore(self, document: Any, name: str, args: tuple[Any, ...]) -> tuple[Any, ...]:
        """The arguments, with None for each empty cell, and UNSURE where the formulas leave it open."""
        readings = {self._asked.blanks} if self._asked else self._readings(document, name, args)
        surely, maybe = frozenset.intersection(*readings), frozenset.union(*readings)
        return tuple(None if i in surely else UNSURE if i in maybe else arg for i, arg in enumerate(args))

    def _readings(self, document: Any, name: str, args: tuple[Any, ...]) -> set[frozenset[int]]:
        """Each set of arguments that may be the empty ones."""
        if document != self._document:
            self.forget()
            if getattr(document, "Sheets", None) is None:  # A macro's call, from outside any document.
                return {frozenset()}
            self._document = document
            document.addModifyListener(self._listener)
        groups = self._matching(document, name, args)
        if not groups:  # The call is in no cell or name, or MULTIPLE.OPERATIONS has swapped an argument.
            return {frozenset(), frozenset(i for i in self._sites[name].blanks if args[i] == 0.0)}
        readings = {group[0].blanks for group in groups}
        if len(readings) == 1 or document.IsIterationEnabled or not document.isAutomaticCalculationEnabled():
            return readings
        sites = [site for group in groups for site in group]
        # Every one is asked, since that calculates it, and it then won't have to ask all the others in its turn.
        calling = [site for site in sites if site.standalone and self._is_calling(document, site)]
        return {site.blanks for site in calling or [site for site in sites if not site.standalone] or sites}

    def _matching(self, document: Any, name: str, args: tuple[Any, ...]) -> list[list[Site]]:
        known = self._sites.get(name)
        if known:
            groups, due = known.matching(args)
            if due or self._rereading > _MOST_REREADING:
                return groups
        start = time.perf_counter()
        self._sites[name] = Sites(document, name, len(args))
        if known:
            self._rereading += time.perf_counter() - start
        else:
            self._reading += time.perf_counter() - start
        return self._sites[name].matching(args)[0]

    def _is_calling(self, document: Any, site: Site) -> bool:
        """Asked for its result, the cell that is being calculated reports a circular reference."""
        self._asked = site
        try:
            return bool(site.found.cell(document).getError() == _CIRCULAR_REFERENCE)
        finally:
            self._asked = None
