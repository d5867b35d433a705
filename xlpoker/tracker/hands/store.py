"""The SQLite file of hands beside a tracker.

An import gathers its hands in a temporary database, the schema `main`, and sees the store as `kept`. It then saves in
three steps: the store takes the hands as a pending batch, the workbook is saved with the batch's name, and the batch is
made final. Whoever next finds a batch pending keeps or drops it as the workbook says, so the two are always in step.

Running totals are kept beside the hands, so that a small import never reads a large store.
"""

import json
import sqlite3
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from xlpoker.files import copy_access
from xlpoker.histories.statistics import STATISTICS
from xlpoker.refusal import RefusalError
from xlpoker.tracker.hands.rows import COLUMNS, Row
from xlpoker.tracker.workbook import locked

FORMAT_VERSION = 1
T = TypeVar("T")

_APPLICATION_ID = int.from_bytes(b"xlpk")
_QUARTER_HOUR = 900
_GROUPINGS = {
    "time": f"clock / {_QUARTER_HOUR}",
    "tournament": "tournament",
    "position": "position",
    "starting hand": "CASE WHEN game = 'holdem' THEN starting_hand END",
}
_TOTALS = {
    "hands": ("sum", "1"),
    "first": ("min", "clock"),
    "last": ("max", "clock"),
    "small_blind": ("max", "small_blind"),
    "net": ("sum", "net"),
    "all_in_ev": ("sum", "all_in_ev"),
    "at_showdown": ("sum", "net * showdown"),
    "rake": ("sum", "rake"),
    "net_squared": ("sum", "net * net"),
    "ev_squared": ("sum", "all_in_ev * all_in_ev"),
    **{name: ("sum", f"{name} IS 1") for name in STATISTICS},
    **{f"{name}_chances": ("sum", f"{name} IS NOT NULL") for name in STATISTICS},
}
"""How each is combined, and what one hand adds to it."""
_COMBINED = ", ".join(f"{combine}({name}) AS {name}" for name, (combine, _) in _TOTALS.items())
_LOGS = "hands", "tournaments", "files"
"""The tables that are only ever added to, so that a batch is their last rows."""
_SCHEMA = f"""
    BEGIN;
    PRAGMA $.application_id = {_APPLICATION_ID};
    PRAGMA $.user_version = {FORMAT_VERSION};
    CREATE TABLE $.hands({", ".join(COLUMNS)}, UNIQUE(site, id));
    CREATE INDEX $.by_result ON hands(stakes, net);
    CREATE INDEX $.by_call ON hands(stakes, call_ev) WHERE call_ev IS NOT NULL;
    CREATE TABLE $.tournaments(site, id, hand, clock, facts, UNIQUE(site, id, hand, facts));
    CREATE TABLE $.files(stamp UNIQUE);
    CREATE TABLE $.totals(grouping, stakes, key, {", ".join(_TOTALS)}, PRIMARY KEY(grouping, stakes, key));
    CREATE TABLE $.batch(name, pending, ends);
    INSERT INTO $.batch VALUES ('', NULL, NULL);
    COMMIT;
"""


def store_beside(tracker: Path) -> Path:
    return tracker.resolve().with_suffix(".hands.sqlite")


