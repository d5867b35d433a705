"""What was won or lost in a row, and of which parts."""

from itertools import combinations
from typing import Any, TypeAlias

from xlpoker.tracker.fields import SESSIONS, SIGNS, profit_of
from xlpoker.tracker.options import Choice, Options
from xlpoker.tracker.sources.cells import BadRowError, Row, has_value, plain, show
from xlpoker.tracker.sources.numbers import agree, parse_number, tidy
from xlpoker.tracker.sources.table import rough_sum
from xlpoker.tracker.sources.values import Values
from xlpoker.tracker.sources.words import MOVES, is_word

Amounts: TypeAlias = dict[str, float]
"""A row's numbers by their meanings, without the empty ones."""

PLAY = (*SIGNS, "fees", "rake", "prize", "shares_sold", "profit", "loss")
COUNTS = "entries", "rebuy_count"
_NUMBERS = frozenset({*PLAY, *MOVES, *COUNTS})
_SIGNED = SESSIONS.holding("signed")
_WORDS_FOR_ZERO = {"buy_in": ["free"], "profit": ["no", "even"], "cash_out": ["no", "bust"], "prize": ["no", "bust"]}
_ASIDES = "expenses", "rakeback"
_MAY_BE_INCLUDED = "fees", "rebuys", "entries", "rebuy_count", "bounties", "prize", *_ASIDES


def read_amounts(values: Values, row: Row) -> Amounts:
    amounts = {}
    for meaning in filter(_NUMBERS.__contains__, values.columns):
        if (cell := values.cell(row, meaning)) == "" and len(values.columns[meaning]) == 1:
            continue
        is_dash = meaning in ("cash_out", "prize") and cell in ("-", "–", "—")  # As accountants write 0.
        if is_dash or (not parse_number(cell) and is_word(cell, *_WORDS_FOR_ZERO.get(meaning, ["no"]))):
            amounts[meaning] = 0.0
        elif meaning == "profit" and plain(cell).startswith("=") and {"buy_in", "cash_out"} <= values.columns.keys():
            continue  # It was never calculated.
        elif (amount := (values.number if meaning in COUNTS else values.amount)(row, meaning)) is not None:
            amounts[meaning] = amount
    # Costs may all be written with a minus, but one alone is a slip.
    for meaning in amounts.keys() & {"buy_in", "cash_out", "prize", *COUNTS}:
        if amounts[meaning] < 0 and (meaning != "buy_in" or values.columns[meaning][0].extremes[1] > 0):
            raise BadRowError(f"{values.title(meaning)} is {show(values.cell(row, meaning))}, but it can't be negative")
    return amounts


def with_outcome(values: Values, row: Row, profit: float) -> float:
    """Some sheets give the size of the result in one column and its sign in another."""
    table, column, word = values.table, values.columns["outcome"][0], plain(values.cell(row, "outcome"))
    sign = {"win": 1, "loss": -1}.get(table.type_given(word)) or column.signs.get(word) or -(word in ("-", "–"))
    if not sign and has_value(word) and all(stated.extremes[0] == 0 for stated in table.of("profit")):
        choices = (Choice(f"A {meaning}", Options(types={word: meaning})) for meaning in ("win", "loss"))
        raise table.ask(f"what is {show(word)} under {column}?", *choices)
    if sign == 1 and profit < 0:
        raise BadRowError(f"{column.title} is {show(word)}, but the amount is below 0")
    return sign * abs(profit) if sign else profit


def read_result(values: Values, row: Row, amounts: Amounts) -> dict[str, Any]:
    """The profit and its parts, as a session's fields."""
    stated, parts = amounts.get("profit"), _parts(amounts)
    if "loss" in amounts and (stated or 0) >= 0:
        stated = (stated or 0) - abs(amounts["loss"])
    missing = [name for name in ("buy_in", "cash_out") if name not in parts]
    if stated is None:
        values.table.is_worked_out = True
        parts = _parts(amounts | {name: _blank(values, missing) for name in missing})
        return parts | {"profit": profit_of(parts)}
    profit = tidy(stated - abs(amounts.get("rake", 0)) * (parts.get("entries") or 1))
    if missing and not agree(profit, profit_of(parts)):
        return parts | {"profit": profit}
    if explained := _explain(amounts, profit):
        values.table.proved.update(name for name, amount in explained.items() if amount)
        asides = {name: abs(amounts[name]) for name in _ASIDES if amounts.get(name)}
        return _parts(explained) | asides | {"profit": profit}
    if agree(profit, -profit_of(parts)) and not any(column.extremes[0] for column in values.table.of("profit")):
        values.table.remark("Took the losses, which have no minus, from the other columns.")
        return parts | {"profit": -profit}
    # The profit may have in it a cost for which the tracker has no column.
    if not any(agree(abs(profit - profit_of(parts)), abs(rough_sum(row, other))) for other in values.table.of("")):
        problem = f"the profit is {profit:,.2f}, but the other columns come to {profit_of(parts):,.2f}"
        values.table.unexplained.append(f"on line {row.line} {problem}")
        values.table.warn(row, f"{problem}. Kept the profit.", "profits that differ from their parts")
    return parts | {"profit": profit}


def _parts(amounts: Amounts) -> dict[str, Any]:
    """The tracker's fields, with what only files have added into them."""
    given = {name: amount for name, amount in amounts.items() if amount or name in ("buy_in", "cash_out", "prize")}
    sizes = {name: abs(amount) for name, amount in given.items()}
    parts = {name: (given if name in _SIGNED else sizes)[name] for name in given.keys() & SIGNS.keys()}
    for name, more in ("buy_in", "fees"), ("buy_in", "rake"), ("cash_out", "prize"):
        if more in sizes and (name in parts or more == "prize"):
            parts[name] = tidy(parts.get(name, 0) + sizes[more])
    if "shares_sold" in sizes:
        parts["backers"] = tidy(parts.get("backers", 0) - sizes["shares_sold"])
    again = round(sizes.get("rebuy_count", 0))
    if again and "rebuys" in parts:
        parts["rebuys"], again = tidy(parts["rebuys"] * again), 0
    entries = max(round(sizes.get("entries", 1)), 1) + again
    return parts | ({"entries": entries} if entries > 1 else {})


def _explain(amounts: Amounts, profit: float) -> Amounts | None:
    """Those that give the sheet's own profit. It shows which columns include which, and whether Rebuys is a count."""
    as_count = {"rebuy_count" if name == "rebuys" else name: amount for name, amount in amounts.items()}
    for reading in amounts, as_count:
        optional = [name for name in _MAY_BE_INCLUDED if reading.get(name)]
        for left_out in (names for size in range(len(optional) + 1) for names in combinations(optional, size)):
            counted = {name: amount for name, amount in reading.items() if name not in left_out}
            if agree(profit, profit_of(_parts(counted))):
                return counted
    return None


def _blank(values: Values, missing: list[str]) -> float:
    table = values.table
    columns = table.of(*missing, *["prize"] * ("cash_out" in missing))
    if len(missing) > 1 or not columns:
        raise BadRowError("it has no profit, nor a buy-in and a cash-out")
    if table.options.blank_is_zero is None:
        choices = Choice("Yes", Options(blank_is_zero=True)), Choice("No, leave them out", Options(blank_is_zero=False))
        raise table.ask(f"{columns[0]} is empty in some rows. Does that mean 0?", *choices)
    table.use(blank_is_zero=table.options.blank_is_zero)
    if not table.options.blank_is_zero:
        raise BadRowError(f"{columns[0].title} is empty, so the result is unknown")
    return 0.0
