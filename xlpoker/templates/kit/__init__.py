"""What every template is drawn with: styles, inputs, pages, charts and engine blocks.

Only `kit.build` needs ironcalc, so a workbook can also be drawn where that is missing.
"""

from xlpoker.templates.kit import styles
from xlpoker.templates.kit.book import Book
from xlpoker.templates.kit.charts import Line, bar_chart, line_chart
from xlpoker.templates.kit.engine import EngineBlock
from xlpoker.templates.kit.page import Page
from xlpoker.templates.kit.problems import Check, failure, first_sentence, passed_on, unless
from xlpoker.templates.kit.rules import Rule
from xlpoker.templates.kit.template import Template
from xlpoker.templates.kit.workings import StepRow, Workings

__all__ = [
    "Book",
    "Check",
    "EngineBlock",
    "Line",
    "Page",
    "Rule",
    "StepRow",
    "Template",
    "Workings",
    "bar_chart",
    "failure",
    "first_sentence",
    "line_chart",
    "passed_on",
    "styles",
    "unless",
]
