"""Most of what a hand says has been said before, so it is worked out once."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
_MOST_REMEMBERED = 1 << 14


class _Memo(dict[Key, Value]):
    def __init__(self, work: Callable[[Key], Value]) -> None:
        self._work = work

    def __missing__(self, key: Key) -> Value:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        value = self[key] = self._work(key)
        return value


def remembered(work: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """It forgets everything when full, which is quicker than keeping order as `lru_cache` does."""
    return _Memo(work).__getitem__
