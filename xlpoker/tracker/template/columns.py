"""What the workings make of each row of a log, as expressions over all its rows at once.

They use arithmetic where IF would read better: over a column, LibreOffice runs the branches of IF row by row.
"""

import re

from xlpoker.formulas.text import literal
from xlpoker.tracker import wording
from xlpoker.tracker.layout import EXAMPLE, FIRST_DAY, LAST_DAY, REASONS, SESSIONS, Log
from xlpoker.tracker.row_formulas import is_clock, stakes_as_typed


def between(log: Log, formula: str, first: str, last: str = "") -> str:
    """Put the log's rows from `first` to `last`, or the one row, in place of each [field]."""

    def rows(field: re.Match[str]) -> str:
        return ":".join(f"INDEX({log.column_name(field[1])},{row})" for row in (first, last) if row)

    return re.sub(r"\[(\w+)\]", rows, formula)


def number(field: str) -> str:
    """0 for a blank."""
    return f"IFERROR([{field}]+0,0)"


def _missing(field: str) -> str:
    return f"(1-ISNUMBER([{field}]))"


IS_WANTED = f'(1-IFERROR(([example]="{EXAMPLE}")*(own_rows>0),0))'
"""The column of marks is the one that users may delete along with the examples."""
_IS_DATE = f"ISNUMBER([date])*([date]>={FIRST_DAY})*([date]<={LAST_DAY})"
IS_DATED = f"IFERROR({_IS_DATE},0)*{IS_WANTED}"
ORDER = f"(INT({number('date')})*order_step+ROW([date]))"
IS_TOURNAMENT = 'IFERROR(--(TRIM([kind])="Tournament"),0)'

_CODE = "TRIM([currency])"
_IS_HOME = f'(({_CODE}="")+({_CODE}=TRIM(currency))>0)'
_LISTED_RATE = f"(COUNTIF(rate_codes,{_CODE})=1)*SUMIF(rate_codes,{_CODE},rate_values)"
RATE = f"({number('rate')}+{_missing('rate')}*({_IS_HOME}+(1-{_IS_HOME})*{_LISTED_RATE}))"

COST = f"({number('buy_in')}+{number('rebuys')})"
EXTRAS = f"({number('rakeback')}-{number('expenses')})"
PROFIT = f"({number('profit')}+{_missing('profit')}*({number('cash_out')}-{COST}+{EXTRAS}))"
NET = f"({PROFIT}*{RATE})"
LUCK = f"(ISNUMBER([all_in_ev])*({PROFIT}-{EXTRAS}-{number('all_in_ev')}))"
PRIZE = f"({number('cash_out')}+{_missing('cash_out')}*({COST}+{PROFIT}-{EXTRAS}))"
IS_CLOCK = is_clock(number("hours"))
_START_TO_END = f"ISNUMBER([start])*ISNUMBER([end])*ROUND(24*MOD({number('end')}-{number('start')},1),2)"
HOURS = f"({number('hours')}*(1+23*{IS_CLOCK})+{_missing('hours')}*{_START_TO_END})"
HANDS = f"({number('hands')}+({number('hands')}=0)*hands_guess*{HOURS})"


def faults(log: Log) -> dict[str, str]:
    """For each reason why a row can't be counted, an expression that is above 0 where it holds."""
    # Any text sorts after every number.
    found = {
        "no date": '([date]="")+([date]=" ")',
        "bad date": f"1-{_IS_DATE}",
        "text": "+".join(f'([{field}]>" ")' for field in log.fields("amount", "signed")),
        "negative": "+".join(f"([{field}]<0)" for field in log.fields("amount")),
    }
    if log is SESSIONS:
        found["no profit"] = f"{_missing('profit')}*(1-ISNUMBER([buy_in])*ISNUMBER([cash_out]))"
        found["bad kind"] = '(TRIM([kind])<>"")*(TRIM([kind])<>"Cash")*(TRIM([kind])<>"Tournament")'
    else:
        found["no amount"] = _missing("amount")
    found["no rate"] = f"({RATE}<=0)"
    return {REASONS[fault]: expression for fault, expression in found.items()}


def is_sound(log: Log) -> str:
    _, *others = faults(log).values()  # A missing date is a bad one too.
    return f"IFERROR(--({'+'.join(others)}=0),0)"


def is_counted(log: Log) -> str:
    return f"{is_sound(log)}*{IS_WANTED}"


def is_flagged(log: Log) -> str:
    is_used = "+".join(f'ISNUMBER([{field}])+([{field}]>" ")' for field in log.telling)
    return f"(ROW([date])>{log.noun}s_top)*IFERROR(--({is_used}>0),1)*(1-{is_sound(log)})*{IS_WANTED}"


def _label(text: str, otherwise: str = literal(wording.NOT_GIVEN)) -> str:
    label = f'IFERROR(LEFT(TRIM(SUBSTITUTE({text},CHAR(10)," ")),{wording.LONGEST_LABEL}),"")'
    return f'{label}&REPT({otherwise},{label}="")'


_BLIND = number("big_blind")
_NO_STAKES = (
    f'REPT("Tournaments",{IS_TOURNAMENT})&REPT(REPT("Big blind "&{_BLIND},{_BLIND}>0)'
    f"&REPT({literal(wording.NOT_GIVEN)},{_BLIND}<=0),1-{IS_TOURNAMENT})"
)
KEYS = {
    "weekday": f"IFERROR(WEEKDAY(INT({number('date')}),2),0)",
    "month": f"IFERROR(12*YEAR({number('date')})+MONTH({number('date')})-1,0)",
    "year": f"IFERROR(YEAR({number('date')}),0)",
    "stakes": _label(stakes_as_typed("[stakes]"), _NO_STAKES),
    "place": _label("[place]"),
    "game": _label("[game]"),
}
"""What each of the Dashboard's tables groups the sessions by."""
