"""The Play sheet: how the player really plays, as values and a native chart.

Cash games, tournaments and play money each get a sheet, because chips are never added to money.
"""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import CLASS_NAMES, SIDE
from xlpoker.histories.model import CHIPS
from xlpoker.histories.statistics import STATISTICS
from xlpoker.maths.winrate import winrate_margin
from xlpoker.templates.kit import styles
from xlpoker.templates.kit.book import Book
from xlpoker.templates.kit.chart_cache import cache_chart_data
from xlpoker.templates.kit.charts import Line, line_chart
from xlpoker.templates.kit.page import Page
from xlpoker.tracker.hands.rows import Stakes, time_of
from xlpoker.tracker.hands.sessions import Pricing, Unfinished
from xlpoker.tracker.hands.store import Store
from xlpoker.tracker.workbook import Tracker

MARKER = "play_sheet"
MOST_POTS, MOST_CALLS, MOST_UNFINISHED = 10, 200, 200
_POINTS = 400
_MOST_HANDS_READ_SINGLY = 5_000
_WIDTHS = [36, *[9.5] * (SIDE - 1), 11]
_LAST = get_column_letter(len(_WIDTHS))
_POSITIONS = "UTG", *(f"UTG+{later}" for later in range(1, 6)), "LJ", "HJ", "CO", "BTN", "SB", "BB"
_HEADERS_OF_TEXT = "Cards", "Board", "Against", "When", "Site", "Number", "Not known", "Name"
_SMALL = styles.Style(size=8.5, colour=styles.GREY, align="center")
_FIGURE = styles.Style(align="center")
_SIGNED_DECIMAL = "+#,##0.0;-#,##0.0;0.0"
_LINES = (
    Line("Winnings", "B", styles.NAVY, points_wide=2.5),
    Line("All-in adjusted", "C", "E69F00", "dash"),
    Line("Showdown", "D", styles.BLUE, "sysDot", 1.5),
    Line("Non-showdown", "E", styles.ORANGE, "dashDot", 1.5),
)
_HINDSIGHT = (
    "This is hindsight against the one hand that was shown, not against a range: a right call can lose money here, and "
    "a wrong one can make it. EV is measured against folding, after rake."
)


class _Pool(NamedTuple):
    """Hands whose results can be added up."""

    name: str
    unit: str
    worth: dict[str, float]
    """Of a big blind in that unit, for each stakes."""

    @property
    def marker(self) -> str:
        """A sheet is found again by a name that is defined on it, even if the player has renamed it."""
        return f"play_{self.name.replace(' ', '_')}"


def put_play(tracker: Tracker, store: Store, pricing: Pricing, home: str, unfinished: Sequence[Unfinished]) -> None:
    totals = {grouping: store.totals(grouping) for grouping in ("time", "position", "starting hand")}
    cash = _Pool("cash games", home or "money", {})
    chips, unpaid = _Pool("tournaments", "big blinds", {}), _Pool("play money", "big blinds", {})
    for name in {row["stakes"] for row in totals["position"]}:
        stakes = Stakes.named(name)
        if stakes.may_be_money and (worth := pricing(stakes)):
            cash.worth[name] = stakes.big_blind * worth.unit * worth.rate / 100
        else:
            (chips if stakes.currency == CHIPS else unpaid).worth[name] = 1
    pools = [pool for pool in (cash, chips, unpaid) if pool.worth or tracker.value(pool.marker)]
    book = Book("portable")
    for place, pool in enumerate(pools or [chips]):
        about = f"From your hand histories, in {pool.unit}. Each import draws this sheet again, so type nothing on it."
        title = f"Play, {pool.name}" if place else "Play"
        sheet = _PlaySheet(book, book.page(title, _WIDTHS, f"How you play: {pool.name}", about), store, pool)
        if pool.worth:
            own = {grouping: [row for row in rows if row["stakes"] in pool.worth] for grouping, rows in totals.items()}
            sheet.draw(own, feeds_bankroll=pool is cash)
        book.define(pool.marker if place else MARKER, sheet.page.reference("A1"))
        if not place:
            sheet.list_unfinished(unfinished)
        sheet.page.finish(f"{_LAST}{sheet.row}", pages=0)

    def read(reference: str) -> Any:
        title, _, cells = reference.rpartition("!")
        return [[cell.value for cell in row] for row in book.workbook[title.strip("'")][cells]]

    cache_chart_data(book.workbook, read)
    places = ((name, *next(defined.destinations)) for name, defined in book.workbook.defined_names.items())
    tracker.put_sheets(book.workbook, {title: name for name, title, cell in places if cell == "$A$1"})


