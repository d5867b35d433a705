"""Brings a tracker up to the shipped template: its logs gain what they lack, and xlpoker's sheets are replaced.

No cell of the user's moves, and nor does a figure on the Dashboard, so that their formulas keep their meaning.
"""

import itertools
import re
from collections.abc import Iterator, Mapping

from openpyxl.utils import quote_sheetname

from xlpoker.templates import workbook_bytes
from xlpoker.tracker.layout import HEADER_ROW, NAME, Log
from xlpoker.tracker.schema import FORMAT_VERSION
from xlpoker.tracker.workbook.errors import CannotKeepError
from xlpoker.tracker.workbook.log_renewal import missing_fields, renew_log
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.tracker.workbook.package import child, remove
from xlpoker.tracker.workbook.sheet import Sheet
from xlpoker.tracker.workbook.spreadsheet import Spreadsheet
from xlpoker.tracker.workbook.styles import Styles

_OWNED = {"Dashboard": "total_profit", "Workings": "own_rows", "About": "template_name"}
"""Each of xlpoker's sheets, and a name by which it is found whatever the user has called it."""
_MIRRORS = "session_row_state", "transfer_row_state"
"""Names on the two hidden sheets on which format 1 worked out each row."""
_FORMAT_1_NAMES = re.compile(
    r"(?:session|transfer)(?:_row_\w+|s_unseen)|(?:all|cash|tournament)_(?:sum|squares|deviation)"
    r"|hours_look_like_times|shortest_average_hours"
)
"""Those that only its workings had."""
_HEADER_CELL = re.compile(rf"\b(Sessions|Transfers|Hands)!\$([A-Z]+)\${HEADER_ROW}\b")


def is_current(spreadsheet: Spreadsheet, logs: Mapping[Log, LogSheet], edition: str) -> bool:
    def formulas(book: Spreadsheet, name: str) -> list[str]:
        """Without the places of the logs' headers, which are the user's to choose."""
        found = book.sheet(title).formulas() if (title := book.title_of(name)) else ()
        return [formula for formula in found if "COLUMN(" not in formula]

    for log in logs.values():
        rows = range(log.top + 1, log.first_free_row + 1)
        if missing_fields(log) or (log.formulas and not all(row in log.ready for row in rows)):
            return False
    template = Spreadsheet(workbook_bytes(NAME, edition))
    return all(formulas(spreadsheet, name) == formulas(template, name) for name in _OWNED.values())


def renew(spreadsheet: Spreadsheet, logs: Mapping[Log, LogSheet], version: int, edition: str) -> list[str]:
    template = Spreadsheet(workbook_bytes(NAME, edition))
    styles = Styles(spreadsheet, template)
    old = {title: its_title for title, name in _OWNED.items() if (its_title := spreadsheet.title_of(name))}
    _check_names_are_free(spreadsheet, template, logs, old)
    remarks = ["Its Dashboard, its workings and the formulas in its rows were renewed."]
    if version < FORMAT_VERSION:
        remarks = [f"It was upgraded from format version {version} to {FORMAT_VERSION}."]
    for log, sheet in logs.items():
        remarks += renew_log(sheet, template.sheet(log.title), styles, version, edition)
    kept = _retire_format_1(spreadsheet, template, old) if version == 1 else set()
    if kept:
        remarks.append(
            f"Formulas or charts of yours read the old sheets {', '.join(sorted(kept))}, so those were kept for them. "
            "They see only the rows that format 1 had prepared, and none of the new columns."
        )
    titles = {title: its_title for title, its_title in old.items() if its_title not in kept}
    for title in sorted({"Dashboard", "Workings"} - titles.keys()):
        taken = [tab.attrib["name"].lower() for tab in spreadsheet.tabs()]
        names = (f"{title} {n}".removesuffix(" 1") for n in itertools.count(1))
        titles[title] = next(name for name in names if name.lower() not in taken)
        spreadsheet.add_sheet(template, title, titles[title])
    _replace_curve(spreadsheet, template, titles, old)
    for title, its_title in titles.items():
        _replace_sheet(spreadsheet.sheet(its_title), template.sheet(title), styles, logs)
    for name, element in template.names.items():
        if its_place := titles.get(template.title_of(name) or ""):
            spreadsheet.define(name, its_place, (element.text or "").rpartition("!")[2])
    return remarks


def _check_names_are_free(
    spreadsheet: Spreadsheet, template: Spreadsheet, logs: Mapping[Log, LogSheet], old: Mapping[str, str]
) -> None:
    """To take over a name of the user's would change what their formulas mean."""
    wanted = [log.column_name(field) for log, sheet in logs.items() for field in missing_fields(sheet)]
    wanted += [name for name in template.names if template.title_of(name) in _OWNED]
    for name in spreadsheet.names.keys() & wanted:
        if spreadsheet.title_of(name) not in old.values() and "#REF!" not in (spreadsheet.names[name].text or ""):
            raise CannotKeepError(
                f"The tracker has a defined name of yours, {name}, which format {FORMAT_VERSION} needs for itself. "
                "Rename it in the spreadsheet program's list of names, and try again."
            )


