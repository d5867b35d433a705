"""The Dashboard and its workings in Python, by defined name, so that an import can store their values.

This is the twin of `template.workings` and `template.dashboard`. A test holds it equal to what LibreOffice calculates.
"""

import datetime
import functools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from xlpoker.maths.bankroll import bankroll_ruin, bankroll_ruin_unsure
from xlpoker.maths.winrate import winrate_margin
from xlpoker.tracker import wording
from xlpoker.tracker.layout import CURVE_POINTS, LISTED, ORDER_STEP, PERIODS, SAMPLES, SESSIONS, TRANSFERS, Log
from xlpoker.tracker.schema import Session
from xlpoker.tracker.wording import NONE
from xlpoker.tracker.workbook.rows import Entry, is_clock, trimmed

Figures = dict[str, Any]


class Played(NamedTuple):
    """A session, with its place in time and its profit in the home currency."""

    order: int
    net: float
    session: Session
    entry: Entry


class History:
    def __init__(
        self,
        entries: Mapping[Log, Sequence[Entry]],
        tops: Mapping[Log, int],
        settings: Mapping[str, float],
        currency: str,
        day_zero: datetime.date,
    ) -> None:
        self.tops, self.settings, self.currency, self.day_zero = tops, settings, currency, day_zero
        marks = [entry.is_example for log in entries.values() for entry in log if entry.has_date]
        self.example_rows, self.own_rows = sum(marks), len(marks) - sum(marks)
        self.last_rows = {
            log: max([tops[log] + 1, *(entry.row for entry in rows[-1:])]) for log, rows in entries.items()
        }
        self.entries = {
            log: [each for each in rows if not (each.is_example and self.own_rows)] for log, rows in entries.items()
        }

    @functools.cached_property
    def dated(self) -> list[Played]:
        sessions = ((entry, entry.record) for entry in self.entries[SESSIONS] if isinstance(entry.record, Session))
        return [
            Played((s.date - self.day_zero).days * ORDER_STEP + entry.row, s.profit * s.rate, s, entry)
            for entry, s in sessions
        ]

    @functools.cached_property
    def counted(self) -> list[Played]:
        return [each for each in self.dated if not each.entry.reason]


def running_totals(history: History) -> dict[int, tuple[float, float]]:
    """Each row's running total, and how far that is below its peak. There are none while a row can't be counted."""
    if any(entry.reason for entry in history.entries[SESSIONS]):
        return {}
    nets, total, fall, totals = {each.entry.row: each.net for each in history.counted}, 0.0, 0.0, {}
    for row in range(history.tops[SESSIONS] + 1, history.last_rows[SESSIONS] + 1):
        total, fall = total + nets.get(row, 0), max(0, fall - nets.get(row, 0))
        totals[row] = round(total, 9) + 0.0, round(fall, 9) + 0.0
    return totals


def figures(history: History) -> Figures:
    f: Figures = {
        "example_rows": history.example_rows,
        "own_rows": history.own_rows,
        "inputs_watched": 1,
        "hands_guess": history.settings["hands_per_hour"],
    }
    for log, entries in history.entries.items():
        flagged = [entry for entry in entries if entry.reason]
        first = flagged[0].row if flagged else 0
        more = f", and {len(flagged) - 1} more" * (len(flagged) > 1)
        f |= {
            f"{log.noun}s_top": history.tops[log],
            f"last_{log.noun}_row": history.last_rows[log],
            f"{log.noun}s_moved": 0,
            f"{log.noun}s_flagged": len(flagged),
            f"{log.noun}s_first_flagged": first,
            f"{log.noun}s_problem": f"NOT COUNTED: {log.title} row {first}, as {flagged[0].reason}{more}. "
            if flagged
            else "",
        }
    moved: list[Any] = [entry.record for entry in history.entries[TRANSFERS] if not entry.reason]
    f["transfers_counted"], f["transfers_net"] = len(moved), math.fsum(each.amount * each.rate for each in moved)
    sums: dict[str, Figures] = {sample: defaultdict(float) for sample in SAMPLES}
    for each in history.counted:
        of_kind = sums[each.session.kind.lower()]
        for measure, value in _measures(each, f["hands_guess"]):
            of_kind[measure] += value
    for measure in _MEASURES.split():
        sums["all"][measure] = sums["cash"][measure] + sums["tournament"][measure]
        f |= {f"{sample}_{measure}": sums[sample][measure] for sample in SAMPLES}
    f |= _order_and_curve(history)
    f |= _summaries(f, history)
    for sample in SAMPLES:
        f |= _evidence(f, sample, history.settings["confidence"])
    f["risk_of_ruin"] = f["all_ruin_unsure"]
    f |= _sentences(f, history)
    for table, (keys, key_of) in _tables(f, history).items():
        f |= _breakdown(f, history, table, keys, key_of)
    return f


