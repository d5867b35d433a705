"""What holds for every workbook."""

import functools
import io
import re
import subprocess
import zipfile
from xml.etree.ElementTree import canonicalize, fromstring

import openpyxl
import pytest
from openpyxl.formula.tokenizer import Token, Tokenizer

from tests.support.office import recalculate, render, running_office
from tests.support.programs import require
from tests.support.workbooks import called_names, filled_cells, named, visible_errors
from xlpoker.make_workbooks import load_template
from xlpoker.registry import all_functions
from xlpoker.templates import NAMES, editions_of, workbook_path
from xlpoker.templates.kit import Book, build, styles
from xlpoker.templates.seal import is_untouched

OURS = {function.name for function in all_functions()}
# These two exist to call the functions by name, and have tests of their own.
CALCULATORS = [name for name in NAMES if name not in ("self-check", "lambda-library")]
SHIPPED = [(name, edition) for name in NAMES for edition in editions_of(name)]

# In Excel 2016, LibreOffice and Google Sheets alike.
SHARED_FUNCTIONS = """
ABS AND ATAN2 AVERAGE AVERAGEIF AVERAGEIFS CEILING CHAR CHOOSE COLUMN COLUMNS COMBIN COS COUNT COUNTA COUNTBLANK
COUNTIF COUNTIFS DATE DAY EDATE EOMONTH EXACT EXP FIND FIXED FLOOR HLOOKUP IF IFERROR INDEX INT ISBLANK ISERROR ISNA
ISNUMBER ISTEXT LARGE LEFT LEN LN LOG10 LOOKUP LOWER MATCH MAX MEDIAN MID MIN MMULT MOD MONTH N NA NORMDIST NORMSDIST
NORMSINV NOT OFFSET OR PI POWER PRODUCT RANK REPLACE REPT RIGHT ROUND ROUNDDOWN ROUNDUP ROW ROWS SEARCH SERIESSUM SIGN
SIN SINH SMALL SQRT STDEV SUBSTITUTE SUM SUMIF SUMIFS SUMPRODUCT SUMSQ T TANH TEXT TINV TRANSPOSE TRIM UPPER VALUE
VLOOKUP WEEKDAY YEAR
"""

each_calculator = pytest.mark.parametrize("name", CALCULATORS)
each_calculator_edition = pytest.mark.parametrize(
    ("name", "edition"), [one for one in SHIPPED if one[0] in CALCULATORS]
)


