"""lambda-library.xlsx: each ƒ function as a LAMBDA name, with a live example."""

from itertools import groupby

from xlpoker.formulas.lambdas import stored_definition
from xlpoker.help import example_call, signature
from xlpoker.registry import Function, all_functions
from xlpoker.registry.examples import examples_of
from xlpoker.templates.kit import Book, Page, Template, styles

_STEPS = (
    "Open this file and your own workbook in Excel 365 or Excel 2024.",
    "Right-click this sheet's tab, choose Move or Copy, pick your workbook and tick Create a copy. "
    "In Excel for the web, copy the Answer column into your workbook instead.",
    "Type =POKER_EQUITY(9,2,3) anywhere in your workbook. The functions stay if you delete the copied sheet.",
)


def draw(book: Book) -> None:
    page = book.page(
        "xlpoker",
        [38, 66, 36, 13],
        "Poker functions for Excel 365",
        "No macros and nothing to install. To use them in a workbook of your own:",
        landscape=True,
    )
    for row, step in enumerate(_STEPS, 3):
        page.put(f"A{row}:D{row}", f"{row - 2}. {step}", styles.PARAGRAPH)
    row = 7
    page.put_row(f"A{row}", ["Function", "What it gives", "Example", "Answer"], styles.HEADER)
    functions = [function for function in all_functions() if function.formula]
    for category, members in groupby(functions, key=lambda function: function.category):
        row += 1
        page.put(f"A{row}:D{row}", category.value, styles.SECTION)
        for function in members:
            row += 1
            book.define(function.name, stored_definition(function), function.summary)
            _entry(page, row, function)
    page.finish(f"D{row}", freeze="A8", pages=0, repeat_rows="7:7")
    _arguments(book, functions)


def _entry(page: Page, row: int, function: Function) -> None:
    text = styles.LABEL.but(wrap=True, size=10)
    call = example_call(function, examples_of(function)[0])
    page.put(f"A{row}", signature(function).replace("(", "\n(", 1), text.but(bold=True))
    page.put(f"B{row}", function.summary, text)
    page.put(f"C{row}", call.removeprefix("="), text)
    page.put(f"D{row}", call, styles.KEY_VALUE, "#,##0.0000")


def _arguments(book: Book, functions: list[Function]) -> None:
    page = book.page("Arguments", [24, 15, 84], "Arguments", "[x] may be left out, and x* takes a row or a column.")
    page.put_row("A4", ["Function", "Argument", "Meaning"], styles.HEADER)
    row = 4
    for function in functions:
        for i, parameter in enumerate(function.parameters):
            row += 1
            page.put(f"A{row}", None if i else function.name, styles.BODY.but(bold=True, size=10))
            page.put_row(f"B{row}", [parameter.name, parameter.help], styles.LABEL.but(wrap=True, size=10))
    page.finish(f"C{row}", freeze="A5", pages=0, repeat_rows="4:4")


TEMPLATE = Template(
    name="lambda-library",
    title="LAMBDA library",
    purpose="The draw, price and bankroll functions for Excel 365, without Python or macros.",
    draw=draw,
    modelled=[
        "Each xlpoker function that has a plain formula, with the same arguments, defaults and error values.",
        "Chances are fractions, in and out: 20% is 0.2.",
    ],
    not_modelled=["The functions of cards, ranges, ICM and simulation, and POKER_EXPLAIN. They need the add-in."],
    has_addin_edition=False,
    needs="It needs Excel 365 or Excel 2024, on Windows, a Mac or the web. LibreOffice and Google Sheets can't "
    "calculate these names. Don't mix them with the xlpoker add-in, which has the same names.",
)
