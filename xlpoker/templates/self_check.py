"""self-check.xlsx: calls every function by name beside its known answer, to prove that an installation works."""

from collections.abc import Iterator
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from xlpoker.formulas.text import literal
from xlpoker.registry import DIV0, NA, NUM, VALUE, Function, all_functions
from xlpoker.registry.cells import depth, to_grid
from xlpoker.registry.examples import Example, examples_of
from xlpoker.templates.kit import Book, Page, Template, styles

_HEADER_ROW = 8
_UNROUNDED_TOLERANCE = 1e-9
_ERROR_TYPES: dict[object, int] = {DIV0: 2, VALUE: 3, NUM: 6, NA: 7}
_SMALL = styles.LABEL.but(size=9.5, wrap=True)


class Case(NamedTuple):
    about: str
    formula: str
    expected: object
    digits: int | None = None
    """The decimals that `expected` is rounded to."""

    @property
    def tolerance(self) -> float | None:
        if not isinstance(self.expected, int | float):
            return None
        if self.digits is None:
            return _UNROUNDED_TOLERANCE
        return float(f"5.01e{-self.digits - 1}")


class ArgumentSheet:
    """The sheet that holds each argument that is a block of cells."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._row = 4
        self._placed: dict[str, str] = {}

    def place(self, label: str, values: object) -> str:
        """Write a flat list or rows, once, and give their reference."""
        key = f"{label}{values!r}"
        if key not in self._placed:
            grid = to_grid(values, label)
            top, self._row = self._row, self._row + len(grid)
            self.page.put(f"A{top}", label, styles.LABEL)
            for row, cells in enumerate(grid, top):
                self.page.put_row(f"B{row}", [None if cell == "" else cell for cell in cells], styles.CELL)
            corner = f"{get_column_letter(len(grid[0]) + 1)}{self._row - 1}"
            span = corner if corner == f"B{top}" else f"B{top}:{corner}"
            self._placed[key] = f"{self.page.sheet.title}!{span}"
        return self._placed[key]

    def finish(self) -> None:
        columns = max(self.page.sheet.max_column, len(self.page.widths))
        self.page.finish(f"{get_column_letter(columns)}{self._row - 1}", pages=0)


def _example_cases(function: Function, example: Example, blocks: ArgumentSheet) -> Iterator[Case]:
    arguments = [
        blocks.place(f"{function.name}: {parameter.name}", arg) if depth(arg) else literal(arg)
        for parameter, arg in zip(function.parameters, example.args, strict=False)
    ]
    call = f"{function.name}({','.join(arguments)})"
    for position, expected in _cells(example.position, example.expected):
        if len(position) == 1:  # In a column.
            position = (*position, 0)
        formula = f"INDEX({call},{position[0] + 1},{position[1] + 1})" if position else call
        yield Case(function.name, formula, expected, example.digits)


def _cells(position: tuple[int, ...], expected: object) -> Iterator[tuple[tuple[int, ...], object]]:
    if not isinstance(expected, list):
        yield position, expected
        return
    for i, item in enumerate(expected):
        yield from _cells((*position, i), item)


def _host_cases(blocks: ArgumentSheet) -> list[Case]:
    """What depends on the spreadsheet program rather than on the mathematics."""
    pots, calls = blocks.place("Pots", [[100], [300]]), blocks.place("Calls", [25, 100, -1])
    grid = f"POT_ODDS_PCT({pots},{calls})"
    empty = blocks.place("An empty cell", [""])
    return [
        Case("A row against a column", f"INDEX({grid},1,1)", 25 / 125),
        Case("A row against a column", f"INDEX({grid},2,2)", 100 / 400),
        Case("An error in one cell of an array", f"INDEX({grid},1,3)", NUM),
        Case("Two cards to come after the turn", "POKER_EQUITY(9,2,4)", NUM),
        Case("Text for a number", 'POKER_EQUITY("nine")', VALUE),
        Case("Odds against no chance", "ODDS_AGAINST(0)", DIV0),
        Case("No largest bet", "POT_MAX_BET(0.6,100)", NA),
        Case("An error passes through", "POT_ODDS_PCT(ODDS_AGAINST(0),25)", DIV0),
        Case("An argument left out", "POKER_EQUITY(9,,4)", 9 / 46),
        Case("An empty cell takes the default", f"POKER_EQUITY(9,1,{empty})", 9 / 47),
        Case("An empty cell is no equity", f"EV_CALL({empty},100,25)", VALUE),
        Case("A number as text", 'ODDS_AGAINST("20%")', 4),
        Case("Suit symbols", 'HAND_RANK("A♠K♠Q♠J♠T♠")', 1),
        # Volatile, so that a copy saved on another machine is calculated again rather than believed.
        Case("Answering just now", "POT_ODDS_PCT(100,25+0*RAND())", 25 / 125),
    ]


def _draw(book: Book) -> None:
    subheading = "If the box below is empty or 0, the sheet hasn't been calculated: enable editing, or press F9."
    page = book.page("Self-check", [8, 33, 50, 24, 24, 10], "Does xlpoker work here?", subheading)
    blocks = ArgumentSheet(
        book.page("Blocks", [36] + [10] * 6, "Blocks", "Cells that the checks pass to the functions.")
    )
    cases = [
        case
        for function in all_functions()
        for example in examples_of(function)
        for case in _example_cases(function, example, blocks)
    ] + _host_cases(blocks)
    blocks.finish()

    page.put_row(f"A{_HEADER_ROW}", ["Result", "Check", "Formula", "Gave", "Should give", "Within"], styles.HEADER)
    for row, case in enumerate(cases, _HEADER_ROW + 1):
        _draw_case(page, row, case)
    first, last = _HEADER_ROW + 1, _HEADER_ROW + len(cases)
    page.highlight(f"A{first}:F{last}", f'$A{first}<>"ok"', styles.BAD.but(bold=True))
    _draw_verdict(page, f"A{first}:A{last}", f"B{first}:B{last}")
    page.finish(f"F{last}", freeze=f"A{first}", pages=0, repeat_rows=f"{_HEADER_ROW}:{_HEADER_ROW}")


def _draw_case(page: Page, row: int, case: Case) -> None:
    expected = case.expected
    if expected in _ERROR_TYPES:
        agrees, expected = f"ERROR.TYPE(D{row})={_ERROR_TYPES[expected]}", f"the error {expected}"
    elif case.tolerance is None:
        # LibreOffice compares text from an add-in's table only once it has been joined to something.
        agrees = f'EXACT(D{row}&"",E{row}&"")'
    else:
        agrees = f"AND(ISNUMBER(D{row}),ABS(D{row}-E{row})<=F{row})"
    answer = _SMALL.but(align="right")
    page.put(f"A{row}", f'=IF(IFERROR({agrees},FALSE),"ok","wrong")', styles.CELL)
    page.put(f"B{row}", case.about, _SMALL)
    page.put(f"C{row}", case.formula, _SMALL)
    page.put(f"D{row}", f"={case.formula}", answer)
    page.put(f"E{row}", expected, answer)
    page.put(f"F{row}", case.tolerance, answer.but(colour=styles.GREY), "0E+0")


def _draw_verdict(page: Page, results: str, checks: str) -> None:
    right = f'COUNTIF({results},"ok")'
    page.put("A4:F4", f'=IF({right}=ROWS({results}),"PASS","FAIL")', styles.VERDICT.but(size=28), name="verdict")
    page.highlight("A4:F4", '$A$4="PASS"', styles.GOOD)
    page.highlight("A4:F4", '$A$4="FAIL"', styles.BAD)
    centred = styles.BODY.but(align="center")
    page.put("A5:F5", f'={right}&" of "&ROWS({results})&" checks are right."', centred, name="tally")
    first_wrong = f'"The first wrong one is "&INDEX({checks},MATCH("wrong",{results},0))&". "'
    advice = f'IF({right}=0,"The add-in did not answer. ",{first_wrong})&"Run xlpoker doctor, which says what to mend."'
    page.put("A6:F6", f'=IF(verdict="PASS","",{advice})', styles.PROBLEM.but(align="center"), name="advice")


TEMPLATE = Template(
    "self-check",
    "Self-check",
    "Calls every xlpoker function beside its known answer, to show whether the add-in works on this machine.",
    _draw,
    modelled=[
        "Every function is called by name, with the worked examples from its help. A rounded answer must agree to "
        "half of its last digit, and text must agree exactly.",
        "The last checks are of the spreadsheet program: arrays, error values, and omitted and empty arguments.",
        "The file is built with no results in it, so the verdict can only come from your own machine.",
    ],
    not_modelled=["It doesn't measure speed, and a few examples of a function don't test all of its mathematics."],
    has_addin_edition=False,
    needs="It checks xlpoker's add-in for Excel or its extension for LibreOffice, so install xlpoker first.",
    stores_values=False,
)
