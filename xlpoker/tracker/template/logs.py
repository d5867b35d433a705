"""The Sessions, Transfers and Hands sheets."""

from collections.abc import Mapping
from typing import Any

from openpyxl.formatting.rule import Rule as Shading
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat
from openpyxl.utils import get_column_letter
from openpyxl.worksheet import table as tables
from openpyxl.worksheet.datavalidation import DataValidation

import xlpoker
from xlpoker.formulas.text import literal
from xlpoker.templates.kit import Book, Page, Rule, styles
from xlpoker.tracker.fields import EXAMPLE, HANDS, SESSIONS, TRANSFERS, Field, Log
from xlpoker.tracker.row_formulas import RowFormula, row_formulas
from xlpoker.tracker.row_measures import HOURS_STEPS, TELLING
from xlpoker.tracker.template.examples import FROM_CARDS, examples
from xlpoker.xlsx.sheet import LAST_ROW

LOSS = styles.Style(bold=True, colour=styles.PROBLEM.colour, fill=styles.PALE_ORANGE)
_EXAMPLE_ROW = styles.Style(italic=True, colour=styles.GREY, fill=styles.PALE_GREY)
_HEADER_ROW, _FIRST_ROW = 4, 5

_PURPOSES = {
    SESSIONS: "Type each session in the first empty row. A date, a buy-in and a cash-out are enough, or type the final "
    "Profit yourself. Give Hours such as 5.5, a Duration such as 5:30, or Start and End.",
    TRANSFERS: "Money put into the bankroll, or taken out as a negative amount. It is never profit.",
    HANDS: "Pot is all that is in the middle, with the bet that you face. Give an estimate of your equity, or outs and "
    "what a call buys{}. For a bet or a raise, Bet is all that you put in.",
}
_ADVICE = (
    "Grey example rows stop counting once you add your own. To add a column, right-click a column's letter. "
    "If your typing is completed from a row above, Delete takes that back."
)
_FORMATS = {"date": styles.DATE, "time": "hh:mm", "text": styles.TEXT, "amount": styles.MONEY, "count": "0"}
_RULES = {"estimate": Rule.percent(), "fold_chance": Rule.percent(), "outs": Rule.number(0, 46)}
_IS_IT_A_TIME = (
    "Keep this only if you typed a plain number from 1 to 2. A spreadsheet can't tell 6:00 from 0.25, or 36:00 from "
    "1.5. Type hours as a number, such as 6 or 25.5, or a time such as 0:20 or 5:30 under Duration."
)
_NOT_A_DURATION = "Type hours and minutes, such as 5:30 or 0:20. For 24 hours or more, type a number under Hours."


def letters_of(log: Log) -> dict[str, str]:
    return {field: get_column_letter(i) for i, field in enumerate(log.columns, 1)}


def draw_log(book: Book, log: Log) -> None:
    widths = [field.width or max(10.5, len(field.heading) + 3.5) for field in log.columns.values()]
    page, letters = book.page(log.title, widths, landscape=True), letters_of(log)
    page.sheet.sheet_view.showGridLines = True
    # The headings aren't merged, which would stop the user from moving columns.
    page.put("A1", log.title, styles.TITLE)
    purpose = _PURPOSES[log].format(", or just the cards" * (book.edition == "addin"))
    page.put("A2", purpose, styles.SUBTITLE.but(wrap=False))
    page.put("A3", _ADVICE, styles.NOTE.but(wrap=False))
    if place := {SESSIONS: "C1", HANDS: "A3"}.get(log):  # In a column that it doesn't read.
        page.put(place, f"={log.noun}s_notice", styles.SECTION.but(border=None), name=f"{log.noun}s_summary")
    page.grow_row(_HEADER_ROW, 22)
    book.define(log.header_name, page.reference(f"A{_HEADER_ROW}"))

    formulas, rows = row_formulas(log, letters, book.edition), examples(log, book.edition)
    for row, example in enumerate(rows, _FIRST_ROW):
        example["example"] = _example_mark(letters, row, example)
    if log is HANDS and book.edition == "addin":
        _, cards, against, board, *_ = FROM_CARDS
        page.stand_in(f"{letters['equity']}{_HEADER_ROW + len(rows)}", xlpoker.hand_equity(cards, [against], board))
    for name, field in log.columns.items():
        _draw_column(page, field, letters[name], rows, formulas.get(name))
        book.define(log.column_name(name), page.reference(f"{letters[name]}:{letters[name]}"))
    _add_table(page, log, len(rows), formulas)
    _shade(page, log)
    # LibreOffice doesn't redraw text that runs out of a frozen column, as the line on Hands would.
    freeze = f"{'A' if log is HANDS else 'B'}{_FIRST_ROW}"
    page.finish("A1", freeze=freeze, pages=0, repeat_rows=f"{_HEADER_ROW}:{_HEADER_ROW}")
    page.sheet.print_area = None  # Print as many rows as there come to be.
    # One page across is too small to read. The dates aren't repeated: LibreOffice would save the print titles twice.
    page.sheet.page_setup.fitToWidth = 1 if log is TRANSFERS else 2


def _example_mark(letters: Mapping[str, str], row: int, example: Mapping[str, Any]) -> str:
    """The mark goes when the row is typed over. It lies off the screen, and would hide the user's own result."""
    conditions = [f"A{row}=DATE({example['date'].year},{example['date'].month},{example['date'].day})"]
    # People put in their own starting bankroll, and leave the date.
    conditions += [f"{letters[field]}{row}={example[field]}" for field in ("amount", "pot") if field in example]
    return f'=IF(AND({",".join(conditions)}),"{EXAMPLE}","")'


