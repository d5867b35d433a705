"""Trackers and histories for tests, and ways to look into and alter a tracker that don't go through xlpoker."""

import datetime
import io
import posixpath
import random
import re
import shutil
import zipfile

import openpyxl
import pytest
from lxml import etree
from openpyxl.utils.datetime import to_excel

from tests.support.office import running_office
from xlpoker.templates import workbook_bytes
from xlpoker.templates.kit.package import zipped
from xlpoker.tracker.fields import Session, Transfer
from xlpoker.tracker.template.logs import letters_of
from xlpoker.tracker.workbook import open_tracker

DAY = datetime.date(2026, 5, 4)
DEPOSIT = Transfer(date=datetime.date(2019, 1, 1), amount=5000)
GOOD = Session(date=DAY, profit=50, buy_in=100, cash_out=150, hours=2)
SESSIONS_PART = "xl/worksheets/sheet2.xml"
# The children of a worksheet, in the order of ECMA-376's CT_Worksheet.
SHEET_ORDER = """sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection protectedRanges
scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr conditionalFormatting
dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks customProperties
cellWatches ignoredErrors smartTags drawing legacyDrawing legacyDrawingHF picture oleObjects controls webPublishItems
tableParts extLst"""


def template(folder, edition="portable"):
    path = folder / "template.xlsx"
    path.write_bytes(workbook_bytes("session-tracker", edition))
    return path


