"""What formats 1 and 2 had, and how it is carried over. No other module knows of them."""

import itertools
import re
from collections.abc import Callable, Iterable, Mapping

from openpyxl.utils import get_column_letter

from xlpoker.tracker.fields import HANDS, SESSIONS
from xlpoker.tracker.row_formulas import RowFormula
from xlpoker.tracker.row_measures import ORDER_STEP
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.tracker.workbook.records import duration_for
from xlpoker.xlsx.cells import EMPTY, Cell
from xlpoker.xlsx.package import remove
from xlpoker.xlsx.sheet import span
from xlpoker.xlsx.workbook import Workbook

MIRRORS = "session_row_state", "transfer_row_state"
"""Names on the two hidden sheets on which format 1 worked out each row."""
FORMULA = re.compile(
    r'IF\((?:[A-Z]+\d+=""|total_sessions|TRIM\(currency\)|inputs_watched)|.*#REF!'
    r"|(?:total_transfers\+total_profit|all_ruin_unsure)$"
)
"""The Dashboard's formulas that don't name the workings."""
LABELS = {"Big blinds per 100 hands", "Return on investment (ROI)", "In the money (ITM)"}
LABELS |= {"Hands that your win rate comes from", *(f"{each}, latest first" for each in ("Stakes", "Place", "Game"))}
"""The Dashboard's labels that it no longer has."""
SHADING = re.compile(r"_row_state|\*1440")
"""Format 1 shaded rows by way of another sheet, and format 2 showed some Hours as times."""

_PROFITS = "[cash_out]-[buy_in]", "[cash_out]-SUM([buy_in],[rebuys],[expenses])+SUM([rakeback])"
_HOURS = 'IF(COUNT([start],[end])=2,ROUND(24*MOD([end]-[start],1),2),"")'
_BIG_BLIND = 'IF([stakes]="","",IFERROR(VALUE(SUBSTITUTE('
_MINUTE = f"(INT(INDEX(timeline_order,ROW()-ROW(sessions_header))/{ORDER_STEP})+1)*{ORDER_STEP}"
_TIMELINE = (
    'IF(N(INDEX(timeline_order,ROW()-ROW(sessions_header)))<9E+14,INDEX(timeline_{},MATCH({},timeline_sorted)),"")'
)
_NUDGE = 1e-11
"""Format 2 added it to hours that it would otherwise have read as a time."""


def name_columns_of_hands(book: Workbook) -> None:
    """Format 1 named few of them. One whose heading was changed still follows its neighbour."""
    if not (pot := book.area("hand_pot")):
        return
    tables = [span(table) for table in book.tables_on(pot.sheet)]
    top = next((table.min_row for table in tables if table.min_col <= pot.left <= table.max_col), 4)
    shown = {column: cell.value for (row, column), cell in book.peek(pot.sheet).cells(top).items() if row == top}
    wanted = {HANDS.column_name(name): each.heading for name, each in HANDS.columns.items() if each.since == 1}
    named = {name: area.left for name in wanted if (area := book.area(name))}
    renamed, previous = {i for i, heading in shown.items() if heading not in wanted.values()} - {*named.values()}, 0
    for name, heading in wanted.items():
        found = [column for column, text in shown.items() if text == heading] or renamed & {previous + 1}
        if found and name != "hand_example":
            letter = get_column_letter(previous := named.get(name, min(found)))
            book.define(name, pot.sheet, f"${letter}:${letter}")
    book.define(HANDS.header_name, pot.sheet, f"${get_column_letter(pot.left)}${top}")


def renew_sessions(log: LogSheet, version: int, style_of_hours: str) -> list[str]:
    """Take away the prepared rows, and give the others the formulas and the hours that mean what they meant."""
    named = {each: log.book.area(SESSIONS.column_name(each)) for each in ("running", "fall") if version == 2}
    totals = {area.left: _TIMELINE.format(each, _MINUTE) for each, area in named.items() if area}
    is_ours, last = _recognisers(log, totals), log.top
    right = span(log.table).max_col if log.table is not None else 0
    for row, cells in itertools.dropwhile(lambda each: each[0] <= log.top, log.sheet.rows()):
        ours = {column for column, test in is_ours.items() if test(cells.get(column, EMPTY).formula, row)}
        typed = {column for column, cell in cells.items() if not cell.is_empty} - ours
        if typed and min(typed) <= right:
            last = row
        is_used = not typed.isdisjoint(log.columns.values())
        for column in ours:
            if cell := _renewed(log, column, cells[column], totals) if is_used else EMPTY:
                log.sheet.edits[row][column] = cell
        if log.columns["hours"] not in ours:
            _keep_hours(log, row, cells, version, style_of_hours)
    _renew_table(log, totals, last)
    return ["Running total and Below peak are now columns of your own, which you can delete."] if totals else []


def _recognisers(log: LogSheet, totals: Iterable[int]) -> dict[int, Callable[[str, int], bool]]:
    """For each column that xlpoker filled, whether a formula in a row is still the one that it put there."""
    profits = [RowFormula(f'IF(COUNT([buy_in],[cash_out])=2,{each},"")', log.letters) for each in _PROFITS]
    hours, big_blind = RowFormula(_HOURS, log.letters), RowFormula(_BIG_BLIND, log.letters)
    return {
        log.columns["profit"]: lambda formula, row: any(formula == each.at(row) for each in profits),
        log.columns["hours"]: lambda formula, row: formula == hours.at(row),
        log.columns["big_blind"]: lambda formula, row: formula.startswith(big_blind.at(row)),
        **dict.fromkeys(totals, lambda formula, _: "OFFSET(" in formula),
    }


def _renewed(log: LogSheet, column: int, cell: Cell, totals: Mapping[int, str]) -> Cell | None:
    """None for Hours and Big blind, which stay if they give a number. Saving gives each row the new Profit."""
    if column in totals:
        return Cell(None, totals[column])
    return None if column != log.columns["profit"] and isinstance(cell.value, float) else EMPTY


def _renew_table(log: LogSheet, totals: Mapping[int, str], last: int) -> None:
    for column, formula in log.calculated_columns().items():
        formula.text = totals.get(column, formula.text)
        remove([formula] if column in (log.columns["hours"], log.columns["big_blind"]) else [])
    if log.table is not None and not log.obstacles():
        log.end_table(last)


def _keep_hours(log: LogSheet, row: int, cells: Mapping[int, Cell], version: int, style: str) -> None:
    """Format 2 took whole minutes that aren't whole hundredths for a time of day: 3:30 counted as 3.5 hours."""
    cell = cells.get(log.columns["hours"], EMPTY)
    if not isinstance(hours := cell.value, float) or hours >= 2:
        return
    formula = cell.formula.removesuffix("+1E-11")
    is_time = version == 2 and _is_clock(hours) and "/60" not in formula
    if is_time or _is_clock(hours - _NUDGE):
        hours = round(hours * 1440) / (60 if is_time else 1440)
        formula = f"24*({formula})" if formula and is_time else formula
        log.sheet.edits[row][log.columns["hours"]] = Cell(hours, formula, style if is_time else None)
    if duration := duration_for(hours):
        log.sheet.edits[row][log.columns["duration"]] = Cell(duration, formula and f"{log.letters['hours']}{row}/24")


def _is_clock(hours: float) -> bool:
    return 0 < hours < 1 and round(hours * 1440, 9) % 1 == 0 and round(hours * 100, 9) % 1 > 0
