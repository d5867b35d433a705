"""Hands out of the store: all of them for an export, or one for a review."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from xlpoker.histories.model import Hand
from xlpoker.histories.reading import read_hand
from xlpoker.histories.statistics import STATISTICS
from xlpoker.refusal import RefusalError
from xlpoker.tracker.export import protect
from xlpoker.tracker.hands.rows import COLUMNS, text_of
from xlpoker.tracker.hands.store import Store, store_beside
from xlpoker.tracker.workbook import open_tracker

MEMORY = "hands"
"""Where among a tracker's answers it remembers its hands."""
_IN_BIG_BLINDS = {"net", "all_in_ev", "rake", "pot", "call_pot", "call_amount", "call_ev"}
_EXPORTED = [name for name in COLUMNS if name not in ("stakes", "clock", "text")]
_ANY_TEXT = {"table_name", "player"}


@contextmanager
def _opened(tracker: Path) -> Iterator[Store]:
    memory = open_tracker(tracker).answers.get(MEMORY, {})
    if memory and not store_beside(tracker).exists():
        advice = "Put it back beside the tracker, or import your hand histories again."
        raise RefusalError(f"The hands are kept in {store_beside(tracker)}, which is missing. {advice}")
    with closing(Store(tracker, memory.get("batch", ""))) as store, store.explaining():
        yield store


def hands_as_csv(tracker: Path) -> tuple[bytes, int]:
    """With the number of hands."""
    content = io.BytesIO()
    text = io.TextIOWrapper(content, "utf-8-sig", newline="", write_through=True)
    writer, count = csv.writer(text), 0
    with _opened(tracker) as store:
        writer.writerow(_EXPORTED)
        for row in store.select(f"SELECT {', '.join(_EXPORTED)} FROM {{}}.hands ORDER BY clock, site, id"):
            writer.writerow(_exported(name, row[name], row["big_blind"]) for name in _EXPORTED)
            count += 1
    return content.getvalue(), count


def _exported(name: str, value: str | float | None, big_blind: int) -> str:
    if value is None:
        # VPIP and PFR are a yes or no for each hand. The other statistics are empty where there was no chance.
        return "0" if name in list(STATISTICS)[:2] else ""
    if isinstance(value, str):
        return protect(value) if name in _ANY_TEXT or not value[:1].isalnum() else value
    scale = big_blind / 100 if name in _IN_BIG_BLINDS else 0.01 if name.endswith("_blind") else 1
    return f"{round(value * scale, 4) + 0.0:.15g}"


def hand_in_row(tracker: Path, values: Sequence[str]) -> Hand | None:
    """The hand that a row of a Play sheet lists, if it lists one."""
    site, _, hand = "".join(values[:1]).partition(" ")
    with _opened(tracker) as store:
        found = list(store.select("SELECT text, player FROM {}.hands WHERE site = ? AND id = ?", [site, hand]))
    return read_hand(text_of(found[0]["text"]), found[0]["player"]) if found else None
