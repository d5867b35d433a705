"""Hair-thin columns that keep AutoInput away from typed text.

As one types, Calc's AutoInput and Excel's AutoComplete finish the text from other cells of the same column, so a typed
QQ+ silently becomes a neighbour's QQ+,AK. A merged cell belongs to its first column. Inputs that begin in different
columns of a gutter therefore look as if they stood in one column, but have nothing to be completed from.
"""

from openpyxl.utils import get_column_letter

_ONE_PIXEL = 0.15


class Gutter:
    def __init__(self, first_column: int, inputs: int) -> None:
        """`first_column` counts from 1. It is kept for the headers and figures that span the gutter."""
        self.first = get_column_letter(first_column)
        self.widths = [_ONE_PIXEL] * (inputs + 1)
        self._free = list(range(first_column + 1, first_column + 1 + inputs))

    def take(self) -> tuple[str, str]:
        """The column where a label must end, and the next one, where its input begins.

        Each is to the left of the last, so that Enter moves from an input into the one below it, not into its label.
        """
        column = self._free.pop()
        return get_column_letter(column - 1), get_column_letter(column)
