"""The Sessions, Transfers and Hands sheets."""

from collections.abc import Mapping
from typing import Any

from openpyxl.formatting.rule import Rule as Shading
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat
from openpyxl.worksheet import table as tables
from openpyxl.worksheet.datavalidation import DataValidation

import xlpoker
from xlpoker.templates.kit import Book, Page, Rule, styles
from xlpoker.tracker.layout import EXAMPLE, HANDS, HEADER_ROW, KINDS, LAST_ROW, SESSIONS, TRANSFERS, Column, Log
from xlpoker.tracker.row_formulas import BUYS, DECISIONS, GAMES, OUTCOMES, RowFormula, is_clock, row_formulas
from xlpoker.tracker.template.examples import FROM_CARDS, examples
from xlpoker.tracker.workbook.rows import big_blind_of

LOSS = styles.Style(bold=True, colour=styles.PROBLEM.colour, fill=styles.PALE_ORANGE)
_EXAMPLE_ROW = styles.Style(italic=True, colour=styles.GREY, fill=styles.PALE_GREY)
_FIRST_ROW = HEADER_ROW + 1

_PURPOSES = {
    SESSIONS: "Type each session in the first empty row. A date, a buy-in and a cash-out are enough, or type the final "
    "Profit yourself. Hours may be 5.5 or 5:30, or follow from Start and End.",
    TRANSFERS: "Money put into the bankroll, or taken out as a negative amount. It is never profit.",
    HANDS: "Pot is all that is in the middle, with the bet that you face. Give an estimate of your equity, or outs and "
    "what a call buys{}. For a bet or a raise, Bet is all that you put in.",
}
_FORMATS = {"date": styles.DATE, "time": "hh:mm", "text": styles.TEXT, "amount": styles.MONEY, "count": "0"}
_OWN_FORMATS = {
    **dict.fromkeys(["big_blind", "rate", "outs", "verdict", "example"], "General"),
    **dict.fromkeys(["estimate", "fold_chance", "price", "equity"], styles.PERCENT),
    "hours": "0.00",
    "hands": styles.WHOLE,
    "fall": styles.MONEY,
    "given_up": styles.MONEY,
}
_WIDTHS = {
    "date": 12,
    "start": 8,
    "end": 8,
    "kind": 12,
    "game": 16,
    "place": 18,
    "against": 14,
    "board": 12,
    "buys": 14,
}
_WIDTHS |= {"profit": 13, "amount": 16, "outcome": 12, "verdict": 33, "notes": 36, "key": 26}
_RULES = {
    "kind": Rule.choice(*KINDS),
    "buys": Rule.choice(*BUYS),
    "decision": Rule.choice(*DECISIONS),
    "outcome": Rule.choice(*OUTCOMES),
    "estimate": Rule.percent(),
    "fold_chance": Rule.percent(),
    "outs": Rule.number(0, 46),
    **dict.fromkeys(["finish", "entrants"], Rule.number(1, 1e7, whole=True)),
}
_SUMMARY = (
    '=IF(hands_moved>0,"No totals: cells have moved sideways. Undo that, and move only whole columns.",'
    'IF(AND(own_hands=0,COUNT(hand_pot)>0),"Examples: ","")'
    '&"EV given up "&FIXED(hands_given_up,2)&", luck "&FIXED(hands_luck,2)'
    '&IF(hands_unjudged>0,". Hands not counted, for want of a verdict: "&hands_unjudged,""))'
)


def draw_log(book: Book, log: Log) -> None:
    widths = [_WIDTHS.get(column.field, max(10.5, len(column.header) + 3.5)) for column in log.columns]
    page = book.page(log.title, widths, landscape=True)
    page.sheet.sheet_view.showGridLines = True
    # The headings aren't merged, which would stop the user from moving columns.
    page.put("A1", log.title, styles.TITLE)
    page.put(
        "A2", _PURPOSES[log].format(", or just the cards" * (book.edition == "addin")), styles.SUBTITLE.but(wrap=False)
    )
    advice = (
        "Grey example rows stop counting once you add your own. To add a column, right-click a column's letter. "
        "If your typing is completed from a row above, Delete takes that back."
    )
    page.put("A3", advice, styles.NOTE.but(wrap=False))
    page.put_row(f"A{HEADER_ROW}", [column.header for column in log.columns], styles.HEADER.but(wrap=False))
    page.grow_row(HEADER_ROW, 22)
    book.define(log.header_name, page.reference(f"A{HEADER_ROW}"))

    formulas = row_formulas(log, log.letters, book.edition)
    rows = examples(log, book.edition)
    for row, example in enumerate(rows, _FIRST_ROW):
        example["example"] = _example_mark(log, row, example)
    rows += [{}] * log.spare_rows
    for column in log.columns:
        _draw_column(page, log, column, rows, formulas.get(column.field))
    _add_table(page, log, len(rows), formulas)
    _shade(page, log)
    if log is HANDS:
        page.put("G1", _SUMMARY, styles.SECTION.but(border=None), name="hands_summary")
        if book.edition == "addin":
            _, cards, against, board, *_ = FROM_CARDS
            row = HEADER_ROW + len(rows) - log.spare_rows
            page.stand_in(f"{log.letters['equity']}{row}", xlpoker.hand_equity(cards, [against], board))
    page.finish("A1", freeze=f"B{_FIRST_ROW}", pages=0, repeat_rows=f"{HEADER_ROW}:{HEADER_ROW}")
    page.sheet.print_area = None  # Print as many rows as there come to be.


