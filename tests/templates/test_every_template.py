"""What holds for every workbook. A new template's name in NAMES brings it here, and its file tells its inputs."""

import functools
import io
import re
import zipfile
from typing import NamedTuple
from xml.etree.ElementTree import canonicalize, fromstring

import pytest
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import MultiCellRange

from tests.support.open_book import OpenBook
from tests.support.shipped import Shipped, shipped
from tests.templates.formula_scan import OURS, Scan
from xlpoker.make_workbooks import load_template
from xlpoker.templates import NAMES, editions_of, workbook_path
from xlpoker.templates.kit import Template, styles
from xlpoker.templates.kit.build import build
from xlpoker.templates.seal import is_untouched

# These two exist to call the functions by name, and have tests of their own.
CALCULATORS = [name for name in NAMES if name not in ("self-check", "lambda-library")]
SHIPPED = [(name, edition) for name in NAMES for edition in editions_of(name)]
SHIPPED_CALCULATORS = [(name, edition) for name, edition in SHIPPED if name in CALCULATORS]

# In Excel 2016, LibreOffice and Google Sheets alike.
SHARED_FUNCTIONS = """
ABS AND ATAN2 AVERAGE AVERAGEIF AVERAGEIFS CEILING CELL CHAR CHOOSE COLUMN COLUMNS COMBIN COS COUNT COUNTA COUNTBLANK
COUNTIF COUNTIFS DATE DAY EDATE EOMONTH EXACT EXP FIND FIXED FLOOR HLOOKUP IF IFERROR INDEX INT ISBLANK ISERROR ISNA
ISNUMBER ISTEXT LARGE LEFT LEN LN LOG10 LOOKUP LOWER MATCH MAX MEDIAN MID MIN MMULT MOD MONTH N NA NORMDIST NORMSDIST
NORMSINV NOT OFFSET OR PI POWER PRODUCT RANK REPLACE REPT RIGHT ROUND ROUNDDOWN ROUNDUP ROW ROWS SEARCH SERIESSUM SIGN
SIN SINH SMALL SQRT STDEV SUBSTITUTE SUM SUMIF SUMIFS SUMPRODUCT SUMSQ T TANH TEXT TINV TRANSPOSE TRIM UPPER VALUE
VLOOKUP WEEKDAY YEAR
"""
LARGEST_INPUT = 500
"""Cells. A larger block is a log, which has tests of its own."""

each_file = pytest.mark.parametrize(("name", "edition"), SHIPPED)
each_calculator_file = pytest.mark.parametrize(("name", "edition"), SHIPPED_CALCULATORS)


@functools.cache
def scan(name, edition):
    return Scan(shipped(name, edition))


def same(stored, calculated):
    if isinstance(stored, int | float) and isinstance(calculated, int | float):
        return abs(stored - calculated) <= max(1e-9, 1e-8 * abs(calculated))
    # Calc gives None for an error, which in an array formula's block stands where there is no result.
    return str(stored).startswith("#") if calculated is None else ("" if stored is None else stored) == calculated


def same_part(committed, fresh):
    """The last digits of numbers may differ between machines, and the spelling of XML between its writers."""
    if committed == fresh:
        return True
    old, new = (
        re.split(r"(?<=:v>)(-?\d[\d.e+-]*)(?=<)", canonicalize(part.decode(), rewrite_prefixes=True))
        for part in (committed, fresh)
    )
    return old[::2] == new[::2] and all(map(same, map(float, old[1::2]), map(float, new[1::2])))


@pytest.mark.slow
@each_file
def test_the_shipped_file_is_current(name, edition):
    advice = f"run: python -m xlpoker.make_workbooks {name}"
    assert is_untouched(workbook_path(name, edition))
    assert ("addin" in editions_of(name)) == load_template(name).has_addin_edition, advice
    committed = shipped(name, edition).parts
    with zipfile.ZipFile(io.BytesIO(build(load_template(name), edition))) as fresh:
        assert set(committed) == set(fresh.namelist()), advice
        for part in set(committed) - {"docProps/custom.xml", "docProps/app.xml"}:
            assert same_part(committed[part], fresh.read(part)), f"{part} differs; {advice}"


def built_with(formulas, rule="FALSE"):
    def draw(book):
        page = book.page("First", [9])
        page.put_row("A1", formulas, styles.BODY)
        page.highlight("A1", rule, styles.GOOD)
        book.hidden_page("Other").put_row("A1", ["=First!A1>0", 2], styles.BODY)
        book.define("flag", "Other!$A$1")
        book.define("both", "Other!$A$1:$B$1")

    return Shipped(io.BytesIO(build(Template("trial", "Trial", "", draw, [], []), "addin")))


@pytest.mark.parametrize("text", [" 2c", "2c ", "2c\n"])
def test_the_build_refuses_a_stored_value_that_calc_would_change(text):
    assert built_with([f'="{text.strip()}"', text])["First!A1:B1"] == [[text.strip(), text]]
    with pytest.raises(ValueError, match=r"First!B1 gives .* outer spaces"):
        built_with([1, f'="{text}"'])


