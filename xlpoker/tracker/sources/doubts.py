"""Asks about whatever in a home-made sheet would change the money, and isn't proved by the file."""

from functools import reduce
from itertools import pairwise, product
from operator import or_
from statistics import fmean, median

from xlpoker.tracker.fields import SIGNS, Session
from xlpoker.tracker.options import Choice, Options
from xlpoker.tracker.sources.cells import Row, fold, has_value, plain
from xlpoker.tracker.sources.numbers import agree, rough_value
from xlpoker.tracker.sources.proposal import ADDED_UP, may_be_times
from xlpoker.tracker.sources.results import COUNTS
from xlpoker.tracker.sources.table import Column, Table, rough_sum
from xlpoker.tracker.sources.words import MEANINGS, mentions

_SAMPLE_ROWS = 500
_MANY_SESSIONS = 6
_MAY_BE_IN = {"prize": ["cash_out"], "bounties": ["cash_out", "prize"]}
_MAY_BE_IN |= {name: ["buy_in"] for name in ("fees", "rake", "rebuys")}
_LEFT_OVER = {
    name: f"{MEANINGS[name]}, which you {'got' if sign > 0 else 'paid'}"
    for name, sign in SIGNS.items()
    if name != "buy_in"
} | {"cash_out": "All that you got, in place of the cash-out", "profit": "The profit itself"}


def settle_columns(table: Table) -> None:
    profits = [record.profit for record in table.reading.records if isinstance(record, Session)]
    stated, is_stated = table.of("profit"), table.of("profit") and not table.is_worked_out
    for column in table.columns:
        if column.meaning and column.cells and not column.is_settled:
            _check_rivals(table, column)
            _check_lookalikes(table, column)
            if column.meaning == "profit":
                _check_profit(table, column, len(profits))
            elif is_stated:
                _check_fees(table, column)
            else:
                _check_count(table, column)
                _check_part(table, column)
    if not (is_stated and table.has_parts):  # Parts that bear out a stated profit leave no room for more money.
        _check_unused(table, bool(is_stated) and min(profits, default=0) < 0)
    if stated and profits and not table.has_parts:
        _check_losses(table, stated[0], profits)
    _check_odd_rows(table)


def _values(table: Table, *columns: Column) -> list[float]:
    return [rough_sum(row, *columns) for row in table.rows[:_SAMPLE_ROWS]]


def _parts(table: Table) -> list[float]:
    """Each row's result by its buy-in, cash-out and the like."""
    won = _values(table, *table.of("prize", *(name for name, sign in SIGNS.items() if sign > 0)))
    paid = _values(table, *table.of("fees", "rake", *(name for name, sign in SIGNS.items() if sign < 0)))
    return [gain - abs(cost) for gain, cost in zip(won, paid, strict=True)]


def _runs_with(levels: list[float], results: list[float]) -> bool:
    """Whether `levels` mostly moves by the results, either way up. It may start from a bankroll, or anew each month."""
    pairs = list(zip(levels, results, strict=True))
    for rows in pairs, pairs[::-1]:
        steps = pairwise(rows)
        fits = [agree(level - last, part) for (last, _), (level, part) in steps if part and not agree(level, part)]
        if 2 * sum(fits) > len(fits) and (sum(fits) > 1 or (len(rows) == 2 and agree(*rows[0]))):
            return True
    return False


def _check_rivals(table: Table, column: Column) -> None:
    rivals = [other for other in table.of(column.meaning) if other.cells]
    if len(rivals) > 1 and column.meaning not in ADDED_UP and column.meaning in (*SIGNS, "profit", "prize", "loss"):
        choices = [Choice(f"{rival}, column {rival.letter}", rival.meaning_is(column.meaning)) for rival in rivals]
        both = {name: column.meaning for choice in choices for name in choice.answer.columns}
        text = f"it has more than one column for {MEANINGS[column.meaning].lower()}. Which counts?"
        raise table.ask(text, *choices, Choice("Add them up", Options(columns=both)))


