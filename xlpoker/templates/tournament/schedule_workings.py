"""Hidden sheets that work out a schedule's spread with plain formulas, under MTT_SIMULATE's model.

Tournament profit is far too skewed for a normal curve, and plain formulas can't simulate. Adding up thousands of
tournaments' distributions would take a convolution each, but their Laplace transforms simply multiply. So the
transform of total winnings is worked out, and inverted by the Fourier-series method: the trapezoidal rule on the
Bromwich integral, along a line `damping` to the right of the imaginary axis. The lower places are grouped into bands,
each at its mean prize.
"""

from openpyxl.utils import get_column_letter

from xlpoker.maths.events import PAYOUT_SLOPE, ROUNDING
from xlpoker.templates.kit import Book, Page, styles

EVENTS = 8
MOST_ENTRANTS = 100_000
BARS = 30
ESTIMATED = 'estimate_problem=""'

_LAST_PLACES = [1, 2, 3, 4, 5, 6, *(round(6 * 1.5**power) for power in range(1, 25))]
"""Where each band ends: the top six places alone, then each band half as long again, to past MOST_ENTRANTS."""
_SUMMED_PLACES = 20
_FREQUENCIES = 96
"""Terms of the series. They resolve about a hundredth of the window."""
_DAMPING_OVER_WINDOW = 4.5
"""The series repeats every two windows, and its copies are damped by e^−9. More would magnify its other errors."""
_FADE_AT_LAST, _FADE_ORDER = 12, 4
"""An exponential filter takes the last term down by e^−12, or the steps in the distribution would ring."""
_DEVIATIONS_BELOW, _DEVIATIONS_ABOVE = 5, 6.5
"""The window. By Cantelli's inequality at most 1/(1 + 6.5²), or 2.3%, lies above it. Losses have a short tail."""
_LARGEST_EXPONENT = 600
"""e^−600 is as good as 0, and can still be held in a double."""
_GRID_STEPS = 120
_HALVINGS = 20
_BANDS_TOP = 24
_NUMBERS = range(1, EVENTS + 1)


def chance_below(profit: str) -> str:
    """The chance that the schedule ends below a profit."""
    return _chance_within(f"MAX(0,MIN(window,{profit}+total_cost-window_start))")


def _chance_within(distance: str) -> str:
    """The series, less its first damped copy, in which the chance has already reached 1."""
    series = f"SUMPRODUCT(wave_sizes*COS(wave_phases+wave_rates*{distance}))"
    return f"MAX(0,MIN(1,EXP(damping*{distance})*{series}-EXP(-2*damping*window)))"


def percentile(share: float) -> str:
    at = f"MAX(1,MIN({_GRID_STEPS},MATCH({share},grid_chances,1)))"
    below, above = f"INDEX(grid_chances,{at})", f"INDEX(grid_chances,{at}+1)"
    return f"window_start-total_cost+window/{_GRID_STEPS}*({at}-1+({share}-{below})/({above}-{below}))"


def _power_sum(places: str, power: str) -> str:
    """Σ k^−power up to `places`: the first terms as they are, and the rest by Euler–Maclaurin."""

    def tail(x: object) -> str:
        return f"({x}^(1-{power})/(1-{power})+{x}^(-{power})/2-{power}*{x}^(-{power}-1)/12)"

    first = f"SUMPRODUCT((top_places<={places})*top_places^(-{power}))"
    return f"{first}+IF({places}>{_SUMMED_PLACES},{tail(places)}-{tail(_SUMMED_PLACES)},0)"


def _event(name: str, number: int) -> str:
    return f"Events!${get_column_letter(list(_event_columns(0, 0)).index(name) + 1)}${number + 1}"


def _band(column: int) -> str:
    letter = get_column_letter(column)
    return f"Events!${letter}${_BANDS_TOP + 1}:${letter}${_BANDS_TOP + len(_LAST_PLACES)}"


def _prizes(number: int) -> str:
    return _band(2 + 2 * number)


def _discounted(number: int, rate: str) -> str:
    """Each band's chance times e^(−rate × prize)."""
    # ironcalc takes only one cell of EXP(range), and in LibreOffice a power that underflows is an error.
    power = f"{rate}*{_prizes(number)}"
    small = f"({power}<{_LARGEST_EXPONENT})"
    return f"{_band(3 + 2 * number)}*{small}*EXP(-1)^({power}*{small})"


def draw_schedule_workings(book: Book) -> None:
    events, waves, spread = map(book.hidden_page, ("Events", "Waves", "Spread"))
    _events(events)
    _bands(events)
    _window(events)
    _waves(waves)
    _grid(spread)
    _bars(spread)
    _ruin_rate(spread)


