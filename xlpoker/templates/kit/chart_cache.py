"""Stores each chart's data in the chart. Previews and phones draw from that copy, and openpyxl leaves it out."""

from collections.abc import Callable

from openpyxl import Workbook
from openpyxl.chart.data_source import NumData, NumRef, NumVal, StrData, StrRef, StrVal

from xlpoker.registry.cells import Grid


def cache_chart_data(workbook: Workbook, read: Callable[[str], Grid]) -> None:
    """`read` gives the values of a reference."""
    charts = [part for sheet in workbook.worksheets for chart in sheet._charts for part in chart._charts]  # type: ignore[attr-defined]
    for series in (series for chart in charts for series in chart.series):
        for source in filter(None, (series.cat, series.val, series.xVal, series.yVal)):
            reference = (source.numRef or source.strRef).f
            values = [value for row in read(reference) for value in row]
            if source is series.cat and any(isinstance(value, str) and value for value in values):
                labels = [StrVal(i, str(value)) for i, value in enumerate(values) if value is not None]
                source.numRef, source.strRef = None, StrRef(reference, StrData(len(values), labels))
            else:
                points = [
                    NumVal(i, v=f"{value:.15g}") for i, value in enumerate(values) if isinstance(value, int | float)
                ]
                source.numRef = NumRef(reference, NumData("General", len(values), points))
