"""The numbers behind the plots of sample results. They scale seeded luck by the inputs, so they stay live."""

from openpyxl.utils import get_column_letter

from xlpoker.maths.sample_paths import STEPS, luck_by_step
from xlpoker.templates.bankroll.wording import checked
from xlpoker.templates.kit import Book, Rule, unless

PATHS = 20
STORED_SEEDS = 5
LONG_RUN_PATHS = 10
"""The long run is this many of the paths, end to end."""

_LINES = ["Hands", "Expected", "70% low", "70% high", "95% low", "95% high", "Broke", "Best", "Worst"]
_BEST_AND_WORST = 2
_FIRST_SAMPLED_COLUMN = 6  # of BANKROLL_SIMULATE's table, from 0
_STORED_DECIMALS = 9
_TOP = 2


def seed_rule(edition: str) -> Rule:
    return Rule.number(1, STORED_SEEDS if edition == "portable" else 1_000_000, whole=True)


class SamplePaths:
    """Luck is a result less its expectation, in deviations of the final result."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._runs = _BEST_AND_WORST + PATHS
        if book.edition == "portable":
            self._store_luck()
            self._engine = None
        else:
            call = f"BANKROLL_SIMULATE(0,1,1,{PATHS},seed)"
            self._engine = book.engine(call, STEPS + 2, _FIRST_SAMPLED_COLUMN + self._runs)
        headers = [*_LINES, *(f"Path {number + 1}" for number in range(PATHS))]
        self._page = self._book.hidden_page("Paths", headers)
        self._columns = {header: get_column_letter(i + 1) for i, header in enumerate(headers)}
        self._draw_paths()

    @property
    def checks(self) -> list[tuple[str, str]]:
        """For a problem cell: whatever can keep the luck from arriving."""
        return [(f'{self._engine.status}<>""', f"={self._engine.status}")] if self._engine else []

    def line(self, header: str) -> str:
        column = self._columns[header]
        return self._page.reference(f"{column}{_TOP}:{column}{_TOP + STEPS}")

    def long_run(self, problem: str, hands: str) -> list[str]:
        """One path in finer steps. Gives the columns of its hands, its result and its fall from the peak."""
        page = self._book.hidden_page("Long run", ["Hands", "Result", "Below the peak"])
        steps = LONG_RUN_PATHS * STEPS
        page.sheet.append([unless(problem, "0")] * 3)
        for i in range(steps):
            path, step = divmod(i, STEPS)
            run, row = _BEST_AND_WORST + path, _TOP + i + 1
            luck = f"({self._luck(step + 1, run)}-{self._luck(step, run)})"
            spread = f"deviation*SQRT({hands}/period_hands/{LONG_RUN_PATHS})"
            cells = [
                f"{hands}*{i + 1}/{steps}",
                f"B{row - 1}+winrate*(A{row}-A{row - 1})/period_hands+{luck}*{spread}",
                f"MIN(0,C{row - 1}+B{row}-B{row - 1})",
            ]
            page.sheet.append([unless(problem, cell) for cell in cells])
        return [page.reference(f"{column}{_TOP}:{column}{_TOP + steps}") for column in "ABC"]

    def _store_luck(self) -> None:
        page = self._book.hidden_page("Draws", ["Best", "Worst", *(f"Path {number + 1}" for number in range(PATHS))])
        for seed in range(1, STORED_SEEDS + 1):
            for lucks in luck_by_step(PATHS, seed):
                page.sheet.append([round(luck, _STORED_DECIMALS) for luck in lucks])
        corner = f"{get_column_letter(self._runs)}{page.sheet.max_row}"
        self._book.define("stored_luck", page.reference(f"A{_TOP}:{corner}"))

    def _luck(self, step: int, run: int) -> str:
        if self._engine:
            return self._engine.raw(step + 1, _FIRST_SAMPLED_COLUMN + run)
        return f"INDEX(stored_luck,(seed-1)*{STEPS + 1}+{step + 1},{run + 1})"

    def _draw_paths(self) -> None:
        for step in range(STEPS + 1):
            row = _TOP + step
            so_far = f"$A{row}/period_hands"
            bands = [
                f"$B{row}{sign}{margin}*SQRT({so_far})" for margin in ("inner_margin", "outer_margin") for sign in "-+"
            ]
            exact = [f"hands*{step}/{STEPS}", f"winrate*{so_far}", *bands, f"withdrawal_rate*{so_far}-bankroll_blinds"]
            sampled = [f"$B{row}+final_deviation*{self._luck(step, run)}" for run in range(self._runs)]
            self._page.sheet.append(
                [*map(checked, exact), *(unless("variance_problem&paths_problem", cell) for cell in sampled)]
            )
