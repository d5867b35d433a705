"""The hidden sheet of constants, unit conversions and searches behind the bankroll sheets."""

from collections.abc import Callable, Sequence

from openpyxl.utils import get_column_letter

from xlpoker.maths.sample_paths import BANDS
from xlpoker.templates.bankroll.wording import checked
from xlpoker.templates.kit import Book, styles, unless

_HALVINGS = 36

_NAMED = [
    ("Hands in a period", "period_hands", 100),
    ("Inner band", "inner_band", BANDS[0]),
    ("Outer band", "outer_band", BANDS[1]),
    ("Periods ahead", "periods", checked("hands/period_hands")),
    ("Periods measured", "measured_periods", checked("N(measured_hands)/period_hands")),
    ("Periods a month", "monthly_periods", checked("monthly_hands/period_hands")),
    ("Bankroll, bb", "bankroll_blinds", checked("bankroll/big_blind")),
    ("Withdrawals, bb/100", "withdrawal_rate", checked("N(withdrawals)/big_blind/monthly_periods")),
    # Rounded, so that withdrawing exactly what is won leaves 0 and not a speck.
    ("Win rate after withdrawals", "net_winrate", checked("ROUND(winrate-withdrawal_rate,10)")),
]


class Workings:
    """Blocks of working, one under the other."""

    def __init__(self, book: Book) -> None:
        self.page = book.page("Workings", [30] + [14] * 11, "Workings", "The other sheets read these cells.")
        self.page.sheet.sheet_state = "hidden"
        self._row = 4
        for label, name, value in _NAMED:
            self.page.put(f"A{self._row}", label)
            self.page.put(f"B{self._row}", value, name=name)
            self._row += 1

    def table(self, title: str, headers: Sequence[str], rows: int) -> range:
        """Reserve rows under a title and headers."""
        self.page.put(f"A{self._row + 1}", title, styles.SECTION)
        self.page.put_row(f"A{self._row + 2}", headers, styles.HEADER)
        reserved = range(self._row + 3, self._row + 3 + rows)
        self._row = reserved.stop
        return reserved

    def fill(self, row: int, problem: str, expressions: Sequence[str]) -> None:
        for column, expression in enumerate(expressions, 1):
            self.page.sheet.cell(row, column, unless(problem, expression))

    def search(
        self, title: str, problem: str, bounds: tuple[str, str], too_small: Sequence[Callable[[str], str]]
    ) -> list[str]:
        """Solve equations by halving the interval, a column each. Gives the cells that hold the answers."""
        rows = self.table(title, ["Step", *(f"Search {i + 1}" for i in range(len(too_small)))], _HALVINGS)
        columns = [get_column_letter(i + 2) for i in range(len(too_small))]
        low, high = bounds
        self.fill(rows[0], problem, [f"({high}-({low}))/2", *(f"{low}+$A{rows[0]}" for _ in columns)])
        for row in rows[1:]:
            guesses = [f"{column}{row - 1}" for column in columns]
            better = [f"{guess}+IF({test(guess)},1,-1)*$A{row}" for guess, test in zip(guesses, too_small, strict=True)]
            self.fill(row, problem, [f"A{row - 1}/2", *better])
        return [self.page.reference(f"{column}{rows[-1]}") for column in columns]