def _draw_column(page: Page, field: Field, letter: str, rows: list[dict[str, Any]], formula: RowFormula | None) -> None:
    # The unit is no part of the heading, by which users' formulas know a table's column.
    page.put(
        f"{letter}{_HEADER_ROW}", field.heading, styles.HEADER.but(wrap=False), field.unit and f'@" ({field.unit})"'
    )
    number_format = field.number_format or _FORMATS.get(field.holds, styles.SIGNED_MONEY)
    style = styles.BODY.but(bold=field.name == "profit") if formula else styles.Style(colour=styles.INPUT.colour)
    is_centred = "#,##0.00" not in number_format and field.name not in ("game", "place", "notes")
    style = style.but(align="center" if is_centred else None)
    whole = page.sheet.column_dimensions[letter]
    whole.font, _, whole.alignment, _ = styles.parts(style)
    whole.number_format, whole.hidden = number_format, field.is_hidden
    for row, values in enumerate(rows, _FIRST_ROW):
        if values.get(field.name) is not None or formula:
            page.put(f"{letter}{row}", f"={formula.at(row)}" if formula else values[field.name], style, number_format)
    if validation := _validation(field, f"{letter}{_FIRST_ROW}"):
        validation.add(f"{letter}{_FIRST_ROW}:{letter}{LAST_ROW}")
        page.sheet.add_data_validation(validation)


def _checked(check: DataValidation, title: str, error: str) -> DataValidation:
    check.allowBlank = check.showErrorMessage = True
    check.errorTitle, check.error = title, error
    return check


def date_validation(title: str) -> DataValidation:
    check = DataValidation("date", "DATE(1950,1,1)", operator="greaterThanOrEqual")
    return _checked(check, title, "This must be a date, written the way your spreadsheet expects, such as 2026-03-14.")


def _validation(field: Field, cell: str) -> DataValidation | None:
    """Amounts have none: LibreOffice would refuse a sum such as =300+200. Text among them is shaded instead."""
    if field.holds == "date":
        return date_validation(field.heading)
    if field.holds == "time":
        error = _NOT_A_DURATION if field.name == "duration" else "This must be a time of day, such as 19:30."
        return _checked(
            DataValidation("time", "0", "0.99999" if field.name == "duration" else "1"), field.heading, error
        )
    if field.name == "hours":
        check = DataValidation("custom", f"AND(ISNUMBER({cell}),OR({cell}=0,N({cell})>=2))", errorStyle="warning")
        return _checked(check, field.heading, _IS_IT_A_TIME)
    rule = Rule.number(1, 1e7, whole=True) if field.holds == "count" else _RULES.get(field.name)
    if field.name == "kind":  # Other words are understood too.
        rule = Rule("a type of session", suggested=literal(",".join([*field.choices, "MTT", "SNG"])))
    elif field.choices:
        rule = Rule.choice(*field.choices)
    return rule.validation(field.heading, "") if rule else None


def _add_table(page: Page, log: Log, rows: int, formulas: Mapping[str, RowFormula]) -> None:
    table = tables.Table(displayName=log.title, ref=f"A{_HEADER_ROW}:{letters_of(log)['key']}{_HEADER_ROW + rows}")
    table.tableStyleInfo = tables.TableStyleInfo(name="TableStyleLight1", showRowStripes=False)
    table._initialise_columns()  # type: ignore[attr-defined]
    for column, (name, field) in zip(table.tableColumns, log.columns.items(), strict=True):
        column.name = field.heading
        if name in formulas:
            column.calculatedColumnFormula = tables.TableFormula(attr_text=formulas[name].at(_FIRST_ROW))
    page.sheet.add_table(table)


def _shade(page: Page, log: Log) -> None:
    """No rule reads another sheet, which Google Sheets forbids."""
    letters = letters_of(log)

    def on(field: str, last: str = "") -> str:
        return f"{letters[field]}{_FIRST_ROW}:{letters[last or field]}{LAST_ROW}"

    def written(condition: str) -> str:
        return RowFormula(condition, {field: f"${letter}" for field, letter in letters.items()}).at(_FIRST_ROW)

    for field in log.holding("amount", "signed"):
        is_negative = f",N([{field}])<0" * (field in log.holding("amount"))
        page.highlight(on(field), written(f'OR([{field}]>" "{is_negative})'), styles.BAD)
    if log is SESSIONS:
        page.highlight(on("profit"), written("N([profit])<0"), LOSS)
        page.highlight(
            on("cash_out"), written("AND(COUNT([date],[buy_in])=2,COUNT([cash_out],[profit])=0)"), styles.BAD
        )
        is_refused = "refused=1"
        for name, step in reversed(HOURS_STEPS.items()):
            is_refused = is_refused.replace(name, step)
        # Any cell of the General format can stand in for the workings' own.
        page.highlight(on("hours"), written(is_refused.replace("row", "$A$1")), styles.BAD)
        as_typed = DifferentialStyle(numFmt=NumberFormat(202, 'General;General;General;"1/2"'))
        is_corrected = Shading("expression", dxf=as_typed, formula=[written('[stakes]="½"')])
        page.sheet.conditional_formatting.add(on("stakes"), is_corrected)
    if log is HANDS:
        page.highlight(on("verdict"), written('LEFT([verdict],7)="Mistake"'), LOSS)
    else:
        amounts = ",".join(f"[{field}]" for field in TELLING[log][1:])
        page.highlight(on("date"), written(f"AND(COUNT([date])=0,COUNT({amounts})>0)"), styles.BAD)
    page.highlight(on("date", "example"), written(f'[example]="{EXAMPLE}"'), _EXAMPLE_ROW)
