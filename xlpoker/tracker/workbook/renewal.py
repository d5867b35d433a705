"""Brings a tracker up to the shipped template: its logs gain what they lack, and xlpoker's sheets are replaced.

No cell of the user's moves, and nor does a figure on the Dashboard, so that their formulas keep their meaning.
"""

import itertools
import re
from collections.abc import Iterator, Mapping

from openpyxl.utils import get_column_letter, quote_sheetname

from xlpoker.templates import workbook_bytes
from xlpoker.tracker.layout import HANDS, HEADER_ROW, NAME, Log
from xlpoker.tracker.schema import FORMAT_VERSION
from xlpoker.tracker.workbook.log_renewal import renew_log
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.tracker.workbook.package import child, remove
from xlpoker.tracker.workbook.sheet import Sheet
from xlpoker.tracker.workbook.spreadsheet import Spreadsheet
from xlpoker.tracker.workbook.styles import Styles

_OWNED = {"Dashboard": "total_profit", "Workings": "own_rows", "About": "template_name"}
"""Each of xlpoker's sheets, and a name by which it is found whatever the user has called it."""
_FORMAT_1_MIRRORS = "session_row_state", "transfer_row_state"
_FORMAT_1_NAMES = re.compile(
    r"(session|transfer)(_row_\w+|s_unseen)|(all|cash|tournament)_(sum|squares|deviation)"
    r"|hours_look_like_times|shortest_average_hours"
)
"""Those that only its workings had."""
_HEADER_CELL = re.compile(rf"\b(\w+)!\$([A-Z]+)\${HEADER_ROW}\b")


def edition_of(spreadsheet: Spreadsheet) -> str:
    if spreadsheet.area("template_edition"):
        return "addin" if spreadsheet.value("template_edition") == "addin" else "portable"
    return (
        "addin"
        if any("BANKROLL_RUIN" in cell.formula.upper() for cell in spreadsheet.cells("all_ruin"))
        else "portable"
    )


def lacks_columns(logs: Mapping[Log, LogSheet]) -> bool:
    return any(column.field not in (*sheet.columns, "example") for log, sheet in logs.items() for column in log.columns)


def is_current(spreadsheet: Spreadsheet, logs: Mapping[Log, LogSheet], edition: str) -> bool:
    def formulas(book: Spreadsheet, name: str) -> list[str]:
        sheets = [book.sheet(title)] if (title := book.title_of(name)) else []
        return [
            cell.formula for sheet in sheets for row in sheet.rows for cell in sheet.cells(row).values() if cell.formula
        ]

    template = Spreadsheet(workbook_bytes(NAME, edition))
    is_short = lacks_columns(logs) or any(sheet.is_short_of_formulas() for sheet in logs.values())
    return not is_short and all(formulas(spreadsheet, name) == formulas(template, name) for name in _OWNED.values())


def renew(spreadsheet: Spreadsheet, logs: Mapping[Log, LogSheet], version: int, edition: str) -> list[str]:
    template = Spreadsheet(workbook_bytes(NAME, edition))
    styles = Styles(spreadsheet, template)
    remarks = [
        f"It was upgraded from format version {version} to {FORMAT_VERSION}."
        if version < FORMAT_VERSION
        else "Its Dashboard, its workings and the formulas in its rows were renewed."
    ]
    for sheet in logs.values():
        remarks += renew_log(sheet, template, styles, version, edition)
    old = {title: spreadsheet.title_of(name) for title, name in _OWNED.items()}
    mirrors = {title for name in _FORMAT_1_MIRRORS if (title := spreadsheet.title_of(name))}
    relied_on = _relied_on(spreadsheet, template, old, mirrors)
    if not relied_on:
        remove([spreadsheet.names.pop(name) for name in _retired_names(spreadsheet, template)])
    for title in mirrors - relied_on:
        spreadsheet.remove_sheet(title)
    titles = {}
    for title, its_title in old.items():
        if its_title and its_title not in relied_on:
            titles[title] = its_title
        elif title != "About":
            taken = [tab.attrib["name"].lower() for tab in spreadsheet.tabs()]
            names = (f"{title} {n}".removesuffix(" 1") for n in itertools.count(1))
            titles[title] = next(name for name in names if name.lower() not in taken)
            spreadsheet.add_sheet(template, title, titles[title])
    _replace_curve(spreadsheet, template, titles, old["Workings"])
    for title, its_title in titles.items():
        _replace_sheet(spreadsheet.sheet(its_title), template.sheet(title), styles, logs)
    for name, element in template.names.items():
        if (title := template.title_of(name)) in titles:
            spreadsheet.define(name, titles[title], (element.text or "").rpartition("!")[2])
    if relied_on:
        remarks.append(
            f"Formulas or charts of yours read the old sheets {', '.join(sorted(relied_on))}, so those were kept for "
            "them. They see only the rows that format 1 had prepared, and none of the new columns."
        )
    return remarks


def _retired_names(spreadsheet: Spreadsheet, template: Spreadsheet) -> list[str]:
    return [name for name in spreadsheet.names if _FORMAT_1_NAMES.fullmatch(name) and name not in template.names]


