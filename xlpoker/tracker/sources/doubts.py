"""Asks about whatever in a home-made sheet would change the money, and isn't proved by the file."""

from functools import reduce
from itertools import pairwise, product
from operator import or_
from statistics import fmean, median

from xlpoker.tracker.fields import SIGNS, Session, Transfer
from xlpoker.tracker.options import Choice, Options
from xlpoker.tracker.sources.cells import Row, fold, has_value, plain
from xlpoker.tracker.sources.numbers import agree, rough_value
from xlpoker.tracker.sources.proposal import ADDED_UP, may_be_times
from xlpoker.tracker.sources.results import COUNTS
from xlpoker.tracker.sources.table import Column, Table
from xlpoker.tracker.sources.words import MEANINGS, mentions

_SAMPLE_ROWS = 500
_MANY_SESSIONS = 6
_NOT_MONEY = {"ignore": "No part of the result"}
_IN_THE_OTHERS = {"ignore": "No, the other columns have it"}
_LEFT_OVER = {name: f"Money {'won' if sign > 0 else 'paid'}: {MEANINGS[name]}" for name, sign in SIGNS.items()} | {
    "buy_in": "The whole cost, in place of the buy-in",
    "cash_out": "All that was won, in place of the cash-out",
    "profit": "The profit itself",
}


def settle_columns(table: Table) -> None:
    sessions = [record for record in table.reading.records if isinstance(record, Session)]
    stated = table.of("profit")
    is_stated = bool(stated) and all(
        any(has_value(row.at(column.index)) for column in table.of("profit", "loss"))
        for row in table.rows
        if not table.of("buy_in") or any(rough_value(row.at(column.index)) for column in table.of("buy_in"))
    )
    for column in table.columns:
        if not column.is_settled and column.cells:
            _check_rivals(table, column)
            if column.meaning == "profit":
                _check_profit(table, column, sessions)
            elif column.meaning:
                (_check_beside_profit if is_stated else _check_part)(table, column)
    has_parts = table.of("buy_in") and table.of("cash_out", "prize")
    has_losses = any(session.profit < 0 for session in sessions)
    for column in table.of(""):
        is_twin = bool(stated) and (column.title == stated[0].title or stated[0].is_settled)
        if column.index < table.width and not (is_stated and (has_parts or (has_losses and not is_twin))):
            _check_left_over(table, column, is_stated and has_losses)
    if stated and not has_parts and sessions:
        _check_losses(table, stated[0], [session.profit for session in sessions])
    _check_odd_rows(table)


def _values(table: Table, *columns: Column) -> list[float]:
    rows = table.rows[:_SAMPLE_ROWS]
    return [sum(rough_value(row.at(column.index)) or 0 for column in columns) for row in rows]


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


def _check_part(table: Table, column: Column) -> None:
    """No stated profit shows how this column counts."""
    meaning, keep = column.meaning, {column.meaning: "Yes"}
    is_count = any(number != (meaning == "entries") and number for number in column.numbers)
    wholes = table.of("cash_out", "prize") if meaning == "bounties" else table.of("buy_in")
    is_replaced = any("buy_in" in other.heading.meanings for other in table.of("harmless"))
    whole = next((other for other in wholes if mentions(other.title, "total") or is_replaced), None)
    if meaning in ("entries", "rebuy_count") and is_count:
        price = [*table.of("rebuys")[: meaning == "rebuy_count"], *table.of("buy_in"), "the buy-in"][0]
        text = f"{column} is a count. Is {price} the price of just one?"
        raise table.ask_column(column, text, keep | {"ignore": "No, it is the total"})
    if (
        meaning in ("rebuys", "bounties", "backers", "buy_in")
        and column.is_counts
        and (meaning != "buy_in" or "entries" in column.heading.meanings)
    ):
        labels = {meaning: "Amounts of money"} | (
            {"rebuy_count": "How many more buy-ins"} if meaning == "rebuys" else {}
        )
        raise table.ask_column(
            column,
            f"does {column} hold an amount or a count?",
            labels | {"ignore": "A count, whose money is in another column"},
        )
    if any(column.numbers) and (meaning == "rake" or (meaning in ("fees", "rebuys", "bounties") and whole)):
        raise table.ask_column(column, f"does {column} come on top of {whole or 'the buy-in'}?", keep | _IN_THE_OTHERS)
    if meaning == "prize" and any(
        map(all, zip(_values(table, column), _values(table, *table.of("cash_out")), strict=True))
    ):
        raise table.ask_column(
            column, f"does {column} come on top of {table.of('cash_out')[0]}?", keep | _IN_THE_OTHERS
        )
    prices = zip(_values(table, column), _values(table, *table.of("buy_in")), strict=True)
    if meaning == "bounties" and len(table.rows) > 1 and all(0 < bounty <= buy_in for bounty, buy_in in prices):
        labels = {"bounties": "Money won", "fees": "Paid on top of the buy-in", "ignore": "Part of the buy-in"}
        raise table.ask_column(column, f"every row has an amount under {column}. What is it?", labels)
    if meaning == "cash_out" and "cash_out" not in column.heading.meanings and 0 not in column.numbers:
        raise _ask_if_prize(table, column)
    _check_times(table, column)


