"""Makes a tracker's stored values fresh, for previews, Protected View and programs that calculate nothing.

xlpoker's own formulas get the values that `figures` works out. The user's are left without one, never stale.
"""

from collections.abc import Mapping

from xlpoker.tracker.layout import HANDS, LAST_ROW, SESSIONS, SETTINGS, TRANSFERS, Log
from xlpoker.tracker.workbook.figures import History, figures, running_totals
from xlpoker.tracker.workbook.log_sheet import UNCALCULATED, LogSheet
from xlpoker.tracker.workbook.log_writing import write_log
from xlpoker.tracker.workbook.package import add, child, remove
from xlpoker.tracker.workbook.rows import as_text
from xlpoker.tracker.workbook.sheet import Area
from xlpoker.tracker.workbook.spreadsheet import Spreadsheet

_INPUTS = "currency", "rate_codes", "rate_values", "settings_problem", *SETTINGS
_CURVE = "curve_dates", "curve_counts", "curve_profit", "curve_adjusted"


def refresh(spreadsheet: Spreadsheet, logs: Mapping[Log, LogSheet], *, is_renewing: bool) -> list[str]:
    """Write the logs and all that follows from them, and return what the user should know."""
    history = history_of(spreadsheet, logs)
    for log, sheet in logs.items():
        write_log(sheet, running_totals(history) if history and log is SESSIONS else {}, is_renewing=is_renewing)
    are_hands_new = HANDS in logs and (is_renewing or bool(logs[HANDS].added))
    left = _forget_results(spreadsheet, logs, [*_INPUTS, *["hands_summary"] * (not are_hands_new)])
    remarks = []
    if history:
        store_figures(spreadsheet, history)
        left -= {spreadsheet.title_of("total_profit"), spreadsheet.title_of("own_rows")}
    if left:
        remarks.append(
            f"Formulas on {', '.join(sorted(left))} will be calculated when you open the tracker. "
            "A preview shows them empty."
        )
    if any(part.startswith("xl/pivotTables/") for part in spreadsheet.package.parts):
        remarks.append("Refresh your pivot tables to see the new rows in them.")
    if problems := as_text(spreadsheet.value("problems")).strip():
        remarks.append(f"The Dashboard says: {problems}")
    return remarks


def _forget_results(spreadsheet: Spreadsheet, logs: Mapping[Log, LogSheet], kept: list[str]) -> set[str]:
    """Only the named cells and the logs' own columns keep theirs. Give the sheets on which a formula lost its value."""
    areas = [area for name in kept if (area := spreadsheet.area(name))]
    areas += [Area(log.sheet.name, i, log.top + 1, i, LAST_ROW) for log in logs.values() for i in log.columns.values()]
    rows = {log.sheet.name: log.with_users_formulas for log in logs.values()}
    left = set()
    for title in spreadsheet.sheet_parts:
        if spreadsheet.sheet(title).forget_results([area for area in areas if area.sheet == title], rows.get(title)):
            left.add(title)
    return left


def history_of(spreadsheet: Spreadsheet, logs: Mapping[Log, LogSheet]) -> History | None:
    """None where the figures depend on a formula that has no value, or on a setting that is wrong."""
    settings = {name: value for name in SETTINGS if isinstance(value := spreadsheet.value(name), float)}
    for name, (low, high, is_whole) in SETTINGS.items():
        if not low <= settings.get(name, -1) <= high or (is_whole and settings[name] % 1):
            return None
    sessions, transfers = logs[SESSIONS], logs[TRANSFERS]
    if any(entry.reason == UNCALCULATED for entry in (*sessions.entries, *transfers.entries)):
        return None
    if any(cell.formula and cell.value is None for name in _INPUTS[:3] for cell in spreadsheet.cells(name)):
        return None
    return History(
        {SESSIONS: sessions.entries, TRANSFERS: transfers.entries},
        {SESSIONS: sessions.top, TRANSFERS: transfers.top},
        settings,
        as_text(spreadsheet.value("currency")),
        spreadsheet.day_zero.date(),
    )


def store_figures(spreadsheet: Spreadsheet, history: History) -> None:
    values = figures(history)
    for name, value in values.items():
        spreadsheet.store(name, value if isinstance(value, list) else [[value]])
    lines = {name: spreadsheet.names[name].text or "" for name in _CURVE if name in spreadsheet.names}
    points = {place.replace("'", ""): values[name] for name, place in lines.items()}
    dashboard = spreadsheet.title_of("total_profit")
    for chart in spreadsheet.charts_on(dashboard) if dashboard else ():
        for series in spreadsheet.package.peek(chart).iterfind(".//{*}numRef"):
            if line := points.get((child(series, "f").text or "").replace("'", "")):
                spreadsheet.package.trees[chart] = series.getroottree().getroot()
                remove(series.findall("{*}numCache"))
                cache = add(series, "numCache")
                add(cache, "ptCount", val=str(len(line)))
                for i, (point,) in enumerate(line):
                    add(add(cache, "pt", idx=str(i)), "v", repr(point))