_MEASURES = """count net net_squares timed hours timed_net timed_squares in_blinds hands blinds_won blinds_squares
priced cost priced_net cashed expenses rakeback adjusted luck typed_with_extras clocked doubtful"""


def _luck(each: Played) -> float:
    s = each.session
    return 0 if s.all_in_ev is None else (s.profit + (s.expenses or 0) - (s.rakeback or 0) - s.all_in_ev) * s.rate


def _measures(each: Played, hands_guess: float) -> Iterator[tuple[str, float]]:
    s, net, typed = each.session, each.net, each.entry.hours_cell
    expenses, rakeback, cost = s.expenses or 0, s.rakeback or 0, (s.buy_in or 0) + (s.rebuys or 0)
    prize = cost + s.profit + expenses - rakeback if s.cash_out is None else s.cash_out
    yield from {"count": 1, "net": net, "net_squares": net**2, "cashed": prize > 0}.items()
    yield from {"expenses": expenses * s.rate, "rakeback": rakeback * s.rate}.items()
    yield from {"adjusted": s.all_in_ev is not None, "luck": _luck(each), "clocked": is_clock(typed)}.items()
    yield "typed_with_extras", not s.key and s.cash_out is None and expenses + rakeback > 0
    yield "doubtful", not s.key and s.end is None and 0 < typed < 1 and round(typed * 20, 9) % 1 == 0
    if s.hours:
        yield from {"timed": 1, "hours": s.hours, "timed_net": net, "timed_squares": net**2 / s.hours}.items()
    if s.big_blind and (hands := s.hands or (s.hours or 0) * hands_guess):
        won = s.profit / s.big_blind
        yield from {"in_blinds": 1, "hands": hands, "blinds_won": won, "blinds_squares": won**2 / hands}.items()
    if s.buy_in is not None:
        yield from {"priced": 1, "cost": cost * s.rate, "priced_net": net}.items()


