"""Brings a tracker up to the shipped template: the user's sheets gain what they lack, and xlpoker's are replaced.

No cell of the user's moves, and nor does a figure on the Dashboard, so that their formulas keep their meaning.
"""

import itertools
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cache

from openpyxl.utils import get_column_letter

from xlpoker.templates import workbook_bytes
from xlpoker.tracker import measures
from xlpoker.tracker.fields import FORMAT_VERSION, HANDS, LOGS, TEMPLATE_NAME, Log
from xlpoker.tracker.workbook import old_formats
from xlpoker.tracker.workbook.errors import CannotKeepError
from xlpoker.tracker.workbook.log_renewal import renew_log
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.xlsx.cells import Cell
from xlpoker.xlsx.copying import Copier
from xlpoker.xlsx.package import child, remove
from xlpoker.xlsx.workbook import Workbook, area_of

_OWNED = {
    "Dashboard": ("total_profit", "cash_profit", "all_ruin", "tournament_ruin"),
    "Workings": ("tracker_version",),
    "About": ("template_name",),
}
"""Each of xlpoker's sheets, and names by which it is found whatever the user has called it or cut out of it."""
_DASHBOARD_WIDTH = 18
_CHART = re.compile(r"xl/charts/chart[^/]*\.xml")
_KEPT = (
    "Formulas or charts of yours read the old sheets {}, so those were kept for them. They know nothing of the new "
    "columns, and slow the tracker down."
)
_SETTINGS = "currency", "usual_play", *measures.SETTINGS


def renewed_logs(book: Workbook, version: int, edition: str) -> tuple[dict[Log, LogSheet], list[str]]:
    """The logs, once the workbook has the current format, and sentences about whatever that took."""
    new_columns = [log.column_name(name) for log in LOGS for name, each in log.columns.items() if each.since > version]
    check_names_are_free(book, new_columns + ["usual_play", "online_hands_per_hour"] * (version < 3), ())
    if version == 1:
        old_formats.name_columns_of_hands(book)

    def logs() -> dict[Log, LogSheet]:
        """Nothing else depends on Hands, so the user may have deleted that sheet."""
        return {log: LogSheet(book, log, edition) for log in LOGS if log is not HANDS or book.area("hand_pot")}

    found = logs()
    is_whole = all(map(book.area, (*_SETTINGS, *measures.NAMED))) and not any(log.missing for log in found.values())
    if version == FORMAT_VERSION and is_whole and _shown(book) >= _shown_by_template():
        return found, []
    copier = Copier(Workbook(workbook_bytes(TEMPLATE_NAME, edition)), book)
    remarks = ["Its Dashboard and its workings were renewed."]
    if version < FORMAT_VERSION:
        remarks = [f"It was upgraded from format version {version} to {FORMAT_VERSION}."]
    for sheet in found.values():
        remarks += renew_log(sheet, copier, version)
    remarks += _add_settings(copier) + _replace_sheets(copier, version)
    return logs(), remarks


def _shown(book: Workbook) -> set[tuple[int, int]]:
    """The cells of the workings that the Dashboard shows."""
    title = book.title_of("total_profit")
    areas = (area_of(cell.formula) for cell in book.peek(title).cells().values()) if title else ()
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
    sheet, model, rates = book.sheet(title), template.peek("Settings").cells(), book.area("rate_codes")
    last = max([rates.bottom if rates else 0, *(row for row, _ in sheet.cells())])
    missing = [(name, area) for name in _SETTINGS if not book.area(name) and (area := template.area(name))]
    for row, (name, area) in enumerate(missing, last + 2):
        sheet.edits[row] |= {column: copier.cell(cell) for (its, column), cell in model.items() if its == area.top}
        sheet.row_looks[row] = {"ht": "30", "customHeight": "1"}
        book.define(name, title, f"${get_column_letter(area.left)}${row}")
    book.write("settings_problem", Cell(None, "settings_notice"))
    return [f"{title} has new settings from row {last + 2} on. Check them if you play online."] if missing else []


class _OurSheets:
    """xlpoker's sheets as the tracker has them, and whether anything of the user's still reads them."""

    def __init__(self, book: Workbook, template: Workbook) -> None:
        self._book = book
        self.titles = {title: its for title, names in _OWNED.items() for its in map(book.title_of, names) if its}
        """By the template's."""
        self.hidden = set(filter(None, map(book.title_of, ("tracker_version", *old_formats.MIRRORS))))
        self.retired = [name for name in book.names.keys() - template.names if book.title_of(name) in self.hidden]
        self._reads_hidden = _mention(self.retired, self.hidden).search
        self._dashboard = self.titles.get("Dashboard", "")
        self._has_moved = _has_moved(book, template)
        self._labels = {cell.value for cell in template.peek("Dashboard").cells().values() if not cell.formula}
        charts = book.charts_on(self._dashboard) if self._dashboard else []
        self.curve = next((chart for chart in charts if _is_curve(book, chart, self.hidden)), None)

    def _is_ours(self, column: int, cell: Cell) -> bool:
        """Of a cell on the Dashboard."""
        if column > _DASHBOARD_WIDTH and not self._has_moved:
            return False
        if cell.formula:
            return bool(old_formats.FORMULA.match(cell.formula) or self._reads_hidden(cell.formula))
        return cell.value in self._labels or cell.value in old_formats.LABELS

    def may_go(self, _row: int, column: int, cell: Cell, is_in_the_way: bool) -> bool:
        return (is_in_the_way or self._has_moved) and self._is_ours(column, cell)

    def still_read(self, version: int) -> set[str]:
        """The sheets that the user's formulas need as they are. The current format's workings keep their places."""
        text = "\n".join(self._users_formulas())
        kept = {self._dashboard} if self._has_moved and _mention([], [self._dashboard]).search(text) else set()
        return kept | self.hidden if version < FORMAT_VERSION and (kept or self._reads_hidden(text)) else kept

    def _users_formulas(self) -> Iterator[str]:
        """Every formula, name, rule and chart series that isn't xlpoker's."""
        book = self._book
        yield from (element.text or "" for name, element in book.names.items() if not book.area(name))
        for sheet in map(book.peek, book.parts.keys() - self.hidden):
            is_dashboard, cells = sheet.title == self._dashboard, (c for _, row in sheet.rows() for c in row.items())
            yield from (cell.formula for i, cell in cells if not (is_dashboard and self._is_ours(i, cell)))
            yield from (rule.text or "" for rule in sheet.root.iter("{*}f", "{*}formula", "{*}formula1"))
        for part in filter(_CHART.fullmatch, set(book.package.parts) - {self.curve or ""}):
            yield from (series.text or "" for series in book.package.peek(part).iter("{*}f"))


