import functools
from contextlib import ExitStack

import pytest

from tests.support.open_book import OpenBook


@pytest.fixture(scope="module")
def opened():
    """`opened(name, edition)` is a workbook that a file's tests share. Each starts with `type`, which resets it."""
    with ExitStack() as books:
        open_once = functools.cache(lambda name, edition: books.enter_context(OpenBook(name, edition)))
        yield lambda name, edition="portable": open_once(name, edition)
