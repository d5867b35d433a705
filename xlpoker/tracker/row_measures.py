"""What the workings make of each row of a log. Nothing here needs the rows in order, or a formula in any of them.

The formulas are written for `xlsx.model`, and [field] is the log's cell. Each row's result is worked out once, and
the figures add those up by key. A column reads as few others as it can, so that an edit recalculates little.
"""

import re
from collections.abc import Iterable, Mapping

from xlpoker.formulas.text import literal
from xlpoker.tracker.fields import EXAMPLE, KINDS, SESSIONS, SIGNS, TRANSFERS, VENUES, Log
from xlpoker.xlsx.model import Whole

FIRST_DAY, LAST_DAY = 61, 2_958_465
"""The date numbers on which all spreadsheet programs agree: March 1900 to the year 9999."""
ORDER_STEP, UNORDERED = 200_000, "9E+14"
"""A session's order is its minute times the step, plus its row. Rows that don't count come after them all."""
TELLING = {SESSIONS: ("date", "buy_in", "cash_out", "profit", "hours"), TRANSFERS: ("date", "amount")}
"""A row with any of these is meant to count."""
COUNTED = 1
REASONS = {
    "error": "it holds an error",
    "no date": "it has no date",
    "bad date": "it has a date that is not one",
    "text": "it has text where a number belongs",
    "negative": "it has a negative number where none can be",
    "no profit": "it needs a profit, or a buy-in and a cash-out (0 if you won nothing)",
    "bad kind": "it has a type other than Cash or Tournament",
    "bad venue": "it says neither Live nor Online",
    "no amount": "it has no amount",
    "no rate": "it has no exchange rate; type one in the row, or list its currency once in Settings",
}
STATES = {fault: state for state, fault in enumerate(REASONS, COUNTED + 1)}
"""A row's state is 0 if it is empty or an example that is left out, COUNTED, or one of these."""
LABELLED = "stakes", "place", "game"
NOT_GIVEN = "(not given)"
UNSURE_HOURS, FINAL_PROFIT = 1, 2
"""A counted row's remark."""


def first_of(cases: Iterable[tuple[str, object]], otherwise: object) -> str:
    """The value of the first case whose condition holds."""
    tests = [f"IF({test},{value}," for test, value in cases]
    return f"{''.join(tests)}{otherwise}{')' * len(tests)}"


def replaced(text: str, replacements: Mapping[str, str]) -> str:
    for old, new in replacements.items():
        text = f"SUBSTITUTE({text},{literal(old)},{literal(new)})"
    return text


def label(text: str) -> str:
    """LibreOffice corrects 1/2 to ½, even in a cell of text."""
    return f'TRIM(LEFT(TRIM(SUBSTITUTE(SUBSTITUTE({text},CHAR(10)," "),"½","1/2")),60))'


def plain_hours(hours: str) -> str:
    """6:00 is stored as 0.25, and 25:30 as 1.0625. Such a number could mean either, so it is never counted."""
    return f"OR({hours}=0,{hours}>=2,AND({hours}>=1,ABS(ROUND({hours},2)-{hours})<0.000000001))"


def _is_one_of(cell: str, words: Iterable[str]) -> str:
    return f'IFERROR(FIND("|"&LOWER(TRIM({cell}))&"|","|{"|".join(words)}|"),0)>0'


def _signed(fields: Iterable[str]) -> str:
    return "".join(f"{'+' if SIGNS[field] > 0 else '-'}N([{field}])" for field in fields)


def _in_blocks(log: Log, columns: Mapping[str, str | Whole]) -> dict[str, str | Whole]:
    def spelled(formula: str) -> str:
        return re.sub(r"\[(\w+)\]", lambda field: f"INDEX({log.column_name(field[1])},row)", formula)

    return {name: spelled(each) if isinstance(each, str) else each for name, each in columns.items()}


def _checks(log: Log, faults: Mapping[str, str]) -> dict[str, str | Whole]:
    """The columns that every log has, up to its state."""
    positive = [f"[{field}]" for field in log.columns if field in (*log.holding("amount"), "entries")]
    numbers = positive + [f"[{field}]" for field in log.holding("signed")]
    telling = [f"[{field}]" for field in TELLING[log]]
    code, is_dated = "TRIM([currency])", f"AND(ISNUMBER([date]),N([date])>={FIRST_DAY},N([date])<={LAST_DAY})"
    listed = f"IF(COUNTIF(rate_codes,{code})=1,SUMIF(rate_codes,{code},rate_values),0)"
    tests = {
        "no date": 'IF(day=0,TRIM([date])="",FALSE)',
        "bad date": "day=0",
        "text": f'TRIM({"&".join(f"T({each})" for each in numbers)})<>""',
        "negative": f"MIN({','.join(positive)})<0",
        **faults,
        "no rate": "rate<=0",
    }
    cases = [(test, STATES[fault]) for fault, test in tests.items()]
    # The column of marks may have been deleted along with the examples.
    is_left_out = f'IFERROR(AND([example]="{EXAMPLE}",own_rows>0),FALSE)'
    is_empty = f'IF(day>0,FALSE,IFERROR(TRIM({"&".join(telling)})="",FALSE))'
    return {
        "row": f"index+{log.noun}s_top",
        "day": f"IFERROR(IF({is_dated},INT([date]),0),0)",
        "rate": f'IFERROR(IF(ISNUMBER([rate]),[rate],IF(OR({code}="",{code}=TRIM(currency)),1,{listed})),0)',
        # Two steps, since one formula would be too long to read.
        "flaw": f"IF({is_empty},0,IFERROR({first_of(cases[:3], COUNTED)},{STATES['error']}))",
        "state": f"IF(flaw=0,0,IF({is_left_out},0,IF(flaw>{COUNTED},flaw,"
        f"IFERROR({first_of(cases[3:], COUNTED)},{STATES['error']}))))",
    }