def _check_count(table: Table, column: Column) -> None:
    meaning = column.meaning
    if meaning in COUNTS and set(column.numbers) - {0, 1 if meaning == "entries" else 0}:
        prices = [*(table.of("rebuys") if meaning == "rebuy_count" else ()), *table.of("buy_in"), "the buy-in"]
        labels = {meaning: "Yes", "ignore": "No, it is the total"}
        raise table.ask_column(column, f"{column} is a count. Is {prices[0]} the price of just one?", labels)
    if column.is_counts and (meaning in ("rebuys", "bounties", "backers") or fold(column.title) == "buyins"):
        labels = {meaning: "Amounts of money", "ignore": "A count, whose money is in another column"}
        labels |= {"rebuy_count": "How many more buy-ins"} if meaning == "rebuys" else {}
        raise table.ask_column(column, f"does {column} hold an amount or a count?", labels)


def _check_part(table: Table, column: Column) -> None:
    """Another column may include this one, and no stated profit shows whether it does."""
    meaning, amounts = column.meaning, _values(table, column)
    whole = next(iter(table.of(*_MAY_BE_IN.get(meaning, ()))), None)
    is_replaced = any("buy_in" in other.heading.meanings for other in table.of("harmless"))
    if whole and whole is not column and any(column.numbers):
        is_beside = meaning == "prize" and any(map(all, zip(amounts, _values(table, whole), strict=True)))
        if meaning == "rake" or is_beside or is_replaced or mentions(whole.title, "total"):
            labels = {meaning: "Yes", "ignore": "No, that has it already"}
            raise table.ask_column(column, f"does {column} come on top of {whole}?", labels)
    prices = zip(amounts, _values(table, *table.of("buy_in")), strict=True)
    if meaning == "bounties" and len(amounts) > 1 and all(0 < bounty <= buy_in for bounty, buy_in in prices):
        labels = {"bounties": "Money won", "fees": "Paid on top of the buy-in", "ignore": "Part of the buy-in"}
        raise table.ask_column(column, f"every row has an amount under {column}. What is it?", labels)
    if meaning == "cash_out" and "cash_out" not in column.heading.meanings and 0 not in column.numbers:
        raise _ask_if_prize(table, column)


def _check_fees(table: Table, column: Column) -> None:
    """A fee is known to be in a stated profit only where some row adds up with it."""
    is_in_total = any(mentions(other.title, "total") for other in table.of("buy_in"))
    if column.meaning == "fees" and any(column.numbers) and not (is_in_total or "fees" in table.proved):
        text = f"{column} comes to {sum(column.numbers):,.2f}. Is it still to come off the profit?"
        raise table.ask_column(column, text, {"rake": "Yes, take it off", "ignore": "No"})


def _check_lookalikes(table: Table, column: Column) -> None:
    """ "In" and "Out" at 1900 and 2330, or a "Rate" that is a win rate."""
    ends = [other for other in table.of("cash_out") if "end" in other.heading.meanings and may_be_times(other)]
    if ends and column.meaning == "buy_in" and may_be_times(column):
        times = Choice("Times of day", column.meaning_is("start") | ends[0].meaning_is("end"))
        money = Choice("Money", column.meaning_is("buy_in") | ends[0].meaning_is("cash_out"))
        raise table.ask(f"what are {column} and {ends[0]}?", times, money)
    if column.meaning == "rate" and column.heading.meanings["rate"] and set(column.numbers) != {1}:
        raise table.ask_column(column, f"is {column} an exchange rate?", {"rate": "Yes", "ignore": "No"})


def _ask_if_prize(table: Table, column: Column) -> Exception:
    labels = {"cash_out": "Yes, it is the prize or the cash-out", "profit": "No, it is the profit"}
    return table.ask_column(column, f"{column} is never below 0. Is the buy-in still to come off it?", labels)


