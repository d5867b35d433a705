"""What each row is: a cash game, a tournament, a transfer or something to leave out."""

import re
from bisect import bisect

from xlpoker.tracker.options import Choice
from xlpoker.tracker.sources.cells import Row, fold, has_value, plain, show
from xlpoker.tracker.sources.numbers import rough_value
from xlpoker.tracker.sources.results import Amounts
from xlpoker.tracker.sources.table import Column
from xlpoker.tracker.sources.values import Values
from xlpoker.tracker.sources.words import MOVES, is_word, kind_of_title, kind_of_type, mentions, only_topic

_FEW = 2
_HINTS = *MOVES, "funds"
_FREE_TEXT = "place", "game", "tournament", "name", "notes", "stakes", "outcome", ""
_SIGNS_OF_PLAY = "hours", "minutes", "end", "hands", "finish", "stakes", "game", "kind"
_BLINDS = re.compile(r"\d\D? ?/ ?\D?\d|\b[np]l[ho]? ?\d|\d ?[np]l", re.IGNORECASE)


def _fills(row: Row, column: Column) -> bool:
    return has_value(cell := row.at(column.index)) and rough_value(cell) != 0


class Kinds:
    def __init__(self, values: Values) -> None:
        table = values.table
        self._values, self._table = values, table
        self._texts = [c for c in table.of(*_FREE_TEXT) if c.index < table.width and not c.is_numeric]
        # A sheet's name, or a title above some rows, says what those rows are.
        titles = ((line, kind_of_title(title)) for line, title in table.titles().items())
        self._titles = [(0, kind_of_title(table.sheet.title)), *(title for title in titles if title[1])]
        signs = [column for meaning in (*_SIGNS_OF_PLAY, "buy_in", "place") for column in table.of(meaning)]
        self._signs = [c for c in signs if 2 * sum(_fills(row, c) for row in table.rows) >= max(len(table.rows), 3)]
        """The columns that most rows fill, the most telling first."""
        usual = [row for row in table.rows if self._signs and _fills(row, self._signs[0])]
        self._odd = len(table.rows) - len(usual) if usual and not table.layout.headings else 0
        self._seen = {fold(row.at(column.index)) for row in (usual if self._odd else ()) for column in self._texts}

    def said(self, row: Row, hours: float | None, amounts: Amounts) -> str:
        """One of TYPES, or nothing if the row doesn't say."""
        table, values = self._table, self._values
        meaning = "game" if is_word(values.cell(row, "game"), "other") else "kind"
        kind = kind_of_type(word := values.cell(row, meaning))
        has_finish = table.has(row, "finish")
        kind = table.type_given(word) or ("other" if kind in MOVES and (hours or has_finish) else kind)
        if kind == "unknown" and amounts.get("buy_in") and "prize" in amounts:
            return "tournament"
        if kind == "unknown" and self._has_blinds(row):
            return "cash"
        if kind in ("unknown", "other") and has_finish:
            return "tournament"
        if kind in ("unknown", "other") and not (kind := table.type_given(table.quoted(row))):
            column = values.columns[meaning][0]
            other = Choice(f"{column} doesn't say what a row is", column.meaning_is("ignore"))
            raise table.ask_type(plain(word), f"what is a row that says {show(word)} under {column}?", other)
        may_be_filled_down = kind == "cash" and self._odd <= _FEW and self._is_odd(row, amounts)
        if may_be_filled_down and self._signs[0].meaning != "finish" and not table.type_given(word):
            kind = ""
        return kind if kind not in ("", "win", "loss") else self._by_text(row, hours, amounts)

    def _has_blinds(self, row: Row) -> bool:
        return bool(_BLINDS.search(plain(self._values.cell(row, "stakes"))))

    def _by_text(self, row: Row, hours: float | None, amounts: Amounts) -> str:
        """Free text never decides what a row with hours or a cash-out is."""
        table, values = self._table, self._values
        said = table.type_given(table.quoted(row), *row.cells) if table.options.types else ""
        if said not in ("", "win", "loss") and not (hours and said in MOVES):
            return said
        is_played = amounts.get("buy_in") and amounts.keys() & {"cash_out", "prize"}
        is_proved = hours or self._has_blinds(row) or table.has(row, "finish")
        texts = () if is_proved else [c for c in self._texts if not (is_played and c.meaning in ("notes", ""))]
        for cell in (row.at(column.index) for column in texts):
            if is_word(cell, *MOVES) and "cash_out" not in amounts:
                return kind_of_type(cell)
            if is_word(cell, "other") or any(mentions(cell, topic) for topic in (MOVES if is_played else _HINTS)):
                raise table.ask_row(row, "may not be play", cell)
        if is_word(name := values.cell(row, "tournament"), "no") or kind_of_type(name) == "cash":
            return "cash"
        if has_value(name) and not self._is_odd(row, amounts):
            return "tournament"
        named = (only_topic(values.cell(row, meaning), "cash", "tournament") for meaning in ("game", "stakes", "name"))
        kind = next(filter(None, named), "") or self._titles[bisect(self._titles, (row.line,)) - 1][1]
        return kind if kind != "cash" or not self._is_odd(row, amounts) else ""

    def _unseen(self, row: Row) -> list[Column]:
        """Where it has words that no usual row has."""
        return [c for c in self._texts if _fills(row, c) and fold(row.at(c.index)) not in self._seen]

    def _is_odd(self, row: Row, amounts: Amounts) -> bool:
        """Whether it lacks the hours or the like that most rows have, and nothing else shows that it is play."""
        is_event = amounts.get("buy_in") and (amounts.get("cash_out") or self._table.has(row, "prize", "tournament"))
        if not self._odd or _fills(row, self._signs[0]) or is_event or self._table.has(row, "finish"):
            return False
        unseen = self._unseen(row)
        if self._odd <= _FEW and any(column.meaning == "place" for column in unseen):
            return True  # Its game and stakes may only have been filled down.
        signs = (column for column in self._signs if column.meaning in _SIGNS_OF_PLAY and column not in unseen)
        return not (self._has_blinds(row) or any(_fills(row, column) for column in signs))

    def of_play(self, row: Row, amounts: Amounts) -> str:
        """Of a row that doesn't say. One that is unlike the others is asked about."""
        values, signs = self._values, self._signs
        if self._is_odd(row, amounts) and any(amounts.values()):
            unseen = [row.at(column.index) for column in self._unseen(row)]
            if unseen or (self._odd == 1 and signs[0].meaning != "place" and not amounts.get("buy_in")):
                raise self._table.ask_row(row, f"has no {signs[0]}, unlike the others", *unseen[:1])
        has_prizes = "prize" in values.columns and "cash_out" not in amounts
        is_event = has_prizes or amounts.get("bounties") or self._table.has(row, "finish", "tournament")
        usual = "tournament" if is_event and not self._has_blinds(row) else "cash"
        return str(self._table.layout.usual.get("kind", usual)).lower()
