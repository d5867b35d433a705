"""Notes the calls that fail while one cell is calculated again, with the very arguments that the cell gives them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from xlpoker.registry import Function, PokerError
from xlpoker.registry.boundary import Result, call_from_cell


class FailedCall(NamedTuple):
    function: Function
    rows: list[list[Result]]


_watchers: list[list[FailedCall]] = []


@contextmanager
def watch() -> Iterator[list[FailedCall]]:
    _watchers.append([])
    try:
        yield _watchers[-1]
    finally:
        _watchers.pop()


def watched_call(function: Function, args: Sequence[object]) -> list[list[Result]]:
    """`call_from_cell`, for a host that has the Poker menu."""
    rows = call_from_cell(function, args)
    if _watchers and any(isinstance(cell, PokerError) for row in rows for cell in row):
        _watchers[-1].append(FailedCall(function, rows))
    return rows
