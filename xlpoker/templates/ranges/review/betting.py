"""Replays the logged actions on a hidden sheet. Each row is the state of the hand after one of them."""

from openpyxl.utils import get_column_letter

from xlpoker.templates.kit import Book, Check, first_sentence
from xlpoker.templates.ranges.review.seating import SeatRows, money
from xlpoker.templates.ranges.review.streets import ACTIONS, HERO, POSITIONS, SEAT_NUMBERS, STREETS, Street

_INVESTED = [f"invested {seat}" for seat in SEAT_NUMBERS]
_FOLDED = [f"folded {seat}" for seat in SEAT_NUMBERS]
_COLUMNS = [
    *("who", "action", "amount", "seat", "chips", "had in", "has in", "street total", "highest"),
    *_INVESTED,
    *_FOLDED,
    *("last to act", "hero's row", "problem", "first problem"),
]
_START = 2


class Betting:
    """`highest` is what a player must have put in over the whole hand to stay in it."""

    def __init__(self, book: Book, seating: SeatRows) -> None:
        self.seating = seating
        self.page = book.hidden_page("Betting", _COLUMNS)
        blinds = dict(zip(_INVESTED, seating.blinds.cells, strict=True))
        self._put(_START, {"highest": "N(big_blind)", **blinds, **dict.fromkeys(_FOLDED, "0"), "first problem": '""'})
        self.rows: dict[Street, range] = {}
        top = _START + 1
        for street in STREETS:
            self.rows[street] = range(top, top + street.action_rows)
            for row in self.rows[street]:
                self._put(row, self._step(street, row))
            top += street.action_rows

    def at(self, column: str, row: int | str) -> str:
        """A cell, for another sheet. The row may be an expression."""
        if isinstance(row, int):
            return self.page.reference(_place(column, row))
        last = _START + sum(street.action_rows for street in STREETS)
        return f"INDEX({self.page.reference(f'{_place(column, 1)}:{_place(column, last)}')},{row})"

    def over(self, column: str, street: Street) -> str:
        rows = self.rows[street]
        return self.page.reference(f"{_place(column, rows[0])}:{_place(column, rows[-1])}")

    def invested(self, row: int | str) -> list[str]:
        return [self.at(column, row) for column in _INVESTED]

    def folded(self, row: int | str) -> list[str]:
        return [self.at(column, row) for column in _FOLDED]

    def base(self, street: Street) -> str:
        """What each player who can still bet had put in when the street began."""
        return self.at("highest", self.rows[street][0] - 1) if street.new_cards else "0"

    def _put(self, row: int, expressions: dict[str, str]) -> None:
        for column, expression in expressions.items():
            self.page.put(_place(column, row), f"={expression.removeprefix('=')}")

    def _step(self, street: Street, row: int) -> dict[str, str]:
        now, before = ({column: _place(column, each) for column in _COLUMNS} for each in (row, row - 1))
        number = row - self.rows[street][0] + 1
        who, action, seat, chips, had = (now[column] for column in ("who", "action", "seat", "chips", "had in"))
        new_total = (
            f'IF({seat}=0,0,IF({action}="call",MIN({before["highest"]},{chips}),IF({action}="all-in",{chips},'
            f"IF({_names_its_amount(action)},{self.base(street)}+N({now['amount']}),{had}))))"
        )
        amount = f"INDEX({street.key}_amounts,{number})"
        where = f'"{street.title}, row {number}: "'
        return {
            "who": f'IFERROR(UPPER(TRIM(INDEX({street.key}_who,{number}))),"?")',
            "action": f'IFERROR(LOWER(TRIM(INDEX({street.key}_actions,{number}))),"?")',
            "amount": f'IFERROR(IF(TRIM({amount})="","",{amount}),"?")',
            "seat": f"IF({_one_of(who, POSITIONS)},IFERROR(MATCH({who},{self.seating.positions.block},0),0),0)",
            "chips": f"IF({seat}=0,0,INDEX({self.seating.chips.block},{seat}))",
            "had in": f"IF({seat}=0,0,INDEX({_span(_INVESTED, row - 1)},{seat}))",
            "has in": money(new_total),
            "street total": money(f"{now['has in']}-{self.base(street)}"),
            "highest": f"MAX({before['highest']},{now['has in']})",
            **{name: f"IF({seat}={i},{now['has in']},{before[name]})" for i, name in enumerate(_INVESTED, 1)},
            **{name: f'IF(AND({seat}={i},{action}="fold"),1,{before[name]})' for i, name in enumerate(_FOLDED, 1)},
            "last to act": f'IF(OR({seat}=0,{action}="straddle"),{before["last to act"] if number > 1 else 0},{seat})',
            "hero's row": f'IF(AND({seat}={HERO + 1},{action}<>"straddle"),{row},0)',
            "problem": first_sentence(self._checks(street, row, now, before)),
            "first problem": (
                f'IF({before["first problem"]}<>"",{before["first problem"]},'
                f'IF({now["problem"]}="","",{where}&{now["problem"]}))'
            ),
        }

    def _checks(self, street: Street, row: int, now: dict[str, str], before: dict[str, str]) -> list[Check]:
        who, action, amount, seat, chips, had, has = (now[column] for column in _COLUMNS[:7])
        highest, base, folded = before["highest"], self.base(street), _span(_FOLDED, row - 1)
        owed, named = f"MIN({highest},{chips})-{had}", _names_its_amount(action)
        still_in = f'SUMPRODUCT(--({self.seating.positions.block}<>""))-SUM({folded})'
        repeated = f"{seat}={before['last to act']}" if row > self.rows[street][0] else "FALSE"
        fits = f"OR({money(amount)}={now['street total']},{money(amount)}={money(f'{has}-{had}')})"

        def says(words: str) -> str:
            return f'={who}&" {words}"'

        return [
            (f'{who}&{action}&{amount}=""', '=""'),
            (f"NOT({_one_of(who, POSITIONS)})", "say who acts, by their position."),
            (f"NOT({_one_of(action, ACTIONS)})", f"the action must be {', '.join(ACTIONS[:-1])} or {ACTIONS[-1]}."),
            (f'AND({seat}=0,{action}="fold")', '=""'),
            (f"{seat}=0", says("is not listed under Players. List everyone who calls or bets.")),
            (f"INDEX({folded},{seat})=1", says("has already folded.")),
            (f"{still_in}<2", "everyone else has folded, so the hand is over."),
            (f"{had}>={chips}", says("is already all-in.")),
            (repeated, says("acts twice running, so an action is missing.")),
            (f'AND({action}="check",{owed}>0)', says(f'can\'t check with "&FIXED({owed},2)&" to call.')),
            (f'AND({action}="call",{owed}<=0)', says("has nothing to call. Write check.")),
            (f'AND(NOT({named}),{amount}="")', '=""'),
            (f"NOT(ISNUMBER({amount}))", "give the amount as a number. For a raise, it is the total raised to."),
            (_one_of(action, ("fold", "check")), "a fold or a check has no amount."),
            (f"NOT({fits})", says(f'puts in "&FIXED({has}-{had},2)&" here. Clear the amount, or check the stacks.')),
            (
                f"{has}>{chips}",
                says(f'can make it only "&FIXED({chips}-{base},2)&". Write all-in, or check the stack.'),
            ),
            (
                f"AND({named},{has}<={highest})",
                f'="the amount must be more than "&FIXED({highest}-{base},2)&". Give the total raised to."',
            ),
        ]


def _place(column: str, row: int) -> str:
    return f"{get_column_letter(_COLUMNS.index(column) + 1)}{row}"


def _span(columns: list[str], row: int) -> str:
    return f"{_place(columns[0], row)}:{_place(columns[-1], row)}"


def _one_of(cell: str, words: tuple[str, ...]) -> str:
    return "OR(" + ",".join(f'{cell}="{word}"' for word in words) + ")"


def _names_its_amount(action: str) -> str:
    return _one_of(action, ("bet", "raise", "straddle"))
