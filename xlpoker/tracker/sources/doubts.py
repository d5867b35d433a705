"""Asks about whatever in a home-made sheet would change the money, and isn't proved by the file."""

from functools import reduce
from itertools import pairwise
from operator import or_
from statistics import fmean

from xlpoker.tracker.fields import SIGNS, Session
from xlpoker.tracker.options import Choice, Options
from xlpoker.tracker.sources.cells import TITLE_ROWS, fold, list_some, plain
from xlpoker.tracker.sources.numbers import agree, parse_number, runs_with
from xlpoker.tracker.sources.players import BY_COLUMN, results_by_day
from xlpoker.tracker.sources.proposal import ADDED_UP, may_be_times
from xlpoker.tracker.sources.results import COUNTS
from xlpoker.tracker.sources.table import Column, Table
from xlpoker.tracker.sources.words import MEANINGS, mentions

_MANY_SESSIONS = 6
_MAY_BE_IN = {"prize": ["cash_out"], "bounties": ["cash_out", "prize"]}
_MAY_BE_IN |= {name: ["buy_in"] for name in ("fees", "rake", "rebuys")}
_WHOLES = {
    "buy_in": ("The whole cost, in place of the buy-in", ("fees", "rebuys", *COUNTS)),
    "cash_out": ("All that you got, in place of the cash-out", ("prize", "bounties")),
}
"""Each with its label, and the columns that it has in it."""
_PARTS = {name: f"{MEANINGS[name]}, which you {'got' if sign > 0 else 'paid'}" for name, sign in SIGNS.items()}


def settle_columns(table: Table) -> None:
    """The columns that aren't counted come before the parts, since one of them may have those in it."""
    profits = [record.profit for record in table.reading.records if isinstance(record, Session)]
    proposed = [column for column in table.columns if column.meaning and column.cells and not column.is_settled]
    stated, is_stated = table.of("profit"), table.of("profit") and not table.is_worked_out
    for column in proposed:
        _check_lookalikes(table, column)
        if column in stated:
            _check_profit(table, column)
    # Parts that bear out a stated profit leave no room for more money, and nor does one in every row, with losses.
    is_whole = is_stated and min(profits, default=0) < 0 and all(table.has(r, "profit", "loss") for r in table.rows)
    for column in () if is_stated and table.has_parts else table.of(""):
        is_rival = stated and column.extremes[0] < 0 and "profit" not in stated[0].heading.meanings
        is_in_table = column.index < table.width or any(map(str.isalpha, plain(table.header.at(column.index))))
        if is_in_table and (not is_whole or is_rival or column.title == stated[0].title):
            _check_left_over(table, column)
    for column in proposed:
        if not is_stated:
            _check_part(table, column)
        elif column.meaning == "fees" and any(column.numbers) and "fees" not in table.proved:
            text = f"{column} comes to {sum(column.numbers):,.2f}. Is it still to come off the profit?"
            if not any(mentions(other.title, "total") for other in table.of("buy_in")):
                raise table.ask_column(column, text, rake="Yes, take it off", ignore="No")
    if stated and profits and not table.has_parts:
        _check_losses(table, stated[0], profits)


def _check_lookalikes(table: Table, column: Column) -> None:
    """Two columns for one amount, "In" and "Out" at 1900 and 2330, or a "Rate" that is a win rate or inverted."""
    meaning, rivals = column.meaning, [other for other in table.of(column.meaning) if other.cells]
    if len(rivals) > 1 and meaning not in ADDED_UP and meaning in (*SIGNS, "profit", "prize", "loss"):
        choices = [Choice(f"{rival}, column {rival.letter}", rival.meaning_is(meaning)) for rival in rivals]
        both = Choice("Add them up", reduce(or_, (choice.answer for choice in choices)))
        raise table.ask(f"it has more than one column for {MEANINGS[meaning].lower()}. Which counts?", *choices, both)
    ends = [other for other in table.of("cash_out") if "end" in other.heading.meanings and may_be_times(other)]
    if ends and meaning == "buy_in" and may_be_times(column):
        times = Choice("Times of day", column.meaning_is("start") | ends[0].meaning_is("end"))
        money = Choice("Money", column.meaning_is("buy_in") | ends[0].meaning_is("cash_out"))
        raise table.ask(f"what are {column} and {ends[0]}?", times, money)
    if meaning == "rate" and (column.heading.meanings["rate"] or column.extremes[1] > 3) and set(column.numbers) != {1}:
        text = f"is {column} an exchange rate, by which an amount is multiplied to give your home currency?"
        raise table.ask_column(column, text, rate="Yes", ignore="No")