def _check_profit(table: Table, column: Column, sessions: int) -> None:
    """It was taken for the profit by its name, and may be a running total, a prize or a finish."""
    stated, labels = _values(table, column), {"ignore": "No", "profit": "Yes"}
    others = [_values(table, other) for other in table.of("") if other.is_numeric] + [_parts(table)] * table.has_parts
    if any(_runs_with(stated, results) for results in others):
        raise table.ask_column(column, f"{column} looks like a running total. Is it each session's profit?", labels)
    if 2 * table.unexplained > sessions or (table.unexplained and table.of("backers")):
        raise table.ask_column(column, f"{column} differs from the other columns. Is it the profit?", labels)
    if table.has_parts or table.of("outcome", "loss"):
        return
    if any(other.cells for other in table.of("buy_in")) and min(stated) >= 0:
        raise _ask_if_prize(table, column)
    steps = [abs(later - earlier) for earlier, later in pairwise(stated)]
    if len(steps) > 3 and median(steps) and fmean(steps) < 0.6 * fmean(map(abs, stated)):
        text, labels = f"{column} changes little. Is it a running total?", {"running_total": "Yes", "profit": "No"}
        raise table.ask_column(column, text, labels, "profit" if len(set(steps)) < 4 else "")


def _is_accounted_for(table: Table, column: Column) -> bool:
    """It numbers the rows, or follows from their results."""
    values = _values(table, column)
    results = _values(table, *table.of("profit")) if table.of("profit") else _parts(table)
    steps = {later - earlier for earlier, later in pairwise(values)}
    is_row_number = steps in ({1}, {-1}) and (column.index < 2 or len(values) > _MANY_SESSIONS)
    return is_row_number or all(map(agree, values, results)) or _runs_with(values, results)


def _check_unused(table: Table, has_stated_losses: bool) -> None:
    """A stated profit in every row, with losses among them, is most likely the whole result."""
    is_whole = has_stated_losses and all(table.has(row, "profit", "loss") for row in table.rows)
    stated = table.of("profit")
    for column in table.of(""):
        if column.index < table.width and (not is_whole or stated[0].is_settled or column.title == stated[0].title):
            _check_left_over(table, column, is_whole)


def _check_left_over(table: Table, column: Column, is_likely_harmless: bool) -> None:
    """Any column of numbers may be money."""
    stated = table.of("profit")
    if column.share(lambda cell: plain(cell).endswith("%")) >= 0.5 and not stated:
        text = f"{column} holds percentages. If they are shares sold, add a column of what your backers got. Are they?"
        raise table.ask_column(column, text, {"ignore": "No, they are no part of the result"})
    if not (column.is_numeric and any(column.numbers)) or _is_accounted_for(table, column):
        return
    if stated:
        first = Choice("More of the profit", stated[0].meaning_is("profit") | column.meaning_is("profit"))
        labels = {"loss": "Money lost"}
    else:
        included = (other.meaning_is("ignore") for other in table.of("fees", "rebuys", *COUNTS))
        first = Choice("The whole cost, in place of the buy-in", reduce(or_, included, column.meaning_is("buy_in")))
        labels = _LEFT_OVER | ({"entries": "How many buy-ins"} if column.is_counts else {})
    choices = (Choice(label, column.meaning_is(meaning)) for meaning, label in labels.items())
    last = Choice("No part of the result", column.meaning_is("ignore"))
    text = f"{column}, which comes to {sum(column.numbers):,.2f}, is not counted. What is it?"
    raise table.ask(text, first, *choices, last, default=last.answer if is_likely_harmless else None)