def _event_columns(number: int, row: int) -> dict[str, str]:
    buy_in, fee, entrants, share, roi, count = (f"INDEX(schedule,{number},{column})" for column in range(1, 7))
    given = f"COUNT(INDEX(schedule,{number},0))"
    mean_square = (
        f"(C{row}^2*E{row}+2*C{row}*H{row}*G{row}+H{row}^2*({_power_sum(f'E{row}', '(2*payout_slope)')}))/E{row}"
    )
    return {
        "gaps": f"IF(AND({given}>0,{given}<6),1,0)",
        "count": f"N({count})",
        "buy_in": f"N({buy_in})",
        "cost": f"C{row}+N({fee})",
        "paid": f"MAX(1,INT(N({entrants})*N({share})+0.5+{ROUNDING:G}))",
        "cash": f"(1+N({roi}))*D{row}*E{row}/(C{row}*N({entrants}))",
        "weights": _power_sum(f"E{row}", "payout_slope"),
        "per_weight": f"C{row}*(N({entrants})-E{row})/G{row}",
        "first": f"C{row}+H{row}",
        "variance": f"B{row}*MAX(0,F{row}*{mean_square}-((1+N({roi}))*D{row})^2)",
    }


def _events(page: Page) -> None:
    names = list(_event_columns(0, 0))
    page.put_row("A1", [name.replace("_", " ").capitalize() for name in names], styles.HEADER)
    for number in _NUMBERS:
        formulas = _event_columns(number, number + 1).values()
        page.put_row(f"A{number + 1}", [f"=IFERROR({formula},0)" for formula in formulas], styles.BODY)
    for column, name in enumerate(names, 1):
        letter = get_column_letter(column)
        page.book.define(f"event_{name}", page.reference(f"{letter}2:{letter}{EVENTS + 1}"))


def _bands(page: Page) -> None:
    page.show("B11", "Payout slope", f"={PAYOUT_SLOPE}", name="payout_slope")
    page.put_row("A22", range(1, _SUMMED_PLACES + 1), styles.BODY)
    page.book.define("top_places", page.reference(f"A22:{get_column_letter(_SUMMED_PLACES)}22"))
    headers = [f"{what} {number}" for number in _NUMBERS for what in ("Prize", "Chance")]
    page.put_row(f"A{_BANDS_TOP - 1}", ["Last place", "Weights so far", None, *headers], styles.HEADER)
    page.put_row(f"A{_BANDS_TOP}", [0, 0], styles.BODY)
    for row, last in enumerate(_LAST_PLACES, _BANDS_TOP + 1):
        cells: list[object] = [last, f"={_power_sum(f'A{row}', 'payout_slope')}", None]
        for number in _NUMBERS:
            paid, total = _event("paid", number), _event("weights", number)
            places, weights = f"(MIN(A{row},{paid})-A{row - 1})", f"(MIN(B{row},{total})-B{row - 1})"
            prize = f"{_event('buy_in', number)}+{_event('per_weight', number)}*{weights}/{places}"
            cells += [f"=IF({places}>0,{value},0)" for value in (prize, f"{_event('cash', number)}*{places}/{paid}")]
        page.put_row(f"A{row}", cells, styles.BODY)


def _window(page: Page) -> None:
    """The span of winnings that the series covers."""
    cashes = "SUMPRODUCT(event_count,event_cash)"
    few = f"MIN({cashes},SUM(event_count)-{cashes})<fewest_cashes"
    sentence = '"Chances and percentiles are calculated only where "&fewest_cashes&" cashes and misses are expected."'
    rows = [
        ("fewest_cashes", "Fewest cashes", 10),
        ("estimate_problem", "Problem", f'=IF(schedule_problem<>"",schedule_problem,IF({few},{sentence},""))'),
        ("window_start", "From", f"=IF({ESTIMATED},MAX(0,total_cost+expected_profit-{_DEVIATIONS_BELOW}*deviation),0)"),
        (
            "window",
            "Width",
            f"=IF({ESTIMATED},total_cost+expected_profit+{_DEVIATIONS_ABOVE}*deviation-window_start,1)",
        ),
        ("damping", "Damping", f"={_DAMPING_OVER_WINDOW}/window"),
        ("dearest", "Dearest entry", "=SUMPRODUCT(MAX((event_count>0)*event_cost))"),
    ]
    for row, (name, label, formula) in enumerate(rows, 12):
        page.put(f"A{row}", label, styles.LABEL)
        page.put(f"B{row}", formula, name=name)