def history(count, seed=1):
    """Cash games and tournaments in two currencies, oldest first, with some fields missing."""
    rng, day, sessions = random.Random(seed), datetime.date(2019, 1, 1), []
    for _ in range(count):
        day += datetime.timedelta(days=rng.choice([0, 0, 1, 2, 1500 // count]))
        row = {"date": day, "place": f"Room {rng.randrange(30)}", "hours": rng.choice([1.5, 4, 6.25, 1 / 3, None])}
        row |= {"start": rng.choice([None, datetime.time(rng.randrange(24), 5)]), "online": rng.choice(["", "Online"])}
        if rng.random() < 0.3:
            row |= {"currency": "EUR", "rate": rng.choice([1.08, 1.125])}
        if rng.random() < 0.7:
            stakes, blind = rng.choice([("1/2", 2), ("$2/$5", 5), ("NL100", 1), ("10p/20p", 0.2), ("", None)])
            row |= {"game": "PLO", "stakes": stakes, "big_blind": blind, "hands": rng.choice([None, 210])}
            row |= {"buy_in": 500, "cash_out": max(0, round(rng.gauss(560, 300), 2))}
            row |= {"rebuys": rng.choice([None, None, 200]), "rakeback": rng.choice([None, None, 7.5])}
            row["all_in_ev"] = rng.choice([None, None, -80, 125])
            profit = row["cash_out"] - 500 - (row["rebuys"] or 0) + (row["rakeback"] or 0)
        else:
            row |= {"kind": "Tournament", "game": "NLHE", "finish": 7, "entrants": 80, "entries": rng.choice([None, 2])}
            row |= {"buy_in": 110, "cash_out": rng.choice([0, 0, 0, 90, 640]), "expenses": rng.choice([None, 12])}
            row |= {"bounties": rng.choice([None, 25]), "backers": rng.choice([None, None, 40, -30])}
            costs = 110 * (row["entries"] or 1) + (row["expenses"] or 0) + (row["backers"] or 0)
            profit = row["cash_out"] + (row["bounties"] or 0) - costs
        sessions.append(Session(profit=round(profit, 2), **row))
    return sessions


def add(path, records):
    tracker = open_tracker(path)
    tracker.add(records)
    return tracker.save()


def row_of(log, row, **values):
    return {f"{log.title}!{letters_of(log)[field]}{row}": value for field, value in values.items()}


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edit_parts(path, edits):
    """Each edit is a part's new text, or a function from its old text, which it must change."""
    content = parts(path)
    for name, edit in edits.items():
        text = edit(content[name].decode()) if callable(edit) else edit
        assert text.encode() != content.get(name), name
        content[name] = text.encode()
    path.write_bytes(zipped(content))


def _without_workings(path, first_cut=10):
    """The workings would take openpyxl seconds to load, so only their top stays."""
    content = parts(path)
    for name, xml in content.items():
        if b"<sheetProtection" in xml[-3000:] and (cut := re.search(rb'<row r="%d"' % first_cut, xml)):
            content[name] = xml[: cut.start()] + xml[xml.rindex(b"</sheetData>") :]
    return io.BytesIO(zipped(content))


def loaded(path):
    return openpyxl.load_workbook(_without_workings(path))


def stored(path):
    return openpyxl.load_workbook(_without_workings(path), data_only=True)


def edit_in_openpyxl(path, edit):
    workbook = loaded(path)
    edit(workbook)
    workbook.save(path)


def edit_in_office(path, script, changes=None):
    """Work on the file in LibreOffice and save it, with only the recalculation that a user would get."""
    return shutil.copyfile(running_office().convert(path, ".xlsx", changes, script), path)


_MOMENTS = datetime.date, datetime.time, datetime.timedelta
_CALCULATE = """
    document.calculateAll()
    result = {}
    for sheet in document.Sheets:
        (cursor := sheet.createCursor()).gotoEndOfUsedArea(False)
        end = cursor.RangeAddress
        result[sheet.Name] = sheet.getCellRangeByPosition(0, 0, end.EndColumn, min(end.EndRow, 298)).DataArray
"""


def assert_fresh(path, left=()):
    """Each stored value is what LibreOffice calculates, and only the sheets `left` may lack one.

    The result is the workbook with LibreOffice's values.
    """
    workbook = openpyxl.load_workbook(_without_workings(path, 300), data_only=True)
    calculated = running_office().run(path, _CALCULATE)
    for title, rows in calculated.items():
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values, 1):
                cell = workbook[title].cell(row, column)
                own = to_excel(cell.value, workbook.epoch) if isinstance(cell.value, _MOMENTS) else cell.value
                is_of_hands = "Hands" in left and re.search(r"^hands_| hands\.", f"{values[0]} {rows[0][column - 1]}")
                if own is None and (title in left or is_of_hands):
                    if value not in ("", None):
                        cell.value = value
                elif isinstance(value, float):
                    assert own == pytest.approx(value, rel=1e-7, abs=1e-6), f"{title}!{cell.coordinate}"
                elif "_x" not in str(own):
                    assert (own or "") == value, f"{title}!{cell.coordinate}"
    return workbook


def assert_excel_would_open(path):
    """Excel isn't here, so this checks the rules of structure for which it "repairs" a file."""
    content = parts(_without_workings(path))
    trees = {name: etree.XML(xml) for name, xml in content.items() if name.endswith((".xml", ".rels"))}
    assert {entry.get("PartName")[1:] for entry in trees["[Content_Types].xml"].iter("{*}Override")} <= content.keys()
    for name in filter(lambda name: name.endswith(".rels"), trees):
        assert len({link.get("Id") for link in trees[name]}) == len(trees[name])
        for link in trees[name].xpath("*[not(@TargetMode)]"):
            target = posixpath.join("/", posixpath.dirname(posixpath.dirname(name)), link.get("Target"))
            assert posixpath.normpath(target)[1:] in content
    book, styles = trees["xl/workbook.xml"], trees["xl/styles.xml"]
    names = [(each.get("name").lower(), each.get("localSheetId")) for each in book.iter("{*}definedName")]
    titles = [each.get("name") for each in book.iter("{*}sheet")]
    assert len(set(names)) == len(names)
    for each in book.xpath("//*[@localSheetId]"):
        assert titles[int(each.get("localSheetId"))] in each.text.replace("''", "'")
    for name, tree in trees.items():
        for counted in tree.xpath("//*[@count][local-name()!='sst']"):
            assert int(counted.get("count")) == len(counted), name
        if re.fullmatch(r"xl/worksheets/\w+\.xml", name):
            order = [SHEET_ORDER.split().index(etree.QName(each).localname) for each in tree]
            assert order == sorted(order), name
            bounds = [int(each.get(end)) + (end == "max") for each in tree.iter("{*}col") for end in ("min", "max")]
            assert bounds == sorted(bounds), name
            assert all(int(style) < len(styles.find("{*}cellXfs")) for style in set(tree.xpath("//@s | //@style")))
            assert all(int(style) < len(styles.find("{*}dxfs")) for style in tree.xpath("//@dxfId"))
            assert all(len(formula.text or "") <= 8192 for formula in tree.iter("{*}f"))
    for sheet in loaded(path).worksheets:
        for table in sheet.tables.values():
            headers = [cell.value for cell in sheet[table.ref][0]]
            assert [column.name for column in table.tableColumns] == headers
            assert len({header.lower() for header in headers}) == len({each.id for each in table.tableColumns})
            assert table.autoFilter.ref == table.ref