def _check_beside_profit(table: Table, column: Column) -> None:
    """A fee is known to be in the profit only where some row adds up with it."""
    is_in_total = any(mentions(other.title, "total") for other in table.of("buy_in"))
    if column.meaning == "fees" and any(column.numbers) and not (is_in_total or "fees" in table.proved):
        text = f"{column} comes to {sum(column.numbers):,.2f}. Is it still to come off the profit?"
        raise table.ask_column(column, text, {"rake": "Yes, take it off", "ignore": "No"})
    _check_times(table, column)


def _check_times(table: Table, column: Column) -> None:
    """ "In" and "Out" at 1900 and 2330, or a "Rate" that is a win rate."""
    ends = [other for other in table.of("cash_out") if "end" in other.heading.meanings and may_be_times(other)]
    if column.meaning == "buy_in" and "start" in column.heading.meanings and may_be_times(column) and ends:
        times, money = (
            column.meaning_is(a) | ends[0].meaning_is(b) for a, b in (("start", "end"), ("buy_in", "cash_out"))
        )
        raise table.ask(f"what are {column} and {ends[0]}?", Choice("Times of day", times), Choice("Money", money))
    if column.meaning == "rate" and column.heading.meanings["rate"] and set(column.numbers) != {1}:
        raise table.ask_column(column, f"is {column} an exchange rate?", {"rate": "Yes", "ignore": "No"})


def _ask_if_prize(table: Table, column: Column) -> Exception:
    labels = {"cash_out": "Yes, it is the prize or the cash-out", "profit": "No, it is the profit"}
    return table.ask_column(column, f"{column} is never below 0. Is the buy-in still to come off it?", labels)


def _check_profit(table: Table, column: Column, sessions: list[Session]) -> None:
    """It was taken for the profit by its name, and may be a running total, a prize or a finish."""
    stated, has_parts = _values(table, column), table.of("buy_in") and table.of("cash_out", "prize")
    others = [_values(table, other) for other in table.of("") if other.is_numeric] + [_parts(table)] * bool(has_parts)
    labels = {"ignore": "No", "profit": "Yes"}
    if any(_runs_with(stated, results) for results in others):
        raise table.ask_column(column, f"{column} looks like a running total. Is it each session's profit?", labels)
    if 2 * table.unexplained > len(sessions) or (table.unexplained and table.of("backers")):
        raise table.ask_column(column, f"{column} differs from the other columns. Is it the profit?", labels)
    if not has_parts and any(s.buy_in for s in sessions) and min(stated) >= 0 and not table.of("outcome", "loss"):
        raise _ask_if_prize(table, column)
    steps = [abs(later - earlier) for earlier, later in pairwise(stated)]
    if (
        not table.of("buy_in", "outcome")
        and len(steps) > 3
        and median(steps)
        and fmean(steps) < 0.6 * fmean(map(abs, stated))
    ):
        labels = {"running_total": "Yes", "profit": "No, it is each session's profit"}
        raise table.ask_column(
            column,
            f"{column} changes little from row to row. Is it a running total?",
            labels,
            "profit" * (len(set(steps)) < 4),
        )


