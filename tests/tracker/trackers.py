"""Trackers and histories for tests, and ways to look into and alter a tracker that don't go through xlpoker."""

import datetime
import posixpath
import random
import re
import shutil
import zipfile

import openpyxl
import pytest
from lxml import etree

from tests.support.office import recalculate, running_office
from xlpoker.templates import workbook_bytes
from xlpoker.templates.kit.package import zipped
from xlpoker.tracker.layout import SESSIONS
from xlpoker.tracker.schema import Hand, Session, Transfer

DAY = datetime.date(2026, 5, 4)
DEPOSIT = Transfer(datetime.date(2019, 1, 1), 5000)
GOOD = Session(DAY, 50, buy_in=100, cash_out=150, hours=2)
HAND = Hand(DAY, "Omaha", "AhKh7s6s", "", "Qh8h2c", 100, 50, None, 9, "Turn only", "Raise", 200, 0.3, "Won", "n", "k")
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
        day += datetime.timedelta(days=rng.choice([0, 1, 2, 1500 // count]))
        common = {"place": f"Room {rng.randrange(30)}", "hours": rng.choice([1.5, 4, 6.25, 9, None])}
        if rng.random() < 0.3:
            common |= {"currency": "EUR", "rate": rng.choice([1.08, 1.125])}
        if rng.random() < 0.7:
            blind = rng.choice([2, 5, None])
            cash_out = max(0, round(rng.gauss(560, 300), 2))
            common |= {"stakes": "1/2" if blind == 2 else "2/5", "big_blind": blind, "hands": rng.choice([None, 210])}
            rebuys, rakeback = rng.choice([None, None, 200]), rng.choice([None, None, 7.5])
            common |= {"rebuys": rebuys, "rakeback": rakeback, "all_in_ev": rng.choice([None, None, -80, 125])}
            profit = round(cash_out - 500 - (rebuys or 0) + (rakeback or 0), 2)
            sessions.append(Session(day, profit, game="PLO", buy_in=500, cash_out=cash_out, **common))
        else:
            prize, costs = rng.choice([0, 0, 0, 90, 640]), rng.choice([0, 0, 12])
            common |= {"kind": "Tournament", "start": datetime.time(19, 5), "finish": 7, "entrants": 80}
            common |= {"expenses": costs or None}
            sessions.append(Session(day, prize - 110 - costs, game="NLHE", buy_in=110, cash_out=prize, **common))
    return sessions


def typing(sessions, first_row=5, without=()):
    """The changes by which a user types these sessions. A column that none of them has is left alone."""
    columns = {field: [getattr(session, field, None) for session in sessions] for field in SESSIONS.letters}
    return {
        f"Sessions!{letter}{first_row}:{letter}{first_row + len(sessions) - 1}": [[each] for each in columns[field]]
        for field, letter in SESSIONS.letters.items()
        if field not in without and any(each not in (None, "") for each in columns[field])
    }


def row_of(log, row, **values):
    return {f"{log.title}!{log.letters[field]}{row}": value for field, value in values.items()}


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


def edit_in_openpyxl(path, edit):
    workbook = openpyxl.load_workbook(path)
    edit(workbook)
    workbook.save(path)


def edit_in_office(path, script, changes=None):
    """Work on the file in LibreOffice and save it, with only the recalculation that a user would get."""
    return shutil.copyfile(running_office().convert(path, ".xlsx", changes, script), path)


def stored(path):
    return openpyxl.load_workbook(path, data_only=True)


def assert_fresh(path, left=()):
    """Each stored value is what LibreOffice calculates. Only Hands, its totals and the sheets `left` may lack one."""
    book, calculated = openpyxl.load_workbook(path, read_only=True, data_only=True), recalculate(path)
    for sheet in calculated.worksheets:
        values = {cell.coordinate: cell.value for row in book[sheet.title] for cell in row if cell.value is not None}
        for row in sheet.iter_rows():
            is_of_hands = re.match("own_hands|hands_(?!guess)", str(row[0].value))
            for cell in row:
                place, value = f"{sheet.title}!{cell.coordinate}", values.get(cell.coordinate)
                if value is None and (sheet.title in ("Hands", *left) or (is_of_hands and cell.column == 2)):
                    continue
                if isinstance(cell.value, int | float):
                    assert value == pytest.approx(cell.value, rel=1e-7, abs=1e-6), place
                else:
                    assert (value or None) == (cell.value or None), place
    book.close()
    return calculated


def assert_excel_would_open(path):
    """Excel isn't here, so this checks the rules of structure for which it "repairs" a file."""
    content = parts(path)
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
        assert titles[int(each.get("localSheetId"))] in each.text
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
    for sheet in openpyxl.load_workbook(path).worksheets:
        for table in sheet.tables.values():
            headers = [cell.value for cell in sheet[table.ref][0]]
            assert [column.name for column in table.tableColumns] == headers
            assert len({header.lower() for header in headers}) == len({each.id for each in table.tableColumns})
            assert table.autoFilter.ref == table.ref
