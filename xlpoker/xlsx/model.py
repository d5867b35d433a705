"""Figures that are declared as formulas alone. The one declaration gives a sheet's formulas and their stored values.

A formula reads a figure or a defined name by its name, and a whole column as block.column. In a block's own formulas,
`column` is its cell in the same row, `above.column` and `below.column` are the neighbours, and `index` counts from 1.
"""

import datetime
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import WINDOWS_EPOCH

from xlpoker.formulas.syntax import Call, Negation, Node, Operation, parse, write
from xlpoker.xlsx.cells import Error, Value, cell_xml, formula_xml
from xlpoker.xlsx.functions import FAILURES, Column, functions
from xlpoker.xlsx.package import MAIN

_SHIFTS = {"above": -1, "": 0, "below": 1}
_ROW_MARKS = {-1: "\x01", 0: "\x02", 1: "\x03"}
_OPERATORS = {"=": "is_equal({}, {})", "<>": "(not is_equal({}, {}))", "&": "(text({}) + text({}))", "^": "({} ** {})"}
_WAYS, _LEVELS = 5, 2
_parsed = cache(parse)


class Sorted(NamedTuple):
    """A step of a merge sort, since SMALL over a whole column reads it again for each cell.

    The column is cut into _WAYS ** `level` runs, each of which has the same stretch of `source` in ascending order.
    Below _LEVELS, `source` must be the step of the next level. Its numbers must all differ.
    """

    source: str
    level: int
    only_counts: bool = False
    """Instead, each run's first cell counts its falls, so that a run without any needn't be sorted."""

    def run_length(self, rows: int) -> int:
        return int(math.ceil(rows / _WAYS**_LEVELS) * _WAYS ** (_LEVELS - self.level))


def sorting(source: str, result: str) -> dict[str, Sorted]:
    """The columns that lead from `source` to its numbers in ascending order."""
    names = [source, *(f"{result}_{level}" for level in range(_LEVELS, 0, -1)), result]
    steps = {name: Sorted(previous, _LEVELS - i) for i, (previous, name) in enumerate(itertools.pairwise(names))}
    return {f"{source}_falls": Sorted(source, _LEVELS, only_counts=True), **steps}


class Block(NamedTuple):
    rows: int
    columns: Mapping[str, str | Sorted]


class UnknownError(Exception):
    """A figure rests on a value that wasn't given."""


