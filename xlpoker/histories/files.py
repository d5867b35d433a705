"""Hand histories as the bytes of a file. xlwings Lite imports this module, but lacks what its functions import."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import BinaryIO

from xlpoker.histories import summaries
from xlpoker.histories.model import Contents
from xlpoker.histories.reading import ANY_SITE, read_text, starts_in, tidy
from xlpoker.histories.sites import pokernow
from xlpoker.refusal import RefusalError

PIECE = 1 << 20
LARGEST_PIECE = 50 << 20
"""A file of text may be of any length, but XML, a log or UTF-16 is read whole."""
_SEARCHED = 1 << 14


def _text(content: bytes) -> str:
    from xlpoker.files import text_from_bytes

    return text_from_bytes(content, errors="replace")  # A file that is still being written may end within a letter.


def is_history(start: bytes) -> bool:
    """Whether a file that starts so holds hands or tournament summaries. 64 KB are enough to tell."""
    text = tidy(_text(start))
    return ANY_SITE in text or pokernow.START in text or any(starts_in(text)) or any(summaries.starts_in(text))


def read_file(content: bytes, player: str = "", first_line: int = 1) -> Contents:
    return read_text(_text(content), player, first_line)


def pieces(stream: BinaryIO, name: str = "The file") -> Iterator[tuple[bytes, int]]:
    """A file in parts that can be read alone, each with the number of its first line."""
    piece, line = bytearray(), 1
    while block := stream.read(PIECE):
        piece += block
        end = piece[-_SEARCHED:].decode("latin-1") if len(block) == PIECE else ""
        starts = [found.start() for found in starts_in(end) if "\n" in end[: found.start()]]
        if starts:
            cut = len(piece) - len(end) + end.rfind("\n", 0, max(starts)) + 1
            yield bytes(piece[:cut]), line
            line += piece.count(b"\n", 0, cut)
            piece[:cut] = BOM_UTF8 if piece.startswith(BOM_UTF8) else b""  # It saves working out the encoding again.
        elif len(piece) > LARGEST_PIECE:
            raise RefusalError(f"{name} goes on for more than {LARGEST_PIECE >> 20} MB without a break between hands.")
    yield bytes(piece), line
