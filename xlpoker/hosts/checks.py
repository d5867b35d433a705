"""What `xlpoker doctor` reports about each link in a host's chain."""

import sys
from typing import NamedTuple

from xlpoker.version import __version__


class Check(NamedTuple):
    link: str
    ok: bool
    found: str
    mend: str = ""


def stop_unless_current(addin_version: str) -> None:
    """An add-in of another version could get an answer wrong. Each says what to do when its Python won't start."""
    if addin_version != __version__:
        sys.exit(f"The add-in was made by another version of xlpoker than {__version__}. Install xlpoker again.")
