"""The answers that a tracker keeps, so that the next file with the same headings asks nothing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from xlpoker.tracker.options import Options

Saved: TypeAlias = dict[str, dict[str, Any]]
"""Options as JSON, by topic."""

_OF_ONE_FILE = "year", "cents", "ignore_total"


def recall(saved: Saved, topics: Sequence[str], given: Options) -> Options:
    """`topics` stand for the headings, and for one file that has them. A column that is given replaces a saved one."""
    usual, *own = (saved.get(topic, {}) for topic in topics)
    said = {name: value for name, value in usual.items() if name not in _OF_ONE_FILE} | (own[0] if own else {})
    earlier = Options(**{name: tuple(value) if isinstance(value, list) else value for name, value in said.items()})  # type: ignore[arg-type]
    replaced = set(given.columns.values()) & {"date", "profit", "buy_in", "cash_out", "hours", "kind", "player"}
    columns = {name: meaning for name, meaning in earlier.columns.items() if meaning not in replaced}
    return replace(earlier, columns=columns) | given


def remember(saved: Saved, topics: Sequence[str], answers: Options) -> None:
    own = {name: value for name, value in answers.said().items() if name in _OF_ONE_FILE}
    for topic, said in zip(topics, (recall(saved, topics[:1], answers).said(), own), strict=False):
        if said:
            saved[topic] = saved.get(topic, {}) | said
