"""Hand histories as the bytes of a file."""

from collections.abc import Iterator
from typing import BinaryIO

import chardet

from xlpoker.histories import summaries
from xlpoker.histories.model import Contents
from xlpoker.histories.reading import read_text, tidy
from xlpoker.histories.sites import HEADED, LAYOUTS
from xlpoker.refusal import RefusalError

PIECE = 1 << 19
LARGEST_PIECE = 50 << 20
"""A file of text may be of any length, but XML, a log or UTF-16 is read whole."""
_SEARCHED = 1 << 14
_ENCODINGS = "utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"


def _text(content: bytes) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"]
    # A file that is still being written may end within a letter.
    return content.decode(encoding or "utf-8", errors="replace")


def is_history(start: bytes) -> bool:
    """Whether a file that starts so holds hands or tournament summaries. 64 KB are enough to tell."""
    text = tidy(_text(start))
    return any(mark.search(text) for mark in (*(layout.start for layout in LAYOUTS), *summaries.STARTS))


def read_file(content: bytes, player: str = "", first_line: int = 1) -> Contents:
    return read_text(_text(content), player, first_line)


def pieces(stream: BinaryIO) -> Iterator[tuple[bytes, int]]:
    """A file in parts that can be read alone, each with the number of its first line."""
    piece, line = bytearray(), 1
    while block := stream.read(PIECE):
        piece += block
        end = piece[-_SEARCHED:].decode("latin-1") if len(block) == PIECE else ""
        starts = [found.start() for layout in HEADED for found in layout.starts(end) if "\n" in end[: found.start()]]
        if starts:
            cut = len(piece) - len(end) + end.rfind("\n", 0, max(starts)) + 1
            yield bytes(piece[:cut]), line
            line += piece.count(b"\n", 0, cut)
            del piece[:cut]
        elif len(piece) > LARGEST_PIECE:
            raise RefusalError(
                f"The file goes on for more than {LARGEST_PIECE >> 20} MB without a break between hands."
            )
    yield bytes(piece), line