def _check_part(table: Table, column: Column) -> None:
    """It may be a count, or be included in another column, and no stated profit shows which."""
    meaning, amounts, buy_in = column.meaning, table.first_values(column), table.of("buy_in")
    if meaning in COUNTS and set(column.numbers) - {0, 1 if meaning == "entries" else 0}:
        price = [*(table.of("rebuys") if meaning == "rebuy_count" else ()), *buy_in, "the buy-in"][0]
        text = f"{column} is a count. Is {price} the price of just one?"
        raise table.ask_column(column, text, **{meaning: "Yes"}, ignore="No, it is the total")
    if column.is_counts and (meaning in ("rebuys", "bounties", "backers") or fold(column.title) == "buyins"):
        labels = {meaning: "Amounts of money", "ignore": "A count, whose money is in another column"}
        labels |= {"rebuy_count": "How many more buy-ins"} if meaning == "rebuys" else {}
        raise table.ask_column(column, f"does {column} hold an amount or a count?", **labels)
    for whole in table.of(*_MAY_BE_IN.get(meaning, ()))[:1] if any(column.numbers) else ():
        is_beside = meaning == "prize" and any(map(all, zip(amounts, table.first_values(whole), strict=True)))
        is_replaced = any("buy_in" in other.heading.meanings for other in table.of("harmless"))
        if meaning == "rake" or is_beside or is_replaced or mentions(whole.title, "total"):
            text = f"does {column} come on top of {whole}?"
            raise table.ask_column(column, text, **{meaning: "Yes"}, ignore="No, that has it already")
    prices = list(zip(amounts, table.first_values(*buy_in), strict=True))
    is_large = 2 * sum(amount >= price > 0 for amount, price in prices) > len(prices)
    if meaning in ("expenses", "fees") and all(amounts) and is_large:
        _check_left_over(table, column)  # It may be all that was spent.
    if meaning == "bounties" and len(amounts) > 1 and all(0 < bounty <= price for bounty, price in prices):
        labels = {"bounties": "Money won", "fees": "Paid on top of the buy-in", "ignore": "Part of the buy-in"}
        raise table.ask_column(column, f"every row has an amount under {column}. What is it?", **labels)
    if meaning == "cash_out" and "cash_out" not in column.heading.meanings and 0 not in column.numbers:
        raise _ask_if_prize(table, column)


def _ask_if_prize(table: Table, column: Column) -> Exception:
    text = f"{column} is never below 0. Is the buy-in still to come off it?"
    return table.ask_column(
        column, text, cash_out="Yes, it is the prize or the cash-out", profit="No, it is the profit"
    )


def _check_profit(table: Table, column: Column) -> None:
    """It was taken for the profit by its name, and may be a running total, a prize or a finish."""
    stated, labels = table.first_values(column), {"ignore": "No", "profit": "Yes"}
    others = [table.first_values(other) for other in table.of("") if other.is_numeric]
    others += [table.first_results()] * table.has_parts
    if any(runs_with(stated, results) for results in others):
        raise table.ask_column(column, f"{column} looks like a running total. Is it each session's profit?", **labels)
    if table.unexplained:
        text = f"{column} differs from the other columns: {list_some(table.unexplained, 3)}. Which is right?"
        raise table.ask_column(column, text, profit=str(column), ignore="The other columns")
    if table.has_parts or table.of("outcome", "loss"):
        return
    if any(other.cells for other in table.of("buy_in")) and min(stated) >= 0:
        raise _ask_if_prize(table, column)
    # The same few buy-ins, lost again and again, change little too.
    steps, is_varied = [abs(b - a) for a, b in pairwise(stated)], len(set(stated)) > 0.7 * len(stated)
    if is_varied and len(set(steps)) > 1 and len(steps) > 3 and fmean(steps) < 0.6 * fmean(map(abs, stated)):
        text = f"{column} changes little. Is it a running total?"
        raise table.ask_column(column, text, running_total="Yes", profit="No")


