"""How large a file we take on. Each limit is far above real use, and is checked before the slow work starts."""

import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

from xlpoker.refusal import RefusalError

MEGABYTE = 1_000_000
LARGEST_FILE = 50 * MEGABYTE
LARGEST_UNPACKED = 250 * MEGABYTE
"""Of a workbook, or of one file in a zip file."""
MOST_PARTS = 5_000
LARGEST_UNZIPPED = 5_000 * MEGABYTE
MOST_ZIPPED_FILES = 200_000
MOST_ROWS = 100_000
MOST_COLUMNS = 500
LONGEST_TEXT = 32_767
"""What a spreadsheet's cell holds."""
UNPACKING_ERRORS = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError
"""The last is for a password, or an unknown way of packing."""


def check_size(size: int, what: object, limit: int) -> None:
    if size > limit:
        raise RefusalError(
            f"{what} is {size / MEGABYTE:,.1f} MB, and the limit is {limit // MEGABYTE:,} MB. Split it up."
        )


def check_parts(count: int, what: object, limit: int) -> None:
    if count > limit:
        raise RefusalError(f"{what} has {count:,} parts inside, and the limit is {limit:,}.")


def open_archive(file: Path | BinaryIO, name: object, most_parts: int, largest: int) -> zipfile.ZipFile:
    """Nothing is unpacked yet. The sizes that an archive declares can be trusted: `zipfile` never reads past them."""
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError) as error:
        raise RefusalError(f"{name} is damaged, protected by a password, or not what its name says.") from error
    check_parts(len(parts := archive.infolist()), name, most_parts)
    check_size(sum(part.file_size for part in parts), f"Unpacked, {name}", largest)
    return archive


def check_rows(count: int, what: object) -> None:
    """`what` names the file or sheet that has, or would have, `count` rows."""
    if count > MOST_ROWS:
        raise RefusalError(f"{what} has more rows than the limit of {MOST_ROWS:,}. Split it into smaller files.")
