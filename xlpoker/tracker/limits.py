"""How large a file we take on. Each limit is far above real use, and is checked before the slow work starts."""

import zipfile
from pathlib import Path

from xlpoker.refusal import RefusalError

MEGABYTE = 1_000_000
LARGEST_FILE = 50 * MEGABYTE
LARGEST_UNPACKED = 250 * MEGABYTE
MOST_PARTS = 5_000
MOST_ROWS = 100_000
TITLE_ROWS = 100
"""The header is looked for in this many rows, not counting empty ones."""
MOST_COLUMNS = 500
LONGEST_TEXT = 32_767
"""What a spreadsheet's cell holds."""
LONGEST_LINE = 5_000_000
MOST_LINES = 1_100_000
"""Of a text file, with the empty ones: a spreadsheet may save all of its 1,048,576 rows."""


def check_size(path: Path) -> None:
    size = path.stat().st_size
    if size > LARGEST_FILE:
        raise RefusalError(
            f"{path} is {size / MEGABYTE:,.1f} MB, and the limit is {LARGEST_FILE // MEGABYTE} MB. "
            "Split it into smaller files."
        )


def check_archive(path: Path) -> None:
    """Refuse an xlsx file that is too large, packed or unpacked, or isn't an archive, without unpacking it.

    The sizes that the archive declares can be trusted: `zipfile` never reads past them.
    """
    check_size(path)
    try:
        with zipfile.ZipFile(path) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError) as error:
        raise RefusalError(
            f"{path} is not an xlsx workbook, or it is damaged or protected by a password. "
            "Open it in a spreadsheet program and save it as xlsx, without a password."
        ) from error
    if len(parts) > MOST_PARTS:
        raise RefusalError(f"{path} has {len(parts):,} parts inside, and the limit is {MOST_PARTS:,}.")
    unpacked = sum(part.file_size for part in parts)
    if unpacked > LARGEST_UNPACKED:
        raise RefusalError(
            f"{path} unpacks to {unpacked / MEGABYTE:,.1f} MB, and the limit is {LARGEST_UNPACKED // MEGABYTE} MB. "
            "Delete unused rows, sheets or pictures, or split it into smaller files."
        )


def check_rows(count: int, what: object) -> None:
    """`what` names the file or sheet that has, or would have, `count` rows."""
    if count > MOST_ROWS:
        raise RefusalError(f"{what} has more rows than the limit of {MOST_ROWS:,}. Split it into smaller files.")


def check_lines(lines: list[str], name: str) -> None:
    if len(lines) > MOST_LINES:
        raise RefusalError(
            f"{name} has over {MOST_LINES:,} lines, and the limit is {MOST_ROWS:,} rows. Split it into smaller files."
        )
    if max(map(len, lines), default=0) > LONGEST_LINE:
        raise RefusalError(f"{name} has a line longer than the limit of {LONGEST_LINE:,} characters.")
