import re
from pathlib import Path

import pytest

import xlpoker
from docs.make_reference import PAGE, reference_page
from xlpoker.registry import all_functions
from xlpoker.templates import NAMES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.slow
def test_the_reference_page_is_current():
    is_current = text_of(PAGE) == reference_page()
    assert is_current, "run: python -m docs.make_reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_leads_to_each_page(page):
    assert page.name == "README.md" or f"(docs/{page.name})" in text_of(PAGES[0])
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_counts_the_functions():
    functions = all_functions()
    assert set(re.findall(r"\| All (\d+) \|", text_of(PAGES[0]))) == {str(len(functions))}
    assert f"The {sum(bool(function.formula) for function in functions)} marked ƒ" in text_of(PAGES[0])


def test_getting_started_has_the_right_figures_and_names_every_workbook():
    page = text_of(ROOT / "docs" / "start.md")
    equity, price = xlpoker.hand_equity("AhKh", ["QsQd"], "Qh7h2c"), xlpoker.pot_odds_pct(150, 40)
    assert f"You win {equity:.1%} of the time, and the price asks for {price:.1%}" in page
    assert [name for name in NAMES if f"`{name}.xlsx`" not in page] == []


def test_every_picture_is_shown_on_some_page():
    text = "".join(map(text_of, PAGES))
    assert [file.name for file in (ROOT / "docs" / "pictures").iterdir() if f"pictures/{file.name})" not in text] == []


def test_the_manual_stays_short():
    assert sum(len(text_of(page).split()) for page in PAGES if page != PAGE) <= 16_000
