"""The hidden sheet that holds a workbook's engine blocks.

In the addin edition each is an array formula. In the portable one it is precomputed and stored with the
inputs that it was computed for, so that a sentence takes its place as soon as one of them differs.
"""

import ast
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.formula import ArrayFormula

from xlpoker.formulas.text import literal
from xlpoker.registry import NA, PokerError, find_function
from xlpoker.registry.boundary import call_from_cell
from xlpoker.registry.cells import Grid
from xlpoker.templates.kit.book import Book
from xlpoker.templates.kit.calculator import Calculator
from xlpoker.templates.kit.engine import NO_ADDIN, SHEET, EngineBlock

_LITERAL = re.compile(r'-?[\d.]+|"[^"]*"')


class _Answer(NamedTuple):
    given: dict[str, Grid]
    status: str
    rows: Grid


def _read_arguments(block: EngineBlock, read: Callable[[str], Grid]) -> dict[str, Grid]:
    return {text: read(text) for text in block.arguments if text and not _LITERAL.fullmatch(text)}


def _answer(block: EngineBlock, given: dict[str, Grid]) -> _Answer:
    args = [given[text] if text in given else ast.literal_eval(text or "None") for text in block.arguments]
    rows = call_from_cell(find_function(block.name), args)
    if isinstance(failure := rows[0][0], PokerError):
        return _Answer(given, failure.message, [[failure.code] * block.columns] * block.rows)
    return _Answer(given, "", rows)


class EngineSheet:
    def __init__(self, book: Book) -> None:
        self.page = book.hidden_page(SHEET)
        self._free_row = book.free_engine_row

    def compute(self, calculator: Calculator, read: Callable[[str], Grid]) -> None:
        """Store every block's result as constants, given a way to read the cells that an argument names."""
        blocks = self.page.book.engine_blocks
        answers: dict[int, _Answer] = {}
        # Each round settles at least one more link of a chain.
        for _ in range(len(blocks) + 1):
            inputs = {block.top: _read_arguments(block, read) for block in blocks}
            changed = [
                each for each in blocks if each.top not in answers or answers[each.top].given != inputs[each.top]
            ]
            for block in changed:
                answers[block.top] = answer = _answer(block, inputs[block.top])
                calculator.put(SHEET, block.top, [[""] * block.columns] * block.rows)  # It may have held more.
                calculator.put(SHEET, block.top - 1, [[block.name, answer.status], *answer.rows])
            if not changed or not any(block.chained for block in blocks):
                break
            calculator.recalculate()
        for block in blocks:
            self._store(block, answers[block.top])

    def _store(self, block: EngineBlock, answer: _Answer) -> None:
        given, status, rows = answer
        if status and not block.chained:
            raise ValueError(f"the worked example fails: {status}")
        if len(rows) > block.rows or len(rows[0]) > block.columns:
            raise ValueError(f"{block.name} gives {len(rows)}×{len(rows[0])}, more than its block holds")
        portable = self.page.book.edition == "portable"
        self._write(block.top, [[None if portable else NA] * block.columns] * block.rows)
        self._write(block.top, rows)
        self._write(block.top - 1, [[f"{block.name}, precomputed" if portable else block.name]])
        self.page.put(f"B{block.top - 1}", f"={self._staleness(given, status) if portable else literal(status)}")
        # ironcalc alone tells a number from its copy in the file, which has a digit less.
        self.page.stand_in(f"B{block.top - 1}", f"={literal(status)}")

    def go_live(self, block: EngineBlock) -> None:
        """Put the call itself in place of its precomputed result."""
        arguments = ",".join(block.arguments)
        span = f"A{block.top}:{get_column_letter(block.columns)}{block.top + block.rows - 1}"
        self.page.sheet[f"A{block.top}"] = ArrayFormula(span, f"={block.name}({arguments})")
        explain = f"IFERROR(POKER_EXPLAIN({literal(block.name)},{arguments}),{literal(NO_ADDIN)})"
        self.page.put(f"B{block.top - 1}", f'=IF(ISERROR(A{block.top}),{explain},"")')

    def _staleness(self, given: dict[str, Grid], status: str) -> str:
        differences = []
        for text, grid in given.items():
            self._write(self._free_row, [[f"Computed for {text}"]])
            top, self._free_row = self._free_row + 1, self._free_row + len(grid) + 2
            self._write(top, grid)
            kept = f"$A${top}:${get_column_letter(len(grid[0]))}${top + len(grid) - 1}"
            differences.append(f'SUMPRODUCT(--({text}&""<>{kept}&""))')
        return f"IF(IFERROR({'+'.join(differences) or 0},1)=0,{literal(status)},{literal(self.page.book.stale)})"

    def _write(self, top: int, grid: Sequence[Sequence[object]]) -> None:
        for row, values in enumerate(grid, top):
            for column, value in enumerate(values, 1):
                if isinstance(value, PokerError):
                    raise ValueError(f"the worked example fails: {value}")
                self.page.put(f"{get_column_letter(column)}{row}", None if value == "" else value)
