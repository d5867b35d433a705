"""However a program spells a row's XML, its cells read the same."""

import datetime
import io

import pytest

from xlpoker.xlsx.cells import Cell, Error
from xlpoker.xlsx.sheet import Sheet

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
    '<c r="B1" t="inlineStr"><is><t xml:space="preserve"> &amp;lt;&#13;\n€</t></is></c>': Cell(" &lt;\r\n€"),
    '<c r="B1" t="inlineStr"><is><t>&#133;&amp;copy_x0007_</t></is></c>': Cell("\x85&copy\x07"),
    '<c r="B1" t="inlineStr"><is><t><![CDATA[<v/></row>]]></t></is></c>': Cell("<v/></row>"),
    '<c r="B1" t="inlineStr"><is><r><t>a</t></r><r><rPr><b/></rPr><t>b</t></r></is></c>': Cell("ab"),
    '<!--<c r="A1"><v>9</v></c>--><c r="B1"><v>1</v></c>': Cell(1),
    f'<x:c xmlns:x="{MAIN}" r="B1"><x:v>1</x:v></x:c>': Cell(1),
}


def sheet_of(xml):
    return Sheet("Log", lambda: io.BytesIO(xml.encode()), ["shared"], datetime.datetime(1899, 12, 30))


def with_rows(rows):
    return f'<worksheet xmlns="{MAIN}" xmlns:a="a"><sheetData>{rows}</sheetData></worksheet>'


def contents(sheet):
    return {place: cell._replace(style=None) for place, cell in sheet.cells().items()}


@pytest.mark.parametrize("cells", SPELLINGS)
def test_a_cell_reads_the_same_however_it_is_spelt_and_survives_an_edit_beside_it(cells):
    sheet = sheet_of(with_rows(f'<row r="1" a:b="1">{cells}</row>'))
    assert contents(sheet) == {(1, 2): SPELLINGS[cells]}
    sheet.edits[1][1] = sheet.edits[3][2] = Cell("=text")
    saved = b"".join(sheet.chunks()).decode()
    assert contents(sheet_of(saved)) == {(1, 1): Cell("=text"), (1, 2): SPELLINGS[cells], (3, 2): Cell("=text")}
    assert "<row xmlns=" not in saved


def test_a_sheet_whose_tags_have_a_prefix():
    sheet = sheet_of(
        f'<x:worksheet xmlns:x="{MAIN}"><x:sheetData><x:row><x:c><x:v>1</x:v></x:c></x:row></x:sheetData></x:worksheet>'
    )
    sheet.edits[1][2] = sheet.edits[2][1] = Cell(2.0)
    assert contents(sheet_of(b"".join(sheet.chunks()).decode())) == {(1, 1): Cell(1), (1, 2): Cell(2), (2, 1): Cell(2)}


def test_a_shared_formula_outlives_the_cell_that_spelt_it_out():
    first = '<row r="1"><c r="B1"><f t="shared" ref="B1:B2" si="0">A1*$C$1</f><v>1</v></c></row>'
    sheet = sheet_of(with_rows(f'{first}<row r="2"><c r="B2"><f t="shared" si="0"/><v>2</v></c></row>'))
    sheet.edits[1][2] = Cell()
    assert contents(sheet_of(b"".join(sheet.chunks()).decode())) == {(2, 2): Cell(2, "A2*$C$1")}