class Model:
    """On the sheet, the figures are in column B, and the blocks follow side by side, all from row 2."""

    def __init__(self, figures: Mapping[str, str], blocks: Mapping[str, Block]) -> None:
        self.figures, self.blocks = figures, blocks
        self.columns = {f"{name}.{each}": block for name, block in blocks.items() for each in block.columns}
        self._rows = {name: row for row, name in enumerate(figures, 2)}
        self._letters = {name: get_column_letter(i) for i, name in enumerate(self.columns, 3)}

    def place(self, name: str, index: int = 0) -> str:
        """Of a figure, of a whole column, or of one cell of a column."""
        if name in self._rows:
            return f"$B${self._rows[name]}"
        letter = self._letters[name]
        return f"${letter}${index + 1}" if index else f"${letter}$2:${letter}${self.columns[name].rows + 1}"

    def name_at(self, row: int, column: int) -> str:
        """Of the figure or the column that a cell belongs to, or else ""."""
        names, i = (self.figures, row - 2) if column == 2 else (self.columns, column - 3)
        return list(names)[i] if row > 1 and 0 <= i < len(names) else ""

    def _spelled(self, node: Node, block: str = "") -> Node:
        """With a mark in place of the number of its own row or a neighbour."""
        if isinstance(node, Call):
            return Call(node.name, tuple(self._spelled(each, block) for each in node.args))
        if isinstance(node, Operation):
            return Operation(node.operator, *(self._spelled(each, block) for each in node[1:]))
        if isinstance(node, Negation):
            return Negation(self._spelled(node.operand, block))
        side, _, column = node.rpartition(".")
        if side in _SHIFTS and (letter := self._letters.get(f"{block}.{column}")):
            return letter + _ROW_MARKS[_SHIFTS[side]]
        if node == "index":
            return "(ROW()-1)"
        return self.place(node) if node in self._rows or node in self._letters else node

    def chunks(self, value_of: Callable[[str], Any], expand: Callable[[str], str]) -> Iterator[bytes]:
        """The sheet's XML. `value_of` gives None for what isn't known, and `expand` a formula's form in the file."""
        figures = (
            cell_xml(f"A{row}", name)
            + cell_xml(f"B{row}", value_of(name), formula_xml(expand(write(self._spelled(_parsed(formula))))))
            for row, (name, formula) in enumerate(self.figures.items(), 2)
        )
        shared = itertools.count()
        columns = [self._cells(name, value_of(name), shared) for name in self.columns]
        headers = cell_xml("A1", "Figure") + "".join(cell_xml(f"{at}1", name) for name, at in self._letters.items())
        last = 1 + max(len(self.figures), *(block.rows for block in self.blocks.values()))
        yield (
            f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<worksheet xmlns="{MAIN}">'
            f'<dimension ref="A1:{get_column_letter(len(columns) + 2)}{last}"/>'
            f'<sheetFormatPr defaultColWidth="24" defaultRowHeight="15"/><sheetData><row r="1">{headers}</row>'
        ).encode()
        for row, cells in enumerate(itertools.zip_longest(figures, *columns, fillvalue=""), 2):
            yield f'<row r="{row}">{"".join(cells)}</row>'.encode()
        yield b'</sheetData><sheetProtection sheet="1"/></worksheet>'

    def _cells(self, name: str, values: Sequence[Value] | None, shared: Iterator[int]) -> Iterator[str]:
        letter = self._letters[name]
        for first, last, formula in self._stretches(name):
            if not formula:
                yield from [""] * (last + 1 - first)
                continue
            if values and "" in values[first - 2 : last - 1]:
                # In LibreOffice, a shared formula that was saved with "" passes no edit on to the cells that read it.
                for row in range(first, last + 1):
                    yield cell_xml(f"{letter}{row}", values[row - 2], formula_xml(_in_row(formula, row)))
                continue
            number = next(shared)
            sharing = f' t="shared" ref="{letter}{first}:{letter}{last}" si="{number}"'
            its_formula = formula_xml(_in_row(formula, first), sharing)
            as_above = f'<f t="shared" si="{number}"/>'
            for row in range(first, last + 1):
                yield cell_xml(f"{letter}{row}", values[row - 2] if values else None, its_formula)
                its_formula = as_above

    def _stretches(self, name: str) -> Iterator[tuple[int, int, str]]:
        """The rows of a column that share a formula, and the formula of the first."""
        (block, _, column), rows = name.partition("."), self.columns[name].rows
        declared = self.blocks[block].columns[column]
        if isinstance(declared, str):
            yield 2, rows + 1, write(self._spelled(_parsed(declared), block))
            return
        length, at = declared.run_length(rows), self._letters[f"{block}.{declared.source}"]
        for first in range(2, rows + 2, length):
            last = min(rows + 1, first + length - 1)
            if declared.only_counts:
                falls = f"SUMPRODUCT(--({at}{first}:{at}{last - 1}>{at}{first + 1}:{at}{last}))"
                yield first, first, falls if first < last else "0"
                yield first + 1, last, ""
            elif declared.level == _LEVELS:
                falls = f"{self._letters[f'{block}.{declared.source}_falls']}${first}"
                yield first, last, f"IF({falls}=0,{at}{first},SMALL({at}${first}:{at}${last},ROW()-{first - 1}))"
            else:
                yield from _merging(at, self._letters[name], range(first, last + 1, length // _WAYS))


def _merging(source: str, result: str, starts: range) -> Iterator[tuple[int, int, str]]:
    """The stretches of the column `result` that merge these runs of `source`.

    Most logs are nearly in order, so a number is searched for only if the other runs overlap it.
    """
    runs = [(start, min(start + starts.step, starts.stop) - 1) for start in starts]
    cells = [f"{source}${first}:{source}${last}" for first, last in runs]
    yield starts.start, starts.start, f"MIN({source}{starts.start}:{source}{starts.stop - 1})"
    for i, (first, last) in enumerate(runs):
        row = max(first, starts.start + 1)
        own, above = f"{source}{row}", f"{result}{row - 1}"
        below = ",".join([own, *(f"{source}${end}" for _, end in runs[:i])])
        beyond = ",".join([own, *(f"{source}${top}" for top in starts[i + 1 :])])
        following = ",".join(f"IFERROR(INDEX({run},IFERROR(MATCH({above},{run}),0)+1),1E+99)" for run in cells)
        if row <= last:
            yield row, last, f"IF(MAX({below})=MIN({beyond}),{own},MIN({following}))"


def _in_row(formula: str, row: int) -> str:
    for shift, mark in _ROW_MARKS.items():
        formula = formula.replace(mark, str(row + shift))
    return formula


class Calculation:
    """A model's values, each worked out when it is first asked for. `given` has those of the defined names."""

    def __init__(self, model: Model, given: Mapping[str, Any], day_zero: datetime.datetime = WINDOWS_EPOCH) -> None:
        self.model, self._values, self._functions = model, dict(given), functions(day_zero)

    def get(self, name: str) -> Any:
        """None if it rests on a value that wasn't given."""
        try:
            return self[name]
        except UnknownError:
            return None

    def __getitem__(self, name: str) -> Any:
        if name not in self._values:
            self._values[name] = self._work_out(name)
        return self._values[name]

    def _work_out(self, name: str) -> Any:
        if name in self.model.figures:
            return self._run(self.model.figures[name], "", "", 1)[0]
        if name not in self.model.columns:
            raise UnknownError(name)
        (block, _, column), (rows, columns) = name.partition("."), self.model.columns[name]
        if isinstance(declared := columns[column], str):
            return self._run(declared, block, name, rows)
        source, length, results = self[f"{block}.{declared.source}"], declared.run_length(rows), Column()
        for run in (source[i : i + length] for i in range(0, rows, length)):
            falls = float(sum(a > b for a, b in itertools.pairwise(run)))
            results += [falls, *[None] * (len(run) - 1)] if declared.only_counts else sorted(run)
        return results

    def _run(self, formula: str, block: str, own_name: str, rows: int) -> Column:
        results = Column()
        code, names = _compiled(formula, block, frozenset(self.model.blocks[block].columns if block else ()))
        read = {f"v{i}": results if name == own_name else self[name] for i, name in enumerate(names)}
        at_row = eval(code, {**self._functions, **read})  # It is made from the model alone, never from a file.
        known: dict[Value, Value] = {0.0: 0.0}  # Most columns repeat a few values, and one copy of each will do.
        for row in range(rows):
            try:
                result = at_row(row)
            except FAILURES:
                result = Error("#VALUE!")
            except NameError as error:  # A function that only the add-in has.
                raise UnknownError(own_name) from error
            results.append(known.setdefault(result, result))
        return results


@cache
def _compiled(formula: str, block: str, columns: frozenset[str]) -> tuple[Any, list[str]]:
    """A formula as a Python function of the row, and the names that it reads as v0, v1 and so on."""
    names: list[str] = []

    def variable(name: str) -> str:
        names.extend([] if name in names else [name])
        return f"v{names.index(name)}"

    def operand(token: str) -> str:
        side, _, column = token.rpartition(".")
        if token[0] == '"':
            return repr(token[1:-1].replace('""', '"'))
        if token[0].isdigit() or token in ("TRUE", "FALSE"):
            return repr(float(token)) if token[0].isdigit() else token.title()
        if side not in _SHIFTS or column not in columns:
            return "(i + 1.0)" if token == "index" else variable(token)
        cells, at = variable(f"{block}.{column}"), f"i + {_SHIFTS[side]}"
        return f"({cells}[{at}] if 0 <= {at} < len({cells}) else None)" if side else f"{cells}[i]"

    def source(node: Node) -> str:
        if isinstance(node, str):
            return operand(node)
        if isinstance(node, Negation):
            return f"(-{source(node.operand)})"
        if isinstance(node, Operation):
            return _OPERATORS.get(node.operator, f"({{}} {node.operator} {{}})").format(*map(source, node[1:]))
        args = list(map(source, node.args))
        if node.name == "IF":
            return f"({args[1]} if {args[0]} else {args[2]})"
        return f"{node.name}({', '.join(f'lambda: {each}' if node.name == 'IFERROR' else each for each in args)})"

    return compile(f"lambda i: {source(_parsed(formula))}", "formula", "eval"), names
