"""Brings a tracker up to the shipped template: the user's sheets gain what they lack, and xlpoker's are replaced.

No cell of the user's moves, and nor does a figure on the Dashboard, so that their formulas keep their meaning.
"""

import itertools
import re
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cache, partial

from openpyxl.utils import get_column_letter

from xlpoker.templates import workbook_bytes
from xlpoker.tracker import measures
from xlpoker.tracker.fields import FORMAT_VERSION, HANDS, LOGS, TEMPLATE_NAME, Log
from xlpoker.tracker.workbook import old_formats
from xlpoker.tracker.workbook.errors import CannotKeepError
from xlpoker.tracker.workbook.log_renewal import name_columns_of_hands, renew_log
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.xlsx.cells import Cell
from xlpoker.xlsx.copying import Copier
from xlpoker.xlsx.workbook import Workbook, area_of

_OWNED = {
    "Dashboard": ("total_profit", "cash_profit", "all_ruin", "tournament_ruin"),
    "Workings": ("tracker_version",),
    "About": ("template_name",),
}
"""Each of xlpoker's sheets, and names by which it is found whatever the user has called it or cut out of it."""
_KEPT = (
    "Formulas or charts of yours read the old sheets {}, so those were kept for them. They know nothing of the new "
    "columns, and slow the tracker down."
)
_SETTINGS = "currency", "usual_play", *measures.SETTINGS
_FILTERS = [name for name in measures.INPUTS if name not in _SETTINGS]


def renewed_logs(book: Workbook, version: int, edition: str) -> tuple[dict[Log, LogSheet], list[str]]:
    """The logs, once the workbook has the current format, and sentences about whatever that took."""
    new_columns = [log.column_name(name) for log in LOGS for name, each in log.columns.items() if each.since > version]
    check_names_are_free(book, new_columns + ["usual_play", "online_hands_per_hour"] * (version < 3), ())
    if version == 1:
        name_columns_of_hands(book)
    # Nothing else depends on Hands, so the user may have deleted that sheet.
    logs = {log: LogSheet(book, log, edition) for log in LOGS if log is not HANDS or book.area("hand_pot")}
    is_whole = all(map(book.area, (*_SETTINGS, *measures.NAMED))) and not any(log.missing for log in logs.values())
    if version == FORMAT_VERSION and is_whole and _shown(book) >= _shown_by_template():
        return logs, []
    copier = Copier(Workbook(workbook_bytes(TEMPLATE_NAME, edition)), book)
    upgraded = f"It was upgraded from format version {version} to {FORMAT_VERSION}."
    remarks = [upgraded if version < FORMAT_VERSION else "Its Dashboard and its workings were renewed."]
    for sheet in logs.values():
        remarks += renew_log(sheet, copier, version)
    remarks += _add_settings(copier) + _replace_sheets(copier, version)
    return {log: LogSheet(book, log, edition) for log in logs}, remarks


def _shown(book: Workbook) -> set[tuple[int, int]]:
    """The cells of the workings that the Dashboard shows."""
    title = book.title_of("total_profit")
    areas = (area_of(cell.formula) for cell in book.sheet(title).cells().values()) if title else ()
    return {(area.top, area.left) for area in areas if area}


@cache
def _shown_by_template() -> set[tuple[int, int]]:
    return _shown(Workbook(workbook_bytes(TEMPLATE_NAME)))


def check_names_are_free(book: Workbook, names: Iterable[str], our_sheets: Container[str | None]) -> None:
    """To take over a name of the user's would change what their formulas mean."""
    for name in sorted(book.names.keys() & set(names)):
        if book.title_of(name) not in our_sheets and "#REF!" not in (book.names[name].text or ""):
            raise CannotKeepError(
                f"The tracker has a defined name of yours, {name}, which xlpoker needs for itself. "
                "Rename it in the spreadsheet program's list of names, and try again."
            )


def _add_settings(copier: Copier) -> list[str]:
    """Those that it lacks go below everything else on the sheet."""
    book, template = copier.target, copier.source
    title = next(filter(None, map(book.title_of, _SETTINGS)), None)
    if title is None:
        copier.titles["Settings"] = book.free_title("Settings")
        copier.copy_sheet("Settings")
        return ["The Settings sheet was lost, and has its first values again. Check the home currency and the rates."]
    sheet, model, rates = book.sheet(title), template.sheet("Settings").cells(), book.area("rate_codes")
    last = max([rates.bottom if rates else 0, *(row for row, _ in sheet.cells())])
    missing = [(name, area) for name in _SETTINGS if not book.area(name) and (area := template.area(name))]
    for row, (name, area) in enumerate(missing, last + 2):
        sheet.edits[row] |= {column: copier.cell(cell) for (its, column), cell in model.items() if its == area.top}
        sheet.heights[row] = "30"
        book.define(name, title, f"${get_column_letter(area.left)}${row}")
    book.write("settings_problem", Cell(None, "settings_notice"))
    return [f"{title} has new settings from row {last + 2} on. Check them if you play online."] if missing else []