def _replace_sheets(copier: Copier, version: int) -> list[str]:
    book, template = copier.target, copier.source
    old = _OurSheets(book, template)
    needed = [name for name in template.names if template.title_of(name) in _OWNED]
    check_names_are_free(book, needed, [*old.titles.values(), *old.hidden])
    kept = old.still_read(version)
    if version < FORMAT_VERSION and not kept:
        remove(map(book.names.pop, old.retired))
        for title in old.hidden:
            book.remove_sheet(title)
    staying = {title: its for title, its in old.titles.items() if its in book.parts.keys() - kept}
    copier.titles = {title: staying.get(title) or book.free_title(title) for title in _OWNED}
    remarks = [_KEPT.format(", ".join(sorted(kept)))] if kept else []
    if "About" in staying:
        remarks += _redraw_about(copier)
    if "Dashboard" in staying:
        remarks += _draw_over(copier, "Dashboard", old.may_go)
        if old.curve:
            _replace_curve(copier, old.curve)
    else:
        copier.copy_sheet("Dashboard")
    book.put_sheet(copier.titles["Workings"], is_hidden=True)
    copier.copy_names("Workings")
    return remarks


def _has_moved(book: Workbook, template: Workbook) -> bool:
    """Whether the Dashboard has a figure elsewhere than the template has it."""
    places = ((book.area(name), template.area(name)) for name in _OWNED["Dashboard"])
    return any(area and model and area[1:] != model[1:] for area, model in places)


def _mention(names: Iterable[str], titles: Iterable[str]) -> re.Pattern[str]:
    ways = [f"{re.escape(name)}(?![A-Z0-9_])" for name in names]
    ways += [re.escape(title.replace("'", "''")) + "'?!" for title in titles]
    return re.compile(rf"(?<![\w.])(?:{'|'.join(ways) or '(?!)'})", re.IGNORECASE)


def _is_curve(book: Workbook, chart: str, workings: set[str]) -> bool:
    series = [each.text or "" for each in book.package.peek(chart).iterfind(".//{*}numRef/{*}f")]
    return bool(series) and all("#REF!" in each or _mention([], workings).search(each) for each in series)


def _redraw_about(copier: Copier) -> list[str]:
    last = max(area.top for area in map(copier.target.area, ("template_name", "template_edition")) if area)
    return _draw_over(copier, "About", lambda row, column, *_: row <= last and column <= 2)


def _draw_over(copier: Copier, title: str, is_old: Callable[[int, int, Cell, bool], bool]) -> list[str]:
    """The filters keep their values. Anything else of the user's that is in the way goes to a sheet of its own."""
    book, its_title = copier.target, copier.titles[title]
    filters = {name: area for name in measures.INPUTS if (area := book.area(name)) and area.sheet == its_title}
    typed = {name: book.cells(name)[0] for name in filters}
    places = {(area.top, area.left) for area in filters.values()}
    displaced = copier.copy_over(title, lambda *cell: cell[:2] in places or is_old(*cell))
    for name, cell in typed.items():
        book.write(name, cell)
    return [set_aside(book, its_title, displaced)] if displaced else []


def set_aside(book: Workbook, title: str, cells: Mapping[tuple[int, int], Cell]) -> str:
    """Keep cells in the same places on a new sheet. A formula is kept as its text, since it would read other cells."""
    book.put_sheet(notes := book.free_title(f"{title[:20]} notes"))
    book.sheet(notes).format_columns(book.peek(title).columns() or {1: {"width": "9"}})
    for (row, column), cell in cells.items():
        book.sheet(notes).edits[row][column] = Cell(f"={cell.formula}", style=cell.style) if cell.formula else cell
    return f"What you had typed on {title} was in the way, and is now on the sheet {notes}."


def _replace_curve(copier: Copier, chart: str) -> None:
    """The other charts and pictures on the Dashboard are the user's, and stay."""
    book, template = copier.target, copier.source
    book.package.trees[chart] = copier.element(template.package.peek(template.charts_on("Dashboard")[0]))
    model = template.package.peek(template.package.related(template.parts["Dashboard"], "drawing")[0])
    (drawing,) = book.package.related(book.parts[copier.titles["Dashboard"]], "drawing")
    link = next(link.get("Id") for link, target in book.package.links(drawing).items() if target == chart)
    for anchor in book.package.tree(drawing).iterfind("{*}twoCellAnchor"):
        if any(link in each.attrib.values() for each in anchor.iter("{*}chart")):
            for path in map("/".join, itertools.product(("from", "to"), ("col", "colOff", "row", "rowOff"))):
                child(anchor, path).text = child(model, f"twoCellAnchor/{path}").text
