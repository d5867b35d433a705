"""The ways in which a tracker can't be worked on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lxml import etree
from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import TranslatorError

from xlpoker.refusal import RefusalError
from xlpoker.tracker.limits import UNPACKING_ERRORS

_READING = etree.XMLSyntaxError, TokenizerError, TranslatorError, ValueError, LookupError, OverflowError


class CannotKeepError(RefusalError):
    """Writing would lose or alter something of the user's, so nothing was written."""


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """While a file is worked on, turn whatever malformed content or a lack of memory raises into a refusal."""
    try:
        yield
    except (MemoryError, *UNPACKING_ERRORS, *_READING) as error:
        if isinstance(error, MemoryError) or getattr(error, "code", None) == etree.ErrorTypes.ERR_NO_MEMORY:
            raise RefusalError(
                f"There isn't enough memory to work on {path}, so it was left as it is. Close other programs, and "
                "try again."
            ) from None
        raise RefusalError(
            f"{path} is damaged, or no xlsx workbook ({error}), and was left as it is. Open it in a spreadsheet "
            f"program and save it as xlsx without a password, or go back to a copy in {path.stem}-backups."
        ) from error
