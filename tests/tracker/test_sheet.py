"""However a program spells a row's XML, its cells read the same."""

import datetime
import io

import pytest

from xlpoker.tracker.workbook.sheet import Cell, Error, Sheet

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
SPELLINGS = {
    '<c r="B1" s="3"><v>-1.5</v></c>': Cell(-1.5),
    "<c  s = '3' r='B1' ><v>-1.5</v></c >": Cell(-1.5),
    "<c/><c><v>-1.5</v></c>": Cell(-1.5),
    '<c r="A1" s="3"/><c r="B1" t="s"><v>0</v></c>': Cell("shared"),
    '<c r="B1" t="b"><v>1</v></c>': Cell(True),
    '<c r="B1" t="e" vm="1"><v>#N/A</v></c>': Cell(Error("#N/A")),
    '<c r="B1"><f>A1&gt;0</f></c>': Cell(None, "A1>0"),
    '<c r="B1"><f>A1</f><v/></c>': Cell(None, "A1"),
    '<c r="B1" t="str"><f aca="false">""&amp;A1</f><v></v></c>': Cell("", '""&A1'),
    '<c r="B1"><f t="shared" si="0"/><v>2</v></c>': Cell(2, "shared"),
    '<c r="B1" t="inlineStr"><is><t xml:space="preserve"> &amp;lt;&#13;\n€</t></is></c>': Cell(" &lt;\r\n€"),
    '<c r="B1" t="inlineStr"><is><t>&#133;&amp;copy_x0007_</t></is></c>': Cell("\x85&copy\x07"),
    '<c r="B1" t="inlineStr"><is><t><![CDATA[<v/></row>]]></t></is></c>': Cell("<v/></row>"),
    '<c r="B1" t="inlineStr"><is><r><t>a</t></r><r><rPr><b/></rPr><t>b</t></r></is></c>': Cell("ab"),
    '<!--<c r="A1"><v>9</v></c>--><c r="B1"><v>1</v></c>': Cell(1),
    f'<x:c xmlns:x="{MAIN}" r="B1"><x:v>1</x:v></x:c>': Cell(1),
}


@pytest.mark.parametrize("is_packed", [False, True])
@pytest.mark.parametrize("cells", SPELLINGS)
def test_a_cell_reads_the_same_however_it_is_spelt(cells, is_packed, monkeypatch):
    monkeypatch.setattr("xlpoker.tracker.workbook.sheet._UNPACKED_ROWS", 0 if is_packed else 1)
    xml = f'<worksheet xmlns="{MAIN}" xmlns:a="a"><sheetData><row r="1" a:b="1">{cells}</row></sheetData></worksheet>'
    sheet = Sheet("Log", io.BytesIO(xml.encode()), ["shared"], datetime.datetime(1899, 12, 30))
    assert sheet.cells(1) == {2: SPELLINGS[cells]}
    assert sheet.cells(2) == {}
    assert b"xmlns" not in sheet.rows[1].partition(b">")[0]
