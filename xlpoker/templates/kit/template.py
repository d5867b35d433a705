"""The declaration of a workbook."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from xlpoker.templates.kit.book import Book


class Template(NamedTuple):
    name: str
    title: str
    purpose: str
    """One sentence, for the About sheet and for `xlpoker build`."""
    draw: Callable[[Book], None]
    modelled: Sequence[str]
    not_modelled: Sequence[str]
    format_version: int = 1
    needs: str = ""
    """Set where the workbook exists to call the functions by name: what it needs, whatever the edition."""
    stores_values: bool = True
    has_addin_edition: bool = True
    """False where one file serves as both editions."""
    finish: Callable[[dict[str, bytes]], None] | None = None
    """Edits the file's parts once the values are stored, for what would be too slow through openpyxl."""
