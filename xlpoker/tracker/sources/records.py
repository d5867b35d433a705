"""Makes sessions and transfers of a table's rows, once it is settled what its columns mean."""

import datetime
import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from xlpoker.tracker.fields import SESSIONS, Record, Session, Transfer
from xlpoker.tracker.options import Choice
from xlpoker.tracker.sources.cells import BadRowError, Cell, Row, has_value, plain, show
from xlpoker.tracker.sources.clock import LONGEST_HOURS, read_hours, read_minutes
from xlpoker.tracker.sources.dates import restore_stakes
from xlpoker.tracker.sources.numbers import read_position, rough_value, tidy
from xlpoker.tracker.sources.players import BY_COLUMN
from xlpoker.tracker.sources.rates import NO_RATE
from xlpoker.tracker.sources.results import COUNTS, PLAY, Amounts, read_amounts, read_result, with_outcome
from xlpoker.tracker.sources.values import Moment, Values
from xlpoker.tracker.sources.words import MOVES, is_word, kind_of_title, kind_of_type, mentions, only_topic

_OWN_RULES = {"date", "start", "end", "kind", "hours", "online", "currency", "rate", "notes", "key", *PLAY, *COUNTS}
_FREE_TEXT = "place", "game", "tournament", "name", "notes", "stakes", "outcome", ""
_SHORTEST_BREAK = 5 / 60