def _replace_sheets(copier: Copier, version: int) -> list[str]:
    """xlpoker's cells are cleared first, so that whatever then reads an older format's sheets must be the user's."""
    book, template = copier.target, copier.source
    titles = {title: its for title, names in _OWNED.items() for its in map(book.title_of, names) if its}
    hidden = set(filter(None, map(book.title_of, ("tracker_version", *old_formats.MIRRORS))))
    needed = [name for name in template.names if template.title_of(name) in _OWNED]
    check_names_are_free(book, needed, [*titles.values(), *hidden])
    retired = [name for name in book.names.keys() - template.names if book.title_of(name) in hidden]
    reads_hidden, kept = _mention(retired, hidden), set[str]()
    filters = {name: book.cells(name)[0] for name in _FILTERS if book.area(name)}
    curve = _curve_on(book, titles["Dashboard"], reads_hidden) if "Dashboard" in titles else None
    formulas = partial(book.formulas, {*template.names, *retired, curve, *map(book.parts.get, hidden)})

    if "Dashboard" in titles and not _clear_dashboard(copier, titles["Dashboard"], reads_hidden, formulas):
        kept.add(titles.pop("Dashboard"))
    if "About" in titles:
        last = max(area.top for area in map(book.area, ("template_name", "template_edition")) if area)
        book.sheet(titles["About"]).clear(itertools.product(range(1, last + 1), (1, 2)))
    if version < FORMAT_VERSION:
        titles.pop("Workings", "")
        if any(map(reads_hidden.search, formulas())):
            kept |= hidden
        else:
            book.undefine(retired)
            for title in hidden:
                book.remove_sheet(title)

    copier.titles |= {title: titles.get(title) or book.free_title(title) for title in _OWNED}
    book.put_sheet(copier.titles["Workings"], is_hidden=True)
    copier.copy_names("Workings")
    remarks = [_KEPT.format(", ".join(sorted(kept)))] if kept else []
    for title in "Dashboard", "About":
        if title in titles and (displaced := copier.copy_over(title)):
            remarks.append(set_aside(book, titles[title], displaced))
    if "Dashboard" not in titles:
        copier.copy_sheet("Dashboard")
    elif curve:
        copier.replace_chart("Dashboard", curve)
    for name, cell in filters.items():
        book.write(name, cell)
    return remarks


def _curve_on(book: Workbook, title: str, reads_hidden: re.Pattern[str]) -> str | None:
    """The part of xlpoker's chart. Any other is the user's."""
    for chart in book.charts_on(title):
        if (series := book.series_of(chart)) and all("#REF!" in each or reads_hidden.search(each) for each in series):
            return chart
    return None


def _clear_dashboard(
    copier: Copier, title: str, reads_hidden: re.Pattern[str], users_formulas: Callable[[], Iterable[str]]
) -> bool:
    """It is left as it is, and the result is False, if its figures have been moved and formulas may follow them."""
    book, template = copier.target, copier.source
    labels = {cell.value for cell in template.sheet("Dashboard").cells().values() if not cell.formula}

    def is_ours(cell: Cell) -> bool:
        if cell.formula:
            return bool(old_formats.FORMULA.match(cell.formula) or reads_hidden.search(cell.formula))
        return cell.value in labels or cell.value in old_formats.LABELS

    cells = book.sheet(title).cells()
    ours = {place for place, cell in cells.items() if is_ours(cell)}
    has_other_formulas = any(cell.formula for place, cell in cells.items() if place not in ours)
    places = ((book.area(name), template.area(name)) for name in _OWNED["Dashboard"])
    if all(area[1:] == model[1:] for area, model in places if area and model):
        ours &= copier.styles_on("Dashboard").keys()
    elif has_other_formulas or any(map(_mention([], [title]).search, users_formulas())):
        return False
    ours |= {(area.top, area.left) for area in map(book.area, _FILTERS) if area and area.sheet == title}
    book.sheet(title).clear(ours)
    return True


def _mention(names: Iterable[str], titles: Iterable[str]) -> re.Pattern[str]:
    ways = [f"{re.escape(name)}(?![A-Z0-9_])" for name in names]
    ways += [re.escape(title.replace("'", "''")) + "'?!" for title in titles]
    return re.compile(rf"(?<![\w.])(?:{'|'.join(ways) or '(?!)'})", re.IGNORECASE)


def set_aside(book: Workbook, title: str, cells: Mapping[tuple[int, int], Cell]) -> str:
    """Keep cells in the same places on a new sheet. A formula is kept as its text, since it would read other cells."""
    book.put_sheet(notes := book.free_title(f"{title[:20]} notes"))
    book.sheet(notes).format_columns(book.sheet(title).columns() or {1: {"width": "9"}})
    for (row, column), cell in cells.items():
        book.sheet(notes).edits[row][column] = Cell(f"={cell.formula}", style=cell.style) if cell.formula else cell
    return f"What you had typed on {title} was in the way, and is now on the sheet {notes}."
