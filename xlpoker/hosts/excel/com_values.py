"""Cell values as they cross COM between Excel and Python.

Arguments are read raw. xlwings' default converter turns an error cell into a blank, which would take a default.
"""

from collections.abc import Callable, Sequence

from xlpoker.hosts.excel.long_text import LONGEST_IN_A_CELL, LONGEST_IN_A_MIXED_ARRAY, shortened, whole
from xlpoker.registry import NUM, VALUE, CellError, PokerError
from xlpoker.registry.boundary import MOST_CELLS, Result

ERROR_NUMBERS = {
    "#NULL!": 2000,
    "#DIV/0!": 2007,
    "#VALUE!": 2015,
    "#REF!": 2023,
    "#NAME?": 2029,
    "#NUM!": 2036,
    "#N/A": 2042,
    "#GETTING_DATA": 2043,
    "#SPILL!": 2045,
    "#CONNECT!": 2046,
    "#BLOCKED!": 2047,
    "#UNKNOWN!": 2048,
    "#FIELD!": 2049,
    "#CALC!": 2050,
}
"""Excel's XlCVError numbers, which VBA's `CVErr` takes."""

# Python can't send an error value, so it sends this and the number. As text, a missed one can't pass for an answer.
ERROR_MARK = "#xlpoker error "
# What the add-in sends in place of a reference that it won't read.
SEVERAL_AREAS = "#xlpoker several areas"
TOO_LARGE = "#xlpoker too large"

_CODES = {number: code for code, number in ERROR_NUMBERS.items()}
_ERROR_FACILITY = 0x800A  # pywin32 gives an error value as the signed integer 0x800A0000 + its number.
_REFUSALS = {
    SEVERAL_AREAS: (VALUE, "An argument joins several separate ranges, but it must be one block of cells."),
    TOO_LARGE: (NUM, f"An argument has more than {MOST_CELLS:,} cells; give a smaller block."),
}


def from_com(value: object) -> object:
    """An argument as the boundary takes it."""
    if isinstance(value, tuple | list):
        return [item if type(item) is float else from_com(item) for item in value]
    if isinstance(value, int) and value < 0 and (value + 2**32) >> 16 == _ERROR_FACILITY:
        return CellError(_CODES.get(value & 0xFFFF, VALUE))
    if isinstance(value, str) and value in _REFUSALS:
        return PokerError(*_REFUSALS[value])
    return whole(value) if isinstance(value, str) else value


def to_com(
    rows: Sequence[Sequence[Result]], write_error: Callable[[PokerError], str], *, makes_string_arrays: bool = True
) -> list[list[float | str]]:
    """Every number becomes a float: a large integer would arrive as a type that 32-bit VBA doesn't have.

    `makes_string_arrays` says that the VBA turns an array of nothing but text into one of Strings, as ours does.
    """
    is_text = makes_string_arrays and all(isinstance(cell, str) for row in rows for cell in row)
    longest = LONGEST_IN_A_CELL if is_text or len(rows) == len(rows[0]) == 1 else LONGEST_IN_A_MIXED_ARRAY

    def sent(cell: Result) -> float | str:
        if isinstance(cell, PokerError):
            return write_error(cell)
        return shortened(cell, longest) if isinstance(cell, str) else float(cell)

    return [list(map(sent, row)) for row in rows]


def marked(error: PokerError) -> str:
    return f"{ERROR_MARK}{ERROR_NUMBERS[error.code]}"