def _relied_on(
    spreadsheet: Spreadsheet, template: Spreadsheet, old: Mapping[str, str | None], mirrors: set[str]
) -> set[str]:
    """The old sheets that must stay, because something of the user's reads cells that the new ones don't have."""
    workings, dashboard = {old["Workings"] or "", *mirrors} - {""}, old["Dashboard"] or ""
    on_dashboard = [name for name in template.names if dashboard == spreadsheet.title_of(name)]
    has_moved = any((spreadsheet.area(name) or ())[1:] != (template.area(name) or ())[1:] for name in on_dashboard)
    texts = set(_users_formulas(spreadsheet, template, {dashboard, *workings}, old["Workings"]))

    def mentions(titles: set[str], names: list[str]) -> bool:
        ways = [re.escape(title.replace("'", "''")) + "'?!" for title in titles] + [
            rf"{re.escape(name)}\b" for name in names
        ]
        return any(map(re.compile(rf"\b(?:{'|'.join(ways)})", re.IGNORECASE).search, texts)) and bool(ways)

    if has_moved and mentions({dashboard}, []):
        return {dashboard, *workings}
    return workings if mentions(workings, _retired_names(spreadsheet, template)) else set()


def _users_formulas(
    spreadsheet: Spreadsheet, template: Spreadsheet, ours: set[str], workings: str | None
) -> Iterator[str]:
    """Every formula, name, rule and chart series that isn't xlpoker's."""
    for name, element in spreadsheet.names.items():
        if name not in template.names and not _FORMAT_1_NAMES.fullmatch(name):
            yield element.text or ""
    curve = _curve_in(spreadsheet, workings)
    roots = [
        spreadsheet.package.peek(part)
        for part in spreadsheet.package.parts
        if re.fullmatch(r"xl/charts/chart[^/]*\.xml", part) and part != curve
    ]
    for title in spreadsheet.sheet_parts.keys() - ours:
        sheet = spreadsheet.sheet(title)
        roots.append(sheet.root)
        yield from (cell.formula for row in sheet.rows for cell in sheet.cells(row).values())
    yield from (each.text or "" for root in roots for each in root.iter("{*}f", "{*}formula", "{*}formula1"))


def _curve_in(spreadsheet: Spreadsheet, workings: str | None) -> str | None:
    """The part that holds xlpoker's own chart."""
    dashboard = spreadsheet.title_of("total_profit")
    for chart in spreadsheet.charts_on(dashboard) if dashboard else ():
        series = {(each.text or "").replace("'", "") for each in spreadsheet.package.peek(chart).iter("{*}f")}
        if f"{workings}!$F$2:$F$102".replace("'", "") in series:
            return chart
    return None


def _replace_curve(
    spreadsheet: Spreadsheet, template: Spreadsheet, titles: Mapping[str, str], workings: str | None
) -> None:
    """The other charts and pictures on the Dashboard are the user's, and stay."""
    package, charts = spreadsheet.package, spreadsheet.charts_on(titles["Dashboard"])
    is_new = titles["Dashboard"] != spreadsheet.title_of("total_profit")
    if not (part := charts[0] if is_new else _curve_in(spreadsheet, workings)):
        return
    chart = package.trees[part] = template.package.peek(template.charts_on("Dashboard")[0])
    for series in chart.iter("{*}f"):
        series.text = f"{quote_sheetname(titles['Workings'])}!{(series.text or '').partition('!')[2]}"
    (model,) = template.package.related(template.sheet_parts["Dashboard"], "drawing")
    (drawing,) = package.related(spreadsheet.sheet_parts[titles["Dashboard"]], "drawing")
    link_id = next(link.get("Id") for link, target in package.links(drawing).items() if target == part)
    for anchor in package.tree(drawing).iterfind("{*}twoCellAnchor"):
        if any(link_id in each.attrib.values() for each in anchor.iter("{*}chart")):
            for path in (
                f"{corner}/{part}" for corner in ("from", "to") for part in ("col", "colOff", "row", "rowOff")
            ):
                child(anchor, path).text = child(template.package.peek(model), f"twoCellAnchor/{path}").text


def _replace_sheet(sheet: Sheet, model: Sheet, styles: Styles, logs: Mapping[Log, LogSheet]) -> None:
    """Replace the cells that the template uses. Any that the user has put beyond them stay."""
    by_title = {log.title: each for log, each in logs.items()}

    def header_cell(match: re.Match[str]) -> str:
        if not (log := by_title.get(match[1])):
            return "#REF!" if match[1] == HANDS.title else match[0]
        (field,) = (field for field, letter in log.log.letters.items() if letter == match[2])
        column = log.columns.get(field)
        return f"{quote_sheetname(log.sheet.name)}!${get_column_letter(column)}${log.top}" if column else "#REF!"

    width = max(column for row in model.rows for column in model.cells(row))
    is_hidden = model.name == "Workings"
    if is_hidden:
        sheet.rows.clear()
    sheet.arrays = list(model.arrays)
    for number in range(1, max(model.rows) + 1):
        with sheet.editing(number) as (row, cells), model.editing(number) as (its_row, its_cells):
            kept = {column: cell for column, cell in cells.items() if column > width}
            cells.clear()
            cells |= kept | {column: styles.adopted(cell) for column, cell in its_cells.items()}
            row.attrib.clear()
            row.attrib.update(dict(its_row.attrib))
            for formula in (each for column in its_cells for each in cells[column].iter("{*}f")):
                formula.text = _HEADER_CELL.sub(header_cell, formula.text or "")
    for column in range(1, width + 1):
        sheet.format_column(column, model.column(column))
    sheet.cover(max(model.rows), width)
    for tag in "mergeCells", "conditionalFormatting", "rowBreaks":
        remove(sheet.root.findall(f"{{*}}{tag}"))
        for element in model.root.findall(f"{{*}}{tag}"):
            sheet.insert(styles.adopted(element))
