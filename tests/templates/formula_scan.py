"""Finds formulas that LibreOffice, where the tests run them, would calculate one way and another program another."""

import functools
import re
from typing import NamedTuple

from openpyxl.utils import get_column_letter, range_boundaries

from xlpoker.formulas.syntax import Call, Negation, Operation, parse
from xlpoker.registry import all_functions

OURS = {function.name for function in all_functions()}
TRUTH, NUMBER, TEXT = "truth", "number", "text"

_SHEET = r"(?:(?:'[^']+'|\w+)!)?"
_CELL = r"\$?[A-Z]{1,3}\$?\d+"
_OPERAND = re.compile(
    rf'(?P<text>"(?:[^"]|"")*")|(?<![\w.])(?:(?P<number>\d+\.?\d*(?:E[+-]?\d+)?%?)|'
    rf"(?P<reference>{_SHEET}(?:{_CELL}(?::{_CELL})?|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}})|[a-z_][\w.]*))(?![\w.(\[])"
)
_GIVE_TRUTH = {"AND", "OR", "NOT", "EXACT", "ISBLANK", "ISERROR", "ISNA", "ISNUMBER", "ISTEXT"}
_GIVE_TEXT = {"CHAR", "FIXED", "LEFT", "LOWER", "MID", "REPLACE", "REPT", "RIGHT", "SUBSTITUTE", "T", "TEXT", "TRIM"}
_GIVE_AN_ARGUMENT = {"IF": slice(1, 3), "CHOOSE": slice(1, None), "IFERROR": slice(2), "INDEX": slice(1)}
_SKIP_TRUTHS_IN_CELLS = {"AVERAGE", "COUNT", "LARGE", "MAX", "MEDIAN", "MIN", "PRODUCT", "SMALL", "SUM"}
_TAKE_NO_TRUTH = {"ISNUMBER", "MMULT", "SUMPRODUCT"}
_ONE_CELL_AT_A_TIME = {"IF", "IFERROR", "CHOOSE", "N", "T"}


class Formula(NamedTuple):
    place: str
    sheet: str
    text: str
    is_array: bool = False


def formulas_of(workbook):
    """Those of its cells, names, validations and conditional formats."""
    found = [Formula(name, "", text, True) for name, text in workbook.names.items() if not name.startswith("_xlnm")]
    for title, sheet in workbook.sheets.items():
        found += [
            Formula(f"{title}!{get_column_letter(column)}{row}", title, cell.formula, cell.is_array)
            for (row, column), cell in sheet.cells.items()
            if cell.formula
        ]
        for path in ("dataValidation/formula1", "dataValidation/formula2", "cfRule/formula"):
            found += [Formula(f"a {path} on {title}", title, each.text, True) for each in sheet.find_all(path)]
    return found


@functools.cache
def shape_of(text):
    """The formula with _0, _1 and so on for its references, so that a column of like formulas is parsed once."""
    references = []

    def replace(operand):
        if not operand["reference"]:
            return '""' if operand["text"] else "0"
        references.append(operand[0])
        return f"_{len(references) - 1}"

    # The parser lacks the colon of INDEX(…):INDEX(…), so ^ stands for it.
    return _parse(_OPERAND.sub(replace, text).replace("^", "*").replace(":", "^")), references


def _nodes(node, inside=()):
    """Each part of a formula, with the functions around it."""
    yield node, inside
    if isinstance(node, Call):
        parts, inside = node.args, (*inside, node.name)
    else:
        parts = node[1:] if isinstance(node, Operation) else node if isinstance(node, Negation) else ()
    for part in parts:
        yield from _nodes(part, inside)


def _kinds(node):
    """What it may give: kinds of value, and the numbers of the references whose values it passes on."""
    if isinstance(node, Operation) and node.operator == "^":
        return _kinds(node.left) | _kinds(node.right)
    if isinstance(node, Operation):
        return {TRUTH if node.operator[0] in "=<>" else TEXT if node.operator == "&" else NUMBER}
    if isinstance(node, Call):
        if node.name in _GIVE_AN_ARGUMENT:
            no_else = {TRUTH} if node.name == "IF" and len(node.args) == 2 else set()
            return no_else.union(*map(_kinds, node.args[_GIVE_AN_ARGUMENT[node.name]]))
        return {TRUTH if node.name in _GIVE_TRUTH else TEXT if node.name in _GIVE_TEXT else NUMBER}
    if isinstance(node, str) and node[:1] == "_":
        return {int(node[1:])}
    return {TRUTH if node in ("TRUE", "FALSE") else TEXT if node == '""' else NUMBER}