def _retire_format_1(spreadsheet: Spreadsheet, template: Spreadsheet, old: Mapping[str, str]) -> set[str]:
    """Remove its mirrors and their names, unless something of the user's reads cells that would be lost.

    Then nothing is removed, and the result is the old sheets that must stay as they are.
    """
    mirrors = {title for name in _MIRRORS if (title := spreadsheet.title_of(name))}
    hidden, dashboard = {old.get("Workings", ""), *mirrors} - {""}, old.get("Dashboard", "")
    retired = list(filter(_FORMAT_1_NAMES.fullmatch, spreadsheet.names))
    text = "\n".join(_users_formulas(spreadsheet, template, hidden, old)).lower()

    def is_read(title: str) -> bool:
        return bool(re.search(r"\b" + re.escape(title.replace("'", "''").lower()) + "'?!", text))

    figures = [name for name in template.names if spreadsheet.title_of(name) == dashboard]
    has_moved = any((spreadsheet.area(name) or ())[1:] != (template.area(name) or ())[1:] for name in figures)
    if has_moved and is_read(dashboard):
        return {dashboard, *hidden}
    if any(map(is_read, hidden)) or not set(retired).isdisjoint(re.findall(r"\w+", text)):
        return hidden
    remove([spreadsheet.names.pop(name) for name in retired])
    for title in mirrors:
        spreadsheet.remove_sheet(title)
    return set()


def _users_formulas(
    spreadsheet: Spreadsheet, template: Spreadsheet, hidden: set[str], old: Mapping[str, str]
) -> Iterator[str]:
    """Every formula, name, rule and chart series that isn't xlpoker's."""
    for element in spreadsheet.root.iter("{*}definedName"):
        name = element.attrib["name"].lower()
        if not (name in template.names or name.startswith("_xlnm.") or _FORMAT_1_NAMES.fullmatch(name)):
            yield element.text or ""
    charts = {part for part in spreadsheet.package.parts if re.fullmatch(r"xl/charts/chart[^/]*\.xml", part)}
    roots = list(map(spreadsheet.package.peek, charts.difference(_curves(spreadsheet, old))))
    for title in spreadsheet.sheet_parts.keys() - hidden:
        roots.append(spreadsheet.sheet(title).root)
        is_ours = title == old.get("Dashboard")
        yield from spreadsheet.sheet(title).formulas(beyond=template.sheet("Dashboard").width() if is_ours else 0)
    yield from (each.text or "" for root in roots for each in root.iter("{*}f", "{*}formula", "{*}formula1"))


def _curves(spreadsheet: Spreadsheet, old: Mapping[str, str]) -> list[str]:
    """The part that holds xlpoker's own chart, unless the user has deleted it."""
    profit = f"{old.get('Workings')}!$F$2:$F$102".replace("'", "")
    charts = spreadsheet.charts_on(old["Dashboard"]) if "Dashboard" in old else []
    series = {chart: spreadsheet.package.peek(chart).iter("{*}f") for chart in charts}
    return [chart for chart in charts if any((each.text or "").replace("'", "") == profit for each in series[chart])][
        :1
    ]


def _replace_curve(
    spreadsheet: Spreadsheet, template: Spreadsheet, titles: Mapping[str, str], old: Mapping[str, str]
) -> None:
    """The other charts and pictures on the Dashboard are the user's, and stay."""
    package, dashboard = spreadsheet.package, titles["Dashboard"]
    model = template.package.peek(template.package.related(template.sheet_parts["Dashboard"], "drawing")[0])
    for part in _curves(spreadsheet, old) if dashboard == old.get("Dashboard") else spreadsheet.charts_on(dashboard):
        chart = package.trees[part] = template.package.peek(template.charts_on("Dashboard")[0])
        for series in chart.iter("{*}f"):
            series.text = f"{quote_sheetname(titles['Workings'])}!{(series.text or '').partition('!')[2]}"
        (drawing,) = package.related(spreadsheet.sheet_parts[dashboard], "drawing")
        link_id = next(link.get("Id") for link, target in package.links(drawing).items() if target == part)
        for anchor in package.tree(drawing).iterfind("{*}twoCellAnchor"):
            if any(link_id in each.attrib.values() for each in anchor.iter("{*}chart")):
                for path in map("/".join, itertools.product(("from", "to"), ("col", "colOff", "row", "rowOff"))):
                    child(anchor, path).text = child(model, f"twoCellAnchor/{path}").text


def _replace_sheet(sheet: Sheet, model: Sheet, styles: Styles, logs: Mapping[Log, LogSheet]) -> None:
    """Replace the columns that the template uses. Any cells that the user has put beyond them stay."""
    headers = {
        (log.title, log.letters[field]): f"{quote_sheetname(each.sheet.name)}!${letter}${each.top}"
        for log, each in logs.items()
        for field, letter in each.letters.items()
    }
    width = model.width()
    if model.name == "Workings":
        sheet.rows.clear()
    sheet.unshare()
    sheet.arrays = list(model.arrays)
    for number in sorted({*sheet.rows, *model.rows}):
        with sheet.editing(number) as (row, cells), model.editing(number) as (its_row, its_cells):
            row.attrib.clear()
            row.attrib.update(its_row.attrib)
            for column in range(1, width + 1):
                cells.pop(column, None)
            for column, cell in its_cells.items():
                cells[column] = styles.adopted(cell)
                for formula in cells[column].iter("{*}f"):
                    formula.text = _HEADER_CELL.sub(lambda at: headers.get((at[1], at[2]), "#REF!"), formula.text or "")
    for column in range(1, width + 1):
        sheet.format_column(column, model.column(column))
    sheet.cover(max(sheet.rows), width)
    for tag in "{*}mergeCells", "{*}conditionalFormatting", "{*}rowBreaks":
        remove(sheet.root.findall(tag))
        for element in model.root.findall(tag):
            sheet.insert(styles.adopted(element))
