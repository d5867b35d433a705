"""What every template is drawn with: styles, inputs, pages, charts, engine blocks and the build itself."""

from xlpoker.templates.kit import styles
from xlpoker.templates.kit.book import Book
from xlpoker.templates.kit.build import build
from xlpoker.templates.kit.charts import Line, bar_chart, line_chart
from xlpoker.templates.kit.engine import EngineBlock
from xlpoker.templates.kit.page import Page, unless
from xlpoker.templates.kit.rules import Rule
from xlpoker.templates.kit.template import Template

__all__ = [
    "Book",
    "EngineBlock",
    "Line",
    "Page",
    "Rule",
    "Template",
    "bar_chart",
    "build",
    "line_chart",
    "styles",
    "unless",
]
