"""A large tracker is millions of live objects, which Python's collector would go through again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_PASSES = 200_000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_PASSES, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)
