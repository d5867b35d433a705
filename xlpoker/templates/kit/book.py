"""A template while it is being drawn. Its formulas call xlpoker's functions by name."""

from collections.abc import Sequence

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties

from xlpoker.templates.kit import styles
from xlpoker.templates.kit.book_state import BookState
from xlpoker.templates.kit.page import Page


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
