"""How long equity.xlsx takes to answer in LibreOffice: `python -m benchmarks.equity_workbook`.

It needs the office and the test extras, and no extension.
"""

import xlpoker
from benchmarks.measure import Report
from tests.support.office import running_office
from xlpoker.templates import workbook_path

WORKBOOK = workbook_path("equity")
TARGET_SECONDS = 1
TARGET_MEGABYTES = 2

# Calc works out a cell only when it is needed, so every cell of the sheet is read, as showing it would.
_TIME_CHANGES = """
    import time
    def cells(name):
        return document.NamedRanges.getByName(name).ReferredCells
    document.calculateAll()
    sheet, changed = document.Sheets[{sheet!r}], cells({name!r}).getCellByPosition(0, 0)
    seconds = []
    for text in {texts!r} * 3:
        start = time.perf_counter()
        changed.String = text
        sheet.getCellRangeByName("A1:AB50").getDataArray()
        seconds.append(time.perf_counter() - start)
    result = sorted(seconds)[len(seconds) // 2], cells({answer!r}).Value
"""
_CHANGES = [
    ("a flop card on Showdown", "Showdown", "board", ["Qs9h4h", "Js9h4h", "Ks9h5h"], "hero_equity"),
    ("a board card on River", "River", "river_board", ["Ks9h4h7c3h", "Ks9h4h7h2h", "Ks9h4h7cJd"], "river_equity"),
    ("a card on Before the flop", "Before the flop", "preflop_hand", ["AhQh", "AhTd", "AhAd"], "preflop_equity"),
    ("a square on Before the flop", "Before the flop", "their_range", ["x", ""], "preflop_equity"),
]


def main():
    report, equities = Report(), []
    for label, sheet, name, texts, answer in _CHANGES:
        script = _TIME_CHANGES.format(sheet=sheet, name=name, texts=texts, answer=answer)
        seconds, equity = running_office().run(WORKBOOK, script)
        report.at_most(f"changing {label}", seconds, TARGET_SECONDS, " s")
        equities.append(equity)
    if abs(equities[0] - xlpoker.hand_equity("AhKh", "9s9d", "Ks9h5h")) > 1e-9 or not all(equities):
        raise AssertionError(f"the workbook wasn't recalculated: its equities are {equities}")
    report.at_most("the file", WORKBOOK.stat().st_size / 1e6, TARGET_MEGABYTES, " MB")
    report.finish()


if __name__ == "__main__":
    main()
