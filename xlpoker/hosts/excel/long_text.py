"""Text that is too long for the array that holds it.

Excel takes long text from VBA alone, or in an array of nothing but text. If an array that mixes text with numbers or
errors holds over 255 characters in one cell, every cell shows #VALUE!. Such a cell gets the start of its text and a
tag, and a function that is given the tagged text reads the whole of it again.
"""

import hashlib
import re

from xlpoker.registry import VALUE, PokerError

LONGEST_IN_A_MIXED_ARRAY = 255
LONGEST_IN_A_CELL = 32_767

_MOST_KEPT = 2_000
_TAG = re.compile(r"… \[[\d,]+ characters in all, #([0-9a-f]{12})\]\Z")

_whole_texts: dict[str, str] = {}


def shortened(text: str, longest: int) -> str:
    """The text if it fits, or else a start and a tag that no range or list of cards can be mistaken for."""
    units = text.encode("utf-16-le", "surrogatepass")  # Excel counts in these.
    if len(units) <= 2 * longest:
        return text
    key = hashlib.sha256(units).hexdigest()[:12]
    _whole_texts.pop(key, None)
    _whole_texts[key] = text
    if len(_whole_texts) > _MOST_KEPT:
        del _whole_texts[next(iter(_whole_texts))]
    tag = f"… [{len(text):,} characters in all, #{key}]"
    return units[: 2 * (LONGEST_IN_A_MIXED_ARRAY - len(tag))].decode("utf-16-le", "ignore") + tag


def whole(text: str) -> str | PokerError:
    """The text that `shortened` stands for. Any other text is itself."""
    tag = _TAG.search(text) if text.endswith("]") else None
    if not tag:
        return text
    known = _whole_texts.get(tag[1])
    if known is not None and shortened(known, LONGEST_IN_A_MIXED_ARRAY) == text:  # A formula may have added to it.
        return known
    return PokerError(
        VALUE,
        "An argument is only the start of a text that was too long for Excel to show in a table. Refer to the "
        "table's own cell, with nothing added, and press Ctrl+Alt+F9 to work the table out again.",
    )
