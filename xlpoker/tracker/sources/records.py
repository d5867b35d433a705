"""Makes sessions and transfers of a table's rows, once it is settled what its columns mean."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from xlpoker.tracker.fields import SESSIONS, Field, Record, Session, Transfer
from xlpoker.tracker.sources.cells import BadRowError, Row, plain, show
from xlpoker.tracker.sources.dates import restore_stakes
from xlpoker.tracker.sources.kinds import Kinds
from xlpoker.tracker.sources.length import read_length
from xlpoker.tracker.sources.numbers import read_position, rough_value, tidy
from xlpoker.tracker.sources.players import BY_COLUMN
from xlpoker.tracker.sources.rates import NO_RATE
from xlpoker.tracker.sources.results import COUNTS, PLAY, Amounts, read_amounts, read_result, with_outcome
from xlpoker.tracker.sources.values import Values
from xlpoker.tracker.sources.words import MOVES, is_word, kind_of_type, only_topic

_OWN_RULES = {"date", "start", "end", "kind", "hours", "online", "currency", "rate", "notes", "key", *PLAY, *COUNTS}


class RecordMaker:
    def __init__(self, values: Values) -> None:
        self._values, self._table = values, values.table
        self._plain_fields = [f for f in SESSIONS.fields.values() if f.name in values.columns.keys() - _OWN_RULES]
        self._kinds = Kinds(values)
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
        hours = values.aside(row, "hours", partial(read_length, values, row, began))
        kind = "deposit" if row.line == self._opening else self._kinds.said(row, hours, amounts)
        if kind == "ignore":
            self._table.dropped.append(row)
            return
        moves = self._settle_amounts(row, kind, amounts)
        currency = values.currency(row, [name for name in (*PLAY, *MOVES) if amounts.get(name)] or PLAY)
        shared: dict[str, Any] = {"date": began.date, "currency": currency, "rate": self._rate(row)}
        shared["notes"] = self._notes(row)
        is_play = hours or any(map(amounts.get, PLAY)) or not (moves or self._is_unplayed(row, amounts))
        if is_play and kind not in MOVES:
            origin = values.origin(row, values.title("profit") if self._table.reading.layout == BY_COLUMN else "")
            fields = self._describe(row, kind or self._kinds.of_play(row, amounts), hours)
            fields |= read_result(values, row, amounts)
            yield Session(**{**self._table.layout.usual, **shared, **fields}, start=began.clock, key=origin)
        for i, amount in enumerate(moves):
            yield Transfer(**shared, amount=amount, key=values.origin(row, "" if kind in MOVES else str(i)))

    def _settle_amounts(self, row: Row, kind: str, amounts: Amounts) -> list[float]:
        """Gives the profit its step or its sign, and returns the row's transfers."""
        moves = [_signed(name, amounts[name]) for name in MOVES if amounts.get(name)]
        if row.line in self._steps:
            amounts["profit"] = tidy(self._steps[row.line] - (sum(moves) if self._opening else 0))
        if kind not in MOVES and amounts.get("profit") and "outcome" in self._values.columns:
            amounts["profit"] = with_outcome(self._values, row, amounts["profit"])
        if kind not in MOVES or moves:
            return moves
        sizes = {amounts[name] for name in PLAY if amounts.get(name)}
        if not amounts.get("profit") and (len(sizes) != 1 or kind == "transfer"):
            raise BadRowError(f"it is a {kind}, but it doesn't hold one clear amount")
        return [_signed(kind, amounts.get("profit") or sizes.pop())]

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
        others = "buy_in", "cash_out", "prize", "place", "game", "stakes", "tournament", "name", "start", "outcome"
        return not (is_stated or self._table.has(row, *others))

    def _describe(self, row: Row, kind: str, hours: float | None) -> dict[str, Any]:
        """The fields that don't touch the money."""
        values, online = self._values, self._online(row)
        fields = {"place": values.label(row, "network"), "kind": kind.title(), "hours": hours, "online": online}
        if "game" not in values.columns and not online and kind_of_type(values.cell(row, "kind")) in ("", "unknown"):
            fields["game"] = values.label(row, "kind")
        if hours and kind == "cash" and (pace := rough_value(values.cell(row, "hands_per_hour"))):
            fields["hands"] = abs(round(hours * pace))
        for field in self._plain_fields:
            if field.name not in (("finish", "entrants") if kind == "cash" else ("big_blind",)):
                fields |= values.aside(row, field.name, partial(self._read_field, row, field)) or {}
        return {name: value for name, value in (fields | self._stakes(row, fields)).items() if value not in (None, "")}

    def _read_field(self, row: Row, field: Field) -> dict[str, Any]:
        values, name = self._values, field.name
        if field.holds == "text":
            return {name: label} if (label := values.label(row, name)) else {}
        if field.holds == "count":  # A finish may give the entrants too.
            counts = zip((name, "entrants"), values.value(row, name, read_position) or (), strict=False)
            return {key: count for key, count in counts if count}
        number = values.number(row, name) if name == "hands" else values.amount(row, name)
        return {name: number} if field.holds == "signed" else {name: abs(number)} if number else {}

    def _stakes(self, row: Row, fields: dict[str, Any]) -> dict[str, Any]:
        values, cell = self._values, self._values.cell(row, "stakes")
        if (restored := restore_stakes(cell)) is not None:
            remark = f"Took the stakes {show(cell)}, which a spreadsheet made a date of, as {show(restored)}."
            self._table.remark(remark)
            return {"stakes": restored}
        big = None if cell else fields.get("big_blind")
        small = big and values.aside(row, "stakes", partial(values.amount, row, "small_blind"))
        return {"stakes": f"{small:.15g}/{big:.15g}"} if small else {}

    def _online(self, row: Row) -> str:
        cell = self._values.cell(row, "online")
        if is_word(cell, "yes", "no"):
            return "Online" if is_word(cell, "yes") == (self._values.title("online").lower() != "live") else "Live"
        place = self._values.cell(row, "place")
        cells = cell, self._values.cell(row, "kind"), place if is_word(place, "online") else ""
        return next((found for cell in cells if (found := only_topic(cell, "online", "live"))), "").title()


def _signed(kind: str, amount: float) -> float:
    """People write withdrawals with and without a minus."""
    return -abs(amount) if kind == "withdrawal" else amount