def _check_losses(table: Table, column: Column, profits: list[float]) -> None:
    """A column of unknown words may say which rows are losses or deposits."""
    has_types = table.of("kind", "outcome") or len(profits) < len(table.reading.records)
    may_hold_moves = (column.is_settled or "amount" in column.heading.meanings) and not has_types
    may_hold_losses = min(profits) >= 0 and (column.is_settled or column.heading.meanings.get("profit", True))
    texts = table.of("", "notes") if table.of("balance") else table.of("")
    for other in texts if may_hold_moves or may_hold_losses else ():
        if len(other.cells) > 1 and not (other.is_numeric or other.is_settled) and other.index < table.width:
            labels = {"kind": "Which rows are play or transfers", "outcome": "Won or lost", "notes": "Something else"}
            raise table.ask_column(other, f"what does {other} say?", labels)
    if len(profits) >= _MANY_SESSIONS and min(profits) >= 0 and not column.is_settled:
        text = f"no session is a loss. Colours aren't read, so a loss needs a minus. Is {column} right as it is?"
        raise table.ask_column(column, text, {"profit": "Yes, it is each session's profit"}, "profit")


def _fills(row: Row, *columns: Column) -> bool:
    return any(has_value(cell := row.at(column.index)) and rough_value(cell) != 0 for column in columns)


def _mostly_filled(table: Table, *meanings: str) -> list[Column]:
    return [c for c in table.of(*meanings) if 2 * sum(_fills(row, c) for row in table.rows) > len(table.rows)]


def _check_odd_rows(table: Table) -> None:
    """A row without the hours, the stakes and so on that most others have may not be play."""
    signs = "hours", "minutes", "end", "stakes", "hands", "game", "kind"
    if not (columns := table.untyped and (_mostly_filled(table, *signs) or _mostly_filled(table, "buy_in"))):
        return
    labels = [column for column in table.of("place", "game", "name", "notes", "") if not column.is_numeric]
    seen = {fold(row.at(column.index)) for row in table.rows if _fills(row, *columns) for column in labels}
    odd = [row for row in table.rows if row.line in table.untyped and not _fills(row, *columns)]
    for row in odd:
        words = [row.at(column.index) for column in labels if _fills(row, column)]
        if (unseen := [word for word in words if fold(word) not in seen]) or (len(odd) == 1 and not words):
            raise table.ask_row(row, f"has no {columns[0]}, unlike the others", *unseen[:1])


def settle_cents(table: Table, usual: bool | None) -> None:
    """`usual` is the answer for the last file with these headings. Of home-made ones, the next may be another's."""
    if table.options.cents is None and table.layout.may_be_cents and usual is not None:
        table.options |= Options(cents=usual)
    is_mentioned = any("cents" in column.title.lower() for column in table.of("profit", "buy_in"))
    if table.options.cents is None and (table.layout.may_be_cents or usual or is_mentioned):
        choices = Choice("Cents: 2000 is 20.00", Options(cents=True)), Choice("Whole units", Options(cents=False))
        raise table.ask("it doesn't say whether its amounts are cents. Which are they?", *choices)


def settle_total(table: Table) -> None:
    """A total that differs from the rows shows that the reading may be wrong."""
    sessions = [record for record in table.reading.records if isinstance(record, Session)]
    profit, converted = (sum(s.profit * (s.rate if is_rated else 1) for s in sessions) for is_rated in (False, True))
    slack = min(0.005 * (len(sessions) + 1), 1)  # Each row may have been rounded.
    for column in table.of("profit") or table.of("cash_out", "prize", "buy_in"):
        stated = {row.line: total for row in table.totals if (total := rough_value(row.at(column.index))) is not None}
        pairs = product([*stated.values(), sum(stated.values())], [profit, converted, sum(column.numbers)])
        if not stated or any(abs(total - found) <= slack for total, found in pairs):
            continue
        if table.options.ignore_total:
            return table.use(ignore_total=True)
        (line, total), found = stated.popitem(), sum(column.numbers)
        choices = [Choice("Yes, the total is wrong", Options(ignore_total=True))]
        choices += [Choice("They are in cents", Options(cents=True))] if agree(found / 100, total) else []
        text = f"the total of {column} on line {line} is {total:,.2f}, and differs from the rows' {found:,.2f}"
        raise table.ask(f"{text}. Are the rows right?", *choices)
    return None