def _labels() -> dict[str, str]:
    """A label's id is the first row that has it. The # keeps MATCH from reading 1/2 as a date."""
    no_stakes = f'IF(kind=2,"Tournaments",IF(N([big_blind])>0,"Big blind "&[big_blind],"{NOT_GIVEN}"))'
    columns = {}
    for field in LABELLED:
        otherwise = no_stakes if field == "stakes" else literal(NOT_GIVEN)
        columns[field] = f'"#"&IFERROR(IF(TRIM([{field}])="",{otherwise},{label(f"[{field}]")}),"{NOT_GIVEN}")'
        found = f"MATCH({replaced(field, {'~': '~~', '*': '~*', '?': '~?'})},sessions.{field},0)"
        columns[f"{field}_id"] = f"IF({field}=above.{field},above.{field}_id,{found})"
    return columns


_COST = "(N([buy_in])*MAX(1,N([entries]))+N([rebuys]))"
_EXTRAS = [field for field in SIGNS if field not in ("buy_in", "rebuys", "cash_out")]
FROM_PARTS = f"[cash_out]-{_COST}{_signed(_EXTRAS)}"
_PRIZE = f"IF(ISNUMBER([cash_out]),[cash_out],net/rate+{_COST}-(0{_signed(_EXTRAS)}))"
_AT_THE_TABLE = f"net/rate-(0{_signed(field for field in _EXTRAS if field != 'bounties')})"
_PLAYED = [
    (f"AND(ISNUMBER([hours]),{plain_hours('N([hours])')})", "[hours]"),
    ("AND(N([duration])>0,N([duration])<1)", "ROUND([duration]*86400,3)/3600"),
    ("COUNT([start],[end])=2", "ROUND(24*MOD([end]-[start],1),2)"),
]
_NO_HOURS = 'IF(TRIM([hours]&[duration])="",0,-1)'
_IS_SHOWN = [
    "day>=wanted_from,day<=wanted_to,OR(wanted_kind=0,kind=wanted_kind),OR(wanted_venue=0,venue=wanted_venue)",
    *(f'OR(wanted_{field}="#",{field}=wanted_{field})' for field in LABELLED),
]
_KIND = [
    ('TRIM([kind])=""', f"IF({_is_one_of('[stakes]', KINDS['Tournament'])},2,1)"),
    *((_is_one_of("[kind]", words), number) for number, words in enumerate(KINDS.values(), 1)),
]
_VENUE = [('TRIM([online])=""', "usual_venue"), *((f'TRIM([online])="{v}"', i) for i, v in enumerate(VENUES, 1))]
_MINUTE = "ROUND(1440*(day+MOD(IF(ISNUMBER([start]),[start],[date]),1)),0)"
_ENDS_A_MINUTE = f"INT(sorted/{ORDER_STEP})<>INT(N(below.sorted)/{ORDER_STEP})"
_SESSION_FAULTS = {
    "no profit": "IF(ISNUMBER([profit]),FALSE,COUNT([buy_in],[cash_out])<2)",
    "bad kind": "kind=0",
    "bad venue": "venue=0",
}

