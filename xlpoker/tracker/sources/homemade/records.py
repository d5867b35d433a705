"""Makes sessions and transfers of the rows of a home-made sheet."""

import datetime
from bisect import bisect
from contextlib import suppress
from functools import cache, lru_cache

from xlpoker.tracker.questions import Question, QuestionError, choice
from xlpoker.tracker.schema import Session, Transfer
from xlpoker.tracker.sources.cells import BadRowError, Cell, Row, has_no_value, is_empty, plain, show
from xlpoker.tracker.sources.columns import Columns
from xlpoker.tracker.sources.homemade.results import Amounts, read_result
from xlpoker.tracker.sources.homemade.timing import read_timing
from xlpoker.tracker.sources.labels import ask_meaning, meaning_given, read_currency
from xlpoker.tracker.sources.numbers import rough_value, tidy
from xlpoker.tracker.sources.stakes import big_blind, restore_stakes
from xlpoker.tracker.sources.words import MOVES, is_word, kind_of_label, kind_of_play, kind_of_title, kind_of_type

_PLAY = "buy_in", "fees", "rake", "rebuys", "cash_out", "prize", "bounties", "expenses", "rakeback", "profit", "loss"
MONEY = (*_PLAY, *MOVES)
_IF_IGNORED = " For ignore, delete the session in the tracker too."
_COUNTS = "bullets", "rebuy_count"