def _order_and_curve(history: History) -> Figures:
    steps = [
        (b.order // ORDER_STEP - a.order // ORDER_STEP, b.entry.row - a.entry.row) for a, b in pairwise(history.dated)
    ]
    goes_both_ways = any(days < 0 for days, _ in steps) and any(days > 0 for days, _ in steps)
    by_date = sorted(history.counted, key=lambda each: each.order)
    counts = [int(point * len(by_date) / CURVE_POINTS + 0.5) for point in range(CURVE_POINTS + 1)]
    orders = [0, *(each.order for each in by_date)]
    profit = [0, *accumulate(each.net for each in by_date)]
    adjusted = [0, *accumulate(each.net - _luck(each) for each in by_date)]
    first_day = orders[1] // ORDER_STEP if by_date else 0
    return {
        "sessions_counted": len(by_date),
        "first_day": first_day,
        "last_day": orders[-1] // ORDER_STEP,
        "out_of_order": int(goes_both_ways or any(rows > 1 for _, rows in steps)),
        "unfilled_row": 0,
        "curve_counts": [[count] for count in counts],
        "curve_orders": [[orders[count]] for count in counts],
        "curve_dates": [[max(first_day, orders[count] // ORDER_STEP)] for count in counts],
        "curve_profit": [[profit[count]] for count in counts],
        "curve_adjusted": [[adjusted[count]] for count in counts],
    }


def _ratio(total: float, by: float) -> float | str:
    return total / by if by else NONE


def _stdev(count: float, squares: float, total: float, periods: float) -> Any:
    return math.sqrt(max(0, squares - total**2 / periods) / (count - 1)) if count > 1 else NONE


def _summaries(f: Figures, history: History) -> Figures:
    hands, has_spread = f["cash_hands"], f["cash_in_blinds"] > 1
    stdev = _stdev(f["cash_in_blinds"], f["cash_blinds_squares"], f["cash_blinds_won"], hands)
    drawdown: float | str = max([0, *(fall for _, fall in running_totals(history).values())])
    if f["sessions_flagged"] or f["out_of_order"]:
        drawdown = wording.MEND_FIRST if f["sessions_flagged"] else wording.SORT_FIRST
    bankroll = f["transfers_net"] + f["all_net"]
    return {
        "blinds_sessions": f["cash_in_blinds"],
        "blinds_squares": f["cash_blinds_squares"],
        "blinds_stdev": stdev,
        "total_profit": f["all_net"],
        "total_sessions": f["all_count"],
        "total_hours": f["all_hours"],
        "hourly": _ratio(f["all_timed_net"], f["all_hours"]),
        "bankroll": bankroll,
        "cash_profit": f["cash_net"],
        "bb_per_100": _ratio(100 * f["cash_blinds_won"], hands),
        "bb_margin": 100 * winrate_margin(stdev, hands, history.settings["confidence"]) if has_spread else NONE,
        "total_hands": hands,
        "tournament_profit": f["tournament_net"],
        "buy_ins": f["tournament_cost"],
        "roi": _ratio(f["tournament_priced_net"], f["tournament_cost"]),
        "in_the_money": _ratio(f["tournament_cashed"], f["tournament_count"]),
        "total_transfers": f["transfers_net"],
        "drawdown": drawdown,
        "first_session": f["first_day"] or NONE,
        "latest_session": f["last_day"] or NONE,
        "total_expenses": f["all_expenses"],
        "total_rakeback": f["all_rakeback"],
        "total_luck": f["all_luck"],
        "adjusted_profit": f["all_net"] - f["all_luck"],
        "plan_winrate": _ratio(100 * f["cash_blinds_won"], hands),
        "plan_stdev": 10 * stdev if has_spread else NONE,
        "plan_hands": int(hands + 0.5) if hands else NONE,
        "plan_bankroll": max(0, bankroll),
    }


def _evidence(f: Figures, sample: str, confidence: float) -> Figures:
    is_by_hour = 2 * f[f"{sample}_timed"] >= f[f"{sample}_count"]
    measures = (
        ("timed", "hours", "timed_net", "timed_squares") if is_by_hour else ("count", "count", "net", "net_squares")
    )
    size, periods, total, squares = (f[f"{sample}_{measure}"] for measure in measures)
    rate, stdev, funds, unit = (
        _ratio(total, periods),
        _stdev(size, squares, total, periods),
        f["bankroll"],
        "hour" if is_by_hour else "session",
    )
    risks: list[float | str] = [NONE if size < 2 else 1 if f["transfers_counted"] else wording.NO_DEPOSIT] * 2
    if size > 1 and f["transfers_counted"] and funds > 0:
        risks = [
            bankroll_ruin(total / periods, stdev, funds),
            bankroll_ruin_unsure(total / periods, stdev, funds, periods),
        ]
    shown = {
        "by_hour": int(is_by_hour),
        "sample": size,
        "periods": periods,
        "measured": f"{size:.0f} of {f[f'{sample}_count']:.0f}",
        "winrate": rate,
        "winrate_label": f"Win rate per {unit}",
        "margin": winrate_margin(stdev, periods, confidence) if size > 1 else NONE,
        "stdev": stdev,
        "stdev_label": f"Standard deviation per {unit}",
        "ruin": risks[0],
        "ruin_unsure": risks[1],
    }
    return {f"{sample}_{name}": value for name, value in shown.items()}


def _sentences(f: Figures, history: History) -> Figures:
    is_short = f["cash_hours"] < 0.5 * f["cash_timed"]
    problems = [
        f["sessions_problem"] + f["transfers_problem"],
        wording.DOUBTFUL_HOURS * bool(f["cash_doubtful"] and (f["all_clocked"] or is_short)),
        wording.TYPED_PROFIT * bool(f["all_typed_with_extras"]),
        wording.OUT_OF_ORDER * bool(f["out_of_order"] and not f["sessions_flagged"]),
    ]
    notice = wording.EXAMPLES_LEFT_OUT if history.own_rows else wording.ONLY_EXAMPLES
    verdict = wording.TOO_FEW
    if f["all_sample"] > 1:
        low, high = f["all_winrate"] - f["all_margin"], f["all_winrate"] + f["all_margin"]
        ending = wording.WINNING if low > 0 else wording.LOSING if high < 0 else wording.UNPROVEN
        verdict = wording.RANGE + (wording.FEW if f["all_sample"] < history.settings["enough_sessions"] else ending)
        f = f | {"low": low, "high": high, "unit": "an hour" if f["all_by_hour"] else "a session"}
    sentences = wording.LABELS | {
        "subheading": wording.SUBHEADING,
        "examples_notice": notice if history.example_rows else wording.EMPTY * (not history.own_rows),
        "verdict": verdict,
    }
    more = {
        "money": history.currency if trimmed(history.currency) else "your home currency",
        "percent": f"{round(100 * history.settings['confidence'], 1):g}",
    }
    return {name: text.format_map(f | more) for name, text in sentences.items()} | {"problems": "".join(problems)}


@functools.lru_cache(maxsize=4096)
def _label(text: str, otherwise: str = wording.NOT_GIVEN) -> str:
    return trimmed(text.replace("\n", " "))[: wording.LONGEST_LABEL] or otherwise


def _stakes(s: Session) -> str:
    by_blind = f"Big blind {s.big_blind:.15g}" if s.big_blind and s.big_blind > 0 else wording.NOT_GIVEN
    return _label(s.stakes, "Tournaments" if s.kind == "Tournament" else by_blind)


def _tables(f: Figures, history: History) -> dict[str, tuple[list[Any], Callable[[Session], Any]]]:
    """Each breakdown's keys, where "" is an empty row, and the key of a session."""
    first, last = (history.day_zero + datetime.timedelta(f[day]) for day in ("first_day", "last_day"))

    def month(day: datetime.date) -> int:
        return 12 * day.year + day.month - 1

    def periods(earliest: int, latest: int) -> list[Any]:
        return [key if key >= earliest and history.counted else "" for key in range(latest, latest - PERIODS, -1)]

    tables: dict[str, tuple[list[Any], Callable[[Session], Any]]] = {
        "weekday": (list(range(1, 8)), lambda s: s.date.isoweekday()),
        "month": (periods(month(first), month(last) - int(history.settings["months_back"])), lambda s: month(s.date)),
        "year": (periods(first.year, last.year), lambda s: s.date.year),
    }
    labels: dict[str, Callable[[Session], str]] = {
        "stakes": _stakes,
        "place": lambda s: _label(s.place),
        "game": lambda s: _label(s.game),
    }
    latest_first = sorted(history.dated, key=lambda each: -each.order)
    for table, label_of in labels.items():
        seen: dict[str, tuple[int, str]] = {}
        for each in latest_first:
            seen.setdefault(label_of(each.session).lower(), (each.order, label_of(each.session)))
        listed = [*seen.values(), *[(0, "")] * LISTED][:LISTED]
        f[f"{table}_orders"] = [[order] for order, _ in listed]
        tables[table] = [label for _, label in listed], label_of
    return tables


def _breakdown(f: Figures, history: History, table: str, keys: list[Any], key_of: Callable[[Session], Any]) -> Figures:
    groups: dict[str, list[Played]] = defaultdict(list)
    for each in history.counted:
        groups[str(key_of(each.session)).lower()].append(each)
    listed = []
    for group in (groups[str(key).lower()] for key in keys):
        with_hours = [each.net for each in group if each.session.hours]
        played = sum(each.session.hours or 0 for each in group)
        listed.append([len(group), played, sum(each.net for each in group), sum(with_hours), len(with_hours)])
    rows: list[list[Any]] = []
    for key, (count, hours, net, timed_net, timed) in zip(keys, listed, strict=True):
        label = wording.WEEKDAYS[key - 1] if table == "weekday" else key
        if table == "month" and key:
            label = (datetime.date(key // 12, key % 12 + 1, 1) - history.day_zero).days
        covered = f"{timed:.0f} of {count:.0f}" * (0 < timed < count)
        rows.append([label, count, hours, net, _ratio(timed_net, hours), covered] if key != "" else [""] * 6)
    rest = [f[total] - sum(row[i] for row in listed) for i, total in enumerate(("all_count", "all_hours", "all_net"))]
    return {
        f"{table}_keys": [[key] for key in keys],
        f"{table}_sums": listed,
        f"{table}_table": rows,
        f"{table}_others": [[wording.OTHERS, *rest] if rest[0] else [""] * 4],
    }