def contents(path):
    """Each part's text and its decimal numbers, whose last digits may differ between machines."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: canonicalize(archive.read(name).decode(), rewrite_prefixes=True) for name in archive.namelist()}
    del parts["docProps/custom.xml"], parts["docProps/app.xml"]
    pieces = {name: re.split(r"(?<=:v>)(-?\d[\d.e+-]*)(?=<)", text) for name, text in parts.items()}
    return {name: (split[::2], list(map(float, split[1::2]))) for name, split in pieces.items()}


@functools.cache
def loaded(name, edition):
    """With its formulas. The tests share it, so they only read it."""
    return openpyxl.load_workbook(workbook_path(name, edition))


def formulas(workbook):
    return [getattr(cell.value, "text", cell.value) for cell in filled_cells(workbook) if cell.data_type == "f"]


def same(stored, calculated):
    if isinstance(stored, int | float) and isinstance(calculated, int | float):
        return stored == pytest.approx(calculated, rel=1e-8, abs=1e-9)
    return (stored or "") == (calculated or "") and stored != 0 != calculated


@pytest.mark.slow
@pytest.mark.parametrize(("name", "edition"), SHIPPED)
def test_the_shipped_file_is_current(name, edition):
    advice = f"run: python -m xlpoker.make_workbooks {name}"
    shipped = workbook_path(name, edition)
    assert is_untouched(shipped)
    assert ("addin" in editions_of(name)) == load_template(name).has_addin_edition, advice
    committed, fresh = contents(shipped), contents(io.BytesIO(build(load_template(name), edition)))
    assert committed.keys() == fresh.keys(), advice
    for part, (text, numbers) in fresh.items():
        unchanged = committed[part][0] == text and all(map(same, committed[part][1], numbers))
        assert unchanged, f"{part} differs; {advice}"


@pytest.mark.libreoffice
@each_calculator_edition
def test_stored_values_are_what_libreoffice_calculates(name, edition):
    path = workbook_path(name, edition)
    stored = openpyxl.load_workbook(path, data_only=True)
    calculated = recalculate(path, extension=edition == "addin")
    differences = []
    for cell in filled_cells(loaded(name, edition)):
        values = [book[cell.parent.title][cell.coordinate].value for book in (stored, calculated)]
        if not same(*values):
            differences.append((cell.parent.title, cell.coordinate, *values))
    assert differences[:20] == []
    assert visible_errors(stored) == []


@pytest.mark.slow
@each_calculator
def test_the_portable_edition_needs_nothing(name):
    workbook = loaded(name, "portable")
    used = set().union(*map(called_names, formulas(workbook)))
    assert used - set(SHARED_FUNCTIONS.split()) == set()
    with zipfile.ZipFile(workbook_path(name)) as archive:
        assert not [part for part in archive.namelist() if "vba" in part or "external" in part]


def needs_array_entry_in_excel(formula, blocks):
    """Inside SUMPRODUCT, LibreOffice gives IF a whole range, and Excel silently just one of its cells."""
    calls = []
    for token in Tokenizer(formula).items:
        if token.type == Token.FUNC:
            calls = [*calls, token.value] if token.subtype == Token.OPEN else calls[:-1]
        elif token.subtype == Token.RANGE and (":" in token.value or token.value in blocks):
            inside = calls[calls.index("SUMPRODUCT(") :] if "SUMPRODUCT(" in calls else []
            if {"IF(", "IFERROR(", "CHOOSE(", "N(", "T("} & set(inside):
                return True
    return False


@pytest.mark.slow
@each_calculator
def test_formulas_avoid_what_only_excel_would_refuse_or_misread(name):
    assert needs_array_entry_in_excel("=SUMPRODUCT(IF(stacks>0,1,0))", {"stacks"})
    workbook = loaded(name, "portable")
    blocks = {key for key, defined in workbook.defined_names.items() if ":" in defined.attr_text}
    texts = {text for formula in set(formulas(workbook)) for text in re.findall(r'"((?:[^"]|"")*)"', formula)}
    assert max(map(len, texts)) <= 255
    plain = {cell.value for cell in filled_cells(workbook) if cell.data_type == "f" and isinstance(cell.value, str)}
    assert [each for each in plain if "SUMPRODUCT" in each and needs_array_entry_in_excel(each, blocks)] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, edition in SHIPPED if edition == "addin"])
def test_the_addin_edition_calls_the_functions_by_name(name):
    workbook = loaded(name, "addin")
    assert set().union(*map(called_names, formulas(workbook))) & OURS
    assert not {defined.upper() for defined in workbook.defined_names} & OURS


@pytest.mark.slow
@pytest.mark.parametrize(("name", "edition"), SHIPPED)
def test_layout(name, edition):
    workbook = loaded(name, edition)
    assert workbook.active.title != "About"
    assert (named(workbook, "template_name"), named(workbook, "format_version")) == (
        name,
        load_template(name).format_version,
    )
    assert any("not financial advice" in str(cell.value) for cell in workbook["About"]["A"])
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            assert sheet.freeze_panes, sheet.title
            assert sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.title


@pytest.mark.slow
@each_calculator
def test_every_marked_input_is_validated_with_a_message(name):
    workbook = loaded(name, "portable")
    marked = [cell for cell in filled_cells(workbook) if cell.fill.fgColor.rgb == f"FF{styles.PALE_YELLOW}"]
    assert marked
    for cell in marked:
        rules = cell.parent.data_validations.dataValidation
        assert any(cell.coordinate in rule.sqref and rule.error for rule in rules), cell


@pytest.mark.libreoffice
@each_calculator_edition
def test_empty_or_impossible_inputs_give_no_errors(name, edition):
    book = Book(edition)
    load_template(name).draw(book)
    script = f"""
        from com.sun.star.sheet.FormulaResult import ERROR
        result = []
        for wrong in None, "oops", -1, 0:
            document.enableAutomaticCalculation(False)
            for name in {list(book.inputs)!r}:
                change(name, wrong)
            document.enableAutomaticCalculation(True)
            document.calculateAll()
            found = [s.queryFormulaCells(ERROR).RangeAddressesAsString for s in document.Sheets if s.IsVisible]
            result += [[wrong, cells] for cells in found if cells]
    """
    assert running_office(extension=edition == "addin").run(workbook_path(name, edition), script) == []


@each_calculator
@pytest.mark.libreoffice
def test_nothing_prints_as_hashes(name, tmp_path):
    render(workbook_path(name), tmp_path, dpi=5)
    text = subprocess.check_output([require("pdftotext"), tmp_path / f"{name}.pdf", "-"], encoding="utf-8")
    assert "What is modelled" in text
    assert "###" not in text


def parts_of(name, edition, folder):
    with zipfile.ZipFile(workbook_path(name, edition)) as archive:
        return [
            fromstring(archive.read(part)) for part in archive.namelist() if re.fullmatch(f"xl/{folder}/[^/]*", part)
        ]


@each_calculator_edition
def test_no_tip_pops_up_and_no_conditional_format_reads_another_sheet(name, edition):
    """Tips cover the results beside an input, and Google Sheets drops such formats."""
    sheets = parts_of(name, edition, "worksheets")
    checks = [check for sheet in sheets for check in sheet.iterfind(".//{*}dataValidation")]
    assert checks
    assert [check.get("sqref") for check in checks if check.get("prompt")] == []
    rules = [rule.text for sheet in sheets for rule in sheet.iterfind(".//{*}cfRule/{*}formula")]
    assert [rule for rule in rules if "!" in re.sub('"[^"]*"', "", rule)] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["outs-chart", "bankroll", "tournament", "session-tracker"])
def test_charts_carry_their_data_for_previews(name):
    stored = openpyxl.load_workbook(workbook_path(name), data_only=True)
    references = [each for chart in parts_of(name, "portable", "charts") for each in chart.iterfind(".//{*}f/..")]
    assert references
    for reference in references:
        sheet, place = reference.findtext("{*}f").rsplit("!", 1)
        cells = [cell.value for row in stored[sheet.strip("'")][place.replace("$", "")] for cell in row]
        cached = {int(point.get("idx")): point.findtext("{*}v") for point in reference.iterfind(".//{*}pt")}
        numbers = {i: value for i, value in enumerate(cells) if isinstance(value, int | float)}
        assert cached
        assert {i: float(cached[i]) for i in numbers} == pytest.approx(numbers)


@pytest.mark.libreoffice
@pytest.mark.parametrize(
    ("name", "where", "typed"),
    [("ranges", "hero", "7c2d"), ("tournament", "shover_range", "10%"), ("push-fold", "stacks", 7000)],
)
def test_the_first_thing_typed_reaches_every_figure_behind_an_array_formula(name, where, typed):
    """LibreOffice opens array formulas uncalculated, and a hard recalculation would hide a figure that stayed stale."""
    script = """
        def shown():
            rows = [row for sheet in document.Sheets if sheet.IsVisible for row in sheet["A1:AZ150"].DataArray]
            return [each.strip() if isinstance(each, str) else f"{each:.9g}" for row in rows for each in row]

        result = [shown()]
        document.calculateAll()
        result.append(shown())
    """
    as_typed, recalculated = running_office(extension=True).run(workbook_path(name, "addin"), script, {where: [typed]})
    assert [pair for pair in zip(as_typed, recalculated, strict=True) if pair[0] != pair[1]] == []
