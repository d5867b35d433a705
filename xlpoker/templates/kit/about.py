"""The About sheet that ends every workbook."""

from xlpoker.templates.kit import styles
from xlpoker.templates.kit.book import Book
from xlpoker.templates.kit.template import Template

_EDITIONS = {
    "portable": "Plain formulas only, with no macros or links. It works with nothing installed.",
    "addin": "Its formulas call xlpoker's functions by name, so xlpoker must be installed.",
}
_INPUTS = "Yellow cells with a border and blue text are for you to change. Everything else is calculated from them."
_NO_ADVICE = (
    "This is not financial advice. The figures are only as good as the inputs and the model, "
    "and a positive expectation promises nothing. Play only with money that you can afford to lose."
)


def draw_about(book: Book, template: Template) -> None:
    page = book.page("About", [32, 70], template.title, template.purpose)
    sections = {
        "Using it": [template.needs or _EDITIONS[book.edition], *([_INPUTS] if book.inputs else [])],
        "What is modelled": template.modelled,
        "What is not": template.not_modelled,
        "Take care": [_NO_ADVICE],
    }
    row = 4
    for heading, paragraphs in sections.items():
        page.put(f"A{row}:B{row}", heading, styles.SECTION)
        for paragraph in paragraphs:
            row += 1
            page.put(f"A{row}:B{row}", paragraph, styles.PARAGRAPH)
            page.grow_row(row, 19)
        row += 2
    if hinted := [given for given in book.inputs.values() if given.hint]:
        page.put(f"A{row}:B{row}", "What the inputs mean", styles.SECTION)
        for label, sheet, hint in dict.fromkeys((given.label, given.sheet, given.hint) for given in hinted):
            row += 1
            page.put(f"A{row}", f"{sheet}: {label}", styles.LABEL.but(wrap=True))
            page.put(f"B{row}", hint, styles.LABEL.but(wrap=True))
        row += 2
    page.put(f"A{row}:B{row}", "This file", styles.SECTION)
    facts = [
        ("Template", "template_name", template.name),
        ("Format version", "format_version", template.format_version),
        ("Edition", "template_edition", book.edition),
    ]
    for label, name, value in facts:
        row += 1
        page.put(f"A{row}", label, styles.LABEL)
        page.put(f"B{row}", value, styles.LABEL.but(align="left"), name=name)
    page.finish(f"B{row}", pages=0)