def test_the_scan_finds_what_it_is_for():
    truths = ["=(A1>0)>0", "=flag=1", "=IF(A1>1,2)<3", "=SUM(both)", "=SUMPRODUCT(A1:A2>0)", "=INDEX(both,1)>0"]
    others = ["=MAX(0,1+POT_SPR(A1,2))", "=SUMPRODUCT(IF(both,1,0))", "=(A1>0)*2>0", "=flag=TRUE", '=IF(flag,"1>0",2)']
    found = Scan(built_with([1, *truths, *others], "flag"))
    assert found.truths_taken_for_numbers() == [f"First!{column}1" for column in "BCDEFG"]
    assert found.errors_hidden_by_min_or_max() == ["First!H1"]
    assert found.array_entry_needed_in_excel() == ["First!I1"]
    assert found.formats_that_read_another_sheet() == ["flag"]
    assert found.depth() == 2


@pytest.mark.slow
@each_file
def test_every_program_reads_the_formulas_alike(name, edition):
    found = scan(name, edition)
    assert found.truths_taken_for_numbers() == []
    assert found.errors_hidden_by_min_or_max() == []
    assert found.array_entry_needed_in_excel() == []
    assert found.formats_that_read_another_sheet() == []
    assert found.depth() <= 64
    texts = {text for formula in found.formulas for text in re.findall(r'"((?:[^"]|"")*)"', formula.text)}
    assert [text for text in texts if len(text) > 255] == []


@pytest.mark.slow
@each_calculator_file
def test_only_the_addin_edition_needs_anything(name, edition):
    workbook, calls = shipped(name, edition), scan(name, edition).calls()
    assert bool(calls & OURS) == (edition == "addin" or bool(load_template(name).needs))
    assert calls - OURS - set(SHARED_FUNCTIONS.split()) == set()
    assert {defined.upper() for defined in workbook.names} & OURS == set()
    assert [part for part in workbook.parts if "vba" in part or "external" in part] == []


@pytest.mark.slow
@each_file
def test_layout(name, edition):
    workbook = shipped(name, edition)
    active = fromstring(workbook.parts["xl/workbook.xml"]).find(".//{*}workbookView").get("activeTab", 0)
    assert list(workbook.sheets)[int(active)] != "About"
    assert (workbook["template_name"], workbook["format_version"]) == (name, load_template(name).format_version)
    assert any("not financial advice" in str(cell.value) for cell in workbook.sheets["About"].cells.values())
    for title, sheet in workbook.sheets.items():
        if sheet.is_visible:
            assert [pane.get("state") for pane in sheet.find_all("pane")] == ["frozen"], title
            assert [each.get("fitToPage") for each in sheet.find_all("pageSetUpPr")] == ["1"], title


@pytest.mark.slow
@each_calculator_file
def test_every_marked_input_is_validated_with_a_message_and_no_tip(name, edition):
    """A tip would cover the results beside an input."""
    workbook = shipped(name, edition)
    looks = fromstring(workbook.parts["xl/styles.xml"])
    is_yellow = [fill.find(f".//*[@rgb='FF{styles.PALE_YELLOW}']") is not None for fill in looks.find("{*}fills")]
    is_marked = [is_yellow[int(style.get("fillId"))] for style in looks.find("{*}cellXfs")]
    marked = 0
    for title, sheet in workbook.sheets.items():
        rules = sheet.find_all("dataValidation")
        assert [rule.get("sqref") for rule in rules if rule.get("prompt")] == []
        is_silent = [rule.get("type") and rule.get("showErrorMessage") != "1" for rule in rules]
        assert not any(is_silent), f"LibreOffice 25.2 would drop an entry on {title} without a word"
        validated = MultiCellRange(" ".join(rule.get("sqref") for rule in rules if rule.get("error")))
        for row, column in (place for place, cell in sheet.cells.items() if is_marked[cell.style]):
            assert f"{get_column_letter(column)}{row}" in validated, title
            marked += 1
    assert marked


@pytest.mark.slow
@each_calculator_file
def test_charts_carry_their_data_for_previews(name, edition):
    workbook = shipped(name, edition)
    charts = [fromstring(xml) for part, xml in workbook.parts.items() if re.fullmatch("xl/charts/[^/]*", part)]
    assert charts or name not in ("outs-chart", "bankroll", "tournament", "session-tracker")
    for reference in (each for chart in charts for each in chart.iterfind(".//{*}f/..")):
        cells = [value for row in workbook.rows(reference.findtext("{*}f")) for value in row]
        cached = {int(point.get("idx")): point.findtext("{*}v") for point in reference.iterfind(".//{*}pt")}
        assert cached
        assert all(same(float(cached[i]), value) for i, value in enumerate(cells) if isinstance(value, float))


class Input(NamedTuple):
    name: str
    first_cell: str
    is_choice: bool
    other_value: object