def _example_mark(log: Log, row: int, example: Mapping[str, Any]) -> str:
    """The mark goes when the row is typed over. It lies off the screen, and would hide the user's own result."""
    conditions = [f"A{row}=DATE({example['date'].year},{example['date'].month},{example['date'].day})"]
    # People put in their own starting bankroll, and leave the date.
    conditions += [f"{log.letters[field]}{row}={example[field]}" for field in ("amount", "pot") if field in example]
    return f'=IF(AND({",".join(conditions)}),"{EXAMPLE}","")'


def _draw_column(page: Page, log: Log, column: Column, rows: list[dict[str, Any]], formula: RowFormula | None) -> None:
    field, letter = column.field, log.letters[column.field]
    number_format = _OWN_FORMATS.get(field) or _FORMATS.get(column.holds, styles.SIGNED_MONEY)
    is_calculated = column.holds == "result" or field == "profit"
    style = styles.BODY.but(bold=field == "profit") if is_calculated else styles.Style(colour=styles.INPUT.colour)
    style = style.but(align=None if "#,##0.00" in number_format or field in ("game", "place", "notes") else "center")
    whole = page.sheet.column_dimensions[letter]
    whole.font, _, whole.alignment, _ = styles.parts(style)
    whole.number_format, whole.hidden = number_format, field == "key"
    for row, values in enumerate(rows, _FIRST_ROW):
        if values.get(field) is not None:
            page.put(f"{letter}{row}", values[field], style, number_format)
        elif formula:
            page.put(f"{letter}{row}", f"={formula.at(row)}", style, number_format)
            if field in ("big_blind", "running", "fall"):  # The last two get their values as they do in an import.
                page.stand_in(f"{letter}{row}", big_blind_of(values.get("stakes") or "") or "")
    if validation := _validation(log, column):
        validation.add(f"{letter}{_FIRST_ROW}:{letter}{LAST_ROW}")
        page.sheet.add_data_validation(validation)
    page.book.define(log.column_name(field), page.reference(f"{letter}:{letter}"))


def _validation(log: Log, column: Column) -> DataValidation | None:
    """Amounts have none: LibreOffice would refuse a sum such as =300+200. Text among them is shaded instead."""
    if column.holds == "date":
        check = DataValidation("date", "DATE(1950,1,1)", operator="greaterThanOrEqual")
        check.error = "This must be a date, written the way your spreadsheet expects, such as 2026-03-14."
    elif column.holds == "time":
        check = DataValidation("time", "0", "1", error="This must be a time of day, such as 19:30.")
    elif column.field == "hours":
        hours = f"N({log.letters['hours']}{_FIRST_ROW})"
        check = DataValidation("custom", f"OR({hours}=0,{hours}>=1,MOD(ROUND({hours}*20,9),1)>0)", errorStyle="warning")
        check.error = (
            "A spreadsheet stores 6:00 as 0.25 and 12:00 as 0.5, which count as less than an hour. If you meant six "
            "or twelve hours, type 6 or 12. Keep anything else as it is."
        )
    else:
        rule = Rule.choice(*GAMES) if log is HANDS and column.field == "game" else _RULES.get(column.field)
        return rule.validation(column.header, "") if rule else None
    check.allowBlank = check.showErrorMessage = True
    check.errorTitle = column.header
    return check


def _add_table(page: Page, log: Log, rows: int, formulas: Mapping[str, RowFormula]) -> None:
    table = tables.Table(displayName=log.title, ref=f"A{HEADER_ROW}:{log.letters['key']}{HEADER_ROW + rows}")
    table.tableStyleInfo = tables.TableStyleInfo(name="TableStyleLight1", showRowStripes=False)
    table._initialise_columns()  # type: ignore[attr-defined]
    for its_column, column in zip(table.tableColumns, log.columns, strict=True):
        its_column.name = column.header
        if column.field in formulas:
            its_column.calculatedColumnFormula = tables.TableFormula(attr_text=formulas[column.field].at(_FIRST_ROW))
    page.sheet.add_table(table)


def _shade(page: Page, log: Log) -> None:
    """No rule reads another sheet, which Google Sheets forbids."""

    def on(field: str, last: str = "") -> str:
        return f"{log.letters[field]}{_FIRST_ROW}:{log.letters[last or field]}{LAST_ROW}"

    def written(condition: str) -> str:
        return RowFormula(condition, {field: f"${letter}" for field, letter in log.letters.items()}, "addin").at(
            _FIRST_ROW
        )

    def show_as(field: str, condition: str, number: int, code: str) -> None:
        look = DifferentialStyle(numFmt=NumberFormat(number, code))
        page.sheet.conditional_formatting.add(on(field), Shading("expression", dxf=look, formula=[written(condition)]))

    for field in log.fields("amount", "signed"):
        is_negative = f",N([{field}])<0" * (field in log.fields("amount"))
        page.highlight(on(field), written(f'OR([{field}]>" "{is_negative})'), styles.BAD)
    if log is SESSIONS:
        page.highlight(on("profit"), written("N([profit])<0"), LOSS)
        page.highlight(
            on("cash_out"), written("AND(COUNT([date],[buy_in])=2,COUNT([cash_out],[profit])=0)"), styles.BAD
        )
        # Hours look the way they are counted.
        show_as("hours", f"{is_clock('N([hours])')}>0", 200, "[h]:mm")
        show_as("stakes", '[stakes]="½"', 202, 'General;General;General;"1/2"')
    if log is HANDS:
        page.highlight(on("verdict"), written('LEFT([verdict],7)="Mistake"'), LOSS)
    else:
        amounts = ",".join(f"[{field}]" for field in log.telling[1:])
        page.highlight(on("date"), written(f"AND(COUNT([date])=0,COUNT({amounts})>0)"), styles.BAD)
    page.highlight(on("date", "example"), written(f'[example]="{EXAMPLE}"'), _EXAMPLE_ROW)