class RecordMaker:
    def __init__(self, values: Values) -> None:
        self._values, self._table = values, values.table
        self._plain_fields = [f for f in SESSIONS.fields.values() if f.name in values.columns.keys() - _OWN_RULES]
        self._texts = [c for c in self._table.of(*_FREE_TEXT) if c.index < self._table.width and not c.is_numeric]
        # A sheet's name, or a title above some rows, says what those rows are.
        lines = ((row.line, [cell for cell in row.cells if cell]) for row in self._table.sheet.rows)
        titles = ((line, kind_of_title(plain(cells[0]))) for line, cells in lines if len(cells) == 1)
        self._titles = [(0, kind_of_title(self._table.sheet.title)), *(title for title in titles if title[1])]
        self._steps, self._opening = self._take_steps()

    def _take_steps(self) -> tuple[dict[int, float], int]:
        """Without a profit, each result is the change in a running total. A bankroll's first figure is a deposit."""
        columns = [column for column in self._table.of("running_total", "balance") if column.is_settled]
        levels = []
        for row in self._table.rows if columns and "profit" not in self._values.columns else []:
            with suppress(BadRowError):  # The row is rejected in its turn.
                if (level := self._values.amount(row, columns[0].meaning)) is not None:
                    levels.append((self._values.began(row).date, row.line, level))
        levels = levels[::-1] if levels and levels[0][0] > levels[-1][0] else levels
        before = [0.0, *(level for *_, level in levels)]
        steps = {line: tidy(level - last) for (_, line, level), last in zip(levels, before, strict=False)}
        return steps, levels[0][1] if levels and columns[0].meaning == "balance" else 0

    def convert(self, row: Row) -> Iterator[Record]:
        values = self._values
        began, amounts = values.began(row), read_amounts(values, row)
        hours = values.aside(row, "hours", partial(self._hours, row, began))
        kind = "deposit" if row.line == self._opening else self._kind(row, hours, amounts)
        if kind == "ignore":
            self._table.dropped.append(row)
            return
        moves = [_signed(name, amounts[name]) for name in MOVES if amounts.get(name)]
        if row.line in self._steps:
            amounts["profit"] = tidy(self._steps[row.line] - (sum(moves) if self._opening else 0))
        if amounts.get("profit") and kind not in MOVES and "outcome" in values.columns:
            amounts["profit"] = with_outcome(values, row, amounts["profit"])
        played = [amounts[name] for name in PLAY if amounts.get(name)]
        if kind in MOVES and not moves:
            if not amounts.get("profit") and (len(set(played)) != 1 or kind == "transfer"):
                raise BadRowError(f"it is a {kind}, but it doesn't hold one clear amount")
            moves = [_signed(kind, amounts.get("profit") or played[0])]
        currency = values.currency(row, [name for name in (*PLAY, *MOVES) if amounts.get(name)] or PLAY)
        shared: dict[str, Any] = {"date": began.date, "currency": currency, "rate": self._rate(row)}
        shared["notes"] = self._notes(row)
        if kind in MOVES or not (played or hours or not (moves or self._is_unplayed(row, amounts))):
            self._table.untyped.discard(row.line)
        else:
            origin = values.origin(row, values.title("profit") if self._table.reading.layout == BY_COLUMN else "")
            fields = read_result(values, row, amounts) | self._describe(row, kind, hours, amounts)
            yield Session(**{**self._table.layout.usual, **shared, **fields}, start=began.clock, key=origin)
        for i, amount in enumerate(moves):
            yield Transfer(**shared, amount=amount, key=values.origin(row, "" if kind in MOVES else str(i)))

    def _rate(self, row: Row) -> float:
        if (rate := self._values.number(row, "rate")) is None and not plain(self._values.cell(row, "rate")):
            return float(self._table.layout.usual.get("rate", NO_RATE))
        if not rate or rate < 0:
            cell = self._values.cell(row, "rate")
            raise BadRowError(f"{self._values.title('rate')} is {show(cell)}, but a rate must be a number above 0")
        return rate

    def _notes(self, row: Row) -> str:
        is_flag = is_word(self._values.cell(row, "tournament"), "yes", "no")
        return self._values.text(row, *("tournament", "name", "number", "notes")[is_flag:])

    def _is_unplayed(self, row: Row, amounts: Amounts) -> bool:
        """A day in a calendar that was filled in ahead, where a formula may show a profit of 0."""
        is_stated = "profit" in amounts and not {"buy_in", "cash_out"} <= self._values.columns.keys()
        others = self._table.of("buy_in", "cash_out", "prize", "place", "game", "stakes", "tournament", "name", "start")
        return not is_stated and not any(has_value(row.at(column.index)) for column in others)

    def _describe(self, row: Row, kind: str, hours: float | None, amounts: Amounts) -> dict[str, Any]:
        """The fields that don't touch the money."""
        values, fields = self._values, dict[str, Any]()
        for field in self._plain_fields:
            if field.holds == "text":
                fields[field.name] = values.label(row, field.name)
            elif field.holds == "count":
                found = values.aside(row, field.name, partial(values.value, row, field.name, read_position))
                fields[field.name], of = found or (None, None)
                fields |= {"entrants": of} if of else {}
            else:
                read = values.number if field.name == "hands" else values.amount
                number = values.aside(row, field.name, partial(read, row, field.name))
                fields[field.name] = number if field.holds == "signed" else abs(number or 0) or None
        word = values.cell(row, "kind")
        is_likely = (
            fields.get("finish") or amounts.get("bounties") or ("prize" in values.columns and "cash_out" not in amounts)
        )
        kind = (
            kind
            or self._table.layout.usual.get(
                "kind", "tournament" if is_likely and not self._has_blinds(row) else "cash"
            ).lower()
        )
        fields |= {"kind": kind.title(), "hours": hours, "online": self._online(row)}
        fields["place"] = fields.get("place") or values.label(row, "network")
        if "game" not in values.columns and kind_of_type(word) in ("", "unknown") and not fields["online"]:
            fields["game"] = values.label(row, "kind")
        if (restored := restore_stakes(cell := values.cell(row, "stakes"))) is not None:
            fields["stakes"] = restored
            self._table.remark(
                f"Took the stakes {show(cell)}, which a spreadsheet made a date of, as {restored or 'unknown'}."
            )
        if fields.get("stakes"):  # Beside the stakes, "BB" may be the big blinds won.
            is_vague = any(
                not c.is_settled and c.heading.meanings["big_blind"] for c in values.columns.get("big_blind", ())
            )
            fields |= {"big_blind": None} if is_vague else {}
        elif fields.get("big_blind") and (
            small := values.aside(row, "stakes", partial(values.amount, row, "small_blind"))
        ):
            fields["stakes"] = f"{small:.15g}/{fields['big_blind']:.15g}"
        if (
            hours
            and not fields.get("hands")
            and (pace := rough_value(values.cell(row, "hands_per_hour")))
            and kind == "cash"
        ):
            fields["hands"] = abs(round(hours * pace))
        unfit = (
            ("finish", "entrants") if kind == "cash" else ("big_blind", *["stakes"] * ("stakes" not in values.columns))
        )
        return {name: value for name, value in fields.items() if name not in unfit and value not in (None, "")}

    def _online(self, row: Row) -> str:
        cell = self._values.cell(row, "online")
        if is_word(cell, "yes", "no"):
            return "Online" if is_word(cell, "yes") == (self._values.title("online").lower() != "live") else "Live"
        place = self._values.cell(row, "place")
        cells = cell, self._values.cell(row, "kind"), place if is_word(place, "online") else ""
        return next((found for cell in cells if (found := only_topic(cell, "online", "live"))), "").title()

    def _kind(self, row: Row, hours: float | None, amounts: Amounts) -> str:
        """One of TYPES, or nothing if the row doesn't say."""
        table, values = self._table, self._values
        meaning = "game" if is_word(values.cell(row, "game"), "other") else "kind"
        word = values.cell(row, meaning)
        kind = table.type_given(word) or kind_of_type(word)
        has_finish = has_value(values.cell(row, "finish"))
        if kind in ("unknown", "other") and has_finish and not self._has_blinds(row):
            return "tournament"
        if kind == "unknown" and (self._has_blinds(row) or (amounts.get("buy_in") and "prize" in amounts)):
            return "cash" if self._has_blinds(row) else "tournament"
        if kind in ("unknown", "other") and not (kind := table.type_given(table.quoted(row))):
            column = values.columns[meaning][0]
            other = Choice(f"{column} doesn't say what a row is", column.meaning_is("ignore"))
            raise table.ask_type(plain(word), f"what is a row that says {show(word)} under {column}?", other)
        return kind if kind not in ("", "win", "loss") else self._kind_by_text(row, hours, amounts)

    def _has_blinds(self, row: Row) -> bool:
        return bool(re.search(r"\d\D? ?/ ?\D?\d", plain(self._values.cell(row, "stakes"))))

    def _kind_by_text(self, row: Row, hours: float | None, amounts: Amounts) -> str:
        """Free text never decides what a row with hours or a cash-out is."""
        table, values = self._table, self._values
        cells: list[Cell] = [row.at(column.index) for column in self._texts]
        said = table.options.types and table.type_given(table.quoted(row), *row.cells)
        if said == "ignore" or (said and said not in ("win", "loss") and not (hours and said in MOVES)):
            return said
        for column, cell in zip(() if hours else self._texts, cells, strict=False):
            is_note = (
                column.meaning in ("notes", "") and amounts.get("buy_in") and amounts.keys() & {"cash_out", "prize"}
            )
            if not is_note and (is_word(cell, "other") or any(mentions(cell, move) for move in MOVES)):
                if is_word(cell, *MOVES) and "cash_out" not in amounts:
                    return kind_of_type(cell)
                raise table.ask_row(row, "may not be play", cell)
        if has_value(name := values.cell(row, "tournament")):
            return "cash" if is_word(name, "no") or kind_of_type(name) == "cash" else "tournament"
        named = (only_topic(values.cell(row, meaning), "cash", "tournament") for meaning in ("game", "stakes", "name"))
        kind = next(filter(None, named), "") or self._titles[bisect(self._titles, (row.line,)) - 1][1]
        is_played = amounts.get("buy_in") and amounts.get("cash_out")
        if not (kind or is_played or "prize" in amounts or has_value(values.cell(row, "finish"))):
            table.untyped.add(row.line)
        return kind

    def _hours(self, row: Row, began: Moment) -> float | None:
        values = self._values
        hours, minutes = values.value(row, "hours", read_hours), values.value(row, "minutes", read_minutes)
        if hours is not None and minutes is not None and abs(hours - minutes) >= 1 / 60 and minutes < 1:
            return hours + minutes  # "3" and "30" in two columns, as opposed to "3.5" and "210".
        if hours is not None or minutes is not None:
            return minutes if hours is None else hours
        if (hours := self._until(row, began, "end")) is None:
            return None
        if resumed := values.moment(row, "second_start", began.date):
            hours += self._until(row, resumed, "second_end") or 0
        unit = "".join(column.heading.unit for column in values.columns.get("break", ()))
        pause = values.value(row, "break", lambda cell: read_hours(cell, unit != "hours")) or 0
        if 0 < pause < _SHORTEST_BREAK and not (unit or self._table.layout.headings):
            raise BadRowError(f"{values.title('break')} could be hours or minutes; write it as 0:30")
        if not 0 <= hours - pause <= LONGEST_HOURS:
            raise BadRowError(f"from its start to its end, less any break, is {hours - pause:,.2f} hours")
        return hours - pause

    def _until(self, row: Row, began: Moment, meaning: str) -> float | None:
        end = self._values.moment(row, meaning, began.date)
        if not (end and began.time) or (end.time is None and isinstance(self._values.cell(row, meaning), str)):
            return None
        hours = (end.exact() - began.exact()) / datetime.timedelta(hours=1)
        if hours >= 0 or end.date != began.date:
            return hours
        if hours > -12 and began.time.hour <= 12 and "m" not in plain(self._values.cell(row, "start")).lower():
            sentence = f"{began.time:%H:%M} to {end.time:%H:%M} was read on the 24-hour clock: {hours + 24:.3g} hours."
            self._table.warn(row, sentence, "the 24-hour clock")
        return hours + 24


def _signed(kind: str, amount: float) -> float:
    """People write withdrawals with and without a minus."""
    return -abs(amount) if kind == "withdrawal" else amount
