"""What was won or lost in a row of a home-made sheet."""

from itertools import product
from typing import NamedTuple

from xlpoker.tracker.questions import Choice, Question, choice
from xlpoker.tracker.sources.cells import BadRowError, Row, show
from xlpoker.tracker.sources.numbers import agree, tidy
from xlpoker.tracker.sources.reader import SheetReader

Amounts = dict[str, float]
"""A row's amounts by field, without the empty ones."""


class Result(NamedTuple):
    profit: float
    buy_in: float | None
    rebuys: float | None
    cash_out: float | None


def read_result(reader: SheetReader, row: Row, amounts: Amounts) -> Result:
    buy_in, cash_out, profit = amounts.get("buy_in"), _cash_out(reader, amounts), amounts.get("profit")
    if "loss" in amounts:
        profit = (profit or 0) - abs(amounts["loss"])
    if profit is None and (buy_in is None or cash_out is None):
        _allow_blank(reader, buy_in, cash_out)
        buy_in, cash_out = buy_in or 0.0, cash_out or 0.0
    fees, rake, rebuys, bounties, expenses, rakeback = (
        abs(amounts.get(field, 0)) for field in ("fees", "rake", "rebuys", "bounties", "expenses", "rakeback")
    )
    profit = None if profit is None else tidy(profit - rake)
    price = (buy_in or 0) + fees + rake
    again = max(amounts.get("bullets", 1) - 1, 0) * price
    again += amounts["rebuy_count"] * (rebuys or price) if amounts.get("rebuy_count") else rebuys
    if buy_in is None or cash_out is None:
        if expenses:
            reader.reading.remark(
                f"Took {show(reader.title('profit'))} to have {show(reader.title('expenses'))} taken off."
            )
        return Result(profit or 0.0, buy_in and tidy(price), tidy(again) or None, cash_out)
    if "total" in reader.title("buy_in").lower() and (again or fees):
        reader.reading.remark(f"Took {show(reader.title('buy_in'))} to include fees and rebuys.")
        price, again = buy_in + rake, 0
    if bounties and "total" in (reader.title("cash_out") + reader.title("prize")).lower():
        reader.reading.remark(f"Took the total that was won to include {show(reader.title('bounties'))}.")
        bounties = 0
    parts = tidy(cash_out + bounties - price - again - expenses + rakeback)
    if profit is not None and not agree(profit, parts):
        # The sheet's own profit shows which columns include which, and whether "Rebuys" is a count.
        ways = product((price, buy_in + rake), (again, rebuys, rebuys * price, 0), (cash_out + bounties, cash_out))
        for first, more, out in ways:
            if any(agree(profit, out - first - more + aside) for aside in (rakeback - expenses, -expenses)):
                return Result(profit, tidy(first), tidy(more) or None, tidy(out))
        title = reader.title("profit")
        sentence = f"{title} is {profit:,.2f}, but the other columns come to {parts:,.2f}. Kept {title}."
        reader.warn(row, sentence, "profits that differ from their parts")
    return Result(parts if profit is None else profit, tidy(price), tidy(again) or None, tidy(cash_out + bounties))


def _cash_out(reader: SheetReader, amounts: Amounts) -> float | None:
    cash_out, prize = amounts.get("cash_out"), amounts.get("prize")
    if cash_out and prize and cash_out != prize and "profit" not in amounts:
        raise BadRowError(
            f"it has both {reader.title('cash_out')} and {reader.title('prize')}. If one includes the other, leave "
            "that out with --map ignore=COLUMN, and if not, add --map bounties=COLUMN for either"
        )
    return cash_out or prize or (0.0 if 0 in (cash_out, prize) else None)


def _allow_blank(reader: SheetReader, buy_in: float | None, cash_out: float | None) -> None:
    missing = "buy_in" if cash_out is not None else "cash_out" if "cash_out" in reader.fields else "prize"
    if (buy_in is None and cash_out is None) or missing not in reader.fields:
        raise BadRowError("it has no profit, nor a buy-in and a cash-out")
    if not reader.reading.use("--blank-is-zero"):
        text = f"{reader.reading.name}: {show(reader.title(missing))} is empty in some rows. Does that mean 0?"
        reader.reading.offer(Question(text, (choice("Yes", "--blank-is-zero"), Choice("No, leave those rows out"))))
        raise BadRowError(
            f"{reader.title(missing)} is empty, so the result is unknown. If empty means 0, add --blank-is-zero"
        )
    reader.reading.remark("Counted an empty buy-in or cash-out as 0, as you said.")