class Shape:
    def __init__(self, text):
        tree = parse(text)
        nodes = list(_nodes(tree))
        self.gives = _kinds(tree)
        self.calls = {node.name for node, _ in nodes if isinstance(node, Call)}
        self.depth = max(len(inside) for _, inside in nodes)
        self.hides_our_errors = any(
            isinstance(node, Call) and node.name in OURS and {"MIN", "MAX"} & set(inside) for node, inside in nodes
        )
        self.read_cell_by_cell = {
            int(node[1:])
            for node, inside in nodes
            if isinstance(node, str) and node[:1] == "_" and "SUMPRODUCT" in inside
            if _ONE_CELL_AT_A_TIME & set(inside[inside.index("SUMPRODUCT") :])
        }
        self.compared = []
        for node, _ in nodes:
            if isinstance(node, Operation) and node.operator[0] in "=<>":
                self.compared.append((_kinds(node.left), _kinds(node.right)))
            elif isinstance(node, Call) and node.name == "MATCH":
                self.compared.append((_kinds(node.args[0]), _kinds(node.args[1])))
            elif isinstance(node, Call) and node.name in _TAKE_NO_TRUTH:
                self.compared += [(_kinds(argument), {NUMBER}) for argument in node.args]
            elif isinstance(node, Call) and node.name in _SKIP_TRUTHS_IN_CELLS:
                self.compared += [(_kinds(argument) - {TRUTH}, {NUMBER}) for argument in node.args]


_parse = functools.cache(Shape)


class Scan:
    def __init__(self, workbook):
        self.workbook = workbook
        self.formulas = formulas_of(workbook)
        self._known = {}

    def calls(self):
        return set().union(*(shape_of(formula.text)[0].calls for formula in self.formulas))

    def depth(self):
        """Of the most deeply nested call. Excel allows 64."""
        return max(shape_of(formula.text)[0].depth for formula in self.formulas)

    def truths_taken_for_numbers(self):
        """To Calc a truth value is 0 or 1. To Excel and Sheets it is more than any number, and no part of a sum."""

        def mixes(formula):
            shape, references = shape_of(formula.text)
            for sides in shape.compared:
                left, right = (self._resolved(side, references, formula.sheet) for side in sides)
                if (TRUTH in left and NUMBER in right) or (NUMBER in left and TRUTH in right):
                    return True
            return False

        return [formula.place for formula in self.formulas if mixes(formula)]

    def errors_hidden_by_min_or_max(self):
        """Calc's MIN and MAX skip an error in an add-in's block of results."""
        return [formula.place for formula in self.formulas if shape_of(formula.text)[0].hides_our_errors]

    def array_entry_needed_in_excel(self):
        """Inside SUMPRODUCT, LibreOffice gives IF a whole range, and Excel silently just one of its cells."""

        def needs_it(formula):
            shape, references = shape_of(formula.text)
            return any(":" in self.workbook.names.get(references[i], references[i]) for i in shape.read_cell_by_cell)

        return [formula.place for formula in self.formulas if not formula.is_array and needs_it(formula)]

    def formats_that_read_another_sheet(self):
        """Google Sheets drops them."""
        return [
            formula.text
            for formula in self.formulas
            if "cfRule" in formula.place and self._sheets_read(formula.text, formula.sheet) - {formula.sheet}
        ]

    def _sheets_read(self, text, sheet):
        names = self.workbook.names
        return set().union(
            *(
                self._sheets_read(names[each], sheet)
                if each in names
                else {each.rpartition("!")[0].strip("'") or sheet}
                for each in shape_of(text)[1]
            )
        )

    def _resolved(self, kinds, references, sheet):
        return set().union(*(self._held(references[k], sheet) if isinstance(k, int) else {k} for k in kinds))

    def _given_by(self, text, sheet):
        shape, references = shape_of(text)
        return self._resolved(shape.gives, references, sheet)

    def _held(self, reference, sheet):
        if reference in self.workbook.names:
            return self._given_by(self.workbook.names[reference], sheet)
        title, _, place = reference.rpartition("!")
        key = title, place = title.strip("'") or sheet, place.replace("$", "")
        if key not in self._known:
            self._known[key] = kinds = set()
            # A lower-case name that isn't defined is a LAMBDA's parameter.
            for cell in self._cells(title, place) if place.isupper() else ():
                kinds |= self._given_by(cell.formula, title) if cell.formula else set()
                kinds.add({bool: TRUTH, float: NUMBER}.get(type(cell.value), TEXT))
        return self._known[key]

    def _cells(self, title, place):
        cells = self.workbook.sheets[title].cells
        left, top, right, bottom = range_boundaries(place)
        if top is None or (bottom - top + 1) * (right - left + 1) > len(cells):
            top, bottom = top or 1, bottom or float("inf")
            return [cell for (row, column), cell in cells.items() if left <= column <= right and top <= row <= bottom]
        places = ((row, column) for row in range(top, bottom + 1) for column in range(left, right + 1))
        return [cells[each] for each in places if each in cells]