class Store:
    def __init__(self, tracker: Path, batch: str) -> None:
        """`batch` is the last one that the workbook took in."""
        self.tracker, self.path = tracker, store_beside(tracker)
        # The menu plans in one thread and saves in another, never at the same time.
        self._database = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self._database.row_factory = sqlite3.Row
        self._summed = 0
        self._totals: dict[tuple[str, bool], list[sqlite3.Row]] = {}
        with self.explaining():
            self._database.executescript("PRAGMA journal_mode = OFF;" + _SCHEMA.replace("$", "main"))
            self._attach(self.path if self.path.exists() and self.path.stat().st_size else ":memory:")
            if self._value("SELECT pending FROM kept.batch"):
                with locked(tracker):
                    self._settle(batch)
            self._last_batch = self._value("SELECT name FROM kept.batch")
        self.is_in_step = self._last_batch == batch

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise RefusalError(f"The hands in {self.path} couldn't be read or saved: {error}.") from error
        except sqlite3.DatabaseError as error:
            advice = "Move it out of its folder, and import your hand histories again."
            raise RefusalError(f"{self.path} is damaged, or is not a store of hands. {advice}") from error

    def _attach(self, path: Path | str) -> None:
        self._database.execute("ATTACH ? AS kept", [str(path)])
        if not self._value("SELECT count(*) FROM kept.sqlite_master"):
            self._database.executescript(_SCHEMA.replace("$", "kept"))
        if self._value("PRAGMA kept.application_id") != _APPLICATION_ID:
            raise sqlite3.DatabaseError
        if self._value("PRAGMA kept.user_version") > FORMAT_VERSION:
            raise RefusalError(f"{self.path} was written by a later xlpoker. Upgrade xlpoker to use it.")

    def _value(self, query: str, *values: object) -> Any:
        found = self._database.execute(query, values).fetchone()
        return found and found[0]

    @contextmanager
    def _transaction(self) -> Iterator[Callable[..., sqlite3.Cursor]]:
        with self._database:
            self._database.execute("BEGIN")
            yield self._database.execute

    def _settle(self, batch: str) -> None:
        _, pending, ends = self._database.execute("SELECT * FROM kept.batch").fetchone()
        if not pending:  # Its import was still running, and has finished.
            return
        with self._transaction() as execute:
            if pending == batch:
                self._sum_hands("kept", json.loads(ends)["hands"])
                execute("UPDATE kept.batch SET name = pending")
            else:
                for table in _LOGS:
                    execute(f"DELETE FROM kept.{table} WHERE rowid > ?", [json.loads(ends)[table]])
            execute("UPDATE kept.batch SET pending = NULL")

    def _sum_hands(self, schema: str, after: int) -> None:
        sums = ", ".join(f"{combine}({each})" for combine, each in _TOTALS.values())
        for grouping, key in _GROUPINGS.items():
            rows = f"SELECT '{grouping}', stakes, {key} AS key, {sums} FROM {schema}.hands NOT INDEXED"
            self._add_totals(schema, f"{rows} WHERE rowid > {after:d} AND key IS NOT NULL GROUP BY stakes, key")

    def _add_totals(self, schema: str, rows: str) -> None:
        merged = (
            f"{name} = {name} + excluded.{name}" if combine == "sum" else f"{name} = {combine}({name}, excluded.{name})"
            for name, (combine, _) in _TOTALS.items()
        )
        self._database.execute(f"INSERT INTO {schema}.totals {rows} ON CONFLICT DO UPDATE SET {', '.join(merged)}")

    def has_read(self, stamp: str) -> bool:
        return bool(self._value("SELECT 1 FROM kept.files WHERE stamp = ?", stamp))

    def gather(self, hands: Iterable[Row] = (), tournaments: Iterable[Row] = (), files: Iterable[Row] = ()) -> None:
        """Takes what the store lacks."""
        self._totals.clear()
        known = {"hands": (len(COLUMNS), "site = ?1 AND id = ?2"), "files": (1, "stamp = ?1")}
        known["tournaments"] = 5, "site = ?1 AND id = ?2 AND hand = ?3 AND facts = ?5"
        with self._transaction():
            for table, rows in zip(_LOGS, (hands, tournaments, files), strict=True):
                width, same = known[table]
                values = ", ".join(f"?{place + 1}" for place in range(width))
                is_new = f"NOT EXISTS (SELECT 1 FROM kept.{table} WHERE {same})"
                self._database.executemany(f"INSERT OR IGNORE INTO main.{table} SELECT {values} WHERE {is_new}", rows)

    def gathered(self, table: str = "hands") -> int:
        return int(self._value(f"SELECT max(rowid) FROM main.{table}") or 0)

    def totals(self, grouping: str, *, as_kept: bool = False) -> list[sqlite3.Row]:
        """A row for each stakes and key, in that order. `as_kept` leaves out this import."""
        if self._summed < self.gathered():
            self._sum_hands("main", self._summed)
            self._summed = self.gathered()
        if (grouping, as_kept) not in self._totals:
            rows = " UNION ALL ".join(f"SELECT * FROM {each}.totals WHERE grouping = ?1" for each in _schemas(as_kept))
            query = f"SELECT stakes, key, {_COMBINED} FROM ({rows}) GROUP BY stakes, key ORDER BY stakes, key"
            self._totals[grouping, as_kept] = self._database.execute(query, [grouping]).fetchall()
        return self._totals[grouping, as_kept]

    def select(self, query: str, values: Sequence[object] = (), *, as_kept: bool = False) -> Iterator[sqlite3.Row]:
        """The rows from the store, and then those from this import. `{}` in the query is the schema."""
        for schema in _schemas(as_kept):
            yield from self._database.execute(query.format(schema), values)

    def save_with(self, save_workbook: Callable[[str], T]) -> T:
        """`save_workbook` is given the batch's name."""
        batch = uuid.uuid4().hex
        with locked(self.tracker), self.explaining():
            self._database.execute("DETACH kept")
            self.path.touch(0o600)
            self._attach(self.path)
            if self._value("SELECT coalesce(pending, name) FROM kept.batch") != self._last_batch:
                raise RefusalError(f"Another import has just changed {self.path}, so nothing was written. Try again.")
            with self._transaction() as execute:
                ends = {table: self._value(f"SELECT max(rowid) FROM kept.{table}") or 0 for table in _LOGS}
                execute("UPDATE kept.batch SET pending = ?, ends = ?", [batch, json.dumps(ends)])
                for table in _LOGS:
                    execute(f"INSERT INTO kept.{table} SELECT * FROM main.{table}")
            saved = save_workbook(batch)
            copy_access(self.tracker, self.path)
            with self._transaction() as execute:
                self._add_totals("kept", "SELECT * FROM main.totals WHERE TRUE")
                execute("UPDATE kept.batch SET name = pending, pending = NULL")
        return saved


def _schemas(as_kept: bool) -> tuple[str, ...]:
    return ("kept",) if as_kept else ("kept", "main")