def _check_left_over(table: Table, column: Column) -> None:
    """Any column of numbers may be money, unless it numbers the rows or follows from their results."""
    stated, values = table.of("profit"), table.first_values(column)
    is_share = column.share(lambda cell: plain(cell).endswith("%")) >= 0.5 or ("%" in column.title and column.numbers)
    if is_share and not stated:
        text = f"{column} holds percentages. If they are shares sold, add a column of what your backers got. Are they?"
        raise table.ask_column(column, text, ignore="No, they are no part of the result")
    results = table.first_values(*stated) if stated else table.first_results()
    is_row_number = {b - a for a, b in pairwise(values)} in ({1}, {-1}) and (
        column.index < 2 or len(values) > _MANY_SESSIONS
    )
    follows = all(map(agree, values, results)) or runs_with(values, results)
    if is_row_number or follows or not (column.is_numeric and any(column.numbers)):
        return
    if stated:
        choices = [Choice("More of the profit", stated[0].meaning_is("profit") | column.meaning_is("profit"))]
        choices.append(Choice("The profit itself", stated[0].meaning_is("ignore") | column.meaning_is("profit")))
        labels = {"loss": "Money lost"}
    else:
        choices = [_as_a_whole(table, column, name) for name in _WHOLES]
        labels = {name: label for name, label in _PARTS.items() if name not in _WHOLES} | {
            "profit": "The profit itself"
        }
        labels |= {"entries": "How many buy-ins"} if column.is_counts else {}
    if not table.of("hours", "minutes", "end") and all(0 <= value <= 24 for value in values):
        labels["hours"] = "The hours played"
    labels["ignore"] = "No part of the result"
    choices += [Choice(label, column.meaning_is(meaning)) for meaning, label in labels.items()]
    raise table.ask(f"what is {column}, which comes to {sum(column.numbers):,.2f}?", *choices)


def _as_a_whole(table: Table, column: Column, meaning: str) -> Choice:
    label, parts = _WHOLES[meaning]
    left_out = (part.meaning_is("ignore") for part in table.of(*parts) if part is not column)
    return Choice(label, reduce(or_, left_out, column.meaning_is(meaning)))


def _check_losses(table: Table, column: Column, profits: list[float]) -> None:
    """A column of unknown words may say which rows are losses or deposits, and so may colours."""
    has_types = table.of("kind", "outcome") or len(profits) < len(table.reading.records)
    may_hold_moves = (column.is_settled or "amount" in column.heading.meanings) and not has_types
    may_hold_losses = min(profits) >= 0 and (column.is_settled or column.heading.meanings.get("profit", True))
    texts = table.of("", "notes") if table.of("balance") else table.of("")
    for other in texts if may_hold_moves or may_hold_losses else ():
        if len(other.cells) > 1 and not (other.is_numeric or other.is_settled) and other.index < table.width:
            labels = {"kind": "Which rows are play or transfers", "outcome": "Won or lost", "notes": "Something else"}
            raise table.ask_column(other, f"what does {other} say?", **labels)
    if len(set(profits)) >= _MANY_SESSIONS and min(profits) >= 0 and not column.is_settled:
        text = f"no session is a loss. Colours aren't read, so a loss needs a minus. Is {column} right as it is?"
        yes = Choice("Yes, it is each session's profit", column.meaning_is("profit"))
        raise table.ask(text, yes, default=None if may_hold_losses else yes.answer)  # A plain heading says as much.


def settle_cents(table: Table, usual: bool | None) -> None:
    """`usual` is the answer for the last file with these headings. Of home-made ones, the next may be another's."""
    if table.options.cents is not None:
        return
    is_hinted = _hints_at_cents(table)
    if usual is not None and (table.layout.may_be_cents or (usual and is_hinted)):
        table.options |= Options(cents=usual)
    elif table.layout.may_be_cents or usual or is_hinted:
        choices = Choice("Cents: 2000 is 20.00", Options(cents=True)), Choice("Whole units", Options(cents=False))
        raise table.ask("it doesn't say whether its amounts are cents. Which are they?", *choices)


def _hints_at_cents(table: Table) -> bool:
    """A heading or a title may say so, and the results may be totalled in whole units."""
    above = [cell for row in table.sheet.rows[:TITLE_ROWS] if row.line < table.header.line for cell in row.cells]
    if any(mentions(cell, "cents") for cell in [*above, *(column.title for column in table.of("profit", "buy_in"))]):
        return True
    if table.reading.layout != BY_COLUMN:
        units = [result / 100 for result in table.first_values(*table.of("profit"))]
        priced = (table.first_values(other) for other in table.of("", "running_total") if other.heading.currency)
        return any(any(units) and (all(map(agree, values, units)) or runs_with(values, units)) for values in priced)
    total = sum(sum(results) for day, results in results_by_day(table).items() if day) / 100
    numerals = filter(None, (parse_number(cell) for row in table.sheet.rows for cell in row.cells))
    return bool(total) and any((total % 1 or each.currency) and agree(each.values[0], total) for each in numerals)
