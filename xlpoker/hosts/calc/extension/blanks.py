"""Tells an empty cell from a 0.

Calc passes both as 0.0, and doesn't say which cell is calling. It does pass the document, so the formulas that
could have given these arguments are looked up, to see whether they refer to an empty cell.

Reading the formulas for every call would be too slow, so they are kept. Calc may calculate an edit before it reports
it, so each report is followed by a check of the answers given since the last, and a recalculation if one is now wrong.
"""

from __future__ import annotations

import time
from typing import Any

from .sites import Blanks, Marks, Site, Sites, marks_of
from .wire import UNSURE

_MOST_REREADING = 10.0
"""Seconds, between two edits. Goal Seek changes a cell again and again, and reports none of it."""
_CIRCULAR_REFERENCE = 522


class BlankFinder:
    """For one document, which must call `edited` whenever it reports a change."""

    def __init__(self, document: Any) -> None:
        self.document = document
        self._sites: dict[str, Sites] = {}
        self._relied_on: dict[tuple[str, Marks], object] = {}
        self._rereading = 0.0
        self._asked: Site | None = None

    def restore(self, name: str, args: tuple[Any, ...]) -> tuple[Any, ...]:
        """The arguments, with None for each empty cell, and UNSURE where the formulas leave it open."""
        readings = {self._asked.blanks} if self._asked else self._readings(name, args)
        surely = frozenset.intersection(*(each.surely for each in readings))
        maybe = frozenset.union(*(each.maybe for each in readings))
        return tuple(
            None if i in surely else UNSURE if i in maybe and arg == 0.0 else arg for i, arg in enumerate(args)
        )

    def edited(self) -> None:
        relied_on = self._relied_on
        self._sites, self._relied_on, self._rereading = {}, {}, 0.0
        for (name, marks), before in relied_on.items():
            groups = self._sites_of(name, marks).matching(marks)
            if groups and _evidence(groups) != before:
                self.document.calculateAll()
                return

    def _readings(self, name: str, args: tuple[Any, ...]) -> set[Blanks]:
        """Those of each call that may be the one asking."""
        groups = self._matching(name, marks_of(args))
        if not groups:  # The call is in no cell or name, but in a conditional format or the Function Wizard.
            return {Blanks(frozenset(), frozenset(range(len(args))))}
        readings = {group[0].blanks for group in groups}
        if len(readings) == 1 or self.document.IsIterationEnabled or not self.document.isAutomaticCalculationEnabled():
            return readings
        sites = [site for group in groups for site in group]
        # Every one is asked, since that calculates it, and it then won't have to ask all the others in its turn.
        calling = [site for site in sites if site.standalone and self._is_calling(site)]
        return {site.blanks for site in calling or [site for site in sites if not site.standalone] or sites}

    def _matching(self, name: str, marks: Marks) -> list[list[Site]]:
        was_kept = name in self._sites
        groups = self._sites_of(name, marks).matching(marks)
        if was_kept and not groups and self._rereading < _MOST_REREADING:
            started = time.monotonic()
            del self._sites[name]
            groups = self._sites_of(name, marks).matching(marks)
            self._rereading += time.monotonic() - started
        if (name, marks) not in self._relied_on:
            self._relied_on[name, marks] = _evidence(groups)
        return groups

    def _sites_of(self, name: str, marks: Marks) -> Sites:
        if name not in self._sites:
            self._sites[name] = Sites(self.document, name, len(marks))
        return self._sites[name]

    def _is_calling(self, site: Site) -> bool:
        """Asked for its result, the cell that is being calculated reports a circular reference."""
        self._asked = site
        try:
            return bool(site.found.cell(self.document).getError() == _CIRCULAR_REFERENCE)
        finally:
            self._asked = None


def _evidence(groups: list[list[Site]]) -> object:
    """All that an answer depends on: the one reading that the calls share, or else the calls themselves."""
    readings = {group[0].blanks for group in groups}
    return readings if len(readings) == 1 else {site for group in groups for site in group}