def _waves(page: Page) -> None:
    parts = [f"{part} {number}" for number in _NUMBERS for part in ("Real", "Imaginary")]
    page.put_row("A1", ["Wave", "Rate", "Size", "Phase", *parts], styles.HEADER)
    for wave, row in enumerate(range(2, 2 + _FREQUENCIES)):
        transforms, log_sizes, angles = [], [], []
        for number in _NUMBERS:
            prizes = _prizes(number)
            count, damped = _event("count", number), f"SUMPRODUCT({_discounted(number, 'damping')}"
            transforms += [
                f"=IF({count}>0,1-{_event('cash', number)}+{damped}*COS($B{row}*{prizes})),1)",
                f"=IF({count}>0,-{damped}*SIN($B{row}*{prizes})),0)",
            ]
            real, imaginary = (f"{get_column_letter(3 + 2 * number + i)}{row}" for i in (0, 1))
            log_sizes.append(f"{count}*LN({real}^2+{imaginary}^2)/2")
            angles.append(f"{count}*ATAN2({real},{imaginary})")
        fade = f"-{_FADE_AT_LAST}*(A{row}/{_FREQUENCIES})^{_FADE_ORDER}"
        size = f"EXP({'+'.join(log_sizes)}+damping*window_start{fade})/SQRT(damping^2+B{row}^2)/window"
        phase = f"{'+'.join(angles)}+B{row}*window_start-ATAN2(damping,B{row})"
        shown = [f"=IF({ESTIMATED},{formula},0)" for formula in (size if wave else f"{size}/2", phase)]
        page.put_row(f"A{row}", [wave, f"=A{row}*PI()/window", *shown, *transforms], styles.BODY)
    for letter, name in zip("BCD", ("wave_rates", "wave_sizes", "wave_phases"), strict=True):
        page.book.define(name, page.reference(f"{letter}2:{letter}{_FREQUENCIES + 1}"))


def _grid(page: Page) -> None:
    page.put_row("A1", ["Into the window", "Chance of less"], styles.HEADER)
    page.put_row("A2", [0, 0], styles.BODY)
    for step, row in enumerate(range(3, 3 + _GRID_STEPS), 1):
        chance = "=1" if step == _GRID_STEPS else f"=MAX(B{row - 1},{_chance_within(f'A{row}')})"
        page.put_row(f"A{row}", [f"=window*{step}/{_GRID_STEPS}", chance], styles.BODY)
    page.book.define("grid_chances", page.reference(f"B2:B{_GRID_STEPS + 2}"))


def _bars(page: Page) -> None:
    """The histogram. Its bars are a round amount wide, and one of them starts at a profit of 0."""
    page.show("E1", "From", f"=IF({ESTIMATED},{percentile(0.001)},0)")
    page.show("E2", "Least width", f"=IF({ESTIMATED},({percentile(0.995)}-E1)/{BARS - 1},1)")
    page.show("E3", "Power of ten", "=10^INT(LOG10(E2))")
    page.show("E4", "Bar width", "=E3*IF(E2<=2*E3,2,IF(E2<=3*E3,3,IF(E2<=4*E3,4,IF(E2<=6*E3,6,IF(E2<=8*E3,8,10)))))")
    page.put_row("G1", ["Bar from", "Chance of less", "Middle", "Loss", "Profit"], styles.HEADER)
    for bar, row in enumerate(range(2, 3 + BARS)):
        cells = [f"=(INT($E$1/$E$4)+{bar})*$E$4", f"=IF({ESTIMATED},{chance_below(f'G{row}')},0)"]
        if bar < BARS:
            heights = [f"=IF(I{row}{side}0,MAX(0,H{row + 1}-H{row}),0)" for side in "<>"]
            cells += [f"=G{row}+$E$4/2", *heights]
        page.put_row(f"G{row}", cells, styles.BODY)
    page.book.define("bars", page.reference(f"I2:K{BARS + 1}"))


def _ruin_rate(page: Page) -> None:
    """Lundberg's R, for which E[exp(−R × profit)] = 1, by bisection around the Brownian 2μ/σ²."""
    page.put_row("M1", ["Trial rate", "ln E[exp(−R × profit)]", "Step"], styles.HEADER)
    winning = 'IF(schedule_problem="",expected_profit>0,FALSE)'
    for row in range(2, 2 + _HALVINGS):
        terms = []
        for number in _NUMBERS:
            mean = f"1-{_event('cash', number)}+SUMPRODUCT({_discounted(number, f'M{row}')})"
            terms.append(f"{_event('count', number)}*(M{row}*{_event('cost', number)}+LN(MAX(1E-300,{mean})))")
        if row == 2:
            rate, step = f"=IF({winning},2*expected_profit/MAX(deviation,expected_profit/1000000)^2,0)", "=4"
        else:
            rate, step = f"=M{row - 1}*EXP(IF(N{row - 1}>0,-O{row - 1},O{row - 1}))", f"=O{row - 1}/2"
        page.put_row(f"M{row}", [rate, f"=IF(M{row}>0,{'+'.join(terms)},0)", step], styles.BODY)
    page.book.define("ruin_rate", page.reference(f"M{_HALVINGS + 1}"))