SESSION_COLUMNS = _in_blocks(
    SESSIONS,
    {
        **_checks(SESSIONS, _SESSION_FAULTS),
        "kind": f"IFERROR({first_of(_KIND, 0)},0)",
        "venue": f"IFERROR({first_of(_VENUE, 0)},0)",
        **_labels(),
        "weekday": "IF(day=0,0,WEEKDAY(day,2))",
        "month": "IF(day=0,0,IFERROR(12*YEAR(day)+MONTH(day)-1,0))",
        "blind": "IF(day=0,0,IFERROR(IF(ISNUMBER([big_blind]),[big_blind],"
        "INDEX(stakes_labels.blind,MATCH(stakes_id,stakes_labels.id,0))),0))",
        # -1 where a time was given that can't be counted.
        "played": f"IF(day=0,0,IFERROR({first_of(_PLAYED, _NO_HOURS)},-1))",
        "result": f"IF(state={COUNTED},rate*IF(ISNUMBER([profit]),[profit],{FROM_PARTS}),0)",
        # From here on, a row that isn't counted, or that the filters leave out, has only zeros.
        "sample": f"IF(state<>{COUNTED},0,IF(filters_set=0,kind,IF(AND({','.join(_IS_SHOWN)}),kind,0)))",
        "net": "IF(sample=0,0,result)",
        "net_squares": "net^2",
        "hours": "IF(sample=0,0,MAX(0,played))",
        "timed_net": "IF(hours=0,0,net)",
        "timed_squares": "IF(hours=0,0,net^2/hours)",
        "hands": "IF(AND(sample=1,blind>0),IF(N([hands])>0,[hands],hours*IF(venue=1,live_pace,online_pace)),0)",
        "blinds_won": "IF(hands=0,0,net/rate/blind)",
        "blinds_squares": "IF(hands=0,0,blinds_won^2/hands)",
        # -1 for all but a tournament whose buy-in is known.
        "cost": f"IF(sample<2,-1,IF(ISNUMBER([buy_in]),rate*{_COST},-1))",
        "cashed": f"IF(sample<2,0,IF(ROUND({_PRIZE},6)>0,1,0))",
        "expenses": "IF(sample=0,0,rate*N([expenses]))",
        "rakeback": "IF(sample=0,0,rate*N([rakeback]))",
        "adjusted": "IF(sample=0,0,COUNT([all_in_ev]))",
        "luck": f"IF(adjusted=0,0,rate*({_AT_THE_TABLE}-[all_in_ev]))",
        "remark": f"IF(state<>{COUNTED},0,IF(played<0,{UNSURE_HOURS},IF(ISNUMBER([cash_out]),0,"
        f"IF(AND(COUNT({','.join(f'[{field}]' for field in _EXTRAS)})>0,ISBLANK([key])),{FINAL_PROFIT},0))))",
        "order": f"IF(sample=0,{UNORDERED},{_MINUTE}*{ORDER_STEP})+index",
        # The rest is in order of time. SMALL is spared where the log is in order, in which only the heading is greater.
        "sorted": Whole("SMALL(order,ROW(order)-1)", "sessions.order", sorted),
        "running": f"IF(index>sessions_ordered,0,N(above.running)+INDEX(sessions.net,MOD(sorted,{ORDER_STEP})))",
        # Sessions of the same minute, such as a day's without a Start, have no order, so they are one step.
        "peak": f"IF(index>sessions_ordered,0,MAX(N(above.peak),IF({_ENDS_A_MINUTE},running,0)))",
        "fall": f"IF(index>sessions_ordered,0,IF({_ENDS_A_MINUTE},peak-running,0))",
    },
)
TRANSFER_COLUMNS = _in_blocks(
    TRANSFERS,
    _checks(TRANSFERS, {"no amount": "COUNT([amount])=0"}) | {"result": f"IF(state={COUNTED},rate*[amount],0)"},
)

_BEFORE_BRACKET = 'LOWER(LEFT(label,FIND("(",label&"(")-1))'
_NAMES_NL = {"no limit": "nl", "no-limit": "nl", "pot limit": "plo", "pot-limit": "plo", "-max": "max"}
_SIGNS_OF_MONEY = dict.fromkeys("$€£¥", "") | {"-": "/", "¢": "c", ",": "."}
_GAMES = dict.fromkeys(["nlhe", "nlh", "nl", "plo"], " ")
_IS_FIXED_LIMIT = f"words<>{replaced('words', dict.fromkeys(['limit', 'fl', 'lhe'], ''))}"
_DIGITS = 'VALUE(SUBSTITUTE(IF(unit=1,token,LEFT(token,LEN(token)-1)),".",MID(0.5,2,1)))'
_HAS_THOUSANDS = 'AND(unit=1,LEN(token)>4,LEFT(RIGHT(token,4),1)=".",LEFT(token,1)<>"0")'
STAKES_STEPS = {
    "words": replaced(_BEFORE_BRACKET, _NAMES_NL | _SIGNS_OF_MONEY | {"nlhe": "nl"}),
    "slash": 'IFERROR(FIND("/",words),0)',
    "rest": f'TRIM(SUBSTITUTE({replaced("MID(words,slash+1,99)", _GAMES)},"/"," "))',
    "token": 'LEFT(rest,FIND(" ",rest&" ")-1)',
    "unit": 'IF(OR(RIGHT(token,1)="p",RIGHT(token,1)="c"),0.01,IF(RIGHT(token,1)="k",1000,1))',
    # MID(0.5,2,1) is the user's decimal mark.
    "number": f"IFERROR(ROUND({_DIGITS}*unit*IF({_HAS_THOUSANDS},1000,1),6),0)",
    # NL100 names a buy-in of 100 big blinds, but PLO5 is a game with five cards. Fixed limit names bets, not blinds.
    "blind": f"IF({_IS_FIXED_LIMIT},0,IF(slash>0,number,IF(AND(words<>{replaced('words', _GAMES)},"
    'OR(number=2,MOD(number,5)=0),OR(number<>5,words=SUBSTITUTE(words,"plo",""))),number/100,0)))',
}
"""From a label such as $1/$2, 10p/20p or NL100 to its big blind, or 0."""