def _hand_headers(board: str, against: str, *figures: str) -> list[str]:
    return ["Hand", "Cards", "", board, "", against, "", *figures, "When"]


class _PlaySheet:
    def __init__(self, book: Book, page: Page, store: Store, pool: _Pool) -> None:
        self.book, self.page, self.store, self.pool = book, page, store, pool
        self.row = 2

    def draw(self, totals: dict[str, list[sqlite3.Row]], feeds_bankroll: bool) -> None:
        whole = self._sum(totals["position"])
        self._headline(whole, feeds_bankroll)
        self._graph(totals["time"], int(whole["hands"]))
        self._statistics("By stakes", self._by(totals["position"], self._stakes_label) | {"All hands": whole})
        by_position = self._by(totals["position"], lambda row: row["key"])
        self._statistics("By position", {name: by_position[name] for name in _POSITIONS if name in by_position})
        if totals["starting hand"]:
            self._starting_hands(self._by(totals["starting hand"], lambda row: row["key"]))
        self._pots("Biggest pots won", 1)
        self._pots("Biggest pots lost", -1)
        self._calls()

    def _sum(self, rows: Iterable[sqlite3.Row]) -> defaultdict[str, float]:
        sums = defaultdict[str, float](float)
        for row in rows:
            for name, value in zip(row.keys()[2:], row[2:], strict=True):
                sums[name] += value
            for name in ("net", "all_in_ev", "rake"):
                sums[f"{name}_in_unit"] += row[name] * self.pool.worth[row["stakes"]]
        return sums

    def _by(self, rows: list[sqlite3.Row], label: Callable[[sqlite3.Row], str]) -> dict[str, defaultdict[str, float]]:
        groups = defaultdict(list)
        for row in sorted(rows, key=lambda row: self.pool.worth[row["stakes"]]):
            groups[label(row)].append(row)
        return {name: self._sum(group) for name, group in groups.items()}

    @staticmethod
    def _stakes_label(row: sqlite3.Row) -> str:
        stakes = Stakes.named(row["stakes"])
        level = f"{stakes.blinds(0)} {stakes.currency}".strip()
        return f"{stakes.site} {stakes.game}" + (f", bb {level}" if stakes.big_blind else "")

    def _line(self, values: Sequence[object], style: styles.Style, formats: Sequence[str | None] = ()) -> None:
        self.row += 1
        for column, value in enumerate(values):
            if value is not None:
                place = f"{get_column_letter(column + 1)}{self.row}"
                shown = ILLEGAL_CHARACTERS_RE.sub(" ", value) if isinstance(value, str) else value
                is_left = not column or value in _HEADERS_OF_TEXT or (isinstance(value, str) and not style.align)
                own = style.but(align="left" if is_left else "center")
                self.page.put(place, shown, own, formats[column] if formats else None)
                if isinstance(value, str):
                    self.page.sheet[place].data_type = "s"  # A name that starts with = is no formula.

    def _section(self, title: str, note: str = "", headers: Sequence[str] = ()) -> None:
        self.row += 2
        self.page.put(f"A{self.row}:{_LAST}{self.row}", title, styles.SECTION)
        if note:
            self.row += 1
            self.page.put(f"A{self.row}:{_LAST}{self.row}", note, styles.NOTE)
        if headers:
            self._line([*headers, *[""] * (len(_WIDTHS) - len(headers))], styles.HEADER)

    def _headline(self, whole: dict[str, float], feeds_bankroll: bool) -> None:
        hands = whole["hands"]

        def deviation(total: str, squares: str) -> float | None:
            spread = max(0, whole[squares] - whole[total] ** 2 / hands)
            return math.sqrt(100 * spread / (hands - 1)) if hands > 1 else None

        adjusted = deviation("all_in_ev", "ev_squared")
        margin = winrate_margin(adjusted, hands / 100) if adjusted else None
        figures = [
            ("Hands", hands, styles.WHOLE, "play_hands"),
            (f"Winnings, in {self.pool.unit}", whole["net_in_unit"], styles.SIGNED_MONEY, "play_winnings"),
            ("All-in adjusted", whole["all_in_ev_in_unit"], styles.SIGNED_MONEY, "play_adjusted"),
            ("bb/100", 100 * whole["net"] / hands, _SIGNED_DECIMAL, "play_winrate"),
            ("All-in adjusted bb/100", 100 * whole["all_in_ev"] / hands, _SIGNED_DECIMAL, "play_adjusted_winrate"),
            ("Its margin, at 95% confidence", margin, '"±"#,##0.0', "play_margin"),
            ("Deviation per 100 hands, in bb", deviation("net", "net_squared"), styles.DECIMAL, "play_stdev"),
            ("Rake paid", whole["rake_in_unit"], styles.MONEY, "play_rake"),
            ("Rake, in bb/100", 100 * whole["rake"] / hands, styles.DECIMAL, "play_rake_rate"),
        ]
        for row, (label, value, number_format, name) in enumerate(figures, 4):
            self.page.put(f"A{row}", label, styles.LABEL)
            self.page.put(f"B{row}:C{row}", value, styles.KEY_VALUE, number_format, name=name * feeds_bankroll)
        proven = margin is not None and abs(100 * whole["all_in_ev"] / hands) > margin and hands >= 1_000
        verdict = "a winner." if whole["all_in_ev"] > 0 else "a loser."
        said = f"So far you look like {verdict}" if proven else "These hands don't yet show whether you win."
        note = f"{said} All-in adjusted pays each all-in its equity, so it takes out some luck, but far from all."
        self.page.put("A14:C18", note, styles.NOTE)

    def _graph(self, quarters: list[sqlite3.Row], hands: int) -> None:
        if hands <= _MOST_HANDS_READ_SINGLY:
            query = "SELECT *, 1 AS hands, clock AS first, net * showdown AS at_showdown FROM {}.hands WHERE stakes = ?"
            quarters = [row for stakes in self.pool.worth for row in self.store.select(query, [stakes])]
        steps = sorted(quarters, key=lambda row: row["first"])
        net, adjusted, at_showdown = (
            [0, *accumulate(row[name] * self.pool.worth[row["stakes"]] for row in steps)]
            for name in ("net", "all_in_ev", "at_showdown")
        )
        counts = [0, *accumulate(row["hands"] for row in steps)]
        data = self.book.hidden_page(f"Graph of {self.pool.name}", ["Hands", *(line.label for line in _LINES)])
        self.book.define(f"{self.pool.marker}_graph", data.reference("A1"))
        for at in sorted({round(point * len(steps) / _POINTS) for point in range(_POINTS + 1)}):
            sums = net[at], adjusted[at], at_showdown[at], net[at] - at_showdown[at]
            data.sheet.append([counts[at], *(round(each, 4) for each in sums)])
        end = data.sheet.max_row
        lines = [line._replace(values=data.reference(f"{line.values}2:{line.values}{end}")) for line in _LINES]
        titles, formats = ("Hands", self.pool.unit), (styles.WHOLE, "General")
        chart = line_chart(self.page, f"E4:{_LAST}24", "Results", data.reference(f"A2:A{end}"), lines, titles, formats)
        chart.x_axis.scaling.min, chart.x_axis.scaling.max = 0, hands
        self.row = 24

    def _statistics(self, title: str, groups: dict[str, defaultdict[str, float]]) -> None:
        headers = ["", "Hands", "Won", "bb/100", "Adjusted bb/100", *STATISTICS.values()]
        self._section(title, "Under each statistic is its sample: how often you had the chance.", headers)
        formats = [None, styles.WHOLE, styles.SIGNED_MONEY, *[_SIGNED_DECIMAL] * 2, *[styles.PERCENT] * len(STATISTICS)]
        for label, sums in groups.items():
            chances = [sums[f"{name}_chances"] for name in STATISTICS]
            shares = [sums[name] / of if of else "–" for name, of in zip(STATISTICS, chances, strict=True)]
            rates = [100 * sums[name] / sums["hands"] for name in ("net", "all_in_ev")]
            self._line([label, sums["hands"], sums["net_in_unit"], *rates, *shares], _FIGURE, formats)
            self._line([*[""] * 5, *chances], _SMALL.but(border="under"), ['"of "#,##0'] * len(_WIDTHS))

    def _starting_hands(self, groups: dict[str, defaultdict[str, float]]) -> None:
        self._section("Starting hands in hold'em", "What each has won in all, how often it was dealt, and its VPIP.")
        for place, name in enumerate(CLASS_NAMES):
            letter, top = get_column_letter(2 + place % SIDE), self.row + 1 + 3 * (place // SIDE)
            sums = groups.get(name) or defaultdict(float)
            won = round(sums["net_in_unit"], 4)
            fill = styles.PALE_BLUE if won > 0 else styles.PALE_ORANGE if won < 0 else None
            played = f", {sums['vpip'] / sums['vpip_chances']:.0%}" if sums["vpip_chances"] else ""
            label = int(name) if name.isdigit() else name  # Excel flags a number that is stored as text.
            self.page.put(f"{letter}{top}", label, _FIGURE.but(bold=True, fill=fill))
            self.page.put(
                f"{letter}{top + 1}", won if name in groups else None, _FIGURE.but(fill=fill), styles.SIGNED_MONEY
            )
            self.page.put(f"{letter}{top + 2}", f"{sums['hands']:,.0f}×{played}", _SMALL.but(fill=fill, border="under"))
        self.row += 3 * SIDE

    def _extremes(self, column: str, sign: int, most: int) -> list[tuple[sqlite3.Row, float]]:
        """The hands with the highest or lowest figure, each with the worth of its big blind."""
        order = f"{column} IS NOT NULL ORDER BY {column} {'DESC' if sign > 0 else 'ASC'} LIMIT {most}"
        query = f"SELECT * FROM {{}}.hands WHERE stakes = ? AND {order}"
        found = [(row, worth) for name, worth in self.pool.worth.items() for row in self.store.select(query, [name])]
        return sorted(found, key=lambda each: (-sign * each[0][column] * each[1], each[0]["id"]))[:most]

    def _hand(self, row: sqlite3.Row, board: str, figures: Sequence[object], formats: Sequence[str | None]) -> None:
        """Review Hand finds the hand by the first value of its row."""
        when = f"{time_of(row['clock']):%Y-%m-%d %H:%M}, {row['position']}"
        values = [f"{row['site']} {row['id']}", row["cards"], None, board, None, *figures, when]
        self._line(values, styles.BODY.but(size=10), [*[None] * 5, *formats, None])

    def _pots(self, title: str, sign: int) -> None:
        headers = _hand_headers("Board", "", "Pot", "Result", "In bb", "Adjusted")
        self._section(title, "Select a row and choose Poker > Review Hand to go through it.", headers)
        formats = [None, None, styles.MONEY, styles.SIGNED_MONEY, _SIGNED_DECIMAL, styles.SIGNED_MONEY]
        for row, worth in self._extremes("net", sign, MOST_POTS):
            if sign * row["net"] > 0:
                amounts = row["pot"] * worth, row["net"] * worth, row["net"], row["all_in_ev"] * worth
                self._hand(row, row["board"], [None, None, *amounts], formats)

    def _calls(self) -> None:
        calls = self._extremes("call_ev", -1, MOST_CALLS)
        cut = f" Only the {MOST_CALLS} costliest are listed, and an export has all." * (len(calls) == MOST_CALLS)
        headers = _hand_headers("Board", "Against", "To call", "Price", "Equity", "EV")
        self._section("All-in calls, the costliest first", _HINDSIGHT + cut, headers)
        formats = [None, None, styles.MONEY, styles.PERCENT, styles.PERCENT, styles.SIGNED_MONEY]
        for row, worth in calls:
            figures = row["call_amount"] * worth, row["call_price"], row["call_equity"], row["call_ev"] * worth
            self._hand(row, row["call_board"], [row["call_against"], None, *figures], formats)

    def list_unfinished(self, unfinished: Sequence[Unfinished]) -> None:
        if unfinished:
            note = f"These {len(unfinished):,} are in no total. Import their summary files, or type them on Sessions."
            self._section("Unfinished tournaments", note, ["When", "Site", "", "Number", "", "Not known", "", "Name"])
        for clock, site, number, name, lacks in unfinished[:MOST_UNFINISHED]:
            self._line([f"{time_of(clock):%Y-%m-%d %H:%M}", site, None, number, None, lacks, None, name], styles.BODY)
