"""Reads files of hands into rows, on two cores when there is enough to read."""

import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import NamedTuple

from xlpoker.histories import files
from xlpoker.histories.model import Refusal
from xlpoker.histories.reading import no_garbage_collection
from xlpoker.refusal import RefusalError
from xlpoker.tracker.hands.rows import COLUMNS, Row, clock_of, row_of
from xlpoker.tracker.hands.sessions import tournament_row
from xlpoker.tracker.inputs import Input

_BYTES_WORTH_A_PROCESS = 8_000_000
_MOST_HELPERS = 1
"""Each has its own copy of the equity tables, and a second would take an import past 300 MB."""
_QUEUED_FOR_A_HELPER = 3
_STAKES = COLUMNS.index("stakes")


class Piece(NamedTuple):
    """What a file, or a part of a large one, holds."""

    size: int
    hands: list[Row]
    stakes: set[str]
    tournaments: list[Row]
    refusals: list[Refusal]
    on_the_sites_word: int
    candidates: list[str]
    """Who the player may be, if that must be asked."""


def read_pieces(inputs: Sequence[Input], players: Sequence[str]) -> Iterator[tuple[Input, Piece]]:
    """In no fixed order."""
    helpers = min((os.cpu_count() or 1) - 1, _MOST_HELPERS, sum(each.size for each in inputs) // _BYTES_WORTH_A_PROCESS)
    queued: deque[tuple[Input, Future[Piece]]] = deque()
    # The pool starts no process until it is given work.
    pool = ProcessPoolExecutor(helpers or 1, multiprocessing.get_context("spawn"), _end_with_parent)
    try:
        for source in inputs:
            with source.open() as stream:
                for content, line in files.pieces(stream, source.name):
                    while queued and queued[0][1].done():
                        yield queued[0][0], queued.popleft()[1].result()
                    if len(queued) < helpers * _QUEUED_FOR_A_HELPER:
                        queued.append((source, pool.submit(_read, content, line, players)))
                    else:
                        yield source, _read(content, line, players)
        yield from ((source, future.result()) for source, future in queued)
    except BrokenExecutor:
        raise RefusalError("A process that was reading hands was ended, so nothing was imported. Try again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """A helper would otherwise wait for ever after its import is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


@no_garbage_collection()
def _read(content: bytes, line: int, players: Sequence[str]) -> Piece:
    found = files.read_file(content, "", line)
    for player in players:
        if found.candidates and (theirs := files.read_file(content, player, line)).hands:
            found = theirs._replace(candidates=[])
    rows = [row_of(hand) for hand in found.hands]
    tournaments = [tournament_row(summary) for summary in found.tournaments]
    tournaments += (
        tournament_row(hand.tournament, hand.id, clock_of(hand.time, hand.zone))
        for hand in found.hands
        if hand.tournament
    )
    noted = sum(bool(hand.note) for hand in found.hands)
    return Piece(
        len(content), rows, {str(row[_STAKES]) for row in rows}, tournaments, found.refusals, noted, found.candidates
    )