def _check_left_over(table: Table, column: Column, is_likely_harmless: bool) -> None:
    """Any column of numbers may be money."""
    stated, values = table.of("profit"), _values(table, column)
    results = _values(table, *stated) if stated else _parts(table)
    if column.share(lambda cell: plain(cell).endswith("%")) >= 0.5 and not stated:
        text = f"{column} holds percentages. If they are shares sold, add a column of what your backers got. Are they?"
        raise table.ask_column(column, text, {"ignore": "No, they are no part of the result"})
    is_row_number = len(values) > 1 + bool(column.index) and all(
        abs(later - earlier) == 1 for earlier, later in pairwise(values)
    )
    if not (column.is_numeric and any(column.numbers)) or is_row_number:
        return
    if all(map(agree, values, results)) or _runs_with(values, results):
        return
    labels = (
        {"loss": "Money lost"} if stated else _LEFT_OVER | ({"entries": "How many buy-ins"} if column.is_counts else {})
    )
    choices = [Choice(label, column.meaning_is(meaning)) for meaning, label in (labels | _NOT_MONEY).items()]
    if not stated:  # The whole cost has these in it.
        included = (other.meaning_is("ignore") for other in table.of("fees", "rebuys", *COUNTS))
        choices[0] = Choice(choices[0].label, reduce(or_, included, choices[0].answer))
    else:
        choices.insert(0, Choice("More of the profit", stated[0].meaning_is("profit") | column.meaning_is("profit")))
    text = f"{column}, which comes to {sum(column.numbers):,.2f}, is not counted. What is it?"
    raise table.ask(text, *choices, default=choices[-1].answer if is_likely_harmless else None)


def _check_losses(table: Table, column: Column, profits: list[float]) -> None:
    """A column of unknown words may say which rows are losses or deposits."""
    is_vague = column.is_settled or column.heading.meanings.get("profit", True)
    may_hold_moves = (column.is_settled or "amount" in column.heading.meanings) and not table.of("kind", "outcome")
    may_hold_moves = may_hold_moves and not any(isinstance(row, Transfer) for row in table.reading.records)
    for other in (
        table.of("", *["notes"] * bool(table.of("balance")))
        if may_hold_moves or (is_vague and min(profits) >= 0)
        else ()
    ):
        if len(other.cells) > 1 and not (other.is_numeric or other.is_settled) and other.index < table.width:
            labels = {"kind": "Which rows are play or transfers", "outcome": "Won or lost", "notes": "Something else"}
            raise table.ask_column(other, f"what does {other} say?", labels)
    if len(profits) >= _MANY_SESSIONS and min(profits) >= 0 and not column.is_settled:
        text = f"no session is a loss. Colours aren't read, so a loss needs a minus. Is {column} right as it is?"
        raise table.ask_column(column, text, {"profit": "Yes, it is each session's profit"}, "profit")


def _check_odd_rows(table: Table) -> None:
    """A row without the hours, the stakes and so on that most others have may not be play."""

    def has(row: Row, columns: list[Column]) -> bool:
        return any(has_value(cell := row.at(column.index)) and rough_value(cell) != 0 for column in columns)

    signs = table.of("hours", "minutes", "end", "stakes", "hands", "game", "kind"), table.of("buy_in")
    usual = (
        [column for column in some if 2 * sum(has(row, [column]) for row in table.rows) > len(table.rows)]
        for some in signs
    )
    if not table.untyped or not (columns := next(filter(None, usual), None)):
        return
    labels = [column for column in table.of("place", "game", "name", "notes", "") if not column.is_numeric]
    seen = {fold(row.at(column.index)) for row in table.rows if has(row, columns) for column in labels}
    odd = [row for row in table.rows if row.line in table.untyped and not has(row, columns)]
    for row in odd:
        words = [row.at(column.index) for column in labels if has(row, [column])]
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