class RecordMaker:
    def __init__(self, columns: Columns, usual_kind: str) -> None:
        self._columns, self._reader, self._reading = columns, columns.reader, columns.reader.reading
        self._usual_kind = usual_kind
        self._type_of = cache(self._type_of_cell)
        self._money = [field for field in MONEY if field in self._reader.fields]
        self._is_signed = dict.fromkeys(self._money, True) | dict.fromkeys(("cash_out", "prize", *_COUNTS), False)
        self._is_signed["buy_in"] = all(max(column.numbers, default=0) <= 0 for column in columns.of("buy_in"))
        self._steps: dict[int, float] = {}
        self._opening = 0
        self._has_minuses = any(number < 0 for column in columns.of("profit") for number in column.numbers)
        # A sheet's name, or a title above some rows, says what those rows are.
        titles = [Row(0, [self._reader.sheet.title]), *(row for row in self._reader.sheet.rows if _is_title(row))]
        kinds = [(row.line, kind_of_title(" ".join(map(plain, row.cells)))) for row in titles]
        self._titles = [(line, kind) for line, kind in kinds if kind or not line]

    def prepare(self) -> None:
        """Settle what needs all of the rows."""
        reader = self._reader
        for column in self._columns.of("kind"):
            if column.cells and not any(self._type_of(cell) != "unknown" for cell in column.cells):
                ignore = column.as_field("ignore", f"{column} is not a column of types")
                raise QuestionError(ask_meaning(self._reading, plain(next(iter(column.cells))), ignore))
        running = [column.field for column in self._columns.of("running_total", "balance") if column.is_mapped]
        if running and "profit" not in reader.fields:
            self._take_steps(running[0])

    def _take_steps(self, field: str) -> None:
        """Each result is the change in a running total. A bankroll's first figure is what it started with."""
        levels = []
        for row in self._reader.rows:
            with suppress(BadRowError):  # The row is rejected in its turn.
                if (level := self._reader.amount(row, field, signed=True)) is not None:
                    levels.append((read_timing(self._reader, row)[0].date, row.line, level))
        levels = levels[::-1] if levels and levels[0][0] > levels[-1][0] else levels
        before = [0.0, *(level for *_, level in levels)]
        self._steps = {line: tidy(level - last) for (_, line, level), last in zip(levels, before, strict=False)}
        self._opening = levels[0][1] if levels and field == "balance" else 0

    def convert(self, row: Row) -> list[Session | Transfer]:
        reader = self._reader
        began, hours = read_timing(reader, row)
        kind = self._kind(row, hours)
        if kind == "ignore":
            return []
        amounts = self._amounts(row, kind)
        currency = read_currency(reader, row, [field for field in self._money if amounts.get(field)])
        rate, notes = reader.rate(row, "rate", by_program=False), self._notes(row)
        played = [amounts[field] for field in _PLAY if amounts.get(field)]
        moves = [_signed(field, amounts[field]) for field in MOVES if amounts.get(field)]
        if kind in MOVES and not moves:
            if len(set(map(abs, played))) != 1 or (kind == "transfer" and not amounts.get("profit")):
                raise BadRowError(f"it is a {kind}, but it doesn't hold one clear amount")
            moves = [_signed(kind, amounts.get("profit") or played[0])]
        records: list[Session | Transfer] = [
            Transfer(began.date, amount, currency, rate, notes, key=reader.origin(row, "" if kind in MOVES else str(i)))
            for i, amount in enumerate(moves)
        ]
        if kind in MOVES or (moves and not played and not hours):
            return records
        if not (played or hours or began.time) and self._is_unplayed(row, amounts):
            self._reading.remark(f"Left out rows that have a date but no play, such as line {row.line}.", "unplayed")
            return []

        result = read_result(reader, row, amounts)
        finish, of = reader.position(row, "finish")
        entrants = of or reader.position(row, "entrants")[0]
        is_likely = (
            finish or entrants or amounts.get("bounties") or ("prize" in reader.fields and "cash_out" not in amounts)
        )
        is_tournament = kind == "tournament" or (not kind and bool(is_likely))
        if not kind and not is_tournament:
            self._reading.remark("Counted rows that don't name a tournament as cash games.")
        stakes = self._stakes(row, began.date)
        session = Session(
            date=began.date,
            start=began.start,
            kind="Tournament" if is_tournament else "Cash",
            game=reader.label(
                row, "game" if self._type_of(reader.cell(row, "kind")) or "game" in reader.fields else "kind"
            ),
            place=reader.label(row, "place") or reader.label(row, "network"),
            stakes=stakes,
            big_blind=None if is_tournament else abs(self._aside(row, "big_blind") or 0) or big_blind(stakes),
            **result._asdict(),
            expenses=abs(amounts.get("expenses", 0)) or None,
            rakeback=abs(amounts.get("rakeback", 0)) or None,
            all_in_ev=self._aside(row, "all_in_ev"),
            hours=hours,
            hands=reader.position(row, "hands")[0],
            currency=currency,
            rate=rate,
            finish=finish,
            entrants=entrants,
            notes=notes,
            key=reader.origin(row, reader.title("profit") if self._reading.layout == "home game" else ""),
        )
        return [session, *records]

    def _amounts(self, row: Row, kind: str) -> Amounts:
        reader, amounts = self._reader, {}
        for field, is_signed in self._is_signed.items():
            if field not in reader.fields:
                continue
            if _is_nothing(field, reader.cell(row, field)):
                amounts[field] = 0.0
            elif (amount := reader.amount(row, field, signed=is_signed)) is not None:
                amounts[field] = abs(amount) if field == "buy_in" else amount
        if row.line in self._steps:
            moved = sum(_signed(field, amounts.get(field, 0)) for field in MOVES if self._opening)
            amounts["profit"] = tidy(self._steps[row.line] - moved)
        if amounts.get("profit") and kind not in MOVES and not is_empty(word := reader.cell(row, "outcome")):
            amounts["profit"] = self._with_sign(amounts["profit"], plain(word))
        return amounts

    def _with_sign(self, profit: float, word: str) -> float:
        """Some sheets give the size of the result in one column and its sign in another."""
        (column, *_), given = self._columns.of("outcome"), meaning_given(self._reading, word)
        sign = {"win": 1, "loss": -1}.get(given) or column.signs.get(word) or (-1 if word in "-–" else None)
        if sign is None and not self._has_minuses:
            choices = tuple(choice(f"A {meaning}", "--type", f"{word}={meaning}") for meaning in ("win", "loss"))
            question = Question(f"{self._reading.name}: what is {show(word)} under {column}?", choices)
            self._reading.offer(question)
            raise BadRowError(f"{column.title} is {show(word)}, which is not a known word. {question.advice[:-1]}")
        if sign == 1 and profit < 0:
            raise BadRowError(f"{column.title} is {show(word)}, but {self._reader.title('profit')} is below 0")
        return profit if sign is None else sign * abs(profit)

    def _type_of_cell(self, cell: Cell) -> str:
        return meaning_given(self._reading, cell) or kind_of_type(cell)

    def _kind(self, row: Row, hours: float | None) -> str:
        reader = self._reader
        field = "game" if kind_of_label(reader.cell(row, "game")) == "other" else "kind"
        cell = reader.cell(row, field)
        if row.line == self._opening:
            return "deposit"
        if (kind := self._type_of(cell)) in ("unknown", "other"):
            question = ask_meaning(self._reading, plain(cell))
            self._reading.offer(question)
            what = "not a known type" if kind == "unknown" else "neither poker nor a transfer"
            raise BadRowError(f"{reader.title(field)} is {show(cell)}, which is {what}. {question.advice[:-1]}")
        return kind if kind not in ("", "win", "loss") else self._kind_by_labels(row, hours)

    def _kind_by_labels(self, row: Row, hours: float | None) -> str:
        reader = self._reader
        # "Bonus" or "deposit next week" in the note of a session says nothing of the row.
        for cell in () if hours else row.cells[: reader.width]:
            if isinstance(cell, str) and cell[:1].isalpha() and (kind := self._kind_of_label(row, cell)):
                return kind
        if not has_no_value(name := reader.cell(row, "tournament")):
            return "cash" if is_word(name, "no") or kind_of_type(name) == "cash" else "tournament"
        for field in "game", "stakes", "name":
            if kind := kind_of_play(reader.cell(row, field)):
                return kind
        return self._titles[bisect(self._titles, (row.line,)) - 1][1] or self._usual_kind

    def _kind_of_label(self, row: Row, cell: str) -> str:
        kind = meaning_given(self._reading, cell) or kind_of_label(cell)
        if kind == "other" or (not kind and kind_of_type(cell) in MOVES):
            question = ask_meaning(self._reading, plain(cell))
            self._reading.offer(question)
            self._reader.warn(
                row, f"{show(cell)} was counted as play. {question.advice}{_IF_IGNORED}", "rows that may not be play"
            )
        return "" if kind in ("other", "win", "loss") else kind

    def _notes(self, row: Row) -> str:
        name = self._reader.cell(row, "tournament")
        is_flag = name == "" or is_word(name, "yes") or is_word(name, "no")
        return self._reader.text(
            row, *("name", "number", "notes") if is_flag else ("tournament", "name", "number", "notes")
        )

    def _is_unplayed(self, row: Row, amounts: Amounts) -> bool:
        """A day in a calendar that was filled in ahead, where a formula may show a profit of 0."""
        is_worked_out = "profit" not in amounts or self._reader.fields.keys() >= {"buy_in", "cash_out"}
        others = self._columns.of("", "buy_in", "cash_out", "prize", "place", "game", "stakes", "tournament", "name")
        cells = [(column.field, row.at(column.index)) for column in others]
        return is_worked_out and all(has_no_value(cell) or not (field or rough_value(cell)) for field, cell in cells)

    def _aside(self, row: Row, field: str) -> float | None:
        if field not in self._reader.fields:
            return None
        return self._reader.if_readable(
            row, self._reader.title(field), lambda: self._reader.amount(row, field, signed=True)
        )

    def _stakes(self, row: Row, date: datetime.date) -> str:
        cell = self._reader.cell(row, "stakes")
        restored = restore_stakes(cell, date) if cell else ""
        if restored is None:
            return self._reader.label(row, "stakes")
        if restored:
            self._reading.remark(
                f"Took the stakes {show(cell)}, which a spreadsheet made a date of, as {restored}.", restored
            )
        elif cell:
            self._reader.warn(
                row, f"a spreadsheet made the date {show(cell)} of the stakes, so they are left empty.", "stakes"
            )
        return restored


@lru_cache(maxsize=1 << 13)
def _is_nothing(field: str, cell: Cell) -> bool:
    """A free buy-in, or the dash that accountants write for a prize of 0."""
    if field == "buy_in":
        return isinstance(cell, str) and cell[:1].isalpha() and is_word(cell, "free")
    return field in ("cash_out", "prize") and plain(cell) in ("-", "–", "—")


def _is_title(row: Row) -> bool:
    filled = [cell for cell in row.cells[:3] if cell != ""]
    return len(filled) == 1 and isinstance(filled[0], str) and filled[0][0].isalpha() and not any(row.cells[3:])


def _signed(kind: str, amount: float) -> float:
    """People write withdrawals with and without a minus."""
    return -abs(amount) if kind == "withdrawal" else amount
