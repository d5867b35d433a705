"""Makes a tracker's stored values fresh, for previews, Protected View and programs that calculate nothing.

xlpoker's own formulas get the values that `figures` works out. The user's are left without one, never stale.
"""

from collections.abc import Mapping

from xlpoker.tracker.layout import SESSIONS, SETTINGS, TRANSFERS, Log
from xlpoker.tracker.workbook.figures import History, figures, running_totals
from xlpoker.tracker.workbook.log_sheet import UNCALCULATED, LogSheet
from xlpoker.tracker.workbook.package import add, child, remove
from xlpoker.tracker.workbook.rows import as_text
from xlpoker.tracker.workbook.spreadsheet import Spreadsheet

_INPUTS = "currency", "rate_codes", "rate_values", "settings_problem", *SETTINGS
_CURVE = "curve_dates", "curve_counts", "curve_profit", "curve_adjusted"


def refresh(spreadsheet: Spreadsheet, logs: Mapping[Log, LogSheet], *, is_renewing: bool) -> list[str]:
    """Write the logs and all that follows from them, and return what the user should know."""
    history = history_of(spreadsheet, logs)
    running = running_totals(history) if history else {}
    left = [
        log.sheet.name
        for log in logs.values()
        if log.write(running if log.log is SESSIONS else {}, is_renewing=is_renewing)
    ]
    inputs = [area for name in _INPUTS if (area := spreadsheet.area(name))]
    ours = {spreadsheet.title_of("total_profit"), spreadsheet.title_of("own_rows")} if history else set()
    for title in spreadsheet.sheet_parts.keys() - {log.sheet.name for log in logs.values()}:
        kept = {
            (row, area.left)
            for area in inputs
            if area.sheet == title
            for row in range(area.top, min(area.bottom, 9999) + 1)
        }
        if spreadsheet.sheet(title).forget_results(lambda *place, kept=kept: place in kept) and title not in ours:
            left.append(title)
    remarks = []
    if left:
        remarks.append(
            f"The formulas on {', '.join(sorted(left))} will be calculated when you open the tracker. "
            "A preview shows them empty."
        )
    if any(part.startswith("xl/pivotTables/") for part in spreadsheet.package.parts):
        remarks.append("Refresh your pivot tables to see the new rows in them.")
    if history:
        store_figures(spreadsheet, history)
    if problems := as_text(spreadsheet.value("problems")).strip():
        remarks.append(f"The Dashboard says: {problems}")
    return remarks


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
    curves = {
        (spreadsheet.names[name].text or "").replace("'", ""): name for name in _CURVE if name in spreadsheet.names
    }
    dashboard = spreadsheet.title_of("total_profit")
    for chart in spreadsheet.charts_on(dashboard) if dashboard else ():
        for series in spreadsheet.package.tree(chart).iterfind(".//{*}numRef"):
            if name := curves.get((child(series, "f").text or "").replace("'", "")):
                remove(series.findall("{*}numCache"))
                cache = add(series, "numCache")
                add(cache, "ptCount", val=str(len(values[name])))
                for i, (point,) in enumerate(values[name]):
                    add(add(cache, "pt", idx=str(i)), "v", repr(point))