def inputs_of(workbook):
    """Each defined name that begins where a validation does."""
    starts = {re.sub(r"[$']|:.*", "", place): name for name, place in reversed(workbook.names.items())}
    for title, sheet in workbook.sheets.items():
        for rule in sheet.find_all("dataValidation"):
            block, *others = MultiCellRange(rule.get("sqref")).sorted()
            first = f"{title}!{block.coord.partition(':')[0]}"
            if first in starts and not others and block.size["rows"] * block.size["columns"] <= LARGEST_INPUT:
                yield Input(
                    starts[first], first, rule.findtext("{*}formula1", "")[:1] == '"', another(workbook[first], rule)
                )


def another(example, rule):
    """A value that a player might type in place of the example."""
    allowed = rule.findtext("{*}formula1", "")
    if rule.get("type") == "list" and allowed.startswith('"'):
        options = allowed.strip('"').split(",")
        return options[(options.index(example) + 1) % len(options)] if example in options else example
    if isinstance(example, float) and rule.get("type") in ("whole", "decimal"):
        less = example - 1 if rule.get("type") == "whole" else 0.9 * example
        return less if less >= float(allowed) else example + 1
    if isinstance(example, str):
        text = re.sub(r"^\d+%$", "10%", example)
        return re.sub(r"\b([2-9TJQKA][cdhs])+\b", lambda cards: cards[0].translate(str.maketrans("cdhs", "dcsh")), text)
    return example


def typing_steps(workbook, inputs):
    """Calc opens array formulas uncalculated, so first comes just one input that such a formula reads.

    Choices are changed apart from the rest, since another game or street may leave nothing to calculate.
    """
    arrays = " ".join(
        cell.formula for sheet in workbook.sheets.values() for cell in sheet.cells.values() if cell.is_array
    )
    changed = [each for each in inputs if each.other_value != workbook[each.first_cell]]
    first = [each for each in changed if re.search(rf"\b{each.name}\b", arrays)][:1]
    choices, others = ([each for each in changed if each.is_choice == wanted] for wanted in (True, False))
    return [{each.first_cell: each.other_value for each in step} for step in (first, choices, others) if step]


def differences(expected, found):
    return [
        (f"{place.partition('!')[0]}!{get_column_letter(column)}{row}", one, other)
        for place, rows in expected.items()
        for row, cells in enumerate(zip(rows, found[place], strict=True), 1)
        if cells[0] != cells[1]
        for column, (one, other) in enumerate(zip(*cells, strict=True), 1)
        if one != other and not same(one, other)
    ][:20]


class Trial:
    """One opening of a workbook, since that costs more than all that is then done with it."""

    def __init__(self, name, edition):
        workbook = shipped(name, edition)
        areas = {
            f"{title}!A1:{get_column_letter(max(column for _, column in sheet.cells))}{max(sheet.cells)[0]}": sheet
            for title, sheet in workbook.sheets.items()
            if any(cell.formula for cell in sheet.cells.values())
        }
        inputs = list(inputs_of(workbook))
        self.steps = typing_steps(workbook, inputs)
        self.stored = {place: workbook.rows(place) for place in areas}
        with OpenBook(name, edition) as book:
            self.as_typed = [book.type(step).rows(areas) for step in self.steps]
            book.recalculate()
            self.as_retyped = [book.type(step).rows(areas) for step in reversed(self.steps)][::-1]
            self.calculated, self.errors = book.type({}).rows(areas), book.errors()
            self.pages = book.printed() if edition == "portable" else None
            self.errors_by_input = {
                wrong: book.type({each.name: wrong for each in inputs}).errors() for wrong in ("oops", -1, 0, None)
            }
            self.emptied = book.rows(areas)
        self.formula_cells = {
            place: [at for at, cell in sheet.cells.items() if cell.formula] for place, sheet in areas.items()
        }


@pytest.fixture(scope="module", params=SHIPPED_CALCULATORS, ids="-".join)
def trial(request):
    return Trial(*request.param)


@pytest.mark.libreoffice
def test_stored_values_are_what_libreoffice_calculates(trial):
    assert differences(trial.stored, trial.calculated) == []
    assert trial.errors == []


@pytest.mark.libreoffice
def test_typing_into_it_as_it_opens_gives_what_a_hard_recalculation_does(trial):
    assert trial.steps
    for step, as_typed, as_retyped in zip(trial.steps, trial.as_typed, trial.as_retyped, strict=True):
        assert differences(as_retyped, as_typed) == [], step
        assert differences(as_retyped, trial.calculated), step


@pytest.mark.libreoffice
def test_a_copy_saved_with_other_inputs_has_no_value_that_calc_would_change(trial):
    """The build sees only the example's values."""
    spaced = {
        (place, row, column, value)
        for values in (*trial.as_typed, trial.emptied)
        for place, cells in trial.formula_cells.items()
        for row, column in cells
        if isinstance(value := values[place][row - 1][column - 1], str) and value != value.strip()
    }
    assert sorted(spaced)[:20] == []


@pytest.mark.libreoffice
def test_empty_or_impossible_inputs_give_no_errors(trial):
    assert {wrong: errors for wrong, errors in trial.errors_by_input.items() if errors} == {}


@pytest.mark.libreoffice
def test_nothing_prints_as_hashes(trial):
    if trial.pages:
        assert any("What is modelled" in page for page in trial.pages)
        assert [page for page in trial.pages if "###" in page] == []
