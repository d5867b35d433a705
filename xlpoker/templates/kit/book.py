"""A template while it is being drawn. Its formulas call xlpoker's functions by name."""

from collections.abc import Sequence

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties

from xlpoker.templates.kit import styles
from xlpoker.templates.kit.book_state import BookState
from xlpoker.templates.kit.page import Page

_HIDDEN_WIDTH = 16


class Book(BookState):
    def page(
        self, title: str, widths: Sequence[float], heading: str = "", subheading: str = "", *, landscape: bool = False
    ) -> Page:
        """A new sheet. The heading and the subheading span rows 1 and 2."""
        sheet = self.workbook.create_sheet(title)
        sheet.sheet_view.showGridLines = False
        # No paper size: the reader's own is used, and the page is scaled to fit it.
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.orientation = "landscape" if landscape else "portrait"
        sheet.page_margins = PageMargins(left=0.5, right=0.5, top=0.5, bottom=0.5, header=0.25, footer=0.25)
        sheet.print_options.horizontalCentered = True
        page = Page(self, sheet, widths)
        last = get_column_letter(len(widths))
        if heading:
            page.put(f"A1:{last}1", heading, styles.TITLE)
        if subheading:
            page.put(f"A2:{last}2", subheading, styles.SUBTITLE)
        return page

    def hidden_page(self, title: str, headers: Sequence[object] = (), about: str = "") -> Page:
        """A sheet of working. It begins with a row for `about` and a row of `headers`, each only if given."""
        sheet = self.workbook.create_sheet(title)
        sheet.sheet_state = "hidden"
        sheet.sheet_format.defaultColWidth = _HIDDEN_WIDTH
        page = Page(self, sheet, [])
        if about:
            page.put("A1", about, styles.SUBTITLE.but(wrap=False))
        if headers:
            row = 2 if about else 1
            page.put_row(f"A{row}", headers, styles.HEADER.but(wrap=False))
            sheet.freeze_panes = f"A{row + 1}"
        return page
